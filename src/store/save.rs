//! The games in progress.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::disk::FileStamp;
use super::journal::{self, State};
use super::{HistoryLine, Home, StoreError, disk};
use crate::game::editor::SavedDraft;
use crate::game::{GameInfo, GameRecord, PackFile, PuzzleKind, SavedGame};

const FORMAT: &str = "slideblur-save";
/// Every clock is padded to this, so that each covers the last with no moment when the file is empty.
const CLOCK_BYTES: usize = 64;
/// The search for a spare save ends here, in case no file in the folder can be read.
const MAX_SAVES: u32 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Save {
    pub screen: PuzzleKind,
    /// Of each puzzle's games, the last is the one on screen.
    pub games: Vec<SavedGame>,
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
    Picture(String),
    Draft(SavedDraft),
    EditedPack(PackFile),
    RecentPack(String),
    /// A line that may not have reached the history.
    Unrecorded(Box<RawValue>),
}

/// What could be read of a save.
#[derive(Debug, Default)]
pub(super) struct Contents {
    pub save: Save,
    pub unrecorded: Vec<HistoryLine>,
    /// It holds a game in progress, or a draft that no pack has.
    pub has_work: bool,
}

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
    pub fn open(home: &Home) -> (Self, Contents, Option<StoreError>) {
        let mut numbers = home.save_number.into_iter().chain(1..);
        let file = numbers.find_map(|number| Self::claim(home, number));
        let mut file = file.expect("only so many games run at once");
        let (contents, state) = file.read();
        let path = &file.path;
        let outcome = match state {
            Ok(State::Sound | State::Older) => Ok(None),
            Ok(State::Newer) => Err(journal::newer(path)),
            Ok(State::Damaged) => {
                match disk::check_writable(path).and_then(|()| disk::back_up_damaged(path)) {
                    Ok(copy) => Ok(Some(journal::damaged(path, &copy))),
                    Err(error) => Err(StoreError::stored(
                        path,
                        format!("damaged, and cannot be repaired: {error}"),
                    )),
                }
            }
            Err(error) => Err(StoreError::stored(path, format!("cannot be read: {error}"))),
        };
        file.frozen = outcome.clone().err();
        let asked = home.save_number.map(|number| path_of(home, number));
        let in_use = asked.filter(|asked| *asked != file.path).map(|asked| {
            StoreError::stored(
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
        let stamp = FileStamp::read(&path);
        (!is_taken).then(|| Self { home: home.clone(), path, lock, stamp, frozen: None })
    }

    /// Leaves this file to whoever has changed it, and takes one that holds nothing to lose.
    fn move_aside(&mut self) {
        let is_spare = |file: &Self| {
            let (contents, state) = file.read();
            let is_empty = !contents.has_work && contents.unrecorded.is_empty();
            file.path != self.path && matches!(state, Ok(State::Sound)) && is_empty
        };
        let spare =
            (1..MAX_SAVES).filter_map(|number| Self::claim(&self.home, number)).find(is_spare);
        match spare {
            Some(spare) => *self = spare,
            None => {
                self.frozen = Some(StoreError::stored(&self.path, "another window has taken it"))
            }
        }
    }

    /// The saves of windows that are closed, in the order of their numbers.
    pub fn closed_neighbours(&self) -> Vec<(u32, Contents)> {
        let home = &self.home;
        let files = fs::read_dir(&home.data).into_iter().flatten().flatten();
        let others = files.map(|file| file.path()).filter(|path| *path != self.path);
        let mut numbers: Vec<u32> = others.filter_map(|path| number_of(&path)).collect();
        numbers.sort_unstable();
        let read = |number| Some((number, Self::claim(home, number)?.read().0));
        numbers.into_iter().filter_map(read).collect()
    }

    pub fn read(&self) -> (Contents, io::Result<State>) {
        let mut contents = Contents::default();
        let mut won = Vec::new();
        let state = journal::read(&self.path, FORMAT, |line, _| {
            match serde_json::from_str::<Line<SavedGame>>(line) {
                Ok(Line::Screen(screen)) => {
                    contents.save.screen = screen;
                    true
                }
                Ok(Line::Picture(path)) => {
                    contents.save.picture = Some(path);
                    true
                }
                Ok(Line::Draft(draft)) if draft.board.is_sound() => {
                    contents.has_work |= draft.is_unsaved();
                    contents.save.drafts.push(draft);
                    true
                }
                Ok(Line::EditedPack(file)) => {
                    contents.save.edited_pack = Some(file);
                    true
                }
                Ok(Line::RecentPack(path)) => {
                    contents.save.recent_packs.push(path);
                    true
                }
                Ok(Line::Game(game)) => {
                    let (info, is_whole) = game.replay().unzip();
                    contents.has_work |= info.as_ref().is_some_and(GameInfo::is_in_progress);
                    won.extend(info.filter(|info| info.finished).map(|info| (info, game.clone())));
                    contents.save.games.push(game);
                    is_whole == Some(true)
                }
                Ok(Line::Unrecorded(line)) => HistoryLine::upgrade(line.get())
                    .map(|line| contents.unrecorded.push(line))
                    .is_some(),
                Ok(Line::Draft(_)) | Err(_) => false,
            }
        });
        match state {
            // Version 1 did not say which of its wins the history lacks. A repeat is not recorded.
            Ok(State::Older) => {
                let written = self.path.metadata().and_then(|file| file.modified()).ok();
                let at =
                    written.and_then(|time| Timestamp::try_from(time).ok()).unwrap_or_default();
                let line =
                    |(info, game): &(_, _)| HistoryLine::game(&GameRecord::new(info, at), game);
                contents.unrecorded.extend(won.iter().map(line));
            }
            Ok(State::Newer) => contents = Contents::default(),
            _ => {}
        }
        if let Some(clock) = self.read_clock()
            && let Some(game) = contents.save.games.iter_mut().find(|game| game.id == clock.id)
        {
            game.ms = game.ms.max(clock.ms);
        }
        (contents, state)
    }

    pub fn write(&mut self, save: &Save, unrecorded: &[HistoryLine]) -> Result<(), StoreError> {
        let found = FileStamp::read(&self.path);
        if self.frozen.is_none() && found != self.stamp && found != FileStamp::MISSING {
            self.move_aside();
        }
        self.frozen.clone().map_or(Ok(()), Err)?;
        let mut lines = vec![Line::Screen(save.screen)];
        lines.extend(save.picture.clone().map(Line::Picture));
        lines.extend(save.games.iter().map(Line::Game));
        lines.extend(save.drafts.iter().cloned().map(Line::Draft));
        lines.extend(save.edited_pack.clone().map(Line::EditedPack));
        lines.extend(save.recent_packs.iter().cloned().map(Line::RecentPack));
        lines.extend(unrecorded.iter().map(|line| Line::Unrecorded(line.to_json())));
        let mut text = journal::header(FORMAT);
        for line in lines {
            text += &serde_json::to_string(&line).expect("a line is plain data");
            text.push('\n');
        }
        disk::replace(&self.path, |out| out.write_all(text.as_bytes()))
            .map_err(|error| StoreError::stored(&self.path, format!("cannot save: {error}")))?;
        self.stamp = FileStamp::of(Some(text.as_bytes()));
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
