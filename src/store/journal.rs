//! The shape of the save and the history: a line that names the format, then one JSON object a
//! line. Damage to one line costs no other.

use std::io::{self, BufRead};

use serde::Deserialize;

pub(crate) const VERSION: u64 = 4;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

pub(crate) fn header(format: &str) -> String {
    format!("{{\"format\":\"{format}\",\"version\":{VERSION}}}\n")
}

/// What a file needs. Each state outweighs those above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum State {
    /// Whole, or not there at all.
    Sound,
    /// Whole, but all or part of it is of an earlier version.
    Older,
    Damaged,
    Newer,
}

/// Gives each line and its offset to `take`, which says whether it was a sound entry. A header may be on any
/// line, as it is after two files have been joined. A line may be of any length, as a game may be.
pub(crate) fn read(
    mut input: impl BufRead,
    format: &str,
    mut take: impl FnMut(&str, u64) -> bool,
) -> io::Result<State> {
    let (mut line, mut state, mut has_header) = (Vec::new(), State::Sound, false);
    let mut offset = 0;
    while state != State::Newer && input.read_until(b'\n', &mut line)? > 0 {
        let text = str::from_utf8(&line).map(trim);
        state = state.max(match text {
            Ok("") => State::Sound,
            Ok(text) if take(text, offset) && has_header => State::Sound,
            Ok(text) => match serde_json::from_str::<Header>(text) {
                Ok(header) if header.version > VERSION => State::Newer,
                Ok(header) if header.format == format => {
                    has_header = true;
                    if header.version < VERSION { State::Older } else { State::Sound }
                }
                _ => State::Damaged,
            },
            Err(_) => State::Damaged,
        });
        offset += line.len() as u64;
        line.clear();
    }
    Ok(state)
}

pub(crate) fn trim(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}
