//! Stepping through a Slide game beside what the solver makes of it.

use std::time::Duration;

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::share::SharePage;
use crate::game::slide::start_review;
use crate::game::{AnyBoard, GameInfo, Job, JobEvent, Par, Replay, Session, clock_text};
use crate::slide::{Board, Move, Review};
use crate::text::counted;
use crate::tui::context::{Context, Gesture, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::slide_board::with_tiles;
use crate::tui::widgets::{BarChart, DrawContext, KeyHint, Panel, SlideBoard, Target, words};

/// The moves that PgUp and PgDn skip.
const PAGE_MOVES: isize = 10;
/// A page shorter than this has no chart.
const MIN_HEIGHT_FOR_CHART: u16 = 18;
const MAX_CHART_WIDTH: u16 = 140;

pub(super) struct SlideReviewPage {
    game: Session<Board>,
    review: Review,
    job: Option<Job<Review>>,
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
        while let Some(event) = Job::poll(&mut self.job) {
            match event {
                JobEvent::Progress(review) | JobEvent::Done(review) => self.review = review,
                JobEvent::Failed(reason) => context.error(reason),
            }
        }
        Transition::Stay
    }

    fn next_tick(&self) -> Option<Duration> {
        self.replay.next_move_in()
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let has_chart = area.height >= MIN_HEIGHT_FOR_CHART;
        let below = if has_chart { (area.height / 4 + 2).min(12) } else { 0 };
        let position = self.review.position(self.replay.played());
        let (played, better) = self.moves_here();
        let board = SlideBoard {
            moves: better.or(played).into_iter().collect(),
            mistake: played.filter(|_| better.is_some()),
            ..SlideBoard::new(&position, context.appearance.tile_options())
        };
        let place = board.draw(frame, Rect { height: area.height - below, ..area }).panel;
        let mut panel = Panel::new(frame, place.width);
        self.write_totals(&mut panel);
        context.write_notice(&mut panel);
        self.write_move(&mut panel, &position);
        self.write_splits(&mut panel);
        panel.draw(frame, place);
        if has_chart {
            let foot = Rect { y: area.bottom() - below, height: below, ..area };
            let width = Constraint::Length((area.width - 2).min(MAX_CHART_WIDTH));
            self.draw_chart(frame, foot.centered_horizontally(width));
        }
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::STEP,
            KeyHint::new(&[Command::Up, Command::Down], "mistakes", 2),
            KeyHint::new(&[Command::Place], "play", 3),
            KeyHint::new(&[Command::Confirm], "take over", 2),
            KeyHint::new(&[Command::Share], "share", 4),
            KeyHint::CLOSE,
        ]
    }
}

impl SlideReviewPage {
    pub fn new(game: Session<Board>, context: &mut Context) -> Self {
        let AnyBoard::Slide(start) = &game.info.board else {
            unreachable!("a Slide game has a Slide board")
        };
        let (moves, times): (Vec<Move>, Vec<Duration>) = game.moves().iter().copied().unzip();
        let review = Review::new(start, &moves).expect("a session holds only legal moves");
        let job = Some(start_review(review.clone(), &mut context.jobs));
        Self { game, review, job, replay: Replay::recorded(times) }
    }

    fn handle_command(&mut self, command: Command, context: &mut Context) -> Transition {
        let (replay, mut mistakes) = (&mut self.replay, self.review.mistakes());
        let here = replay.played();
        match command {
            Command::Review => return Transition::Pop,
            Command::Share => {
                return Transition::Push(Box::new(SharePage::new(self.game.info.clone(), context)));
            }
            Command::Confirm => context.take_over(&self.game.save(), here),
            Command::Left => replay.step(-1),
            Command::Right => replay.step(1),
            Command::Up => replay.seek(mistakes.rfind(|&mistake| mistake < here).unwrap_or(here)),
            Command::Down => replay.seek(mistakes.find(|&mistake| mistake > here).unwrap_or(here)),
            Command::PageUp => replay.step(-PAGE_MOVES),
            Command::PageDown => replay.step(PAGE_MOVES),
            Command::First | Command::FarLeft => replay.seek(0),
            Command::Last | Command::FarRight => replay.seek(replay.length()),
            Command::Place => replay.play_or_pause(),
            _ => return Transition::Ignored,
        }
        Transition::Stay
    }

    /// The move played from the position on screen, and a better one if that was a mistake.
    fn moves_here(&self) -> (Option<Move>, Option<Move>) {
        let (review, here) = (&self.review, self.replay.played());
        (review.moves.get(here).copied(), review.best[here].filter(|_| review.is_mistake(here)))
    }

    /// The clock when this many moves had been played.
    fn time_at(&self, played: usize) -> Duration {
        played.checked_sub(1).map_or(Duration::ZERO, |last| self.game.moves()[last].1)
    }

