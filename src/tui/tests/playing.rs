//! What the keys do.

use super::*;

#[test]
fn arrows_move_tiles_and_undo_takes_them_back() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    assert_eq!(rig.press("↓↓←").shows("Moves 2").tiles(), "1 3 0/4 2 6/7 5 8");
    assert_eq!(rig.press("uuuy").shows("Moves 1").tiles(), "1 0 3/4 2 6/7 5 8");
    assert_eq!(rig.press("→⇐").tiles(), "1 3 0/4 2 6/7 5 8");
    assert_eq!(
        Rig::styled(PuzzleKind::Slide, NEAR, "arrows = 'gap'").press("↑").tiles(),
        "1 0 3/4 2 6/7 5 8"
    );
}

#[test]
fn the_clock_runs_only_while_the_player_plays() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    rig.wait(5.0).shows("Time  0:00").press("↑").wait(2.0).shows("Time  0:02");
    rig.press("p").lacks(" 7 ").wait(9.0).press(" ").shows("Time  0:02");
    rig.send(Action::Focus(false));
    rig.wait(9.0).send(Action::Focus(true));
    rig.wait(1.0).shows("Time  0:03").send(Action::Suspend);
    rig.wait(9.0).press("⇥").wait(4.0).shows("Time  0:04").press("⇥").shows("Time  0:03");
    rig.wait(0.5)
        .press("←")
        .shows("Solved")
        .wait(9.0)
        .press("u")
        .wait(9.0)
        .press("↓")
        .wait(9.0)
        .shows("Time  0:03.5");
    assert_eq!(rig.app.next_tick(), None, "an idle game does not wake");
    rig.press("⇥").wait(1000.0).shows("Paused");
}

#[test]
fn undo_straight_after_new_or_restart_brings_the_game_back() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    let played = rig.press("↓").tiles();
    assert_eq!(rig.press("r").tiles(), NEAR);
    assert_eq!(rig.press("u").tiles(), played);
    assert_ne!(rig.press("n").shows("3×3").tiles(), played);
    assert_eq!(rig.press(&"n".repeat(30)).press(&"u".repeat(10)).shows("Moves 1").tiles(), played);
}

#[test]
fn playback_pauses_steps_and_hands_the_board_back() {
    let mut rig = Rig::board(PuzzleKind::Slide, FIFTEEN);
    rig.press("s ").wait(5.0).shows("Paused at 0 of 15").press("→→←").shows("Moves 1 ");
    rig.press("+ ").shows("15 moves a second").wait(0.21).press("⎋").wait(5.0).shows("Moves 4 ");
    rig.press("s⇲").shows("Solved").shows("15 moves").lacks("multi");
}

#[test]
fn keys_answer_while_a_solver_works_and_a_move_throws_its_result_away() {
    let mut rig = Rig::board(PuzzleKind::Slide, FIFTEEN);
    rig.press("←←").held = Some(Vec::new());
    rig.press("hv").wait(0.3).shows("Searching… 0.3 s");
    let late = rig.held.as_mut().unwrap().pop().unwrap();
    rig.press("⎋←").lacks("Searching");
    assert!(run_job(&rig.runner, late).is_empty(), "a job that was dropped has nothing to report");
    rig.press("s⎋").lacks("Searching");
    let cancelled = rig.held.take().unwrap().pop().unwrap();
    assert!(run_job(&rig.runner, cancelled).is_empty(), "a cancelled job has nothing to report");
    assert!(!rig.has_quit);
}

#[test]
fn a_failed_solver_leaves_the_game_as_it_was() {
    let mut rig = Rig::board(PuzzleKind::Slide, FIFTEEN);
    rig.press("←←").held = Some(Vec::new());
    let JobRequest { request, monitor, .. } = rig.press("h").held.take().unwrap().pop().unwrap();
    let response = request.failure().unwrap()("the solver could not be started".into());
    rig.send(Action::Reply(Reply { monitor, response }));
    rig.shows("could not be started.").shows("Moves 2").press("hv").shows("proven shortest");
}

#[test]
fn closing_a_page_returns_to_the_one_below() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    rig.press("↑←t⏎→").shows("Move 2 of 2");
    for (key, title) in [("i", "Your card"), ("?", "How to play"), (",", "Settings")] {
        rig.press(key).shows(title).press("⎋").lacks(title).shows("Move 2 of 2");
    }
    rig.press("⎋").shows("Records: ").press("⏎t⏎t⎋").shows("Solved");
}

