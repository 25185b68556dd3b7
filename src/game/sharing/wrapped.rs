//! Putting a long word together again after a terminal, a shell or a chat has split it.

/// So many pieces at the end may be other words, such as "can you beat that".
const MAX_STRAY_PIECES: usize = 40;

/// What the word at the start of `text` may be, longest first. `is_part` knows its characters.
pub(super) fn candidates(text: &str, is_part: fn(char) -> bool) -> impl Iterator<Item = String> {
    let mut parts = Vec::new();
    // Mail and chat put `>` before each quoted line.
    for piece in
        text.split(|c: char| c.is_whitespace() || c == '>').filter(|piece| !piece.is_empty())
    {
        let end = piece.find(|c| !is_part(c));
        parts.push(&piece[..end.unwrap_or(piece.len())]);
        if end.is_some() {
            break;
        }
    }
    let all = parts.len();
    let counts =
        (1..=all).rev().filter(move |&count| count == 1 || count + MAX_STRAY_PIECES >= all);
    counts.map(move |count| parts[..count].concat())
}
