//! `stats`.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use serde::Serialize;

use super::args::Stats;
use super::output::{Status, print_to_stderr};
use crate::blur::Level;
use crate::game::analysis::{Split, Timeline};
use crate::game::puzzles::slide::Mode;
use crate::game::{
    self, Average, Ending, GameRecord, PuzzleKind, Recipe, RecipeStats, Records, SavedGame, Source,
    clock_text,
};
use crate::slide::{Metric, Moves};
use crate::terminal::files::{History, Home};
use crate::text::{counted, printable};

#[derive(Serialize)]
struct Record {
    puzzle: PuzzleKind,
    size: String,
    level: Option<Level>,
    difficulty: String,
    played: usize,
    solved: usize,
    best_seconds: Option<f64>,
    fewest_over_par: Option<u32>,
    /// `null` until there are enough games, and when void.
    average_of_5: Option<f64>,
    average_of_12: Option<f64>,
    best_average_of_5: Option<f64>,
    best_average_of_12: Option<f64>,
    mode: &'static str,
    /// The length of a marathon.
    boards: Option<u32>,
    /// The tiles of the stage that was practised.
    stage: Option<Vec<u16>>,
    average_of_50: Option<f64>,
    average_of_100: Option<f64>,
    best_average_of_50: Option<f64>,
    best_average_of_100: Option<f64>,
    /// In blindfold, whether the clock counted memorising.
    memorising_timed: Option<bool>,
}

#[derive(Serialize)]
struct Game {
    date: String,
    puzzle: PuzzleKind,
    size: String,
    difficulty: String,
    result: Ending,
    seconds: f64,
    moves: u32,
    par: Option<u32>,
    optimal: Option<bool>,
    hints: u32,
    lifts: u32,
    assisted: bool,
    ranked: bool,
    source: &'static str,
    seed: Option<u64>,
    pack: Option<String>,
    mode: &'static str,
    board: Option<String>,
    solution: Option<String>,
    multi_moves: Option<u32>,
}

/// The fields that follow those of [`Game`].
#[derive(Serialize)]
struct Details {
    /// The seconds for each board of a run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    splits: Vec<f64>,
    level_number: Option<usize>,
    level_name: Option<String>,
    stars: Option<u8>,
    in_averages: bool,
    memorising_timed: Option<bool>,
    /// Milliseconds from the first move to each.
    move_times: Option<Vec<u64>>,
    stages: Option<Vec<Stage>>,
}

#[derive(Serialize)]
struct Stage {
    tiles: Vec<u16>,
    moves: usize,
    seconds: f64,
}

#[derive(Serialize)]
struct WholeGame {
    #[serde(flatten)]
    game: Game,
    #[serde(flatten)]
    details: Details,
}

type Streaks = BTreeMap<PuzzleKind, usize>;

/// Written apart from [`Game`], so that a file with no games still has it.
const CSV_HEADER: &str = "date,puzzle,size,difficulty,result,seconds,moves,par,optimal,hints,lifts,assisted,ranked,source,seed,pack,mode,board,solution,multi_moves,splits,level_number,level_name,stars,in_averages,memorising_timed,move_times,stage_seconds";

pub(super) fn run(args: &Stats) -> anyhow::Result<Status> {
    let mut history = History::new(&Home::find());
    let (records, error) = history.load();
    if let Some(error) = &error {
        print_to_stderr(&format!("warning: {error}"));
    }
    let today = jiff::ZonedDateTime::now().date();
    let streaks: Streaks =
        PuzzleKind::ALL.iter().map(|&kind| (kind, records.streak(kind, today))).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    match (args.json, args.csv) {
        (true, _) => json(&history, &records, streaks, &mut out)?,
        (_, true) => csv(&history, &records, &mut out)?,
        _ if error.is_some() && records.stats.is_empty() => {}
        _ => table(&records, streaks, &mut out)?,
    }
    out.flush()?;
    Ok(Status::Solved)
}

