//! A game in words to pass on.

use std::time::Duration;

use crate::game::{Source, Summary, Tally, clock_text};
use crate::text::counted;
use crate::tui::app::App;

#[derive(Debug)]
pub(in crate::tui) struct Share {
    /// How it went, if it is finished.
    pub result: Option<String>,
    /// The command line that opens the same board.
    pub command: String,
}

impl Share {
    /// Its lines are also left on the terminal after quitting, where a long one is easier to copy.
    pub fn new(tally: Tally, app: &mut App) -> Self {
        // The record has the game as it was won, whatever was undone since.
        let won =
            app.records.games.iter().rfind(|game| game.id == tally.id && game.time().is_some());
        let result = won.map(|game| result_line(game, app));
        let command = tally.origin.command(&tally.board);
        app.parting = result.iter().chain([&command]).cloned().collect();
        Self { result, command }
    }
}

fn result_line(game: &Summary, app: &App) -> String {
    let (kind, source) = (game.origin.recipe.puzzle, &game.origin.source);
    let is_daily = matches!(source, Source::Daily { .. });
    let name = if is_daily { source.label() } else { game.origin.recipe.to_string() };
    let par = game.par.filter(|par| par.proven).map(|par| format!(" (par {})", par.length));
    let notes = [
        Some(clock_text(Duration::from_millis(game.ms), true)),
        Some(counted(game.moves, "move") + &par.unwrap_or_default()),
        game.assisted.then(|| "assisted".into()),
        game.origin.retry.then(|| "retry".into()),
        is_daily.then(|| format!("streak {}", app.records.streak(kind, app.today()))),
    ];
    format!(
        "slideblur {kind} {name}: {}",
        notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )
}
