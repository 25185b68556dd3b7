//! The one table of keys. The footer, the help page and the manual's list all come from it.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::store::{Preset, Settings, SettingsFile, Trouble};
use crate::text::quoted;

macro_rules! commands {
    ($($variant:ident $name:literal [$($key:literal),*] $about:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Command { $($variant),+ }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name in the settings file.
            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }

            pub fn about(self) -> &'static str {
                [$($about),+][self as usize]
            }

            fn usual_keys(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &[$($key),*]),+ }
            }
        }
    };
}

commands! {
    // `Command::arrow` relies on the order of these eight.
    Left "left" ["left"] "Move left";
    Up "up" ["up"] "Move up";
    Down "down" ["down"] "Move down";
    Right "right" ["right"] "Move right";
    FarLeft "far_left" ["shift-left"] "Left, to the edge";
    FarUp "far_up" ["shift-up"] "Up, to the edge";
    FarDown "far_down" ["shift-down"] "Down, to the edge";
    FarRight "far_right" ["shift-right"] "Right, to the edge";
    Hint "hint" ["h"] "Hint; again for more";
    Solve "solve" ["s"] "Solve from here";
    Undo "undo" ["u"] "Undo";
    Redo "redo" ["y"] "Redo";
    Restart "restart" ["r"] "Restart";
    New "new" ["n"] "New puzzle";
    Options "options" ["o"] "Size, level, daily, packs";
    Switch "switch" ["tab", "backtab"] "The other puzzle";
    Lesson "lesson" ["l"] "Lesson";
    Review "review" ["e"] "Review the game";
    Records "records" ["t"] "Times and history";
    Share "share" ["i"] "Share the game";
    Pause "pause" ["p"] "Pause";
    Settings "settings" [","] "Settings";
    Help "help" ["?", "f1"] "Rules and keys";
    Distance "distance" ["d"] "Live distance to the goal";
    View "view" ["v"] "Flip the view";
    Small "small" ["1"] "Small drop";
    Medium "medium" ["2"] "Medium drop";
    Large "large" ["3"] "Large drop";
    Place "place" ["space"] "Place; pause a solution";
    Confirm "confirm" ["enter"] "Place; choose";
    Lift "lift" ["x", "backspace", "delete"] "Lift a drop";
    Fits "fits" ["f"] "Next drop that fits here";
    Pencil "pencil" ["m"] "Pencil the drop in";
    Cross "cross" ["c"] "Cross the drop out";
    Faster "faster" ["+", "="] "Play faster";
    Slower "slower" ["-", "_"] "Play slower";
    First "first" ["home"] "To the start";
    Last "last" ["end", "g"] "Skip to the end";
    PageUp "page_up" ["pgup"] "Scroll up";
    PageDown "page_down" ["pgdn"] "Scroll down";
    Back "back" ["esc"] "Close or cancel";
    Quit "quit" ["q"] "Quit";
}

impl Command {
    pub const ARROWS: &[Self] = &[Self::Left, Self::Up, Self::Down, Self::Right];

    /// The step of an arrow, and whether it goes all the way.
    pub fn arrow(self) -> Option<((isize, isize), bool)> {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        let index = self as usize;
        (index < 2 * steps.len()).then(|| (steps[index % steps.len()], index >= steps.len()))
    }
}

/// The letters that a preset gives to commands. They are taken from whatever had them.
fn preset_keys(preset: Preset) -> &'static [(Command, char)] {
    use Command::{Distance, Down, Hint, Left, Lesson, Right, Solve, Up};
    match preset {
        Preset::Standard => &[],
        Preset::Vim => {
            &[(Left, 'h'), (Down, 'j'), (Up, 'k'), (Right, 'l'), (Hint, 'a'), (Lesson, 'b')]
        }
        Preset::Wasd => {
            &[(Up, 'w'), (Left, 'a'), (Down, 's'), (Right, 'd'), (Solve, 'z'), (Distance, 'k')]
        }
    }
}

/// A key, the same under Caps Lock and on a Russian layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

/// The name in the settings file, and on screen.
const NAMED: [(KeyCode, &str, &str); 16] = [
    (KeyCode::Left, "left", "←"),
    (KeyCode::Up, "up", "↑"),
    (KeyCode::Down, "down", "↓"),
    (KeyCode::Right, "right", "→"),
    (KeyCode::Char(' '), "space", "Space"),
    (KeyCode::Enter, "enter", "Enter"),
    (KeyCode::Tab, "tab", "Tab"),
    (KeyCode::BackTab, "backtab", "Shift-Tab"),
    (KeyCode::Esc, "esc", "Esc"),
    (KeyCode::Backspace, "backspace", "Backspace"),
    (KeyCode::Delete, "delete", "Delete"),
    (KeyCode::Insert, "insert", "Insert"),
    (KeyCode::Home, "home", "Home"),
    (KeyCode::End, "end", "End"),
    (KeyCode::PageUp, "pgup", "PgUp"),
    (KeyCode::PageDown, "pgdn", "PgDn"),
];

impl Key {
    pub const QUIT: Self = Self::control('c');
    pub const SUSPEND: Self = Self::control('z');
    pub const REDRAW: Self = Self::control('l');

