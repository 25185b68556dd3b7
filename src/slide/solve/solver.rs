//! The entry point to the Slide solvers.

use super::attempt::{Attempt, Resources};
use super::optimal::{BatchContext, IdleThreads, PdbCache, Proof, Prover, Shape};
use super::options::SolveOptions;
use crate::search::cores;
use crate::slide::{Board, Metric, Solution, SolveError, Unsolvable};
use crate::{Budget, Size};

const MB: usize = 1 << 20;

/// Whether a board has a solution of at most some length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Within {
    /// It has, and this one is proven shortest.
    Yes(Solution),
    No,
    /// The budget ran out first.
    Unknown,
}

/// Solves boards of any shape.
///
/// It builds tables in memory when a search needs them, and keeps them, so one solver should serve
/// every board and every thread. By default it takes under 500 MB.
///
/// ```
/// use slideblur::slide::{Board, Solver};
/// use slideblur::{Budget, Size};
///
/// let board = Board::new(Size::new(3, 3), vec![8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// let solution = Solver::new().solve(&board, &Budget::unlimited())?;
///
/// assert!(solution.is_optimal());
/// assert_eq!(solution.moves.len(), 31);
/// assert!(board.after(&solution.moves)?.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    pub(super) resources: Resources,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with no tables built yet.
    pub fn new() -> Self {
        Self::with_memory(430 * MB)
    }

    /// A solver whose tables take at most `bytes`. More makes long 5×5 proofs quicker. If the system
    /// refuses the memory for some tables, it uses smaller ones.
    pub fn with_memory(bytes: usize) -> Self {
        let resources = Resources {
            cache: PdbCache::new(bytes),
            large_beam_bytes: (bytes / 10 * 7).min(300 * MB),
            small_beam_bytes: (bytes / 17).min(16 * MB),
        };
        Self { resources }
    }

    /// A solver that stays under 80 MB.
    pub(crate) fn for_game() -> Self {
        Self::with_memory(68 * MB)
    }

    /// Builds the tables for this size and the usual goal in the background, on all cores but one.
    pub(crate) fn warm(&self, size: Size, metric: Metric) {
        let shape = Shape::new(size, size.cells() - 1, metric);
        self.resources.cache.warm(shape, (cores() - 1).max(1));
    }

    /// Builds the largest tables that fit, for this size and the usual goal, and waits for them.
    #[cfg(feature = "browser")]
    pub(crate) fn build_largest_tables(&self, size: Size, metric: Metric, budget: &Budget) {
        let cache = &self.resources.cache;
        let (tables, meter) =
            (cache.shape(Shape::new(size, size.cells() - 1, metric)), budget.start());
        for level in (1..=tables.plans.len()).rev() {
            if tables.best_level() < level {
                cache.request(&tables, level, meter.threads());
                cache.wait_for(&tables, level, &meter);
            }
        }
    }

    /// The shortest solution found within the budget, and a true lower bound.
    ///
    /// Boards of up to 16 cells are nearly always proven in a second, and larger ones when they are
    /// easy. With no limit at all, boards of up to 25 cells are proven however long that takes.
    pub fn solve(&self, board: &Board, budget: &Budget) -> Result<Solution, Unsolvable> {
        self.solve_to_usual_goal(board, false, budget)
    }

    /// Spends the whole budget on a proof. If that is not enough, the solution is valid but may be
    /// long: see [`Solution::is_optimal`].
    ///
    /// The moves of a proven solution depend on neither the threads nor the boards solved before.
    /// Beyond 16 cells, that holds only without a time limit.
    pub fn solve_optimal(&self, board: &Board, budget: &Budget) -> Result<Solution, Unsolvable> {
        self.solve_to_usual_goal(board, true, budget)
    }

    /// As [`Self::solve`], in any metric and to any goal. In the multi-tile metric, a proof can be
    /// expected only up to 16 cells.
    ///
    /// ```
    /// use slideblur::Budget;
    /// use slideblur::slide::{Goal, Metric, SolveOptions, Solver};
    ///
    /// let board = "2 8 3/1 6 4/7 0 5".parse()?;
    /// let options = SolveOptions::default().with_goal(Goal::Snail).with_metric(Metric::Multi);
    /// let solution = Solver::new().solve_with(&board, &options, &Budget::unlimited())?;
    ///
    /// assert_eq!(solution.moves.to_string(), "D2RUL");
    /// assert_eq!(solution.length(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with(
        &self,
        board: &Board,
        options: &SolveOptions,
        budget: &Budget,
    ) -> Result<Solution, SolveError> {
        self.solve_alone(board, options, budget, None)
    }

    /// As [`Self::solve_with`], but finds a good solution early, and calls `on_better` with each
    /// improvement.
    pub(crate) fn solve_reporting(
        &self,
        board: &Board,
        options: &SolveOptions,
        budget: &Budget,
        on_better: &mut dyn FnMut(&Solution),
    ) -> Result<Solution, SolveError> {
        self.solve_alone(board, options, budget, Some(on_better))
    }

    fn solve_to_usual_goal(
        &self,
        board: &Board,
        optimal: bool,
        budget: &Budget,
    ) -> Result<Solution, Unsolvable> {
        board.check_solvable()?;
        let options = SolveOptions::default().with_optimal(optimal);
        Ok(self.solve_with(board, &options, budget).expect("the goal can be reached"))
    }

    /// Whether there is a solution of at most `limit` moves.
    pub(super) fn shortest_within(&self, board: &Board, limit: u32, budget: &Budget) -> Within {
        if board.check_solvable().is_err() {
            return Within::No;
        }
        let meter = budget.start();
        let batch =
            BatchContext { idle_threads: &IdleThreads::new(meter.threads() - 1), waiting: 0 };
        let mut prover = self.prover(board, batch);
        match prover.prove(board, board.manhattan(), limit, &meter) {
            Proof::Shortest(moves) => {
                assert!(board.is_solved_by(&moves), "the solver's moves must reach the goal");
                Within::Yes(Solution::shortest(moves, meter.spent()))
            }
            Proof::AtLeast(bound) if bound > limit => Within::No,
            Proof::AtLeast(_) => Within::Unknown,
        }
    }

    /// A single-tile search for boards like this one, which uses this solver's tables.
    pub(in crate::slide) fn prover<'a>(
        &'a self,
        board: &Board,
        batch: BatchContext<'a>,
    ) -> Prover<'a> {
        Prover::new(
            &self.resources.cache,
            Shape::new(board.size(), board.home(0), Metric::Single),
            batch,
        )
    }

    /// Solves a board that is not part of a batch.
    fn solve_alone(
        &self,
        board: &Board,
        options: &SolveOptions,
        budget: &Budget,
        listener: Option<&mut dyn FnMut(&Solution)>,
    ) -> Result<Solution, SolveError> {
        let batch =
            BatchContext { idle_threads: &IdleThreads::new(budget.threads() - 1), waiting: 0 };
        Attempt::run(&self.resources, board, options, budget, batch, listener)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Monitor;
    use crate::rng::Rng;
    use crate::slide::scramble;
    use crate::slide::scramble::random_walk;
    use crate::slide::solve::optimal::tests::distances;

    fn solves(board: &Board, solution: &Solution) -> bool {
        board.after(&solution.moves).is_ok_and(|end| end.is_solved())
    }

    #[test]
    fn lengths_match_an_exhaustive_search() {
        let solver = Solver::new();
        for size in [Size::new(2, 2), Size::new(3, 2), Size::new(4, 2)] {
            for (board, distance) in distances(size) {
                let solution = solver.solve(&board, &Budget::unlimited()).unwrap();
                assert!(solves(&board, &solution) && solution.is_optimal(), "{board}");
                assert_eq!(solution.lower_bound, distance, "{board}");
            }
        }
    }

    #[test]
    fn a_limit_is_answered_exactly() {
        let (solver, budget) = (Solver::new(), Budget::nodes(1_000_000));
        for (board, distance) in distances(Size::new(3, 2)) {
            for limit in distance.saturating_sub(3)..distance + 3 {
                match solver.shortest_within(&board, limit, &budget) {
                    Within::Yes(found) => {
                        assert!(found.lower_bound == distance && distance <= limit)
                    }
                    other => assert!(other == Within::No && distance > limit),
                }
            }
        }
        let hard = scramble(Size::new(5, 5), 1).unwrap();
        assert_eq!(solver.shortest_within(&hard, 150, &Budget::nodes(5000)), Within::Unknown);
    }

    #[test]
    fn any_budget_gives_a_solution_and_a_true_bound() {
        let solver = Solver::new();
        for seed in 0..6 {
            let board = scramble(Size::new(4, 3), seed).unwrap();
            let shortest = solver.solve_optimal(&board, &Budget::unlimited()).unwrap();
            for budget in [0, 1, 3000, 30_000].map(Budget::nodes) {
                for solve in [Solver::solve, Solver::solve_optimal] {
                    let solution = solve(&solver, &board, &budget).unwrap();
                    assert!(solves(&board, &solution));
                    assert!(solution.lower_bound <= shortest.lower_bound);
                }
            }
        }
    }

    #[test]
    fn a_node_budget_repeats_whatever_came_before() {
        let (used, size) = (Solver::new(), Size::new(4, 4));
        for seed in 0..5 {
            used.solve(&scramble(size, seed).unwrap(), &Budget::unlimited()).unwrap();
        }
        for (seed, nodes) in [(10, 20_000), (11, 400_000), (12, 3_000_000)] {
            let (board, budget) = (scramble(size, seed).unwrap(), Budget::nodes(nodes));
            assert_eq!(used.solve(&board, &budget), Solver::new().solve(&board, &budget));
        }
    }

    #[test]
    fn the_moves_depend_on_neither_threads_nor_tables() {
        let (used, size) = (Solver::for_game(), Size::new(4, 4));
        used.warm(size, Metric::Single);
        for seed in 0..4 {
            let board = scramble(size, seed).unwrap();
            let on = |solver: &Solver, threads| {
                solver.solve(&board, &Budget::unlimited().with_threads(threads)).unwrap().moves
            };
            assert_eq!(on(&used, 4), on(&Solver::new(), 1));
        }
    }

    #[test]
    fn easy_large_boards_are_proven() {
        for size in [Size::new(5, 5), Size::new(30, 2), Size::new(9, 12), Size::new(100, 100)] {
            let board = random_walk(&Board::goal(size).unwrap(), 24, &mut Rng::new(3));
            let solution = Solver::new().solve(&board, &Budget::nodes(2_000_000)).unwrap();
            assert!(solves(&board, &solution) && solution.is_optimal(), "{size}");
        }
    }

    #[test]
    fn a_cancel_ends_a_proof_that_never_would() {
        for side in [5, 100] {
            let (board, monitor) =
                (scramble(Size::new(side, side), 1).unwrap(), Monitor::default());
            let budget = Budget::unlimited().with_monitor(&monitor);
            let solution = std::thread::scope(|scope| {
                let search = scope.spawn(|| Solver::new().solve_optimal(&board, &budget));
                while monitor.nodes() < 500_000 {
                    std::thread::sleep(Duration::from_millis(1));
                }
                monitor.cancel();
                search.join().unwrap().unwrap()
            });
            assert!(solves(&board, &solution) && !solution.is_optimal());
            assert_eq!(solution.lower_bound, monitor.depth());
        }
    }

    #[test]
    fn reports_only_improve_and_end_with_the_result() {
        for size in [Size::new(3, 3), Size::new(2, 8), Size::new(6, 6)] {
            let (board, mut reports) = (scramble(size, 2).unwrap(), Vec::new());
            let result = Solver::for_game().solve_reporting(
                &board,
                &SolveOptions::default(),
                &Budget::nodes(300_000),
                &mut |s| reports.push(s.clone()),
            );
            assert!(reports.iter().all(|report| solves(&board, report)));
            assert!(reports.is_sorted_by(|a, b| {
                a.moves.len() >= b.moves.len() && a.lower_bound <= b.lower_bound
            }));
            assert_eq!(reports.last().unwrap().moves, result.unwrap().moves);
        }
    }
}
