//! Slide's hints, lessons and review, as a player meets them.

use insta::assert_snapshot;

use super::*;
use crate::slide::LESSONS;

impl Rig {
    /// Presses the arrows of the route on screen until the board is solved.
    fn follow_lesson(&mut self) -> &mut Self {
        while let Some(advice) = self.screen::<SlideScreen>().coach.advice() {
            let key = ['↑', '↓', '←', '→'][advice.route[0] as usize];
            self.wait(0.3).shows(&format!("Press {key}")).press(&key.to_string());
        }
        self
    }
}

#[test]
fn a_beginner_finishes_every_lesson_by_the_keys_that_it_names() {
    let mut rig = Rig::new();
    rig.press("o").choose("Lesson").press("⏎");
    assert_snapshot!("slide_first_lesson", rig.text());
    for lesson in LESSONS {
        rig.shows(lesson.title).lacks("▼ more").follow_lesson().shows("Well done").lacks("par");
        rig.press("n");
    }
    rig.shows("last lesson").shows("4×4 · seed").lacks("assisted");
}

#[test]
fn the_lesson_explains_a_move_stays_on_and_praises_a_first_solve() {
    let mut rig = Rig::board(PuzzleKind::Slide, "1 2 7 8/5 0 4 3/9 10 11 6/13 15 14 12");
    assert_snapshot!("slide_lesson_hint", rig.press("lh").shows("without moving").text());
    rig.press("n").shows("Lesson").follow_lesson().shows("your first board").lacks("over par");
}

#[test]
fn breaking_a_finished_row_gets_a_warning_until_it_is_undone() {
    let mut rig = Rig::board(PuzzleKind::Slide, "1 2 3 4/5 0 14 9/15 13 11 10/7 8 12 6");
    rig.press("l↓").shows("out of row 1").press("←u").shows("out of row 1");
    rig.press("u").lacks("out of row").press("↓⎋").lacks("out of row").shows("Lesson");
}

#[test]
fn a_hint_that_takes_a_row_apart_offers_a_way_that_keeps_it() {
    let mut rig = Rig::board(PuzzleKind::Slide, "1 2 3 4/5 6 7 8/13 15 10 0/9 11 14 12");
    assert_snapshot!("slide_hint_breaks_row", rig.press("h").shows("takes row 2 apart").text());
    rig.press("c").lacks("apart").lacks("proven shortest");
    while !rig.app.context.games.current().is_solved() {
        assert!(rig.press("h").tiles().starts_with("1 2 3 4/5 6 7 8/"));
    }
}

#[test]
fn the_distance_shows_beside_a_hint() {
    Rig::board(PuzzleKind::Slide, FIFTEEN).press("hd").shows("Hint").shows("Distance");
}

#[test]
fn the_review_judges_stages_and_plays_a_detour_beside_the_better_line() {
    let mut rig = Rig::dealt(Recipe::first(PuzzleKind::Slide), Source::Chosen { seed: 4 });
    rig.press("l").follow_lesson().press("e");
    assert_snapshot!("slide_review_stages", rig.shows("Row 2").text());
    assert_snapshot!("slide_review_detour", rig.press("c→→").shows("Better: 2 of").text());
    rig.press("⎋").shows("Row 2");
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
    let picture = crate::tui::Picture::open(&path).unwrap();
    let alike = crate::tui::slide::thumbnail::find_lookalikes(&picture, crate::Size::new(4, 4));
    assert_eq!(alike, Vec::from_iter((0..15).map(|cell| cell < 8)));
}

#[test]
fn no_two_rows_share_a_colour() {
    let rig = Rig::new();
    for rows in 2..=20 {
        let face = |row| {
            rig.app.context.appearance.theme.tile(row, rows, crate::tui::style::TileLook::Away).face
        };
        assert_eq!((0..rows).map(face).collect::<std::collections::HashSet<_>>().len(), rows);
    }
}
