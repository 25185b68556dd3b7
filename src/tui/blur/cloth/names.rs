//! What cells and drops are called on screen. A cell is a letter and a number from 1, as in `h3`.

use crate::blur::{DropSize, InkDrop};

/// No playable cloth is wider than the alphabet.
pub(crate) fn column(x: usize) -> char {
    ('a'..='z').nth(x).unwrap_or('?')
}

pub(crate) fn cell((x, y): (usize, usize)) -> String {
    format!("{}{}", column(x), y + 1)
}

/// A drop by its size and its centre, as in `◆h3`.
pub(crate) fn drop(drop: InkDrop) -> String {
    format!("{}{}", sign(drop.size), cell((drop.x, drop.y)))
}

/// A drop that is pencilled in. Its ASCII sign is a letter, which would run into the cell's name.
pub(crate) fn pencilled(pencilled: InkDrop, is_ascii: bool) -> String {
    if is_ascii {
        format!("{}?", drop(pencilled))
    } else {
        format!("{}{}", pencil_sign(pencilled.size, false), cell((pencilled.x, pencilled.y)))
    }
}

pub(crate) fn sign(size: DropSize) -> char {
    ['+', '■', '◆'][size as usize]
}

/// The sign of a drop that is pencilled in.
pub(crate) fn pencil_sign(size: DropSize, is_ascii: bool) -> char {
    (if is_ascii { ['s', 'm', 'l'] } else { ['○', '□', '◇'] })[size as usize]
}
