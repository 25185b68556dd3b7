//! The labels and titles that say what a board is for.

/// Words that add nothing to a label, as in `The goal board` and `int goal[3][3]`.
const FILLERS: [&str; 15] = [
    "",
    "the",
    "is",
    "board",
    "puzzle",
    "position",
    "configuration",
    "config",
    "grid",
    "matrix",
    "tiles",
    "int",
    "let",
    "const",
    "var",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
    /// The goal if it follows a start. Otherwise it may be a puzzle, as `Far from the goal` is.
    End,
}

impl Role {
    /// The last word decides, as in `Enter the goal state (0 is the gap)`.
    pub fn of(label: &str) -> Option<Self> {
        let label = label.split('(').next()?.to_lowercase();
        let words = label.split(|c: char| !c.is_alphabetic());
        let mut words =
            words.map(|word| word.trim_end_matches("state")).filter(|word| !FILLERS.contains(word));
        match words.next_back()? {
            "start" | "starting" | "initial" | "init" | "source" => Some(Self::Start),
            "goal" | "target" if words.next().is_none() => Some(Self::Goal),
            "goal" | "target" | "end" | "final" | "desired" | "destination" => Some(Self::End),
            _ => None,
        }
    }
}
