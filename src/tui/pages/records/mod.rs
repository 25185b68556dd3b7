//! The records of one recipe at a time: its bests, a chart, its games and its stages.

mod chart;
mod games;
mod stages;

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use chart::Measure;
use stages::StageTable;

use crate::game::{AVERAGE_SIZES, Entry, PuzzleKind, Recipe, RecipeStats, SavedGame};
use crate::store::StoreRequest;
use crate::text::{counted, grouped};
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Panel, Target, cycle, move_in_list, words};

const MAX_WIDTH: u16 = 140;
/// The chart is left out unless this many rows are free for it and the list.
const MIN_ROWS_FOR_CHART: u16 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    Chart(Measure),
    Stages,
}

pub(super) struct RecordsPage {
    recipe: Recipe,
    view: View,
    /// A game, counted from the latest, or a stage.
    selected: usize,
    stages: StageTable,
    /// The game that is being read for a review.
    reading: Option<Receiver<Vec<SavedGame>>>,
    /// The ids of the games deleted on this page, which undo restores.
    deleted: Vec<u64>,
}

impl Page for RecordsPage {
    fn scope(&self) -> Scope {
        Scope::Records
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match input {
            Input::Select(row) => self.selected = row.min(self.rows(context).saturating_sub(1)),
            Input::Command(command) => return self.handle_command(command, context),
            _ => return Transition::Ignored,
        }
        Transition::Stay
    }

    fn sync(&mut self, _: Duration, context: &mut Context) -> Transition {
        if self.view == View::Stages {
            self.stages.sync(self.recipe, context);
        }
        if let Some(games) = self.reading.as_ref().and_then(|reading| reading.try_recv().ok()) {
            self.reading = None;
            match games.last().and_then(|game| super::review(game, true, context)) {
                Some(page) => return Transition::Push(page),
                None => context.error("The moves of this game cannot be read."),
            }
        }
        Transition::Stay
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let area = Rect { y: area.y + 1, height: area.height - 1, ..area.inner(Margin::new(1, 0)) };
        let area = area.centered_horizontally(Constraint::Length(MAX_WIDTH));
        self.draw_title(frame, area);

        let mut panel = Panel::new(frame, area.width);
        let stats = context.records.stats.get(&self.recipe);
        match stats {
            _ if self.view == View::Stages => {}
            Some(stats) => write_figures(&mut panel, stats, self.recipe.puzzle, context),
            None if !context.records.is_loaded() => panel.dim("Reading…"),
            None if context.records.stats.is_empty() => {
                panel.dim("No games yet. Finish one, and it shows here.")
            }
            None => {
                panel.dim("No games of this kind yet. The left and right arrows show the others.")
            }
        }
        context.write_notice(&mut panel);
        let height = panel.lines.len().min(usize::from(area.height / 2)) as u16;
        let rows = [Constraint::Length(1), Constraint::Length(height), Constraint::Fill(1)];
        let [_, figures, rest] = area.layout(&Layout::vertical(rows).spacing(1));
        for (row, line) in figures.rows().zip(&panel.lines) {
            frame.line(row.x, row.y, line, row.width);
        }
        match (self.view, stats) {
            (View::Stages, _) => {
                self.stages.draw(frame, figures.union(rest), height, self.recipe, self.selected)
            }
            (View::Chart(measure), Some(stats)) => {
                let has_chart = stats.times.len() > 1 && rest.height >= MIN_ROWS_FOR_CHART;
                let chart_height = if has_chart { rest.height / 2 } else { 0 };
                let [top, list] =
                    rest.layout(&Layout::vertical([chart_height.into(), Constraint::Fill(1)]));
                chart::draw(frame, top, measure, context.records.games_of(self.recipe));
                games::draw(frame, list, self.recipe, self.selected, context);
            }
            (View::Chart(_), None) => {}
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let has_rows = self.rows(context) > 0;
        let is_list = self.view != View::Stages;
        let hints = [
            (
                context.records.stats.keys().any(|&other| other != self.recipe),
                KeyHint::new(&[Command::Left, Command::Right], "puzzle", 3),
            ),
            (self.views().len() > 1, KeyHint::new(&[Command::Switch], "view", 2)),
            (has_rows, KeyHint::new(&[Command::Up, Command::Down], "choose", 6)),
            (
                has_rows,
                KeyHint::new(&[Command::Confirm], if is_list { "review" } else { "practise" }, 1),
            ),
            (has_rows && is_list, KeyHint::new(&[Command::Delete], "delete", 4)),
            (!self.deleted.is_empty(), KeyHint::new(&[Command::Undo], "undo", 1)),
            (
                self.recipe.puzzle == PuzzleKind::Slide && has_rows,
                KeyHint::new(&[Command::NewSitting], "new sitting", 5),
            ),
            (true, KeyHint::CLOSE),
        ];
        KeyHint::that_apply(hints)
    }
}

impl RecordsPage {
    pub fn new(context: &mut Context) -> Self {
        context.read_records();
        Self {
            recipe: context.games.info().origin.recipe,
            view: View::Chart(Measure::Time),
            selected: 0,
            stages: StageTable::default(),
            reading: None,
            deleted: Vec::new(),
        }
    }

