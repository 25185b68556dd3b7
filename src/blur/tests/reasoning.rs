use std::collections::HashSet;

use super::*;
use crate::blur::multiset::{difference, intersection};
use crate::blur::reason::techniques::{GRADING, HINTS};
use crate::blur::reason::{Technique, explain_with};

/// The longest text that fits the hint panel .
const MAX_TEXT: usize = 170;

fn assert_readable(text: &str) {
    assert!(text.is_ascii() && text.len() <= MAX_TEXT && !text.contains("Solved"), "{text}");
}

#[test]
fn no_step_contradicts_any_solution() {
    let mut rng = Rng::new(3);
    let mut used = HashSet::new();
    for _ in 0..1500 {
        let board = small_board(&mut rng);
        let mut solutions = brute_force(&board);
        let unique = solutions.len() == 1;
        let explanation = explain_with(HINTS, &board, &budget());
        for step in &explanation.steps {
            used.insert(step.technique.id());
            assert_readable(&step.text);
            assert!(!step.cells.is_empty() && step.places.is_empty() != step.rules_out.is_empty());
            let agrees = |rest: &Vec<InkDrop>| {
                difference(&step.places, rest).is_empty()
                    && intersection(&step.rules_out, rest).is_empty()
            };
            if step.is_search() {
                solutions.retain(agrees);
            }
            assert!(solutions.iter().all(agrees), "{step:?} on {board}");
            for rest in &mut solutions {
                *rest = difference(rest, &step.places);
            }
        }
        assert_eq!(solutions, [[]], "{board}");
        assert!(unique || explanation.level.is_none(), "{board}");
    }
    assert_eq!(used.len(), HINTS.len() + 1, "every technique and search is tested: {used:?}");
}

#[test]
fn hints_know_every_technique_that_grades() {
    assert!(GRADING.iter().all(|technique| HINTS.contains(technique)));
}

#[test]
fn hints_finish_from_any_drops_even_with_several_solutions() {
    let mut rng = Rng::new(4);
    for _ in 0..300 {
        let board = small_board(&mut rng);
        let mut placed = scatter(board.size(), rng.below(6), &mut rng);
        if rng.below(10) == 0 {
            placed.push(drop_at(0, 40, 3));
        }
        let extends = |solution: &Vec<_>| difference(&placed, solution).is_empty();
        let right = brute_force(&board).iter().any(extends);
        let hints = follow_hints(&board, placed.clone());
        assert_eq!(matches!(hints.first(), Some(Hint::Lift { .. })), !right, "{board}");
        if let Some(Hint::Lift { text, .. }) = hints.first() {
            assert_readable(text);
        }
    }
}

#[test]
fn a_completion_lifts_no_drop_that_could_stay() {
    let mut rng = Rng::new(5);
    for _ in 0..300 {
        let board = small_board(&mut rng);
        let solutions = brute_force(&board);
        let mut placed = solutions[rng.below(solutions.len())].clone();
        placed.extend(scatter(board.size(), 2, &mut rng));
        rng.shuffle(&mut placed);
        placed.truncate(1 + rng.below(placed.len()));

        let Completion::Found { lift, place } = complete(&board, &placed, &budget()) else {
            panic!("no completion of {board}");
        };
        let kept = difference(&placed, &lift);
        assert_eq!(check(&board, &[kept.clone(), place].concat()), Ok(()));
        for drop in lift {
            let more = [kept.clone(), vec![drop]].concat();
            assert!(solutions.iter().all(|solution| !difference(&more, solution).is_empty()));
        }
    }
}

#[test]
fn a_wrong_drop_comes_with_its_reason() {
    let board = board(2, "0 2 1 1/1 2 2 1/0 2 1 1");
    let text = |drop| match hint(&board, &[drop], &budget()) {
        Hint::Lift { text, .. } => text,
        other => panic!("{other:?}"),
    };
    assert_eq!(
        text(drop_at(2, 1, 1)),
        "Lift the small drop at (2,1). With it there, no drop could cover the ink left at (3,0)."
    );
    assert_eq!(
        text(drop_at(1, 1, 2)),
        "Lift the medium drop at (1,1). There is no ink left for it at (0,0)."
    );
}

#[test]
fn each_lesson_needs_its_technique_and_none_harder() {
    for Lesson { title, text, board } in lessons() {
        assert_readable(text);
        let steps = explain_with(HINTS, &board, &budget()).steps;
        assert!(!steps.iter().any(Step::is_search));
        let is_used = |technique: &Technique| steps.iter().any(|step| step.technique == technique);
        let hardest = HINTS.iter().rfind(|technique| is_used(technique)).unwrap();
        assert_eq!(hardest.name(), if title == "Three shapes" { "Two tips" } else { title });
    }
}

#[test]
fn steps_on_the_largest_playable_cloth_fit_the_panel() {
    let (size, mut rng) = (Size::new(24, 24), Rng::new(11));
    for _ in 0..6 {
        let board = stain(size, &scatter(size, 200, &mut rng));
        for step in explain_with(HINTS, &board, &budget()).steps {
            assert_readable(&step.text);
        }
    }
}

#[test]
fn the_manual_quotes_the_first_step_of_each_picture() {
    let manual = include_str!("../../../docs/blur-techniques.md").replace('\r', "");
    let mut taught = HashSet::new();
    for section in manual.split("\n### ").skip(1) {
        let picture = section.split("```").nth(1).unwrap();
        let mut lines = picture.lines().skip(1);
        let (drops, _) = lines.next().unwrap().split_once(' ').unwrap();
        let rows: Vec<_> = lines.skip(1).map(|row| row[3..].replace('.', "0")).collect();
        let board = board(drops.parse().unwrap(), &rows.join("/"));
        let steps = explain_with(HINTS, &board, &budget()).steps;
        let Step { technique, text, .. } = &steps[0];
        assert!(section.starts_with(technique.name()), "{section}");
        assert!(section.contains(&format!("> {text}\n")), "{text}");
        assert!(manual.contains(&format!("`{}`", technique.id())));
        assert_readable(technique.summary());
        taught.insert(technique.id());
    }
    assert_eq!(taught.len(), HINTS.len() + 1, "every technique and search has a section");
}

#[test]
fn a_walk_through_cut_short_still_ends_in_the_answer() {
    let board = generate(Size::new(10, 10), None, Some(Level::Expert), 1).unwrap().board;
    let mut cut_short = 0;
    for nodes in (4..24).map(|power| 1 << power) {
        let Explanation { outcome, steps, level } = explain(&board, &Budget::nodes(nodes));
        let is_solvable_in_time = solve(&board, &Budget::nodes(nodes)) != Outcome::GaveUp;
        assert_eq!(outcome != Outcome::GaveUp, is_solvable_in_time);
        if is_solvable_in_time {
            let placed: Vec<InkDrop> = steps.into_iter().flat_map(|step| step.places).collect();
            assert_eq!(check(&board, &placed), Ok(()));
            cut_short += usize::from(level.is_none());
        }
    }
    assert!(cut_short > 0);
}
