//! Tests of Blur as a whole, against a brute-force solver that shares no code with the real one.

mod generator;
mod reasoning;
mod solver;

use super::stain::stain;
use super::*;
use crate::rng::Rng;
use crate::{Budget, Size};

pub(super) fn budget() -> Budget {
    Budget::nodes(20_000_000)
}

fn drop_at(x: usize, y: usize, size: u8) -> InkDrop {
    InkDrop { x, y, size: DropSize::from_number(size).unwrap() }
}

/// Every drop that lies on a cloth.
pub(super) fn every_drop(size: Size) -> Vec<InkDrop> {
    let at = |cell| {
        let (x, y) = size.xy(cell);
        DropSize::ALL.map(|size| InkDrop { x, y, size })
    };
    (0..size.cells()).flat_map(at).filter(|drop| drop.lies_on(size)).collect()
}

pub(super) fn scatter(size: Size, drops: usize, rng: &mut Rng) -> Vec<InkDrop> {
    let all = every_drop(size);
    (0..drops).map(|_| all[rng.below(all.len())]).collect()
}

/// A crowded little board. One in three is built on a stain that has two solutions.
pub(super) fn small_board(rng: &mut Rng) -> Board {
    let size = Size::new(5 + rng.below(3), 5 + rng.below(3));
    let mut drops = scatter(size, 1 + rng.below(12), rng);
    if rng.below(3) == 0 {
        drops.truncate(4);
        drops.extend(interchangeable_drops(size, rng));
    }
    stain(size, &drops)
}

/// Nine small drops in a square and five medium drops in a plus, which could trade places.
pub(super) fn interchangeable_drops(size: Size, rng: &mut Rng) -> Vec<InkDrop> {
    let stain = |shape: DropSize| {
        let (x, y) = (2 + rng.below(size.width - 4), 2 + rng.below(size.height - 4));
        let centres = InkDrop { x, y, size: shape }.cells(size).map(move |cell| size.xy(cell));
        centres.map(move |(x, y)| drop_at(x, y, 3 - shape.number()))
    };
    [DropSize::Small, DropSize::Medium].into_iter().flat_map(stain).collect()
}

/// Every solution, each sorted. The first inked cell must be the first cell of the next drop.
pub(super) fn brute_force(board: &Board) -> Vec<Vec<InkDrop>> {
    type Shape = (InkDrop, Vec<usize>);
    fn extend(shapes: &[Shape], ink: &mut [u32], left: u32) -> Vec<Vec<InkDrop>> {
        let Some(first) = ink.iter().position(|&ink| ink > 0) else {
            return if left == 0 { vec![vec![]] } else { vec![] };
        };
        let mut solutions = Vec::new();
        for (index, (drop, cells)) in shapes.iter().enumerate() {
            if left > 0 && cells[0] == first && cells.iter().all(|&cell| ink[cell] > 0) {
                for &cell in cells {
                    ink[cell] -= 1;
                }
                for mut solution in extend(&shapes[index..], ink, left - 1) {
                    solution.push(*drop);
                    solutions.push(sorted(solution));
                }
                for &cell in cells {
                    ink[cell] += 1;
                }
            }
        }
        solutions
    }
    let size = board.size();
    let shape = |drop: InkDrop| (drop, sorted(drop.cells(size).collect()));
    let mut shapes: Vec<Shape> = every_drop(size).into_iter().map(shape).collect();
    shapes.sort_by_key(|(_, cells)| cells[0]);
    extend(&shapes, &mut board.densities().to_vec(), board.drops())
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn board(drops: u32, rows: &str) -> Board {
    let densities: Vec<u32> = rows.split([' ', '/']).map(|ink| ink.parse().unwrap()).collect();
    let height = rows.split('/').count();
    Board::new(Size::new(densities.len() / height, height), drops, densities).unwrap()
}

/// The boards of a file in `tests/data/blur`, each with its number of solutions as written there.
fn samples(name: &str) -> Vec<(Board, String)> {
    let path = format!("{}/tests/data/blur/{name}.tsv", env!("CARGO_MANIFEST_DIR"));
    let sample = |line: &str| {
        let fields: Vec<_> = line.split('\t').collect();
        (board(fields[1].parse().unwrap(), fields[2]), fields[3].to_owned())
    };
    std::fs::read_to_string(path).unwrap().lines().skip(1).map(sample).collect()
}

/// Does as the hints say until the board is done, and returns the hints.
fn follow_hints(board: &Board, mut placed: Vec<InkDrop>) -> Vec<Hint> {
    let mut hints = Vec::new();
    for _ in 0..=placed.len() + board.drops() as usize {
        let next = hint(board, &placed, &budget());
        match &next {
            Hint::Lift { drop, .. } => {
                assert!(hints.iter().all(|hint| matches!(hint, Hint::Lift { .. })), "{board}");
                placed.remove(placed.iter().rposition(|other| other == drop).unwrap());
            }
            Hint::Place { step, .. } => placed.extend(&step.places),
            Hint::Done => {
                assert_eq!(check(board, &placed), Ok(()));
                return hints;
            }
            Hint::Impossible(_) | Hint::GaveUp => panic!("{next:?} on {board}"),
        }
        hints.push(next);
    }
    panic!("the hints did not finish {board}");
}
