//! Every screen at 80×24, as text.

use insta::assert_snapshot;

use super::*;

#[test]
fn slide_from_fresh_to_solved() {
    let mut rig = Rig::board(PuzzleKind::Slide, FIFTEEN);
    assert_snapshot!("slide_fresh", rig.lacks("Solved").text());
    assert_snapshot!("slide_hint", rig.press("h").lacks("Solved").text());
    assert_snapshot!("slide_playback", rig.press("s").wait(0.6).lacks("Solved").text());
    assert_snapshot!("slide_solved", rig.wait(5.0).shows("Solved").text());
}

#[test]
fn the_coach() {
    let mut rig = Rig::board(PuzzleKind::Slide, FIFTEEN);
    assert_snapshot!("slide_hint_shortest", rig.press("hv←").wait(1.0).text());
    assert_snapshot!("slide_review", rig.press("→").finish_slide(7.0).press("ev").text());
}

#[test]
fn the_pages() {
    let mut rig = Rig::board(PuzzleKind::Slide, FIFTEEN);
    for (name, keys) in [("help", "?"), ("settings", ","), ("pause", "p"), ("menu", "o")] {
        assert_snapshot!(name, rig.press("⎋").press(keys).lacks("Solved").text());
    }
    assert_snapshot!("new_game", rig.choose("New puzzle").text());
    rig.press("⎋");
    assert_snapshot!("levels", rig.choose("Learn").choose("The journey").text());
    rig.press("⎋⎋⎋");
    assert_snapshot!("small_window", rig.resize(40, 18).text());
    assert_snapshot!("too_small", rig.resize(20, 6).text());
}

#[test]
fn records_and_sharing() {
    let mut rig = Rig::dealt(
        Recipe::plain(PuzzleKind::Slide, Some("3".parse().unwrap())),
        Source::Random { seed: 1 },
    );
    for seconds in [31.0, 24.5, 40.0, 19.0, 22.0] {
        rig.finish_slide(seconds).press("n");
    }
    assert_snapshot!("new_best", rig.finish_slide(12.3).wait(1.0).text());
    assert_snapshot!("share", rig.press("i").text());
    assert_snapshot!("records", rig.press("⎋t").text());
}

#[test]
fn a_board_too_big_for_the_window_scrolls() {
    let mut rig = Rig::dealt(
        Recipe::plain(PuzzleKind::Slide, Some("20".parse().unwrap())),
        Source::Chosen { seed: 1 },
    );
    rig.press("⇐").shows("◀").lacks("▶").press(&"→".repeat(19)).lacks("◀").shows("▶");
    rig.press("v").lacks("▶").lacks("▼").shows("399");
}

#[test]
fn each_help_is_one_page_and_the_menu_is_short() {
    for settings in ["ascii = false", "ascii = true", "picture = true"] {
        let mut rig = Rig::styled(PuzzleKind::Slide, FIFTEEN, settings);
        rig.press("?")
            .shows("Close, quit")
            .lacks("more:")
            .press("⇥")
            .shows("Close, quit")
            .lacks("more:");
    }
    assert!(crate::tui::keys::Command::ALL.len() <= 46);
    let mut rig = Rig::new();
    let first = rig.press("o").selected_row();
    assert_eq!(rig.press(&"↓".repeat(8)).selected_row(), first);
}
