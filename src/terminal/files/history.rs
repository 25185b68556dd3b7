//! Every game that has ended, once. The file only grows, under a lock, so games running at once
//! lose nothing.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use foldhash::{HashMap, HashSet};

use super::{Home, disk};
use crate::game::{Entry, GameKey, GameRecord, Records, SavedGame};
use crate::store::history_line::{FORMAT, GameFinder, parse, parse_record};
use crate::store::journal::{self, State};
use crate::store::{HistoryLine, StoreError};

#[derive(Debug)]
pub(crate) struct History {
    path: PathBuf,
    /// The lines that are not written yet.
    pending: Vec<HistoryLine>,
    /// What this process last saw in the file.
    seen: Option<Seen>,
    /// The last load, with what has been added here since, is all that there is.
    is_load_current: bool,
    /// What the next load must tell the player of a repair.
    repair_notice: Option<StoreError>,
}

#[derive(Debug)]
struct Seen {
    length: u64,
    state: State,
    games: HashSet<GameKey>,
    /// The lines that are not games. Each has its own time, so a second copy is a repeat.
    other_lines: HashSet<String>,
}

impl History {
    pub fn new(home: &Home) -> Self {
        let path = home.data.join("history.jsonl");
        Self { path, pending: Vec::new(), seen: None, is_load_current: false, repair_notice: None }
    }

    /// Whether a load would find anything that the last one and [`Self::add`] did not give.
    pub fn has_changed(&self) -> bool {
        !self.is_load_current || !self.has_seen_all()
    }

    fn has_seen_all(&self) -> bool {
        self.seen.as_ref().is_some_and(|seen| seen.length == self.length())
    }

    fn length(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }

    /// Whatever can be read. A damaged file is set aside and written anew without the damage.
    pub fn load(&mut self) -> (Records, Option<StoreError>) {
        // Held to the end: an append in progress would look like damage, and a repair needs it.
        let _held = self.path.exists().then(|| self.lock());
        let mut entries = Vec::new();
        let seen = self.scan(|entry| entries.push(entry));
        entries.extend(self.pending.iter().filter_map(|line| parse(&line.0)));
        let records = Records::new(entries);
        let error = match seen.as_ref().map(|seen| seen.state) {
            Ok(State::Sound | State::Older) => self.repair_notice.take(),
            Ok(State::Newer) => Some(StoreError::newer(disk::file_name(&self.path))),
            Ok(State::Damaged) => Some(self.repair().unwrap_or_else(|error| {
                disk::stored_error(&self.path, format!("damaged, and cannot be repaired: {error}"))
            })),
            Err(error) => Some(disk::stored_error(&self.path, format!("cannot be read: {error}"))),
        };
        self.seen = seen.ok();
        self.is_load_current = true;
        (records, error)
    }

    fn read(&self, take: impl FnMut(&str, u64) -> bool) -> io::Result<State> {
        journal::read(disk::read_or_empty(&self.path)?, FORMAT, take)
    }

    fn scan(&self, mut take: impl FnMut(Entry)) -> io::Result<Seen> {
        let (length, mut games) = (self.length(), HashSet::default());
        let mut other_lines = HashSet::default();
        let state = self.read(|line, _| {
            let Some(entry) = parse_record(line) else { return false };
            games.extend(entry.game().map(GameRecord::key));
            if entry.game().is_none() {
                other_lines.insert(line.to_owned());
            }
            take(entry);
            true
        })?;
        Ok(Seen { length, state, games, other_lines })
    }

    /// Returns what to tell the player.
    fn repair(&self) -> io::Result<StoreError> {
        disk::check_writable(&self.path)?;
        let copy = disk::back_up_damaged(&self.path)?;
        self.rewrite(State::Damaged)
            .map(|()| StoreError::damaged(disk::file_name(&self.path), disk::file_name(&copy)))
    }

    /// Writes the file anew in the current version. It is replaced in one step, or not at all,
    /// and never if it is in a worse state than was `expected`.
    fn rewrite(&self, expected: State) -> io::Result<()> {
        disk::replace(&self.path, |out| {
            let mut written = out.write_all(journal::header(FORMAT).as_bytes());
            let state = self.read(|line, _| {
                let Some(HistoryLine(line)) = HistoryLine::upgrade(line) else { return false };
                if written.is_ok() {
                    written = writeln!(out, "{line}");
                }
                true
            })?;
            if state > expected {
                return Err(io::Error::other("another program has changed it"));
            }
            written
        })
    }

    /// Calls `take` with each line of the file and its offset there, then with each pending line.
    fn read_lines(&self, mut take: impl FnMut(&str, Option<u64>)) {
        // A file that cannot be read has had its warning from `load`.
        let _ = self.read(|line, offset| {
            take(line, Some(offset));
            true
        });
        for line in &self.pending {
            take(&line.0, None);
        }
    }

