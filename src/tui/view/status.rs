//! The parts of the panel that both puzzles have.

use std::time::Duration;

use ratatui::layout::Rect;

use super::Scene;
use super::panel::Panel;
use crate::game::{Job, Playback, Source, clock_text};
use crate::text::{counted, grouped};
use crate::tui::app::Win;
use crate::tui::keys::Command;

pub(super) fn time(ms: Option<u64>) -> String {
    ms.map_or("–".into(), |ms| clock_text(Duration::from_millis(ms), true))
}

pub(super) fn stars(count: u8) -> String {
    (0..3).map(|star| if star < count { '★' } else { '☆' }).collect()
}

/// The clock, with tenths once it has stopped for good.
pub(super) fn clock(scene: &Scene) -> (&'static str, String) {
    let tally = scene.app.tally();
    let is_held = tally.is_timed() && !scene.app.is_clock_running() && scene.app.page.is_none();
    ("Time", clock_text(tally.clock, tally.finished) + if is_held { " held" } else { "" })
}

pub(super) fn best(scene: &Scene) -> (&'static str, String) {
    let standing = scene.app.records.standings.get(&scene.app.tally().origin.recipe);
    ("Best", time(standing.and_then(|standing| standing.best)))
}

/// Whether the figures can stay. In a short panel they make way for whatever is being said.
pub(super) fn has_room(scene: &Scene, panel: Rect, is_coaching: bool) -> bool {
    panel.height >= 9 || !(is_coaching || scene.app.out.notice.is_some() || scene.app.is_solved())
}

/// How far the win's flourish has got, while it runs.
pub(super) fn flourish(scene: &Scene) -> Option<f32> {
    scene.progress(scene.app.win()?.since, Win::FLOURISH)
}

/// What the player must be told before anything else. A menu shows its own.
pub(super) fn notices(scene: &Scene, panel: &mut Panel) {
    let app = scene.app;
    if app.page.is_none() {
        notice(scene, panel);
        app.dealing.iter().for_each(|job| progress(scene, panel, "Making a puzzle", job));
    }
    for trouble in app
        .unsaved
        .iter()
        .chain(app.warnings.iter().filter(|&warning| Some(warning) != app.unsaved.as_ref()).take(3))
    {
        panel.gap();
        panel.text(&format!("Warning: {trouble}"), scene.theme.warn);
    }
    if !app.warnings.is_empty() {
        panel.keys(scene, &[(Command::Back, "dismiss")]);
    }
}

pub(super) fn notice(scene: &Scene, panel: &mut Panel) {
    if let Some(notice) = &scene.app.out.notice {
        panel.gap();
        panel.text(
            &notice.text,
            if notice.is_refusal { scene.theme.warn } else { scene.theme.strong },
        );
    }
}

/// What a solver has done so far.
pub(super) fn progress(scene: &Scene, panel: &mut Panel, doing: &str, job: &Job) {
    let seconds = scene.app.out.now.saturating_sub(job.since).as_secs_f32();
    panel.heading(&format!("{doing}… {seconds:.1} s"));
    if scene.app.dealing.is_none() {
        panel.dim(&format!(
            "Depth {}, {} positions",
            job.monitor.depth(),
            grouped(job.monitor.nodes())
        ));
    }
    panel.keys(scene, &[(Command::Back, "cancel")]);
}

pub(super) fn playback<M>(panel: &mut Panel, playback: &Playback<M>) {
    let (played, length) = playback.progress();
    panel.heading(&format!(
        "{} {played} of {length}",
        if playback.paused { "Paused at" } else { "Playing" }
    ));
    let done = played * panel.width.min(30) / length;
    panel.dim(&("━".repeat(done) + &"─".repeat(panel.width.min(30) - done)));
    panel.dim(&format!("{} a second", counted(playback.moves_a_second(), "move")));
}

/// The end of a game: `summary` says how it went, and `look_back` names the review.
pub(super) fn win(scene: &Scene, panel: &mut Panel, summary: &str, look_back: &str) {
    let (app, tally) = (scene.app, scene.app.tally());
    let source = &tally.origin.source;
    let is_level = matches!(source, Source::Pack { .. });
    let won = app.win().filter(|_| is_level).map(|win| stars(win.game.stars()));
    panel.gap();
    panel.text(format!("Solved  {}", won.unwrap_or_default()).trim_end(), scene.theme.good);
    panel.plain(summary);
    match (app.win().map(|win| &win.beaten[..]), tally.assisted, tally.origin.unranked()) {
        (Some(beaten @ [_, ..]), ..) => {
            panel.gap();
            panel.text(&format!("★ New best {}!", beaten.join(", ")), scene.theme.good);
        }
        (_, true, _) => panel.dim("Assisted, so it sets no record."),
        (_, _, Some(reason)) if source.seed().is_some() || *source == Source::Supplied => {
            panel.dim(&format!("It sets no record: {reason}."));
        }
        _ => {}
    }
    let standing = app
        .records
        .standings
        .get(&tally.origin.recipe)
        .filter(|_| tally.origin.unranked().is_none());
    for (count, mean) in
        [5, 12].into_iter().filter_map(|count| Some((count, standing?.average(count)?)))
    {
        panel.dim(&format!("Average of {count}: {mean}"));
    }
    if matches!(source, Source::Daily { .. }) {
        panel.plain(&format!(
            "Streak: {}",
            counted(app.records.streak(app.screen, app.today()), "day")
        ));
    }
    let next = if is_level || matches!(source, Source::Lesson { .. }) { "next" } else { "new" };
    panel.gap();
    panel.keys(
        scene,
        &[
            (Command::New, next),
            (Command::Review, look_back),
            (Command::Share, "share"),
            (Command::Records, "records"),
        ],
    );
}
