use std::collections::HashSet;

use super::*;
use crate::blur::reason::explain;
use crate::blur::reason::ranking;
use crate::blur::reason::techniques;

/// The longest lesson or summary that fits the panel.
const MAX_TEXT: usize = 170;
/// The techniques that only a faded board calls for.
pub(super) const FOR_FADED: [&str; 2] = ["across_the_fade", "last_drops"];

fn assert_readable(text: &str) {
    assert!(text.is_ascii() && (1..=MAX_TEXT).contains(&text.len()), "{text}");
}

#[test]
fn no_step_contradicts_any_solution() {
    let mut rng = Rng::new(3);
    let mut used = HashSet::new();
    for _ in 0..1500 {
        let board = small_board(&mut rng);
        used.extend(assert_steps_agree(&board, brute_force(&board)));
    }
    assert!(FOR_FADED.iter().all(|id| !used.contains(id)));
    assert_eq!(
        used.len() + FOR_FADED.len(),
        techniques::ALL.len() + 1,
        "every technique and search is tested: {used:?}"
    );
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
        assert_eq!(hints.first().is_some_and(is_lift), !right, "{board}");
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

        let (mut lift, mut place) = (Vec::new(), Vec::new());
        for hint in complete(&board, &placed, &budget()).unwrap() {
            match hint.advice {
                Advice::Lift(drop) => lift.push(drop),
                Advice::Place(drops) => place.extend(drops),
                Advice::Uncross(_) => panic!("nothing is crossed out"),
            }
        }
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
    let hint = hint(&board, &[drop_at(2, 1, 1)], &[], &budget()).unwrap().unwrap();
    assert_eq!(
        hint.links[0].step.text.to_string(),
        "One of your drops is wrong. It is the small drop at (2,1). \
         With it there, (3,0) has 1 ink left, but no drop that fits covers it."
    );
}

#[test]
fn a_second_copy_of_a_placed_drop_is_ruled_out_as_another() {
    let mut seen = 0;
    for seed in 0..20 {
        let made = generate(Size::new(8, 8), None, Some(Level::Expert), Default::default(), seed);
        let mut placed = Vec::new();
        for step in explain(&made.unwrap().board, &budget()).steps {
            let text = step.text.to_string();
            if step.technique == &techniques::DEAD_END {
                let is_second = placed.contains(&step.rules_out[0]);
                assert_eq!(text.matches(" another ").count(), 2 * usize::from(is_second), "{text}");
                seen += usize::from(is_second);
            }
            placed.extend(step.places);
        }
    }
    assert!(seen > 0);
}

#[test]
fn a_cross_is_pointed_out_only_if_wrong_and_never_proved_again() {
    let mut rng = Rng::new(7);
    let mut seen = [0; 2];
    for _ in 0..300 {
        let board = small_board(&mut rng);
        let crossed = scatter(board.size(), 1 + rng.below(6), &mut rng);
        let is_right = brute_force(&board)
            .iter()
            .any(|solution| !solution.iter().any(|drop| crossed.contains(drop)));
        seen[usize::from(is_right)] += 1;
        let Hint { advice, links, .. } = hint(&board, &[], &crossed, &budget()).unwrap().unwrap();
        assert_eq!(
            matches!(advice, Advice::Uncross(drop) if crossed.contains(&drop)),
            !is_right,
            "{board}"
        );
        let mut concluded =
            links.iter().flat_map(|link| link.step.rules_out.iter().chain(&link.step.places));
        assert!(!concluded.any(|drop| crossed.contains(drop)), "{board}");
    }
    assert!(seen.iter().all(|&boards| boards > 50), "{seen:?}");
}

#[test]
fn a_verdict_agrees_with_brute_force() {
    let mut rng = Rng::new(8);
    let mut seen = [0; 3];
    for _ in 0..200 {
        let board = small_board(&mut rng);
        let solutions = brute_force(&board);
        for drop in [solutions[0][0], scatter(board.size(), 1, &mut rng)[0]] {
            let holding = solutions.iter().filter(|solution| solution.contains(&drop)).count();
            let (kind, agrees) = match judge(&board, &[], drop, &budget().start()).unwrap() {
                Verdict::Forced(_) => (0, holding == solutions.len()),
                Verdict::Guess => (1, holding > 0),
                Verdict::Wrong => (2, holding == 0),
            };
            assert!(agrees, "{drop} on {board}");
            seen[kind] += 1;
        }
    }
    assert!(seen.iter().all(|&drops| drops > 10), "forced, guessed and wrong: {seen:?}");
}

#[test]
fn each_lesson_needs_its_technique_and_none_harder() {
    assert_readable(LESSONS[0].text);
    for lesson in &LESSONS[1..] {
        assert_readable(lesson.text);
        let steps = explain(&lesson.board(), &budget()).steps;
        assert_eq!(
            ranking::hardest(steps.iter().map(|step| step.technique)),
            Some(lesson.technique),
            "{}",
            lesson.title
        );
    }
    for &technique in techniques::for_generating(Level::Expert) {
        assert!(LESSONS.iter().any(|lesson| lesson.title == technique.name()), "{technique:?}");
    }
}

#[test]
fn practice_starts_with_a_hint_of_its_technique() {
    for lesson in &LESSONS {
        let board = lesson.practice(1).unwrap();
        let links = hint(&board, &[], &[], &budget()).unwrap().unwrap().links;
        assert!(links.iter().any(|link| link.step.technique == lesson.technique), "{board}");
        assert_eq!(count_solutions(&board, &budget()).solutions, 1);
    }
}

#[test]
fn the_manual_quotes_the_first_step_of_each_picture() {
    let manual =
        [include_str!("../../../docs/blur-techniques.md"), include_str!("../../../docs/sparse.md")]
            .concat();
    let mut taught = HashSet::new();
    for section in manual.split("\n### ").skip(1) {
        let picture = section.split("```").nth(1).unwrap();
        let mut lines = picture.lines().skip(1);
        let (drops, _) = lines.next().unwrap().split_once(' ').unwrap();
        let rows: Vec<_> = lines.skip(1).map(|row| row[3..].replace('.', "0")).collect();
        let board = board(drops.parse().unwrap(), &rows.join("/"));
        let steps = explain(&board, &budget()).steps;
        let first = steps.split_inclusive(Step::is_conclusive).next().unwrap();
        let texts: Vec<_> = first.iter().map(|step| step.text.to_string()).collect();
        let (technique, text) = (first[0].technique, texts.join(" "));
        assert!(section.starts_with(technique.name()), "{section}");
        assert!(section.contains(&format!("> {text}\n")), "{text}");
        assert!(manual.contains(&format!("`{}`", technique.id())));
        assert_readable(technique.summary());
        taught.insert(technique.id());
    }
    assert_eq!(
        taught.len(),
        ranking::ranked().count() + 1,
        "each of them, and search, has a section"
    );
}

#[test]
fn a_walk_through_cut_short_still_ends_in_the_answer() {
    let board = generate(Size::new(10, 10), None, Some(Level::Expert), Default::default(), 1)
        .unwrap()
        .board;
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
