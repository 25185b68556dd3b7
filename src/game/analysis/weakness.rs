//! What a number of solves show of each stage, and where most time is lost.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Timeline;
use crate::Budget;
use crate::game::{Recipe, Records};
use crate::slide::{Line, StageSolver};
use crate::text::listed;

/// A wait counts as a pause for as much as it exceeds this many of the player's usual waits.
const PAUSE_FACTOR: u32 = 2;

/// The most solves that a mean is taken over.
pub(crate) const RECENT_SOLVES: usize = 50;

/// The ids of the latest solves with no help, newest first.
pub(crate) fn recent_solves(recipe: Recipe, records: &Records) -> impl Iterator<Item = u64> {
    let solves =
        records.games_of(recipe).rev().filter(|game| game.time().is_some() && !game.assisted);
    solves.take(RECENT_SOLVES).map(|game| game.id)
}

/// One stage of one solve.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StageSample {
    pub line: Line,
    pub time: Duration,
    wasted: usize,
    /// The time spent in pauses, and on wasted moves.
    paused: Duration,
    wasted_time: Duration,
    /// The stage's tiles that were still to be placed at its longest pause.
    waiting_tiles: Vec<u16>,
}

impl StageSample {
    /// The finished stages of one board.
    pub fn all(timeline: &Timeline, solver: &mut StageSolver, budget: &Budget) -> Vec<Self> {
        let mut waits: Vec<Duration> =
            (0..timeline.moves.len()).map(|index| timeline.wait(index)).collect();
        waits.sort_unstable();
        let usual = waits.get(waits.len() / 2).copied().unwrap_or_default();
        let sample = |mut stage| {
            solver.find_par(&mut stage, &timeline.moves, budget);
            let pause = |index| timeline.wait(index).saturating_sub(PAUSE_FACTOR * usual);
            let longest = stage.moves.clone().max_by_key(|&index| timeline.wait(index));
            let board = timeline.position(longest.unwrap_or(stage.moves.start));
            let waiting = stage.line.cells().skip_while(|&cell| board.is_home(cell));
            Self {
                line: stage.line,
                time: timeline.split(&stage).time,
                wasted: stage.wasted(),
                paused: stage.moves.clone().map(pause).sum(),
                wasted_time: usual * stage.wasted() as u32,
                waiting_tiles: waiting.map(|cell| cell as u16 + 1).collect(),
            }
        };
        timeline.played_stages().map(sample).collect()
    }
}

/// The means of one stage.
#[derive(Clone, Debug)]
pub(crate) struct StageMeans {
    /// How many times the stage came up.
    pub count: u32,
    pub time: Duration,
    pub wasted: f64,
    pub paused: Duration,
    wasted_time: Duration,
    /// What is most often still to be placed at the longest pause.
    waiting_tiles: Vec<u16>,
}

impl StageMeans {
    /// Whether it loses more time to pauses than to wasted moves.
    pub fn loses_to_pauses(&self) -> bool {
        self.paused > self.wasted_time
    }
}

/// The means of each stage that these solves have.
pub(crate) fn stage_means(solves: &[Vec<StageSample>]) -> BTreeMap<Line, StageMeans> {
    let mut by_line: BTreeMap<Line, Vec<&StageSample>> = BTreeMap::new();
    for sample in solves.iter().flatten() {
        by_line.entry(sample.line).or_default().push(sample);
    }
    by_line.into_iter().map(|(line, samples)| (line, means(&samples))).collect()
}

fn means(samples: &[&StageSample]) -> StageMeans {
    let mean = |time: fn(&StageSample) -> Duration| {
        samples.iter().map(|sample| time(sample)).sum::<Duration>() / samples.len() as u32
    };
    let mut paused_at: BTreeMap<&[u16], Duration> = BTreeMap::new();
    for sample in samples {
        *paused_at.entry(&sample.waiting_tiles).or_default() += sample.paused;
    }
    let waiting = paused_at.into_iter().max_by_key(|&(_, paused)| paused);
    StageMeans {
        count: samples.len() as u32,
        time: mean(|sample| sample.time),
        wasted: samples.iter().map(|sample| sample.wasted as f64).sum::<f64>()
            / samples.len() as f64,
        paused: mean(|sample| sample.paused),
        wasted_time: mean(|sample| sample.wasted_time),
        waiting_tiles: waiting.map(|(tiles, _)| tiles.to_vec()).unwrap_or_default(),
    }
}

/// One sentence on the stage where most time is lost in all, and how.
pub(crate) fn worst_stage(means: &BTreeMap<Line, StageMeans>) -> Option<String> {
    let (line, worst) =
        means.iter().max_by_key(|(_, stage)| (stage.paused + stage.wasted_time) * stage.count)?;
    let lost = worst.paused + worst.wasted_time;
    let cause = if !worst.loses_to_pauses() {
        format!("mostly on {:.0} wasted moves", worst.wasted)
    } else if worst.waiting_tiles.len() < line.length() && !worst.waiting_tiles.is_empty() {
        format!("mostly by pausing before {}", listed(&worst.waiting_tiles))
    } else {
        "mostly by pausing before its first tile is placed".into()
    };
    let seconds = lost.as_secs_f64();
    (!lost.is_zero())
        .then(|| format!("You lose most in {}: {seconds:.1} s each time, {cause}.", line.name()))
}
