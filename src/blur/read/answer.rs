//! Answers as text or as JSON.

use std::io::Read;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::error::AnswerError;
use crate::ReadError;
use crate::blur::board::MAX_DROPS;
use crate::blur::{DropSize, InkDrop};
use crate::text::{self, Row, Scanner, Token, parse_json};

/// What a header may call each of a drop's three numbers.
const COLUMNS: [&[&str]; 3] = [&["x", "column", "col"], &["y", "row"], &["size", "s"]];

#[derive(Deserialize)]
#[serde(expecting = "a drop")]
struct RawDrop {
    x: u32,
    y: u32,
    size: u32,
}

impl RawDrop {
    fn checked(self) -> Result<InkDrop, AnswerError> {
        let size = u8::try_from(self.size).ok().and_then(DropSize::from_number);
        let size = size.ok_or(AnswerError::NotADropSize(self.size))?;
        Ok(InkDrop { x: self.x as usize, y: self.y as usize, size })
    }
}

/// The fields that tell one drop from a whole result of `blur solve --json`.
#[derive(Deserialize)]
struct JsonResult<'a> {
    x: Option<IgnoredAny>,
    status: Option<&'a str>,
}

/// The names of a table's columns, and the places of x, y and size among them.
struct Header {
    names: Row,
    places: [usize; 3],
}

/// The drops of one answer, or `None` where `blur solve` printed that it has none.
pub(crate) type Answer = Option<Vec<InkDrop>>;

/// What `blur solve` prints in place of an answer.
const NO_ANSWER: [&str; 3] = ["impossible", "invalid", "gave_up"];

/// The answers of a file. Each is a JSON object, or lines of `x y size` up to an empty line or a
/// title. A header may put those columns anywhere.
pub(crate) fn read_answers(input: impl Read + Send) -> Result<Vec<Answer>, ReadError> {
    let mut scanner = Scanner::new(input);
    scanner.keywords = &NO_ANSWER;
    let (mut answers, mut drops, mut header) = (Vec::new(), Vec::new(), None);
    let mut end_answer = |drops: &mut Vec<InkDrop>, next: Option<Answer>| {
        answers.extend((!drops.is_empty()).then(|| Some(std::mem::take(drops))));
        answers.extend(next);
    };
    for token in scanner {
        match token {
            Token::Row(row) if row.single().is_some_and(|word| NO_ANSWER.contains(&word)) => {
                end_answer(&mut drops, Some(None));
            }
            Token::Row(row) => {
                let mut titles = row.labels.iter().rev().map(|title| Row::split(0, title));
                header = titles.find_map(Header::parse).or(header);
                drops.extend(drops_in(&row, header.as_ref())?);
            }
            Token::Json(value, line) => {
                let read = || read_json_answer(&value).map_err(|fault| fault.on_line(Some(line)));
                match parse_json::<JsonResult>(&value) {
                    Ok(JsonResult { x: Some(_), .. }) => drops.extend(read()?),
                    Ok(JsonResult { status: Some(word), .. }) if NO_ANSWER.contains(&word) => {
                        end_answer(&mut drops, Some(None));
                    }
                    _ => end_answer(&mut drops, Some(Some(read()?))),
                }
            }
            Token::Fault(fault) => return Err(fault),
            Token::Blank | Token::Boundary => end_answer(&mut drops, None),
        }
        if drops.len() > MAX_DROPS as usize {
            return Err(ReadError::new(AnswerError::TooLong));
        }
    }
    end_answer(&mut drops, None);
    Ok(answers)
}

/// A drop, a list of them, or an object whose `drops` are such a list.
pub(crate) fn read_json_answer(json: &RawValue) -> Result<Vec<InkDrop>, ReadError> {
    #[derive(Deserialize)]
    struct Listed<'a> {
        #[serde(borrow)]
        drops: &'a RawValue,
    }
    let drops: Vec<RawDrop> = if json.get().starts_with('[') {
        parse_json(json)?
    } else if let Ok(Listed { drops }) = parse_json(json) {
        parse_json(drops)?
    } else {
        vec![parse_json(json)?]
    };
    drops.into_iter().map(|drop| drop.checked().map_err(ReadError::new)).collect()
}

fn drops_in(row: &Row, header: Option<&Header>) -> Result<Vec<InkDrop>, ReadError> {
    let cells = match header {
        Some(header) => header.cells(row)?,
        None if row.len().is_multiple_of(3) => row.cells().collect(),
        None => return Err(row.fault(AnswerError::NotTriples(row.len()))),
    };
    let number = |cell| {
        text::number(cell)
            .ok_or_else(|| ReadError::quoting(row.line, cell, AnswerError::NotANumber))
    };
    let drop = |cells: &[_]| {
        let drop = RawDrop { x: number(cells[0])?, y: number(cells[1])?, size: number(cells[2])? };
        drop.checked().map_err(|error| row.fault(error))
    };
    cells.chunks_exact(3).map(drop).collect()
}

impl Header {
    /// Of three columns, the size may have any name.
    fn parse(names: Row) -> Option<Self> {
        let [x, y, size] = COLUMNS
            .map(|known| names.cells().position(|name| known.contains(&&*name.to_lowercase())));
        let third = (0..3).find(|&place| names.len() == 3 && ![x, y].contains(&Some(place)));
        Some(Self { places: [x?, y?, size.or(third)?], names })
    }

    /// The x, y and size of each drop in the row.
    fn cells<'a>(&self, row: &'a Row) -> Result<Vec<&'a str>, ReadError> {
        let (found, named) = (row.len(), self.names.len());
        // A sentence that mentions the three, or several drops on a line, gives only their order.
        if found.is_multiple_of(3) && found != named && (found == 3 || named == 3) {
            let rank = |place: usize| self.places.iter().filter(|&&other| other < place).count();
            let cells: Vec<&str> = row.cells().collect();
            return Ok(cells
                .chunks(3)
                .flat_map(|drop| self.places.map(|at| drop[rank(at)]))
                .collect());
        }
        // A column of indexes may have no name.
        let has_index = found == named + 1 && row.cells().all(|cell| text::number(cell).is_some());
        let numbers = row.cells().filter(|cell| text::number(cell).is_some()).count();
        if numbers > named + 1 {
            return Err(row.fault(AnswerError::NotTriples(numbers)));
        }
        let first = row.margin().min(self.names.margin()) + usize::from(has_index);
        let cell = |(place, names): (usize, &[&'static str])| {
            let cell = row.slots.get(first + place).filter(|cell| !cell.is_empty());
            cell.map(String::as_str).ok_or_else(|| row.fault(AnswerError::ColumnMissing(names[0])))
        };
        self.places.into_iter().zip(COLUMNS).map(cell).collect()
    }
}
