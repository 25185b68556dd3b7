//! The queue that hands boards to the workers, and returns their answers in input order.

use std::collections::{HashMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use crate::Size;
use crate::slide::{Board, Solution, SolveError};

/// How much may be read and not yet emitted, in [`weight`]: 4,096 small boards, or 13 of the
/// largest.
pub const READ_AHEAD: usize = 4096 * MIN_WEIGHT;
pub const MIN_WEIGHT: usize = 32;

/// How often a wait for input checks for a cancel, which a signal handler cannot announce.
const CANCEL_POLL: Duration = Duration::from_millis(50);

/// The result for one board, and the time that it took.
#[derive(Clone, Debug)]
pub(crate) struct BatchAnswer {
    pub result: Result<Solution, SolveError>,
    pub took: Duration,
}

/// The items that have been read and not yet emitted.
pub struct BatchQueue<T> {
    state: Mutex<QueueState<T>>,
    has_room: Condvar,
    has_board: Condvar,
    has_answer: Condvar,
}

struct QueueState<T> {
    entries: VecDeque<QueueEntry<T>>,
    /// The number of the item at the front.
    emitted: usize,
    weight: usize,
    /// The boards that no worker has taken, with their numbers, and how many there are of each
    /// size.
    boards: VecDeque<(usize, Board)>,
    waiting: HashMap<Size, usize>,
    read_all: bool,
    closed: bool,
    failed: bool,
}

struct QueueEntry<T> {
    item: T,
    weight: usize,
    pending: bool,
    answer: Option<BatchAnswer>,
}

/// An item's share of the read-ahead limit, which is roughly its memory.
fn weight(board: Option<&Board>) -> usize {
    board.map_or(0, |board| board.size().cells()).max(MIN_WEIGHT)
}

impl<T> Default for BatchQueue<T> {
    fn default() -> Self {
        let state = QueueState {
            entries: VecDeque::new(),
            emitted: 0,
            weight: 0,
            boards: VecDeque::new(),
            waiting: HashMap::new(),
            read_all: false,
            closed: false,
            failed: false,
        };
        Self {
            state: Mutex::new(state),
            has_room: Condvar::new(),
            has_board: Condvar::new(),
            has_answer: Condvar::new(),
        }
    }
}

impl<T> BatchQueue<T> {
    fn state(&self) -> MutexGuard<'_, QueueState<T>> {
        self.state.lock().expect("no thread panics with the lock")
    }

    /// The state once it is `ready`, or `None` if the queue is closed first.
    fn wait(
        &self,
        signal: &Condvar,
        ready: impl Fn(&QueueState<T>) -> bool,
    ) -> Option<MutexGuard<'_, QueueState<T>>> {
        let state = signal.wait_while(self.state(), |state| !state.closed && !ready(state)).ok()?;
        (!state.closed).then_some(state)
    }

    /// Adds `items` to the queue, and blocks while it is full.
    pub fn read(&self, items: impl Iterator<Item = (T, Option<Board>)>) {
        let _guard = CloseOnPanic(self);
        for (item, board) in items {
            let Some(mut state) = self.wait(&self.has_room, |state| state.weight < READ_AHEAD)
            else {
                return;
            };
            let number = state.emitted + state.entries.len();
            let weight = weight(board.as_ref());
            state.weight += weight;
            state.entries.push_back(QueueEntry {
                item,
                weight,
                pending: board.is_some(),
                answer: None,
            });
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
    pub fn next_board(&self, is_cancelled: impl Fn() -> bool) -> Option<(usize, Board, usize)> {
        let mut state = self.wait(&self.has_board, |state| !state.boards.is_empty())?;
        if is_cancelled() {
            return None;
        }
        let (number, board) = state.boards.pop_front()?;
        let waiting = state.waiting.get_mut(&board.size())?;
        *waiting -= 1;
        Some((number, board, *waiting))
    }

    pub fn answer(&self, number: usize, answer: BatchAnswer) {
        let mut state = self.state();
        let index = number - state.emitted;
        state.entries[index].answer = Some(answer);
        state.entries[index].pending = false;
        drop(state);
        if index == 0 {
            self.has_answer.notify_one();
        }
    }

    /// The next item and its answer. After a cancel, it waits only for a board that was started.
    pub fn next_answer(&self, is_cancelled: impl Fn() -> bool) -> Option<(T, Option<BatchAnswer>)> {
        let mut state = self.state();
        while state.entries.front().is_none_or(|entry| entry.pending) {
            let is_empty = state.entries.is_empty();
            let is_started =
                !is_empty && state.boards.front().is_none_or(|&(number, _)| number > state.emitted);
            if state.closed || (is_empty && state.read_all) || (!is_started && is_cancelled()) {
                return None;
            }
            state = self.has_answer.wait_timeout(state, CANCEL_POLL).ok()?.0;
        }
        let entry = state.entries.pop_front()?;
        state.emitted += 1;
        state.weight -= entry.weight;
        // Waking the reader for every item would cost as much as solving an easy one.
        if state.weight <= READ_AHEAD / 2 {
            self.has_room.notify_one();
        }
        Some((entry.item, entry.answer))
    }

    /// Whether a thread that used the queue panicked.
    pub fn has_failed(&self) -> bool {
        self.state().failed
    }

    pub fn close(&self) {
        self.state().closed = true;
        for signal in [&self.has_room, &self.has_board, &self.has_answer] {
            signal.notify_all();
        }
    }
}

/// Closes the queue if its thread panics, so that the other threads do not wait for ever.
pub struct CloseOnPanic<'a, T>(pub &'a BatchQueue<T>);

impl<T> Drop for CloseOnPanic<'_, T> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.state().failed = true;
            self.0.close();
        }
    }
}
