//! Slide's coach. The hint key opens it, and it stays open as the player moves. Each further press
//! plays its next move, which comes from the [`Tutor`] or from the [`Planner`].

use std::time::Duration;

use super::Plan;
use super::par::{self, Pars};
use super::planner::Planner;
use super::tutor::Tutor;
use crate::game::puzzles::slide::{Mode, Slide};
use crate::game::{Assist, Course, Game, Job, JobNews, JobQueue, JobStatus, Par, Position};
use crate::slide::{self, Advice, Board, Metric, Move};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Way {
    /// The lessons' method.
    #[default]
    Rows,
    Shortest,
}

/// How much of the method's next step is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Guidance {
    Nothing,
    /// The tile, and where it is to go.
    Aim,
    Moves,
}

/// What the coach knows of one board.
#[derive(Debug, Default)]
pub(crate) struct Coach {
    /// The game's id, and the board's place in its run.
    subject: Option<(u64, usize)>,
    metric: Metric,
    way: Way,
    is_open: bool,
    /// Presses of the hint key that wait for a move to play.
    presses: u32,
    /// A whole solution is wanted.
    is_solving: bool,
    /// What a lesson shows unasked.
    lesson: Option<Guidance>,
    /// `Some` while the method is being taught.
    tutor: Option<Tutor>,
    planner: Planner,
    /// It gives way to any search that the player waits for.
    par_search: Job<Pars>,
    /// The par in the multi-tile metric, which is only shown.
    multi_par: Option<Par>,
    /// The plan that is being played back, as it was at its start.
    played_plan: Option<Plan>,
    /// The latest moves, until the screen takes them to animate.
    last_moves: Vec<Move>,
}

impl Coach {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn way(&self) -> Way {
        self.way
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    pub fn multi_par(&self) -> Option<Par> {
        self.multi_par
    }

    /// The shortest way known, once it is fit to show.
    pub fn plan(&self, now: Duration) -> Option<&Plan> {
        self.planner.ready_plan(now)
    }

    pub fn played_plan(&self) -> Option<&Plan> {
        self.played_plan.as_ref()
    }

    /// The method's next step, if any of it is shown.
    pub fn advice(&self) -> Option<&Advice> {
        self.tutor.as_ref()?.advice.as_ref().filter(|_| self.guidance() > Guidance::Nothing)
    }

    pub fn guidance(&self) -> Guidance {
        match self.lesson {
            _ if self.is_open => Guidance::Moves,
            Some(Guidance::Aim) if self.has_strayed() => Guidance::Moves,
            lesson => lesson.unwrap_or(Guidance::Nothing),
        }
    }

    /// The moves that are shown, each as the tiles that it slides one way.
    pub fn steps(&self, now: Duration) -> impl Iterator<Item = &[Move]> {
        let moves = match self.way {
            _ if self.guidance() < Guidance::Moves => None,
            Way::Rows => self.advice().map(|advice| &advice.route),
            Way::Shortest => self.plan(now).map(|plan| &plan.moves),
        };
        let joins_runs = self.way == Way::Shortest && self.metric == Metric::Multi;
        moves.into_iter().flat_map(move |moves| moves.chunk_by(move |a, b| a == b && joins_runs))
    }

    pub fn has_strayed(&self) -> bool {
        self.tutor.as_ref().map_or_else(|| self.planner.has_strayed(), Tutor::has_strayed)
    }

    /// The finished row that the last key would have taken apart.
    pub fn guarded_row(&self) -> Option<usize> {
        self.tutor.as_ref()?.guarded_row
    }

    /// The search that is running, and whether the player is waiting for it.
    pub fn search(&self, now: Duration) -> Option<(&JobStatus, bool)> {
        let needs_plan = self.is_open && self.way == Way::Shortest && self.plan(now).is_none();
        Some((self.planner.status()?, self.is_solving || needs_plan))
    }

