//! `blur solve`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::bail;

use super::args::BlurSolve;
use super::input::{Input, error_message};
use super::interrupt::Interrupt;
use super::output::{JsonLine, Status};
use super::progress::Progress;
use crate::api::blur_report::{self, Fields, Question, WalkThrough};
use crate::blur::{Boards, ReadOptions};
use crate::text::{counted, grouped};
use crate::{Monitor, ReadError};

pub(super) fn run(args: &BlurSolve) -> anyhow::Result<Status> {
    let Input { name, reader, .. } = match args.file.as_deref().and_then(Path::to_str) {
        Some(text) => Input::argument(text)?,
        None => Input::file(args.file.as_deref())?,
    };
    let interrupt = Interrupt::catch()?;
    let progress = show_progress(interrupt.monitor.clone());
    let mut worst = None;
    let options = ReadOptions { size: args.shape.size, drops: args.shape.drops };
    let question = Question {
        time: args.time,
        explain: args.explain,
        count_solutions: args.count_solutions,
        is_size_given: options.size.is_some(),
    };
    let mut boards = (1..).zip(Boards::new(reader, options));
    while let Some((number, board)) = interrupt.while_idle(|| boards.next()).flatten() {
        let object = match board {
            Ok(board) => blur_report::report(&board, question, &interrupt.monitor),
            Err(error) => JsonLine::invalid(error_message(&error, &name)),
        };
        let status = progress.aside(|| {
            if number > 1 && !args.json {
                writeln!(io::stdout())?;
            }
            object.print(args.json, &format!("board {number}: "), plain_text)
        })?;
        worst = worst.max(Some(status));
    }
    if interrupt.happened() {
        return Ok(Status::Interrupted);
    }
    let Some(worst) = worst else { bail!(error_message(&ReadError::no_board(), &name)) };
    Ok(worst)
}

/// Shows the node count while it is rising, so that waiting for input shows nothing.
fn show_progress(monitor: Monitor) -> Progress {
    let mut last_nodes = 0;
    Progress::start(None, move |_| {
        let nodes = monitor.nodes();
        let is_searching = nodes > last_nodes;
        last_nodes = nodes;
        is_searching.then(|| format!("searching; {} steps so far", grouped(nodes)))
    })
}

/// The contest's answer. Whatever else was asked for comes as comments, which `blur check` skips.
fn plain_text(Fields { drops, count, walk_through }: &Fields) -> String {
    let mut lines = Vec::new();
    if let Some(WalkThrough { level, steps }) = walk_through {
        for (number, step) in (1..).zip(steps) {
            lines.push(format!("# {number}. {}: {}", step.name, step.text));
        }
        lines.push(match level {
            Some(level) => format!("# Level: {level}"),
            None if steps.iter().any(|step| step.is_search) => {
                "# Level: none, as this board needs search".into()
            }
            None => "# Level: none, as this board needs more than three numbers at once".into(),
        });
    }
    if let Some(count) = count {
        let solutions = counted(count.solutions, "solution");
        lines.push(if count.complete {
            format!("# Exactly {solutions}")
        } else {
            format!("# At least {solutions}; the count was not finished")
        });
    }
    lines.extend(drops.iter().flatten().map(ToString::to_string));
    lines.join("\n")
}
