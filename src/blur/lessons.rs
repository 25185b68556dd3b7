//! Tiny boards that teach one technique each.

use super::generate::stain;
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
            Size::new(11, 5),
            &[(1, 1, Small), (4, 3, Medium), (8, 2, Large)],
        ),
        lesson(
            "Only fit",
            "Where drops overlap, their ink adds up. Start at a tip or a corner, where only one drop fits, and work inward.",
            Size::new(6, 5),
            &[(1, 1, Medium), (3, 2, Large), (2, 3, Small)],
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
