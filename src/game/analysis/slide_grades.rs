//! How each part of a Slide game went, for its card.

use super::Timeline;
use crate::Budget;
use crate::game::SlideGame;
use crate::game::sharing::Grade;
use crate::slide::StageSolver;

/// The most moves for each grade, as a multiple of par.
const LIMITS: [(f32, Grade); 2] = [(1.3, Grade::Good), (2.0, Grade::Fair)];

/// A grade for each stage or, in a run, for each board.
pub(crate) fn grades(game: &SlideGame, budget: &Budget) -> Vec<Grade> {
    let (meter, mut solver) = (budget.start(), StageSolver::default());
    let mut judge = |board: &Timeline| -> Vec<(usize, Option<usize>)> {
        let judged = board.played_stages().map(|mut stage| {
            if !meter.exhausted() {
                solver.find_par(&mut stage, &board.moves, budget);
            }
            (stage.moves.len(), stage.par.map(|par| par.best.len()))
        });
        judged.collect()
    };
    let boards: Vec<_> = Timeline::all(game).iter().map(&mut judge).collect();
    // A stage over its par is no fault in a solution that cannot be beaten.
    let is_shortest =
        game.info.marks.par.is_some_and(|par| par.proven && par.length == game.info.moves);
    let grade = |stages| if is_shortest { Grade::Good } else { grade(stages) };
    match &boards[..] {
        [stages] => stages.chunks(1).map(grade).collect(),
        _ => boards.iter().map(|stages| grade(stages)).collect(),
    }
}

/// The grade of some stages, given the moves and the par of each.
fn grade(stages: &[(usize, Option<usize>)]) -> Grade {
    let moves: usize = stages.iter().map(|&(moves, _)| moves).sum();
    let Some(par) = stages.iter().map(|&(_, par)| par).sum::<Option<usize>>() else {
        return Grade::None;
    };
    let limit = LIMITS.into_iter().find(|&(limit, _)| moves as f32 <= limit * par as f32);
    limit.map_or(Grade::Poor, |(_, grade)| grade)
}