fn json(
    history: &History,
    records: &Records,
    streaks: Streaks,
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, r#"{{"records":"#)?;
    let all: Vec<Record> =
        records.stats.iter().map(|(&recipe, stats)| record(recipe, stats)).collect();
    serde_json::to_writer(&mut *out, &all)?;
    write!(out, r#","streaks":{},"games":["#, serde_json::to_string(&streaks)?)?;
    let mut separator = "";
    history.for_each_game(records, |record, saved| {
        out.write_all(std::mem::replace(&mut separator, ",").as_bytes())?;
        Ok(serde_json::to_writer(&mut *out, &game(record, saved))?)
    })?;
    writeln!(out, "]}}")
}

fn csv(history: &History, records: &Records, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{CSV_HEADER}")?;
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    history.for_each_game(records, |record, saved| {
        let WholeGame { game, details } = game(record, saved);
        let row = (
            Game { pack: game.pack.as_deref().map(escape_formulas), ..game },
            spaced(details.splits),
            details.level_number,
            details.level_name.as_deref().map(escape_formulas),
            details.stars,
            details.in_averages,
            details.memorising_timed,
            spaced(details.move_times.into_iter().flatten()),
            spaced(details.stages.iter().flatten().map(|stage| stage.seconds)),
        );
        // A closed pipe must still be known as one.
        writer.serialize(row).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => cause.kind().into(),
            _ => io::Error::from(error),
        })
    })?;
    writer.flush()
}

