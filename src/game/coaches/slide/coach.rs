//! Slide's coach: hints, solutions, the live distance and the lesson.
//!
//! A request for help moves [`HintState`] on, and [`Coach::sync`] starts whatever search the new
//! state needs:
//!
//! ```text
//! Idle ──hint──▶ Waiting ──a plan is ready──▶ Shown ──hint, or any move──▶ Idle
//!   └───solve──▶ Solving ──the search ends──▶ playback, and Idle
//! ```

use std::time::Duration;

use super::par::{self, Pars};
use super::{Plan, Tutor, tasks};
use crate::game::puzzles::slide::{Mode, Slide, SlidePosition};
use crate::game::{
    AnyBoard, Assist, Game, Job, JobNews, JobQueue, JobStatus, Par, Position, Source,
};
use crate::slide::{self, Advice, Board, Metric, Move, Outlook, Solution};

/// How long a hint waits for a proof before it shows the best found.
const PROOF_WAIT: Duration = Duration::from_millis(180);
const SMALL_PROOF_WAIT: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum HintState {
    #[default]
    Idle,
    /// Presses of the hint key that have no answer yet. They show and play moves in turn.
    Waiting {
        presses: u32,
    },
    Shown,
    /// A whole solution is wanted.
    Solving,
}

/// The board that the coach is about.
#[derive(Debug)]
struct Subject {
    game_id: u64,
    first_board: AnyBoard,
    /// Its place in the run.
    index: usize,
    is_lesson: bool,
}

/// What the coach knows of one board.
#[derive(Debug, Default)]
pub(crate) struct Coach {
    /// `None` until the first sync.
    subject: Option<Subject>,
    metric: Metric,
    /// The par in the multi-tile metric, which is only shown.
    multi_par: Option<Par>,
    hint: HintState,
    search: Job<Solution>,
    /// An unproven plan is not shown before this.
    show_at: Duration,
    /// It gives way to any search that the player waits for.
    par_search: Job<Pars>,
    plan: Option<Plan>,
    /// The plan that is being played back, as it was at its start.
    played_plan: Option<Plan>,
    shows_distance: bool,
    /// The proven distance before the last move.
    previous_distance: Option<u32>,
    tidy: Job<Solution>,
    /// The player has chosen a plan that leaves finished lines alone, so later plans do too.
    keeps_lines: bool,
    /// `Some` while the lesson is on.
    tutor: Option<Tutor>,
    /// The latest moves, until the screen takes them to animate.
    last_moves: Vec<Move>,
}

impl Coach {
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// The plan, once it is fit to show.
    pub fn ready_plan(&self, now: Duration) -> Option<&Plan> {
        let has_waited = self.show_at().is_none_or(|time| now >= time);
        self.plan().filter(|plan| plan.is_proven() || (!plan.is_stale && has_waited))
    }

    pub fn played_plan(&self) -> Option<&Plan> {
        self.played_plan.as_ref()
    }

    /// The lesson's next step, while the lesson is on.
    pub fn advice(&self) -> Option<&Advice> {
        self.tutor()?.advice.as_ref()
    }

    pub fn tutor(&self) -> Option<&Tutor> {
        self.tutor.as_ref()
    }

    /// A plan that keeps the finished lines that the hint's plan takes apart.
    pub fn tidy_plan(&self) -> Option<Plan> {
        self.tidy.result().filter(|_| !self.tidy.is_running()).map(Plan::new)
    }

    /// Has the hints follow [`Self::tidy_plan`] from now on.
    pub fn keep_lines(&mut self) {
        if let (Some(tidy), Some(plan)) = (self.tidy_plan(), &mut self.plan) {
            plan.moves = tidy.moves;
            self.keeps_lines = true;
            self.search = Job::Failed;
        }
    }

