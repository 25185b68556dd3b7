//! The goals that can be asked for, and why a board cannot reach one.

use crate::slide::{Board, Goal, Unsolvable};
use crate::text::quoted;

/// Each goal that has a name, and what it looks like.
const NAMED: [(&str, Goal, &str); 3] = [
    ("gap-last", Goal::GapLast, "the tiles in order, with the gap last"),
    ("gap-first", Goal::GapFirst, "the tiles in order, with the gap first"),
    ("snail", Goal::Snail, "the tiles in a clockwise spiral"),
];

/// What `--goal` asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GoalFlag {
    Absent,
    /// Each board in the input is followed by its goal.
    Next,
    Fixed(Goal),
}

#[derive(Debug, thiserror::Error)]
#[error("this board is followed by its goal, and --goal gives another")]
pub(crate) struct TwoGoals;

#[derive(Debug, thiserror::Error)]
#[error("--goal {0} is not a goal; give gap-last, gap-first, snail or a board, or next")]
pub(crate) struct UnknownGoal(String);

impl GoalFlag {
    /// The goal of this name, or `None` if the text is not a word and so may be a board.
    pub fn named(text: &str) -> Result<Option<Self>, UnknownGoal> {
        match NAMED.iter().find(|(name, ..)| name.eq_ignore_ascii_case(text)) {
            Some((_, goal, _)) => Ok(Some(Self::Fixed(goal.clone()))),
            None if text.eq_ignore_ascii_case("next") => Ok(Some(Self::Next)),
            None if text.chars().all(|c| c.is_alphabetic() || c == '-') => {
                Err(UnknownGoal(quoted(text)))
            }
            None => Ok(None),
        }
    }

    /// The goal of a board, to which the input may give its `own`.
    pub fn goal(&self, own: Option<&Board>) -> Result<Goal, TwoGoals> {
        match (self, own) {
            (Self::Fixed(goal), Some(own)) if goal.tiles(own.size()) != own.tiles() => {
                Err(TwoGoals)
            }
            (Self::Fixed(goal), _) => Ok(goal.clone()),
            (_, Some(own)) => Ok(Goal::Board(own.clone())),
            (_, None) => Ok(Goal::GapLast),
        }
    }
}

/// Says why `board` cannot reach `goal`, which goal that is, and which named goals it can reach.
pub(crate) fn explain(board: &Board, goal: &Goal, reason: &Unsolvable) -> String {
    let assumed = match NAMED.iter().find(|(_, named, _)| named == goal) {
        Some((name, _, look)) => format!("{name}: {look}"),
        None => "the board given for it".into(),
    };
    let reachable: Vec<String> = NAMED
        .iter()
        .filter(|(_, other, _)| other.renumber(board).is_ok())
        .map(|(name, _, look)| format!("--goal {name} ({look})"))
        .collect();
    let advice = if reachable.is_empty() {
        String::new()
    } else {
        format!(". The board can be solved with {}", reachable.join(" or "))
    };
    format!("{reason}. The goal is {assumed}{advice}")
}
