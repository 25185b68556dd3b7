//! How quickly the game answers, timed from outside through a pseudo-terminal.
//!
//! `cargo bench --bench game`

#[cfg(unix)]
#[path = "../tests/main/pty.rs"]
mod pty;

#[cfg(not(unix))]
fn main() {
    eprintln!("This benchmark needs a Unix pseudo-terminal.");
}

#[cfg(unix)]
fn main() {
    timed::main();
}

#[cfg(unix)]
mod timed {
    use std::path::Path;
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use slideblur::Size;
    use slideblur::slide::scramble;
    use tempfile::TempDir;

    use crate::pty::Pty;

    const ARROWS: [&str; 4] = ["\x1b[B", "\x1b[C", "\x1b[A", "\x1b[D"];

    pub fn main() {
        println!("{:<52}{:>9}{:>9}{:>9}", "ms", "median", "p99", "most");
        let (empty, full) = (TempDir::new().unwrap(), history(100_000));
        report("First frame", (0..30).map(|_| first_frame(&empty).1));
        report("First frame, 100,000 games stored", (0..30).map(|_| first_frame(&full).1));
        report(
            "Records screen straight after launch, 100,000 games",
            (0..10).map(|_| time(&mut first_frame(&full).0, "t", "100,000")),
        );
        report("A key at 200x60", keys(&["slide", "--seed", "1"], ""));
        // The coach starts a search on every core after each move.
        report(
            "A key at 200x60, while a solver runs",
            keys(&["slide", "--size", "10", "--seed", "1"], "hv"),
        );
        report("A key at 200x60, on an expert Blur board", blur_keys());
        report("A burst of 1,000 keys", (0..10).map(|_| burst()));
        for size in ["4x4", "5x5"] {
            report(
                &format!("From e to every stage judged, {size}"),
                (0..10).map(|seed| review(size, seed)),
            );
        }
        hints("4x4", "single", 1000, "proven shortest");
        hints("4x4", "multi", 200, "proven shortest");
        hints("10x10", "single", 20, "best found");
    }

    fn start(home: &TempDir, arguments: &[&str]) -> Pty {
        let variables =
            [("SLIDEBLUR_HOME", home.path().to_str().unwrap()), ("COLORTERM", "truecolor")];
        Pty::start(Path::new(env!("CARGO_BIN_EXE_slideblur")), arguments, &variables)
    }

    fn time(game: &mut Pty, keys: &str, text: &str) -> Duration {
        let sent = Instant::now();
        game.send(keys).shown_at(text) - sent
    }

    fn report(name: &str, times: impl IntoIterator<Item = Duration>) {
        let mut times: Vec<f64> =
            times.into_iter().map(|time| time.as_secs_f64() * 1000.0).collect();
        times.sort_by(f64::total_cmp);
        let [median, p99, most] =
            [50, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
        println!("{name:<52}{median:>9.1}{p99:>9.1}{most:>9.1}");
    }

    fn first_frame(home: &TempDir) -> (Pty, Duration) {
        let launched = Instant::now();
        let game = start(home, &[]);
        let took = game.shown_at("quit") - launched;
        (game, took)
    }

    /// A folder in which one 160-move game has been played `count` times.
    fn history(count: usize) -> TempDir {
        let home = TempDir::new().unwrap();
        let mut game = start(&home, &["slide", "--seed", "1"]);
        game.expect("quit").send(&"h".repeat(600)).expect("Solved").send("q").exit_status();
        let path = home.path().join("history.jsonl");
        let text = std::fs::read_to_string(&path).unwrap().replace("chosen", "random");
        let text = text.replace("\"assisted\":true", "\"assisted\":false").replace(" 0:hint", "");
        let header = text.lines().next().unwrap();
        let line = text.lines().find(|line| line.starts_with("{\"game\"")).unwrap();
        let (before, rest) = line.split_once("\"id\":").unwrap();
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let lines: String = (0..count).map(|id| format!("{before}\"id\":{id}{after}\n")).collect();
        std::fs::write(path, format!("{header}\n{lines}")).unwrap();
        home
    }

    fn keys(arguments: &[&str], first: &str) -> Vec<Duration> {
        let home = TempDir::new().unwrap();
        let mut game = start(&home, arguments);
        game.expect("quit").resize(200, 60).expect("settings");
        // Put the gap in the last corner, from which the four arrows turn a square.
        game.send("\x1b[1;2A\x1b[1;2D").send(first);
        sleep(Duration::from_secs(3));
        let screen = game.screen().contents();
        let played: usize = screen
            .split("Moves")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap();
        let press = |turn: usize| {
            sleep(Duration::from_millis(40));
            time(&mut game, ARROWS[turn % 4], &format!("Moves {} ", played + turn + 1))
        };
        (0..200).map(press).collect()
    }

    fn blur_keys() -> Vec<Duration> {
        let home = TempDir::new().unwrap();
        let mut game = start(&home, &["blur", "--level", "expert", "--seed", "1"]);
        game.expect("quit").resize(200, 60).expect("settings");
        // The cursor starts at e5, and the four arrows take it round a square.
        let press = |turn: usize| {
            sleep(Duration::from_millis(40));
            let cell = ["e6", "f6", "f5", "e5"][turn % 4];
            time(&mut game, ARROWS[turn % 4], &format!("over {cell}"))
        };
        (0..200).map(press).collect()
    }

    fn burst() -> Duration {
        let home = TempDir::new().unwrap();
        let mut game = start(&home, &["slide", "--board", "2 1 3/4 5 6/8 7 0"]);
        time(game.expect("quit"), &ARROWS.concat().repeat(250), "Moves 1000")
    }

    /// The game is played by the lesson's method, as a beginner would play it.
    fn review(size: &str, seed: u64) -> Duration {
        let home = TempDir::new().unwrap();
        let mut game = start(&home, &["slide", "--size", size, "--seed", &seed.to_string()]);
        game.expect("quit").send(&"h".repeat(1200)).expect("Solved");
        time(&mut game, "e", "practise it")
    }

    /// Each board is pasted together with `h`, so that nothing about it is known beforehand.
    fn hints(size: &str, metric: &str, count: u64, text: &str) {
        let home = TempDir::new().unwrap();
        std::fs::write(
            home.path().join("settings.toml"),
            format!("hint = 'shortest'\nmetric = {metric:?}"),
        )
        .unwrap();
        let mut game = start(&home, &["slide", "--size", size]);
        game.expect("quit");
        sleep(Duration::from_secs(4));
        let hint = |seed| {
            let board = scramble(size.parse::<Size>().unwrap(), seed).unwrap();
            let took = time(&mut game, &format!("\x1b[200~{board}\x1b[201~h"), text);
            game.send("p").expect("Paused");
            took
        };
        report(
            &format!("From h to a hint, {count} random {size}, {metric}-tile"),
            (0..count).map(hint),
        );
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", game.child.process_id().unwrap()));
        let peak = status.ok().and_then(|status| {
            status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<u64>().ok()
        });
        if let Some(kib) = peak {
            println!("  peak memory {} MB", kib * 1024 / 1_000_000);
        }
    }
}
