//! Numbers above the boards that describe them: how many there are, or what shape. Each is held
//! to its word, so that a stray row cannot pass for one.

use super::error::{Cause, ReadError};
use super::row::{Row, number};
use crate::Size;

#[derive(Debug, Default)]
pub(crate) struct Headings {
    /// The boards read so far, good or bad.
    pub boards: usize,
    /// The line that says how many there will be, and that number.
    count: Option<(usize, usize)>,
    /// The same for the next board's sides, which may be in either order.
    shape: Option<(usize, Size)>,
}

impl Headings {
    pub fn expect_count(&mut self, row: &Row, count: u32) {
        self.count = Some((row.line, count as usize));
    }

    pub fn has_count(&self) -> bool {
        self.count.is_some()
    }

    /// Takes a row of two numbers as a shape, if the row `below` has a length that fits it.
    pub fn take_shape(&mut self, row: &Row, below: usize) -> bool {
        let mut sides = row.cells().map(|cell| number(cell).map(|side| side as usize));
        let (2, Some(Some(width)), Some(Some(height))) = (row.len(), sides.next(), sides.next())
        else {
            return false;
        };
        let size = Size::new(width, height);
        // With an empty cell beside them, or a row of two below, they may be tiles.
        let may_be_tiles = width != height && (below == 2 || row.slots().count() > 2);
        let fits = width.min(height) > 1 && [width, height, size.cells()].contains(&below);
        if fits && !may_be_tiles {
            self.shape = Some((row.line, size));
        }
        fits && !may_be_tiles
    }

    /// Counts a board, and holds it to any shape that stood above it.
    pub fn check<B>(
        &mut self,
        board: Result<B, ReadError>,
        size_of: fn(&B) -> Size,
    ) -> Result<B, ReadError> {
        self.boards += 1;
        let board = match (board, self.shape.take()) {
            (Ok(board), Some((line, stated))) => match size_of(&board) {
                found if found == stated || found == stated.transposed() => Ok(board),
                found => Err(ReadError::at(line, Cause::ShapeDiffers { stated, found })),
            },
            (board, _) => board,
        };
        // A bad board may count as two, and one fault must give one error.
        self.count = self.count.filter(|_| board.is_ok());
        board
    }

    /// At the end of the input, the error if it did not have as many boards as it said.
    pub fn finish(&mut self) -> Option<ReadError> {
        let (line, stated) = self.count.take().filter(|&(_, count)| count != self.boards)?;
        Some(ReadError::at(line, Cause::CountDiffers { stated, found: self.boards }))
    }
}
