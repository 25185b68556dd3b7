//! A puzzle's lessons as games, and how far the player has got with them.

use std::sync::LazyLock;

use super::puzzles::slide::{Mode, SlideRecipe};
use super::{AnyBoard, GameInfo, NewPuzzle, Origin, PuzzleKind, Recipe, Records, Source};
use crate::{blur, slide};

/// One idea, and the boards that teach it.
#[derive(Debug)]
pub(crate) struct Lesson {
    pub title: &'static str,
    pub idea: &'static str,
    pub boards: Vec<(AnyBoard, Recipe)>,
}

/// The lessons of one puzzle.
#[derive(Debug)]
pub(crate) struct Course {
    kind: PuzzleKind,
    /// Saves know a lesson by its place, so new ones go last.
    pub lessons: Vec<Lesson>,
}

/// One board of one lesson, both counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Exercise {
    pub lesson: usize,
    pub board: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("no position for this lesson was found; try again")]
pub(crate) struct NoPractice;

impl Course {
    pub fn of(kind: PuzzleKind) -> &'static Self {
        static COURSES: LazyLock<Vec<Course>> =
            LazyLock::new(|| PuzzleKind::ALL.iter().copied().map(Course::new).collect());
        &COURSES[kind as usize]
    }

    fn new(kind: PuzzleKind) -> Self {
        let lessons = match kind {
            PuzzleKind::Slide => slide_lessons(),
            PuzzleKind::Blur => blur_lessons(),
        };
        Self { kind, lessons }
    }

    fn exercises(&self) -> impl Iterator<Item = Exercise> {
        self.lessons.iter().enumerate().flat_map(|(lesson, Lesson { boards, .. })| {
            (0..boards.len()).map(move |board| Exercise { lesson, board })
        })
    }

    /// The exercise that a game is, if it is one.
    pub fn exercise_of(&self, game: &GameInfo) -> Option<Exercise> {
        let Source::Lesson { number } = game.origin.source else { return None };
        let lesson = number.checked_sub(1)?;
        let board =
            self.lessons.get(lesson)?.boards.iter().position(|(board, _)| *board == game.board)?;
        Some(Exercise { lesson, board })
    }

    /// A lesson of several boards ends with one that must be solved with no help.
    pub fn is_test(&self, Exercise { lesson, board }: Exercise) -> bool {
        board > 0 && board + 1 == self.lessons[lesson].boards.len()
    }

    pub fn is_passed(&self, exercise: Exercise, records: &Records) -> bool {
        let fingerprint = self.lessons[exercise.lesson].boards[exercise.board].0.fingerprint();
        if self.is_test(exercise) {
            records.board_best(fingerprint).is_some()
        } else {
            records.stars(fingerprint) > Some(0)
        }
    }

    /// Whether the records have a game of any lesson.
    pub fn is_begun(&self, records: &Records) -> bool {
        let mut boards = self.lessons.iter().flat_map(|lesson| &lesson.boards);
        boards.any(|(board, _)| records.knows(board.fingerprint()))
    }

    /// The first exercise that is not passed, in this lesson or in any.
    pub fn next(&self, lesson: Option<usize>, records: &Records) -> Option<Exercise> {
        self.exercises()
            .filter(|exercise| lesson.is_none_or(|lesson| exercise.lesson == lesson))
            .find(|&exercise| !self.is_passed(exercise, records))
    }

    pub fn after(&self, exercise: Exercise) -> Option<Exercise> {
        self.exercises().find(|&other| other > exercise)
    }

    pub fn deal(&self, Exercise { lesson, board }: Exercise) -> NewPuzzle {
        let (board, recipe) = self.lessons[lesson].boards[board].clone();
        NewPuzzle { board, origin: Origin::new(recipe, Source::Lesson { number: lesson + 1 }) }
    }

    pub fn has_practice(&self) -> bool {
        self.kind == PuzzleKind::Blur
    }

    /// A new board for the idea of one lesson.
    pub fn deal_practice(&self, lesson: usize, seed: u64) -> Result<NewPuzzle, NoPractice> {
        let blur_lesson = blur::LESSONS.get(lesson).filter(|_| self.has_practice());
        let board = blur_lesson.and_then(|lesson| lesson.practice(seed)).ok_or(NoPractice)?;
        Ok(NewPuzzle::given(board.into(), Source::Practice { number: lesson + 1 }))
    }
}

fn slide_lessons() -> Vec<Lesson> {
    let exercise = |(text, tiles): (&str, Option<usize>)| {
        let board: slide::Board = text.parse().expect("a lesson's board is well formed");
        let recipe =
            SlideRecipe::in_mode(tiles.map_or(Mode::Standard, Mode::FirstTiles), board.size());
        (board.into(), recipe.into())
    };
    let lessons = slide::LESSONS.map(|lesson| Lesson {
        title: lesson.title,
        idea: lesson.idea,
        boards: lesson.boards.map(exercise).into(),
    });
    lessons.into()
}

fn blur_lessons() -> Vec<Lesson> {
    let lessons = blur::LESSONS.iter().map(|lesson| {
        let board = lesson.board();
        let recipe = Recipe::plain(PuzzleKind::Blur, Some(board.size()));
        Lesson { title: lesson.title, idea: lesson.text, boards: vec![(board.into(), recipe)] }
    });
    lessons.collect()
}
