//! `slide depths`.

use std::io::{self, Write};
use std::time::Instant;

use serde::Serialize;

use super::args::SlideDepths;
use super::input::Input;
use super::interrupt::Interrupt;
use super::output::{JsonLine, Status, print_to_stderr};
use super::progress::Progress;
use crate::slide::{self, Board};
use crate::text::grouped;

/// With the allocator's waste, this keeps the process under 500 MB.
const MEMORY: usize = 480_000_000;
const BAR: u64 = 50;

#[derive(Serialize)]
struct Fields {
    board: String,
    counts: Vec<u64>,
}

pub(super) fn run(args: &SlideDepths) -> anyhow::Result<Status> {
    let board = match (&args.board, args.size) {
        (None, Some(size)) => Ok(Board::goal(size)?),
        (text, size) => Input::argument(text.as_deref().unwrap_or_default())?.slide_board(size),
    };
    let board = match board {
        Ok(board) => board,
        Err(error) => {
            return Ok(JsonLine::<Fields>::invalid(error.to_string()).print(args.json, "", chart)?);
        }
    };
    let (start, progress) = (Instant::now(), Progress::labelled(None, "counting positions"));
    let interrupt = Interrupt::catch()?;
    let max_depth = args.max_depth.unwrap_or(usize::MAX);
    let depths = slide::depths(&board, MEMORY, max_depth, &interrupt.monitor);
    drop(progress);
    let depth = depths.counts.len() - 1;
    let fields = Fields { board: board.to_string(), counts: depths.counts };
    if !depths.cut_short {
        return Ok(
            JsonLine::new(Status::Solved, fields, start.elapsed()).print(args.json, "", chart)?
        );
    }
    let reason = if interrupt.happened() {
        format!("stopped by Ctrl-C after depth {depth}")
    } else {
        format!(
            "stopped after depth {depth}: the next would take more memory than the limit, 500 MB. Use --max-depth {depth} to stop there"
        )
    };
    if args.json {
        JsonLine::new(Status::GaveUp, fields, start.elapsed())
            .because(&reason)
            .print(true, "", chart)?;
    } else {
        writeln!(io::stdout(), "{}", chart(&fields))?;
    }
    print_to_stderr(&reason);
    Ok(interrupt.status_or(Status::GaveUp))
}

fn chart(Fields { counts, .. }: &Fields) -> String {
    let total = grouped(counts.iter().sum());
    let (most, width) =
        (counts.iter().copied().max().unwrap_or(1), total.len().max("positions".len()));
    let rows = counts.iter().enumerate().map(|(depth, &count)| {
        let eighths = (8 * BAR * count).div_ceil(most) as usize;
        let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("{depth:>5}  {:>width$}  {}{tip}\n", grouped(count), "█".repeat(eighths / 8))
    });
    format!("depth  {:>width$}\n{}total  {total:>width$}", "positions", rows.collect::<String>())
}
