//! `slide review`.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::args::{SlideNotation, SlideReview};
use super::output::{JsonLine, Status};
use super::progress::Progress;
use super::slide_games::{self, PlayedGame};
use super::slide_goal;
use crate::Budget;
use crate::slide::{Board, IllegalMove, Moves, Review, SolveError, Solver, Stage, StageSolver};
use crate::text::counted;

/// The most time that the pars of all the stages may take.
const STAGES_TIME: Duration = Duration::from_secs(20);

#[derive(Serialize)]
struct Fields {
    board: String,
    solved: bool,
    length: usize,
    par: Option<usize>,
    /// Whether `par` is proven.
    optimal: bool,
    exact: bool,
    distances: Vec<Option<u32>>,
    mistakes: Vec<usize>,
    stages: Vec<StageFields>,
    /// Milliseconds from the first move to each.
    move_times: Option<Vec<u128>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<&'static str>,
}

#[derive(Serialize)]
struct StageFields {
    #[serde(skip)]
    name: String,
    tiles: Vec<u16>,
    moves: usize,
    par: Option<usize>,
    /// Whether `par` is proven.
    optimal: bool,
    best: Option<String>,
    finished: bool,
    seconds: Option<f64>,
}

impl StageFields {
    fn plain_text(&self) -> String {
        let Self { name, moves, optimal, finished, .. } = self;
        let unfinished = if *finished { "" } else { " and not finished" };
        let par = match (self.par, &self.best) {
            (Some(0), _) | (None, _) | (_, None) => String::new(),
            (Some(par), Some(best)) if *optimal => format!("; par {par}: {best}"),
            (Some(par), Some(_)) => format!("; best found {par}"),
        };
        let time = self.seconds.map(|seconds| format!(" in {seconds:.3} s")).unwrap_or_default();
        format!("Stage {name}: {}{time}{unfinished}{par}", counted(*moves, "move"))
    }
}

pub(super) fn run(args: &SlideReview) -> anyhow::Result<Status> {
    let games = match slide_games::read(args) {
        Ok(games) => games,
        Err(error) => return print_failure(&JsonLine::invalid(format!("{error:#}")), args),
    };
    let (solver, mut status) = (Solver::new(), Status::Solved);
    for (number, game) in (1..).zip(&games) {
        let title = (games.len() > 1).then(|| format!("Solve {number} of {}\n", games.len()));
        status = status.max(review(game, &title.unwrap_or_default(), &solver, args)?);
    }
    Ok(status)
}

fn print_failure(object: &JsonLine<()>, args: &SlideReview) -> anyhow::Result<Status> {
    Ok(object.print(args.json, "", |()| String::new())?)
}

fn review(
    game: &PlayedGame,
    title: &str,
    solver: &Solver,
    args: &SlideReview,
) -> anyhow::Result<Status> {
    let start = Instant::now();
    let no_answer = |object| print_failure(&object, args);
    let board = match game.goal.renumber(&game.board) {
        Ok(board) => board,
        Err(SolveError::Unsolvable(reason)) => {
            let reason = slide_goal::explain(&game.board, &game.goal, &reason);
            return no_answer(
                JsonLine::new(Status::Impossible, (), start.elapsed()).because(reason),
            );
        }
        Err(error) => return no_answer(JsonLine::invalid(error.to_string())),
    };
    let advice = notation_advice(&board, &game.moves, &args.notation);
    let mut review = match Review::new(&board, &game.moves) {
        Ok(review) => review,
        Err(illegal) => {
            let advice = advice.map(|advice| format!(". {advice}")).unwrap_or_default();
            let error = illegal_move(&illegal, &args.notation);
            return no_answer(JsonLine::invalid(format!("{error}{advice}")));
        }
    };
    let progress = Progress::labelled(None, "judging each move");
    review.analyse(solver, &Budget::time, &mut |_| {});
    let stages = judge_stages(&review, game, &args.notation);
    drop(progress);
    let fields = Fields {
        board: game.board.to_string(),
        solved: review.solved,
        length: review.moves.len(),
        par: review.par.as_ref().map(|par| par.moves.len()),
        optimal: review.par.as_ref().is_some_and(|par| par.is_optimal()),
        exact: review.is_exact(),
        distances: review.distances.clone(),
        mistakes: review.mistakes().map(|position| position + 1).collect(),
        stages,
        move_times: game
            .times
            .as_ref()
            .map(|times| times.iter().map(Duration::as_millis).collect()),
        advice,
    };
    let text = |fields: &Fields| title.to_owned() + &plain_text(&review, &game.board, fields, args);
    Ok(JsonLine::new(Status::Solved, fields, start.elapsed()).print(args.json, "", text)?)
}

