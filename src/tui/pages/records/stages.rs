//! The mean time and waste of each stage, and practice on one of them.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line as TextLine;

use crate::game::slide::{StageMeans, StageSample, stage_means, start_stage_samples, worst_stage};
use crate::game::{Job, Mode, PuzzleKind, Recipe};
use crate::slide::Line;
use crate::tui::context::{Context, RECENT_SOLVES};
use crate::tui::keys::Command;
use crate::tui::widgets::{DrawContext, Panel, Target, window, words};

/// The shorter of the two spans that means are taken over.
const FEW_SOLVES: usize = 12;
/// The lines round the rows of the table.
const OTHER_LINES: u16 = 7;

#[derive(Default)]
pub(super) struct StageTable {
    /// The recipe and the number of games that the figures are for.
    source: Option<(Recipe, usize)>,
    job: Option<Job<Vec<Vec<StageSample>>>>,
    /// Over the last few solves, and over all the recent ones.
    means: [BTreeMap<Line, StageMeans>; 2],
}

impl StageTable {
    pub fn sync(&mut self, recipe: Recipe, context: &mut Context) {
        let source = Some((recipe, context.records.games_of(recipe).len()));
        if self.source != source {
            *self = Self::default();
            context.read_recent_solves(recipe);
            if let Some(solves) = context.recent_solves.timelines(recipe, &context.records) {
                self.source = source;
                self.job = Some(start_stage_samples(solves, &mut context.jobs));
            }
        }
        match Job::take_latest(&mut self.job) {
            Some(Ok(solves)) => {
                self.means = [FEW_SOLVES, RECENT_SOLVES]
                    .map(|count| stage_means(&solves[..count.min(solves.len())]));
            }
            Some(Err(reason)) => context.error(reason),
            None => {}
        }
    }

    /// The stages that the player has had, or with no solves those of a game by rows.
    pub fn lines(&self, recipe: Recipe) -> Vec<Line> {
        if self.means[1].is_empty() {
            return Line::by_rows(recipe.size()).collect();
        }
        self.means[1].keys().copied().collect()
    }

    pub fn practise(&self, recipe: Recipe, row: usize, context: &mut Context) {
        if let Some(&line) = self.lines(recipe).get(row) {
            let plain = Recipe::plain(PuzzleKind::Slide, Some(line.area.board_size()));
            context.deal(Recipe { mode: Mode::Practice(line), ..plain }, None);
        }
    }

    /// The first `taken` rows of the area hold something else.
    pub fn draw(
        &self,
        frame: &mut DrawContext,
        area: Rect,
        taken: u16,
        recipe: Recipe,
        selected: usize,
    ) {
        let area = Rect { y: area.y + taken, height: area.height.saturating_sub(taken), ..area };
        let mut panel = Panel::new(frame, area.width);
        let theme = frame.theme;
        match worst_stage(&self.means[1]) {
            Some(sentence) => panel.text(&sentence, theme.strong),
            None if self.job.is_some() || self.source.is_none() => {
                panel.dim("Reading your solves…")
            }
            None => panel.dim("Solve a few boards with no help, and your stages show here."),
        }
        panel.gap();
        let [few, many] = [FEW_SOLVES, RECENT_SOLVES].map(|count| format!("Last {count} solves"));
        panel.lines.push(TextLine::styled(format!("{:<26}{few:>25}{many:>25}", ""), theme.dim));
        let figures =
            |[time, wasted, paused]: [&str; 3]| format!("{time:>10}{wasted:>7}{paused:>8}");
        let header = figures(["Time", "Wasted", "Pauses"]);
        panel
            .lines
            .push(TextLine::styled(format!("{:<21}Count{header}{header}", " Stage"), theme.dim));

        let lines = self.lines(recipe);
        let shown = area.height.saturating_sub(OTHER_LINES).max(1).into();
        for index in window(0, shown, lines.len(), selected) {
            let cells = self.means.each_ref().map(|means| match means.get(&lines[index]) {
                Some(stage) => figures([
                    &words::seconds(stage.time),
                    &format!("{:.1}", stage.wasted),
                    &words::seconds(stage.paused),
                ]),
                None => figures([words::NONE; 3]),
            });
            let count = self.means[1].get(&lines[index]).map_or(0, |stage| stage.count);
            let style = if index == selected { theme.selected } else { Style::new() };
            panel.lines.push(TextLine::styled(
                format!(" {:<21}{count:>4}{}", label(lines[index]), cells.concat()),
                style,
            ));
            panel.target(1, 0, panel.width, Target::Row(index, Some(Command::Confirm)));
        }
        panel.gap();
        let key = panel.keymap.label(Command::Confirm);
        panel.dim(&format!(
            "Choose a stage, and {key} practises it. Wasted moves are those over its par."
        ));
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
    format!("{}: {named}", words::capitalized(&line.name()))
}
