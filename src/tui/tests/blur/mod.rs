//! Playing Blur.

mod help;
mod hints;
mod marks;
mod review;
mod sparse;

use insta::assert_snapshot;

use super::*;
use crate::blur::{DropSize, InkDrop, LESSONS, Level};
use crate::game::BlurPosition;
use crate::tui::Gesture;
use crate::tui::widgets::Target;

impl Rig {
    fn blur(level: Level, faded: bool, seed: u64) -> Self {
        let recipe = BlurRecipe { faded, ..BlurRecipe::at_level(level) };
        let mut rig = Self::dealt(recipe, Source::Chosen { seed });
        rig.saves = false;
        rig
    }

    fn cloth(&self) -> &BlurPosition {
        self.app.state.games.blur.position()
    }

    /// Moves the cursor to a drop's centre, and chooses its size.
    fn aim(&mut self, drop: InkDrop) -> &mut Self {
        let area = self.cell_area(drop.x, drop.y);
        self.send(Action::Pointer(Gesture::Hover, area.as_position()));
        self.press(&drop.size.number().to_string())
    }

    fn place(&mut self, drop: InkDrop) -> &mut Self {
        self.aim(drop).press(" ")
    }

    /// Checks for a sentence, however it is wrapped. In a narrow window no cloth lies beside it.
    #[track_caller]
    fn says(&mut self, sentence: &str) -> &mut Self {
        let area = self.buffer().area;
        let text = self.resize(44, 36).text();
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains(sentence), "no {sentence:?} in\n{text}");
        self.resize(area.width, area.height)
    }

    /// Where a cell is on screen, with the gutters right of it and below.
    #[track_caller]
    fn cell_area(&self, x: usize, y: usize) -> ratatui::layout::Rect {
        let cell = Target::Cell(self.cloth().board().size().cell(x, y));
        let hit = self.app.hits.0.iter().find(|&&(_, target)| target == cell);
        hit.unwrap_or_else(|| panic!("no cell ({x},{y}) in\n{}", self.text())).0
    }

    /// What is written on a cell and in the gutter below it, a line each.
    #[track_caller]
    fn cell_text(&self, x: usize, y: usize) -> Vec<String> {
        let line = |row: ratatui::layout::Rect| {
            row.positions().map(|place| self.buffer()[place].symbol()).collect()
        };
        self.cell_area(x, y).rows().map(line).collect()
    }

    fn finish_by_hints(&mut self) -> &mut Self {
        for _ in 0..2000 {
            if self.is_solved() {
                break;
            }
            self.press("h");
        }
        self.shows("Solved")
    }
}

/// The drop with a name such as `◆e6`.
fn drop_named(name: &str) -> InkDrop {
    let mut letters = name.chars();
    let size = letters.next().and_then(|sign| "+■◆".chars().position(|other| other == sign));
    let x = letters.next().unwrap() as usize - 'a' as usize;
    let y = letters.as_str().parse::<usize>().unwrap() - 1;
    InkDrop { x, y, size: DropSize::ALL[size.unwrap()] }
}

#[test]
fn blur_from_fresh_to_solved() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    assert_snapshot!("blur_fresh", rig.lacks("Solved").text());
    assert_snapshot!("blur_hint_where", rig.press("h").text());
    assert_snapshot!("blur_hint_why", rig.press("h").lacks("Solved").text());
    assert_snapshot!("blur_playback", rig.press("s").wait(0.8).lacks("Solved").text());
    assert_snapshot!("blur_solved", rig.wait(5.0).shows("Solved").text());
    assert_snapshot!("blur_replay", rig.press("e→").text());
    assert_snapshot!("blur_walk_through", rig.press("v→").text());
    assert_snapshot!("blur_lessons", rig.press("⎋").menu("Learn").text());
    assert_snapshot!("blur_lesson", rig.press("⏎").text());
}

#[test]
fn the_cloth_suits_the_board_and_the_window() {
    let mut rig = Rig::blur(Level::Expert, false, 1);
    assert_snapshot!("ten_by_ten", rig.press("e→→→→→").text());
    rig.press("⎋")
        .resize(200, 55)
        .shows("The answer so far")
        .resize(120, 40)
        .lacks("The answer so far");
    assert_snapshot!("faded", Rig::blur(Level::Medium, true, 1).text());
    for side in 11..=15 {
        let mut rig = Rig::dealt(
            Recipe::plain(PuzzleKind::Blur, Some(crate::Size::new(side, side))),
            Source::Chosen { seed: 1 },
        );
        rig.lacks("▶").lacks("▼").shows(&format!("{side} "));
    }
}

#[test]
fn blur_places_lifts_and_refuses() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("←←←←←←↑↑↑↑↑↑ ").shows("does not fit").shows("3 left");
    // The footprint shows the cells in its way before anything is placed.
    assert!(rig.press("→↓2").cell_text(0, 0).concat().contains('×'));
    rig.press(" ").shows("marked ×").press("1").lacks("╌").press(" ").shows("2 left");
    rig.press("→x").shows("3 left").press("u↓2⏎→3 ").shows("Solved").shows("1 lifted");
}

