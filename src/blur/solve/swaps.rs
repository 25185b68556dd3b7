//! Swaps: changes to the counts that leave the ink as it was.

use super::lattice::{WIDE_SIDE, drop_at};
use crate::Size;
use crate::blur::{DropSize, InkDrop};

use DropSize::{Large, Medium, Small};

/// The most spots that a swap changes. Longer ones are hardly ever taken.
const LONGEST_SWAP: usize = 18;

/// How many drops to add or remove on each of some spots. The centres lie in a 7x7 square, to be
/// moved anywhere on the cloth.
pub(super) type Swap = Vec<(InkDrop, i32)>;

/// Columns and rows from a centre, each with a weight.
type Pattern = &'static [(isize, isize, i32)];

/// The short swaps for a cloth.
///
/// Drops of one size, laid out in the shape of another, leave the same ink as the reverse: nine
/// small drops in a square are five medium drops in a plus. Sums and differences of these three
/// identities give every swap, and some are shorter than the identities themselves.
pub(super) fn swaps(size: Size) -> Vec<Swap> {
    // The weight of each identity.
    const MIXES: [[i32; 3]; 4] = [[1, 0, 0], [-1, 1, 0], [1, -1, 1], [0, 1, 0]];
    // A mix alone, or minus copies of itself moved by one cell.
    const DIFFERENCES: [Pattern; 6] = [
        &[(0, 0, 1)],
        &[(0, 0, 1), (1, 0, -1)],
        &[(0, 0, 1), (0, 1, -1)],
        &[(0, 0, 1), (1, 1, -1)],
        &[(1, 0, 1), (0, 1, -1)],
        &[(0, 0, 1), (1, 0, -1), (0, 1, -1), (1, 1, 1)],
    ];
    let mixed =
        |mix: [i32; 3]| DIFFERENCES.map(|pattern| combine(mix.map(|weight| (weight, pattern))));
    let mut swaps: Vec<_> = MIXES.into_iter().flat_map(mixed).collect();
    swaps.retain(|swap| swap.len() <= LONGEST_SWAP && swap.iter().all(|(_, by)| by.abs() == 1));

    // On a narrow cloth, large drops move only by a sum whose outer columns or rows cancel.
    if size.width.min(size.height) < WIDE_SIDE {
        let sides: Pattern = &[(1, 0, 1), (-1, 0, 1), (0, 1, 1), (0, -1, 1)];
        let lines: [Pattern; 2] =
            [&[(0, -1, 1), (0, 0, 1), (0, 1, 1)], &[(-1, 0, 1), (0, 0, 1), (1, 0, 1)]];
        swaps.extend(lines.map(|line| combine([(-1, sides), (1, line), (-1, DIFFERENCES[0])])));
    }
    swaps
}

/// The sum of the three identities, each repeated in a pattern and times a weight.
fn combine(terms: [(i32, Pattern); 3]) -> Swap {
    const PAIRS: [(DropSize, DropSize); 3] = [(Small, Medium), (Small, Large), (Medium, Large)];
    const SQUARE: Size = Size::new(7, 7);
    const CENTRE: isize = 3;
    let mut changes = [[0; SQUARE.cells()]; 3];
    for ((first, second), (weight, pattern)) in PAIRS.into_iter().zip(terms) {
        for (size, layout, sign) in [(first, second, weight), (second, first, -weight)] {
            for &(x, y, by) in pattern {
                for &(dx, dy) in layout.offsets() {
                    let cell = SQUARE.cell((CENTRE + x + dx) as usize, (CENTRE + y + dy) as usize);
                    changes[size as usize][cell] += sign * by;
                }
            }
        }
    }
    let changes = changes.as_flattened().iter().enumerate().filter(|&(_, &by)| by != 0);
    changes.map(|(index, &by)| (drop_at(SQUARE, index), by)).collect()
}
