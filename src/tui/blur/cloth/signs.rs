//! The signs that stand for the drops centred on a cell, cut to the room that there is.

use std::collections::HashMap;

use super::{Cloth, names};
use crate::blur::{self, DropSize, InkDrop};
use crate::tui::style::Pen;

/// Characters, each with its pen.
type Text = Vec<(char, Pen)>;

const CROSS: (char, Pen) = ('×', Pen::Wrong);

#[derive(Default)]
pub(super) struct Signs {
    /// The drops pencilled in, and then those placed, with their counts.
    drops: Text,
    crossed: Vec<DropSize>,
    /// The crossed-out sizes that a hint speaks of.
    named: Vec<DropSize>,
    is_ascii: bool,
}

/// The signs of each cell that has any. Beside a hint, a tight cloth has only the crosses that the
/// hint speaks of.
pub(super) fn by_centre(
    cloth: &Cloth,
    is_tight: bool,
    is_ascii: bool,
) -> HashMap<(usize, usize), Signs> {
    let mut all = HashMap::<_, Signs>::new();
    let centre = |drop: InkDrop| (drop.x, drop.y);
    let empty = || Signs { is_ascii, ..Signs::default() };
    for &drop in &cloth.pencilled {
        let sign = (names::pencil_sign(drop.size, is_ascii), Pen::Footprint);
        all.entry(centre(drop)).or_insert_with(empty).drops.push(sign);
    }
    for (drop, copies) in blur::piles(&cloth.placed) {
        let (signs, pen) = (all.entry(centre(drop)).or_insert_with(empty), Pen::Placed(drop.size));
        signs.drops.push((names::sign(drop.size), pen));
        if copies > 1 {
            let count = copies.to_string();
            signs.drops.extend(count.chars().map(|digit| (raised(digit, is_ascii), pen)));
        }
    }
    for (drop, _) in blur::piles(&cloth.crossed) {
        let is_named = cloth.named.as_ref().map(|named| named.contains(&drop));
        // A cross beside a placed drop of its size would say that the placed one is wrong.
        if cloth.placed.contains(&drop) || (is_tight && is_named == Some(false)) {
            continue;
        }
        let signs = all.entry(centre(drop)).or_insert_with(empty);
        signs.crossed.push(drop.size);
        signs.named.extend((is_named == Some(true)).then_some(drop.size));
    }
    all
}

impl Signs {
    /// At most `room` characters. If some signs are left out, the last character says so.
    pub fn fitted(&self, room: usize) -> Text {
        let crossed = crosses(&self.crossed);
        let has_both = !self.drops.is_empty() && !crossed.is_empty();
        let gap = vec![(' ', Pen::Wrong); usize::from(has_both)];
        let whole =
            [[&self.drops[..], &gap, &crossed].concat(), [&self.drops[..], &crossed].concat()];
        if let Some(whole) = whole.into_iter().find(|text| text.len() <= room) {
            return whole;
        }
        let shows_crosses = self.drops.is_empty() || !self.named.is_empty();
        let mut text = match shows_crosses {
            true if room == 1 => return vec![CROSS],
            true if self.named.is_empty() => crossed,
            true if self.named.len() + 1 == room => return crosses(&self.named),
            true => crosses(&self.named),
            false => self.drops.clone(),
        };
        let more = (if self.is_ascii { '&' } else { '≡' }, text[0].1);
        // Counts go first, since half of one would mislead.
        if text.len() >= room {
            text.retain(|(sign, _)| !sign.is_numeric());
        }
        text.truncate(room - 1);
        text.push(more);
        text
    }
}

fn crosses(sizes: &[DropSize]) -> Text {
    let signs = sizes.iter().map(|&size| (names::sign(size), Pen::Wrong));
    (!sizes.is_empty()).then_some(CROSS).into_iter().chain(signs).collect()
}

/// A pile's count is raised, so that it is not taken for ink.
fn raised(digit: char, is_ascii: bool) -> char {
    let raised = digit.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
    raised.filter(|_| !is_ascii).unwrap_or(digit)
}
