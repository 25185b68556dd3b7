//! The shape of the save and the history: a line that names the format, then one JSON object a
//! line. Damage to one line costs no other.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::disk::{self, StoreError};

const VERSION: u64 = 1;
/// Far more than the log of the longest game.
const MAX_LINE: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

pub(super) fn header(format: &str) -> String {
    let header = Header { format: format.into(), version: VERSION };
    serde_json::to_string(&header).expect("a header is plain data") + "\n"
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// Whole, or not there at all.
    Sound,
    Damaged,
    Newer,
}

/// Gives each line after the header to `take`, which says whether the line was sound.
pub(super) fn read(
    path: &Path,
    format: &str,
    mut take: impl FnMut(&[u8]) -> bool,
) -> io::Result<State> {
    let Some(file) = disk::open_if_there(path)? else { return Ok(State::Sound) };
    let mut input = BufReader::with_capacity(1 << 16, file);
    let (mut line, mut state, mut is_first) = (Vec::new(), State::Sound, true);
    while input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? > 0 {
        let text = line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&line).trim_ascii();
        let header = is_first.then(|| serde_json::from_slice::<Header>(text).ok());
        match header.flatten().filter(|header| header.format == format) {
            Some(header) if header.version > VERSION => return Ok(State::Newer),
            Some(_) => {}
            None if text.is_empty() => {}
            None if !take(text) || is_first => state = State::Damaged,
            None => {}
        }
        is_first &= text.is_empty();
        line.clear();
    }
    Ok(state)
}

/// Whether a later release wrote this file, by its first line alone.
pub(super) fn is_newer(path: &Path) -> io::Result<bool> {
    let Some(file) = disk::open_if_there(path)? else { return Ok(false) };
    let mut line = String::new();
    let is_text = BufReader::new(file).take(4096).read_line(&mut line).is_ok();
    let header = serde_json::from_str::<Header>(line.trim_start_matches('\u{feff}'));
    Ok(is_text && header.is_ok_and(|header| header.version > VERSION))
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
