//! The learned values that score a position, and the features that they weigh.
//!
//! A score is a sum of small terms, so that a move changes few of them. Each tile adds a function
//! of its offset from home. Each 3×3 window adds the output of a network with one hidden layer,
//! whose inputs are the rounded offsets of its nine tiles. The weights of both vary smoothly over
//! the board. Lower is better.

use std::array;

use crate::Size;

/// The hidden units of a window's network.
pub const UNITS: usize = 32;
/// The cells of a window, in reading order.
pub const SLOTS: usize = 9;
/// The number of features of a tile. See [`tile_features`].
pub const TILE_FEATURES: usize = 8;

/// The longest offset along an axis in each bucket but the last.
const BUCKET_ENDS: [i8; 6] = [0, 1, 2, 3, 5, 9];
/// The buckets along an axis, for offsets of either sign.
pub const BUCKETS: usize = 2 * BUCKET_ENDS.len() + 1;

/// A cell's input to the network: a wall, the gap, or a tile's pair of buckets. Its value is the
/// index at which its input weights start.
pub type Class = u16;
pub const PER_CLASS: usize = SLOTS * UNITS;
/// The class of a cell off the board. Lower classes are tiles.
pub const WALL: Class = (BUCKETS * BUCKETS * PER_CLASS) as Class;
/// The class of the gap. It has no weights, since the biases can express the same.
pub const GAP: Class = WALL + PER_CLASS as Class;

/// Values that vary over the board are stored at `KNOTS` × `KNOTS` points, and interpolated.
const KNOTS: usize = 6;

/// Where the groups of one knot's values start.
pub const BIAS: usize = 0;
pub const OUTPUT: usize = UNITS;
pub const FEATURE_WEIGHTS: usize = 2 * UNITS;
pub const PER_KNOT: usize = FEATURE_WEIGHTS + TILE_FEATURES;

/// A model is its input values, by class, slot and unit, and then its knots.
pub const INPUTS: usize = GAP as usize;
pub const VALUES: usize = INPUTS + KNOTS * KNOTS * PER_KNOT;

/// Inputs are stored as `i8` and knots as `i16`, after multiplying by these.
pub const INPUT_SCALE: f32 = 64.0;
pub const KNOT_SCALE: f32 = 1024.0;

/// A tile's home minus its position, in columns and rows.
pub type Offset = [i8; 2];

/// The class of a tile with this offset.
#[inline]
pub fn class([dx, dy]: Offset) -> Class {
    // Indexed by the offset as a byte, so negative offsets are in the upper half.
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

/// A tile's features: functions of its offset, scaled by `per_side` so that a move changes each by
/// about one. Square roots, unlike other powers, round the same on every platform.
#[inline]
pub fn tile_features(offset: Offset, per_side: f32) -> [f32; TILE_FEATURES] {
    let [dx, dy] = offset.map(f32::from);
    let length = (dx * dx + dy * dy).sqrt();
    let share = length * per_side;
    [dx.abs(), dy.abs(), dx, dy, length.sqrt(), length, length * share, length * share * share]
}

/// The reciprocal of the longer side.
pub fn per_side(size: Size) -> f32 {
    1.0 / size.width.max(size.height) as f32
}

/// Where the values of a class in a slot start.
#[inline]
pub fn input(class: Class, slot: usize) -> usize {
    usize::from(class) + slot * UNITS
}

/// The index and the interpolation weight of each of the four knots around a cell.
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

/// The index of the corresponding value on a board mirrored in its diagonal. The two values are
/// equal, which halves both the file and what there is to learn.
pub fn mirror(index: usize) -> usize {
    let flip = |cell: usize, side: usize| cell % side * side + cell / side;
    if let Some(index) = index.checked_sub(INPUTS) {
        let value = match index % PER_KNOT {
            // Hidden units, and a tile's first four features, come in pairs that mirroring swaps.
            value if value < FEATURE_WEIGHTS + 4 => value ^ 1,
            value => value,
        };
        return INPUTS + flip(index / PER_KNOT, KNOTS) * PER_KNOT + value;
    }
    let (class, slot) = (index / PER_CLASS, index / UNITS % SLOTS);
    let class = if index >= usize::from(WALL) { class } else { flip(class, BUCKETS) };
    input((class * PER_CLASS) as Class, flip(slot, 3)) + ((index % UNITS) ^ 1)
}

/// The indices of the values that a file holds, in order.
pub fn stored() -> impl Iterator<Item = usize> {
    (0..VALUES).filter(|&index| index <= mirror(index))
}

#[derive(Clone)]
pub struct ScoreModel {
    pub values: Vec<f32>,
}

impl ScoreModel {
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
