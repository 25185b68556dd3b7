//! Tests of Blur as a whole, against a brute-force solver that shares no code with the real one.

mod faded;
mod generator;
mod reasoning;
mod solver;
mod sparse;
mod tough;

use super::correction::NoAnswer;
use super::stain::{board_left, stain};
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
    extend(&shapes, &mut board.cells().flatten().collect::<Vec<_>>(), board.drops())
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn board(drops: u32, rows: &str) -> Board {
    let cells: Vec<_> =
        rows.split([' ', '/']).map(|ink| (ink != "?").then(|| ink.parse().unwrap())).collect();
    let height = rows.split('/').count();
    Board::from_cells(Size::new(cells.len() / height, height), drops, cells).unwrap()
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
        let Some(next) = hint(board, &placed, &[], &budget()).unwrap() else {
            assert_eq!(check(board, &placed), Ok(()));
            return hints;
        };
        match &next.advice {
            Advice::Lift(drop) => {
                assert!(hints.iter().all(is_lift), "{board}");
                placed.remove(placed.iter().rposition(|other| other == drop).unwrap());
            }
            Advice::Place(drops) => placed.extend(drops),
            Advice::Uncross(_) => panic!("nothing is crossed out on {board}"),
        }
        hints.push(next);
    }
    panic!("the hints did not finish {board}");
}

fn is_lift(hint: &Hint) -> bool {
    matches!(hint.advice, Advice::Lift(_))
}

/// Holds each step of a walk-through to every solution, and returns the techniques that it used.
fn assert_steps_agree(board: &Board, mut solutions: Vec<Vec<InkDrop>>) -> Vec<&'static str> {
    let is_unique = solutions.len() == 1;
    let explanation = reason::explain(board, &budget());
    for step in &explanation.steps {
        assert!(!step.cells.is_empty() && (step.places.is_empty() || step.rules_out.is_empty()));
        let agrees = |rest: &Vec<InkDrop>| {
            difference(&step.places, rest).is_empty()
                && step.rules_out.iter().chain(&step.out_before).all(|drop| !rest.contains(drop))
        };
        if step.is_search() {
            solutions.retain(agrees);
        }
        assert!(solutions.iter().all(agrees), "{step:?} on {board}");
        for rest in &mut solutions {
            *rest = difference(rest, &step.places);
        }
    }
    assert_eq!(solutions, [[]], "{board}");
    assert!(is_unique || explanation.level.is_none(), "{board}");
    explanation.steps.iter().map(|step| step.technique.id()).collect()
}

/// It has one solution, and the level that it claims.
fn assert_sound(made: &Generated) {
    let board = &made.board;
    assert_eq!(check(board, &made.solution), Ok(()));
    let count = count_solutions(board, &budget());
    assert_eq!((count.solutions, count.complete), (1, true), "{board}");
    assert_eq!(explain(board, &budget()).level, Some(made.level), "{board}");
}

fn assert_hints_never_search(made: &Generated, rng: &mut Rng) {
    // A player need not take the drops in the reasoner's order.
    let mut placed = made.solution.clone();
    rng.shuffle(&mut placed);
    placed.truncate(rng.below(4));
    for hint in follow_hints(&made.board, placed) {
        assert!(
            !is_lift(&hint) && !hint.links.iter().any(|link| link.step.is_search()),
            "{}",
            made.board
        );
    }
}
