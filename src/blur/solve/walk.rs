//! Local search for crowded boards, among counts that always make exactly the right ink.
//!
//! It starts from a signed answer and makes swaps, by simulated annealing, until no count is
//! negative and they add up to the number of drops. It can find solutions but never rule them out.

use super::lattice::{self, Swap};
use super::vector::widest;
use crate::Size;
use crate::blur::InkDrop;
use crate::rng::Rng;
use crate::search::Meter;

/// Swaps are priced at this many places at once, which the compiler turns into vector code.
const LANES: usize = 32;
/// Costs are whole numbers. A swap that costs this much is taken once in `e` tries.
const UNIT: f32 = 32.0;
const OFF_CLOTH: i16 = 16_000;
const TOLERANCES: usize = 1024;

/// A swap, laid on one cloth.
struct Move {
    /// For each drop, where its count is, from the first place, and whether it falls.
    changes: Vec<(usize, bool)>,
    /// How many drops it adds.
    gain: i64,
    /// The sum of the squares of its changes.
    length: i64,
    /// For each place in reading order, 0 if the swap fits there.
    barriers: Vec<i16>,
}

impl Move {
    fn new(size: Size, swap: &Swap) -> Option<Self> {
        let span = |of: fn(&InkDrop) -> usize| {
            let edges =
                swap.iter().map(|(drop, _)| (of(drop) as isize, drop.size.radius() as isize));
            let first = edges.clone().map(|(centre, radius)| centre - radius).min()?;
            Some((first, (edges.map(|(centre, radius)| centre + radius).max()? - first) as usize))
        };
        let ((left, wide), (top, high)) = (span(|drop| drop.x)?, span(|drop| drop.y)?);
        let (last_x, last_y) =
            (size.width.checked_sub(wide + 1)?, size.height.checked_sub(high + 1)?);
        let mut barriers = vec![OFF_CLOTH; (size.cell(last_x, last_y) + 1).next_multiple_of(LANES)];
        (0..=last_y).for_each(|y| barriers[y * size.width..][..=last_x].fill(0));
        let change = |&(InkDrop { x, y, size: shape }, by): &(InkDrop, i32)| {
            let (x, y) = (x.wrapping_add_signed(-left), y.wrapping_add_signed(-top));
            let change = (lattice::index(size, InkDrop { x, y, size: shape }), by < 0);
            std::iter::repeat_n(change, by.unsigned_abs() as usize)
        };
        let gain = swap.iter().map(|&(_, by)| i64::from(by)).sum();
        let length = swap.iter().map(|&(_, by)| i64::from(by * by)).sum();
        Some(Self { changes: swap.iter().flat_map(change).collect(), gain, length, barriers })
    }

    /// Takes as many of the swap from `counts`, at each place, as makes their squares least.
    /// Returns the most that it took.
    fn shrink(&self, counts: &mut [i64]) -> i64 {
        let sign = |falls| if falls { -1 } else { 1 };
        let length = self.length;
        let mut most = 0;
        for place in (0..self.barriers.len()).filter(|&place| self.barriers[place] == 0) {
            let along: i64 =
                self.changes.iter().map(|&(at, falls)| sign(falls) * counts[place + at]).sum();
            if 2 * along.abs() > length {
                let times = (2 * along + length).div_euclid(2 * length);
                self.changes
                    .iter()
                    .for_each(|&(at, falls)| counts[place + at] -= sign(falls) * times);
                most = most.max(times.abs());
            }
        }
        most
    }
}

pub(super) struct Walk {
    size: Size,
    moves: Vec<Move>,
    state: State,
    /// Random costs to accept, drawn once.
    tolerances: Vec<i16>,
    rng: Rng,
}

struct State {
    counts: Vec<i64>,
    /// What one drop more, and one fewer, would cost on each spot.
    prices: [Vec<i16>; 2],
    /// What a negative count costs on each spot, beyond `penalty`. It grows where one lingers.
    grudges: Vec<f32>,
    penalty: f32,
    /// What a drop costs on each spot for being unlikely there.
    doubts: Vec<i16>,
    /// The cost of the first few drops on a spot. Spreading them out leaves the most room to move.
    crowding: [i16; 64],
    typical: f32,
    negatives: usize,
    /// How many drops too many there are.
    excess: i64,
    /// What each drop costs. It drifts to wherever the excess is as often below nil as above.
    toll: i16,
}

