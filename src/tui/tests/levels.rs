//! The list of a pack's levels.

use insta::assert_snapshot;

use super::*;

use crate::store::Pack;

fn journey(kind: PuzzleKind) -> Rig {
    let mut rig = Rig::new();
    rig.app.state.games.show(kind);
    rig.journey();
    rig
}

#[test]
fn the_list_shows_what_each_star_takes_and_then_the_best_game() {
    let mut rig = journey(PuzzleKind::Slide);
    rig.press("→").shows("Three in a ring · 3×3").shows("★★★ no help, 4 moves");
    rig.press("⏎").shows("Journey 6: Three in a ring").press("↓↑").finish_slide(3.0);
    rig.journey().press("→").shows("1 of 42 finished, with 2 of 126 stars");
    assert_snapshot!("slide_journey", rig.text());
    assert_snapshot!("blur_journey", journey(PuzzleKind::Blur).press("→→").resize(120, 36).text());
}

#[test]
fn a_game_saved_with_an_old_level_number_plays_next_to_the_level_after_its_board() {
    // In the first release this board was level 3.
    let board = AnyBoard::read(PuzzleKind::Slide, "2 3 5/1 0 4").unwrap();
    let source: Source =
        serde_json::from_str(r#"{"pack":{"file":{"journey":"slide"},"name":"Journey","level":3}}"#)
            .unwrap();
    let mut rig = Rig::new().reopen(Opening::Puzzle(NewPuzzle::given(board, source)));
    rig.finish_slide(2.0).shows("★★★").press("n").shows("Journey 16: Passing place");
    assert_eq!(Pack::journey(PuzzleKind::Slide).stars(&rig.app.state.records).0, 3);
}

#[test]
fn a_level_shows_its_idea_until_the_first_move_and_then_its_best_time() {
    let mut rig = journey(PuzzleKind::Slide);
    rig.press("→⏎").shows("Rings: When the gap").shows("n skip").finish_slide(1.0);
    rig.lacks("Rings:").press("r").shows("Best  0:01.000").shows("Rings:");
    rig.press("n").shows("Rings:").shows("each one step");
}

#[test]
fn names_from_a_file_stay_text_and_odd_ones_count_as_none() {
    let text = format!(
        r#"{{"chapters": 7, "levels": [{{"board": "{NEAR}", "name": "a\u001b[2Jb", "chapter": "日本語"}},
        {{"board": "{FIFTEEN}", "name": 5, "chapter": [], "note": {{}}}}]}}"#
    );
    let mut rig = Rig::new();
    let path = rig.home.path().join("odd.json");
    std::fs::write(&path, text).unwrap();
    rig.menu("Open").pasting(path.to_str().unwrap()).press("⏎");
    rig.shows("a\u{fffd}[2Jb").shows("Other levels").shows("2 Slide 4×4");
    // The pack states no par, so it is searched for.
    rig.shows("no help, 2 moves").press("⏎").shows("1: a\u{fffd}[2Jb");
}
