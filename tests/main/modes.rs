//! Each way to play Slide, through the real binary, with a kill in the middle.

use std::path::Path;

use serde_json::Value;
use slideblur::Budget;
use slideblur::slide::{Board, Move, Moves, Solver};
use tempfile::TempDir;

use crate::pty::Pty;
use crate::{BINARY, command, finish, run};

fn start(home: &TempDir, words: &str) -> Pty {
    let arguments: Vec<&str> = words.split_whitespace().collect();
    let mut game = Pty::start(
        Path::new(BINARY),
        &arguments,
        &[("SLIDEBLUR_HOME", home.path().to_str().unwrap())],
    );
    game.expect("menu");
    game
}

fn keys(moves: &[Move]) -> String {
    let letter = |direction: &Move| match direction {
        Move::Up => 'A',
        Move::Down => 'B',
        Move::Right => 'C',
        Move::Left => 'D',
    };
    moves.iter().map(|direction| format!("\x1b[{}", letter(direction))).collect()
}

/// The boards that `slide new` prints for each of these options.
fn boards(options: &[&str]) -> Vec<Board> {
    let printed: String =
        options.iter().map(|options| run(&format!("slide new {options}"), "").out).collect();
    printed.lines().map(|line| line.parse().unwrap()).collect()
}

/// Plays all but the last move, is killed, resumes and finishes. Returns the game in `stats`.
fn play_with_a_kill(options: &str, boards: &[Board], last_keys: &str) -> Value {
    let solutions: Vec<Moves> = boards
        .iter()
        .map(|board| Solver::new().solve(board, &Budget::unlimited()).unwrap().moves)
        .collect();
    let moves: Vec<Move> = solutions.iter().flat_map(|moves| moves.iter().copied()).collect();
    let (early, last) = moves.split_at(moves.len() - 1);
    let home = TempDir::new().unwrap();
    let mut game = start(&home, &format!("slide {options}"));
    let saved_moves = || {
        let save = std::fs::read_to_string(home.path().join("save.jsonl")).unwrap_or_default();
        [":U", ":D", ":L", ":R"].iter().map(|event| save.matches(event).count()).sum::<usize>()
    };
    // A blindfold board is covered until a key.
    game.send(if options.contains("blindfold") { " " } else { "" });
    game.send(&keys(early)).until("the save", |_| saved_moves() == early.len());
    assert!(!game.written().contains("Solved"));
    game.child.kill().unwrap();
    game.child.wait().unwrap();

    let mut game = start(&home, "");
    game.expect("Paused at").send(" ");
    game.expect(&format!("Moves {}", early.len()))
        .send(&keys(last))
        .send(last_keys)
        .expect("Solved");
    assert_eq!(game.send("q").exit_status(), 0);

    let mut stats = command("stats --json");
    stats.env("SLIDEBLUR_HOME", home.path());
    let stats = finish(stats, "").object();
    let [recorded] = &stats["games"].as_array().unwrap()[..] else { panic!("{stats}") };
    assert_eq!(recorded["board"], boards[0].to_string());
    assert_eq!(*recorded["solution"].as_str().unwrap().parse::<Moves>().unwrap(), moves);
    assert_eq!(stats["records"][0]["mode"], recorded["mode"]);
    recorded.clone()
}

#[test]
fn a_marathon_has_the_boards_of_slide_new() {
    let boards = boards(&["--size 3 --seed 5 --count 3"]);
    let game = play_with_a_kill("--mode marathon --boards 3 --size 3 --seed 5", &boards, "");
    let splits: Vec<f64> = serde_json::from_value(game["splits"].clone()).unwrap();
    assert_eq!((game["mode"].as_str(), splits.len()), (Some("marathon"), 3));
    assert!((splits.iter().sum::<f64>() - game["seconds"].as_f64().unwrap()).abs() < 0.01);
}

#[test]
fn a_relay_shrinks_each_side_down_to_two() {
    let boards = boards(&["--size 4x2 --seed 5", "--size 3x2 --seed 5", "--size 2 --seed 5"]);
    let game = play_with_a_kill("--mode relay --size 4x2 --seed 5", &boards, "");
    assert_eq!(
        (game["mode"].as_str(), game["splits"].as_array().unwrap().len()),
        (Some("relay"), 3)
    );
}

#[test]
fn a_blindfold_try_ends_with_a_key() {
    let game = play_with_a_kill(
        "--mode blindfold --size 3 --seed 5",
        &boards(&["--size 3 --seed 5"]),
        "\r",
    );
    assert_eq!(
        (game["mode"].as_str(), game["result"].as_str()),
        (Some("blindfold"), Some("solved"))
    );
}

#[test]
fn options_that_do_not_go_with_a_mode_are_refused() {
    run("slide --boards 3", "").fails(2, "--boards goes with --mode marathon");
    run("slide --mode relay --moves 5", "").fails(2, "takes no number of moves");
    run("slide --mode marathon --size 2 --boards 12", "").fails(2, "from 1 to 11 boards");
}

#[test]
fn share_sends_the_solve_to_the_clipboard() {
    let home = TempDir::new().unwrap();
    let mut game = start(&home, "slide --size 2 --moves 1 --seed 1");
    game.send("\x1b[A\x1b[D").expect("Solved").send("i").expect("to the terminal to copy");
    assert!(game.written().contains("\x1b]52;c;"));
}
