//! The records of one recipe at a time: its bests, a chart, its games and its stages.

mod chart;
mod games;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use chart::Measure;

use crate::game::{AVERAGE_SIZES, Entry, Job, JobNews, PuzzleKind, Recipe, RecipeStats, SavedGame};
use crate::text::{counted, grouped};
use crate::tui::context::{Context, Handled, Input, Page, RecordsTab, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Panel, Target, cycle, figures};

const MAX_WIDTH: u16 = 140;
/// The chart is left out unless this many rows are free for it and the list.
const MIN_ROWS_FOR_CHART: u16 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Chart(Measure),
    /// The puzzle's own.
    Own,
}

pub(crate) struct RecordsPage {
    recipe: Recipe,
    tab: Tab,
    own_tab: Option<Box<dyn RecordsTab>>,
    /// A game, counted from the latest.
    selected: usize,
    /// The game that is being read for a review.
    reading: Job<Vec<SavedGame>>,
    /// It is to be raced instead.
    is_for_race: bool,
    /// The ids of the games deleted on this page, which undo restores.
    deleted: Vec<u64>,
}

impl Page for RecordsPage {
    fn scope(&self) -> Scope {
        Scope::Records
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        let mut recipes = context.records.stats.keys().copied();
        match input {
            Input::Command(Command::Left) => {
                let before =
                    recipes.clone().rfind(|&other| other < self.recipe).or(recipes.next_back());
                self.show(before.unwrap_or(self.recipe), self.tab, context);
            }
            Input::Command(Command::Right) => {
                let after = recipes.clone().find(|&other| other > self.recipe).or(recipes.next());
                self.show(after.unwrap_or(self.recipe), self.tab, context);
            }
            Input::Command(Command::Switch | Command::View) => {
                let tabs = self.tabs();
                let index = tabs.iter().position(|&tab| tab == self.tab).unwrap_or(0);
                self.show(self.recipe, tabs[cycle(index, 1, tabs.len())], context);
            }
            Input::Command(Command::New) => {
                context.add_to_history(|at| Entry::Session { at });
                context.info("A new session starts with your next game.");
            }
            _ => match (self.tab, &mut self.own_tab) {
                (Tab::Own, Some(tab)) => return tab.handle(input, context),
                _ => return Ok(self.handle_in_list(input, context)),
            },
        }
        Ok(Transition::Stay)
    }

    fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> Handled {
        if let Some(tab) = &mut self.own_tab {
            tab.receive(news, context)?;
        }
        let Some(mut games) = self.reading.take(news)? else { return Ok(Transition::Stay) };
        match games.pop_if(|_| self.is_for_race) {
            Some(game) => Ok(context.race(game)),
            None => super::review(&games, true, context),
        }
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let area = Rect { y: area.y + 1, height: area.height - 1, ..area.inner(Margin::new(1, 0)) };
        let area = area.centered_horizontally(Constraint::Length(MAX_WIDTH));
        self.draw_title(frame, area);

        let mut panel = Panel::new(frame, area.width);
        let stats = context.records.stats.get(&self.recipe);
        match stats {
            _ if self.tab == Tab::Own => {}
            Some(stats) => write_figures(&mut panel, stats, self.recipe.kind(), context),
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
        match (self.tab, stats) {
            (Tab::Own, _) => {
                let below = figures.union(rest);
                let below = Rect {
                    y: below.y + height,
                    height: below.height.saturating_sub(height),
                    ..below
                };
                self.own_tab.iter().for_each(|tab| tab.draw(frame, below));
            }
            (Tab::Chart(measure), Some(stats)) => {
                let has_chart = stats.times.len() > 1 && rest.height >= MIN_ROWS_FOR_CHART;
                let chart_height = if has_chart { rest.height / 2 } else { 0 };
                let [top, list] =
                    rest.layout(&Layout::vertical([chart_height.into(), Constraint::Fill(1)]));
                chart::draw(frame, top, measure, context.records.games_of(self.recipe));
                games::draw(frame, list, self.recipe, self.selected, context);
            }
            (Tab::Chart(_), None) => {}
        }
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let own_tab = self.own_tab.as_ref().filter(|_| self.tab == Tab::Own);
        let is_list = own_tab.is_none();
        let has_rows = !is_list || context.records.games_of(self.recipe).len() > 0;
        let hints = [
            (
                context.records.stats.keys().any(|&other| other != self.recipe),
                KeyHint::new(&[Command::Left, Command::Right], "puzzle", 3),
            ),
            (self.tabs().len() > 1, KeyHint::new(&[Command::Switch], "view", 2)),
            (has_rows, KeyHint::new(&[Command::Up, Command::Down], "choose", 6)),
            (
                has_rows,
                KeyHint::new(
                    &[Command::Confirm],
                    own_tab.map_or("review", |tab| tab.confirm_word()),
                    1,
                ),
            ),
            (has_rows && is_list, KeyHint::new(&[Command::Restart], "race", 2)),
            (has_rows && is_list, KeyHint::new(&[Command::Lift], "delete", 4)),
            (!self.deleted.is_empty(), KeyHint::new(&[Command::Undo], "undo", 1)),
            (
                self.recipe.kind().has_par() && has_rows,
                KeyHint::new(&[Command::New], "new session", 5),
            ),
            (true, KeyHint::CLOSE),
        ];
        KeyHint::that_apply(hints)
    }
}

impl RecordsPage {
    pub fn new(context: &mut Context) -> Self {
        Self::on(context.games.info().origin.recipe, Tab::Chart(Measure::Time), context)
    }

