//! The exact solver.

mod band;
mod belief;
mod lattice;
mod model;
mod portfolio;
mod relax;
#[cfg(test)]
mod tests;
mod tree;
mod unknown;
mod vector;
mod walk;
mod window;

use portfolio::{Portfolio, Verdict};

use super::check::plural;
use super::cloth::Cloth;
use super::{Board, InkDrop};
use crate::Budget;
use crate::search::Meter;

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
    let (least, most) = (5 * u64::from(drops), 13 * u64::from(drops));
    let totals = match drops {
        0 => "none".to_owned(),
        1 => "5, 9 or 13".to_owned(),
        _ => format!("from {least} to {most}, in steps of 4"),
    };
    let verb = if drops == 1 { "leaves" } else { "leave" };
    format!("{drops} drop{} {verb} {totals}", plural(drops as usize))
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
    search(board, &budget.start(), true)
}

pub(super) fn solve_within(board: &Board, meter: &Meter) -> Outcome {
    search(board, meter, false).outcome
}

fn search(board: &Board, meter: &Meter, counting: bool) -> Count {
    let none = |why| Count { outcome: Outcome::Impossible(why), solutions: 0, complete: true };
    let mut cloth = Cloth::new(board);
    if let Err(why) = place_forced(&mut cloth, meter) {
        return none(why);
    }
    if cloth.drops_left() == 0 {
        return Count { outcome: Outcome::Solved(cloth.placed()), solutions: 1, complete: true };
    }
    let windows = std::cell::OnceCell::new();
    let mut portfolio = Portfolio::new(&cloth, &windows);
    match portfolio.solve(meter) {
        Verdict::Found(piles) => {
            let (solutions, complete) =
                if counting { portfolio.count(&piles, meter) } else { (1, false) };
            let mut drops = cloth.placed();
            drops.extend(
                piles.into_iter().flat_map(|(drop, n)| std::iter::repeat_n(drop, n as usize)),
            );
            Count { outcome: Outcome::Solved(drops), solutions, complete }
        }
        Verdict::Impossible => none(Impossible::Exhausted),
        Verdict::GaveUp => Count { outcome: Outcome::GaveUp, solutions: 0, complete: false },
    }
}

/// Places the drops that have no alternative. That alone settles most sparse boards.
fn place_forced(cloth: &mut Cloth, meter: &Meter) -> Result<(), Impossible> {
    if cloth.surplus().is_none() {
        return Err(Impossible::Total { ink: cloth.total_ink(), drops: cloth.drops_left() });
    }
    let mut needs = cloth.cells().filter_map(|cell| cloth.own_need(cell));
    if let Some(stranded) = needs.find(|need| need.helpers == 0) {
        let (x, y) = cloth.xy(stranded.cell);
        return Err(Impossible::Stranded { x, y });
    }
    loop {
        let before = cloth.drops_left();
        for cell in cloth.cells() {
            if cloth.ink(cell) == 0 {
                continue;
            }
            let tight =
                cloth.needs(cell).find(|need| need.helpers & need.helpers.wrapping_sub(1) == 0);
            if tight.is_some_and(|need| !cloth.forced(need).is_some_and(|pile| cloth.place(pile))) {
                return Err(Impossible::Exhausted);
            }
        }
        cloth.surplus().ok_or(Impossible::Exhausted)?;
        let stalled = cloth.drops_left() == before || cloth.drops_left() == 0;
        if stalled || !meter.spend(cloth.cells().len() as u64 / 64) {
            return Ok(());
        }
    }
}
