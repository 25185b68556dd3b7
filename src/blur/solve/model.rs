//! A board as equations in whole numbers, with bounds that tighten each other.
//!
//! There is one unknown for each open spot: how many drops lie on it. Each cell gives an equation.
//! So does the difference between each pair of neighbours, which adds no information but bounds
//! far more tightly, because the drops that cover both cancel.

use crate::blur::DropSize;
use crate::blur::cloth::{Cloth, Spot};
use crate::search::Meter;

/// An unknown or an equation, and whether the unknown is subtracted in the equation.
#[derive(Clone, Copy, Debug)]
struct Link(u32);

impl Link {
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

/// Lists of links, stored end to end.
#[derive(Clone, Debug)]
struct Lists {
    starts: Vec<u32>,
    links: Vec<Link>,
}

impl Lists {
    fn get(&self, list: usize) -> &[Link] {
        &self.links[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    /// The same links, listed from their other ends.
    fn transposed(&self, lists: usize) -> Self {
        let mut starts = vec![0; lists + 2];
        self.links.iter().for_each(|link| starts[link.index() + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut links = self.links.clone();
        for list in 0..self.starts.len() - 1 {
            for link in self.get(list) {
                let next = &mut starts[link.index() + 1];
                links[*next as usize] = Link::new(list, link.sign() == 1);
                *next += 1;
            }
        }
        starts.pop();
        Self { starts, links }
    }
}

/// Which bound of an unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Lower,
    Upper,
}

/// No counts lie within the bounds. It names the equation that fails, if that is one of the model's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Refuted(pub Option<usize>);

#[derive(Clone, Copy, Debug, Default)]
struct Equation {
    /// How far the sum could still fall below its value, and how far rise above it.
    slack: [i32; 2],
    /// No unknown in it has a wider range than this, so more slack than this bounds nothing.
    widest: i32,
    queued: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Model {
    spots: Vec<Spot>,
    bounds: Vec<[i32; 2]>,
    equations: Vec<Equation>,
    by_unknown: Lists,
    by_equation: Lists,
    queue: std::collections::VecDeque<u32>,
    trail: Vec<(u32, Side, i32)>,
    /// Equations looked at and not yet paid for.
    pub work: u64,
}

impl Model {
    /// The ink left must suit the drops left.
    pub fn new(cloth: &Cloth) -> Self {
        let spots: Vec<_> = cloth.open_spots().collect();
        let (drops, surplus) = (cloth.drops_left() as i32, cloth.surplus().unwrap_or(0) as i32);
        let most = [drops - (surplus + 1) / 2, surplus.min(2 * drops - surplus), surplus / 2];
        let room = |spot: Spot| most[spot.size as usize].min(cloth.room(spot) as i32);
        let bounds: Vec<_> = spots.iter().map(|&spot| [0, room(spot)]).collect();

        // The first two equations count all the drops, and the small less the large.
        let mut values = vec![drops, drops - surplus];
        let mut numbers = vec![[None; 3]; cloth.cells().end];
        for cell in cloth.cells().filter(|&cell| cloth.ink(cell) > 0) {
            let [right, _, below, _] = cloth.neighbours(cell).map(|cell| cloth.ink(cell));
            for (number, less) in numbers[cell].iter_mut().zip([None, Some(right), Some(below)]) {
                if less != Some(0) {
                    *number = Some(values.len() as u32);
                    values.push(cloth.ink(cell) as i32 - less.unwrap_or(0) as i32);
                }
            }
        }

        let mut by_unknown = Lists { starts: vec![0], links: Vec::with_capacity(24 * spots.len()) };
        for &spot in &spots {
            let links = &mut by_unknown.links;
            let mut link = |number: Option<u32>, negative| {
                links.extend(number.map(|number| Link::new(number as usize, negative)));
            };
            link(Some(0), false);
            link((spot.size != DropSize::Medium).then_some(1), spot.size == DropSize::Large);
            for (cell, [right, left, below, above]) in cloth.outline(spot) {
                let [_, to_left, _, to_above] = cloth.neighbours(cell);
                link(numbers[cell][0], false);
                link(numbers[cell][1].filter(|_| right), false);
                link(numbers[cell][2].filter(|_| below), false);
                link(numbers[to_left][1].filter(|_| left), true);
                link(numbers[to_above][2].filter(|_| above), true);
            }
            by_unknown.starts.push(links.len() as u32);
        }

        let by_equation = by_unknown.transposed(values.len());
        let equation = |(number, &value): (usize, &i32)| {
            let mut equation = Equation { slack: [value, -value], widest: 0, queued: true };
            for link in by_equation.get(number) {
                let range = bounds[link.index()][1];
                equation.slack[1 - link.sign()] += range;
                equation.widest = equation.widest.max(range);
            }
            equation
        };
        let equations = values.iter().enumerate().map(equation).collect();
        let queue = (0..values.len() as u32).collect();
        Self { spots, bounds, equations, by_unknown, by_equation, queue, trail: vec![], work: 0 }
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
        self.by_equation.get(equation).iter().map(|link| link.index())
    }

    /// Moves a bound inward, no further than the other one.
    pub fn tighten(&mut self, unknown: usize, side: Side, to: i32) {
        let bound = &mut self.bounds[unknown][side as usize];
        let by = (to - std::mem::replace(bound, to)).abs();
        self.trail.push((unknown as u32, side, by));
        for link in self.by_unknown.get(unknown) {
            let equation = &mut self.equations[link.index()];
            let slack = &mut equation.slack[link.sign() ^ side as usize];
            *slack -= by;
            if *slack < equation.widest && !equation.queued {
                equation.queued = true;
                self.queue.push_back(link.index() as u32);
            }
        }
    }

    /// Tightens bounds until none can be, and says whether the budget lasted.
    pub fn propagate(&mut self, meter: &Meter) -> Result<bool, Refuted> {
        loop {
            if self.work > 1024 && !meter.spend(std::mem::take(&mut self.work) / 12) {
                return Ok(false);
            }
            let Some(number) = self.queue.pop_front() else { return Ok(true) };
            let number = number as usize;
            self.work += 1;
            let slack = self.equations[number].slack;
            self.equations[number].queued = false;
            if slack[0] < 0 || slack[1] < 0 {
                return Err(Refuted(Some(number)));
            }
            let least = slack[0].min(slack[1]);
            for index in self.by_equation.starts[number]..self.by_equation.starts[number + 1] {
                let link = self.by_equation.links[index as usize];
                let [lower, upper] = self.bounds[link.index()];
                if upper - lower <= least {
                    continue;
                }
                let (rise, fall) = (slack[link.sign()], slack[1 - link.sign()]);
                if upper - lower > rise {
                    self.tighten(link.index(), Side::Upper, lower + rise);
                }
                if upper - lower > fall {
                    self.tighten(link.index(), Side::Lower, upper - fall);
                }
            }
        }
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
            let ([lower, upper], size) = (self.bounds[unknown], i128::from(weight.abs()));
            if size * i128::from(upper - lower) > slack {
                let range = (slack / size) as i32;
                match weight {
                    1.. => self.tighten(unknown, Side::Upper, lower + range),
                    _ => self.tighten(unknown, Side::Lower, upper - range),
                }
            }
        }
        Ok(())
    }

    /// A point that [`Self::undo`] can return to. Nothing may be waiting to propagate.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for number in self.queue.drain(..) {
            self.equations[number as usize].queued = false;
        }
        for (unknown, side, by) in self.trail.drain(mark..) {
            let unknown = unknown as usize;
            self.bounds[unknown][side as usize] += if side == Side::Lower { -by } else { by };
            for link in self.by_unknown.get(unknown) {
                self.equations[link.index()].slack[link.sign() ^ side as usize] += by;
            }
        }
    }
}
