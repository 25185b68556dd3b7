//! Many boards at once, answered in the order given.
//!
//! One thread reads ahead, a worker on each core solves, and the caller's thread emits.

mod queue;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, RwLock};
use std::thread;
use std::time::Instant;

pub(crate) use queue::Answer;
use queue::{Lifeline, Line};

use super::attempt::{Attempt, Effort, Resources};
use super::optimal::{Company, Crew};
use super::solver::Solver;
use crate::Budget;
use crate::slide::Board;

impl Solver {
    /// Solves each board within `budget`, and emits each answer as soon as those before it are
    /// out. An item without a board just keeps its place.
    ///
    /// When `emit` breaks, the budget's monitor is cancelled. A thread may then be left blocked in
    /// `items`.
    pub(crate) fn solve_batch<T: Send + 'static>(
        &self,
        items: impl Iterator<Item = (T, Option<Board>)> + Send + 'static,
        effort: Effort,
        budget: &Budget,
        mut emit: impl FnMut(T, Option<Answer>) -> ControlFlow<()>,
    ) {
        let line = Arc::new(Line::default());
        thread::spawn({
            let line = Arc::clone(&line);
            move || line.read(items)
        });
        let workshop = Workshop {
            resources: &self.resources,
            effort,
            budget,
            crew: Crew::new(budget.threads()),
            floor: RwLock::new(()),
            turn: Mutex::new(()),
        };
        thread::scope(|scope| {
            let _lifeline = Lifeline(&line);
            scope.spawn(|| workshop.work(&line));
            for _ in 1..budget.threads() {
                // A thread that cannot be started leaves its boards to the others.
                drop(thread::Builder::new().spawn_scoped(scope, || workshop.work(&line)));
            }
            while let Some((item, answer)) = line.next_answer() {
                if emit(item, answer).is_break() {
                    budget.cancel();
                    break;
                }
            }
            line.close();
        });
        // A panic in `items` must not pass for the end of the input.
        assert!(!line.has_failed(), "reading the boards failed");
    }
}

/// What the workers share.
struct Workshop<'a> {
    resources: &'a Resources,
    effort: Effort,
    budget: &'a Budget,
    crew: Crew,
    /// Small boards share the cores. A large one has them all, as more work makes its answer shorter.
    floor: RwLock<()>,
    /// Held from taking a board until it is on the floor, so that boards start in order.
    turn: Mutex<()>,
}

impl Workshop<'_> {
    fn work<T>(&self, line: &Line<T>) {
        let _lifeline = Lifeline(line);
        loop {
            let turn = self.turn.lock();
            let Some((number, board, waiting)) = line.next_board() else { return };
            let large = !board.is_small();
            let _floor = (large.then(|| self.floor.write()), (!large).then(|| self.floor.read()));
            drop(turn);

            let _busy = self.crew.start_work();
            let start = Instant::now();
            let company = Company { crew: &self.crew, waiting };
            let result =
                Attempt::run(self.resources, &board, self.effort, self.budget, company, None);
            line.answer(number, Answer { result, took: start.elapsed() });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::mpsc;

    use super::queue::{LEAST_WEIGHT, READ_AHEAD};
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
        solver.solve_batch(items, Effort::Best, &budget, |seed, answer| {
            let moves = |result: Result<Solution, _>| result.map(|solution| solution.moves);
            let alone = board(seed).map(|board| moves(solver.solve(&board, &budget)));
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
        Solver::new().solve_batch(input.into_iter(), Effort::Proof, &budget, |side, _| {
            seen.push(side);
            ControlFlow::Break(())
        });
        assert_eq!(seen, [3]);
    }

    #[test]
    fn reading_stays_a_bounded_way_ahead() {
        let read = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&read);
        let items = std::iter::repeat_with(move || (counter.fetch_add(1, Relaxed), None));
        Solver::new().solve_batch(items, Effort::Best, &Budget::unlimited(), |number, _| {
            assert!(read.load(Relaxed) <= number + READ_AHEAD / LEAST_WEIGHT + 2);
            if number < 50_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
}
