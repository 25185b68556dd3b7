//! Help for a player part-way through a board.

use serde::{Deserialize, Serialize};

use super::correction::{Correction, NoAnswer};
use super::multiset::difference;
use super::reason::depth::{Forcing, Numbers};
use super::reason::ranking;
use super::reason::{KnownSolution, Reasoner, Step, Technique, techniques, wrong_drop, wrong_note};
use super::solve::solve_within;
use super::stain::board_left;
use super::{Board, InkDrop, Outcome, other_solution};
use crate::Budget;
use crate::search::Meter;

/// The most nodes spent on reasons for an answer that is already known.
const REASONING_NODES: u64 = 200_000;
/// Of this many wrong drops, a hint takes the one with the shortest evidence.
const WRONG_DROPS_COMPARED: usize = 6;

/// The next thing for a player to do, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hint {
    pub advice: Advice,
    /// There is at least one.
    pub links: Vec<Link>,
    /// The placed drops that the links leave out, because they are wrong.
    pub left_out: Vec<InkDrop>,
}

impl Hint {
    /// The drops that its links rule out.
    pub fn rules_out(&self) -> impl Iterator<Item = InkDrop> {
        self.links.iter().flat_map(|link| &link.step.rules_out).copied()
    }

    fn steps_mut(&mut self) -> impl Iterator<Item = &mut Step> {
        self.links.iter_mut().map(|link| &mut link.step)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Advice {
    Place(Vec<InkDrop>),
    Lift(InkDrop),
    /// Take back the note that this drop is out.
    Uncross(InkDrop),
}

/// A step, and the ink and drops left that it speaks of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Link {
    pub step: Step,
    pub board: Board,
}

/// How good a reason there was to place a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Verdict {
    /// It followed from the ink then left, by this technique and easier ones.
    Forced(&'static Technique),
    /// It is in an answer, but neither a technique nor any three numbers showed that yet.
    Guess,
    Wrong,
}

/// Gives each of a run of steps the board that those before it leave.
pub(crate) fn links(board: &Board, steps: Vec<Step>) -> Vec<Link> {
    let without = |board: &Board, drops: &[InkDrop]| {
        board_left(board, drops).expect("a step takes off only drops that fit")
    };
    let mut left = board.clone();
    let link = |step: Step| {
        let board = without(&left, &step.supposed);
        left = without(&left, &step.places);
        Link { step, board }
    };
    steps.into_iter().map(link).collect()
}

/// A wrong drop or cross if there is one, or else the easiest step; `None` on a finished board.
/// Following hints finishes the board. A drop that is rightly `crossed` out needs no proof.
pub(crate) fn hint(
    board: &Board,
    placed: &[InkDrop],
    crossed: &[InkDrop],
    budget: &Budget,
) -> Result<Option<Hint>, NoAnswer> {
    let meter = budget.start();
    let Correction { lift, rest, mut place } = Correction::new(board, placed, &meter)?;
    if !lift.is_empty() {
        let mut hint = plainest_lifting(&rest, &lift, &place, &meter);
        Step::say_another(hint.iter_mut().flat_map(Hint::steps_mut), &difference(placed, &lift));
        return Ok(hint);
    }
    if place.is_empty() {
        return Ok(None);
    }
    if let Some(&drop) = crossed.iter().find(|drop| place.contains(drop)) {
        let Outcome::Solved(other) = other_solution(&rest, &place, crossed, &meter) else {
            let links = links(&rest, vec![wrong_note(drop)]);
            return Ok(Some(Hint { advice: Advice::Uncross(drop), links, left_out: Vec::new() }));
        };
        place = other;
    }
    let mut reasoner = reasoner(&rest, placed, &meter);
    reasoner.rule_out(crossed);
    let mut steps = match reasoner.advance() {
        Some(steps) => steps,
        None if meter.exhausted() => return Err(NoAnswer::GaveUp),
        None => vec![reasoner.reveal(&KnownSolution::new(place))],
    };
    Step::say_another(&mut steps, placed);
    Ok(Some(placing(&rest, steps)))
}

/// The hints that lead to an answer, which keeps as much of `placed` as it reasonably can.
pub(crate) fn complete(
    board: &Board,
    placed: &[InkDrop],
    budget: &Budget,
) -> Result<Vec<Hint>, NoAnswer> {
    let meter = budget.start();
    let Correction { lift, rest, place } = Correction::new(board, placed, &meter)?;
    let for_lifts = meter.phase(0.25, Some(REASONING_NODES));
    let lifts = lift.iter().enumerate().rev();
    let mut hints: Vec<_> = lifts
        .map(|(index, &drop)| lifting(&rest, drop, &lift[..=index], &place, &for_lifts))
        .collect();

    let meter = meter.phase(0.5, Some(REASONING_NODES));
    let mut reasoner = reasoner(&rest, placed, &meter);
    let answer = KnownSolution::new(place.clone());
    while !reasoner.is_done() {
        let found = reasoner.placed();
        let left = board_left(&rest, &found).expect("part of an answer fits its board");
        match reasoner.advance() {
            Some(steps) => hints.push(placing(&left, steps)),
            None if meter.exhausted() => {
                hints.push(placing(&left, vec![Step::out_of_time(difference(&place, &found))]));
                break;
            }
            None => hints.push(placing(&left, vec![reasoner.reveal(&answer)])),
        }
    }
    let placings = hints[lift.len()..].iter_mut().flat_map(Hint::steps_mut);
    Step::say_another(placings, &difference(placed, &lift));
    Ok(hints)
}

/// Judges a drop that was added to `placed`. It is weighed against the right ones among those.
pub(crate) fn judge(
    board: &Board,
    placed: &[InkDrop],
    drop: InkDrop,
    meter: &Meter,
) -> Result<Verdict, NoAnswer> {
    let Correction { rest, place, .. } = Correction::new(board, placed, meter)?;
    if !place.contains(&drop) {
        match board_left(&rest, &[drop]).map(|left| solve_within(&left, meter)) {
            Some(Outcome::Solved(_)) => {}
            Some(Outcome::GaveUp) => return Err(NoAnswer::GaveUp),
            Some(Outcome::Impossible(_)) | None => return Ok(Verdict::Wrong),
        }
    }
    let by_techniques = || {
        let meter = meter.phase(1.0, Some(REASONING_NODES));
        let derivation = Reasoner::new(&rest, techniques::ALL, &meter).find_drop(drop)?;
        ranking::hardest(derivation.techniques())
    };
    let by_depth = || {
        let forcings = Numbers::new(&rest).shallowest(|forced| forced == drop, meter);
        forcings.iter().min_by_key(|forcing| forcing.effort()).map(Forcing::technique)
    };
    // The reason is named as the board's hints would name it.
    let reason = if board.is_sparse() {
        by_depth().or_else(by_techniques)
    } else {
        by_techniques().or_else(by_depth)
    };
    match reason {
        Some(technique) => Ok(Verdict::Forced(technique)),
        None if meter.exhausted() => Err(NoAnswer::GaveUp),
        None => Ok(Verdict::Guess),
    }
}

/// The hardest technique on the easiest way to a further drop, from the right ones of `placed`.
pub(crate) fn next_technique(
    board: &Board,
    placed: &[InkDrop],
    meter: &Meter,
) -> Option<&'static Technique> {
    let Correction { rest, .. } = Correction::new(board, placed, meter).ok()?;
    let steps = reasoner(&rest, placed, &meter.phase(1.0, Some(REASONING_NODES))).advance()?;
    ranking::hardest(steps.iter().map(|step| step.technique))
}

