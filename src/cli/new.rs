//! `slide new` and `blur new`.

use std::io::{self, BufWriter, Seek, Write};

use anyhow::{bail, ensure};
use tempfile::SpooledTempFile;

use super::args::{BlurRecipe, Export, SlideRecipe};
use super::grades::{Grade, spread};
use super::interrupt::Interrupt;
use super::output::{Status, print_error};
use super::progress::Progress;
use crate::blur::Level;
use crate::game::{AnyBoard, Recipe};
use crate::rng::Rng;
use crate::rng::random_seed;
use crate::slide::Solver;
use crate::store::{self, PackWriter};
use crate::text::grouped;
use crate::{Budget, blur, slide};

/// What a board too large to prove gets for its par.
const PAR_NODES: u64 = 3_000_000;

/// A pack is held back until it is whole, on disk once it outgrows this.
const SPOOL: usize = 64 << 20;

/// The boards of a range wait in memory to be put in order, so they may have this many cells.
const MAX_RANGE_CELLS: usize = 4_000_000;

type Pack = PackWriter<BufWriter<SpooledTempFile>>;

pub(super) fn slide(args: &SlideRecipe, export: &Export) -> anyhow::Result<Status> {
    let (recipe, solver) = (args.recipe(), Solver::new());
    let size = recipe.size();
    if let Some(unsolved) = slide::scramble_count(size).filter(|&unsolved| unsolved < export.count)
    {
        bail!("there are only {unsolved} different {size} boards");
    }
    let recipes = match args.moves.clone() {
        Some(range) => range.map(|moves| Recipe { moves: Some(moves), ..recipe }).collect(),
        None => vec![recipe],
    };
    let make = |recipe: Recipe, seed| {
        let (board, solution) = match recipe.moves {
            Some(moves) => {
                solver.scramble_exact(size, moves, seed).map(|(board, way)| (board, Some(way)))?
            }
            None => (slide::scramble(size, seed)?, None),
        };
        Ok((AnyBoard::Slide(board.clone()), (board, solution)))
    };
    write(&recipes, args.seed, export, make, |pack, (board, solution)| {
        let solution = match solution {
            Some(solution) => solution,
            None if board.is_small() => solver.solve_optimal(&board, &Budget::unlimited())?,
            None => solver.solve(&board, &Budget::nodes(PAR_NODES))?,
        };
        Ok(pack.add_slide(&board, &solution)?)
    })
}

pub(super) fn blur(args: &BlurRecipe, export: &Export) -> anyhow::Result<Status> {
    let recipe = args.recipe();
    let recipes = match &args.level {
        Some(range) => {
            let levels = Level::ALL.into_iter().filter(|level| range.contains(level));
            levels.map(|level| Recipe { level: Some(level), ..recipe }).collect()
        }
        None => vec![recipe],
    };
    let make = |recipe: Recipe, seed| {
        let made = blur::generate_variant(
            recipe.size(),
            recipe.drops,
            recipe.level,
            recipe.variant(),
            seed,
        )?;
        Ok((AnyBoard::Blur(made.board.clone()), made))
    };
    write(&recipes, args.seed, export, make, |pack, made| Ok(pack.add_blur(&made)?))
}

/// Prints different boards, spread over `recipes`, which are in order of difficulty.
fn write<T>(
    recipes: &[Recipe],
    seed: Option<u64>,
    export: &Export,
    make: impl Fn(Recipe, u64) -> anyhow::Result<(AnyBoard, T)>,
    add: impl Fn(&mut Pack, T) -> anyhow::Result<()>,
) -> anyhow::Result<Status> {
    let (seed, count) = (seed.unwrap_or_else(random_seed), export.count as usize);
    let name = export.name.clone().unwrap_or_else(|| pack_name(recipes));
    let spool = || PackWriter::new(BufWriter::new(SpooledTempFile::new(SPOOL)), &name);
    let mut pack = export.json.then(spool).transpose()?;
    let progress = Progress::labelled(Some(export.count.into()), "");
    let interrupt = Interrupt::catch()?;

    // Boards that are printed one by one leave nothing to print after Ctrl-C.
    let is_streamed = !export.json && recipes.len() == 1;
    let next = |grade: &mut Grade| {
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
        let mut grade = Grade::new(recipe, seed);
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
fn graded<T>(
    recipes: &[Recipe],
    seed: u64,
    count: usize,
    next: impl Fn(&mut Grade) -> anyhow::Result<Option<T>>,
) -> anyhow::Result<Vec<T>> {
    let size = recipes[0].size();
    let most = MAX_RANGE_CELLS / size.cells();
    ensure!(count <= most, "a range makes at most {} boards of size {size}", grouped(most as u64));
    // With one seed for all, neighbouring grades would get nearly the same boards.
    let mut seeds = Rng::new(seed);
    let grades =
        spread(recipes.len(), count).map(|index| Grade::new(recipes[index], seeds.next_u64()));
    let mut grades: Vec<Grade> = grades.collect();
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

/// `Slide 4x4 30 moves`, or for a range `Slide 4x4 8 moves to 44 moves`.
fn pack_name(recipes: &[Recipe]) -> String {
    let hardest = recipes[1..].last().map(|recipe| format!(" to {}", recipe.difficulty()));
    format!("{} {}{}", recipes[0].puzzle, recipes[0], hardest.unwrap_or_default()).replace('×', "x")
}

fn print_pack(pack: Pack, levels: usize) -> io::Result<()> {
    let mut spool = pack.finish()?.into_inner().map_err(io::IntoInnerError::into_error)?;
    if levels > store::Pack::MAX_LEVELS || spool.stream_position()? > store::Pack::MAX_BYTES as u64
    {
        print_error("warning: this pack is larger than `slideblur play` opens");
    }
    spool.rewind()?;
    io::copy(&mut spool, &mut io::stdout().lock()).map(drop)
}
