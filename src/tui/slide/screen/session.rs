//! This session's times, for players who solve one board after another.

use ratatui::text::Line;

use crate::game::AVERAGE_SIZES;
use crate::text::counted;
use crate::tui::view::SlideView;
use crate::tui::widgets::{Panel, figures};

/// With fewer games than this of the kind, a player is taken to be still learning.
const MIN_GAMES: usize = 3;
const RECENT_TIMES: usize = 12;
const TIMES_A_ROW: usize = 3;

pub(super) fn is_wanted(view: &SlideView) -> bool {
    let origin = &view.game.info.origin;
    let stats = view.records.stats.get(&origin.recipe);
    view.appearance.settings.sitting
        && origin.source.seed().is_some()
        && stats.is_some_and(|stats| stats.times.len() >= MIN_GAMES)
}

/// As much as fits in a panel of this height.
pub(super) fn write(panel: &mut Panel, height: usize, view: &SlideView) {
    let recipe = view.game.info.origin.recipe;
    let Some(stats) = view.records.stats.get(&recipe) else { return };
    let bests = view.records.session(recipe, view.clock.wall);
    let times = &stats.times[stats.times.len() - bests.count..];
    let time = |ms: &Option<u64>| ms.map_or("gave up".into(), |_| figures::time(*ms));
    let row = |name: &str, now: &str, best: &str| format!("{name:<12}{now:>10}{best:>10}");

    let start = panel.lines.len();
    panel.gap();
    let title =
        format!("{:<19}Now{:>10}", format!("Session: {}", counted(bests.count, "game")), "Best");
    panel.lines.push(Line::styled(title, panel.theme.dim));
    let last = times.last().map_or(figures::NONE.into(), time);
    panel.lines.push(row("Single", &last, &figures::time(bests.single)).into());
    for (size, best) in AVERAGE_SIZES.into_iter().zip(bests.averages) {
        let now = stats.average(size).filter(|_| size <= bests.count);
        let now = now.map_or(figures::NONE.into(), |average| average.to_string());
        panel.lines.push(row(&format!("ao{size}"), &now, &figures::time(best)).into());
        if size > bests.count {
            break;
        }
    }
    // A heading is of no use without a row under it.
    if times.len() > 1 && height >= panel.lines.len() + 3 {
        panel.gap();
        panel.dim("Latest");
        let recent: Vec<String> =
            times.iter().rev().take(RECENT_TIMES).map(|ms| format!("{:>10}", time(ms))).collect();
        panel.lines.extend(recent.chunks(TIMES_A_ROW).map(|row| row.join(" ").into()));
    }
    panel.lines.truncate(if height >= start + 3 { height } else { start });
}
