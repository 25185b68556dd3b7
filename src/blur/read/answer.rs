//! An answer as text.

use std::io::Read;

use crate::ReadError;
use crate::blur::board::MAX_DROPS;
use crate::blur::{DropSize, InkDrop};
use crate::text::{self, Cause, Scanner};

/// An answer: `x y size` for each drop.
pub(crate) fn read_answer(input: impl Read + Send) -> Result<Vec<InkDrop>, ReadError> {
    let mut scanner = Scanner::new(input);
    let mut drops = Vec::new();
    while let Some(row) = scanner.next_row().transpose()? {
        if !row.len().is_multiple_of(3) {
            return Err(row.fault(Cause::NotTriples { found: row.len() }));
        }
        let mut numbers = row.cells().map(|cell| {
            text::number(cell).ok_or_else(|| row.fault(Cause::NotANumber(cell.to_owned())))
        });
        while let (Some(x), Some(y), Some(size)) = (numbers.next(), numbers.next(), numbers.next())
        {
            let (x, y, size) = (x? as usize, y? as usize, size?);
            let shape = u8::try_from(size).ok().and_then(DropSize::from_number);
            let size = shape.ok_or_else(|| row.fault(Cause::NotADropSize(size)))?;
            drops.push(InkDrop { x, y, size });
            if drops.len() > MAX_DROPS as usize {
                return Err(row.fault(Cause::AnswerTooLong { limit: MAX_DROPS }));
            }
        }
    }
    Ok(drops)
}
