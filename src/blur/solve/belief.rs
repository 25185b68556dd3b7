//! Guessing the counts by expectation propagation, for boards too tangled for bounds alone.
//!
//! Each unknown has a bell curve that stands in for "a small whole number". With those, the cells'
//! equations can be solved exactly, which tells each unknown what all the others make of it. That
//! is weighed against the whole numbers it may be, the curve is refitted, and so on, until the
//! likeliest counts make the ink. It is all floating point, so it only ever proposes.

use super::band::Band;
use super::model::Model;
use super::unknown::{NOISE, Unknown};
use super::window::{Member, Window};
use crate::blur::DropSize;
use crate::blur::cloth::{Cloth, Spot};
use crate::rng::Rng;
use crate::search::Meter;

/// How a window has fared since it was last shaken.
#[derive(Clone, Copy)]
struct Run {
    rounds: u32,
    fewest_misses: usize,
    /// The rounds since the guess was at its best.
    stale: u32,
}

impl Default for Run {
    fn default() -> Self {
        Self { rounds: 0, fewest_misses: usize::MAX, stale: 0 }
    }
}

impl Run {
    /// Notes a round's misses. Sure beliefs that stop improving will not start again.
    fn is_stuck(&mut self, misses: usize, sure: bool) -> bool {
        self.rounds += 1;
        self.stale = if misses < self.fewest_misses { 0 } else { self.stale + 1 };
        self.fewest_misses = self.fewest_misses.min(misses);
        self.rounds >= 5 && self.stale >= if sure { 2 } else { 30 }
    }
}

pub(super) struct Beliefs<'a> {
    cloth: &'a Cloth,
    windows: &'a [Window],
    runs: Vec<Run>,
    unknowns: Vec<Unknown>,
    band: Band<f32>,
    rng: Rng,
    /// The window to refine next, and whether one has been wrong since the first.
    turn: usize,
    any_wrong: bool,
}

impl<'a> Beliefs<'a> {
    pub fn new(cloth: &'a Cloth, windows: &'a [Window], model: &Model) -> Self {
        // The mean size is known. Take the sizes to be in geometric progression, with that mean.
        let drops = cloth.drops_left() as f32;
        let mean = (cloth.surplus().unwrap_or(0) as f32 / drops).clamp(0.01, 1.99);
        let ratio = (mean - 1.0 + (1.0 + 3.0 * mean * (2.0 - mean)).sqrt()) / (4.0 - 2.0 * mean);
        let shares = [1.0, ratio, ratio * ratio];
        let spots =
            DropSize::ALL.map(|size| model.spots().iter().filter(|spot| spot.size == size).count());
        let rate =
            |size: usize| drops * shares[size] / shares.iter().sum::<f32>() / spots[size] as f32;
        let unknown =
            |(spot, &bounds): (&Spot, &[i32; 2])| Unknown::new(bounds, rate(spot.size as usize));
        Self {
            cloth,
            windows,
            runs: vec![Run::default(); windows.len()],
            unknowns: model.spots().iter().zip(model.bounds()).map(unknown).collect(),
            band: Band::default(),
            rng: Rng::new(0),
            turn: 0,
            any_wrong: false,
        }
    }

    /// Forgets the guess, and expects this many times as many drops from now on.
    pub fn start_over(&mut self, factor: f32) {
        self.unknowns.iter_mut().for_each(|unknown| unknown.start_over(factor));
        self.runs.fill(Run::default());
    }

    /// The likeliest count of each unknown.
    pub fn guess(&self) -> Vec<i32> {
        self.unknowns.iter().map(|unknown| unknown.guess).collect()
    }

    /// The count believed of each unknown, averaged over recent rounds.
    pub fn averages(&self) -> impl Iterator<Item = f32> {
        self.unknowns.iter().map(|unknown| unknown.average)
    }

    /// Refines the beliefs until the guess makes the ink, or the budget runs out. The guess may
    /// still have the wrong number of drops.
    pub fn next(&mut self, meter: &Meter) -> bool {
        while !meter.exhausted() {
            if self.turn == self.windows.len() {
                self.turn = 0;
                if !std::mem::take(&mut self.any_wrong) {
                    return true;
                }
            }
            let wrong = self.wrong_cells();
            if wrong.contains(&true) {
                self.any_wrong = true;
                self.shake_if_stuck(wrong);
                self.refine();
                let members = self.windows[self.turn].members.len() as u64;
                meter.spend(self.band.work() / 1500 + members / 2);
            }
            self.turn += 1;
        }
        false
    }

    /// For each cell of the current window, whether the guess gets it wrong.
    fn wrong_cells(&self) -> Vec<bool> {
        let window = &self.windows[self.turn];
        let mut ink: Vec<f32> = window.ink(self.cloth);
        for member in &window.members {
            member.add_to(&mut ink, -self.unknowns[member.unknown].guess as f32);
        }
        ink.into_iter().map(|ink| ink != 0.0).collect()
    }

    /// Beliefs can become sure of a near miss. Then those around the wrong cells start afresh, each
    /// with a random leaning, so as not to end up at the same place.
    fn shake_if_stuck(&mut self, mut wrong: Vec<bool>) {
        let (window, run) = (&self.windows[self.turn], &mut self.runs[self.turn]);
        let doubt = |member: &Member| self.unknowns[member.unknown].doubt();
        let sure =
            window.members.iter().map(doubt).sum::<f32>() < 0.02 * window.members.len() as f32;
        if !run.is_stuck(wrong.iter().filter(|&&wrong| wrong).count(), sure) {
            return;
        }
        *run = Run::default();
        let touches = |wrong: &[bool], member: &Member| {
            member.rows().iter().any(|&row| wrong[usize::from(row)])
        };
        if self.rng.below(2) == 0 {
            let small = window.members.iter().filter(|member| member.rows().len() <= 5);
            for member in small.filter(|member| touches(&wrong, member)).collect::<Vec<_>>() {
                member.rows().iter().for_each(|&row| wrong[usize::from(row)] = true);
            }
        }
        for member in window.members.iter().filter(|member| touches(&wrong, member)) {
            self.unknowns[member.unknown].shake(jitter(&mut self.rng));
        }
    }

    /// One round in the current window.
    fn refine(&mut self) {
        let window = &self.windows[self.turn];
        let mut miss = window.ink(self.cloth);
        self.band.reset(window.cells.len(), window.reach, NOISE);
        for member in &window.members {
            let curve = self.unknowns[member.unknown].stand_in;
            member.add_to(&mut miss, -curve.mean);
            self.band.add_block(member.rows(), curve.variance);
        }
        self.band.factor(NOISE);
        self.band.invert();
        let pull = self.band.solve(&miss);
        for member in window.members.iter().filter(|member| member.owned) {
            let unknown = &mut self.unknowns[member.unknown];
            if unknown.is_open() {
                let stiffness = self.band.inverse_block(member.rows());
                unknown.learn(member.sum(&pull), stiffness, jitter(&mut self.rng));
            }
        }
    }
}

/// A random number from -1 to 1.
fn jitter(rng: &mut Rng) -> f32 {
    (rng.next_u64() >> 56) as f32 / 127.5 - 1.0
}
