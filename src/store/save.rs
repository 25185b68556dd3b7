//! The games in progress.

use std::io::{self, BufRead};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::HistoryLine;
use super::journal::{self, State};
use crate::game::editor::SavedDraft;
use crate::game::{GameRecord, GameSummary, PackFile, PuzzleKind, SavedGame};

const FORMAT: &str = "slideblur-save";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Save {
    pub screen: PuzzleKind,
    /// Of each puzzle's games, the last is the one on screen.
    pub games: Vec<SavedGame>,
    /// The ids of the games that the player's next move gives up. Other earlier ones are set aside.
    pub replaced: Vec<u64>,
    /// The path of the picture on the tiles, which is empty for the built-in one.
    pub picture: Option<String>,
    /// Of each puzzle's drafts, the last is the one in the editor.
    pub drafts: Vec<SavedDraft>,
    /// The pack that the editor has open.
    pub edited_pack: Option<PackFile>,
    /// The paths of the packs that were opened last, latest first.
    pub recent_packs: Vec<String>,
}

/// A game's clock, which is all that changes while the player thinks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct SavedClock {
    pub id: u64,
    pub ms: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line<G> {
    Screen(PuzzleKind),
    Game(G),
    Replaced(u64),
    Picture(String),
    Draft(SavedDraft),
    EditedPack(PackFile),
    RecentPack(String),
    /// A line that may not have reached the history.
    Unrecorded(Box<RawValue>),
}

/// What could be read of a save.
#[derive(Debug, Default)]
pub(crate) struct SaveContents {
    pub save: Save,
    pub unrecorded: Vec<HistoryLine>,
}

impl SaveContents {
    /// `written` is when the save was last written.
    pub fn read(input: impl BufRead, written: Timestamp) -> (Self, io::Result<State>) {
        let mut contents = Self::default();
        let state = journal::read(input, FORMAT, |line, _| {
            serde_json::from_str(line).is_ok_and(|line| contents.add(line))
        });
        match state {
            // Version 1 did not say which of its wins the history lacks. A repeat is not recorded.
            Ok(State::Older) => {
                let won = contents.save.games.iter().filter_map(|game| {
                    let info = game.replay().filter(|summary| summary.info.finished)?.info;
                    Some(HistoryLine::game(&GameRecord::new(&info, game, written), game))
                });
                contents.unrecorded.extend(won);
            }
            Ok(State::Newer) => contents = Self::default(),
            _ => {}
        }
        (contents, state)
    }

    /// Keeps what it can of a line, and says whether that was all of it.
    fn add(&mut self, line: Line<SavedGame>) -> bool {
        let save = &mut self.save;
        match line {
            Line::Screen(screen) => save.screen = screen,
            Line::Game(game) => {
                let is_whole = matches!(game.replay(), Some(GameSummary { is_whole: true, .. }));
                save.games.push(game);
                return is_whole;
            }
            Line::Replaced(id) => save.replaced.push(id),
            Line::Picture(path) => save.picture = Some(path),
            Line::Draft(draft) if !draft.board.is_sound() => return false,
            Line::Draft(draft) => save.drafts.push(draft),
            Line::EditedPack(file) => save.edited_pack = Some(file),
            Line::RecentPack(path) => save.recent_packs.push(path),
            Line::Unrecorded(line) => match HistoryLine::upgrade(line.get()) {
                Some(line) => self.unrecorded.push(line),
                None => return false,
            },
        }
        true
    }
}

impl Save {
    /// `unrecorded` has the lines that the history still lacks.
    pub fn to_text(&self, unrecorded: &[HistoryLine]) -> String {
        let mut lines = vec![Line::Screen(self.screen)];
        lines.extend(self.picture.clone().map(Line::Picture));
        lines.extend(self.games.iter().map(Line::Game));
        lines.extend(self.replaced.iter().copied().map(Line::Replaced));
        lines.extend(self.drafts.iter().cloned().map(Line::Draft));
        lines.extend(self.edited_pack.clone().map(Line::EditedPack));
        lines.extend(self.recent_packs.iter().cloned().map(Line::RecentPack));
        lines.extend(unrecorded.iter().map(|line| Line::Unrecorded(line.to_json())));
        let mut text = journal::header(FORMAT);
        for line in lines {
            text += &serde_json::to_string(&line).expect("a line is plain data");
            text.push('\n');
        }
        text
    }

    /// Takes a clock that was noted after the save was written.
    pub fn set_clock(&mut self, clock: SavedClock) {
        if let Some(game) = self.games.iter_mut().find(|game| game.id == clock.id) {
            game.ms = game.ms.max(clock.ms);
        }
    }

    pub fn games_in_progress(&self) -> impl Iterator<Item = &SavedGame> {
        self.games
            .iter()
            .filter(|game| game.replay().is_some_and(|summary| summary.info.is_in_progress()))
    }

    /// Whether it holds a draft that no pack has.
    pub fn has_drafts(&self) -> bool {
        self.drafts.iter().any(SavedDraft::is_unsaved)
    }

    /// Takes these games out, and says whether it had any of them.
    pub fn remove_games(&mut self, ids: &[u64]) -> bool {
        let before = self.games.len();
        self.games.retain(|game| !ids.contains(&game.id));
        self.games.len() < before
    }
}
