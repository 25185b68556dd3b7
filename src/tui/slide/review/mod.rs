//! Stepping through a Slide game beside what the solvers make of it: stage by stage, or against
//! the shortest solution.

mod by_stages;
mod chart;
mod detours;
mod shortest;

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use crate::game::analysis::{Habit, Timeline};
use crate::game::puzzles::slide::SlideRecipe;
use crate::game::{Course, GameInfo, PuzzleKind, Replay, SlideGame, clock_text};
use crate::jobs::{Job, Jobs, Response, ReviewMoves, ReviewStages, StageReview};
use crate::slide::{Board, Move, Review, Stage};
use crate::text::counted;
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Page};
use crate::tui::screen::review;
use crate::tui::state::Start;
use crate::tui::view::PageView;

use crate::tui::slide::board::SlideBoard;
use crate::tui::slide::board::TileOptions;
use crate::tui::widgets::{DrawContext, KeyHint, Panel, cycle};

/// A page shorter than this has no chart.
const MIN_HEIGHT_FOR_CHART: u16 = 21;
/// What a board above the panel adds to that.
const STACKED_BOARD_HEIGHT: u16 = 16;
/// The columns that the longest advice and its key take, with what wrapping loses.
const ADVICE_LENGTH: u16 = 150;
const PANEL_HEIGHT: u16 = 13;
const PANEL_WIDTH: u16 = 46;
/// In a page narrower than this, the panel goes under the board.
const MIN_WIDTH_FOR_SIDE_PANEL: u16 = 66;
const MAX_WIDTH: u16 = 160;

/// What the moves are judged against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Yardstick {
    Stages,
    Shortest,
}

pub(crate) struct SlideReviewPage {
    /// One game, which may be a run, or else several of one board each.
    games: Vec<SlideGame>,
    /// The place of the board on screen among all their boards.
    board: usize,
    timeline: Timeline,
    stages: Vec<Stage>,
    stage_job: Job<StageReview>,
    /// Known once every stage is judged.
    habit: Option<Habit>,
    review: Review,
    /// It starts when its view is first opened.
    review_job: Job<Review>,
    yardstick: Yardstick,
    replay: Replay,
}

impl Page for SlideReviewPage {
    fn scope(&self) -> Scope {
        Scope::SlideReview
    }

    fn game(&self) -> Option<&GameInfo> {
        Some(&self.played().info)
    }

    fn handle(&mut self, input: Input, view: &PageView, jobs: &mut Jobs) -> Handled {
        Ok(match input {
            Input::Command(Command::Learn) => Answer::all(self.practice(view)),
            Input::Command(command) => review::handle(command, self.played(), view.games)
                .unwrap_or_else(|| self.handle_command(command, jobs)),
            _ => Answer::used_if(input.step_replay(&mut self.replay)),
        })
    }

    fn receive(&mut self, response: Response, _: &mut Jobs) -> Handled {
        match response {
            Response::ReviewStages(progress) => self.stage_job.update(progress)?,
            Response::ReviewMoves(progress) => self.review_job.update(progress)?,
            _ => return Ok(Answer::Ignored),
        }
        if let Some(review) = self.stage_job.result() {
            self.stages.clone_from(&review.stages);
            let is_judged = !self.stage_job.is_running();
            self.habit =
                is_judged.then(|| Habit::costliest(&self.stages, &self.timeline)).flatten();
        }
        if let Some(review) = self.review_job.result() {
            self.review.clone_from(review);
        }
        Ok(Answer::USED)
    }

