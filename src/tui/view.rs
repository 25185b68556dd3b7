//! What screens and pages may read.

use super::action::CopyOutcome;
use super::host::Host;
use super::keys::Command;
use super::state::{Appearance, Clock, Editing, NextStep, Packs, RecordsCache};
use crate::game::editor::OpenDraft;
use crate::game::sharing::Ghost;
use crate::game::{BlurPosition, Course, Game, Games, Position, PuzzleKind, SlidePosition};
use crate::store::{Pack, PackLevel, StoreError};

/// One game and its surroundings, for its puzzle's screen.
pub(crate) struct GameView<'a, P: Position> {
    pub game: &'a Game<P>,
    pub ghost: Option<&'a Ghost>,
    /// All that are open, this one among them.
    pub games: &'a Games,
    pub records: &'a RecordsCache,
    pub packs: &'a Packs,
    pub appearance: &'a Appearance,
    pub warnings: &'a [StoreError],
    pub clock: &'a Clock,
}

pub(crate) type SlideView<'a> = GameView<'a, SlidePosition>;
pub(crate) type BlurView<'a> = GameView<'a, BlurPosition>;

impl<P: Position> GameView<'_, P> {
    pub fn kind(&self) -> PuzzleKind {
        self.game.info.board.kind()
    }

    pub fn course(&self) -> &'static Course {
        Course::of(self.kind())
    }

    /// The level that the game is, if its pack is open.
    pub fn level(&self) -> Option<(&Pack, &PackLevel)> {
        let pack = self.packs.of_game(&self.game.info)?;
        Some((pack, pack.level(self.game.info.board.fingerprint())?))
    }

    /// What the pack says of the level, until the player has started on it.
    pub fn level_advice(&self) -> Option<String> {
        let game = &self.game.info;
        let (pack, level) = self.level().filter(|_| !game.begun && !game.assisted)?;
        pack.advice(level)
    }

    pub fn next_steps(&self) -> Vec<NextStep> {
        NextStep::all(self.games, self.records, self.clock.today())
    }

    /// Whether the records have no game of this puzzle.
    pub fn is_new_player(&self) -> bool {
        self.records.is_new_to(self.kind())
    }
}

/// What a page shows.
pub(crate) struct PageView<'a> {
    pub games: &'a Games,
    pub records: &'a RecordsCache,
    pub packs: &'a Packs,
    pub editing: &'a Editing,
    pub appearance: &'a Appearance,
    /// What became of the last text that was to be copied, once the host has said.
    pub copied: Option<CopyOutcome>,
    pub clock: &'a Clock,
    pub host: &'a Host,
}

impl PageView<'_> {
    /// A command's key, as the screen shows it.
    pub fn key(&self, command: Command) -> String {
        self.appearance.key(command)
    }

    /// The lessons of the puzzle on screen.
    pub fn course(&self) -> &'static Course {
        Course::of(self.games.shown())
    }

    pub fn next_steps(&self) -> Vec<NextStep> {
        NextStep::all(self.games, self.records, self.clock.today())
    }

    /// The editor's draft of the puzzle on screen.
    pub fn open_draft(&self) -> &OpenDraft {
        self.editing.editor.current(self.games.shown())
    }
}
