//! A board as equations in whole numbers, with bounds that tighten each other.
//!
//! There is one unknown for each open spot: how many drops lie on it. Each cell that can be read
//! gives an equation. So does the difference between each pair of neighbours, which adds no information but bounds
//! far more tightly, because the drops that cover both cancel.

use std::ops::Range;

use crate::blur::DropSize;
use crate::blur::candidates::{Candidates, Spot};
use crate::search::Meter;

/// The meter reads the clock, so work is reported to it after this many equations.
const EQUATIONS_PER_BATCH: u64 = 1024;
/// Looking at this many equations counts as one node of the budget.
const EQUATIONS_PER_NODE: u64 = 12;
/// About how many equations an unknown appears in, for reserving memory.
const TERMS_PER_UNKNOWN: usize = 24;
const NO_EQUATION: u32 = u32::MAX;

/// One unknown's place in one equation: the index of either, and in the low bit whether the unknown
/// is subtracted.
#[derive(Clone, Copy, Debug)]
struct Term(u32);

impl Term {
    fn new(index: usize, negative: bool) -> Self {
        Self((index as u32) << 1 | u32::from(negative))
    }

    fn index(self) -> usize {
        (self.0 >> 1) as usize
    }

    fn sign(self) -> usize {
        (self.0 & 1) as usize
    }
}

/// Lists of terms, stored end to end.
#[derive(Clone, Debug)]
struct TermLists {
    starts: Vec<u32>,
    terms: Vec<Term>,
}

