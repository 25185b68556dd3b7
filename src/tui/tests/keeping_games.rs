//! A game is given up only when the player says so. Anything else sets it aside.

use super::*;
use crate::game::Ending;

/// A daily with ten moves made, and its tiles.
fn daily_under_way(rig: &mut Rig) -> String {
    rig.daily().press("⇐⇑");
    let moves = rig.app.state.games.info().moves;
    rig.press(&"↓↑".repeat(5)).wait(1.0).shows(&format!("Moves {}", moves + 10)).tiles()
}

fn endings(rig: &Rig) -> Vec<Ending> {
    rig.app.state.records.games.iter().map(|game| game.ending).collect()
}

#[test]
fn a_daily_outlasts_a_challenge_a_given_board_and_a_try_in_the_editor() {
    let challenge = Rig::board(PuzzleKind::Slide, FIFTEEN).finish_slide(4.0).shared().remove(1);
    let given =
        || NewPuzzle::given(AnyBoard::read(PuzzleKind::Slide, FIFTEEN).unwrap(), Source::Supplied);
    for way in 0..3 {
        let mut rig = Rig::new();
        let tiles = daily_under_way(&mut rig);
        match way {
            0 => _ = rig.pasting(&challenge).shows("set aside"),
            1 => rig = rig.reopen(Opening::Puzzle(given())),
            _ => _ = rig.menu("Editor").pasting(FIFTEEN).menu("Play"),
        }
        rig.press("←").shows("Moves 1").wait(1.0);
        let mut rig = rig.reopen(Opening::Resume);
        rig.press("o").shows("Slide daily 2026-03-14").choose("Go back").lacks("retry");
        assert_eq!((rig.tiles(), endings(&rig)), (tiles, vec![]));
        rig.finish_slide(9.0).shows("New best").menu("Go back").shows("Moves 1");
    }
}

#[test]
fn new_restart_and_another_of_the_same_kind_give_a_game_up_even_across_a_restart() {
    let deal_again: [fn(&mut Rig); 3] = [
        |rig| _ = rig.press("n"),
        |rig| _ = rig.press("r"),
        |rig| _ = rig.menu("New puzzle").press("⏎"),
    ];
    for deal in deal_again {
        let mut rig = Rig::new();
        deal(rig.press("←→↑↓"));
        rig.wait(1.0);
        let mut rig = rig.reopen(Opening::Resume);
        assert_eq!(endings(&rig), []);
        assert_eq!(endings(rig.press("←→↑↓")), [Ending::Abandoned]);
        rig.press("o").lacks("Go back");
    }
}

#[test]
fn another_size_is_another_kind_and_the_menu_lists_every_game() {
    let mut rig = Rig::new();
    rig.press("←→↑↓+←→↑↓+←→↑↓").menu("Go back").shows("Slide 5×5").choose("Slide 4×4");
    assert_eq!(endings(rig.shows("4×4 · seed")), []);
}

#[test]
fn the_daily_of_a_second_window_resumes_in_the_first() {
    for by_menu in [true, false] {
        let mut first = Rig::new();
        let mut second = Rig::open(first.home.clone(), Opening::Resume, "");
        // The two would otherwise draw the same ids.
        let tiles = daily_under_way(second.press("n"));
        first.press("←→↑↓").wait(1.0);
        drop(second);
        let mut rig = first.reopen(Opening::Resume);
        rig.shows("Paused").press(" ").shows("A game from another");
        if by_menu { rig.menu("Go back") } else { rig.daily() }.lacks("retry");
        assert_eq!(rig.tiles(), tiles);
        rig.finish_slide(9.0).shows("New best").wait(1.0);
        let other = std::fs::read_to_string(rig.home.path().join("save-2.jsonl")).unwrap();
        assert!(!other.contains("daily"), "{other}");
    }
}

#[test]
fn restart_in_a_pasted_review_races_it_and_keeps_the_game_underneath() {
    let link = Rig::board(PuzzleKind::Slide, FIFTEEN).finish_slide(4.0).press("i↓↓").copied.clone();
    let mut rig = Rig::new();
    let tiles = rig.press("←→↑↓").tiles();
    rig.pasting(&link).press("n").shows("race it").press("r").shows("0:04.000 to beat");
    rig.finish_slide(1.0)
        .shows("You win")
        .shows("You: with help · retry")
        .menu("Go back")
        .lacks("retry");
    assert_eq!((rig.tiles(), endings(&rig)), (tiles, vec![Ending::Solved]));
}

#[test]
fn a_held_key_neither_leaves_a_blindfold_result_nor_starts_a_clock() {
    let recipe =
        SlideRecipe::in_mode(crate::game::puzzles::slide::Mode::Blindfold, "3".parse().unwrap());
    let mut rig = Rig::dealt(recipe, Source::Random { seed: 3 });
    rig.press(" ").finish_slide(3.0).press(" ").wait(0.5).press("    ⏎⏎").shows("Solved");
    rig.press("nnn").wait(5.0).shows("The clock starts when");
    assert_eq!(endings(&rig), [Ending::Solved]);
}

#[test]
fn space_gives_up_no_daily() {
    let mut rig = Rig::new();
    let id = rig.daily().press("←→↑↓").app.state.games.info().id;
    assert_eq!(rig.press("  ←→↑↓").app.state.games.info().id, id);
}
