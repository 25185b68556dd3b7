//! The review's first view: each stage against its own par.

use ratatui::style::Style;
use ratatui::text::Line;

use super::chart::{Bar, Chart};
use super::{Moment, SlideReviewPage};
use crate::game::Par;
use crate::slide::{Detour, Move, Stage};

use crate::text::counted;
use crate::tui::keys::Command;
use crate::tui::widgets::{Panel, Target, figures, window};

/// The stretches that get a line each.
const LISTED: usize = 2;
/// In a narrower panel, the table has no column for the pace.
const FULL_TABLE_WIDTH: usize = 46;
/// The panel's lines apart from the rows of the table.
const OTHER_LINES: u16 = 9;

/// Every detour, worst first.
pub(super) fn costliest(stages: &[Stage]) -> Vec<(&Stage, &Detour)> {
    let all =
        stages.iter().flat_map(|stage| stage.detours.iter().map(move |detour| (stage, detour)));
    let mut detours: Vec<_> = all.collect();
    detours.sort_by_key(|(_, detour)| std::cmp::Reverse(detour.cost));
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

/// The headline goes by the whole board's par. What the stages lost can add up to more, as a stage
/// over its own par may make later ones shorter.
fn write_totals(panel: &mut Panel, page: &SlideReviewPage) {
    let review = page.stage_job.result();
    let length = page.timeline.moves.len() as u32;
    let verdict = match review.map(|review| (review.unbeaten, review.par)) {
        Some((Some(Par { proven: true, .. }), _)) => "The shortest way.".into(),
        Some((Some(_), _)) => "None shorter found.".into(),
        Some((_, Some(Par { length: par, proven: true }))) => {
            format!("{} over par ({par}).", length - par)
        }
        Some((_, Some(best))) => format!("Best found: {}.", best.length),
        None if page.stage_job.is_running() => "Judging…".into(),
        _ => String::new(),
    };
    panel.text(&format!("{} {verdict}", page.summary()), panel.theme.strong);
}

fn write_table(panel: &mut Panel, page: &SlideReviewPage, position: usize, rows: usize) {
    let has_pace = panel.width >= FULL_TABLE_WIDTH;
    let row = |[name, moves, par, time, pace, pause]: [&str; 6]| {
        let pace = if has_pace { format!("{pace:>9}") } else { String::new() };
        format!("{name:<10}{moves:>5}{par:>7}{time:>8}{pace}{pause:>7}")
    };
    panel.gap();
    panel.lines.push(Line::styled(
        row(["Stage", "Moves", "Needed", "Time", "Tiles/s", "Pause"]),
        panel.theme.dim,
    ));
    let seconds =
        |time| if page.timeline.is_timed() { figures::seconds(time) } else { figures::NONE.into() };
    let current = stage_at(&page.stages, position);
    for index in window(0, rows, page.stages.len(), current) {
        let stage = &page.stages[index];
        let split = page.timeline.split(stage);
        let par = stage.par.as_ref().map(Into::into);
        let cells = [
            figures::capitalized(&stage.line.name()),
            format!("{}{}", stage.moves.len(), if stage.finished { "" } else { "…" }),
            figures::par(par),
            seconds(split.time),
            figures::pace(split.moves, split.time),
            seconds(split.longest_pause),
        ];
        let style = if index == current { panel.theme.accent } else { Style::new() };
        panel.lines.push(Line::styled(row(cells.each_ref().map(String::as_str)), style));
        panel.target(1, 0, panel.width, Target::Row(stage.moves.start, None));
    }
}

fn write_detours(panel: &mut Panel, page: &SlideReviewPage) {
    panel.gap();
    let detours = costliest(&page.stages);
    if detours.is_empty() && page.stages.iter().any(|stage| stage.wasted() > 0) {
        return panel.dim("A longer stage saved moves later.");
    }
    let (listed, others) = detours.split_at(detours.len().min(LISTED));
    let mut write = |text: String, first: &Detour| {
        panel.lines.push(Line::styled(text, panel.theme.warn));
        panel.target(1, 0, panel.width, Target::Row(first.moves.start, Some(Command::Hint)));
    };
    for (stage, detour) in listed {
        let (moves, line) = (figures::move_range(&detour.moves), stage.line.name());
        write(format!("{moves} made {line} longer by {}", detour.cost), detour);
    }
    if let Some((_, first)) = others.first() {
        let text = if others.len() == 1 {
            "One more stretch".into()
        } else {
            format!("{} more stretches", others.len())
        };
        write(text, first);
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
            panel.plain(&format!(
                "{heading} It costs the stage {}. {advice}.",
                counted(waste.moves, "move")
            ));
        }
        Some(None) => panel.plain(&format!("{heading} A good move.")),
        None => panel.plain(&heading),
    }
}

pub(super) fn chart(page: &SlideReviewPage) -> Chart {
    if let Some(Par { length, proven }) = page.stage_job.result().and_then(|review| review.unbeaten)
    {
        let bars =
            (0..=length).rev().map(|height| Bar { height, is_proven: proven, is_fault: false });
        return Chart { title: "Moves still to go", bars: bars.collect(), costs: Vec::new() };
    }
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
        "Moves still needed for the stage"
    } else {
        "Moves left in stage (faint: at least)"
    };
    let detours = page.stages.iter().flat_map(|stage| &stage.detours);
    Chart { title, bars, costs: detours.map(|detour| (detour.moves.start, detour.cost)).collect() }
}
