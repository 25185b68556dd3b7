//! Slide's hints, lessons and review, as a player meets them.

use insta::assert_snapshot;

use super::*;
use crate::slide::{LESSONS, advise};
use crate::tui::widgets::Target;
use crate::tui::widgets::figures::arrow;

impl Rig {
    /// Plays the method's moves by hand until the board is done. `check` sees each position.
    fn play_method(&mut self, mut check: impl FnMut(&mut Self)) -> &mut Self {
        while !self.app.state.games.info().finished {
            check(self);
            let way = advise(self.slide_board()).unwrap().route[0];
            self.wait(0.3).press(arrow(way));
        }
        self
    }
}

#[test]
fn each_lesson_shows_the_moves_then_the_aim_then_only_its_idea() {
    let mut rig = Rig::new();
    rig.saves = false;
    rig.menu("Learn").press("⏎");
    assert_snapshot!("slide_first_lesson", rig.text());
    for lesson in LESSONS {
        for board in 0..3 {
            rig.play_method(|rig| {
                let text = rig.shows(lesson.title).shows(&lesson.idea[..20]).lacks("▼ more").text();
                let way = advise(rig.slide_board()).unwrap().route[0];
                assert_eq!(text.contains(&format!(" {}  Slide", arrow(way))), board == 0, "{text}");
                assert_eq!(text.contains('╎'), board < 2, "{text}");
                assert!(!text.contains("leads away"), "{text}");
            });
            assert_eq!(rig.shows("Well done").app.state.games.info().assisted, board < 2);
            rig.press("n");
        }
    }
    rig.shows("last lesson").shows("Two steps");
}

#[test]
fn a_lesson_speaks_when_the_player_strays_or_asks_and_a_helped_test_comes_again() {
    let mut rig = Rig::new();
    rig.menu("Learn").choose("Circle the gap").press("n").shows("2 of 3").lacks("Slide 1");
    rig.press("←↑→↑←↓").shows("then");
    rig.press("n").shows("3 of 3").shows("On your own").lacks("then");
    let start = rig.tiles();
    rig.press("h").shows("Bring 1 home").play_method(|_| {}).shows("You had help").press("n");
    assert_eq!(rig.tiles(), start);
    rig.play_method(|_| {}).shows("Next: The last pair");
}

#[test]
fn the_coach_stops_the_first_key_that_would_take_a_finished_row_apart() {
    let mut rig = Rig::board(PuzzleKind::Slide, "1 2 3 4/5 0 14 9/15 13 11 10/7 8 12 6");
    assert_snapshot!("slide_hint_guards_row", rig.press("h↓").shows("Moves 0").text());
    rig.press("←→↓").shows("Moves 2").shows("take row 1 apart").press("↓").shows("Moves 3");
}

#[test]
fn a_hint_marks_at_most_three_tiles_and_hides_no_number_in_any_look() {
    for look in ["theme = 'light'", "colors = 'none'", "ascii = true", "colors = '16'"] {
        for (size, window) in [
            ("2", (80, 24)),
            ("4", (80, 24)),
            ("5", (80, 24)),
            ("7", (80, 24)),
            ("10", (80, 24)),
            ("4", (90, 29)),
        ] {
            let board = crate::slide::scramble(size.parse().unwrap(), 5).unwrap();
            let mut rig = Rig::styled(
                PuzzleKind::Slide,
                &board.to_string(),
                &format!("animation = false\n{look}"),
            );
            rig.saves = false;
            rig.resize(window.0, window.1);
            for _ in 0..board.size().cells().min(30) - 2 {
                rig.press("h");
                let mut arrows = 0;
                for &(area, target) in &rig.app.hits.0 {
                    let Target::Cell(cell) = target else { continue };
                    let text: String =
                        area.positions().map(|at| rig.buffer()[at].symbol()).collect();
                    let tile = rig.slide_board().tiles()[cell];
                    assert!(
                        tile == 0 || text.contains(&tile.to_string()),
                        "{tile} in\n{}",
                        rig.text()
                    );
                    arrows += text.matches(['←', '↑', '→', '↓', '<', '^', '>', 'v']).count();
                }
                assert!(
                    (1..=3).contains(&arrows) || rig.slide_board().is_solved(),
                    "{}",
                    rig.text()
                );
            }
        }
    }
}

