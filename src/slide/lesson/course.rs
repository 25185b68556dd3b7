//! The lessons: a few tiny boards with one idea each, then two whole ones.

use crate::slide::Board;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lesson {
    pub title: &'static str,
    /// The idea, in words that use nothing from a later lesson.
    pub idea: &'static str,
    /// What the player can do now.
    pub praise: &'static str,
    /// The board is shuffled all over, and not set up for one idea.
    pub is_whole_board: bool,
    tiles: &'static str,
}

impl Lesson {
    pub fn board(&self) -> Board {
        self.tiles.parse().expect("a lesson's board is well formed")
    }
}

pub(crate) const LESSONS: [Lesson; 7] = [
    Lesson {
        title: "Slide a tile",
        idea: "The empty cell is the gap. A tile next to it can slide in. A tile is home when \
               it is where the goal shows it.",
        praise: "Every move works like this.",
        is_whole_board: false,
        tiles: "1 2 3/4 5 6/0 7 8",
    },
    Lesson {
        title: "Circle the gap",
        idea: "A tile can only move into the gap. So to move it again, take the gap around it.",
        praise: "Now you can bring any tile home.",
        is_whole_board: false,
        tiles: "2 5 3/4 1 6/0 7 8",
    },
    Lesson {
        title: "The last pair of a row",
        idea: "The last two tiles of a row go in together: one waits in the corner, the other \
               under it.",
        praise: "Now you can finish a row.",
        is_whole_board: false,
        tiles: "1 8 5/4 0 2/7 6 3",
    },
    Lesson {
        title: "The trapped corner",
        idea: "Here 2 and 3 are swapped, so 3 is stuck. Move it far away, then bring it back \
               under 2.",
        praise: "That was the hardest step of all.",
        is_whole_board: false,
        tiles: "1 3 2/4 0 6/7 8 5",
    },
    Lesson {
        title: "The last two rows",
        idea: "Solve the last two rows together, one column at a time. Each column is a pair.",
        praise: "Now you know every step.",
        is_whole_board: false,
        tiles: "5 3 6 4/2 1 0 7",
    },
    Lesson {
        title: "A whole 3×3",
        idea: "Finish the top row, then the last two rows.",
        praise: "You solved a whole board.",
        is_whole_board: true,
        tiles: "4 7 0/2 3 1/8 5 6",
    },
    Lesson {
        title: "A whole 4×4",
        idea: "Finish row 1, then row 2, then the last two rows together.",
        praise: "The same method solves a board of any size.",
        is_whole_board: true,
        tiles: "11 5 3 14/12 4 0 7/13 1 9 10/2 6 15 8",
    },
];