    /// When a running search stops waiting for a proof.
    pub fn show_at(&self) -> Option<Duration> {
        self.planner.show_at()
    }

    pub fn take_last_moves(&mut self) -> Vec<Move> {
        std::mem::take(&mut self.last_moves)
    }

    /// Plays the player's move, unless the coach warns of it first.
    pub fn play(&mut self, game: &mut Game<Slide>, direction: Move) -> bool {
        let board = game.position().board();
        self.presses = 0;
        self.tutor.as_mut().is_none_or(|tutor| tutor.allows(board, direction))
            && game.play(direction)
    }

    /// Opens the coach on this way, or plays the move that it shows.
    pub fn ask_hint(&mut self, game: &mut Game<Slide>, way: Way) {
        self.is_solving = false;
        if self.guidance() == Guidance::Moves {
            self.presses += 1;
        } else {
            self.is_open = true;
            self.set_way(game, way);
            game.assist(Assist::Hint);
        }
    }

    /// Whether the game lets the player choose. Lessons are about the method, which knows only
    /// whole boards and so cannot serve practice of a stage.
    pub fn has_both_ways(&self, game: &Game<Slide>) -> bool {
        self.lesson.is_none() && game.position().mode().stage().is_none()
    }

    pub fn set_way(&mut self, game: &Game<Slide>, way: Way) {
        if self.has_both_ways(game) {
            self.way = way;
        }
        if self.lesson.is_none() {
            self.tutor = (self.way == Way::Rows).then(|| Tutor::new(game.position().board()));
        }
    }

    /// Asked twice, it plays the best found so far.
    pub fn ask_solve(&mut self) {
        if !self.is_solving {
            self.close();
            self.is_solving = true;
        } else if self.planner.plan.is_some() {
            self.planner.settle();
        }
    }

    pub fn close(&mut self) {
        (self.is_open, self.is_solving, self.presses) = (false, false, 0);
        self.tutor.take_if(|_| self.lesson.is_none());
        self.planner.cancel();
    }

    /// Catches up with the game, and starts whatever search is needed now.
    pub fn follow(&mut self, game: &mut Game<Slide>, metric: Metric, jobs: &mut JobQueue) {
        // A stage's par counts single tiles.
        let metric =
            if game.position().mode().needs_whole_board() { metric } else { Metric::Single };
        loop {
            self.follow_game(game, metric);
            self.follow_moves(game);
            if !self.answer(game, jobs) {
                break;
            }
        }
        if self.search(jobs.now).is_some_and(|(_, is_awaited)| is_awaited)
            && self.par_search.is_running()
        {
            self.par_search.cancel();
        } else if !self.par_search.is_asked() && self.planner.status().is_none() {
            self.par_search = par::start_search(game, self.metric, jobs);
        }
    }

    pub fn receive(
        &mut self,
        news: &mut JobNews,
        game: &mut Game<Slide>,
        now: Duration,
    ) -> anyhow::Result<()> {
        self.take_results(news, game, now).inspect_err(|_| {
            self.close();
            self.par_search = Job::Failed;
        })
    }

    fn take_results(
        &mut self,
        news: &mut JobNews,
        game: &mut Game<Slide>,
        now: Duration,
    ) -> anyhow::Result<()> {
        let shown =
            self.steps(now).next().filter(|_| self.way == Way::Shortest).map(|step| step[0]);
        if let Some(found) = self.planner.receive(news, shown)?
            && game.moves().is_empty()
            && found.metric == Metric::Single
            && game.position().starts().len() == 1
        {
            game.info.marks = game.info.marks.with_par(Some(found.into()));
        }
        if self.par_search.receive(news)?
            && let Some(pars) = self.par_search.result()
        {
            game.info.marks = pars.marks.with_par(game.info.marks.par);
            self.multi_par = pars.multi;
            // This makes the first hint instant.
            if !game.info.begun && self.planner.plan.is_none() {
                self.planner.plan = pars.first_solution.as_ref().map(Plan::new);
            }
        }
        Ok(())
    }

