//! Local search for crowded boards, among counts that always make exactly the right ink.
//!
//! It starts from a signed answer and makes swaps, by simulated annealing, until no count is
//! negative and they add up to the number of drops. It can find solutions but never rule them out.
//!
//! A swap keeps the ink. The simplest trades nine small drops for five medium ones:
//!
//! ```text
//! s s s       . m .
//! s s s   =   m m m
//! s s s       . m .
//! ```

use super::lattice;
use super::swaps::{Swap, swaps};
use crate::Size;
use crate::blur::InkDrop;
use crate::rng::Rng;
use crate::search::Meter;
use crate::simd::with_simd;

/// A swap's cost is computed at this many places at once, which the compiler turns into vector
/// code.
const LANES: usize = 32;
/// Costs are whole numbers. A swap that costs this much is taken once in `e` tries.
const TEMPERATURE: f32 = 32.0;
/// Far above any threshold, so that a swap is never taken where it does not fit.
const OFF_CLOTH_COST: i16 = 16_000;
/// A limit on one step's cost, so that a swap's steps neither cancel [`OFF_CLOTH_COST`] nor
/// overflow.
const MAX_STEP_COST: i16 = 500;
/// How many random thresholds are drawn in advance.
const THRESHOLDS: usize = 1024;
/// Piles of fewer drops than this have their cost in a table.
const TABULATED_COUNTS: usize = 64;
/// This much of a sweep's work counts as one node of the budget. One set of lanes is one unit.
const WORK_PER_NODE: u64 = 16;
/// The work of applying a swap.
const WORK_PER_SWAP: usize = 8;

// The rest are tuning values, which `benches/blur.rs` measures.

/// The least mean count assumed, so that a first drop on a spot never costs much.
const MIN_MEAN_COUNT: f32 = 0.3;
/// What a negative count costs, in temperatures, on a cloth of up to [`PENALTY_CELLS`].
const BASE_PENALTY: f32 = 3.2;
const PENALTY_CELLS: f32 = 400.0;
/// Each sweep, a spot's extra penalty grows by this while its count is negative, and then decays.
const EXTRA_PENALTY_STEP: f32 = 0.8 * TEMPERATURE;
const EXTRA_PENALTY_DECAY: f32 = 0.97;
/// A smaller extra penalty than this is dropped, to save updating it.
const MIN_EXTRA_PENALTY: f32 = 2.0;
/// The extra penalty and the drop cost after a jump to counts that have the right ink.
const EXTRA_PENALTY_AFTER_JUMP: f32 = 8.0 * TEMPERATURE;
const DROP_COST_AFTER_JUMP: i16 = 16;
const MAX_DROP_COST: i16 = 128;
/// What each drop too many or too few costs.
const MISCOUNT_COST: i16 = TEMPERATURE as i16 * 3 / 8;
/// The cost of an unlikely spot for each unit of its log odds.
const PRIOR_WEIGHT: f32 = 0.5 * TEMPERATURE;
/// Added to expected counts, so that their odds are finite.
const PRIOR_SMOOTHING: f32 = 0.02;

/// A swap, laid on one cloth.
struct PlacedSwap {
    /// For each drop, where its count is, from the first place, and whether it is removed.
    changes: Vec<(usize, bool)>,
    /// How many drops it adds.
    gain: i64,
    /// The sum of the squares of its changes.
    squared_length: i64,
    /// For each place in reading order, 0 if the swap fits there.
    edge_costs: Vec<i16>,
}

