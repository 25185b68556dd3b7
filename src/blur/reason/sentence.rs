//! Words that name cells and drops. The command line writes those as the contest's numbers, and
//! the screen as marks that it also puts on the cloth.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::blur::InkDrop;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Part {
    Words(String),
    /// A column and a row.
    Cell(usize, usize),
    /// Where a drop lies. It follows words such as "a small drop".
    Place(InkDrop),
    /// A list that ends a sentence. It brings its own colon and full stop.
    Drops(Vec<InkDrop>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sentence(pub Vec<Part>);

/// Joins words, numbers, [`Part`]s and other sentences.
macro_rules! sentence {
    ($($piece:expr),+ $(,)?) => {{
        use $crate::blur::reason::sentence::Sentence;
        Sentence([$(Sentence::from($piece).0),+].concat())
    }};
}
pub(super) use sentence;

impl Sentence {
    /// The cells that it names, each once, in order.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        distinct(self.0.iter().filter_map(|part| match *part {
            Part::Cell(x, y) => Some((x, y)),
            _ => None,
        }))
    }

    /// Replaces the "a" or "the" that leads up to each mention of a part.
    pub(super) fn replace_articles(&mut self, mentioned: &Part, word: &str) {
        let mut is_mentioned = false;
        for part in self.0.iter_mut().rev() {
            is_mentioned |= part == mentioned;
            if let Part::Words(words) = part
                && is_mentioned
                && let Some(start) = words.strip_suffix(" a ").or(words.strip_suffix(" the "))
            {
                *words = format!("{start} {word} ");
                is_mentioned = false;
            }
        }
    }

    /// The drops that it names, each once, in order.
    pub fn drops(&self) -> Vec<InkDrop> {
        let drops = self.0.iter().flat_map(|part| match part {
            Part::Place(drop) => std::slice::from_ref(drop),
            Part::Drops(drops) => drops,
            Part::Words(_) | Part::Cell(..) => &[],
        });
        distinct(drops.copied())
    }
}

pub(super) fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    items.filter(|&item| seen.insert(item)).collect()
}

impl From<Part> for Sentence {
    fn from(part: Part) -> Self {
        Self(vec![part])
    }
}

impl From<&Self> for Sentence {
    fn from(sentence: &Self) -> Self {
        sentence.clone()
    }
}

impl From<String> for Sentence {
    fn from(words: String) -> Self {
        Part::Words(words).into()
    }
}

impl From<&str> for Sentence {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<u32> for Sentence {
    fn from(number: u32) -> Self {
        number.to_string().into()
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in &self.0 {
            match part {
                Part::Words(words) => f.write_str(words)?,
                Part::Cell(x, y) => write!(f, "({x},{y})")?,
                Part::Place(InkDrop { x, y, .. }) => write!(f, "at ({x},{y})")?,
                Part::Drops(drops) => {
                    let name = |InkDrop { x, y, size }: &InkDrop| format!("{size} ({x},{y})");
                    write!(f, ": {}.", drops.iter().map(name).collect::<Vec<_>>().join(", "))?;
                }
            }
        }
        Ok(())
    }
}
