//! What a new puzzle is to be like.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::fields::is_default;
use super::{AnyBoard, Mode, PuzzleKind};
use crate::Size;
use crate::blur::{self, Level, Variant};
use crate::slide::Solver;
use crate::text::counted;

/// With a seed, this fixes a board. Records are kept for each recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub puzzle: PuzzleKind,
    pub width: usize,
    pub height: usize,
    /// Slide: the length of the shortest solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drops: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: Mode,
    /// Blur: some cells cannot be read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faded: bool,
    /// Blur: the board resists guessing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tough: bool,
}

impl Recipe {
    /// Any board of this size, or of the usual one.
    pub fn plain(puzzle: PuzzleKind, size: Option<Size>) -> Self {
        let usual = if puzzle == PuzzleKind::Slide { Size::new(4, 4) } else { blur::DEFAULT_SIZE };
        let Size { width, height } = size.unwrap_or(usual);
        Self {
            puzzle,
            width,
            height,
            moves: None,
            level: None,
            drops: None,
            mode: Mode::Standard,
            faded: false,
            tough: false,
        }
    }

    /// What a new player starts on.
    pub fn first(puzzle: PuzzleKind) -> Self {
        Self {
            level: (puzzle == PuzzleKind::Blur).then_some(Level::Easy),
            ..Self::plain(puzzle, None)
        }
    }

    /// The recipe of every daily puzzle.
    pub fn daily(puzzle: PuzzleKind) -> Self {
        let level = (puzzle == PuzzleKind::Blur).then_some(Level::Medium);
        Self { level, ..Self::plain(puzzle, None) }
    }

    /// Whether the game could have dealt it. One from a file may have been edited.
    pub fn is_playable(self) -> bool {
        self.size().sides_within(&self.puzzle.sides())
            && self.mode.stage().is_none_or(|line| line.belongs_to(self.size()))
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn variant(self) -> Variant {
        Variant::default().faded(self.faded).tough(self.tough)
    }

    /// Whether dealing is so quick that the next key can wait for it.
    pub fn is_quick(self) -> bool {
        match self.puzzle {
            PuzzleKind::Slide => self.moves.is_none(),
            PuzzleKind::Blur => {
                self.size().cells() <= blur::DEFAULT_SIZE.cells()
                    && self.drops.is_none()
                    && self.variant() == Variant::default()
            }
        }
    }

    pub(super) fn board(self, seed: u64, solver: &Solver) -> Result<AnyBoard, String> {
        let size = self.size();
        match (self.puzzle, self.moves) {
            (PuzzleKind::Slide, None) => {
                Ok(AnyBoard::Slide(self.mode.boards(size, seed)?.swap_remove(0)))
            }
            (PuzzleKind::Slide, Some(moves)) => match solver.scramble_exact(size, moves, seed) {
                Ok((board, _)) => Ok(AnyBoard::Slide(board)),
                Err(error) => Err(error.to_string()),
            },
            (PuzzleKind::Blur, _) => {
                match blur::generate_variant(size, self.drops, self.level, self.variant(), seed) {
                    Ok(generated) => Ok(AnyBoard::Blur(generated.board)),
                    Err(error) => Err(error.to_string()),
                }
            }
        }
    }

    /// Everything but the puzzle and the size, as in `hard, 12 drops`.
    pub fn difficulty(self) -> String {
        let parts = [
            self.moves.map(|moves| counted(moves, "move")),
            self.level.map(|level| level.to_string()),
            self.faded.then(|| "faded".to_owned()),
            self.tough.then(|| "tough".to_owned()),
            self.drops.map(|drops| counted(drops, "drop")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The command that deals this board.
    pub fn command(self, seed: u64) -> String {
        let flags = [
            self.moves.map(|moves| format!(" --moves {moves}")),
            self.level.map(|level| format!(" --level {level}")),
            self.faded.then(|| " --faded".to_owned()),
            self.tough.then(|| " --tough".to_owned()),
            self.drops.map(|drops| format!(" --drops {drops}")),
            Some(self.mode.flags()),
        ];
        let flags: String = flags.into_iter().flatten().collect();
        format!("slideblur {} --size {}{flags} --seed {seed}", self.puzzle.word(), self.size())
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts =
            [format!("{}×{}", self.width, self.height), self.mode.to_string(), self.difficulty()];
        let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        f.write_str(&parts.join(" "))
    }
}
