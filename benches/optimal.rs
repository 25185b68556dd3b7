//! How long proven shortest solutions take, as whole processes from cold, beside `slidy solve`.
//!
//! `cargo bench --bench optimal -- [DATA_FOLDER | BOARD_FILE]... [--only ROW,ROW] [--no-peer]
//! [--baseline BINARY]`
//!
//! The data folder holds `korf100.tsv`, `antipodes80.tsv`, `hard15.tsv`, `korf_felner50.tsv`,
//! `multi_4x4.tsv` and `multi_4x4_antipodes.tsv`, itself or in `slide/`. A board file becomes a row
//! of its own: it has a `/` board on each line, alone or as the second of tab-separated columns,
//! where a third is the shortest length. The peer is found on `PATH`, and takes minutes on some rows.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde::Deserialize;
use slideblur::slide::{Board, Metric, Moves, Solver, scramble};
use slideblur::{Budget, Size};

/// A short run is noisy, so it is repeated and the median is taken.
const SHORT_RUN: Duration = Duration::from_secs(3);
const REPEATS: usize = 5;

#[derive(Parser)]
struct Options {
    /// The folder of published boards, or files of boards.
    paths: Vec<PathBuf>,
    /// Run only the rows whose names contain one of these.
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Leave slidy out.
    #[arg(long)]
    no_peer: bool,
    /// Another build of slideblur to time on the single-tile rows.
    #[arg(long)]
    baseline: Option<String>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// A board, and its shortest length if that is published.
type Case = (Board, Option<usize>);

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// `--optimal`, beside the peer.
    WithPeer,
    /// The same, but the peer has its table on disk.
    WithWarmPeer,
    /// `--optimal` alone, where the peer would take hours.
    Proof,
    /// No options, to count the boards that are proven in the default time.
    Default,
}

struct Row {
    name: String,
    cases: Vec<Case>,
    mode: Mode,
    metric: Metric,
}

impl Row {
    fn new(name: &str, cases: Vec<Case>, mode: Mode) -> Self {
        Self { name: name.into(), cases, mode, metric: Metric::Single }
    }

    fn multi(self) -> Self {
        Self { name: format!("multi-{}", self.name), metric: Metric::Multi, ..self }
    }
}

fn seeded(width: usize, height: usize, count: u64, mode: Mode) -> Result<Row> {
    let size = Size::new(width, height);
    let cases = (0..count).map(|seed| Ok((scramble(size, seed)?, None))).collect::<Result<_>>()?;
    let kind = if mode == Mode::Default { "default" } else { "random" };
    Ok(Row::new(&format!("{kind}-{size}-{count}"), cases, mode))
}

fn read(path: &Path) -> Result<Vec<Case>> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let case = |line: &str| {
        let mut fields = line.split('\t').skip(line.contains('\t').into());
        let board = fields.next().unwrap_or_default().parse()?;
        Ok((board, fields.next().map(str::parse).transpose()?))
    };
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(case).collect()
}

fn published(folder: &Path) -> Result<Vec<Row>> {
    let nested = folder.join("slide");
    let folder = if nested.is_dir() { &nested } else { folder };
    let set = |name| read(&folder.join(format!("{name}.tsv")));
    let (antipodes, large) = (set("antipodes80")?, set("korf_felner50")?);
    let numbered =
        |number: usize| large.get(number - 1).cloned().context("korf_felner50.tsv is cut short");
    let five = [25, 32, 38, 40, 44].map(numbered).into_iter().collect::<Result<_>>()?;
    Ok(vec![
        Row::new("korf100", set("korf100")?, Mode::WithPeer),
        Row::new("first-antipode", antipodes.iter().take(1).cloned().collect(), Mode::WithPeer),
        Row::new("antipodes80", antipodes, Mode::Proof),
        Row::new("hard15", set("hard15")?, Mode::Proof),
        Row::new("korf-felner-five", five, Mode::Proof),
        Row::new("100", set("multi_4x4")?, Mode::WithPeer).multi(),
        Row::new("antipodes43", set("multi_4x4_antipodes")?, Mode::Proof).multi(),
    ])
}

