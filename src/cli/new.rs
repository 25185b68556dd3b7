//! `slide new` and `blur new`.

use std::io::{self, BufWriter, Seek, Write};

use anyhow::{bail, ensure};
use tempfile::SpooledTempFile;

use super::args::{BlurRecipeArgs, Export, SlideRecipeArgs};
use super::grades::{BoardSource, spread};
use super::interrupt::Interrupt;
use super::output::{Status, print_to_stderr};
use super::progress::Progress;
use crate::blur::Level;
use crate::game::puzzles::blur::{BlurLevel, BlurRecipe};
use crate::game::puzzles::slide::{SlideLevel, SlideRecipe};
use crate::game::{AnyBoard, Recipe};
use crate::rng::Rng;
use crate::slide::Solver;
use crate::store::{self, PackWriter};
use crate::terminal::random_seed;
use crate::text::grouped;
use crate::{Budget, slide};

/// What a board too large to prove gets for its par.
const PAR_NODES: u64 = 3_000_000;

/// A pack is held back until it is whole, on disk once it outgrows this.
const SPOOL: usize = 64 << 20;

/// The boards of a range wait in memory to be put in order, so they may have this many cells.
const MAX_RANGE_CELLS: usize = 4_000_000;

type Pack = PackWriter<BufWriter<SpooledTempFile>>;

pub(super) fn slide(args: &SlideRecipeArgs, export: &Export) -> anyhow::Result<Status> {
    let (recipe, solver) = (args.recipe(), Solver::new());
    let size = recipe.size();
    if let Some(unsolved) = slide::scramble_count(size).filter(|&unsolved| unsolved < export.count)
    {
        bail!("there are only {unsolved} different {size} boards");
    }
    let recipes = match args.moves.clone() {
        Some(range) => range.map(|moves| SlideRecipe { moves: Some(moves), ..recipe }).collect(),
        None => vec![recipe],
    };
    let make = |recipe: SlideRecipe, seed| {
        let (board, solution) = match recipe.moves {
            Some(moves) => {
                solver.scramble_exact(size, moves, seed).map(|(board, way)| (board, Some(way)))?
            }
            None => (slide::scramble(size, seed)?, None),
        };
        Ok((board.clone().into(), (board, solution)))
    };
    write(&recipes, args.seed, export, make, |pack, (board, solution)| {
        let solution = match solution {
            Some(solution) => solution,
            None if board.is_small() => solver.solve_optimal(&board, &Budget::unlimited())?,
            None => solver.solve(&board, &Budget::nodes(PAR_NODES))?,
        };
        let level = SlideLevel::new(&board, &solution);
        Ok(pack.add(&AnyBoard::from(board).to_level(level))?)
    })
}

pub(super) fn blur(args: &BlurRecipeArgs, export: &Export) -> anyhow::Result<Status> {
    let recipes = match &args.level {
        Some(range) => {
            let levels = Level::ALL.into_iter().filter(|level| range.contains(level));
            levels.map(|level| args.recipe_at(Some(level))).collect()
        }
        None => vec![args.recipe()],
    };
    let make = |recipe: BlurRecipe, seed| {
        let made = recipe.generate(seed)?;
        Ok((made.board.clone().into(), made))
    };
    write(&recipes, args.seed, export, make, |pack, made| {
        let level = BlurLevel::new(&made.board, made.solution, Some(made.level));
        Ok(pack.add(&AnyBoard::from(made.board).to_level(level))?)
    })
}

