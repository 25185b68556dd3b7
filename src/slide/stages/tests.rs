use std::collections::{HashSet, VecDeque};

use super::area::Part;
use super::*;
use crate::slide::{lesson, scramble};
use crate::{Budget, Size};

/// A game that takes these parts in turn, and then rows. Each is played by the lesson's method or,
/// with a solver, perfectly.
fn play(start: &Board, parts: &[Part], mut solver: Option<&mut StageSolver>) -> Vec<Move> {
    let (mut board, mut moves, mut parts) = (start.clone(), Vec::new(), parts.iter());
    let mut area = Some(Area::whole(start.size()));
    while let Some(open) = area {
        let wanted = parts.next();
        let line = open.lines().find(|line| Some(&line.part) == wanted);
        let line = line.or(open.lines().next()).unwrap();
        let way = match &mut solver {
            Some(solver) => solver.par(line, &board, &Budget::unlimited()).unwrap().best,
            None => line.turn(&lesson::method_moves(&line.as_row(&board), line.length())),
        };
        board = board.after(&way).unwrap();
        moves.extend(way.iter());
        area = line.area_after();
    }
    assert!(board.is_solved());
    moves
}

fn judged(start: &Board, moves: &[Move], solver: &mut StageSolver) -> Vec<Stage> {
    let mut stages = Stage::cut(start, moves);
    for stage in &mut stages {
        solver.judge(stage, moves, &Budget::unlimited());
    }
    stages
}

/// Breadth-first search on the whole board, in which tiles outside the stage are all alike.
fn fewest_moves(stage: &Stage, earlier: &[Stage]) -> usize {
    let (size, tiles) = (stage.start.size(), stage.line.tiles());
    let closed: Vec<usize> = earlier.iter().flat_map(|stage| stage.line.cells()).collect();
    let homes: Vec<usize> = stage.line.cells().collect();
    let cells: Vec<usize> = tiles.iter().map(|&tile| stage.start.cell_of(tile)).collect();
    let mut queue = VecDeque::from([(stage.start.gap(), cells, 0)]);
    let mut seen = HashSet::new();
    while let Some((gap, cells, distance)) = queue.pop_front() {
        if cells == homes {
            return distance;
        }
        for (dx, dy) in Move::ALL.map(Move::step) {
            let Some(to) = size.offset(gap, dx, dy).filter(|to| !closed.contains(to)) else {
                continue;
            };
            let next: Vec<usize> =
                cells.iter().map(|&at| if at == to { gap } else { at }).collect();
            if seen.insert(next.iter().fold(to, |key, cell| key * size.cells() + cell)) {
                queue.push_back((to, next, distance + 1));
            }
        }
    }
    unreachable!("every stage can be finished")
}

const FRINGE: [Part; 4] = [Part::Row, Part::Column, Part::Row, Part::Column];

#[test]
fn games_by_rows_and_by_fringe_have_the_stages_that_people_name() {
    let start = scramble(Size::new(4, 4), 3).unwrap();
    let tiles = |parts: &[Part]| -> Vec<Vec<u16>> {
        Stage::cut(&start, &play(&start, parts, None))
            .iter()
            .map(|stage| stage.line.tiles())
            .collect()
    };
    assert_eq!(tiles(&[]), [vec![1, 2, 3, 4], vec![5, 6, 7, 8], (9..=15).collect()]);
    assert_eq!(
        tiles(&FRINGE),
        [vec![1, 2, 3, 4], vec![5, 9, 13], vec![6, 7, 8], vec![10, 11, 12, 14, 15]]
    );
}

#[test]
fn a_line_counts_only_once_it_stays_home_and_a_stage_may_take_no_moves() {
    let cut = |board: &str, moves: &str| -> Vec<(Range<usize>, bool)> {
        let stages = Stage::cut(&board.parse().unwrap(), &moves.parse::<Moves>().unwrap());
        stages.into_iter().map(|stage| (stage.moves, stage.finished)).collect()
    };
    assert_eq!(cut("1 2 3/4 0 6/7 5 8", "UL"), [(0..0, true), (0..2, true)]);
    assert_eq!(cut("1 2 3/0 4 6/7 5 8", "DULUL"), [(0..2, true), (2..5, true)]);
    assert_eq!(cut("1 2 3/0 4 6/7 5 8", "D"), [(0..1, false)]);
}

#[test]
fn pars_match_breadth_first_search() {
    let mut solver = StageSolver::default();
    let mix = [Part::Column, Part::Row, Part::Row];
    let games: [(usize, usize, &[Part]); 6] =
        [(4, 4, &[]), (4, 4, &FRINGE), (4, 4, &mix), (3, 3, &mix), (2, 6, &[]), (5, 3, &[])];
    for (seed, (width, height, parts)) in (0..).zip(games) {
        let start = scramble(Size::new(width, height), seed).unwrap();
        let moves = play(&start, parts, None);
        let stages = judged(&start, &moves, &mut solver);
        for (index, stage) in stages.iter().enumerate() {
            let par = stage.par.as_ref().unwrap();
            assert!(par.proven && stage.line.is_home(&stage.start.after(&par.best).unwrap()));
            assert_eq!(par.best.len(), fewest_moves(stage, &stages[..index]), "{start}");
            assert_eq!(
                stage.detours.iter().map(|detour| detour.cost).sum::<usize>(),
                stage.wasted()
            );
            for detour in &stage.detours {
                let board = start.after(&moves[..detour.moves.start]).unwrap();
                assert!(stage.line.is_home(&board.after(&detour.better).unwrap()));
                assert!(detour.better.len() + detour.cost <= stage.moves.end - detour.moves.start);
            }
        }
    }
}

#[test]
fn a_game_perfect_in_every_stage_wastes_no_move() {
    let mut solver = StageSolver::default();
    for seed in 0..10 {
        let start = scramble(Size::new(4, 4), seed).unwrap();
        let moves = play(&start, if seed % 2 == 0 { &[] } else { &FRINGE }, Some(&mut solver));
        for stage in judged(&start, &moves, &mut solver) {
            assert_eq!((stage.wasted(), stage.detours.len()), (0, 0), "{start}");
        }
    }
}

#[test]
fn a_large_line_gets_a_legal_way_that_is_not_called_proven() {
    let start = scramble(Size::new(7, 6), 1).unwrap();
    for line in Area::whole(start.size()).lines() {
        let par = StageSolver::default().par(line, &start, &Budget::unlimited()).unwrap();
        assert!(!par.proven && line.is_home(&start.after(&par.best).unwrap()));
        assert!(par.best.len() < lesson::method_moves(&line.as_row(&start), line.length()).len());
    }
}

#[test]
fn an_area_comes_out_of_a_board_as_it_went_in() {
    let area = Line::by_rows(Size::new(5, 4)).nth(3).unwrap().area;
    let inner = scramble(area.size(), 1).unwrap();
    let board = area.embed(&inner);
    assert!(board.check_solvable().is_ok());
    assert_eq!((Area::open_on(&board).0, area.extract(&board)), (area, inner));
}
