//! Verdicts against brute force, and undo against a list of the drafts that were made.

use super::*;
use crate::blur::{self, DropSize, InkDrop};

use crate::game::puzzles::blur::{BlurDraft, BlurVerdict};
use crate::game::puzzles::slide::{SlideDraft, SlideVerdict};
use crate::game::{AnyBoard, Solvers};
use crate::rng::Rng;
use crate::slide::Solver;
use crate::{Budget, Size};

fn spots(size: Size) -> Vec<InkDrop> {
    let places = (0..size.cells()).map(|cell| size.xy(cell));
    let drops = places.flat_map(|(x, y)| DropSize::ALL.map(|size| InkDrop { x, y, size }));
    drops.filter(|drop| drop.lies_on(size)).collect()
}

fn random_draft(size: Size, drops: usize, rng: &mut Rng) -> BlurDraft {
    let (mut draft, spots) = (BlurDraft::blank(size), spots(size));
    for _ in 0..drops {
        draft.add(spots[rng.below(spots.len())]).unwrap();
    }
    for _ in 0..rng.below(3 * size.cells()) {
        draft.toggle_fade(size.xy(rng.below(size.cells())));
    }
    draft
}

/// Tries every way to add drops from `spots`, in their order.
fn count_solutions(board: &blur::Board, spots: &[InkDrop], placed: &mut Vec<InkDrop>) -> usize {
    if placed.len() == board.drops() as usize {
        let ink = blur::paint(board.size(), placed);
        return board
            .cells()
            .zip(ink)
            .all(|(shown, ink)| shown.is_none_or(|shown| shown == ink))
            .into();
    }
    let mut count = 0;
    for (index, &spot) in spots.iter().enumerate() {
        placed.push(spot);
        count += count_solutions(board, &spots[index..], placed);
        placed.pop();
    }
    count
}

fn verdict(draft: &BlurDraft) -> BlurVerdict {
    draft.judge(&Budget::nodes(1_000_000))
}

fn slide_verdict(draft: &SlideDraft) -> SlideVerdict {
    draft.judge(&Solvers::default(), &Budget::nodes(1_000_000), &|_| {})
}

#[test]
fn a_blur_verdict_agrees_with_brute_force() {
    let (size, mut rng) = (Size::new(5, 5), Rng::new(1));
    let (mut unique, mut ambiguous) = (0, 0);
    for turn in 0..200 {
        let draft = random_draft(size, 1 + turn % 4, &mut rng);
        let board = draft.board();
        let count = count_solutions(&board, &spots(size), &mut Vec::new());
        match verdict(&draft) {
            BlurVerdict::OneSolution(_) if count == 1 => unique += 1,
            BlurVerdict::SeveralSolutions { ours, theirs } if count > 1 => {
                assert!(!ours.is_empty() && ours.iter().all(|drop| !theirs.contains(drop)));
                let other = [blur::difference(draft.drops(), &ours), theirs].concat();
                assert_eq!(blur::check(&board, &other), Ok(()), "{board}");
                ambiguous += 1;
            }
            verdict => panic!("{verdict:?}, but there are {count} solutions of\n{board}"),
        }
    }
    assert!(unique > 20 && ambiguous > 20, "{unique} and {ambiguous}");
}

#[test]
fn a_generated_board_gets_the_grade_that_it_was_made_at() {
    for level in blur::Level::ALL {
        let made =
            blur::generate(Size::new(8, 8), None, Some(level), Default::default(), 3).unwrap();
        let draft = BlurDraft::from_board(made.board, &Budget::unlimited()).unwrap();
        assert_eq!(verdict(&draft), BlurVerdict::OneSolution(Some(level)));
    }
}

#[test]
fn a_blur_board_comes_back_from_its_text() {
    let mut rng = Rng::new(2);
    for drops in 1..30 {
        let board = AnyBoard::Blur(random_draft(Size::new(7, 6), 1 + drops / 4, &mut rng).board());
        let read = AnyBoard::read(PuzzleKind::Blur, &board.write()).unwrap();
        assert_eq!(Draft::from_board(read, &Budget::unlimited()).unwrap().board(), board);
    }
}

#[test]
fn the_swap_that_is_offered_mends_a_slide_board() {
    let (mut board, mut rng) = (SlideDraft::blank(Size::new(3, 2)), Rng::new(3));
    let mut mended = 0;
    for _ in 0..100 {
        board = board.swapped(rng.below(6), rng.below(6));
        if let SlideVerdict::Unsolvable { swap: (a, b) } = slide_verdict(&board) {
            let fixed = board.swapped(board.0.cell_of(a), board.0.cell_of(b)).0;
            let solution = Solver::new().solve(&fixed, &Budget::unlimited()).unwrap();
            assert!(fixed.after(&solution.moves).unwrap().is_solved());
            mended += 1;
        }
    }
    assert!(mended > 20);
}

#[test]
fn undo_and_redo_pass_through_every_draft() {
    let (mut editor, mut rng) = (Editor::load(Vec::new()), Rng::new(4));
    let kind = PuzzleKind::Blur;
    let mut drafts = vec![editor.current(kind).draft().clone()];
    for drops in 1..20 {
        drafts.push(Draft::Blur(random_draft(Size::new(6, 6), drops, &mut rng)));
        // The second change is no change, so it is no step.
        editor.change(drafts[drops].clone());
        editor.change(drafts[drops].clone());
    }
    for draft in drafts.iter().rev().skip(1) {
        assert!(editor.undo(kind) && editor.current(kind).draft() == draft);
    }
    assert!(!editor.undo(kind));
    for draft in &drafts[1..] {
        assert!(editor.redo(kind) && editor.current(kind).draft() == draft);
    }
    assert!(!editor.redo(kind));
}

#[test]
fn a_smaller_cloth_keeps_what_lies_on_it() {
    let mut draft = BlurDraft::blank(Size::new(6, 6));
    draft.add(InkDrop { x: 1, y: 1, size: DropSize::Small }).unwrap();
    draft.add(InkDrop { x: 2, y: 2, size: DropSize::Large }).unwrap();
    draft.toggle_fade((2, 1));
    draft.toggle_fade((5, 0));
    let smaller = Draft::Blur(draft).resized(Size::new(4, 3)).unwrap();
    assert_eq!(smaller.board().write(), "1/0 1 0 0/1 1 ? 0/0 1 0 0");
}

#[test]
fn no_run_of_changes_openings_and_restarts_loses_a_draft() {
    let (mut editor, mut rng) = (Editor::load(Vec::new()), Rng::new(5));
    let mut made: Vec<Draft> = Vec::new();
    for turn in 0..200 {
        let draft = Draft::Blur(random_draft(Size::new(6, 6), 1 + turn, &mut rng));
        let set_aside: Vec<usize> = editor.set_aside().map(|(index, _)| index).collect();
        match rng.below(4) {
            0 => {
                made.retain(|old| old != editor.current(PuzzleKind::Blur).draft());
                made.push(draft.clone());
                editor.change(draft);
            }
            1 => {
                made.push(draft.clone());
                editor.open(draft, None);
            }
            2 if !set_aside.is_empty() => _ = editor.resume(set_aside[rng.below(set_aside.len())]),
            _ => {
                let stored = serde_json::to_string(&editor.save()).unwrap();
                editor = Editor::load(serde_json::from_str(&stored).unwrap());
            }
        }
        let kept = editor.save();
        assert!(made.iter().all(|draft| kept.iter().any(|saved| saved.board == *draft)));
    }
    assert!(made.len() > 20);
}
