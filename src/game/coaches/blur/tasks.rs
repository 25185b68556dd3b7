//! The searches that a Blur game asks for.

use std::time::Duration;

use super::{Judgement, review};
use crate::blur::{self, Board, Correction, Explanation, Hint, InkDrop};
use crate::game::puzzles::blur::{BlurMove, BlurPosition};
use crate::game::{Change, Job, JobQueue};

const TIME_LIMIT: Duration = Duration::from_secs(10);

pub(super) fn start_hint(position: &BlurPosition, jobs: &mut JobQueue) -> Job<Option<Hint>> {
    let position = position.clone();
    jobs.start(move |task| {
        let budget = task.budget(TIME_LIMIT);
        Ok(blur::hint(position.board(), position.placed(), &position.crossed(), &budget)?)
    })
}

/// The hints that finish the board.
pub(super) fn start_solve(position: &BlurPosition, jobs: &mut JobQueue) -> Job<Vec<Hint>> {
    let position = position.clone();
    jobs.start(move |task| {
        Ok(blur::complete(position.board(), position.placed(), &task.budget(TIME_LIMIT))?)
    })
}

/// The answer that is nearest to the drops placed.
pub(super) fn start_check(position: &BlurPosition, jobs: &mut JobQueue) -> Job<Vec<InkDrop>> {
    let position = position.clone();
    jobs.start(move |task| {
        let budget = task.budget(TIME_LIMIT);
        let correction = Correction::new(position.board(), position.placed(), &budget.start());
        let Correction { lift, place, .. } = correction?;
        Ok([blur::difference(position.placed(), &lift), place].concat())
    })
}

pub(crate) fn start_explanation(board: Board, jobs: &mut JobQueue) -> Job<Explanation> {
    jobs.start(move |task| Ok(blur::explain(&board, &task.budget(TIME_LIMIT))))
}

pub(crate) fn start_judgements(
    board: Board,
    timeline: Vec<Change<BlurMove>>,
    jobs: &mut JobQueue,
) -> Job<Vec<Judgement>> {
    jobs.start(move |task| Ok(review::judge(&board, &timeline, &task.budget(TIME_LIMIT))))
}
