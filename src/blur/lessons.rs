//! Tiny boards that teach one technique each, and positions to practise it on.

use super::DropSize::{self, Large, Medium, Small};
use super::reason::techniques;
use super::reason::{Technique, explain};
use super::stain::{board_left, faded_stain};
use super::{Board, InkDrop, Level, Variant, generate};
use crate::rng::Rng;
use crate::{Budget, Size};

const PRACTICE_SIZE: Size = Size::new(8, 8);
/// A practice position is the end of a game, with at most this many drops to go.
const MAX_PRACTICE_DROPS: usize = 10;
/// How many boards are searched for a practice position.
const PRACTICE_BOARDS: usize = 500;

/// A board, and what to know before trying it.
#[derive(Debug)]
pub(crate) struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    /// The technique that its practice needs. Its board needs none harder, except that the first
    /// lesson's lone large drop takes two tips to prove.
    pub technique: &'static Technique,
    /// The level of the boards that often need that.
    level: Level,
    size: Size,
    drops: &'static [(usize, usize, DropSize)],
    faded: &'static [(usize, usize)],
}

/// The lessons, in the order to take them. Saves know a lesson by its place, so new ones go last.
pub(crate) static LESSONS: [Lesson; 11] = [
    Lesson {
        title: "Three shapes",
        text: "Each drop adds 1 to the cells that it covers. Pick a size, and place it on the middle of its stain.",
        technique: &techniques::ONLY_FIT,
        level: Level::Easy,
        size: Size::new(9, 8),
        drops: &[(1, 1, Small), (2, 6, Medium), (6, 3, Large)],
        faded: &[],
    },
    Lesson {
        title: "Only fit",
        text: "Where drops overlap, their ink adds up. Often only one drop can cover a corner, or a tip: a cell that sticks out. Place it, and look again.",
        technique: &techniques::ONLY_FIT,
        level: Level::Easy,
        size: Size::new(6, 5),
        drops: &[(1, 1, Medium), (2, 2, Small), (3, 2, Medium), (4, 3, Small)],
        faded: &[],
    },
    Lesson {
        title: "Two tips",
        text: "A tip may be a small drop or a large one. But two small drops would both ink the cell between their tips: if it has too little ink for that, the drop is large.",
        technique: &techniques::TWO_TIPS,
        level: Level::Easy,
        size: Size::new(7, 6),
        drops: &[(2, 2, Large), (4, 3, Large)],
        faded: &[],
    },
    Lesson {
        title: "Darker neighbour",
        text: "This looks like a large drop, but is it? If a cell is darker than its neighbour, some drop covers it and misses the neighbour. Often only one can.",
        technique: &techniques::DARKER_NEIGHBOUR,
        level: Level::Medium,
        size: Size::new(5, 5),
        drops: &[(2, 1, Small), (1, 2, Small), (3, 2, Small), (2, 3, Small)],
        faded: &[],
    },
    Lesson {
        title: "Spoken for",
        text: "Any drop over a corner of the dark square also covers its centre, and both have 3. So the centre has no ink to spare for a small drop at a tip.",
        technique: &techniques::SPOKEN_FOR,
        level: Level::Hard,
        size: Size::new(5, 5),
        drops: &[(2, 2, Medium), (2, 2, Medium), (2, 2, Large)],
        faded: &[],
    },
    Lesson {
        title: "Shortfall",
        text: "c2 has 2 more than c3, and only two small drops can make that difference. But each has a tip with ink for just one. What one cannot give, the other must.",
        technique: &techniques::SHORTFALL,
        level: Level::Hard,
        size: Size::new(5, 6),
        drops: &[(1, 1, Small), (3, 1, Small), (2, 2, Large), (2, 3, Large)],
        faded: &[],
    },
    Lesson {
        title: "Ink count",
        text: "A drop covers 5, 9 or 13 cells. Near the end, compare the ink left with the drops left. Which two drops add up to 22?",
        technique: &techniques::INK_COUNT,
        level: Level::Hard,
        size: Size::new(5, 5),
        drops: &[(2, 2, Medium), (2, 2, Large)],
        faded: &[],
    },
    Lesson {
        title: "Dead end",
        text: "Try a medium drop on b4 in your head. b4 stays darker than c4, and no drop is left to explain why. So that drop is out, and only one can cover a3.",
        technique: &techniques::DEAD_END,
        level: Level::Expert,
        size: Size::new(5, 6),
        drops: &[
            (1, 2, Small),
            (3, 2, Small),
            (1, 3, Small),
            (2, 3, Large),
            (1, 4, Small),
            (2, 4, Small),
            (3, 4, Small),
        ],
        faded: &[],
    },
    Lesson {
        title: "Faded cells",
        text: "A cell marked ? may hold any amount of ink, or none, so it stops no drop. Start from ink that you can read, and use the clean cells round it.",
        technique: &techniques::ONLY_FIT,
        level: Level::Easy,
        size: Size::new(5, 5),
        drops: &[(2, 1, Medium), (1, 2, Small), (1, 2, Medium)],
        faded: &[(0, 1), (0, 2), (1, 2), (3, 2), (4, 2), (4, 3)],
    },
    Lesson {
        title: "Across the fade",
        text: "You cannot compare a cell with a faded neighbour, so look past it. d1 is darker than e2: some drop covers d1 and misses e2, and only one can.",
        technique: &techniques::ACROSS_THE_FADE,
        level: Level::Medium,
        size: Size::new(5, 5),
        drops: &[(2, 1, Medium), (3, 1, Medium)],
        faded: &[(4, 0), (0, 1), (0, 2), (4, 2), (4, 3), (0, 4)],
    },
    Lesson {
        title: "Last drops",
        text: "Faded ink cannot be added up, but drops can be counted. Two drops are left and b3 has 2, so both cover it. A small drop at the top would not.",
        technique: &techniques::LAST_DROPS,
        level: Level::Hard,
        size: Size::new(6, 6),
        drops: &[(2, 2, Large), (2, 2, Large)],
        faded: &[(3, 1), (0, 2), (5, 3), (2, 4)],
    },
];

impl Lesson {
    pub fn board(&self) -> Board {
        let drops: Vec<_> = self.drops.iter().map(|&(x, y, size)| InkDrop { x, y, size }).collect();
        faded_stain(self.size, &drops, |cell| self.faded.contains(&self.size.xy(cell)))
    }

    /// A position whose first drop needs this lesson's technique, and whose rest needs none harder.
    pub fn practice(&self, seed: u64) -> Option<Board> {
        let variant = Variant::default().faded(!self.faded.is_empty());
        let mut seeds = Rng::new(seed);
        (0..PRACTICE_BOARDS).find_map(|_| {
            let made =
                generate(PRACTICE_SIZE, None, Some(self.level), variant, seeds.next_u64()).ok()?;
            let drops = made.solution.len();
            let placed = drops.saturating_sub(MAX_PRACTICE_DROPS)..drops - 1;
            let mut endings =
                placed.filter_map(|placed| board_left(&made.board, &made.solution[..placed]));
            endings.find(|board| self.is_needed_first(board))
        })
    }

    pub(super) fn is_needed_first(&self, board: &Board) -> bool {
        let steps = explain(board, &Budget::unlimited()).steps;
        let mut first = steps.split_inclusive(|step| !step.places.is_empty()).take(1).flatten();
        techniques::hardest(steps.iter().map(|step| step.technique)) == Some(self.technique)
            && first.any(|step| step.technique == self.technique)
    }
}
