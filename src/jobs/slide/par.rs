//! The searches from the start of a game, for what it is measured against.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::plan::STAGE;
use crate::Budget;
use crate::game::puzzles::slide::Mode;
use crate::game::{Marks, Par, SlideGame, Solvers};
use crate::jobs::job::Task;
use crate::slide::{Board, Metric, Solution, SolveError, SolveOptions, StageSolver, method_length};

const LARGE_BOARD: Duration = Duration::from_millis(300);
const SMALL_BOARD: Duration = Duration::from_secs(20);
/// For a level in a list that came with no proven par.
const LISTED_LEVEL: Duration = Duration::from_secs(1);
/// A game that is won before its par is known must be a short one, so this is enough to find it.
const FINAL_NODES: u64 = 200_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameStart {
    /// A run has several.
    pub boards: Vec<Board>,
    mode: Mode,
    pub known: Marks,
}

impl GameStart {
    pub fn of(game: &SlideGame) -> Self {
        let run = game.position();
        Self { boards: run.starts().to_vec(), mode: run.mode(), known: game.info.marks }
    }

    pub fn of_level(board: Board, par: Option<Par>) -> Self {
        Self { boards: vec![board], mode: Mode::Standard, known: Marks { par, method_moves: None } }
    }

    /// The known marks, with whatever one search adds.
    fn marks(&self, solvers: &Solvers, budget: &Budget) -> Marks {
        let (start, known) = (&self.boards[0], self.known);
        let is_one_board = self.boards.len() == 1 && self.mode.needs_whole_board();
        let is_worth_solving = is_one_board && (start.is_small() || known.par.is_none());
        let par = match self.mode.stage() {
            _ if known.has_proven_par() => None,
            Some(line) => StageSolver::default().par(line, start, budget).as_ref().map(Par::from),
            None if is_worth_solving => {
                solvers.slide.solve(start, budget).ok().as_ref().map(Par::from)
            }
            None => None,
        };
        let method_moves =
            known.method_moves.or_else(|| is_one_board.then(|| method_length(start)));
        Marks { method_moves, ..known }.with_par(par)
    }

    /// The sum over the boards, and the solution of the first.
    fn total_par(&self, metric: Metric, task: &Task<Pars>) -> Result<(Par, Solution), SolveError> {
        let options = SolveOptions::default().with_metric(metric);
        let solutions = self.boards.iter().map(|board| {
            let budget = task.budget(if board.is_small() { SMALL_BOARD } else { LARGE_BOARD });
            task.solvers.slide.solve_with(board, &options, &budget)
        });
        let mut solutions: Vec<Solution> = solutions.collect::<Result<_, _>>()?;
        let length = solutions.iter().map(Solution::length).sum();
        let proven = solutions.iter().all(Solution::is_optimal);
        Ok((Par { length, proven }, solutions.swap_remove(0)))
    }
}

/// The search that runs while a game is played.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FindPars {
    pub start: GameStart,
    pub metric: Metric,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pars {
    pub marks: Marks,
    /// The par in the multi-tile metric, which is only shown.
    pub multi: Option<Par>,
    /// A solution of the first board, in the metric asked for.
    pub first_solution: Option<Solution>,
}

impl FindPars {
    pub(in crate::jobs) fn run(self, task: &Task<Pars>) -> anyhow::Result<Pars> {
        let Self { mut start, metric } = self;
        let mut first_solution = None;
        if !start.known.has_proven_par() && start.mode.needs_whole_board() {
            let (par, solution) = start.total_par(Metric::Single, task)?;
            start.known = start.known.with_par(Some(par));
            first_solution = Some(solution).filter(|_| metric == Metric::Single);
            // The method's length takes a while on a large board, and par need not wait for it.
            task.report(Pars {
                marks: start.known,
                multi: None,
                first_solution: first_solution.clone(),
            });
        }
        let marks = start.marks(task.solvers, &task.budget(STAGE));
        if metric == Metric::Single {
            return Ok(Pars { marks, multi: None, first_solution });
        }
        task.report(Pars { marks, multi: None, first_solution: None });
        let (par, solution) = start.total_par(Metric::Multi, task)?;
        Ok(Pars { marks, multi: Some(par), first_solution: Some(solution) })
    }
}

/// Stars and records go by par, so a won game has a last, short search before it is recorded.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FindFinalMarks(pub GameStart);

impl FindFinalMarks {
    pub(in crate::jobs) fn run(self, task: &Task<Marks>) -> anyhow::Result<Marks> {
        Ok(self.0.marks(task.solvers, &Budget::nodes(FINAL_NODES)))
    }
}

/// Works out what the stars of a level in a list take. The result comes with the fingerprint.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FindLevelMarks {
    pub fingerprint: u64,
    pub start: GameStart,
}

impl FindLevelMarks {
    pub(in crate::jobs) fn run(self, task: &Task<(u64, Marks)>) -> anyhow::Result<(u64, Marks)> {
        Ok((self.fingerprint, self.start.marks(task.solvers, &task.budget(LISTED_LEVEL))))
    }
}
