//! The games in progress.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::journal::{self, State};
use super::{Home, StoreError, disk};
use crate::game::{BlurPosition, GameInfo, Games, PuzzleKind, SavedGame, Session};
use crate::slide;

const FORMAT: &str = "slideblur-save";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Save {
    pub screen: PuzzleKind,
    /// Of each puzzle's games, the last is the one on screen.
    pub games: Vec<SavedGame>,
}

impl Save {
    pub fn of(games: &Games) -> Self {
        Self { screen: games.shown, games: games.save() }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line<G> {
    Screen(PuzzleKind),
    Game(G),
}

/// A save that this process alone writes. A second game running at once gets the next one, so
/// neither overwrites the other.
#[derive(Debug)]
pub(crate) struct SaveFile {
    path: PathBuf,
    _lock: Option<File>,
    /// Why the file must not be written.
    frozen: Option<StoreError>,
}

impl SaveFile {
    /// Claims a save and reads what it can of it.
    pub fn open(home: &Home) -> (Self, Save, Option<StoreError>) {
        let mut file = Self::claim(home);
        let mut save = Save::default();
        let state = journal::read(&file.path, FORMAT, |line| match serde_json::from_slice(line) {
            Ok(Line::Screen(screen)) => {
                save.screen = screen;
                true
            }
            Ok(Line::Game(game)) => {
                let is_whole = replayed(&game).is_some_and(|(_, is_whole)| is_whole);
                save.games.push(game);
                is_whole
            }
            Err(_) => false,
        });
        let path = &file.path;
        let outcome = match state {
            Ok(State::Sound) => Ok(None),
            Ok(State::Newer) => Err(journal::newer(path)),
            Ok(State::Damaged) => match disk::set_aside(path) {
                Ok(copy) => Ok(Some(journal::damaged(path, &copy))),
                Err(error) => Err(StoreError::stored(
                    path,
                    format!("damaged, and cannot be set aside: {error}"),
                )),
            },
            Err(error) => Err(StoreError::stored(path, format!("cannot be read: {error}"))),
        };
        file.frozen = outcome.clone().err();
        (file, save, outcome.unwrap_or_else(Some))
    }

    fn claim(home: &Home) -> Self {
        let claims = (1..).map(|number: u32| {
            let name =
                if number == 1 { "save.jsonl".into() } else { format!("save-{number}.jsonl") };
            let path = home.data.join(name);
            // Where nothing can be locked, as in a read-only folder, the save is still worth reading.
            let lock = disk::lock_file(&path).ok();
            let is_taken =
                matches!(lock.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)));
            (!is_taken).then_some(Self { path, _lock: lock, frozen: None })
        });
        claims.flatten().next().expect("only so many games run at once")
    }

    /// Whether the save of a second window, now closed, has a game in progress.
    pub fn has_waiting_neighbour(&self) -> bool {
        let path = self.path.with_file_name("save-2.jsonl");
        let mut found = false;
        if path != self.path
            && path.exists()
            && disk::lock_file(&path).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            let _ = journal::read(&path, FORMAT, |line| {
                let Ok(Line::Game(game)) = serde_json::from_slice(line) else { return true };
                found |= replayed(&game).is_some_and(|(info, _)| info.is_in_progress());
                true
            });
        }
        found
    }

    pub fn write(&self, save: &Save) -> Result<(), StoreError> {
        self.frozen.clone().map_or(Ok(()), Err)?;
        let written = disk::replace(&self.path, |out| {
            out.write_all(journal::header(FORMAT).as_bytes())?;
            for line in
                std::iter::once(Line::Screen(save.screen)).chain(save.games.iter().map(Line::Game))
            {
                serde_json::to_writer(&mut *out, &line)?;
                out.write_all(b"\n")?;
            }
            Ok(())
        });
        written.map_err(|error| StoreError::stored(&self.path, format!("cannot save: {error}")))
    }
}

/// How a saved game stands, and whether all of its log obeys the rules.
fn replayed(game: &SavedGame) -> Option<(GameInfo, bool)> {
    match game.origin.recipe.puzzle {
        PuzzleKind::Slide => {
            Session::<slide::Board>::load(game).map(|(game, is_whole)| (game.info, is_whole))
        }
        PuzzleKind::Blur => {
            Session::<BlurPosition>::load(game).map(|(game, is_whole)| (game.info, is_whole))
        }
    }
}
