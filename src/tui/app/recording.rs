//! Keeping the games and the history in step.

use jiff::Timestamp;

use super::App;
use crate::game::{
    BoardSeen, Change, Entry, Event, GameInfo, GameRecord, Marks, Par, PuzzleKind, SavedGame,
};
use crate::jobs::{FindFinalMarks, GameStart, Job, Progress};
use crate::store::{HistoryLine, ImportedHistory, StoreRequest, StoreResponse};
use crate::text::counted;

/// A Slide game that has been won, while a last search looks for its par.
pub(super) struct Finishing {
    info: GameInfo,
    saved: SavedGame,
    search: Job<Marks>,
}

impl App {
    /// Adds to the history whatever these events of a puzzle's current game call for.
    pub(super) fn record<M: Copy>(&mut self, kind: PuzzleKind, events: &[Event<M>]) {
        if events.iter().any(|event| event.played().is_some()) {
            for game in self.state.games.give_up_replaced(kind) {
                self.record_game(&game.info, &game.saved);
            }
        }
        for event in events {
            let game = self.state.games.info_of(kind);
            match event {
                Event::Begun
                    if game.origin.source.is_daily() && !game.origin.retry && !game.assisted =>
                {
                    self.note_seen(game.id, game.board.fingerprint(), false);
                }
                Event::Helped if !game.origin.source.is_lesson() => {
                    self.note_seen(game.id, game.board.fingerprint(), true)
                }
                Event::Finished => self.record_finish(kind),
                Event::Moved(_) | Event::Begun | Event::Helped => {}
            }
        }
    }

    /// Records that the player saw a board, so that another game on it may count as a retry or as
    /// helped.
    pub(super) fn note_seen(&mut self, id: u64, fingerprint: u64, helped: bool) {
        self.add_to_history(|at| Entry::Seen(BoardSeen { id, fingerprint, at, helped }));
    }

    fn record_finish(&mut self, kind: PuzzleKind) {
        let games = &self.state.games;
        let (info, saved) = (games.info_of(kind).clone(), games.saved_of(kind));
        if kind != PuzzleKind::Slide || !info.is_won() {
            return self.record_game(&info, &saved);
        }
        let mut start = GameStart::of(&games.slide);
        // A win is itself a solution.
        start.known = start.known.with_par(Some(Par { length: info.moves, proven: false }));
        self.finish_recording();
        self.finishing =
            Some(Finishing { info, saved, search: self.jobs.start_quick(FindFinalMarks(start)) });
    }

    /// If the search failed, the marks stay as they were.
    pub(super) fn receive_final_marks(&mut self, marks: Progress<Marks>) {
        if let Some(Finishing { info, search, .. }) = &mut self.finishing
            && let Ok(marks) = search.finish(marks)
        {
            info.marks = marks;
            if self.state.games.slide.info.id == info.id {
                self.change_slide(Change::SetMarks(marks));
            }
        }
        self.finish_recording();
    }

    pub(super) fn finish_recording(&mut self) {
        if let Some(Finishing { info, saved, .. }) = self.finishing.take() {
            self.record_game(&info, &saved);
        }
    }

    fn record_game(&mut self, info: &GameInfo, saved: &SavedGame) {
        let record = GameRecord::new(info, saved, self.state.clock.stamp());
        self.add_line(HistoryLine::game(&record, saved), Entry::Game(record));
    }

    /// Adds an entry that is not a game.
    pub(super) fn add_to_history(&mut self, entry: impl FnOnce(Timestamp) -> Entry) {
        let entry = entry(self.state.clock.stamp());
        self.add_line(HistoryLine::new(&entry), entry);
    }

    /// The line is written with the next save.
    fn add_line(&mut self, line: HistoryLine, entry: Entry) {
        self.store(StoreRequest::Record(line));
        self.state.records.apply(entry, self.state.clock.now);
    }

    pub(super) fn import_history(
        &mut self,
        ImportedHistory { lines, games, is_damaged }: ImportedHistory,
    ) {
        self.store(StoreRequest::Import(lines));
        self.read_records();
        self.pages.clear();
        let damage = if is_damaged { " Some of its lines were damaged." } else { "" };
        let games = counted(games, "game");
        self.state.messages.info(format!("Your records now have that history's {games}.{damage}"));
    }

    /// Reads the history again, in case another window has added to it.
    pub(super) fn read_records(&mut self) {
        if self.state.records.start_reading() {
            self.store(StoreRequest::ReadRecords);
        }
    }

    pub(super) fn handle_stored(&mut self, response: StoreResponse) {
        let state = &mut self.state;
        match response {
            StoreResponse::Saved(outcome) => state.messages.save_error = outcome.err(),
            StoreResponse::Records { records, left_games, warning } => {
                state.records.finish_reading(records);
                state.games.set_left_elsewhere(left_games, &state.records);
                let game = state.games.info_mut();
                if let Some(win) = state.records.win(game.id) {
                    game.origin.retry |= win.game.origin.retry;
                    game.assisted |= win.game.assisted;
                }
                if let Some(warning) = warning {
                    state.messages.warn(warning);
                }
            }
            StoreResponse::SaveChanged { save, removed } => {
                state.packs.recent = save.recent_packs;
                for kind in state.games.merge(&save.games, &save.replaced, &removed) {
                    match kind {
                        PuzzleKind::Slide => self.slide_screen = Default::default(),
                        PuzzleKind::Blur => self.blur_screen = Default::default(),
                    }
                }
            }
            StoreResponse::Failed(error) => state.messages.error(error),
            StoreResponse::Done => {}
        }
    }
}
