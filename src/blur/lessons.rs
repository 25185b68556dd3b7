//! Tiny boards that teach one technique each, and positions to practise it on.

use self::Numbers::{AllBut, Only};
use super::DropSize::{self, Large, Medium, Small};
use super::reason::ranking;
use super::reason::{Reasoner, Technique, depth, techniques};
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
    numbers: Numbers,
}

/// The cells that can be read.
#[derive(Debug)]
enum Numbers {
    AllBut(&'static [(usize, usize)]),
    /// Rows, with `#` for each such cell.
    Only(&'static [&'static str]),
}

/// The lessons, in the order to take them. Saves know a lesson by its place, so new ones go last.
pub(crate) static LESSONS: [Lesson; 17] = [
    Lesson {
        title: "Three shapes",
        text: "Each drop adds 1 to the cells that it covers. Pick a size, and place it on the middle of its stain.",
        technique: &techniques::ONLY_FIT,
        level: Level::Easy,
        size: Size::new(9, 8),
        drops: &[(1, 1, Small), (2, 6, Medium), (6, 3, Large)],
        numbers: AllBut(&[]),
    },
    Lesson {
        title: "Only fit",
        text: "Where drops overlap, their ink adds up. Often only one drop can cover a corner, or a tip: a cell that sticks out. Place it, and look again.",
        technique: &techniques::ONLY_FIT,
        level: Level::Easy,
        size: Size::new(6, 5),
        drops: &[(1, 1, Medium), (2, 2, Small), (3, 2, Medium), (4, 3, Small)],
        numbers: AllBut(&[]),
    },
    Lesson {
        title: "Two tips",
        text: "A tip may be a small drop or a large one. But two small drops would both ink the cell between their tips: if it has too little ink for that, the drop is large.",
        technique: &techniques::TWO_TIPS,
        level: Level::Easy,
        size: Size::new(7, 6),
        drops: &[(2, 2, Large), (4, 3, Large)],
        numbers: AllBut(&[]),
    },
    Lesson {
        title: "Darker neighbour",
        text: "This looks like a large drop, but is it? If a cell is darker than its neighbour, some drop covers it and misses the neighbour. Often only one can.",
        technique: &techniques::DARKER_NEIGHBOUR,
        level: Level::Medium,
        size: Size::new(5, 5),
        drops: &[(2, 1, Small), (1, 2, Small), (3, 2, Small), (2, 3, Small)],
        numbers: AllBut(&[]),
    },
    Lesson {
        title: "Spoken for",
        text: "Any drop over a corner of the dark square also covers its centre, and both have 3. So the centre has no ink to spare for a small drop at a tip.",
        technique: &techniques::SPOKEN_FOR,
        level: Level::Hard,
        size: Size::new(5, 5),
        drops: &[(2, 2, Medium), (2, 2, Medium), (2, 2, Large)],
        numbers: AllBut(&[]),
    },
    Lesson {
        title: "Shortfall",
        text: "c2 has 2 more than c3, and only two small drops can make that difference. But each has a tip with ink for just one. What one cannot give, the other must.",
        technique: &techniques::SHORTFALL,
        level: Level::Hard,
        size: Size::new(5, 6),
        drops: &[(1, 1, Small), (3, 1, Small), (2, 2, Large), (2, 3, Large)],
        numbers: AllBut(&[]),
    },
    Lesson {
        title: "Ink count",
        text: "A drop covers 5, 9 or 13 cells. Near the end, compare the ink left with the drops left. Which two drops add up to 22?",
        technique: &techniques::INK_COUNT,
        level: Level::Hard,
        size: Size::new(5, 5),
        drops: &[(2, 2, Medium), (2, 2, Large)],
        numbers: AllBut(&[]),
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
        numbers: AllBut(&[]),
    },
    Lesson {
        title: "Faded cells",
        text: "A cell marked ? may hold any amount of ink, or none, so it stops no drop. Start from ink that you can read, and use the clean cells round it.",
        technique: &techniques::ONLY_FIT,
        level: Level::Easy,
        size: Size::new(5, 5),
        drops: &[(2, 1, Medium), (1, 2, Small), (1, 2, Medium)],
        numbers: AllBut(&[(0, 1), (0, 2), (1, 2), (3, 2), (4, 2), (4, 3)]),
    },
    Lesson {
        title: "Across the fade",
        text: "You cannot compare a cell with a faded neighbour, so look past it. d1 is darker than e2: some drop covers d1 and misses e2, and only one can.",
        technique: &techniques::ACROSS_THE_FADE,
        level: Level::Medium,
        size: Size::new(5, 5),
        drops: &[(2, 1, Medium), (3, 1, Medium)],
        numbers: AllBut(&[(4, 0), (0, 1), (0, 2), (4, 2), (4, 3), (0, 4)]),
    },
    Lesson {
        title: "Last drops",
        text: "Faded ink cannot be added up, but drops can be counted. Two drops are left and b3 has 2, so both cover it. A small drop at the top would not.",
        technique: &techniques::LAST_DROPS,
        level: Level::Hard,
        size: Size::new(6, 6),
        drops: &[(2, 2, Large), (2, 2, Large)],
        numbers: AllBut(&[(3, 1), (0, 2), (5, 3), (2, 4)]),
    },
    Lesson {
        title: "Few numbers",
        text: "A number says how many drops cover its cell, and a blank cell may have any. No drop covers a 0, so only one fits over a3. Your drops paint the cloth.",
        technique: &techniques::ONLY_FIT,
        level: Level::Easy,
        size: Size::new(5, 5),
        drops: &[(1, 1, Medium), (3, 1, Medium), (3, 1, Small)],
        numbers: Only(&["...#.", ".#.#.", "#.#.#", ".#.#.", ".#..."]),
    },
    Lesson {
        title: "Too few",
        text: "e3 needs 2 drops, and just two fit over it. Each also covers a 1, so neither can fall twice. That leaves no choice.",
        technique: &depth::TOO_FEW,
        level: Level::Easy,
        size: Size::new(5, 5),
        drops: &[(3, 3, Medium), (3, 2, Small), (1, 1, Small)],
        numbers: Only(&[".....", ".####", "#...#", "####.", "....."]),
    },
    Lesson {
        title: "Difference",
        text: "b3 needs 2 and c3 only 1, so some drop covers b3 and misses c3. Which can? Any two numbers may be compared, whether they touch or not.",
        technique: &depth::DIFFERENCE,
        level: Level::Medium,
        size: Size::new(5, 5),
        drops: &[(1, 1, Small), (1, 2, Small), (3, 1, Small)],
        numbers: Only(&["...##", "#....", "#####", "....#", "##..."]),
    },
    Lesson {
        title: "Count the drops",
        text: "The drops left are a number too. c1 and d4 need 4 together, and only 3 drops fell. So one drop covers them both, and few reach that far.",
        technique: &depth::COUNT_THE_DROPS,
        level: Level::Hard,
        size: Size::new(5, 5),
        drops: &[(2, 2, Large), (3, 3, Small), (3, 2, Small)],
        numbers: Only(&["..##.", "##..#", ".....", "#..##", ".##.."]),
    },
    Lesson {
        title: "Two against one",
        text: "Every drop over c1 or d1 also covers d2, which has room for only one. So c1 and d1 cannot each have their own drop: they share one.",
        technique: &depth::TWO_AGAINST_ONE,
        level: Level::Hard,
        size: Size::new(6, 6),
        drops: &[(3, 1, Medium), (3, 4, Small), (1, 3, Small)],
        numbers: Only(&[".###..", "#..#..", ".....#", "#.....", "..#..#", "..###."]),
    },
    Lesson {
        title: "One against two",
        text: "c3 needs 3. The drops that also cover b2 or d4 can give it only 2, so some drop covers c3 and misses them both.",
        technique: &depth::ONE_AGAINST_TWO,
        level: Level::Expert,
        size: Size::new(5, 5),
        drops: &[(2, 3, Small), (2, 2, Small), (2, 1, Small)],
        numbers: Only(&["##.#.", ".#...", ".###.", "...#.", ".#.##"]),
    },
];