impl PlacedSwap {
    fn new(size: Size, swap: &Swap) -> Option<Self> {
        let span = |of: fn(&InkDrop) -> usize| {
            let edges =
                swap.iter().map(|(drop, _)| (of(drop) as isize, drop.size.radius() as isize));
            let first = edges.clone().map(|(centre, radius)| centre - radius).min()?;
            Some((first, (edges.map(|(centre, radius)| centre + radius).max()? - first) as usize))
        };
        let (left, width) = span(|drop| drop.x)?;
        let (top, height) = span(|drop| drop.y)?;
        let last_x = size.width.checked_sub(width + 1)?;
        let last_y = size.height.checked_sub(height + 1)?;
        let mut edge_costs =
            vec![OFF_CLOTH_COST; (size.cell(last_x, last_y) + 1).next_multiple_of(LANES)];
        for y in 0..=last_y {
            edge_costs[y * size.width..][..=last_x].fill(0);
        }
        let change = |&(InkDrop { x, y, size: shape }, by): &(InkDrop, i32)| {
            let (x, y) = (x.wrapping_add_signed(-left), y.wrapping_add_signed(-top));
            let change = (lattice::index(size, InkDrop { x, y, size: shape }), by < 0);
            std::iter::repeat_n(change, by.unsigned_abs() as usize)
        };
        let gain = swap.iter().map(|&(_, by)| i64::from(by)).sum();
        let squared_length = swap.iter().map(|&(_, by)| i64::from(by * by)).sum();
        Some(Self {
            changes: swap.iter().flat_map(change).collect(),
            gain,
            squared_length,
            edge_costs,
        })
    }

    /// At each place, subtracts the multiple of the swap that minimises the sum of the squared
    /// counts. Returns the largest multiple.
    fn shrink(&self, counts: &mut [i64]) -> i64 {
        let sign = |is_removed| if is_removed { -1 } else { 1 };
        let squared_length = self.squared_length;
        let mut most = 0;
        for place in (0..self.edge_costs.len()).filter(|&place| self.edge_costs[place] == 0) {
            let along: i64 = self
                .changes
                .iter()
                .map(|&(at, is_removed)| sign(is_removed) * counts[place + at])
                .sum();
            if 2 * along.abs() > squared_length {
                let times = (2 * along + squared_length).div_euclid(2 * squared_length);
                for &(at, is_removed) in &self.changes {
                    counts[place + at] -= sign(is_removed) * times;
                }
                most = most.max(times.abs());
            }
        }
        most
    }
}

pub(super) struct LocalSearch {
    size: Size,
    swaps: Vec<PlacedSwap>,
    state: State,
    /// A swap is taken if it costs no more than one of these. They are exponentially distributed.
    thresholds: Vec<i16>,
    rng: Rng,
}

struct State {
    counts: Vec<i64>,
    /// What one drop more, and one fewer, would cost on each spot.
    step_costs: [Vec<i16>; 2],
    /// What a negative count costs on each spot, beyond `penalty`. It grows while one stays.
    extra_penalties: Vec<f32>,
    penalty: f32,
    /// What a drop costs on each spot for being unlikely there.
    prior_costs: Vec<i16>,
    /// The cost of the first few drops on a spot. Spreading them out leaves the most room to move.
    pile_costs: [i16; TABULATED_COUNTS],
    /// The drops for each spot.
    mean_count: f32,
    /// How many counts are negative.
    negatives: usize,
    /// How many drops too many there are.
    excess: i64,
    /// What each drop costs. It rises while there are too many, and falls while too few.
    drop_cost: i16,
}

impl LocalSearch {
    /// `counts` is a signed answer. Returns `None` if the budget runs out.
    pub fn new(size: Size, drops: u32, mut counts: Vec<i64>, meter: &Meter) -> Option<Self> {
        let swaps: Vec<_> =
            swaps(size).iter().filter_map(|swap| PlacedSwap::new(size, swap)).collect();
        // A signed answer has huge counts, which single swaps would take too long to reduce.
        while swaps.iter().map(|swap| swap.shrink(&mut counts)).max()? > 1 {
            if !meter.spend(size.cells() as u64 / 2) {
                return None;
            }
        }
        // Roughly: drops cannot be centred along the edges.
        let spots = 3 * (size.width - 3) * (size.height - 3);
        let mean_count = (drops as f32 / spots as f32).max(MIN_MEAN_COUNT);
        let mut rng = Rng::new(0);
        let mut state = State {
            step_costs: [(); 2].map(|()| vec![0; counts.len() + LANES]),
            extra_penalties: vec![0.0; counts.len()],
            // A larger cloth has more spots that must all be right at once.
            penalty: TEMPERATURE
                * (BASE_PENALTY + (size.cells() as f32 / PENALTY_CELLS).ln().max(0.0)),
            pile_costs: std::array::from_fn(|count| pile_cost(count as i64, mean_count)),
            mean_count,
            negatives: counts.iter().filter(|&&count| count < 0).count(),
            excess: counts.iter().sum::<i64>() - i64::from(drops),
            prior_costs: vec![0; counts.len()],
            drop_cost: 0,
            counts,
        };
        state.update_all_costs();
        let thresholds = (0..THRESHOLDS + LANES).map(|_| random_threshold(&mut rng)).collect();
        Some(Self { size, swaps, state, thresholds, rng })
    }

