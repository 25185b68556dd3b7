//! The list of past games.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Cell, Row, Table, Widget};

use crate::game::{GameRecord, Recipe};
use crate::tui::keys::Command;
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, Target, figures};

const WIDTHS: [u16; 6] = [17, 9, 6, 6, 20, 11];

/// Latest first.
pub(super) fn draw(
    frame: &mut DrawContext,
    area: Rect,
    recipe: Recipe,
    selected: usize,
    view: &PageView,
) {
    let theme = frame.theme;
    let Some(shown) = area.height.checked_sub(1).filter(|&shown| shown > 0) else { return };
    let games = view.records.games_of(recipe);
    let indexes = frame.scroll.list_window(shown.into(), games.len(), selected);
    let mut rows = Vec::new();
    for (place, (index, game)) in
        area.rows().skip(1).zip(games.rev().enumerate().skip(indexes.start))
    {
        let style = if index == selected {
            theme.selected
        } else if game.unranked().is_some() {
            theme.dim
        } else {
            Style::new()
        };
        rows.push(row(cells(game, view)).style(style));
        frame.target(place, Target::Row(index, Some(Command::Confirm)));
    }
    let score = if recipe.kind().has_par() { "Par" } else { "Lifts" };
    let header = row(["When", "Time", "Moves", score, "Board", ""].map(String::from));
    // A column that does not fit is left out whole.
    let mut room = area.width + 1;
    let widths = WIDTHS.into_iter().map_while(|width| {
        room = room.checked_sub(width + 1)?;
        Some(Constraint::Length(width))
    });
    Table::new(rows, widths)
        .header(header.style(theme.dim))
        .render(area.intersection(frame.buffer.area), frame.buffer);
}

fn row([when, time, moves, score, board, note]: [String; 6]) -> Row<'static> {
    let figure = |text: String| Cell::new(Line::from(text).right_aligned());
    let (when, board) =
        (format!(" {when}"), figures::shortened(&format!("  {board}"), WIDTHS[4].into()));
    Row::new([when.into(), figure(time), figure(moves), figure(score), board.into(), note.into()])
}

fn cells(game: &GameRecord, view: &PageView) -> [String; 6] {
    let when = view.clock.zone.to_datetime(game.at);
    [
        format!("{} {:02}:{:02}", when.date(), when.hour(), when.minute()),
        game.time().map_or("gave up".into(), |ms| figures::time(Some(ms))),
        game.moves.to_string(),
        if game.origin.recipe.kind().has_par() {
            figures::par(game.par)
        } else {
            game.lifts.to_string()
        },
        game.origin.source.label(),
        game.unranked().unwrap_or_default().into(),
    ]
}