#[test]
fn a_drop_shows_as_a_misfit_only_once_the_player_aims_it() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("←↑ ").shows("Drops 2 left").lacks("╌").lacks("No drop fits");
    rig.press(" ").shows("marked ×").shows("╌");
}

#[test]
fn any_right_answer_wins_but_only_with_every_drop() {
    // Nine small drops in a square leave the same ink as five medium ones in a plus.
    let stain = "0 1 1 1 0/1 3 4 3 1/1 4 5 4 1/1 3 4 3 1/0 1 1 1 0";
    let (small, medium) = ("1↑← → → ↓ ← ← ↓ → → ↑←", "2 ← →→ ←↑ ↓↓ ↑");
    Rig::board(PuzzleKind::Blur, &format!("9/{stain}"))
        .press(medium)
        .shows("No ink is left")
        .lacks("Solved");
    Rig::board(PuzzleKind::Blur, &format!("5/{stain}"))
        .press("1↑← → → ↓ ← ")
        .shows("You have used every drop");
    let twice: Vec<String> = stain.split('/').map(|row| format!("{row} {row}")).collect();
    for (left, right) in [(small, medium), (medium, small)] {
        let mut rig = Rig::board(PuzzleKind::Blur, &format!("14/{}", twice.join("/")));
        rig.press("←←").press(left).press("→→→→→").press(right).shows("Solved");
    }
}

/// One small drop and six medium ones on one spot.
const PILE: &str = "7/0 0 0 0 0/0 0 6 7 6/0 0 7 7 7/0 0 6 7 6/0 0 0 0 0";

#[test]
fn a_pile_shows_its_count_and_sizes() {
    Rig::board(PuzzleKind::Blur, PILE)
        .press("→ 2   ")
        .shows("+■³")
        .shows("Placed on d3: 1 small, 3 medium");
    Rig::styled(PuzzleKind::Blur, PILE, "ascii = true").press("→ 2   ").shows("+#3");
}

#[test]
fn in_blur_the_mouse_previews_places_lifts_and_sizes() {
    for (width, height) in [(60, 16), (80, 24), (120, 40), (200, 60)] {
        let mut rig = Rig::board(PuzzleKind::Blur, PILE);
        let middle = rig.resize(width, height).cell_area(3, 2).as_position();
        rig.send(Action::Pointer(Gesture::Hover, middle));
        rig.send(Action::Pointer(Gesture::Wheel(-1), middle));
        rig.send(Action::Pointer(Gesture::Click, middle));
        assert_eq!(rig.cloth().placed()[0].to_string(), "3 2 2");
        rig.shows("Drops 6 left").send(Action::Pointer(Gesture::RightClick, middle));
        rig.shows("Drops 7 left");
    }
}

#[test]
fn a_drop_picked_from_the_list_lights_its_size_and_a_setting_hides_the_list() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    assert!(rig.point(Gesture::Click, "◆d3").selected_row().contains("3 large"));
    assert_eq!(rig.press(" ").cloth().placed()[0].to_string(), "3 2 3");
    Rig::styled(PuzzleKind::Blur, CLOTH, "fits = false").lacks("Fits").lacks("◆d3");
}

#[test]
fn notes_survive_a_restart_and_clear_themselves_when_dead() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("2m→1c").wait(1.0);
    let mut rig = rig.reopen(Opening::Resume);
    rig.press("⎋")
        .shows("v show crosses")
        .press("v")
        .shows("□")
        .shows("×+")
        .press("2 ")
        .lacks("□")
        .shows("×+");
    rig.press("→3 ").lacks("×+").press("uu").shows("□").shows("×+");
}

#[test]
fn undo_brings_back_no_game_that_was_never_on_screen() {
    for &kind in PuzzleKind::ALL {
        let day = jiff::civil::date(2026, 3, 14);
        Rig::dealt(Recipe::daily(kind, day), Source::daily(day))
            .press("⏎u")
            .shows("nothing to undo")
            .shows("daily");
    }
}

#[test]
fn a_faded_game_is_saved_and_recorded() {
    let mut rig = Rig::blur(Level::Easy, true, 1);
    rig.saves = true;
    let ink_left = rig.press("hhh").wait(1.0).cloth().ink_left().to_vec();
    let mut rig = rig.reopen(Opening::Resume);
    assert_eq!(rig.shows("easy, faded").cloth().ink_left(), ink_left);
    rig.finish_by_hints().press("t").shows("faded");
}

#[test]
fn the_screen_never_gives_a_faded_cell_away() {
    let mut rig = Rig::blur(Level::Medium, true, 2);
    let board = rig.cloth().board().clone();
    let faded: Vec<_> = (0..100)
        .filter(|&cell| board.density(cell).is_none())
        .map(|cell| board.size().xy(cell))
        .collect();
    while !rig.is_solved() {
        for &(x, y) in &faded {
            let line = &rig.cell_text(x, y)[0];
            assert!(
                line.contains('?') && !line.contains(|c: char| c.is_ascii_digit()),
                "{}",
                rig.text()
            );
        }
        rig.press("h");
    }
}
