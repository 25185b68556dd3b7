//! What one line is. Decoration comes off first, and what is left is a title only if it could not
//! be part of a board.

use super::cell_or_prose::{
    CLOSERS, OPENERS, has_row, holds_board, is_cell, is_long_name, is_prose, is_surely_data,
    number, words,
};
use super::fields;
use crate::Size;

/// The most signs that a label is searched for, which bounds the time that a line takes.
const MAX_LABEL_SIGNS: usize = 8;

pub(super) enum Line<'a> {
    /// A horizontal line of a drawn table.
    Rule,
    Title,
    /// Cells, perhaps none, after a label, which may be empty.
    Data {
        label: &'a str,
        cells: &'a str,
    },
}

pub(super) fn classify(line: &str) -> Line<'_> {
    if is_rule(line) {
        return Line::Rule;
    }
    let text = split_note(without_marker(line)).0;
    if let Some(count) = drop_count(text) {
        return Line::Data { label: "", cells: count };
    }
    let (label, value) = split_label(text);
    let is_labelled_row = !label.is_empty()
        && !is_prose(value)
        && (words(value).filter(|word| is_cell(word)).count() > 1 || is_surely_data(value));
    let opens_list = text.trim_end().ends_with(OPENERS);
    let (name, cells) = split_name(value);
    let label = if label.is_empty() { name } else { label };
    let is_title = !is_labelled_row && !opens_list && is_prose(text);
    if is_title || states_size(label, cells) || are_column_letters(text) {
        return Line::Title;
    }
    Line::Data { label, cells }
}

/// A sign that stands alone could be a cell, so `- - -` is a row.
pub(super) fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "-=+*~:| ".contains(c))
        && line.contains(['-', '=', '*', '~'])
        && line.split(' ').all(|part| !["-", "=", "*", "~"].contains(&part))
}

/// Drops a list's marker: `1.`, `2)`, `(3)`, `[4]`, `•` or `>`.
fn without_marker(line: &str) -> &str {
    let text = line.trim_start_matches([' ', '>', '•']);
    let Some((marker, rest)) = text.split_once([' ', '\t']) else { return text };
    let digits = match marker.strip_prefix(OPENERS) {
        Some(inner) => inner.strip_suffix(CLOSERS).filter(|_| !rest.contains(OPENERS)),
        None => marker.strip_suffix(['.', ')']),
    };
    let is_marker = digits.is_some_and(|digits| digits.parse::<u32>().is_ok());
    // In a row of floats such as `1. 2. 3.`, the next cell has a point too.
    let is_unlike = |next: &str| number(next).is_none() || !next.contains('.');
    if is_marker && words(rest).next().is_some_and(is_unlike) { rest } else { text }
}

/// Splits a closing remark, such as `(6 moves)` or `(8x2)`, off a line of data.
pub(super) fn split_note(text: &str) -> (&str, &str) {
    let is_remark = |note: &str| {
        is_prose(note)
            || (note.contains('x') && !note.contains(' ') && note.parse::<Size>().is_ok())
    };
    match text.trim_end().strip_suffix(')').and_then(|text| text.rsplit_once('(')) {
        Some((data, note)) if is_remark(note) && is_surely_data(data) => (data, note),
        _ => (text, ""),
    }
}

/// The number of `Drops: 3` or `3 drops`.
fn drop_count(text: &str) -> Option<&str> {
    let mut parts = text.split([' ', '\t', ':', '=', ',', ';']).filter(|part| !part.is_empty());
    let is_name = |word: &str| ["drop", "drops"].iter().any(|name| word.eq_ignore_ascii_case(name));
    match [parts.next()?, parts.next()?] {
        [name, count] | [count, name] if is_name(name) && parts.next().is_none() => {
            number(count).and(Some(count))
        }
        _ => None,
    }
}

/// A label and a board, if one field of the line is a whole board and no other could be part of one.
/// The line still has its double quotes.
pub(super) fn board_field(line: &str) -> Option<(String, &str)> {
    let text = without_marker(line).trim().trim_end_matches(';');
    let separator = fields::separator_of(text);
    let fields = fields::split(text, separator);
    if fields.len() < 2 || text.matches(OPENERS).count() != text.matches(CLOSERS).count() {
        return None;
    }
    let place = fields.iter().position(|field| holds_board(field))?;
    let (before, after) = (&fields[..place], &fields[place + 1..]);
    let label = match separator {
        ' ' => before.join(" ").trim_end_matches([' ', ':', '=']).to_owned(),
        _ => before.first().copied().unwrap_or_default().to_owned(),
    };
    let is_aside = |field: &&str| !holds_board(field) && !has_row(field);
    before.iter().chain(after).all(is_aside).then_some((label, fields[place]))
}

/// Splits at the last `:` or `=` that has only a label before it.
fn split_label(text: &str) -> (&str, &str) {
    let is_label = |label: &str| {
        // A number, a size or a letter is a label too, as in `4x4:1,2,...` or `a = [`.
        let is_word = words(label).count() == 1 && !label.contains(':') && !is_surely_data(label);
        let is_declaration = label.starts_with(char::is_alphabetic) && label.trim().ends_with(']');
        label.matches(OPENERS).count() == label.matches(CLOSERS).count()
            && (is_word || is_prose(label) || (is_declaration && !is_surely_data(label)))
    };
    let signs = text.match_indices([':', '=']).take(MAX_LABEL_SIGNS);
    let end = signs.map(|(at, _)| at).filter(|&at| is_label(&text[..at])).last();
    end.map_or(("", text), |end| (&text[..end], &text[end + 1..]))
}

/// Splits after any names that stand before the cells with only a space between.
fn split_name(text: &str) -> (&str, &str) {
    let is_name = |word: &&str| {
        let word = word.trim_end_matches(' ');
        word.is_empty() || (words(word).next() == Some(word) && is_long_name(word))
    };
    let end: usize = text.split_inclusive(' ').take_while(is_name).map(str::len).sum();
    if end == text.len() { ("", text) } else { (text[..end].trim(), &text[end..]) }
}

/// As in `8 by 2`, `Puzzle 4 x 4` and `Size: 4 x 3`. Otherwise `4 x 3` is a row with a gap.
fn states_size(label: &str, cells: &str) -> bool {
    let is_stated = |size: Size| size.width == size.height || label.to_lowercase().contains("size");
    let is_spelled_out = [" by ", "*"]
        .iter()
        .filter_map(|sign| cells.trim().split_once(sign))
        .any(|(width, height)| number(width).and(number(height)).is_some());
    is_spelled_out || (cells.contains(" x ") && cells.parse().is_ok_and(is_stated))
}

/// A spreadsheet's `A B C`, which would otherwise pass for tiles from 10.
fn are_column_letters(text: &str) -> bool {
    let is_letter = |(word, letter): (&str, char)| {
        word.parse().is_ok_and(|word: char| word.eq_ignore_ascii_case(&letter))
    };
    words(text).zip('a'..='z').all(is_letter) && words(text).count() > 1
}