    const fn control(letter: char) -> Self {
        Self { code: KeyCode::Char(letter), modifiers: KeyModifiers::CONTROL }
    }

    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let control = modifiers & KeyModifiers::CONTROL;
        match code {
            // What some terminals send for Backspace, and for Enter.
            KeyCode::Char('h') if !control.is_empty() => {
                Self::new(KeyCode::Backspace, KeyModifiers::NONE)
            }
            KeyCode::Char('j') if !control.is_empty() => {
                Self::new(KeyCode::Enter, KeyModifiers::NONE)
            }
            KeyCode::Char(typed) => Self { code: KeyCode::Char(latin(typed)), modifiers: control },
            KeyCode::BackTab => Self { code, modifiers: control },
            _ => Self { code, modifiers: control | modifiers & KeyModifiers::SHIFT },
        }
    }

    /// What an arrow, Enter or Esc does in a page, whatever it is bound to.
    pub fn in_pages(self) -> Option<Command> {
        let mut commands = Command::ARROWS.iter().copied().chain([Command::Confirm, Command::Back]);
        commands.find(|command| command.usual_keys()[0].parse() == Ok(self))
    }

    /// The name that [`Self::from_str`] takes back, if the key has one.
    pub fn name(self) -> Option<String> {
        let name = self.spelled(["ctrl-", "shift-"], |named| named.1).to_lowercase();
        (name.parse() == Ok(self)).then_some(name)
    }

    fn spelled(
        self,
        [control, shift]: [&str; 2],
        pick: fn(&(KeyCode, &'static str, &'static str)) -> &'static str,
    ) -> String {
        let held = |modifier, prefix| if self.modifiers.contains(modifier) { prefix } else { "" };
        let named = NAMED.iter().find(|named| named.0 == self.code);
        let key = named.map_or_else(|| self.code.to_string(), |named| pick(named).into());
        format!("{}{}{key}", held(KeyModifiers::CONTROL, control), held(KeyModifiers::SHIFT, shift))
    }
}

/// The lower-case letter on the same key of a US keyboard.
fn latin(typed: char) -> char {
    const RUSSIAN: &str = "йцукенгшщзхъфывапролджэячсмитьбю";
    const LATIN: &[u8] = b"qwertyuiop[]asdfghjkl;'zxcvbnm,.";
    let lower = typed.to_lowercase().next().unwrap_or(typed);
    RUSSIAN.chars().position(|letter| letter == lower).map_or(lower, |place| LATIN[place].into())
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        Self::new(event.code, event.modifiers)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(["Ctrl-", "Shift-"], |named| named.2))
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let (mut name, mut modifiers) = (lower.as_str(), KeyModifiers::NONE);
        for (prefix, modifier) in [("ctrl", KeyModifiers::CONTROL), ("shift", KeyModifiers::SHIFT)]
        {
            if let Some(rest) =
                name.strip_prefix(prefix).and_then(|rest| rest.strip_prefix(['-', '+']))
            {
                (name, modifiers) = (rest, modifiers | modifier);
            }
        }
        let named = NAMED.iter().find(|named| named.1 == name).map(|named| named.0);
        let function =
            || name.strip_prefix('f')?.parse().ok().filter(|number| (1..=24).contains(number));
        let typed = || name.parse().ok().filter(|typed: &char| !typed.is_control());
        let code =
            named.or_else(|| function().map(KeyCode::F)).or_else(|| typed().map(KeyCode::Char));
        match code.map(|code| Self::new(code, modifiers)) {
            None => Err(format!(
                "{} is not a key; write one character, or a name such as \"space\", \"f2\" or \"ctrl-n\"",
                quoted(text)
            )),
            Some(key @ (Self::QUIT | Self::SUSPEND | Self::REDRAW)) => {
                Err(format!("{key} cannot be rebound"))
            }
            Some(key) => Ok(key),
        }
    }
}

#[derive(Debug)]
pub(super) struct Keymap(Vec<(Key, Command)>);

impl Keymap {
    /// The usual keys, then the preset's, then the player's, and the mistakes among those.
    pub fn new(settings: &Settings) -> (Self, Vec<Trouble>) {
        let (mut map, mut mistakes) = (Self(Vec::new()), Vec::new());
        for &command in Command::ALL {
            map.0.extend(
                command.usual_keys().iter().filter_map(|name| Some((name.parse().ok()?, command))),
            );
        }
        for &(command, letter) in preset_keys(settings.preset) {
            let key = Key::new(KeyCode::Char(letter), KeyModifiers::NONE);
            map.0.retain(|&(other, _)| other != key);
            map.0.insert(0, (key, command));
        }
        let mut losers = Vec::new();
        for binding in &settings.bindings {
            let command = Command::ALL.iter().find(|command| command.name() == binding.command);
            let command =
                command.ok_or_else(|| format!("there is no command {}", quoted(&binding.command)));
            let keys: Result<Vec<Key>, String> =
                binding.keys.iter().map(|name| name.parse()).collect();
            match command.and_then(|&command| Ok((command, keys?))) {
                Ok((command, keys)) => {
                    let taken =
                        keys.iter().filter_map(|&key| Some((binding.line, key, map.command(key)?)));
                    losers.extend(taken);
                    map.0.retain(|(key, other)| *other != command && !keys.contains(key));
                    map.0.extend(keys.into_iter().map(|key| (key, command)));
                }
                Err(cause) => mistakes.push(SettingsFile::mistake(binding.line, &cause)),
            }
        }
        for (line, key, loser) in
            losers.into_iter().filter(|&(.., loser)| map.keys(loser).next().is_none())
        {
            mistakes.push(SettingsFile::mistake(
                line,
                &format!("taking {key} leaves {} with no key", loser.name()),
            ));
        }
        (map, mistakes)
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        self.0.iter().find(|&&(other, _)| other == key).map(|&(_, command)| command)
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