    /// It opens on the puzzle's own tab.
    pub fn on_own_tab(recipe: Recipe, context: &mut Context) -> Self {
        Self::on(recipe, Tab::Own, context)
    }

    fn on(recipe: Recipe, tab: Tab, context: &mut Context) -> Self {
        context.read_records();
        let mut page = Self {
            recipe,
            tab,
            own_tab: None,
            selected: 0,
            reading: Job::NotAsked,
            is_for_race: false,
            deleted: Vec::new(),
        };
        page.show(recipe, tab, context);
        page
    }

    fn tabs(&self) -> Vec<Tab> {
        let of_moves = [Tab::Chart(Measure::Moves), Tab::Chart(Measure::Pace)];
        let mut tabs = vec![Tab::Chart(Measure::Time)];
        tabs.extend(self.own_tab.as_ref().map(|_| Tab::Own));
        tabs.extend(of_moves.into_iter().filter(|_| self.recipe.kind().has_par()));
        tabs
    }

    fn show(&mut self, recipe: Recipe, tab: Tab, context: &mut Context) {
        (self.recipe, self.selected) = (recipe, 0);
        self.own_tab = context.ui_of(recipe.kind()).records_tab();
        self.tab = if self.tabs().contains(&tab) { tab } else { Tab::Chart(Measure::Time) };
        if let (Tab::Own, Some(own)) = (self.tab, &mut self.own_tab) {
            own.show(recipe, context);
        }
    }

    fn handle_in_list(&mut self, input: Input, context: &mut Context) -> Transition {
        let mut games = context.records.games_of(self.recipe).map(|game| game.id);
        let (rows, chosen) = (games.len(), games.nth_back(self.selected));
        drop(games);
        match (input, chosen) {
            (
                Input::Command(
                    command
                    @ (Command::Confirm | Command::Act | Command::Review | Command::Restart),
                ),
                Some(id),
            ) => {
                self.is_for_race = command == Command::Restart;
                self.reading = context.read_games(vec![id]);
            }
            (Input::Command(Command::Review | Command::Restart), None) => {}
            (Input::Command(Command::Lift), Some(id)) => {
                context.add_to_history(|at| Entry::Deleted { id, at });
                self.deleted.push(id);
                self.selected = self.selected.min(rows.saturating_sub(2));
                context.info(format!(
                    "The game is deleted. {} brings it back.",
                    context.key(Command::Undo)
                ));
            }
            (Input::Command(Command::Undo), _) => match self.deleted.pop() {
                Some(id) => context.add_to_history(|at| Entry::Restored { id, at }),
                None => context.info("There is nothing to undo."),
            },
            _ => return input.select_in_list(&mut self.selected, rows),
        }
        Transition::Stay
    }

    fn draw_title(&self, frame: &mut DrawContext, area: Rect) {
        let theme = frame.theme;
        let title = format!("‹ Records: {} {} ›", self.recipe.kind(), self.recipe);
        let title = frame.line(area.x, area.y, &Line::styled(title, theme.accent), area.width);
        frame.target(title, Target::Command(Command::Right));
        frame.target(Rect { width: 2, ..title }, Target::Command(Command::Left));
        let tab = |&tab: &Tab| {
            let name = match tab {
                Tab::Chart(measure) => measure.name(),
                Tab::Own => self.own_tab.as_ref().map_or("", |tab| tab.name()),
            };
            Span::styled(
                format!(" {name} "),
                if tab == self.tab { theme.selected } else { theme.dim },
            )
        };
        let tabs: Line = self.tabs().iter().map(tab).collect();
        let x = area.right().saturating_sub(tabs.width() as u16).max(title.right() + 1);
        let place = frame.line(x, area.y, &tabs, area.right().saturating_sub(x));
        frame.target(place, Target::Command(Command::Switch));
    }
}

fn write_figures(panel: &mut Panel, stats: &RecipeStats, kind: PuzzleKind, context: &Context) {
    let mut figures = vec![("Best".to_owned(), figures::time(stats.bests.single))];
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
                format!("{average} (best {})", figures::time(best)),
            ));
        }
    }
    let theme = panel.theme;
    panel.flow(figures.into_iter().map(|(label, value)| {
        (vec![Span::styled(label + " ", theme.dim), Span::styled(value, theme.strong)], None)
    }));
}
