//! Slide as a game.

mod board;
mod draft;
mod level;
mod mode;
mod position;
mod recipe;
mod stars;

use std::ops::RangeInclusive;

use jiff::civil::Date;

pub(crate) use draft::{SlideDraft, SlideVerdict};
pub(crate) use level::SlideLevel;
pub(crate) use mode::Mode;
pub(crate) use position::SlidePosition;
pub(crate) use recipe::SlideRecipe;
pub(crate) use stars::{StarLimits, method_length};

use crate::Budget;
use crate::game::puzzle::{DealError, Lesson, Marks, Par, Puzzle, PuzzleRecipe, Score, Solvers};
use crate::slide::{Board, LESSONS, Move, Solution, StagePar, StageSolver};
use crate::text::counted;

#[derive(Clone, Debug)]
pub(crate) struct Slide;

impl Puzzle for Slide {
    type Board = Board;
    type Move = Move;
    type Position = SlidePosition;
    type Recipe = SlideRecipe;
    type Draft = SlideDraft;

    const SIDES: RangeInclusive<usize> = 2..=20;
    const HAS_PAR: bool = true;
    const JOURNEY: &'static str = include_str!("../../../../assets/journey-slide.json");

    fn first_recipe() -> SlideRecipe {
        SlideRecipe::plain(None)
    }

    fn daily(_: Date) -> SlideRecipe {
        SlideRecipe::plain(None)
    }

    fn deal(
        recipe: SlideRecipe,
        seed: u64,
        solvers: &Solvers,
    ) -> Result<(Board, SlideRecipe), DealError> {
        Ok((recipe.first_board(seed, solvers)?, recipe))
    }

    fn set_up(board: &Board, recipe: SlideRecipe, seed: Option<u64>) -> Option<SlidePosition> {
        SlidePosition::new(board, recipe.mode, seed)
    }

    fn lessons() -> Vec<Lesson<Board, SlideRecipe>> {
        let exercise = |(text, tiles): (&str, Option<usize>)| {
            let board: Board = text.parse().expect("a lesson's board is well formed");
            let recipe =
                SlideRecipe::in_mode(tiles.map_or(Mode::Standard, Mode::FirstTiles), board.size());
            (board, recipe)
        };
        let lessons = LESSONS.map(|lesson| Lesson {
            title: lesson.title,
            idea: lesson.idea,
            boards: lesson.boards.map(exercise).into(),
        });
        lessons.into()
    }

    fn stars(score: Score, marks: Marks) -> u8 {
        StarLimits::new(marks.par.map_or(0, |par| par.length), marks.method_moves)
            .stars(score.moves)
    }

    fn star_rules(marks: Marks) -> [String; 2] {
        match marks.par.filter(|_| marks.method_moves.is_some()) {
            Some(par) => {
                let StarLimits { two, three } = StarLimits::new(par.length, marks.method_moves);
                [
                    format!("no help, up to {}", counted(two, "move")),
                    format!("no help, {}", counted(three, "move")),
                ]
            }
            None => ["no help, up to … moves".into(), "no help, par".into()],
        }
    }

    fn find_marks(
        run: &SlidePosition,
        known: Marks,
        is_level: bool,
        solvers: &Solvers,
        budget: &Budget,
    ) -> Marks {
        let start = &run.starts()[0];
        let is_worth_solving = run.starts().len() == 1
            && run.mode().needs_whole_board()
            && (start.is_small() || known.par.is_none());
        let par = match run.mode().stage() {
            _ if known.has_proven_par() => None,
            Some(line) => StageSolver::default().par(line, start, budget).as_ref().map(Par::from),
            None if is_worth_solving => {
                solvers.slide.solve(start, budget).ok().as_ref().map(Par::from)
            }
            None => None,
        };
        let method_moves = known.method_moves.or_else(|| is_level.then(|| method_length(start)));
        Marks { method_moves, ..known }.with_par(par)
    }
}

impl From<&Solution> for Par {
    fn from(solution: &Solution) -> Self {
        Self { length: solution.length(), proven: solution.is_optimal() }
    }
}

impl From<&StagePar> for Par {
    fn from(par: &StagePar) -> Self {
        Self { length: par.best.len() as u32, proven: par.proven }
    }
}
