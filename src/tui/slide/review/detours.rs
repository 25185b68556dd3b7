//! The stretches of a game that wasted moves, each played beside the better line.

use std::ops::Range;
use std::time::Duration;

use ratatui::layout::{Constraint, Direction, Layout, Margin, Rect};
use ratatui::text::Line;

use super::by_stages::costliest;
use crate::game::Replay;
use crate::game::analysis::Timeline;
use crate::jobs::Jobs;
use crate::slide::{Board, Move, Stage};
use crate::text::counted;
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::slide::board::SlideBoard;
use crate::tui::slide::board::TileOptions;
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Panel, cycle, figures};

/// Slow enough to watch two boards at once.
const MOVES_A_SECOND: u32 = 2;

/// Two ways from one position to the end of a stage.
struct Comparison {
    heading: String,
    /// Its place in the game's moves.
    stretch: Range<usize>,
    start: Board,
    played: Vec<Move>,
    better: Vec<Move>,
}

pub(super) struct DetoursPage {
    comparisons: Vec<Comparison>,
    selected: usize,
    replay: Replay,
}

impl DetoursPage {
    /// It opens on the stretch that holds this position, or else on the worst.
    pub fn new(stages: &[Stage], timeline: &Timeline, position: usize) -> Option<Self> {
        let comparisons = costliest(stages).into_iter().map(|(stage, detour)| Comparison {
            heading: format!(
                "{} cost {} in {}.",
                figures::move_range(&detour.moves),
                counted(detour.cost, "extra move"),
                stage.line.name()
            ),
            stretch: detour.moves.clone(),
            start: timeline.position(detour.moves.start),
            played: timeline.moves[detour.moves.start..stage.moves.end].to_vec(),
            better: detour.better.to_vec(),
        });
        let comparisons: Vec<Comparison> = comparisons.collect();
        let selected =
            comparisons.iter().position(|shown| shown.stretch.contains(&position)).unwrap_or(0);
        let replay = comparisons.get(selected)?.replay();
        Some(Self { comparisons, selected, replay })
    }

    fn select(&mut self, by: isize) {
        self.selected = cycle(self.selected, by, self.comparisons.len());
        self.replay = self.comparisons[self.selected].replay();
    }
}

impl Comparison {
    fn replay(&self) -> Replay {
        Replay::steady(self.played.len().max(self.better.len()), MOVES_A_SECOND)
    }
}

impl Page for DetoursPage {
    fn scope(&self) -> Scope {
        Scope::Detours
    }

    fn handle(&mut self, input: Input, _: &PageView, _: &mut Jobs) -> Handled {
        match input {
            Input::Command(Command::Hint) => return Ok(Intent::Close.into()),
            Input::Command(Command::Up) => self.select(-1),
            Input::Command(Command::Down | Command::Switch) => self.select(1),
            Input::Command(Command::Confirm) => self.replay.play_or_pause(),
            _ => return Ok(Answer::used_if(input.step_replay(&mut self.replay))),
        }
        Ok(Answer::USED)
    }

    fn next_tick(&self) -> Option<Duration> {
        self.replay.next_move_in()
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let shown = &self.comparisons[self.selected];
        let rows = Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]);
        let [top, boards] = area.inner(Margin::new(1, 0)).layout(&rows);
        let mut panel = Panel::new(frame, top.width);
        let count = format!("{} of {}", self.selected + 1, self.comparisons.len());
        panel.text(&format!("Stretch {count}: {}", shown.heading), frame.theme.strong);
        panel.draw(frame, top);

        // A cell is twice as high as it is wide.
        let direction = if boards.width < 2 * boards.height {
            Direction::Vertical
        } else {
            Direction::Horizontal
        };
        let halves: [Rect; 2] =
            boards.layout(&Layout::new(direction, [Constraint::Fill(1); 2]).spacing(1));
        let sides =
            [("You", &shown.played, frame.theme.warn), ("Better", &shown.better, frame.theme.good)];
        for (half, (title, moves, style)) in halves.into_iter().zip(sides) {
            let done = self.replay.played().min(moves.len());
            let label =
                format!("{title}: {done} of {} to the stage's end", counted(moves.len(), "move"));
            frame.centred(half, half.y, &Line::styled(label, style));
            let position = shown.start.after(&moves[..done]).expect("both lines are legal");
            let mut options = TileOptions::new(view.appearance);
            options.picture = None;
            let board = SlideBoard {
                arrows: Vec::from_iter(moves.get(done).copied()),
                ..SlideBoard::new(&position, options)
            };
            board.draw_alone(
                frame,
                Rect { y: half.y + 1, height: half.height.saturating_sub(1), ..half },
            );
        }
    }

    fn key_hints(&self, _: &PageView) -> Vec<KeyHint> {
        let play = if self.replay.is_paused() { "play" } else { "pause" };
        let mut hints = vec![KeyHint::STEP, KeyHint::new(&[Command::Act], play, 2)];
        if self.comparisons.len() > 1 {
            hints.push(KeyHint::new(&[Command::Up, Command::Down], "other stretch", 3));
        }
        hints.push(KeyHint::CLOSE);
        hints
    }
}
