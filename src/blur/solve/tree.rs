//! Depth-first search over the bounds. It misses no solution and finds none twice.

use super::model::{Model, Side};
use crate::blur::cloth::Pile;
use crate::search::Meter;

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
    at_least: i32,
}

pub(super) struct Tree {
    model: Model,
    branches: Vec<Branch>,
    /// How often each unknown has been in an equation that failed.
    blame: Vec<u32>,
    at_solution: bool,
}

impl Tree {
    pub fn new(model: Model) -> Self {
        let blame = vec![1; model.spots().len()];
        Self { model, branches: Vec::new(), blame, at_solution: false }
    }

    /// The solution just found.
    pub fn piles(&self) -> impl Iterator<Item = Pile> {
        let spots = self.model.spots().iter().zip(self.model.bounds());
        spots.map(|(&spot, &[copies, _])| Pile { spot, copies: copies as u32 })
    }

    pub fn next(&mut self, meter: &Meter) -> Progress {
        if std::mem::take(&mut self.at_solution) && !self.backtrack() {
            return Progress::Finished;
        }
        loop {
            if self.model.work > 4096 && !meter.spend(std::mem::take(&mut self.model.work) / 16) {
                return Progress::Paused;
            }
            if let Err(equation) = self.model.propagate() {
                self.model.unknowns_in(equation).for_each(|unknown| self.blame[unknown] += 1);
                if !self.backtrack() {
                    return Progress::Finished;
                }
                continue;
            }
            self.model.work += self.blame.len() as u64 / 8;
            let bounds = self.model.bounds();
            let open = (0..bounds.len()).filter(|&unknown| bounds[unknown][0] < bounds[unknown][1]);
            let Some(unknown) = open.max_by_key(|&unknown| self.blame[unknown]) else {
                self.at_solution = true;
                return Progress::Found;
            };
            let at_least = (bounds[unknown][0] + bounds[unknown][1] + 1) / 2;
            self.branches.push(Branch { mark: self.model.mark(), unknown, at_least });
            self.model.tighten(unknown, Side::Lower, at_least);
        }
    }

    fn backtrack(&mut self) -> bool {
        let Some(Branch { mark, unknown, at_least }) = self.branches.pop() else { return false };
        self.model.undo(mark);
        self.model.tighten(unknown, Side::Upper, at_least - 1);
        true
    }
}
