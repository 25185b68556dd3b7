//! The result of solving a Slide board.

use std::time::Duration;

use serde::Serialize;

use super::{JsonLine, Status, goal, stop_reason};
use crate::Monitor;
use crate::slide::{BatchAnswer, Board, Goal, Moves, SolveError, SolveOptions};

/// The time for a board when none is given, unless a proof is asked for.
const USUAL_TIME: Duration = Duration::from_secs(1);

#[derive(Serialize)]
pub(crate) struct Fields {
    board: String,
    metric: String,
    #[serde(flatten)]
    pub found: Option<Found>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u32>,
    nodes: u64,
    #[serde(flatten)]
    pub all: Option<AllSolutions>,
}

#[derive(Serialize)]
pub(crate) struct Found {
    #[serde(serialize_with = "as_letters")]
    pub moves: Moves,
    pub length: u32,
    pub optimal: bool,
}

#[derive(Serialize)]
pub(crate) struct AllSolutions {
    pub solutions: Vec<String>,
    pub complete: bool,
}

fn as_letters<S: serde::Serializer>(moves: &Moves, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(moves)
}

/// The time that one board gets, if it has a limit.
pub(crate) fn time_limit(asked: Option<Duration>, options: &SolveOptions) -> Option<Duration> {
    asked.or((!options.optimal).then_some(USUAL_TIME))
}

/// An error means that the board and the goal do not go together.
pub(crate) fn report(
    board: &Board,
    goal: &Goal,
    options: &SolveOptions,
    BatchAnswer { result, took }: BatchAnswer,
    monitor: &Monitor,
) -> Result<JsonLine<Fields>, SolveError> {
    let mut fields = Fields {
        board: board.to_string(),
        metric: options.metric.to_string(),
        found: None,
        lower_bound: None,
        nodes: 0,
        all: None,
    };
    let solution = match result {
        Err(SolveError::Unsolvable(reason)) => {
            let reason = goal::explain(board, goal, &reason);
            return Ok(JsonLine::new(Status::Impossible, fields, took).because(reason));
        }
        result => result?,
    };
    let (bound, optimal) = (solution.lower_bound, solution.is_optimal());
    fields.lower_bound = Some(bound);
    fields.nodes = solution.nodes;
    if options.optimal && !optimal {
        let stop = stop_reason(monitor);
        let reason = format!("{stop}; the shortest solution has at least {bound} moves");
        return Ok(JsonLine::new(Status::GaveUp, fields, took).because(reason));
    }
    fields.found = Some(Found { length: solution.length(), moves: solution.moves, optimal });
    Ok(JsonLine::new(Status::Solved, fields, took))
}
