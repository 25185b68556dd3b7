//! The words beside Slide's board.

use ratatui::text::Span;

use super::direction;
use crate::game::GameInfo;
use crate::game::slide::Plan;
use crate::slide::{Advice, Board, Move};
use crate::store::Arrows;
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::screens::{playback, status};
use crate::tui::widgets::slide_board::{DrawnBoard, arrow, with_tiles};
use crate::tui::widgets::{DrawContext, Panel, words};

pub(super) fn draw(
    frame: &mut DrawContext,
    board: &DrawnBoard,
    hinted: &[Move],
    context: &Context,
) {
    let (game, coach) = (context.games.slide.session(), &context.games.slide.coach);
    let mut panel = Panel::new(frame, board.panel.width);
    let is_coaching = !hinted.is_empty() || coach.is_teaching();
    if status::has_room_for_figures(board.panel, is_coaching, context) {
        panel.figures([("Moves", game.info.moves.to_string()), status::clock(frame, context)]);
        panel.figures([("Par", words::par(game.info.par)), status::best(context)]);
    }
    status::write_messages(&mut panel, frame, context);
    if game.position().is_solved() {
        status::write_win(&mut panel, &summary(&game.info), "review", context);
    } else if let Some(replay) = game.playback() {
        playback::write_progress(&mut panel, replay);
        panel.gap();
        if let Some(plan) = coach.played_plan() {
            write_length(&mut panel, plan, "");
        }
    } else {
        write_coaching(&mut panel, hinted, frame.scroll.is_board_cut, context);
        write_view(&mut panel, board.has_picture, frame.scroll.is_board_cut, context);
    }
    panel.draw(frame, board.panel);
}

fn summary(game: &GameInfo) -> String {
    let moves = counted(game.moves, "move");
    match game.par.filter(|par| par.proven).map(|par| game.moves.saturating_sub(par.length)) {
        Some(0) => format!("{moves}: a shortest solution."),
        Some(over) => format!("{moves}, {over} over par."),
        None => format!("{moves}."),
    }
}

/// How long a plan is, and how sure that is.
fn write_length(panel: &mut Panel, plan: &Plan, suffix: &str) {
    let moves = counted(plan.length(), "move");
    if plan.is_proven() {
        panel.plain(&format!("{moves}{suffix}, proven shortest."));
    } else {
        panel.plain(&format!("{moves}{suffix},"));
        panel.plain(&format!("best found: {}, at least {}", plan.length(), plan.lower_bound));
    }
}

fn write_coaching(panel: &mut Panel, hinted: &[Move], is_board_cut: bool, context: &Context) {
    let (board, coach) = (context.games.slide.board(), &context.games.slide.coach);
    if let Some(advice) = coach.advice() {
        write_lesson(panel, advice, board, is_board_cut);
    }
    if !hinted.is_empty() {
        write_hint(panel, &with_tiles(board, hinted), context);
    } else if coach.advice().is_some() {
        panel.gap();
        panel.keys(&[(Command::Hint, "next move"), (Command::Lesson, "end lesson")]);
    }
    if coach.shows_distance() && (hinted.is_empty() || coach.advice().is_some()) {
        panel.heading("Distance");
        match coach.ready_plan(context.now()) {
            Some(plan) => write_length(panel, plan, " left"),
            None => panel.dim("…"),
        }
        if coach.has_strayed() {
            panel.text("▲ That move lengthened it.", panel.theme.warn);
        }
    }
    match coach.search_status() {
        Some(job) if coach.is_waiting() => panel.progress("Searching", job, true),
        Some(job) if !hinted.is_empty() => panel.progress("Looking for shorter", job, true),
        _ if coach.is_teaching() || !hinted.is_empty() || coach.shows_distance() => {}
        _ => write_idle(panel, context),
    }
}

fn write_lesson(panel: &mut Panel, advice: &Advice, board: &Board, is_board_cut: bool) {
    panel.heading("Lesson");
    panel.text(&advice.aim, panel.theme.strong);
    panel.plain(&advice.how);
    let place = |cell| {
        let (x, y) = board.size().xy(cell);
        if is_board_cut { format!(" (row {}, column {})", y + 1, x + 1) } else { String::new() }
    };
    let (from, to) = (place(board.cell_of(advice.tile)), place(advice.target));
    panel.dim(&format!("◆ {}{from} goes to ○{to}", advice.tile));
}

fn write_hint(panel: &mut Panel, planned: &[(u16, Move)], context: &Context) {
    let [(tile, way), rest @ ..] = planned else { return };
    let coach = &context.games.slide.coach;
    let arrows = context.appearance.settings.arrows;
    let command = Command::ARROWS.iter().find(|&&arrow| direction(arrow, arrows) == Some(*way));
    let press = match command {
        Some(&command) if arrows == Arrows::Gap => {
            format!(" Press {}", panel.keymap.label(command))
        }
        _ => String::new(),
    };
    panel.heading("Hint");
    panel.text(&format!("Slide {tile} {way}.{press}"), panel.theme.strong);
    if let (None, Some(plan)) = (coach.advice(), coach.plan()) {
        write_length(panel, plan, " left");
    }
    if !rest.is_empty() {
        let moves = rest.iter().map(|&(tile, way)| Span::raw(format!("{tile} {}", arrow(way))));
        let spans = std::iter::once(Span::styled("Then", panel.theme.dim)).chain(moves);
        panel.flow(spans.map(|span| (vec![span], None)));
    }
    panel.gap();
    panel.keys(&[(Command::Hint, "plays it")]);
}

fn write_idle(panel: &mut Panel, context: &Context) {
    panel.gap();
    if context.games.info().begun {
        panel.keys(&[
            (Command::Lesson, "lesson"),
            (Command::Distance, "distance"),
            (Command::Review, "review"),
            (Command::Pause, "pause"),
            (Command::Restart, "restart"),
        ]);
        return;
    }
    let effect = match context.appearance.settings.arrows {
        Arrows::Tile => "slides a tile that way",
        Arrows::Gap => "moves the gap",
    };
    panel.dim(&format!("Put the tiles in order, with the gap last. An arrow {effect}."));
    panel.gap();
    panel.keys(&[
        (Command::Lesson, "learn a method"),
        (Command::Options, "size, daily, journey"),
        (Command::Settings, "settings"),
    ]);
}

/// What the view key does here, or why the picture is not shown.
fn write_view(panel: &mut Panel, has_picture: bool, is_board_cut: bool, context: &Context) {
    if has_picture {
        panel.keys(&[(Command::View, "numbers")]);
    } else if is_board_cut {
        panel.keys(&[(Command::View, "more of the board")]);
    } else if context.appearance.settings.picture {
        panel.gap();
        panel.dim(if panel.theme.has_pictures() {
            "The picture needs a larger window."
        } else {
            "The picture needs 256 colours and block characters."
        });
    }
}
