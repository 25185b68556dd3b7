//! A board's numbers, the drops that could add to each, and the sets of them worth weighing.

use super::MAX_DEPTH;
use super::clue::{Clue, Fit, Number};
use super::forcing::Forcing;
use super::gap::{Gap, Rule};
use crate::blur::reason::sentence::Sentence;
use crate::blur::{Board, DropSize, InkDrop};
use crate::search::Meter;

/// Weighing this many sets of numbers counts as one node of the budget.
const SETS_PER_NODE: usize = 16;

/// A board's numbers. What they force means something only if it has a solution.
pub(in crate::blur) struct Numbers {
    /// The cells with ink left, in reading order.
    cells: Vec<Clue>,
    count: Clue,
}

impl Numbers {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        // Growing each list a drop at a time would take much of the generator's time.
        let room = DropSize::ALL.map(DropSize::area).iter().sum();
        let clue =
            |cell, needs| Clue { number: Number { cell, needs }, fits: Vec::with_capacity(room) };
        let mut count = clue(None, board.drops());
        let mut cells = Vec::new();
        let mut places = vec![None; size.cells()];
        for (cell, ink) in board.cells().enumerate() {
            if let Some(ink @ 1..) = ink {
                places[cell] = Some(cells.len());
                cells.push(clue(Some(size.xy(cell)), ink));
            }
        }
        for drop in DropSize::ALL.into_iter().flat_map(|shape| shape.spots(size)) {
            let mut inks = drop.cells(size).filter_map(|cell| board.density(cell));
            let fewest =
                inks.try_fold(board.drops(), |times, ink| (ink > 0).then(|| times.min(ink)));
            let Some(times @ 1..) = fewest else { continue };
            count.fits.push(Fit { drop, times });
            for place in drop.cells(size).filter_map(|cell| places[cell]) {
                cells[place].fits.push(Fit { drop, times });
            }
        }
        Self { cells, count }
    }

    /// The ways to force a `wanted` drop with as few numbers as possible. There are none if three
    /// are not enough, or if the budget runs out.
    pub fn shallowest(&self, wanted: impl Fn(InkDrop) -> bool, meter: &Meter) -> Vec<Forcing> {
        meter.spend((self.count.fits.len() / SETS_PER_NODE) as u64);
        for depth in 1..=MAX_DEPTH {
            let mut found = self.forcings(depth, meter);
            found.retain(|forcing| wanted(forcing.drop));
            if meter.exhausted() {
                break;
            } else if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    /// Ways in which `depth` numbers force a drop. Every drop that takes that many is among them,
    /// unless the budget runs out.
    pub fn forcings(&self, depth: usize, meter: &Meter) -> Vec<Forcing> {
        self.gaps(depth, meter).iter().flat_map(Forcing::all_from).collect()
    }

    /// Why the fewest numbers that cannot be met cannot, if there are three or fewer such.
    pub(in crate::blur::reason) fn contradiction(&self, meter: &Meter) -> Option<Sentence> {
        (1..=MAX_DEPTH).find_map(|depth| {
            let unmet = self.gaps(depth, meter).into_iter().filter(|gap| gap.supply() < gap.width);
            unmet.min_by_key(Gap::effort).as_ref().map(Gap::contradiction)
        })
    }

    fn gaps(&self, depth: usize, meter: &Meter) -> Vec<Gap> {
        let mut found = Vec::new();
        for one in self.cells.iter().chain([&self.count]) {
            if depth == 1 {
                found.extend(Rule::OneNeedsMore.weigh(one, &[]));
                continue;
            }
            let partners = self.partners(one);
            for (index, &first) in partners.iter().enumerate() {
                if depth == 2 {
                    found.extend(Rule::OneNeedsMore.weigh(one, &[first]));
                    continue;
                }
                for &second in &partners[index + 1..] {
                    for rule in Rule::ALL {
                        found.extend(rule.weigh(one, &[first, second]));
                    }
                }
            }
            if !meter.spend((partners.len().pow(depth as u32 - 1) / SETS_PER_NODE) as u64) {
                break;
            }
        }
        found
    }

    /// The other cells that share a drop with a number. Weighing it against any further one would
    /// only add up two arguments that each stand alone.
    fn partners(&self, one: &Clue) -> Vec<&Clue> {
        let Some((_, row)) = one.number.cell else { return self.cells.iter().collect() };
        let reach = 2 * DropSize::Large.radius();
        let rows_before =
            |row| self.cells.partition_point(|clue| clue.number.cell.is_some_and(|(_, y)| y < row));
        let near =
            &self.cells[rows_before(row.saturating_sub(reach))..rows_before(row + reach + 1)];
        let shares = |other: &&Clue| {
            other.number != one.number && one.fits.iter().any(|fit| other.number.counts(fit.drop))
        };
        near.iter().filter(shares).collect()
    }
}
