//! The records of one recipe at a time, and its games.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Cell, Row, Table, Widget};

use crate::game::{Average, GameRecord, PuzzleKind, Recipe, RecipeStats, Records, SavedGame};
use crate::store::{StoreError, StoreRequest};
use crate::text::{counted, grouped};
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{
    BarChart, DrawContext, KeyHint, Panel, Target, move_in_list, window, words,
};

const MAX_WIDTH: u16 = 100;
/// The chart is left out unless this many rows are free for it and the list.
const MIN_ROWS_FOR_CHART: u16 = 12;

pub(super) struct RecordsPage {
    recipe: Recipe,
    /// Counted from the latest game.
    selected: usize,
    /// The game that is being read for a review.
    reading: Option<Receiver<Result<SavedGame, StoreError>>>,
}

impl Page for RecordsPage {
    fn scope(&self) -> Scope {
        Scope::Records
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let count = context.records.stats.get(&self.recipe).map_or(0, |stats| stats.games.len());
        let mut recipes = context.records.stats.keys().copied();
        match input {
            Input::Select(row) => self.selected = row.min(count.saturating_sub(1)),
            Input::Command(Command::Left) => {
                self.show(
                    recipes.clone().rfind(|&other| other < self.recipe).or(recipes.next_back()),
                );
            }
            Input::Command(Command::Right | Command::Switch) => {
                self.show(recipes.clone().find(|&other| other > self.recipe).or(recipes.next()));
            }
            Input::Command(Command::Confirm | Command::Place | Command::Review) => {
                if let Some(game) = self.record(&context.records, self.selected) {
                    let (reply, reading) = mpsc::channel();
                    context.store(StoreRequest::ReadGame(game.id, reply));
                    self.reading = Some(reading);
                }
            }
            Input::Command(command) => match move_in_list(self.selected, count, command) {
                Some(row) => self.selected = row,
                None => return Transition::Ignored,
            },
            _ => return Transition::Ignored,
        }
        Transition::Stay
    }

    fn sync(&mut self, _: Duration, context: &mut Context) -> Transition {
        match self.reading.as_ref().and_then(|reading| reading.try_recv().ok()) {
            Some(Ok(game)) => match super::review(&game, true, context) {
                Some(page) => return Transition::Push(page),
                None => context.error("This game's board is damaged."),
            },
            Some(Err(error)) => context.error(error.0),
            None => {}
        }
        Transition::Stay
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let area =
            area.inner(Margin::new(1, 1)).centered_horizontally(Constraint::Length(MAX_WIDTH));
        let title = format!("‹ Records: {} {} ›", self.recipe.puzzle, self.recipe);
        let title =
            frame.line(area.x, area.y, &Line::styled(title, frame.theme.accent), area.width);
        frame.target(title, Target::Command(Command::Right));
        frame.target(Rect { width: 2, ..title }, Target::Command(Command::Left));

        let mut panel = Panel::new(frame, area.width);
        let stats = context.records.stats.get(&self.recipe);
        match stats {
            Some(stats) => write_figures(&mut panel, stats, self.recipe.puzzle, context),
            None if !context.records.is_loaded() => panel.dim("Reading…"),
            None if context.records.games.is_empty() => {
                panel.dim("No games yet. Finish one, and it shows here.");
            }
            None => panel.dim("No games of this kind yet. The arrows show the others."),
        }
        context.write_notice(&mut panel);
        let mut y = area.y + 2;
        for line in panel.lines.iter().take(usize::from(area.height / 2)) {
            frame.line(area.x, y, line, area.width);
            y += 1;
        }
        let Some(stats) = stats else { return };
        if stats.times.len() > 1 && area.bottom().saturating_sub(y) >= MIN_ROWS_FOR_CHART {
            let height = (area.height / 4).min(10);
            draw_chart(frame, Rect::new(area.x, y + 1, area.width, height), stats);
            y += height + 1;
        }
        let list = Rect::new(area.x, y + 1, area.width, area.bottom().saturating_sub(y));
        self.draw_games(frame, list, stats, context);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::new(&[Command::Left, Command::Right], "puzzle", 2),
            KeyHint::CHOOSE,
            KeyHint::new(&[Command::Confirm], "replay and review", 1),
            KeyHint::CLOSE,
            KeyHint::QUIT,
        ]
    }
}

impl RecordsPage {
    pub fn new(context: &mut Context) -> Self {
        context.read_records();
        Self { recipe: context.games.info().origin.recipe, selected: 0, reading: None }
    }

    fn show(&mut self, recipe: Option<Recipe>) {
        if let Some(recipe) = recipe {
            self.recipe = recipe;
            self.selected = 0;
        }
    }

