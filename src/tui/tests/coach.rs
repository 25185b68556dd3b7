//! Players who only do as they are told.

use super::*;

#[test]
fn slide_hints_reach_the_goal_and_never_lengthen_the_plan() {
    for size in ["2x2", "3x3", "2x5", "4x4", "5x4", "3x7"] {
        let mut rig = Rig::dealt(
            Recipe::plain(PuzzleKind::Slide, size.parse().ok()),
            Source::Chosen { seed: 2 },
        );
        rig.runner.budget = |_| Budget::nodes(20_000);
        let mut left = u32::MAX;
        rig.press("hv");
        while !rig.is_solved() {
            let length = rig.app.slide_screen.coach.plan(rig.time).unwrap().length();
            assert!(length < std::mem::replace(&mut left, length), "{size}");
            rig.press("h");
        }
    }
}

#[test]
fn an_unproven_plan_says_so() {
    let mut rig =
        Rig::dealt(Recipe::plain(PuzzleKind::Slide, "7".parse().ok()), Source::Chosen { seed: 2 });
    rig.runner.budget = |_| Budget::nodes(20_000);
    rig.press("hv").shows("the best").shows("at least").lacks("proven");
}

#[test]
fn the_method_finishes_a_fifteen_puzzle() {
    let mut rig = Rig::dealt(Recipe::first(PuzzleKind::Slide), Source::Chosen { seed: 4 });
    rig.press("h").shows("Bring 1 home").press(&"h".repeat(500)).shows("Solved");
}

#[test]
fn the_coach_stays_until_it_is_closed_and_remembers_its_way() {
    let mut rig = Rig::board(PuzzleKind::Slide, FIFTEEN);
    rig.press("h←").shows("Hint · row by row").press("v").shows("to go, proven shortest");
    rig.press("⎋").lacks("Hint ·").press("hn").lacks("Hint ·").lacks("assisted");
    rig.reopen(Opening::Resume).press("h").shows("Hint · the shortest way");
    Rig::styled(PuzzleKind::Slide, NEAR, "arrows = 'gap'").press("h").shows(" ↓  Slide 5 up");
}

#[test]
fn any_help_marks_the_game_for_good() {
    for keys in ["h", "s⎋", "e⎋"] {
        Rig::board(PuzzleKind::Slide, FIFTEEN)
            .press("↓")
            .lacks("assisted")
            .press(keys)
            .press("u")
            .shows("assisted");
    }
    Rig::board(PuzzleKind::Slide, NEAR).press("↑←e⎋").lacks("assisted");
}

#[test]
fn the_review_jumps_to_mistakes_and_hands_over() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    rig.press("↑→←←ev").shows("75% of your moves").press("↓").shows("8 left is better");
    rig.press(" ").wait(3.0).shows("is solved.").press("↑⏎").shows("Moves 1");
    assert_eq!(rig.tiles(), "1 2 3/4 5 6/7 0 8");
}
