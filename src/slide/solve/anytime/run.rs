//! One run from a board to the goal: a beam search, helped by reduction whenever it stalls.

use super::beam::{Beam, BeamLimits, BeamStatus};
use super::heuristic::Heuristic;
use super::reduce::{push_move, reduce, solve_line};
use super::region::unsolved_part;
use crate::Size;
use crate::search::Meter;
use crate::slide::{Board, Metric, Move};

/// Chooses the heuristic and the width of a run's beams.
pub trait WidthPolicy {
    fn heuristic(&self, size: Size) -> &Heuristic;

    /// The width of the next layer, `done` moves into the run.
    fn width(&mut self, done: usize, manhattan: u32) -> usize;

    /// Called after each layer of a beam that goes on searching. The trainer takes samples here.
    fn on_layer(&mut self, _beam: &mut Beam) {}

    /// Called when the beam that started from `board` has ended.
    fn on_beam_end(&mut self, _board: &Board, _beam: &Beam) {}
}

/// A solution in under `length_limit` single-tile moves, if this run finds one. When the meter runs out,
/// reduction finishes from the best position reached.
pub fn run_to_goal(
    board: &Board,
    metric: Metric,
    length_limit: usize,
    policy: &mut impl WidthPolicy,
    limits: BeamLimits,
    meter: &Meter,
) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    let mut rest = board.clone();
    while !rest.is_solved() {
        let done = metric.length(&moves) as usize;
        let width = policy.width(done, rest.manhattan());
        let mut beam = Beam::new(&rest, metric, policy.heuristic(rest.size()), width, limits);
        let status = loop {
            let width = policy.width(done + beam.depth(), beam.best_manhattan());
            match beam.advance(width, length_limit.saturating_sub(done), meter) {
                BeamStatus::Searching => policy.on_layer(&mut beam),
                status => break status,
            }
        };
        meter.spend(beam.uncounted_work());
        policy.on_beam_end(&rest, &beam);
        rest = play(&rest, &beam.best_moves(), &mut moves);
        if moves.len() + rest.manhattan() as usize >= length_limit {
            return None;
        }
        if matches!(status, BeamStatus::Interrupted) || meter.exhausted() {
            for direction in reduce(&rest) {
                push_move(&mut moves, direction);
            }
            break;
        }
        rest = play(&rest, &solve_line(&rest), &mut moves);
    }
    (moves.len() < length_limit).then_some(moves)
}

/// Appends `more` to `moves`, and returns the part of `board` that is unsolved after them.
fn play(board: &Board, more: &[Move], moves: &mut Vec<Move>) -> Board {
    for &direction in more {
        push_move(moves, direction);
    }
    unsolved_part(&board.after(more).expect("solvers make legal moves"), 0)
}
