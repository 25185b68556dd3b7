//! The drops that the player placed and lifted, with a verdict on each and the time that it took.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::habit::Habit;
use super::turn::{Turn, TurnKind};
use crate::blur::{self, Board, Verdict};
use crate::game::analysis::Judgement;
use crate::game::{BlurGame, BlurPosition, Position, Replay, clock_text};
use crate::jobs::{Job, Jobs, JudgeMoves, Progress};
use crate::store::Settings;
use crate::tui::blur::cloth::{Cloth, names};
use crate::tui::keys::Command;
use crate::tui::style::Pen;
use crate::tui::widgets::{BarChart, DrawContext, Panel, Target};

/// The lines of the bars. The chart has a title above them and a line of marks below.
const BARS_HEIGHT: u16 = 3;
const CHART_HEIGHT: u16 = BARS_HEIGHT + 2;
/// The lines that the words need. With fewer to spare, there is no chart.
const WORDS_HEIGHT: u16 = 14;

pub(super) struct OwnMoves {
    board: Board,
    turns: Vec<Turn>,
    /// The moves that lead to the game's last position.
    all_moves: usize,
    job: Job<Vec<Judgement>>,
    habit: Option<Habit>,
    pub replay: Replay,
}

impl OwnMoves {
    pub fn new(game: &BlurGame, jobs: &mut Jobs) -> Self {
        let (board, all_moves) = (game.position().board().clone(), game.moves().len());
        let timeline = game.timeline();
        let turns = Turn::all(&timeline, all_moves);
        let job = jobs.start(JudgeMoves { board: board.clone(), timeline });
        Self { board, replay: Replay::steady(turns.len(), 1), turns, all_moves, job, habit: None }
    }

    pub fn is_working(&self) -> bool {
        self.job.is_running()
    }

    pub fn receive(&mut self, progress: Progress<Vec<Judgement>>) -> anyhow::Result<()> {
        let judgements = self.job.finish(progress)?;
        for (turn, judgement) in self.turns.iter_mut().zip(judgements) {
            turn.judgement = judgement;
        }
        self.habit = Habit::costliest(&self.turns);
        Ok(())
    }

    /// The index of the lesson that the player should practise next.
    pub fn lesson(&self) -> Option<usize> {
        Some(blur::lesson_for(self.habit.as_ref()?.technique, self.board.is_sparse()))
    }

    /// The moves to go on from, for taking over here.
    pub fn moves_kept(&self) -> usize {
        self.turns.get(self.replay.played()).map_or(self.all_moves, |turn| turn.moves_kept)
    }

    pub fn has_slips(&self) -> bool {
        self.turns.iter().any(Turn::is_slip)
    }

    pub fn seek_earlier_slip(&mut self) {
        let here = self.replay.played();
        self.replay.seek(self.turns[..here].iter().rposition(Turn::is_slip).unwrap_or(here));
    }

    pub fn seek_later_slip(&mut self) {
        let here = self.replay.played();
        self.replay.seek(
            (here + 1..self.turns.len()).find(|&index| self.turns[index].is_slip()).unwrap_or(here),
        );
    }

    pub fn draw(&self, frame: &mut DrawContext, area: Rect, settings: &Settings) {
        let mut position = BlurPosition::new(&self.board);
        for turn in &self.turns[..self.replay.played()] {
            position.play(turn.played());
        }
        let turn = self.turns.get(self.replay.played());
        let mut cloth = if position.is_solved() && turn.is_none() {
            Cloth::finished(&self.board, position.placed(), 1.0, frame.theme)
        } else {
            Cloth::part_way(&self.board, position.ink_left().to_vec(), position.placed())
        };
        cloth.placed = position.placed().to_vec();
        cloth.large_digits = settings.large_digits;
        if let Some(turn) = turn {
            let pen = match turn.judgement.verdict {
                Some(Verdict::Forced(_)) => Pen::Footprint,
                Some(Verdict::Wrong) => Pen::Wrong,
                Some(Verdict::Guess) => Pen::Weighed,
                None => Pen::Supposed,
            };
            cloth.outline(turn.drop, pen);
        }
        let mut area = cloth.draw(frame, area);
        let has_chart = !self.turns.is_empty() && area.height >= WORDS_HEIGHT + CHART_HEIGHT;
        if has_chart {
            area = self.draw_chart(frame, area);
        }

        let mut panel = Panel::new(frame, area.width);
        self.write_counts(&mut panel, has_chart);
        panel.notice();
        match turn {
            Some(turn) => self.write_turn(&mut panel, turn),
            None => {
                panel.heading("The end");
                panel.plain(if position.is_solved() {
                    "Every drop is placed."
                } else {
                    "It stops here."
                });
            }
        }
        if let Some(habit) = &self.habit {
            panel.gap();
            panel.text(&habit.sentence(), panel.theme.strong);
            panel.keys(&[(Command::Learn, "practise it")]);
        }
        panel.draw(frame, area);
    }

