//! The words beside Slide's board.

use super::coaching;
use crate::game::{GameInfo, GameRecord, PuzzleKind, Source};
use crate::slide::LESSONS;
use crate::store::Arrows;
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::screens::{playback, status};
use crate::tui::widgets::slide_board::DrawnBoard;
use crate::tui::widgets::{DrawContext, Panel, goal_lines, words};

pub(super) fn draw(
    frame: &mut DrawContext,
    board: &DrawnBoard,
    is_previewing: bool,
    context: &Context,
) {
    let (game, coach) = (context.games.slide.session(), &context.games.slide.coach);
    let mut panel = Panel::new(frame, board.panel.width);
    let is_coaching = coach.hinted().is_some() || coach.is_teaching();
    if status::has_room_for_figures(board.panel, is_coaching, context)
        && !game.info.origin.source.is_lesson()
    {
        panel.figures([("Moves", game.info.moves.to_string()), status::clock(frame, context)]);
        panel.figures([("Par", words::par(game.info.par)), status::best(context)]);
    }
    status::write_messages(&mut panel, frame, context);
    if is_previewing {
        panel.heading("The whole picture");
        panel.plain("Look at it well. Press an arrow to cut it into tiles.");
    } else if game.position().is_solved() {
        write_win(&mut panel, context);
    } else if let Some(replay) = game.playback() {
        playback::write_progress(&mut panel, replay);
        if let Some(plan) = coach.played_plan() {
            panel.gap();
            let proof = if plan.is_proven() { "proven shortest" } else { "the best found" };
            panel.plain(&format!("{}, {proof}.", counted(plan.length(), "move")));
        }
    } else {
        if !coaching::write(&mut panel, frame.scroll.is_board_cut, context) {
            write_idle(&mut panel, context);
        }
        write_view(&mut panel, board.has_picture, frame.scroll.is_board_cut, context);
        write_goal(&mut panel, board.panel.height.into(), context);
    }
    panel.draw(frame, board.panel);
}

fn write_win(panel: &mut Panel, context: &Context) {
    let game = context.games.info();
    let is_slide_win = |record: &&GameRecord| {
        record.origin.recipe.puzzle == PuzzleKind::Slide
            && record.time().is_some()
            && !record.origin.source.is_lesson()
    };
    let is_first = context.records.is_loaded()
        && context.records.games.iter().filter(is_slide_win).all(|record| record.id == game.id);
    let lesson = match game.origin.source {
        Source::Lesson { number } => {
            Some(number).filter(|number| (1..=LESSONS.len()).contains(number))
        }
        _ => None,
    };
    let (praise, next) = match lesson {
        Some(number) => (
            LESSONS[number - 1].praise,
            LESSONS.get(number).map_or("a board of your own", |next| next.title),
        ),
        None if is_first && game.assisted && !context.games.slide.coach.was_solved_for_player() => {
            ("That is your first board.", "another board")
        }
        None => return status::write_win(panel, &summary(game), "review", context),
    };
    panel.gap();
    panel.text("Solved. Well done!", panel.theme.good);
    panel.plain(praise);
    panel.heading(&format!("Next: {next}"));
    if lesson.is_none() && context.games.slide.coach.is_teaching() {
        panel.plain(&format!(
            "The lesson stays on. When you feel ready, {} turns it off.",
            panel.keymap.label(Command::Lesson)
        ));
    }
    panel.keys(&[
        (Command::New, "go on"),
        (Command::Restart, "do this again"),
        (Command::Review, "review"),
    ]);
}

/// The solved board, if there is room for it.
fn write_goal(panel: &mut Panel, height: usize, context: &Context) {
    let options = context.appearance.tile_options();
    let mut goal = goal_lines(panel, context.games.slide.board().size(), &options);
    if panel.lines.len() + goal.len() + 2 > height {
        return;
    }
    panel.gap();
    panel.dim("Goal");
    panel.lines.append(&mut goal);
    if options.picture.is_none() && panel.theme.has_color() && panel.lines.len() + 2 <= height {
        panel.dim("A tile is dimmed once it is home, so the rest stand out.");
    }
}

fn summary(game: &GameInfo) -> String {
    let moves = counted(game.moves, "move");
    match game.par.filter(|par| par.proven).map(|par| game.moves.saturating_sub(par.length)) {
        Some(0) => format!("{moves}: a shortest solution."),
        Some(over) => format!("{moves}, {over} over par."),
        None => format!("{moves}."),
    }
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
