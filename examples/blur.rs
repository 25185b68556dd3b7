//! Makes a Blur board and finds its drops: `cargo run --release --example blur`.

use slideblur::blur::{self, Level, Outcome, Variant};
use slideblur::{Budget, Size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (drops, seed) = (None, 1);
    let made =
        blur::generate(Size::new(10, 10), drops, Some(Level::Hard), Variant::default(), seed)?;
    println!("{}\n", made.board);

    let Outcome::Solved(answer) = blur::solve(&made.board, &Budget::unlimited()) else {
        return Err("a generated board always has a solution".into());
    };
    blur::check(&made.board, &answer)?;
    for drop in answer {
        println!("a {} drop at column {}, row {}", drop.size, drop.x, drop.y);
    }
    Ok(())
}
