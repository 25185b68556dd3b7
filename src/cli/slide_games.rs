//! The games that `slide review` is asked to review.

use std::time::Duration;

use anyhow::{Context as _, anyhow, bail, ensure};

use super::args::SlideReview;
use super::input::Input;
use super::slide_goal::GoalFlag;
use crate::game::Game;
use crate::game::analysis::Timeline;
use crate::game::sharing::challenge;
use crate::game::sharing::replay_link::{self, Solve};
use crate::slide::{Board, Entries, Goal, Moves, ReadOptions};
use crate::text::only;

pub(super) struct PlayedGame {
    pub board: Board,
    pub goal: Goal,
    /// The tiles' moves, however they were written.
    pub moves: Moves,
    /// From the first move to each, if they are known.
    pub times: Option<Vec<Duration>>,
}

/// A code or a link may hold several.
pub(super) fn read(args: &SlideReview) -> anyhow::Result<Vec<PlayedGame>> {
    let Some(solves) = args.board.as_deref().map(read_shared).transpose()?.flatten() else {
        return Ok(vec![read_written(args)?]);
    };
    ensure!(
        args.moves.is_empty() && args.size.is_none() && args.notation.goal.is_none(),
        "a challenge or a replay link has its own moves, size and goal"
    );
    let game = |Solve { start, moves, times }| PlayedGame {
        board: start,
        goal: Goal::GapLast,
        moves,
        times,
    };
    Ok(solves.into_iter().map(game).collect())
}

fn read_shared(text: &str) -> anyhow::Result<Option<Vec<Solve>>> {
    let Some(code) = challenge::find(text) else { return Ok(replay_link::read(text).transpose()?) };
    let (game, _) = Game::load(&challenge::decode(&code)?)
        .context("this challenge is not of Slide; `slideblur play` opens it")?;
    Ok(Some(Timeline::all(&game).iter().map(Timeline::to_solve).collect()))
}

fn read_written(args: &SlideReview) -> anyhow::Result<PlayedGame> {
    let flag = GoalFlag::parse(args.notation.goal.as_deref(), args.size)?;
    let goal_follows = flag == GoalFlag::Next;
    let letters = args.solution.as_ref().unwrap_or(&args.moves).join(" ");
    let moves = || letters.parse().map(|moves| args.notation.written(&moves));
    let Some(text) = &args.board else {
        ensure!(!goal_follows, "--goal next needs a board for the goal to follow");
        let (goal, moves) = (flag.goal(None)?, moves()?);
        return Ok(PlayedGame { board: start_of(&moves, &goal, args)?, goal, moves, times: None });
    };
    ensure!(
        !args.moves.is_empty(),
        "give a board and then its moves, or a challenge, or a replay link"
    );
    let options = ReadOptions { size: args.size, goal_follows, is_live: false };
    let entry = Input::argument(text)?.read(|reader| only(Entries::new(reader, options)))?;
    Ok(PlayedGame {
        goal: flag.goal(entry.goal.as_ref())?,
        board: entry.board,
        moves: moves()?,
        times: None,
    })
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
