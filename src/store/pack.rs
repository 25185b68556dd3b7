//! Reading a level pack. Every board and solution in it is checked.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;

use super::{StoreError, disk};
use crate::blur::{self, DropSize, InkDrop, Level};
use crate::game::{AnyBoard, Games, NewPuzzle, PackFile, PuzzleKind, Records, Source};
use crate::slide::{self, Moves};
use crate::text::{self, Cause, printable, quoted};
use crate::{ReadError, Size};

pub(super) const FORMAT: &str = "slideblur-pack";
pub(super) const VERSION: u64 = 1;
/// A pack's name is cut to this, to fit a line on screen.
const MAX_NAME_CHARS: usize = 60;
/// A JSON error can quote a whole value, so it is cut to this.
const MAX_ERROR_CHARS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Pack {
    pub file: PackFile,
    pub name: String,
    pub levels: Vec<PackLevel>,
}

#[derive(Clone, Debug)]
pub(crate) struct PackLevel {
    pub board: AnyBoard,
    pub fingerprint: u64,
    /// What the pack says of a Blur board. It is only shown.
    pub level: Option<Level>,
}

#[derive(Deserialize)]
#[serde(expecting = "a pack: an object with a list of \"levels\"")]
struct RawPack<'a> {
    format: Option<String>,
    version: Option<f64>,
    name: Option<String>,
    #[serde(borrow)]
    levels: Option<&'a RawValue>,
}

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

impl Pack {
    pub const MAX_LEVELS: usize = 100_000;
    pub const MAX_BYTES: usize = 64 << 20;

    pub fn load(file: &PackFile) -> Result<Self, StoreError> {
        match file {
            PackFile::Journey(kind) => {
                let text = match kind {
                    PuzzleKind::Slide => include_str!("../../assets/journey-slide.json"),
                    PuzzleKind::Blur => include_str!("../../assets/journey-blur.json"),
                };
                Self::parse(text, file.clone()).map_err(StoreError)
            }
            PackFile::Path(path) => match path.strip_prefix("~/").zip(std::env::home_dir()) {
                Some((rest, home)) => Self::open(&home.join(rest)),
                None => Self::open(Path::new(path)),
            },
        }
    }

    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let text = text::decode_all(disk::open(path)?, Self::MAX_BYTES)
            .map_err(|error| StoreError::with(path, error))?;
        // A resumed game finds its pack again from any folder.
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let mut pack = Self::parse(&text, PackFile::Path(whole.to_string_lossy().into()))
            .map_err(|cause| StoreError::with(path, cause))?;
        if pack.name.is_empty() {
            pack.name = short_name(&path.file_stem().unwrap_or_default().to_string_lossy());
        }
        Ok(pack)
    }

    pub fn parse(text: &str, file: PackFile) -> Result<Self, String> {
        let not_json = |error| format!("this is not a level pack: {error}");
        let whole: &RawValue = serde_json::from_str(text).map_err(not_json)?;
        let pack = if whole.get().starts_with('[') {
            RawPack { format: None, version: None, name: None, levels: Some(whole) }
        } else {
            serde_json::from_str(text).map_err(not_json)?
        };
        if let Some(format) = pack.format.filter(|format| format != FORMAT) {
            return Err(format!("its format is {}, not \"{FORMAT}\"", quoted(&format)));
        }
        if let Some(version) = pack.version.filter(|&version| version > VERSION as f64) {
            return Err(format!("this pack is version {version}, which needs a newer slideblur"));
        }
        let list = pack.levels.map_or("[]", RawValue::get);
        // Count before collecting, so that an over-long list is refused without using memory.
        let count = serde_json::from_str::<Vec<IgnoredAny>>(list);
        match count.map_err(|_| "\"levels\" must be a list")?.len() {
            0 => return Err("this pack has no \"levels\"".into()),
            1..=Self::MAX_LEVELS => {}
            _ => {
                return Err(format!(
                    "this pack has more levels than the limit, {}",
                    Self::MAX_LEVELS
                ));
            }
        }
        let levels: Vec<&RawValue> = serde_json::from_str(list).map_err(not_json)?;
        // The levels share one search budget, so that many tangled ones take no longer than one.
        let nodes = AnyBoard::CHECK_NODES / levels.len() as u64;
        let levels =
            (1..).zip(levels).map(|(number, raw): (usize, _)| match read_level(raw, nodes) {
                Ok(board) => Ok(PackLevel {
                    fingerprint: board.fingerprint(),
                    level: optional_field(raw, "level"),
                    board,
                }),
                Err(cause) => Err(format!("level {number}{}: {cause}", id_of(raw))),
            });
        let name = short_name(&pack.name.unwrap_or_default());
        Ok(Self { file, name, levels: levels.collect::<Result<_, _>>()? })
    }

    /// The level to open on: one that is in progress, or else the first not yet finished.
    pub fn level_to_play(&self, games: &Games, records: &Records) -> Option<usize> {
        let playing = games.levels_in_progress();
        let level = self.levels.iter().position(|level| playing.contains(&level.fingerprint));
        level.or_else(|| self.unfinished(0, records))
    }

    /// The first level not yet finished, starting at `from` and wrapping around.
    pub fn unfinished(&self, from: usize, records: &Records) -> Option<usize> {
        let mut levels = (from..self.levels.len()).chain(0..from.min(self.levels.len()));
        levels.find(|&level| records.stars(self.levels[level].fingerprint).unwrap_or(0) == 0)
    }

    pub fn deal(&self, index: usize) -> NewPuzzle {
        let source =
            Source::Pack { file: self.file.clone(), name: self.name.clone(), level: index + 1 };
        NewPuzzle::given(self.levels[index].board.clone(), source)
    }
}

fn short_name(name: &str) -> String {
    printable(name.trim()).chars().take(MAX_NAME_CHARS).collect()
}

/// A field that is only shown, so a bad value counts as none.
fn optional_field<T: DeserializeOwned>(level: &RawValue, name: &str) -> Option<T> {
    let fields: HashMap<String, &RawValue> = serde_json::from_str(level.get()).ok()?;
    serde_json::from_str(fields.get(name)?.get()).ok()
}

fn id_of(level: &RawValue) -> String {
    optional_field::<String>(level, "id").map_or(String::new(), |id| format!(" ({})", quoted(&id)))
}

/// A level is an object, or just a board.
fn read_level(raw: &RawValue, nodes: u64) -> Result<AnyBoard, String> {
    let level = if raw.get().starts_with('{') {
        serde_json::from_str(raw.get()).map_err(without_position)?
    } else {
        RawLevel { board: Some(raw), ..RawLevel::default() }
    };
    let board = level.read_board()?;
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
    fn read_board(&self) -> Result<AnyBoard, String> {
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
        Cause::AmbiguousEmptyLine => format!("{cause}; give the level's size to say"),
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
