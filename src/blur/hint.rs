//! Help for a player part-way through a board.

use std::collections::HashMap;

use super::check::{ink_left, paint};
use super::reason::{Answer, Reasoner, Step, Technique, lift_text};
use super::solve::solve_within;
use super::{Board, Impossible, InkDrop, Outcome};
use crate::Budget;
use crate::search::Meter;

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
    let Plan { lift, rest, place } = match Plan::new(board, placed, &meter) {
        Ok(plan) => plan,
        Err(Some(why)) => return Hint::Impossible(why),
        Err(None) => return Hint::GaveUp,
    };
    if let Some(&drop) = lift.last() {
        return Hint::Lift { drop, text: lift_text(&rest, drop, lift.len()) };
    }
    if place.is_empty() {
        return Hint::Done;
    }
    let mut reasoner = reasoner(&rest, placed, &meter);
    let mut support = reasoner.find().map(|advance| reasoner.tell(&advance)).unwrap_or_default();
    match support.pop() {
        Some(step) => Hint::Place { step, support },
        None if meter.exhausted() => Hint::GaveUp,
        None => Hint::Place { step: reasoner.reveal(&Answer::new(place)), support },
    }
}

/// An answer that keeps as much of `placed` as it reasonably can.
pub(crate) fn complete(board: &Board, placed: &[InkDrop], budget: &Budget) -> Completion {
    let meter = budget.start();
    let Plan { mut lift, rest, place } = match Plan::new(board, placed, &meter) {
        Ok(plan) => plan,
        Err(Some(why)) => return Completion::Impossible(why),
        Err(None) => return Completion::GaveUp,
    };
    lift.reverse();

    // The order is a nicety, and not worth a long wait.
    let meter = meter.phase(0.5, Some(200_000));
    let mut reasoner = reasoner(&rest, placed, &meter);
    let answer = Answer::new(place.clone());
    while !reasoner.is_done() && !meter.exhausted() {
        match reasoner.find() {
            Some(advance) => reasoner.take(&advance),
            None => _ = reasoner.reveal(&answer),
        }
    }
    let mut ordered = reasoner.placed();
    ordered.extend(split(&place, &ordered).0);
    Completion::Found { lift, place: ordered }
}

fn reasoner<'a>(rest: &Board, placed: &[InkDrop], meter: &'a Meter<'a>) -> Reasoner<'a> {
    let mut reasoner = Reasoner::new(rest, Technique::Chain, meter);
    if let Some(&last) = placed.last() {
        reasoner.look_near(last);
    }
    reasoner
}

struct Plan {
    /// The drops to lift, in the order they were placed.
    lift: Vec<InkDrop>,
    /// What the other drops leave of the board.
    rest: Board,
    /// An answer to `rest`.
    place: Vec<InkDrop>,
}

impl Plan {
    /// The error is why the board has no answer, or `None` if the budget ran out.
    fn new(board: &Board, placed: &[InkDrop], meter: &Meter) -> Result<Self, Option<Impossible>> {
        if let Some(rest) = remainder(board, placed) {
            match solve_within(&rest, meter) {
                Outcome::Solved(place) => return Ok(Self { lift: Vec::new(), rest, place }),
                Outcome::GaveUp => return Err(None),
                Outcome::Impossible(_) => {}
            }
        }
        let mut answer = match solve_within(board, meter) {
            Outcome::Solved(answer) => answer,
            Outcome::Impossible(why) => return Err(Some(why)),
            Outcome::GaveUp => return Err(None),
        };

        // A drop that this answer lacks may belong to another one.
        let doubtful = split(placed, &answer).0;
        for (index, &drop) in doubtful.iter().enumerate() {
            if meter.exhausted() {
                break;
            }
            let (lacking, mut kept) = split(placed, &answer);
            kept.push(drop);
            let meter = meter.phase(0.5 / (doubtful.len() - index) as f64, Some(1_000_000));
            if lacking.contains(&drop)
                && let Some(rest) = remainder(board, &kept)
                && let Outcome::Solved(others) = solve_within(&rest, &meter)
            {
                answer = [kept, others].concat();
            }
        }
        let (lift, kept) = split(placed, &answer);
        let rest = remainder(board, &kept).expect("part of an answer fits its board");
        Ok(Self { lift, rest, place: split(&answer, &kept).0 })
    }
}

/// The board that is left when `placed` is taken away, if it can be.
fn remainder(board: &Board, placed: &[InkDrop]) -> Option<Board> {
    let size = board.size();
    let drops = board.drops().checked_sub(placed.len().try_into().ok()?)?;
    let fits = placed.iter().all(|drop| drop.lies_on(size))
        && paint(size, placed).iter().zip(board.densities()).all(|(used, ink)| used <= ink);
    fits.then(|| Board::new(size, drops, ink_left(board, placed)).ok())?
}

/// The `drops` that `others` lacks and those that it has, each in order. Copies count.
pub(super) fn split(drops: &[InkDrop], others: &[InkDrop]) -> (Vec<InkDrop>, Vec<InkDrop>) {
    let mut spare = HashMap::<InkDrop, isize>::new();
    for &drop in others {
        *spare.entry(drop).or_default() += 1;
    }
    drops.iter().partition(|&&drop| {
        let copies = spare.entry(drop).or_default();
        *copies -= 1;
        *copies < 0
    })
}
