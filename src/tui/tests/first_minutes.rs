//! What leads a new player to the lessons, and on from them.

use super::*;
use crate::slide::method_length;
use crate::tui::style::TileLook;

const SCRAMBLED: &str = "11 5 3 14/12 4 0 7/13 1 9 10/2 6 15 8";

impl Rig {
    /// Plays the board as the lessons teach, at two moves a second.
    fn finish_by_method(&mut self) -> &mut Self {
        for played in crate::slide::method_moves(self.slide_board(), 15) {
            self.slide(&played.letter().to_string()).time += Duration::from_millis(500);
        }
        self.wait(1.0)
    }
}

#[test]
fn the_first_board_offers_the_lessons_and_the_daily_until_each_is_begun() {
    for (width, height) in [(80, 24), (44, 36)] {
        let mut rig = Rig::new();
        rig.resize(width, height).shows("New here?").shows("l lessons").shows("d daily puzzle");
        rig.press("⇥").shows("l lessons").press("⇥");

        rig.press("l⏎").finish_slide(1.0).menu("New puzzle").press("⏎");
        rig.lacks("New here?").lacks("lessons").shows("d daily puzzle");
        rig.press("d⏎←↑→↓").menu("New puzzle").press("⏎").lacks("daily puzzle");
    }
}

#[test]
fn a_review_goes_by_par_and_ends_with_something_to_practise() {
    let mut rig = Rig::board(PuzzleKind::Slide, SCRAMBLED);
    let par = SOLVERS.slide.solve(rig.slide_board(), &Budget::unlimited()).unwrap().length();
    let method = method_length(rig.slide_board());
    rig.finish_by_method().shows(&format!("The lessons' method takes {method}."));
    rig.press("e").shows(&format!("{} over par ({par}).", method - par)).lacks("wasted");
    rig.shows("cost you most").shows("l practise it");
    insta::assert_snapshot!(
        "slide_review_narrow",
        rig.resize(44, 36).shows("l practise it").text()
    );
    assert!(rig.press("l").app.state.games.info().origin.source.is_lesson());
}

#[test]
fn the_habit_is_the_one_where_the_moves_were_lost() {
    for (board, moves, habit, lesson) in [
        (
            "0 1 3 4/5 2 6 8/9 10 7 12/13 14 11 15",
            "U D U D L U L U U L",
            "single tiles",
            "Circle the gap",
        ),
        (
            "1 2 0 3/5 6 7 4/9 10 11 8/13 15 12 14",
            "U D U D L U",
            "last two tiles of row 1",
            "The last pair",
        ),
        (
            "1 2 3 4/5 6 7 8/0 10 11 12/9 13 14 15",
            "L R L R U L L L",
            "last two rows",
            "The last two rows",
        ),
    ] {
        let mut rig = Rig::board(PuzzleKind::Slide, board);
        rig.slide(moves).press("e").shows(habit).press("l").shows(lesson);
    }
    let mut rig = Rig::board(PuzzleKind::Slide, FIFTEEN);
    rig.finish_slide(5.0).press("e").shows("try for speed").press("l").shows("speed practice");
}

#[test]
fn a_tile_is_dimmed_only_at_home_even_beside_a_hint() {
    let mut rig = Rig::board(PuzzleKind::Slide, SCRAMBLED);
    let has_dim = |rig: &Rig, row| {
        let dim = rig.app.state.appearance.theme.tile(row, 4, TileLook::Dim).face;
        rig.buffer().content.iter().any(|cell| cell.bg == dim)
    };
    // Only 3 and 15 are at home.
    for keys in ["", "h"] {
        rig.press(keys);
        assert_eq!([1, 2, 3].map(|row| has_dim(&rig, row)), [false, false, true]);
    }
}

#[test]
fn a_race_shows_progress_within_the_first_row_and_ends_with_each_stages_own_time() {
    let mut sender = Rig::board(PuzzleKind::Slide, SCRAMBLED);
    sender.finish_by_method();
    let splits = crate::game::analysis::Timeline::all(&sender.app.state.games.slide)[0].splits();
    let challenge = sender.press("i↓").copied.clone();

    let mut rig = Rig::new();
    rig.pasting(&challenge).press("←→").wait(splits[0].time.as_secs_f64() - 1.0);
    let text = rig.text();
    let bar = text.lines().find(|line| line.ends_with("Ghost")).expect("row 1 is not finished");
    assert!(bar.contains('━'), "{text}");
    rig.finish_slide(1.0).shows(&format!("Row 2 {:>8.1}", splits[1].time.as_secs_f64()));
}

#[test]
fn the_menu_opens_the_list_of_the_levels_in_play() {
    let mut rig = Rig::new();
    rig.journey().press("↓↓⏎").press("o⏎").shows("finished, with");
    assert!(rig.selected_row().trim_start().starts_with("3 "), "{}", rig.text());
}

#[test]
fn a_pasted_replay_can_be_raced_if_it_has_times() {
    let mut sender = Rig::board(PuzzleKind::Slide, FIFTEEN);
    let link = sender.finish_slide(7.0).press("i↓↓").copied.clone();
    Rig::new().pasting(&link).shows("race it").press("r").shows("Race: 0:07.000 to beat");
    Rig::new().pasting(&format!("{NEAR}\nUL")).press("r").shows("These moves have no times");
}

/// A word that is cut is no word of the same page in a wide window.
#[test]
fn no_word_is_cut_in_a_narrow_window() {
    let words = |rig: &Rig| -> Vec<String> {
        let text = rig.text();
        text.split(|c: char| !c.is_alphabetic())
            .filter(|word| word.len() > 1)
            .map(String::from)
            .collect()
    };
    super::tour::tour("", |rig| {
        let whole = words(rig.resize(200, 100));
        let narrow = words(rig.resize(44, 36));
        let is_cut = |word: &&String| {
            !whole.contains(word) && whole.iter().any(|other| other.starts_with(*word))
        };
        assert_eq!(narrow.iter().find(is_cut), None, "in\n{}", rig.text());
    });
}

#[test]
fn a_newcomer_to_a_daily_sees_the_rules_before_the_clock_starts() {
    let mut rig = Rig::new();
    rig.press("⇥d⏎").shows("How to play Blur").shows("large").wait(9.0);
    rig.press("⏎").wait(1.5).shows("0:01").press("ss⇲").shows("Solved");
    rig.press("d←⏎").lacks("How to play");
}

#[test]
fn a_history_from_another_device_adds_its_games_once() {
    let (mut rig, path) =
        (Rig::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/v3/history.jsonl"));
    let games = include_str!("../../../tests/data/v3/history.jsonl").matches("{\"game\":").count();
    let mut lengths = Vec::new();
    for _ in 0..2 {
        rig.menu("Open").pasting(path).press("⏎").shows("Your records now have");
        assert_eq!(rig.app.state.records.games.len(), games);
        lengths.push(rig.home.path().join("history.jsonl").metadata().unwrap().len());
    }
    assert_eq!(lengths[0], lengths[1]);
}
