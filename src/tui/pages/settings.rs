//! The settings. Each change shows at once and goes to the file.

use anyhow::ensure;
use ratatui::layout::Rect;
use strum::VariantArray;

use crate::jobs::Jobs;
use crate::store::{Section, Setting, SettingsEdit};
use crate::tui::input::Input;
use crate::tui::keys::{Command, Key, KeyCode, KeyPress, Keymap, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, cycle, move_past_headings};

pub(super) struct SettingsPage {
    rows: Vec<SettingsRow>,
    selected: usize,
    /// The next key pressed becomes the chosen command's.
    is_listening: bool,
}

#[derive(Clone, Copy)]
enum SettingsRow {
    Heading(&'static str),
    Setting(Setting),
    Keys(Command),
}

/// The settings that mean nothing in a browser, and those that mean nothing to a finger.
const FOR_TERMINALS: [&str; 3] = ["colors", "ascii", "mouse"];
const FOR_KEYS_AND_MICE: [&str; 3] = ["arrows", "hover", "preset"];

impl SettingsPage {
    pub fn new(view: &PageView) -> Self {
        let is_touch = view.appearance.theme.is_touch;
        let applies = |setting: &&Setting| {
            !(view.host.is_browser() && FOR_TERMINALS.contains(&setting.key)
                || is_touch && FOR_KEYS_AND_MICE.contains(&setting.key))
        };
        let mut rows = Vec::new();
        for section in Section::VARIANTS {
            rows.push(SettingsRow::Heading(section.into()));
            let settings = Setting::ALL.iter().filter(|setting| setting.section == *section);
            rows.extend(settings.filter(applies).copied().map(SettingsRow::Setting));
            rows.pop_if(|row| matches!(row, SettingsRow::Heading(_)));
        }
        if !is_touch {
            let commands =
                Command::ALL.iter().copied().filter(|&command| view.host.offers(command));
            rows.push(SettingsRow::Heading("Keys"));
            rows.extend(commands.map(SettingsRow::Keys));
        }
        Self { rows, selected: 1, is_listening: false }
    }
}

impl Page for SettingsPage {
    fn scope(&self) -> Scope {
        Scope::Settings
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn previews_board(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, view: &PageView, _: &mut Jobs) -> Handled {
        match (input, self.rows[self.selected]) {
            (Input::Key(key), SettingsRow::Keys(command)) if self.is_listening => {
                self.is_listening = false;
                return bind(command, key, &view.appearance.keymap);
            }
            (Input::Select(row), _) => {
                let row = row.min(self.rows.len() - 1);
                let is_going_up = (1..self.selected).contains(&row);
                self.selected = match row {
                    _ if !self.is_heading(row) => row,
                    _ if is_going_up => row - 1,
                    _ => row + 1,
                };
                self.is_listening = false;
            }
            (Input::Command(command), row) => return self.handle_command(command, row, view),
            _ => return Ok(Answer::Ignored),
        }
        Ok(Answer::USED)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let note = match self.rows[self.selected] {
            SettingsRow::Heading(_) => "",
            SettingsRow::Setting(setting) => setting.about,
            SettingsRow::Keys(_) if self.is_listening => {
                "Press the new key, or Esc to keep the old."
            }
            SettingsRow::Keys(command) if view.host.is_browser() => command.about(),
            SettingsRow::Keys(command) => {
                &format!("{}. In settings.toml: [keys] {}", command.about(), command.name())
            }
        };
        let menu = Menu {
            title: "Settings",
            length: self.rows.len(),
            selected: self.selected,
            row: &|index| self.menu_row(index, view),
            note: &|panel| panel.notice_or(note),
            is_at_side: true,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &PageView) -> Vec<KeyHint> {
        match self.rows[self.selected] {
            SettingsRow::Heading(_) | SettingsRow::Setting(_) => vec![
                KeyHint::CHOOSE,
                KeyHint::new(&[Command::Left, Command::Right], "change", 1),
                KeyHint::CLOSE,
                KeyHint::QUIT,
            ],
            SettingsRow::Keys(_) => vec![
                KeyHint::CHOOSE,
                KeyHint::new(&[Command::Confirm], "change the key", 1),
                KeyHint::new(&[Command::Lift], "usual keys", 2),
                KeyHint::CLOSE,
            ],
        }
    }
}

impl SettingsPage {
    fn handle_command(&mut self, command: Command, row: SettingsRow, view: &PageView) -> Handled {
        self.is_listening = false;
        match (row, command) {
            (SettingsRow::Setting(setting), Command::Left) => return Ok(change(setting, -1, view)),
            (SettingsRow::Setting(setting), Command::Right | Command::Confirm | Command::Act) => {
                return Ok(change(setting, 1, view));
            }
            (SettingsRow::Keys(_), Command::Confirm | Command::Act) => self.is_listening = true,
            (SettingsRow::Keys(chosen), Command::Lift) => {
                return Ok(Answer::one(SettingsEdit::Bind(chosen.name(), None)));
            }
            _ => match move_past_headings(self.selected, self.rows.len(), command, |row| {
                self.is_heading(row)
            }) {
                Some(row) => self.selected = row,
                None => return Ok(Answer::Ignored),
            },
        }
        Ok(Answer::USED)
    }

    fn is_heading(&self, row: usize) -> bool {
        matches!(self.rows[row], SettingsRow::Heading(_))
    }

    fn menu_row(&self, index: usize, view: &PageView) -> MenuRow {
        match self.rows[index] {
            SettingsRow::Heading(title) => MenuRow::heading(title),
            SettingsRow::Setting(setting) => setting_row(setting, view),
            SettingsRow::Keys(command) if self.is_listening && index == self.selected => {
                MenuRow::action(command.about(), "?")
            }
            SettingsRow::Keys(command) => {
                MenuRow::action(command.about(), view.appearance.keymap.all_labels(command))
            }
        }
    }
}

pub(super) fn setting_row(setting: Setting, view: &PageView) -> MenuRow {
    match (setting.get)(&view.appearance.settings) {
        "true" => MenuRow::adjustable(setting.label, "on"),
        "false" => MenuRow::adjustable(setting.label, "off"),
        name => MenuRow::adjustable(setting.label, name),
    }
}

pub(super) fn change(setting: Setting, by: isize, view: &PageView) -> Answer {
    let current = (setting.get)(&view.appearance.settings);
    let index = setting.choices.iter().position(|&name| name == current).unwrap_or(0);
    let name = setting.choices[cycle(index, by, setting.choices.len())];
    Answer::one(SettingsEdit::Set(setting, name))
}

/// Gives a command this key. Another that is left with none gets the old keys in exchange.
fn bind(command: Command, press: KeyPress, keymap: &Keymap) -> Handled {
    let key = Key::from(press);
    if press.code == KeyCode::Esc {
        return Ok(Answer::USED);
    }
    ensure!(key.name().is_some(), "that key cannot be bound");
    let other_keys =
        |command| -> Vec<Key> { keymap.keys(command).filter(|&other| other != key).collect() };
    // A direction keeps its arrow.
    let is_own_arrow =
        |&old: &Key| command.step().is_some() && Keymap::fixed_command(old) == Some(command);
    let (arrows, old): (Vec<Key>, Vec<Key>) =
        other_keys(command).into_iter().partition(is_own_arrow);
    let mut intents = Vec::new();
    for loser in keymap.rivals(key, command) {
        let kept = other_keys(loser);
        let keys = if kept.is_empty() { &old } else { &kept };
        let label = keys.first().map_or("(no key)".into(), Key::to_string);
        intents.extend([
            binding(loser, keys),
            Intent::Tell(format!("\"{}\" is now on {label}.", loser.about())),
        ]);
    }
    intents.push(binding(command, &[vec![key], arrows].concat()));
    Ok(Answer::Used(intents))
}

fn binding(command: Command, keys: &[Key]) -> Intent {
    let names = keys.iter().filter_map(|key| key.name()).collect();
    SettingsEdit::Bind(command.name(), Some(names)).into()
}
