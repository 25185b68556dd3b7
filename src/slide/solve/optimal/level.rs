//! The levels of tables for each kind of puzzle, in either metric.

use super::iteration::SearchTree;
use super::manhattan_tree::ManhattanTree;
use super::memory::Lease;
use super::multi::{self, ColourPlan, ColourSet, ColourTree, CrossingTree};
use super::partition::{self, Partition};
use super::pdb_set::PdbSet;
use super::pdb_tree::pdb_tree;
use crate::Size;
use crate::slide::symmetry::Symmetry;
use crate::slide::{Board, Metric};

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

    /// `None` if told to stop, or out of memory. `lease` is called with the most memory that the
    /// build will use.
    pub fn build(
        &self,
        lease: impl FnOnce(usize) -> Option<Lease>,
        threads: usize,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Option<Tables> {
        match self {
            Self::Patterns(plan) => PdbSet::build(plan, lease, threads, stop).map(Tables::Patterns),
            Self::Colours(plan) => {
                ColourSet::build(plan, lease, threads, stop).map(Tables::Colours)
            }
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