    /// The games with these ids that can be read, boards and logs included.
    pub fn find(&self, ids: &[u64]) -> Vec<SavedGame> {
        let mut finder = GameFinder::new(ids);
        self.read_lines(|line, _| finder.look_at(line));
        finder.finish()
    }

    /// Gives each game that counts in `records` to `take`, oldest first, with its board and log if
    /// those can be read. It holds one game at a time.
    pub fn for_each_game(
        &self,
        records: &Records,
        mut take: impl FnMut(&GameRecord, Option<&SavedGame>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut offsets = HashMap::default();
        self.read_lines(|line, offset| {
            if let Some(Entry::Game(game)) = parse::<GameRecord>(line) {
                offsets.extend(offset.map(|offset| ((game.key(), game.at), offset)));
            }
        });
        let mut file = File::open(&self.path).map(BufReader::new).ok();
        let mut read = |record: &GameRecord| {
            let (file, mut line) = (file.as_mut()?, String::new());
            file.seek(SeekFrom::Start(*offsets.get(&(record.key(), record.at))?)).ok()?;
            file.read_line(&mut line).ok()?;
            parse::<SavedGame>(journal::trim(&line))
        };
        let mut games = records.games.iter().filter(|record| !records.is_deleted(record));
        games.try_for_each(|record| take(record, read(record).as_ref().and_then(Entry::game)))
    }

    /// Keeps a line for [`Self::flush`] to write.
    pub fn add(&mut self, line: HistoryLine) {
        if !self.pending.contains(&line) {
            self.pending.push(line);
        }
    }

    /// Writes another history's lines, but for those that are in the file already.
    pub fn import(&mut self, lines: Vec<HistoryLine>) -> Result<(), StoreError> {
        let own = self.pending.len();
        self.pending.extend(lines);
        // The next flush and the next load must both read the file afresh.
        self.seen = None;
        self.flush().inspect_err(|_| self.pending.truncate(own))
    }

    pub fn pending(&self) -> &[HistoryLine] {
        &self.pending
    }

    /// Writes the pending lines, but for games that are in the file already.
    pub fn flush(&mut self) -> Result<(), StoreError> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let _held = self.lock();
        let cannot = |error| disk::stored_error(&self.path, format!("cannot save: {error}"));
        if !self.has_seen_all() {
            self.seen = Some(self.scan(drop).map_err(cannot)?);
            self.is_load_current = false;
        }
        let Some(seen) = &self.seen else { return Ok(()) };
        let (mut text, mut added) = (String::new(), HashSet::default());
        for HistoryLine(line) in &self.pending {
            let key = parse::<GameRecord>(line).and_then(|entry| entry.game().map(GameRecord::key));
            let is_new = match key {
                Some(key) => !seen.games.contains(&key) && added.insert(key),
                None => !seen.other_lines.contains(line),
            };
            if is_new {
                text.extend([line, "\n"]);
            }
        }
        if !text.is_empty() {
            match seen.state {
                State::Sound => {}
                State::Older => self.rewrite(State::Older).map_err(cannot)?,
                State::Damaged => self.repair_notice = Some(self.repair().map_err(cannot)?),
                State::Newer => return Err(StoreError::newer(disk::file_name(&self.path))),
            }
            self.append(&text).map_err(cannot)?;
            let length = self.length();
            if let Some(seen) = &mut self.seen {
                seen.length = length;
                seen.state = State::Sound;
                seen.games.extend(added);
            }
        }
        self.pending.clear();
        Ok(())
    }

    fn append(&self, lines: &str) -> io::Result<()> {
        disk::check_writable(&self.path)?;
        let mut file = File::options().create(true).read(true).append(true).open(&self.path)?;
        let length = file.seek(SeekFrom::End(0))?;
        let mut text = String::new();
        if length == 0 {
            text = journal::header(FORMAT);
            disk::sync_folder(&self.path);
        } else {
            // An editor may have left the last line with no end.
            let mut last = [0];
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
            text.extend((last != *b"\n").then_some('\n'));
        }
        file.write_all((text + lines).as_bytes()).and_then(|()| disk::sync(&file)).or_else(
            |error| {
                // Windows cannot shorten a file through a handle that appends.
                File::options().write(true).open(&self.path)?.set_len(length)?;
                Err(error)
            },
        )
    }

    /// Where nothing can be locked, as on some network drives, the history goes on without.
    fn lock(&self) -> Option<File> {
        disk::lock_file(&self.path).ok().filter(|file| file.lock().is_ok())
    }
}
