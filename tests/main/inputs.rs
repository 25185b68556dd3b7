//! Boards as people write them. `cases.tsv` gives each file's command and its right result.

use serde_json::Value;

use crate::{Run, command, finish, run};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/inputs");

/// The files that are refused, and what the message must say.
const REFUSALS: [(&str, &str); 15] = [
    ("index-and-length-columns.txt", "extra columns"),
    ("aligned-blank-gap.txt", "the gap is missing"),
    ("long-row-after-side.txt", "line 2: this row has 4 numbers"),
    ("scramble-as-moves.txt", "these are moves"),
    ("tatham-save.txt", "game ID"),
    ("shift-jis-title.txt", "not UTF-8"),
    ("gbk-commas.txt", "not UTF-8"),
    ("blur-empty-cells.csv", "empty cell"),
    ("blur-empty-first-cell.csv", "line 1: this row has an empty cell"),
    ("na-cell.csv", "\"n/a\""),
    ("cells-of-tiles.txt", "each tile's cell"),
    ("blur-hyphen-row.txt", "line 2"),
    ("blur-dash-row.txt", "line 2"),
    ("blur-blank-frame.csv", "empty cell"),
    ("bad-line-before-pairs.txt", "paired wrongly"),
];

/// What a command found, as `cases.tsv` writes it.
fn result(words: &str) -> (String, Run) {
    let is_slide = words.starts_with("slide");
    let mut command = command(words);
    command.args(is_slide.then_some("--json")).current_dir(FOLDER);
    let found = finish(command, "");
    if !is_slide {
        return (found.out.trim().replace('\n', ", "), found);
    }
    let outcome = |board: &Value| match board["length"].as_u64() {
        Some(length) => length.to_string(),
        None => board["status"].as_str().unwrap().to_owned(),
    };
    (found.objects().iter().map(outcome).collect::<Vec<_>>().join(", "), found)
}

#[test]
fn each_file_is_read_right_or_refused_with_its_cause() {
    for case in include_str!("../data/inputs/cases.tsv").lines().skip(1) {
        let [file, words, right, may_name] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case:?} is not four columns");
        };
        let (result, found) = result(&words.replace("{}", file));
        match REFUSALS.iter().find(|(refused, _)| *refused == file) {
            Some((_, message)) => {
                assert!(!may_name.is_empty(), "{file} must be read");
                assert!(result.split(", ").all(|board| board == "invalid"), "{file}: {result}");
                found.fails(2, message);
            }
            None => assert_eq!(result, right, "{file}: {found:?}"),
        }
    }
}

#[test]
fn each_board_of_a_batch_may_have_its_own_goal() {
    let pairs = "1 2 3/4 5 6/7 8 0\n1 2 3/4 5 6/7 0 8\n2 8 3/1 6 4/7 0 5\n1 2 3/8 0 4/7 6 5\n";
    let found = run("slide solve --goal next", pairs);
    assert_eq!(found.out, "R (1 move, proven shortest)\nD2RUL (5 moves, proven shortest)\n");
    run("slide solve --goal next", "1 2/3 0\n2 1/3 0").fails(1, "The goal is the board given");
    run("slide solve --goal next", "1 2/3 0\n123456780").fails(2, "but the goal is 3x3");

    let labelled = "Start: 2 8 3/1 6 4/7 0 5\nGoal: 1 2 3/8 0 4/7 6 5";
    assert_eq!(run("slide solve --all --goal snail", labelled).out, "D2RUL\n");
    run("slide solve --goal gap-last", labelled).fails(2, "--goal gives another");
    assert!(run("slide review - D2RUL", labelled).out.starts_with("Solved in 5 moves."));
    run("slide depths -", labelled).fails(2, "a goal of its own");
}

#[test]
fn two_bare_boards_get_a_note_about_goals() {
    let grid = "1 2 3\n4 5 6\n7 0 8\n\n";
    let found = run("slide solve", &grid.repeat(2));
    assert_eq!(found.out.lines().count(), 2);
    found.fails(0, "--goal next");
    run("slide solve", "1 2 3/4 5 6/7 0 8\n123456780").fails(0, "--goal next");
    for other in [grid.repeat(3), format!("{grid}1 2\n0 3"), format!("One\n{grid}Two\n{grid}")] {
        assert_eq!(run("slide solve", &other).err, "", "{other:?}");
    }
}

#[test]
fn a_first_line_that_could_be_a_header_gets_a_note() {
    let found = run("slide solve", "0,1,2,3,4,5,6,7,8\n1,2,3,4,5,6,7,0,8\n");
    assert_eq!(found.out.lines().count(), 2);
    found.fails(0, "was read as the first board");
    run("slide solve", "0,1,2\n1,2,3\n4,5,6\n7,0,8\n").fails(0, "was read as a header");
    run("blur solve --drops 1", "0,1,2\n0,1,0\n1,1,1\n0,1,0\n").fails(1, "if it is a header");
    assert_eq!(run("slide solve", "0,1,2,3,4,5,6,7,8\n").err, "");
}

#[test]
fn blur_check_takes_what_blur_solve_reads_and_prints() {
    let boards = "1\n0 1 0/1 1 1/0 1 0\n0\n0 0 0/0 0 0/0 0 0\n1\n1 0 0/0 0 0/0 0 0\n\
                  1\n0 1/1 1\n2\n0 2 1 1/1 2 2 1/0 2 1 1\n";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("boards"), boards).unwrap();
    let check = |board_file: &str, answers: &str| {
        let mut command = command("blur check");
        command.args([board_file, "-"]).current_dir(folder.path());
        finish(command, answers)
    };
    for flags in ["", " --json", " --explain --count-solutions"] {
        let found = check("boards", &run(&format!("blur solve{flags}"), boards).out);
        assert_eq!(found.out, "right\nright\nno answer\ninvalid\nright\n", "{flags}");
    }
    check("boards", "1 1 1\n").fails(2, "1 answer for 5 boards");

    let two = "1/0 1 0/1 1 1/0 1 0\n2/0 2 1 1/1 2 2 1/0 2 1 1";
    assert_eq!(check(two, "1 1 1\n1 1 1\n2 1 2\n").out, "right\nright\n");
    let found = check(two, "1 1 2\n\n1 1 1\n2 1 2\n");
    assert!(found.out.starts_with("wrong: ") && found.out.ends_with("\nright\n"), "{found:?}");
    assert_eq!(found.status, 1);
}
