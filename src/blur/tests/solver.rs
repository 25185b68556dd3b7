use super::*;
use crate::Monitor;

fn assert_solves(board: &Board) {
    match solve(board, &budget()) {
        Outcome::Solved(drops) => assert_eq!(check(board, &drops), Ok(())),
        outcome => panic!("{outcome:?} on {board}"),
    }
}

/// The same board with a little ink moved, or with four drops more or fewer.
fn near_miss(board: &Board, rng: &mut Rng) -> Board {
    let (mut drops, mut ink) = (board.drops(), board.cells().flatten().collect::<Vec<_>>());
    let inked: Vec<_> = (0..ink.len()).filter(|&cell| ink[cell] > 0).collect();
    match rng.below(3) {
        0 => drops += 4,
        1 => drops = drops.saturating_sub(4),
        _ => {
            ink[inked[rng.below(inked.len())]] -= 1;
            ink[inked[rng.below(inked.len())]] += 1;
        }
    }
    Board::new(board.size(), drops, ink).unwrap()
}

#[test]
fn answers_and_counts_agree_with_brute_force() {
    let mut rng = Rng::new(1);
    let mut seen = [0; 3];
    for _ in 0..600 {
        let made = small_board(&mut rng);
        for board in [near_miss(&made, &mut rng), made] {
            let solutions = brute_force(&board);
            seen[solutions.len().min(2)] += 1;
            let count = count_solutions(&board, &budget());
            assert_eq!(
                (count.solutions, count.complete),
                (solutions.len() as u64, true),
                "{board}"
            );
            for outcome in [count.outcome, solve(&board, &budget())] {
                match outcome {
                    Outcome::Solved(drops) => assert!(solutions.contains(&sorted(drops))),
                    Outcome::Impossible(_) => assert!(solutions.is_empty(), "{board}"),
                    Outcome::GaveUp => panic!("gave up on {board}"),
                }
            }
        }
    }
    assert!(seen.iter().all(|&boards| boards > 50), "none, one and several: {seen:?}");
}

#[test]
fn sample_counts_agree_with_cp_sat() {
    for (board, solutions) in ["contest", "impossible", "ambiguous"].into_iter().flat_map(samples) {
        let count = count_solutions(&board, &budget());
        assert_eq!((count.solutions.to_string(), count.complete), (solutions, true), "{board}");
    }
}

#[test]
fn dense_and_wide_samples_are_solved() {
    for (board, _) in ["dense", "wide"].into_iter().flat_map(samples) {
        assert_solves(&board);
    }
}

#[test]
fn an_impossible_board_gets_its_reason() {
    let reason = |drops, rows| match solve(&board(drops, rows), &budget()) {
        Outcome::Impossible(why) => why.to_string(),
        outcome => panic!("{outcome:?}"),
    };
    assert_eq!(
        reason(2, "0 1 0/1 1 1/0 1 0"),
        "the ink adds up to 5, but 2 drops leave from 10 to 26, in steps of 4"
    );
    assert_eq!(reason(0, "0 1 0/1 1 1/0 1 0"), "the ink adds up to 5, but 0 drops leave none");
    assert_eq!(
        reason(1, "0 0 1/0 1 1/0 1 1"),
        "no drop can cover (2,0) without leaving the cloth or inking a clean cell"
    );
    assert_eq!(reason(2, "0 2 0/2 3 2/0 1 0"), "no arrangement of the drops leaves this ink");
}

#[test]
fn a_clean_cloth_needs_no_drops() {
    assert_eq!(solve(&board(0, "0 0 0/0 0 0/0 0 0"), &budget()), Outcome::Solved(vec![]));
}

#[test]
fn a_spent_or_cancelled_budget_gives_up() {
    let size = Size::new(24, 24);
    let board = stain(size, &scatter(size, 600, &mut Rng::new(2)));
    let monitor = Monitor::default();
    monitor.cancel();
    for budget in [Budget::nodes(10), Budget::unlimited().with_monitor(&monitor)] {
        assert_eq!(solve(&board, &budget), Outcome::GaveUp);
        assert!(!count_solutions(&board, &budget).complete);
        assert_eq!(explain(&board, &budget).outcome, Outcome::GaveUp);
        assert_eq!(hint(&board, &[], &[], &budget), Err(NoAnswer::GaveUp));
        assert_eq!(complete(&board, &[], &budget), Err(NoAnswer::GaveUp));
    }
}

#[test]
fn check_names_the_first_fault() {
    let board = board(2, "0 2 1 1/1 2 2 1/0 2 1 1");
    let fault = |answer: &[InkDrop]| check(&board, answer).unwrap_err().to_string();
    let (small, medium) = (drop_at(1, 1, 1), drop_at(2, 1, 2));
    assert_eq!(check(&board, &[medium, small]), Ok(()));
    assert_eq!(fault(&[small]), "the answer has 1 drop, and the board has 2");
    assert_eq!(
        fault(&[small, small]),
        "the answer gives (2,0) a density of 0, and the board has 1"
    );
    assert_eq!(
        fault(&[small, drop_at(9, 1, 3)]),
        "drop 2, the large one at (9,1), does not lie wholly on the 4x3 cloth"
    );
    assert!(check(&board, &[small, drop_at(usize::MAX, usize::MAX, 1)]).is_err());
}

#[test]
fn ink_left_and_fitting_follow_the_drops_placed() {
    let board = board(2, "0 2 1 1/1 2 2 1/0 2 1 1");
    let (small, medium) = (drop_at(1, 1, 1), drop_at(2, 1, 2));
    let over_the_middle = |placed| {
        let ink_left: Vec<_> = board_left(&board, placed).unwrap().cells().collect();
        fitting(board.size(), &ink_left, 5)
    };
    assert_eq!(over_the_middle(&[]), [small, drop_at(2, 1, 1), medium]);
    assert_eq!(over_the_middle(std::slice::from_ref(&medium)), [small]);
    assert_eq!(board_left(&board, &[medium; 2]), None);
}

#[test]
fn crowded_narrow_and_large_cloths_are_solved() {
    let mut rng = Rng::new(12);
    for (width, height, drops) in [
        (3, 128, 100_000),
        (5, 60, 900),
        (40, 6, 100_000),
        (7, 7, 150),
        (12, 12, 130),
        (24, 24, 100_000),
        (30, 30, 330),
        (128, 128, 3000),
    ] {
        let size = Size::new(width, height);
        assert_solves(&stain(size, &scatter(size, drops, &mut rng)));
    }
}

#[test]
fn a_count_that_runs_out_says_so_and_keeps_its_solutions() {
    let board = stain(Size::new(10, 10), &scatter(Size::new(10, 10), 400, &mut Rng::new(13)));
    let count = count_solutions(&board, &Budget::nodes(200_000));
    assert!(
        matches!(count.outcome, Outcome::Solved(_)) && count.solutions > 100 && !count.complete
    );
}
