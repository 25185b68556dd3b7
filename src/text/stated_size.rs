//! Sizes that an input states in words, such as `width 8` or `"size": "8x2"`.

use super::cell_or_prose::{number, words};
use super::error::{Advice, ReadError, ShapeError};
use crate::Size;

/// Words that add nothing to the name of a dimension, as in `board_width` or `number of rows`.
const FILLERS: [&str; 8] = ["board", "grid", "puzzle", "number", "num", "of", "count", "n"];
/// How a sentence may put what a field's name puts plainly.
const SYNONYMS: [(&str, &str); 6] = [
    (" x ", "x"),
    ("*", "x"),
    (" by ", "x"),
    (" wide", " width"),
    (" high", " height"),
    (" tall", " height"),
];

/// Together they are a width and a height. Alone, `h` is more often a heuristic's value.
pub(super) const INITIALS: [&str; 2] = ["w", "h"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dimension {
    Width,
    Height,
    /// Both sides, or one number for a square.
    Size,
}

impl Dimension {
    /// What a field or a word of this name gives.
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let mut core = &*name;
        while let Some(rest) =
            FILLERS.iter().find_map(|word| core.strip_prefix(word).or(core.strip_suffix(word)))
            && Self::named(core).is_none()
        {
            core = rest;
        }
        Self::named(core)
    }

    fn named(word: &str) -> Option<Self> {
        match word {
            "width" | "cols" | "columns" | "ncol" => Some(Self::Width),
            "height" | "rows" | "nrow" => Some(Self::Height),
            "size" | "shape" | "side" | "dim" | "dims" | "dimension" | "dimensions" => {
                Some(Self::Size)
            }
            _ => None,
        }
    }
}

/// What the titles, labels and comments above a board say of its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StatedSize {
    pub(super) line: usize,
    width: Option<usize>,
    height: Option<usize>,
    /// `8x2`, which people write with either side first.
    sides: Option<Size>,
    /// The sides follow the word `size`, so a list takes them width first, as `--size` does.
    has_named_sides: bool,
    /// `size 4`: the side, or the number of cells or of tiles.
    number: Option<usize>,
    /// The line says nothing else, so the next board must fit it. A remark, or a statement above an
    /// earlier board, only overrules the guess that a list is square.
    pub(super) is_binding: bool,
}

impl StatedSize {
    pub(super) fn find(line: usize, text: &str) -> Option<Self> {
        if !text.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let text = text.to_lowercase().replace([':', '=', '"', '#'], " ");
        let text = SYNONYMS.iter().fold(text, |text, (loose, plain)| text.replace(loose, plain));
        let mut words: Vec<&str> = words(&text).filter(|word| !FILLERS.contains(word)).collect();
        if let [Some(w), Some(h)] =
            INITIALS.map(|initial| words.iter().position(|word| *word == initial))
        {
            (words[w], words[h]) = ("width", "height");
        }
        let number_at = |at: usize| Some(number(words.get(at)?)? as usize);
        // Either every number follows its name, or every one comes first, as in `2 rows`.
        let last_name = words.iter().rposition(|word| Dimension::of(word).is_some());
        let numbers_follow = last_name.is_some_and(|at| number_at(at + 1).is_some());

        let (mut stated, mut words_used) = (Self { line, ..Self::default() }, 0);
        for (at, word) in words.iter().enumerate() {
            let value = number_at(if numbers_follow { at + 1 } else { at.wrapping_sub(1) });
            match Dimension::of(word) {
                Some(Dimension::Width) => stated.width = value,
                Some(Dimension::Height) => stated.height = value,
                Some(Dimension::Size) => stated.number = value,
                None => {
                    if let Some(sides) = word.parse().ok().filter(|_| word.contains('x')) {
                        stated.sides = Some(sides);
                        words_used += 1;
                    }
                    continue;
                }
            }
            words_used += 1 + usize::from(value.is_some());
        }
        let has_number = stated.width.or(stated.height).or(stated.number).is_some();
        stated.is_binding = words_used == words.len() && last_name.is_some();
        stated.has_named_sides = stated.is_binding && stated.sides.is_some();
        let is_whole = stated.sides.is_some() || stated.named_sides().is_some();
        (is_whole || (has_number && stated.is_binding)).then_some(stated)
    }

    /// The size that a pack gives all its levels.
    pub(super) fn of_pack(line: usize, size: Size) -> Self {
        Self { line, width: Some(size.width), height: Some(size.height), ..Self::default() }
    }

    /// Adds what a later line says of the same board.
    pub(super) fn and(self, later: Self) -> Self {
        Self {
            line: self.line,
            width: later.width.or(self.width),
            height: later.height.or(self.height),
            sides: later.sides.or(self.sides),
            has_named_sides: self.has_named_sides || later.has_named_sides,
            number: later.number.or(self.number),
            is_binding: self.is_binding || later.is_binding,
        }
    }

    /// The size, if the words leave no doubt which side is which.
    pub fn named_sides(&self) -> Option<Size> {
        let named = self.width.zip(self.height).map(|(width, height)| Size::new(width, height));
        named.or(self.sides.filter(|_| self.has_named_sides))
    }

    /// Checks the size of a board that was read. It `is_guessed` if the board was a flat list and
    /// no size was given for it.
    pub fn check(&self, found: Size, is_guessed: bool) -> Result<(), ReadError> {
        let cells = found.cells();
        let is_square_of = |side| found == Size::new(side, side);
        let fits = self.width.is_none_or(|width| width == found.width)
            && self.height.is_none_or(|height| height == found.height)
            && self.sides.is_none_or(|sides| [found, found.transposed()].contains(&sides))
            && self.number.is_none_or(|n| is_square_of(n) || n == cells || n == cells - 1);
        let could_fit = match self.named_sides().or(self.sides) {
            Some(size) => size.cells() == cells,
            None => self.width.or(self.height).is_some_and(|side| cells.is_multiple_of(side)),
        };
        if fits || !(self.is_binding || (is_guessed && could_fit)) {
            return Ok(());
        }
        let fault = ReadError::at(self.line, ShapeError::NotAsStated(found));
        Err(if is_guessed { fault.advising(Advice::GiveSize) } else { fault })
    }
}
