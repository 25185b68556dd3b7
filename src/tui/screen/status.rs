//! The parts of the panel that every puzzle has.

use std::time::Duration;

use ratatui::layout::Rect;

use super::race;
use crate::game::{Position, Source, clock_text};
use crate::text::{counted, listed};
use crate::tui::keys::Command;
use crate::tui::state::{NextStep, Win};
use crate::tui::view::GameView;
use crate::tui::widgets::{DrawContext, Panel, figures};

/// How long the animation of a win lasts.
pub(crate) const FLOURISH: Duration = Duration::from_millis(900);
/// In a panel shorter than this, the figures make way for whatever is being said.
const ROOMY_HEIGHT: u16 = 9;
const MAX_WARNINGS: usize = 3;

/// The clock, with any thousandths once it has stopped for good.
pub(crate) fn clock(view: &GameView<impl Position>) -> (&'static str, String) {
    let game = &view.game.info;
    if view.appearance.shows_clock(game) {
        ("Time", clock_text(game.clock, game.finished && view.kind().shows_thousandths()))
    } else {
        ("", String::new())
    }
}

/// The best time on this level, or else on boards of this kind.
pub(crate) fn best(view: &GameView<impl Position>) -> (&'static str, String) {
    let (game, records) = (&view.game.info, view.records);
    let ms = match game.origin.source {
        Source::Pack { .. } => records.board_best(game.board.fingerprint()).map(|best| best.ms),
        _ => records.stats.get(&game.origin.recipe).and_then(|stats| stats.bests.single),
    };
    let text = |ms| clock_text(Duration::from_millis(ms), view.kind().shows_thousandths());
    ("Best", ms.map_or(figures::NONE.into(), text))
}

pub(crate) fn has_room_for_figures(
    frame: &DrawContext,
    panel: Rect,
    is_coaching: bool,
    view: &GameView<impl Position>,
) -> bool {
    let has_words =
        is_coaching || frame.status.notice.is_some() || view.game.position().is_solved();
    panel.height >= ROOMY_HEIGHT || !has_words
}

/// The win of the game on screen, while its board stands solved.
pub(crate) fn current_win<'a>(view: &GameView<'a, impl Position>) -> Option<&'a Win> {
    view.records.win(view.game.info.id).filter(|_| view.game.position().is_solved())
}

/// How far the animation of a win has got, while it runs.
pub(crate) fn flourish(frame: &DrawContext, view: &GameView<impl Position>) -> Option<f32> {
    frame.progress(current_win(view)?.since, FLOURISH)
}

/// What the player must be told before anything else.
pub(crate) fn write_messages(
    panel: &mut Panel,
    frame: &DrawContext,
    view: &GameView<impl Position>,
) {
    panel.notice();
    if let Some(advice) = view.level_advice() {
        panel.gap();
        panel.plain(&advice);
    }
    let warnings = view.warnings.iter().filter(|&warning| Some(warning) != frame.status.save_error);
    for warning in warnings.take(MAX_WARNINGS) {
        panel.gap();
        panel.text(&format!("Warning: {warning}"), panel.theme.warn);
    }
    if !view.warnings.is_empty() {
        panel.keys(&[(Command::Back, "dismiss")]);
    }
}

/// The end of a game: `summary` says how it went.
pub(crate) fn write_win(panel: &mut Panel, summary: &str, view: &GameView<impl Position>) {
    write_result(panel, "Solved", summary, view);
    if !race::write_result(panel, view) {
        write_next_keys(panel, view);
    }
}

pub(crate) fn write_result(
    panel: &mut Panel,
    title: &str,
    summary: &str,
    view: &GameView<impl Position>,
) {
    let game = &view.game.info;
    let source = &game.origin.source;
    let is_level = source.is_level();
    let win = current_win(view);
    let stars = win.filter(|_| is_level).map(|win| figures::stars(win.game.stars()));
    panel.gap();
    panel.text(format!("{title}  {}", stars.unwrap_or_default()).trim_end(), panel.theme.good);
    panel.plain(summary);

    let unranked = game.origin.unranked();
    if let Some(win) = win.filter(|win| !win.beaten.is_empty()) {
        panel.text(&format!("★ New best {}!", listed(&win.beaten)), panel.theme.good);
    } else if game.assisted {
        panel.dim("You had help, so this sets no record.");
    } else if let Some(reason) =
        unranked.filter(|_| !is_level && !source.is_lesson() && view.ghost.is_none())
    {
        panel.dim(&format!("This sets no record ({reason})."));
    }
    if let Source::Daily { late: true, .. } = source {
        panel.dim("A past day adds to no streak.");
    } else if source.is_daily() {
        let streak = view.records.streak(view.kind(), view.clock.today());
        panel.plain(&format!("Streak: {}", counted(streak, "day")));
    }
}

/// What the key for a new game does.
pub(crate) fn new_game_word(view: &GameView<impl Position>) -> &'static str {
    let game = &view.game.info;
    match game.origin.source {
        Source::Pack { .. } | Source::Lesson { .. } if game.finished => "next",
        Source::Pack { .. } | Source::Lesson { .. } => "skip",
        _ => "new",
    }
}

pub(crate) fn write_next_keys(panel: &mut Panel, view: &GameView<impl Position>) {
    panel.gap();
    panel.keys(&[
        (Command::New, new_game_word(view)),
        (Command::Review, "review"),
        (Command::Share, "share"),
    ]);
}

/// What to try next, as far as a panel of this height has room.
pub(crate) fn write_next_steps(panel: &mut Panel, height: usize, view: &GameView<impl Position>) {
    let steps = view.next_steps();
    let Some(first) = steps.first() else { return };
    if panel.lines.len() + 3 <= height {
        panel.gap();
        panel.plain(first.invitation());
    }
    let key = |step: &NextStep| match step {
        NextStep::Lessons => (Command::Learn, "lessons"),
        NextStep::Daily => (Command::Daily, "daily puzzle"),
        NextStep::Journey => (Command::Learn, "journey"),
    };
    if panel.theme.is_touch || panel.lines.len() < height {
        panel.keys(&Vec::from_iter(steps.iter().map(key)));
    }
}
