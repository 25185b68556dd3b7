//! The game on a real pseudo-terminal.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::BINARY;
use crate::pty::{Manner, Pty};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const NEAR: [&str; 3] = ["slide", "--board", "1 2 3/4 0 6/7 5 8"];

fn start(home: &TempDir, arguments: &[&str]) -> Pty {
    let mut game = Pty::start(
        Path::new(BINARY),
        arguments,
        &[("SLIDEBLUR_HOME", home.path().to_str().unwrap())],
    );
    game.expect("hint");
    game
}

/// The game, started by a shell that runs `script` with the binary as `$0`.
fn in_shell(home: &TempDir, script: &str) -> Pty {
    in_shell_with(Manner::default(), home, script)
}

fn in_shell_with(manner: Manner, home: &TempDir, script: &str) -> Pty {
    Pty::start_with(
        manner,
        Path::new("/bin/sh"),
        &["-c", script, BINARY],
        &[("SLIDEBLUR_HOME", home.path().to_str().unwrap())],
    )
}

/// A link too slow for the question about the background.
fn slow_link() -> Manner {
    Manner { delay: Duration::from_millis(700), ..Manner::default() }
}

fn signal(game: &Pty, name: &str) {
    let script = format!("kill -s {name} {}", game.child.process_id().unwrap());
    assert!(Command::new("/bin/sh").args(["-c", &script]).status().unwrap().success());
}

fn saved(home: &TempDir) -> String {
    std::fs::read_to_string(home.path().join("save.jsonl")).unwrap_or_default()
}

#[test]
fn both_puzzles_are_played_to_the_end() {
    let home = TempDir::new().unwrap();
    let mut game = start(&home, &["slide", "--size", "3", "--seed", "1"]);
    game.send("hv").expect("proven shortest").send(&"h".repeat(70)).expect("Solved");
    game.send("\t").expect("Drops").send("s").expect("Playing").send("g").expect("Solved");
    game.send("\x1b[200~1\r010\r111\r010\x1b[201~")
        .expect("Drops 1 left")
        .send(" ")
        .expect("Solved");
    assert_eq!(game.send("q").exit_status(), 0);
    game.assert_restored();
}

#[test]
fn a_burst_of_keys_is_applied_in_order() {
    let home = TempDir::new().unwrap();
    // Three turns of a square bring it back, so any key lost or out of place would show.
    let burst = [DOWN, LEFT, UP, RIGHT].concat().repeat(252) + UP + LEFT;
    start(&home, &NEAR).send(&burst).expect("Solved").expect("Moves 1010");
}

#[test]
fn every_way_out_restores_the_terminal_and_saves() {
    for way in ["q", "\x03", "TERM", "INT", "QUIT", "HUP"] {
        let home = TempDir::new().unwrap();
        let mut game = start(&home, &NEAR);
        game.send(DOWN).expect("Moves 1");
        if way.len() == 1 {
            _ = game.send(way)
        } else {
            signal(&game, way)
        }
        assert_eq!(game.exit_status(), 0);
        game.assert_restored();
        start(&home, &[]).expect("Paused").send(" ").expect("Moves 1");
    }
}

