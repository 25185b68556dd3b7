use super::*;
use crate::Size;
use crate::rng::Rng;
use crate::slide::scramble;
use crate::testing::distances_from;

/// Follows the advice to the end, straying at random during the first `strays` moves.
fn follow(mut board: Board, strays: usize, rng: &mut Rng) {
    let start = board.clone();
    for turn in 0..strays + 40 * board.size().cells() {
        let Some(advice) = advise(&board) else { break };
        assert!(board.slide(advice.route[0]).is_some());
        while turn < strays && rng.below(4) == 0 {
            board.slide(Move::ALL[rng.below(4)]);
        }
    }
    assert!(board.is_solved(), "{start} got to {board}");
}

#[test]
fn advice_solves_every_shape_even_after_random_moves() {
    let mut rng = Rng::new(1);
    for (width, height) in (2..=8).flat_map(|width| (2..=8).map(move |height| (width, height))) {
        for strays in [0, 50, 500] {
            follow(scramble(Size::new(width, height), rng.next_u64()).unwrap(), strays, &mut rng);
        }
    }
}

#[test]
fn advice_solves_every_position_of_the_smallest_shapes() {
    for size in [Size::new(2, 2), Size::new(2, 3), Size::new(3, 2)] {
        for board in distances_from(&Board::goal(size).unwrap(), 99).into_keys() {
            follow(board, 0, &mut Rng::new(0));
        }
    }
}

#[test]
fn the_end_of_a_row_is_taught_as_a_pair() {
    let advice = |board: &str| advise(&board.parse().unwrap()).unwrap();
    let lined_up = advice("1 2 0 3/5 6 7 4/9 10 11 8/13 14 15 12");
    assert_eq!(lined_up.aim, "Finish the top row with 3 and 4, as a pair.");
    assert_eq!((lined_up.tile, lined_up.target, lined_up.route[0]), (3, 2, Move::Left));
    assert!(advice("1 2 4 3/5 6 7 8/9 10 11 12/13 15 14 0").how.starts_with("4 is in the way"));
}

#[test]
fn a_route_never_moves_a_finished_tile() {
    for seed in 0..20 {
        let mut board = scramble(Size::new(4, 4), seed).unwrap();
        while let Some(advice) = advise(&board) {
            let mut end = board.clone();
            assert!(
                advice.route.iter().all(|&way| !advice.finished.contains(&end.slide(way).unwrap()))
            );
            assert!(advice.finished.iter().all(|&tile| end.is_home(end.cell_of(tile))));
            board.slide(advice.route[0]);
        }
    }
}

#[test]
fn each_lesson_can_be_solved_and_opens_on_its_own_idea() {
    for (text, tiles) in LESSONS.iter().flat_map(|lesson| lesson.boards) {
        let board: Board = text.parse().unwrap();
        let tiles = tiles.unwrap_or(board.size().cells() - 1);
        let moves = method_moves(&board, tiles);
        assert!(
            !moves.is_empty() && board.after(&moves).unwrap().has_first_tiles_home(tiles),
            "{text}"
        );
    }
    let last_step = advise(&"1 2 3/4 5 6/7 0 8".parse().unwrap()).unwrap();
    assert_eq!((last_step.tile, last_step.target, &last_step.aim[..]), (8, 7, "Slide 8 home."));
    let openings = ["Open the cell in front", "First park", "is in the way", "First park"];
    for (lesson, opening) in LESSONS[1..].iter().zip(openings) {
        for (text, _) in lesson.boards {
            assert!(advise(&text.parse().unwrap()).unwrap().how.contains(opening), "{text}");
        }
    }
}
