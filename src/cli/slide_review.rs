//! `slide review`.

use std::time::Instant;

use serde::Serialize;

use super::args::SlideReview;
use super::input::Input;
use super::output::{JsonLine, Status};
use super::progress::Progress;
use crate::Budget;
use crate::slide::{Moves, Review, Solver};
use crate::text::counted;

#[derive(Serialize)]
struct Fields {
    solved: bool,
    length: usize,
    par: Option<usize>,
    /// Whether `par` is proven.
    optimal: bool,
    exact: bool,
    distances: Vec<Option<u32>>,
    mistakes: Vec<usize>,
}

pub(super) fn run(args: &SlideReview) -> anyhow::Result<Status> {
    let read = || -> anyhow::Result<Review> {
        let board = Input::argument(&args.board)?.slide_board(args.size)?;
        Ok(Review::new(&board, &args.moves.join(" ").parse::<Moves>()?)?)
    };
    let start = Instant::now();
    let no_answer = |object: JsonLine<()>| Ok(object.print(args.json, "", |()| String::new())?);
    let mut review = match read() {
        Ok(review) => review,
        Err(error) => return no_answer(JsonLine::invalid(error.to_string())),
    };
    if let Err(reason) = review.start.check_solvable() {
        return no_answer(JsonLine::new(Status::Impossible, (), start.elapsed()).because(reason));
    }
    let progress = Progress::labelled(None, "judging each move");
    review.analyse(&Solver::new(), &Budget::time, &mut |_| {});
    drop(progress);
    let fields = Fields {
        solved: review.solved,
        length: review.moves.len(),
        par: review.par.as_ref().map(|par| par.moves.len()),
        optimal: review.par.as_ref().is_some_and(|par| par.is_optimal()),
        exact: review.is_exact(),
        distances: review.distances.clone(),
        mistakes: review.mistakes().map(|position| position + 1).collect(),
    };
    Ok(JsonLine::new(Status::Solved, fields, start.elapsed())
        .print(args.json, "", |_| plain_text(&review))?)
}

fn plain_text(review: &Review) -> String {
    let length = counted(review.moves.len(), "move");
    let mut lines = vec![match (review.solved, review.distances[review.moves.len()]) {
        (true, _) => format!("Solved in {length}."),
        (false, Some(left)) => format!("Unfinished after {length}, with {left} to go."),
        (false, None) => format!("Unfinished after {length}."),
    }];
    if let Some(par) = &review.par {
        lines.push(if par.is_optimal() {
            format!("Par {}, proven shortest: {}", par.moves.len(), par.moves)
        } else {
            format!("Best found: {}, at least {}.", par.moves.len(), par.lower_bound)
        });
    }
    let mistakes = counted(review.mistakes().count(), "mistake");
    let proven = review.distances.iter().flatten().count();
    lines.push(match review.accuracy() {
        Some(accuracy) => format!("Accuracy {accuracy}%, with {mistakes}."),
        None => format!(
            "{mistakes} proven; the distance is known at {proven} of {} positions.",
            review.distances.len()
        ),
    });
    for split in &review.splits {
        lines.push(format!("{}: {}", split.name(), counted(split.moves.len(), "move")));
    }
    lines.extend(mistake_lines(review));
    lines.join("\n")
}

/// Each mistake, with the move that would have been better.
fn mistake_lines(review: &Review) -> Vec<String> {
    let mut lines = Vec::new();
    let mut board = review.start.clone();
    for (position, &played) in review.moves.iter().enumerate() {
        let better = review.best[position].filter(|_| review.is_mistake(position));
        let better = better.and_then(|better| Some((board.tiles()[board.source(better)?], better)));
        if let (Some(tile), Some((other, better))) = (board.slide(played), better) {
            let distance = review.distances[position].unwrap_or_default();
            lines.push(format!(
                "Move {}: {tile} {played} took the distance from {distance} to {}. Better: {other} {better}.",
                position + 1,
                distance + 1
));
        }
    }
    lines
}