#[test]
fn a_killed_game_resumes() {
    let home = TempDir::new().unwrap();
    let mut game = start(&home, &NEAR);
    game.send(DOWN).send(LEFT).until("a save", |_| saved(&home).contains(":L"));
    signal(&game, "KILL");
    game.exit_status();
    start(&home, &[]).expect("Paused").send(" ").expect("Moves 2").send("u").expect("Moves 1");
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_takes_it_back() {
    let home = TempDir::new().unwrap();
    let mut game =
        in_shell(&home, "set -m; \"$0\" slide --board '1 2/0 3'; echo in the shell; read line; fg");
    game.expect("Moves 0").send("\x1a").expect("in the shell").assert_restored();
    game.send("\n").expect("Moves 0").send(LEFT).expect("Solved").send("q");
    assert_eq!(game.exit_status(), 0);
}

#[test]
fn ctrl_z_with_no_shell_to_go_back_to_leaves_the_game_running() {
    let home = TempDir::new().unwrap();
    let mut game = start(&home, &NEAR);
    game.send("\x1a")
        .until("the game to come back", |game| game.written().matches("[?1049h").count() > 1);
    game.send(UP).send(LEFT).expect("Solved");
}

#[test]
fn a_suspended_game_can_be_killed_or_sent_to_the_background() {
    let home = TempDir::new().unwrap();
    let play = "set -m; \"$0\" slide --board '1 2/0 3'";
    // A shell's `kill %1` sends both signals.
    let end =
        "while kill -s 0 %1 2>/dev/null; do sleep 0.1; jobs >/dev/null; done; echo it has ended";
    let mut game = in_shell(&home, &format!("{play}; kill %1; kill -s CONT %1; {end}"));
    game.expect("Moves 0").send("\x1a").expect("it has ended").assert_restored();

    let mut game = in_shell(&home, &format!("{play}; bg; echo in the shell; read line; fg"));
    game.expect("Moves 0").send("\x1a").expect("in the shell").assert_restored();
    game.send("\n").expect("Moves 0").send(LEFT).expect("Solved");
}

#[test]
fn the_terminal_is_restored_after_an_abort() {
    let home = TempDir::new().unwrap();
    let mut game = in_shell(&home, "ulimit -c 0; exec \"$0\"");
    signal(game.expect("quit"), "ABRT");
    game.expect("out of memory").assert_restored();
    assert_ne!(game.exit_status(), 0);
}

#[test]
fn ascii_is_used_when_asked_for_or_when_characters_come_out_wide() {
    let home = TempDir::new().unwrap();
    let is_ascii = |game: &mut Pty| {
        let text = game.screen().contents();
        text.is_ascii() && text.contains("quit")
    };
    let mut game = in_shell(&home, "unset LANG LC_ALL LC_CTYPE; \"$0\" slide --board '1 2/0 3'");
    assert!(!is_ascii(game.expect("quit")));
    let wide = Manner { has_wide_characters: true, ..Manner::default() };
    assert!(is_ascii(in_shell_with(wide, &home, "\"$0\"").expect("quit")));
    start(&home, &["blur", "--ascii"]).until("ASCII", is_ascii);
}

#[test]
fn a_dumb_terminal_is_told_why_and_gets_no_escape_sequences() {
    let home = TempDir::new().unwrap();
    let mut game = in_shell(&home, "TERM=dumb \"$0\"");
    assert_eq!(game.expect("move its cursor").exit_status(), 2);
    assert!(!game.written().contains('\x1b'));
}

#[test]
fn the_linux_console_gets_eight_backgrounds_and_keeps_its_numbers() {
    let home = TempDir::new().unwrap();
    let mut game = in_shell(&home, "TERM=linux \"$0\" slide --board '1 2 3/4 0 6/7 5 8'");
    let screen = game.expect("quit").screen();
    for cell in (0..24 * 80).filter_map(|cell| screen.cell(cell / 80, cell % 80)) {
        assert!(matches!(cell.bgcolor(), vt100::Color::Idx(..8) | vt100::Color::Default));
        assert!(matches!(cell.fgcolor(), vt100::Color::Idx(..16) | vt100::Color::Default));
        assert!(cell.contents().parse::<u8>().is_err() || cell.fgcolor() != cell.bgcolor());
    }
}

#[test]
fn the_colour_setting_overrides_no_color() {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("settings.toml"), "colors = '256'").unwrap();
    assert!(in_shell(&home, "NO_COLOR=1 \"$0\"").expect("quit").written().contains("48;5;"));
}

#[test]
fn input_on_its_way_at_the_exit_does_not_reach_the_shell() {
    let home = TempDir::new().unwrap();
    let script = "\"$0\"; echo type; read line; echo \"got [$line]\"";
    let mut game = in_shell_with(slow_link(), &home, script);
    game.expect("quit").send("q").until("the mouse to be let go", |game| {
        game.screen().mouse_protocol_mode() == vt100::MouseProtocolMode::None
    });
    game.send("\x1b[<0;70;24m").expect("type").send("ls\n").expect("got [ls]");
}

