//! Trains a model for the large-board solver. One command is one run on one core, and the same
//! arguments give the same file. This makes a model for small boards in a few minutes:
//!
//! ```sh
//! train() { cargo run --release --features train --bin train -- "$@"; }
//! train first.bin --sizes 5,6,6,7,7 --spacing 5 --samples 500000 --rate 0.003
//! train small.bin --from first.bin --sizes 5,6,6,7,7 --width 64 --spacing 3 --samples 1500000
//! ```
//!
//! For larger or thinner boards, go on `--from` that model with their sizes and `--rate 0.001`, and
//! for the multi-tile metric with `--multi`. Copy the result into `slide/solve/anytime/models/` and
//! run `cargo bench --bench large`.
//!
//! Judge a model by lengths and not by its loss, which rises as the learning rate falls. Training on
//! larger boards often gives a worse model even for those, so try each on other sizes. A new model
//! changes the par of large boards in seeded level packs.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use slideblur::Size;
use slideblur::slide::Metric;
use slideblur::slide::train::{TrainingRun, train};

/// Runs one stage of training.
#[derive(Parser)]
struct Options {
    /// Where to write the model.
    output: PathBuf,
    /// The model to start from, if not a new one.
    #[arg(long)]
    from: Option<PathBuf>,
    /// The sizes of the boards. The first chooses the steering.
    #[arg(long, value_delimiter = ',', required = true)]
    sizes: Vec<Size>,
    /// Count a run of tiles as one move.
    #[arg(long)]
    multi: bool,
    /// The width of the beam.
    #[arg(long, default_value_t = 32)]
    width: usize,
    /// Take a sample from one layer in this many.
    #[arg(long, default_value_t = 4)]
    spacing: usize,
    /// The samples to learn from.
    #[arg(long, default_value_t = 1_000_000)]
    samples: usize,
    /// The learning rate at the start.
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// Fixes the boards and all other draws.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let Options { output, from, sizes, multi, width, spacing, samples, rate, seed } =
        Options::parse();
    let read = |path: PathBuf| fs::read(&path).with_context(|| path.display().to_string());
    let start = from.map(read).transpose()?;
    let metric = if multi { Metric::Multi } else { Metric::Single };
    let stage = TrainingRun { sizes, metric, width, spacing, samples, rate, seed };
    let model = train(start.as_deref(), &stage, |report| {
        eprintln!("{} samples: ratio {:.3}, loss {:.3}", report.samples, report.ratio, report.loss);
    })?;
    fs::write(&output, model).with_context(|| output.display().to_string())
}
