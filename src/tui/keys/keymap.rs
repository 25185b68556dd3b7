//! Which key gives which command.

use super::key::KeyError;
use super::table::RETIRED;
use super::{Command, Key, KeyCode, KeyModifiers, Scope};
use crate::store::{Binding, Preset, Settings, StoreError, settings_text};
use crate::text::quoted;

/// The letters that a preset gives to commands. They are taken from whatever had them.
fn preset_keys(preset: Preset) -> &'static [(Command, char)] {
    use Command::{Check, Daily, Down, Hint, Learn, Left, Right, Solve, Up};
    match preset {
        Preset::Standard => &[],
        Preset::Vim => &[
            (Left, 'h'),
            (Down, 'j'),
            (Up, 'k'),
            (Right, 'l'),
            (Hint, 'a'),
            (Check, 'd'),
            (Learn, 'w'),
            (Daily, 'b'),
        ],
        Preset::Wasd => {
            &[(Up, 'w'), (Left, 'a'), (Down, 's'), (Right, 'd'), (Solve, 'z'), (Daily, 'b')]
        }
    }
}

#[derive(Debug)]
pub(crate) struct Keymap(Vec<(Key, Command)>);

impl Keymap {
    /// The default keys, then the preset's, then the player's, and the mistakes among those.
    pub fn new(settings: &Settings) -> (Self, Vec<StoreError>) {
        let mut map = Self::with_preset(settings.preset);
        let mut mistakes = Vec::new();
        let mut taken = Vec::new();
        let is_current = |binding: &&Binding| !RETIRED.contains(&&*binding.command);
        for binding in settings.bindings.iter().filter(is_current) {
            let (command, keys) = match parse(binding) {
                Ok(parsed) => parsed,
                Err(cause) => {
                    mistakes.push(settings_text::mistake(binding.line, &cause.to_string()));
                    continue;
                }
            };
            map.0.retain(|&(_, other)| other != command);
            for key in keys {
                taken.extend(map.rivals(key, command).map(|loser| (binding.line, key, loser)));
                map.free(key, command);
                map.0.push((key, command));
            }
        }
        for (line, key, loser) in taken {
            if map.keys(loser).next().is_none() && !loser.is_shortcut() {
                let cause = format!("taking {key} leaves {} with no key", loser.name());
                mistakes.push(settings_text::mistake(line, &cause));
            }
        }
        (map, mistakes)
    }

    fn with_preset(preset: Preset) -> Self {
        let mut map = Self(Vec::new());
        for &command in Command::ALL {
            map.0.extend(default_keys(command).map(|key| (key, command)));
        }
        for &(command, letter) in preset_keys(preset) {
            let key = Key::new(KeyCode::Char(letter), KeyModifiers::NONE);
            map.free(key, command);
            map.0.insert(0, (key, command));
        }
        map
    }

    /// Takes a key from every command that would clash with this one.
    fn free(&mut self, key: Key, command: Command) {
        self.0.retain(|&(bound, other)| bound != key || !other.shares_scope_with(command));
    }

    /// The other commands that have this key in a scope where `command` works.
    pub fn rivals(&self, key: Key, command: Command) -> impl Iterator<Item = Command> {
        self.commands(key)
            .filter(move |&other| other != command && other.shares_scope_with(command))
    }

    fn commands(&self, key: Key) -> impl Iterator<Item = Command> {
        self.0.iter().filter(move |&&(bound, _)| bound == key).map(|&(_, command)| command)
    }

    pub fn command(&self, key: Key, scope: Scope) -> Option<Command> {
        self.commands(key).find(|command| command.works_in(scope))
    }

    /// What an arrow, Enter or Esc does on a page however it is bound, so that every page can be
    /// moved through and closed.
    pub fn fixed_command(key: Key) -> Option<Command> {
        let mut commands = Command::ARROWS.iter().copied().chain([Command::Confirm, Command::Back]);
        commands.find(|&command| default_keys(command).any(|default| default == key))
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |&&(_, other)| other == command).map(|&(key, _)| key)
    }

    /// The command's first key, as the screen shows it.
    pub fn label(&self, command: Command) -> String {
        self.keys(command).next().map_or("(no key)".into(), |key| key.to_string())
    }

    /// The first keys of some commands: `←↑↓→`, `Shift-←↑↓→`, `u y` or `PgUp PgDn`.
    pub fn labels(&self, commands: &[Command]) -> String {
        let mut labels: Vec<String> = commands.iter().map(|&command| self.label(command)).collect();
        if labels == ["a", "w", "s", "d"] {
            labels.swap(0, 1);
        }
        let prefix =
            if labels.iter().all(|label| label.starts_with("Shift-")) { "Shift-" } else { "" };
        let keys: Vec<&str> = labels.iter().map(|label| &label[prefix.len()..]).collect();
        let is_tight = keys.iter().all(|key| "←↑↓→".contains(key))
            || (keys.len() == 4 && keys.iter().all(|key| key.len() == 1));
        format!("{prefix}{}", keys.join(if is_tight { "" } else { " " }))
    }

    /// Every key of a command.
    pub fn all_labels(&self, command: Command) -> String {
        self.keys(command).map(|key| key.to_string()).collect::<Vec<_>>().join(" ")
    }
}

