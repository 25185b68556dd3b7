//! What the panel says when a Slide game is over.

use std::time::Duration;

use ratatui::text::{Line, Span};

use super::SlideScreen;
use crate::game::analysis::Timeline;
use crate::game::puzzles::slide::Mode;
use crate::game::{Exercise, GameRecord, clock_text};
use crate::slide::{LESSONS, Metric};
use crate::text::counted;
use crate::tui::keys::Command;
use crate::tui::screen::{race, status};
use crate::tui::view::SlideView;
use crate::tui::widgets::{Panel, figures};

pub(super) fn write(panel: &mut Panel, screen: &SlideScreen, view: &SlideView) {
    let game = &view.game.info;
    if game.failed {
        return write_failure(panel, view);
    }
    match view.course().exercise_of(game) {
        Some(exercise) => write_lesson_end(panel, exercise, view),
        None if game.assisted
            && !game.by_solver
            && view.ghost.is_none()
            && is_first_solve(view) =>
        {
            let method = game
                .marks
                .method_moves
                .map(|moves| format!(" The lessons' method takes {moves} moves."));
            write_praise(
                panel,
                &format!("That is your first board.{}", method.unwrap_or_default()),
                "another board",
            )
        }
        None => write_figures(panel, screen, view),
    }
}

fn write_lesson_end(panel: &mut Panel, exercise: Exercise, view: &SlideView) {
    let course = view.course();
    let (praise, next) = match course.after(exercise) {
        _ if !course.is_test(exercise) && exercise.board == 0 => {
            ("", "the same idea, with less help")
        }
        _ if !course.is_test(exercise) => ("", "the same idea, on your own"),
        _ if view.game.info.assisted && !course.is_passed(exercise, view.records) => {
            ("You had help this time.", "this board again, on your own")
        }
        Some(next) => (LESSONS[exercise.lesson].praise, LESSONS[next.lesson].title),
        None => (LESSONS[exercise.lesson].praise, "the journey"),
    };
    write_praise(panel, praise, next);
}

fn is_first_solve(view: &SlideView) -> bool {
    let is_solve =
        |game: &&GameRecord| game.origin.recipe.kind() == view.kind() && game.is_own_solve();
    let mut solves = view.records.games.iter().filter(is_solve);
    view.records.is_loaded() && solves.all(|game| game.id == view.game.info.id)
}

fn write_praise(panel: &mut Panel, praise: &str, next: &str) {
    panel.gap();
    panel.text("Solved. Well done!", panel.theme.good);
    panel.plain(praise);
    panel.heading(&format!("Next: {next}"));
    panel.keys(&[(Command::New, "next"), (Command::Restart, "do this again")]);
}

fn write_failure(panel: &mut Panel, view: &SlideView) {
    let board = view.game.position().board();
    let wrong =
        (0..board.size().cells()).filter(|&cell| cell != board.gap() && !board.is_home(cell));
    panel.gap();
    panel.text(
        &format!("Not finished: {} out of place.", counted(wrong.count(), "tile")),
        panel.theme.warn,
    );
    panel.plain("This is the board as you left it.");
    panel.gap();
    panel.keys(&[
        (Command::New, "new"),
        (Command::Restart, "try again"),
        (Command::Review, "review"),
    ]);
}

fn write_figures(panel: &mut Panel, screen: &SlideScreen, view: &SlideView) {
    let game = &view.game.info;
    let timelines = Timeline::all(view.game);
    let mut summary = counted(game.moves, "move");
    if view.appearance.metric() == Metric::Multi {
        summary += &format!(" ({} multi-tile)", Timeline::length(&timelines, Metric::Multi));
    }
    summary += &format!("\n{} tiles a second", figures::pace(game.moves as usize, game.clock));
    if game.undone > 0 {
        summary += &format!(", {} undone", game.undone);
    }
    let mode = view.game.position().mode();
    let par = game.marks.par.filter(|par| par.proven && !matches!(mode, Mode::SpeedPractice(_)));
    match par.map(|par| (game.moves + game.undone).saturating_sub(par.length)) {
        Some(0) => summary += "\nThat is the shortest way.",
        Some(over) => summary += &format!(", {over} over par"),
        None => {}
    }

    if let Some(method) = game.marks.method_moves {
        summary += &format!("\nThe lessons' method takes {method}.");
    }
    if is_first_solve(view) && !game.by_solver {
        summary.insert_str(0, "Well done: your first board!\n");
    }
    let title = match mode.stage() {
        Some(line) => format!("{} is done", figures::capitalized(&line.name())),
        None => "Solved".into(),
    };
    status::write_result(panel, &title, &summary, view);
    if race::write_result(panel, view) {
        return;
    }
    if !game.assisted {
        panel.gap();
        write_splits(panel, screen, &timelines, view);
    }
    if game.origin.source.seed().is_some()
        && !game.origin.source.is_daily()
        && !game.assisted
        && !is_first_solve(view)
    {
        panel.gap();
        panel.keys(&[
            (
                if mode.starts_covered() || panel.theme.is_touch {
                    Command::New
                } else {
                    Command::Act
                },
                "next",
            ),
            (Command::More, "larger board"),
            (Command::Records, "records"),
        ]);
    } else {
        status::write_next_keys(panel, view);
    }
}

/// Each board's time in a run, and otherwise each stage's beside the player's mean.
fn write_splits(panel: &mut Panel, screen: &SlideScreen, timelines: &[Timeline], view: &SlideView) {
    let game = &view.game.info;
    let [timeline] = timelines else {
        let time = |board: &Timeline| figures::seconds(board.time_at(board.moves.len()));
        let times = (1..).zip(timelines).map(|(number, board)| {
            let label = Span::styled(format!("{number:>2}:"), panel.theme.dim);
            (vec![label, format!("{:>7}", time(board)).into()], None)
        });
        let times: Vec<_> = times.collect();
        panel.dim("Seconds for each board");
        return panel.flow(times);
    };
    let row = |name: &str, time| Line::raw(format!("{name:<10}{:>9}", clock_text(time, true)));
    let is_blind = view.game.position().mode().is_blind();
    panel.lines.extend(
        (!game.study_time.is_zero())
            .then(|| row(if is_blind { "Memorising" } else { "Looking" }, game.study_time)),
    );
    for split in timeline.splits() {
        let mut line = row(&figures::capitalized(&split.line.name()), split.time);
        if let Some(mean) = screen.recent_solves.mean_time(split.line, game, view.records) {
            line.push_span(against_mean(split.time, mean, panel));
        }
        panel.lines.push(line);
    }
    // A blindfold try goes on after its last move, until the player ends it.
    let last_move = game.study_time + timeline.time_at(timeline.moves.len());
    panel.lines.extend(is_blind.then(|| row("Stopping", game.clock.saturating_sub(last_move))));
}

fn against_mean(time: Duration, mean: Duration, panel: &Panel) -> Span<'static> {
    let (word, style) =
        if time <= mean { ("faster", panel.theme.good) } else { ("slower", panel.theme.warn) };
    Span::styled(format!("{:>6.2} {word}", time.abs_diff(mean).as_secs_f64()), style)
}
