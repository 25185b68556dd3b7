//! `slide review`.

use std::time::{Duration, Instant};

use anyhow::{anyhow, bail, ensure};
use serde::Serialize;

use super::args::{SlideNotation, SlideReview};
use super::input::Input;
use super::output::{JsonLine, Status};
use super::progress::Progress;
use super::slide_goal::{self, GoalFlag};
use crate::Budget;
use crate::slide::{
    Board, Entries, Goal, IllegalMove, Moves, ReadOptions, Review, SolveError, Solver, Stage,
    StageSolver,
};
use crate::text::{counted, only};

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
        format!("Stage {name}: {}{unfinished}{par}", counted(*moves, "move"))
    }
}

pub(super) fn run(args: &SlideReview) -> anyhow::Result<Status> {
    let start = Instant::now();
    let no_answer = |object: JsonLine<()>| Ok(object.print(args.json, "", |()| String::new())?);
    let game = match Game::read(args) {
        Ok(game) => game,
        Err(error) => return no_answer(JsonLine::invalid(format!("{error:#}"))),
    };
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
    review.analyse(&Solver::new(), &Budget::time, &mut |_| {});
    let stages = judge_stages(&review, &game, &args.notation);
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
        advice,
    };
    let text = |fields: &Fields| plain_text(&review, &game.board, fields, args);
    Ok(JsonLine::new(Status::Solved, fields, start.elapsed()).print(args.json, "", text)?)
}

/// What the arguments ask to have reviewed.
struct Game {
    board: Board,
    goal: Goal,
    /// The tiles' moves, however they were written.
    moves: Moves,
}

impl Game {
    fn read(args: &SlideReview) -> anyhow::Result<Self> {
        let flag = GoalFlag::parse(args.notation.goal.as_deref(), args.size)?;
        let goal_follows = flag == GoalFlag::Next;
        let letters = args.solution.as_ref().unwrap_or(&args.moves).join(" ");
        let moves = || letters.parse().map(|moves| args.notation.written(&moves));
        let Some(text) = &args.board else {
            ensure!(!goal_follows, "--goal next needs a board for the goal to follow");
            let (goal, moves) = (flag.goal(None)?, moves()?);
            return Ok(Self { board: start_of(&moves, &goal, args)?, goal, moves });
        };
        let options = ReadOptions { size: args.size, goal_follows, is_live: false };
        let entry = Input::argument(text)?.read(|reader| only(Entries::new(reader, options)))?;
        Ok(Self { goal: flag.goal(entry.goal.as_ref())?, board: entry.board, moves: moves()? })
    }
}

/// The position that `moves` solve.
fn start_of(moves: &Moves, goal: &Goal, args: &SlideReview) -> anyhow::Result<Board> {
    let end = match (goal, args.size) {
        (Goal::Board(board), _) => board.clone(),
        (_, Some(size)) => Board::new(size, goal.tiles(size))?,
        (_, None) => bail!("--solution needs --size, as the moves do not show the board's size"),
    };
    end.after(&moves.undoing()).map_err(|illegal| {
        let (size, number) = (end.size(), moves.len() + 1 - illegal.number);
        let advice = match end.after(&moves.opposites().undoing()) {
            Ok(_) if args.notation.gap_moves => ". As the tiles' moves they do: leave out --gap-moves",
            Ok(_) => ". As the gap's moves they do: add --gap-moves",
            Err(_) => "",
        };
        anyhow!(
            "these moves solve no {size} board: the gap would be off the board before move {number}{advice}"
        )
    })
}

/// The stages work towards the bottom right corner, so a goal whose gap is elsewhere has none.
fn judge_stages(review: &Review, game: &Game, notation: &SlideNotation) -> Vec<StageFields> {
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
    if args.solution.is_some() {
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
