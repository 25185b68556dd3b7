//! Scrambles a 15-puzzle and finds a shortest solution: `cargo run --release --example slide`.

use std::time::Duration;

use slideblur::slide::{self, Solver};
use slideblur::{Budget, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = 1;
    let board = slide::scramble(Size::new(4, 4), seed)?;
    println!("{board}");

    // A solver keeps its tables, so use one for all your boards.
    let solver = Solver::new();
    let solution = solver.solve(&board, &Budget::time(Duration::from_secs(10)))?;
    assert!(board.after(&solution.moves)?.is_solved());

    let claim = if solution.is_optimal() { "proven shortest" } else { "the shortest found" };
    println!("{} ({} moves, {claim})", solution.moves, solution.length());
    Ok(())
}
