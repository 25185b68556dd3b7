//! Stepping through a Slide game beside what the solvers make of it: stage by stage, or against
//! the shortest solution.

mod by_stages;
mod chart;
mod detours;
mod shortest;

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use crate::game::coaches::slide::{StageReview, Timeline, start_review, start_stage_review};
use crate::game::puzzles::slide::Slide;
use crate::game::{Game, GameInfo, Job, JobNews, Position, Replay, clock_text};
use crate::slide::{Board, Move, Review, Stage};
use crate::text::counted;
use crate::tui::context::{Context, Handled, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::pages::SharePage;
use crate::tui::slide::board::SlideBoard;
use crate::tui::slide::board::TileOptions;
use crate::tui::widgets::{DrawContext, KeyHint, Panel, cycle};

/// A page shorter than this has no chart.
const MIN_HEIGHT_FOR_CHART: u16 = 18;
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
    games: Vec<Game<Slide>>,
    /// The place of the board on screen among all their boards.
    board: usize,
    timeline: Timeline,
    stages: Vec<Stage>,
    stage_job: Job<StageReview>,
    review: Review,
    /// It starts when its view is first opened.
    review_job: Job<Review>,
    view: Yardstick,
    replay: Replay,
}

impl Page for SlideReviewPage {
    fn scope(&self) -> Scope {
        Scope::SlideReview
    }

    fn game(&self) -> Option<&GameInfo> {
        Some(&self.played().info)
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        Ok(match input {
            Input::Command(command) => self.handle_command(command, context),
            _ => input.step_replay(&mut self.replay),
        })
    }

    fn receive(&mut self, news: &mut JobNews, _: &mut Context) -> Handled {
        if self.stage_job.receive(news)?
            && let Some(review) = self.stage_job.result()
        {
            self.stages.clone_from(&review.stages);
        }
        if self.review_job.receive(news)?
            && let Some(review) = self.review_job.result()
        {
            self.review.clone_from(review);
        }
        Ok(Transition::Stay)
    }

    fn next_tick(&self) -> Option<Duration> {
        self.replay.next_move_in()
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let [board_area, panel_area, chart_area] = layout(area);
        let here = self.replay.played();
        let position = self.review.position(here);
        let played = self.review.moves.get(here).copied();
        let better = match self.view {
            Yardstick::Stages => by_stages::better_move(&self.stages, here),
            Yardstick::Shortest => self.review.best[here].filter(|_| self.review.is_mistake(here)),
        };
        let mut options = TileOptions::new(&context.appearance);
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
        let chart = match self.view {
            Yardstick::Stages => {
                by_stages::write(&mut panel, self, &now, panel_area.height);
                by_stages::chart(self)
            }
            Yardstick::Shortest => {
                shortest::write(&mut panel, self, &now);
                shortest::chart(&self.review)
            }
        };
        context.write_notice(&mut panel);
        panel.draw(frame, panel_area);
        if !chart_area.is_empty() {
            chart.draw(frame, chart_area, &self.stages, &self.timeline, here);
        }
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        let (jump, other) = match self.view {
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
            KeyHint::new(&[Command::Act], "play", 4),
            KeyHint::new(&[Command::Confirm], "play on from here", 5),
            KeyHint::new(&[Command::Share], "share", 6),
            KeyHint::CLOSE,
        ]);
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
    pub fn new(games: Vec<Game<Slide>>, context: &mut Context) -> Self {
        let board = if games[0].info.finished { 0 } else { games[0].position().board_index() };
        Self::of_board(games, board, context)
    }

    fn of_board(games: Vec<Game<Slide>>, board: usize, context: &mut Context) -> Self {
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
        let stage_job = start_stage_review(stages.clone(), &timeline, par, &mut context.jobs);
        Self {
            games,
            board,
            replay: Replay::recorded(timeline.times.iter().copied()),
            timeline,
            stages,
            stage_job,
            review,
            review_job: Job::NotAsked,
            view: Yardstick::Stages,
        }
    }

    /// As in `52 moves in 0:14.250.`
    fn summary(&self) -> String {
        let (timeline, length) = (&self.timeline, self.timeline.moves.len());
        let time = timeline
            .is_timed()
            .then(|| format!(" in {}", clock_text(timeline.time_at(length), true)));
        format!("{}{}.", counted(length, "move"), time.unwrap_or_default())
    }

    fn played(&self) -> &Game<Slide> {
        self.games.get(self.board).unwrap_or(&self.games[0])
    }

    /// How many boards have come up.
    fn boards(&self) -> usize {
        self.games.len() + self.games[0].position().board_index()
    }

    fn handle_command(&mut self, command: Command, context: &mut Context) -> Transition {
        let here = self.replay.played();
        let stops: Vec<usize> = match self.view {
            Yardstick::Stages => {
                self.stages.iter().flat_map(|stage| [stage.moves.start, stage.moves.end]).collect()
            }
            Yardstick::Shortest => self.review.mistakes().collect(),
        };
        match command {
            Command::Review => return Transition::Pop,
            Command::Share => return SharePage::of_game(self.played().save(), context),
            Command::Hint => match detours::DetoursPage::new(&self.stages, &self.timeline, here) {
                Some(page) => return Transition::push(page),
                None => context.info("No wasted moves have been found."),
            },
            Command::Switch if self.boards() > 1 => {
                let next = cycle(self.board, 1, self.boards());
                *self = Self::of_board(std::mem::take(&mut self.games), next, context);
            }
            Command::View | Command::Switch if self.view == Yardstick::Shortest => {
                self.view = Yardstick::Stages
            }
            Command::View | Command::Switch => {
                self.view = Yardstick::Shortest;
                if !self.review_job.is_asked() {
                    self.review_job = start_review(self.review.clone(), &mut context.jobs);
                }
            }
            Command::Confirm => {
                let run = self.played().position();
                let earlier = run.played_boards().take(self.board.min(run.board_index()));
                let played = earlier.map(|(_, moves)| moves.len()).sum::<usize>() + here;
                return context.take_over(&self.played().save(), played);
            }
            Command::Up => {
                self.replay.seek(stops.into_iter().rfind(|&stop| stop < here).unwrap_or(here))
            }
            Command::Down => {
                self.replay.seek(stops.into_iter().find(|&stop| stop > here).unwrap_or(here))
            }
            _ => return Input::Command(command).step_replay(&mut self.replay),
        }
        Transition::Stay
    }
}

/// The places of the board, the panel and the chart.
fn layout(area: Rect) -> [Rect; 3] {
    let area = area.inner(Margin::new(1, 0)).centered_horizontally(Constraint::Length(MAX_WIDTH));
    let has_chart = area.height >= MIN_HEIGHT_FOR_CHART;
    let chart_height = if has_chart { (area.height / 4 + 2).min(14) } else { 0 };
    let [top, chart] = area.layout(&Layout::vertical([Constraint::Fill(1), chart_height.into()]));
    let [board, panel] = if area.width >= MIN_WIDTH_FOR_SIDE_PANEL {
        let top = top.centered_horizontally(Constraint::Length(PANEL_WIDTH + 2 * top.height + 6));
        let margin = 1 + top.height / 20;
        let top = Rect { y: top.y + margin, height: top.height - margin, ..top };
        top.layout(&Layout::horizontal([Constraint::Fill(1), PANEL_WIDTH.into()]).spacing(2))
    } else {
        top.layout(&Layout::vertical([Constraint::Fill(1); 2]))
    };
    [board, panel, chart]
}
