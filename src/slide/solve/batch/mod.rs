//! Many boards at once, answered in the order given.
//!
//! One thread reads ahead, a worker on each core solves, and the caller's thread emits.

mod queue;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, RwLock};
use std::thread;
use std::time::Instant;

pub(crate) use queue::BatchAnswer;
use queue::{BatchQueue, CloseOnPanic};

use super::attempt::{Attempt, Resources};
use super::optimal::{BatchContext, IdleThreads};
use super::options::SolveOptions;
use super::solver::Solver;
use crate::Budget;
use crate::slide::Board;

impl Solver {
    /// Solves each board within `budget`, and emits each answer as soon as all before it have been
    /// emitted. An item without a board is emitted in its turn, with no answer.
    ///
    /// After a cancel, only the boards that were started are emitted. When `emit` breaks, the budget's
    /// monitor is cancelled. Either way a thread may be left blocked in `items`.
    pub(crate) fn solve_batch<T: Send + 'static>(
        &self,
        items: impl Iterator<Item = (T, Option<Board>)> + Send + 'static,
        options: &SolveOptions,
        budget: &Budget,
        mut emit: impl FnMut(T, Option<BatchAnswer>) -> ControlFlow<()>,
    ) {
        let queue = Arc::new(BatchQueue::default());
        thread::spawn({
            let queue = Arc::clone(&queue);
            move || queue.read(items)
        });
        let workers = BatchWorkers {
            resources: &self.resources,
            options,
            budget,
            idle_threads: IdleThreads::new(budget.threads()),
            cores: RwLock::new(()),
            start_order: Mutex::new(()),
        };
        thread::scope(|scope| {
            let _guard = CloseOnPanic(&queue);
            scope.spawn(|| workers.work(&queue));
            for _ in 1..budget.threads() {
                // A thread that cannot be started leaves its boards to the others.
                drop(thread::Builder::new().spawn_scoped(scope, || workers.work(&queue)));
            }
            while let Some((item, answer)) = queue.next_answer(|| budget.is_cancelled()) {
                if emit(item, answer).is_break() {
                    budget.cancel();
                    break;
                }
            }
            queue.close();
        });
        // A panic in `items` must not be mistaken for the end of the input.
        assert!(!queue.has_failed(), "reading the boards failed");
    }
}

/// What the worker threads share.
struct BatchWorkers<'a> {
    resources: &'a Resources,
    options: &'a SolveOptions,
    budget: &'a Budget,
    idle_threads: IdleThreads,
    /// Small boards hold this for reading, and run one to a core. A large board holds it for
    /// writing and uses every core, as more work makes its solution shorter.
    cores: RwLock<()>,
    /// Held from taking a board until `cores` is locked, so that boards start in order.
    start_order: Mutex<()>,
}

impl BatchWorkers<'_> {
    fn work<T>(&self, queue: &BatchQueue<T>) {
        let _guard = CloseOnPanic(queue);
        loop {
            let start_order = self.start_order.lock();
            let Some((number, board, waiting)) = queue.next_board(|| self.budget.is_cancelled())
            else {
                return;
            };
            let large = !board.is_small();
            let _all_cores = large.then(|| self.cores.write());
            let _one_core = (!large).then(|| self.cores.read());
            drop(start_order);

            let _busy = self.idle_threads.start_work();
            let start = Instant::now();
            let batch = BatchContext { idle_threads: &self.idle_threads, waiting };
            let result =
                Attempt::run(self.resources, &board, self.options, self.budget, batch, None);
            queue.answer(number, BatchAnswer { result, took: start.elapsed() });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::mpsc;

    use super::queue::{MIN_WEIGHT, READ_AHEAD};
    use super::*;
    use crate::Size;
    use crate::slide::{Solution, scramble};

    #[test]
    fn answers_come_in_order_and_match_single_solves() {
        let board = |seed: u64| match seed % 7 {
            0 => None,
            1 => Board::new(Size::new(2, 2), vec![2, 1, 3, 0]).ok(),
            2 => Board::goal(Size::new(6, 6)).ok(),
            _ => scramble(Size::new(3, 2 + seed as usize % 3), seed).ok(),
        };
        let (solver, budget) = (Solver::new(), Budget::unlimited().with_threads(3));
        let mut count = 0;
        let items = (0..300).map(move |seed| (seed, board(seed)));
        solver.solve_batch(items, &SolveOptions::default(), &budget, |seed, answer| {
            let moves = |result: Result<Solution, _>| result.map(|solution| solution.moves);
            let alone = board(seed)
                .map(|board| moves(solver.solve_with(&board, &SolveOptions::default(), &budget)));
            assert_eq!((seed, answer.map(|answer| moves(answer.result))), (count, alone));
            count += 1;
            ControlFlow::Continue(())
        });
        assert_eq!(count, 300);
    }

    #[test]
    fn a_break_waits_for_neither_input_nor_searches() {
        let (sender, input) = mpsc::channel();
        for side in [3, 9] {
            sender.send((side, scramble(Size::new(side, side), 1).ok())).unwrap();
        }
        let mut seen = Vec::new();
        let budget = Budget::unlimited();
        Solver::new().solve_batch(
            input.into_iter(),
            &SolveOptions::default().with_optimal(true),
            &budget,
            |side, _| {
                seen.push(side);
                ControlFlow::Break(())
            },
        );
        assert_eq!(seen, [3]);
    }

    #[test]
    fn reading_stays_a_bounded_way_ahead() {
        let read = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&read);
        let items = std::iter::repeat_with(move || (counter.fetch_add(1, Relaxed), None));
        Solver::new().solve_batch(
            items,
            &SolveOptions::default(),
            &Budget::unlimited(),
            |number, _| {
                assert!(read.load(Relaxed) <= number + READ_AHEAD / MIN_WEIGHT + 2);
                if number < 50_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
    }
}
