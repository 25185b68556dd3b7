//! Reading a level pack. Every board and solution in it is checked.

use std::collections::HashMap;

use std::sync::OnceLock;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::PackLevel;
use super::pack_level::{LevelError, MAX_NAME_CHARS, MAX_NOTE_CHARS, ShownFields, shorten};
use crate::game::{AnyBoard, GameInfo, Games, NewPuzzle, PackFile, PuzzleKind, Records, Source};
use crate::text::quoted;

pub(super) const FORMAT: &str = "slideblur-pack";
pub(super) const VERSION: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pack {
    pub file: PackFile,
    pub name: String,
    pub levels: Vec<PackLevel>,
    /// What each chapter teaches, by its name.
    pub chapters: HashMap<String, String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum PackError {
    #[error("this is not a level pack: {0}")]
    NotJson(#[from] serde_json::Error),
    #[error("its format is {}, not \"{FORMAT}\"", quoted(.0))]
    OtherFormat(String),
    #[error("this pack is version {0}, which needs a newer slideblur")]
    Newer(f64),
    #[error("this pack has no \"levels\"")]
    NoLevels,
    #[error("\"levels\" must be a list")]
    LevelsAreNoList,
    #[error("this pack has more levels than the limit, {}", Pack::MAX_LEVELS)]
    TooManyLevels,
    #[error("level {number}{}: {cause}", id.as_ref().map(|id| format!(" ({})", quoted(id))).unwrap_or_default())]
    Level { number: usize, id: Option<String>, cause: LevelError },
}

#[derive(Default, Deserialize)]
#[serde(expecting = "a pack: an object with a list of \"levels\"")]
struct RawPack<'a> {
    format: Option<String>,
    version: Option<f64>,
    name: Option<String>,
    #[serde(borrow)]
    levels: Option<&'a RawValue>,
    #[serde(borrow)]
    chapters: Option<&'a RawValue>,
}

impl Pack {
    pub const MAX_LEVELS: usize = 100_000;
    pub const MAX_BYTES: usize = 64 << 20;

    /// A puzzle's built-in journey. It is read once.
    pub fn journey(kind: PuzzleKind) -> &'static Self {
        static JOURNEYS: [OnceLock<Pack>; PuzzleKind::ALL.len()] = [const { OnceLock::new() }; _];
        JOURNEYS[kind as usize].get_or_init(|| {
            let text = match kind {
                PuzzleKind::Slide => include_str!("../../assets/journey-slide.json"),
                PuzzleKind::Blur => include_str!("../../assets/journey-blur.json"),
            };
            Self::parse(text, PackFile::Journey(kind)).expect("the journeys are valid packs")
        })
    }

    pub fn parse(text: &str, file: PackFile) -> Result<Self, PackError> {
        let (pack, _) = Self::parse_with_json(text, file)?;
        if pack.levels.is_empty() {
            return Err(PackError::NoLevels);
        }
        Ok(pack)
    }

    /// A pack, which may be empty, and the JSON of each level.
    pub(super) fn parse_with_json(
        text: &str,
        file: PackFile,
    ) -> Result<(Self, Vec<&RawValue>), PackError> {
        let whole: &RawValue = serde_json::from_str(text)?;
        let pack = if whole.get().starts_with('[') {
            RawPack { levels: Some(whole), ..RawPack::default() }
        } else {
            serde_json::from_str(text)?
        };
        if let Some(format) = pack.format.filter(|format| format != FORMAT) {
            return Err(PackError::OtherFormat(format));
        }
        if let Some(version) = pack.version.filter(|&version| version > VERSION as f64) {
            return Err(PackError::Newer(version));
        }
        let list = pack.levels.ok_or(PackError::NoLevels)?.get();
        // Count before collecting, so that an over-long list is refused without using memory.
        let count = serde_json::from_str::<Vec<IgnoredAny>>(list);
        if count.map_err(|_| PackError::LevelsAreNoList)?.len() > Self::MAX_LEVELS {
            return Err(PackError::TooManyLevels);
        }
        let json: Vec<&RawValue> = serde_json::from_str(list)?;
        // The levels share one search budget, so that many tangled ones take no longer than one.
        let nodes = AnyBoard::CHECK_NODES / json.len().max(1) as u64;
        let levels = (1..).zip(&json).map(|(number, raw): (usize, _)| {
            PackLevel::read(raw, nodes).map_err(|cause| PackError::Level {
                number,
                id: ShownFields::of(raw).get("id"),
                cause,
            })
        });
        let levels = levels.collect::<Result<_, _>>()?;
        let name = name_or_default(&pack.name.unwrap_or_default(), &file);
        let chapters = pack.chapters.map(read_chapters).unwrap_or_default();
        Ok((Self { file, name, levels, chapters }, json))
    }

    /// The stars that have been won, and how many there are to win.
    pub fn stars(&self, records: &Records) -> (usize, usize) {
        let won = self.levels.iter().map(|level| usize::from(level.stars(records))).sum();
        (won, PackLevel::MAX_STARS * self.levels.len())
    }

    /// The level after a game's.
    pub fn deal_after(&self, game: &GameInfo) -> Option<NewPuzzle> {
        let Source::Pack { level: number, .. } = game.origin.source else { return None };
        let next = self.index_after(number, game.board.fingerprint());
        (next < self.levels.len()).then(|| self.deal(next))
    }

    /// The index that follows a level. The pack may have a new order since the level was begun, so
    /// its number counts only if its board is still there or has gone.
    pub(super) fn index_after(&self, number: usize, fingerprint: u64) -> usize {
        let places = (1..).zip(&self.levels).filter(|(_, level)| level.fingerprint == fingerprint);
        let numbers = places.map(|(place, _): (usize, _)| place);
        numbers.min_by_key(|place| place.abs_diff(number)).unwrap_or(number)
    }

    /// The level to open on: one that is in progress, or else the first not yet finished.
    pub fn level_to_play(&self, games: &Games, records: &Records) -> Option<usize> {
        let levels = games.in_progress().filter(|game| game.origin.source.is_level());
        let playing: Vec<u64> = levels.map(|game| game.board.fingerprint()).collect();
        let level = self.levels.iter().position(|level| playing.contains(&level.fingerprint));
        level.or_else(|| self.first_unfinished(records))
    }

    pub fn first_unfinished(&self, records: &Records) -> Option<usize> {
        self.levels.iter().position(|level| level.stars(records) == 0)
    }

    pub fn level(&self, fingerprint: u64) -> Option<&PackLevel> {
        self.levels.iter().find(|level| level.fingerprint == fingerprint)
    }

    /// A level's chapter's idea, and then its own note.
    pub fn advice(&self, level: &PackLevel) -> Option<String> {
        let chapter = level.chapter.as_ref();
        let idea = chapter.and_then(|name| Some(format!("{name}: {}", self.chapters.get(name)?)));
        idea.into_iter().chain(level.note.clone()).reduce(|idea, note| format!("{idea} {note}"))
    }

    pub fn deal(&self, index: usize) -> NewPuzzle {
        let level = &self.levels[index];
        let source = Source::Pack {
            file: self.file.clone(),
            name: self.name.clone(),
            level: index + 1,
            level_name: level.name.clone(),
        };
        NewPuzzle::given(level.board.clone(), source)
    }
}

/// A pack with no name of its own has its file's.
pub(super) fn name_or_default(name: &str, file: &PackFile) -> String {
    match (short_name(name), file) {
        (name, PackFile::Path(path)) if name.is_empty() => short_name(
            &std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy(),
        ),
        (name, _) => name,
    }
}

fn short_name(name: &str) -> String {
    shorten(name, MAX_NAME_CHARS)
}

fn read_chapters(json: &RawValue) -> HashMap<String, String> {
    let fields = ShownFields::of(json);
    let chapter = |name: &String| Some((short_name(name), fields.text(name, MAX_NOTE_CHARS)?));
    fields.names().filter_map(chapter).collect()
}
