//! The words beside the cloth.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::BlurScreen;
use crate::blur::{self, Hint, InkDrop};
use crate::game::blur::HintDetail;
use crate::game::{BlurPosition, Puzzle, PuzzleKind, Source};
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::screens::{playback, status};
use crate::tui::widgets::blur_board::{pencil_sign, rivals, sign};
use crate::tui::widgets::{DrawContext, Panel, Target, drop_shapes, words};

/// In a panel shorter than this, the figures make way for a hint of several steps.
const LONG_HINT_HEIGHT: u16 = 28;
/// The lines that the drawn shapes and the list of fits need.
const TOOLS_HEIGHT: usize = 10;
const MAX_LISTED_DROPS: usize = 200;

pub(super) fn draw(frame: &mut DrawContext, area: Rect, screen: &BlurScreen, context: &Context) {
    let (game, coach) = (context.games.blur.session(), &context.games.blur.coach);
    let (position, hint) = (game.position(), coach.hint());
    let mut panel = Panel::new(frame, area.width);
    let is_long_hint =
        matches!(hint, Some((Hint::Place { support, .. }, HintDetail::Why)) if !support.is_empty());
    if status::has_room_for_figures(area, hint.is_some(), context)
        && !(is_long_hint && area.height < LONG_HINT_HEIGHT)
    {
        let ink_left: u64 = position.ink_left().iter().copied().map(u64::from).sum();
        let drops = ("Drops", format!("{} left", position.drops_left()));
        panel.figures([drops, status::clock(frame, context)]);
        panel.figures([("Ink", format!("{ink_left} left")), status::best(context)]);
        panel.figures([("Moves", game.info.moves.to_string()), ("", String::new())]);
    }
    status::write_messages(&mut panel, frame, context);
    if position.is_solved() {
        status::write_win(&mut panel, &words::blur_summary(&game.info), "walk-through", context);
    } else if let Some(replay) = game.playback() {
        playback::write_progress(&mut panel, replay);
        write_placed(&mut panel, position);
    } else if let Some((hint, detail)) = hint {
        write_hint(&mut panel, hint, detail, position);
    } else if let Some(job) = coach.search_status() {
        panel.progress("Reasoning", job, true);
    } else {
        write_tools(&mut panel, area.height.into(), screen, context);
    }
    panel.draw(frame, area);
}

fn write_hint(panel: &mut Panel, hint: &Hint, detail: HintDetail, position: &BlurPosition) {
    let theme = panel.theme;
    match (hint, detail) {
        // The way in is the first step, even if that only rules drops out.
        (Hint::Place { step, support }, HintDetail::Where) => {
            let first = support.first().unwrap_or(step);
            panel.heading(&format!("Hint: {}", first.technique.name()));
            panel.plain(first.technique.summary());
            if !first.cells.is_empty() {
                panel.dim("Look where the ? marks are.");
            }
            panel.gap();
            panel.keys(&[(Command::Hint, "shows why")]);
        }
        (Hint::Place { step, support }, HintDetail::Why) => {
            for (number, earlier) in support.iter().enumerate() {
                panel.heading(&format!(
                    "{}: {}",
                    if number == 0 { "Hint" } else { "Then" },
                    earlier.technique.name()
                ));
                panel.plain(&earlier.text);
            }
            let rivals = rivals(position, step, support);
            if !rivals.is_empty() {
                let out = rivals.into_iter().map(|drop| Span::raw(listed(drop)));
                panel.flow(
                    std::iter::once(Span::styled("Out, marked /:", theme.dim))
                        .chain(out)
                        .map(|span| (vec![span], None)),
                );
            }
            panel.heading(&format!(
                "{}: {}",
                if support.is_empty() { "Hint" } else { "Then" },
                step.technique.name()
            ));
            panel.text(&step.text, theme.strong);
            panel.gap();
            panel.keys(&[(
                Command::Hint,
                if step.places.len() == 1 { "places it" } else { "places them" },
            )]);
        }
        (Hint::Lift { text, .. }, _) => {
            panel.heading("Hint: a wrong drop");
            panel.text(text, theme.strong);
            panel.gap();
            panel.keys(&[(Command::Hint, "lifts it")]);
        }
        _ => {}
    }
}

/// What the player works with, less whatever there is no room for.
fn write_tools(panel: &mut Panel, height: usize, screen: &BlurScreen, context: &Context) {
    let (theme, info, position) =
        (panel.theme, context.games.info(), context.games.blur.position());
    let lessons = blur::lessons();
    let lesson = match info.origin.source {
        Source::Lesson { number } => (1..).zip(&lessons).find(|&(other, _)| other == number),
        _ => None,
    };
    if let Some((number, lesson)) = lesson {
        panel.heading(&format!("{} ({number} of {})", lesson.title, lessons.len()));
        panel.plain(lesson.text);
    }
    if screen.shows_original {
        panel.heading("The original ink");
        panel.keys(&[(Command::View, "back to the ink left")]);
    }
    panel.gap();
    drop_shapes(panel, Some(screen.size), panel.lines.len() + TOOLS_HEIGHT <= height);

    let fitting = screen.fitting(position);
    let (x, y) = screen.cursor;
    panel.gap();
    panel.dim(&format!(
        "{} over ({x},{y})",
        if fitting.is_empty() { "No drop fits" } else { "Fits" }
    ));
    panel.flow(fitting.into_iter().map(|drop| {
        let (mark, style) =
            match (position.pencilled().contains(&drop), position.crossed().contains(&drop)) {
                (true, _) => (pencil_sign(drop.size), theme.good),
                (_, true) => ("/", theme.dim.crossed_out()),
                _ => ("", Style::new()),
            };
        let style = if drop == screen.preview() { theme.selected } else { style };
        (vec![Span::styled(format!("{}{mark}", listed(drop)), style)], Some(Target::Drop(drop)))
    }));
    panel.keys(&[
        (Command::Fits, "next"),
        (Command::Pencil, "pencil"),
        (Command::Cross, "cross out"),
    ]);
    write_placed(panel, position);
    for (title, marked) in
        [("Pencilled in", position.pencilled()), ("Crossed out", position.crossed())]
    {
        write_list(panel, title, marked.iter());
    }
    let is_new_player = context.records.is_loaded()
        && !context.records.stats.keys().any(|recipe| recipe.puzzle == PuzzleKind::Blur);
    if is_new_player && lesson.is_none() && !info.begun {
        panel.gap();
        panel.keys(&[(Command::Lesson, "new here? A short lesson")]);
    }
    if !info.begun && lesson.is_none() {
        panel.gap();
        panel.keys(&[(Command::Options, "level, daily, journey")]);
    }
}

fn listed(drop: InkDrop) -> String {
    format!("{}{},{}", sign(drop.size), drop.x, drop.y)
}

fn write_placed(panel: &mut Panel, position: &BlurPosition) {
    write_list(panel, "Placed, latest first", position.placed().iter().rev());
}

fn write_list<'a>(
    panel: &mut Panel,
    title: &str,
    drops: impl ExactSizeIterator<Item = &'a InkDrop>,
) {
    if drops.len() > 0 {
        panel.gap();
        panel.dim(title);
        panel.flow(drops.take(MAX_LISTED_DROPS).map(|&drop| (vec![Span::raw(listed(drop))], None)));
    }
}
