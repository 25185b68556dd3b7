//! How one board's budget is shared between proving a length and finding a short solution.

use std::time::Duration;

use super::anytime;
use super::corner_goal::CornerGoal;
use super::optimal::{BatchContext, PdbCache, Proof, Prover, Shape, affordable_nodes};
use super::options::SolveOptions;
use crate::Budget;
use crate::search::Meter;
use crate::slide::board::SMALL_CELLS;
use crate::slide::{Board, Metric, Move, Solution, SolveError};

/// With no limit, boards up to this size are proven in single-tile moves, not approximated.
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

/// Before a long proof, beams look for a shortest solution, with at most this share of the time. With
/// one in hand, the proof can stop an iteration early, and the last iteration is most of the work.
const CANDIDATE_SHARE: f64 = 0.1;

/// Those beams: the memory of each, which sets its width, and the least shortfall and short side that
/// call for it. The longer the proof will take, the wider the beam that it is worth. Iterations grow
/// slowly on a narrow board, so one less saves little there.
const CANDIDATE_BEAMS: [(usize, u32, usize); 4] =
    [(2 << 20, 0, 2), (16 << 20, 12, 3), (64 << 20, 16, 5), (256 << 20, 18, 5)];

/// After a cancel, a board with no solution yet still gets a few milliseconds of search.
const LAST_RESORT_NODES: u64 = 100_000;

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
    /// Renumbered for its goal.
    board: &'a Board,
    metric: Metric,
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
        options: &SolveOptions,
        budget: &Budget,
        batch: BatchContext,
        listener: Option<&'b mut dyn FnMut(&Solution)>,
    ) -> Result<Solution, SolveError> {
        let board = &options.goal.renumber(board)?;
        let (metric, meter) = (options.metric, &budget.start());
        let shape = Shape::new(board.size(), board.home(0), metric);
        let prover = Prover::new(&resources.cache, shape, batch);
        let (lower_bound, provable_cells) = match metric {
            Metric::Single => (board.manhattan(), PROVABLE_CELLS),
            Metric::Multi => (metric.lower_bound(board), SMALL_CELLS),
        };
        let mut attempt =
            Attempt { resources, board, metric, meter, prover, listener, best: None, lower_bound };
        meter.report_best_length(None);

        let unlimited = affordable_nodes(meter) == u64::MAX;
        if options.optimal || (unlimited && board.size().cells() <= provable_cells) {
            attempt.start_optimal();
        } else if board.is_small() {
            attempt.start_small();
        } else {
            attempt.start_large();
        }
        if attempt.best.is_none() && budget.is_cancelled() && board.is_small() {
            attempt.improve(&Budget::nodes(LAST_RESORT_NODES).start());
        }
        attempt.improve(meter);
        // The widest beam may end long before the time does.
        if meter.time_left().is_some() && !meter.exhausted() {
            attempt.prove(meter);
        }
        Ok(attempt.solution().expect("the anytime search always has an answer"))
    }

    /// Spends the budget on a proof. Under a node budget that is all, since seeds rest on the
    /// solution that the proof finds.
    fn start_optimal(&mut self) {
        let meter = self.meter;
        if !self.board.is_small() && meter.nodes_left().is_none() {
            self.prove(&meter.phase(1.0, Some(PROBE_NODES)));
            let beams = meter.phase(CANDIDATE_SHARE, None);
            let size = self.board.size();
            for (bytes, shortfall, side) in CANDIDATE_BEAMS {
                if self.shortfall() >= shortfall && size.width.min(size.height) >= side {
                    self.improve_in(bytes, &beams);
                }
            }
        }
        self.prove(meter);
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
        let share = meter.phase(LARGE_PROOF_SHARE, None);
        if self.prover.is_proof_likely(self.shortfall(), probed, &share) {
            self.prove(&share);
        }
    }

    fn prove(&mut self, meter: &Meter) {
        if self.is_proven() {
            return;
        }
        // Ruling out every shorter length proves the best known solution. Under a node budget the
        // proof must find its own, which is the same in every release.
        let known = self.best_length().filter(|_| self.meter.nodes_left().is_none());
        let limit = known.map_or(u32::MAX, |length| length - self.metric.length_step());
        match self.prover.prove(self.board, self.lower_bound, limit, meter) {
            Proof::Shortest(moves) => {
                self.best = None;
                self.record(self.metric.length(&moves), Some(&moves));
            }
            Proof::AtLeast(bound) => self.record(bound, None),
        }
    }

    /// Runs the anytime search with all the memory that it can have.
    fn improve(&mut self, meter: &Meter) {
        let bytes = if self.board.is_small() {
            self.resources.small_beam_bytes / meter.threads()
        } else {
            self.resources.large_beam_bytes
        };
        self.improve_in(bytes, meter);
    }

    /// Runs the anytime search in at most `bytes`.
    fn improve_in(&mut self, bytes: usize, meter: &Meter) {
        if self.is_proven() || (self.best.is_some() && meter.exhausted()) {
            return;
        }
        let Resources { cache, large_beam_bytes, small_beam_bytes } = self.resources;
        let bytes = bytes.min(*large_beam_bytes);
        let is_large = bytes > *small_beam_bytes && !meter.exhausted();
        let lease = is_large.then(|| cache.lease(bytes, meter)).flatten();
        let bytes = if lease.is_some() { bytes } else { bytes.min(*small_beam_bytes) };
        let (corner_goal, metric) = (CornerGoal::new(self.board), self.metric);
        let mut record = |found: &anytime::BestSoFar| {
            let found = corner_goal.restore(found);
            self.record(found.lower_bound, Some(&found.moves));
        };
        let found = anytime::solve(&corner_goal.board, metric, meter, bytes, &mut record);
        record(&found);
    }

    /// Keeps a higher bound or a shorter solution, and tells the listener.
    fn record(&mut self, bound: u32, moves: Option<&[Move]>) {
        let shorter =
            moves.filter(|new| self.best_length().is_none_or(|old| self.metric.length(new) < old));
        let improved = shorter.is_some() || bound > self.lower_bound;
        if let Some(moves) = shorter {
            assert!(self.board.is_solved_by(moves), "the solver's moves must reach the goal");
            self.best = Some(moves.to_vec());
        }
        self.lower_bound = self.lower_bound.max(bound);
        self.meter.report_depth(self.lower_bound);
        self.meter.report_best_length(self.best_length());
        if improved
            && self.listener.is_some()
            && let (Some(solution), Some(listener)) = (self.solution(), &mut self.listener)
        {
            listener(&solution);
        }
    }

    fn best_length(&self) -> Option<u32> {
        self.best.as_ref().map(|moves| self.metric.length(moves))
    }

    /// How much longer the best solution is than the lower bound.
    fn shortfall(&self) -> u32 {
        self.best_length().map_or(0, |length| length - self.lower_bound)
    }

    fn is_proven(&self) -> bool {
        self.best_length() == Some(self.lower_bound)
    }

    fn solution(&self) -> Option<Solution> {
        let moves = self.best.clone()?.into();
        Some(Solution {
            moves,
            metric: self.metric,
            lower_bound: self.lower_bound,
            nodes: self.meter.spent(),
        })
    }
}

/// A phase of [`QUICK_TIME`], or of [`MAX_QUICK_SHARE`] of the time if that is less.
fn quick_phase<'a>(meter: &'a Meter) -> Meter<'a> {
    let share = meter.time_left().map_or(1.0, |left| QUICK_TIME.div_duration_f64(left));
    meter.phase(share.min(MAX_QUICK_SHARE), None)
}
