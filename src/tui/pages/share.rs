//! A game in words to pass on.

use ratatui::layout::{Constraint, Margin, Rect};

use crate::game::{GameInfo, GameRecord, Source};
use crate::text::counted;
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Panel, columns, words};

pub(super) struct SharePage {
    game: GameInfo,
    /// How it went, if it is finished.
    result: Option<String>,
    /// The command line that opens the same board.
    command: String,
}

impl SharePage {
    /// Its lines are also left on the terminal after quitting, where a long one is easier to copy.
    pub fn new(game: GameInfo, context: &mut Context) -> Self {
        // The record has the game as it was won, whatever was undone since.
        let mut records = context.records.games.iter();
        let won = records.rfind(|record| record.id == game.id && record.time().is_some());
        let result = won.map(|record| result_line(record, context));
        let command = game.origin.command(&game.board);
        context.messages.on_exit = result.iter().chain([&command]).cloned().collect();
        Self { game, result, command }
    }
}

impl Page for SharePage {
    fn scope(&self) -> Scope {
        Scope::Share
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn game(&self) -> Option<&GameInfo> {
        Some(&self.game)
    }

    /// Text can be selected only while the terminal has the mouse.
    fn wants_mouse(&self) -> bool {
        false
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Transition {
        match input {
            Input::Command(Command::Share | Command::Confirm | Command::Place) => Transition::Pop,
            _ => Transition::Ignored,
        }
    }

    /// It takes whole rows, so that a selection picks up nothing else.
    fn draw(&self, frame: &mut DrawContext, area: Rect, _: &Context) {
        let mut panel = Panel::new(frame, area.width - 2);
        if let Some(result) = &self.result {
            panel.heading("Your result");
            panel.plain(result);
        }
        panel.heading("The same board");
        panel.plain(&self.command);
        panel.gap();
        panel.dim("Select the text to copy it. It is also printed, unbroken, when you quit.");
        let band = area.centered_vertically(Constraint::Length(columns(panel.lines.len() + 2)));
        frame.clear(band, frame.theme.raised);
        panel.draw(frame, band.inner(Margin::new(1, 1)));
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![KeyHint::CLOSE, KeyHint::QUIT]
    }
}

fn result_line(game: &GameRecord, context: &Context) -> String {
    let (kind, source) = (game.origin.recipe.puzzle, &game.origin.source);
    let is_daily = matches!(source, Source::Daily { .. });
    let name = if is_daily { source.label() } else { game.origin.recipe.to_string() };
    let par = game.par.filter(|par| par.proven).map(|par| format!(" (par {})", par.length));
    let notes = [
        Some(words::time(Some(game.ms))),
        Some(counted(game.moves, "move") + &par.unwrap_or_default()),
        game.assisted.then(|| "assisted".into()),
        game.origin.retry.then(|| "retry".into()),
        is_daily.then(|| format!("streak {}", context.records.streak(kind, context.today()))),
    ];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    format!("slideblur {kind} {name}: {}", notes.join(", "))
}
