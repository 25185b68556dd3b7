//! Every game that has ended. The file only grows, under a lock, so games running at once lose
//! nothing.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::journal::{self, State};
use super::{Home, StoreError, disk};
use crate::game::{GameRecord, Records, SavedGame};

const FORMAT: &str = "slideblur-history";

/// One flat object, which reads back as a [`GameRecord`] or as a [`SavedGame`].
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    record: &'a GameRecord,
    board: &'a str,
    log: &'a str,
}

#[derive(Debug)]
pub(crate) struct History {
    path: PathBuf,
    /// The lines that could not be written yet.
    pending: Vec<Vec<u8>>,
    /// The file's length, as far as this process has read or written it.
    known_length: Option<u64>,
}

impl History {
    pub fn new(home: &Home) -> Self {
        Self { path: home.data.join("history.jsonl"), pending: Vec::new(), known_length: None }
    }

    /// Whether a load would find anything that this process has not seen.
    pub fn has_changed(&self) -> bool {
        self.known_length != Some(self.length())
    }

    fn length(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }

    /// Whatever can be read. A damaged file is set aside and written anew without the damage.
    pub fn load(&mut self) -> (Records, Option<StoreError>) {
        // Held to the end: an append in progress would look like damage, and a repair needs it.
        let lock = self.path.exists().then(|| self.lock());
        self.known_length = Some(self.length());
        let mut records = Records::default();
        let mut add = |line: &[u8]| parse_record(line).map(|game| records.add(game)).is_some();
        let state = journal::read(&self.path, FORMAT, &mut add);
        for line in &self.pending {
            add(line);
        }
        let error = match state {
            Ok(State::Sound) => None,
            Ok(State::Newer) => Some(journal::newer(&self.path)),
            Ok(State::Damaged) => Some(match lock.transpose().and_then(|_held| self.repair()) {
                Ok(copy) => journal::damaged(&self.path, &copy),
                Err(error) => StoreError::stored(
                    &self.path,
                    format!("damaged, and cannot be mended: {error}"),
                ),
            }),
            Err(error) => Some(StoreError::stored(&self.path, format!("cannot be read: {error}"))),
        };
        (records, error)
    }

    fn repair(&self) -> io::Result<PathBuf> {
        let copy = disk::set_aside(&self.path)?;
        disk::replace(&self.path, |out| {
            let mut written = out.write_all(journal::header(FORMAT).as_bytes());
            journal::read(&copy, FORMAT, |line| {
                if written.is_ok() && parse_record(line).is_some() {
                    written = out.write_all(line).and_then(|()| out.write_all(b"\n"));
                }
                true
            })?;
            written
        })?;
        Ok(copy)
    }

    /// The latest game with this id, board and log included.
    pub fn find(&self, id: u64) -> Result<SavedGame, StoreError> {
        let (digits, mut found) = (id.to_string(), None);
        let mut look = |line: &[u8]| {
            if str::from_utf8(line).is_ok_and(|line| line.contains(&digits)) {
                let game = serde_json::from_slice::<SavedGame>(line).ok();
                found = game.filter(|game| game.id == id).or(found.take());
            }
            true
        };
        let state = journal::read(&self.path, FORMAT, &mut look);
        for line in &self.pending {
            look(line);
        }
        let cause = state
            .map_or_else(|error| error.to_string(), |_| "this game's moves are missing".into());
        found.ok_or_else(|| StoreError::stored(&self.path, cause))
    }

    /// Adds a game. If that fails, the next [`Self::flush`] tries again.
    pub fn add(&mut self, record: &GameRecord, game: &SavedGame) -> Result<(), StoreError> {
        let line = Line { record, board: &game.board, log: &game.log };
        self.pending.push(serde_json::to_vec(&line).expect("a game is plain data"));
        self.flush()
    }

    pub fn flush(&mut self) -> Result<(), StoreError> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let cannot = |error| StoreError::stored(&self.path, format!("cannot save: {error}"));
        let _held = self.lock().map_err(cannot)?;
        if journal::is_newer(&self.path).map_err(cannot)? {
            return Err(journal::newer(&self.path));
        }
        let had_changed = self.has_changed();
        self.append().map_err(cannot)?;
        self.known_length = (!had_changed).then(|| self.length());
        self.pending.clear();
        Ok(())
    }

    fn append(&self) -> io::Result<()> {
        let mut file =
            File::options().create(true).truncate(false).read(true).write(true).open(&self.path)?;
        let length = file.seek(SeekFrom::End(0))?;
        let mut text = Vec::new();
        if length == 0 {
            text.extend(journal::header(FORMAT).bytes());
        } else {
            // A line that a crash cut short must not swallow the next.
            let mut last = [0];
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
            text.extend((last != *b"\n").then_some(b'\n'));
        }
        for line in &self.pending {
            text.extend(line);
            text.push(b'\n');
        }
        file.write_all(&text).and_then(|()| file.sync_data()).or_else(|error| {
            file.set_len(length)?;
            Err(error)
        })
    }

    fn lock(&self) -> io::Result<File> {
        let file = disk::lock_file(&self.path)?;
        match file.lock() {
            Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
            _ => Ok(file),
        }
    }
}

fn parse_record(line: &[u8]) -> Option<GameRecord> {
    serde_json::from_str(str::from_utf8(line).ok()?).ok()
}
