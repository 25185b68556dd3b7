//! `slide.scramble`, `slide.solve`, `slide.hint` and `slide.distances`.

use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::value::RawValue;
use web_time::Instant;

use super::BadInput;
use super::arguments::{Arguments, THE_BOARD, board_text};
use crate::api::goal::{self, GoalFlag};
use crate::api::slide_level::{TileStep, tile_steps};
use crate::api::{JsonLine, Status, error_message, slide_report, values};
use crate::slide::{self, BatchAnswer, Board, Entries, Goal, Moves, ReadOptions};
use crate::slide::{SolveError, SolveOptions, Solver};
use crate::{Budget, Monitor, ReadError, Size, text};

#[derive(Serialize)]
struct SolveResult {
    #[serde(flatten)]
    line: JsonLine<slide_report::Fields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<TileStep>>,
}

#[derive(Serialize)]
struct Hint {
    status: Status,
    text: String,
    moves: String,
    steps: Vec<TileStep>,
    /// The tile to watch, and the cell to bring it to.
    tile: Option<u16>,
    target: Option<usize>,
}

/// How a call's boards are to be read.
struct Reading {
    size: Option<Size>,
    goal: GoalFlag,
}

impl Reading {
    fn take(arguments: &mut Arguments) -> Result<Self, BadInput> {
        let size = arguments.take("size", values::slide_size)?;
        let goal = match arguments.take_json("goal").map(board_text) {
            None => GoalFlag::Absent,
            Some(text) => match GoalFlag::named(&text)? {
                Some(flag) => flag,
                None => slide::read_board(text.as_bytes(), size)
                    .map(|board| GoalFlag::Fixed(Goal::Board(board)))
                    .map_err(|error| BadInput(error_message(&error, "the goal")))?,
            },
        };
        Ok(Self { size, goal })
    }

    /// The one board in `text`, and its goal.
    fn read(&self, text: &str) -> Result<(Board, Goal), ReadError> {
        let goal_follows = self.goal == GoalFlag::Next;
        let options = ReadOptions { size: self.size, goal_follows, is_live: false };
        let entry = text::only(Entries::new(text.as_bytes(), options))?;
        let goal = self.goal.goal(entry.goal.as_ref());
        Ok((entry.board, goal.map_err(|error| ReadError::at(entry.line, error))?))
    }
}

fn unreadable(error: ReadError) -> BadInput {
    BadInput(error_message(&error, THE_BOARD))
}

pub(super) fn scramble(mut arguments: Arguments, solver: &Solver) -> Result<String, BadInput> {
    let size = arguments.take("size", values::slide_size)?.unwrap_or(Size::new(4, 4));
    let (moves, seed) = (arguments.take("moves", values::moves)?, arguments.take_seed()?);
    arguments.finish()?;
    let board = match moves {
        Some(moves) => solver.scramble_exact(size, moves, seed)?.0,
        None => slide::scramble(size, seed)?,
    };
    Ok(serde_json::to_string(&Vec::from_iter(board.tiles().chunks(size.width)))?)
}

pub(super) fn solve(
    mut arguments: Arguments,
    solver: &Solver,
    monitor: &Monitor,
) -> Result<String, BadInput> {
    let (board, goal) =
        Reading::take(&mut arguments)?.read(&arguments.take_board()).map_err(unreadable)?;
    let options = SolveOptions::default()
        .with_goal(goal.clone())
        .with_metric(arguments.take("metric", values::metric)?.unwrap_or_default())
        .with_optimal(arguments.take_flag("optimal")?);
    let time = slide_report::time_limit(arguments.take("seconds", values::seconds)?, &options);
    arguments.finish()?;

    let budget = time.map_or_else(Budget::unlimited, Budget::time).with_monitor(monitor);
    let start = Instant::now();
    let result = solver.solve_with(&board, &options, &budget);
    let answer = BatchAnswer { result, took: start.elapsed() };
    let line = slide_report::report(&board, &goal, &options, answer, monitor)?;
    let found = line.fields.as_ref().and_then(|fields| fields.found.as_ref());
    let steps = found.map(|found| tile_steps(&board, &found.moves));
    Ok(serde_json::to_string(&SolveResult { line, steps })?)
}

pub(super) fn hint(mut arguments: Arguments) -> Result<String, BadInput> {
    let size = arguments.take("size", values::slide_size)?;
    let board = slide::read_board(arguments.take_board().as_bytes(), size).map_err(unreadable)?;
    arguments.finish()?;
    let (status, text, advice) = match board.check_solvable().map(|()| slide::advise(&board)) {
        Ok(Some(advice)) => {
            (Status::Solved, format!("{} {}", advice.aim, advice.how), Some(advice))
        }
        Ok(None) => (Status::Solved, "Every tile is home.".to_owned(), None),
        Err(reason) => (Status::Impossible, goal::explain(&board, &Goal::GapLast, &reason), None),
    };
    let (tile, target) = advice.as_ref().map(|advice| (advice.tile, advice.target)).unzip();
    let moves = Moves::from(advice.map(|advice| advice.route).unwrap_or_default());
    let steps = tile_steps(&board, &moves);
    Ok(serde_json::to_string(&Hint {
        status,
        text,
        moves: moves.to_string(),
        steps,
        tile,
        target,
    })?)
}

/// Every board is read before any is solved, so that a bad one costs no time.
pub(super) fn distances(
    mut arguments: Arguments,
    solver: &Solver,
    monitor: &Monitor,
) -> Result<String, BadInput> {
    let reading = Reading::take(&mut arguments)?;
    let metric = arguments.take("metric", values::metric)?.unwrap_or_default();
    let boards = arguments.take_json("boards").map_or("", RawValue::get);
    let boards: Vec<&RawValue> =
        serde_json::from_str(boards).map_err(|_| BadInput("give a list of boards".into()))?;
    arguments.finish()?;

    let mut problems = Vec::new();
    for (index, json) in boards.into_iter().enumerate().take_while(|_| !monitor.is_cancelled()) {
        let (board, goal) = reading
            .read(&board_text(json))
            .map_err(|error| BadInput(error_message(&error, &format!("boards[{index}]"))))?;
        problems.push(match goal.renumber(&board) {
            Ok(board) => ((), Some(board)),
            Err(SolveError::Unsolvable(_)) => ((), None),
            Err(error) => return Err(BadInput(format!("boards[{index}]: {error}"))),
        });
    }
    let options = SolveOptions::default().with_metric(metric).with_optimal(true);
    let budget = Budget::unlimited().with_monitor(monitor);
    let mut lengths = Vec::new();
    solver.solve_batch(problems.into_iter(), &options, &budget, |(), answer| {
        lengths.push(answer.and_then(|answer| answer.result.ok()).map(|found| found.length()));
        ControlFlow::Continue(())
    });
    if monitor.is_cancelled() {
        return Err(BadInput("the call was cancelled before every length was proven".into()));
    }
    Ok(serde_json::to_string(&lengths)?)
}
