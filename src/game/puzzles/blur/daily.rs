//! Each day's Blur. A date that has come keeps its recipe, so a new week starts on a later date.

use jiff::civil::{Date, Weekday, date};

use super::BlurRecipe;
use crate::blur::Level::{Easy, Expert, Hard, Medium};

const FIRST_DAY_OF_FULL_WEEKS: Date = date(2026, 12, 30);
const FIRST_DAY_OF_SPARSE_WEEKS: Date = date(2027, 1, 4);

pub(crate) fn daily(date: Date) -> BlurRecipe {
    if date >= FIRST_DAY_OF_SPARSE_WEEKS {
        in_sparse_week(date.weekday())
    } else if date >= FIRST_DAY_OF_FULL_WEEKS {
        in_full_week(date.weekday())
    } else {
        BlurRecipe::at_level(Medium)
    }
}

fn in_sparse_week(day: Weekday) -> BlurRecipe {
    let sparse = |level| BlurRecipe { sparse: true, ..BlurRecipe::at_level(level) }.at_usual_size();
    match day {
        Weekday::Monday => sparse(Easy),
        Weekday::Tuesday => BlurRecipe::at_level(Medium),
        Weekday::Wednesday => sparse(Medium),
        Weekday::Thursday => sparse(Hard),
        Weekday::Friday => BlurRecipe { drops: Some(8), ..sparse(Hard) },
        Weekday::Saturday => sparse(Expert),
        Weekday::Sunday => BlurRecipe { drops: Some(9), ..sparse(Expert) },
    }
}

fn in_full_week(day: Weekday) -> BlurRecipe {
    let (level, faded) = match day {
        Weekday::Monday => (Easy, false),
        Weekday::Tuesday => (Easy, true),
        Weekday::Wednesday => (Medium, false),
        Weekday::Thursday => (Medium, true),
        Weekday::Friday => (Hard, false),
        Weekday::Saturday => (Expert, false),
        Weekday::Sunday => (Expert, true),
    };
    BlurRecipe { faded, ..BlurRecipe::at_level(level) }
}