    /// Goes on from these drops, which must make the ink. For a while no count goes negative.
    pub fn jump_to(&mut self, piles: &[(InkDrop, u32)], drops: u32) {
        let state = &mut self.state;
        state.counts.fill(0);
        for &(drop, copies) in piles {
            state.counts[lattice::index(self.size, drop)] = copies.into();
        }
        state.negatives = 0;
        state.excess = state.counts.iter().sum::<i64>() - i64::from(drops);
        state.extra_penalties.fill(EXTRA_PENALTY_AFTER_JUMP);
        state.drop_cost = DROP_COST_AFTER_JUMP * state.excess.signum() as i16;
    }

    /// Makes drops cheaper on the spots where more are expected.
    pub fn set_expected_counts(&mut self, counts: impl Iterator<Item = (InkDrop, f32)>) {
        let state = &mut self.state;
        let odds =
            |count: f32| (state.mean_count + PRIOR_SMOOTHING) / (count.max(0.0) + PRIOR_SMOOTHING);
        let prior_cost = |count: f32| (PRIOR_WEIGHT * odds(count).ln()) as i16;
        state.prior_costs.fill(prior_cost(0.0));
        for (drop, count) in counts {
            state.prior_costs[lattice::index(self.size, drop)] = prior_cost(count);
        }
        state.update_all_costs();
    }

    /// Makes swaps until the counts are a solution, which may be one seen before, or the budget
    /// runs out.
    pub fn next(&mut self, meter: &Meter) -> bool {
        loop {
            self.adapt_costs();
            let (solved, work) = with_simd(
                #[inline(always)]
                || self.sweep(),
            );
            if !meter.spend(work) || solved {
                return solved;
            }
        }
    }

    /// The current solution.
    pub fn piles(&self) -> impl Iterator<Item = (InkDrop, u32)> {
        let used = self.state.counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        used.map(|(index, &count)| (lattice::drop_at(self.size, index), count as u32))
    }

    /// Raises the cost of whatever is still wrong, and lets the other costs decay.
    fn adapt_costs(&mut self) {
        let state = &mut self.state;
        state.drop_cost =
            (state.drop_cost + state.excess.signum() as i16).clamp(-MAX_DROP_COST, MAX_DROP_COST);
        for spot in 0..state.counts.len() {
            let step = if state.counts[spot] < 0 { EXTRA_PENALTY_STEP } else { 0.0 };
            let extra = state.extra_penalties[spot] + step;
            if extra > 0.0 {
                state.extra_penalties[spot] =
                    if extra < MIN_EXTRA_PENALTY { 0.0 } else { EXTRA_PENALTY_DECAY * extra };
                state.update_costs(spot);
            }
        }
    }

