//! Slide's coach. The hint key opens it, and it stays open as the player moves. Each further press
//! plays its next move, which comes from the [`Tutor`] or from the [`Planner`].

use std::time::Duration;

use super::Plan;

use super::planner::Planner;
use super::tutor::Tutor;
use crate::game::puzzles::slide::Mode;
use crate::game::{Assist, Change, Course, Par, Position, SlideGame, SlideMove};
use crate::jobs::{FindPars, GameStart, Job, JobStatus, Jobs, Pars, Progress};
use crate::slide::{self, Advice, Board, Metric, Move, Solution};

type Changes = Vec<Change<SlideMove>>;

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
    /// The background search for par. It is cancelled while the player waits for a hint or solution.
    par_search: Job<Pars>,
    /// The par in the multi-tile metric, which is only shown.
    multi_par: Option<Par>,
    /// The plan that is being played back, as it was at its start.
    played_plan: Option<Plan>,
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

    /// Whether the player's move may be made. The coach warns once of one that would undo finished work.
    pub fn allows(&mut self, board: &Board, direction: Move) -> bool {
        self.presses = 0;
        self.tutor.as_mut().is_none_or(|tutor| tutor.allows(board, direction))
    }

    /// Opens the coach on this way, or plays the move that it shows.
    #[must_use]
    pub fn ask_hint(&mut self, game: &SlideGame, way: Way, jobs: &mut Jobs) -> Changes {
        self.is_solving = false;
        if self.guidance() == Guidance::Moves {
            self.presses += 1;
            return self.play_pending(game, jobs);
        }
        self.is_open = true;
        self.set_way(game, way);
        vec![Change::Assist(Assist::Hint)]
    }

    /// Whether the game lets the player choose. Lessons are about the method, which knows only
    /// whole boards and so cannot serve practice of a stage.
    pub fn has_both_ways(&self, game: &SlideGame) -> bool {
        self.lesson.is_none() && game.position().mode().stage().is_none()
    }

    pub fn set_way(&mut self, game: &SlideGame, way: Way) {
        if self.has_both_ways(game) {
            self.way = way;
        }
        if self.lesson.is_none() {
            self.tutor = (self.way == Way::Rows).then(|| Tutor::new(game.position().board()));
        }
    }

    /// Asked twice, it plays the best found so far.
    #[must_use]
    pub fn ask_solve(&mut self, game: &SlideGame, jobs: &mut Jobs) -> Changes {
        if !self.is_solving {
            self.close();
            self.is_solving = true;
        } else if self.planner.plan.is_some() {
            self.planner.settle();
        }
        self.play_pending(game, jobs)
    }

    pub fn close(&mut self) {
        (self.is_open, self.is_solving, self.presses) = (false, false, 0);
        self.tutor.take_if(|_| self.lesson.is_none());
        self.planner.cancel();
    }

    /// False after the last move on one board of a run, until [`Self::refresh`] starts on the next.
    pub fn is_on_board_of(&self, game: &SlideGame) -> bool {
        self.subject == Some(subject_of(game))
    }

    /// Follows the moves that have just been made on the board in play.
    pub fn follow(&mut self, moves: &[Move], game: &SlideGame) {
        if !self.is_on_board_of(game) {
            return;
        }
        self.is_solving = false;
        self.planner.follow(moves, game.position(), self.metric);
        let has_new_aim =
            self.tutor.as_mut().is_some_and(|tutor| tutor.follow(game.position().board()));
        // In a lesson, a hint lets go after the step that it was asked for.
        if game.position().is_over() || (has_new_aim && self.lesson.is_some()) {
            self.close();
        }
    }

    /// Starts afresh if another board has come up, and starts whatever search is needed now.
    #[must_use]
    pub fn refresh(&mut self, game: &SlideGame, metric: Metric, jobs: &mut Jobs) -> Changes {
        // A stage's par counts single tiles.
        let metric =
            if game.position().mode().needs_whole_board() { metric } else { Metric::Single };
        let is_new_board = (self.subject, self.metric) != (Some(subject_of(game)), metric);
        if is_new_board {
            self.start_board(game, metric);
        }
        self.search_if_needed(game, jobs);
        if self.search(jobs.now).is_some_and(|(_, is_awaited)| is_awaited)
            && self.par_search.is_running()
        {
            self.par_search.cancel();
        } else if !self.par_search.is_asked() && self.planner.status().is_none() {
            self.par_search = jobs.start(FindPars { start: GameStart::of(game), metric });
        }
        let is_guided = is_new_board && self.lesson > Some(Guidance::Nothing);
        Vec::from_iter(is_guided.then_some(Change::Assist(Assist::Lesson)))
    }

    pub fn receive_plan(
        &mut self,
        progress: Progress<Solution>,
        game: &SlideGame,
        jobs: &mut Jobs,
    ) -> anyhow::Result<Changes> {
        let shown =
            self.steps(jobs.now).next().filter(|_| self.way == Way::Shortest).map(|step| step[0]);
        let found = self.planner.receive(progress, shown).map(|found| found.map(Par::from));
        let found = found.inspect_err(|_| self.close())?;
        let is_from_start = game.moves().is_empty() && game.position().starts().len() == 1;
        let par = found.filter(|_| is_from_start && self.metric == Metric::Single);
        let marks = par.map(|par| Change::SetMarks(game.info.marks.with_par(Some(par))));
        Ok(marks.into_iter().chain(self.play_pending(game, jobs)).collect())
    }

    pub fn receive_pars(
        &mut self,
        progress: Progress<Pars>,
        game: &SlideGame,
    ) -> anyhow::Result<Changes> {
        self.par_search.update(progress)?;
        let Some(pars) = self.par_search.result() else { return Ok(Vec::new()) };
        self.multi_par = pars.multi;
        // This makes the first hint instant.
        if !game.info.begun && self.planner.plan.is_none() {
            self.planner.plan = pars.first_solution.as_ref().map(Plan::new);
        }
        Ok(vec![Change::SetMarks(pars.marks.with_par(game.info.marks.par))])
    }

    /// Does what the player is waiting for, if it can be done by now.
    #[must_use]
    pub fn play_pending(&mut self, game: &SlideGame, jobs: &mut Jobs) -> Changes {
        if !is_in_play(game) {
            (self.is_solving, self.presses) = (false, 0);
        }
        self.search_if_needed(game, jobs);
        if self.is_solving && self.planner.status().is_none() {
            return vec![self.play_solution(game)];
        }
        let steps = self.steps(jobs.now).take(self.presses as usize);
        let moves: Vec<SlideMove> = steps.flatten().copied().map(SlideMove::Tile).collect();
        if moves.is_empty() {
            return Vec::new();
        }
        self.presses = 0;
        vec![Change::Assist(Assist::Lesson), Change::Play(moves)]
    }

    /// The coach stays open only for the next board of a run, so that no game is assisted unasked.
    fn start_board(&mut self, game: &SlideGame, metric: Metric) {
        let subject = Some(subject_of(game));
        let way = if game.position().mode().stage().is_some() { Way::Shortest } else { Way::Rows };
        let lesson = lesson_guidance(game);
        let tutor = lesson.map(|_| Tutor::new(game.position().board()));
        let old = std::mem::replace(
            self,
            Self { subject, metric, way, lesson, tutor, ..Self::default() },
        );
        if old.metric == metric && old.subject.is_some_and(|(id, _)| id == game.info.id) {
            (self.par_search, self.multi_par) = (old.par_search, old.multi_par);
            if old.is_open {
                self.is_open = true;
                self.set_way(game, old.way);
            }
        }
    }

    fn search_if_needed(&mut self, game: &SlideGame, jobs: &mut Jobs) {
        let run = game.position();
        // On a small board the method's hint also says how long the shortest way is.
        let shows_plan = self.is_open && (self.way == Way::Shortest || run.board().is_small());
        if is_in_play(game) && self.lesson.is_none() && (self.is_solving || shows_plan) {
            self.planner.search(run, self.metric, !self.is_solving, jobs);
        }
    }

    /// A lesson is solved by its method.
    fn play_solution(&mut self, game: &SlideGame) -> Change<SlideMove> {
        self.is_solving = false;
        self.played_plan = self.planner.plan.clone().filter(|_| self.lesson.is_none());
        let moves = match &self.played_plan {
            Some(plan) => plan.moves.clone(),
            None => method_moves(game.position().board(), game.position().mode()),
        };
        Change::PlaySolution(moves.into_iter().map(SlideMove::Tile).collect())
    }
}

fn subject_of(game: &SlideGame) -> (u64, usize) {
    (game.info.id, game.position().board_index())
}

/// Whether the next move is the player's to make.
fn is_in_play(game: &SlideGame) -> bool {
    !game.position().is_board_done() && !game.position().is_over() && game.playback().is_none()
}

/// A lesson's boards have less help each.
fn lesson_guidance(game: &SlideGame) -> Option<Guidance> {
    let exercise = Course::of(game.info.board.kind()).exercise_of(&game.info)?;
    [Guidance::Moves, Guidance::Aim, Guidance::Nothing].get(exercise.board).copied()
}

fn method_moves(board: &Board, mode: Mode) -> Vec<Move> {
    let tiles = if let Mode::FirstTiles(tiles) = mode { tiles } else { board.size().cells() - 1 };
    slide::method_moves(board, tiles)
}
