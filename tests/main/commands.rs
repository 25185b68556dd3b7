//! What all the commands have in common, and the small ones.

use serde_json::json;

use crate::{command, finish, run};

#[test]
fn limits_are_named() {
    run("slide --size 21", "").fails(2, "from 2 to 20");
    run("slide solve --size 101", "").fails(2, "from 2 to 100");
    run("blur --size 25", "").fails(2, "from 3 to 24");
    run("blur solve --drops 100001", "").fails(2, "100000");
    run("slide solve --time nan", "").fails(2, "seconds");
    for size in ["500", "lots", "G", "8X", "-1G"] {
        run(&format!("slide solve --memory={size}"), "").fails(2, "100M or 8G");
    }
}

#[test]
fn the_game_says_that_it_needs_a_terminal() {
    run("", "").fails(2, "needs a terminal");
    run("slide --board 2_1/3_0", "").fails(1, "Swap tiles");
}

#[test]
fn a_closed_pipe_is_quiet() {
    for words in [
        "slide new --count 100000",
        "blur new --json",
        "slide solve 1_2/0_3",
        "slide depths --size 3",
        "man",
        "completions bash",
        "stats --csv",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(words).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{words}: {output:?}");
    }
}

#[test]
fn control_characters_in_a_name_never_reach_the_terminal() {
    for words in
        ["play \u{1b}[2J.json", "blur solve \u{1b}]0;x\u{7}", "slide --size \u{1b}c", "\u{9b}2J"]
    {
        let found = run(words, "");
        assert!(
            found.status == 2 && !found.err.contains(|c: char| c.is_control() && c != '\n'),
            "{found:?}"
        );
    }
}

#[test]
fn the_manual_covers_every_command() {
    let page = run("man", "").out;
    assert!(page.contains("SLIDEBLUR BLUR CHECK") && page.contains("count\\-solutions"));
    assert!(run("completions fish", "").out.contains("count-solutions"));
    assert!(run("--help", "").out.contains("Examples:"));
    assert_eq!(run("--version", "").out, concat!("slideblur ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn flags_with_named_values_complete_them() {
    let script = run("completions fish", "").out;
    for (command, flag, value) in
        [("new", "level", "easy"), ("solve", "goal", "gap-last"), ("solve", "metric", "single")]
    {
        let (command, flag) = (format!("from {command}\""), format!("-l {flag} "));
        let line = script.lines().find(|line| line.contains(&command) && line.contains(&flag));
        assert!(line.unwrap().contains(&format!("-f -a \"{value}")), "{line:?}");
    }
}

#[test]
fn stats_prints_a_table_json_or_csv_with_no_formulas() {
    let home = tempfile::tempdir().unwrap();
    let history = include_str!("../data/v1/history.jsonl").replace("Warm-up", "=1+1;@x\\u001b");
    std::fs::write(home.path().join("history.jsonl"), history).unwrap();
    let stats = |words| {
        let mut command = command(words);
        command.env("SLIDEBLUR_HOME", home.path());
        finish(command, "")
    };
    assert!(
        stats("stats")
            .out
            .lines()
            .any(|line| line.starts_with("Slide 3×3 2 moves") && line.contains("0:01.5"))
    );
    let found = stats("stats --json").object();
    let bests: Vec<_> = found["records"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|record| record["best_seconds"].as_f64())
        .collect();
    assert_eq!((bests, &found["games"][2]["result"]), (vec![1.5], &json!("abandoned")));
    let csv = stats("stats --csv").out;
    let lines: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let mut names = lines[0].clone();
    assert_eq!(names.remove(20), "splits", "in JSON, only a run has them");
    assert_eq!(names.pop(), Some("stage_seconds"));
    names.push("stages");
    names.sort_unstable();
    assert_eq!(names, Vec::from_iter(found["games"][0].as_object().unwrap().keys()));
    assert_eq!((lines.len(), lines[4][15]), (8, "'=1+1;'@x\u{fffd}"));
}

#[test]
fn exports_give_each_moves_time_and_each_levels_stars() {
    let export = |version: &str, flag: &str| {
        let mut stats = command(&format!("stats {flag}"));
        let home = tempfile::TempDir::new().unwrap();
        let sample = format!("{}/tests/data/{version}/history.jsonl", env!("CARGO_MANIFEST_DIR"));
        std::fs::copy(sample, home.path().join("history.jsonl")).unwrap();
        stats.env("SLIDEBLUR_HOME", home.path());
        finish(stats, "")
    };
    let games = export("v3", "--json").object()["games"].clone();
    assert_eq!(games[0]["move_times"], serde_json::json!([0, 94]));
    assert_eq!(games[1]["move_times"].as_array().unwrap().len(), 13);
    let level = &export("v1", "--json").object()["games"][3];
    assert!(level["stars"].as_u64() > Some(0) && level["level_number"] == 1, "{level}");
    let table = export("v3", "--csv").out;
    let rows: Vec<_> =
        csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(Vec::from_iter(rows[0].iter().rev().take(2)), ["0.094", "0 94"]);
}
