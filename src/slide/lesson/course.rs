//! The lessons. Each teaches one idea on three boards.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lesson {
    pub title: &'static str,
    /// Enough to solve its boards, in words that use nothing from a later lesson.
    pub idea: &'static str,
    /// What the player can do afterwards.
    pub praise: &'static str,
    /// Each with the number of tiles, from tile 1 on, to bring home. `None` is all of them.
    pub boards: [(&'static str, Option<usize>); 3],
}

pub(crate) const LESSONS: [Lesson; 7] = [
    Lesson {
        title: "Slide a tile",
        idea: "A tile next to the gap can slide into it. Put the numbers in order, with the gap last.",
        praise: "Every move works like this.",
        boards: [
            ("1 2 3/4 5 6/0 7 8", None),
            ("1 2 3/4 5 0/7 8 6", None),
            ("1 2 3/4 0 5/7 8 6", None),
        ],
    },
    Lesson {
        title: "Circle the gap",
        idea: "To move a tile on, take the gap round it to the cell in front, and slide it in. \
               Leave finished tiles alone.",
        praise: "Now you can bring any tile home.",
        boards: [
            ("2 5 3/4 1 6/0 7 8", None),
            ("6 4 5 14/2 15 0 9/11 8 1 3/10 7 12 13", Some(1)),
            ("10 3 9 13/14 0 15 2/5 1 8 4/11 7 6 12", Some(2)),
        ],
    },
    Lesson {
        title: "The last pair of a row",
        idea: "A row's last two tiles go in together. Park the first in the corner and the second \
               under it, then slide both in.",
        praise: "Now you can finish a row.",
        boards: [
            ("1 8 5/4 0 2/7 6 3", None),
            ("1 2 10 12/7 11 3 15/14 4 8 0/6 9 13 5", Some(4)),
            ("1 2 8 7/13 11 0 10/5 12 6 3/14 4 9 15", Some(4)),
        ],
    },
    Lesson {
        title: "The trapped corner",
        idea: "If a row's last tile is stuck beside the parked one, take it two rows down. Then \
               park the first again, and go on.",
        praise: "That was the hardest step of all.",
        boards: [
            ("1 3 2/4 0 6/7 8 5", None),
            ("1 2 4 3/12 9 0 6/14 5 7 15/10 8 11 13", Some(4)),
            ("1 2 3 4/5 6 8 7/14 9 10 0/15 13 11 12", Some(8)),
        ],
    },
    Lesson {
        title: "The last two rows",
        idea: "Go by columns, from the left. Park the top tile at the bottom, the other to its \
               right, and slide both in. If the other is stuck above, move it away first.",
        praise: "Now you know every step.",
        boards: [
            ("5 3 6 4/2 1 0 7", None),
            ("1 2 3 4/5 6 7 8/12 11 13 15/14 9 10 0", None),
            ("1 2 3 4/5 6 7 8/0 14 15 13/10 12 9 11", None),
        ],
    },
    Lesson {
        title: "A whole 3×3",
        idea: "First 1, then 2 and 3 as a pair. Next the column of 4 and 7 as a pair. Turn the \
               last three until they are home.",
        praise: "You solved a whole board.",
        boards: [
            ("4 7 0/2 3 1/8 5 6", None),
            ("5 3 8/0 7 1/2 6 4", None),
            ("7 5 2/1 8 0/4 6 3", None),
        ],
    },
    Lesson {
        title: "A whole 4×4",
        idea: "Rows 1 and 2, each ending in a pair. Then the columns: 9 with 13, and 10 with 14. \
               Turn the last three.",
        praise: "The same method solves a board of any size.",
        boards: [
            ("11 5 3 14/12 4 0 7/13 1 9 10/2 6 15 8", None),
            ("7 11 5 0/6 2 9 13/14 3 10 8/15 12 1 4", None),
            ("4 6 10 14/1 12 13 3/0 2 15 9/7 8 5 11", None),
        ],
    },
];
