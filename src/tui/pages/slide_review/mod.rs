//! Stepping through a Slide game beside what the solvers make of it: stage by stage, or against
//! the shortest solution.

mod by_stages;
mod chart;
mod detours;
mod shortest;

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::share::SharePage;
use crate::game::slide::{Run, Timeline, start_review, start_stage_review};
use crate::game::{GameInfo, Job, Replay, Session};
use crate::slide::{Board, Move, Review, Stage};
use crate::tui::context::{Context, Gesture, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Panel, SlideBoard, cycle};

/// The moves that PgUp and PgDn skip.
const PAGE_MOVES: isize = 10;
/// A page shorter than this has no chart.
const MIN_HEIGHT_FOR_CHART: u16 = 18;
const PANEL_WIDTH: u16 = 46;
/// In a page narrower than this, the panel goes under the board.
const MIN_WIDTH_FOR_SIDE_PANEL: u16 = 66;
const MAX_WIDTH: u16 = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    Stages,
    Shortest,
}

pub(super) struct SlideReviewPage {
    game: Session<Run>,
    /// The place in the run of the board on screen.
    board: usize,
    timeline: Timeline,
    stages: Vec<Stage>,
    stage_job: Option<Job<Vec<Stage>>>,
    review: Review,
    /// It starts when its view is first opened.
    review_job: Option<Job<Review>>,
    has_started_review: bool,
    view: View,
    replay: Replay,
}

impl Page for SlideReviewPage {
    fn scope(&self) -> Scope {
        Scope::SlideReview
    }

    fn game(&self) -> Option<&GameInfo> {
        Some(&self.game.info)
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match input {
            Input::Command(command) => return self.handle_command(command, context),
            Input::Select(position) => self.replay.seek(position),
            Input::Pointer(Gesture::Wheel(by), _) => self.replay.step(by),
            _ => return Transition::Ignored,
        }
        Transition::Stay
    }

    fn sync(&mut self, elapsed: Duration, context: &mut Context) -> Transition {
        self.replay.pass_time(elapsed);
        match Job::take_latest(&mut self.stage_job) {
            Some(Ok(stages)) => self.stages = stages,
            Some(Err(reason)) => context.error(reason),
            None => {}
        }
        if !self.has_started_review && self.view == View::Shortest {
            self.has_started_review = true;
            self.review_job = Some(start_review(self.review.clone(), &mut context.jobs));
        }
        match Job::take_latest(&mut self.review_job) {
            Some(Ok(review)) => self.review = review,
            Some(Err(reason)) => context.error(reason),
            None => {}
        }
        Transition::Stay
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
            View::Stages => by_stages::better_move(&self.stages, here),
            View::Shortest => self.review.best[here].filter(|_| self.review.is_mistake(here)),
        };
        let mut options = context.appearance.tile_options();
        options.picture = None;
        let board = SlideBoard {
            next: better.or(played),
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
            View::Stages => {
                by_stages::write(&mut panel, self, &now, panel_area.height);
                by_stages::chart(self)
            }
            View::Shortest => {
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
            View::Stages => ("stage", "shortest way"),
            View::Shortest => ("mistake", "stages"),
        };
        let mut hints = vec![KeyHint::STEP, KeyHint::new(&[Command::Up, Command::Down], jump, 3)];
        if !by_stages::costliest(&self.stages).is_empty() {
            hints.push(KeyHint::new(&[Command::Compare], "compare", 2));
        }
        if self.boards() > 1 {
            hints.push(KeyHint::new(&[Command::Switch], "next board", 1));
        }
        hints.extend([
            KeyHint::new(&[Command::View], other, 2),
            KeyHint::new(&[Command::Place], "play", 4),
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
    pub fn new(game: Session<Run>, context: &mut Context) -> Self {
        let board = if game.info.finished { 0 } else { game.position().index() };
        Self::of_board(game, board, context)
    }

    /// The review of one board of a run.
    fn of_board(game: Session<Run>, board: usize, context: &mut Context) -> Self {
        let timeline = Timeline::all(&game).swap_remove(board);
        let review = Review::new(&timeline.start, &timeline.moves);
        let review = review.expect("a session holds only legal moves");
        let mut stages = timeline.stages();
        // In practice, the game ends with its one stage.
        if game.position().mode().stage().is_some() && game.info.is_won() {
            stages.pop_if(|last| !last.finished && last.moves.is_empty());
        }
        let stage_job =
            start_stage_review(stages.clone(), timeline.moves.clone(), &mut context.jobs);
        Self {
            game,
            board,
            replay: Replay::recorded(timeline.times.iter().copied()),
            timeline,
            stages,
            stage_job: Some(stage_job),
            review,
            review_job: None,
            has_started_review: false,
            view: View::Stages,
        }
    }

    /// Whether the game is proven to be as short as it can be.
    fn is_shortest(&self) -> bool {
        let info = &self.game.info;
        info.is_won() && info.par.is_some_and(|par| par.proven && par.length == info.moves)
    }

    /// How many boards have come up.
    fn boards(&self) -> usize {
        self.game.position().index() + 1
    }

    fn handle_command(&mut self, command: Command, context: &mut Context) -> Transition {
        let here = self.replay.played();
        let stops: Vec<usize> = match self.view {
            View::Stages => {
                self.stages.iter().flat_map(|stage| [stage.moves.start, stage.moves.end]).collect()
            }
            View::Shortest => self.review.mistakes().collect(),
        };
        let replay = &mut self.replay;
        match command {
            Command::Review => return Transition::Pop,
            Command::Share => {
                let page = SharePage::with_moves(
                    self.game.info.clone(),
                    &Timeline::all(&self.game),
                    context,
                );
                return Transition::Push(Box::new(page));
            }
            Command::Compare => match detours::DetoursPage::new(&self.stages, &self.timeline, here)
            {
                Some(page) => return Transition::Push(Box::new(page)),
                None => context.info("No wasted moves have been found."),
            },
            Command::Switch if self.game.position().index() > 0 => {
                *self =
                    Self::of_board(self.game.clone(), cycle(self.board, 1, self.boards()), context);
            }
            Command::View | Command::Switch => {
                self.view = if self.view == View::Stages { View::Shortest } else { View::Stages };
            }
            Command::Confirm => {
                let earlier = self.game.position().played_boards().take(self.board);
                context.take_over(
                    &self.game.save(),
                    earlier.map(|(_, moves)| moves.len()).sum::<usize>() + here,
                );
            }
            Command::Left => replay.step(-1),
            Command::Right => replay.step(1),
            Command::Up => {
                replay.seek(stops.into_iter().rfind(|&stop| stop < here).unwrap_or(here))
            }
            Command::Down => {
                replay.seek(stops.into_iter().find(|&stop| stop > here).unwrap_or(here))
            }
            Command::PageUp => replay.step(-PAGE_MOVES),
            Command::PageDown => replay.step(PAGE_MOVES),
            Command::First | Command::FarLeft => replay.seek(0),
            Command::Last | Command::FarRight => replay.seek(replay.length()),
            Command::Place => replay.play_or_pause(),
            _ => return Transition::Ignored,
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
