//! The settings, and what is made from them.

use crate::game::GameInfo;
use crate::slide::Metric;
use crate::store::{Binding, MoveCount, Settings, SettingsEdit, StoreError};
use crate::tui::keys::{Command, Keymap};
use crate::tui::style::{Picture, TerminalCaps, Theme};
use crate::tui::widgets::figures::capitalized;

pub(crate) struct Appearance {
    pub settings: Settings,
    pub keymap: Keymap,
    pub theme: Theme,
    pub terminal: TerminalCaps,
    /// The one from the command line, or else the built-in one once it is wanted.
    picture: Option<Picture>,
    /// The picture that a save must remember, as the settings file does not. It is empty for the
    /// built-in one.
    pub picture_path: Option<String>,

    /// A picture's tiles show their numbers, and a board too large for its place gets the panel's.
    pub is_other_view: bool,
}

impl Appearance {
    /// Also returns the mistakes among the player's keys.
    pub fn new(
        mut settings: Settings,
        terminal: TerminalCaps,
        picture: Option<Picture>,
    ) -> (Self, Vec<StoreError>) {
        let picture_path = picture.as_ref().map(|picture| picture.path.clone());
        settings.picture |= picture.is_some();
        let picture = picture.or_else(|| settings.picture.then(Picture::built_in));
        let (keymap, mistakes) = Keymap::new(&settings);
        let theme = Theme::new(&settings, terminal);
        (
            Self { settings, keymap, theme, terminal, picture, picture_path, is_other_view: false },
            mistakes,
        )
    }

    pub fn edit(&mut self, edit: &SettingsEdit) {
        match edit {
            SettingsEdit::Set(setting, name) => {
                (setting.set)(&mut self.settings, name);
                self.picture_path.take_if(|_| setting.key == "picture" && !self.settings.picture);
            }
            SettingsEdit::Bind(command, keys) => {
                self.settings.bindings.retain(|binding| binding.command != *command);
                let binding = |keys| Binding { command: (*command).into(), keys, line: 0 };
                self.settings.bindings.extend(keys.clone().map(binding));
            }
        }
        self.apply_settings();
    }

    pub fn apply_settings(&mut self) {
        self.theme = Theme::new(&self.settings, self.terminal);
        self.keymap = Keymap::new(&self.settings).0;
        if self.settings.picture {
            self.picture.get_or_insert_with(Picture::built_in);
        }
    }

    /// How a sentence names a command: by its key, or else by its button.
    pub fn key(&self, command: Command) -> String {
        self.theme.wording(self.keymap.label(command), capitalized(command.name()))
    }

    /// The picture that is turned on, even if this terminal cannot show it.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref().filter(|_| self.settings.picture)
    }

    pub fn show_picture(&mut self, picture: Picture) {
        self.picture_path = Some(picture.path.clone());
        self.picture = Some(picture);
        self.settings.picture = true;
    }

    /// Whether the player wants a game's clock shown now. A result always has its time.
    pub fn shows_clock(&self, game: &GameInfo) -> bool {
        self.settings.clock || game.finished
    }

    pub fn metric(&self) -> Metric {
        match self.settings.metric {
            MoveCount::Single => Metric::Single,
            MoveCount::Multi => Metric::Multi,
        }
    }
}