fn rows(paths: &[PathBuf]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for path in paths {
        if path.is_dir() {
            rows.extend(published(path)?);
        } else {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            rows.push(Row::new(&name, read(path)?, Mode::WithPeer));
        }
    }
    if paths.is_empty() {
        rows.push(seeded(4, 4, 100, Mode::WithPeer)?);
    }
    if wants_seeded(paths) {
        rows.extend([seeded(4, 4, 1000, Mode::WithPeer)?, seeded(3, 4, 1, Mode::WithPeer)?]);
        rows.push(seeded(4, 4, 1000, Mode::WithWarmPeer)?.multi());
        for (width, height) in [(4, 4), (3, 5), (2, 7), (2, 8)] {
            rows.push(seeded(width, height, 1000, Mode::Default)?);
        }
    }
    Ok(rows)
}

/// Whether to run the seeded boards. They are skipped when only files of boards are given.
fn wants_seeded(paths: &[PathBuf]) -> bool {
    paths.is_empty() || paths.iter().any(|path| path.is_dir())
}

struct Run {
    took: Duration,
    peak_bytes: Option<u64>,
    output: String,
}

/// Runs a program on the boards, with an empty home folder so that it finds no cached table.
fn run(program: &str, args: &[&str], cases: &[Case]) -> Result<Run> {
    run_in(tempfile::tempdir()?.path(), program, args, cases)
}

fn run_in(home: &Path, program: &str, args: &[&str], cases: &[Case]) -> Result<Run> {
    let input = home.join("boards");
    std::fs::write(&input, cases.iter().map(|case| format!("{}\n", case.0)).collect::<String>())?;
    let mut command = Command::new(program);
    command.args(args).envs(["HOME", "XDG_CACHE_HOME"].map(|name| (name, home)));
    command.stdin(std::fs::File::open(input)?).stdout(Stdio::piped()).stderr(Stdio::null());

    let start = Instant::now();
    let mut child = command.spawn().with_context(|| format!("cannot start {program}"))?;
    let mut output = String::new();
    child.stdout.take().context("no output")?.read_to_string(&mut output)?;
    let peak_bytes = finish(child)?;
    Ok(Run { took: start.elapsed(), peak_bytes, output })
}

/// Waits for a process, and gives its peak memory where the system tells.
#[cfg(unix)]
fn finish(child: Child) -> Result<Option<u64>> {
    // SAFETY: `rusage` is plain numbers, and `wait4` writes only to the two places given.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(child.id() as libc::pid_t, &mut 0, 0, &mut usage), usage)
    };
    ensure!(waited >= 0, std::io::Error::last_os_error());
    Ok(Some(usage.ru_maxrss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 }))
}

#[cfg(not(unix))]
fn finish(mut child: Child) -> Result<Option<u64>> {
    Ok(child.wait().map(|_| None)?)
}

#[derive(Deserialize)]
struct Answer {
    moves: String,
    optimal: bool,
    nodes: u64,
}

/// Replays each solution, and gives their lengths.
fn lengths<'a>(
    cases: &[Case],
    metric: Metric,
    solutions: impl Iterator<Item = &'a str>,
) -> Result<Vec<usize>> {
    let check = |((board, shortest), moves): (&Case, &str)| {
        let moves: Moves = moves.parse()?;
        ensure!(board.after(&moves)?.is_solved(), "{moves} does not solve {board}");
        let length = if metric == Metric::Multi {
            moves.chunk_by(|a, b| a == b).count()
        } else {
            moves.len()
        };
        ensure!(shortest.is_none_or(|shortest| shortest == length), "wrong length for {board}");
        Ok(length)
    };
    let lengths: Vec<usize> = cases.iter().zip(solutions).map(check).collect::<Result<_>>()?;
    ensure!(lengths.len() == cases.len(), "some boards have no answer");
    Ok(lengths)
}

/// The median of several runs, or the only one if it is slow.
fn run_ours(program: &str, Row { cases, mode, metric, .. }: &Row) -> Result<Run> {
    let mut args = vec!["slide", "solve", "--json"];
    args.extend((*mode != Mode::Default).then_some("--optimal"));
    args.extend((*metric == Metric::Multi).then_some("--metric=multi"));
    let mut runs = vec![run(program, &args, cases)?];
    while runs.len() < REPEATS && runs[0].took < SHORT_RUN {
        runs.push(run(program, &args, cases)?);
    }
    runs.sort_by_key(|run| run.took);
    Ok(runs.swap_remove(runs.len() / 2))
}