impl Walk {
    /// `counts` is a signed answer. Returns `None` if the budget runs out.
    pub fn new(size: Size, drops: u32, mut counts: Vec<i64>, meter: &Meter) -> Option<Self> {
        let moves: Vec<_> =
            lattice::swaps(size).iter().filter_map(|swap| Move::new(size, swap)).collect();
        while moves.iter().map(|swap| swap.shrink(&mut counts)).max()? > 1 {
            meter.spend(size.cells() as u64 / 2).then_some(())?;
        }
        let spots = 3 * (size.width - 3) * (size.height - 3);
        let typical = (drops as f32 / spots as f32).max(0.3);
        let mut rng = Rng::new(0);
        let mut tolerance =
            || (-UNIT * ((1 + rng.below(1 << 20)) as f32 / 1_048_576.0).ln()) as i16;
        let mut state = State {
            prices: [(); 2].map(|()| vec![0; counts.len() + LANES]),
            grudges: vec![0.0; counts.len()],
            // A larger cloth has more spots that must all be right at once.
            penalty: UNIT * (3.2 + (size.cells() as f32 / 400.0).ln().max(0.0)),
            crowding: std::array::from_fn(|count| crowding(count as i64, typical)),
            typical,
            negatives: counts.iter().filter(|&&count| count < 0).count(),
            excess: counts.iter().sum::<i64>() - i64::from(drops),
            doubts: vec![0; counts.len()],
            toll: 0,
            counts,
        };
        (0..state.counts.len()).for_each(|spot| state.reprice(spot));
        let tolerances = (0..TOLERANCES + LANES).map(|_| tolerance()).collect();
        Some(Self { size, moves, state, tolerances, rng })
    }

    /// Goes on from these drops, which must make the ink. For a while no count goes negative.
    pub fn jump_to(&mut self, piles: &[(InkDrop, u32)], drops: u32) {
        let state = &mut self.state;
        state.counts.fill(0);
        for &(drop, copies) in piles {
            state.counts[lattice::index(self.size, drop)] = copies.into();
        }
        (state.negatives, state.excess) = (0, state.counts.iter().sum::<i64>() - i64::from(drops));
        state.grudges.fill(8.0 * UNIT);
        state.toll = 16 * state.excess.signum() as i16;
    }

    /// Draws the walk toward these expected counts.
    pub fn expect(&mut self, counts: impl Iterator<Item = (InkDrop, f32)>) {
        let state = &mut self.state;
        let odds = |count: f32| (state.typical + 0.02) / (count.max(0.0) + 0.02);
        let doubt = |count: f32| (0.5 * UNIT * odds(count).ln()) as i16;
        state.doubts.fill(doubt(0.0));
        counts
            .for_each(|(drop, count)| state.doubts[lattice::index(self.size, drop)] = doubt(count));
        (0..state.counts.len()).for_each(|spot| state.reprice(spot));
    }

    /// Walks until it stands on a solution, which may be one seen before, or the budget runs out.
    pub fn next(&mut self, meter: &Meter) -> bool {
        loop {
            self.adjust_prices();
            let (solved, work) = widest(
                #[inline(always)]
                || self.sweep(),
            );
            if !meter.spend(work) || solved {
                return solved;
            }
        }
    }

    /// The solution that it stands on.
    pub fn piles(&self) -> impl Iterator<Item = (InkDrop, u32)> {
        let used = self.state.counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        used.map(|(index, &count)| (lattice::drop_at(self.size, index), count as u32))
    }

    /// Raises the price of whatever is still wrong, and lets the other prices fall back.
    fn adjust_prices(&mut self) {
        let state = &mut self.state;
        state.toll = (state.toll + state.excess.signum() as i16).clamp(-128, 128);
        for spot in 0..state.counts.len() {
            let lingers = if state.counts[spot] < 0 { 0.4 * UNIT } else { 0.0 };
            let grudge = state.grudges[spot] + lingers;
            if grudge > 0.0 {
                state.grudges[spot] = if grudge < 2.0 { 0.0 } else { 0.97 * grudge };
                state.reprice(spot);
            }
        }
    }

