//! Panics on a real terminal. The game has none to offer, so each test runs itself again in a
//! pseudo-terminal, where it plants one.

#[path = "../../tests/main/pty.rs"]
mod pty;

use pty::Pty;

use tempfile::TempDir;

use super::event_loop::play_with;
use super::files::Home;
use super::screen::Terminal;
use crate::game::{AnyBoard, NewPuzzle, PuzzleKind, Source};
use crate::jobs::Runner;
use crate::tui::Opening;

const INSIDE: &str = "SLIDEBLUR_TEST_INSIDE";

/// The test's second run, unless this is it.
fn run_again(test: &str) -> Option<Pty> {
    let arguments = ["--exact", "--nocapture", &format!("terminal::panic_tests::{test}")];
    let start = || {
        Pty::start(
            &std::env::current_exe().unwrap(),
            &arguments,
            &[(INSIDE, "1"), ("RUST_BACKTRACE", "0")],
        )
    };
    std::env::var_os(INSIDE).is_none().then(start)
}

#[test]
fn a_solvers_panic_is_an_error_on_screen() {
    let Some(mut game) = run_again("a_solvers_panic_is_an_error_on_screen") else {
        let puzzle = NewPuzzle::given(
            AnyBoard::read(PuzzleKind::Slide, "1 2 3/4 0 6/7 5 8").unwrap(),
            Source::Supplied,
        );
        let runner = Runner { solvers: Default::default(), budget: |_| panic!("planted") };
        play_with(
            &Home::at(TempDir::new().unwrap().path()),
            runner,
            Opening::Puzzle(puzzle),
            None,
            false,
        )
        .unwrap();
        return;
    };
    game.expect("Moves 0")
        .send("\x1b[A")
        .expect("Moves 1")
        .send("h")
        .expect("The solver failed (planted)");
    game.send("\x1b[D").expect("Solved").send("q");
    assert_eq!(game.exit_status(), 0);
    game.assert_restored();
}

#[test]
fn the_terminal_is_restored_before_a_panic_is_printed() {
    let Some(mut game) = run_again("the_terminal_is_restored_before_a_panic_is_printed") else {
        let mut terminal = Terminal::open().unwrap();
        terminal.enter().unwrap();
        terminal.draw(true, |_| panic!("planted")).unwrap();
        return;
    };
    assert_eq!(game.expect("planted").exit_status(), 101);
    game.assert_restored();
}