/// Runs the peer, and checks its lengths against ours. `multi_home` keeps its multi-tile table, which
/// the first multi-tile row makes it build.
fn run_peer(row: &Row, found: &[usize], multi_home: &Path) -> Result<Run> {
    let multi = |cases| run_in(multi_home, "slidy", &["solve", "-m", "mtm"], cases);
    let cases = &row.cases[..];
    let peer = match (row.metric, row.mode) {
        (Metric::Multi, Mode::WithWarmPeer) => {
            let easy = [(Board::goal(cases[0].0.size())?.after(&"RD".parse::<Moves>()?)?, None)];
            multi(&easy)?;
            multi(cases)?
        }
        (Metric::Multi, _) => multi(cases)?,
        _ => run("slidy", &["solve"], cases)?,
    };
    let peer_lengths = lengths(cases, row.metric, peer.output.lines())?;
    ensure!(found == peer_lengths, "the peer's lengths differ");
    Ok(peer)
}

fn measure(row: &Row, baseline: Option<&str>, peer_home: Option<&Path>) -> Result<()> {
    let Row { name, cases, mode, metric } = row;
    let median = &run_ours(env!("CARGO_BIN_EXE_slideblur"), row)?;
    let answers: Vec<Answer> =
        median.output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let found = lengths(cases, *metric, answers.iter().map(|answer| answer.moves.as_str()))?;

    let figures = |run: &Run| {
        let peak = run.peak_bytes.map_or("?".into(), |bytes| (bytes / 1_000_000).to_string());
        format!("{:>9.4} {peak:>5}", run.took.as_secs_f64())
    };
    let proven = answers.iter().filter(|answer| answer.optimal).count();
    let nodes = answers.iter().map(|answer| answer.nodes).sum::<u64>() as f64 / 1e6;
    let (proven, moves) = (format!("{proven}/{}", cases.len()), found.iter().sum::<usize>());
    let mut line = format!("{name:<22} {proven:>9} {moves:>6} {nodes:>8.2} {}", figures(median));
    let beside = |other: &Run| {
        format!("{} {:>7.1}x", figures(other), other.took.div_duration_f64(median.took))
    };
    if let Some(home) = peer_home.filter(|_| matches!(mode, Mode::WithPeer | Mode::WithWarmPeer)) {
        line += &format!(" {}", beside(&run_peer(row, &found, home)?));
    }
    if let Some(program) = baseline.filter(|_| *metric == Metric::Single) {
        line += &format!("   baseline {}", beside(&run_ours(program, row)?));
    }
    println!("{line}");
    Ok(())
}

/// Times the solver's part of a hint. The first boards make it build the tables that the game
/// builds in advance.
fn hints() -> Result<()> {
    const WARM_UP: usize = 300;
    let (solver, budget) = (Solver::new(), Budget::time(Duration::from_millis(3200)));
    let time = |seed| {
        let (board, start) = (scramble(Size::new(4, 4), seed)?, Instant::now());
        ensure!(solver.solve(&board, &budget)?.is_optimal(), "{board} was not proven");
        Ok(start.elapsed().as_secs_f64() * 1e3)
    };
    let seeds = (0..1000 + WARM_UP as u64).rev();
    let mut times = seeds.map(time).collect::<Result<Vec<f64>>>()?.split_off(WARM_UP);
    times.sort_by(f64::total_cmp);
    let [median, high, worst] = [499, 989, 999].map(|place| times[place]);
    println!(
        "hints: 1,000 random 4x4 boards, tables warm: median {median:.2} ms, \
         99th percentile {high:.1} ms, worst {worst:.1} ms"
    );
    Ok(())
}

fn main() -> Result<()> {
    let options = Options::parse();
    let wanted =
        |name: &str| options.only.is_empty() || options.only.iter().any(|part| name.contains(part));
    let with_peer = !options.no_peer && run("slidy", &["--version"], &[]).is_ok();
    if !with_peer && !options.no_peer {
        eprintln!("slidy is not on PATH: cargo +nightly install slidy-cli --version 0.5.0");
    }
    println!(
        "row                       proven  moves  M nodes   seconds    MB   slidy s    MB   faster"
    );
    let peer_home = with_peer.then(tempfile::tempdir).transpose()?;
    for row in rows(&options.paths)?.iter().filter(|row| wanted(&row.name)) {
        measure(row, options.baseline.as_deref(), peer_home.as_ref().map(|home| home.path()))
            .with_context(|| row.name.clone())?;
    }
    // This goes last, as a child's peak memory starts from its parent's.
    if wants_seeded(&options.paths) && wanted("hints") {
        hints()?;
    }
    Ok(())
}
