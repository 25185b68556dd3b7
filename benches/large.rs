//! How short the solutions of large boards are after 0.1 s and 1 s, beside plain reduction.
//!
//! `cargo bench --bench large -- [DATA_FOLDER] [--only ROW,ROW] [--boards N] [--time SECS,SECS] [--multi]`
//!
//! The data folder holds `korf_felner50.tsv` and `deepcubea{24,35,48}.tsv`, itself or in `slide/`.
//! Without it only the seeded boards are run.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use slideblur::slide::{Board, Metric, SolveOptions, Solver, scramble};
use slideblur::{Budget, Size};

#[derive(Parser)]
struct Options {
    /// The folder of published boards.
    data: Option<PathBuf>,
    /// Run only these rows, such as `korf`, `deepcubea35` or any size.
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// The boards to run in each row, if it has that many.
    #[arg(long)]
    boards: Option<usize>,
    /// The time limits, in seconds.
    #[arg(long, value_delimiter = ',', default_value = "0.1,1")]
    time: Vec<f64>,
    /// Count a run of tiles as one move. The files list single-tile lengths, so they are left out.
    #[arg(long)]
    multi: bool,
    /// The threads to use, if not every core.
    #[arg(long)]
    threads: Option<usize>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Each row's name, and its boards in a default run. A row is a size, or else a file whose third
/// column is the length to compare with.
const ROWS: [(&str, usize); 11] = [
    ("korf_felner50", 50),
    ("6x6", 50),
    ("8x8", 50),
    ("10x10", 50),
    ("16x16", 50),
    ("32x32", 10),
    ("50x50", 10),
    ("100x100", 10),
    ("deepcubea24", 50),
    ("deepcubea35", 50),
    ("deepcubea48", 50),
];

/// Boards, each with the length that its solution is measured against.
type Cases = Vec<(Board, u32)>;

fn seeded(size: Size, count: usize) -> Result<Cases> {
    let case = |board: Board| (board.clone(), board.manhattan());
    (0..count as u64).map(|seed| Ok(case(scramble(size, seed)?))).collect()
}

fn published(folder: &Path, name: &str, count: usize) -> Result<Cases> {
    let nested = folder.join("slide");
    let path = if nested.is_dir() { &nested } else { folder }.join(format!("{name}.tsv"));
    let text = std::fs::read_to_string(&path).with_context(|| path.display().to_string())?;
    let case = |line: &str| {
        let mut fields = line.split('\t').skip(1);
        let mut field = || fields.next().context("a column is missing");
        Ok((field()?.parse()?, field()?.parse()?))
    };
    text.lines().filter(|line| !line.starts_with('#')).take(count).map(case).collect()
}

/// The total length over the total reference, and the longest time that a board took.
fn measure(cases: &Cases, metric: Metric, budget: &Budget) -> Result<(f64, Duration)> {
    let solver = Solver::new();
    let (mut length, mut reference, mut slowest) = (0.0, 0.0, Duration::ZERO);
    for (board, baseline) in cases {
        let start = Instant::now();
        let solution =
            solver.solve_with(board, &SolveOptions::default().with_metric(metric), budget)?;
        slowest = slowest.max(start.elapsed());
        ensure!(board.after(&solution.moves)?.is_solved(), "wrong solution for {board}");
        length += solution.moves.chunk_by(|a, b| metric == Metric::Multi && a == b).count() as f64;
        reference += f64::from(*baseline);
    }
    Ok((length / reference, slowest))
}

fn print_row(options: &Options, name: &str, count: usize) -> Result<()> {
    let count = options.boards.unwrap_or(count);
    let size = name.parse::<Size>().ok();
    let cases = match (size, &options.data) {
        (Some(size), _) => seeded(size, count)?,
        (None, Some(folder)) if !options.multi => published(folder, name, count)?,
        (None, _) => return Ok(()),
    };
    let show = |ratio: f64| match size {
        Some(_) => format!("{ratio:.3}"),
        None => format!("{:+.2}%", 100.0 * (ratio - 1.0)),
    };
    let metric = if options.multi { Metric::Multi } else { Metric::Single };
    let (reduction, _) = measure(&cases, metric, &Budget::nodes(0))?;
    let mut row = format!("| {name} | {} | {} |", cases.len(), show(reduction));
    for &seconds in &options.time {
        let mut budget = Budget::time(Duration::try_from_secs_f64(seconds)?);
        if let Some(threads) = options.threads {
            budget = budget.with_threads(threads);
        }
        let (ratio, slowest) = measure(&cases, metric, &budget)?;
        row += &format!(" {} | {:.3} s |", show(ratio), slowest.as_secs_f64());
    }
    println!("{row}");
    Ok(())
}

fn main() -> Result<()> {
    let options = Options::parse();
    println!("Sizes: mean length over mean Manhattan distance. Files: over the length listed.\n");
    let columns = options.time.iter().map(|time| format!(" {time} s | Slowest |"));
    println!("| Boards | Count | Reduction |{}", columns.collect::<String>());
    println!("|{}", "---|".repeat(3 + 2 * options.time.len()));
    for (name, count) in ROWS {
        if options.only.is_empty() || options.only.iter().any(|only| name.starts_with(only)) {
            print_row(&options, name, count)?;
        }
    }
    for name in &options.only {
        if !ROWS.iter().any(|(row, _)| row.starts_with(name)) {
            ensure!(name.parse::<Size>().is_ok(), "{name} is neither a row nor a size");
            print_row(&options, name, 10)?;
        }
    }
    Ok(())
}
