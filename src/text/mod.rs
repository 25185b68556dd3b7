//! The reader of boards as people type and save them.
//!
//! It has one principle: every number is accounted for, as a cell, as a heading or index that is
//! checked, or as part of a title or comment. Anything else is an error that names its line.
//!
//! `decode` turns bytes into lines, `clean` takes off their comments, `line` tells a title from
//! data, `table` picks the columns that a header names, and `scan` cuts the data into rows. Each
//! puzzle's `read` then says which rows make a board. Nothing depends on how fast the bytes arrive.

mod cell_or_prose;
mod clean;
#[cfg(test)]
pub(crate) mod damage;
mod decode;
mod error;
mod fields;
mod format;
mod header;
mod heading;
mod indexed_grid;
mod json;
mod json_size;
mod line;
mod role;
mod row;
mod scan;
mod stated_size;
mod table;
mod token;

pub(crate) use cell_or_prose::{is_name, number};
pub(crate) use clean::narrow;
pub(crate) use decode::decode_all;
pub use error::ReadError;
pub(crate) use error::{Advice, ShapeError};
pub(crate) use format::{counted, grouped, listed, printable, quoted};
pub(crate) use heading::Headings;
pub(crate) use json::{Content, JsonLevel, parse_json};
pub(crate) use role::Role;
pub(crate) use row::{Row, agreed_size, rectangle};
pub(crate) use scan::Scanner;
pub(crate) use token::Token;

/// The one board of an input that must hold exactly one.
pub(crate) fn only<T>(
    mut boards: impl Iterator<Item = Result<T, ReadError>>,
) -> Result<T, ReadError> {
    let board = boards.next().ok_or_else(ReadError::no_board)??;
    match boards.next().transpose()? {
        Some(_) => Err(ReadError::new(error::TextError::SeveralBoards)),
        None => Ok(board),
    }
}
