//! The levels of tables for each kind of puzzle, in either metric.

use std::sync::Arc;

use super::iteration::SearchTree;
use super::manhattan_tree::ManhattanTree;
use super::memory::BuildLimits;
use super::multi::{self, ColourPlan, ColourSet, ColourTree, CrossingTree};
use super::partition::{self, Partition};
use super::pdb_set::PdbSet;
use super::pdb_tree::pdb_tree;
use crate::Size;
use crate::slide::symmetry::Symmetry;
use crate::slide::{Board, Metric};

/// A level with more views than this saves only a part of the search, so its price is raised.
const PLAIN_VIEWS: usize = 4;
const CATALOGUE_FACTOR: u64 = 2;

/// A multi-tile search without tables ends soon or never, so it is given little time.
const FIRST_MULTI_DISCOUNT: u64 = 32;

/// A later multi-tile level saves only a small part of an ordinary search, so it costs this many
/// times more.
const LATER_MULTI_FACTOR: u64 = 2;

/// All that a set of tables depends on, after the [canonical](Symmetry::canonical) reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub size: Size,
    pub gap_home: usize,
    pub metric: Metric,
}

impl Shape {
    pub fn new(size: Size, gap_home: usize, metric: Metric) -> Self {
        let symmetry = Symmetry::canonical(size, gap_home);
        Self { size: symmetry.size(size), gap_home: symmetry.cell(size, gap_home), metric }
    }

    /// The search that a level must save before it is worth building.
    pub fn price(self, plans: &[TablePlan], level: usize) -> u64 {
        let cost = |level: usize| level.checked_sub(1).map_or(0, |index| plans[index].cost());
        let is_catalogue = match &plans[level - 1] {
            TablePlan::Patterns(partition) => partition.views.len() > PLAIN_VIEWS,
            TablePlan::Colours(_) => false,
        };
        match (self.metric, level) {
            _ if is_catalogue => (cost(level) - cost(level - 1)) * CATALOGUE_FACTOR,
            // A level has the tables of the one before, or that one costs little beside it.
            (Metric::Single, _) => cost(level) - cost(level - 1),
            (Metric::Multi, 1) => cost(level) / FIRST_MULTI_DISCOUNT,
            (Metric::Multi, _) => cost(level) * LATER_MULTI_FACTOR,
        }
    }

    /// The plan of each level. Each is stronger and costs more than the last.
    pub fn plans(self) -> Vec<TablePlan> {
        let Self { size, gap_home, metric } = self;
        match metric {
            Metric::Single => {
                partition::levels(size, gap_home).into_iter().map(TablePlan::Patterns).collect()
            }
            Metric::Multi => {
                multi::levels(size, gap_home).into_iter().map(TablePlan::Colours).collect()
            }
        }
    }
}

/// What one level's tables are to be.
pub enum TablePlan {
    Patterns(Partition),
    Colours(ColourPlan),
}

/// One level's tables, built.
pub enum Tables {
    Patterns(PdbSet),
    Colours(ColourSet),
}

impl TablePlan {
    /// About how long the tables take to build, in nodes.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Patterns(partition) => partition.cost,
            Self::Colours(plan) => plan.cost(),
        }
    }

    /// Reuses what it can of a `weaker` level, and lets go of the rest first. `None` if told to stop,
    /// or out of memory.
    pub fn build(&self, weaker: Option<Arc<Tables>>, limits: BuildLimits) -> Option<Tables> {
        let patterns = match weaker.as_deref() {
            Some(Tables::Patterns(pdb_set)) => pdb_set.tables.clone(),
            _ => Vec::new(),
        };
        drop(weaker);
        match self {
            Self::Patterns(plan) => PdbSet::build(plan, patterns, limits).map(Tables::Patterns),
            Self::Colours(plan) => ColourSet::build(plan, limits).map(Tables::Colours),
        }
    }
}

/// The tree of `board`, pruned by these tables if there are any.
pub fn search_tree<'a>(
    tables: Option<&'a Tables>,
    board: &Board,
    metric: Metric,
) -> Box<dyn SearchTree + 'a> {
    match (tables, metric) {
        (Some(Tables::Patterns(pdb_set)), _) => pdb_tree(pdb_set, &pdb_set.pruner, board),
        (Some(Tables::Colours(colour_set)), _) => Box::new(ColourTree::new(colour_set, board)),
        (None, Metric::Single) => Box::new(ManhattanTree::new(board)),
        (None, Metric::Multi) => Box::new(CrossingTree::new(board)),
    }
}
