//! Playing Blur.

use insta::assert_snapshot;

use super::*;
use crate::blur::Level;
use crate::tui::context::Gesture;

#[test]
fn blur_from_fresh_to_solved() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    assert_snapshot!("blur_fresh", rig.lacks("Solved").text());
    assert_snapshot!("blur_hint_where", rig.press("h").text());
    assert_snapshot!("blur_hint_why", rig.press("h").lacks("Solved").text());
    assert_snapshot!("blur_playback", rig.press("s").wait(0.8).lacks("Solved").text());
    assert_snapshot!("blur_solved", rig.wait(5.0).shows("Solved").text());
    assert_snapshot!("blur_walk_through", rig.press("e→").text());
    assert_snapshot!("blur_replay", rig.press("v→").text());
}

#[test]
fn blur_places_lifts_and_refuses() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("←←←←←←↑↑↑↑↑↑ ").shows("does not fit").shows("3 left");
    rig.press("→↓2 ").shows("marked ×").shows("·×").press("1 ").shows("2 left");
    rig.press("→x").shows("3 left").press("u↓2⏎→3 ").shows("Solved").shows("1 lifted");
}

#[test]
fn any_right_answer_wins_but_only_with_every_drop() {
    // Nine small drops in a square leave the same ink as five medium ones in a plus.
    let stain = "0 1 1 1 0/1 3 4 3 1/1 4 5 4 1/1 3 4 3 1/0 1 1 1 0";
    let (small, medium) = ("1↑← → → ↓ ← ← ↓ → → ↑←", "2 ← →→ ←↑ ↓↓ ↑");
    Rig::board(PuzzleKind::Blur, &format!("9/{stain}"))
        .press(medium)
        .shows("Ink   0 left")
        .lacks("Solved");
    let twice: Vec<String> = stain.split('/').map(|row| format!("{row} {row}")).collect();
    for (left, right) in [(small, medium), (medium, small)] {
        let mut rig = Rig::board(PuzzleKind::Blur, &format!("14/{}", twice.join("/")));
        rig.press("←←").press(left).press("→→→→→").press(right).shows("Solved");
    }
}

#[test]
fn in_blur_the_mouse_previews_places_lifts_and_sizes() {
    for (width, height) in [(60, 16), (80, 24), (120, 40), (200, 60)] {
        // Only the middle cell holds a 7.
        let mut rig =
            Rig::board(PuzzleKind::Blur, "7/0 0 0 0 0/0 0 6 6 6/0 0 6 7 6/0 0 6 6 6/0 0 0 0 0");
        let middle = rig.resize(width, height).find("7", 2);
        rig.send(Action::Pointer(Gesture::Hover, middle));
        rig.send(Action::Pointer(Gesture::Wheel(-1), middle));
        rig.send(Action::Pointer(Gesture::Click, middle));
        assert_eq!(rig.app.context.games.blur.position().placed()[0].to_string(), "3 2 2");
        rig.shows("Drops 6 left").send(Action::Pointer(Gesture::RightClick, middle));
        rig.shows("Drops 7 left");
    }
}

#[test]
fn lessons_give_up_no_game() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("2 lhhh")
        .press(&"n".repeat(crate::blur::lessons().len()))
        .shows("your board")
        .shows("Drops 2 left");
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
