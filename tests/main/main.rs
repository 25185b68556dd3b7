//! The real binary: as a command, and on a terminal.

mod blur_commands;
mod commands;
mod graded_packs;
mod inputs;
#[cfg(unix)]
mod modes;
#[cfg(unix)]
mod pty;
mod seeds;
mod slide_commands;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_slideblur");

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        serde_json::Deserializer::from_str(&self.out).into_iter().map(Result::unwrap).collect()
    }

    #[track_caller]
    fn object(&self) -> Value {
        let [object] = &self.objects()[..] else { panic!("not one object: {self:?}") };
        object.clone()
    }

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert!(self.status == status && self.err.contains(message), "{self:?}");
    }
}

/// The binary with these words as arguments; `_` in one stands for a space.
fn command(words: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(words.split_whitespace().map(|word| {
        if word.contains('/') && !word.contains('.') { word.replace('_', " ") } else { word.into() }
    }));
    command.env("SLIDEBLUR_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/unused"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(mut command: Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn run(words: &str, input: &str) -> Run {
    finish(command(words), input)
}
