//! The exact solver.

mod band;
mod belief;
mod estimate;
mod lattice;
mod local_search;
mod model;
mod portfolio;
mod relax;
mod swaps;
#[cfg(test)]
mod tests;
mod tree;
mod window;

use portfolio::{Portfolio, Verdict};

use super::candidates::Candidates;
use super::multiset::{piles, unpiled};
use super::{Board, DropSize, InkDrop};
use crate::Budget;
use crate::search::Meter;
use crate::text::counted;

/// Looking at this many cells for forced drops counts as one node of the budget.
const CELLS_PER_NODE: u64 = 64;

/// What came of trying to solve a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// These drops reproduce the board. There may be other answers.
    Solved(Vec<InkDrop>),
    /// It is proven that no drops do.
    Impossible(Impossible),
    /// The budget ran out first.
    GaveUp,
}

/// Why a board has no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// No mix of sizes holds that much ink in that many drops.
    #[error("the ink adds up to {ink}, but {}", possible_totals(*drops))]
    Total {
        /// The sum of the densities.
        ink: u64,
        /// The number of drops.
        drops: u32,
    },
    /// Every drop over an inked cell would leave the cloth or cover a clean cell.
    #[error("no drop can cover ({x},{y}) without leaving the cloth or inking a clean cell")]
    Stranded {
        /// The cell's column.
        x: usize,
        /// The cell's row.
        y: usize,
    },
    /// There is no simple reason, but every arrangement has been ruled out.
    #[error("no arrangement of the drops leaves this ink")]
    Exhausted,
}

fn possible_totals(drops: u32) -> String {
    let [least, _, most] = DropSize::ALL.map(|size| size.area() as u64 * u64::from(drops));
    let totals = match drops {
        0 => "none".to_owned(),
        1 => "5, 9 or 13".to_owned(),
        _ => format!("from {least} to {most}, in steps of 4"),
    };
    let verb = if drops == 1 { "leaves" } else { "leave" };
    format!("{} {verb} {totals}", counted(drops, "drop"))
}

/// How many solutions a board has. The order of the drops does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// One of the solutions, or why there is none.
    pub outcome: Outcome,
    /// How many distinct solutions were found.
    pub solutions: u64,
    /// Whether it is proven that there are no more.
    pub complete: bool,
}

/// Finds a solution, proves that there is none, or gives up when the budget runs out.
pub fn solve(board: &Board, budget: &Budget) -> Outcome {
    solve_within(board, &budget.start())
}

/// Counts solutions until there are no more or the budget runs out.
pub fn count_solutions(board: &Board, budget: &Budget) -> Count {
    search(board, &budget.start(), Wanted::AllSolutions)
}

pub(super) fn solve_within(board: &Board, meter: &Meter) -> Outcome {
    search(board, meter, Wanted::OneSolution).outcome
}

/// A solution other than `known`, which is one, with no drop where any of `excluded` would lie.
pub(crate) fn other_solution(
    board: &Board,
    known: &[InkDrop],
    excluded: &[InkDrop],
    meter: &Meter,
) -> Outcome {
    let mut candidates = Candidates::new(board);
    candidates.rule_out_drops(excluded);
    let known = piles(known);
    let is_new = |found: &Vec<_>| found.iter().any(|pile| known.binary_search(pile).is_err());
    let windows = std::cell::OnceCell::new();
    match Portfolio::new(&candidates, &windows).find(&known, is_new, meter) {
        Verdict::Found(piles) => solved(board, unpiled(&piles).collect()),
        Verdict::Impossible => Outcome::Impossible(Impossible::Exhausted),
        Verdict::GaveUp => Outcome::GaveUp,
    }
}

#[derive(Clone, Copy)]
enum Wanted {
    OneSolution,
    AllSolutions,
}

/// Paints the answer, so that a fault in the search can never pass as a solution.
pub(super) fn solved(board: &Board, drops: Vec<InkDrop>) -> Outcome {
    assert_eq!(super::check(board, &drops), Ok(()), "the solver's drops must make the board");
    Outcome::Solved(drops)
}

fn search(board: &Board, meter: &Meter, wanted: Wanted) -> Count {
    let none = |why| Count { outcome: Outcome::Impossible(why), solutions: 0, complete: true };
    let mut candidates = Candidates::new(board);
    if let Err(why) = place_forced(&mut candidates, meter) {
        return none(why);
    }
    if candidates.drops_left() == 0 {
        return Count { outcome: solved(board, candidates.placed()), solutions: 1, complete: true };
    }
    let windows = std::cell::OnceCell::new();
    let mut portfolio = Portfolio::new(&candidates, &windows);
    match portfolio.solve(meter) {
        Verdict::Found(piles) => {
            let (solutions, complete) = match wanted {
                Wanted::OneSolution => (1, false),
                Wanted::AllSolutions => portfolio.count(&piles, meter),
            };
            let mut drops = candidates.placed();
            drops.extend(unpiled(&piles));
            Count { outcome: solved(board, drops), solutions, complete }
        }
        Verdict::Impossible => none(Impossible::Exhausted),
        Verdict::GaveUp => Count { outcome: Outcome::GaveUp, solutions: 0, complete: false },
    }
}

/// Places the drops that have no alternative. That alone settles most boards with few drops.
fn place_forced(candidates: &mut Candidates, meter: &Meter) -> Result<(), Impossible> {
    if !candidates.is_total_possible() {
        return Err(Impossible::Total {
            ink: candidates.total_ink(),
            drops: candidates.drops_left(),
        });
    }
    let mut needs = candidates.cells().filter_map(|cell| candidates.own_need(cell));
    if let Some(stranded) = needs.find(|need| need.is_unmet()) {
        let (x, y) = candidates.xy(stranded.cell);
        return Err(Impossible::Stranded { x, y });
    }
    loop {
        let before = candidates.drops_left();
        for cell in candidates.cells() {
            if !candidates.is_inked(cell) {
                continue;
            }
            let Some(need) = candidates.needs(cell).find(|need| !need.has_choice()) else {
                continue;
            };
            let pile = candidates.forced(need).ok_or(Impossible::Exhausted)?;
            if !candidates.place(pile) {
                return Err(Impossible::Exhausted);
            }
        }
        if !candidates.is_total_possible() {
            return Err(Impossible::Exhausted);
        }
        let stalled = candidates.drops_left() == before || candidates.drops_left() == 0;
        if stalled || !meter.spend(candidates.cells().len() as u64 / CELLS_PER_NODE) {
            return Ok(());
        }
    }
}
