//! Reading the board of a pack's level, and checking it against the level's solution.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::game::{AnyBoard, PuzzleKind};
use crate::slide::{self, IllegalMove, Moves, ParseMovesError};
use crate::text::{JsonLevel, parse_json};
use crate::{ReadError, blur};

/// Why a level cannot be played.
#[derive(Debug, thiserror::Error)]
pub(super) enum LevelError {
    #[error("{}", .0.with_advice("the level's size", "\"drops\""))]
    Unreadable(#[from] ReadError),
    #[error("{0}")]
    Unplayable(String),
    #[error("its solution is wrong: {0}")]
    WrongSolution(#[from] SolutionError),
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SolutionError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error(transparent)]
    NotMoves(#[from] ParseMovesError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("it does not reach the goal")]
    Unfinished,
    #[error(transparent)]
    WrongDrops(#[from] blur::Fault),
}

/// The fields of a level that only a pack needs.
#[derive(Default, Deserialize)]
struct PackFields<'a> {
    kind: Option<PuzzleKind>,
    #[serde(borrow)]
    solution: Option<&'a RawValue>,
}

/// `nodes` is for the search that shows whether a Blur board has a solution.
pub(super) fn read_board(json: &RawValue, nodes: u64) -> Result<AnyBoard, LevelError> {
    let is_object = json.get().starts_with('{');
    let fields: PackFields = if is_object { parse_json(json)? } else { PackFields::default() };
    let level = JsonLevel::parse(json)?;
    let board = match fields.kind.or(level.has_blur_fields().then_some(PuzzleKind::Blur)) {
        Some(kind) => read_as(kind, &level)?,
        None => read_as(PuzzleKind::Slide, &level)
            .or_else(|error| read_as(PuzzleKind::Blur, &level).map_err(|_| error))?,
    };
    match (&board, fields.solution) {
        (AnyBoard::Slide(start), Some(solution)) => {
            board.check_playable().map_err(LevelError::Unplayable)?;
            check_moves(start, solution)?;
        }
        // A right answer shows that the board has one, so no search is needed.
        (AnyBoard::Blur(start), Some(solution)) if start.drops() > 0 => {
            board.kind().check_playable(start.size()).map_err(LevelError::Unplayable)?;
            check_drops(start, solution)?;
        }
        _ => board.check_playable_within(nodes).map_err(LevelError::Unplayable)?,
    }
    Ok(board)
}

fn read_as(kind: PuzzleKind, level: &JsonLevel) -> Result<AnyBoard, LevelError> {
    let size = level.size(None)?;
    if let Some(size) = size {
        kind.check_playable(size).map_err(LevelError::Unplayable)?;
    }
    Ok(match kind {
        PuzzleKind::Slide => AnyBoard::Slide(slide::read_level(level.slide_board()?, size)?),
        PuzzleKind::Blur => AnyBoard::Blur(blur::read_level(level, blur::ReadOptions::default())?),
    })
}

fn check_moves(board: &slide::Board, json: &RawValue) -> Result<(), SolutionError> {
    let moves: Moves = parse_json::<String>(json)?.parse()?;
    if board.after(&moves)?.is_solved() { Ok(()) } else { Err(SolutionError::Unfinished) }
}

fn check_drops(board: &blur::Board, json: &RawValue) -> Result<(), SolutionError> {
    Ok(blur::check(board, &blur::read_json_answer(json)?)?)
}
