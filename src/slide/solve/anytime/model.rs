//! The learned values that score a position, and the features that they weigh.
//!
//! A score is a sum of small terms, so that a move changes few of them. Each tile adds a function
//! of its way home. Each 3×3 window adds the output of a network with one hidden layer, which sees
//! roughly where its nine tiles want to go. Both vary smoothly over the board. Lower is better.

use std::array;

use crate::Size;

/// The hidden units of a window's network.
pub const UNITS: usize = 32;
/// The cells of a window, in reading order.
pub const SLOTS: usize = 9;
/// The functions of a tile's way home. See [`travel`].
pub const TRAVELS: usize = 8;

/// The longest way along an axis in each bucket but the last.
const BUCKET_ENDS: [i8; 6] = [0, 1, 2, 3, 5, 9];
/// The buckets along an axis, for ways of either sign.
pub const BUCKETS: usize = 2 * BUCKET_ENDS.len() + 1;

/// What the network sees in a cell, named by where its input values start.
pub type Class = u16;
pub const PER_CLASS: usize = SLOTS * UNITS;
/// The class of a cell off the board. Lower classes are tiles.
pub const WALL: Class = (BUCKETS * BUCKETS * PER_CLASS) as Class;
/// The class of the gap. It has no values: the biases stand in for them.
pub const GAP: Class = WALL + PER_CLASS as Class;

/// Values that vary over the board are kept on a square of this side, and interpolated.
const KNOTS: usize = 6;

/// Where the groups of one knot's values start.
pub const BIAS: usize = 0;
pub const OUTPUT: usize = UNITS;
pub const TRAVEL: usize = 2 * UNITS;
pub const PER_KNOT: usize = TRAVEL + TRAVELS;

/// A model is its input values, by class, slot and unit, and then its knots.
pub const INPUTS: usize = GAP as usize;
pub const VALUES: usize = INPUTS + KNOTS * KNOTS * PER_KNOT;

/// Inputs are stored as `i8` and knots as `i16`, in these fractions of one.
pub const INPUT_SCALE: f32 = 64.0;
pub const KNOT_SCALE: f32 = 1024.0;

/// A tile's goal minus its place, in columns and rows.
pub type Way = [i8; 2];

#[inline]
pub fn class([dx, dy]: Way) -> Class {
    static BUCKET: [u8; 256] = {
        let mut table = [BUCKET_ENDS.len() as u8; 256];
        let (mut length, mut bucket) = (1, 0);
        while length < 128 {
            if bucket < BUCKET_ENDS.len() && length > BUCKET_ENDS[bucket] as usize {
                bucket += 1;
            }
            table[length] += bucket as u8;
            table[256 - length] -= bucket as u8;
            length += 1;
        }
        table
    };
    let bucket = |length: i8| usize::from(BUCKET[usize::from(length as u8)]);
    ((bucket(dy) * BUCKETS + bucket(dx)) * PER_CLASS) as Class
}

/// Functions of a tile's way home, scaled by `per_side` so that a move changes each by about one.
/// Square roots, unlike other powers, round alike on every platform.
#[inline]
pub fn travel(way: Way, per_side: f32) -> [f32; TRAVELS] {
    let [dx, dy] = way.map(f32::from);
    let length = (dx * dx + dy * dy).sqrt();
    let share = length * per_side;
    [dx.abs(), dy.abs(), dx, dy, length.sqrt(), length, length * share, length * share * share]
}

pub fn per_side(size: Size) -> f32 {
    1.0 / size.width.max(size.height) as f32
}

/// Where the values of a class in a slot start.
#[inline]
pub fn input(class: Class, slot: usize) -> usize {
    usize::from(class) + slot * UNITS
}

/// Where the four knots around a cell start, and the share that each has in it.
#[inline]
pub fn knots(size: Size, cell: usize) -> [(usize, f32); 4] {
    let (x, y) = size.xy(cell);
    let reach = (size.width.max(size.height) - 1) as f32;
    let [columns, rows] = [size.width - 1 - x, size.height - 1 - y].map(|from_corner| {
        let place = (from_corner * (KNOTS - 1)) as f32 / reach;
        let knot = (place as usize).min(KNOTS - 2);
        let past = place - knot as f32;
        [(knot, 1.0 - past), (knot + 1, past)]
    });
    array::from_fn(|corner| {
        let ((column, across), (row, down)) = (columns[corner % 2], rows[corner / 2]);
        (INPUTS + (row * KNOTS + column) * PER_KNOT, across * down)
    })
}

/// The value that plays this one's part on a board mirrored in its diagonal. The two are equal,
/// which halves both the file and what there is to learn.
pub fn mirror(index: usize) -> usize {
    let flip = |cell: usize, side: usize| cell % side * side + cell / side;
    if let Some(index) = index.checked_sub(INPUTS) {
        let value = match index % PER_KNOT {
            value if value < TRAVEL + 4 => value ^ 1,
            value => value,
        };
        return INPUTS + flip(index / PER_KNOT, KNOTS) * PER_KNOT + value;
    }
    let (class, slot) = (index / PER_CLASS, index / UNITS % SLOTS);
    let class = if index >= usize::from(WALL) { class } else { flip(class, BUCKETS) };
    input((class * PER_CLASS) as Class, flip(slot, 3)) + ((index % UNITS) ^ 1)
}

/// The values that a file holds, in order.
pub fn stored() -> impl Iterator<Item = usize> {
    (0..VALUES).filter(|&index| index <= mirror(index))
}

#[derive(Clone)]
pub struct Model {
    pub values: Vec<f32>,
}

impl Model {
    /// Reads what the trainer wrote. `None` if the length is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut bytes = bytes.iter().copied();
        let mut values = vec![0.0; VALUES];
        for index in stored() {
            values[index] = if index < INPUTS {
                f32::from(bytes.next()? as i8) / INPUT_SCALE
            } else {
                f32::from(i16::from_le_bytes([bytes.next()?, bytes.next()?])) / KNOT_SCALE
            };
            values[mirror(index)] = values[index];
        }
        bytes.next().is_none().then_some(Self { values })
    }

    /// `N` of a knot's values from `group` on, interpolated between [`knots`].
    #[inline(always)]
    pub fn blend<const N: usize>(&self, knots: &[(usize, f32); 4], group: usize) -> [f32; N] {
        let mut blend = [0.0; N];
        for &(knot, share) in knots {
            for (sum, value) in blend.iter_mut().zip(&self.values[knot + group..][..N]) {
                *sum += share * value;
            }
        }
        blend
    }
}
