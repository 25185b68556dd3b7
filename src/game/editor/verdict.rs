//! What the solvers say of a draft.

use super::{BlurDraft, Draft};
use crate::Budget;
use crate::blur::{self, InkDrop, Level, Outcome};
use crate::slide::{self, Solution, SolveOptions, Solver};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The goal, or a cloth with no drops.
    Blank,
    /// Slide: exchanging these two tiles makes it solvable.
    Unsolvable { swap: (u16, u16) },
    /// Slide: the shortest solution found.
    Par(Solution),
    /// Blur. There is no level if the named techniques do not finish the board.
    OneSolution(Option<Level>),
    /// Blur: another solution has the drops `theirs` in place of `ours`.
    SeveralSolutions { ours: Vec<InkDrop>, theirs: Vec<InkDrop> },
    /// The time ran out before a second Blur solution was found or ruled out.
    Undecided,
}

/// A board with what a pack says of it.
#[derive(Clone, Debug)]
pub(crate) enum SolvedBoard {
    Slide { board: slide::Board, solution: Solution },
    Blur { board: blur::Board, drops: Vec<InkDrop>, level: Option<Level> },
}

impl SolvedBoard {
    /// `verdict` must be the draft's.
    pub fn new(draft: &Draft, verdict: Verdict) -> Result<Self, String> {
        draft.playable_board()?;
        match (draft, verdict) {
            (Draft::Slide(board), Verdict::Par(solution)) => {
                Ok(Self::Slide { board: board.clone(), solution })
            }
            (Draft::Slide(_), _) => Err("this board has not been solved".into()),
            (Draft::Blur(draft), verdict) => {
                let level = if let Verdict::OneSolution(level) = verdict { level } else { None };
                Ok(Self::Blur { board: draft.board(), drops: draft.drops().to_vec(), level })
            }
        }
    }
}

impl Verdict {
    pub(super) fn without_search(draft: &Draft) -> Option<Self> {
        match draft {
            _ if draft.is_blank() => Some(Self::Blank),
            Draft::Slide(board) => {
                board.check_solvable().err().map(|reason| Self::Unsolvable { swap: reason.swap })
            }
            Draft::Blur(_) => None,
        }
    }

    /// `report` gets each shorter Slide solution as it is found.
    pub fn search(draft: &Draft, solver: &Solver, budget: &Budget, report: &dyn Fn(Self)) -> Self {
        if let Some(verdict) = Self::without_search(draft) {
            return verdict;
        }
        match draft {
            Draft::Slide(board) => {
                let mut report = |better: &Solution| report(Self::Par(better.clone()));
                let found =
                    solver.solve_reporting(board, &SolveOptions::default(), budget, &mut report);
                found.map_or(Self::Undecided, Self::Par)
            }
            Draft::Blur(draft) => Self::of_blur(draft, budget),
        }
    }

    fn of_blur(draft: &BlurDraft, budget: &Budget) -> Self {
        let (board, drops) = (draft.board(), draft.drops());
        match blur::other_solution(&board, drops, &[], &budget.start()) {
            Outcome::Solved(other) => Self::SeveralSolutions {
                ours: blur::difference(drops, &other),
                theirs: blur::difference(&other, drops),
            },
            Outcome::Impossible(_) => Self::OneSolution(blur::explain(&board, budget).level),
            Outcome::GaveUp => Self::Undecided,
        }
    }
}
