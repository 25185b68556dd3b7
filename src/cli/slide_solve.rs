//! `slide solve`.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::bail;
use serde::Serialize;

use super::args::SlideSolve;
use super::input::{Input, error_message};
use super::output::{JsonLine, Status};
use super::progress::Progress;
use crate::slide::{BatchAnswer, Board, Boards, SolveMode, Solver};
use crate::text::{counted, grouped};
use crate::{Budget, Monitor, ReadError};

const USUAL_TIME: Duration = Duration::from_secs(1);

#[derive(Serialize)]
struct Fields {
    board: String,
    #[serde(flatten)]
    found: Option<Found>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u32>,
    nodes: u64,
}

#[derive(Serialize)]
struct Found {
    moves: String,
    length: usize,
    optimal: bool,
}

pub(super) fn run(args: &SlideSolve) -> anyhow::Result<Status> {
    let Input { name, reader } = if args.board.is_empty() {
        Input::file(args.file.as_deref())?
    } else {
        Input::argument(&args.board.join(" "))?
    };
    let goal = args.goal;
    let boards = Boards::new(reader, args.size).map(move |board| {
        let standard = board.as_ref().ok().map(|board| goal.standard(board));
        (board, standard)
    });

    let monitor = Monitor::default();
    let time = args.time.or((!args.optimal).then_some(USUAL_TIME));
    let mut budget = time.map_or_else(Budget::unlimited, Budget::time).with_monitor(&monitor);
    if let Some(threads) = args.threads {
        budget = budget.with_threads(threads as usize);
    }
    let mode = if args.optimal { SolveMode::Optimal } else { SolveMode::Best };
    let progress = watch(monitor);
    let (mut count, mut outcome) = (0, Ok(Status::Solved));
    Solver::new().solve_batch(boards, mode, &budget, |board, answer| {
        count += 1;
        let object = match (board, answer) {
            (Ok(board), Some(answer)) => describe(&board, answer, args),
            (board, _) => {
                let error = board.err().unwrap_or_else(ReadError::no_board);
                JsonLine::invalid(error_message(&error, &name))
            }
        };
        let which = if args.board.is_empty() { format!("board {count}: ") } else { String::new() };
        let printed = progress.aside(|| object.print(args.json, &which, plain));
        outcome = printed.map(|status| outcome.as_ref().map_or(status, |&worst| status.max(worst)));
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if count == 0 {
        bail!(error_message(&ReadError::no_board(), &name));
    }
    Ok(outcome?)
}

fn watch(monitor: Monitor) -> Progress {
    let mut seen = 0;
    Progress::start(None, move |since| {
        let nodes = monitor.nodes() - seen;
        seen += nodes;
        let rate = grouped((nodes as f64 / since.as_secs_f64()) as u64);
        (nodes > 0)
            .then(|| format!("at least {} moves; {rate} positions a second", monitor.depth()))
    })
}

fn describe(
    board: &Board,
    BatchAnswer { result, took }: BatchAnswer,
    args: &SlideSolve,
) -> JsonLine<Fields> {
    let bare = Fields { board: board.to_string(), found: None, lower_bound: None, nodes: 0 };
    let solution = match result {
        Ok(solution) => solution,
        Err(reason) => {
            return JsonLine::new(Status::Impossible, bare, took)
                .because(args.goal.explain(board, reason));
        }
    };
    let (bound, optimal) = (solution.lower_bound, solution.is_optimal());
    let searched = Fields { lower_bound: Some(bound), nodes: solution.nodes, ..bare };
    if args.optimal && !optimal {
        let reason = format!("out of time; the shortest solution has at least {bound} moves");
        return JsonLine::new(Status::GaveUp, searched, took).because(reason);
    }
    let moves = args.goal.moves(solution.moves);
    let found = Found { moves: moves.to_string(), length: moves.len(), optimal };
    JsonLine::new(Status::Solved, Fields { found: Some(found), ..searched }, took)
}

fn plain(fields: &Fields) -> String {
    let Some(Found { moves, length, optimal }) = &fields.found else { return String::new() };
    let length = counted(length, "move");
    match fields.lower_bound.filter(|_| !optimal) {
        None => format!("{moves} ({length}, proven shortest)"),
        Some(bound) => format!("{moves} ({length}, best found; at least {bound})"),
    }
}
