//! Which cells fade: along folds, and in worn patches that repeat across the cloth.

use super::symmetry::{Symmetry, from_middle};
use crate::Size;
use crate::rng::Rng;

/// Patches are added until this many of each 100 cells are faded.
const FADED_PER_100_CELLS: usize = 28;
/// The most cells in a patch. A larger one could hide a whole drop.
const MAX_PATCH: usize = 3;
/// On a cloth with a shorter side than this, folds would leave too little to read.
const MIN_FOLDED_SIDE: usize = 6;

#[derive(Clone, Copy)]
enum Folds {
    None,
    /// Folded in three from side to side.
    Upright,
    /// Folded in three from top to bottom.
    Across,
    /// Folded from corner to corner, both ways.
    Diagonal,
    /// The corners folded to the middle.
    Envelope,
}

impl Folds {
    const ALL: [Self; 5] =
        [Self::None, Self::Upright, Self::Across, Self::Diagonal, Self::Envelope];

    fn run_through(self, size: Size, cell: usize) -> bool {
        let (across, down) = from_middle(size, cell);
        let shorter = size.width.min(size.height);
        match self {
            Self::None => false,
            Self::Upright => across / 2 == size.width / 6,
            Self::Across => down / 2 == size.height / 6,
            Self::Diagonal => across / 2 == down / 2,
            Self::Envelope => across / 2 + down / 2 == shorter * 2 / 5,
        }
    }
}

/// For each cell, whether it is faded.
pub(super) fn pattern(size: Size, rng: &mut Rng) -> Vec<bool> {
    let can_fold = size.width.min(size.height) >= MIN_FOLDED_SIDE;
    let folds = if can_fold { Folds::ALL[rng.below(Folds::ALL.len())] } else { Folds::None };
    let mut is_faded: Vec<_> =
        (0..size.cells()).map(|cell| folds.run_through(size, cell)).collect();

    // One symmetry, or all of them at once.
    let one = rng.below(Symmetry::ALL.len() + usize::from(can_fold));
    let symmetries = Symmetry::ALL.get(one..=one).unwrap_or(&Symmetry::ALL);
    let wanted = (size.cells() * FADED_PER_100_CELLS).div_ceil(100);
    let (mut cell, mut patch_left) = (0, 0);
    while is_faded.iter().filter(|&&is_faded| is_faded).count() < wanted {
        if patch_left == 0 {
            cell = rng.below(size.cells());
            patch_left = 1 + rng.below(MAX_PATCH);
        }
        is_faded[cell] = true;
        for symmetry in symmetries {
            let (x, y) = symmetry.image(size, size.xy(cell));
            is_faded[size.cell(x, y)] = true;
        }
        let (dx, dy) = [(1, 0), (-1, 0), (0, 1), (0, -1)][rng.below(4)];
        cell = size.offset(cell, dx, dy).unwrap_or(cell);
        patch_left -= 1;
    }
    is_faded
}
