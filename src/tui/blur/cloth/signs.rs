//! The signs that stand for the drops centred on a cell, cut to the room that there is.

use std::collections::HashMap;

use super::{Cloth, names};
use crate::blur::{self, InkDrop};
use crate::tui::style::Pen;

/// Characters, each with its pen.
type Text = Vec<(char, Pen)>;

const CROSS: (char, Pen) = ('×', Pen::Wrong);

#[derive(Default)]
pub(super) struct Signs {
    /// The drops placed, with their counts, and then those pencilled in.
    drops: Text,
    /// A cross, and the sizes that are out.
    crosses: Text,
    is_ascii: bool,
}

/// The signs of each cell that has any.
pub(super) fn by_centre(cloth: &Cloth, is_ascii: bool) -> HashMap<(usize, usize), Signs> {
    let mut all = HashMap::<_, Signs>::new();
    let centre = |drop: InkDrop| (drop.x, drop.y);
    let empty = || Signs { is_ascii, ..Signs::default() };
    for (drop, copies) in blur::piles(&cloth.placed) {
        let signs = all.entry(centre(drop)).or_insert_with(empty);
        let pen = if cloth.is_sparse { Pen::Painted } else { Pen::Placed(drop.size) };
        signs.drops.push((names::sign(drop.size), pen));
        if copies > 1 {
            let count = copies.to_string();
            signs.drops.extend(count.chars().map(|digit| (raised(digit, is_ascii), pen)));
        }
    }
    for &drop in &cloth.pencilled {
        let sign = (names::pencil_sign(drop.size, is_ascii), Pen::Footprint);
        all.entry(centre(drop)).or_insert_with(empty).drops.push(sign);
    }
    // A cross beside a placed drop of its size would say that the placed one is wrong.
    for (drop, _) in blur::piles(&cloth.crossed) {
        if !cloth.placed.contains(&drop) {
            let crosses = &mut all.entry(centre(drop)).or_insert_with(empty).crosses;
            crosses.extend(crosses.is_empty().then_some(CROSS));
            crosses.push((names::sign(drop.size), Pen::Wrong));
        }
    }
    all
}

/// Each of these gives at most `room` characters.
impl Signs {
    pub fn drops(&self, room: usize) -> Text {
        self.cut(self.drops.clone(), room)
    }

    pub fn crosses(&self, room: usize) -> Text {
        self.cut(self.crosses.clone(), room)
    }

    /// The drops, and the crosses too if they hide none of those.
    pub fn all(&self, room: usize) -> Text {
        if self.drops.is_empty() {
            return if room == 1 { vec![CROSS] } else { self.crosses(room) };
        }
        let both = [&self.drops[..], &[(' ', Pen::Wrong)], &self.crosses].concat();
        if !self.crosses.is_empty() && both.len() <= room { both } else { self.drops(room) }
    }

    /// If some signs are left out, the last character says so.
    fn cut(&self, mut text: Text, room: usize) -> Text {
        if text.len() > room {
            let more = (if self.is_ascii { '&' } else { '≡' }, text[0].1);
            // Counts go first, since half of one would mislead.
            text.retain(|(sign, _)| !sign.is_numeric());
            text.truncate(room - 1);
            text.push(more);
        }
        text
    }
}

/// A pile's count is raised, so that it is not taken for ink.
fn raised(digit: char, is_ascii: bool) -> char {
    let raised = digit.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
    raised.filter(|_| !is_ascii).unwrap_or(digit)
}
