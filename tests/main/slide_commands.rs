use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};

use serde_json::json;
use slideblur::slide::{Board, Moves};

use crate::{command, run};

#[test]
fn solve_prints_a_line_or_an_object() {
    assert_eq!(run("slide solve 1_2_3/4_0_6/7_5_8", "").out, "UL (2 moves, proven shortest)\n");
    assert_eq!(run("slide solve -1_2/1_3", "").out, "UL (2 moves, proven shortest)\n");
    let two = run("slide solve 1_2_3/4_0_6/7_5_8 1_2/0_3", "");
    assert_eq!(two.out, "UL (2 moves, proven shortest)\nL (1 move, proven shortest)\n");
    assert_eq!(run("slide solve 1 2/0 3", "").out, "L (1 move, proven shortest)\n");
    let found = run("slide solve --json", "1 2 3\n4 5 6\n7 0 8\n").object();
    let expected = json!({"status": "solved", "board": "1 2 3/4 5 6/7 0 8", "moves": "L", "length": 1, "optimal": true, "lower_bound": 1});
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&found[key], value));
    assert!(found["nodes"].is_u64() && found["seconds"].is_f64());
}

#[test]
fn new_boards_solve_and_replay_on_any_shape() {
    for size in ["2x2", "3x3", "2x5", "4x4", "7x3", "12x12"] {
        let boards = run(&format!("slide new --size {size} --seed 5 --count 4"), "").out;
        let answers = run("slide solve --json --time 0.05", &boards).objects();
        assert_eq!(answers.len(), 4);
        for (board, answer) in boards.lines().zip(answers) {
            let moves: Moves = answer["moves"].as_str().unwrap().parse().unwrap();
            assert!(board.parse::<Board>().unwrap().after(&moves).unwrap().is_solved(), "{board}");
            assert_eq!(answer["optimal"], answer["lower_bound"] == moves.len());
        }
    }
}

#[test]
fn a_batch_goes_on_past_failures_and_exits_with_the_highest() {
    let found = run("slide solve", "1 2/0 3\n\n2 1/3 0\n1 2/3 3\n1 0/3 2\n");
    let words: Vec<&str> = found.out.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(words, ["L", "impossible", "invalid", "U"]);
    found.fails(2, "standard input, line 4: tile 3 appears twice");
    found.fails(2, "board 2: this board cannot be solved");
    run("slide solve 1_2_3_7/12_8_15_4/13_10_11_5/9_6_14_0", "").fails(1, "Swap tiles");
    run("slide solve", "\n# nothing\n").fails(2, "no board");
}

