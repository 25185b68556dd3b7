//! The save, which all tabs share.
//!
//! A tab sees what another has stored only after a moment, so writing over a file could destroy a
//! game that this tab has never read. Each write therefore makes a new file, and then removes only
//! the files that this tab has read or written. Tabs that write at the same moment leave a file
//! each, and the save is what those hold together.

use jiff::Timestamp;

use super::LocalStorage;
use crate::rng::Rng;
use crate::store::journal::State;
use crate::store::{HistoryLine, Save, SaveContents, StoreError};

const PREFIX: &str = "save-";
const DAMAGED: &str = "save.damaged";

pub(super) struct SaveFiles {
    /// The names of the files that this tab last read or wrote, sorted.
    known: Vec<String>,
    /// Why the save must not be written.
    frozen: Option<StoreError>,
    rng: Rng,
}

impl SaveFiles {
    /// No other tab may have the same `seed`, as the files' names come from it.
    pub fn new(seed: u64) -> Self {
        Self { known: Vec::new(), frozen: None, rng: Rng::new(seed) }
    }

    pub fn is_frozen(&self) -> bool {
        self.frozen.is_some()
    }

    pub fn check_writable(&self) -> Result<(), StoreError> {
        self.frozen.clone().map_or(Ok(()), Err)
    }

    /// The save and any warning about it, if another tab has written since this one last looked.
    pub fn read_if_changed(
        &mut self,
        local: &LocalStorage,
    ) -> Option<(SaveContents, Option<StoreError>)> {
        let mut names = local.names().ok()?;
        names.retain(|name| name.starts_with(PREFIX));
        names.sort();
        // If the player has cleared the browser's storage, this tab still keeps its games.
        if names.is_empty() || names == self.known {
            return None;
        }
        self.frozen = None;
        let (mut files, mut warning) = (Vec::new(), None);
        for text in names.iter().filter_map(|name| local.read(name)) {
            let (contents, state) = SaveContents::read(text.as_bytes(), Timestamp::UNIX_EPOCH);
            files.push(contents);
            match state {
                Ok(State::Sound | State::Older) => {}
                Ok(State::Newer) => self.frozen = Some(StoreError::newer("the save")),
                Ok(State::Damaged) | Err(_) => match local.write(DAMAGED, &text) {
                    Ok(()) => {
                        warning = Some(StoreError::damaged("the save", "kept in this browser"));
                    }
                    Err(error) => self.frozen = Some(error),
                },
            }
        }
        let contents = files.into_iter().reduce(combine).unwrap_or_default();
        self.known = names;
        Some((contents, self.frozen.clone().or(warning)))
    }

    /// `unrecorded` has the lines that the history still lacks.
    pub fn write(
        &mut self,
        local: &LocalStorage,
        save: &Save,
        unrecorded: &[HistoryLine],
    ) -> Result<(), StoreError> {
        self.check_writable()?;
        let name = format!("{PREFIX}{:016x}.jsonl", self.rng.next_u64());
        local.write(&name, &save.to_text(unrecorded))?;
        for old_name in std::mem::replace(&mut self.known, vec![name]) {
            // A file that stays is read again, which loses nothing.
            _ = local.remove(&old_name);
        }
        Ok(())
    }
}

/// Every game and unrecorded line of both. Of two copies of a game, the further one is kept.
fn combine(mut all: SaveContents, other: SaveContents) -> SaveContents {
    for game in other.save.games {
        match all.save.games.iter_mut().find(|copy| copy.id == game.id) {
            Some(copy) if game.is_ahead_of(copy) => *copy = game,
            Some(_) => {}
            None => all.save.games.push(game),
        }
    }
    // One tab may mean to keep a game that the other was about to give up.
    all.save.replaced.clear();
    all.unrecorded.extend(other.unrecorded);
    all
}
