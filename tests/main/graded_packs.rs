//! Ranges of difficulty in `slide new` and `blur new`.

use std::collections::HashSet;

use serde_json::Value;

use super::run;

fn levels(words: &str) -> Vec<Value> {
    run(words, "").object()["levels"].as_array().unwrap().clone()
}

/// The length of each board's shortest solution, as `slide solve` finds it.
fn distances(words: &str) -> Vec<u64> {
    let boards = run(words, "").out;
    assert_eq!(boards.lines().collect::<HashSet<_>>().len(), boards.lines().count());
    let answers = run("slide solve --optimal --json", &boards).objects();
    answers.iter().map(|answer| answer["length"].as_u64().unwrap()).collect()
}

#[test]
fn a_range_is_spread_evenly_with_both_ends() {
    let spread = |options: &str| distances(&format!("slide new --size 3 --seed 1 {options}"));
    assert_eq!(spread("--moves 8..11 --count 8"), [8, 8, 9, 9, 10, 10, 11, 11]);
    assert_eq!(spread("--moves 8..11 --count 6"), [8, 8, 9, 10, 11, 11]);
    assert_eq!(spread("--moves 4..16 --count 4"), [4, 8, 12, 16]);
    assert_eq!(spread("--moves 4..16"), [4]);
}

#[test]
fn a_distance_that_runs_out_of_boards_leaves_its_share_to_the_others() {
    // 2×2 has two boards at each distance up to 5, and one at 6. 3×3 has 2, 4 and 8 at 1, 2 and 3.
    assert_eq!(
        distances("slide new --size 2 --moves 3..6 --count 7 --seed 1"),
        [3, 3, 4, 4, 5, 5, 6]
    );
    assert_eq!(
        distances("slide new --size 3 --moves 1..3 --count 11 --seed 1"),
        [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3]
    );
    run("slide new --size 2 --moves 3..6 --count 8", "").fails(2, "only 7 different boards");
}

#[test]
fn a_range_of_levels_is_graded_as_the_solver_grades_it() {
    let expected = ["easy", "easy", "medium", "medium", "hard", "hard", "expert", "expert"];
    for style in ["--size 8", "--sparse"] {
        let options = format!("blur new {style} --level easy..expert --count 8 --seed 1");
        let solved = run("blur solve --explain --json", &run(&options, "").out).objects();
        for graded in [solved, levels(&format!("{options} --json"))] {
            assert_eq!(Vec::from_iter(graded.iter().map(|board| &board["level"])), expected);
        }
    }
}

#[test]
fn a_range_of_one_is_that_value() {
    for (range, value) in [
        ("slide new --moves 9..9", "slide new --moves 9"),
        ("blur new --level easy..EASY", "blur new --level easy"),
    ] {
        let [range, value] = [range, value]
            .map(|words| run(&format!("{words} --count 3 --seed 5 --json"), "").object());
        assert_eq!(range, value);
    }
}

#[test]
fn a_seed_keeps_the_boards_of_a_range() {
    assert_eq!(
        run("slide new --size 3 --moves 5..15 --count 3 --seed 7", "").out,
        "1 3 6/4 2 0/7 5 8\n0 2 5/1 3 4/7 8 6\n1 2 6/0 3 7/5 4 8\n"
    );
    let made = levels("blur new --size 6 --level easy..medium --count 2 --seed 7 --json");
    assert_eq!(
        Vec::from_iter(made.iter().map(|level| &level["id"])),
        ["b-10d9ed6ff924d3d5", "b-d5f6b4955166273b"]
    );
}

#[test]
fn a_pack_has_the_name_given_or_one_that_says_its_range() {
    let name = |words: &str| run(words, "").object()["name"].clone();
    assert_eq!(name("slide new --size 3 --moves 4..6 --name Warm-up --json"), "Warm-up");
    assert_eq!(name("blur new --level easy..hard --json"), "Blur 10x10 easy to hard");
    assert_eq!(
        name("blur new --sparse --level easy..hard --json"),
        "Blur 6x6 easy, sparse to 7x7 hard, sparse"
    );
}

#[test]
fn a_bad_range_is_refused_with_its_cause() {
    for (words, cause) in [
        ("slide new --moves 44..8", "put the easier end first, as in 8..44"),
        ("slide new --moves 8..", "give a whole number"),
        ("slide new --moves 0..5", "give a whole number from 1"),
        ("slide new --moves 8..90 --count 9", "no 4x4 board needs 90 moves"),
        ("slide new --moves 8..9 --count 300000", "a range makes at most 250,000 boards"),
        ("slide new --name Mine", "--json"),
        ("slide --moves 8..44", "give a whole number"),
        ("blur new --level hard..easy", "as in easy..hard"),
        ("blur new --level easy..wild", "a level is easy, medium, hard or expert"),
        ("blur new --size 3 --level easy..expert --count 4", "found no expert 3x3 board"),
    ] {
        run(words, "").fails(2, cause);
    }
}
