//! The settings, and what is made from them.

use crate::slide::Metric;
use crate::store::{Binding, MoveCount, Settings, SettingsEdit, StoreError};
use crate::tui::keys::Keymap;
use crate::tui::style::{Picture, TerminalCaps, Theme};
use crate::tui::widgets::TileOptions;

pub(crate) struct Appearance {
    pub settings: Settings,
    pub keymap: Keymap,
    pub theme: Theme,
    pub terminal: TerminalCaps,
    /// The one from the command line, or else the built-in one once it is wanted.
    picture: Option<Picture>,
    /// The picture came from the command line or the menu, and not from the setting.
    is_picture_given: bool,
    /// See [`TileOptions::is_flipped`].
    pub are_tiles_flipped: bool,
}

impl Appearance {
    /// Also returns the mistakes among the player's keys.
    pub fn new(
        mut settings: Settings,
        terminal: TerminalCaps,
        picture: Option<Picture>,
    ) -> (Self, Vec<StoreError>) {
        let is_picture_given = picture.is_some();
        settings.picture |= is_picture_given;
        let picture = picture.or_else(|| settings.picture.then(Picture::built_in));
        let (keymap, mistakes) = Keymap::new(&settings);
        let theme = Theme::new(&settings, terminal);
        (
            Self {
                settings,
                keymap,
                theme,
                terminal,
                picture,
                is_picture_given,
                are_tiles_flipped: false,
            },
            mistakes,
        )
    }

    pub(super) fn edit(&mut self, edit: &SettingsEdit) {
        match edit {
            SettingsEdit::Set(setting, name) => {
                (setting.set)(&mut self.settings, name);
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

    /// The picture that is turned on, even if this terminal cannot show it.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref().filter(|_| self.settings.picture)
    }

    /// The picture that a save must remember, as the settings file does not.
    pub fn chosen_picture(&self) -> Option<&Picture> {
        self.picture().filter(|_| self.is_picture_given)
    }

    pub fn show_picture(&mut self, picture: Picture) {
        self.is_picture_given = true;
        self.picture = Some(picture);
        self.settings.picture = true;
    }

    pub fn metric(&self) -> Metric {
        match self.settings.metric {
            MoveCount::Single => Metric::Single,
            MoveCount::Multi => Metric::Multi,
        }
    }

    pub fn tile_options(&self) -> TileOptions<'_> {
        TileOptions {
            colors: self.settings.tile_colors,
            arrows: self.settings.arrows,
            lookalikes: &[],
            size: self.settings.tile_size,
            dims_home: self.settings.dim_home,
            large_digits: self.settings.large_digits,
            picture: self.picture().filter(|_| self.theme.has_pictures()),
            is_flipped: self.are_tiles_flipped,
        }
    }
}
