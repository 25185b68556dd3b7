//! Help for a player part-way through a board.

use super::multiset::{difference, intersection};
use super::reason::{KnownSolution, Reasoner, Step, lift_text, techniques};
use super::solve::solve_within;
use super::stain::board_left;
use super::{Board, Impossible, InkDrop, Outcome};
use crate::Budget;
use crate::search::Meter;

/// The most nodes spent on putting an answer in the order that reasoning finds it. Any order is
/// right, so this is not worth a long wait.
const ORDERING_NODES: u64 = 200_000;
/// The most nodes spent on looking for an answer that keeps one more of the player's drops.
const NODES_PER_DOUBTFUL_DROP: u64 = 1_000_000;

/// The next thing for a player to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// The drops placed cannot be completed, and this one is in the way.
    Lift {
        drop: InkDrop,
        text: String,
    },
    /// `step` places drops. It rests on the eliminations in `support`, which are in order.
    Place {
        step: Step,
        support: Vec<Step>,
    },
    Done,
    Impossible(Impossible),
    GaveUp,
}

/// The way from the drops placed to an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Completion {
    /// Lift these, latest first, then place those.
    Found {
        lift: Vec<InkDrop>,
        place: Vec<InkDrop>,
    },
    Impossible(Impossible),
    GaveUp,
}

/// A wrong drop if there is one, or else the easiest step. Following hints finishes the board.
pub(crate) fn hint(board: &Board, placed: &[InkDrop], budget: &Budget) -> Hint {
    let meter = budget.start();
    let Correction { lift, rest, place } = match Correction::new(board, placed, &meter) {
        Ok(correction) => correction,
        Err(NoAnswer::Impossible(why)) => return Hint::Impossible(why),
        Err(NoAnswer::GaveUp) => return Hint::GaveUp,
    };
    if let Some(&drop) = lift.last() {
        return Hint::Lift { drop, text: lift_text(&rest, drop, lift.len()) };
    }
    if place.is_empty() {
        return Hint::Done;
    }
    let mut reasoner = reasoner(&rest, placed, &meter);
    let mut support = reasoner
        .find_next()
        .map(|derivation| reasoner.apply_and_describe(&derivation))
        .unwrap_or_default();
    match support.pop() {
        Some(step) => Hint::Place { step, support },
        None if meter.exhausted() => Hint::GaveUp,
        None => Hint::Place { step: reasoner.reveal(&KnownSolution::new(place)), support },
    }
}

/// An answer that keeps as much of `placed` as it reasonably can.
pub(crate) fn complete(board: &Board, placed: &[InkDrop], budget: &Budget) -> Completion {
    let meter = budget.start();
    let Correction { mut lift, rest, place } = match Correction::new(board, placed, &meter) {
        Ok(correction) => correction,
        Err(NoAnswer::Impossible(why)) => return Completion::Impossible(why),
        Err(NoAnswer::GaveUp) => return Completion::GaveUp,
    };
    lift.reverse();

    let meter = meter.phase(0.5, Some(ORDERING_NODES));
    let mut reasoner = reasoner(&rest, placed, &meter);
    let answer = KnownSolution::new(place.clone());
    while !reasoner.is_done() && !meter.exhausted() {
        match reasoner.find_next() {
            Some(derivation) => reasoner.apply(&derivation),
            None => {
                reasoner.reveal(&answer);
            }
        }
    }
    let mut ordered = reasoner.placed();
    ordered.extend(difference(&place, &ordered));
    Completion::Found { lift, place: ordered }
}

fn reasoner<'a>(rest: &Board, placed: &[InkDrop], meter: &'a Meter<'a>) -> Reasoner<'a> {
    let mut reasoner = Reasoner::new(rest, techniques::HINTS, meter);
    if let Some(&last) = placed.last() {
        reasoner.look_near(last);
    }
    reasoner
}

enum NoAnswer {
    Impossible(Impossible),
    GaveUp,
}

/// What turns the drops placed into an answer.
struct Correction {
    /// The drops to lift, in the order they were placed.
    lift: Vec<InkDrop>,
    /// What the other drops leave of the board.
    rest: Board,
    /// An answer to `rest`.
    place: Vec<InkDrop>,
}

impl Correction {
    fn new(board: &Board, placed: &[InkDrop], meter: &Meter) -> Result<Self, NoAnswer> {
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
