//! `blur solve`.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::bail;
use serde::Serialize;

use super::args::BlurSolve;
use super::input::{Input, error_message};
use super::interrupt::Interrupt;
use super::output::{JsonLine, Status};
use super::progress::Progress;
use crate::blur::{self, Board, Boards, InkDrop, Level, Outcome, ReadOptions, Step};
use crate::text::{counted, grouped};
use crate::{Budget, Monitor, ReadError};

#[derive(Default, Serialize)]
struct Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    drops: Option<Vec<InkDrop>>,
    #[serde(flatten)]
    count: Option<Count>,
    #[serde(flatten)]
    walk_through: Option<WalkThrough>,
}

#[derive(Serialize)]
struct Count {
    solutions: u64,
    complete: bool,
}

#[derive(Serialize)]
struct WalkThrough {
    level: Option<Level>,
    steps: Vec<StepFields>,
}

#[derive(Serialize)]
struct StepFields {
    technique: &'static str,
    #[serde(skip)]
    name: &'static str,
    #[serde(skip)]
    is_search: bool,
    text: String,
    cells: Vec<Cell>,
    places: Vec<InkDrop>,
    rules_out: Vec<InkDrop>,
}

#[derive(Serialize)]
struct Cell {
    x: usize,
    y: usize,
}

impl StepFields {
    /// One deduction. Only the last of its steps places drops or rules them out.
    fn new(steps: &[Step]) -> Option<Self> {
        let Step { technique, places, rules_out, .. } = steps.last()?.clone();
        let texts: Vec<_> = steps.iter().map(|step| step.text.to_string()).collect();
        let mut seen = std::collections::HashSet::new();
        let cells = steps.iter().flat_map(|step| &step.cells).filter(|&cell| seen.insert(cell));
        let cells = cells.map(|&(x, y)| Cell { x, y }).collect();
        let text = texts.join(" ");
        Some(Self {
            technique: technique.id(),
            name: technique.name(),
            is_search: steps.iter().any(Step::is_search),
            text,
            cells,
            places,
            rules_out,
        })
    }
}

pub(super) fn run(args: &BlurSolve) -> anyhow::Result<Status> {
    let Input { name, reader, .. } = match args.file.as_deref().and_then(Path::to_str) {
        Some(text) => Input::argument(text)?,
        None => Input::file(args.file.as_deref())?,
    };
    let interrupt = Interrupt::catch()?;
    let progress = show_progress(interrupt.monitor.clone());
    let mut worst = None;
    let options = ReadOptions { size: args.shape.size, drops: args.shape.drops };
    let mut boards = (1..).zip(Boards::new(reader, options));
    while let Some((number, board)) = interrupt.while_idle(|| boards.next()).flatten() {
        let object = match board {
            Ok(board) => answer(&board, args, &interrupt),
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

fn answer(board: &Board, args: &BlurSolve, interrupt: &Interrupt) -> JsonLine<Fields> {
    let start = Instant::now();
    let budget_left =
        || Budget::time(args.time.saturating_sub(start.elapsed())).with_monitor(&interrupt.monitor);
    let mut fields = Fields::default();
    let mut outcome = None;
    if args.explain {
        let explanation = blur::explain(board, &budget_left());
        let steps = explanation
            .steps
            .split_inclusive(Step::is_conclusive)
            .filter_map(StepFields::new)
            .collect();
        fields.walk_through = Some(WalkThrough { level: explanation.level, steps });
        outcome = Some(explanation.outcome);
    }
    if args.count_solutions {
        let count = blur::count_solutions(board, &budget_left());
        // The walk-through may have found a solution that the count had no time for.
        let known = u64::from(matches!(outcome, Some(Outcome::Solved(_))));
        fields.count =
            Some(Count { solutions: count.solutions.max(known), complete: count.complete });
        if matches!(outcome, None | Some(Outcome::GaveUp)) {
            outcome = Some(count.outcome);
        }
    }
    match outcome.unwrap_or_else(|| blur::solve(board, &budget_left())) {
        Outcome::Solved(drops) => {
            JsonLine::new(Status::Solved, Fields { drops: Some(drops), ..fields }, start.elapsed())
        }
        Outcome::Impossible(reason) => {
            let size = board.size();
            let may_be_misread = args.shape.size.is_none() && size.width != size.height;
            let top_counts_up = (0..size.width).all(|x| board.density(x) == Some(x as u32));
            let shape = if top_counts_up {
                " (the top row was read as densities; if it is a header, remove it)".to_owned()
            } else if may_be_misread {
                format!(" (the board was read as {size}; if that is wrong, give --size)")
            } else {
                String::new()
            };
            JsonLine::new(Status::Impossible, fields, start.elapsed())
                .because(format!("{reason}{shape}"))
        }
        Outcome::GaveUp => {
            let advice = if interrupt.happened() { "" } else { "; --time gives it more" };
            JsonLine::new(Status::GaveUp, fields, start.elapsed())
                .because(format!("{}{advice}", interrupt.stop_reason()))
        }
    }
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
