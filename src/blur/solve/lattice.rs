//! Signed answers: counts that make the right ink, but may be negative.
//!
//! Write the ink and the shapes as polynomials in `x` and `y`. With `p(x) = 1 + x + x²`, a medium
//! drop is `p(x)·p(y)`, so medium drops can make exactly the ink that both factors divide. Small
//! drops along two edges clear the remainders, all but eight numbers, and large drops must clear
//! those. Often they cannot, and then the board has no solution.

use crate::Size;
use crate::blur::{DropSize, InkDrop};

use DropSize::{Large, Medium, Small};

/// The numbers that small and medium drops cannot clear: two each for two rows and two columns.
const REMAINDERS: usize = 8;
/// The smallest swap covers a square of this side.
const MIN_SWAP_SIDE: usize = 5;
/// On a cloth with both sides this long, short swaps can move large drops anywhere.
pub(super) const WIDE_SIDE: usize = 8;

/// Whether any drops can be swapped for others on a cloth. If not, there is at most one answer.
pub(super) fn has_swaps(size: Size) -> bool {
    size.width.min(size.height) >= MIN_SWAP_SIDE
}

/// Where a drop's count is kept: one plane a size, each in reading order of the centres.
pub(super) fn index(size: Size, drop: InkDrop) -> usize {
    drop.size as usize * size.cells() + size.cell(drop.x, drop.y)
}

pub(super) fn drop_at(size: Size, index: usize) -> InkDrop {
    let (x, y) = size.xy(index % size.cells());
    InkDrop { x, y, size: DropSize::ALL[index / size.cells()] }
}

/// Counts that make exactly `ink`, however many drops and however negative. `None` proves that
/// there are none. The cloth must have swaps.
pub(super) fn signed_answer(size: Size, ink: &[i64]) -> Option<Vec<i64>> {
    // On a wide cloth, swaps can move every large drop into one 4x4 corner.
    let end = |side: usize| if size.width.min(size.height) >= WIDE_SIDE { 6 } else { side - 2 };
    let large: Vec<_> = (2..end(size.height))
        .flat_map(|y| (2..end(size.width)).map(move |x| InkDrop { x, y, size: Large }))
        .collect();

    // Each column is some remainders, and then the large drops that add them.
    let column = |mut division: Division, drop: Option<usize>| {
        let mut column = vec![0; REMAINDERS + large.len()];
        if let Some(drop) = drop {
            division.take(large[drop], 1);
            column[REMAINDERS + drop] = 1;
        }
        column[..REMAINDERS].copy_from_slice(&division.divide());
        column
    };
    let clean = Division::new(size, &vec![0; size.cells()]);
    let mut columns: Vec<_> = (0..large.len()).map(|n| column(clean.clone(), Some(n))).collect();
    let mut target = column(Division::new(size, ink), None);
    for row in 0..REMAINDERS {
        // Euclid's algorithm, on whole columns.
        while let Some(least) = (0..columns.len())
            .filter(|&n| columns[n][row] != 0)
            .min_by_key(|&n| columns[n][row].abs())
        {
            let pivot = columns.swap_remove(least);
            for column in columns.iter_mut().chain([&mut target]) {
                let times = column[row] / pivot[row];
                for (entry, by) in column.iter_mut().zip(&pivot) {
                    *entry -= times * by;
                }
            }
            if columns.iter().any(|column| column[row] != 0) {
                columns.push(pivot);
            }
        }
        if target[row] != 0 {
            return None;
        }
    }

    let mut division = Division::new(size, ink);
    for (&drop, &copies) in large.iter().zip(&target[REMAINDERS..]) {
        division.take(drop, copies);
    }
    division.divide();
    debug_assert!(division.ink.iter().all(|&ink| ink == 0));
    Some(division.counts)
}

/// Polynomial long division: the ink still to divide, and the drops taken away so far.
#[derive(Clone)]
struct Division {
    size: Size,
    ink: Vec<i64>,
    counts: Vec<i64>,
}

impl Division {
    fn new(size: Size, ink: &[i64]) -> Self {
        Self { size, ink: ink.to_vec(), counts: vec![0; DropSize::ALL.len() * size.cells()] }
    }

    fn take(&mut self, drop: InkDrop, copies: i64) {
        if copies != 0 {
            self.counts[index(self.size, drop)] += copies;
            for &(dx, dy) in drop.size.offsets() {
                let (x, y) = (drop.x.wrapping_add_signed(dx), drop.y.wrapping_add_signed(dy));
                self.ink[self.size.cell(x, y)] -= copies;
            }
        }
    }

    /// Takes small and medium drops away, and returns what stops them from clearing the cloth.
    fn divide(&mut self) -> [i64; REMAINDERS] {
        let Size { width, height } = self.size;
        let mut remainders = Vec::with_capacity(REMAINDERS);
        for y in 0..height {
            let [a, b] = remainder(self.ink[y * width..][..width].iter());
            if y + 2 < height {
                self.take(InkDrop { x: 1, y: y + 1, size: Small }, b - a);
                self.take(InkDrop { x: 2, y: y + 1, size: Small }, -a);
            } else {
                remainders.extend([a, b]);
            }
        }
        for x in 0..width - 2 {
            let [a, b] = remainder(self.ink[x..].iter().step_by(width));
            if x + 4 < width {
                // Three in a row are a multiple of p(x), so the rows stay divisible.
                for x in x + 1..=x + 3 {
                    self.take(InkDrop { x, y: 1, size: Small }, b - a);
                    self.take(InkDrop { x, y: 2, size: Small }, -a);
                }
            } else {
                remainders.extend([a, b]);
            }
            for y in 0..height - 2 {
                self.take(InkDrop { x: x + 1, y: y + 1, size: Medium }, self.ink[y * width + x]);
            }
        }
        std::array::from_fn(|n| remainders[n])
    }
}

/// A line of ink modulo `p`, as the `a` and `b` of `a + b·x`.
fn remainder<'a>(line: impl Iterator<Item = &'a i64>) -> [i64; 2] {
    let mut sums = [0; 3];
    for (place, ink) in line.enumerate() {
        sums[place % 3] += ink;
    }
    [sums[0] - sums[2], sums[1] - sums[2]]
}