    fn next_tick(&self) -> Option<Duration> {
        self.replay.next_move_in()
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let [board_area, panel_area, chart_area, advice_area] = layout(area);
        self.draw_advice(frame, advice_area);
        let here = self.replay.played();
        let position = self.review.position(here);
        let played = self.review.moves.get(here).copied();
        let better = match self.yardstick {
            Yardstick::Stages => by_stages::better_move(&self.stages, here),
            Yardstick::Shortest => self.review.best[here].filter(|_| self.review.is_mistake(here)),
        };
        let mut options = TileOptions::new(view.appearance);
        options.picture = None;
        let board = SlideBoard {
            arrows: Vec::from_iter(better.or(played)),
            mistake: played.filter(|_| better.is_some()),
            ..SlideBoard::new(&position, options)
        };
        board.draw_alone(frame, board_area);

        let mut panel = Panel::new(frame, panel_area.width);
        if self.boards() > 1 {
            panel.text(
                &format!("Board {} of {}", self.board + 1, self.boards()),
                frame.theme.accent,
            );
        }
        let now = Moment { index: here, position: &position, played, better };
        let chart = match self.yardstick {
            Yardstick::Stages => {
                by_stages::write(&mut panel, self, &now, panel_area.height);
                by_stages::chart(self)
            }
            Yardstick::Shortest => {
                shortest::write(&mut panel, self, &now);
                shortest::chart(&self.review)
            }
        };
        panel.notice();
        panel.draw(frame, panel_area);
        if !chart_area.is_empty() {
            chart.draw(frame, chart_area, &self.stages, &self.timeline, here);
        }
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        let (jump, other) = match self.yardstick {
            Yardstick::Stages => ("stage", "shortest way"),
            Yardstick::Shortest => ("mistake", "stages"),
        };
        let mut hints = vec![KeyHint::STEP, KeyHint::new(&[Command::Up, Command::Down], jump, 3)];
        if !by_stages::costliest(&self.stages).is_empty() {
            hints.push(KeyHint::new(&[Command::Hint], "better way", 2));
        }
        if self.boards() > 1 {
            hints.push(KeyHint::new(&[Command::Switch], "next board", 1));
        }
        hints.extend([
            KeyHint::new(&[Command::View], other, 2),
            KeyHint::new(&[Command::Act], "play", 2),
            KeyHint::new(&[Command::Confirm], "play on from here", 5),
        ]);
        hints.extend(review::key_hints(self.played(), view.games));
        hints
    }
}

/// The position on screen.
struct Moment<'a> {
    /// How many moves led to it.
    index: usize,
    position: &'a Board,
    played: Option<Move>,
    /// A better move than the one played, if there is one.
    better: Option<Move>,
}

impl Moment<'_> {
    /// `tile 5 left`.
    fn name(&self, direction: Move) -> String {
        let tile = self.position.source(direction).map_or(0, |cell| self.position.tiles()[cell]);
        format!("tile {tile} {direction}")
    }
}

impl SlideReviewPage {
    pub fn new(games: Vec<SlideGame>, jobs: &mut Jobs) -> Self {
        let board = if games[0].info.finished { 0 } else { games[0].position().board_index() };
        Self::of_board(games, board, jobs)
    }

    fn of_board(games: Vec<SlideGame>, board: usize, jobs: &mut Jobs) -> Self {
        let game = games.get(board).unwrap_or(&games[0]);
        let timeline = Timeline::all(game).swap_remove(board.min(game.position().board_index()));
        let review = Review::new(&timeline.start, &timeline.moves);
        let review = review.expect("a game holds only legal moves");
        let mut stages = timeline.stages();
        // In practice, the game ends with its one stage.
        if !game.position().mode().needs_whole_board() && game.info.is_won() {
            stages.pop_if(|last| !last.finished && last.moves.is_empty());
        }
        let par = game.info.marks.par.filter(|_| !game.position().mode().is_run());
        let stage_job = jobs.start(ReviewStages {
            start: timeline.start.clone(),
            moves: timeline.moves.clone(),
            stages: stages.clone(),
            par,
        });
        Self {
            games,
            board,
            replay: Replay::recorded(timeline.times.iter().copied()),
            timeline,
            stages,
            stage_job,
            habit: None,
            review,
            review_job: Job::NotAsked,
            yardstick: Yardstick::Stages,
        }
    }

    /// The one thing to do next.
    fn draw_advice(&self, frame: &mut DrawContext, area: Rect) {
        let Some(habit) = self.habit else { return };
        let mut panel = Panel::new(frame, area.width);
        panel.text(&habit.sentence(), frame.theme.strong);
        panel.keys_after_text(&[(Command::Learn, "practise it")]);
        panel.draw(frame, area);
    }

    /// The habit's lesson if that is still to be passed, and else a new board for its stage.
    fn practice(&self, view: &PageView) -> Option<Start> {
        let (habit, course) = (self.habit?, Course::of(PuzzleKind::Slide));
        let exercise = habit.lesson().and_then(|lesson| course.next(Some(lesson), view.records));
        let recipe = SlideRecipe::in_mode(habit.practice(), self.timeline.start.size()).into();
        Some(match exercise {
            Some(exercise) => Start::Puzzle(course.deal(exercise)),
            None => Start::Deal { recipe, source: None },
        })
    }

