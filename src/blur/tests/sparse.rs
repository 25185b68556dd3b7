//! Boards with few numbers, and the fewest numbers that force a drop.

use std::collections::{BTreeSet, HashSet};

use super::faded::{every_solution, small_faded_board};
use super::*;
use crate::blur::reason::depth::{self, Numbers};

fn sparse(level: Level, seed: u64) -> Generated {
    let variant = Variant::default().sparse(true);
    generate(variant.usual_size(Some(level)), None, Some(level), variant, seed).unwrap()
}

/// The drops that some `depth` numbers cannot do without, by trying every way to meet each set.
fn forced_by_brute_force(board: &Board, depth: usize) -> BTreeSet<InkDrop> {
    /// Each drop is how often it fits, and whether it adds to each number.
    fn can_meet(drops: &[(u32, Vec<bool>)], needs: &[u32]) -> bool {
        let mut reached = HashSet::from([needs.to_vec()]);
        for (times, adds) in drops {
            let less = |needs: &Vec<u32>, copies: u32| -> Option<Vec<u32>> {
                needs
                    .iter()
                    .zip(adds)
                    .map(|(n, &add)| n.checked_sub(copies * u32::from(add)))
                    .collect()
            };
            let ways = reached.iter().flat_map(|needs| (0..=*times).map(move |n| less(needs, n)));
            reached = ways.flatten().collect();
        }
        reached.contains(&vec![0; needs.len()])
    }
    let size = board.size();
    // The count of drops is one more cell, which every drop covers.
    let ink: Vec<_> = board.cells().chain([Some(board.drops())]).collect();
    let covered = |drop: InkDrop| drop.cells(size).chain([size.cells()]);
    let times = |drop| covered(drop).filter_map(|cell| ink[cell]).min().unwrap();
    let mut sets = vec![vec![]];
    for _ in 0..depth {
        let extend = |set: &Vec<usize>| {
            let later = set.last().map_or(0, |last| last + 1)..ink.len();
            let inked = later.filter(|&cell| ink[cell] > Some(0));
            inked.map(|cell| [&set[..], &[cell]].concat()).collect::<Vec<_>>()
        };
        sets = sets.iter().flat_map(extend).collect();
    }
    let fitting: Vec<_> = every_drop(size).into_iter().filter(|&drop| times(drop) > 0).collect();
    let is_forced = |wanted: &InkDrop| {
        let mut touched =
            sets.iter().filter(|set| covered(*wanted).any(|cell| set.contains(&cell)));
        touched.any(|set| {
            let adds = |drop| set.iter().map(|cell| covered(drop).any(|c| c == *cell)).collect();
            let others = fitting.iter().filter(|&drop| drop != wanted);
            let others: Vec<_> = others.map(|&drop| (times(drop), adds(drop))).collect();
            !can_meet(&others, &set.iter().map(|&cell| ink[cell].unwrap()).collect::<Vec<_>>())
        })
    };
    // Only a drop of the solution can be forced, and trying the others would take too long.
    let Outcome::Solved(solution) = solve(board, &budget()) else { panic!("{board}") };
    solution.into_iter().filter(is_forced).collect()
}

/// Holds the drops that one, two and three numbers force to brute force, and names the reasons.
fn assert_forcings_agree(board: &Board) -> Vec<&'static str> {
    let (numbers, budget) = (Numbers::new(board), budget());
    let (mut found, mut expected, mut used) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for depth in 1..=depth::MAX_DEPTH {
        for forcing in numbers.forcings(depth, &budget.start()) {
            used.extend(found.insert(forcing.drop).then(|| forcing.technique().id()));
        }
        expected.extend(forced_by_brute_force(board, depth));
        assert_eq!(found, expected, "depth {depth} of {board}");
    }
    used
}

#[test]
fn weighing_numbers_forces_just_what_brute_force_does() {
    let mut rng = Rng::new(31);
    let mut used = HashSet::new();
    for _ in 0..100 {
        used.extend(assert_forcings_agree(&small_faded_board(&mut rng)));
    }
    for seed in 0..3 {
        let Generated { board, solution, .. } = sparse(Level::Expert, seed);
        for placed in 0..solution.len() {
            used.extend(assert_forcings_agree(&board_left(&board, &solution[..placed]).unwrap()));
        }
    }
    let odd = board(3, "? 1 ? 0 ? ?/? 1 ? ? ? ?/? 1 1 ? 0 ?/? 0 ? 2 2 ?/? ? ? ? 2 ?/? ? 1 ? 2 ?");
    used.extend(assert_forcings_agree(&odd));
    assert!(depth::TECHNIQUES.iter().all(|technique| used.contains(technique.id())), "{used:?}");
}

#[test]
fn a_forced_pile_is_in_every_solution() {
    let mut rng = Rng::new(32);
    for _ in 0..300 {
        let board = small_faded_board(&mut rng);
        let solutions = every_solution(&board);
        for forcing in Numbers::new(&board).shallowest(|_| true, &budget().start()) {
            let places = forcing.step().places;
            assert!(solutions.iter().all(|drops| difference(&places, drops).is_empty()), "{board}");
        }
    }
}

