//! The parts that can declare a board impossible, each tried alone. Small boards never reach them
//! through the solver, because the tree settles those first.

use super::lattice::{self, signed_answer};
use super::model::Model;
use super::relax::Relaxation;
use super::swaps::swaps;
use super::tree::{Tree, TreeStatus};
use super::window::Window;
use crate::Size;
use crate::blur::candidates::Candidates;
use crate::blur::stain::stain;
use crate::blur::tests::{
    brute_force, budget, every_drop, interchangeable_drops, scatter, small_board,
};
use crate::blur::{Board, InkDrop, count_solutions};
use crate::rng::Rng;

fn signed_ink(size: Size, drops: impl Iterator<Item = (InkDrop, i64)>) -> Vec<i64> {
    let mut ink = vec![0; size.cells()];
    for (drop, copies) in drops.filter(|&(_, copies)| copies != 0) {
        assert!(drop.lies_on(size));
        for cell in drop.cells(size) {
            ink[cell] += copies;
        }
    }
    ink
}

#[test]
fn the_ink_of_any_drop_has_a_signed_answer() {
    // Sums of answers are answers, so single drops stand for every board of these sizes.
    for size in (5..=11).flat_map(|width| (5..=11).map(move |height| Size::new(width, height))) {
        for drop in every_drop(size) {
            let ink = signed_ink(size, [(drop, 1)].into_iter());
            let counts = signed_answer(size, &ink).unwrap().into_iter().enumerate();
            let drops = counts.map(|(index, copies)| (lattice::drop_at(size, index), copies));
            assert_eq!(signed_ink(size, drops), ink, "{drop} on {size}");
        }
    }
}

#[test]
fn one_stray_unit_of_ink_has_no_signed_answer_but_three_do() {
    let size = Size::new(10, 10);
    let spot = |ink| Vec::from_iter((0..100).map(|cell| if cell == 44 { ink } else { 0 }));
    assert_eq!(signed_answer(size, &spot(1)), None);
    assert!(signed_answer(size, &spot(3)).is_some());
}

#[test]
fn swaps_leave_the_ink_as_it_was() {
    for swap in swaps(Size::new(5, 5)) {
        let inside = |(drop, by): (InkDrop, i32)| {
            (InkDrop { x: drop.x + 2, y: drop.y + 2, ..drop }, by.into())
        };
        assert_eq!(signed_ink(Size::new(11, 11), swap.into_iter().map(inside)), [0; 121]);
    }
}

/// Relaxes a board, checks that no solution is lost, and returns how many unknowns stay open.
fn relax(board: &Board, solutions: &[Vec<InkDrop>]) -> usize {
    let candidates = Candidates::new(board);
    let mut model = Model::new(&candidates);
    let windows = Window::cover(&candidates, model.spots());
    Relaxation { candidates: &candidates, windows: &windows }
        .tighten(&mut model, &budget().start())
        .unwrap();
    for (&spot, &[lower, upper]) in model.spots().iter().zip(model.bounds()) {
        for solution in solutions {
            let copies = solution.iter().filter(|&&drop| drop == candidates.drop_at(spot)).count();
            assert!((lower..=upper).contains(&(copies as i32)), "{board}");
        }
    }
    (0..model.spots().len()).filter(|&unknown| model.is_open(unknown)).count()
}

#[test]
fn the_relaxation_keeps_every_solution() {
    let mut rng = Rng::new(8);
    for _ in 0..300 {
        let board = small_board(&mut rng);
        relax(&board, &brute_force(&board));
    }
    for (side, drops) in [(10, 80), (10, 5000), (20, 250), (40, 900)] {
        let size = Size::new(side, side);
        let drops = scatter(size, drops, &mut rng);
        relax(&stain(size, &drops), &[drops]);
    }
}

#[test]
fn the_relaxation_settles_a_thin_stain_across_windows() {
    let size = Size::new(40, 30);
    let drops = scatter(size, 330, &mut Rng::new(9));
    assert_eq!(relax(&stain(size, &drops), &[drops]), 0);
}

#[test]
fn counts_on_crowded_boards_agree_with_the_plain_tree() {
    let (size, mut rng) = (Size::new(9, 9), Rng::new(10));
    let mut most = 0;
    for _ in 0..8 {
        let board = stain(
            size,
            &[scatter(size, 38, &mut rng), interchangeable_drops(size, &mut rng)].concat(),
        );
        let mut tree = Tree::new(Model::new(&Candidates::new(&board)));
        let (budget, mut leaves) = (budget(), 0);
        while matches!(tree.next(None, &budget.start()), TreeStatus::Found) {
            leaves += 1;
        }
        let count = count_solutions(&board, &budget);
        assert_eq!((count.solutions, count.complete), (leaves, true), "{board}");
        most = most.max(leaves);
    }
    assert!(most > 1, "the boards are too easy: at most {most} solutions");
}
