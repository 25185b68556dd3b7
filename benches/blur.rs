//! Times the Blur solver beside OR-Tools CP-SAT and HiGHS, and then the generator.
//!
//! ```text
//! pip install ortools highspy
//! cargo bench --bench blur -- [FOLDER] [--only NAME,...] [--time SECS] [--no-peers] [--each]
//! ```
//!
//! A folder holds one file a family, laid out as in `tests/data/blur`. Without one, the boards are
//! made from a seed, as the faded ones always are.

use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt as _, SeedableRng as _};
use slideblur::blur::{self, Board, Level, Outcome, Variant};
use slideblur::{Budget, Size};

const EVERYTHING: &str = "contest,impossible,ambiguous,dense,wide,faded,frontier,generator";
const PEERS: [&str; 2] = ["cp-sat", "highs"];
/// How many boards of each level the generator is timed on. Tough ones take longer.
const GENERATED: u64 = 1000;
const GENERATED_TOUGH: u64 = 200;
/// How many faded boards of each level are solved.
const FADED: u64 = 10;
const TEN: Size = Size::new(10, 10);

#[derive(Parser)]
struct Options {
    folder: Option<PathBuf>,
    /// The families to run, and `generator` for the generator.
    #[arg(long, value_delimiter = ',', default_value = EVERYTHING)]
    only: Vec<String>,
    #[arg(long)]
    no_peers: bool,
    /// Seconds a board, in place of 10, or 5 for the frontier.
    #[arg(long)]
    time: Option<f64>,
    /// Print a line for each board.
    #[arg(long)]
    each: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// One solver on one board.
struct Run {
    /// Whether there is a solution, if it found out.
    solvable: Option<bool>,
    seconds: f64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    println!("Geometric mean per board, with boards answered. Giving up counts as the time limit.");
    for family in &options.only {
        if family == "generator" {
            let plain = Variant::default();
            for level in Level::ALL {
                time_generator("plain", plain, level, GENERATED)?;
                time_generator("faded", plain.faded(true), level, GENERATED)?;
                time_generator("sparse", plain.sparse(true), level, GENERATED)?;
                time_generator("tough", plain.tough(true), level, GENERATED_TOUGH)?;
            }
            continue;
        }
        let boards = match &options.folder {
            _ if family == "faded" => faded()?,
            Some(folder) => read(&folder.join(format!("{family}.tsv")))?,
            None => seeded(family)?,
        };
        compare(family, &boards, &options)?;
    }
    Ok(())
}

fn compare(family: &str, boards: &[Board], options: &Options) -> Result<()> {
    let limit = Duration::from_secs(if family == "frontier" { 5 } else { 10 });
    let limit = options.time.map_or(limit, Duration::from_secs_f64);
    let ours: Vec<_> = boards.iter().map(|board| run(board, limit)).collect::<Result<_>>()?;
    let mut columns = vec![("slideblur", ours)];
    for peer in PEERS.into_iter().filter(|_| !options.no_peers) {
        columns.push((peer, run_peer(peer, boards, limit)?));
    }
    for (index, board) in boards.iter().enumerate() {
        let mut verdicts: Vec<_> =
            columns.iter().flat_map(|(_, runs)| runs[index].solvable).collect();
        verdicts.dedup();
        ensure!(verdicts.len() <= 1, "the solvers disagree on\n{board}");
        if options.each {
            let times =
                columns.iter().map(|(_, runs)| format!("{:11.3} ms", runs[index].seconds * 1e3));
            println!(
                "  {} with {:4} drops{}",
                board.size(),
                board.drops(),
                String::from_iter(times)
            );
        }
    }

    print!("{family:<11}");
    for (name, runs) in &columns {
        let answered = runs.iter().filter(|run| run.solvable.is_some()).count();
        let mean = geometric_mean(runs.iter().map(|run| run.seconds));
        print!("  {name} {:9.4} ms ({answered}/{})", mean * 1e3, boards.len());
    }
    if let [(_, ours), (_, first), (_, second)] = &columns[..] {
        let gain =
            |index: usize| first[index].seconds.min(second[index].seconds) / ours[index].seconds;
        print!(
            "  {:.1}x the faster peer on each board",
            geometric_mean((0..boards.len()).map(gain))
        );
    }
    println!();
    Ok(())
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// One run from the board alone, as the peers get one run each.
fn run(board: &Board, limit: Duration) -> Result<Run> {
    let budget = Budget::time(limit).with_threads(1);
    let start = Instant::now();
    let outcome = blur::solve(board, &budget);
    let seconds = start.elapsed().as_secs_f64();
    let solvable = match outcome {
        Outcome::Solved(drops) => Some(blur::check(board, &drops).map(|()| true)?),
        Outcome::Impossible(_) => Some(false),
        _ => None,
    };
    Ok(Run { solvable, seconds })
}

fn run_peer(peer: &str, boards: &[Board], limit: Duration) -> Result<Vec<Run>> {
    let mut file = tempfile::NamedTempFile::new()?;
    for board in boards {
        writeln!(file, "{}", board.to_string().replace('\n', "/"))?;
    }
    let output = Command::new("python3")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/blur_peers.py"))
        .args([peer, &limit.as_secs_f64().to_string()])
        .arg(file.path())
        .output()
        .context("could not start python3; --no-peers runs without it")?;
    if !output.status.success() {
        bail!("{peer} failed; --no-peers runs without it\n{}", String::from_utf8(output.stderr)?);
    }
    let run = |line: &str| {
        let (status, seconds) = line.split_once(' ').context("a peer's line has no time")?;
        let solvable = (status != "gave_up").then_some(status == "solved");
        Ok(Run { solvable, seconds: seconds.parse::<f64>()?.min(limit.as_secs_f64()) })
    };
    String::from_utf8(output.stdout)?.lines().map(run).collect()
}

fn time_generator(name: &str, variant: Variant, level: Level, count: u64) -> Result<()> {
    let (size, mut times) = (variant.usual_size(Some(level)), Vec::new());
    for seed in 0..count {
        let start = Instant::now();
        blur::generate(size, None, Some(level), variant, seed)?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    let [median, p99, worst] = [50, 99, 100].map(|rank| times[times.len() * rank / 100 - 1]);
    println!(
        "generator, {count:>4} {name} {level:<6} {size}: median {median:.2} ms, p99 {p99:.2} ms, worst {worst:.2} ms"
    );
    Ok(())
}

fn read(path: &Path) -> Result<Vec<Board>> {
    let board = |line: &str| {
        let [_, drops, rows, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("a line of {} has too few fields", path.display());
        };
        let ink: Vec<u32> = rows.split([' ', '/']).map(str::parse).collect::<Result<_, _>>()?;
        let height = rows.split('/').count();
        Ok(Board::new(Size::new(ink.len() / height, height), drops.parse()?, ink)?)
    };
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    text.lines().filter(|line| !line.starts_with('#')).map(board).collect()
}

/// New faded boards of each level, and each again with a drop fewer, which seldom has a solution.
fn faded() -> Result<Vec<Board>> {
    let mut boards = Vec::new();
    for (level, seed) in
        Level::ALL.into_iter().flat_map(|level| (0..FADED).map(move |seed| (level, seed)))
    {
        let board =
            blur::generate(TEN, None, Some(level), Variant::default().faded(true), seed)?.board;
        boards.push(Board::from_cells(TEN, board.drops() - 1, board.cells().collect())?);
        boards.push(board);
    }
    Ok(boards)
}

fn seeded(family: &str) -> Result<Vec<Board>> {
    let ten = |counts: &[u32]| counts.iter().map(|&drops| (10, drops)).collect();
    let (shapes, each): (Vec<(usize, u32)>, usize) = match family {
        "contest" => (ten(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]), 10),
        "impossible" => (ten(&[3, 8, 12, 30, 60]), 6),
        "ambiguous" => (ten(&[0, 2, 4, 8, 12]), 2),
        "dense" => (ten(&[30, 45, 60, 120, 250, 500]), 4),
        "wide" => (vec![(7, 12), (16, 60), (20, 120), (24, 170), (32, 300), (64, 1000)], 3),
        "frontier" => (vec![(14, 180), (16, 250), (20, 300)], 12),
        _ => bail!("without a folder, the choices are {EVERYTHING}"),
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let shapes = shapes.into_iter().flat_map(|shape| std::iter::repeat_n(shape, each));
    shapes.map(|(side, drops)| scatter(family, side, drops, &mut rng)).collect()
}

fn scatter(
    family: &str,
    side: usize,
    mut drops: u32,
    rng: &mut Xoshiro256PlusPlus,
) -> Result<Board> {
    let mut ink = vec![0; side * side];
    for _ in 0..drops {
        let size = rng.random_range(1..=3);
        let margin = if size == 3 { 2 } else { 1 };
        let [x, y] = [(); 2].map(|()| rng.random_range(margin..side - margin));
        for cell in covered(side, y * side + x, size) {
            ink[cell] += 1;
        }
    }
    if family == "ambiguous" {
        // Nine small drops in a square leave the same ink as five medium drops in a plus, and four
        // more drops are the difference. With one stain of each kind, the two can trade places.
        for (centre, layout, size) in [(3 * side + 3, 2, 1), (6 * side + 5, 1, 2)] {
            for centre in covered(side, centre, layout) {
                for cell in covered(side, centre, size) {
                    ink[cell] += 1;
                }
                drops += 1;
            }
        }
    }
    if family == "impossible" {
        // A near miss, with one unit of ink in the wrong cell. It almost never has a solution.
        let inked: Vec<_> = (0..ink.len()).filter(|&cell| ink[cell] > 0).collect();
        let from = rng.random_range(0..inked.len());
        ink[inked[from]] -= 1;
        ink[inked[(from + rng.random_range(1..inked.len())) % inked.len()]] += 1;
    }
    Ok(Board::new(Size::new(side, side), drops, ink)?)
}

fn covered(side: usize, centre: usize, size: u8) -> impl Iterator<Item = usize> {
    (0..side * side).filter(move |cell| {
        let (dx, dy) =
            ((cell % side).abs_diff(centre % side), (cell / side).abs_diff(centre / side));
        if size == 2 { dx.max(dy) <= 1 } else { dx + dy <= usize::from(size).div_ceil(2) }
    })
}
