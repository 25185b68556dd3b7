//! Weighing one number against others, and finding the drops that could make the gap.

use super::clue::{Clue, Fit, Number};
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

    /// The gap, unless there is none, or it can be made without any one of the drops.
    pub fn weigh(self, one: &Clue, others: &[&Clue]) -> Option<Gap> {
        let gap = self.gap(one.number.needs, others.iter().map(|clue| clue.number.needs).sum());
        if gap == 0 {
            return None;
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
                return None;
            }
        }
        let others = others.iter().map(|clue| clue.number).collect();
        Some(Gap { rule: self, one: one.number, others, width: gap, helpers: helpers.collect() })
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

/// A gap between numbers that the drops can only just make, or cannot.
#[derive(Clone, Debug)]
pub(super) struct Gap {
    pub rule: Rule,
    pub one: Number,
    pub others: Vec<Number>,
    pub width: u32,
    pub helpers: Vec<Helper>,
}

impl Gap {
    /// The most that the drops can make of it.
    pub fn supply(&self) -> u32 {
        self.helpers.iter().map(Helper::gives).sum()
    }

    pub fn numbers(&self) -> impl Iterator<Item = &Number> {
        [&self.one].into_iter().chain(&self.others)
    }

    /// Whether the count of drops is one of its numbers.
    pub fn counts_drops(&self) -> bool {
        self.one.cell.is_none()
    }

    /// Whether its drops are known only to miss some cells, so that they might lie anywhere.
    pub fn spans_whole_cloth(&self) -> bool {
        self.counts_drops() && self.rule != Rule::OthersNeedMore
    }

    /// Of two with as many numbers, the lower is easier to see and to check. Two cells that need
    /// more than the count of drops are seen before three cells are.
    pub fn effort(&self) -> impl Ord + use<> {
        (self.spans_whole_cloth(), self.helpers.len(), !self.counts_drops(), self.rule, self.width)
    }
}
