//! The searches that a Blur game asks for.

use std::time::Duration;

use super::{BlurMove, BlurPosition};
use crate::blur::{self, Board, Completion, Explanation, Hint, Impossible};
use crate::game::{Job, JobQueue};

const TIME_LIMIT: Duration = Duration::from_secs(10);
const OUT_OF_TIME: &str = "the solver ran out of time on this board";

pub(super) fn start_hint(position: &BlurPosition, jobs: &mut JobQueue) -> Job<Hint> {
    let position = position.clone();
    jobs.start(move |task| {
        match blur::hint(position.board(), position.placed(), &task.budget(TIME_LIMIT)) {
            Hint::Impossible(reason) => Err(no_solution(&reason)),
            Hint::GaveUp => Err(OUT_OF_TIME.into()),
            hint => Ok(hint),
        }
    })
}

/// The moves that finish the board.
pub(super) fn start_solve(position: &BlurPosition, jobs: &mut JobQueue) -> Job<Vec<BlurMove>> {
    let position = position.clone();
    jobs.start(move |task| {
        match blur::complete(position.board(), position.placed(), &task.budget(TIME_LIMIT)) {
            Completion::Found { lift, place } => {
                let lifts = lift.into_iter().map(BlurMove::Lift);
                Ok(lifts.chain(place.into_iter().map(BlurMove::Place)).collect())
            }
            Completion::Impossible(reason) => Err(no_solution(&reason)),
            Completion::GaveUp => Err(OUT_OF_TIME.into()),
        }
    })
}

pub(crate) fn start_explanation(board: Board, jobs: &mut JobQueue) -> Job<Explanation> {
    jobs.start(move |task| Ok(blur::explain(&board, &task.budget(TIME_LIMIT))))
}

fn no_solution(reason: &Impossible) -> String {
    format!("this board has no solution: {reason}")
}
