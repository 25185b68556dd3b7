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
    let mut scanner = Scanner::new(input, "blur");
    let (mut drops, mut header) = (Vec::new(), None);
    while let Some(row) = scanner.next_row().transpose()? {
        // The scanner takes `x y z` for cells, as `x` may be a gap.
        if !row.text().contains(char::is_numeric) && places(&row).is_some() {
            header = Some(row);
            continue;
        }
        let cells =
            match header.as_ref().or(scanner.title()).and_then(|title| named_cells(title, &row)) {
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

/// The places of x, y and size in a header. Of three columns, the size may have any name.
fn places(header: &Row) -> Option<[usize; 3]> {
    let [x, y, size] =
        COLUMNS.map(|names| header.cells().position(|name| names.contains(&&*name.to_lowercase())));
    let third = (0..3).find(|&place| header.len() == 3 && ![x, y].contains(&Some(place)));
    Some([x?, y?, size.or(third)?])
}

/// The row's x, y and size, if the header shows where they are.
fn named_cells<'a>(header: &Row, row: &'a Row) -> Option<Result<Vec<&'a str>, ReadError>> {
    let places = places(header)?;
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
    // pandas and R put an index before each row, and give its column no name.
    let has_index =
        row.len() == header.len() + 1 && row.cells().all(|cell| text::number(cell).is_some());
    let first = row.margin().min(header.margin()) + usize::from(has_index);
    let cell = |(place, names): (usize, &[&'static str])| {
        let cell = row.slots().nth(first + place).filter(|cell| !cell.is_empty());
        cell.ok_or_else(|| row.fault(Cause::ColumnMissing(names[0])))
    };
    Some(places.into_iter().zip(COLUMNS).map(cell).collect())
}
