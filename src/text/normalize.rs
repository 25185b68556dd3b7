//! One spelling for each character that matters to the reader.

use std::borrow::Cow;
use std::char::REPLACEMENT_CHARACTER;

use super::line::NUMBERS_IN_BOARD;
use super::row::SEPARATORS;

/// What a spreadsheet writes in a cell whose formula failed.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];

/// A line without its comment or invisible characters, and with look-alikes made ASCII.
pub(super) fn normalize(line: &str) -> String {
    let mut line = Cow::from(line);
    // These are bad cells, and must not start a comment.
    for error in SPREADSHEET_ERRORS {
        if line.contains(error) {
            line = line.replace(error, &error[1..].replace("/0", "0")).into();
        }
    }
    // What follows `#` in a link is a game's ID, and the address is its label.
    if let Some((address, id)) = line.split_once('#')
        && address.rsplit(' ').next().is_some_and(|word| word.contains("://"))
    {
        line = format!("{address}:{id}").into();
    }
    if line.contains(REPLACEMENT_CHARACTER) {
        line = respell_invalid(&line).into();
    }
    let line: String =
        line[..code_comment(&line)].chars().map(narrow).filter_map(respell).collect();
    let line = without_comment(&line);
    let mut text = String::with_capacity(line.len() + 1);
    for word in line.split(' ') {
        text.extend([&*with_spaces(word), " "]);
    }
    text.pop();
    text
}

/// The line up to a `#`. In `Case #2` that is a number sign, and starts no comment.
fn without_comment(line: &str) -> String {
    let mut parts = line.split('#');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let name = text.trim_end().chars().rev().take_while(|c| c.is_alphabetic());
        if name.count() < 2 || !part.starts_with(|c: char| c.is_ascii_digit()) {
            break;
        }
        text += part;
    }
    text
}

/// More numbers than a date and a time have, as in `4-1-3-7-2-6-0-5-8`, are a list.
fn with_spaces(word: &str) -> Cow<'_, str> {
    let is_list = |&joint: &char| {
        word.matches(joint).count() + 1 >= NUMBERS_IN_BOARD
            && word.split(joint).all(|part| part.parse::<u16>().is_ok())
    };
    ['-', ':']
        .into_iter()
        .find(is_list)
        .map_or(word.into(), |joint| word.replace(joint, " ").into())
}

/// Where a `//` or `/* */` comment starts, before words or after code, or else the end of the line.
fn code_comment(line: &str) -> usize {
    let is_comment = |&start: &usize| {
        let word = line[start + 2..].trim_start().chars().take_while(|c| c.is_alphabetic());
        let before = line[..start].trim_end();
        before.ends_with([']', '}', ')', ',', ';']) || (!before.ends_with(':') && word.count() > 1)
    };
    let block = line.find("/*").filter(|_| line.trim_end().ends_with("*/"));
    line.find("//").or(block).filter(is_comment).unwrap_or(line.len())
}

/// Invalid bytes are read by where they stand. Beside a digit they part cells, as a no-break space
/// or `×` in a legacy encoding does, and one that is a cell by itself is `·`. Elsewhere they are
/// kept, to be part of a title or of an error.
fn respell_invalid(line: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let ends_cell = |c: Option<char>| c.is_none_or(|c| " /".contains(c) || SEPARATORS.contains(&c));
    let mut text = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(start) = rest.find(REPLACEMENT_CHARACTER) {
        let (before, from_invalid) = rest.split_at(start);
        let after = from_invalid.trim_start_matches(REPLACEMENT_CHARACTER);
        let invalid = &from_invalid[..from_invalid.len() - after.len()];
        let is_cell = ends_cell(before.chars().next_back()) && ends_cell(after.chars().next());
        text += before;
        text += if before.ends_with(is_digit) || after.starts_with(is_digit) {
            " "
        } else if is_cell && invalid.chars().count() == 1 {
            "."
        } else {
            invalid
        };
        rest = after;
    }
    text + rest
}

/// The character that the reader takes this one for, or `None` if it is invisible.
fn respell(c: char) -> Option<char> {
    match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\t' => Some(c),
        '"' | '\'' | '`' | '‘' | '’' | '“' | '”' => Some(' '),
        '│' | '┃' | '║' => Some('|'),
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