    fn record<'a>(&self, records: &'a Records, row: usize) -> Option<&'a GameRecord> {
        let index = records.stats.get(&self.recipe)?.games.iter().nth_back(row)?;
        Some(&records.games[*index])
    }

    fn draw_games(
        &self,
        frame: &mut DrawContext,
        area: Rect,
        stats: &RecipeStats,
        context: &Context,
    ) {
        let theme = frame.theme;
        let Some(shown) = area.height.checked_sub(1).filter(|&shown| shown > 0) else { return };
        let indexes =
            window(frame.scroll.first_row, shown.into(), stats.games.len(), self.selected);
        frame.scroll.first_row = indexes.start;
        let mut rows = Vec::new();
        for (place, index) in area.rows().skip(1).zip(indexes) {
            let Some(game) = self.record(&context.records, index) else { break };
            let style = if index == self.selected {
                theme.selected
            } else if game.unranked().is_some() {
                theme.dim
            } else {
                Style::new()
            };
            rows.push(table_row(game_cells(game, context)).style(style));
            frame.target(place, Target::Row(index, Some(Command::Confirm)));
        }
        let score = if self.recipe.puzzle == PuzzleKind::Slide { "Par" } else { "Lifts" };
        let header = table_row(["When", "Time", "Moves", score, "Board", ""].map(String::from));
        let widths = [17, 8, 6, 6, 20].map(Constraint::Length);
        Table::new(rows, widths.into_iter().chain([Constraint::Fill(1)]))
            .header(header.style(theme.dim))
            .render(area.intersection(frame.buffer.area), frame.buffer);
    }
}

fn table_row([when, time, moves, score, board, note]: [String; 6]) -> Row<'static> {
    let figure = |text: String| Cell::new(Line::from(text).right_aligned());
    let (when, board) = (format!(" {when}"), format!("  {board}"));
    Row::new([when.into(), figure(time), figure(moves), figure(score), board.into(), note.into()])
}

fn game_cells(game: &GameRecord, context: &Context) -> [String; 6] {
    let when = context.zone.to_datetime(game.at);
    [
        format!("{} {:02}:{:02}", when.date(), when.hour(), when.minute()),
        game.time().map_or("gave up".into(), |ms| words::time(Some(ms))),
        game.moves.to_string(),
        match game.origin.recipe.puzzle {
            PuzzleKind::Slide => words::par(game.par),
            PuzzleKind::Blur => game.lifts.to_string(),
        },
        game.origin.source.label(),
        game.unranked().unwrap_or_default().into(),
    ]
}

fn write_figures(panel: &mut Panel, stats: &RecipeStats, kind: PuzzleKind, context: &Context) {
    let text =
        |average: Option<Average>| average.map_or(words::NONE.into(), |mean| mean.to_string());
    let average = |count, best| format!("{} (best {})", text(stats.average(count)), text(best));
    let mut figures = vec![("Best", words::time(stats.best))];
    if kind == PuzzleKind::Slide {
        let over = stats.over_par.map_or(words::NONE.into(), |over| format!("+{over}"));
        figures.push(("Fewest over par", over));
    }
    let (solved, played) = (grouped(stats.solved as u64), grouped(stats.games.len() as u64));
    figures.extend([
        ("Finished", format!("{solved} of {played}")),
        ("Daily streak", counted(context.records.streak(kind, context.today()), "day")),
        ("Average of 5", average(5, stats.best_of_5)),
        ("Average of 12", average(12, stats.best_of_12)),
    ]);
    let theme = panel.theme;
    panel.flow(figures.into_iter().map(|(label, value)| {
        let label = Span::styled(format!("{label} "), theme.dim);
        (vec![label, Span::styled(value + " ", theme.strong)], None)
    }));
}

/// The times of the games that count, oldest first. Where several share a column it has their mean.
fn draw_chart(frame: &mut DrawContext, area: Rect, stats: &RecipeStats) {
    const AXIS: u16 = 8;
    let theme = frame.theme;
    let bars = Rect { x: area.x + AXIS, width: area.width - AXIS, ..area };
    let chart = BarChart::new(bars, stats.times.len());
    let mean = |games: &[Option<u64>]| {
        let times = || games.iter().flatten().map(|&ms| u128::from(ms));
        times().sum::<u128>().checked_div(times().count() as u128).map(|mean| mean as u64)
    };
    let means: Vec<Option<u64>> =
        chart.columns().map(|(_, games)| mean(&stats.times[games])).collect();
    let most = means.iter().copied().max().flatten();
    let bar = |ms: u64| {
        let style = if Some(ms) == stats.best { theme.good } else { theme.accent };
        (ms as f64 / most.unwrap_or(1).max(1) as f64, style)
    };
    chart.draw(frame, means.iter().map(|mean| mean.map(bar)));
    for (x, _) in (bars.x..).zip(&means).filter(|(_, mean)| mean.is_none()) {
        frame.text(x, area.bottom() - 1, "×", theme.warn);
    }
    frame.text(area.x, area.y, &format!("{:>7}", words::time(most)), theme.dim);
    frame.text(bars.x - 2, area.bottom() - 1, "0", theme.dim);
}
