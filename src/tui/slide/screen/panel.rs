//! The words beside Slide's board.

use ratatui::text::Line;

use super::{SlideScreen, coaching, result, session};
use crate::game::analysis::Timeline;
use crate::game::puzzles::slide::{Mode, StarLimits};
use crate::game::{Position, Source, clock_text};
use crate::slide::Metric;
use crate::text::{counted, listed};
use crate::tui::keys::Command;
use crate::tui::screen::{playback, race, status};
use crate::tui::slide::board::DrawnBoard;
use crate::tui::slide::board::TileOptions;
use crate::tui::slide::help;
use crate::tui::slide::thumbnail::goal_lines;
use crate::tui::view::SlideView;
use crate::tui::widgets::{DrawContext, Panel, figures, large_clock};

/// A panel at least this high has room for the large clock.
const LARGE_CLOCK_HEIGHT: u16 = 30;

pub(super) fn draw(
    frame: &mut DrawContext,
    board: &DrawnBoard,
    screen: &SlideScreen,
    is_previewing: bool,
    view: &SlideView,
) {
    let (game, coach) = (view.game, &screen.coach);
    let height = usize::from(board.panel.height);
    let mut panel = Panel::new(frame, board.panel.width);
    let is_coaching = coach.is_open() || game.info.origin.source.is_lesson();
    if status::has_room_for_figures(frame, board.panel, is_coaching, view)
        && !game.info.origin.source.is_lesson()
    {
        write_figures(&mut panel, screen, board.panel.height >= LARGE_CLOCK_HEIGHT, view);
    }
    status::write_messages(&mut panel, frame, view);
    let shows_session = session::is_wanted(view) && !is_coaching && view.ghost.is_none();
    if is_previewing {
        panel.heading("The whole picture");
        let start = panel.theme.wording("Press an arrow", "Tap it");
        panel.plain(&format!("Look carefully. {start} to cut it into tiles."));
    } else if game.position().is_over() {
        result::write(&mut panel, screen, view);
        if !shows_session {
            status::write_next_steps(&mut panel, height, view);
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
        write_task(&mut panel, view);
        // A friend who has come by a challenge needs the rule more than the bars.
        let needs_rule = !game.info.begun && view.is_new_player();
        if !coach.is_open() {
            race::write_progress(&mut panel, !needs_rule, view);
        }
        if !coaching::write(&mut panel, coach, board.has_signs, view)
            && !shows_session
            && is_standard
        {
            write_idle(&mut panel, height, view);
        }
        if !coach.is_open() {
            write_view(&mut panel, board.has_picture, frame.scroll.is_board_cut, view);
        }
        if (is_standard && !shows_session && !coach.is_open()) || board.has_picture {
            write_goal(&mut panel, height, view);
        }
    }
    if shows_session && game.playback().is_none() {
        session::write(&mut panel, height, view);
    }
    panel.draw(frame, board.panel);
}

fn write_figures(panel: &mut Panel, screen: &SlideScreen, is_large: bool, view: &SlideView) {
    let (game, coach) = (view.game, &screen.coach);
    let (moves, par) = match coach.metric() {
        Metric::Single => (game.info.moves, game.info.marks.par),
        metric => (Timeline::length(&Timeline::all(game), metric), coach.multi_par()),
    };
    let large = large_clock(&clock_text(game.info.clock, game.info.finished));
    if view.appearance.shows_clock(&game.info)
        && is_large
        && panel.theme.has_pixels()
        && large[0].chars().count() <= panel.width
    {
        let style = panel.theme.strong;
        panel.lines.extend(large.into_iter().map(|row| Line::styled(row, style)));
        panel.gap();
    }
    panel.figures([("Moves", moves.to_string()), status::clock(view)]);
    panel.figures([("Par", figures::par(par)), status::best(view)]);
}

/// What this game asks for, if that is more than a solved board.
fn write_task(panel: &mut Panel, view: &SlideView) {
    let (game, run) = (&view.game.info, view.game.position());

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
            let end = panel
                .theme
                .wording(format!("Press {}", panel.keymap.label(Command::Act)), "Tap Done".into());
            panel.plain(&format!("{end} when you think that it is solved."));
            if panel.theme.is_touch {
                panel.keys(&[(Command::Act, "done")]);
            }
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
fn write_goal(panel: &mut Panel, height: usize, view: &SlideView) {
    let options = TileOptions::new(view.appearance);
    let mut goal = goal_lines(panel, view.game.position().board().size(), &options);
    if panel.lines.len() + goal.len() + 2 > height {
        return;
    }
    panel.gap();
    panel.dim("Goal");
    panel.lines.append(&mut goal);
    if options.picture.is_none()
        && options.dims_home
        && !view.game.info.origin.source.is_lesson()
        && panel.theme.has_color()
        && panel.lines.len() + 2 <= height
    {
        panel.dim("A tile is dimmed once it is home, so the rest stand out.");
    }
}

fn write_idle(panel: &mut Panel, height: usize, view: &SlideView) {
    panel.gap();
    if view.game.info.begun {
        panel.keys(&[
            (Command::Hint, "hint"),
            (Command::Review, "review"),
            (Command::Pause, "pause"),
        ]);
        return;
    }
    if view.level_advice().is_some() {
        return;
    }
    let how = help::how_to_slide(view.appearance);
    panel.dim(&format!(
        "Put the tiles in order, with the gap last. {how}. Par is the fewest moves that it takes."
    ));
    status::write_next_steps(panel, height, view);
}

/// What the view key does here, or why the picture is not shown.
fn write_view(panel: &mut Panel, has_picture: bool, is_board_cut: bool, view: &SlideView) {
    if has_picture {
        panel.keys(&[(Command::View, "numbers")]);
    } else if is_board_cut {
        panel.keys(&[(Command::View, "more of the board")]);
    } else if view.appearance.settings.picture {
        panel.gap();
        panel.dim(if panel.theme.has_pictures() {
            "The picture needs a larger window."
        } else {
            "The picture needs 256 colours and block characters."
        });
    }
}