    /// As in `52 moves in 0:14.250.`
    fn summary(&self) -> String {
        let (timeline, length) = (&self.timeline, self.timeline.moves.len());
        let time = timeline
            .is_timed()
            .then(|| format!(" in {}", clock_text(timeline.time_at(length), true)));
        format!("{}{}.", counted(length, "move"), time.unwrap_or_default())
    }

    fn played(&self) -> &SlideGame {
        self.games.get(self.board).unwrap_or(&self.games[0])
    }

    /// How many boards have come up.
    fn boards(&self) -> usize {
        self.games.len() + self.games[0].position().board_index()
    }

    fn handle_command(&mut self, command: Command, jobs: &mut Jobs) -> Answer {
        let here = self.replay.played();
        let stops: Vec<usize> = match self.yardstick {
            Yardstick::Stages => {
                self.stages.iter().flat_map(|stage| [stage.moves.start, stage.moves.end]).collect()
            }
            Yardstick::Shortest => self.review.mistakes().collect(),
        };
        match command {
            Command::Hint => match detours::DetoursPage::new(&self.stages, &self.timeline, here) {
                Some(page) => return Answer::open(page),
                None => return Answer::tell("No better way has been found."),
            },
            Command::Switch if self.boards() > 1 => {
                let next = cycle(self.board, 1, self.boards());
                *self = Self::of_board(std::mem::take(&mut self.games), next, jobs);
            }
            Command::View | Command::Switch if self.yardstick == Yardstick::Shortest => {
                self.yardstick = Yardstick::Stages
            }
            Command::View | Command::Switch => {
                self.yardstick = Yardstick::Shortest;
                if !self.review_job.is_asked() {
                    self.review_job = jobs.start(ReviewMoves(self.review.clone()));
                }
            }
            Command::Confirm => {
                let run = self.played().position();
                let earlier = run.played_boards().take(self.board.min(run.board_index()));
                let played = earlier.map(|(_, moves)| moves.len()).sum::<usize>() + here;
                return Answer::one(Start::TakeOver { game: self.played().save(), played });
            }
            Command::Up => {
                self.replay.seek(stops.into_iter().rfind(|&stop| stop < here).unwrap_or(here))
            }
            Command::Down => {
                self.replay.seek(stops.into_iter().find(|&stop| stop > here).unwrap_or(here))
            }
            _ => return Answer::used_if(Input::Command(command).step_replay(&mut self.replay)),
        }
        Answer::USED
    }
}

/// The places of the board, the panel, the chart and the advice.
fn layout(area: Rect) -> [Rect; 4] {
    let area = area.inner(Margin::new(1, 0)).centered_horizontally(Constraint::Length(MAX_WIDTH));
    let has_side_panel = area.width >= MIN_WIDTH_FOR_SIDE_PANEL;
    let stacked_board = if has_side_panel { 0 } else { STACKED_BOARD_HEIGHT };
    let has_chart = area.height >= MIN_HEIGHT_FOR_CHART + stacked_board;
    let chart_height = if has_chart { ((area.height - stacked_board) / 4 + 1).min(14) } else { 0 };
    let advice_height = ADVICE_LENGTH.div_ceil(area.width).min(area.height / 4);
    let heights = [Constraint::Fill(1), chart_height.into(), advice_height.into()];
    let [top, chart, advice] = area.layout(&Layout::vertical(heights));
    let [board, panel] = if has_side_panel {
        let top = top.centered_horizontally(Constraint::Length(PANEL_WIDTH + 2 * top.height + 6));
        let margin = 1 + top.height / 20;
        let top = Rect { y: top.y + margin, height: top.height - margin, ..top };
        top.layout(&Layout::horizontal([Constraint::Fill(1), PANEL_WIDTH.into()]).spacing(2))
    } else {
        let board_height = top.height.saturating_sub(PANEL_HEIGHT).max(top.height / 3);
        top.layout(&Layout::vertical([board_height.into(), Constraint::Fill(1)]))
    };
    [board, panel, chart, advice]
}
