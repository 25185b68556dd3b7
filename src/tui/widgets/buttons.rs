//! The footer's commands and the panel's, as buttons for a player with no keys.

use super::KeyHint;
use super::figures::capitalized;
use crate::tui::keys::Command;

/// These keep their order at the start of the bar, so that a thumb learns where they are.
const FIRST: [Command; 15] = {
    use Command::*;
    [
        Small, Medium, Large, Left, Right, Up, Down, PageUp, PageDown, Less, More, Act, Undo, Lift,
        Hint,
    ]
};
const LAST: [Command; 3] = [Command::Confirm, Command::Menu, Command::Back];

#[derive(Debug)]
#[cfg_attr(not(feature = "browser"), allow(dead_code))]
pub(crate) struct Button {
    pub command: Command,
    pub label: String,
    /// Where there is too little room, the highest ranks are put away first.
    pub rank: u8,
    /// The words on screen offer it.
    pub is_offered: bool,
    pub is_chosen: bool,
}

impl Button {
    /// One for each command. An offer's label takes the place of a hint's.
    pub fn all(
        hints: &[KeyHint],
        offers: Vec<(Command, String)>,
        chosen: Option<Command>,
    ) -> Vec<Self> {
        let offered = offers.into_iter().map(|(command, word)| (command, capitalized(&word), None));
        // A finger points at the board itself, so it needs no arrows there.
        let hinted =
            hints.iter().filter(|hint| hint.commands != Command::ARROWS).flat_map(|hint| {
                hint.commands
                    .iter()
                    .map(|&command| (command, label(command, hint), Some(hint.rank)))
            });
        let mut buttons: Vec<Self> = Vec::new();
        for (command, label, hint_rank) in offered.chain(hinted) {
            if buttons.iter().all(|button| button.command != command) {
                let (rank, is_chosen) = (rank(command, hint_rank), chosen == Some(command));
                buttons.push(Self {
                    command,
                    label,
                    rank,
                    is_offered: hint_rank.is_none(),
                    is_chosen,
                });
            }
        }
        buttons.sort_by_key(|button| {
            let place = |list: &[Command]| list.iter().position(|&other| other == button.command);
            (place(&LAST), place(&FIRST).unwrap_or(FIRST.len()))
        });
        buttons
    }
}

/// Where several commands share a word, a sign tells them apart.
fn label(command: Command, hint: &KeyHint) -> String {
    let word = capitalized(hint.word);
    match command {
        _ if hint.commands.len() == 1 => word,
        Command::Left | Command::PageUp => format!("‹ {word}"),
        Command::Right | Command::PageDown => format!("{word} ›"),
        Command::Up | Command::Down if hint.word == KeyHint::CHOOSE.word => {
            capitalized(command.name())
        }
        Command::Up => format!("↑ {word}"),
        Command::Down => format!("↓ {word}"),
        _ => capitalized(command.name()),
    }
}

/// `hint_rank` is `None` for an offer.
fn rank(command: Command, hint_rank: Option<u8>) -> u8 {
    use Command::*;
    match (command, hint_rank) {
        (Small | Medium | Large | Undo | Hint | Confirm | Menu | Back, _) => 0,
        (Lift, _) | (New, Some(0)) => 1,
        (_, None) => 2,
        // These lead the footer, as a player with keys must be told of them.
        (Help | Switch | Solve, Some(rank)) => 8 + rank,
        (_, Some(rank)) => 3 + rank,
    }
}