#[test]
fn a_journey_level_about_par_opens_on_the_shortest_way() {
    let mut rig = Rig::new();
    rig.journey()
        .choose("Borrowed room")
        .press("h")
        .shows("13 moves to go")
        .shows("takes row 1 apart");
}

#[test]
fn the_reviews_costs_add_up_and_a_detour_plays_beside_the_better_line() {
    let mut rig = Rig::dealt(Recipe::first(PuzzleKind::Slide), Source::Chosen { seed: 4 });
    let text = rig.play_method(|_| {}).press("e").text();
    let game = &rig.app.state.games.slide;
    let timeline = &crate::game::analysis::Timeline::all(game)[0];
    let over_par = |mut stage: crate::slide::Stage| {
        crate::slide::StageSolver::default().find_par(
            &mut stage,
            &timeline.moves,
            &Budget::unlimited(),
        );
        stage.wasted()
    };
    let total: usize = timeline.stages().into_iter().map(over_par).sum();
    let sum = |text: &str| -> usize {
        text.split_whitespace()
            .filter_map(|word| word.split_once('+')?.1.parse::<usize>().ok())
            .sum()
    };
    let (_, chart) = text.split_once("Moves still needed").unwrap();
    assert_eq!(sum(chart), total, "{text}");
    assert_snapshot!("slide_review_stages", text);
    assert_snapshot!("slide_review_detour", rig.press("h→→").shows("Better: 2 of").text());
    rig.press("⎋").shows("Row 2");
}

#[test]
fn the_review_marks_nothing_on_a_shortest_solution() {
    for seed in 1..4 {
        let mut rig = Rig::dealt(Recipe::first(PuzzleKind::Slide), Source::Chosen { seed });
        rig.finish_slide(5.0).press("e").shows("The shortest way");
        for _ in 0..rig.app.state.games.info().moves {
            rig.lacks("+").lacks("wastes").lacks(" ×").press("→");
        }
    }
}

#[test]
fn the_review_says_when_the_stages_cost_more_than_the_game_did() {
    let mut rig = Rig::dealt(Recipe::first(PuzzleKind::Slide), Source::Chosen { seed: 4 });
    rig.press("↓↑").finish_slide(5.0).press("e").shows("57 moves").shows("2 over par");
}

#[test]
fn a_picture_is_shown_whole_first_and_tiles_that_look_alike_get_numbers() {
    let mut rig = Rig::styled(PuzzleKind::Slide, FIFTEEN, "picture = true");
    rig.shows("The whole picture").press("←").shows("Moves 0").shows("Goal").lacks("13");
    rig.press("v").shows("13");

    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sky.png");
    // Plain above, and different in each tile below.
    let color = |x: u32, y: u32| {
        image::Rgb(if y < 20 { [0, 0, 255] } else { [(6 * x) as u8, (6 * y) as u8, 0] })
    };
    image::RgbImage::from_fn(40, 40, color).save(&path).unwrap();
    let picture = crate::tui::Picture::new(crate::terminal::files::open_picture(&path).unwrap());
    let alike = crate::tui::slide::thumbnail::find_lookalikes(&picture, crate::Size::new(4, 4));
    assert_eq!(alike, Vec::from_iter((0..15).map(|cell| cell < 8)));
}

#[test]
fn no_two_rows_share_a_colour() {
    let rig = Rig::new();
    for rows in 2..=20 {
        let face = |row| {
            rig.app.state.appearance.theme.tile(row, rows, crate::tui::style::TileLook::Away).face
        };
        assert_eq!((0..rows).map(face).collect::<std::collections::HashSet<_>>().len(), rows);
    }
}
