//! The name of each way to weigh numbers, and its reason in words.

use super::clue::Number;
use super::forcing::Forcing;
use super::gap::{Gap, Helper, Rule};
use crate::blur::reason::phrases::{MAX_LISTED, drop_name};
use crate::blur::reason::sentence::{Part, Sentence, sentence};
use crate::blur::reason::technique::{Method, Technique};
use crate::blur::reason::techniques::ONLY_FIT;
use crate::blur::reason::{Difficulty, Step};
use crate::text::counted;

const fn technique(id: &'static str, name: &'static str, summary: &'static str) -> Technique {
    Technique { id, name, summary, difficulty: Difficulty::ZERO, method: Method::Elsewhere }
}

pub(in crate::blur) static TOO_FEW: Technique = technique(
    "too_few",
    "Too few",
    "One number needs a drop, because the others over it cannot give enough.",
);
pub(in crate::blur) static DIFFERENCE: Technique = technique(
    "difference",
    "Difference",
    "One number needs more than another. Which drop can make the difference?",
);
pub(in crate::blur) static ONE_AGAINST_TWO: Technique = technique(
    "one_against_two",
    "One against two",
    "One number needs more than two others together. Which drop can miss both?",
);
pub(in crate::blur) static TWO_AGAINST_ONE: Technique = technique(
    "two_against_one",
    "Two against one",
    "Two numbers together need more than a third. Which drop can make the difference?",
);
pub(in crate::blur) static COUNT_THE_DROPS: Technique = technique(
    "count_the_drops",
    "Count the drops",
    "Compare the drops left with what the numbers need.",
);
static ODD_TOTAL: Technique = technique(
    "odd_total",
    "Odd total",
    "Three numbers add up to an odd total, and most drops cover two of them.",
);

/// The names of a sparse board's steps beyond "only fit", easiest first.
pub(in crate::blur) static TECHNIQUES: [&Technique; 6] =
    [&TOO_FEW, &DIFFERENCE, &COUNT_THE_DROPS, &TWO_AGAINST_ONE, &ONE_AGAINST_TWO, &ODD_TOTAL];

impl Forcing {
    pub fn technique(&self) -> &'static Technique {
        match (self.gap.rule, self.depth()) {
            _ if self.counts_drops() => &COUNT_THE_DROPS,
            (Rule::OneNeedsMore, 1) if self.gap.helpers.len() == 1 => &ONLY_FIT,
            (Rule::OneNeedsMore, 1) => &TOO_FEW,
            (Rule::OneNeedsMore, 2) => &DIFFERENCE,
            (Rule::OneNeedsMore, _) => &ONE_AGAINST_TWO,
            (Rule::OthersNeedMore, _) => &TWO_AGAINST_ONE,
            (Rule::OddTotal, _) => &ODD_TOTAL,
        }
    }

    pub fn step(&self) -> Step {
        let text = sentence![self.gap.premise(), " ", self.conclusion()];
        let places = vec![self.drop; self.copies as usize];
        Step { places, ..Step::remark(self.technique(), text) }
    }

    /// Why only this drop can make the gap.
    fn conclusion(&self) -> Sentence {
        let (drop, fits) = (sentence!["the ", drop_name(self.drop)], self.gap.fits());
        let mut rivals = self.gap.helpers.clone();
        rivals.retain(|helper| helper.drop != self.drop);
        let end = match self.copies {
            1 if rivals.is_empty() => ".".to_owned(),
            1 => ", so that fell.".to_owned(),
            copies => format!(", so it fell {}.", times(copies)),
        };
        if rivals.is_empty() {
            sentence!["Only ", drop, " ", fits, end]
        } else {
            sentence![shortfall(&rivals), ", and nothing else ", fits, " but ", drop, end]
        }
    }
}

impl Gap {
    /// Why the drops cannot make it.
    pub fn contradiction(&self) -> Sentence {
        if self.helpers.is_empty() {
            sentence![self.premise(), " But no drop ", self.fits(), "."]
        } else {
            let shortfall = shortfall(&self.helpers);
            sentence![self.premise(), " ", shortfall, ", and nothing else ", self.fits(), "."]
        }
    }

