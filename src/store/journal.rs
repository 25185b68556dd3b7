//! The shape of the save and the history: a line that names the format, then one JSON object a
//! line. Damage to one line costs no other.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use serde::Deserialize;

use super::disk::{self, StoreError};

pub(super) const VERSION: u64 = 3;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

pub(super) fn header(format: &str) -> String {
    format!("{{\"format\":\"{format}\",\"version\":{VERSION}}}\n")
}

/// What a file needs. Each state outweighs those above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum State {
    /// Whole, or not there at all.
    Sound,
    /// Whole, but all or part of it is of an earlier version.
    Older,
    Damaged,
    Newer,
}

/// Gives each line and its offset to `take`, which says whether it was a sound entry. A header may be on any
/// line, as it is after two files have been joined. A line may be of any length, as a game may be.
pub(super) fn read(
    path: &Path,
    format: &str,
    mut take: impl FnMut(&str, u64) -> bool,
) -> io::Result<State> {
    let Some(file) = disk::open_if_there(path)? else { return Ok(State::Sound) };
    let mut input = BufReader::with_capacity(1 << 16, file);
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

pub(super) fn trim(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

pub(super) fn newer(path: &Path) -> StoreError {
    StoreError::stored(path, "a newer slideblur wrote this, so it is left as it is")
}

pub(super) fn damaged(path: &Path, copy: &Path) -> StoreError {
    let copy = copy.file_name().unwrap_or_default().to_string_lossy();
    StoreError::stored(
        path,
        format!("damaged; what could be read is kept, and the original is {copy}"),
    )
}
