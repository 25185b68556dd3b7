//! `stats`.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::args::Stats;
use super::output::{Status, print_error};
use crate::blur::Level;
use crate::game::{
    Average, Ending, GameRecord, PuzzleKind, Recipe, RecipeStats, Records, Source, clock_text,
};
use crate::store::{History, Home};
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
}

/// Written apart from [`Game`], so that a file with no games still has it.
const CSV_HEADER: &str = "date,puzzle,size,difficulty,result,seconds,moves,par,optimal,hints,lifts,assisted,ranked,source,seed,pack";

pub(super) fn run(args: &Stats) -> anyhow::Result<Status> {
    let (records, error) = History::new(&Home::find()).load();
    if let Some(error) = &error {
        print_error(&format!("warning: {error}"));
    }
    let today = jiff::ZonedDateTime::now().date();
    let streaks = PuzzleKind::ALL.map(|kind| records.streak(kind, today));
    let mut out = BufWriter::new(io::stdout().lock());
    match (args.json, args.csv) {
        (true, _) => json(&records, streaks, &mut out)?,
        (_, true) => csv(&records, &mut out)?,
        _ if error.is_some() && records.games.is_empty() => {}
        _ => table(&records, streaks, &mut out)?,
    }
    out.flush()?;
    Ok(Status::Solved)
}

fn json(records: &Records, [slide, blur]: [usize; 2], out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"records":"#)?;
    write_list(records.stats.iter().map(|(&recipe, stats)| record(recipe, stats)), out)?;
    write!(out, r#","streaks":{{"slide":{slide},"blur":{blur}}},"games":"#)?;
    write_list(records.games.iter().map(game), out)?;
    writeln!(out, "}}")
}

/// A JSON list, written an item at a time.
fn write_list(items: impl Iterator<Item: Serialize>, out: &mut impl Write) -> io::Result<()> {
    Ok(serde_json::Serializer::new(out).collect_seq(items)?)
}

fn csv(records: &Records, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{CSV_HEADER}")?;
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    for game in records.games.iter().map(game) {
        let row = Game { pack: game.pack.as_deref().map(inert), ..game };
        // A closed pipe must still be known as one.
        writer.serialize(row).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => cause.kind().into(),
            _ => io::Error::from(error),
        })?;
    }
    writer.flush()
}

/// Text that a spreadsheet will not run as a formula, even one that splits cells at semicolons.
fn inert(text: &str) -> String {
    let starts_formula = |part: &str| {
        part.trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let parts = text
        .split(';')
        .map(|part| if starts_formula(part) { format!("'{part}") } else { part.to_owned() });
    parts.collect::<Vec<_>>().join(";")
}

fn table(records: &Records, streaks: [usize; 2], out: &mut impl Write) -> io::Result<()> {
    if records.games.is_empty() {
        return writeln!(out, "No games yet. Run slideblur to play one.");
    }
    let mut row = |[puzzle, played, solved, best, over, of_5, of_12]: [&str; 7]| {
        writeln!(out, "{puzzle:<28}{played:>7}{solved:>7}{best:>9}{over:>9}{of_5:>9}{of_12:>9}")
    };
    row(["Puzzle", "Played", "Solved", "Best", "Over par", "Avg 5", "Avg 12"])?;
    for (recipe, stats) in &records.stats {
        let cells = [
            Some(format!("{} {recipe}", recipe.puzzle)),
            Some(stats.games.len().to_string()),
            Some(stats.solved.to_string()),
            stats.best.map(|ms| clock_text(Duration::from_millis(ms), true)),
            stats.over_par.map(|over| format!("+{over}")),
            stats.average(5).map(|mean| mean.to_string()),
            stats.average(12).map(|mean| mean.to_string()),
        ];
        row(cells.each_ref().map(|cell| cell.as_deref().unwrap_or("-")))?;
    }
    let [slide, blur] = streaks.map(|days| counted(days, "day"));
    writeln!(out, "\nDaily streak: Slide {slide}, Blur {blur}")
}

fn seconds(ms: u64) -> f64 {
    ms as f64 / 1000.0
}

fn record(recipe: Recipe, stats: &RecipeStats) -> Record {
    let mean = |average: Option<Average>| average.and_then(Average::ms).map(seconds);
    Record {
        puzzle: recipe.puzzle,
        size: recipe.size().to_string(),
        level: recipe.level,
        difficulty: recipe.difficulty(),
        played: stats.games.len(),
        solved: stats.solved,
        best_seconds: stats.best.map(seconds),
        fewest_over_par: stats.over_par,
        average_of_5: mean(stats.average(5)),
        average_of_12: mean(stats.average(12)),
        best_average_of_5: mean(stats.best_of_5),
        best_average_of_12: mean(stats.best_of_12),
    }
}

fn game(game: &GameRecord) -> Game {
    let (recipe, source) = (game.origin.recipe, &game.origin.source);
    Game {
        date: format!("{:.0}", game.at),
        puzzle: recipe.puzzle,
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
    }
}
