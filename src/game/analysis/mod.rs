//! What a played game shows, for reviews, records and cards.

mod blur_grades;
mod habit;
mod judgement;
mod slide_grades;
mod timeline;
mod weakness;

pub(crate) use habit::Habit;
pub(crate) use judgement::{Judgement, judge_moves};
pub(crate) use timeline::{Split, Timeline};
pub(crate) use weakness::{
    RECENT_SOLVES, StageMeans, StageSample, recent_solves, stage_means, worst_stage,
};

use super::sharing::Grade;
use super::{Game, PuzzleKind, SavedGame};
use crate::Budget;

/// How each part of a game went, for its card.
pub(crate) fn grades(game: &SavedGame, budget: &Budget) -> Option<Vec<Grade>> {
    Some(match game.origin.recipe.kind() {
        PuzzleKind::Slide => slide_grades::grades(&Game::load(game)?.0, budget),
        PuzzleKind::Blur => blur_grades::grades(&Game::load(game)?.0),
    })
}
