//! Putting a long word together again after a terminal or a chat has wrapped it.

/// So many lines at the end may be other words, such as "thanks".
const MAX_STRAY_LINES: usize = 3;

/// What the word at the start of `text` may be, longest first. `is_part` knows its characters.
pub(super) fn candidates(text: &str, is_part: fn(char) -> bool) -> impl Iterator<Item = String> {
    let mut parts = Vec::new();
    for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        let end = line.find(|c| !is_part(c));
        parts.push(&line[..end.unwrap_or(line.len())]);
        if end.is_some() {
            break;
        }
    }
    (1..=parts.len()).rev().take(1 + MAX_STRAY_LINES).map(move |count| parts[..count].concat())
}
