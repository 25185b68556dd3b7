//! The overall shape of a stain: one blot or several, a ring, or two halves that match.

use super::symmetry::{Symmetry, from_middle};
use super::{Layout, OVERLAP_DISTANCE};
use crate::Size;
use crate::blur::{DropSize, InkDrop};
use crate::rng::Rng;

/// On a cloth with a shorter side than this, every cell is needed.
const MIN_SHAPED_SIDE: usize = 9;
/// From this side up there is room for four blots.
const MIN_QUARTERED_SIDE: usize = 14;

#[derive(Clone, Copy)]
enum Outline {
    Blot,
    Ring,
    /// Two blots, or four on a large cloth.
    Blots,
}

impl Outline {
    fn keeps_clean(self, size: Size, cell: usize) -> bool {
        let ((x, y), (across, down)) = (size.xy(cell), from_middle(size, cell));
        let shorter = size.width.min(size.height);
        match self {
            Self::Blot => false,
            Self::Ring => across + down <= shorter / 3,
            Self::Blots if shorter >= MIN_QUARTERED_SIDE => across <= 1 || down <= 1,
            Self::Blots => x + y == (size.width + size.height) / 2 - 1,
        }
    }
}

pub(super) struct Composition {
    size: Size,
    /// The drops that keep to the outline. There is at least one.
    allowed: Vec<InkDrop>,
    /// If there is one, each drop of a layout stands for two.
    symmetry: Option<Symmetry>,
}

impl Composition {
    /// One blot, anywhere on the cloth.
    pub fn free(size: Size) -> Self {
        Self::new(size, Outline::Blot, None)
    }

    /// `may_pair` says that the number of drops can be even.
    pub fn random(size: Size, may_pair: bool, rng: &mut Rng) -> Self {
        if size.width.min(size.height) < MIN_SHAPED_SIDE {
            return Self::free(size);
        }
        let outline = [Outline::Blot, Outline::Ring, Outline::Blots][rng.below(3)];
        let symmetry = match outline {
            // No other symmetry keeps the lane between two blots clean.
            Outline::Blots => Symmetry::HalfTurn,
            Outline::Blot | Outline::Ring => Symmetry::ALL[rng.below(Symmetry::ALL.len())],
        };
        Self::new(size, outline, (may_pair && rng.below(3) == 0).then_some(symmetry))
    }

    fn new(size: Size, outline: Outline, symmetry: Option<Symmetry>) -> Self {
        let at = |(x, y)| DropSize::ALL.map(|size| InkDrop { x, y, size });
        let is_allowed = |drop: &InkDrop| {
            drop.lies_on(size) && !drop.cells(size).any(|cell| outline.keeps_clean(size, cell))
        };
        let allowed =
            (0..size.cells()).flat_map(|cell| at(size.xy(cell))).filter(is_allowed).collect();
        Self { size, allowed, symmetry }
    }

    /// How many drops on the cloth each drop of a layout stands for.
    pub fn repeats(&self) -> u32 {
        if self.symmetry.is_some() { 2 } else { 1 }
    }

    pub fn random_drop(&self, rng: &mut Rng) -> InkDrop {
        self.allowed[rng.below(self.allowed.len())]
    }

    /// `other` must be one of this composition's drops.
    pub fn random_drop_near(&self, other: InkDrop, rng: &mut Rng) -> InkDrop {
        let is_near = |drop: &&InkDrop| {
            drop.x.abs_diff(other.x).max(drop.y.abs_diff(other.y)) <= OVERLAP_DISTANCE
        };
        let near: Vec<_> = self.allowed.iter().filter(is_near).collect();
        *near[rng.below(near.len())]
    }

    /// The piles on the cloth that a layout stands for.
    pub fn piles(&self, layout: &Layout) -> Layout {
        let images = layout.iter().filter_map(|&(drop, copies)| {
            let (x, y) = self.symmetry?.image(self.size, (drop.x, drop.y));
            Some((InkDrop { x, y, ..drop }, copies))
        });
        layout.iter().copied().chain(images).collect()
    }
}
