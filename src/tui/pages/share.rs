//! A game in words to pass on.

use ratatui::layout::{Constraint, Margin, Rect};

use crate::game::slide::Timeline;
use crate::game::{GameInfo, GameRecord, Source, clock_text};
use crate::slide::Moves;
use crate::text::counted;
use crate::tui::context::{Context, Effect, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Panel, saturating_u16, words};

pub(super) struct SharePage {
    game: GameInfo,
    /// Each has a heading and its lines.
    sections: Vec<(&'static str, Vec<String>)>,
}

impl SharePage {
    pub fn new(game: GameInfo, context: &mut Context) -> Self {
        Self::with_moves(game, &[], context)
    }

    /// Copies the text, and leaves it on the terminal after quitting for those that cannot copy.
    pub fn with_moves(game: GameInfo, boards: &[Timeline], context: &mut Context) -> Self {
        // The record has the game as it was won, whatever was undone since.
        let mut records = context.records.games.iter();
        let won = records.rfind(|record| record.id == game.id && record.time().is_some());
        let result = Vec::from_iter(won.map(|record| result_line(record, context)));
        let solve: Vec<String> = boards
            .iter()
            .filter(|board| !board.moves.is_empty())
            .flat_map(reconstruction)
            .collect();
        let command = vec![game.origin.command(&game.board)];
        let mut sections = vec![
            ("Your result", result),
            ("Your moves", solve),
            ("To play the same board", command),
        ];
        sections.retain(|(_, lines)| !lines.is_empty());
        context.messages.on_exit = sections.iter().flat_map(|(_, lines)| lines).cloned().collect();
        context.effects.push(Effect::Copy(context.messages.on_exit.join("\n")));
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

    fn handle(&mut self, input: Input, _: &mut Context) -> Transition {
        match input {
            Input::Command(Command::Share | Command::Confirm | Command::Place) => Transition::Pop,
            _ => Transition::Ignored,
        }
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

/// Pasting these lines into the game opens their review.
fn reconstruction(board: &Timeline) -> [String; 3] {
    [
        format!("Board: {}", board.start),
        format!("Moves: {}", Moves::from(board.moves.clone())),
        format!("Time: {}", clock_text(board.time_at(board.moves.len()), true)),
    ]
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
