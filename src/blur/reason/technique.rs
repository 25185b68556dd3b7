//! The named ways of reasoning, and what using them says about a board.

use crate::blur::Level;

/// A way to find a drop or rule one out, easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Technique {
    OnlyFit,
    TwoTips,
    DarkerNeighbour,
    Shortfall,
    InkCount,
    SpokenFor,
    DeadEnd,
    Chain,
    /// No named technique applies, and the drop comes from the solver.
    Search,
}

impl Technique {
    /// The name in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::OnlyFit => "only_fit",
            Self::TwoTips => "two_tips",
            Self::DarkerNeighbour => "darker_neighbour",
            Self::Shortfall => "shortfall",
            Self::InkCount => "ink_count",
            Self::SpokenFor => "spoken_for",
            Self::DeadEnd => "dead_end",
            Self::Chain => "chain",
            Self::Search => "search",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::OnlyFit => "Only fit",
            Self::TwoTips => "Two tips",
            Self::DarkerNeighbour => "Darker neighbour",
            Self::Shortfall => "Shortfall",
            Self::InkCount => "Ink count",
            Self::SpokenFor => "Spoken for",
            Self::DeadEnd => "Dead end",
            Self::Chain => "Chain",
            Self::Search => "Search",
        }
    }

    /// Where to look, without giving the drop away.
    pub fn summary(self) -> &'static str {
        match self {
            Self::OnlyFit => "Only one drop can still cover the marked cell.",
            Self::TwoTips => {
                "Two tips lean on the cell between them, and it is too light for a drop each."
            }
            Self::DarkerNeighbour => {
                "One marked cell is darker than the other, and only one drop can make the difference."
            }
            Self::Shortfall => {
                "Two drops fit here, but a light cell stops one of them from giving enough."
            }
            Self::InkCount => {
                "Compare the ink left with the drops left: one size cannot be among them."
            }
            Self::SpokenFor => "Every drop that covers one marked cell covers the other too.",
            Self::DeadEnd => "One drop fits here, but would leave ink that nothing can explain.",
            Self::Chain => "Try a drop here and follow what it forces: it ends badly.",
            Self::Search => "No named technique applies here, so this drop comes from search.",
        }
    }
}

/// How much reasoning a board takes. More compares as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::blur) struct Effort {
    /// Points for the techniques beyond the first three.
    pub points: u32,
    /// How often neighbours had to be compared.
    pub comparisons: u32,
}

impl Effort {
    pub const HARD_POINTS: u32 = 4;
    pub const EXPERT_POINTS: u32 = 20;

    pub fn add(&mut self, technique: Technique) {
        match technique {
            Technique::OnlyFit | Technique::TwoTips | Technique::Search => {}
            Technique::DarkerNeighbour => self.comparisons += 1,
            Technique::Shortfall | Technique::InkCount | Technique::SpokenFor => self.points += 2,
            Technique::DeadEnd => self.points += 5,
            Technique::Chain => self.points += 10,
        }
    }

    pub fn level(self) -> Level {
        match (self.points, self.comparisons) {
            (0, 0) => Level::Easy,
            (..Self::HARD_POINTS, _) => Level::Medium,
            (..Self::EXPERT_POINTS, _) => Level::Hard,
            _ => Level::Expert,
        }
    }
}
