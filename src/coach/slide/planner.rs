//! The shortest way known from the position in play, and the search for it.

use std::time::Duration;

use super::Plan;
use crate::game::SlidePosition;
use crate::jobs::{FindPlan, Job, JobStatus, Jobs, PlanFor, Progress};
use crate::slide::{self, Metric, Move, Solution};

/// How long a hint waits for a proof before it shows the best found.
const PROOF_WAIT: Duration = Duration::from_millis(180);
const SMALL_PROOF_WAIT: Duration = Duration::from_millis(600);

#[derive(Debug, Default)]
pub(super) struct Planner {
    pub plan: Option<Plan>,
    search: Job<Solution>,
    /// The player has accepted the plan as it is, so no search starts from this position.
    is_settled: bool,
    /// An unproven plan is not shown before this.
    show_at: Duration,
    /// The proven distance before the last move.
    previous_distance: Option<u32>,
}

impl Planner {
    /// The plan, once it is fit to show.
    pub fn ready_plan(&self, now: Duration) -> Option<&Plan> {
        let has_waited = self.show_at().is_none_or(|time| now >= time);
        self.plan.as_ref().filter(|plan| plan.is_proven() || (!plan.is_stale && has_waited))
    }

    fn proven_distance(&self) -> Option<u32> {
        self.plan.as_ref().filter(|plan| plan.is_proven()).map(Plan::length)
    }

    /// Whether the last move is proven to have led away from the goal.
    pub fn has_strayed(&self) -> bool {
        self.previous_distance.zip(self.proven_distance()).is_some_and(|(before, now)| now > before)
    }

    pub fn status(&self) -> Option<&JobStatus> {
        self.search.status()
    }

    /// When a running search stops waiting for a proof.
    pub fn show_at(&self) -> Option<Duration> {
        self.search.is_running().then_some(self.show_at)
    }

    pub fn follow(&mut self, played: &[Move], run: &SlidePosition, metric: Metric) {
        self.previous_distance = self.proven_distance();
        self.search.cancel();
        self.is_settled = false;
        if let Some(plan) = &mut self.plan {
            plan.follow(played);
            if metric == Metric::Single && run.mode().needs_whole_board() {
                plan.lower_bound = plan.lower_bound.max(slide::lower_bound(run.board()));
            }
        }
    }

    /// Searches from this position, unless that has been done or the plan is proven. A search for a
    /// hint keeps its first move; one for a whole solution need not.
    pub fn search(
        &mut self,
        run: &SlidePosition,
        metric: Metric,
        is_for_hint: bool,
        jobs: &mut Jobs,
    ) {
        if self.search.is_asked() || self.is_settled || self.proven_distance().is_some() {
            return;
        }
        let board = run.board().clone();
        let shown = self.ready_plan(jobs.now).and_then(|plan| plan.moves.first().copied());
        let wait = match shown {
            Some(_) => Duration::ZERO,
            None if board.is_small() && metric == Metric::Single => SMALL_PROOF_WAIT,
            None => PROOF_WAIT,
        };
        self.show_at = jobs.now + wait;
        let purpose = match run.mode().stage() {
            Some(line) => PlanFor::Stage(line),
            None if is_for_hint => PlanFor::Hint { shown },
            None => PlanFor::Solution,
        };
        self.search = jobs.start(FindPlan { board, metric, purpose });
    }

    /// Stops any search, and lets another start.
    pub fn cancel(&mut self) {
        // A search cut short may have found only a poor plan.
        if let Some(plan) = self.plan.as_mut().filter(|_| self.search.is_running()) {
            plan.is_stale = true;
        }
        self.search.cancel();
        self.is_settled = false;
    }

    /// Stops any search, and settles for the plan as it is.
    pub fn settle(&mut self) {
        self.search.cancel();
        self.is_settled = true;
    }

    /// Gives the solution that was found. Only a proof may change `shown`, the move of a hint that is
    /// on screen.
    pub fn receive(
        &mut self,
        progress: Progress<Solution>,
        shown: Option<Move>,
    ) -> anyhow::Result<Option<&Solution>> {
        self.search.update(progress)?;
        let Some(found) = self.search.result() else { return Ok(None) };
        if found.is_optimal() || shown.is_none_or(|shown| found.moves.first() == Some(&shown)) {
            self.plan.get_or_insert_with(|| Plan::new(found)).offer(found);
        }
        Ok(Some(found))
    }
}
