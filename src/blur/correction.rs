//! The answer that is nearest to a player's drops.

use super::multiset::{difference, intersection};
use super::solve::solve_within;
use super::stain::board_left;
use super::{Board, Impossible, InkDrop, Outcome};
use crate::search::Meter;

/// The most nodes spent on looking for an answer that keeps one more of the player's drops.
const NODES_PER_DOUBTFUL_DROP: u64 = 1_000_000;

/// Why there is no help to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoAnswer {
    #[error("this board has no solution: {0}")]
    Impossible(Impossible),
    #[error("the solver ran out of time on this board")]
    GaveUp,
}

/// What turns the drops placed into an answer.
pub(crate) struct Correction {
    /// The drops to lift, in the order they were placed.
    pub lift: Vec<InkDrop>,
    /// What the other drops leave of the board.
    pub rest: Board,
    /// An answer to `rest`.
    pub place: Vec<InkDrop>,
}

impl Correction {
    pub fn new(board: &Board, placed: &[InkDrop], meter: &Meter) -> Result<Self, NoAnswer> {
        if let Some(rest) = board_left(board, placed) {
            match solve_within(&rest, meter) {
                Outcome::Solved(place) => return Ok(Self { lift: Vec::new(), rest, place }),
                Outcome::GaveUp => return Err(NoAnswer::GaveUp),
                Outcome::Impossible(_) => {}
            }
        }
        let mut answer = match solve_within(board, meter) {
            Outcome::Solved(answer) => answer,
            Outcome::Impossible(why) => return Err(NoAnswer::Impossible(why)),
            Outcome::GaveUp => return Err(NoAnswer::GaveUp),
        };

        // A drop that this answer lacks may belong to another one.
        let doubtful = difference(placed, &answer);
        for (index, &drop) in doubtful.iter().enumerate() {
            if meter.exhausted() {
                break;
            }
            let lacking = difference(placed, &answer);
            let mut kept = intersection(placed, &answer);
            kept.push(drop);
            // Half of the budget left is shared among the drops still to try.
            let meter =
                meter.phase(0.5 / (doubtful.len() - index) as f64, Some(NODES_PER_DOUBTFUL_DROP));
            if lacking.contains(&drop)
                && let Some(rest) = board_left(board, &kept)
                && let Outcome::Solved(others) = solve_within(&rest, &meter)
            {
                answer = [kept, others].concat();
            }
        }
        let lift = difference(placed, &answer);
        let kept = intersection(placed, &answer);
        let rest = board_left(board, &kept).expect("part of an answer fits its board");
        Ok(Self { lift, rest, place: difference(&answer, &kept) })
    }
}