/// The last of `steps` places drops.
fn placing(rest: &Board, steps: Vec<Step>) -> Hint {
    let drops = steps.last().map(|step| step.places.clone()).unwrap_or_default();
    Hint { advice: Advice::Place(drops), links: links(rest, steps), left_out: Vec::new() }
}

/// Of the latest wrong drops, the one that takes the fewest links to show.
fn plainest_lifting(
    rest: &Board,
    wrong: &[InkDrop],
    answer: &[InkDrop],
    meter: &Meter,
) -> Option<Hint> {
    let latest = wrong.iter().rev().take(WRONG_DROPS_COMPARED);
    let hints = latest
        .map(|&drop| lifting(rest, drop, wrong, answer, &meter.phase(1.0, Some(REASONING_NODES))));
    // A single link that supposes nothing rests on search, and has no evidence to show.
    hints.min_by_key(|Hint { links, .. }| {
        (links.len() == 1 && links[0].step.supposed.is_empty(), links.len())
    })
}

fn lifting(
    rest: &Board,
    drop: InkDrop,
    wrong: &[InkDrop],
    answer: &[InkDrop],
    meter: &Meter,
) -> Hint {
    Hint {
        advice: Advice::Lift(drop),
        links: links(rest, wrong_drop(rest, drop, wrong, answer, meter)),
        left_out: wrong.to_vec(),
    }
}

fn reasoner<'a>(rest: &Board, placed: &[InkDrop], meter: &'a Meter<'a>) -> Reasoner<'a> {
    let mut reasoner = Reasoner::new(rest, techniques::ALL, meter);
    if let Some(&last) = placed.last() {
        reasoner.look_near(last);
    }
    reasoner
}
