//! Who made each move of a game, and how good a reason the player had for their own.

use serde::{Deserialize, Serialize};

use crate::Budget;
use crate::blur::{self, Board, Technique, Verdict};
use crate::game::{Assist, BlurMove, BlurPosition, PastMove, Position};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Judgement {
    /// The help that gave the move.
    pub help: Option<Assist>,
    /// Only a drop that the player placed unaided has one. One that undo put back has none.
    pub verdict: Option<Verdict>,
    /// What the easiest step then took, for a drop that the player placed or asked for. Of the
    /// solver's drops, only the first shows where the player was stuck.
    pub easiest: Option<&'static Technique>,
}

/// The moves that a hint or the solver gave. A log says only that help was asked for, so they are
/// worked out again.
struct Advised {
    help: Assist,
    moves: Vec<BlurMove>,
    followed: usize,
}

impl Advised {
    fn new(help: Assist, position: &BlurPosition, budget: &Budget) -> Option<Self> {
        let (board, placed) = (position.board(), position.placed());
        let hints = match help {
            Assist::Hint => vec![blur::hint(board, placed, &position.crossed(), budget).ok()??],
            Assist::Solve => blur::complete(board, placed, budget).ok()?,
            _ => return None,
        };
        let moves = hints.iter().flat_map(|hint| BlurMove::following(&hint.advice)).collect();
        Some(Self { help, moves, followed: 0 })
    }

    /// Goes along the moves or back, unless the change leaves them.
    fn follow(self, change: &PastMove<BlurMove>) -> Option<Self> {
        let followed = if change.is_undo {
            self.followed.checked_sub(1)?
        } else {
            (self.moves.get(self.followed) == Some(&change.played)).then_some(self.followed + 1)?
        };
        Some(Self { followed, ..self })
    }
}

/// A judgement on each change that placed or lifted a drop, as far as the budget allows.
pub(crate) fn judge_moves(
    board: &Board,
    timeline: &[PastMove<BlurMove>],
    budget: &Budget,
) -> Vec<Judgement> {
    let meter = budget.start();
    let mut position = BlurPosition::new(board);
    let mut advised = None;
    let mut judgements: Vec<Judgement> = Vec::new();
    for change in timeline.iter().take_while(|_| !meter.exhausted()) {
        advised = change.help.and_then(|help| Advised::new(help, &position, budget)).or(advised);
        if let BlurMove::Place(drop) | BlurMove::Lift(drop) = change.played {
            advised = advised.and_then(|advised| advised.follow(change));
            let help = advised.as_ref().map(|advised| advised.help).filter(|_| !change.is_undo);
            let mut judgement = Judgement { help, ..Judgement::default() };
            if !change.is_undo && change.played == BlurMove::Place(drop) {
                let last = judgements.iter().rfind(|judgement| judgement.easiest.is_some());
                let is_solver_going_on =
                    help == Some(Assist::Solve) && last.is_some_and(|last| last.help == help);
                if !is_solver_going_on {
                    judgement.easiest = blur::next_technique(board, position.placed(), &meter);
                }
                if help.is_none() {
                    judgement.verdict = blur::judge(board, position.placed(), drop, &meter).ok();
                }
            }
            judgements.push(judgement);
        }
        position.play(change.played);
    }
    judgements
}
