//! The words beside Slide's board.

use ratatui::text::Line;

use super::{SlideScreen, coaching, result, session};
use crate::game::coaches::slide::Timeline;
use crate::game::puzzles::slide::{Mode, Slide, StarLimits};
use crate::game::{Position, Source, clock_text};
use crate::slide::Metric;
use crate::store::Arrows;
use crate::text::{counted, listed};
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::screen::{playback, race, status};
use crate::tui::slide::board::DrawnBoard;
use crate::tui::slide::board::TileOptions;
use crate::tui::slide::thumbnail::goal_lines;
use crate::tui::widgets::{DrawContext, Panel, figures, large_clock};

/// A panel at least this high has room for the large clock.
const LARGE_CLOCK_HEIGHT: u16 = 30;

pub(super) fn draw(
    frame: &mut DrawContext,
    board: &DrawnBoard,
    screen: &SlideScreen,
    is_previewing: bool,
    context: &Context,
) {
    let (game, coach) = (context.games.of::<Slide>(), &screen.coach);
    let height = usize::from(board.panel.height);
    let mut panel = Panel::new(frame, board.panel.width);
    let is_coaching = coach.is_open() || game.info.origin.source.is_lesson();
    if status::has_room_for_figures(board.panel, is_coaching, context)
        && !game.info.origin.source.is_lesson()
    {
        write_figures(&mut panel, frame, screen, board.panel.height >= LARGE_CLOCK_HEIGHT, context);
    }
    status::write_messages(&mut panel, frame, context);
    let shows_session = session::is_wanted(context) && !is_coaching && context.ghost.is_none();
    if is_previewing {
        panel.heading("The whole picture");
        panel.plain("Look carefully. Press an arrow to cut it into tiles.");
    } else if game.position().is_over() {
        result::write(&mut panel, screen, context);
        if !shows_session && panel.lines.len() + 4 <= height {
            status::write_next_step(&mut panel, context);
        }
    } else if let Some(replay) = game.playback() {
        playback::write_progress(&mut panel, replay);
        if let Some(plan) = coach.played_plan() {
            panel.gap();
            let proof = if plan.is_proven() { "proven shortest" } else { "the best found" };
            panel.plain(&format!("{}, {proof}.", counted(plan.length(), "move")));
        }
    } else {
        let is_standard = game.position().mode() == Mode::Standard;
        write_task(&mut panel, context);
        if !coach.is_open() {
            race::write_progress(&mut panel, context);
        }
        if !coaching::write(&mut panel, coach, board.has_signs, context)
            && !shows_session
            && is_standard
        {
            write_idle(&mut panel, context);
        }
        if !coach.is_open() {
            write_view(&mut panel, board.has_picture, frame.scroll.is_board_cut, context);
        }
        if (is_standard && !shows_session && !coach.is_open()) || board.has_picture {
            write_goal(&mut panel, height, context);
        }
    }
    if shows_session && game.playback().is_none() {
        session::write(&mut panel, height, context);
    }
    panel.draw(frame, board.panel);
}

fn write_figures(
    panel: &mut Panel,
    frame: &DrawContext,
    screen: &SlideScreen,
    is_large: bool,
    context: &Context,
) {
    let (game, coach) = (context.games.of::<Slide>(), &screen.coach);
    let (moves, par) = match coach.metric() {
        Metric::Single => (game.info.moves, game.info.marks.par),
        metric => (Timeline::length(&Timeline::all(game), metric), coach.multi_par()),
    };
    let large = large_clock(&clock_text(game.info.clock, game.info.finished));
    if status::shows_clock(context)
        && is_large
        && panel.theme.has_pixels()
        && large[0].chars().count() <= panel.width
    {
        let style = panel.theme.strong;
        panel.lines.extend(large.into_iter().map(|row| Line::styled(row, style)));
        panel.gap();
    }
    panel.figures([("Moves", moves.to_string()), status::clock(frame, context)]);
    panel.figures([("Par", figures::par(par)), status::best(context)]);
}

/// What this game asks for, if that is more than a solved board.
fn write_task(panel: &mut Panel, context: &Context) {
    let (game, run) = (context.games.info(), context.games.of::<Slide>().position());
    let key = panel.keymap.label(Command::Act);
    match run.mode() {
        Mode::Standard | Mode::FirstTiles(_) => {}
        Mode::Marathon { .. } | Mode::Relay => {
            panel.gap();
            let (index, count) = (run.board_index(), run.starts().len());
            panel.progress_bar(index, count, &format!("Board {} of {count}", index + 1));
            if !game.begun {
                panel.dim(run.mode().about());
            }
        }
        Mode::Blindfold | Mode::UntimedBlindfold => {
            panel.heading("Blindfold");
            if !game.begun {
                panel.plain(run.mode().about());
            }
            panel.plain(&format!("Press {key} when you think that it is solved."));
        }
        mode @ (Mode::Practice(line) | Mode::SpeedPractice(line)) => {
            let how = if mode == Mode::Practice(line) { "in as few moves" } else { "as fast" };
            panel.heading(&format!("Practice: {}", line.name()));
            panel.plain(&format!("Bring {} home {how} as you can.", listed(&line.tiles())));
        }
    }
    if let (Source::Pack { .. }, Some(par), Some(_)) =
        (&game.origin.source, game.marks.par, game.marks.method_moves)
        && !game.assisted
    {
        let limits = StarLimits::new(par.length, game.marks.method_moves);
        panel.gap();
        panel.dim(&format!(
            "{} in {}, {} in {}",
            figures::stars(3),
            counted(limits.three, "move"),
            figures::stars(2),
            limits.two
        ));
    }
}

/// The solved board, if there is room for it.
fn write_goal(panel: &mut Panel, height: usize, context: &Context) {
    let options = TileOptions::new(&context.appearance);
    let mut goal =
        goal_lines(panel, context.games.of::<Slide>().position().board().size(), &options);
    if panel.lines.len() + goal.len() + 2 > height {
        return;
    }
    panel.gap();
    panel.dim("Goal");
    panel.lines.append(&mut goal);
    if options.picture.is_none()
        && options.dims_home
        && !context.games.info().origin.source.is_lesson()
        && panel.theme.has_color()
        && panel.lines.len() + 2 <= height
    {
        panel.dim("A tile is dimmed once it is home, so the rest stand out.");
    }
}

fn write_idle(panel: &mut Panel, context: &Context) {
    panel.gap();
    if context.games.info().begun {
        panel.keys(&[
            (Command::Hint, "hint"),
            (Command::Review, "review"),
            (Command::Pause, "pause"),
        ]);
        return;
    }
    if context.level_advice().is_some() {
        return;
    }
    let effect = match context.appearance.settings.arrows {
        Arrows::Tile => "slides a tile that way",
        Arrows::Gap => "moves the gap",
    };
    panel.dim(&format!("Put the tiles in order, with the gap last. An arrow {effect}. Par is the fewest moves that it takes."));
    status::write_next_step(panel, context);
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
