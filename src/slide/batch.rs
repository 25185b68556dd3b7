//! Many boards at once, answered in the order given.
//!
//! One thread reads ahead, a worker on each core solves, and the caller's thread emits.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use super::attempt::{Attempt, Effort};
use super::optimal::{Company, Crew, SMALL_CELLS, return_freed_memory};
use super::{Board, Solution, Solver, Unsolvable};
use crate::{Budget, Size};

/// How much may be read and not yet emitted, in [`weight`]: 4,096 small boards, or 13 of the largest.
const READ_AHEAD: usize = 4096 * LEAST_WEIGHT;
const LEAST_WEIGHT: usize = 32;

/// What became of one board.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub result: Result<Solution, Unsolvable>,
    pub took: Duration,
}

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
        return_freed_memory();
        let line = Arc::new(Line::default());
        thread::spawn({
            let line = Arc::clone(&line);
            move || line.read(items)
        });
        let workshop = Workshop {
            solver: self,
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
        assert!(!line.state().failed, "reading the boards failed");
    }
}

/// What the workers share.
struct Workshop<'a> {
    solver: &'a Solver,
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
            let large = board.size().cells() > SMALL_CELLS;
            let _floor = (large.then(|| self.floor.write()), (!large).then(|| self.floor.read()));
            drop(turn);

            let _busy = self.crew.start_work();
            let start = Instant::now();
            let company = Company { crew: &self.crew, waiting };
            let result = Attempt::run(self.solver, &board, self.effort, self.budget, company, None);
            line.answer(number, Answer { result, took: start.elapsed() });
        }
    }
}

/// The items between the reader and the caller.
struct Line<T> {
    state: Mutex<State<T>>,
    has_room: Condvar,
    has_board: Condvar,
    has_answer: Condvar,
}

struct State<T> {
    places: VecDeque<Place<T>>,
    /// The number of the item at the front.
    emitted: usize,
    weight: usize,
    /// The boards that no worker has taken, with their numbers, and how many there are of each size.
    boards: VecDeque<(usize, Board)>,
    waiting: HashMap<Size, usize>,
    read_all: bool,
    closed: bool,
    failed: bool,
}

struct Place<T> {
    item: T,
    weight: usize,
    pending: bool,
    answer: Option<Answer>,
}

fn weight(board: Option<&Board>) -> usize {
    board.map_or(0, |board| board.size().cells()).max(LEAST_WEIGHT)
}

impl<T> Default for Line<T> {
    fn default() -> Self {
        let state = State {
            places: VecDeque::new(),
            emitted: 0,
            weight: 0,
            boards: VecDeque::new(),
            waiting: HashMap::new(),
            read_all: false,
            closed: false,
            failed: false,
        };
        let [has_room, has_board, has_answer] = Default::default();
        Self { state: Mutex::new(state), has_room, has_board, has_answer }
    }
}

impl<T> Line<T> {
    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().expect("no thread panics with the lock")
    }

    /// The state once it is `ready`, or `None` if the line is closed first.
    fn wait(
        &self,
        signal: &Condvar,
        ready: impl Fn(&State<T>) -> bool,
    ) -> Option<MutexGuard<'_, State<T>>> {
        let state = signal.wait_while(self.state(), |state| !state.closed && !ready(state)).ok()?;
        (!state.closed).then_some(state)
    }

    fn read(&self, items: impl Iterator<Item = (T, Option<Board>)>) {
        let _lifeline = Lifeline(self);
        for (item, board) in items {
            let Some(mut state) = self.wait(&self.has_room, |state| state.weight < READ_AHEAD)
            else {
                return;
            };
            let number = state.emitted + state.places.len();
            let weight = weight(board.as_ref());
            state.weight += weight;
            state.places.push_back(Place { item, weight, pending: board.is_some(), answer: None });
            if let Some(board) = board {
                *state.waiting.entry(board.size()).or_default() += 1;
                state.boards.push_back((number, board));
                self.has_board.notify_one();
            } else {
                self.has_answer.notify_one();
            }
        }
        self.state().read_all = true;
        self.has_answer.notify_one();
    }

    /// A board's number, the board, and how many more of its size wait.
    fn next_board(&self) -> Option<(usize, Board, usize)> {
        let mut state = self.wait(&self.has_board, |state| !state.boards.is_empty())?;
        let (number, board) = state.boards.pop_front()?;
        let waiting = state.waiting.get_mut(&board.size())?;
        *waiting -= 1;
        Some((number, board, *waiting))
    }

    fn answer(&self, number: usize, answer: Answer) {
        let mut state = self.state();
        let index = number - state.emitted;
        state.places[index].answer = Some(answer);
        state.places[index].pending = false;
        drop(state);
        if index == 0 {
            self.has_answer.notify_one();
        }
    }

    fn next_answer(&self) -> Option<(T, Option<Answer>)> {
        let ready = |state: &State<T>| state.places.front().map_or(state.read_all, |p| !p.pending);
        let mut state = self.wait(&self.has_answer, ready)?;
        let place = state.places.pop_front()?;
        state.emitted += 1;
        state.weight -= place.weight;
        // Waking the reader for every item would cost as much as solving an easy one.
        if state.weight <= READ_AHEAD / 2 {
            self.has_room.notify_one();
        }
        Some((place.item, place.answer))
    }

    fn close(&self) {
        self.state().closed = true;
        for signal in [&self.has_room, &self.has_board, &self.has_answer] {
            signal.notify_all();
        }
    }
}

/// Closes the line if its thread panics, so that the others do not wait for it for ever.
struct Lifeline<'a, T>(&'a Line<T>);

impl<T> Drop for Lifeline<'_, T> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.state().failed = true;
            self.0.close();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::mpsc;

    use super::*;
    use crate::slide::scramble;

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