    /// Tries every swap, both ways, at every place. Returns whether it stopped on a solution,
    /// and the work done.
    #[inline(always)]
    fn sweep(&mut self) -> (bool, u64) {
        let state = &mut self.state;
        // `adapt_costs` has just visited every spot, and 16 of those cost as much as one set of
        // lanes.
        let mut work = state.counts.len() / 16;
        let first = self.rng.below(self.swaps.len());
        let swaps = self.swaps[first..].iter().chain(&self.swaps[..first]);
        for (swap, backward) in swaps.flat_map(|swap| [(swap, false), (swap, true)]) {
            for (chunk, edge_costs) in swap.edge_costs.as_chunks::<LANES>().0.iter().enumerate() {
                work += 1;
                let drawn = self.rng.next_u64() as usize % THRESHOLDS;
                let thresholds = lanes(&self.thresholds, drawn);
                let mut from = 0;
                loop {
                    let costs = state.costs(swap, backward, chunk * LANES, edge_costs);
                    let is_accepted = |lane: &usize| costs[*lane] <= thresholds[*lane];
                    // Usually no lane is accepted, and unlike `any` this fold vectorises.
                    if !(0..LANES).fold(false, |any, lane| any | is_accepted(&lane)) {
                        break;
                    }
                    let Some(lane) = (from..LANES).find(is_accepted) else { break };
                    state.apply(swap, backward, chunk * LANES + lane);
                    work += WORK_PER_SWAP;
                    if state.is_solution() {
                        return (true, work as u64 / WORK_PER_NODE + 1);
                    }
                    from = lane + 1;
                }
            }
        }
        (state.is_solution(), work as u64 / WORK_PER_NODE + 1)
    }
}

impl State {
    fn is_solution(&self) -> bool {
        self.negatives == 0 && self.excess == 0
    }

    /// What a swap would cost at each of the places from `place` on.
    #[inline(always)]
    fn costs(
        &self,
        swap: &PlacedSwap,
        backward: bool,
        place: usize,
        edge_costs: &[i16; LANES],
    ) -> [i16; LANES] {
        let gain = if backward { -swap.gain } else { swap.gain };
        let miscount = ((self.excess + gain).abs() - self.excess.abs()) as i16 * MISCOUNT_COST;
        let mut costs =
            edge_costs.map(|edge_cost| edge_cost + miscount + gain as i16 * self.drop_cost);
        for &(at, is_removed) in &swap.changes {
            let step_costs =
                lanes(&self.step_costs[usize::from(is_removed != backward)], place + at);
            costs = std::array::from_fn(|lane| costs[lane].wrapping_add(step_costs[lane]));
        }
        costs
    }

    fn apply(&mut self, swap: &PlacedSwap, backward: bool, place: usize) {
        for &(at, is_removed) in &swap.changes {
            let count = &mut self.counts[place + at];
            let by = if is_removed == backward { 1 } else { -1 };
            self.negatives -= usize::from(*count < 0);
            *count += by;
            self.negatives += usize::from(*count < 0);
            self.excess += by;
            self.update_costs(place + at);
        }
    }

    fn update_all_costs(&mut self) {
        for spot in 0..self.counts.len() {
            self.update_costs(spot);
        }
    }

    fn update_costs(&mut self, spot: usize) {
        let count = self.counts[spot];
        let more = self.cost_of_adding(spot, count);
        let fewer = -self.cost_of_adding(spot, count - 1);
        self.step_costs[0][spot] = more;
        self.step_costs[1][spot] = fewer;
    }

    /// The cost of one more drop on a spot that has `count`. Undoing a negative count is a gain.
    #[inline]
    fn cost_of_adding(&self, spot: usize, count: i64) -> i16 {
        let prior = self.prior_costs[spot];
        let cost = if let Ok(index) = usize::try_from(count) {
            let tabulated = self.pile_costs.get(index).copied();
            prior + tabulated.unwrap_or_else(|| pile_cost(count, self.mean_count))
        } else {
            let penalty = (self.penalty + self.extra_penalties[spot]) as i16;
            self.pile_costs[0].min(0) + prior.min(0) - penalty
        };
        cost.clamp(-MAX_STEP_COST, MAX_STEP_COST)
    }
}

fn random_threshold(rng: &mut Rng) -> i16 {
    const STEPS: usize = 1 << 20;
    let uniform = (1 + rng.below(STEPS)) as f32 / STEPS as f32;
    (-TEMPERATURE * uniform.ln()) as i16
}

/// The cost of one drop more on a spot, if drops fall at random.
fn pile_cost(count: i64, mean_count: f32) -> i16 {
    (TEMPERATURE * ((count + 1) as f32 / mean_count).ln()) as i16
}

fn lanes(values: &[i16], from: usize) -> &[i16; LANES] {
    values[from..].first_chunk().expect("the planes are padded")
}
