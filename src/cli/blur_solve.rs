//! `blur solve`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::bail;
use serde::Serialize;

use super::args::BlurSolve;
use super::input::Input;
use super::output::{Object, Status};
use super::progress::Progress;
use crate::blur::{self, Board, Boards, InkDrop, Level, Outcome, Step};
use crate::text::{counted, grouped};
use crate::{Budget, Monitor, ReadError};

#[derive(Default, Serialize)]
struct Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    drops: Option<Vec<InkDrop>>,
    #[serde(flatten)]
    count: Option<Count>,
    #[serde(flatten)]
    walk: Option<Walk>,
}

#[derive(Serialize)]
struct Count {
    solutions: u64,
    complete: bool,
}

#[derive(Serialize)]
struct Walk {
    level: Option<Level>,
    steps: Vec<StepFields>,
}

#[derive(Serialize)]
struct StepFields {
    technique: &'static str,
    #[serde(skip)]
    name: &'static str,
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

impl From<Step> for StepFields {
    fn from(Step { technique, text, cells, places, rules_out }: Step) -> Self {
        let cells = cells.into_iter().map(|(x, y)| Cell { x, y }).collect();
        Self { technique: technique.id(), name: technique.name(), text, cells, places, rules_out }
    }
}

pub(super) fn run(args: &BlurSolve) -> anyhow::Result<Status> {
    let Input { name, reader } = Input::file(args.file.as_deref())?;
    let monitor = Monitor::default();
    let (watched, mut seen) = (monitor.clone(), 0);
    let progress = Progress::start(None, move |_| {
        let nodes = watched.nodes();
        (std::mem::replace(&mut seen, nodes) < nodes)
            .then(|| format!("searching; {} steps so far", grouped(nodes)))
    });
    let mut worst = None;
    for (number, board) in (1..).zip(Boards::new(reader, args.shape.size, args.shape.drops)) {
        let object = match board {
            Ok(board) => answer(&board, args, &monitor),
            Err(error) => Object::invalid(error.in_source(&name)),
        };
        let status = progress.aside(|| {
            if number > 1 && !args.json {
                writeln!(io::stdout())?;
            }
            object.print(args.json, &format!("board {number}: "), plain)
        })?;
        worst = worst.max(Some(status));
    }
    let Some(worst) = worst else { bail!(ReadError::no_board().in_source(&name)) };
    Ok(worst)
}

fn answer(board: &Board, args: &BlurSolve, monitor: &Monitor) -> Object<Fields> {
    let start = Instant::now();
    let rest = || Budget::time(args.time.saturating_sub(start.elapsed())).with_monitor(monitor);
    let (mut fields, mut outcome) = (Fields::default(), None);
    if args.explain {
        let explanation = blur::explain(board, &rest());
        let steps = explanation.steps.into_iter().map(Into::into).collect();
        fields.walk = Some(Walk { level: explanation.level, steps });
        outcome = Some(explanation.outcome);
    }
    if args.count_solutions {
        let count = blur::count_solutions(board, &rest());
        let known = u64::from(matches!(outcome, Some(Outcome::Solved(_))));
        fields.count =
            Some(Count { solutions: count.solutions.max(known), complete: count.complete });
        outcome =
            outcome.filter(|outcome| !matches!(outcome, Outcome::GaveUp)).or(Some(count.outcome));
    }
    match outcome.unwrap_or_else(|| blur::solve(board, &rest())) {
        Outcome::Solved(drops) => {
            Object::new(Status::Solved, Fields { drops: Some(drops), ..fields }, start.elapsed())
        }
        Outcome::Impossible(reason) => {
            let size = board.size();
            let is_surprise = args.shape.size.is_none() && size.width != size.height;
            let shape = if is_surprise {
                format!(" (its rows make it {size}; --size says otherwise)")
            } else {
                String::new()
            };
            Object::new(Status::Impossible, fields, start.elapsed())
                .because(format!("{reason}{shape}"))
        }
        Outcome::GaveUp => Object::new(Status::GaveUp, fields, start.elapsed())
            .because("out of time; --time gives it more"),
    }
}

/// The contest's answer. Whatever else was asked for comes as comments, which `blur check` skips.
fn plain(Fields { drops, count, walk }: &Fields) -> String {
    let mut lines = Vec::new();
    if let Some(Walk { level, steps }) = walk {
        let steps = (1..).zip(steps);
        lines.extend(
            steps.map(|(number, step)| format!("# {number}. {}: {}", step.name, step.text)),
        );
        lines.push(match level {
            Some(level) => format!("# Level: {level}"),
            None => "# Level: none, as this board needs search".into(),
        });
    }
    lines.extend(count.iter().map(|count| match count.complete {
        true => format!("# Exactly {}", counted(count.solutions, "solution")),
        false => format!("# At least {}; the time ran out", counted(count.solutions, "solution")),
    }));
    lines.extend(drops.iter().flatten().map(ToString::to_string));
    lines.join("\n")
}
