//! Clicks aimed by what is on the screen.

use ratatui::layout::Position;

use super::*;
use crate::tui::Gesture;
use crate::tui::widgets::Target;

impl Rig {
    /// Where a word stands, at or below row `top`.
    pub(super) fn find(&self, word: &str, top: usize) -> Position {
        let text = self.text();
        let places = text.lines().enumerate().skip(top).filter_map(|(y, line)| {
            let is_whole = |&(at, _): &(usize, &str)| {
                !line[..at].ends_with(char::is_alphanumeric)
                    && !line[at + word.len()..].starts_with(char::is_alphanumeric)
            };
            let (at, _) = line.match_indices(word).find(is_whole)?;
            Some(Position::new(line[..at].chars().count() as u16, y as u16))
        });
        let is_on_board = |place| matches!(self.app.hits.at(place), Some((_, Target::Cell(_))));
        places
            .min_by_key(|&place| (!is_on_board(place), place.x))
            .unwrap_or_else(|| panic!("no {word:?} in\n{text}"))
    }

    pub(super) fn point(&mut self, gesture: Gesture, word: &str) -> &mut Self {
        self.send(Action::Pointer(gesture, self.find(word, 0)));
        self.wait(0.3)
    }
}

#[test]
fn a_click_slides_the_tile_or_the_run_under_it_at_any_size() {
    for (width, height) in [(40, 20), (60, 16), (80, 24), (120, 40), (200, 60)] {
        for look in ["large_digits = false", "colors = 'none'"] {
            let mut rig = Rig::styled(PuzzleKind::Slide, FIFTEEN, look);
            rig.resize(width, height).point(Gesture::Click, "11").point(Gesture::Hover, "10");
            assert_eq!(rig.tiles(), FIFTEEN);
            rig.point(Gesture::Click, "14").point(Gesture::Click, "11");
            assert_eq!(rig.tiles(), "5 1 7 3/9 2 0 4/13 6 11 8/10 14 15 12", "{width}x{height}");
        }
    }
}

#[test]
fn a_click_aimed_at_the_page_before_is_harmless() {
    let click_far_down = |rig: &mut Rig, last_row: &str| {
        let area = rig.buffer().area;
        rig.app.hits.0.push((area, Target::Row(999, None)));
        rig.send(Action::Pointer(Gesture::Click, Position::new(5, 5)));
        rig.shows(last_row);
    };
    click_far_down(Rig::board(PuzzleKind::Slide, NEAR).press(","), "change the key");
    click_far_down(Rig::board(PuzzleKind::Slide, NEAR).journey(), "Summit ·");
}

#[test]
fn hover_moves_tiles_if_asked() {
    assert_eq!(
        Rig::styled(PuzzleKind::Slide, NEAR, "hover = true").point(Gesture::Hover, "6").tiles(),
        "1 2 3/4 6 0/7 5 8"
    );
}

#[test]
fn tabs_menus_and_the_footer_can_be_clicked() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    rig.point(Gesture::Click, "hint")
        .shows("Slide 5 up")
        .point(Gesture::Click, "Blur")
        .shows("Drops");
    rig.point(Gesture::Click, "Slide")
        .point(Gesture::Click, "menu")
        .point(Gesture::Click, "New")
        .point(Gesture::Click, "4x4");
    rig.point(Gesture::Click, "Start").shows("5×5 · seed");
    assert!(rig.point(Gesture::Click, "quit").has_quit);
}