impl TermLists {
    fn get(&self, list: usize) -> &[Term] {
        &self.terms[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    /// The same terms, listed by equation in place of by unknown. This is a counting sort.
    fn transposed(&self, lists: usize) -> Self {
        let mut starts = vec![0; lists + 2];
        for term in &self.terms {
            starts[term.index() + 2] += 1;
        }
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut terms = self.terms.clone();
        for list in 0..self.starts.len() - 1 {
            for term in self.get(list) {
                let next = &mut starts[term.index() + 1];
                terms[*next as usize] = Term::new(list, term.sign() == 1);
                *next += 1;
            }
        }
        starts.pop();
        Self { starts, terms }
    }
}

/// Which bound of an unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower,
    Upper,
}

/// No counts lie within the bounds. It names the equation that fails, if that is one of the
/// model's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Refuted(pub Option<usize>);

#[derive(Clone, Copy, Debug, Default)]
struct Equation {
    /// How far the sum could still fall below its value, and how far rise above it.
    slack: [i64; 2],
    /// No unknown in it has a wider range than this, so more slack than this bounds nothing.
    widest_range: i64,
    queued: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Model {
    spots: Vec<Spot>,
    bounds: Vec<[i32; 2]>,
    equations: Vec<Equation>,
    by_unknown: TermLists,
    by_equation: TermLists,
    /// The equations that may tighten a bound: a ring, of which the part `waiting` is in use.
    queue: Vec<u32>,
    waiting: Range<usize>,
    /// Each bound that has moved, and by how much, for undoing.
    trail: Vec<(u32, Bound, i32)>,
    /// Equations looked at and not yet reported to the meter.
    pub work: u64,
    pub is_faded: bool,
}

impl Model {
    /// The drops left must be able to make the ink left: see [`Candidates::is_total_possible`].
    pub fn new(candidates: &Candidates) -> Self {
        let spots: Vec<_> = candidates.open_spots().collect();
        let drops = candidates.drops_left() as i32;
        let surplus = candidates.surplus().map(|surplus| surplus as i32);
        // The most drops of each size, given that medium + 2 * large = surplus.
        let most = surplus.map_or([drops; 3], |surplus| {
            [drops - (surplus + 1) / 2, surplus.min(2 * drops - surplus), surplus / 2]
        });
        let capacity =
            |spot: Spot| candidates.capacity(spot).min(most[spot.size as usize] as u32) as i32;
        let bounds: Vec<_> = spots.iter().map(|&spot| [0, capacity(spot)]).collect();

        // The first two equations count all the drops, and the small ones minus the large ones.
        // On a faded board the second is not known, and stays empty.
        let mut values = vec![drops, surplus.map_or(0, |surplus| drops - surplus)];
        // A cell has up to three: its ink, and its differences from the cells right and below.
        let mut equation_ids = vec![[NO_EQUATION; 3]; candidates.cells().end];
        for cell in candidates.inked_cells() {
            let visible_ink =
                |cell| if candidates.is_faded(cell) { 0 } else { candidates.ink(cell) };
            let [right, _, below, _] = candidates.neighbours(cell).map(visible_ink);
            for (id, subtracted) in
                equation_ids[cell].iter_mut().zip([None, Some(right), Some(below)])
            {
                if subtracted != Some(0) {
                    *id = values.len() as u32;
                    values.push(candidates.ink(cell) as i32 - subtracted.unwrap_or(0) as i32);
                }
            }
        }

        let mut by_unknown = TermLists {
            starts: Vec::with_capacity(spots.len() + 1),
            terms: Vec::with_capacity(TERMS_PER_UNKNOWN * spots.len()),
        };
        by_unknown.starts.push(0);
        let mut terms = [Term(0); 64];
        for &spot in &spots {
            let mut count = 0;
            let mut term = |id: u32, is_in: bool, negative| {
                terms[count % 64] = Term::new(id as usize, negative);
                count += usize::from(is_in & (id != NO_EQUATION));
            };
            term(0, true, false);
            term(
                1,
                surplus.is_some() && spot.size != DropSize::Medium,
                spot.size == DropSize::Large,
            );
            for (cell, [right, left, below, above]) in candidates.outline(spot) {
                let [_, to_left, _, to_above] = candidates.neighbours(cell);
                term(equation_ids[cell][0], true, false);
                term(equation_ids[cell][1], right, false);
                term(equation_ids[cell][2], below, false);
                term(equation_ids[to_left][1], left, true);
                term(equation_ids[to_above][2], above, true);
            }
            by_unknown.terms.extend(&terms[..count]);
            by_unknown.starts.push(by_unknown.terms.len() as u32);
        }

        let by_equation = by_unknown.transposed(values.len());
        let equation = |(id, &value): (usize, &i32)| {
            let value = i64::from(value);
            let mut equation = Equation { slack: [value, -value], widest_range: 0, queued: true };
            for term in by_equation.get(id) {
                let range = i64::from(bounds[term.index()][1]);
                equation.slack[1 - term.sign()] += range;
                equation.widest_range = equation.widest_range.max(range);
            }
            equation
        };
        let equations = values.iter().enumerate().map(equation).collect();
        let queue = (0..(values.len() as u32 + 1).next_power_of_two()).collect();
        let (waiting, trail) = (0..values.len(), Vec::with_capacity(2 * spots.len()));
        Self {
            spots,
            bounds,
            equations,
            by_unknown,
            by_equation,
            queue,
            waiting,
            trail,
            work: 0,
            is_faded: candidates.has_faded_cells(),
        }
    }

    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// The fewest and the most drops that each spot can hold.
    pub fn bounds(&self) -> &[[i32; 2]] {
        &self.bounds
    }

    pub fn is_open(&self, unknown: usize) -> bool {
        self.bounds[unknown][0] < self.bounds[unknown][1]
    }

    pub fn unknowns_in(&self, equation: usize) -> impl Iterator<Item = usize> {
        self.by_equation.get(equation).iter().map(|term| term.index())
    }

    /// Moves a bound inward, no further than the other one.
    pub fn tighten(&mut self, unknown: usize, side: Bound, to: i32) {
        let bound = &mut self.bounds[unknown][side as usize];
        let by = (to - std::mem::replace(bound, to)).abs();
        self.trail.push((unknown as u32, side, by));
        let (equations, queue) = (&mut self.equations[..], &mut self.queue[..]);
        let mut end = self.waiting.end;
        for term in self.by_unknown.get(unknown) {
            let equation = &mut equations[term.index()];
            let slack = &mut equation.slack[term.sign() ^ side as usize];
            *slack -= i64::from(by);
            // This has no branch, since one would often be mispredicted.
            let wakes = (*slack < equation.widest_range) & !equation.queued;
            equation.queued |= wakes;
            queue[end & (queue.len() - 1)] = term.index() as u32;
            end += usize::from(wakes);
        }
        self.waiting.end = end;
    }

