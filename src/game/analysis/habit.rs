//! The habit that cost one solve most, and what practises it.

use std::collections::BTreeMap;

use super::Timeline;
use crate::game::puzzles::slide::Mode;
use crate::slide::{Board, Line, Part, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    /// The tiles of a line before its last two.
    SingleTiles,
    LastPair,
    LastTwoRows,
    /// No moves were lost, so only time could be saved.
    Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Habit {
    cause: Cause,
    /// The stage where it cost most.
    line: Line,
}

impl Habit {
    /// `stages` must have been judged. `None` if no move was made.
    pub fn costliest(stages: &[Stage], timeline: &Timeline) -> Option<Self> {
        let mut costs: BTreeMap<Cause, BTreeMap<Line, usize>> = BTreeMap::new();
        for stage in stages {
            let mut board = stage.start.clone();
            for (index, played) in stage.moves.clone().zip(0..) {
                let cost = match stage.verdicts.get(played) {
                    Some(verdict) => verdict.map_or(0, |waste| waste.moves),
                    // On a large board only whole stretches are judged.
                    None => {
                        let detour =
                            stage.detours.iter().find(|detour| detour.moves.start == index);
                        detour.map_or(0, |detour| detour.cost)
                    }
                };
                if cost > 0 {
                    let by_line = costs.entry(cause_at(stage.line, &board)).or_default();
                    *by_line.entry(stage.line).or_default() += cost;
                }
                board.slide(timeline.moves[index]);
            }
        }
        match costs.into_iter().max_by_key(|(_, by_line)| by_line.values().sum::<usize>()) {
            Some((cause, by_line)) => {
                let (line, _) = by_line.into_iter().max_by_key(|&(_, cost)| cost)?;
                Some(Self { cause, line })
            }
            None => {
                let played = stages.iter().filter(|stage| !stage.moves.is_empty());
                let slowest =
                    played.max_by_key(|stage| (timeline.split(stage).time, stage.moves.len()))?;
                Some(Self { cause: Cause::Time, line: slowest.line })
            }
        }
    }

    pub fn sentence(self) -> String {
        let line =
            if self.line.part == Part::Rest { "the last stage".into() } else { self.line.name() };
        let size = self.line.area.size();
        let lines = if size.height > size.width { "columns" } else { "rows" };
        match self.cause {
            Cause::SingleTiles => format!(
                "Bringing single tiles home cost you most, above all in {line}: take the gap round a tile the short way."
            ),
            Cause::LastPair => format!(
                "The last two tiles of {line} cost you most: park one in the corner and the other behind it, then slide both in."
            ),
            Cause::LastTwoRows => {
                format!(
                    "The last two {lines} cost you most: bring them home a pair at a time, and end in the corner."
                )
            }
            Cause::Time => {
                format!("No habit cost you moves, so try for speed in {line}, which took longest.")
            }
        }
    }

    /// The index of the lesson that teaches the better way, if one does.
    pub fn lesson(self) -> Option<usize> {
        match self.cause {
            Cause::SingleTiles => Some(1),
            Cause::LastPair => Some(2),
            Cause::LastTwoRows => Some(4),
            Cause::Time => None,
        }
    }

    /// The mode that deals its stage alone.
    pub fn practice(self) -> Mode {
        match self.cause {
            Cause::Time => Mode::SpeedPractice(self.line),
            _ => Mode::Practice(self.line),
        }
    }
}

/// What the player was working on, by how many of the line's tiles were in place.
fn cause_at(line: Line, board: &Board) -> Cause {
    let size = line.area.size();
    let pair = line.length().saturating_sub(2);
    let singles_home = line.cells().take(pair).all(|cell| board.is_home(cell));
    match line.part {
        _ if size.width.min(size.height) == 2 => Cause::LastTwoRows,
        Part::Rest => Cause::LastTwoRows,
        _ if singles_home => Cause::LastPair,
        _ => Cause::SingleTiles,
    }
}
