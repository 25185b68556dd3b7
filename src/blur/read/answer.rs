//! An answer as text.

use std::io::Read;

use crate::ReadError;
use crate::blur::board::MAX_DROPS;
use crate::blur::{DropSize, InkDrop};
use crate::text::{self, Cause, Row, Scanner};

/// What a header may call each of a drop's three numbers.
const COLUMNS: [&[&str]; 3] = [&["x", "column", "col"], &["y", "row"], &["size", "s"]];

/// An answer: `x y size` for each drop, or those columns wherever a header puts them.
pub(crate) fn read_answer(input: impl Read + Send) -> Result<Vec<InkDrop>, ReadError> {
    let mut scanner = Scanner::new(input);
    let mut drops = Vec::new();
    while let Some(row) = scanner.next_row().transpose()? {
        let cells = match scanner.title().and_then(|title| named_cells(title, &row)) {
            Some(cells) => cells?,
            None if row.len().is_multiple_of(3) => row.cells().collect(),
            None => return Err(row.fault(Cause::NotTriples { found: row.len() })),
        };
        let number = |cell: &str| {
            text::number(cell).ok_or_else(|| row.fault(Cause::NotANumber(cell.to_owned())))
        };
        for drop in cells.chunks_exact(3) {
            let (x, y, size) =
                (number(drop[0])? as usize, number(drop[1])? as usize, number(drop[2])?);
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

/// The row's x, y and size, if the header names all three.
fn named_cells<'a>(header: &Row, row: &'a Row) -> Option<Result<Vec<&'a str>, ReadError>> {
    let place =
        |names: &[&str]| header.cells().position(|name| names.contains(&&*name.to_lowercase()));
    let places: Vec<usize> = COLUMNS.into_iter().map(place).collect::<Option<_>>()?;
    // A sentence that mentions the three, or several drops on a line, gives only their order.
    if row.len().is_multiple_of(3)
        && row.len() != header.len()
        && (row.len() == 3 || header.len() == 3)
    {
        let rank = |place: usize| places.iter().filter(|&&other| other < place).count();
        let cells: Vec<&str> = row.cells().collect();
        let drops = cells.chunks(3).flat_map(|drop| places.iter().map(|&place| drop[rank(place)]));
        return Some(Ok(drops.collect()));
    }
    let cell = |(place, names): (usize, &[&'static str])| {
        let cell = row
            .slots()
            .nth(row.margin().min(header.margin()) + place)
            .filter(|cell| !cell.is_empty());
        cell.ok_or_else(|| row.fault(Cause::ColumnMissing(names[0])))
    };
    Some(places.into_iter().zip(COLUMNS).map(cell).collect())
}
