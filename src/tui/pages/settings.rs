//! The settings screen. Each change shows at once and goes to the file.

use crossterm::event::{KeyCode, KeyEvent};

use super::moved;
use crate::store::{Binding, Edit, Setting};
use crate::tui::app::App;
use crate::tui::clerk::Chore;
use crate::tui::keys::{Command, Key};

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tui) struct SettingsPage {
    pub selected: usize,
    /// The next key pressed becomes the chosen command's.
    pub is_listening: bool,
}

pub(in crate::tui) enum SettingsRow {
    Setting(Setting),
    Keys(Command),
}

impl SettingsRow {
    pub const COUNT: usize = Setting::ALL.len() + Command::ALL.len();

    pub fn at(row: usize) -> Self {
        match row.checked_sub(Setting::ALL.len()) {
            None => Self::Setting(Setting::ALL[row]),
            Some(command) => Self::Keys(Command::ALL[command]),
        }
    }
}

impl SettingsPage {
    pub fn command(mut self, command: Command, app: &mut App) -> Self {
        self.is_listening = false;
        match (SettingsRow::at(self.selected), command) {
            (SettingsRow::Setting(setting), Command::Left) => turn(setting, -1, app),
            (SettingsRow::Setting(setting), Command::Right | Command::Confirm | Command::Place) => {
                turn(setting, 1, app)
            }
            (SettingsRow::Keys(_), Command::Confirm | Command::Place) => self.is_listening = true,
            (SettingsRow::Keys(chosen), Command::Lift) => set_keys(chosen, None, app),
            _ => self.selected = moved(self.selected, SettingsRow::COUNT, command),
        }
        self
    }

    /// Gives the chosen command this key. If that leaves another with none, the two swap.
    pub fn bind(self, event: KeyEvent, app: &mut App) -> Self {
        let key = Key::from(event);
        match (SettingsRow::at(self.selected), key.name()) {
            _ if event.code == KeyCode::Esc => {}
            (SettingsRow::Keys(chosen), Some(name)) => {
                let others = |command| app.keymap.keys(command).filter(|&other| other != key);
                // A direction keeps its arrow.
                let (arrows, old): (Vec<Key>, Vec<Key>) = others(chosen)
                    .partition(|old| chosen.arrow().is_some() && old.in_pages() == Some(chosen));
                let names =
                    |keys: &[Key]| keys.iter().filter_map(|key| key.name()).collect::<Vec<_>>();
                if let Some(loser) = app.keymap.command(key).filter(|&loser| loser != chosen) {
                    let kept: Vec<Key> = others(loser).collect();
                    set_keys(loser, Some(names(if kept.is_empty() { &old } else { &kept })), app);
                    app.out.say(format!(
                        "\"{}\" is now on {}.",
                        loser.about(),
                        app.keymap.label(loser)
                    ));
                }
                set_keys(chosen, Some([vec![name], names(&arrows)].concat()), app);
            }
            _ => app.out.refuse("That key cannot be bound."),
        }
        Self { is_listening: false, ..self }
    }
}

fn turn(setting: Setting, by: isize, app: &mut App) {
    let place =
        setting.choices.iter().position(|&name| name == (setting.get)(&app.settings)).unwrap_or(0);
    let name =
        setting.choices[(place as isize + by).rem_euclid(setting.choices.len() as isize) as usize];
    (setting.set)(&mut app.settings, name);
    app.apply_settings();
    app.out.chore(Chore::Edit(Edit::Set(setting, name)));
}

fn set_keys(command: Command, keys: Option<Vec<String>>, app: &mut App) {
    app.settings.bindings.retain(|binding| binding.command != command.name());
    app.settings.bindings.extend(keys.clone().map(|keys| Binding {
        command: command.name().into(),
        keys,
        line: 0,
    }));
    app.apply_settings();
    app.out.chore(Chore::Edit(Edit::Bind(command.name(), keys)));
}
