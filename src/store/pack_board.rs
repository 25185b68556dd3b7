//! Reading the board of a pack's level, and checking it against the level's solution.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::blur::{self, DropSize, InkDrop};
use crate::game::{AnyBoard, PuzzleKind};
use crate::slide::{self, Moves};
use crate::text::{self, Cause};
use crate::{ReadError, Size};

/// A JSON error can quote a whole value, so it is cut to this.
const MAX_ERROR_CHARS: usize = 200;

#[derive(Default, Deserialize)]
#[serde(expecting = "a level")]
struct RawLevel<'a> {
    kind: Option<PuzzleKind>,
    width: Option<usize>,
    height: Option<usize>,
    drops: Option<u32>,
    #[serde(borrow)]
    tiles: Option<&'a RawValue>,
    #[serde(borrow)]
    densities: Option<&'a RawValue>,
    #[serde(borrow)]
    board: Option<&'a RawValue>,
    #[serde(borrow)]
    solution: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct RawDrop {
    x: usize,
    y: usize,
    size: u8,
}

/// A level is an object, or just a board.
pub(super) fn read_board(raw: &RawValue, nodes: u64) -> Result<AnyBoard, String> {
    let level = if raw.get().starts_with('{') {
        serde_json::from_str(raw.get()).map_err(without_position)?
    } else {
        RawLevel { board: Some(raw), ..RawLevel::default() }
    };
    let board = level.board()?;
    let wrong = |fault| format!("its solution is wrong: {fault}");
    match (&board, level.solution) {
        (AnyBoard::Slide(start), Some(solution)) => {
            board.check_playable()?;
            check_moves(start, solution.get()).map_err(wrong)?;
        }
        // A right answer shows that the board has one, so no search is needed.
        (AnyBoard::Blur(start), Some(solution)) if start.drops() > 0 => {
            board.kind().check_playable(start.size())?;
            check_drops(start, solution.get()).map_err(wrong)?;
        }
        _ => board.check_playable_within(nodes)?,
    }
    Ok(board)
}

impl RawLevel<'_> {
    fn board(&self) -> Result<AnyBoard, String> {
        let size = self.size()?;
        let kind = self.kind.unwrap_or_else(|| self.guess_kind());
        if let Some(size) = size {
            kind.check_playable(size)?;
        }
        let (field, name) = match kind {
            PuzzleKind::Slide => (self.tiles, "tiles"),
            PuzzleKind::Blur => (self.densities, "densities"),
        };
        let json = field.or(self.board).ok_or_else(|| format!("it has no \"{name}\""))?.get();
        // The reader takes a string's contents, and an array as it is written.
        let cells: String = serde_json::from_str(json).unwrap_or_else(|_| json.to_owned());
        let cells = cells.as_bytes();
        let board = match kind {
            PuzzleKind::Slide => text::only(slide::Boards::new(cells, size)).map(AnyBoard::Slide),
            PuzzleKind::Blur => {
                text::only(blur::Boards::new(cells, size, self.drops)).map(AnyBoard::Blur)
            }
        };
        board.map_err(|error| error_message(&error))
    }

    fn size(&self) -> Result<Option<Size>, String> {
        match (self.width, self.height) {
            (Some(width), Some(height)) => Ok(Some(Size::new(width, height))),
            (None, None) => Ok(None),
            _ => Err("give both \"width\" and \"height\", or neither".into()),
        }
    }

    fn guess_kind(&self) -> PuzzleKind {
        let text = self.board.and_then(|board| serde_json::from_str::<String>(board.get()).ok());
        let reads_as = |kind| text.as_ref().is_some_and(|text| AnyBoard::read(kind, text).is_ok());
        let is_blur = self.densities.is_some()
            || self.drops.is_some()
            || (!reads_as(PuzzleKind::Slide) && reads_as(PuzzleKind::Blur));
        if is_blur { PuzzleKind::Blur } else { PuzzleKind::Slide }
    }
}

/// The cause, with advice about the level's fields. A line within one level would mislead.
fn error_message(error: &ReadError) -> String {
    let cause = error.cause();
    match cause {
        Cause::RowsDifferFromSize { asked, .. } | Cause::DeclaredSizeDiffers { asked, .. } => {
            format!("{cause}, and the level's size says {asked}")
        }
        Cause::DropsDiffer { asked, .. } => format!("{cause}, and \"drops\" says {asked}"),
        Cause::NotSquare { .. } | Cause::LineIsNotABoard { .. } => {
            format!("{cause}, or give the level's size")
        }
        Cause::AmbiguousEmptyLine => format!("{cause}; give the level's size to make it clear"),
        Cause::DropsMissing => format!("{cause}, or give \"drops\""),
        _ => cause.to_string(),
    }
}

fn check_moves(board: &slide::Board, json: &str) -> Result<(), String> {
    let moves: String = serde_json::from_str(json).map_err(without_position)?;
    let moves = moves.parse::<Moves>().map_err(|error| error.to_string())?;
    let end = board.after(&moves).map_err(|error| error.to_string())?;
    if end.is_solved() { Ok(()) } else { Err("it does not reach the goal".into()) }
}

fn check_drops(board: &blur::Board, json: &str) -> Result<(), String> {
    let drops: Vec<RawDrop> = serde_json::from_str(json).map_err(without_position)?;
    let drops = drops.into_iter().map(|RawDrop { x, y, size }| match DropSize::from_number(size) {
        Some(size) => Ok(InkDrop { x, y, size }),
        None => Err(format!("a size is 1, 2 or 3, not {size}")),
    });
    blur::check(board, &drops.collect::<Result<Vec<_>, _>>()?).map_err(|fault| fault.to_string())
}

/// Drops the line and column, which count from the start of the level and not of the file.
fn without_position(error: serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ")
        .map_or(&*text, |(cause, _)| cause)
        .chars()
        .take(MAX_ERROR_CHARS)
        .collect()
}
