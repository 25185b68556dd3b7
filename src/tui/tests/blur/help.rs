//! Checks, hints about mistakes, and lessons.

use super::*;

/// On `CLOTH`, from the middle: the right medium drop, a wrong small one, and a right small one.
const RIGHT_WRONG_RIGHT: &str = "2 →1 ←←↑ ";

#[test]
fn a_check_counts_as_help_and_goes_back_to_before_the_first_wrong_drop() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("k").shows("No drop is placed").lacks("assisted");
    rig.press(RIGHT_WRONG_RIGHT).press("k").shows("One of your drops is wrong").shows("assisted");
    rig.press("k")
        .shows("Went back 2 moves")
        .shows("Drops 2 left")
        .press("k")
        .shows("right so far");
}

#[test]
fn a_stored_bookmark_opens_whole_and_undo_steps_over_it() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    let path = rig.press("2 →1 ").wait(1.0).home.path().join("save.jsonl");
    let save = std::fs::read_to_string(&path).unwrap();
    assert!(save.contains(" 0:+3,2,1"));
    std::fs::write(&path, save.replace(" 0:+3,2,1", " 0:@ 0:+3,2,1")).unwrap();
    let mut rig = rig.reopen(Opening::Resume);
    rig.press("⎋")
        .lacks("Warning")
        .shows("Drops 1 left")
        .press("u")
        .shows("Drops 2 left")
        .press("u")
        .shows("Drops 3 left");
}

#[test]
fn a_wrong_drop_is_pointed_out_first_and_solve_lifts_it() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("→ h").shows("One of your drops is wrong").press("h").shows("Drops 3 left");
    rig.press(" s ")
        .shows("Wrong drop")
        .press("→")
        .shows("Drops 3 left")
        .press("⇲")
        .shows("Solved");
    Rig::board(PuzzleKind::Blur, CLOTH).press("→ ↑ h").shows("Two of your drops are wrong");
}

#[test]
fn a_wrong_cross_is_pointed_out() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("2ch").shows("You crossed out the medium drop").shows("×■").press("h");
    assert_eq!(rig.cloth().crossed(), []);
}

#[test]
fn the_lessons_follow_each_other_and_give_up_no_game() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("2 ").menu("Learn").lacks("✓").press("⏎");
    for number in 1..=LESSONS.len() {
        rig.shows(&format!("lesson {number}")).lacks("▼ more").finish_by_hints();
        rig.shows(&format!("Lesson {number} of {} done", LESSONS.len())).lacks("n new").press("n");
    }
    rig.shows("Journey").press("⎋").shows("your board").shows("Drops 2 left").menu("Learn");
    assert_eq!(rig.resize(80, 36).text().matches('✓').count(), LESSONS.len());
}

#[test]
fn practice_deals_one_position_after_another() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    let first = rig
        .menu("Learn")
        .select("Darker")
        .press("n")
        .shows("Practice: Darker neighbour")
        .cloth()
        .board()
        .clone();
    rig.press("h")
        .shows("Hint: Darker neighbour")
        .finish_by_hints()
        .press("n")
        .shows("Practice: Darker");
    assert_ne!(rig.cloth().board(), &first);
}

#[test]
fn practice_of_the_first_lesson_needs_only_the_easiest_technique() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.menu("Learn").press("n").shows("Practice: Three shapes").shows("\"Only fit\"");
    while !rig.is_solved() {
        rig.press("h").shows("Hint: Only fit").press("hh");
    }
}
