//! Depth-first search over the bounds. It misses no solution and finds none twice.

use std::ops::RangeInclusive;

use super::model::{Bound, Model, Refuted};
use super::relax::Relaxation;
use crate::search::Meter;

/// With fewer open unknowns, plain search is quicker. With more, it would never reach a leaf.
const WORTH_RELAXING: RangeInclusive<usize> = 85..=400;

/// Scanning this many unknowns for the next branch costs as much as one equation.
const UNKNOWNS_PER_EQUATION: u64 = 32;
/// Each size's activity before any failure. Branching on small drops first was quickest in trials.
const FIRST_ACTIVITY: [f32; 3] = [1.0, 0.5, 0.3];
/// A failure counts this many times more against the last branch than against other unknowns.
const LAST_BRANCH_WEIGHT: f32 = 8.0;
/// Each failure counts this many times more than the one before, so that old ones fade.
const ACTIVITY_GROWTH: f32 = 1.02;
/// Activities are rescaled when the step passes this, and kept above its inverse, to fit an `f32`.
const MAX_ACTIVITY_STEP: f32 = 1e9;
const MIN_ACTIVITY: f32 = 1e-9;

pub(super) enum TreeStatus {
    Found,
    /// There are no more solutions.
    Finished,
    /// The budget ran out. The search can go on with another.
    Paused,
}

/// A choice whose alternative is still to be tried.
struct Branch {
    checkpoint: usize,
    unknown: usize,
    other_side: Bound,
    other_bound: i32,
}

pub(super) struct Tree {
    model: Model,
    branches: Vec<Branch>,
    /// How often each unknown was in a recent failure. The highest for its range is branched on.
    activity: Vec<f32>,
    /// What the next failure adds to an activity.
    activity_step: f32,
    /// The counts to try first, if any are known to be likely.
    preferred: Vec<i32>,
    at_solution: bool,
}

impl Tree {
    pub fn new(model: Model) -> Self {
        let first = if model.is_faded { [1.0; 3] } else { FIRST_ACTIVITY };
        let activity = model.spots().iter().map(|spot| first[spot.size as usize]).collect();
        Self {
            model,
            branches: Vec::new(),
            activity,
            activity_step: 1.0,
            preferred: Vec::new(),
            at_solution: false,
        }
    }

    /// After [`TreeStatus::Found`], its bounds meet at the solution.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Goes back to the top, keeping what it has learnt. It must not have found a solution.
    pub fn restart(&mut self) -> &mut Model {
        if let Some(first) = self.branches.drain(..).next() {
            self.model.undo(first.checkpoint);
        }
        &mut self.model
    }

    /// Starts over, to try these counts first.
    pub fn prefer(&mut self, preferred: Vec<i32>) {
        self.restart();
        self.preferred = preferred;
    }

    /// Searches for the next solution. With a `relaxation`, it also prunes by that wherever it is
    /// likely to save time.
    pub fn next(&mut self, relaxation: Option<Relaxation>, meter: &Meter) -> TreeStatus {
        if std::mem::take(&mut self.at_solution) && !self.backtrack() {
            return TreeStatus::Finished;
        }
        loop {
            match self.prune(relaxation, meter) {
                Ok(true) => {}
                Ok(false) => return TreeStatus::Paused,
                Err(refuted) => {
                    self.record_failure(refuted);
                    if self.backtrack() {
                        continue;
                    }
                    return TreeStatus::Finished;
                }
            }
            self.model.work += self.activity.len() as u64 / UNKNOWNS_PER_EQUATION;
            let ranges = self.model.bounds().iter().map(|&[lower, upper]| (upper - lower) as f32);
            let open =
                ranges.zip(&self.activity).enumerate().filter(|&(_, (range, _))| range > 0.0);
            // Positive floats are in the same order as their bits.
            match open.max_by_key(|&(_, (range, activity))| (activity / range).to_bits()) {
                Some((unknown, _)) => self.branch(unknown),
                None => {
                    self.at_solution = true;
                    return TreeStatus::Found;
                }
            }
        }
    }

    /// Tightens the bounds, and says whether the budget lasted.
    fn prune(&mut self, relaxation: Option<Relaxation>, meter: &Meter) -> Result<bool, Refuted> {
        let lasted = self.model.propagate(meter)?;
        let open =
            || (0..self.activity.len()).filter(|&unknown| self.model.is_open(unknown)).count();
        match relaxation {
            Some(relaxation) if lasted && WORTH_RELAXING.contains(&open()) => {
                relaxation.tighten(&mut self.model, meter)?;
                Ok(self.model.propagate(meter)? && !meter.exhausted())
            }
            _ => Ok(lasted),
        }
    }

    fn record_failure(&mut self, Refuted(equation): Refuted) {
        if let Some(equation) = equation {
            for unknown in self.model.unknowns_in(equation) {
                self.activity[unknown] += self.activity_step;
            }
        }
        if let Some(last) = self.branches.last() {
            self.activity[last.unknown] += LAST_BRANCH_WEIGHT * self.activity_step;
        }

        self.activity_step *= ACTIVITY_GROWTH;
        if self.activity_step > MAX_ACTIVITY_STEP {
            for activity in &mut self.activity {
                *activity = (*activity / self.activity_step).max(MIN_ACTIVITY);
            }
            self.activity_step = 1.0;
        }
    }

    fn branch(&mut self, unknown: usize) {
        let [lower, upper] = self.model.bounds()[unknown];
        let above = (lower + upper + 1) / 2;
        let mut halves = [(Bound::Lower, above), (Bound::Upper, above - 1)];
        // Low counts go first, but on faded cells they would rule out spots one at a time.
        if self.preferred.get(unknown).map_or(!self.model.is_faded, |&likely| likely < above) {
            halves.reverse();
        }
        let [(side, bound), (other_side, other_bound)] = halves;
        self.branches.push(Branch {
            checkpoint: self.model.checkpoint(),
            unknown,
            other_side,
            other_bound,
        });
        self.model.tighten(unknown, side, bound);
    }

    fn backtrack(&mut self) -> bool {
        let Some(branch) = self.branches.pop() else { return false };
        self.model.undo(branch.checkpoint);
        self.model.tighten(branch.unknown, branch.other_side, branch.other_bound);
        true
    }
}
