//! Making a board to play, or reading one from whatever the player types or pastes.

use anyhow::{Context as _, anyhow, ensure};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::job::Task;
use super::{EditedPack, Image};
use crate::game::sharing::replay_link::{self, Solve};
use crate::game::sharing::{challenge, invitation, journey_of_card};
use crate::game::{
    AnyBoard, Caveats, Course, NewPuzzle, PackFile, PuzzleKind, Recipe, SavedGame, SlideGame,
    Solvers, Source,
};
use crate::slide;
use crate::store::{ImportedHistory, Pack};

/// Far more than the largest board and its moves. Reading a paste takes many times its size.
pub(crate) const MAX_PASTE_BYTES: usize = 1 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Loaded {
    Puzzle(NewPuzzle),
    Picture(Image),
    /// Games that were played elsewhere.
    Review(Vec<SavedGame>),
    /// With `plays_next`, the level after the one on screen is wanted, and not the list.
    Pack {
        pack: Pack,
        plays_next: bool,
    },
    History(ImportedHistory),
    /// A pack that has no file yet.
    NewPack(EditedPack),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Deal {
    pub recipe: Recipe,
    pub source: Source,
}

impl Deal {
    pub(super) fn run(self, task: &Task<Loaded>) -> anyhow::Result<Loaded> {
        let puzzle = NewPuzzle::deal(self.recipe, self.source, task.solvers);
        puzzle.map(Loaded::Puzzle).map_err(anyhow::Error::from_boxed)
    }
}

/// Deals a new board for the idea of the lesson with this index.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct DealPractice {
    pub kind: PuzzleKind,
    pub lesson: usize,
    pub seed: u64,
}

impl DealPractice {
    pub(super) fn run(self, _: &Task<Loaded>) -> anyhow::Result<Loaded> {
        Ok(Loaded::Puzzle(Course::of(self.kind).deal_practice(self.lesson, self.seed)?))
    }
}

/// Deals a past game's board again, with that game as the ghost.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Race {
    pub game: SavedGame,
    pub caveats: Caveats,
    pub now: Timestamp,
}

impl Race {
    pub(super) fn run(self, task: &Task<Loaded>) -> anyhow::Result<Loaded> {
        let has_times = self.game.ms > 0 || self.game.id != SavedGame::IMPORTED;
        ensure!(has_times, "these moves have no times, so there is nothing to race");
        let code = challenge::encode(&self.game, self.caveats)
            .context("the moves of this game cannot be read")?;
        let mut puzzle = challenge::accept(&code, self.now, task.solvers)?;
        // The player has played this board, or has watched it played.
        puzzle.origin.retry = true;
        Ok(Loaded::Puzzle(puzzle))
    }
}

/// Opens a paste.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ReadText {
    pub text: String,
    /// If the text is no board, this puzzle's reader says why.
    pub likeliest: PuzzleKind,
    pub now: Timestamp,
}

/// Opens the file that the text names, or else the text itself.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct OpenTyped(pub ReadText);

/// Opens what follows the `#` in the page's address.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ReadLink(pub ReadText);

impl ReadLink {
    pub(super) fn run(self, task: &Task<Loaded>) -> anyhow::Result<Loaded> {
        let loaded = self.0.read_shared(task.solvers);
        loaded
            .context("this link names no puzzle; it may have been cut short, so ask for it again")?
    }
}

impl ReadText {
    pub(super) fn run(self, task: &Task<Loaded>) -> anyhow::Result<Loaded> {
        self.read_shared(task.solvers)
            .unwrap_or_else(|| self.read_board().context("the paste cannot be opened"))
    }

    /// Reads the text of the file at `path`: a history, a pack, or whatever a paste can hold.
    pub fn read_file(&self, path: &str, solvers: &Solvers) -> anyhow::Result<Loaded> {
        if let Some(history) = ImportedHistory::read(&self.text) {
            return Ok(Loaded::History(history?));
        }
        let is_json = path.to_lowercase().ends_with(".json");
        match Pack::parse(&self.text, PackFile::Path(path.into())) {
            Err(_) if !is_json && self.text.len() <= MAX_PASTE_BYTES => self.read(solvers),
            pack => Ok(Loaded::Pack { pack: pack?, plays_next: false }),
        }
    }

    fn read(&self, solvers: &Solvers) -> anyhow::Result<Loaded> {
        self.read_shared(solvers).unwrap_or_else(|| self.read_board())
    }

    pub fn read_board(&self) -> anyhow::Result<Loaded> {
        let board = AnyBoard::read_any(self.likeliest, &self.text)?;
        board.check_playable()?;
        Ok(Loaded::Puzzle(NewPuzzle::given(board, Source::Supplied)))
    }

    /// Reads anything that the game shares. `None` if the text has nothing of the kind. A challenge
    /// comes first, as a card and a link are often pasted along with one.
    pub fn read_shared(&self, solvers: &Solvers) -> Option<anyhow::Result<Loaded>> {
        let Self { text, now, .. } = self;
        if let Some(code) = challenge::find(text) {
            return Some(
                challenge::accept(&code, *now, solvers).map(Loaded::Puzzle).map_err(Into::into),
            );
        }
        if let Some(found) = invitation::find(text) {
            let puzzle = found.map_err(Into::into).and_then(|found| found.accept(*now, solvers));
            return Some(puzzle.map(Loaded::Puzzle).map_err(anyhow::Error::from_boxed));
        }
        if let Some(kind) = journey_of_card(text) {
            return Some(Ok(Loaded::Pack { pack: Pack::journey(kind).clone(), plays_next: false }));
        }
        if let Some(solves) = read_solves(text) {
            return Some(
                solves.and_then(|solves| solves.iter().map(game_of).collect()).map(Loaded::Review),
            );
        }
        let is_card = text.lines().any(|line| line.contains("slideblur ") && line.contains(" · "));
        is_card.then(|| {
            Err(anyhow!(
                "this card holds no board; ask its sender for the challenge, or for the pack's file"
            ))
        })
    }
}

/// The solves of replay links, or of a board that is followed by its moves.
fn read_solves(text: &str) -> Option<anyhow::Result<Vec<Solve>>> {
    replay_link::read(text).map(|solves| Ok(solves?)).or_else(|| {
        let (start, moves) = slide::read_played(text).ok()?;
        moves.map(|moves| anyhow::Ok(vec![Solve { start, moves, times: None }]))
    })
}

/// A solve from elsewhere, which sets no record.
fn game_of(Solve { start, moves, times }: &Solve) -> anyhow::Result<SavedGame> {
    let board = AnyBoard::from(start.clone());
    board.check_playable()?;
    start.after(moves)?;
    let game = SlideGame::new(SavedGame::IMPORTED, NewPuzzle::given(board, Source::Supplied));
    let mut game = game.expect("the board is playable");
    for (index, &played) in moves.iter().enumerate() {
        game.play_at(played, times.as_ref().map(|times| times[index]).unwrap_or_default());
    }
    Ok(game.save())
}

/// Whether a text has numbers and no words, as a board has.
pub(crate) fn is_numbers(text: &str) -> bool {
    let mut runs = text.split(|c: char| !c.is_alphabetic());
    text.contains(char::is_numeric) && runs.all(|letters| letters.len() <= 1)
}