/// Prints different boards, spread over `recipes`, which are in order of difficulty.
fn write<R: Copy + Ord + Into<Recipe>, T>(
    recipes: &[R],
    seed: Option<u64>,
    export: &Export,
    make: impl Fn(R, u64) -> anyhow::Result<(AnyBoard, T)>,
    add: impl Fn(&mut Pack, T) -> anyhow::Result<()>,
) -> anyhow::Result<Status> {
    let (seed, count) = (seed.unwrap_or_else(random_seed), export.count as usize);
    let name = export
        .name
        .clone()
        .unwrap_or_else(|| pack_name(recipes[0].into(), recipes[recipes.len() - 1].into()));
    let spool = || PackWriter::new(BufWriter::new(SpooledTempFile::new(SPOOL)), &name);
    let mut pack = export.json.then(spool).transpose()?;
    let progress = Progress::labelled(Some(export.count.into()), "");
    let interrupt = Interrupt::catch()?;

    // Boards that are printed one by one leave nothing to print after Ctrl-C.
    let is_streamed = !export.json && recipes.len() == 1;
    let next = |grade: &mut BoardSource<R>| {
        while !grade.is_used_up() && !interrupt.happened() {
            let (recipe, seed) = (grade.recipe, grade.take_seed());
            let make = || make(recipe, seed).map(|made| (made.0.fingerprint(), made));
            let made = if is_streamed { interrupt.while_idle(make) } else { Some(make()) };
            let Some(made) = made else { break };
            if let Some(board) = grade.accept(made)? {
                progress.advance();
                return Ok(Some(board));
            }
        }
        Ok(None)
    };
    let mut printed = 0;
    let mut print = |(board, made)| {
        printed += 1;
        match (&mut pack, board) {
            (Some(pack), _) => add(pack, made),
            (None, AnyBoard::Slide(board)) => {
                Ok(progress.aside(|| writeln!(io::stdout(), "{board}"))?)
            }
            (None, AnyBoard::Blur(board)) => {
                Ok(progress.aside(|| writeln!(io::stdout(), "{board}"))?)
            }
        }
    };
    if let &[recipe] = recipes {
        let mut grade = BoardSource::new(recipe, seed);
        for _ in 0..count {
            let Some(board) = next(&mut grade)? else { break };
            print(board)?;
        }
    } else {
        for board in graded(recipes, seed, count, next)? {
            print(board)?;
        }
    }
    if printed < count && !interrupt.happened() {
        bail!(
            "only {printed} different boards of this kind were found; ask for fewer, or a larger size"
        );
    }
    drop(progress);
    if let Some(pack) = pack {
        print_pack(pack, printed)?;
    }
    Ok(interrupt.status_or(Status::Solved))
}

/// Up to `count` boards, easiest first. The grades give one each in turn, so where one runs out of
/// boards the others share its part.
fn graded<R: Copy + Ord + Into<Recipe>, T>(
    recipes: &[R],
    seed: u64,
    count: usize,
    next: impl Fn(&mut BoardSource<R>) -> anyhow::Result<Option<T>>,
) -> anyhow::Result<Vec<T>> {
    let size = recipes[0].into().size();
    let most = MAX_RANGE_CELLS / size.cells();
    ensure!(count <= most, "a range makes at most {} boards of size {size}", grouped(most as u64));
    // With one seed for all, neighbouring grades would get nearly the same boards.
    let mut seeds = Rng::new(seed);
    let grades = spread(recipes.len(), count)
        .map(|index| BoardSource::new(recipes[index], seeds.next_u64()));
    let mut grades: Vec<BoardSource<R>> = grades.collect();
    let mut boards = Vec::new();
    while !grades.is_empty() && boards.len() < count {
        // The hardest goes first, so that a range that reaches too far fails at once.
        for index in spread(grades.len(), count - boards.len()).rev() {
            match next(&mut grades[index])? {
                Some(board) => boards.push((grades[index].recipe, board)),
                None => drop(grades.remove(index)),
            }
        }
    }
    boards.sort_by_key(|&(recipe, _)| recipe);
    Ok(boards.into_iter().map(|(_, board)| board).collect())
}

fn pack_name(easiest: Recipe, hardest: Recipe) -> String {
    let range = if easiest == hardest {
        String::new()
    } else if easiest.size() == hardest.size() {
        format!(" to {}", hardest.difficulty())
    } else {
        format!(" to {hardest}")
    };
    format!("{} {easiest}{range}", easiest.kind()).replace('×', "x")
}

fn print_pack(pack: Pack, levels: usize) -> io::Result<()> {
    let mut spool = pack.finish()?.into_inner().map_err(io::IntoInnerError::into_error)?;
    if levels > store::Pack::MAX_LEVELS || spool.stream_position()? > store::Pack::MAX_BYTES as u64
    {
        print_to_stderr("warning: this pack is larger than `slideblur play` opens");
    }
    spool.rewind()?;
    io::copy(&mut spool, &mut io::stdout().lock()).map(drop)
}
