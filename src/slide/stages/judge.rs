//! Each stage's par, and where the moves beyond it went.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::exact::ExactSearch;
use super::{Line, Stage, StagePar, Waste, beam};
use crate::slide::{Board, Move, Moves};
use crate::{Budget, Size};

/// Tables are kept for later stages until they take this much.
const MAX_CACHE_BYTES: usize = 18_000_000;
/// Wasteful moves with no more than this many good ones between them are one detour.
const DETOUR_GAP: usize = 3;

/// A stretch of moves that made a stage longer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Detour {
    /// Its place in the game's moves.
    pub moves: Range<usize>,
    /// How many moves it added.
    pub cost: usize,
    /// The shortest way known from its start to the end of the stage.
    pub better: Moves,
}

/// Finds pars: proven where the open area is at most 5×5, and the best found beyond.
#[derive(Default)]
pub(crate) struct StageSolver {
    searches: HashMap<(Size, usize), ExactSearch>,
}

impl StageSolver {
    /// The shortest way known to bring a line home. `None` if the budget ran out before a proof.
    pub fn par(&mut self, line: Line, board: &Board, budget: &Budget) -> Option<StagePar> {
        let row = line.as_row(board);
        let meter = budget.start();
        let (way, proven) = match self.exact_search(row.size(), line.length()) {
            Some(search) => (search.solve(&row, &meter)?, true),
            None => (beam::solve(&row, &meter), line.is_home(board)),
        };
        Some(StagePar { best: line.turn(&way), proven })
    }

    /// Fills in a stage's par. `moves` are the whole game's.
    pub fn find_par(&mut self, stage: &mut Stage, moves: &[Move], budget: &Budget) {
        stage.par = self.par(stage.line, &stage.start, budget);
        if let Some(par) = &mut stage.par
            && stage.finished
            && stage.moves.len() < par.best.len()
        {
            par.best = moves[stage.moves.clone()].to_vec().into();
        }
    }

    /// Fills in a stage's par, waste and detours. `moves` are the whole game's.
    pub fn judge(&mut self, stage: &mut Stage, moves: &[Move], budget: &Budget) {
        self.find_par(stage, moves, budget);
        let Some(par) = stage.par.clone() else { return };
        if par.proven {
            self.judge_each_move(stage, &moves[stage.moves.clone()], par.best.clone(), budget);
        }
        // The costs must add up to the waste, even where not every move could be judged.
        if stage.detours.iter().map(|detour| detour.cost).sum::<usize>() < stage.wasted() {
            stage.detours =
                vec![Detour { moves: stage.moves.clone(), cost: stage.wasted(), better: par.best }];
        }
    }

    fn judge_each_move(
        &mut self,
        stage: &mut Stage,
        moves: &[Move],
        mut best: Moves,
        budget: &Budget,
    ) {
        let mut board = stage.start.clone();
        for (index, &played) in stage.moves.clone().zip(moves) {
            board.slide(played);
            let next = match best.split_first() {
                Some((&first, rest)) if first == played => rest.to_vec().into(),
                _ => match self.par(stage.line, &board, budget).filter(|par| par.proven) {
                    Some(par) => par.best,
                    None => return,
                },
            };
            let cost = 1 + next.len() - best.len();
            let better = std::mem::replace(&mut best, next);
            stage
                .verdicts
                .push((cost > 0).then(|| Waste { moves: cost, better: better.first().copied() }));
            match stage.detours.last_mut() {
                _ if cost == 0 => {}
                Some(last) if index - last.moves.end <= DETOUR_GAP => {
                    last.moves.end = index + 1;
                    last.cost += cost;
                }
                _ => stage.detours.push(Detour { moves: index..index + 1, cost, better }),
            }
        }
    }

    fn exact_search(&mut self, size: Size, tiles: usize) -> Option<&mut ExactSearch> {
        if !ExactSearch::can_solve(size, tiles) {
            return None;
        }
        let cached: usize = self.searches.values().map(ExactSearch::table_bytes).sum();
        if cached > MAX_CACHE_BYTES && !self.searches.contains_key(&(size, tiles)) {
            self.searches.clear();
        }
        Some(self.searches.entry((size, tiles)).or_insert_with(|| ExactSearch::new(size, tiles)))
    }
}
