//! The footer's commands and the panel's, as buttons for a player with no keys.

use super::KeyHint;
use super::figures::capitalized;
use crate::tui::keys::Command;

#[derive(Debug)]
#[cfg_attr(not(feature = "browser"), allow(dead_code))]
pub(crate) struct Button {
    pub command: Command,
    pub label: String,
    /// Its fixed place in the bar, so that a thumb learns where it is. A negative one counts from
    /// the end. Buttons with none fill the places that are left.
    pub place: Option<i8>,
    /// Where there are too few places, the highest ranks are put away first.
    pub rank: u8,
    /// The words on screen offer it.
    pub is_offered: bool,
    pub is_chosen: bool,
    /// It only keeps its place, so that one tap too many does nothing.
    pub is_disabled: bool,
}

impl Button {
    /// One for each command. An offer's label takes the place of a hint's.
    pub fn all(hints: &[KeyHint], offers: Vec<(Command, String)>) -> Vec<Self> {
        let offered = offers.into_iter().map(|(command, word)| Self::new(command, &word, None));
        // A finger points at the board itself, so it needs no arrows there.
        let hinted =
            hints.iter().filter(|hint| hint.commands != Command::ARROWS).flat_map(|hint| {
                hint.commands
                    .iter()
                    .map(|&command| Self::new(command, &label(command, hint), Some(hint.rank)))
            });
        let mut buttons: Vec<Self> = Vec::new();
        for button in offered.chain(hinted) {
            if buttons.iter().all(|other| other.command != button.command) {
                buttons.push(button);
            }
        }
        // Of two commands with one place, the second gives way.
        for (first, second) in [(Command::Menu, Command::Back), (Command::Hint, Command::Confirm)] {
            let is_taken = buttons.iter().any(|button| button.command == first);
            for button in buttons.iter_mut().filter(|button| is_taken && button.command == second) {
                button.place = None;
            }
        }
        buttons
    }

    pub fn disabled(command: Command) -> Self {
        Self { is_disabled: true, ..Self::new(command, command.name(), Some(0)) }
    }

    /// `hint_rank` is `None` for an offer.
    fn new(command: Command, word: &str, hint_rank: Option<u8>) -> Self {
        // What follows a colon is a detail, for which a button has no room.
        let label = capitalized(word.split(':').next().unwrap_or(word));
        let (place, rank, is_offered) =
            (place(command), rank(command, hint_rank), hint_rank.is_none());
        Self { command, label, place, rank, is_offered, is_chosen: false, is_disabled: false }
    }
}

/// Where several commands share a word, a sign tells them apart.
fn label(command: Command, hint: &KeyHint) -> String {
    let word = capitalized(hint.word);
    match command {
        _ if hint.commands.len() == 1 => word,
        Command::Left | Command::PageUp => format!("‹ {word}"),
        Command::Right | Command::PageDown => format!("{word} ›"),
        Command::Up if hint.word != KeyHint::CHOOSE.word => format!("↑ {word}"),
        Command::Down if hint.word != KeyHint::CHOOSE.word => format!("↓ {word}"),
        _ => command.name().into(),
    }
}

/// The place before the last is kept for the button that shows the rest.
fn place(command: Command) -> Option<i8> {
    use Command::*;
    Some(match command {
        Small | Left => 0,
        Medium | Right => 1,
        Large | Up | PageUp => 2,
        Down | PageDown => 3,
        Undo => -5,
        Lift => -4,
        Hint | Confirm => -3,
        Menu | Back => -1,
        _ => return None,
    })
}

fn rank(command: Command, hint_rank: Option<u8>) -> u8 {
    use Command::*;
    match (command, hint_rank) {
        (Back, _) | (New, Some(0)) => 0,
        (_, None) => 1,
        // These lead the footer, as a player with keys must be told of them.
        (Help | Switch | Solve, Some(rank)) => 7 + rank,
        (_, Some(rank)) => 2 + rank,
    }
}
