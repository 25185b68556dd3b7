//! The rules and the keys.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::game::PuzzleKind;
use crate::store::Arrows;
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, HELP_ROWS, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Panel, drop_shapes};

/// The width of the rules, and of the keys beside them.
const COLUMN: u16 = 38;
/// The width of the page when the keys go under the rules.
const SINGLE_COLUMN: u16 = 60;

pub(super) struct HelpPage;

impl Page for HelpPage {
    fn scope(&self) -> Scope {
        Scope::Help
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match input {
            Input::Command(Command::Switch) => {
                context.games.shown = context.games.shown.other();
                Transition::Stay
            }
            Input::Command(Command::Confirm | Command::Place) => Transition::Pop,
            _ => Transition::Ignored,
        }
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let is_wide = area.width >= 2 * COLUMN + 4;
        let width = if is_wide { 2 * COLUMN + 2 } else { SINGLE_COLUMN };
        let area = area.inner(Margin::new(1, u16::from(area.height > 24)));
        let area = area.centered_horizontally(Constraint::Length(width));
        let (shown, arrows) = (context.games.shown, context.appearance.settings.arrows);

        let mut panel = Panel::new(frame, if is_wide { COLUMN - 1 } else { area.width });
        panel.lines.push(Line::default());
        write_rules(&mut panel, shown, arrows);
        write_rules(&mut panel, shown.other(), arrows);
        panel.gap();
        panel.dim("Click, or paste a board to open it.");
        let keys = key_lines(frame, shown, arrows);
        if is_wide {
            panel.lines.resize(panel.lines.len().max(keys.len() + 1), Line::default());
            for (line, keys) in panel.lines.iter_mut().skip(1).zip(keys) {
                line.push_span(" ".repeat(usize::from(COLUMN + 2).saturating_sub(line.width())));
                line.spans.extend(keys.spans);
            }
        } else {
            panel.gap();
            panel.lines.extend(keys);
        }
        panel.draw(frame, area);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let other = KeyHint::new(&[Command::Switch], context.games.shown.other().into(), 2);
        vec![other, KeyHint::CLOSE, KeyHint::QUIT]
    }
}

fn write_rules(panel: &mut Panel, kind: PuzzleKind, arrows: Arrows) {
    panel.heading(kind.into());
    match kind {
        PuzzleKind::Slide => {
            let effect = match arrows {
                Arrows::Tile => "slides a tile that way into the gap",
                Arrows::Gap => "moves the gap",
            };
            panel.plain(&format!(
                "Put the tiles in reading order, with the gap last. An arrow {effect}. \
                 Par is the shortest solution."
            ));
        }
        PuzzleKind::Blur => {
            panel.plain(
                "Drops of ink fell on a cloth. Each adds 1 to the cells that it covers. \
                 Place that many drops so that no ink is left. A drop lies wholly on the cloth, \
                 and several may share a spot.",
            );
            drop_shapes(panel, None, true);
            panel.dim("○ □ ◇ are pencilled in, and ×◆ is crossed out.");
        }
    }
}

fn key_lines(frame: &DrawContext, kind: PuzzleKind, arrows: Arrows) -> Vec<Line<'static>> {
    let (scope, mut rows, view) = match kind {
        PuzzleKind::Slide => {
            let arrow = if arrows == Arrows::Tile { "Slide a tile" } else { "Move the gap" };
            let rows = vec![(Command::ARROWS, arrow), (Command::FAR_ARROWS, "Slide to the edge")];
            (Scope::Slide, rows, "Picture numbers; wide view")
        }
        PuzzleKind::Blur => {
            (Scope::Blur, vec![(Command::ARROWS, "Move the cursor")], "Outlines; the original ink")
        }
    };
    for &(commands, about) in HELP_ROWS {
        if commands.iter().all(|command| command.works_in(scope)) {
            rows.push((commands, if commands == [Command::View] { view } else { about }));
        }
    }
    let lines = rows.into_iter().map(|(commands, about)| {
        let keys = format!("{:<11} ", frame.keymap.labels(commands));
        Line::from(vec![Span::styled(keys, frame.theme.accent), Span::raw(about)])
    });
    std::iter::once(Span::styled("Keys", frame.theme.accent).into()).chain(lines).collect()
}
