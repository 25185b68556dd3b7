//! Slide's screen: the board, and the words beside it.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::panel::Panel;
use super::slide_board::{Tiles, arrow, with_tiles};
use super::{Scene, status};
use crate::game::{Par, Plan};
use crate::slide::Move;
use crate::store::Arrows;
use crate::text::counted;
use crate::tui::keys::Command;

/// The hinted move and the next few.
const PREVIEW: usize = 4;

pub(super) fn screen(scene: &mut Scene, area: Rect) {
    let (game, help) = (&scene.app.slide.table.game, &scene.app.slide.help);
    let moves: Vec<Move> = match (help.hinted(), &help.plan) {
        (Some(_), Some(plan)) if help.advice.is_none() => {
            plan.moves.iter().take(PREVIEW).copied().collect()
        }
        (hinted, _) => hinted.into_iter().collect(),
    };
    let tiles = Tiles {
        moves,
        aim: help.advice.as_ref().map(|advice| (advice.tile, advice.target)),
        glides: &help.glides,
        flourish: status::flourish(scene),
        ..Tiles::new(game.position())
    };
    let area = tiles.draw(scene, area);

    let mut panel = Panel::new(scene.theme, area.width);
    if status::has_room(scene, area, help.shows_hint || help.is_lesson) {
        panel.figures([("Moves", game.tally.moves.to_string()), status::clock(scene)]);
        panel.figures([("Par", par(game.tally.par)), status::best(scene)]);
    }
    status::notices(scene, &mut panel);
    if game.position().is_solved() {
        status::win(scene, &mut panel, &summary(scene), "review");
    } else if let Some(playback) = &game.playback {
        status::playback(&mut panel, playback);
        panel.gap();
        help.playing.iter().for_each(|plan| length(&mut panel, plan, ""));
    } else {
        coach(scene, &mut panel, &with_tiles(game.position(), &tiles.moves));
    }
    panel.draw(scene, area);
}

pub(super) fn par(par: Option<Par>) -> String {
    par.map_or("–".into(), |par| format!("{}{}", if par.proven { "" } else { "≤" }, par.length))
}

fn summary(scene: &Scene) -> String {
    let tally = &scene.app.slide.table.game.tally;
    let moves = counted(tally.moves, "move");
    match tally.par.filter(|par| par.proven).map(|par| tally.moves.saturating_sub(par.length)) {
        Some(0) => format!("{moves}: a shortest solution."),
        Some(over) => format!("{moves}, {over} over par."),
        None => format!("{moves}."),
    }
}

/// How long a plan is, and how sure that is.
fn length(panel: &mut Panel, plan: &Plan, left: &str) {
    let moves = counted(plan.length(), "move");
    if plan.is_proven() {
        panel.plain(&format!("{moves}{left}, proven shortest."));
    } else {
        panel.plain(&format!("{moves}{left},"));
        panel.plain(&format!("best found: {}, at least {}", plan.length(), plan.lower_bound));
    }
}

fn coach(scene: &Scene, panel: &mut Panel, planned: &[(u16, Move)]) {
    let (app, theme) = (scene.app, scene.theme);
    let (help, tally) = (&app.slide.help, app.tally());
    let plan = help.ripe_plan(app.out.now);
    if let Some(advice) = &help.advice {
        panel.heading("Lesson");
        panel.text(&advice.aim, theme.strong);
        panel.plain(&advice.how);
        let board = app.slide.table.game.position();
        let place = |cell| match board.size().xy(cell) {
            (x, y) if scene.drawn.is_scrolled => format!(" (row {}, column {})", y + 1, x + 1),
            _ => String::new(),
        };
        panel.dim(&format!(
            "◆ {}{} goes to ○{}",
            advice.tile,
            place(board.cell_of(advice.tile)),
            place(advice.target)
        ));
    }
    if let [(tile, direction), rest @ ..] = planned {
        panel.heading("Hint");
        let key = match app.settings.arrows {
            Arrows::Tile => String::new(),
            Arrows::Gap => format!(
                " Press {}",
                scene.key(
                    [Command::Down, Command::Up, Command::Right, Command::Left]
                        [*direction as usize]
                )
            ),
        };
        panel.text(&format!("Slide {tile} {direction}.{key}"), theme.strong);
        if help.advice.is_none() {
            plan.or(help.plan.as_ref()).iter().for_each(|plan| length(panel, plan, " left"));
        }
        let then =
            rest.iter().map(|&(tile, direction)| Span::raw(format!("{tile} {}", arrow(direction))));
        let then = std::iter::once(Span::styled("Then", theme.dim))
            .chain(then)
            .filter(|_| !rest.is_empty());
        panel.flow(then.map(|span| (vec![span], None)));
        panel.gap();
        panel.keys(scene, &[(Command::Hint, "plays it")]);
    } else if help.advice.is_some() {
        panel.gap();
        panel.keys(scene, &[(Command::Hint, "next move"), (Command::Lesson, "end lesson")]);
    }
    if help.shows_distance && (planned.is_empty() || help.advice.is_some()) {
        panel.heading("Distance");
        match plan {
            Some(plan) => length(panel, plan, " left"),
            None => panel.dim("…"),
        }
        if help.has_strayed() {
            panel.text("▲ That move lengthened it.", theme.warn);
        }
    }
    match &help.job {
        Some(job) if help.is_waiting() => status::progress(scene, panel, "Searching", job),
        Some(job) if help.shows_hint => status::progress(scene, panel, "Looking for shorter", job),
        _ if help.is_lesson || help.shows_hint || help.shows_distance => {}
        _ if !tally.begun => {
            let what = if app.settings.arrows == Arrows::Tile {
                "slides a tile that way"
            } else {
                "moves the gap"
            };
            panel.gap();
            panel.dim(&format!("Put the tiles in order, with the gap last. An arrow {what}."));
            panel.gap();
            panel.keys(
                scene,
                &[
                    (Command::Lesson, "learn a method"),
                    (Command::Options, "size, daily, journey"),
                    (Command::Settings, "settings"),
                ],
            );
        }
        _ => {
            panel.gap();
            panel.keys(
                scene,
                &[
                    (Command::Lesson, "lesson"),
                    (Command::Distance, "distance"),
                    (Command::Review, "review"),
                    (Command::Pause, "pause"),
                    (Command::Restart, "restart"),
                ],
            );
        }
    }
    if scene.drawn.has_picture {
        panel.keys(scene, &[(Command::View, "numbers")]);
    } else if scene.drawn.is_scrolled {
        panel.keys(scene, &[(Command::View, "more of the board")]);
    } else if app.settings.picture {
        panel.gap();
        panel.dim(if theme.has_pictures() {
            "The picture needs a larger window."
        } else {
            "The picture needs 256 colours and block characters."
        });
    }
}
