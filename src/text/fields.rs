//! The fields of one line of a table. Quotes and brackets keep a field together.

use super::cell_or_prose::{CLOSERS, OPENERS};

/// In order of preference, because a field between tabs may hold commas without quotes.
const SEPARATORS: [char; 4] = ['\t', '|', ';', ','];

/// What separates the fields of this line, which is a space if nothing else does.
pub(super) fn separator_of(line: &str) -> char {
    let separates = |&sign: &char| line.contains(sign) && outer(line).any(|(_, c)| c == sign);
    SEPARATORS.into_iter().find(separates).unwrap_or(' ')
}

/// The fields, without their quotes and padding.
pub(super) fn split(line: &str, separator: char) -> Vec<&str> {
    let line = line.trim_matches(' ');
    // A drawn table's border does not enclose a field.
    let line = line.strip_prefix('|').map_or(line, |line| line.strip_suffix('|').unwrap_or(line));
    let ends = outer(line).filter(|&(_, c)| c == separator).map(|(at, _)| at).chain([line.len()]);
    let mut start = 0;
    ends.map(|end| &line[std::mem::replace(&mut start, end + 1)..end])
        .filter(|field| separator != ' ' || !field.is_empty())
        .map(|field| field.trim_matches([' ', '"']))
        .collect()
}

/// Whether the line ends inside a quoted field, which then goes on in the next line.
pub(super) fn is_unfinished(line: &str, separator: char) -> bool {
    let last_start =
        outer(line).last().filter(|&(_, c)| c == separator).map_or(0, |(at, _)| at + 1);
    line.matches('"').count() % 2 == 1 && line[last_start..].starts_with('"')
}

/// The characters outside quotes and brackets, with their offsets.
fn outer(line: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut is_quoted, mut depth) = (false, 0usize);
    line.char_indices().filter(move |&(_, c)| {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            _ if OPENERS.contains(&c) => depth += 1,
            _ if CLOSERS.contains(&c) => depth = depth.saturating_sub(1),
            _ => {}
        }
        !is_quoted && depth == 0
    })
}