    fn write_totals(&self, panel: &mut Panel) {
        let review = &self.review;
        let length = review.moves.len();
        let time = self.time_at(length);
        let pace = if time.is_zero() {
            words::NONE.into()
        } else {
            format!("{:.1}/s", length as f64 / time.as_secs_f64())
        };
        panel.figures([("Moves", length.to_string()), ("Time", clock_text(time, true))]);
        panel.figures([("Par", words::par(review.par.as_ref().map(Par::from))), ("Tiles", pace)]);
        let mistakes = counted(review.mistakes().count(), "mistake");
        if let Some(accuracy) = review.accuracy() {
            panel.plain(&format!("Accuracy {accuracy}%, {mistakes}"));
        } else if self.job.is_some() {
            let judged = review.distances.iter().flatten().count();
            panel.dim(&format!("Judging… {judged} of {}", length + 1));
        } else {
            if let Some(par) = review.par.as_ref().filter(|par| !par.is_optimal()) {
                panel.plain(&format!(
                    "best found: {}, at least {}",
                    par.moves.len(),
                    par.lower_bound
                ));
            }
            panel.dim(&format!("{mistakes} proven"));
        }
    }

    fn write_move(&self, panel: &mut Panel, position: &Board) {
        let (review, here) = (&self.review, self.replay.played());
        let named = |direction| {
            let tile = with_tiles(position, &[direction]).pop();
            tile.map(|(tile, _)| format!("{tile} {direction}")).unwrap_or_default()
        };
        let distance =
            review.distances[here].map(|left| format!(", {left} to go")).unwrap_or_default();
        let (Some(played), better) = self.moves_here() else {
            panel.heading(&format!("The end{distance}"));
            panel.plain(if review.solved { "The goal." } else { "The game stopped here." });
            return;
        };
        panel.heading(&format!("Move {} of {}{distance}", here + 1, review.moves.len()));
        if let Some(better) = better {
            panel.text(
                &format!("× {}. Better: {}.", named(played), named(better)),
                panel.theme.warn,
            );
        } else if review.distances[here].is_some() && review.distances[here + 1].is_some() {
            panel.plain(&format!("{}: on a shortest way.", named(played)));
        } else {
            panel.plain(&format!("{}: not judged.", named(played)));
        }
    }

    fn write_splits(&self, panel: &mut Panel) {
        panel.gap();
        for split in &self.review.splits {
            let time =
                self.time_at(split.moves.end).saturating_sub(self.time_at(split.moves.start));
            let (moves, time) = (counted(split.moves.len(), "move"), clock_text(time, true));
            let is_here = split.moves.contains(&self.replay.played());
            let style = if is_here { panel.theme.strong } else { panel.theme.dim };
            panel
                .lines
                .push(Line::styled(format!("{:<11}{moves:>10}{time:>9}", split.name()), style));
        }
    }

    /// Where a distance is not proven, the bar is the Manhattan distance, which is a lower bound.
    fn draw_chart(&self, frame: &mut DrawContext, area: Rect) {
        const AXIS: u16 = 5;
        let (review, theme) = (&self.review, frame.theme);
        let height =
            |position: usize| review.distances[position].unwrap_or(review.lower_bounds[position]);
        let heights = (0..review.lower_bounds.len()).map(height);
        let least = heights.clone().min().unwrap_or(0).saturating_sub(1);
        let most = heights.max().unwrap_or(0).max(1);
        let title = if review.is_exact() {
            "Distance to the goal; × is a mistake"
        } else {
            "Distance to the goal; the faint bars are lower bounds"
        };
        frame.line(area.x + AXIS, area.y, &Line::styled(title, theme.dim), area.width);
        let place = Rect::new(area.x + AXIS, area.y + 1, area.width - AXIS, area.height - 2);
        let chart = BarChart::new(place, review.lower_bounds.len());
        frame.text(area.x, place.y, &format!("{most:>4}"), theme.dim);
        frame.text(area.x, place.bottom() - 1, &format!("{least:>4}"), theme.dim);

        let mut bars = Vec::new();
        let mut last_marked = None;
        for (x, positions) in chart.columns() {
            let first = positions.start;
            let mistake = positions.clone().find(|&position| review.is_mistake(position));
            let (style, mark) = if positions.contains(&self.replay.played()) {
                (theme.strong, "▲")
            } else if mistake.is_some() {
                (theme.warn, "×")
            } else if review.distances[first].is_some() {
                (theme.accent, "")
            } else {
                (theme.dim, "")
            };
            bars.push(Some((f64::from(height(first) - least) / f64::from(most - least), style)));
            if last_marked.replace(first) != Some(first) {
                frame.text(x, place.bottom(), mark, style);
            }
            let column = Rect::new(x, place.y, 1, place.height + 1);
            frame.target(column, Target::Row(mistake.unwrap_or(first), None));
        }
        chart.draw(frame, bars.into_iter());
    }
}
