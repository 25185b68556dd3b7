//! What is still there next time.

use super::*;
use crate::game::Ending;

fn small() -> Rig {
    Rig::dealt(Recipe::plain(PuzzleKind::Slide, "3".parse().ok()), Source::Random { seed: 1 })
}

#[test]
fn both_games_resume_with_history_clock_and_screen() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    rig.press("↓←u").wait(3.0).press("⇥").wait(2.9);
    let mut rig = rig.reopen(Opening::Resume);
    rig.shows("10×10").shows("Paused at 0:02").send(Action::Focus(true));
    rig.wait(60.0)
        .shows("Paused at 0:02")
        .press("⇥")
        .shows("Time  0:03")
        .press("y")
        .wait(1.0)
        .shows("Time  0:04");
    assert_eq!(rig.tiles(), "1 3 0/4 2 6/7 5 8");
}

#[test]
fn a_game_in_progress_is_never_destroyed() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    let played = rig.press("↓").wait(1.0).tiles();
    let other =
        NewPuzzle::deal(Recipe::first(PuzzleKind::Slide), Source::Chosen { seed: 1 }, &SOLVERS)
            .unwrap();
    let mut rig = rig.reopen(Opening::Puzzle(other)).reopen(Opening::Resume);
    assert_eq!(rig.shows("seed 1").press("u").tiles(), played);

    rig.press("n←→").wait(1.0);
    let mut rig = rig.reopen(Opening::Resume);
    assert_eq!(rig.app.state.records.games[0].ending, Ending::Abandoned);
    assert_eq!(rig.press("t").shows("gave up").press("⏎⇲⏎").tiles(), played);
}

#[test]
fn taking_over_an_old_game_can_be_undone_and_a_result_stays_as_won() {
    let mut rig = small();
    let won = rig.finish_slide(20.0).app.state.games.info().moves;
    rig.press("uui").shows(&format!("0:20.000 · {won} moves")).press("⎋n←→");
    let played = rig.tiles();
    assert_ne!(rig.press("t⏎→→⏎").shows("Moves 2").tiles(), played);
    assert_eq!((rig.press("u").tiles(), rig.app.state.records.games.len()), (played, 1));
}

#[test]
fn a_best_is_celebrated_once_and_a_retry_sets_none() {
    let mut rig = small();
    rig.finish_slide(20.0).shows("New best time").press("uy").wait(1.0);
    let mut rig = rig.reopen(Opening::Resume);
    assert_eq!(rig.shows("Solved").press("uy").app.state.records.games.len(), 1);
    rig.press("r").finish_slide(5.0).lacks("New best").shows("Best  0:20.0");
    rig.press("n")
        .finish_slide(30.0)
        .lacks("New best")
        .press("n")
        .finish_slide(8.0)
        .shows("New best time");
}

#[test]
fn the_daily_puzzle_counts_once_and_builds_a_streak() {
    let mut rig = Rig::new();
    for day in 1..=2 {
        rig.daily().finish_slide(40.0).shows(&format!("Streak: {day} day")).lacks("retry");
        rig.press("i")
            .shows(&format!("--daily 2026-03-{}", 13 + day))
            .shows(&format!("streak {day}"))
            .press("⎋")
            .daily()
            .shows("retry")
            .wait(86_400.0);
    }
}

#[test]
fn a_daily_puzzle_left_for_another_plays_next_as_it_was() {
    let mut rig = Rig::new();
    rig.press("⇥").daily().wait(7.0).press("ee⎋n").wait(1.0);
    rig.reopen(Opening::Resume).daily().shows("daily").shows("assisted").shows("Time  0:07");
}

