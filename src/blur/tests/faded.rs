//! Boards with cells that cannot be read.

use std::collections::HashSet;

use super::*;
use crate::blur::stain::faded_stain;

fn faded() -> Variant {
    Variant::default().faded(true)
}

/// Every solution, each sorted, by trying every list of drops that overfills no cell.
pub(super) fn every_solution(board: &Board) -> Vec<Vec<InkDrop>> {
    fn extend(
        board: &Board,
        choices: &[InkDrop],
        placed: &mut Vec<InkDrop>,
        found: &mut Vec<Vec<InkDrop>>,
    ) {
        let painted = paint(board.size(), placed);
        let readable = || board.cells().zip(&painted).filter_map(|(ink, &used)| Some((ink?, used)));
        let left = board.drops() - placed.len() as u32;
        if readable().any(|(ink, used)| used > ink || used + left < ink) {
            return;
        }
        if left == 0 {
            return found.push(sorted(placed.clone()));
        }
        for (index, &drop) in choices.iter().enumerate() {
            placed.push(drop);
            extend(board, &choices[index..], placed, found);
            placed.pop();
        }
    }
    let mut found = Vec::new();
    extend(board, &every_drop(board.size()), &mut Vec::new(), &mut found);
    found
}

/// A little board with anything from a few cells faded to nearly all.
pub(super) fn small_faded_board(rng: &mut Rng) -> Board {
    let size = Size::new(4 + rng.below(3), 4 + rng.below(2));
    let drops = scatter(size, 1 + rng.below(5), rng);
    let share = [1, 2, 3, 3, 4, 6, 9][rng.below(if drops.len() > 3 { 5 } else { 7 })];
    let is_faded: Vec<_> = (0..size.cells()).map(|_| rng.below(10) < share).collect();
    faded_stain(size, &drops, |cell| is_faded[cell])
}

#[test]
fn answers_counts_and_steps_agree_with_brute_force() {
    let mut rng = Rng::new(21);
    let (mut seen, mut used) = ([0; 3], HashSet::new());
    for round in 0..900 {
        let mut board = small_faded_board(&mut rng);
        if round % 3 == 0 {
            let mut cells: Vec<_> = board.cells().collect();
            cells[rng.below(board.size().cells())] = Some(rng.below(3) as u32);
            board = Board::from_cells(board.size(), board.drops() - rng.below(2) as u32, cells)
                .unwrap();
        }
        let solutions = every_solution(&board);
        seen[solutions.len().min(2)] += 1;
        let count = count_solutions(&board, &budget());
        assert_eq!((count.solutions, count.complete), (solutions.len() as u64, true), "{board}");
        let Outcome::Solved(drops) = solve(&board, &budget()) else {
            assert!(solutions.is_empty(), "{board}");
            continue;
        };
        assert!(solutions.contains(&sorted(drops.clone())), "{board}");
        match other_solution(&board, &drops, &[], &budget().start()) {
            Outcome::Solved(other) => assert!(
                sorted(other.clone()) != sorted(drops) && solutions.contains(&sorted(other))
            ),
            _ => assert_eq!(solutions.len(), 1, "{board}"),
        }
        follow_hints(&board, scatter(board.size(), rng.below(3), &mut rng));
        used.extend(assert_steps_agree(&board, solutions));
    }
    assert!(seen.iter().all(|&boards| boards > 50), "none, one and several: {seen:?}");
    assert!(reasoning::FOR_FADED.iter().all(|id| used.contains(id)) && !used.contains("ink_count"));
}

#[test]
fn a_faded_cell_takes_any_ink_and_is_written_as_a_question_mark() {
    let board = board(1, "? 1 ?/1 ? 1/? 1 ?");
    assert_eq!(board.to_string(), "1\n? 1 ?\n1 ? 1\n? 1 ?");
    assert_eq!(
        (check(&board, &[drop_at(1, 1, 1)]), check(&board, &[drop_at(1, 1, 2)])),
        (Ok(()), Ok(()))
    );
    assert!(check(&board, &[drop_at(1, 1, 1); 2]).is_err());
}

#[test]
fn the_largest_cloth_can_be_wholly_faded() {
    let size = Size::new(128, 128);
    let board = Board::from_cells(size, MAX_DROPS, vec![None; size.cells()]).unwrap();
    assert!(matches!(solve(&board, &budget()), Outcome::Solved(_)));
}

fn assert_faded_enough(made: &Generated) {
    let ink = paint(made.board.size(), &made.solution);
    let hidden: Vec<_> = made
        .board
        .cells()
        .zip(&ink)
        .filter(|(cell, _)| cell.is_none())
        .map(|(_, &ink)| ink)
        .collect();
    let inked = |cells: &[u32]| cells.iter().filter(|&&ink| ink > 0).count();
    assert!(4 * inked(&hidden) >= inked(&ink) && hidden.contains(&0), "{}", made.board);
}

fn assert_made_well(sizes: &[(usize, usize)], levels: &[Level], seeds: u64) {
    let mut rng = Rng::new(22);
    for &(width, height) in sizes {
        for (&level, seed) in
            levels.iter().flat_map(|level| (0..seeds).map(move |seed| (level, seed)))
        {
            let made =
                generate(Size::new(width, height), None, Some(level), faded(), seed).unwrap();
            assert_eq!(made.level, level);
            assert_sound(&made);
            assert_faded_enough(&made);
            assert_hints_never_search(&made, &mut rng);
        }
    }
}

#[test]
fn each_level_has_faded_boards_with_one_solution() {
    assert_made_well(&[(10, 10)], &Level::ALL, 4);
    assert_made_well(&[(3, 3), (4, 4), (3, 12), (24, 5)], &[Level::Easy], 3);
}

#[test]
#[ignore = "takes a minute"]
fn every_size_has_faded_boards_of_every_level() {
    assert_made_well(&[(10, 10)], &Level::ALL, 150);
    assert_made_well(&[(6, 6), (7, 9), (12, 12), (24, 6), (16, 16), (24, 24)], &Level::ALL, 3);
}

#[test]
fn a_faded_board_takes_any_number_of_drops() {
    for drops in [1, 2, 7, 40, 2000] {
        let made = generate(Size::new(8, 8), Some(drops), None, faded(), 1).unwrap();
        assert_eq!(made.board.drops(), drops);
        assert_sound(&made);
        assert_faded_enough(&made);
    }
}
