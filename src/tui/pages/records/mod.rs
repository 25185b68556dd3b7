//! The records of one recipe at a time: its bests, a chart, its games and its stages.

mod chart;
mod games;

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use chart::Measure;

use crate::game::{AVERAGE_SIZES, PuzzleKind, Recipe, RecipeStats, Records};
use crate::jobs::{GamesFor, Job, Jobs, PastGames, ReadGames, Response};
use crate::text::{counted, grouped};
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::slide::StageTable;
use crate::tui::state::Start;
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Panel, Target, cycle, figures};

const MAX_WIDTH: u16 = 140;
/// The chart is left out unless this many rows are free for it and the list.
const MIN_ROWS_FOR_CHART: u16 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Chart(Measure),
    /// Only Slide has it.
    Stages,
}

/// What a past game is being read for.
#[derive(Clone, Copy)]
enum Purpose {
    Review,
    Race,
}

pub(crate) struct RecordsPage {
    recipe: Recipe,
    tab: Tab,
    /// `Some` while that tab is shown.
    stages: Option<StageTable>,
    /// A game, counted from the latest.
    selected: usize,
    reading: Option<(Job<PastGames>, Purpose)>,
    /// The ids of the games deleted on this page, which undo restores.
    deleted: Vec<u64>,
}

impl Page for RecordsPage {
    fn scope(&self) -> Scope {
        Scope::Records
    }

    fn handle(&mut self, input: Input, view: &PageView, jobs: &mut Jobs) -> Handled {
        let mut recipes = view.records.stats.keys().copied();
        match input {
            Input::Command(Command::Left) => {
                let before =
                    recipes.clone().rfind(|&other| other < self.recipe).or(recipes.next_back());
                self.show(before.unwrap_or(self.recipe), self.tab, view.records, jobs);
            }
            Input::Command(Command::Right) => {
                let after = recipes.clone().find(|&other| other > self.recipe).or(recipes.next());
                self.show(after.unwrap_or(self.recipe), self.tab, view.records, jobs);
            }
            Input::Command(Command::Switch | Command::View) => {
                let tabs = self.tabs();
                let index = tabs.iter().position(|&tab| tab == self.tab).unwrap_or(0);
                self.show(self.recipe, tabs[cycle(index, 1, tabs.len())], view.records, jobs);
            }
            Input::Command(Command::New) => {
                let notice = Intent::Tell("A new session starts with your next game.".into());
                return Ok(Answer::all([Intent::NewSession, notice]));
            }
            _ => {
                return Ok(match &mut self.stages {
                    Some(stages) => stages.handle(input),
                    None => self.handle_in_list(input, view, jobs),
                });
            }
        }
        Ok(Answer::USED)
    }

    fn receive(&mut self, response: Response, jobs: &mut Jobs) -> Handled {
        match (response, &mut self.stages) {
            (Response::SampleStages(samples), Some(stages)) => stages.receive_samples(samples)?,
            (Response::ReadGames(past), Some(stages)) => stages.receive_solves(past.games, jobs),
            (Response::ReadGames(PastGames { mut games, .. }), None) => {
                let is_race = matches!(self.reading.take(), Some((_, Purpose::Race)));
                return Ok(match games.pop_if(|_| is_race) {
                    Some(game) => Answer::one(Start::Race(game)),
                    None => Intent::Review(games).into(),
                });
            }
            _ => return Ok(Answer::Ignored),
        }
        Ok(Answer::USED)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let area = Rect { y: area.y + 1, height: area.height - 1, ..area.inner(Margin::new(1, 0)) };
        let area = area.centered_horizontally(Constraint::Length(MAX_WIDTH));
        self.draw_title(frame, area);

        let mut panel = Panel::new(frame, area.width);
        let stats = view.records.stats.get(&self.recipe);
        match stats {
            _ if self.tab == Tab::Stages => {}
            Some(stats) => write_figures(&mut panel, stats, self.recipe.kind(), view),
            None if !view.records.is_loaded() => panel.dim("Reading…"),
            None if view.records.stats.is_empty() => {
                panel.dim("No games yet. Finish one, and it shows here.")
            }
            None => panel.dim("No games of this kind yet. Go left or right for the others."),
        }
        panel.notice();
        let height = panel.lines.len().min(usize::from(area.height / 2)) as u16;
        let rows = [Constraint::Length(1), Constraint::Length(height), Constraint::Fill(1)];
        let [_, figures, rest] = area.layout(&Layout::vertical(rows).spacing(1));
        for (row, line) in figures.rows().zip(&panel.lines) {
            frame.line(row.x, row.y, line, row.width);
        }
        match (self.tab, stats) {
            (Tab::Stages, _) => {
                let below = figures.union(rest);
                let below = Rect {
                    y: below.y + height,
                    height: below.height.saturating_sub(height),
                    ..below
                };
                if let Some(stages) = &self.stages {
                    stages.draw(frame, below);
                }
            }
            (Tab::Chart(measure), Some(stats)) => {
                let has_chart = stats.times.len() > 1 && rest.height >= MIN_ROWS_FOR_CHART;
                let chart_height = if has_chart { rest.height / 2 } else { 0 };
                let [top, list] =
                    rest.layout(&Layout::vertical([chart_height.into(), Constraint::Fill(1)]));
                chart::draw(frame, top, measure, view.records.games_of(self.recipe));
                games::draw(frame, list, self.recipe, self.selected, view);
            }
            (Tab::Chart(_), None) => {}
        }
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        let is_list = self.stages.is_none();
        let has_rows = !is_list || view.records.games_of(self.recipe).len() > 0;
        let hints = [
            (
                view.records.stats.keys().any(|&other| other != self.recipe),
                KeyHint::new(&[Command::Left, Command::Right], "puzzle", 3),
            ),
            (
                self.tabs().len() > 1,
                KeyHint::new(
                    &[Command::Switch],
                    view.appearance.theme.wording("view", "next chart"),
                    2,
                ),
            ),
            (has_rows, KeyHint::new(&[Command::Up, Command::Down], "choose", 6)),
            (
                has_rows,
                KeyHint::new(&[Command::Confirm], if is_list { "review" } else { "practise" }, 1),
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
    pub fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            tab: Tab::Chart(Measure::Time),
            stages: None,
            selected: 0,
            reading: None,
            deleted: Vec::new(),
        }
    }

    pub fn on_stages(recipe: Recipe, records: &Records, jobs: &mut Jobs) -> Self {
        let mut page = Self::new(recipe);
        page.show(recipe, Tab::Stages, records, jobs);
        page
    }

    fn tabs(&self) -> &'static [Tab] {
        match self.recipe.kind() {
            PuzzleKind::Slide => &[
                Tab::Chart(Measure::Time),
                Tab::Stages,
                Tab::Chart(Measure::Moves),
                Tab::Chart(Measure::Pace),
            ],
            PuzzleKind::Blur => &[Tab::Chart(Measure::Time)],
        }
    }

