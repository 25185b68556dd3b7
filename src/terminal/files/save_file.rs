//! The save on the disk. Each window has its own.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::{Home, disk};
use crate::jobs::FileStamp;
use crate::store::journal::State;
use crate::store::{HistoryLine, Save, SaveContents, SavedClock, StoreError};

/// Every clock is padded to this, so that each covers the last with no moment when the file is empty.
const CLOCK_BYTES: usize = 64;
/// The search for a spare save ends here, in case no file in the folder can be read.
const MAX_SAVES: u32 = 1000;

/// A save that this process alone writes. A second game running at once gets the next one, so
/// neither overwrites the other.
#[derive(Debug)]
pub(super) struct SaveFile {
    home: Home,
    path: PathBuf,
    lock: Option<File>,
    /// What the file held when it was last read or written. Where a drive has no locks, this is
    /// the only sign that another window has taken it.
    stamp: FileStamp,
    /// Why the file must not be written.
    frozen: Option<StoreError>,
}

impl SaveFile {
    /// Claims the save that `home` asks for, or else the first free one, and reads what it can.
    pub fn open(home: &Home) -> (Self, SaveContents, Option<StoreError>) {
        let mut numbers = home.save_number.into_iter().chain(1..);
        let file = numbers.find_map(|number| Self::claim(home, number));
        let mut file = file.expect("only so many games run at once");
        let (contents, state) = file.read();
        let path = &file.path;
        let outcome = match state {
            Ok(State::Sound | State::Older) => Ok(None),
            Ok(State::Newer) => Err(StoreError::newer(disk::file_name(path))),
            Ok(State::Damaged) => {
                match disk::check_writable(path).and_then(|()| disk::back_up_damaged(path)) {
                    Ok(copy) => {
                        Ok(Some(StoreError::damaged(disk::file_name(path), disk::file_name(&copy))))
                    }
                    Err(error) => Err(disk::stored_error(
                        path,
                        format!("damaged, and cannot be repaired: {error}"),
                    )),
                }
            }
            Err(error) => Err(disk::stored_error(path, format!("cannot be read: {error}"))),
        };
        file.frozen = outcome.clone().err();
        let asked = home.save_number.map(|number| path_of(home, number));
        let in_use = asked.filter(|asked| *asked != file.path).map(|asked| {
            disk::stored_error(
                &asked,
                "another window is using it, so this window uses a different save",
            )
        });
        (file, contents, outcome.unwrap_or_else(Some).or(in_use))
    }

    fn claim(home: &Home, number: u32) -> Option<Self> {
        let path = path_of(home, number);
        // Where nothing can be locked, as in a read-only folder, the save is still worth reading.
        let lock = disk::lock_file(&path).ok();
        let is_taken = lock.as_ref().is_some_and(disk::is_locked_by_another);
        let stamp = disk::stamp(&path);
        (!is_taken).then(|| Self { home: home.clone(), path, lock, stamp, frozen: None })
    }

    /// Leaves this file to whoever has changed it, and takes one that holds nothing to lose.
    fn move_aside(&mut self) {
        let is_spare = |file: &Self| {
            let (contents, state) = file.read();
            let has_work =
                contents.save.has_drafts() || contents.save.games_in_progress().next().is_some();
            let is_empty = !has_work && contents.unrecorded.is_empty();
            file.path != self.path && matches!(state, Ok(State::Sound)) && is_empty
        };
        let spare =
            (1..MAX_SAVES).filter_map(|number| Self::claim(&self.home, number)).find(is_spare);
        match spare {
            Some(spare) => *self = spare,
            None => {
                self.frozen = Some(disk::stored_error(&self.path, "another window has taken it"))
            }
        }
    }

    /// The saves of windows that are closed, in the order of their numbers. Each is claimed until it
    /// is dropped.
    pub fn closed_neighbours(&self) -> impl Iterator<Item = (u32, Self)> {
        let files = fs::read_dir(&self.home.data).into_iter().flatten().flatten();
        let others = files.map(|file| file.path()).filter(|path| *path != self.path);
        let mut numbers: Vec<u32> = others.filter_map(|path| number_of(&path)).collect();
        numbers.sort_unstable();
        numbers.into_iter().filter_map(|number| Some((number, Self::claim(&self.home, number)?)))
    }

    pub fn read(&self) -> (SaveContents, io::Result<State>) {
        let written = self.path.metadata().and_then(|file| file.modified()).ok();
        let written = written.and_then(|time| Timestamp::try_from(time).ok()).unwrap_or_default();
        let (mut contents, state) = match disk::read_or_empty(&self.path) {
            Ok(input) => SaveContents::read(input, written),
            Err(error) => (SaveContents::default(), Err(error)),
        };
        if let Some(clock) = self.read_clock() {
            contents.save.set_clock(clock);
        }
        (contents, state)
    }

    pub fn write(&mut self, save: &Save, unrecorded: &[HistoryLine]) -> Result<(), StoreError> {
        let found = disk::stamp(&self.path);
        if self.frozen.is_none() && found != self.stamp && found != disk::stamp_of(None) {
            self.move_aside();
        }
        self.frozen.clone().map_or(Ok(()), Err)?;
        let text = save.to_text(unrecorded);
        disk::replace(&self.path, |out| out.write_all(text.as_bytes()))
            .map_err(|error| disk::stored_error(&self.path, format!("cannot save: {error}")))?;
        self.stamp = disk::stamp_of(Some(text.as_bytes()));
        let _ = fs::remove_file(self.clock_path());
        Ok(())
    }

    fn clock_path(&self) -> PathBuf {
        self.path.with_extension("clock")
    }

    fn read_clock(&self) -> Option<SavedClock> {
        let file = File::open(self.clock_path()).ok()?;
        serde_json::from_reader(io::Read::take(file, CLOCK_BYTES as u64)).ok()
    }

    /// Notes the clock beside the save. It matters only after a kill, so a failure is not reported.
    pub fn write_clock(&self, clock: SavedClock) {
        if self.frozen.is_none()
            && disk::check_writable(&self.path).is_ok()
            && let Ok(text) = serde_json::to_string(&clock)
            && let Ok(mut file) =
                File::options().create(true).truncate(false).write(true).open(self.clock_path())
        {
            let _ = file.write_all(format!("{text:CLOCK_BYTES$}").as_bytes());
        }
    }
}

impl Drop for SaveFile {
    /// Closing the file is not enough while a child process that is just starting has it open too.
    fn drop(&mut self) {
        let _ = self.lock.as_ref().map(File::unlock);
    }
}

fn path_of(home: &Home, number: u32) -> PathBuf {
    home.data.join(if number == 1 { "save.jsonl".into() } else { format!("save-{number}.jsonl") })
}

fn number_of(path: &Path) -> Option<u32> {
    match path.file_name()?.to_str()? {
        "save.jsonl" => Some(1),
        name => name.strip_prefix("save-")?.strip_suffix(".jsonl")?.parse().ok(),
    }
}
