//! The tolerant reader of typed and saved boards. It turns bytes into rows of cells; each puzzle
//! then says which rows make a board.

mod decode;
mod error;
mod format;
mod heading;
mod json;
mod line;
mod normalize;
mod row;
mod scan;
mod split;

pub(crate) use decode::decode_all;
pub(crate) use error::Cause;
pub use error::ReadError;
pub(crate) use format::{counted, grouped, listed, printable, quoted};
pub(crate) use heading::Headings;
pub(crate) use normalize::narrow;
pub(crate) use row::{Row, number};
pub(crate) use scan::{Scanner, Token};

/// The one board of an input that must hold exactly one.
pub(crate) fn only<T>(
    mut boards: impl Iterator<Item = Result<T, ReadError>>,
) -> Result<T, ReadError> {
    let board = boards.next().ok_or_else(ReadError::no_board)??;
    match boards.next().transpose()? {
        Some(_) => Err(ReadError::whole(Cause::SeveralBoards)),
        None => Ok(board),
    }
}
