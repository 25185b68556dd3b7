//! Modes, sittings and records, as a speed-solver meets them.

use insta::assert_snapshot;

use super::*;
use crate::game::Ending;
use crate::game::puzzles::slide::Mode;
use crate::slide::advise;

fn in_mode(mode: Mode, size: &str) -> Rig {
    Rig::dealt(SlideRecipe::in_mode(mode, size.parse().unwrap()), Source::Random { seed: 3 })
}

impl Rig {
    /// Solves by the method at ten tiles a second, with a pause once the first six tiles are home.
    fn solve_by_rows(&mut self, pause: f64) -> &mut Self {
        let mut has_paused = false;
        self.draws = false;
        while let Some(advice) = advise(self.slide_board()) {
            if advice.finished.len() == 6 && !std::mem::replace(&mut has_paused, true) {
                self.time += Duration::from_secs_f64(pause);
            }
            for direction in advice.route {
                self.time += Duration::from_millis(100);
                self.slide(&Moves::from(vec![direction]).to_string());
            }
        }
        self.draw()
    }
}

#[test]
fn a_sitting_shows_its_averages_and_the_records_find_a_planted_pause() {
    let mut rig = in_mode(Mode::Standard, "4");
    rig.saves = false;
    for _ in 0..12 {
        rig.solve_by_rows(2.0).press(" ");
    }
    assert_snapshot!("sitting", rig.lacks("Put the tiles").text());
    assert_snapshot!("sitting_solved", rig.solve_by_rows(2.0).wait(1.0).text());
    assert_snapshot!("sitting_large", rig.resize(120, 40).text());
    assert_snapshot!("records_chart", rig.resize(80, 24).press("t").text());
    assert_snapshot!(
        "records_stages",
        rig.press("⇥").shows("in row 2").shows("before 7 and 8").text()
    );

    rig.choose("Row 2")
        .shows("speed practice of row 2")
        .press(" ")
        .shows("Bring 5, 6, 7 and 8 home as fast");
    let par = rig.app.state.games.info().marks.par.unwrap();
    while !rig.app.state.games.info().finished {
        assert!(rig.press("h").tiles().starts_with("1 2 3 4/"));
    }
    assert_eq!(
        (rig.shows("Row 2 is done").app.state.games.info().moves, par.proven),
        (par.length, true)
    );
}

#[test]
fn a_game_can_be_deleted_and_restored_and_a_sitting_started() {
    let mut rig = in_mode(Mode::Standard, "3");
    for seconds in [9.0, 8.0, 7.0, 5.0] {
        rig.finish_slide(seconds).press(" ");
    }
    rig.shows("4 games").press("tx").shows("Best 0:07.000").press("xu").shows("3 of 3");
    let mut rig = rig.reopen(Opening::Resume);
    rig.shows("Best  0:07.000").shows("3 games").press("tn⎋").shows("0 games");
    rig.reopen(Opening::Resume).shows("0 games").finish_slide(9.0).shows("1 game ");
}

#[test]
fn a_run_has_one_clock_and_is_solved_only_at_its_end() {
    for (mode, boards) in [(Mode::Marathon { boards: 3 }, 3), (Mode::Relay, 2)] {
        let mut rig = in_mode(mode, "3");
        rig.finish_slide(4.0).lacks("Solved").shows(&format!("Board 2 of {boards}"));
        let second = rig.tiles();
        assert_eq!(rig.press("u").wait(1.0).tiles(), second, "a finished board stays finished");
        let mut rig = rig.reopen(Opening::Resume);
        assert_eq!(rig.press(" ").tiles(), second);
        for _ in 1..boards {
            rig.lacks("Solved").finish_slide(2.0);
        }
        assert_snapshot!(format!("{}_solved", mode.word()), rig.wait(1.0).shows("Solved").text());
        assert_eq!(rig.app.state.records.games[0].time(), Some(3000 + 2000 * boards));
        rig.press("e⇥").shows(&format!("Board 2 of {boards}"));
    }
}

#[test]
fn a_blindfold_try_hides_the_tiles_and_ends_when_the_player_says() {
    let mut rig = in_mode(Mode::Blindfold, "3");
    rig.wait(9.0).shows("The clock starts when").press(" ").wait(2.0).lacks("   ·");
    rig.press(" ").finish_slide(3.0).lacks("Solved");
    assert_snapshot!("blindfold", rig.wait(1.0).shows("   ·").text());
    rig.press("⏎")
        .shows("Solved")
        .shows("Time  0:06.000")
        .shows("Memorising 0:02.000")
        .shows("Stopping   0:01.000");
    rig.press("n ←→").press(" ").shows("Not finished").lacks("   ·");
    let tiles = rig.wait(1.0).tiles();
    let mut rig = rig.reopen(Opening::Resume);
    assert_eq!(rig.press("↑↓u").shows("Not finished").tiles(), tiles);
    let endings: Vec<Ending> = rig.app.state.records.games.iter().map(|game| game.ending).collect();
    assert_eq!(endings, [Ending::Solved, Ending::Abandoned]);
}

