//! What a new Slide board is to be like.

use serde::{Deserialize, Serialize};

use super::Mode;
use super::mode::ModeError;
use crate::Size;
use crate::game::fields::is_default;
use crate::game::puzzles::{DealError, Field, FieldValue, Setter, Solvers};
use crate::slide::Board;
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SlideRecipe {
    pub width: usize,
    pub height: usize,
    /// The length of the shortest solution.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: Mode,
}

impl SlideRecipe {
    pub fn in_mode(mode: Mode, size: Size) -> Self {
        Self { mode, ..Self::plain(Some(size)) }
    }

    pub fn first_board(self, seed: u64, solvers: &Solvers) -> Result<Board, DealError> {
        match self.moves {
            None => Ok(self.mode.boards(self.size(), seed)?.swap_remove(0)),
            Some(_) if self.mode.is_run() => Err(ModeError::TakesNoMoves(self.mode).into()),
            Some(moves) => Ok(solvers.slide.scramble_exact(self.size(), moves, seed)?.0),
        }
    }

    pub fn plain(size: Option<Size>) -> Self {
        let Size { width, height } = size.unwrap_or(Size::new(4, 4));
        Self { width, height, moves: None, mode: Mode::Standard }
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn with_size(self, Size { width, height }: Size) -> Self {
        Self { width, height, ..self }
    }

    pub fn fields(self) -> Vec<(Field, Setter<Self>)> {
        match self.mode {
            Mode::Marathon { boards } => {
                let value = FieldValue::Number { number: Some(boards), if_empty: "" };
                let field = Field { label: "Boards", about: "How many to solve in a row.", value };
                vec![(field, |recipe, boards| Self { mode: Mode::Marathon { boards }, ..recipe })]
            }
            Mode::Relay | Mode::Practice(_) | Mode::SpeedPractice(_) | Mode::FirstTiles(_) => {
                Vec::new()
            }
            Mode::Standard | Mode::Blindfold | Mode::UntimedBlindfold => {
                let field = Field {
                    label: "Moves to solve",
                    about: "Type a number for a board whose shortest solution is exactly that long.",
                    value: FieldValue::Number { number: self.moves, if_empty: "any" },
                };
                vec![(field, |recipe, moves| Self {
                    moves: (moves > 0).then_some(moves),
                    ..recipe
                })]
            }
        }
    }

    pub fn difficulty(self) -> Vec<String> {
        Vec::from_iter(self.moves.map(|moves| counted(moves, "move")))
    }

    pub fn again(self) -> Self {
        if self.mode.is_blind() { Self { mode: Mode::Blindfold, ..self } } else { self }
    }

    /// The options of the command line that choose it, each after a space.
    pub fn flags(self) -> String {
        let moves = self.moves.map(|moves| format!(" --moves {moves}")).unwrap_or_default();
        match self.mode {
            mode if mode == Mode::Standard || !mode.needs_whole_board() => moves,
            Mode::Marathon { boards } => format!(" --mode marathon --boards {boards}"),
            mode => format!("{moves} --mode {}", mode.word()),
        }
    }
}
