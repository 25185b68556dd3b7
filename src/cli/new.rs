//! `slide new` and `blur new`.

use std::collections::HashSet;
use std::io::{self, BufWriter, Seek, Write};

use anyhow::bail;
use tempfile::SpooledTempFile;

use super::args::{BlurRecipe, Export, SlideRecipe};
use super::interrupt::Interrupt;
use super::output::{Status, print_error};
use super::progress::Progress;
use crate::game::{AnyBoard, Recipe, random_seed};
use crate::rng::Rng;
use crate::slide::Solver;
use crate::store::{self, PackWriter};
use crate::{Budget, blur, slide};

/// What a board too large to prove gets for its par.
const PAR_NODES: u64 = 3_000_000;

/// A pack is held back until it is whole, on disk once it outgrows this.
const SPOOL: usize = 64 << 20;

type Pack = PackWriter<BufWriter<SpooledTempFile>>;

pub(super) fn slide(args: &SlideRecipe, export: &Export) -> anyhow::Result<Status> {
    let (recipe, solver) = (args.recipe(), Solver::new());
    let size = recipe.size();
    let solvable = (3..=size.cells() as u32).try_fold(1, u32::checked_mul);
    if let Some(unsolved) = solvable.map(|all| all - 1).filter(|&unsolved| unsolved < export.count)
    {
        bail!("there are only {unsolved} different {size} boards");
    }
    let make = |seed| {
        let (board, solution) = match recipe.moves {
            Some(moves) => {
                solver.scramble_exact(size, moves, seed).map(|(board, way)| (board, Some(way)))?
            }
            None => (slide::scramble(size, seed)?, None),
        };
        Ok((AnyBoard::Slide(board.clone()), (board, solution)))
    };
    write(recipe, args.seed, export, make, |pack, (board, solution)| {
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
    let make = |seed| {
        let made = blur::generate(recipe.size(), recipe.drops, recipe.level, seed)?;
        Ok((AnyBoard::Blur(made.board.clone()), made))
    };
    write(recipe, args.seed, export, make, |pack, made| Ok(pack.add_blur(&made)?))
}

/// Prints different boards. The first is the one that the game deals for this seed.
fn write<T>(
    recipe: Recipe,
    seed: Option<u64>,
    export: &Export,
    make: impl Fn(u64) -> anyhow::Result<(AnyBoard, T)>,
    add: impl Fn(&mut Pack, T) -> anyhow::Result<()>,
) -> anyhow::Result<Status> {
    let mut seed = seed.unwrap_or_else(random_seed);
    let mut seeds = Rng::new(seed);
    let name = format!("{} {recipe}", recipe.puzzle).replace('×', "x");
    let spool = || PackWriter::new(BufWriter::new(SpooledTempFile::new(SPOOL)), &name);
    let mut pack = export.json.then(spool).transpose()?;
    let progress = Progress::labelled(Some(export.count.into()), "");
    let (mut seen, mut misses) = (HashSet::new(), 0);
    let interrupt = Interrupt::catch()?;
    while seen.len() < export.count as usize && !interrupt.happened() {
        let seed = std::mem::replace(&mut seed, seeds.next_u64());
        // Only a pack has anything left to print after Ctrl-C.
        let made =
            if pack.is_some() { Some(make(seed)) } else { interrupt.while_idle(|| make(seed)) };
        let Some(made) = made else { break };
        match made {
            Ok((board, made)) if seen.insert(board.fingerprint()) => {
                match (&mut pack, board) {
                    (Some(pack), _) => add(pack, made)?,
                    (None, AnyBoard::Slide(board)) => {
                        progress.aside(|| writeln!(io::stdout(), "{board}"))?
                    }
                    (None, AnyBoard::Blur(board)) => {
                        progress.aside(|| writeln!(io::stdout(), "{board}"))?
                    }
                }
                progress.advance();
                misses = 0;
            }
            Ok(_) => misses += 1,
            Err(error) if seen.is_empty() => return Err(error),
            // The request can be met, so this seed was unlucky. A failure is slow, and counts for more.
            Err(_) => misses += 4 + 2 * seen.len(),
        }
        if misses > 20 * (seen.len() + 1) {
            bail!(
                "only {} different boards of this kind turned up; ask for fewer, or a larger size",
                seen.len()
            );
        }
    }
    drop(progress);
    if let Some(pack) = pack {
        let mut spool = pack.finish()?.into_inner().map_err(io::IntoInnerError::into_error)?;
        if seen.len() > store::Pack::MAX_LEVELS
            || spool.stream_position()? > store::Pack::MAX_BYTES as u64
        {
            print_error("warning: this pack is larger than `slideblur play` opens");
        }
        spool.rewind()?;
        io::copy(&mut spool, &mut io::stdout().lock())?;
    }
    Ok(interrupt.status_or(Status::Solved))
}
