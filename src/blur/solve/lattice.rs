//! Answers in whole numbers that may be negative, and the swaps that lead from one to another.
//!
//! Write the ink and the shapes as polynomials in `x` and `y`. With `p(x) = 1 + x + x²`, a medium
//! drop is `p(x)·p(y)`, so medium drops can make exactly the ink that both factors divide. Small
//! drops along two edges clear the remainders, all but eight numbers, and large drops must clear
//! those. Often they cannot, and then the board has no solution.

use crate::Size;
use crate::blur::{DropSize, InkDrop};

use DropSize::{Large, Medium, Small};

const REMAINDERS: usize = 8;
/// The most spots that a swap changes. Longer ones are hardly ever taken.
const LONGEST_SWAP: usize = 18;

/// Whether any drops can be swapped for others on a cloth. If not, there is at most one answer.
pub(super) fn has_swaps(size: Size) -> bool {
    size.width.min(size.height) >= 5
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
    // From 8x8 up, swaps can move every large drop into one 4x4 corner.
    let reach = |side: usize| if size.width.min(size.height) >= 8 { 6 } else { side - 2 };
    let large: Vec<_> = (2..reach(size.height))
        .flat_map(|y| (2..reach(size.width)).map(move |x| InkDrop { x, y, size: Large }))
        .collect();

    // Each column is some remainders, and then the large drops that add them.
    let column = |mut work: Division, drop: Option<usize>| {
        let mut column = vec![0; REMAINDERS + large.len()];
        if let Some(drop) = drop {
            work.take(large[drop], 1);
            column[REMAINDERS + drop] = 1;
        }
        column[..REMAINDERS].copy_from_slice(&work.divide());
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
                column.iter_mut().zip(&pivot).for_each(|(entry, by)| *entry -= times * by);
            }
            if columns.iter().any(|column| column[row] != 0) {
                columns.push(pivot);
            }
        }
        if target[row] != 0 {
            return None;
        }
    }

    let mut work = Division::new(size, ink);
    large.iter().zip(&target[REMAINDERS..]).for_each(|(&drop, &copies)| work.take(drop, copies));
    work.divide();
    debug_assert!(work.ink.iter().all(|&ink| ink == 0));
    Some(work.counts)
}

#[derive(Clone)]
struct Division {
    size: Size,
    ink: Vec<i64>,
    counts: Vec<i64>,
}

impl Division {
    fn new(size: Size, ink: &[i64]) -> Self {
        Self { size, ink: ink.to_vec(), counts: vec![0; 3 * size.cells()] }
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
        let mut stuck = Vec::with_capacity(REMAINDERS);
        for y in 0..height {
            let [a, b] = remainder(self.ink[y * width..][..width].iter());
            if y + 2 < height {
                self.take(InkDrop { x: 1, y: y + 1, size: Small }, b - a);
                self.take(InkDrop { x: 2, y: y + 1, size: Small }, -a);
            } else {
                stuck.extend([a, b]);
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
                stuck.extend([a, b]);
            }
            for y in 0..height - 2 {
                self.take(InkDrop { x: x + 1, y: y + 1, size: Medium }, self.ink[y * width + x]);
            }
        }
        std::array::from_fn(|n| stuck[n])
    }
}

/// A line of ink modulo `p`, as the `a` and `b` of `a + b·x`.
fn remainder<'a>(line: impl Iterator<Item = &'a i64>) -> [i64; 2] {
    let mut sums = [0; 3];
    line.enumerate().for_each(|(place, ink)| sums[place % 3] += ink);
    [sums[0] - sums[2], sums[1] - sums[2]]
}

/// Drops more or fewer on some spots, which together leave the ink as it was. The
/// centres lie in a 7x7 square, to be moved anywhere on the cloth.
pub(super) type Swap = Vec<(InkDrop, i32)>;

/// Columns and rows from a centre, each with a weight.
type Pattern = &'static [(isize, isize, i32)];

/// The short swaps for a cloth.
///
/// Drops of one size, laid out in the shape of another, leave the same ink as the reverse: nine
/// small drops in a square are five medium drops in a plus. Sums and differences of these three
/// identities give every swap, and some are shorter than the identities themselves.
pub(super) fn swaps(size: Size) -> Vec<Swap> {
    const MIXES: [[i32; 3]; 4] = [[1, 0, 0], [-1, 1, 0], [1, -1, 1], [0, 1, 0]];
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
    if size.width.min(size.height) < 8 {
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
    let mut changes = [[0; SQUARE.cells()]; 3];
    for ((first, second), (weight, pattern)) in PAIRS.into_iter().zip(terms) {
        for (size, layout, sign) in [(first, second, weight), (second, first, -weight)] {
            for &(x, y, by) in pattern {
                for &(dx, dy) in layout.offsets() {
                    let cell = SQUARE.cell((3 + x + dx) as usize, (3 + y + dy) as usize);
                    changes[size as usize][cell] += sign * by;
                }
            }
        }
    }
    let changes = changes.as_flattened().iter().enumerate().filter(|&(_, &by)| by != 0);
    changes.map(|(index, &by)| (drop_at(SQUARE, index), by)).collect()
}
