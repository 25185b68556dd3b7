//! What a technique is, and the two kinds of deduction that one can make.

use std::fmt;
use std::rc::Rc;

use super::Difficulty;
use super::sentence::Sentence;
use crate::blur::candidates::{Candidates, Cell, Checkpoint, Need, Pile, Spot};
use crate::search::Meter;

/// A named way to find a drop or rule one out. It reads only the ink left and the open spots.
pub(crate) struct Technique {
    pub(super) id: &'static str,
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    /// What each use adds to a board's grade.
    pub(super) difficulty: Difficulty,
    pub(super) method: Method,
}

impl Technique {
    /// The name in JSON.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The name on screen.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Where to look, without giving the drop away.
    pub fn summary(&self) -> &'static str {
        self.summary
    }
}

impl PartialEq for Technique {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Technique {}

impl fmt::Debug for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}

/// How the reasoner runs a technique.
pub(super) enum Method {
    Place {
        /// Every placement on the cloth, in reading order.
        find: fn(&Candidates) -> Vec<Placement>,
        /// The placement, if any, that follows from a need and a [`Placement::second_cell`].
        check: fn(&Candidates, Need, Option<Cell>) -> Option<Placement>,
    },
    /// Passes each elimination on the cloth to [`Sweep::apply`].
    Eliminate(fn(&mut Sweep)),
    /// It names steps that are found in another way, so there is nothing to run.
    Elsewhere,
}

/// A deduction in words that a player can check on the board. It must fit a narrow panel.
pub(super) struct Wording {
    pub text: Sentence,
    /// Cells that the text reasons from, and does not name.
    pub other_cells: Vec<Cell>,
    /// The text speaks of the cloth with a drop on each of these.
    pub supposed: Vec<Spot>,
    /// Spots that fit, and that the text passes over because they were ruled out before.
    pub out_before: Vec<Spot>,
}

impl From<Sentence> for Wording {
    fn from(text: Sentence) -> Self {
        Self { text, other_cells: Vec::new(), supposed: Vec::new(), out_before: Vec::new() }
    }
}

/// A deduction that drops lie on a spot, because the other spots cannot meet a need.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub technique: &'static Technique,
    pub need: Need,
    /// Another cell that the drops must cover or miss, if the deduction rests on two.
    pub second_cell: Option<Cell>,
    pub pile: Pile,
    pub describe: fn(&Candidates, &Placement) -> Wording,
}

/// A deduction that no further drop lies on some spots.
pub(super) trait Elimination {
    fn technique(&self) -> &'static Technique;

    /// The open spots that it rules out.
    fn spots(&self, candidates: &Candidates) -> Vec<Spot>;

    /// The same deduction on the same ink, if it holds now that other spots are open. It must
    /// leave `candidates` as they were.
    fn recheck(self: Rc<Self>, candidates: &mut Candidates) -> Option<Rc<dyn Elimination>>;

    /// Called before its spots are ruled out. It gives a wording for each picture of the cloth
    /// that the reasoning takes, and must leave `candidates` as they were.
    fn describe(&self, candidates: &mut Candidates) -> Vec<Wording>;

    /// Rules out its spots, and says whether there were any.
    fn apply(&self, candidates: &mut Candidates) -> bool {
        let spots = self.spots(candidates);
        for &spot in &spots {
            candidates.rule_out(spot);
        }
        !spots.is_empty()
    }
}

/// An elimination that has been applied, and the state just before it.
pub(super) struct Applied {
    pub before: Checkpoint,
    pub elimination: Rc<dyn Elimination>,
}

/// One pass of eliminations over the cloth. Each is applied at once, so later ones build on it.
pub(super) struct Sweep<'a> {
    pub candidates: &'a mut Candidates,
    pub applied: Vec<Applied>,
    meter: &'a Meter<'a>,
    unreported_nodes: u64,
}

impl<'a> Sweep<'a> {
    /// The meter reads the clock, so work is reported to it in batches of this many nodes.
    const BATCH: u64 = 64;

    pub fn new(candidates: &'a mut Candidates, meter: &'a Meter<'a>) -> Self {
        Self { candidates, applied: Vec::new(), meter, unreported_nodes: 0 }
    }

    /// Applies an elimination, and records it if it rules anything out.
    pub fn apply(&mut self, elimination: impl Elimination + 'static) {
        let before = self.candidates.checkpoint();
        if elimination.apply(self.candidates) {
            self.applied.push(Applied { before, elimination: Rc::new(elimination) });
        }
    }

    /// Counts work done, and says whether more is allowed.
    pub fn spend(&mut self, nodes: u64) -> bool {
        self.unreported_nodes += nodes;
        self.unreported_nodes < Self::BATCH
            || self.meter.spend(std::mem::take(&mut self.unreported_nodes))
    }
}

pub(super) static WRONG_DROP: Technique = Technique {
    id: "wrong_drop",
    name: "Wrong drop",
    summary: "A drop that you placed is in no answer.",
    difficulty: Difficulty::ZERO,
    method: Method::Elsewhere,
};
