//! The commands that open the game. Whatever is wrong with them is said before the screen changes.

use std::path::Path;
use std::sync::Arc;

use anyhow::{anyhow, bail, ensure};

use super::args::{Blur, PictureArgs, Slide, WindowArgs};
use super::input::Input;
use super::output::{Status, print_error};
use super::progress::Progress;
use crate::game::{AnyBoard, Mode, NewPuzzle, PuzzleKind, Recipe, Source};
use crate::rng::random_seed;
use crate::slide::{Goal, Solver};
use crate::store::{Home, Pack};
use crate::tui::{self, Opening, Picture};
use crate::{Budget, blur};

pub(super) fn resume(picture: &PictureArgs, window: &WindowArgs) -> anyhow::Result<Status> {
    open(picture, window, |_| {
        Ok(picture.picture.as_ref().map_or(Opening::Resume, |_| Opening::Screen(PuzzleKind::Slide)))
    })
}

pub(super) fn pack(
    path: &Path,
    picture: &PictureArgs,
    window: &WindowArgs,
) -> anyhow::Result<Status> {
    open(picture, window, |_| {
        let _progress = Progress::labelled(None, "Checking the pack");
        Ok(Opening::Pack(Pack::open(path)?))
    })
}

pub(super) fn slide(args: &Slide) -> anyhow::Result<Status> {
    let mode = match (args.mode, args.boards) {
        (Some(Mode::Marathon { .. }), Some(boards)) => Mode::Marathon { boards },
        (_, Some(_)) => bail!("--boards goes with --mode marathon"),
        (mode, None) => mode.unwrap_or_default(),
    };
    let Some(text) = &args.board else {
        let is_new =
            args.recipe.size.is_some() || args.recipe.moves.is_some() || args.mode.is_some();
        return open(&args.picture, &args.window, |solver| {
            opening_from_recipe(
                Recipe { mode, ..args.recipe.recipe() },
                is_new,
                args.recipe.seed,
                args.daily,
                solver,
            )
        });
    };
    ensure!(!mode.needs_seed(), "a {} deals its own boards, so it takes no --board", mode.word());
    let board = Input::argument(text)?.slide_board(args.recipe.size)?;
    if let Err(reason) = board.check_solvable() {
        let can_end_gap_first = Goal::GapFirst.renumber(&board).is_ok();
        let advice = ". If its goal has the gap first, as in research papers, \
                      use slide solve --goal gap-first";
        return impossible(&format!("{reason}{}", if can_end_gap_first { advice } else { "" }));
    }
    open(&args.picture, &args.window, |_| opening_from_board(AnyBoard::Slide(board), mode))
}

pub(super) fn blur(args: &Blur) -> anyhow::Result<Status> {
    let (recipe, shape) = (args.recipe.recipe(), &args.recipe.shape);
    let input = match (&args.board, &args.file) {
        (Some(text), _) => Input::argument(text)?,
        (_, Some(path)) => Input::file(Some(path))?,
        (None, None) => {
            let is_new = shape.size.is_some() || recipe != Recipe::plain(recipe.puzzle, None);
            return open(&PictureArgs::default(), &args.window, |solver| {
                opening_from_recipe(recipe, is_new, args.recipe.seed, args.daily, solver)
            });
        }
    };
    let board = input.blur_board(shape.size, shape.drops)?;
    PuzzleKind::Blur.check_playable(board.size()).map_err(|reason| anyhow!(reason))?;
    if let blur::Outcome::Impossible(reason) =
        blur::solve(&board, &Budget::nodes(AnyBoard::CHECK_NODES))
    {
        return impossible(&format!("this board has no solution: {reason}"));
    }
    open(&PictureArgs::default(), &args.window, |_| {
        opening_from_board(AnyBoard::Blur(board), Mode::Standard)
    })
}

fn impossible(reason: &str) -> anyhow::Result<Status> {
    print_error(&format!("error: {reason}"));
    Ok(Status::Impossible)
}

fn opening_from_board(board: AnyBoard, mode: Mode) -> anyhow::Result<Opening> {
    board.check_playable().map_err(|reason| anyhow!(reason))?;
    let mut puzzle = NewPuzzle::given(board, Source::Supplied);
    puzzle.origin.recipe.mode = mode;
    Ok(Opening::Puzzle(puzzle))
}

fn opening_from_recipe(
    recipe: Recipe,
    is_new: bool,
    seed: Option<u64>,
    daily: bool,
    solver: &Solver,
) -> anyhow::Result<Opening> {
    let (recipe, source) = match seed {
        _ if daily => {
            (Recipe::daily(recipe.puzzle), Source::daily(jiff::ZonedDateTime::now().date()))
        }
        Some(seed) => (recipe, Source::Chosen { seed }),
        None if is_new => (recipe, Source::random(random_seed())),
        None => return Ok(Opening::Screen(recipe.puzzle)),
    };
    NewPuzzle::deal(recipe, source, solver).map(Opening::Puzzle).map_err(|reason| anyhow!(reason))
}

pub(super) fn open(
    picture: &PictureArgs,
    window: &WindowArgs,
    opening: impl FnOnce(&Solver) -> anyhow::Result<Opening>,
) -> anyhow::Result<Status> {
    let solver = Arc::new(Solver::for_game());
    let opening = opening(&solver)?;
    let picture = picture.picture.as_ref().map(|file| {
        let _progress = Progress::labelled(None, "Reading the picture");
        file.as_deref().map_or_else(|| Ok(Picture::built_in()), Picture::open)
    });
    let mut home = Home::find();
    home.save_number = window.save;
    let exit_messages = tui::play(&home, solver, opening, picture.transpose()?, window.ascii)?;
    for message in exit_messages {
        print_error(&message);
    }
    Ok(Status::Solved)
}
