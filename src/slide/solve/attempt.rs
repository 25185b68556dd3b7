//! How one board's budget is shared between proving a length and finding a short solution.

use std::time::Duration;

use super::anytime;
use super::optimal::{BatchContext, PdbCache, Proof, Prover, affordable_nodes};
use crate::Budget;
use crate::search::Meter;
use crate::slide::{Board, Move, Solution, Unsolvable};

/// With no limit, boards up to this size are proven rather than approximated.
const PROVABLE_CELLS: usize = 25;

/// With a listener, each of the two searches first runs for this long, so that a good solution is
/// reported early. Each gets at most `MAX_QUICK_SHARE` of the time.
const QUICK_TIME: Duration = Duration::from_millis(70);
const MAX_QUICK_SHARE: f64 = 0.1;

/// The proof's share of a small board's budget. It nearly always succeeds, so little is kept back.
const SMALL_PROOF_SHARE: f64 = 0.92;

/// A large board first gets a short proof, in case it is easy: this share, and at most these nodes.
const PROBE_SHARE: f64 = 0.02;
const PROBE_NODES: u64 = 200_000;

/// Then this share goes to a first solution, whose length shows how far off a proof is.
const FIRST_SOLUTION_SHARE: f64 = 0.04;

/// If a proof looks possible, it gets this share of what is left.
const LARGE_PROOF_SHARE: f64 = 0.6;

/// If the short proof fails with a lower bound above this, a longer proof is not tried.
const MAX_PROVABLE_BOUND: u32 = 120;

/// What a board's budget is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolveMode {
    /// The shortest solution that can be found, as in [`Solver::solve`](super::Solver::solve).
    Best,
    /// A proof, as in [`Solver::solve_optimal`](super::Solver::solve_optimal).
    Optimal,
}

/// The tables and memory limits that all attempts of one solver share.
pub(super) struct Resources {
    pub cache: PdbCache,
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
        mode: SolveMode,
        budget: &Budget,
        batch: BatchContext,
        listener: Option<&'b mut dyn FnMut(&Solution)>,
    ) -> Result<Solution, Unsolvable> {
        board.check_solvable()?;
        let meter = &budget.start();
        let prover = Prover::new(&resources.cache, board.size(), batch);
        let lower_bound = board.manhattan();
        let mut attempt =
            Attempt { resources, board, meter, prover, listener, best: None, lower_bound };

        let cells = board.size().cells();
        let unlimited = affordable_nodes(meter) == u64::MAX;
        if mode == SolveMode::Optimal || (unlimited && cells <= PROVABLE_CELLS) {
            attempt.prove(meter);
        } else if board.is_small() {
            attempt.start_small();
        } else {
            attempt.start_large();
        }
        attempt.improve(meter);
        Ok(attempt.solution().expect("the anytime search always has an answer"))
    }

    /// Tries for a proof with most of the budget, after a quick first solution if there is a
    /// listener.
    fn start_small(&mut self) {
        let meter = self.meter;
        if self.listener.is_some() && meter.time_left().is_some() {
            self.prove(&quick_phase(meter));
            self.improve(&quick_phase(meter));
        }
        self.prove(&meter.phase(SMALL_PROOF_SHARE, None));
    }

    /// A proof rarely succeeds on a large board, so it gets a large share only when a first
    /// solution is close to the lower bound.
    fn start_large(&mut self) {
        let meter = self.meter;
        self.prove(&meter.phase(PROBE_SHARE, Some(PROBE_NODES)));
        if self.is_proven()
            || self.lower_bound > MAX_PROVABLE_BOUND
            || affordable_nodes(meter) == u64::MAX
        {
            return;
        }
        let probed = meter.spent();
        self.improve(&meter.phase(FIRST_SOLUTION_SHARE, None));
        let shortfall = self.best.as_ref().map_or(0, |moves| moves.len() as u32 - self.lower_bound);
        let share = meter.phase(LARGE_PROOF_SHARE, None);
        if self.prover.is_proof_likely(shortfall, probed, &share) {
            self.prove(&share);
        }
    }

    fn prove(&mut self, meter: &Meter) {
        if self.is_proven() {
            return;
        }
        // Ruling out every shorter length proves the best known solution. But which solution that
        // is depends on timing, so this is done only under a time limit, where results vary anyway.
        let known = self.best.as_ref().filter(|_| meter.time_left().is_some());
        let limit = known.map_or(u32::MAX, |moves| moves.len() as u32 - 2);
        match self.prover.prove(self.board, self.lower_bound, limit, meter) {
            Proof::Shortest(moves) => {
                self.best = None;
                self.record(moves.len() as u32, Some(&moves));
            }
            Proof::AtLeast(bound) => self.record(bound, None),
        }
    }

    /// Runs the anytime search.
    fn improve(&mut self, meter: &Meter) {
        if self.is_proven() || (self.best.is_some() && meter.exhausted()) {
            return;
        }
        let Resources { cache, large_beam_bytes, small_beam_bytes } = self.resources;
        let large = !self.board.is_small() && !meter.exhausted();
        let lease = large.then(|| cache.lease(*large_beam_bytes, meter)).flatten();
        let bytes =
            if lease.is_some() { *large_beam_bytes } else { small_beam_bytes / meter.threads() };
        let board = self.board;
        let mut record =
            |found: &anytime::BestSoFar| self.record(found.lower_bound, Some(&found.moves));
        let found = anytime::solve(board, meter, bytes, &mut record);
        record(&found);
    }

    /// Keeps a higher bound or a shorter solution, and tells the listener.
    fn record(&mut self, bound: u32, moves: Option<&[Move]>) {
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

/// A phase of [`QUICK_TIME`], or of [`MAX_QUICK_SHARE`] of the time if that is less.
fn quick_phase<'a>(meter: &'a Meter) -> Meter<'a> {
    let share = meter.time_left().map_or(1.0, |left| QUICK_TIME.div_duration_f64(left));
    meter.phase(share.min(MAX_QUICK_SHARE), None)
}
