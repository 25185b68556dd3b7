//! How one board's budget is shared between proving a length and finding a short solution.

use std::time::Duration;

use super::anytime;
use super::optimal::{Company, Proof, Prover, Shelf, affordable};
use crate::Budget;
use crate::search::Meter;
use crate::slide::{Board, Move, Solution, Unsolvable};

/// With no limit, boards up to this size are proven rather than approximated.
const PROVABLE_CELLS: usize = 25;

/// Each of the two searches gets this long before a listener must have its first good answer.
const PROMPT: Duration = Duration::from_millis(70);

/// The nodes that a large board gets to show that it is easy.
const PROBE_NODES: u64 = 200_000;

/// A large board that is further than this from the goal, and not easy, is beyond any proof.
const HOPELESS: u32 = 120;

/// What a board's budget is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// As [`Solver::solve`].
    Best,
    /// As [`Solver::solve_optimal`].
    Proof,
}

/// The tables and memory limits that all attempts of one solver share.
pub(super) struct Resources {
    pub shelf: Shelf,
    /// The memory of the anytime search on a large board. Tables are evicted to make room for it.
    pub large_beam_bytes: usize,
    /// The total memory of the anytime searches on small boards, in addition to the tables.
    pub small_beam_bytes: usize,
}

/// The work on one board.
pub(super) struct Attempt<'a, 'b> {
    resources: &'a Resources,
    board: &'a Board,
    meter: &'a Meter<'a>,
    prover: Prover<'a>,
    listener: Option<&'b mut dyn FnMut(&Solution)>,
    best: Option<Vec<Move>>,
    lower_bound: u32,
}

impl<'a, 'b> Attempt<'a, 'b> {
    pub fn run(
        resources: &Resources,
        board: &Board,
        effort: Effort,
        budget: &Budget,
        company: Company,
        listener: Option<&'b mut dyn FnMut(&Solution)>,
    ) -> Result<Solution, Unsolvable> {
        board.check_solvable()?;
        let meter = &budget.start();
        let prover = Prover::new(&resources.shelf, board.size(), company);
        let lower_bound = board.manhattan();
        let mut attempt =
            Attempt { resources, board, meter, prover, listener, best: None, lower_bound };

        let cells = board.size().cells();
        let unlimited = affordable(meter) == u64::MAX;
        if effort == Effort::Proof || (unlimited && cells <= PROVABLE_CELLS) {
            attempt.prove(meter);
        } else if board.is_small() {
            attempt.start_small();
        } else {
            attempt.start_large();
        }
        attempt.improve(meter);
        Ok(attempt.solution().expect("the anytime search always has an answer"))
    }

    /// The proof nearly always comes, so little is kept back for when it does not.
    fn start_small(&mut self) {
        let meter = self.meter;
        if self.listener.is_some() && meter.time_left().is_some() {
            self.prove(&prompt(meter));
            self.improve(&prompt(meter));
        }
        self.prove(&meter.phase(0.92, None));
    }

    /// The proof rarely comes, so it gets a real share only when a first solution is close to the
    /// bound.
    fn start_large(&mut self) {
        let meter = self.meter;
        self.prove(&meter.phase(0.02, Some(PROBE_NODES)));
        if self.is_proven() || self.lower_bound > HOPELESS || affordable(meter) == u64::MAX {
            return;
        }
        let probed = meter.spent();
        self.improve(&meter.phase(0.04, None));
        let gap = self.best.as_ref().map_or(0, |moves| moves.len() as u32 - self.lower_bound);
        let share = meter.phase(0.6, None);
        if self.prover.may_close(gap, probed, &share) {
            self.prove(&share);
        }
    }

    fn prove(&mut self, meter: &Meter) {
        if self.is_proven() {
            return;
        }
        // Ruling out all that is shorter than the best known proves it. But which solution that is
        // depends on timing, so it is relied on only where the result does anyway.
        let known = self.best.as_ref().filter(|_| meter.time_left().is_some());
        let limit = known.map_or(u32::MAX, |moves| moves.len() as u32 - 2);
        match self.prover.prove(self.board, self.lower_bound, limit, meter) {
            Proof::Shortest(moves) => {
                self.best = None;
                self.learn(moves.len() as u32, Some(&moves));
            }
            Proof::AtLeast(bound) => self.learn(bound, None),
        }
    }

    fn improve(&mut self, meter: &Meter) {
        if self.is_proven() || (self.best.is_some() && meter.exhausted()) {
            return;
        }
        let Resources { shelf, large_beam_bytes, small_beam_bytes } = self.resources;
        let large = !self.board.is_small() && !meter.exhausted();
        let lease = large.then(|| shelf.lease(*large_beam_bytes, meter)).flatten();
        let bytes =
            if lease.is_some() { *large_beam_bytes } else { small_beam_bytes / meter.threads() };
        let board = self.board;
        let mut learn = |found: &anytime::Found| self.learn(found.lower_bound, Some(&found.moves));
        let found = anytime::solve(board, meter, bytes, &mut learn);
        learn(&found);
    }

    fn learn(&mut self, bound: u32, moves: Option<&[Move]>) {
        let shorter =
            moves.filter(|new| self.best.as_ref().is_none_or(|old| new.len() < old.len()));
        let improved = shorter.is_some() || bound > self.lower_bound;
        if let Some(moves) = shorter {
            self.best = Some(moves.to_vec());
        }
        self.lower_bound = self.lower_bound.max(bound);
        self.meter.report_depth(self.lower_bound);
        if improved
            && self.listener.is_some()
            && let (Some(solution), Some(listener)) = (self.solution(), &mut self.listener)
        {
            listener(&solution);
        }
    }

    fn is_proven(&self) -> bool {
        self.best.as_ref().is_some_and(|moves| moves.len() == self.lower_bound as usize)
    }

    fn solution(&self) -> Option<Solution> {
        let moves = self.best.clone()?.into();
        Some(Solution { moves, lower_bound: self.lower_bound, nodes: self.meter.spent() })
    }
}

/// A phase of [`PROMPT`], or a tenth of the time if that is less.
fn prompt<'a>(meter: &'a Meter) -> Meter<'a> {
    let share = meter.time_left().map_or(1.0, |left| PROMPT.div_duration_f64(left));
    meter.phase(share.min(0.1), None)
}
