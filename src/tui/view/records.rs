//! The records screen.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::chart::Chart;
use super::grid::window;
use super::panel::Panel;
use super::{Scene, Target, columns, slide_panel, status};
use crate::game::{Average, Kind, Standing, Summary};
use crate::text::{counted, grouped};
use crate::tui::keys::Command;
use crate::tui::pages::RecordsPage;

pub(super) fn draw(scene: &mut Scene, area: Rect, page: RecordsPage) {
    let (app, theme) = (scene.app, scene.theme);
    let area = area.inner(Margin::new(1, 1)).centered_horizontally(Constraint::Length(100));
    let title =
        Line::styled(format!("‹ Records: {} {} ›", page.recipe.puzzle, page.recipe), theme.accent);
    let title = scene.line(area.x, area.y, &title, area.width);
    scene.target(title, Target::Command(Command::Right));
    scene.target(Rect { width: 2, ..title }, Target::Command(Command::Left));

    let mut panel = Panel::new(theme, area.width);
    let standing = app.records.standings.get(&page.recipe);
    match standing {
        Some(standing) => figures(scene, &mut panel, standing, page.recipe.puzzle),
        None if !app.has_records => panel.dim("Reading…"),
        None if app.records.games.is_empty() => {
            panel.dim("No games yet. Finish one, and it shows here.")
        }
        None => panel.dim("No games of this kind yet. The arrows show the others."),
    }
    status::notice(scene, &mut panel);
    let mut y = area.y + 2;
    for line in panel.lines.iter().take(usize::from(area.height / 2)) {
        y = scene.line(area.x, y, line, area.width).y.max(y) + 1;
    }
    let Some(standing) = standing else { return };
    if standing.times.len() > 1 && area.bottom().saturating_sub(y) >= 12 {
        let height = (area.height / 4).min(10);
        chart(scene, Rect::new(area.x, y + 1, area.width, height), standing);
        y += height + 1;
    }
    list(
        scene,
        Rect::new(area.x, y + 1, area.width, (area.bottom() + 1).saturating_sub(y + 1)),
        page,
    );
}

fn figures(scene: &Scene, panel: &mut Panel, standing: &Standing, kind: Kind) {
    let (app, theme) = (scene.app, scene.theme);
    let mean =
        |average: Option<Average>| average.map_or("–".into(), |average| average.to_string());
    let figures = [
        Some(("Best", status::time(standing.best))),
        (kind == Kind::Slide).then(|| {
            ("Fewest over par", standing.over_par.map_or("–".into(), |over| format!("+{over}")))
        }),
        Some((
            "Finished",
            format!(
                "{} of {}",
                grouped(standing.solved as u64),
                grouped(standing.games.len() as u64)
            ),
        )),
        Some(("Daily streak", counted(app.records.streak(kind, app.today()), "day"))),
        Some((
            "Average of 5",
            format!("{} (best {})", mean(standing.average(5)), mean(standing.best_of_5)),
        )),
        Some((
            "Average of 12",
            format!("{} (best {})", mean(standing.average(12)), mean(standing.best_of_12)),
        )),
    ];
    panel.flow(figures.into_iter().flatten().map(|(label, value)| {
        (
            vec![
                Span::styled(format!("{label} "), theme.dim),
                Span::styled(value + " ", theme.strong),
            ],
            None,
        )
    }));
}

/// The times of the games that count, oldest first. Where several share a column it has their mean.
fn chart(scene: &mut Scene, area: Rect, standing: &Standing) {
    let theme = scene.theme;
    let chart =
        Chart::new(Rect { x: area.x + 8, width: area.width - 8, ..area }, standing.times.len());
    let bars: Vec<(u16, Option<u64>)> = chart
        .columns()
        .map(|(x, games)| {
            let times = || standing.times[games.clone()].iter().flatten().map(|&ms| u128::from(ms));
            (x, times().sum::<u128>().checked_div(times().count() as u128).map(|mean| mean as u64))
        })
        .collect();
    let most = bars.iter().filter_map(|&(_, time)| time).max();
    scene.text(area.x, area.y, &format!("{:>7}", status::time(most)), theme.dim);
    scene.text(area.x + 6, area.bottom() - 1, "0", theme.dim);
    for (x, time) in bars {
        match time {
            Some(ms) => chart.bar(
                scene,
                x,
                ms as f64 / most.unwrap_or(1).max(1) as f64,
                if time == standing.best { theme.good } else { theme.accent },
            ),
            None => _ = scene.text(x, area.bottom() - 1, "×", theme.warn),
        }
    }
}

fn list(scene: &mut Scene, area: Rect, page: RecordsPage) {
    let (app, theme) = (scene.app, scene.theme);
    let Some(shown) = area.height.checked_sub(1).filter(|&shown| shown > 0) else { return };
    let fifth = if page.recipe.puzzle == Kind::Slide { "Par" } else { "Lifts" };
    scene.line(
        area.x,
        area.y,
        &Line::styled(row(["When", "Time", "Moves", fifth, "Board", ""]), theme.dim),
        area.width,
    );
    let rows = window(app.drawn.first_row, shown.into(), page.count(&app.records), page.selected);
    scene.drawn.first_row = rows.start;
    for index in rows.clone() {
        let Some(game) = page.game(&app.records, index) else { break };
        let place = Rect::new(area.x, area.y + 1 + columns(index - rows.start), area.width, 1);
        let style = if index == page.selected {
            theme.selected
        } else if game.unranked().is_some() {
            theme.dim
        } else {
            Style::new()
        };
        if index == page.selected {
            scene.clear(place, style);
        }
        scene.line(place.x, place.y, &Line::styled(game_row(scene, game), style), place.width);
        scene.target(place, Target::Row(index, Some(Command::Confirm)));
    }
}

fn game_row(scene: &Scene, game: &Summary) -> String {
    let when = scene.app.zone.to_datetime(game.at);
    let when = format!("{} {:02}:{:02}", when.date(), when.hour(), when.minute());
    let time = game.time().map_or("gave up".into(), |ms| status::time(Some(ms)));
    let fifth = if game.origin.recipe.puzzle == Kind::Slide {
        slide_panel::par(game.par)
    } else {
        game.lifts.to_string()
    };
    row([
        &when,
        &time,
        &game.moves.to_string(),
        &fifth,
        &game.origin.source.label(),
        game.unranked().unwrap_or_default(),
    ])
}

fn row([when, time, moves, par, board, note]: [&str; 6]) -> String {
    format!(" {when:<16}{time:>9}{moves:>7}{par:>7}   {board:<18.18} {note}")
}