#[test]
fn each_level_has_its_depth_in_whatever_order_the_drops_are_found() {
    let mut rng = Rng::new(33);
    for (level, seed) in Level::ALL.into_iter().flat_map(|level| (0..8).map(move |n| (level, n))) {
        let made = sparse(level, seed);
        assert_eq!(made.level, level);
        assert_sound(&made);
        let cells: Vec<_> = made.board.cells().map(|cell| cell.is_some()).collect();
        assert!(made.board.is_sparse() && cells.iter().eq(cells.iter().rev()), "{}", made.board);
        for _ in 0..10 {
            let (mut left, mut steps) = (made.board.clone(), [0; 4]);
            while left.drops() > 0 {
                let forcings = Numbers::new(&left).shallowest(|_| true, &budget().start());
                let forcing = &forcings[rng.below(forcings.len())];
                steps[forcing.depth()] += 1;
                left = board_left(&left, &[forcing.drop]).unwrap();
            }
            let is_kept = match level {
                Level::Easy => matches!(steps, [.., 0, 0]),
                Level::Medium => matches!(steps, [.., (2..), 0]),
                Level::Hard => matches!(steps, [.., 1..=3]),
                Level::Expert => matches!(steps, [.., (4..)]),
            };
            assert!(is_kept, "{steps:?} on {}", made.board);
        }
    }
}

#[test]
fn a_hint_is_one_short_step_that_needs_no_notes() {
    for (level, seed) in Level::ALL.into_iter().flat_map(|level| (0..4).map(move |n| (level, n))) {
        for hint in follow_hints(&sparse(level, seed).board, Vec::new()) {
            let [Link { step, .. }] = &hint.links[..] else { panic!("{hint:?}") };
            assert!(!step.is_search() && step.out_before.is_empty(), "{step:?}");
            assert!(step.cells.len() <= 3 && step.text.drops().len() <= 4, "{step:?}");
        }
    }
}

#[test]
fn every_wrong_drop_is_refuted_without_search() {
    let mut seen = [0; 2];
    for level in Level::ALL {
        let Generated { board, solution, .. } = sparse(level, 1);
        let fits = |&drop: &InkDrop| board_left(&board, &[drop]).is_some();
        for drop in difference(&every_drop(board.size()), &solution).into_iter().filter(fits) {
            let Hint { advice, links, .. } =
                hint(&board, &[drop], &[], &budget()).unwrap().unwrap();
            assert_eq!(advice, Advice::Lift(drop));
            assert!(
                links.iter().all(|link| !link.step.text.to_string().contains("Search")),
                "{drop}"
            );
            seen[usize::from(links.len() > 1)] += 1;
        }
    }
    assert!(seen[0] > seen[1], "most take one link: {seen:?}");
}

#[test]
fn whatever_three_numbers_force_is_no_guess_on_any_board() {
    let verdict = |board: &Board, drop| judge(board, &[], drop, &budget().start()).unwrap();
    let faded = Variant::default().faded(true);
    let board = generate(Size::new(7, 7), Some(8), Some(Level::Expert), faded, 4).unwrap().board;
    assert_eq!(verdict(&board, drop_at(3, 1, 2)), Verdict::Forced(&depth::DIFFERENCE));

    let mut rng = Rng::new(34);
    for _ in 0..40 {
        let board = small_faded_board(&mut rng);
        for drop in forced_by_brute_force(&board, 3) {
            assert!(matches!(verdict(&board, drop), Verdict::Forced(_)), "{drop} on {board}");
        }
    }
}

#[test]
fn other_sizes_and_numbers_of_drops_are_made_or_refused() {
    let variant = Variant::default().sparse(true);
    let make =
        |width, height, drops, level| generate(Size::new(width, height), drops, level, variant, 1);
    for (width, height, drops) in [(3, 3, None), (3, 24, None), (12, 9, None), (7, 7, Some(11))] {
        let made = make(width, height, drops, None).unwrap();
        assert!(made.board.is_sparse() && drops.is_none_or(|drops| drops == made.board.drops()));
        assert_sound(&made);
    }
    assert_eq!(
        make(7, 7, Some(2), Some(Level::Expert)).unwrap_err().to_string(),
        "found no expert sparse 7x7 board with 2 drops; ask for about 8 drops"
    );
    assert_eq!(
        make(3, 3, None, Some(Level::Expert)).unwrap_err().to_string(),
        "found no expert sparse 3x3 board; ask for a cloth nearer to 7x7"
    );
}

#[test]
fn a_seed_gives_the_same_sparse_board_in_every_release() {
    let mut made: Vec<_> =
        Level::ALL.into_iter().flat_map(|level| [1, u64::MAX].map(|n| sparse(level, n))).collect();
    let variant = Variant::default().sparse(true);
    made.push(generate(Size::new(10, 8), Some(11), None, variant, 2).unwrap());
    let line = |made: &Generated| format!("{} {}\n", made.level, made.board.to_stored());
    let boards: String = made.iter().map(line).collect();
    let pinned = include_str!("../../../tests/data/blur/sparse-seeds.txt");
    assert!(boards.lines().eq(pinned.lines()), "the seeds now give\n{boards}");
}
