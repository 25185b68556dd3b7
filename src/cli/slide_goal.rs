//! `--goal`, for `slide solve` and `slide review`.

use anyhow::{Context, bail};

use super::input::Input;
use crate::Size;
use crate::slide::{Board, Goal, Unsolvable};

/// Each goal that has a name, and what it looks like.
const NAMED: [(&str, Goal, &str); 3] = [
    ("gap-last", Goal::GapLast, "the tiles in order, with the gap last"),
    ("gap-first", Goal::GapFirst, "the tiles in order, with the gap first"),
    ("snail", Goal::Snail, "the tiles in a clockwise spiral"),
];

/// A goal's name, a board, or a file that holds a board.
pub(super) fn read(text: &str, size: Option<Size>) -> anyhow::Result<Goal> {
    if let Some((_, goal, _)) = NAMED.iter().find(|(name, ..)| name.eq_ignore_ascii_case(text)) {
        return Ok(goal.clone());
    }
    match Input::argument(text).context("--goal")?.slide_board(size) {
        Ok(board) => Ok(Goal::Board(board)),
        Err(_) if text.chars().all(|c| c.is_alphabetic() || c == '-') => {
            bail!("--goal {text:?} is not a goal; give gap-last, gap-first, snail or a board")
        }
        Err(error) => Err(error.context("--goal")),
    }
}

/// Says why `board` cannot reach `goal`, which goal that is, and which named goals it can reach.
pub(super) fn explain(board: &Board, goal: &Goal, reason: &Unsolvable) -> String {
    let assumed = match NAMED.iter().find(|(_, named, _)| named == goal) {
        Some((name, _, look)) => format!("{name}: {look}"),
        None => "the board given with --goal".into(),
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
