//! Blur as a game.

mod draft;

mod recipe;

use jiff::civil::Date;

pub(crate) use crate::api::BlurLevel;
pub(crate) use draft::{BlurDraft, BlurVerdict};

pub(crate) use recipe::BlurRecipe;

use crate::blur::{Board, Level};
use crate::game::puzzles::DealError;

/// Each daily's level, and whether it is faded, from Monday to Sunday.
const WEEK: [(Level, bool); 7] = [
    (Level::Easy, false),
    (Level::Easy, true),
    (Level::Medium, false),
    (Level::Medium, true),
    (Level::Hard, false),
    (Level::Expert, false),
    (Level::Expert, true),
];
/// Every daily before this is medium.
const FIRST_DAY_OF_WEEKS: Date = jiff::civil::date(2026, 12, 30);

pub(super) fn daily(date: Date) -> BlurRecipe {
    let (level, faded) = WEEK[date.weekday().to_monday_zero_offset() as usize];
    if date < FIRST_DAY_OF_WEEKS {
        BlurRecipe::at_level(Level::Medium)
    } else {
        BlurRecipe { faded, ..BlurRecipe::at_level(level) }
    }
}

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
