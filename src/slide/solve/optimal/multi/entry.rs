//! What a table's byte holds: the steps to the goal, for each axis that a solution may end along.
//!
//! Two more steps can always change the ending, so the two counts differ by at most 2. The high bits
//! hold the count for a sideways ending, and the low bits the difference.

use crate::slide::Axis;

const DIFFERENCE_BITS: u8 = 3;
const DIFFERENCE_MASK: u8 = (1 << DIFFERENCE_BITS) - 1;

/// Keeps the difference from being negative.
const DIFFERENCE_OFFSET: u8 = 3;

pub const MAX_STEPS: u8 = u8::MAX >> DIFFERENCE_BITS;
pub const GOAL: u8 = DIFFERENCE_OFFSET;

/// An entry is the sum of the codes of its two counts.
pub fn code(ending: Axis, steps: u8) -> u8 {
    match ending {
        Axis::Horizontal => (steps << DIFFERENCE_BITS) - steps,
        Axis::Vertical => steps + DIFFERENCE_OFFSET,
    }
}

/// Tells whether an entry may be exactly `moves` from the goal. The first of them is sideways, so an
/// even number ends with a vertical one.
pub fn is_within(moves: u8) -> impl Fn(u8) -> bool {
    let (mask, offset) =
        if moves.is_multiple_of(2) { (DIFFERENCE_MASK, DIFFERENCE_OFFSET) } else { (0, 0) };
    move |entry| (entry >> DIFFERENCE_BITS) + (entry & mask) <= moves / 2 + offset
}