/// A list in one cell.
fn spaced(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

/// Text that a spreadsheet will not run as a formula, even one that splits cells at semicolons.
fn escape_formulas(text: &str) -> String {
    let starts_formula = |part: &str| {
        part.trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let parts = text
        .split(';')
        .map(|part| if starts_formula(part) { format!("'{part}") } else { part.to_owned() });
    parts.collect::<Vec<_>>().join(";")
}

fn table(records: &Records, streaks: Streaks, out: &mut impl Write) -> io::Result<()> {
    if records.stats.is_empty() {
        return writeln!(out, "No games yet. Run slideblur to play one.");
    }
    let mut row = |[puzzle, played, solved, best, over, of_5, of_12]: [&str; 7]| {
        writeln!(out, "{puzzle:<27}{played:>7}{solved:>7}{best:>10}{over:>9}{of_5:>10}{of_12:>10}")
    };
    row(["Puzzle", "Played", "Solved", "Best", "Over par", "Avg 5", "Avg 12"])?;
    for (recipe, stats) in &records.stats {
        let cells = [
            Some(format!("{} {recipe}", recipe.kind())),
            Some(stats.games.len().to_string()),
            Some(stats.solved.to_string()),
            stats.bests.single.map(|ms| clock_text(Duration::from_millis(ms), true)),
            stats.over_par.map(|over| format!("+{over}")),
            stats.average(5).map(|mean| mean.to_string()),
            stats.average(12).map(|mean| mean.to_string()),
        ];
        row(cells.each_ref().map(|cell| cell.as_deref().unwrap_or("-")))?;
    }
    let streaks = streaks.iter().map(|(kind, days)| format!("{kind} {}", counted(days, "day")));
    writeln!(out, "\nDaily streak: {}", streaks.collect::<Vec<_>>().join(", "))
}

fn seconds(ms: u64) -> f64 {
    ms as f64 / 1000.0
}

fn memorising_timed(recipe: Recipe) -> Option<bool> {
    recipe.mode().is_blind().then(|| recipe.mode() == Mode::Blindfold)
}

fn record(recipe: Recipe, stats: &RecipeStats) -> Record {
    let mean = |average: Option<Average>| average.and_then(Average::ms).map(seconds);
    let [best_average_of_5, best_average_of_12, best_average_of_50, best_average_of_100] =
        stats.bests.averages.map(|ms| ms.map(seconds));
    Record {
        puzzle: recipe.kind(),
        size: recipe.size().to_string(),
        level: if let Recipe::Blur(recipe) = recipe { recipe.level } else { None },
        difficulty: recipe.difficulty(),
        played: stats.games.len(),
        solved: stats.solved,
        best_seconds: stats.bests.single.map(seconds),
        fewest_over_par: stats.over_par,
        average_of_5: mean(stats.average(5)),
        average_of_12: mean(stats.average(12)),
        best_average_of_5,
        best_average_of_12,
        mode: recipe.mode().word(),
        boards: if let Mode::Marathon { boards } = recipe.mode() { Some(boards) } else { None },
        stage: recipe.mode().stage().map(|line| line.tiles()),
        average_of_50: mean(stats.average(50)),
        average_of_100: mean(stats.average(100)),
        best_average_of_50,
        best_average_of_100,
        memorising_timed: memorising_timed(recipe),
    }
}

fn game(game: &GameRecord, saved: Option<&SavedGame>) -> WholeGame {
    let (recipe, source) = (game.origin.recipe, &game.origin.source);
    let slide = saved.and_then(game::SlideGame::load).map(|(game, _)| game);
    let blur = saved.and_then(game::BlurGame::load).map(|(game, _)| game);
    let boards = slide.as_ref().map(Timeline::all);
    let moves = boards.iter().flatten().map(|board| Moves::from(board.moves.clone()).to_string());
    let drops = blur.iter().flat_map(|game| game.position().placed()).map(ToString::to_string);
    let solution =
        [moves.collect::<Vec<_>>().join(" "), drops.collect::<Vec<_>>().join("/")].concat();
    let info = slide.map(|game| game.info).or(blur.map(|game| game.info));
    let details = details(game, saved, boards.as_deref());
    let fields = Game {
        date: format!("{:.0}", game.at),
        puzzle: recipe.kind(),
        size: recipe.size().to_string(),
        difficulty: recipe.difficulty(),
        result: game.ending,
        seconds: seconds(game.ms),
        moves: game.moves,
        par: game.par.map(|par| par.length),
        optimal: game.par.map(|par| par.proven),
        hints: game.hints,
        lifts: game.lifts,
        assisted: game.assisted,
        ranked: game.unranked().is_none(),
        source: source.into(),
        seed: source.seed(),
        pack: if let Source::Pack { name, .. } = source {
            Some(printable(name).into())
        } else {
            None
        },
        mode: recipe.mode().word(),
        solution: info.is_some().then_some(solution),
        board: info.map(|info| info.board.write()),
        multi_moves: boards.map(|boards| Timeline::length(&boards, Metric::Multi)),
    };
    WholeGame { game: fields, details }
}

/// `boards` are a Slide game's.
fn details(game: &GameRecord, saved: Option<&SavedGame>, boards: Option<&[Timeline]>) -> Details {
    let (recipe, source) = (game.origin.recipe, &game.origin.source);
    let in_seconds = |time: Duration| seconds(time.as_millis() as u64);
    let is_split =
        |board: &&Timeline| recipe.mode().is_run() && board.position(board.moves.len()).is_solved();
    let splits = boards.into_iter().flatten().filter(is_split);
    let stage = |split: Split| Stage {
        tiles: split.line.tiles(),
        moves: split.moves,
        seconds: in_seconds(split.time),
    };
    let (level_number, level_name) = match source {
        Source::Pack { level, level_name, .. } => (Some(*level), level_name.as_deref()),
        _ => (None, None),
    };
    Details {
        splits: splits.map(|board| in_seconds(board.time_at(board.moves.len()))).collect(),
        level_number,
        level_name: level_name.map(|name| printable(name).into()),
        stars: source.is_level().then(|| game.stars()),
        in_averages: game.is_in_averages(),
        memorising_timed: memorising_timed(recipe),
        move_times: saved.and_then(SavedGame::move_times),
        stages: boards.map(|boards| boards.iter().flat_map(Timeline::splits).map(stage).collect()),
    }
}
