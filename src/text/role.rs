//! The labels and titles that say what a board is for.

/// Words that add nothing to a label, as in `The goal state` and `int goal[3][3]`.
const FILLERS: [&str; 11] =
    ["", "the", "is", "board", "puzzle", "position", "configuration", "int", "let", "const", "var"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
    /// The goal if it follows a start. Otherwise it may be just the last board of a list.
    End,
}

impl Role {
    pub fn of(label: &str) -> Option<Self> {
        let label = label.to_lowercase();
        let words = label.split(|c: char| !c.is_alphabetic());
        let mut words =
            words.map(|word| word.trim_end_matches("state")).filter(|word| !FILLERS.contains(word));
        let role = match words.next()? {
            "start" | "starting" | "initial" | "init" => Self::Start,
            "goal" | "target" => Self::Goal,
            "end" | "final" => Self::End,
            _ => return None,
        };
        words.next().is_none().then_some(role)
    }
}
