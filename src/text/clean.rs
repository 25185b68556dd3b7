//! A line without its comment, and with one spelling for each character that matters.

use super::cell_or_prose;

/// What a spreadsheet writes in a cell whose formula failed. It is a bad cell, not a comment.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];

/// The line without invisible characters or single quotes, and with look-alikes made ASCII.
pub(super) fn respell(line: &str) -> String {
    let respell = |c| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\t' => Some(c),
        '\'' | '`' | '‘' | '’' | '“' | '”' => Some(' '),
        '│' | '┃' | '║' => Some('|'),
        '−' | '–' | '\u{2500}'..='\u{257f}' => Some('-'),
        '×' => Some('x'),
        '·' => Some('.'),
        '、' => Some(','),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    line.chars().map(narrow).filter_map(respell).collect()
}

/// The ASCII character of which this may be the full-width form.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    }
}

/// The text before any comment, and the comment with its sign.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let hash = line.match_indices('#').map(|(at, _)| at).find(|&at| is_hash_comment(line, at));
    let slashes = line.find("//").or_else(|| line.find("/*"));
    let slashes = slashes.filter(|&at| is_slash_comment(line, at));
    line.split_at(hash.into_iter().chain(slashes).min().unwrap_or(line.len()))
}

/// Between a word and a digit, as in `Case #2` or a link, `#` is a number sign.
fn is_hash_comment(line: &str, at: usize) -> bool {
    let (before, comment) = line.split_at(at);
    let letters = before.trim_end().chars().rev().take_while(|c| c.is_alphabetic());
    let is_number_sign = letters.count() > 1 && comment[1..].starts_with(char::is_numeric);
    !is_number_sign && !SPREADSHEET_ERRORS.iter().any(|error| comment.starts_with(error))
}

/// Between numbers, slashes split rows, and after `:` they are part of a link.
fn is_slash_comment(line: &str, at: usize) -> bool {
    let (before, comment) = (line[..at].trim_end(), &line[at + 2..]);
    let is_closed = line[at..].starts_with("//") || comment.trim_end().ends_with("*/");
    let follows_code = before.is_empty() || before.ends_with([']', '}', ')', ',', ';']);
    is_closed && (follows_code || (!before.ends_with(':') && cell_or_prose::is_prose(comment)))
}
