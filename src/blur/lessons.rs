//! Tiny boards that teach one technique each.

use super::stain::stain;
use super::{Board, DropSize, InkDrop};
use crate::Size;

/// A board, and what to know before trying it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    pub board: Board,
}

/// The lessons, in the order to take them.
pub(crate) fn lessons() -> Vec<Lesson> {
    use DropSize::{Large, Medium, Small};
    vec![
        lesson(
            "Three shapes",
            "Each drop adds 1 to the cells that it covers. Pick a size with 1, 2 or 3, and place it on the middle of its stain.",
            Size::new(9, 8),
            &[(1, 1, Small), (2, 6, Medium), (6, 3, Large)],
        ),
        lesson(
            "Only fit",
            "Where drops overlap, their ink adds up. Look for a corner or a tip that only one drop can cover, place that drop, and look again.",
            Size::new(6, 5),
            &[(1, 1, Medium), (2, 2, Small), (3, 2, Medium), (4, 3, Small)],
        ),
        lesson(
            "Two tips",
            "A tip may be a small drop or a large one. But two small drops would both ink the cell between their tips: if it is too light for that, the drop is large.",
            Size::new(7, 6),
            &[(2, 2, Large), (4, 3, Large)],
        ),
        lesson(
            "Darker neighbour",
            "This looks like a large drop, but is it? If a cell is darker than its neighbour, some drop covers it and misses the neighbour. Often only one can.",
            Size::new(5, 5),
            &[(2, 1, Small), (1, 2, Small), (3, 2, Small), (2, 3, Small)],
        ),
        lesson(
            "Spoken for",
            "Any drop over a corner of the dark square also covers its centre, and both have 3. So the centre has no ink to spare for a small drop at a tip.",
            Size::new(5, 5),
            &[(2, 2, Medium), (2, 2, Medium), (2, 2, Large)],
        ),
    ]
}

fn lesson(
    title: &'static str,
    text: &'static str,
    size: Size,
    drops: &[(usize, usize, DropSize)],
) -> Lesson {
    let drops: Vec<_> = drops.iter().map(|&(x, y, size)| InkDrop { x, y, size }).collect();
    Lesson { title, text, board: stain(size, &drops) }
}