#[test]
fn each_answer_comes_before_the_input_ends() {
    let mut child = command("slide solve").spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for board in ["1 2 3/4 5 6/7 0 8\n", "1 2 3 4 5 6 7 0 8\n", "1 2 3\n4 5 6\n7 0 8\n\n"] {
        input.write_all(board.as_bytes()).unwrap();
        assert!(output.next().unwrap().unwrap().starts_with("L "));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn optimal_gives_a_proof_or_nothing() {
    let board = run("slide new --size 7 --seed 1", "").out;
    let found = run("slide solve --optimal --time 0.05 --json", &board);
    assert_eq!(
        (found.status, &found.object()["status"], found.object().get("moves")),
        (3, &json!("gave_up"), None)
    );
    assert!(
        found.object()["lower_bound"].as_u64().unwrap()
            >= board.parse::<Board>().unwrap().manhattan().into()
    );
}

#[test]
fn any_memory_gives_the_same_proof() {
    let boards = run("slide new --size 3x4 --seed 1 --count 3", "").out;
    let usual = run("slide solve --optimal", &boards).out;
    for size in ["0M", "600k", "1.5GiB", "1000TB"] {
        assert_eq!(run(&format!("slide solve --optimal --memory {size}"), &boards).out, usual);
    }
}

#[test]
fn the_goal_may_have_the_gap_first() {
    let board = "4 1 2 3/5 0 6 7/8 9 10 11/12 13 14 15";
    run("slide solve", board).fails(1, "--goal gap-first");
    assert_eq!(run("slide solve --goal gap-first", board).out, "RD (2 moves, proven shortest)\n");
    run("slide solve --goal gap-first", "0 2 1/3 4 5/6 7 8").fails(1, "Swap tiles 1 and 2");
}

#[test]
fn the_goal_may_be_a_snail_or_any_board() {
    let board = "2 8 3/1 6 4/7 0 5";
    run("slide solve", board).fails(1, "The goal is gap-last");
    run("slide solve", board).fails(1, "can be solved with --goal snail");
    for goal in ["snail", "1_2_3/8_0_4/7_6_5"] {
        let found = run(&format!("slide solve --goal {goal}"), board);
        assert_eq!(found.out, "D2RUL (5 moves, proven shortest)\n");
        let review = run(&format!("slide review --goal {goal} 2_8_3/1_6_4/7_0_5 LRD2RUL"), "").out;
        assert!(review.contains("Solved in 7") && review.contains("Move 1: 5 left"), "{review}");
    }
    run("slide solve --goal 1_2/3_0", board).fails(2, "the board is 3x3, but the goal is 2x2");
    run("slide solve --goal snale", board).fails(2, "give gap-last, gap-first, snail or a board");
    run("slide solve --goal 1_1/3_0", board)
        .fails(2, "--goal: the board, line 1: tile 1 appears twice");
}

#[test]
fn a_run_of_tiles_may_count_as_one_move() {
    let board = "0 1 2/4 5 3/7 8 6";
    let found = run("slide solve --metric multi", board);
    assert_eq!(found.out, "L2U2 (2 multi-tile moves, proven shortest)\n");
    for (flag, metric, length) in [("mtm", "multi", 2), ("stm", "single", 4)] {
        let found = run(&format!("slide solve --json --metric {flag}"), board).object();
        assert_eq!((&found["metric"], &found["length"]), (&json!(metric), &json!(length)));
        assert_eq!(found["lower_bound"], length);
    }
    run("slide solve --metric multi --all", board).fails(2, "single-tile solutions only");
}

#[test]
fn all_lists_every_shortest_solution() {
    assert_eq!(run("slide solve --all", "0 3/2 1\n1 2/0 3").out, "ULDRUL\nLURDLU\n\nL\n");
    let found = run("slide solve --all --gap-moves --json", "0 3/2 1").object();
    assert_eq!(
        (&found["solutions"], &found["complete"]),
        (&json!(["DRULDR", "RDLURD"]), &json!(true))
    );
}

#[test]
fn letters_may_be_the_moves_of_the_gap() {
    let review = |rest: &str| run(&format!("slide review 1_2_3/4_0_6/7_5_8 {rest}"), "");
    assert_eq!(
        run("slide solve --gap-moves", "1 2 3/4 0 6/7 5 8").out,
        "DR (2 moves, proven shortest)\n"
    );
    assert!(
        review("DR --gap-moves").out.starts_with("Solved in 2 moves.\nPar 2, proven shortest: DR")
    );
    assert!(review("DR").out.contains("add --gap-moves"));
    assert!(review("UL --gap-moves").out.contains("leave out --gap-moves"));
    assert!(!review("DL").out.contains("--gap-moves"));
    review("D2 --gap-moves").fails(2, "move 2 (D) is illegal: the gap cannot go down");
    run("slide review 1_2/0_3 R", "").fails(2, "add --gap-moves");
}

#[test]
fn a_solve_with_no_board_is_reviewed_from_the_position_that_it_solves() {
    let found = run("slide review --size 3 --solution URL2 --json", "").object();
    assert_eq!((&found["board"], &found["mistakes"]), (&json!("1 2 3/4 0 6/7 5 8"), &json!([2])));
    assert!(
        run("slide review --size 3 --goal snail --solution D2RUL", "")
            .out
            .contains("2 8 3/1 6 4/7 0 5")
    );
    run("slide review --size 3 --solution UL3", "").fails(2, "before move 2");
    run("slide review --size 3 --solution DR", "").fails(2, "add --gap-moves");
    run("slide review --solution UL", "").fails(2, "needs --size");
}

/// Sends Ctrl-C once the first line has come, with the input still open, and returns every line.
#[cfg(unix)]
fn interrupted(words: &str, input: &str) -> Vec<String> {
    let mut child = command(words).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next();
    let process = rustix::process::Pid::from_child(&child);
    rustix::process::kill_process(process, rustix::process::Signal::INT).unwrap();
    let lines = first.into_iter().chain(lines).collect();
    assert_eq!(child.wait().unwrap().code(), Some(130), "{words}");
    lines
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_valid_output() {
    assert_eq!(interrupted("slide solve", "1 2/0 3\n").len(), 1);
    assert_eq!(interrupted("blur solve --json", "1\n0 1 0/1 1 1/0 1 0\n\n1\n").len(), 1);
    let boards = run("slide new --size 7 --seed 1 --count 9", "").out;
    for line in interrupted("slide solve --optimal --json", &format!("1 2/0 3\n{boards}")) {
        let found: serde_json::Value = serde_json::from_str(&line).unwrap();
        if found["board"] == "1 2/0 3" {
            assert_eq!((&found["moves"], &found["optimal"]), (&json!("L"), &json!(true)));
        } else {
            assert_eq!((&found["status"], found.get("moves")), (&json!("gave_up"), None));
        }
    }
    for line in &interrupted("slide solve --optimal", &format!("1 2/0 3\n{boards}"))[1..] {
        assert_eq!(line, "gave_up");
    }
    for line in interrupted("slide solve --time 99 --json", &format!("1 2/0 3\n{boards}")) {
        let found: serde_json::Value = serde_json::from_str(&line).unwrap();
        let board: Board = found["board"].as_str().unwrap().parse().unwrap();
        let moves: Moves = found["moves"].as_str().unwrap().parse().unwrap();
        assert!(board.after(&moves).unwrap().is_solved());
    }
    for line in interrupted("slide new --size 9 --count 10000000", "") {
        assert_eq!(line.parse::<Board>().unwrap().size().width, 9);
    }
}

#[test]
fn depths_counts_every_position_once() {
    assert_eq!(
        run("slide depths --size 2 --json", "").object()["counts"],
        json!([1, 2, 2, 2, 2, 2, 1])
    );
    assert_eq!(
        run("slide depths 1_2_3/4_0_5/6_7_8 --max-depth 2 --json", "").object()["counts"],
        json!([1, 4, 8])
    );
    let chart = run("slide depths --size 3", "").out;
    assert!(
        chart.ends_with("total    181,440\n")
            && chart.contains("   31          2  ▏")
            && chart.contains("████"),
        "{chart}"
    );
}

#[test]
fn review_finds_the_mistakes_or_the_illegal_move() {
    let found = run("slide review 1_2_3/4_0_6/7_5_8 url2 --json", "").object();
    assert_eq!((&found["distances"], &found["mistakes"]), (&json!([2, 1, 2, 1, 0]), &json!([2])));
    assert_eq!(
        [&found["solved"], &found["length"], &found["par"], &found["exact"]],
        [&json!(true), &json!(4), &json!(2), &json!(true)]
    );
    assert!(run("slide review 1_2_3/4_0_6/7_5_8 U R", "").out.contains("Move 2: 7 right"));
    run("slide review 1_2_3/4_0_6/7_5_8 LU2", "").fails(2, "move 3 (U) is illegal");
}

#[test]
fn review_gives_each_stage_its_par() {
    let stages =
        |words: &str| run(&format!("slide review --json {words}"), "").object()["stages"].clone();
    let column = json!({"tiles": [2, 4, 7], "moves": 0, "par": 0, "optimal": true, "best": "", "finished": true, "seconds": null});
    let rest = json!({"tiles": [1, 3, 5, 6, 8], "moves": 4, "par": 2, "optimal": true, "best": "U2", "finished": false, "seconds": null});
    assert_eq!(stages("2_3_0/4_5_1/7_8_6 RLUR --goal 2_3_1/4_5_6/7_8_0"), json!([column, rest]));
    assert_eq!(stages("1_2_0/4_5_3/7_8_6 D2 --gap-moves")[1]["best"], "D2");
    assert_eq!(stages("--size 3 --goal snail --solution UL"), json!([]));
}

#[test]
fn a_pack_has_distinct_levels_whose_steps_reach_the_goal() {
    let pack = run("slide new --size 4x3 --moves 9 --count 40 --seed 3 --json", "").object();
    let levels = pack["levels"].as_array().unwrap();
    assert_eq!(
        levels.iter().map(|level| level["tiles"].to_string()).collect::<HashSet<_>>().len(),
        40
    );
    for level in levels {
        let mut tiles: Vec<u16> = serde_json::from_value(level["tiles"].clone()).unwrap();
        for step in level["steps"].as_array().unwrap() {
            let from = step["index"].as_u64().unwrap() as usize;
            let offset = match step["direction"].as_str().unwrap() {
                "left" => -1,
                "right" => 1,
                "up" => -4,
                _ => 4,
            };
            assert_eq!(tiles[from.wrapping_add_signed(offset)], 0);
            tiles.swap(from, from.wrapping_add_signed(offset));
        }
        assert_eq!((&level["par"], &level["optimal"]), (&json!(9), &json!(true)));
        assert_eq!(tiles, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0]);
    }
}

#[test]
fn new_says_what_is_possible() {
    run("slide new --size 3 --moves 32", "").fails(2, "31");
    run("slide new --size 2 --count 12", "").fails(2, "only 11 different");
    assert_eq!(
        run("slide new --size 2 --count 11", "").out.lines().collect::<HashSet<_>>().len(),
        11
    );
    let few = run("slide new --size 3 --moves 1 --count 3 --json", "");
    few.fails(2, "only 2 different");
    assert_eq!(few.out, "", "no half of a pack");
}

#[test]
fn a_challenge_or_a_link_is_reviewed_with_its_times() {
    let code = include_str!("../data/v3/challenges.txt").lines().next().unwrap();
    let review = run(&format!("slide review --json {code}"), "").object();
    assert_eq!(
        (&review["board"], &review["move_times"]),
        (&"1 2 3/4 0 6/7 5 8".into(), &[0, 94].into())
    );
    assert_eq!(review["stages"][1]["seconds"], 0.094);
    run(&format!("slide review {}", &code[..50]), "").fails(2, "cut short");
    run(&format!("play {}", code.replacen("sb1", "sb7", 1)), "").fails(2, "needs a newer");

    let untimed = include_str!("../data/replay_links.tsv")
        .lines()
        .find(|row| row.starts_with("short-untimed"));
    let link = untimed.unwrap().rsplit('\t').next().unwrap();
    let review = run(&format!("slide review --json {link}"), "").object();
    assert_eq!((&review["length"], review["move_times"].is_null()), (&25.into(), true));
    run("slide --daily 2999-01-01", "").fails(2, "has not come");
}