    /// How many turns there were of each kind. Under the chart, this is the key to its colours.
    fn write_counts(&self, panel: &mut Panel, is_key: bool) {
        if self.is_working() {
            return panel.dim("Judging your moves…");
        }
        let theme = panel.theme;
        let title = (!is_key).then(|| (vec![Span::styled("Your moves:", theme.dim)], None));
        let counts = TurnKind::ALL.into_iter().filter_map(|kind| {
            let count = self.turns.iter().filter(|turn| turn.kind() == kind).count();
            let swatch = if is_key { format!("█{} ", kind.mark()) } else { String::new() };
            let words = Span::raw(format!("{count} {}", kind.word()));
            (count > 0).then(|| (vec![Span::styled(swatch, kind.style(theme)), words], None))
        });
        panel.flow(title.into_iter().chain(counts));
    }

    fn write_turn(&self, panel: &mut Panel, turn: &Turn) {
        let (number, time) = (self.replay.played() + 1, clock_text(turn.time, false));
        panel.heading(&format!("Move {number} of {}, at {time}", self.turns.len()));
        panel.plain(&format!(
            "After {} {} the {} drop {}.",
            clock_text(turn.thought, false),
            turn.deed(),
            turn.drop.size,
            names::drop(turn.drop),
        ));
        let verdict = match turn.judgement.verdict {
            Some(Verdict::Forced(technique)) => format!("Forced: {}.", technique.name()),
            Some(Verdict::Guess) => {
                "A guess: it was right, but the ink did not force it yet.".into()
            }
            Some(Verdict::Wrong) => "Wrong: no answer has it.".into(),
            None => return,
        };
        panel.text(&verdict, turn.kind().style(panel.theme));
    }

    /// Draws the time of each move at the top of `area`, and returns the rest.
    fn draw_chart(&self, frame: &mut DrawContext, area: Rect) -> Rect {
        let theme = frame.theme;
        frame.line(
            area.x,
            area.y,
            &Line::styled("Your moves, by the time taken", theme.dim),
            area.width,
        );
        let chart =
            BarChart::new(Rect::new(area.x, area.y + 1, area.width, BARS_HEIGHT), self.turns.len());
        let longest = self
            .turns
            .iter()
            .map(|turn| turn.thought)
            .max()
            .unwrap_or_default()
            .max(Duration::from_secs(1));
        let mut bars = Vec::new();
        let mut previous = None;
        for (x, range) in chart.columns() {
            // Where moves share a column, a slip speaks for them, or else the slowest.
            let chosen = range
                .clone()
                .max_by_key(|&index| (self.turns[index].is_slip(), self.turns[index].thought));
            let index = chosen.unwrap_or(range.start);
            let kind = self.turns[index].kind();
            let (mark, style) = (kind.mark(), kind.style(theme));
            bars.push(Some((self.turns[index].thought.div_duration_f64(longest), style)));
            if previous.replace(index) != Some(index) {
                let (mark, style) = if range.contains(&self.replay.played()) {
                    ("▲", theme.strong)
                } else {
                    (mark, style)
                };
                frame.text(x, chart.area.bottom(), mark, style);
            }
            frame.target(Rect::new(x, chart.area.y, 1, BARS_HEIGHT + 1), Target::Row(index, None));
        }
        chart.draw(frame, bars.into_iter());
        Rect { y: area.y + CHART_HEIGHT, height: area.height - CHART_HEIGHT, ..area }
    }
}
