//! Numbers above the boards that say how many there are, or what shape. Each is checked against
//! the boards, so that a stray row cannot pass for one.

use super::cell_or_prose::number;
use super::error::{ReadError, ShapeError};
use super::row::Row;
use crate::Size;

#[derive(Debug, Default)]
pub(crate) struct Headings {
    /// The boards read so far, good or bad.
    pub boards: usize,
    /// How many of them were goals, which a count may leave out.
    pub goals: usize,
    /// The number at the top, and its line. It counts the boards, unless it is the first one's side.
    count: Option<(usize, usize)>,
    /// The next board's sides, which may be in either order, and their line.
    shape: Option<(Size, usize)>,
    /// The first board had its side above it, so the others may.
    has_sides: bool,
}

impl Headings {
    /// The shape that a row could state, as `4 3` or `4x3`.
    pub fn shape_in(row: &Row) -> Option<Size> {
        let size = match row.cells().take(3).collect::<Vec<_>>()[..] {
            [width, height] => Size::new(number(width)? as usize, number(height)? as usize),
            [size] if size.contains(['x', 'X']) => size.parse().ok()?,
            _ => return None,
        };
        (size.width.min(size.height) > 1).then_some(size)
    }

    pub fn expects_shape(&self) -> bool {
        self.shape.is_some()
    }

    pub fn expect_shape(&mut self, shape: Size, line: usize) -> Result<(), ReadError> {
        let earlier = self.shape.replace((shape, line));
        earlier.map_or(Ok(()), |(_, line)| Err(ReadError::at(line, ShapeError::Stray)))
    }

    /// Takes a lone number as the count of the boards, or as the next one's side.
    pub fn expect_number(&mut self, number: usize, line: usize) -> Result<(), ReadError> {
        if self.boards == 0 && self.count.is_none() {
            self.count = Some((number, line));
            return Ok(());
        }
        if number < 2 || (self.boards > 0 && !self.has_sides) {
            return Err(ReadError::at(line, ShapeError::Stray));
        }
        self.has_sides = true;
        self.expect_shape(Size::new(number, number), line)
    }

    /// Counts a board, which has a size unless it is bad, and checks it against its headings.
    pub fn check(&mut self, size: Option<Size>) -> Result<(), ReadError> {
        self.boards += 1;
        let may_be_side = self.boards == 1 && self.shape.is_none();
        let is_side = |side| may_be_side && size.is_none_or(|size| size == Size::new(side, side));
        self.has_sides |= self.count.take_if(|&mut (number, _)| is_side(number)).is_some();
        // A bad board may count as two, and one fault must give one error.
        self.count = self.count.filter(|_| size.is_some());
        match (self.shape.take(), size) {
            (Some((stated, line)), Some(found))
                if ![found, found.transposed()].contains(&stated) =>
            {
                Err(ReadError::at(line, ShapeError::WrongShape { stated, found }))
            }
            _ => Ok(()),
        }
    }

    /// At the end of the input, the error for a heading that was not borne out.
    pub fn finish(&mut self) -> Option<ReadError> {
        if let Some((_, line)) = self.shape.take() {
            return Some(ReadError::at(line, ShapeError::Stray));
        }
        let is_right = |count| count == self.boards || count + self.goals == self.boards;
        let (stated, line) = self.count.take().filter(|&(count, _)| !is_right(count))?;
        Some(ReadError::at(line, ShapeError::WrongCount { stated, found: self.boards }))
    }
}
