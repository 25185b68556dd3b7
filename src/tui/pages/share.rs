//! A game in words to pass on.

use ratatui::layout::{Constraint, Margin, Rect};

use crate::game::{GameInfo, GameRecord, SavedGame};
use crate::text::counted;
use crate::tui::context::{Context, Effect, Handled, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Panel, figures, saturating_u16};

pub(crate) struct SharePage {
    game: GameInfo,
    /// Each has a heading and its lines.
    sections: Vec<(&'static str, Vec<String>)>,
}

impl SharePage {
    /// Copies the text, and leaves it on the terminal after quitting for those that cannot copy.
    pub fn new(game: GameInfo, saved: &SavedGame, context: &mut Context) -> Self {
        // The record has the game as it was won, whatever was undone since.
        let mut records = context.records.games.iter();
        let won = records.rfind(|record| record.id == game.id && record.time().is_some());
        let result = Vec::from_iter(won.map(|record| result_line(record, context)));
        let solve = context.ui_of(game.board.kind()).solve_lines(saved);
        let command = vec![game.origin.recipe.command(&game.board, game.origin.source.seed())];
        let mut sections = vec![
            ("Your result", result),
            ("Your moves", solve),
            ("To play the same board", command),
        ];
        sections.retain(|(_, lines)| !lines.is_empty());
        context.messages.on_exit = sections.iter().flat_map(|(_, lines)| lines).cloned().collect();
        context.run(Effect::Copy(context.messages.on_exit.join("\n")));
        Self { game, sections }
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

    fn handle(&mut self, input: Input, _: &mut Context) -> Handled {
        Ok(match input {
            Input::Command(Command::Share | Command::Confirm | Command::Act) => Transition::Pop,
            _ => Transition::Ignored,
        })
    }

    /// It takes whole rows, so that a selection picks up nothing else.
    fn draw(&self, frame: &mut DrawContext, area: Rect, _: &Context) {
        let mut panel = Panel::new(frame, area.width - 2);
        panel.dim(
            "Sent to the clipboard, if your terminal allows it. It is also printed when you quit.",
        );
        for (heading, lines) in &self.sections {
            panel.heading(heading);
            for line in lines {
                panel.plain(line);
            }
        }
        let band =
            area.centered_vertically(Constraint::Length(saturating_u16(panel.lines.len() + 2)));
        frame.clear(band, frame.theme.raised);
        panel.draw(frame, band.inner(Margin::new(1, 1)));
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![KeyHint::CLOSE, KeyHint::QUIT]
    }
}

fn result_line(game: &GameRecord, context: &Context) -> String {
    let (kind, source) = (game.origin.recipe.kind(), &game.origin.source);
    let is_daily = source.is_daily();
    let name = if is_daily { source.label() } else { game.origin.recipe.to_string() };
    let par = game.par.filter(|par| par.proven).map(|par| format!(" (par {})", par.length));
    let notes = [
        Some(figures::time(Some(game.ms))),
        Some(counted(game.moves, "move") + &par.unwrap_or_default()),
        game.assisted.then(|| "assisted".into()),
        game.origin.retry.then(|| "retry".into()),
        is_daily.then(|| format!("streak {}", context.records.streak(kind, context.today()))),
    ];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    format!("slideblur {kind} {name}: {}", notes.join(", "))
}