#[test]
fn help_asks_first_in_a_daily_or_a_mode_and_the_solver_wins_no_streak() {
    in_mode(Mode::Relay, "3")
        .press("h")
        .shows("again")
        .lacks("assisted")
        .press("←→hh")
        .shows("assisted");
    in_mode(Mode::Standard, "3").press("h").shows("assisted");
    let mut rig = Rig::new();
    rig.daily().press("s").lacks("assisted").press("s⇲").shows("Streak: 0 days");
}

#[test]
fn a_past_daily_gets_its_tick_and_adds_to_no_streak() {
    let mut rig = Rig::new();
    rig.menu("Daily").press("←⏎").shows("daily 2026-03-13");
    rig.finish_slide(9.0).shows("adds to no streak").menu("Daily");
    assert_snapshot!("calendar", rig.shows("13✓").text());
}

#[test]
fn keys_change_the_size_and_settings_change_what_is_shown() {
    in_mode(Mode::Standard, "3").press("++").shows("5×5").press("-----").shows("2×2");
    Rig::styled(PuzzleKind::Slide, NEAR, "clock = false")
        .press("↑")
        .lacks("Time")
        .press("←")
        .shows("Time");
    Rig::styled(PuzzleKind::Blur, CLOTH, "clock = false")
        .wait(2.0)
        .lacks("0:02")
        .press("p")
        .lacks("0:02");
}

#[test]
fn the_multi_tile_metric_counts_a_run_as_one_move() {
    let mut rig = Rig::styled(PuzzleKind::Slide, "0 2 3/1 5 6/4 7 8", "metric = 'multi'");
    rig.shows("Par   2 ").press("hv").shows("Slide 1 and 4 up").shows("2 moves to go, proven");
    rig.press("h").shows("Moves 1 ").press("s⇲").shows("Moves 2 ").shows("4 moves (2 multi-tile)");
}

#[test]
fn a_clean_solve_by_the_method_earns_two_stars() {
    let mut rig = Rig::new();
    rig.saves = false;
    for seed in 0..4 {
        let board = AnyBoard::Slide(crate::slide::scramble("4".parse().unwrap(), seed).unwrap());
        let source =
            serde_json::from_str(r#"{"pack":{"file":{"path":""},"name":"Mine","level":1}}"#);
        rig.app.start(Start::Puzzle(NewPuzzle::given(board, source.unwrap())));
        rig.wait(0.1).shows("★★★ in").solve_by_rows(0.0).shows("Solved  ★★☆");
    }
}

#[test]
fn a_game_brought_back_from_under_a_hint_stays_unassisted() {
    let mut rig = in_mode(Mode::Standard, "3");
    rig.press("←→nh").shows("Hint ·").press("u").shows("seed 3").lacks("assisted");
}

#[test]
fn no_page_gives_help_with_a_run_unasked_or_shows_a_blindfold_board() {
    use crate::tui::keys::{Command, Scope};
    use crate::tui::widgets::Target;
    for mode in [Mode::Marathon { boards: 2 }, Mode::Blindfold] {
        // The board itself, and each page that opens from it.
        for page in ["", "o", "t", "t⇥", ",", "?", "i", "p"] {
            for &command in Command::ALL {
                let mut rig = in_mode(mode, "3");
                (rig.saves, rig.draws) = (false, false);
                rig.press("⇐⇑↓").press(page);
                let id = rig.app.state.games.slide.info.id;
                let key = rig.app.state.appearance.keymap.keys(command).next().unwrap();
                rig.send(Action::Key(key.into()));
                let game = &rig.draw().app.state.games.slide.info;
                assert!(!game.assisted, "{command:?} after {page:?}");
                let is_hidden = mode.is_blind() && game.id == id && !game.finished;
                if !is_hidden || matches!(rig.app.scope(), Scope::Blur | Scope::Editor) {
                    continue;
                }
                rig.lacks("slideblur slide");
                let cells =
                    rig.app.hits.0.iter().filter(|(_, target)| matches!(target, Target::Cell(_)));
                let mut places = cells.flat_map(|(area, _)| area.positions());
                let is_on_board =
                    |place| matches!(rig.app.hits.at(place), Some((_, Target::Cell(_))));
                let shows_digit = |place| {
                    is_on_board(place) && rig.buffer()[place].symbol().contains(char::is_numeric)
                };
                assert!(!places.any(shows_digit), "{command:?} after {page:?}:\n{}", rig.text());
            }
        }
    }
}

#[test]
fn playing_on_from_an_earlier_board_of_a_run_goes_back_to_that_board() {
    let mut rig = in_mode(Mode::Relay, "3");
    let first = rig.tiles();
    assert_eq!(rig.finish_slide(1.0).press("ee⇥⏎").shows("Board 1 of 2").tiles(), first);
}