#[test]
fn a_paste_past_the_limit_leaves_the_keys_working() {
    let home = TempDir::new().unwrap();
    let mut game = start(&home, &NEAR);
    game.send(&format!("\x1b[200~{}\x1b[201~", "1 ".repeat(600_000))).expect("1 MB");
    game.send(UP).send(LEFT).expect("Solved");
}

#[test]
fn a_stalled_terminal_does_not_shorten_the_clock() {
    let home = TempDir::new().unwrap();
    let mut game = start(&home, &NEAR);
    // Each Ctrl-L draws everything again, which soon fills the terminal's buffer.
    game.resize(200, 60).expect("settings").stall(true);
    for _ in 0..20 {
        game.send("\x0c");
        std::thread::sleep(Duration::from_millis(10));
    }
    game.send(UP);
    std::thread::sleep(Duration::from_millis(2000));
    game.send(LEFT).stall(false).expect("Solved").send("q").exit_status();
    let history = std::fs::read_to_string(home.path().join("history.jsonl")).unwrap();
    let line: serde_json::Value = serde_json::from_str(history.lines().last().unwrap()).unwrap();
    assert!(line["game"]["ms"].as_u64().unwrap() > 1000, "{line}");
}

#[test]
fn a_win_writes_little() {
    for (arguments, keys) in [
        (["slide", "--board", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"], LEFT),
        (["blur", "--board", "1/010/111/010"], " "),
    ] {
        let home = TempDir::new().unwrap();
        let variables =
            [("SLIDEBLUR_HOME", home.path().to_str().unwrap()), ("COLORTERM", "truecolor")];
        let mut game = Pty::start(Path::new(BINARY), &arguments, &variables);
        let before = game.expect("quit").written().len();
        game.send(keys).expect("Solved").until("the animation to end", |game| {
            let length = game.written().len();
            std::thread::sleep(Duration::from_millis(400));
            game.written().len() == length
        });
        assert!(game.written().len() - before < 60_000, "{arguments:?}");
    }
}

#[test]
fn the_game_saves_and_exits_when_the_terminal_closes() {
    use std::io::{Read, Write};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    for has_hang_up_signal in [true, false] {
        let home = TempDir::new().unwrap();
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(NEAR);
        command.env("SLIDEBLUR_HOME", home.path());
        command.set_controlling_tty(has_hang_up_signal);
        let mut child = pair.slave.spawn_command(command).unwrap();
        let (mut screen, mut keys) =
            (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let mut wait_for = |text: &str| {
            let (mut seen, mut bytes) = (String::new(), [0; 1 << 16]);
            while !seen.contains(text) {
                let length = screen.read(&mut bytes).unwrap();
                seen += &String::from_utf8_lossy(&bytes[..length]);
            }
        };
        wait_for("quit");
        keys.write_all(format!("{DOWN}p").as_bytes()).unwrap();
        wait_for("Paused");
        drop((screen, keys, pair));
        assert!(child.wait().unwrap().success());
        assert!(saved(&home).contains(":D"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_idle_game_sleeps() {
    let home = TempDir::new().unwrap();
    let mut game = start(&home, &NEAR);
    let threads = format!("/proc/{}/task", game.child.process_id().unwrap());
    // A thread that spins or polls is scheduled, and that moves these counts.
    let scheduled = || {
        let threads = std::fs::read_dir(&threads).unwrap().flatten();
        let status: String = threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("status")).ok())
            .collect();
        status
            .lines()
            .filter(|line| line.contains("ctxt_switches") || line.starts_with("State"))
            .collect::<String>()
    };
    game.expect("Par   2").until("every thread to sleep for 1.5 s", |_| {
        let before = scheduled();
        std::thread::sleep(Duration::from_millis(1500));
        !before.contains("running") && before == scheduled()
    });
}

#[test]
fn any_window_size_is_survived() {
    let home = TempDir::new().unwrap();
    let mut game = start(&home, &NEAR);
    for (columns, rows) in [(0, 0), (1, 1), (20, 5), (467, 145)] {
        game.resize(columns, rows).send("?\x1b[A?");
        if columns == 20 {
            game.expect("small");
        }
    }
    game.expect("settings").resize(80, 24).send(UP).send(LEFT).expect("Solved");
}

#[test]
fn alt_keys_edit_a_field_and_are_no_commands() {
    let home = TempDir::new().unwrap();
    let mut game = start(&home, &NEAR);
    // Alt-q, Ctrl-Alt-q and Alt-↓.
    game.send("\x1bq\x1b\x11\x1b[1;3B").send(UP).send(LEFT).expect("Solved").expect("Moves 2");
    game.send("\x05")
        .expect("Editor")
        .send(&format!("o{UP}{UP}{UP}\r"))
        .expect("No pack is open")
        .send("\r");
    game.send("old name\x1b\x7fpack").expect("old pack_");
}

#[test]
fn every_frame_is_one_synchronized_update() {
    let home = TempDir::new().unwrap();
    let written = start(&home, &NEAR).send(UP).send(LEFT).expect("Solved").written();
    let frames: Vec<_> = written.split("\x1b[?2026h").skip(1).collect();
    let (_unfinished, earlier) = frames.split_last().unwrap();
    assert!(earlier[0].contains("quit"));
    assert!(earlier.iter().all(|frame| frame.ends_with("\x1b[?2026l")));
}

#[test]
fn the_screen_is_drawn_afresh_after_a_copy_that_a_terminal_may_have_printed() {
    let home = TempDir::new().unwrap();
    let written = start(&home, &NEAR).send("i").expect("to the terminal to copy").written();
    let (_, after) = written.split_once("\x1b]52;").unwrap();
    assert!(after.contains("\x1b[2J"));
}

#[test]
fn keys_typed_ahead_are_kept_and_late_answers_are_not_keys() {
    for manner in [slow_link(), Manner { is_silent: true, ..Manner::default() }] {
        let home = TempDir::new().unwrap();
        let mut game = in_shell_with(manner, &home, "\"$0\" slide --board '1 2 3/4 0 6/7 5 8'");
        game.until("a question", |game| game.written().contains("[6n")).send(UP);
        // The `r` of `rgb:` would restart the game.
        game.expect("Moves 1").send(LEFT).expect("Solved");
    }
}

#[test]
fn no_color_sets_no_colour_and_a_light_terminal_gets_the_light_theme() {
    let home = TempDir::new().unwrap();
    let mut game = in_shell(&home, "NO_COLOR=1 \"$0\" blur");
    let screen = game.expect("q quit").screen();
    let cells = (0..24)
        .flat_map(|row| (0..80).map(move |column| (row, column)))
        .filter_map(|(row, column)| screen.cell(row, column));
    assert!(
        cells.clone().all(|cell| cell.bgcolor() == vt100::Color::Default
            && cell.fgcolor() == vt100::Color::Default)
    );
    assert!(cells.into_iter().any(|cell| cell.contents() == "[" && cell.inverse()));

    let light = Manner { is_light: true, ..Manner::default() };
    let mut game = in_shell_with(light, &home, "COLORTERM=truecolor \"$0\" slide");
    let ground = game.expect("q quit").screen().cell(1, 79).unwrap().bgcolor();
    assert!(matches!(ground, vt100::Color::Rgb(200.., ..)));
}

#[test]
fn a_chosen_theme_does_not_ask_for_the_background() {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("settings.toml"), "theme = 'dark'").unwrap();
    assert!(!start(&home, &NEAR).written().contains("\x1b]11;"));
}

#[test]
fn a_full_disk_leaves_the_old_save_whole_and_the_game_playable() {
    let home = TempDir::new().unwrap();
    start(&home, &NEAR).send(DOWN).send("q").exit_status();
    let before = saved(&home);
    let mut game = in_shell(&home, "ulimit -f 0; \"$0\"");
    game.expect("Warning")
        .send(" ")
        .send(UP)
        .send(UP)
        .send(LEFT)
        .expect("Solved")
        .send("q")
        .expect("warning: ");
    assert_eq!(saved(&home), before);
}
