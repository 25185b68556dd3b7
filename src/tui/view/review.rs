//! The review of a Slide game.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::chart::Chart;
use super::panel::Panel;
use super::slide_board::{Tiles, with_tiles};
use super::{Scene, Target, slide_panel, status};
use crate::game::{Par, clock_text};
use crate::text::counted;
use crate::tui::pages::ReviewPage;

pub(super) fn draw(scene: &mut Scene, area: Rect, page: &ReviewPage) {
    let below = if area.height >= 18 { (area.height / 4 + 2).min(12) } else { 0 };
    let (review, at) = (&page.review, page.at);
    let played = review.moves.get(at).copied();
    let better = review.best[at].filter(|_| review.is_mistake(at));
    let tiles = Tiles {
        moves: better.or(played).into_iter().collect(),
        mistake: played.filter(|_| better.is_some()),
        ..Tiles::new(&page.board)
    };
    let place = tiles.draw(scene, Rect { height: area.height - below, ..area });
    words(scene, page, place.width).draw(scene, place);
    if below > 0 {
        let foot = Rect { y: area.bottom() - below, height: below, ..area };
        chart(
            scene,
            foot.centered_horizontally(Constraint::Length((area.width - 2).min(140))),
            page,
        );
    }
}

fn words<'t>(scene: &Scene<'t>, page: &ReviewPage, width: u16) -> Panel<'t> {
    let (review, at, theme) = (&page.review, page.at, scene.theme);
    let mut panel = Panel::new(theme, width);
    let (length, time) = (review.moves.len(), page.time_at(review.moves.len()));
    let par = review
        .par
        .as_ref()
        .map(|par| Par { length: par.moves.len() as u32, proven: par.is_optimal() });
    let pace = if time.is_zero() {
        "–".into()
    } else {
        format!("{:.1}/s", length as f64 / time.as_secs_f64())
    };
    panel.figures([("Moves", length.to_string()), ("Time", clock_text(time, true))]);
    panel.figures([("Par", slide_panel::par(par)), ("Tiles", pace)]);
    let mistakes = counted(review.mistakes().count(), "mistake");
    match (review.accuracy(), &page.job, &review.par) {
        (Some(accuracy), ..) => panel.plain(&format!("Accuracy {accuracy}%, {mistakes}")),
        (_, Some(_), _) => panel.dim(&format!(
            "Judging… {} of {}",
            review.distances.iter().flatten().count(),
            length + 1
        )),
        (.., Some(par)) if !par.is_optimal() => {
            panel.plain(&format!("best found: {}, at least {}", par.moves.len(), par.lower_bound));
            panel.dim(&format!("{mistakes} proven"));
        }
        _ => panel.dim(&format!("{mistakes} proven")),
    }
    status::notice(scene, &mut panel);

    let named = |direction| {
        with_tiles(&page.board, &[direction])
            .pop()
            .map(|(tile, _)| format!("{tile} {direction}"))
            .unwrap_or_default()
    };
    let distance =
        review.distances[at].map(|distance| format!(", {distance} to go")).unwrap_or_default();
    match (review.moves.get(at), review.best[at].filter(|_| review.is_mistake(at))) {
        (None, _) => {
            panel.heading(&format!("The end{distance}"));
            panel.plain(if review.solved { "The goal." } else { "The game stopped here." });
        }
        (Some(&played), better) => {
            panel.heading(&format!("Move {} of {length}{distance}", at + 1));
            match better {
                Some(better) => panel
                    .text(&format!("× {}. Better: {}.", named(played), named(better)), theme.warn),
                None if review.distances[at].and(review.distances[at + 1]).is_some() => {
                    panel.plain(&format!("{}: on a shortest way.", named(played)))
                }
                None => panel.plain(&format!("{}: not judged.", named(played))),
            }
        }
    }
    panel.gap();
    for split in &review.splits {
        let time = page.time_at(split.moves.end).saturating_sub(page.time_at(split.moves.start));
        let style = if split.moves.contains(&at) { theme.strong } else { theme.dim };
        let text = format!(
            "{:<11}{:>10}{:>9}",
            split.name(),
            counted(split.moves.len(), "move"),
            clock_text(time, true)
        );
        panel.lines.push(Line::styled(text, style));
    }
    panel
}

/// Where a distance is not proven, the bar is the Manhattan distance, which is a floor under it.
fn chart(scene: &mut Scene, area: Rect, page: &ReviewPage) {
    let (review, theme) = (&page.review, scene.theme);
    let height = |position: usize| review.distances[position].unwrap_or(review.floors[position]);
    let heights = (0..review.floors.len()).map(height);
    let least = heights.clone().min().unwrap_or(0).saturating_sub(1);
    let most = heights.max().unwrap_or(0).max(1);
    let title = if review.is_exact() {
        "Distance to the goal; × is a mistake"
    } else {
        "Distance to the goal; the faint bars are lower bounds"
    };
    scene.line(area.x + 5, area.y, &Line::styled(title, theme.dim), area.width);
    let chart = Chart::new(
        Rect::new(area.x + 5, area.y + 1, area.width - 5, area.height - 2),
        review.floors.len(),
    );
    scene.text(area.x, chart.area.y, &format!("{most:>4}"), theme.dim);
    scene.text(area.x, chart.area.bottom() - 1, &format!("{least:>4}"), theme.dim);
    let mut last_marked = None;
    for (x, positions) in chart.columns() {
        let mistake = positions.clone().find(|&position| review.is_mistake(position));
        let is_here = positions.contains(&page.at);
        let style = match review.distances[positions.start] {
            _ if is_here => theme.strong,
            None => theme.dim,
            Some(_) if mistake.is_some() => theme.warn,
            Some(_) => theme.accent,
        };
        chart.bar(
            scene,
            x,
            f64::from(height(positions.start) - least) / f64::from(most - least),
            style,
        );
        if last_marked.replace(positions.start) != Some(positions.start) {
            scene.text(
                x,
                chart.area.bottom(),
                if is_here {
                    "▲"
                } else if mistake.is_some() {
                    "×"
                } else {
                    ""
                },
                style,
            );
        }
        scene.target(
            Rect::new(x, chart.area.y, 1, chart.area.height + 1),
            Target::Row(mistake.unwrap_or(positions.start), None),
        );
    }
}
