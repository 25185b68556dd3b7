//! The game as a page shows it to a player with no keys.

use ratatui::layout::Position;

use super::*;
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::Target;
use crate::tui::{Gesture, Host, Place};

impl Rig {
    /// Makes it the page of a phone that is held upright.
    pub(super) fn on_phone(&mut self) -> &mut Self {
        self.app.state.host = Host { site: None, place: Place::Browser };
        let caps = TerminalCaps { is_touch: true, ..self.app.state.appearance.terminal };
        self.send(Action::Caps(caps));
        self.resize(45, 33)
    }

    #[track_caller]
    fn button(&mut self, label: &str) -> &mut Self {
        let button = self.app.buttons.iter().find(|button| button.label == label);
        let command =
            button.unwrap_or_else(|| panic!("no {label} in {:?}", self.app.buttons)).command;
        self.send(Action::Button(command));
        self
    }

    fn touch_cell(&mut self, gesture: Gesture, cell: usize) -> &mut Self {
        let place = self.app.hits.0.iter().find(|(_, target)| *target == Target::Cell(cell));
        self.send(Action::Pointer(gesture, place.unwrap().0.as_position()));
        self
    }
}

#[test]
fn no_screen_names_a_key_and_each_has_a_way_out() {
    super::tour::tour("", |rig| {
        use Scope::*;
        // A page has no editor and no field for paths.
        if rig.app.scope() == Open
            || rig.text().contains("Editor ·")
            || matches!(rig.app.scope(), Editor | EditorPack | EditorPrompt)
        {
            return;
        }
        // The settings page chooses its rows when it opens.
        let is_settings = rig.app.scope() == Settings;
        let text =
            if is_settings { rig.press("⎋").on_phone().press(",") } else { rig.on_phone() }.text();
        let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
        for word in
            ["Press", "press", "key", "Esc", "Enter", "Space", "Tab", "PgDn", "click", "arrow"]
        {
            assert!(!words.contains(&word), "{word} in\n{text}");
        }
        let commands: Vec<Command> = rig.app.buttons.iter().map(|button| button.command).collect();
        let ways_out = [Command::Menu, Command::Back, Command::Pause];
        assert!(ways_out.iter().any(|way| commands.contains(way)), "{commands:?} in\n{text}");
        assert!(!commands.contains(&Command::Quit));
    });
}

#[test]
fn a_swipe_slides_the_tiles_from_the_finger_to_the_gap_or_else_one() {
    let mut rig = Rig::board(PuzzleKind::Slide, "1 2 3/4 5 6/0 7 8");
    rig.on_phone().touch_cell(Gesture::Swipe(Move::Down), 0);
    assert_eq!(rig.tiles(), "0 2 3/1 5 6/4 7 8");
    rig.touch_cell(Gesture::Swipe(Move::Left), 8).touch_cell(Gesture::Drag(Move::Left), 8);
    assert_eq!(rig.tiles(), "2 0 3/1 5 6/4 7 8");

    rig.send(Action::Focus(false));
    rig.shows("Tap to go on").send(Action::Pointer(Gesture::Swipe(Move::Up), Position::new(9, 9)));
    assert_eq!(rig.lacks("Paused").button("Undo").tiles(), "0 2 3/1 5 6/4 7 8");
}

#[test]
fn a_drop_takes_one_tap_to_show_and_another_to_place() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.on_phone().touch_cell(Gesture::Click, 7).shows("3 left");
    rig.touch_cell(Gesture::Click, 7).shows("2 left").touch_cell(Gesture::Click, 7).shows("2 left");
    rig.button("Medium")
        .touch_cell(Gesture::Click, 14)
        .touch_cell(Gesture::Click, 14)
        .shows("1 left");
}

#[test]
fn a_drag_scrolls_a_menu_to_its_end_and_back() {
    let mut rig = Rig::new();
    rig.on_phone().button("Settings").shows("Theme").lacks("List of fits");
    for (way, word) in [(Move::Up, "List of fits"), (Move::Down, "Theme")] {
        for _ in 0..30 {
            rig.send(Action::Pointer(Gesture::Drag(way), Position::new(9, 9)));
        }
        rig.shows(word);
    }
}