    /// It opens on the stages of the board size on screen.
    pub fn on_stages(context: &mut Context) -> Self {
        let recipe = Recipe::plain(PuzzleKind::Slide, Some(context.games.slide.board().size()));
        Self { recipe, view: View::Stages, ..Self::new(context) }
    }

    fn views(&self) -> &'static [View] {
        const VIEWS: [View; 4] = [
            View::Chart(Measure::Time),
            View::Stages,
            View::Chart(Measure::Moves),
            View::Chart(Measure::Pace),
        ];
        if self.recipe.puzzle == PuzzleKind::Slide { &VIEWS } else { &VIEWS[..1] }
    }

    fn rows(&self, context: &Context) -> usize {
        match self.view {
            View::Stages => self.stages.lines(self.recipe).len(),
            View::Chart(_) => context.records.games_of(self.recipe).len(),
        }
    }

    fn handle_command(&mut self, command: Command, context: &mut Context) -> Transition {
        let mut recipes = context.records.stats.keys().copied();
        let game = context.records.games_of(self.recipe).nth_back(self.selected);
        let game_id = game.filter(|_| self.view != View::Stages).map(|game| game.id);
        let at = context.wall_clock;
        match (command, game_id) {
            (Command::Left, _) => {
                self.show(
                    recipes.clone().rfind(|&other| other < self.recipe).or(recipes.next_back()),
                );
            }
            (Command::Right, _) => {
                self.show(recipes.clone().find(|&other| other > self.recipe).or(recipes.next()))
            }
            (Command::Switch | Command::View, _) => {
                let index = self.views().iter().position(|&view| view == self.view).unwrap_or(0);
                self.view = self.views()[cycle(index, 1, self.views().len())];
                self.selected = 0;
            }
            (Command::Confirm | Command::Place, _) if self.view == View::Stages => {
                self.stages.practise(self.recipe, self.selected, context);
            }
            (Command::Confirm | Command::Place | Command::Review, Some(id)) => {
                let (reply, reading) = mpsc::channel();
                context.store(StoreRequest::ReadGames(vec![id], reply));
                self.reading = Some(reading);
            }
            (Command::Review, None) => {}
            (Command::Delete, Some(id)) => {
                context.add_to_history(Entry::Deleted { id, at });
                self.deleted.push(id);
                self.selected = self.selected.min(self.rows(context).saturating_sub(1));
                let key = context.appearance.keymap.label(Command::Undo);
                context.info(format!("The game is deleted. {key} brings it back."));
            }
            (Command::Undo, _) => match self.deleted.pop() {
                Some(id) => context.add_to_history(Entry::Restored { id, at }),
                None => context.info("There is nothing to undo."),
            },
            (Command::NewSitting, _) => {
                context.add_to_history(Entry::Sitting { at });
                context.info("A new sitting starts with your next game.");
            }
            _ => match move_in_list(self.selected, self.rows(context), command) {
                Some(row) => self.selected = row,
                None => return Transition::Ignored,
            },
        }
        Transition::Stay
    }

    fn show(&mut self, recipe: Option<Recipe>) {
        if let Some(recipe) = recipe {
            self.recipe = recipe;
            self.selected = 0;
        }
        if !self.views().contains(&self.view) {
            self.view = self.views()[0];
        }
    }

    fn draw_title(&self, frame: &mut DrawContext, area: Rect) {
        let theme = frame.theme;
        let title = format!("‹ Records: {} {} ›", self.recipe.puzzle, self.recipe);
        let title = frame.line(area.x, area.y, &Line::styled(title, theme.accent), area.width);
        frame.target(title, Target::Command(Command::Right));
        frame.target(Rect { width: 2, ..title }, Target::Command(Command::Left));
        let tab = |&view: &View| {
            let name = match view {
                View::Chart(measure) => measure.name(),
                View::Stages => "Stages",
            };
            Span::styled(
                format!(" {name} "),
                if view == self.view { theme.selected } else { theme.dim },
            )
        };
        let tabs: Line = self.views().iter().map(tab).collect();
        let x = area.right().saturating_sub(tabs.width() as u16).max(title.right() + 1);
        let place = frame.line(x, area.y, &tabs, area.right().saturating_sub(x));
        frame.target(place, Target::Command(Command::Switch));
    }
}

fn write_figures(panel: &mut Panel, stats: &RecipeStats, kind: PuzzleKind, context: &Context) {
    let mut figures = vec![("Best".to_owned(), words::time(stats.bests.single))];
    if let Some(over) = stats.over_par {
        figures.push(("Fewest moves over par".into(), over.to_string()));
    }
    let (solved, played) = (grouped(stats.solved as u64), grouped(stats.games.len() as u64));
    figures.push(("Finished".into(), format!("{solved} of {played}")));
    figures.push((
        "Daily streak".into(),
        counted(context.records.streak(kind, context.today()), "day"),
    ));
    for (size, best) in AVERAGE_SIZES.into_iter().zip(stats.bests.averages) {
        if let Some(average) = stats.average(size) {
            figures.push((
                format!("Average of {size}"),
                format!("{average} (best {})", words::time(best)),
            ));
        }
    }
    let theme = panel.theme;
    panel.flow(figures.into_iter().map(|(label, value)| {
        (vec![Span::styled(label + " ", theme.dim), Span::styled(value, theme.strong)], None)
    }));
}
