//! The review's first view: each stage against its own par.

use ratatui::style::Style;
use ratatui::text::Line;

use super::chart::{Bar, Chart};
use super::{Moment, SlideReviewPage};
use crate::game::clock_text;
use crate::slide::{Detour, Move, Stage};
use crate::text::counted;
use crate::tui::keys::Command;
use crate::tui::widgets::{Panel, Target, figures, window};

const COSTLIEST: usize = 3;
/// The panel's lines apart from the rows of the table.
const OTHER_LINES: u16 = 9;

/// The detours that cost most, worst first.
pub(super) fn costliest(stages: &[Stage]) -> Vec<(&Stage, &Detour)> {
    let all =
        stages.iter().flat_map(|stage| stage.detours.iter().map(move |detour| (stage, detour)));
    let mut detours: Vec<_> = all.collect();
    detours.sort_by_key(|(_, detour)| std::cmp::Reverse(detour.cost));
    detours.truncate(COSTLIEST);
    detours
}

/// The index of the stage that the move from this position belongs to.
fn stage_at(stages: &[Stage], position: usize) -> usize {
    stages.iter().position(|stage| position < stage.moves.end).unwrap_or(stages.len() - 1)
}

/// A move that wastes nothing, if the one played from this position is proven to waste.
pub(super) fn better_move(stages: &[Stage], position: usize) -> Option<Move> {
    let stage = &stages[stage_at(stages, position)];
    stage.verdicts.get(position - stage.moves.start)?.as_ref()?.better
}

pub(super) fn write(panel: &mut Panel, page: &SlideReviewPage, now: &Moment, height: u16) {
    write_totals(panel, page);
    write_table(panel, page, now.index, height.saturating_sub(OTHER_LINES).max(2).into());
    write_detours(panel, page);
    write_move(panel, &page.stages[stage_at(&page.stages, now.index)], now, page.replay.length());
}

fn write_totals(panel: &mut Panel, page: &SlideReviewPage) {
    let length = page.timeline.moves.len();
    let time = clock_text(page.timeline.time_at(length), true);
    let wasted = match page.stages.iter().map(Stage::wasted).sum() {
        _ if page.stage_job.is_running() => "Judging…".into(),
        _ if page.is_shortest() => "The shortest way.".into(),
        0 => "No waste found.".into(),
        saved if page.game.info.origin.source.is_lesson() => {
            format!("A shorter way saves {saved}.")
        }
        wasted => format!("{wasted} wasted."),
    };
    panel.text(&format!("{} in {time}. {wasted}", counted(length, "move")), panel.theme.strong);
}

fn write_table(panel: &mut Panel, page: &SlideReviewPage, position: usize, rows: usize) {
    let row = |[name, moves, par, time, pace, pause]: [&str; 6]| {
        format!("{name:<10}{moves:>5}{par:>6}{time:>9}{pace:>9}{pause:>7}")
    };
    panel.gap();
    panel.lines.push(Line::styled(
        row(["Stage", "Moves", "Par", "Time", "Tiles/s", "Pause"]),
        panel.theme.dim,
    ));
    let current = stage_at(&page.stages, position);
    for index in window(0, rows, page.stages.len(), current) {
        let stage = &page.stages[index];
        let split = page.timeline.split(stage);
        let par = stage.par.as_ref().map(Into::into);
        let cells = [
            figures::capitalized(&stage.line.name()),
            format!("{}{}", stage.moves.len(), if stage.finished { "" } else { "…" }),
            figures::par(par),
            figures::seconds(split.time),
            figures::pace(split.moves, split.time),
            figures::seconds(split.longest_pause),
        ];
        let style = if index == current { panel.theme.accent } else { Style::new() };
        panel.lines.push(Line::styled(row(cells.each_ref().map(String::as_str)), style));
        panel.target(1, 0, panel.width, Target::Row(stage.moves.start, None));
    }
}

fn write_detours(panel: &mut Panel, page: &SlideReviewPage) {
    panel.gap();
    if page.is_shortest() && page.stages.iter().any(|stage| stage.wasted() > 0) {
        return panel.dim("One stage took extra moves, but that saved moves later.");
    }
    for (stage, detour) in costliest(&page.stages) {
        let text = format!(
            "{}, {}: {} wasted",
            figures::move_range(&detour.moves),
            stage.line.name(),
            detour.cost
        );
        panel.lines.push(Line::styled(format!("× {text}"), panel.theme.warn));
        panel.target(1, 0, panel.width, Target::Row(detour.moves.start, Some(Command::Compare)));
    }
}

fn write_move(panel: &mut Panel, stage: &Stage, now: &Moment, length: usize) {
    panel.gap();
    let Some(played) = now.played else {
        let end = if now.position.is_solved() {
            "The board is solved."
        } else {
            "The game stopped here."
        };
        return panel.plain(end);
    };
    let heading = format!("Move {} of {length}: {}.", now.index + 1, now.name(played));
    match stage.verdicts.get(now.index - stage.moves.start) {
        Some(Some(waste)) => {
            let advice = match waste.better {
                Some(better) => format!("Better: {}", now.name(better)),
                None => format!("{} was finished", figures::capitalized(&stage.line.name())),
            };
            panel
                .plain(&format!("{heading} It wastes {}. {advice}.", counted(waste.moves, "move")));
        }
        Some(None) => panel.plain(&format!("{heading} A good move.")),
        None => panel.plain(&heading),
    }
}

pub(super) fn chart(page: &SlideReviewPage) -> Chart {
    let mut bars = Vec::new();
    for stage in &page.stages {
        let moves = &page.timeline.moves[stage.moves.clone()];
        bars.extend(stage.moves_left(moves).into_iter().enumerate().map(|(index, height)| Bar {
            height,
            is_proven: index < stage.verdicts.len(),
            is_fault: matches!(stage.verdicts.get(index), Some(Some(_))),
        }));
    }
    let is_exact = bars.iter().all(|bar| bar.is_proven);
    let is_finished = page.stages.iter().all(|stage| stage.finished);
    let height =
        bars.last().filter(|_| !is_finished).map_or(0, |last| last.height.saturating_sub(1));
    bars.push(Bar { height, is_proven: is_exact && is_finished, is_fault: false });
    let title = if is_exact {
        "Moves still needed for the stage. × is a wasted move."
    } else {
        "Moves still needed for the stage. Faint bars are lower bounds."
    };
    Chart { title, bars }
}
