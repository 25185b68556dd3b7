//! The mean time and waste of each stage, and practice on one of them.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line as TextLine;

use crate::game::analysis::{
    RECENT_SOLVES, StageMeans, StageSample, recent_solves, stage_means, worst_stage,
};
use crate::game::puzzles::slide::{Mode, SlideRecipe};
use crate::game::{Recipe, Records, SavedGame};
use crate::jobs::{GamesFor, Job, Jobs, PastGames, Progress, ReadGames, SampleStages};
use crate::slide::Line;
use crate::tui::input::Input;
use crate::tui::page::Answer;
use crate::tui::state::Start;

use crate::tui::keys::Command;
use crate::tui::widgets::{DrawContext, Panel, Target, figures, window};

/// The shorter of the two spans that means are taken over.
const FEW_SOLVES: usize = 12;
/// The lines round the rows of the table.
const OTHER_LINES: u16 = 7;
const FULL_WIDTH: u16 = 76;

#[derive(Default)]
pub(in crate::tui) struct StageTable {
    /// The stages that the player has had, or with no solves those of a game by rows.
    lines: Vec<Line>,
    selected: usize,
    /// The solves that the figures are for, newest first.
    ids: Vec<u64>,
    reading: Job<PastGames>,
    samples: Job<Vec<Vec<StageSample>>>,
    /// Over the last few solves, and over all the recent ones.
    means: [BTreeMap<Line, StageMeans>; 2],
}

impl StageTable {
    pub fn new(recipe: Recipe, records: &Records, jobs: &mut Jobs) -> Self {
        let ids: Vec<u64> = recent_solves(recipe, records).collect();
        let reading = jobs.start(ReadGames { ids: ids.clone(), asker: GamesFor::RecordsPage });
        Self { lines: Line::by_rows(recipe.size()).collect(), ids, reading, ..Self::default() }
    }

    pub fn handle(&mut self, input: Input) -> Answer {
        match self.lines.get(self.selected) {
            Some(&line) if input.is_confirm() => {
                let is_for_speed =
                    self.means[1].get(&line).is_some_and(StageMeans::loses_to_pauses);
                let mode =
                    if is_for_speed { Mode::SpeedPractice(line) } else { Mode::Practice(line) };
                let recipe = SlideRecipe::in_mode(mode, line.area.board_size()).into();
                Answer::one(Start::Deal { recipe, source: None })
            }
            _ => Answer::used_if(input.select_in_list(&mut self.selected, self.lines.len())),
        }
    }

    pub fn receive_solves(&mut self, mut solves: Vec<SavedGame>, jobs: &mut Jobs) {
        self.reading = Job::NotAsked;
        solves.sort_by_key(|game| self.ids.iter().position(|&id| id == game.id));
        self.samples = jobs.start(SampleStages(solves));
    }

    pub fn receive_samples(
        &mut self,
        samples: Progress<Vec<Vec<StageSample>>>,
    ) -> anyhow::Result<()> {
        self.samples.update(samples)?;
        let solves = self.samples.result().map_or(&[][..], Vec::as_slice);
        self.means = [FEW_SOLVES, RECENT_SOLVES]
            .map(|count| stage_means(&solves[..count.min(solves.len())]));
        if !self.means[1].is_empty() {
            self.lines = self.means[1].keys().copied().collect();
            self.selected = self.selected.min(self.lines.len() - 1);
        }
        Ok(())
    }

    pub fn draw(&self, frame: &mut DrawContext, area: Rect) {
        let mut panel = Panel::new(frame, area.width);
        let theme = frame.theme;
        match worst_stage(&self.means[1]) {
            Some(sentence) => panel.text(&sentence, theme.strong),
            None if self.reading.is_running() || self.samples.is_running() => {
                panel.dim("Reading your solves…")
            }
            None => panel.dim("Solve a few boards with no help, and your stages show here."),
        }
        panel.gap();
        let [few, many] = [FEW_SOLVES, RECENT_SOLVES].map(|count| format!("Last {count} solves"));
        // A narrow window has room for one span, and for no count.
        let is_wide = area.width >= FULL_WIDTH;
        let row = |label: &str, count: &str, [few, many]: [String; 2]| {
            if is_wide {
                format!(" {label:<20}{count:>5}{few:>25}{many:>25}")
            } else {
                format!(" {label:<18}{many:>22}")
            }
        };
        let columns = |[time, wasted, paused]: [&str; 3]| format!("{time}{wasted:>7}{paused:>8}");
        let header = columns(["Time", "Wasted", "Pauses"]);
        panel.lines.push(TextLine::styled(row("", "", [few, many]), theme.dim));
        panel
            .lines
            .push(TextLine::styled(row("Stage", "Count", [header.clone(), header]), theme.dim));
        let (lines, selected) = (&self.lines, self.selected);
        let shown = area.height.saturating_sub(OTHER_LINES).max(1).into();
        for index in window(0, shown, lines.len(), selected) {
            let cells = self.means.each_ref().map(|means| match means.get(&lines[index]) {
                Some(stage) => columns([
                    &figures::seconds(stage.time),
                    &format!("{:.1}", stage.wasted),
                    &figures::seconds(stage.paused),
                ]),
                None => columns([figures::NONE; 3]),
            });
            let count = self.means[1].get(&lines[index]).map_or(0, |stage| stage.count);
            let style = if index == selected { theme.selected } else { Style::new() };
            panel.lines.push(TextLine::styled(
                row(&label(lines[index]), &count.to_string(), cells),
                style,
            ));
            panel.target(1, 0, panel.width, Target::Row(index, Some(Command::Confirm)));
        }
        panel.gap();
        panel.dim("Choose a stage to practise it. Wasted moves are those over its par.");
        panel.draw(frame, area);
    }
}

/// `Row 2: 5-8` or `Column 1: 5 9 13`. Two games may give one name to different tiles.
fn label(line: Line) -> String {
    let tiles = line.tiles();
    let named = match tiles[..] {
        [first, second, third] if second > first + 1 => format!("{first} {second} {third}"),
        [first, second, .., last] if second > first + 1 => format!("{first} {second}…{last}"),
        _ => format!("{}-{}", tiles[0], tiles[tiles.len() - 1]),
    };
    format!("{}: {named}", figures::capitalized(&line.name()))
}