/// The stages work towards the bottom right corner, so a goal whose gap is elsewhere has none.
fn judge_stages(review: &Review, game: &PlayedGame, notation: &SlideNotation) -> Vec<StageFields> {
    let goal = game.goal.tiles(game.board.size());
    if goal.last() != Some(&0) {
        return Vec::new();
    }
    let stages = Stage::cut(&review.start, &review.moves);
    let budget = Budget::time(STAGES_TIME / stages.len() as u32);
    let mut solver = StageSolver::default();
    let judge = |(number, mut stage): (usize, Stage)| {
        solver.find_par(&mut stage, &review.moves, &budget);
        let mut tiles: Vec<u16> = stage.line.cells().map(|cell| goal[cell]).collect();
        tiles.sort_unstable();
        StageFields {
            name: format!("{number}, {}", stage.line.name()),
            tiles,
            moves: stage.moves.len(),
            par: stage.par.as_ref().map(|par| par.best.len()),
            optimal: stage.par.as_ref().is_some_and(|par| par.proven),
            best: stage.par.map(|par| notation.written(&par.best).to_string()),
            finished: stage.finished,
            seconds: game.times.as_ref().map(|times| {
                let after = |played: usize| times[..played].last().copied().unwrap_or_default();
                (after(stage.moves.end) - after(stage.moves.start)).as_secs_f64()
            }),
        }
    };
    (1..).zip(stages).map(judge).collect()
}

/// Says so if the letters solve the board only when they are read the other way.
fn notation_advice(board: &Board, moves: &Moves, notation: &SlideNotation) -> Option<&'static str> {
    let advice = if notation.gap_moves {
        "These letters solve the board if they are the way that the tiles move: leave out --gap-moves"
    } else {
        "These letters solve the board if they are the way that the gap moves: add --gap-moves"
    };
    (!board.is_solved_by(moves) && board.is_solved_by(&moves.opposites())).then_some(advice)
}

fn illegal_move(illegal: &IllegalMove, notation: &SlideNotation) -> String {
    if !notation.gap_moves {
        return illegal.to_string();
    }
    let (number, direction) = (illegal.number, illegal.direction.opposite());
    format!("move {number} ({}) is illegal: the gap cannot go {direction}", direction.letter())
}

/// `board` is the start with its tiles numbered as the user knows them.
fn plain_text(review: &Review, board: &Board, fields: &Fields, args: &SlideReview) -> String {
    let Fields { stages, advice, .. } = fields;
    let length = counted(review.moves.len(), "move");
    let mut lines = vec![match (review.solved, review.distances[review.moves.len()]) {
        (true, _) => format!("Solved in {length}."),
        (false, Some(left)) => format!("Unfinished after {length}, with {left} to go."),
        (false, None) => format!("Unfinished after {length}."),
    }];
    lines.extend(advice.map(|advice| format!("{advice}.")));
    if args.moves.is_empty() {
        lines.push(format!("Start: {board}"));
    }
    if let Some(par) = &review.par {
        lines.push(if par.is_optimal() {
            format!(
                "Par {}, proven shortest: {}",
                par.moves.len(),
                args.notation.written(&par.moves)
            )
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
    lines.extend(stages.iter().map(StageFields::plain_text));
    lines.extend(mistake_lines(review, board.clone()));
    lines.join("\n")
}

/// Each mistake, with the move that would have been better.
fn mistake_lines(review: &Review, mut board: Board) -> Vec<String> {
    let mut lines = Vec::new();
    for (position, &played) in review.moves.iter().enumerate() {
        let better = review.best[position].filter(|_| review.is_mistake(position));
        let better = better.and_then(|better| Some((board.tiles()[board.source(better)?], better)));
        if let (Some(tile), Some((other, better))) = (board.slide(played), better) {
            let distance = review.distances[position].unwrap_or_default();
            let (number, further) = (position + 1, distance + 1);
            lines.push(format!(
                "Move {number}: {tile} {played} took the distance from {distance} to {further}. Better: {other} {better}."
            ));
        }
    }
    lines
}
