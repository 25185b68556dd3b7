//! The result of solving a Blur board.

use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use super::{JsonLine, Status, stop_reason};
use crate::blur::{self, Board, InkDrop, Level, Outcome, Step};
use crate::{Budget, Monitor};

/// The time for a board when none is given.
const USUAL_TIME: Duration = Duration::from_secs(10);

/// What is asked about a board, besides its drops.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub time: Option<Duration>,
    pub explain: bool,
    pub count_solutions: bool,
    /// Without it, an impossible board may have been misread.
    pub is_size_given: bool,
}

#[derive(Default, Serialize)]
pub(crate) struct Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drops: Option<Vec<InkDrop>>,
    #[serde(flatten)]
    pub count: Option<Count>,
    #[serde(flatten)]
    pub walk_through: Option<WalkThrough>,
}

#[derive(Serialize)]
pub(crate) struct Count {
    pub solutions: u64,
    pub complete: bool,
}

#[derive(Serialize)]
pub(crate) struct WalkThrough {
    pub level: Option<Level>,
    pub steps: Vec<StepFields>,
}

#[derive(Serialize)]
pub(crate) struct StepFields {
    technique: &'static str,
    #[serde(skip)]
    pub name: &'static str,
    #[serde(skip)]
    pub is_search: bool,
    pub text: String,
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

pub(crate) fn report(board: &Board, question: Question, monitor: &Monitor) -> JsonLine<Fields> {
    let time = question.time.unwrap_or(USUAL_TIME);
    let start = Instant::now();
    let budget_left = || Budget::time(time.saturating_sub(start.elapsed())).with_monitor(monitor);
    let mut fields = Fields::default();
    let mut outcome = None;
    if question.explain {
        let explanation = blur::explain(board, &budget_left());
        let steps = explanation
            .steps
            .split_inclusive(Step::is_conclusive)
            .filter_map(StepFields::new)
            .collect();
        fields.walk_through = Some(WalkThrough { level: explanation.level, steps });
        outcome = Some(explanation.outcome);
    }
    if question.count_solutions {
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
            let may_be_misread = !question.is_size_given && size.width != size.height;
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
            let advice = if monitor.is_cancelled() { "" } else { "; --time gives it more" };
            JsonLine::new(Status::GaveUp, fields, start.elapsed())
                .because(format!("{}{advice}", stop_reason(monitor)))
        }
    }
}
