//! Blur as a game.

mod daily;
mod draft;
mod recipe;

pub(crate) use crate::api::BlurLevel;
pub(super) use daily::daily;
pub(crate) use draft::{BlurDraft, BlurVerdict};
pub(crate) use recipe::BlurRecipe;

use crate::blur::{Board, Level};
use crate::game::puzzles::DealError;

/// The board that a seed gives, and the recipe that its records are kept under.
pub(super) fn deal(recipe: BlurRecipe, seed: u64) -> Result<(Board, BlurRecipe), DealError> {
    // With nothing asked for, a board is medium wherever it can be, and shares those records.
    let medium = BlurRecipe { level: Some(Level::Medium), ..recipe };
    if recipe == BlurRecipe::plain(Some(recipe.size()))
        && let Ok(made) = medium.generate(seed)
    {
        return Ok((made.board, medium));
    }
    Ok((recipe.generate(seed)?.board, recipe))
}

/// The stars for a level that was won with no help.
pub(crate) fn stars(lifts: u32) -> u8 {
    2 + u8::from(lifts == 0)
}

/// What two stars take, and three.
pub(crate) fn star_rules() -> [String; 2] {
    ["no help".into(), "no help, and no drop lifted".into()]
}
