//! Weighing one number against others, to find the drops that they cannot do without.

use super::numbers::{Clue, Fit, Number};
use crate::blur::InkDrop;

/// What one number and some others ask of the drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rule {
    /// The one needs more than the others together.
    OneNeedsMore,
    /// The others together need more than the one.
    OthersNeedMore,
    /// All together need an odd number, so some drop adds to an odd number of them.
    OddTotal,
}

impl Rule {
    pub const ALL: [Self; 3] = [Self::OneNeedsMore, Self::OthersNeedMore, Self::OddTotal];

    /// The gap between the two sides, or as much of it as one drop makes.
    fn gap(self, one: u32, others: u32) -> u32 {
        match self {
            Self::OneNeedsMore => one.saturating_sub(others),
            Self::OthersNeedMore => others.saturating_sub(one),
            Self::OddTotal => (one + others) % 2,
        }
    }

    /// Adds to `found` each drop without which the gap cannot be made.
    pub fn weigh(self, one: &Clue, others: &[&Clue], found: &mut Vec<Forcing>) {
        let gap = self.gap(one.number.needs, others.iter().map(|clue| clue.number.needs).sum());
        if gap == 0 {
            return;
        }
        let helper = |&Fit { drop, times }: &Fit| {
            let counting = others.iter().filter(|clue| clue.number.counts(drop)).count();
            let each = self.gap(one.number.counts(drop).into(), counting as u32);
            (each > 0).then_some(Helper { drop, times, each })
        };
        let (own, theirs) = match self {
            Self::OneNeedsMore => (&one.fits[..], &[][..]),
            Self::OthersNeedMore => (&[][..], others),
            Self::OddTotal => (&one.fits[..], others),
        };
        // A drop over several of the numbers is taken from the first one's list.
        let unlisted = theirs.iter().enumerate().flat_map(|(index, clue)| {
            clue.fits.iter().filter(move |fit| {
                (own.is_empty() || !one.number.counts(fit.drop))
                    && !theirs[..index].iter().any(|earlier| earlier.number.counts(fit.drop))
            })
        });
        let helpers = own.iter().chain(unlisted).filter_map(helper);

        let (mut total, mut most) = (0, 0);
        for helper in helpers.clone() {
            total += helper.gives();
            most = helper.gives().max(most);
            if total - most >= gap {
                return;
            }
        }
        for forced in helpers.clone().filter(|helper| total - helper.gives() < gap) {
            found.push(Forcing {
                drop: forced.drop,
                copies: (gap - (total - forced.gives())).div_ceil(forced.each),
                rule: self,
                one: one.number,
                others: others.iter().map(|clue| clue.number).collect(),
                gap,
                rivals: helpers.clone().filter(|helper| helper.drop != forced.drop).collect(),
            });
        }
    }
}

/// A drop that would make part of a gap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Helper {
    pub drop: InkDrop,
    /// How many times it fits.
    pub times: u32,
    /// How much of the gap each of those makes.
    pub each: u32,
}

impl Helper {
    pub fn gives(&self) -> u32 {
        self.times * self.each
    }
}

/// A drop that a few numbers cannot do without.
#[derive(Clone, Debug)]
pub(in crate::blur) struct Forcing {
    pub drop: InkDrop,
    /// At least this many lie there.
    pub copies: u32,
    pub(super) rule: Rule,
    pub(super) one: Number,
    pub(super) others: Vec<Number>,
    pub(super) gap: u32,
    /// The other drops that could help. Together they give less than the gap.
    pub(super) rivals: Vec<Helper>,
}

impl Forcing {
    pub fn depth(&self) -> usize {
        1 + self.others.len()
    }

    /// How many other drops the argument has to weigh.
    pub fn rival_count(&self) -> usize {
        self.rivals.len()
    }

    /// Whether the count of drops is one of its numbers.
    pub fn counts_drops(&self) -> bool {
        self.one.cell.is_none()
    }

    /// Whether the drop is known only to miss some cells, so that it might lie anywhere.
    pub fn searches_whole_cloth(&self) -> bool {
        self.counts_drops() && self.rule != Rule::OthersNeedMore
    }

    /// Of two with the same depth, the lower is easier to see and to check.
    pub fn effort(&self) -> impl Ord + use<> {
        let distance = |(x, y): (usize, usize)| x.abs_diff(self.drop.x) + y.abs_diff(self.drop.y);
        let spread: usize = self.numbers().filter_map(|number| number.cell).map(distance).sum();
        // Two cells that need more than the count of drops are seen before three cells are.
        let cells = self.numbers().filter(|number| number.cell.is_some()).count();
        (self.searches_whole_cloth(), self.rivals.len(), cells, self.rule, self.gap, spread)
    }

    /// Its place in the reading order of the numbers, where the count of drops comes last.
    pub fn reading_order(&self) -> impl Ord + use<> {
        let place = |number: &Number| number.cell.map_or((usize::MAX, 0), |(x, y)| (y, x));
        let mut places: Vec<_> = self.numbers().map(place).collect();
        places.sort_unstable();
        (places, self.drop.size, self.drop.y, self.drop.x)
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = &Number> {
        [&self.one].into_iter().chain(&self.others)
    }
}