    /// Offers every swap, both ways, at every place. Returns whether it stopped on a solution,
    /// and the work done.
    #[inline(always)]
    fn sweep(&mut self) -> (bool, u64) {
        let state = &mut self.state;
        let mut work = state.counts.len() / 16;
        let first = self.rng.below(self.moves.len());
        let moves = self.moves[first..].iter().chain(&self.moves[..first]);
        for (swap, backward) in moves.flat_map(|swap| [(swap, false), (swap, true)]) {
            for (chunk, barriers) in swap.barriers.as_chunks::<LANES>().0.iter().enumerate() {
                work += 1;
                let drawn = self.rng.next_u64() as usize % TOLERANCES;
                let tolerances = lanes(&self.tolerances, drawn);
                let mut from = 0;
                loop {
                    let costs = state.costs(swap, backward, chunk * LANES, barriers);
                    let affordable = |lane: &usize| costs[*lane] <= tolerances[*lane];
                    // Mostly none is, and this way of asking has no branches.
                    if !(0..LANES).fold(false, |any, lane| any | affordable(&lane)) {
                        break;
                    }
                    let Some(lane) = (from..LANES).find(affordable) else { break };
                    state.make(swap, backward, chunk * LANES + lane);
                    work += 8;
                    if state.negatives == 0 && state.excess == 0 {
                        return (true, work as u64 / 16 + 1);
                    }
                    from = lane + 1;
                }
            }
        }
        (state.negatives == 0 && state.excess == 0, work as u64 / 16 + 1)
    }
}

impl State {
    /// What a swap would cost at each of the places from `place` on.
    #[inline(always)]
    fn costs(
        &self,
        swap: &Move,
        backward: bool,
        place: usize,
        barriers: &[i16; LANES],
    ) -> [i16; LANES] {
        let gain = if backward { -swap.gain } else { swap.gain };
        let miscount =
            ((self.excess + gain).abs() - self.excess.abs()) as i16 * (UNIT as i16 * 3 / 8);
        let mut costs = barriers.map(|barrier| barrier + miscount + gain as i16 * self.toll);
        for &(at, falls) in &swap.changes {
            let prices = lanes(&self.prices[usize::from(falls != backward)], place + at);
            costs = std::array::from_fn(|lane| costs[lane].wrapping_add(prices[lane]));
        }
        costs
    }

    fn make(&mut self, swap: &Move, backward: bool, place: usize) {
        for &(at, falls) in &swap.changes {
            let (count, by) =
                (&mut self.counts[place + at], if falls == backward { 1 } else { -1 });
            self.negatives -= usize::from(*count < 0);
            *count += by;
            self.negatives += usize::from(*count < 0);
            self.excess += by;
            self.reprice(place + at);
        }
    }

    /// No price passes 500, so those of a swap never cancel [`OFF_CLOTH`] or overflow beside it.
    fn reprice(&mut self, spot: usize) {
        let adding_to = |count: i64| {
            match usize::try_from(count) {
                Ok(few) => {
                    self.doubts[spot]
                        + self
                            .crowding
                            .get(few)
                            .copied()
                            .unwrap_or_else(|| crowding(count, self.typical))
                }
                Err(_) => {
                    self.crowding[0].min(0) + self.doubts[spot].min(0)
                        - (self.penalty + self.grudges[spot]) as i16
                }
            }
            .clamp(-500, 500)
        };
        let count = self.counts[spot];
        let (more, fewer) = (adding_to(count), -adding_to(count - 1));
        (self.prices[0][spot], self.prices[1][spot]) = (more, fewer);
    }
}

/// The cost of one drop more on a spot, if drops fall at random.
fn crowding(count: i64, typical: f32) -> i16 {
    (UNIT * ((count + 1) as f32 / typical).ln()) as i16
}

fn lanes(values: &[i16], from: usize) -> &[i16; LANES] {
    values[from..].first_chunk().expect("the planes are padded")
}
