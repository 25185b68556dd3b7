//! What the panel says when a Slide game is over.

use std::time::Duration;

use ratatui::text::{Line, Span};

use super::SlideScreen;
use crate::game::coaches::slide::Timeline;
use crate::game::puzzles::slide::Slide;
use crate::game::{GameRecord, Source, clock_text};
use crate::slide::{LESSONS, Metric};
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::screen::status;
use crate::tui::widgets::{Panel, figures};

pub(super) fn write(panel: &mut Panel, screen: &SlideScreen, context: &Context) {
    let game = context.games.info();
    if game.failed {
        return write_failure(panel, context);
    }
    match game.origin.source {
        Source::Lesson { number } if (1..=LESSONS.len()).contains(&number) => {
            let next = LESSONS.get(number).map_or("a board of your own", |next| next.title);
            write_praise(panel, LESSONS[number - 1].praise, next);
        }
        _ if game.assisted && !game.by_solver && is_first_solve(context) => {
            write_praise(panel, "That is your first board.", "another board");
            if screen.coach.is_teaching() {
                let key = panel.keymap.label(Command::Lesson);
                panel.gap();
                panel.dim(&format!("The lesson stays on. When you are ready, {key} turns it off."));
            }
        }
        _ => write_figures(panel, screen, context),
    }
}

fn is_first_solve(context: &Context) -> bool {
    let is_solve = |game: &&GameRecord| {
        game.origin.recipe.kind() == context.games.shown && game.is_own_solve()
    };
    let mut solves = context.records.games.iter().filter(is_solve);
    context.records.is_loaded() && solves.all(|game| game.id == context.games.info().id)
}

fn write_praise(panel: &mut Panel, praise: &str, next: &str) {
    panel.gap();
    panel.text("Solved. Well done!", panel.theme.good);
    panel.plain(praise);
    panel.heading(&format!("Next: {next}"));
    panel.keys(&[(Command::New, "go on"), (Command::Restart, "do this again")]);
}

fn write_failure(panel: &mut Panel, context: &Context) {
    let board = context.games.of::<Slide>().position().board();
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

fn write_figures(panel: &mut Panel, screen: &SlideScreen, context: &Context) {
    let game = context.games.info();
    let timelines = Timeline::all(context.games.of::<Slide>());
    let slides = Timeline::length(&timelines, Metric::Multi);
    let pace = figures::pace(game.moves as usize, game.clock);
    let mut summary =
        format!("{} ({slides} multi-tile)\n{pace} tiles a second", counted(game.moves, "move"));
    if game.undone > 0 {
        summary += &format!(", {} undone", game.undone);
    }
    match game
        .marks
        .par
        .filter(|par| par.proven)
        .map(|par| (game.moves + game.undone).saturating_sub(par.length))
    {
        Some(0) => summary += "\nThat is the shortest way.",
        Some(over) => summary += &format!(", {over} over par"),
        None => {}
    }
    if is_first_solve(context) && !game.by_solver {
        summary.insert_str(0, "Well done: your first board!\n");
    }
    let title = match context.games.of::<Slide>().position().mode().stage() {
        Some(line) => format!("{} is done", figures::capitalized(&line.name())),
        None => "Solved".into(),
    };
    status::write_result(panel, &title, &summary, context);
    if !game.assisted {
        panel.gap();
        write_splits(panel, screen, &timelines, context);
    }
    if game.origin.source.seed().is_some() && !game.assisted && !is_first_solve(context) {
        panel.gap();
        panel.keys(&[
            (Command::Act, "next"),
            (Command::More, "larger"),
            (Command::Records, "records"),
        ]);
    } else {
        status::write_next_keys(panel, context);
    }
}

/// Each board's time in a run, and otherwise each stage's beside the player's mean.
fn write_splits(
    panel: &mut Panel,
    screen: &SlideScreen,
    timelines: &[Timeline],
    context: &Context,
) {
    let game = context.games.info();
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
    let is_blind = context.games.of::<Slide>().position().mode().is_blind();
    panel.lines.extend((!game.study_time.is_zero()).then(|| row("Memorising", game.study_time)));
    for split in timeline.splits() {
        let mut line = row(&figures::capitalized(&split.line.name()), split.time);
        if let Some(mean) = screen.recent_solves.mean_time(split.line, context) {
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