    /// Starts afresh on another board. It stays open only for the next board of a run, so that no
    /// game is assisted unasked.
    fn follow_game(&mut self, game: &mut Game<Slide>, metric: Metric) {
        let subject = Some((game.info.id, game.position().board_index()));
        if (self.subject, self.metric) == (subject, metric) {
            return;
        }
        let way = if game.position().mode().stage().is_some() { Way::Shortest } else { Way::Rows };
        let lesson = lesson_guidance(game);
        let tutor = lesson.map(|_| Tutor::new(game.position().board()));
        let old = std::mem::replace(
            self,
            Self { subject, metric, way, lesson, tutor, ..Self::default() },
        );
        // Whatever was played belongs to the board before.
        game.take_changes();
        if lesson > Some(Guidance::Nothing) {
            game.assist(Assist::Lesson);
        }
        if old.metric == metric && old.subject.is_some_and(|(id, _)| id == game.info.id) {
            (self.par_search, self.multi_par) = (old.par_search, old.multi_par);
            if old.is_open {
                self.is_open = true;
                self.set_way(game, old.way);
            }
        }
    }

    fn follow_moves(&mut self, game: &mut Game<Slide>) {
        let moves = game.take_changes();
        if moves.is_empty() {
            return;
        }
        self.is_solving = false;
        self.planner.follow(&moves, game.position(), self.metric);
        let has_new_aim =
            self.tutor.as_mut().is_some_and(|tutor| tutor.follow(game.position().board()));
        // In a lesson, a hint lets go after the step that it was asked for.
        if game.position().is_over() || (has_new_aim && self.lesson.is_some()) {
            self.close();
        }
        self.last_moves = moves;
    }

    /// Does what the player is waiting for, if it can be done. Says whether that made a move, after
    /// which there may be more to do.
    fn answer(&mut self, game: &mut Game<Slide>, jobs: &mut JobQueue) -> bool {
        let run = game.position();
        if run.is_board_done() || run.is_over() || game.playback().is_some() {
            (self.is_solving, self.presses) = (false, 0);
            return false;
        }
        // On a small board the method's hint also says how long the shortest way is.
        let shows_plan = self.is_open && (self.way == Way::Shortest || run.board().is_small());
        if self.lesson.is_none() && (self.is_solving || shows_plan) {
            self.planner.search(run, self.metric, !self.is_solving, jobs);
        }
        if self.is_solving && self.planner.status().is_none() {
            self.start_playback(game);
        }
        let step = self.steps(jobs.now).next().filter(|_| self.presses > 0).map(<[Move]>::to_vec);
        let Some(step) = step else { return false };
        self.presses -= 1;
        game.assist(Assist::Lesson);
        step.into_iter().all(|direction| game.play(direction))
    }

    /// A lesson is solved by its method.
    fn start_playback(&mut self, game: &mut Game<Slide>) {
        self.is_solving = false;
        self.played_plan = self.planner.plan.clone().filter(|_| self.lesson.is_none());
        let moves = match &self.played_plan {
            Some(plan) => plan.moves.clone(),
            None => method_moves(game.position().board(), game.position().mode()),
        };
        game.assist(Assist::Solve);
        game.start_playback(moves);
    }
}

/// A lesson's boards have less help each.
fn lesson_guidance(game: &Game<Slide>) -> Option<Guidance> {
    let exercise = Course::of(game.info.board.kind()).exercise_of(&game.info)?;
    [Guidance::Moves, Guidance::Aim, Guidance::Nothing].get(exercise.board).copied()
}

fn method_moves(board: &Board, mode: Mode) -> Vec<Move> {
    let tiles = if let Mode::FirstTiles(tiles) = mode { tiles } else { board.size().cells() - 1 };
    slide::method_moves(board, tiles)
}
