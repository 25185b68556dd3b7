//! Depth-first search over the bounds. It misses no solution and finds none twice.

use std::ops::RangeInclusive;

use super::model::{Model, Refuted, Side};
use super::relax::Relaxation;
use crate::search::Meter;

/// With fewer open unknowns, plain search is quicker. With more, it would never reach a leaf.
const WORTH_RELAXING: RangeInclusive<usize> = 85..=400;

pub(super) enum Progress {
    Found,
    /// There are no more solutions.
    Finished,
    /// The budget ran out. The search can go on with another.
    Paused,
}

/// A choice whose alternative is still to be tried.
struct Branch {
    mark: usize,
    unknown: usize,
    other_side: Side,
    other_bound: i32,
}

pub(super) struct Tree {
    model: Model,
    branches: Vec<Branch>,
    /// How much each unknown has had to do with failures. The worst, for its range, is tried first.
    blame: Vec<f32>,
    offence: f32,
    /// The counts to try first, if any are known to be likely.
    guide: Vec<i32>,
    at_solution: bool,
}

impl Tree {
    pub fn new(model: Model) -> Self {
        let blame = vec![1.0; model.spots().len()];
        Self {
            model,
            branches: Vec::new(),
            blame,
            offence: 1.0,
            guide: Vec::new(),
            at_solution: false,
        }
    }

    /// After [`Progress::Found`], its bounds meet at the solution.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Goes back to the top, keeping what it has learnt. It must not have found a solution.
    pub fn restart(&mut self) -> &mut Model {
        if let Some(first) = self.branches.drain(..).next() {
            self.model.undo(first.mark);
        }
        &mut self.model
    }

    /// Starts over, to try these counts first.
    pub fn follow(&mut self, guide: Vec<i32>) {
        self.restart();
        self.guide = guide;
    }

    /// Searches on. With a `relaxation`, it also prunes by that wherever it is likely to pay.
    pub fn next(&mut self, relaxation: Option<Relaxation>, meter: &Meter) -> Progress {
        if std::mem::take(&mut self.at_solution) && !self.backtrack() {
            return Progress::Finished;
        }
        loop {
            match self.prune(relaxation, meter) {
                Ok(true) => {}
                Ok(false) => return Progress::Paused,
                Err(refuted) => {
                    self.assign_blame(refuted);
                    if self.backtrack() {
                        continue;
                    }
                    return Progress::Finished;
                }
            }
            self.model.work += self.blame.len() as u64 / 32;
            let ranges = self.model.bounds().iter().map(|&[lower, upper]| (upper - lower) as f32);
            let open = ranges.zip(&self.blame).enumerate().filter(|&(_, (range, _))| range > 0.0);
            // Positive floats are in the same order as their bits.
            match open.max_by_key(|&(_, (range, blame))| (blame / range).to_bits()) {
                Some((unknown, _)) => self.branch(unknown),
                None => {
                    self.at_solution = true;
                    return Progress::Found;
                }
            }
        }
    }

    /// Tightens the bounds, and says whether the budget lasted.
    fn prune(&mut self, relaxation: Option<Relaxation>, meter: &Meter) -> Result<bool, Refuted> {
        let lasted = self.model.propagate(meter)?;
        let open = || (0..self.blame.len()).filter(|&unknown| self.model.is_open(unknown)).count();
        match relaxation {
            Some(relaxation) if lasted && WORTH_RELAXING.contains(&open()) => {
                relaxation.tighten(&mut self.model, meter)?;
                Ok(self.model.propagate(meter)? && !meter.exhausted())
            }
            _ => Ok(lasted),
        }
    }

    fn assign_blame(&mut self, Refuted(equation): Refuted) {
        for unknown in equation.into_iter().flat_map(|equation| self.model.unknowns_in(equation)) {
            self.blame[unknown] += self.offence;
        }
        if let Some(last) = self.branches.last() {
            self.blame[last.unknown] += 8.0 * self.offence;
        }
        // Making each failure count for more than the last lets old ones fade.
        self.offence *= 1.004;
        if self.offence > 1e9 {
            self.blame.iter_mut().for_each(|blame| *blame = (*blame / self.offence).max(1e-9));
            self.offence = 1.0;
        }
    }

    fn branch(&mut self, unknown: usize) {
        let [lower, upper] = self.model.bounds()[unknown];
        let above = (lower + upper + 1) / 2;
        let mut halves = [(Side::Lower, above), (Side::Upper, above - 1)];
        if self.guide.get(unknown).is_some_and(|&likely| likely < above) {
            halves.reverse();
        }
        let [(side, bound), (other_side, other_bound)] = halves;
        self.branches.push(Branch { mark: self.model.mark(), unknown, other_side, other_bound });
        self.model.tighten(unknown, side, bound);
    }

    fn backtrack(&mut self) -> bool {
        let Some(branch) = self.branches.pop() else { return false };
        self.model.undo(branch.mark);
        self.model.tighten(branch.unknown, branch.other_side, branch.other_bound);
        true
    }
}
