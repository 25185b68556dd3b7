//! What a new puzzle is to be like, and dealing one.

use std::fmt;

use jiff::civil::Date;
use rand::TryRng;
use serde::{Deserialize, Serialize};

use super::{AnyBoard, Kind, Origin, Source};
use crate::Size;
use crate::blur::{self, Level};
use crate::slide::{self, Solver};
use crate::text::counted;

/// With a seed, this fixes a board. Records are kept for each recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub puzzle: Kind,
    pub width: usize,
    pub height: usize,
    /// Slide: the length of the shortest solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drops: Option<u32>,
}

/// A board about to be played.
#[derive(Clone, Debug)]
pub(crate) struct Deal {
    pub board: AnyBoard,
    pub origin: Origin,
}

impl Deal {
    /// A board that no seed made.
    pub fn given(board: AnyBoard, source: Source) -> Self {
        let recipe = Recipe::plain(board.kind(), Some(board.size()));
        Self { board, origin: Origin { recipe, source, retry: false } }
    }
}

impl Recipe {
    /// Any board of this size, or of the usual one.
    pub fn plain(puzzle: Kind, size: Option<Size>) -> Self {
        let usual = if puzzle == Kind::Slide { Size::new(4, 4) } else { blur::DEFAULT_SIZE };
        let Size { width, height } = size.unwrap_or(usual);
        Self { puzzle, width, height, moves: None, level: None, drops: None }
    }

    /// What a new player starts on.
    pub fn first(puzzle: Kind) -> Self {
        Self { level: (puzzle == Kind::Blur).then_some(Level::Easy), ..Self::plain(puzzle, None) }
    }

    /// The day's puzzle. Its seed is the date's digits, as in 20260131.
    pub fn daily(puzzle: Kind, date: Date) -> (Self, Source) {
        let digits = [date.year().unsigned_abs().into(), date.month() as u64, date.day() as u64];
        let seed = digits.into_iter().fold(0, |seed: u64, part| 100 * seed + part);
        let level = (puzzle == Kind::Blur).then_some(Level::Medium);
        (Self { level, ..Self::plain(puzzle, None) }, Source::Daily { date, seed })
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// Whether dealing is so quick that the next key can wait for it.
    pub fn is_instant(self) -> bool {
        match self.puzzle {
            Kind::Slide => self.moves.is_none(),
            Kind::Blur => self.size().cells() <= blur::DEFAULT_SIZE.cells() && self.drops.is_none(),
        }
    }

    fn board(self, seed: u64, solver: &Solver) -> Result<AnyBoard, String> {
        let size = self.size();
        match (self.puzzle, self.moves) {
            (Kind::Slide, None) => {
                slide::scramble(size, seed).map(AnyBoard::Slide).map_err(|error| error.to_string())
            }
            (Kind::Slide, Some(moves)) => match solver.scramble_exact(size, moves, seed) {
                Ok((board, _)) => Ok(AnyBoard::Slide(board)),
                Err(error) => Err(error.to_string()),
            },
            (Kind::Blur, _) => match blur::generate(size, self.drops, self.level, seed) {
                Ok(generated) => Ok(AnyBoard::Blur(generated.board)),
                Err(error) => Err(error.to_string()),
            },
        }
    }

    /// A game of this recipe, from a source that has a seed.
    pub fn deal(self, source: Source, solver: &Solver) -> Result<Deal, String> {
        self.puzzle.check_playable(self.size())?;
        let seed = source.seed().unwrap_or_default();
        // Blur with nothing asked for is medium wherever it can be, and shares its records.
        let is_plain_blur = self.puzzle == Kind::Blur && (self.level, self.drops) == (None, None);
        let medium = is_plain_blur.then_some(Self { level: Some(Level::Medium), ..self });
        let (recipe, board) =
            match medium.and_then(|medium| Some((medium, medium.board(seed, solver).ok()?))) {
                Some(dealt) => dealt,
                None => (self, self.board(seed, solver)?),
            };
        Ok(Deal { board, origin: Origin { recipe, source, retry: false } })
    }

    /// Everything but the puzzle and the size, as in `hard, 12 drops`.
    pub fn difficulty(self) -> String {
        let parts = [
            self.moves.map(|moves| counted(moves, "move")),
            self.level.map(|level| level.to_string()),
            self.drops.map(|drops| counted(drops, "drop")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The command that deals this board.
    pub fn command(self, seed: u64) -> String {
        let flags = [
            self.moves.map(|moves| format!(" --moves {moves}")),
            self.level.map(|level| format!(" --level {level}")),
            self.drops.map(|drops| format!(" --drops {drops}")),
        ];
        let flags: String = flags.into_iter().flatten().collect();
        format!("slideblur {} --size {}{flags} --seed {seed}", self.puzzle.word(), self.size())
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{}×{} {}", self.width, self.height, self.difficulty()).trim_end())
    }
}

/// A seed that nobody chose.
pub(crate) fn random_seed() -> u64 {
    let by_clock = |_| jiff::Timestamp::now().as_nanosecond() as u64;
    rand::rngs::SysRng.try_next_u64().unwrap_or_else(by_clock)
}
