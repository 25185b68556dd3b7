//! The journeys against the solvers, and against the boards of the first release.

use std::collections::HashSet;

use super::Pack;
use crate::game::{AnyBoard, PuzzleKind};
use crate::slide::Solver;
use crate::{Budget, blur};

/// The puzzle, number and fingerprint of each level of the first release.
fn first_release() -> impl Iterator<Item = (PuzzleKind, usize, u64)> {
    include_str!("../../tests/data/journey-boards.txt").lines().map(|line| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let kind = if words[0] == "slide" { PuzzleKind::Slide } else { PuzzleKind::Blur };
        (kind, words[1].parse().unwrap(), u64::from_str_radix(words[2], 16).unwrap())
    })
}

#[test]
fn every_board_of_the_first_release_is_kept_and_leads_to_the_level_after_it() {
    assert_eq!(first_release().count(), 60);
    for (kind, number, fingerprint) in first_release() {
        let journey = Pack::journey(kind);
        assert_eq!(
            journey.levels[journey.index_after(number, fingerprint) - 1].fingerprint,
            fingerprint
        );
    }
}

#[test]
fn every_level_has_a_board_and_a_name_of_its_own_in_a_chapter_with_an_idea() {
    for journey in PuzzleKind::ALL.iter().copied().map(Pack::journey) {
        let levels = &journey.levels;
        let names: HashSet<_> = levels.iter().map(|level| level.name.as_ref().unwrap()).collect();
        let boards: HashSet<_> = levels.iter().map(|level| level.fingerprint).collect();
        assert_eq!([names.len(), boards.len()], [levels.len(); 2]);
        let chapters: Vec<_> = levels.chunk_by(|a, b| a.chapter == b.chapter).collect();
        assert_eq!(chapters.len(), journey.chapters.len());
        for chapter in chapters {
            assert!(journey.chapters.contains_key(chapter[0].chapter.as_ref().unwrap()));
        }
    }
}

#[test]
fn every_blur_level_has_one_solution_and_the_grade_that_it_states() {
    for level in &Pack::journey(PuzzleKind::Blur).levels {
        let AnyBoard::Blur(board) = &level.board else { panic!("{level:?}") };
        let count = blur::count_solutions(board, &Budget::unlimited());
        assert_eq!((count.solutions, count.complete), (1, true), "{:?}", level.name);
        let grade = blur::explain(board, &Budget::unlimited()).level;
        assert!(
            grade.is_some() && grade.map(|grade| grade.to_string()) == level.grade,
            "{:?} is {grade:?}",
            level.name
        );
    }
}

/// The notes of one chapter say how long the way is that leaves the top row alone.
#[test]
fn short_pars_and_the_figures_in_notes_are_true() {
    const QUICK_PAR: u32 = 26;
    let solver = Solver::new();
    let shortest = |board: &str| {
        solver.solve_optimal(&board.parse().unwrap(), &Budget::unlimited()).unwrap().moves.len()
            as u32
    };
    let mut notes = 0;
    for level in &Pack::journey(PuzzleKind::Slide).levels {
        let (AnyBoard::Slide(board), Some(par)) = (&level.board, level.par) else {
            panic!("{level:?}")
        };
        assert!(
            par.proven && (par.length > QUICK_PAR || shortest(&board.to_string()) == par.length)
        );
        if let Some(note) = level.note.as_ref().filter(|note| note.contains("top row left alone")) {
            let width = board.size().width;
            let rows = board.tiles()[width..].chunks(width).map(|row| {
                Vec::from_iter(row.iter().map(|tile| tile.saturating_sub(width as u16).to_string()))
                    .join(" ")
            });
            let moves = shortest(&Vec::from_iter(rows).join("/"));
            assert!(moves > par.length && note.contains(&format!(" {moves} moves")), "{note}");
            notes += 1;
        }
    }
    assert_eq!(notes, 3);
}
