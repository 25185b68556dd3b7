//! Which words are numbers and which are names, and so whether some text could be part of a board.

use std::collections::HashSet;

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];
/// What can enclose an empty cell. Spaces cannot.
pub(super) const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// What people and programs write where a cell has no number. Each puzzle accepts some of them.
const MARKS: [&str; 13] =
    ["_", "__", ".", "x", "?", "*", "-1", "null", "none", "nan", "na", "n/a", "inf"];
/// This many numbers together are data, whatever words stand beside them.
const NUMBERS_IN_ROW: usize = 3;
/// This many numbers anywhere are data. A date with a time has fewer.
const NUMBERS_IN_BOARD: usize = 8;

/// A whole number, also as a spreadsheet writes it: `7.0` or `7E+00`. One too large to hold
/// saturates.
pub(crate) fn number(cell: &str) -> Option<u32> {
    if !cell.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let as_float =
        || cell.parse::<f64>().ok().filter(|value| value.is_infinite() || value.fract() == 0.0);
    cell.parse().ok().or_else(|| as_float().map(|value| value as u32))
}

/// What stands between spaces, separators and brackets. A date or a time is one word.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let splits =
        |c| c == ' ' || SEPARATORS.contains(&c) || OPENERS.contains(&c) || CLOSERS.contains(&c);
    text.split(splits)
        .map(|word| word.trim_matches([':', '=', '/']))
        .filter(|word| !word.is_empty())
}

/// Whether it is a number, or stands in for one.
pub(super) fn is_cell(word: &str) -> bool {
    number(word).is_some() || MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(word))
}

/// Whether it is mostly letters, and not tiles from 10 written as `A` to `F`.
pub(crate) fn is_name(word: &str) -> bool {
    // An invalid byte is most likely a letter in a legacy encoding.
    let starts_with_letter = word.starts_with(|c: char| c.is_alphabetic() || c == '\u{fffd}');
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    let digits = word.chars().filter(char::is_ascii_digit).count();
    let is_one_case = !word.contains(char::is_lowercase) || !word.contains(char::is_uppercase);
    let is_hex = word.chars().all(|c| c.is_ascii_hexdigit() || "_.xX/".contains(c));
    letters + usize::from(starts_with_letter) > digits && !is_cell(word) && !(is_hex && is_one_case)
}

/// A name that could not be one mistyped cell.
pub(super) fn is_long_name(word: &str) -> bool {
    word.len() > 1 && is_name(word)
}

/// Whether the text is words, so that any numbers in it are not part of a board.
pub(super) fn is_prose(text: &str) -> bool {
    if !text.contains(|c: char| c.is_alphabetic() || c == '\u{fffd}') || is_surely_data(text) {
        return false;
    }
    let names = words(text).filter(|word| is_name(word)).count();
    let cells = words(text).filter(|word| word.split('/').all(is_cell) || is_cell(word)).count();
    let (all, different) = (words(text).count(), HashSet::<&str>::from_iter(words(text)).len());
    if words(text).any(is_long_name) {
        return (names >= cells || names > 1) && (different > 1 || all == 1);
    }
    // Single letters name columns if they all differ.
    names > 0 && different == all && !text.contains(|c: char| c.is_ascii_digit())
}

/// Whether the text has numbers that no title would.
pub(super) fn is_surely_data(text: &str) -> bool {
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    has_row(text) || numbers.count() >= NUMBERS_IN_BOARD || words(text).any(is_spelled_board)
}

/// Whether the text has enough numbers together for a row of a board.
pub(super) fn has_row(text: &str) -> bool {
    let mut together = 0;
    words(text).any(|word| {
        if word.split('/').all(|part| number(part).is_some()) {
            together += 1;
        } else if !is_cell(word) {
            together = 0;
        }
        together == NUMBERS_IN_ROW
    })
}

/// A 3×3 or 4×4 board with a character for each tile, as in `413726x58`. One may be wrong, missing
/// or extra.
pub(super) fn is_spelled_board(word: &str) -> bool {
    let characters = || word.chars().filter(|&c| c != '/').take(18);
    [9, 16].into_iter().any(|cells: usize| {
        let tiles = characters().filter(|c| c.is_digit(cells as u32) || "_xX".contains(*c));
        characters().count().abs_diff(cells) <= 1
            && HashSet::<char>::from_iter(tiles).len() + 1 >= cells
    })
}

/// Whether a field of a table is a whole Slide board, which may have commas and brackets.
pub(super) fn holds_board(field: &str) -> bool {
    let is_edge = |c| c == ' ' || OPENERS.contains(&c) || CLOSERS.contains(&c);
    field.len() >= "1 2/3 0".len()
        && is_whole_board(
            &field
                .trim_matches(is_edge)
                .replace(CLOSERS, "/")
                .replace(OPENERS, " ")
                .replace(',', " "),
        )
}

/// Whether the text is a whole Slide board with spaces between its tiles or nothing, give or take
/// one mistake.
pub(super) fn is_whole_board(text: &str) -> bool {
    let text = text.trim();
    if !text.contains(' ') {
        return is_spelled_board(text);
    }
    let cells = || text.split([' ', '/']).filter(|cell| !cell.is_empty());
    let fewest = if text.contains('/') { 4 } else { NUMBERS_IN_BOARD };
    let different = HashSet::<&str>::from_iter(cells().filter(|cell| is_cell(cell))).len();
    cells().count() >= fewest && different + 1 >= cells().count()
}
