//! One run from a board to the goal: a beam, helped by reduction where it sticks.

use super::beam::{Beam, Means, Progress};
use super::guide::Guide;
use super::reduce::{peel, push_move, reduce};
use super::region::unsolved_part;
use crate::Size;
use crate::search::Meter;
use crate::slide::{Board, Move};

/// Decides how a run's beams score and how wide they are.
pub trait Pilot {
    fn guide(&self, size: Size) -> &Guide;

    /// The width of the next layer, `done` moves into the run.
    fn width(&mut self, done: usize, manhattan: u32) -> usize;

    /// Sees each layer, and the last one of each beam a second time, with `ended` set.
    fn watch(&mut self, _board: &Board, _beam: &mut Beam, _ended: bool) {}
}

/// A solution in under `limit` moves, if this run finds one. When the meter runs out, reduction
/// finishes from the best position reached.
pub fn descend(
    board: &Board,
    limit: usize,
    pilot: &mut impl Pilot,
    means: Means,
    meter: &Meter,
) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    let mut play = |board: &Board, more: &[Move]| {
        more.iter().for_each(|&direction| push_move(&mut moves, direction));
        (unsolved_part(&board.after(more).expect("solvers make legal moves"), 0), moves.len())
    };
    let (mut rest, mut done) = (board.clone(), 0);
    while !rest.is_solved() {
        let width = pilot.width(done, rest.manhattan());
        let mut beam = Beam::new(&rest, pilot.guide(rest.size()), width, means);
        let end = loop {
            let width = pilot.width(done + beam.depth(), beam.best_manhattan());
            match beam.advance(width, limit.saturating_sub(done), meter) {
                Progress::Searching => pilot.watch(&rest, &mut beam, false),
                end => break end,
            }
        };
        meter.spend(beam.uncounted_work());
        pilot.watch(&rest, &mut beam, true);
        (rest, done) = play(&rest, &beam.best_moves());
        if done + rest.manhattan() as usize >= limit {
            return None;
        }
        if matches!(end, Progress::Interrupted) || meter.exhausted() {
            reduce(&rest).into_iter().for_each(|direction| push_move(&mut moves, direction));
            break;
        }
        (rest, done) = play(&rest, &peel(&rest));
    }
    (moves.len() < limit).then_some(moves)
}
