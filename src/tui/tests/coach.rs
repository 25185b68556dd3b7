//! Players who only do as they are told.

use super::*;
use crate::blur::Level;

#[test]
fn slide_hints_reach_the_goal_and_never_lengthen_the_plan() {
    for size in ["2x2", "3x3", "2x5", "4x4", "5x4", "3x7"] {
        let mut rig = Rig::dealt(
            Recipe::plain(PuzzleKind::Slide, size.parse().ok()),
            Source::Chosen { seed: 2 },
        );
        rig.runner.budget = |_| Budget::nodes(20_000);
        let mut left = u32::MAX;
        while !rig.app.context.games.current().is_solved() {
            let length = rig.press("h").app.context.games.slide.coach.plan().unwrap().length();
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
    rig.press("h").shows("best found: ").shows(", at least ").lacks("shortest");
}

#[test]
fn blur_hints_finish_every_level_and_every_lesson() {
    for (level, seed) in
        Level::ALL.into_iter().flat_map(|level| (0..3).map(move |seed| (level, seed)))
    {
        let mut rig = Rig::dealt(
            Recipe { level: Some(level), ..Recipe::first(PuzzleKind::Blur) },
            Source::Chosen { seed },
        );
        let drops = rig.app.context.games.blur.position().drops_left();
        rig.press(&"h".repeat(3 * drops)).shows("Solved").shows(" 0 lifted");
    }
    let mut rig = Rig::new();
    rig.press("⇥l");
    for number in 1..=crate::blur::lessons().len() {
        rig.shows(&format!("lesson {number}")).press(&"h".repeat(60)).shows("Solved").press("n");
    }
    rig.shows("10×10 easy");
}

#[test]
fn a_wrong_drop_is_pointed_out_first_and_solve_lifts_it() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("→ h").shows("a wrong drop").press("h").shows("Drops 3 left");
    rig.press(" s →").shows("Drops 3 left").press("⇲").shows("Solved");
}

#[test]
fn pencil_marks_go_on_drops_that_fit_and_survive_a_restart_of_the_program() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("fmffc").shows("Moves 0").wait(1.0);
    let rig = rig.reopen(Opening::Resume);
    let cloth = rig.app.context.games.blur.position();
    let size = cloth.board().size();
    let fitting = crate::blur::fitting(size, cloth.ink_left(), size.cell(2, 2));
    assert_eq!(Vec::from_iter(cloth.pencilled().union(cloth.crossed()).copied()).len(), 2);
    assert!(cloth.pencilled().contains(&fitting[0]) && cloth.crossed().contains(&fitting[2]));
}

#[test]
fn the_lesson_finishes_a_fifteen_puzzle() {
    let mut rig = Rig::dealt(Recipe::first(PuzzleKind::Slide), Source::Chosen { seed: 4 });
    rig.press("l").shows("Bring 1 to its place").press(&"h".repeat(500)).shows("Solved");
}

#[test]
fn the_coach_outlasts_a_restart_and_a_closed_hint() {
    let mut rig = Rig::board(PuzzleKind::Slide, FIFTEEN);
    rig.press("ld←h⎋").shows("Distance").press("r").shows("Lesson").shows("assisted");
    rig.press("n").lacks("Lesson").lacks("assisted");
    Rig::styled(PuzzleKind::Slide, NEAR, "arrows = 'gap'").press("h").shows("Slide 5 up. Press ↓");
}

#[test]
fn any_help_marks_the_game_for_good() {
    for keys in ["h", "s⎋", "l", "d", "e⎋"] {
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
    rig.press("↑→←←e")
        .shows("Accuracy 75%, 1 mistake")
        .press("↓")
        .shows("× 7 right. Better: 8 left.");
    rig.press(" ").wait(3.0).shows("The goal.").press("↑⏎").shows("Moves 1");
    assert_eq!(rig.tiles(), "1 2 3/4 5 6/7 0 8");
}
