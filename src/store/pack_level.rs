//! One level of a pack. Its board is checked, and so is any solution that it gives.

use std::collections::HashMap;
use std::error::Error;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::game::{AnyBoard, Par, PuzzleKind, Records, Unplayable};
use crate::text::{JsonLevel, parse_json, printable};
use crate::{ReadError, blur, slide};

/// A name is cut to this, to fit a line on screen.
pub(crate) const MAX_NAME_CHARS: usize = 60;
/// A note on a level or a chapter is cut to this, to fit a panel.
pub(crate) const MAX_NOTE_CHARS: usize = 300;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PackLevel {
    pub board: AnyBoard,
    pub fingerprint: u64,
    /// How hard the pack says that it is, in a puzzle with no par. It is only shown.
    pub grade: Option<String>,
    /// The length of its solution, and whether the pack calls it the shortest.
    pub par: Option<Par>,
    pub name: Option<String>,
    pub chapter: Option<String>,
    /// Advice to read before playing.
    pub note: Option<String>,
    /// It is about par, so its hints give the shortest way.
    pub is_about_par: bool,
}

/// The texts that an author can give a level. Each is a field of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum LevelText {
    Name,
    Note,
    Chapter,
}

impl LevelText {
    pub const ALL: [Self; 3] = [Self::Name, Self::Note, Self::Chapter];

    pub fn max_chars(self) -> usize {
        if self == Self::Note { MAX_NOTE_CHARS } else { MAX_NAME_CHARS }
    }
}

/// Why a level cannot be played.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LevelError {
    #[error("{}", .0.with_advice("the level's size", "\"drops\""))]
    Unreadable(ReadError),
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error("its solution is wrong: {0}")]
    WrongSolution(Box<dyn Error + Send + Sync>),
}

/// The fields of a level that only a pack needs.
#[derive(Default, Deserialize)]
struct PackFields<'a> {
    kind: Option<PuzzleKind>,
    #[serde(borrow)]
    solution: Option<&'a RawValue>,
}

impl PackLevel {
    pub const MAX_STARS: usize = 3;

    /// A level that is only a board.
    pub fn of(board: AnyBoard) -> Self {
        let fingerprint = board.fingerprint();
        Self {
            board,
            fingerprint,
            grade: None,
            par: None,
            name: None,
            chapter: None,
            note: None,
            is_about_par: false,
        }
    }

    /// `nodes` is for the search that shows whether the board has a solution.
    pub(super) fn read(json: &RawValue, nodes: u64) -> Result<Self, LevelError> {
        let is_object = json.get().starts_with('{');
        let fields = if is_object { parse_json(json) } else { Ok(PackFields::default()) };
        let PackFields { kind, solution } = fields.map_err(LevelError::Unreadable)?;
        let board = read_board(kind, &JsonLevel::parse(json).map_err(LevelError::Unreadable)?)?;
        // A right solution shows that there is one, so no search is needed.
        board.check_playable_within(if solution.is_some() { 0 } else { nodes })?;
        let check = |json| check_solution(&board, json);
        let length = solution.map_or(Ok(None), check).map_err(LevelError::WrongSolution)?;
        let shown = ShownFields::of(json);
        let text = |text: LevelText| shown.text(text.into(), text.max_chars());
        Ok(Self {
            grade: shown.text("level", MAX_NAME_CHARS),
            par: length.map(|length| Par { length, proven: shown.get("optimal").unwrap_or(false) }),
            name: text(LevelText::Name),
            chapter: text(LevelText::Chapter),
            note: text(LevelText::Note),
            is_about_par: shown.get::<String>("hint").is_some_and(|way| way == "shortest"),
            ..Self::of(board)
        })
    }

    pub fn text(&self, text: LevelText) -> Option<&str> {
        match text {
            LevelText::Name => self.name.as_deref(),
            LevelText::Note => self.note.as_deref(),
            LevelText::Chapter => self.chapter.as_deref(),
        }
    }

    pub fn stars(&self, records: &Records) -> u8 {
        records.stars(self.fingerprint).unwrap_or(0)
    }
}

/// Checks a level's `solution`, and gives its length if that is a par.
fn check_solution(
    board: &AnyBoard,
    json: &RawValue,
) -> Result<Option<u32>, Box<dyn Error + Send + Sync>> {
    match board {
        AnyBoard::Slide(board) => {
            let moves: slide::Moves = parse_json::<String>(json)?.parse()?;
            if !board.after(&moves)?.is_solved() {
                return Err("it does not reach the goal".into());
            }
            Ok(Some(moves.len() as u32))
        }
        AnyBoard::Blur(board) => {
            blur::check(board, &blur::read_json_answer(json)?)?;
            Ok(None)
        }
    }
}

/// A level that shows no sign of its puzzle is of the first that can read it.
fn read_board(kind: Option<PuzzleKind>, level: &JsonLevel) -> Result<AnyBoard, LevelError> {
    match kind.or(level.has_blur_fields().then_some(PuzzleKind::Blur)) {
        Some(kind) => read_as(kind, level),
        None => read_as(PuzzleKind::Slide, level)
            .or_else(|error| read_as(PuzzleKind::Blur, level).or(Err(error))),
    }
}

fn read_as(kind: PuzzleKind, level: &JsonLevel) -> Result<AnyBoard, LevelError> {
    if let Some(size) = level.size(None).map_err(LevelError::Unreadable)? {
        kind.check_playable(size)?;
    }
    let read = || -> Result<AnyBoard, ReadError> {
        Ok(match kind {
            PuzzleKind::Slide => slide::read_level(level.slide_board()?, level.size(None)?)?.into(),
            PuzzleKind::Blur => blur::read_level(level, blur::ReadOptions::default())?.into(),
        })
    };
    read().map_err(LevelError::Unreadable)
}

pub(super) fn shorten(text: &str, max_chars: usize) -> String {
    printable(text.trim()).chars().take(max_chars).collect()
}

/// The fields of an object that are only shown, so that a bad value counts as none.
pub(super) struct ShownFields<'a>(HashMap<String, &'a RawValue>);

impl<'a> ShownFields<'a> {
    pub fn of(object: &'a RawValue) -> Self {
        Self(serde_json::from_str(object.get()).unwrap_or_default())
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_str(self.0.get(name)?.get()).ok()
    }

    pub fn text(&self, name: &str, max_chars: usize) -> Option<String> {
        Some(shorten(&self.get::<String>(name)?, max_chars)).filter(|text| !text.is_empty())
    }
}