    /// The move that the hint shows.
    pub fn hinted(&self) -> Option<Move> {
        if self.hint != HintState::Shown {
            return None;
        }
        self.advice().map(|advice| advice.route[0]).or_else(|| self.plan()?.moves.first().copied())
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    pub fn multi_par(&self) -> Option<Par> {
        self.multi_par
    }

    pub fn is_teaching(&self) -> bool {
        self.tutor.is_some()
    }

    pub fn shows_distance(&self) -> bool {
        self.shows_distance
    }

    /// Whether the player is waiting for the solver.
    pub fn is_waiting(&self) -> bool {
        matches!(self.hint, HintState::Waiting { .. } | HintState::Solving)
    }

    /// Whether the last move is proven to have led away from the goal.
    pub fn has_strayed(&self) -> bool {
        self.previous_distance.zip(self.proven_distance()).is_some_and(|(before, now)| now > before)
    }

    fn proven_distance(&self) -> Option<u32> {
        self.plan().filter(|plan| plan.is_proven()).map(Plan::length)
    }

    pub fn search_status(&self) -> Option<&JobStatus> {
        self.search.status()
    }

    /// When a running search stops waiting for a proof.
    pub fn show_at(&self) -> Option<Duration> {
        self.search.is_running().then_some(self.show_at)
    }

    pub fn take_last_moves(&mut self) -> Vec<Move> {
        std::mem::take(&mut self.last_moves)
    }

    /// Shows a move, or plays the one that is shown.
    pub fn ask_hint(&mut self, game: &mut Game<Slide>) {
        if let Some(direction) = self.hinted() {
            let plan = self.plan().filter(|_| self.advice().is_none());
            for _ in 0..plan.map_or(1, |plan| plan.first_move().len()) {
                game.play(direction);
            }
        } else if let HintState::Waiting { presses } = &mut self.hint {
            *presses += 1;
        } else {
            self.hint = HintState::Waiting { presses: 1 };
        }
    }

    /// Asked twice, it plays the best found so far.
    pub fn ask_solve(&mut self) {
        if self.hint != HintState::Solving {
            self.hint = HintState::Solving;
            self.search.cancel();
        } else if self.plan.is_some() {
            self.search = Job::Failed;
        }
    }

    pub fn toggle_distance(&mut self, game: &mut Game<Slide>) {
        self.shows_distance = !self.shows_distance;
        game.assist(Assist::Distance);
    }

    pub fn set_teaching(&mut self, is_teaching: bool, game: &mut Game<Slide>) {
        // The method solves whole boards, which practice does not ask for.
        let is_teaching = is_teaching && game.position().mode().stage().is_none();
        self.tutor = is_teaching.then(|| Tutor::new(game.position().board()));
        if self.hint == HintState::Shown {
            self.hint = HintState::Idle;
        }
        game.assist(Assist::Lesson);
    }

    /// Closes one thing: a warning, or else the hint, or else the distance, or else the lesson.
    pub fn close(&mut self, game: &mut Game<Slide>) {
        if let Some(tutor) = self.tutor.as_mut().filter(|tutor| tutor.broken_row().is_some()) {
            tutor.accept_broken_row();
        } else if self.hint == HintState::Idle && self.shows_distance {
            self.shows_distance = false;
        } else if self.hint == HintState::Idle && self.is_teaching() {
            self.set_teaching(false, game);
        } else if let Some(plan) = &mut self.plan {
            // A search cut short may have found only a poor plan.
            plan.is_stale = true;
        }
        self.hint = HintState::Idle;
        self.search.cancel();
    }

    /// Catches up with the game, and starts whatever search is needed now.
    pub fn follow(&mut self, game: &mut Game<Slide>, metric: Metric, jobs: &mut JobQueue) {
        // A stage's par counts single tiles.
        let metric = if game.position().mode().stage().is_some() { Metric::Single } else { metric };
        self.follow_game(game, metric);
        self.follow_moves(game);
        while self.answer(game, jobs) {}
        self.find_tidy_plan(game.position().board(), jobs);
        if !self.par_search.is_asked() && !self.search.is_running() {
            self.par_search = par::start_search(game, self.metric, jobs);
        }
    }

    pub fn receive(&mut self, news: &mut JobNews, game: &mut Game<Slide>) -> anyhow::Result<()> {
        self.tidy.receive(news)?;
        self.receive_plan(news, game).and_then(|()| self.receive_pars(news, game)).inspect_err(
            |_| {
                self.hint = HintState::Idle;
                self.search.cancel();
                self.par_search = Job::Failed;
                self.shows_distance = false;
            },
        )
    }

    /// Starts afresh if the game has changed. The lesson stays on for a restart or another random
    /// board, and the distance for a restart. Any other game is left unassisted.
    fn follow_game(&mut self, game: &mut Game<Slide>, metric: Metric) {
        let (id, index) = (game.info.id, game.position().board_index());
        let is_same_game =
            self.metric == metric && self.subject.as_ref().is_some_and(|old| old.game_id == id);
        if is_same_game && self.subject.as_ref().is_some_and(|old| old.index == index) {
            return;
        }
        let (first_board, is_lesson) =
            (game.info.board.clone(), game.info.origin.source.is_lesson());
        let subject = Some(Subject { game_id: id, first_board, index, is_lesson });
        let old = std::mem::replace(self, Self { subject, metric, ..Self::default() });
        // Whatever was played belongs to the board before.
        game.take_changes();
        let is_same_board =
            old.subject.as_ref().is_some_and(|old| old.first_board == game.info.board);
        let origin = &game.info.origin;
        let is_plain = matches!(origin.source, Source::Random { .. })
            && game.position().mode() == Mode::Standard
            && old.subject.as_ref().is_some_and(|old| !old.is_lesson)
            && !game.info.begun;
        if origin.source.is_lesson() || (old.is_teaching() && (is_same_board || is_plain)) {
            self.set_teaching(true, game);
        }
        if is_same_board && old.shows_distance {
            self.toggle_distance(game);
        }
        if is_same_game {
            self.par_search = old.par_search;
            self.multi_par = old.multi_par;
        }
    }

    fn follow_moves(&mut self, game: &mut Game<Slide>) {
        let moves = game.take_changes();
        if moves.is_empty() {
            return;
        }
        self.previous_distance = self.proven_distance();
        if let Some(plan) = &mut self.plan {
            plan.follow(&moves);
            if self.metric == Metric::Single && game.position().mode().stage().is_none() {
                plan.lower_bound =
                    plan.lower_bound.max(slide::lower_bound(game.position().board()));
            }
        }
        self.hint = HintState::Idle;
        self.search.cancel();
        self.tidy.cancel();
        self.last_moves = moves;
        match &mut self.tutor {
            Some(tutor) if game.playback().is_some() => tutor.rest(),
            Some(tutor) => tutor.follow(game.position().board()),
            None => {}
        }
    }

    fn find_tidy_plan(&mut self, board: &Board, jobs: &mut JobQueue) {
        if let Some(plan) = &self.plan
            && !self.tidy.is_asked()
            && self.hinted().is_some()
            && self.advice().is_none()
            && Outlook::new(board, &plan.moves).breaks.is_some()
        {
            self.tidy = tasks::start_tidy_solve(board, self.metric, jobs);
        }
    }

    fn receive_plan(&mut self, news: &mut JobNews, game: &mut Game<Slide>) -> anyhow::Result<()> {
        if self.search.receive(news)?
            && let Some(found) = self.search.result()
        {
            if game.moves().is_empty()
                && found.metric == Metric::Single
                && game.position().starts().len() == 1
            {
                game.info.marks = game.info.marks.with_par(Some(found.into()));
            }
            // Only a proof may change a hint that is on screen.
            let changes_hint = self.advice().is_none()
                && self.hinted().is_some_and(|shown| found.moves.first() != Some(&shown));
            if !changes_hint || found.is_optimal() {
                self.plan.get_or_insert_with(|| Plan::new(found)).offer(found);
            }
        }
        Ok(())
    }

    fn receive_pars(&mut self, news: &mut JobNews, game: &mut Game<Slide>) -> anyhow::Result<()> {
        if self.par_search.receive(news)?
            && let Some(pars) = self.par_search.result()
        {
            game.info.marks = pars.marks.with_par(game.info.marks.par);
            self.multi_par = pars.multi;
            // This makes the first hint instant.
            if !game.info.begun && self.plan.is_none() {
                self.plan = pars.first_solution.as_ref().map(Plan::new);
            }
        }
        Ok(())
    }

    fn start_plan_search(&mut self, run: &SlidePosition, jobs: &mut JobQueue) {
        let (board, metric) = (run.board().clone(), self.metric);
        let shown = self.ready_plan(jobs.now).and_then(|plan| plan.moves.first().copied());
        let wait = match shown {
            Some(_) => Duration::ZERO,
            None if board.is_small() && metric == Metric::Single => SMALL_PROOF_WAIT,
            None => PROOF_WAIT,
        };
        let job = match run.mode().stage() {
            Some(line) => tasks::start_stage_solve(board, line, jobs),
            None if self.keeps_lines => tasks::start_tidy_solve(&board, metric, jobs),
            None if self.hint == HintState::Solving => tasks::start_solve(board, metric, jobs),
            None => tasks::start_hint(board, metric, shown, jobs),
        };
        (self.search, self.show_at) = (job, jobs.now + wait);
        if self.par_search.is_running() {
            self.par_search.cancel();
        }
    }

    /// Does what the player is waiting for, if it can be done. Says whether that made a move, after
    /// which there may be more to do.
    fn answer(&mut self, game: &mut Game<Slide>, jobs: &mut JobQueue) -> bool {
        if game.position().is_board_done() || game.position().is_over() || game.playback().is_some()
        {
            self.hint = HintState::Idle;
            return false;
        }
        if let Some(tutor) = self.tutor.as_mut().filter(|tutor| tutor.advice.is_none()) {
            tutor.follow(game.position().board());
        }
        let follows_lesson = self.advice().is_some() && self.hint != HintState::Solving;
        let needs_plan = self.shows_distance || (self.is_waiting() && !follows_lesson);
        let has_proof = self.proven_distance().is_some();
        if needs_plan && !has_proof && !self.search.is_asked() {
            self.start_plan_search(game.position(), jobs);
        }
        match self.hint {
            HintState::Waiting { presses }
                if follows_lesson || self.ready_plan(jobs.now).is_some() =>
            {
                self.hint = HintState::Shown;
                game.assist(Assist::Hint);
                if presses > 1 {
                    self.ask_hint(game);
                    self.follow_game(game, self.metric);
                    self.follow_moves(game);
                }
                if presses > 2 {
                    self.hint = HintState::Waiting { presses: presses - 2 };
                }
                presses > 1
            }
            HintState::Solving if has_proof || self.search_status().is_none() => {
                self.play_plan(game);
                false
            }
            _ => false,
        }
    }

    fn play_plan(&mut self, game: &mut Game<Slide>) {
        let Some(plan) = &self.plan else { return };
        game.assist(Assist::Solve);
        game.start_playback(plan.moves.clone());
        self.played_plan = Some(plan.clone());
        self.hint = HintState::Idle;
        self.search = Job::Failed;
    }
}