/// The place of the lesson that teaches a technique, or else the hardest below it. Of those that
/// teach the same, it is the one that bears its name, or whose board is sparse if this one is.
pub(crate) fn lesson_for(technique: &'static Technique, is_sparse: bool) -> usize {
    let fitness = |&place: &usize| {
        let lesson = &LESSONS[place];
        let rank = ranking::rank(lesson.technique);
        let is_alike = matches!(lesson.numbers, Only(_)) == is_sparse;
        (rank <= ranking::rank(technique), rank, is_alike, lesson.title == technique.name())
    };
    (0..LESSONS.len()).max_by_key(fitness).expect("there are lessons")
}

impl Lesson {
    pub fn board(&self) -> Board {
        let drops: Vec<_> = self.drops.iter().map(|&(x, y, size)| InkDrop { x, y, size }).collect();
        faded_stain(self.size, &drops, |cell| match (&self.numbers, self.size.xy(cell)) {
            (AllBut(faded), place) => faded.contains(&place),
            (Only(rows), (x, y)) => rows[y].as_bytes()[x] != b'#',
        })
    }

    /// A position whose first drop needs this lesson's technique, and whose rest needs none harder.
    pub fn practice(&self, seed: u64) -> Option<Board> {
        let sparse = Variant::default().sparse(true);
        let (variant, size) = match self.numbers {
            AllBut(faded) => (Variant::default().faded(!faded.is_empty()), PRACTICE_SIZE),
            Only(_) => (sparse, sparse.usual_size(Some(self.level))),
        };
        let mut seeds = Rng::new(seed);
        (0..PRACTICE_BOARDS).find_map(|_| {
            let made = generate(size, None, Some(self.level), variant, seeds.next_u64()).ok()?;
            let drops = made.solution.len();
            let placed = drops.saturating_sub(MAX_PRACTICE_DROPS)..drops - 1;
            let mut endings =
                placed.filter_map(|placed| board_left(&made.board, &made.solution[..placed]));
            endings.find(|board| self.is_needed_first(board))
        })
    }

    fn is_needed_first(&self, board: &Board) -> bool {
        let budget = Budget::unlimited();
        let meter = budget.start();
        let mut reasoner = Reasoner::new(board, techniques::ALL, &meter);
        let drops: Vec<_> = std::iter::from_fn(|| reasoner.advance()).collect();
        let hardest = ranking::hardest(drops.iter().flatten().map(|step| step.technique));
        reasoner.is_done()
            && hardest == Some(self.technique)
            && drops[0].iter().any(|step| step.technique == self.technique)
    }
}
