//! Blur as a game.

mod board;
mod draft;
mod level;
mod position;
mod recipe;

use std::ops::RangeInclusive;

use jiff::civil::Date;

pub(crate) use draft::{BlurDraft, BlurVerdict};
pub(crate) use level::BlurLevel;
pub(crate) use position::{BlurMove, BlurPosition};
pub(crate) use recipe::BlurRecipe;

use crate::blur::{Board, LESSONS, Level};
use crate::game::puzzle::{
    DealError, DealPractice, Lesson, Marks, Puzzle, PuzzleRecipe, Score, Solvers,
};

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

#[derive(Clone, Debug)]
pub(crate) struct Blur;

impl Puzzle for Blur {
    type Board = Board;
    type Move = BlurMove;
    type Position = BlurPosition;
    type Recipe = BlurRecipe;
    type Draft = BlurDraft;

    const SIDES: RangeInclusive<usize> = 3..=24;
    const HAS_PAR: bool = false;
    const JOURNEY: &'static str = include_str!("../../../../assets/journey-blur.json");
    const PRACTICE: Option<DealPractice<Board>> =
        Some(|lesson, seed| LESSONS.get(lesson)?.practice(seed));

    fn first_recipe() -> BlurRecipe {
        BlurRecipe::at_level(Level::Easy)
    }

    fn daily(date: Date) -> BlurRecipe {
        let (level, faded) = WEEK[date.weekday().to_monday_zero_offset() as usize];
        if date < FIRST_DAY_OF_WEEKS {
            BlurRecipe::at_level(Level::Medium)
        } else {
            BlurRecipe { faded, ..BlurRecipe::at_level(level) }
        }
    }

    fn deal(recipe: BlurRecipe, seed: u64, _: &Solvers) -> Result<(Board, BlurRecipe), DealError> {
        // With nothing asked for, a board is medium wherever it can be, and shares those records.
        let medium = BlurRecipe { level: Some(Level::Medium), ..recipe };
        if recipe == BlurRecipe::plain(Some(recipe.size()))
            && let Ok(made) = medium.generate(seed)
        {
            return Ok((made.board, medium));
        }
        Ok((recipe.generate(seed)?.board, recipe))
    }

    fn set_up(board: &Board, _: BlurRecipe, _: Option<u64>) -> Option<BlurPosition> {
        Some(BlurPosition::new(board))
    }

    fn lessons() -> Vec<Lesson<Board, BlurRecipe>> {
        let lessons = LESSONS.iter();
        lessons
            .map(|lesson| Lesson {
                title: lesson.title,
                idea: lesson.text,
                boards: vec![(lesson.board(), BlurRecipe::plain(Some(lesson.board().size())))],
            })
            .collect()
    }

    fn stars(score: Score, _: Marks) -> u8 {
        2 + u8::from(score.lifts == 0)
    }

    fn star_rules(_: Marks) -> [String; 2] {
        ["no help".into(), "no help, and no drop lifted".into()]
    }
}
