//! Why a player's drop or note is wrong.

use super::depth::Numbers;
use super::difficulty::Difficulty;
use super::phrases::drop_name;
use super::reasoner::Reasoner;
use super::sentence::{Part, Sentence, sentence};
use super::step::Step;
use super::supposition::Refutation;
use super::technique::{Method, Technique, WRONG_DROP};
use super::techniques;
use crate::blur::candidates::Candidates;
use crate::blur::multiset::difference;
use crate::blur::stain::board_left;
use crate::blur::{Board, InkDrop};
use crate::search::Meter;

pub(super) static WRONG_NOTE: Technique = Technique {
    id: "wrong_note",
    name: "Wrong note",
    summary: "A drop that you crossed out is in the answer.",
    difficulty: Difficulty::ZERO,
    method: Method::Elsewhere,
};

/// The most forced drops that are followed from a wrong one. The work grows fast with each.
const MAX_FORCED: usize = 3;

pub(in crate::blur) fn wrong_note(drop: InkDrop) -> Step {
    let text = sentence!["You crossed out the ", drop_name(drop), ", but the answer has it."];
    Step::remark(&WRONG_NOTE, text)
}

/// `Two of your drops are wrong.`
pub(crate) fn count_wrong(wrong_drops: usize) -> String {
    const NUMBERS: [&str; 9] =
        ["None", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight"];
    let number = NUMBERS.get(wrong_drops).map_or(wrong_drops.to_string(), ToString::to_string);
    format!("{number} of your drops {} wrong.", if wrong_drops > 1 { "are" } else { "is" })
}

/// Why a drop must be lifted. It is one of `wrong`. `rest` is what the right drops leave of
/// the board, and `answer` solves that.
pub(in crate::blur) fn wrong_drop(
    rest: &Board,
    drop: InkDrop,
    wrong: &[InkDrop],
    answer: &[InkDrop],
    meter: &Meter,
) -> Vec<Step> {
    let is_alone = wrong.len() == 1;
    let which = if is_alone { " It is the " } else { " This is one: the " };
    let verdict = sentence![count_wrong(wrong.len()), which, drop_name(drop), "."];
    let conclusion = sentence![" So your ", drop_name(drop), " is wrong."];
    let with = if is_alone { " With it there, " } else { " With it and only your right drops, " };
    let others = difference(wrong, &[drop]);
    let evidence = unmet_numbers(rest, drop, sentence![&verdict, with], meter)
        .map(|step| vec![step])
        .or_else(|| dead_end(rest, drop, &[], sentence![&verdict, with], &conclusion, meter))
        .or_else(|| {
            let opening = sentence![&verdict, " With all your drops there, "];
            dead_end(rest, drop, &others, opening, &" So they cannot all stay.".into(), meter)
        });
    if let Some(steps) = evidence {
        return steps;
    }
    // A sparse board has so few drops that naming any would give much of it away.
    let rivals =
        if rest.is_sparse() { Sentence::default() } else { rivals_for_ink(rest, drop, answer) };
    let opening = sentence![verdict, rivals];
    let Some((mut steps, mut ending)) = reason_until_out(rest, drop, meter) else {
        return vec![Step::remark(
            &WRONG_DROP,
            sentence![opening, " Search finds no answer with it."],
        )];
    };
    ending.text = sentence![ending.text, conclusion];
    steps.push(ending);
    steps.insert(0, Step::remark(&WRONG_DROP, opening));
    steps
}

/// On a sparse board, the fewest numbers that cannot be met once a drop is there.
fn unmet_numbers(rest: &Board, drop: InkDrop, opening: Sentence, meter: &Meter) -> Option<Step> {
    let left = board_left(rest, &[drop]).filter(Board::is_sparse)?;
    let text = sentence![opening, Numbers::new(&left).contradiction(meter)?];
    Some(Step { supposed: vec![drop], ..Step::remark(&WRONG_DROP, text) })
}

/// The steps from a drop, with `others` in place, to ink that nothing can explain, if that is near.
fn dead_end(
    rest: &Board,
    drop: InkDrop,
    others: &[InkDrop],
    opening: Sentence,
    conclusion: &Sentence,
    meter: &Meter,
) -> Option<Vec<Step>> {
    let left = board_left(rest, others).filter(|_| drop.lies_on(rest.size()))?;
    let mut candidates = Candidates::new(&left);
    let (spot, lengths) =
        (candidates.spot(drop), (0..=MAX_FORCED).take_while(|_| !meter.exhausted()));
    let refutation = Refutation::shortest(&mut candidates, spot, lengths)?;
    // A single step has the verdict in it already.
    let closing =
        if refutation.forced.is_empty() { Sentence::default() } else { conclusion.clone() };
    let wordings = refutation.describe_between(&mut candidates, opening, closing);
    let steps = wordings.into_iter().map(|text| {
        let mut step = Step::new(&candidates, &WRONG_DROP, text);
        step.supposed.splice(1..1, others.iter().copied());
        step
    });
    Some(steps.collect())
}

/// Names the lightest cell under a drop, and the answer's drops that take all of its ink.
fn rivals_for_ink(rest: &Board, drop: InkDrop, answer: &[InkDrop]) -> Sentence {
    let size = rest.size();
    let inks = drop.cells(size).filter_map(|cell| Some((rest.density(cell)?, cell)));
    let Some((ink @ 1.., cell)) = inks.min() else { return Sentence::default() };
    let rivals = answer.iter().filter(|rival| rival.cells(size).any(|other| other == cell));
    let (x, y) = size.xy(cell);
    let rivals = Part::Drops(rivals.copied().collect());
    sentence![" It covers ", Part::Cell(x, y), ", but the ", ink, " ink there comes from", rivals]
}

/// The steps that rule a drop out or leave no room for it, and a last one that says which.
fn reason_until_out(rest: &Board, drop: InkDrop, meter: &Meter) -> Option<(Vec<Step>, Step)> {
    let size = rest.size();
    if !drop.lies_on(size) {
        return None;
    }
    let mut reasoner = Reasoner::new(rest, techniques::ALL, meter);
    let mut steps: Vec<Step> = Vec::new();
    let remark = |text| Step::remark(&WRONG_DROP, text);
    loop {
        if let Some(last) = steps.iter().position(|step| step.rules_out.contains(&drop)) {
            steps.truncate(last + 1);
            return Some((steps, remark("The last step ruled your drop out.".into())));
        }
        let left = board_left(rest, &reasoner.placed())?;
        if let Some(clean) = drop.cells(size).find(|&cell| left.density(cell) == Some(0)) {
            let (x, y) = size.xy(clean);
            let no_ink = ", which now has no ink left for it.";
            return Some((steps, remark(sentence!["Your drop covers ", Part::Cell(x, y), no_ink])));
        }
        if reasoner.is_done() {
            return Some((steps, remark("That was the last drop, and yours is not one.".into())));
        }
        if let Some(step) = unmet_numbers(&left, drop, "Now, with your drop there, ".into(), meter)
        {
            return Some((steps, step));
        }
        reasoner.look_near(drop);
        steps.extend(reasoner.advance()?);
    }
}
