//! Boards with one number on each line.

use super::layout::{board_of, tile};
use crate::Size;
use crate::slide::SIDES;
use crate::text::{Row, Scanner};

/// Whether such a board starts here. A count and a side could be the first two lines, and longer
/// words are more likely rows with nothing between their tiles.
pub(super) fn starts(scanner: &mut Scanner, first: &Row, size: Option<Size>) -> bool {
    let is_short = |row: &Row| is_one_tile(row) && row.run().is_none();
    let is_large = size.is_some_and(|size| size.cells() > 100);
    is_one_tile(first)
        && (0..3).all(|place| scanner.row(place).is_some_and(is_one_tile))
        && (is_large || (1..3).any(|place| scanner.row(place).is_some_and(is_short)))
}

/// The board's lines, without any side above them. A side or `size` says where a good board ends.
pub(super) fn read_rows(scanner: &mut Scanner, first: Row, size: Option<Size>) -> Vec<Row> {
    let with_side = first.number().map(|side| (side as usize).saturating_pow(2).saturating_add(1));
    let mut rows = vec![first];
    while rows.len() <= SIDES.end().pow(2)
        && let Some(row) = scanner.take_row_if(is_one_tile)
    {
        rows.push(row);
        if with_side == Some(rows.len()) && board_of(&rows[1..], size).is_ok() {
            break;
        }
        if size.is_some_and(|size| size.cells() == rows.len()) && board_of(&rows, size).is_ok() {
            return rows;
        }
    }
    rows.split_off(usize::from(with_side == Some(rows.len())))
}

fn is_one_tile(row: &Row) -> bool {
    !row.continues && row.single().is_some_and(|cell| cell.len() <= 5 && tile(cell).is_some())
}
