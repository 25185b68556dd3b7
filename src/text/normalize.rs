//! One spelling for each character that matters to the reader.

use std::borrow::Cow;
use std::char::REPLACEMENT_CHARACTER;

/// What a spreadsheet writes in a cell whose formula failed.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];

/// A line without its comment or invisible characters, and with look-alikes made ASCII.
pub(super) fn normalize(line: &str) -> String {
    let mut line = Cow::from(line);
    // These are bad cells, and must not start a comment.
    for error in SPREADSHEET_ERRORS {
        if line.contains(error) {
            line = line.replace(error, "?").into();
        }
    }
    if line.contains(REPLACEMENT_CHARACTER) {
        line = blank_invalid_separators(&line).into();
    }
    line.chars().map(narrow).take_while(|&c| c != '#').filter_map(respell).collect()
}

/// Invalid bytes beside a digit stand between cells, as a no-break space in a legacy encoding
/// does. Elsewhere they are kept, to be part of a title or of an error.
fn blank_invalid_separators(line: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut text = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(start) = rest.find(REPLACEMENT_CHARACTER) {
        let (before, from_invalid) = rest.split_at(start);
        let after = from_invalid.trim_start_matches(REPLACEMENT_CHARACTER);
        let invalid = &from_invalid[..from_invalid.len() - after.len()];
        let is_separator = before.ends_with(is_digit) || after.starts_with(is_digit);
        text += before;
        text += if is_separator { " " } else { invalid };
        rest = after;
    }
    text + rest
}

/// The character that the reader takes this one for, or `None` if it is invisible.
fn respell(c: char) -> Option<char> {
    match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\t' => Some(c),
        '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '|' | '│' => Some(' '),
        '−' | '–' | '\u{2500}'..='\u{257f}' => Some('-'),
        '×' => Some('x'),
        '·' => Some('.'),
        '、' => Some(','),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

/// The ASCII character of which this may be the full-width form.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    }
}
