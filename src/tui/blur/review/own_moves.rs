//! The drops that the player placed and lifted, with a verdict on each and the time that it took.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::blur::{Board, InkDrop, Verdict};
use crate::game::analysis::Judgement;
use crate::game::{Assist, BlurGame, BlurMove, BlurPosition, Position, Replay, clock_text};
use crate::jobs::{Job, Jobs, JudgeMoves, Progress};
use crate::store::Settings;
use crate::tui::blur::cloth::Cloth;
use crate::tui::blur::cloth::names;

use crate::tui::style::{Pen, Theme};
use crate::tui::widgets::{BarChart, DrawContext, Panel, Target};

/// The lines of the bars. The chart has a title above them and a line of marks below.
const CHART_HEIGHT: u16 = 3;
/// The lines that the words need. With fewer to spare, there is no chart.
const WORDS_HEIGHT: u16 = 12;

/// A drop placed or lifted: by hand, by undo or by help.
struct Turn {
    drop: InkDrop,
    is_lift: bool,
    is_undo: bool,
    time: Duration,
    /// The time since the turn before.
    thought: Duration,
    /// How many of the moves before it were never undone.
    moves_kept: usize,
    judgement: Judgement,
}

impl Turn {
    fn played(&self) -> BlurMove {
        if self.is_lift { BlurMove::Lift(self.drop) } else { BlurMove::Place(self.drop) }
    }

    /// Who did what to the drop.
    fn deed(&self) -> &'static str {
        match (self.judgement.help, self.is_lift) {
            (None, true) if self.is_undo => "you undid",
            (None, false) if self.is_undo => "you undid the lifting of",
            (None, true) => "you lifted",
            (None, false) => "you placed",
            (Some(Assist::Hint), true) => "a hint took off",
            (Some(Assist::Hint), false) => "a hint gave",
            (Some(_), true) => "the solver lifted",
            (Some(_), false) => "the solver placed",
        }
    }

    fn is_slip(&self) -> bool {
        matches!(self.judgement.verdict, Some(Verdict::Guess | Verdict::Wrong))
    }

    /// Its mark in the chart, and the style of that and of its verdict.
    fn look(&self, theme: &Theme) -> (&'static str, Style) {
        match self.judgement.verdict {
            Some(Verdict::Forced(_)) => (" ", theme.good),
            Some(Verdict::Guess) => ("?", theme.accent),
            Some(Verdict::Wrong) => ("×", theme.warn),
            None => (" ", theme.dim),
        }
    }
}

pub(super) struct OwnMoves {
    board: Board,
    turns: Vec<Turn>,
    /// The moves that lead to the game's last position.
    all_moves: usize,
    job: Job<Vec<Judgement>>,
    pub replay: Replay,
}

impl OwnMoves {
    pub fn new(game: &BlurGame, jobs: &mut Jobs) -> Self {
        let (board, all_moves) = (game.position().board().clone(), game.moves().len());
        let mut turns = Vec::new();
        let mut moves_kept = all_moves;
        let timeline = game.timeline();
        for change in timeline.iter().rev() {
            moves_kept = moves_kept.min(change.moves_before);
            let (BlurMove::Place(drop) | BlurMove::Lift(drop)) = change.played else { continue };
            let (is_lift, time) = (change.played == BlurMove::Lift(drop), change.time);
            let (is_undo, judgement) = (change.is_undo, Judgement::default());
            turns.push(Turn { drop, is_lift, is_undo, time, thought: time, moves_kept, judgement });
        }
        turns.reverse();
        for index in 1..turns.len() {
            turns[index].thought = turns[index].time.saturating_sub(turns[index - 1].time);
        }
        let job = jobs.start(JudgeMoves { board: board.clone(), timeline });
        Self { board, replay: Replay::steady(turns.len(), 1), turns, all_moves, job }
    }

    pub fn is_working(&self) -> bool {
        self.job.is_running()
    }

    pub fn receive(&mut self, progress: Progress<Vec<Judgement>>) -> anyhow::Result<()> {
        let judgements = self.job.finish(progress)?;
        for (turn, judgement) in self.turns.iter_mut().zip(judgements) {
            turn.judgement = judgement;
        }
        Ok(())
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
        if !self.turns.is_empty() && area.height >= WORDS_HEIGHT + CHART_HEIGHT + 3 {
            area = self.draw_chart(frame, area);
        }

        let mut panel = Panel::new(frame, area.width);
        self.write_summary(&mut panel);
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
        panel.draw(frame, area);
    }

    fn write_summary(&self, panel: &mut Panel) {
        let count = |is_kind: fn(Verdict) -> bool| {
            self.turns.iter().filter(|turn| turn.judgement.verdict.is_some_and(is_kind)).count()
        };
        let forced = count(|verdict| matches!(verdict, Verdict::Forced(_)));
        let (guessed, wrong) = (
            count(|verdict| verdict == Verdict::Guess),
            count(|verdict| verdict == Verdict::Wrong),
        );
        panel.text("Your moves", panel.theme.strong);
        if self.is_working() {
            panel.dim("Judging them…");
        } else {
            panel.plain(&format!("{forced} forced, {guessed} guessed, {wrong} wrong"));
        }
        let (own, helped): (Vec<_>, Vec<_>) =
            (1..).zip(&self.turns).partition(|(_, turn)| turn.judgement.help.is_none());
        if !helped.is_empty() {
            panel.dim(&format!("{} from hints or the solver", helped.len()));
        }
        if let Some((number, longest)) = own.into_iter().max_by_key(|(_, turn)| turn.thought) {
            panel.dim(&format!("Longest: {} on move {number}", clock_text(longest.thought, false)));
        }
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
        panel.text(&verdict, turn.look(panel.theme).1);
    }

    /// Draws the time of each move at the top of `area`, and returns the rest.
    fn draw_chart(&self, frame: &mut DrawContext, area: Rect) -> Rect {
        let theme = frame.theme;
        frame.line(area.x, area.y, &Line::styled("Where the time went", theme.dim), area.width);
        let chart = BarChart::new(
            Rect::new(area.x, area.y + 1, area.width, CHART_HEIGHT),
            self.turns.len(),
        );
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
            let (mark, style) = self.turns[index].look(theme);
            bars.push(Some((self.turns[index].thought.div_duration_f64(longest), style)));
            if previous.replace(index) != Some(index) {
                let (mark, style) = if range.contains(&self.replay.played()) {
                    ("▲", theme.strong)
                } else {
                    (mark, style)
                };
                frame.text(x, chart.area.bottom(), mark, style);
            }
            frame.target(Rect::new(x, chart.area.y, 1, CHART_HEIGHT + 1), Target::Row(index, None));
        }
        chart.draw(frame, bars.into_iter());
        let taken = CHART_HEIGHT + 3;
        Rect { y: area.y + taken, height: area.height - taken, ..area }
    }
}
