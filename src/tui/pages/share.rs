//! A game in words to pass on.

use crate::game::{Source, Tally, clock_text};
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
        let result = tally.finished.then(|| result_line(&tally, app));
        let command = tally.origin.command(&tally.board);
        app.parting = result.iter().chain([&command]).cloned().collect();
        Self { result, command }
    }
}

fn result_line(tally: &Tally, app: &App) -> String {
    let (kind, source) = (tally.board.kind(), &tally.origin.source);
    let is_daily = matches!(source, Source::Daily { .. });
    let name = if is_daily { source.label() } else { tally.origin.recipe.to_string() };
    let par = tally.par.filter(|par| par.proven).map(|par| format!(" (par {})", par.length));
    let notes = [
        Some(clock_text(tally.clock, true)),
        Some(counted(tally.moves, "move") + &par.unwrap_or_default()),
        tally.assisted.then(|| "assisted".into()),
        tally.origin.retry.then(|| "retry".into()),
        is_daily.then(|| format!("streak {}", app.records.streak(kind, app.today()))),
    ];
    format!(
        "slideblur {kind} {name}: {}",
        notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )
}
