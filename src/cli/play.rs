//! The commands that open the game. Whatever is wrong with them is said before the screen changes.

use std::path::Path;
use std::sync::Arc;

use anyhow::anyhow;

use super::args::{Blur, Look, Slide};
use super::input::Input;
use super::output::{Status, complain};
use crate::game::{AnyBoard, Deal, Kind, Recipe, Source, random_seed};
use crate::slide::{Goal, Solver};
use crate::store::{Home, Pack};
use crate::tui::{self, Opening, Picture};
use crate::{Budget, blur};

pub(super) fn resume(look: &Look) -> anyhow::Result<Status> {
    open(look, |_| {
        Ok(look.picture.as_ref().map_or(Opening::Resume, |_| Opening::Screen(Kind::Slide)))
    })
}

pub(super) fn pack(path: &Path, look: &Look) -> anyhow::Result<Status> {
    open(look, |_| Ok(Opening::Pack(Pack::open(path)?)))
}

pub(super) fn slide(args: &Slide) -> anyhow::Result<Status> {
    let Some(text) = &args.board else {
        let is_new = args.recipe.size.is_some() || args.recipe.moves.is_some();
        return open(&args.look, |solver| {
            dealt(args.recipe.recipe(), is_new, args.recipe.seed, args.daily, solver)
        });
    };
    let board = Input::argument(text)?.slide_board(args.recipe.size)?;
    if let Err(reason) = board.check_solvable() {
        return impossible(
            &Goal::GapLast.explain(&board, reason).replace("add --goal", "use slide solve --goal"),
        );
    }
    open(&args.look, |_| supplied(AnyBoard::Slide(board)))
}

pub(super) fn blur(args: &Blur) -> anyhow::Result<Status> {
    let (recipe, shape) = (args.recipe.recipe(), &args.recipe.shape);
    let input = match (&args.board, &args.file) {
        (Some(text), _) => Input::argument(text)?,
        (_, Some(path)) => Input::file(Some(path))?,
        (None, None) => {
            let is_new = shape.size.is_some() || shape.drops.is_some() || recipe.level.is_some();
            return open(&Look::default(), |solver| {
                dealt(recipe, is_new, args.recipe.seed, args.daily, solver)
            });
        }
    };
    let board = input.blur_board(shape.size, shape.drops)?;
    Kind::Blur.check_playable(board.size()).map_err(|reason| anyhow!(reason))?;
    if let blur::Outcome::Impossible(reason) = blur::solve(&board, &Budget::nodes(AnyBoard::GLANCE))
    {
        return impossible(&format!("this board has no solution: {reason}"));
    }
    open(&Look::default(), |_| supplied(AnyBoard::Blur(board)))
}

fn impossible(reason: &str) -> anyhow::Result<Status> {
    complain(&format!("error: {reason}"));
    Ok(Status::Impossible)
}

fn supplied(board: AnyBoard) -> anyhow::Result<Opening> {
    board.check_playable().map_err(|reason| anyhow!(reason))?;
    Ok(Opening::Deal(Deal::given(board, Source::Supplied)))
}

fn dealt(
    recipe: Recipe,
    is_new: bool,
    seed: Option<u64>,
    daily: bool,
    solver: &Solver,
) -> anyhow::Result<Opening> {
    let (recipe, source) = match seed {
        _ if daily => Recipe::daily(recipe.puzzle, jiff::ZonedDateTime::now().date()),
        Some(seed) => (recipe, Source::Chosen { seed }),
        None if is_new => (recipe, Source::random(random_seed())),
        None => return Ok(Opening::Screen(recipe.puzzle)),
    };
    recipe.deal(source, solver).map(Opening::Deal).map_err(|reason| anyhow!(reason))
}

fn open(
    look: &Look,
    opening: impl FnOnce(&Solver) -> anyhow::Result<Opening>,
) -> anyhow::Result<Status> {
    let solver = Arc::new(Solver::for_game());
    let opening = opening(&solver)?;
    let picture = look
        .picture
        .as_ref()
        .map(|file| file.as_deref().map_or_else(|| Ok(Picture::built_in()), Picture::open));
    let parting = tui::play(&Home::find(), solver, opening, picture.transpose()?)?;
    parting.iter().for_each(|words| complain(words));
    Ok(Status::Solved)
}
