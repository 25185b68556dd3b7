//! The review of one's own moves.

use super::*;

#[test]
fn the_review_judges_every_drop_even_if_it_was_undone() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("2 →1").wait(40.0).press(" u3 ←←↑1 ").shows("Solved").press("e");
    rig.shows("█ 3 forced").shows("█× 1 wrong").shows("█ 1 other").lacks("█?");
    rig.press("↓")
        .shows("Move 2 of 5")
        .shows("After 0:40")
        .shows("Wrong")
        .press("→")
        .shows("you undid");
    rig.press("⏎").shows("Drops 2 left");
}

#[test]
fn the_review_gives_no_credit_for_the_moves_of_hints_and_the_solver() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("hhhs").wait(5.0).shows("The solver finished it").lacks("0 lifted").press("e");
    rig.lacks("forced").shows("3 given").shows("a hint gave");
    rig.press("→").shows("the solver placed").lacks("you placed");

    // The solver is stopped after one drop, and the player places the others in another order.
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("s →⎋→3 ←2 ").shows("Solved").press("e");
    rig.shows("2 forced").shows("1 given");
}

#[test]
fn a_wrong_drop_that_undo_puts_back_counts_once() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("→ hhuu").shows("Drops 3 left").finish_by_hints().press("e").shows("1 wrong");
}

#[test]
fn a_drop_that_two_numbers_force_is_no_guess_on_a_faded_board() {
    let size = Some(crate::Size::new(7, 7));
    let (level, drops) = (Some(Level::Expert), Some(8));
    let recipe = BlurRecipe { level, drops, faded: true, ..BlurRecipe::plain(size) };
    let mut rig = Rig::dealt(recipe, Source::Chosen { seed: 4 });
    rig.place(drop_named("■d2")).finish_by_hints().press("e");
    rig.shows("■d2").shows("Forced: Difference").lacks("guess");
}

/// The lesson "Difference": its first drop takes two numbers, and the others only one.
fn difference_lesson() -> Rig {
    let lesson = LESSONS.iter().find(|lesson| lesson.title == "Difference").unwrap();
    Rig::board(PuzzleKind::Blur, &lesson.board().to_stored())
}

#[test]
fn the_review_ends_with_what_cost_most_and_deals_a_board_to_practise_it() {
    let [first, second, third] = ["+b2", "+b3", "+d2"].map(drop_named);
    let mut rig = difference_lesson();
    rig.wait(9.0).place(first).wait(50.0).place(second).place(third).press("e");
    rig.says("\"Only fit\" took you longest: 0:25 a drop.");
    rig.press("l").shows("Practice: Few numbers");

    // Help counts for more than time.
    let mut rig = difference_lesson();
    rig.press("hhh").wait(50.0).place(second).place(third).press("e");
    rig.says("You were given 1 drop that \"Difference\" finds.");
    assert!(rig.press("l").shows("Practice: Difference").cloth().board().is_sparse());

    // The solver was asked for where the player was stuck, whatever it went on to place.
    let mut rig = difference_lesson();
    rig.press("s⇲e").says("You were given 1 drop that \"Difference\" finds.");

    // A slip counts for more than help.
    let mut rig = difference_lesson();
    rig.place(drop_named("■b2")).press("u").finish_by_hints().press("e");
    rig.says("You missed \"Difference\", and so guessed or misplaced 1 drop.");
    assert_snapshot!("sparse_review", rig.text());
    assert_snapshot!("sparse_review_narrow", rig.resize(44, 36).text());
}
