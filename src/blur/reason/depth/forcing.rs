//! A drop that a few numbers cannot do without.

use super::clue::Number;
use super::gap::Gap;
use crate::blur::InkDrop;

#[derive(Clone, Debug)]
pub(in crate::blur) struct Forcing {
    pub drop: InkDrop,
    /// At least this many lie there.
    pub copies: u32,
    /// The other drops cannot make this.
    pub(super) gap: Gap,
}

impl Forcing {
    pub(super) fn all_from(gap: &Gap) -> impl Iterator<Item = Self> {
        gap.helpers.iter().filter_map(|helper| {
            let missing = gap.width.saturating_sub(gap.supply() - helper.gives());
            let copies = missing.div_ceil(helper.each);
            (copies > 0).then(|| Self { drop: helper.drop, copies, gap: gap.clone() })
        })
    }

    pub fn depth(&self) -> usize {
        self.gap.numbers().count()
    }

    /// Whether the count of drops is one of its numbers.
    pub fn counts_drops(&self) -> bool {
        self.gap.counts_drops()
    }

    /// Whether it weighs at most this many other drops, and looks at only a part of the cloth.
    pub fn is_plain(&self, rivals: usize) -> bool {
        self.gap.helpers.len() <= 1 + rivals && !self.gap.spans_whole_cloth()
    }

    /// Of two with the same depth, the lower is easier to see and to check.
    pub fn effort(&self) -> impl Ord + use<> {
        let distance = |(x, y): (usize, usize)| x.abs_diff(self.drop.x) + y.abs_diff(self.drop.y);
        let spread: usize = self.gap.numbers().filter_map(|number| number.cell).map(distance).sum();
        (self.gap.effort(), spread)
    }

    /// Its place in the reading order of the numbers, where the count of drops comes last.
    pub fn reading_order(&self) -> impl Ord + use<> {
        let place = |number: &Number| number.cell.map_or((usize::MAX, 0), |(x, y)| (y, x));
        let mut places: Vec<_> = self.gap.numbers().map(place).collect();
        places.sort_unstable();
        (places, self.drop.size, self.drop.y, self.drop.x)
    }
}