#[test]
fn a_paste_opens_either_puzzle_or_says_why_not() {
    let mut rig = Rig::new();
    rig.send(Action::Paste(CLOTH.replace('/', "\r")));
    rig.shows("Drops 3 left").send(Action::Paste("1,2,3\r4,,6\r7,5,8".into()));
    assert_eq!((rig.app.state.games.shown(), rig.tiles()), (PuzzleKind::Slide, NEAR.into()));
    rig.send(Action::Paste("2 1/3 0".into()));
    assert_eq!(rig.shows("cannot be opened").tiles(), NEAR);
}

#[test]
fn the_form_deals_what_was_typed_and_keeps_a_refusal_in_sight() {
    let mut rig = Rig::new();
    rig.press("o")
        .choose("New puzzle")
        .press("99⏎")
        .shows("99x99 cannot be played")
        .press("⌫⌫3x2↓5↓7⏎");
    rig.shows("3×2 5 moves · seed 7").shows("Par   5");
}

#[test]
fn keys_work_under_caps_lock_and_on_a_russian_layout() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    rig.press("↓U").shows("Moves 0").press("н").shows("Moves 1").press("Г").shows("Moves 0");
    assert_eq!(rig.press("←").tiles(), "1 2 3/4 6 0/7 5 8");

    rig.shows("Moves 1").send(Action::Key(KeyPress::new(KeyCode::Char('u'), KeyModifiers::ALT)));
    assert!(!rig.shows("Moves 1").press("⎋⎋").has_quit && rig.press("й").has_quit);
}

#[test]
fn presets_and_rebinding_show_in_the_footer_and_the_help() {
    let mut rig = Rig::styled(PuzzleKind::Slide, NEAR, "preset = 'vim'");
    rig.shows("hkjl move").shows("a hint").press("kh").shows("Solved");
    let mut rig =
        Rig::styled(PuzzleKind::Slide, NEAR, "preset = 'wasd'\n[keys]\nhint = ['f2', 'ctrl-t']");
    rig.shows("z solve").shows("F2 hint").press("h").lacks("Slide 5").press("?").shows("wasd");

    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    rig.press(",").choose("Hint; press").press("s⎋").shows("s hint").shows("h solve");
    rig.reopen(Opening::Resume).shows("s hint").shows("h solve").lacks("Warning");
}

#[test]
fn the_manual_lists_the_real_keys() {
    use crate::tui::keys::Command;
    let (manual, rig) = (include_str!("../../../docs/playing.md"), Rig::new());
    let row = |&command: &Command| {
        format!(
            "| `{}` | {} | `{}` |\n",
            rig.app.state.appearance.keymap.all_labels(command).replace(' ', "` `"),
            command.about(),
            command.name()
        )
    };
    let table: String = Command::ALL.iter().map(row).collect();
    assert!(manual.replace('\r', "").contains(&table), "docs/playing.md should hold:\n{table}");
}

#[test]
fn the_menu_follows_the_puzzle_on_screen_and_its_new_puzzle_is_plain() {
    let mut rig = Rig::new();
    rig.press("o?⇥⎋").shows("Blur menu").shows("next: Three shapes").lacks("Speed");
    rig.press("⇥").choose("Speed").choose("Blindfold").press("⏎ ").shows("blindfold");
    rig.menu("New puzzle").shows("New Slide puzzle").select("Picture").press("→⏎");
    rig.shows("The whole picture").lacks("blindfold");
}

#[test]
fn the_saves_picture_is_read_while_play_plays_next() {
    let house = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/pictures/house.webp");
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    rig.app.state.appearance.picture_path = Some(house.into());
    let home = rig.wait(1.0).home.clone();
    drop(rig);
    let mut rig = Rig::before_first_tick(home, Opening::Resume, "");
    rig.held = Some(Vec::new());
    rig.press("↓uy").shows("Moves 1");
    assert!(rig.app.state.appearance.picture().is_none());
    assert_eq!(rig.app.save().picture.as_deref(), Some(house));
    rig.release_jobs().shows("Moves 1");
    assert!(rig.app.state.appearance.picture().unwrap().path.ends_with("house.webp"));
}

#[test]
fn azertys_unshifted_digits_choose_the_size() {
    Rig::board(PuzzleKind::Blur, CLOTH).press("é →\" ←←↑& ").shows("Solved");
}
