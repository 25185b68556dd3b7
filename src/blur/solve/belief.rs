//! Guessing the counts by expectation propagation, for boards too dense for bounds alone.
//!
//! Each unknown's prior, "a small whole number", is approximated by a Gaussian. The cells'
//! equations can then be solved exactly, which gives each unknown the evidence of all the others.
//! That is combined with its true prior, the Gaussian is refitted, and so on, until the likeliest
//! counts make the ink. A guess counts only once it has been checked against the ink.

use super::band::Band;
use super::estimate::{Estimate, MIN_VARIANCE};
use super::model::Model;
use super::window::{Member, Window};
use crate::blur::DropSize;
use crate::blur::candidates::{Candidates, Spot};
use crate::rng::Rng;
use crate::search::Meter;

/// A window gets this many rounds before it can count as stuck.
const MIN_ROUNDS: u32 = 5;
/// The rounds with no better guess that make a window stuck. Confident beliefs seldom recover.
const PATIENCE_WHEN_CONFIDENT: u32 = 2;
const PATIENCE: u32 = 30;
/// Beliefs are confident when their mean variance is below this.
const CONFIDENT_VARIANCE: f32 = 0.02;
/// This many multiplications in a factoring count as one node of the budget.
const MULTIPLICATIONS_PER_NODE: u64 = 1500;

/// How a window's guess has improved since it was last perturbed.
#[derive(Clone, Copy)]
struct WindowProgress {
    rounds: u32,
    fewest_misses: usize,
    /// The rounds since the guess was at its best.
    stale_rounds: u32,
}

impl Default for WindowProgress {
    fn default() -> Self {
        Self { rounds: 0, fewest_misses: usize::MAX, stale_rounds: 0 }
    }
}

impl WindowProgress {
    /// Records how many cells a round got wrong, and says whether the guess has stopped improving.
    fn is_stuck(&mut self, misses: usize, is_confident: bool) -> bool {
        self.rounds += 1;
        self.stale_rounds = if misses < self.fewest_misses { 0 } else { self.stale_rounds + 1 };
        self.fewest_misses = self.fewest_misses.min(misses);
        let patience = if is_confident { PATIENCE_WHEN_CONFIDENT } else { PATIENCE };
        self.rounds >= MIN_ROUNDS && self.stale_rounds >= patience
    }
}

pub(super) struct Beliefs<'a> {
    candidates: &'a Candidates,
    windows: &'a [Window],
    progress: Vec<WindowProgress>,
    estimates: Vec<Estimate>,
    band: Band<f32>,
    rng: Rng,
    /// The window to refine next, and whether one has been wrong since the first.
    current: usize,
    any_wrong: bool,
}

impl<'a> Beliefs<'a> {
    pub fn new(candidates: &'a Candidates, windows: &'a [Window], model: &Model) -> Self {
        // The mean size is known. Take the sizes to be in geometric progression, with that mean.
        // The mean is kept just inside 0 to 2, so that every size has some share.
        let drops = candidates.drops_left() as f32;
        let mean = (candidates.surplus().unwrap_or(0) as f32 / drops).clamp(0.01, 1.99);
        let ratio = (mean - 1.0 + (1.0 + 3.0 * mean * (2.0 - mean)).sqrt()) / (4.0 - 2.0 * mean);
        let shares = [1.0, ratio, ratio * ratio];
        let spots =
            DropSize::ALL.map(|size| model.spots().iter().filter(|spot| spot.size == size).count());
        let rate =
            |size: usize| drops * shares[size] / shares.iter().sum::<f32>() / spots[size] as f32;
        let estimate =
            |(spot, &bounds): (&Spot, &[i32; 2])| Estimate::new(bounds, rate(spot.size as usize));
        Self {
            candidates,
            windows,
            progress: vec![WindowProgress::default(); windows.len()],
            estimates: model.spots().iter().zip(model.bounds()).map(estimate).collect(),
            band: Band::default(),
            rng: Rng::new(0),
            current: 0,
            any_wrong: false,
        }
    }

