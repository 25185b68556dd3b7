//! The commands that open the game. Whatever is wrong with them is said before the screen changes.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{bail, ensure};
use jiff::Timestamp;
use jiff::civil::Date;

use super::args::{Blur, PictureArgs, Slide, WindowArgs};
use super::input::Input;
use super::output::{Status, print_to_stderr};
use super::progress::Progress;

use crate::game::puzzles::blur::BlurRecipe;
use crate::game::puzzles::slide::{Mode, SlideRecipe};
use crate::game::{AnyBoard, NewPuzzle, Origin, PuzzleKind, Recipe, Solvers, Source, Unplayable};
use crate::jobs::{Loaded, ReadText};
use crate::slide::Goal;
use crate::terminal::files::{Home, open_pack, open_picture};
use crate::terminal::{self, random_seed};
use crate::tui::{Opening, Picture};

pub(super) fn resume(picture: &PictureArgs, window: &WindowArgs) -> anyhow::Result<Status> {
    open(picture, window, |_| {
        Ok(picture.picture.as_ref().map_or(Opening::Resume, |_| Opening::Screen(PuzzleKind::Slide)))
    })
}

pub(super) fn pack(
    words: &[PathBuf],
    picture: &PictureArgs,
    window: &WindowArgs,
) -> anyhow::Result<Status> {
    open(picture, window, |solvers| {
        if !words[0].exists() {
            let pieces: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
            let text = ReadText {
                text: pieces.join(" "),
                likeliest: PuzzleKind::Slide,
                now: Timestamp::now(),
            };
            match text.read_shared(solvers).transpose()? {
                Some(Loaded::Puzzle(puzzle)) => return Ok(Opening::Puzzle(puzzle)),
                Some(Loaded::Review(games)) => return Ok(Opening::Review(games)),
                _ if text.text.contains("://") => {
                    bail!("this link names no game; it may be cut short")
                }
                _ => {}
            }
        }
        let [path] = words else { bail!("give one pack, or the pieces of one code or link") };
        let _progress = Progress::labelled(None, "Checking the pack");
        Ok(Opening::Pack(open_pack(path)?))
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
        return open(&args.picture, &args.window, |solvers| {
            opening_from_recipe(
                SlideRecipe { mode, ..args.recipe.recipe() }.into(),
                is_new,
                args.recipe.seed,
                args.daily,
                solvers,
            )
        });
    };
    ensure!(!mode.is_run(), "a {} deals its own boards, so it takes no --board", mode.word());
    let board = Input::argument(text)?.slide_board(args.recipe.size)?;
    if let Err(reason) = board.check_solvable() {
        let can_end_gap_first = Goal::GapFirst.renumber(&board).is_ok();
        let advice = ". If its goal has the gap first, as in research papers, \
                      use slide solve --goal gap-first";
        return impossible(&format!("{reason}{}", if can_end_gap_first { advice } else { "" }));
    }
    let recipe = SlideRecipe::in_mode(mode, board.size());
    open_board(board.into(), recipe.into(), &args.picture, &args.window)
}

pub(super) fn blur(args: &Blur) -> anyhow::Result<Status> {
    let (recipe, shape) = (args.recipe.recipe(), &args.recipe.shape);
    let input = match (&args.board, &args.file) {
        (Some(text), _) => Input::argument(text)?,
        (_, Some(path)) => Input::file(Some(path))?,
        (None, None) => {
            let is_new = shape.size.is_some() || recipe != BlurRecipe::plain(None);
            return open(&PictureArgs::default(), &args.window, |solvers| {
                opening_from_recipe(recipe.into(), is_new, args.recipe.seed, args.daily, solvers)
            });
        }
    };
    let board = input.blur_board(shape.size, shape.drops)?;
    let recipe = BlurRecipe::plain(Some(board.size()));
    open_board(board.into(), recipe.into(), &PictureArgs::default(), &args.window)
}

fn impossible(reason: &str) -> anyhow::Result<Status> {
    print_to_stderr(&format!("error: {reason}"));
    Ok(Status::Impossible)
}

fn open_board(
    board: AnyBoard,
    recipe: Recipe,
    picture: &PictureArgs,
    window: &WindowArgs,
) -> anyhow::Result<Status> {
    match board.check_playable() {
        Err(Unplayable::NoSolution(reason)) => return impossible(&reason.to_string()),
        checked => checked?,
    }
    let puzzle = NewPuzzle { board, origin: Origin::new(recipe, Source::Supplied) };
    open(picture, window, |_| Ok(Opening::Puzzle(puzzle)))
}

fn opening_from_recipe(
    recipe: Recipe,
    is_new: bool,
    seed: Option<u64>,
    daily: Option<Option<Date>>,
    solvers: &Solvers,
) -> anyhow::Result<Opening> {
    let (recipe, source) = match (daily, seed) {
        (Some(day), _) => {
            let day = day.unwrap_or_else(|| jiff::ZonedDateTime::now().date());
            (Recipe::daily(recipe.kind(), day), Source::daily(day))
        }
        (_, Some(seed)) => (recipe, Source::Chosen { seed }),
        _ if is_new => (recipe, Source::random(random_seed())),
        _ => return Ok(Opening::Screen(recipe.kind())),
    };
    NewPuzzle::deal(recipe, source, solvers).map(Opening::Puzzle).map_err(anyhow::Error::from_boxed)
}

pub(super) fn open(
    picture: &PictureArgs,
    window: &WindowArgs,
    opening: impl FnOnce(&Solvers) -> anyhow::Result<Opening>,
) -> anyhow::Result<Status> {
    let solvers = Arc::new(Solvers::default());
    let opening = match opening(&solvers)? {
        Opening::Screen(_) if picture.picture.is_some() => Opening::Picture,
        opening => opening,
    };
    let picture = picture.picture.as_ref().map(|file| {
        let _progress = Progress::labelled(None, "Reading the picture");
        file.as_deref()
            .map_or_else(|| Ok(Picture::built_in()), |path| open_picture(path).map(Picture::new))
    });
    let mut home = Home::find();
    home.save_number = window.save;
    let exit_messages =
        terminal::play(&home, solvers, opening, picture.transpose()?, window.ascii)?;
    for message in exit_messages {
        print_to_stderr(&message);
    }
    Ok(Status::Solved)
}