    /// What the numbers ask of some drop.
    fn premise(&self) -> Sentence {
        let (one, needs) = (name(&self.one), self.one.needs);
        let others = joined(self.others.iter().map(name).collect());
        let theirs: u32 = self.others.iter().map(|number| number.needs).sum();
        let some =
            if self.width == 1 { "a drop".to_owned() } else { format!("{} drops", self.width) };
        let so = sentence![", so ", some, " must "];
        let left =
            format!("{} {} left", counted(needs, "drop"), if needs == 1 { "is" } else { "are" });
        match (self.rule, self.one.cell.is_some(), self.others.len()) {
            (Rule::OneNeedsMore, true, 0) => sentence![one, " needs ", counted(needs, "drop"), "."],
            (Rule::OneNeedsMore, true, 1) => sentence![
                sentence![&one, " needs ", needs, " and ", &others, " only ", theirs],
                sentence![so, "cover ", one, " and miss ", others, "."],
            ],
            (Rule::OneNeedsMore, true, _) => sentence![
                sentence![&one, " needs ", needs, ", and ", others, " only ", theirs, " together"],
                sentence![so, "cover ", one, " and miss them both."],
            ],
            (Rule::OneNeedsMore, false, 0) => sentence![left, "."],
            (Rule::OneNeedsMore, false, 1) => {
                sentence![left, " and ", &others, " needs only ", theirs, so, "miss ", others, "."]
            }
            (Rule::OneNeedsMore, false, _) => sentence![
                sentence![left, ", and ", others, " need only ", theirs, " together"],
                sentence![so, "miss them both."],
            ],
            (Rule::OthersNeedMore, false, _) => sentence![
                sentence![others, " need ", theirs, " together and only ", left],
                sentence![so, "cover them both."],
            ],
            (Rule::OthersNeedMore, true, _) if self.all_pass_over_one() => sentence![
                sentence![others, " need ", theirs, " together, and every drop over them covers "],
                sentence![one, ", which needs only ", needs, so, "cover them both."],
            ],
            (Rule::OthersNeedMore, true, _) => sentence![
                sentence![others, " need ", theirs, " together and ", &one, " only ", needs],
                sentence![". The extra ", self.width, " must come from "],
                if self.width == 1 {
                    sentence!["a drop that covers both, or covers one and misses ", one, "."]
                } else {
                    sentence!["drops that cover both, or cover one and miss ", one, "."]
                },
            ],
            (Rule::OddTotal, ..) => sentence![
                joined(self.numbers().map(name).collect()),
                sentence![" need ", needs + theirs, " together. That is odd"],
                sentence![so, "cover just one of them, or all three."],
            ],
        }
    }

    /// Whether no drop can make the gap by missing the one number.
    fn all_pass_over_one(&self) -> bool {
        self.helpers.iter().all(|helper| self.one.counts(helper.drop))
    }

    /// The verb for a drop that does what the premise asks.
    fn fits(&self) -> &'static str {
        match (self.one.cell, self.others.len()) {
            (None, 0) => "fits anywhere",
            (Some(_), 0) => "fits over it",
            _ => "fits that way",
        }
    }
}

/// How little some drops can give.
fn shortfall(helpers: &[Helper]) -> Sentence {
    let gives: u32 = helpers.iter().map(Helper::gives).sum();
    let count = helpers.len() as u32;
    if helpers.len() > MAX_LISTED {
        return sentence!["There are ", count, " drops that can give only ", gives, " in all"];
    }
    let names = helpers.iter().enumerate().map(|(index, helper)| {
        sentence![if index == 0 { "The " } else { "the " }, drop_name(helper.drop)]
    });
    let limit = match helpers {
        [Helper { each: 1, .. }] => format!(" fits only {}", times(gives)),
        _ if gives == count => " fit only once each".to_owned(),
        _ => format!(" can give only {gives}"),
    };
    sentence![joined(names.collect()), limit]
}

fn name(number: &Number) -> Sentence {
    number.cell.map_or("the count of drops".into(), |(x, y)| Part::Cell(x, y).into())
}

/// `a, b and c`.
fn joined(items: Vec<Sentence>) -> Sentence {
    let last = items.len().saturating_sub(1);
    let separated = items.into_iter().enumerate().map(|(index, item)| match index {
        0 => item,
        _ if index == last => sentence![" and ", item],
        _ => sentence![", ", item],
    });
    Sentence(separated.flat_map(|item| item.0).collect())
}

fn times(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}
