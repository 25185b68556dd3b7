//! Keeping the games and the history in step.

use super::App;
use crate::game::{Entry, GameRecord, SavedGame, Sighting};
use crate::store::{HistoryLine, StoreResponse};
use crate::tui::context::Handled;
use crate::tui::pages;

impl App {
    /// Adds what has happened in the games to the history.
    pub(super) fn record_games(&mut self) {
        let context = &mut self.context;
        if let Some(helped) = context.games.current_mut().take_sighting() {
            let game = context.games.info();
            let (id, fingerprint) = (game.id, game.board.fingerprint());
            context.add_to_history(|at| Entry::Seen(Sighting { id, fingerprint, at, helped }));
        }
        for ended in context.games.take_ended(&mut context.jobs) {
            let record = GameRecord::new(&ended.info, context.stamp());
            context.record(HistoryLine::game(&record, &ended.saved), Entry::Game(record));
        }
    }

    /// Seeing another player's moves is help with that board, which may be today's daily.
    pub(super) fn review_imported(&mut self, games: &[SavedGame]) -> Handled {
        for (game, _) in games.iter().filter_map(SavedGame::replay) {
            let (id, fingerprint) = (game.id, game.board.fingerprint());
            self.context
                .add_to_history(|at| Entry::Seen(Sighting { id, fingerprint, at, helped: true }));
        }
        pages::review(games, true, &mut self.context)
    }

    pub(super) fn handle_stored(&mut self, response: StoreResponse) {
        let context = &mut self.context;
        match response {
            StoreResponse::Saved(outcome) => context.messages.save_error = outcome.err(),
            StoreResponse::Records { records, warning } => {
                context.records.finish_reading(records);
                let game = context.games.current_mut().info_mut();
                if let Some(win) = context.records.win(game.id) {
                    game.origin.retry |= win.game.origin.retry;
                    game.assisted |= win.game.assisted;
                }
                let warnings = &mut context.messages.warnings;
                warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
            }
            StoreResponse::News(news) => self.deliver(news),
            StoreResponse::Failed(error) => context.error(error),
            StoreResponse::Done => {}
        }
    }
}