    /// Forgets the guess, and expects this many times as many drops from now on.
    pub fn start_over(&mut self, factor: f32) {
        for estimate in &mut self.estimates {
            estimate.start_over(factor);
        }
        self.progress.fill(WindowProgress::default());
    }

    /// The likeliest count of each unknown.
    pub fn guess(&self) -> Vec<i32> {
        self.estimates.iter().map(|estimate| estimate.guess).collect()
    }

    /// The count believed of each unknown, averaged over recent rounds.
    pub fn averages(&self) -> impl Iterator<Item = f32> {
        self.estimates.iter().map(|estimate| estimate.average)
    }

    /// Refines the beliefs until the guess makes the ink, or the budget runs out. The guess may
    /// still have the wrong number of drops.
    pub fn next(&mut self, meter: &Meter) -> bool {
        while !meter.exhausted() {
            if self.current == self.windows.len() {
                self.current = 0;
                if !std::mem::take(&mut self.any_wrong) {
                    return true;
                }
            }
            let wrong = self.wrong_cells();
            if wrong.contains(&true) {
                self.any_wrong = true;
                self.perturb_if_stuck(wrong);
                self.refine();
                let members = self.windows[self.current].members.len() as u64;
                meter.spend(self.band.work() / MULTIPLICATIONS_PER_NODE + members / 2);
            }
            self.current += 1;
        }
        false
    }

    /// For each cell of the current window, whether the guess gets it wrong.
    fn wrong_cells(&self) -> Vec<bool> {
        let window = &self.windows[self.current];
        let mut ink: Vec<f32> = window.ink(self.candidates);
        for member in &window.members {
            member.add_to(&mut ink, -self.estimates[member.unknown].guess as f32);
        }
        ink.into_iter().map(|ink| ink != 0.0).collect()
    }

    /// Beliefs can converge on a near miss. Then those around the wrong cells start afresh, each
    /// with a random bias, so that they do not converge on it again.
    fn perturb_if_stuck(&mut self, mut wrong: Vec<bool>) {
        let window = &self.windows[self.current];
        let progress = &mut self.progress[self.current];
        let variance = |member: &Member| self.estimates[member.unknown].variance();
        let is_confident = window.members.iter().map(variance).sum::<f32>()
            < CONFIDENT_VARIANCE * window.members.len() as f32;
        if !progress.is_stuck(wrong.iter().filter(|&&wrong| wrong).count(), is_confident) {
            return;
        }
        *progress = WindowProgress::default();
        let touches = |wrong: &[bool], member: &Member| {
            member.rows().iter().any(|&row| wrong[usize::from(row)])
        };
        // Half of the time, widen the area to the small drops that touch it.
        if self.rng.below(2) == 0 {
            let small = window
                .members
                .iter()
                .filter(|member| member.rows().len() <= DropSize::Small.area());
            for member in small.filter(|member| touches(&wrong, member)).collect::<Vec<_>>() {
                for &row in member.rows() {
                    wrong[usize::from(row)] = true;
                }
            }
        }
        for member in window.members.iter().filter(|member| touches(&wrong, member)) {
            self.estimates[member.unknown].perturb(jitter(&mut self.rng));
        }
    }

    /// One round in the current window.
    fn refine(&mut self) {
        let window = &self.windows[self.current];
        let mut residual = window.ink(self.candidates);
        self.band.reset(window.cells.len(), window.bandwidth, MIN_VARIANCE);
        for member in &window.members {
            let gaussian = self.estimates[member.unknown].approximation;
            member.add_to(&mut residual, -gaussian.mean);
            self.band.add_block(member.rows(), gaussian.variance);
        }
        self.band.factor(MIN_VARIANCE);
        self.band.invert();
        let gradient = self.band.solve(&residual);
        for member in window.members.iter().filter(|member| member.owned) {
            let estimate = &mut self.estimates[member.unknown];
            if estimate.is_open() {
                let curvature = self.band.inverse_block(member.rows());
                estimate.update(member.sum(&gradient), curvature, jitter(&mut self.rng));
            }
        }
    }
}

/// A random number from -1 to 1.
fn jitter(rng: &mut Rng) -> f32 {
    (rng.next_u64() >> 56) as f32 / 127.5 - 1.0
}