    fn show(&mut self, recipe: Recipe, tab: Tab, records: &Records, jobs: &mut Jobs) {
        (self.recipe, self.selected, self.reading) = (recipe, 0, None);
        self.tab = if self.tabs().contains(&tab) { tab } else { Tab::Chart(Measure::Time) };
        self.stages = (self.tab == Tab::Stages).then(|| StageTable::new(recipe, records, jobs));
    }

    fn handle_in_list(&mut self, input: Input, view: &PageView, jobs: &mut Jobs) -> Answer {
        let mut games = view.records.games_of(self.recipe).map(|game| game.id);
        let (rows, chosen) = (games.len(), games.nth_back(self.selected));
        let mut read = |id, purpose| {
            self.reading = Some((
                jobs.start(ReadGames { ids: vec![id], asker: GamesFor::RecordsPage }),
                purpose,
            ));
            Answer::USED
        };
        match (input, chosen) {
            (Input::Command(Command::Confirm | Command::Act | Command::Review), Some(id)) => {
                read(id, Purpose::Review)
            }
            (Input::Command(Command::Restart), Some(id)) => read(id, Purpose::Race),
            (Input::Command(Command::Review), None) => Answer::USED,
            (Input::Command(Command::Lift), Some(id)) => {
                self.deleted.push(id);
                self.selected = self.selected.min(rows.saturating_sub(2));
                let notice =
                    format!("The game is deleted. {} brings it back.", view.key(Command::Undo));
                Answer::all([Intent::DeleteRecord(id), Intent::Tell(notice)])
            }
            (Input::Command(Command::Undo), _) => match self.deleted.pop() {
                Some(id) => Intent::RestoreRecord(id).into(),
                None => Answer::tell("There is nothing to undo."),
            },
            _ => Answer::used_if(input.select_in_list(&mut self.selected, rows)),
        }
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
                Tab::Stages => "Stages",
            };
            Span::styled(
                format!(" {name} "),
                if tab == self.tab { theme.selected } else { theme.dim },
            )
        };
        let tabs: Line = self.tabs().iter().map(tab).collect();
        // Where they do not fit beside the title, they take the empty line under it.
        let x = area.right().saturating_sub(tabs.width() as u16);
        let (x, y) = if x > title.right() { (x, area.y) } else { (area.x, area.y + 1) };
        let place = frame.line(x, y, &tabs, area.right() - x);
        frame.target(place, Target::Command(Command::Switch));
    }
}

fn write_figures(panel: &mut Panel, stats: &RecipeStats, kind: PuzzleKind, view: &PageView) {
    let mut figures = vec![("Best".to_owned(), figures::time(stats.bests.single))];
    if let Some(over) = stats.over_par {
        figures.push(("Fewest moves over par".into(), over.to_string()));
    }
    let (solved, played) = (grouped(stats.solved as u64), grouped(stats.games.len() as u64));
    figures.push(("Finished".into(), format!("{solved} of {played}")));
    figures.push((
        "Daily streak".into(),
        counted(view.records.streak(kind, view.clock.today()), "day"),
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
