//! What each star takes.

use super::*;

#[test]
fn slide_gives_three_for_par_and_two_within_half_as_much_again_or_the_method() {
    let stars = |moves, undone, method_moves| {
        GameRecord { moves, undone, method_moves, ..record(1, Some(9), RANDOM) }.stars()
    };
    assert_eq!([50, 51, 75, 76].map(|moves| stars(moves, 0, None)), [3, 2, 2, 1]);
    assert_eq!([120, 121].map(|moves| stars(moves, 0, Some(100))), [2, 1]);
    assert_eq!(stars(50, 1, None), 2, "moves that were undone count");
}

#[test]
fn blur_gives_three_if_no_drop_is_lifted() {
    let origin = Origin::new(Recipe::first(PuzzleKind::Blur), RANDOM);
    let stars =
        |lifts| GameRecord { lifts, origin: origin.clone(), ..record(1, Some(9), RANDOM) }.stars();
    assert_eq!([0, 1].map(stars), [3, 2]);
}

#[test]
fn help_leaves_one_and_giving_up_none_and_a_board_keeps_its_most() {
    let try_at = |id, seconds, assisted| GameRecord {
        fingerprint: 5,
        moves: 50,
        assisted,
        ..record(id, seconds, Source::Supplied)
    };
    let tries = [
        try_at(1, None, false),
        try_at(2, Some(9), true),
        try_at(3, Some(9), false),
        try_at(4, None, false),
    ];
    let after = |count: usize| records(tries[..count].to_vec()).stars(5);
    assert_eq!([0, 1, 2, 3, 4].map(after), [None, Some(0), Some(1), Some(3), Some(3)]);
}