fn default_keys(command: Command) -> impl Iterator<Item = Key> {
    command.default_keys().iter().map(|name| name.parse().expect("the table names real keys"))
}

#[derive(Debug, thiserror::Error)]
enum BindingError {
    #[error("there is no command {}", quoted(.0))]
    NoSuchCommand(String),
    #[error(transparent)]
    Key(#[from] KeyError),
}

fn parse(binding: &Binding) -> Result<(Command, Vec<Key>), BindingError> {
    let command = Command::ALL.iter().find(|command| command.name() == binding.command);
    let command = command.ok_or_else(|| BindingError::NoSuchCommand(binding.command.clone()))?;
    let keys = binding.keys.iter().map(|name| name.parse()).collect::<Result<_, KeyError>>()?;
    Ok((*command, keys))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_a_key_of_its_own_in_every_preset() {
        for preset in [Preset::Standard, Preset::Vim, Preset::Wasd] {
            let map = Keymap::with_preset(preset);
            for &command in Command::ALL {
                assert!(map.keys(command).next().is_some(), "{command:?} in {preset:?}");
                for key in map.keys(command) {
                    assert_eq!(map.rivals(key, command).next(), None, "{command:?} on {key}");
                }
            }
        }
    }

    #[test]
    fn a_key_that_would_never_fire_is_refused_and_input_methods_type_letters() {
        for name in ["shift-s", "ctrl-m", "ctrl-i", "ctrl-,", "shift-enter", "alt-[", "alt-esc"] {
            assert!(
                name.parse::<Key>().is_err_and(|error| matches!(error, KeyError::Ambiguous(_))),
                "{name}"
            );
        }
        for (name, same) in
            [("shift-tab", "backtab"), ("ㅗ", "h"), ("ｈ", "h"), ("Ｑ", "q"), ("う", "u")]
        {
            assert_eq!(name.parse::<Key>(), same.parse(), "{name}");
        }
    }

    #[test]
    fn other_alphabets_give_the_keys_in_the_same_places() {
        // Ukrainian, Greek, Hebrew and Arabic.
        for (latin, others) in [("s", "іΣדس"), ("h", "рηיا"), ("u", "гθוع"), ("n", "тνמى")]
        {
            for other in others.chars() {
                assert_eq!(other.to_string().parse::<Key>(), latin.parse(), "{other}");
            }
        }
    }

    #[test]
    fn an_alt_key_does_nothing_until_it_is_bound() {
        let (settings, _) = settings_text::read("[keys]\nhint = 'alt-h'");
        let (map, _) = Keymap::new(&settings);
        let with_alt = |code| map.command(Key::new(code, KeyModifiers::ALT), Scope::Blur);
        assert_eq!(with_alt(KeyCode::Char('h')), Some(Command::Hint));
        assert_eq!(map.label(Command::Hint), "Alt-h");
        for code in [KeyCode::Char('q'), KeyCode::Backspace, KeyCode::Left, KeyCode::Tab] {
            assert_eq!(with_alt(code), None, "{code:?}");
        }
    }

    #[test]
    fn by_default_a_key_means_one_thing_everywhere() {
        let map = Keymap::with_preset(Preset::Standard);
        assert!(map.0.iter().all(|&(key, _)| map.commands(key).count() == 1));
    }

    #[test]
    fn keys_for_a_command_that_has_gone_are_ignored_in_silence() {
        let (settings, _) = settings_text::read("[keys]\nbookmark = 'h'\nlesson = 'f2'");
        let (map, mistakes) = Keymap::new(&settings);
        assert_eq!((map.label(Command::Hint), mistakes), ("h".into(), vec![]));
    }

    #[test]
    fn a_shortcut_gives_up_its_key_in_silence() {
        let (settings, _) = settings_text::read("[keys]\nright = 'l'\nundo = 'd'");
        let (map, mistakes) = Keymap::new(&settings);
        assert_eq!((map.label(Command::Undo), mistakes), ("d".into(), vec![]));
    }

    #[test]
    fn one_key_can_serve_two_scopes() {
        let (settings, _) = settings_text::read("[keys]\nfade = 'f'\nhint = 'm'");
        let (map, mistakes) = Keymap::new(&settings);
        let key = "f".parse().unwrap();
        assert_eq!(map.command(key, Scope::Editor), Some(Command::Fade));
        assert_eq!(map.command(key, Scope::Blur), Some(Command::Fits));
        assert_eq!(mistakes, [settings_text::mistake(3, "taking m leaves pencil with no key")]);
    }
}
