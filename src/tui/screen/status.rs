//! The parts of the panel that every puzzle has.

use std::time::Duration;

use ratatui::layout::Rect;

use super::race;
use crate::game::{Source, clock_text};
use crate::text::{counted, listed};
use crate::tui::context::{Context, Win};
use crate::tui::keys::Command;
use crate::tui::widgets::{DrawContext, Panel, figures};

/// How long the animation of a win lasts.
pub(crate) const FLOURISH: Duration = Duration::from_millis(900);
/// In a panel shorter than this, the figures make way for whatever is being said.
const ROOMY_HEIGHT: u16 = 9;
const MAX_WARNINGS: usize = 3;

/// Whether the player wants the clock shown now. A result always has its time.
pub(crate) fn shows_clock(context: &Context) -> bool {
    context.appearance.settings.clock || context.games.info().finished
}

/// The clock, with thousandths once it has stopped for good.
pub(crate) fn clock(frame: &DrawContext, context: &Context) -> (&'static str, String) {
    let game = context.games.info();
    let is_stopped = game.is_timed() && !context.presence.is_present() && !frame.is_covered;
    if !shows_clock(context) {
        return ("", String::new());
    }
    (if is_stopped { "Paused" } else { "Time" }, clock_text(game.clock, game.finished))
}

/// The best time on this level, or else on boards of this kind.
pub(crate) fn best(context: &Context) -> (&'static str, String) {
    let (game, records) = (context.games.info(), &context.records);
    let ms = match game.origin.source {
        Source::Pack { .. } => records.board_best(game.board.fingerprint()).map(|best| best.ms),
        _ => records.stats.get(&game.origin.recipe).and_then(|stats| stats.bests.single),
    };
    ("Best", figures::time(ms))
}

pub(crate) fn has_room_for_figures(panel: Rect, is_coaching: bool, context: &Context) -> bool {
    let has_words =
        is_coaching || context.messages.notice.is_some() || context.games.current().is_solved();
    panel.height >= ROOMY_HEIGHT || !has_words
}

/// The win of the game on screen, while its board stands solved.
pub(crate) fn current_win(context: &Context) -> Option<&Win> {
    context.records.win(context.games.info().id).filter(|_| context.games.current().is_solved())
}

/// How far the animation of a win has got, while it runs.
pub(crate) fn flourish(frame: &DrawContext, context: &Context) -> Option<f32> {
    frame.progress(current_win(context)?.since, FLOURISH)
}

/// What the player must be told before anything else. A pop-up shows the notice itself.
pub(crate) fn write_messages(panel: &mut Panel, frame: &DrawContext, context: &Context) {
    if !frame.is_covered {
        context.write_notice(panel);
    }
    if let Some(advice) = context.level_advice() {
        panel.gap();
        panel.plain(&advice);
    }
    let save_error = context.messages.save_error.as_ref();
    let warnings = context.messages.warnings.iter().filter(|&warning| Some(warning) != save_error);
    for warning in save_error.into_iter().chain(warnings.take(MAX_WARNINGS)) {
        panel.gap();
        panel.text(&format!("Warning: {warning}"), panel.theme.warn);
    }
    if !context.messages.warnings.is_empty() {
        panel.keys(&[(Command::Back, "dismiss")]);
    }
}

/// The end of a game: `summary` says how it went.
pub(crate) fn write_win(panel: &mut Panel, summary: &str, context: &Context) {
    write_result(panel, "Solved", summary, context);
    if !race::write_result(panel, context) {
        write_next_keys(panel, context);
    }
}

pub(crate) fn write_result(panel: &mut Panel, title: &str, summary: &str, context: &Context) {
    let game = context.games.info();
    let source = &game.origin.source;
    let is_level = source.is_level();
    let win = current_win(context);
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
        unranked.filter(|_| !is_level && !source.is_lesson() && context.ghost.is_none())
    {
        panel.dim(&format!("This sets no record ({reason})."));
    }
    if source.is_daily() {
        let streak = context.records.streak(context.games.shown, context.today());
        panel.plain(&format!("Streak: {}", counted(streak, "day")));
    }
}

/// What the key for a new game does.
pub(crate) fn new_game_word(context: &Context) -> &'static str {
    let game = context.games.info();
    match game.origin.source {
        Source::Pack { .. } | Source::Lesson { .. } if game.finished => "next",
        Source::Pack { .. } | Source::Lesson { .. } => "skip",
        _ => "new",
    }
}

pub(crate) fn write_next_keys(panel: &mut Panel, context: &Context) {
    panel.gap();
    panel.keys(&[
        (Command::New, new_game_word(context)),
        (Command::Review, "review"),
        (Command::Share, "share"),
    ]);
}

/// The one thing to try next, if the game has one to suggest. The menu opens on it.
pub(crate) fn write_next_step(panel: &mut Panel, context: &Context) {
    if let Some(step) = context.next_step() {
        panel.gap();
        panel.plain(step.invitation());
        panel.keys(&[(Command::Menu, "opens the menu on it")]);
    }
}
