//! The history, as this tab knows it. The page keeps it in IndexedDB, which answers later.

use std::collections::BTreeSet;

use crate::browser::protocol::Task;
use crate::game::{Records, SavedGame};
use crate::store::history_line::{FORMAT, GameFinder, parse_record};
use crate::store::{HistoryLine, journal};

#[derive(Default)]
pub(in crate::browser) struct History {
    /// The lines that the database has.
    stored: BTreeSet<String>,
    /// This tab's lines that it does not have yet. The save carries them meanwhile.
    pending: Vec<HistoryLine>,
    /// The same for a history that is being imported. Its file is still there if this fails.
    imported: Vec<HistoryLine>,
    /// The lines that the page is writing.
    writing: Option<Vec<String>>,
    /// The game's records lack some of these lines.
    has_news: bool,
    tasks: Vec<Task>,
}

impl History {
    pub fn take_tasks(&mut self) -> Vec<Task> {
        std::mem::take(&mut self.tasks)
    }

    pub fn add(&mut self, line: HistoryLine) {
        if !self.pending.contains(&line) {
            self.pending.push(line);
        }
    }

    pub fn import(&mut self, lines: Vec<HistoryLine>) {
        self.imported.extend(lines);
        self.has_news = true;
        self.start_writing();
    }

    pub fn pending(&self) -> &[HistoryLine] {
        &self.pending
    }

    fn unwritten(&self) -> impl Iterator<Item = &String> {
        self.pending.iter().chain(&self.imported).map(|line| &line.0)
    }

    pub fn is_written(&self) -> bool {
        self.unwritten().next().is_none()
    }

    pub fn start_writing(&mut self) {
        if self.writing.is_none() && !self.is_written() {
            let lines: Vec<String> = self.unwritten().cloned().collect();
            self.tasks.push(Task::AppendHistory { lines: lines.clone() });
            self.writing = Some(lines);
        }
    }

    /// After a failure the lines wait for the next save.
    pub fn finish_writing(&mut self, has_failed: bool) {
        let Some(lines) = self.writing.take().filter(|_| !has_failed) else { return };
        self.stored.extend(lines);
        self.pending.retain(|line| !self.stored.contains(&line.0));
        self.imported.retain(|line| !self.stored.contains(&line.0));
        self.start_writing();
    }

    pub fn start_reading(&mut self) {
        self.tasks.push(Task::ReadHistory { known: self.stored.len() });
    }

    /// `lines` is `None` if the database has no new ones. Returns the records made afresh, or
    /// `None` if they have not changed.
    pub fn finish_reading(&mut self, lines: Option<Vec<String>>) -> Option<Records> {
        let has_news = std::mem::take(&mut self.has_news) || lines.is_some();
        self.stored.extend(lines.into_iter().flatten());
        has_news.then(|| Records::new(self.lines().filter_map(|line| parse_record(line)).collect()))
    }

    /// The lines that a save carried must reach the records, even if the database cannot be read.
    pub fn add_from_save(&mut self, lines: Vec<HistoryLine>) {
        self.has_news |= !lines.is_empty();
        for line in lines {
            self.add(line);
        }
    }

    fn lines(&self) -> impl Iterator<Item = &String> {
        self.stored.iter().chain(self.unwritten().filter(|line| !self.stored.contains(*line)))
    }

    pub fn find(&self, ids: &[u64]) -> Vec<SavedGame> {
        let mut finder = GameFinder::new(ids);
        for line in self.lines() {
            finder.look_at(line);
        }
        finder.finish()
    }

    /// The text of a terminal's `history.jsonl`.
    pub fn to_text(&self) -> String {
        self.lines().fold(journal::header(FORMAT), |text, line| text + line + "\n")
    }
}