#[test]
fn a_pack_opens_on_its_first_unfinished_level_and_gives_stars() {
    let rig = Rig::new();
    let path = rig.home.path().join("mine.json");
    std::fs::write(
        &path,
        format!(r#"{{"levels": ["{NEAR}", "{FIFTEEN}", {{"kind": "blur", "board": "{CLOTH}"}}]}}"#),
    )
    .unwrap();
    let open = |rig: Rig| rig.reopen(Opening::Pack(open_pack(&path).unwrap()));
    let mut rig = open(rig);
    rig.shows("mine, level 1").press("↑←").shows("Solved  ★★★");
    let mut rig = open(rig);
    rig.shows("mine, level 2").press("←→").finish_slide(1.0).shows("★★☆").wait(1.0);
    let mut rig = rig.reopen(Opening::Resume);
    rig.press("n")
        .shows("mine, level 3")
        .press("s⇲")
        .shows("★☆☆")
        .press("n")
        .shows("3 of 3 finished, with 6 of 9 stars");
}

#[test]
fn a_renamed_and_reordered_pack_keeps_the_level_in_progress() {
    let open = |rig: Rig, name: &str, levels: [&str; 2]| {
        let path = rig.home.path().join(name);
        std::fs::write(&path, serde_json::to_string(&levels).unwrap()).unwrap();
        rig.reopen(Opening::Pack(open_pack(&path).unwrap()))
    };
    let mut rig = open(Rig::new(), "old.json", [NEAR, FIFTEEN]);
    let played = rig.press("↓").wait(1.0).tiles();
    let mut rig = open(rig, "new.json", [FIFTEEN, NEAR]);
    assert_eq!(rig.shows("new, level 2").press("⎋").shows("Moves 1").tiles(), played);
}

#[test]
fn a_folder_that_cannot_be_written_gets_a_warning_and_loses_nothing() {
    let mut rig = small();
    let (folder, aside) = (rig.home.path().to_owned(), rig.home.path().with_extension("aside"));
    std::fs::rename(&folder, &aside).unwrap();
    std::fs::write(&folder, "in the way").unwrap();
    rig.finish_slide(9.0).shows("Solved").shows("Warning");
    std::fs::remove_file(&folder).and_then(|()| std::fs::rename(&aside, &folder)).unwrap();
    rig.press("n").wait(1.0).lacks("Warning");
    rig.reopen(Opening::Resume).shows("Best  0:09.0");
}

/// Plays all but the last move of a shortest solution, and returns that one.
fn nearly_finish(rig: &mut Rig) -> String {
    let way = SOLVERS.slide.solve(rig.slide_board(), &Budget::unlimited()).unwrap().moves;
    let (most, last) = way.split_at(way.len() - 1);
    rig.slide(&Moves::from(most.to_vec()).to_string()).wait(2.0);
    Moves::from(last.to_vec()).to_string()
}

fn recorded(rig: &Rig) -> usize {
    let history = std::fs::read_to_string(rig.home.path().join("history.jsonl"));
    history.unwrap_or_default().matches("{\"game\":").count()
}

#[test]
fn a_save_that_is_put_back_does_not_record_its_game_again() {
    let mut rig = small();
    let (last, path) = (nearly_finish(&mut rig), rig.home.path().join("save.jsonl"));
    let copy = std::fs::read(&path).unwrap();
    rig.wait(5.0).slide(&last).shows("New best");
    std::fs::write(path, copy).unwrap();
    let mut rig = rig.reopen(Opening::Resume);
    rig.wait(60.0).press(" ").slide(&last).shows("Solved").lacks("New best").shows("Best  0:07.0");
    assert_eq!((recorded(&rig), rig.app.state.records.games.len()), (1, 1));
}

#[test]
fn a_win_waits_in_the_save_until_the_history_can_be_written() {
    let mut rig = small();
    let path = rig.home.path().join("history.jsonl");
    std::fs::create_dir(&path).unwrap();
    rig.finish_slide(9.0).shows("Warning").press("n").wait(1.0);
    let rig = rig.reopen(Opening::Resume);
    std::fs::remove_dir(&path).unwrap();
    let mut rig = rig.reopen(Opening::Resume).reopen(Opening::Resume);
    assert_eq!(recorded(rig.shows("Best  0:09.0")), 1);
}

#[test]
fn undone_moves_count_against_the_fewest() {
    let mut rig = small();
    let undone = rig.press("←→↑↓").app.state.games.info().moves;
    rig.press(&"u".repeat(undone as usize)).finish_slide(1.0);
    let rig = rig.reopen(Opening::Resume);
    assert!(undone > 0);
    assert_eq!(rig.app.state.records.games[0].over_par(), Some(undone));
}

#[test]
fn help_before_giving_up_keeps_a_game_in_the_averages() {
    let mut rig = small();
    rig.press("←→↑↓").wait(1.0).press("hnh←→↑↓n←→↑↓");
    let rig = rig.reopen(Opening::Resume);
    let stats = rig.app.state.records.stats.values().next().unwrap();
    assert_eq!((stats.games.len(), &stats.times[..]), (2, &[None][..]), "one had help throughout");
}

#[test]
fn a_daily_puzzle_that_another_window_solved_is_a_retry() {
    let mut first = Rig::new();
    let mut second = Rig::open(first.home.clone(), Opening::Resume, "");
    // The two would otherwise draw the same ids.
    second.press("n").daily();
    first.daily().finish_slide(40.0).shows("New best");
    second.wait(60.0).finish_slide(5.0).lacks("New best").shows("retry").shows("Best  0:40.0");
}

#[test]
fn thinking_does_not_rewrite_the_save() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    let path = rig.wait(0.5).home.path().join("save.jsonl");
    let before = std::fs::read(&path).unwrap();
    rig.wait(9.0);
    assert_eq!(std::fs::read(&path).unwrap(), before);
    rig.reopen(Opening::Resume).shows("Paused at 0:09");
}

#[test]
fn a_mistake_in_the_settings_is_named_and_the_game_starts() {
    let mut rig = Rig::styled(PuzzleKind::Slide, NEAR, "arrows = 'gap'\n[keys]\nhint = 'hyper'");
    rig.shows("settings.toml, line 3").press("⎋").lacks("Warning").press("↓→").shows("Solved");
}