    /// Tightens bounds until none can be, and says whether the budget lasted.
    pub fn propagate(&mut self, meter: &Meter) -> Result<bool, Refuted> {
        loop {
            if self.work > EQUATIONS_PER_BATCH
                && !meter.spend(std::mem::take(&mut self.work) / EQUATIONS_PER_NODE)
            {
                return Ok(false);
            }
            let Some(id) = self.next_waiting() else { return Ok(true) };
            self.work += 1;
            let slack = self.equations[id].slack;
            if slack[0] < 0 || slack[1] < 0 {
                self.equations[id].queued = false;
                return Err(Refuted(Some(id)));
            }
            // No range is wider than an `i32`, so more slack than that bounds nothing.
            let slack = slack.map(|slack| i32::try_from(slack).unwrap_or(i32::MAX));
            let least = slack[0].min(slack[1]);
            let [first, end] = [id, id + 1].map(|id| self.by_equation.starts[id] as usize);
            for first in (first..end).step_by(u64::BITS as usize) {
                // Few ranges are too wide, so finding them first saves mispredicted branches.
                let terms =
                    self.by_equation.terms[first..end.min(first + u64::BITS as usize)].iter().rev();
                let mut too_wide = terms.fold(0, |bits, term| {
                    let [lower, upper] = self.bounds[term.index()];
                    bits << 1 | u64::from(upper - lower > least)
                });
                while too_wide != 0 {
                    let term = self.by_equation.terms[first + too_wide.trailing_zeros() as usize];
                    too_wide &= too_wide - 1;
                    let [lower, upper] = self.bounds[term.index()];
                    let (rise, fall) = (slack[term.sign()], slack[1 - term.sign()]);
                    if upper - lower > rise {
                        self.tighten(term.index(), Bound::Upper, lower + rise);
                    }
                    if upper - lower > fall {
                        self.tighten(term.index(), Bound::Lower, upper - fall);
                    }
                }
            }
            // A second pass over the same equation would tighten nothing, so it was kept queued.
            self.equations[id].queued = false;
        }
    }

    fn next_waiting(&mut self) -> Option<usize> {
        Some(self.queue[self.waiting.next()? & (self.queue.len() - 1)] as usize)
    }

    /// Tightens bounds by one more equation: unknowns, each times a weight, that add up to `value`.
    pub fn bound_by(&mut self, terms: Vec<(usize, i64)>, value: i128) -> Result<(), Refuted> {
        let least = |&(unknown, weight): &(usize, i64)| {
            i128::from(weight) * i128::from(self.bounds[unknown][usize::from(weight < 0)])
        };
        let slack = value - terms.iter().map(least).sum::<i128>();
        if slack < 0 {
            return Err(Refuted(None));
        }
        for (unknown, weight) in terms {
            let [lower, upper] = self.bounds[unknown];
            let size = i128::from(weight.abs());
            if size * i128::from(upper - lower) > slack {
                let range = (slack / size) as i32;
                if weight > 0 {
                    self.tighten(unknown, Bound::Upper, lower + range);
                } else {
                    self.tighten(unknown, Bound::Lower, upper - range);
                }
            }
        }
        Ok(())
    }

    /// A point that [`Self::undo`] can return to. Nothing may be waiting to propagate.
    pub fn checkpoint(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, checkpoint: usize) {
        while let Some(id) = self.next_waiting() {
            self.equations[id].queued = false;
        }
        for (unknown, side, by) in self.trail.drain(checkpoint..) {
            let unknown = unknown as usize;
            self.bounds[unknown][side as usize] += if side == Bound::Lower { -by } else { by };
            for term in self.by_unknown.get(unknown) {
                self.equations[term.index()].slack[term.sign() ^ side as usize] += i64::from(by);
            }
        }
    }
}
