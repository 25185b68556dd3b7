//! What one line is: cells, the start of a list, or words.
//!
//! Decoration comes off first. What is left is a title only if it could not be part of a board.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::row::{Row, SEPARATORS, number};
use crate::Size;

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];

/// This many numbers in a row are data, whatever words stand beside them.
const DATA_STREAK: usize = 3;
/// A title can hold a date and a time, which are six numbers. A line with more is data.
const MAX_NUMBERS_IN_TITLE: usize = 6;
/// Numbers that show a date. Only boards far wider than a title have such tiles.
const YEARS: RangeInclusive<u32> = 1900..=2100;
/// The fewest numbers that only a board would have, whatever stands between them.
pub(super) const NUMBERS_IN_BOARD: usize = 8;
/// The longest size, `128x128`. Anything longer is a board with `x` for its gap.
const MAX_SIZE_CHARS: usize = 7;

pub(super) enum Line<'a> {
    Blank,
    /// A horizontal line of a drawn table.
    Rule,
    /// From its first bracket on.
    List(&'a str),
    /// With the size that stood before them, as in `4x4:1,2,...`.
    Cells(&'a str, Option<Size>),
    /// With the part that would be a row, if the next line shows that it is one.
    Words(&'a str),
}

/// `after_row` is whether a row came just before, so that this is no place for a title.
pub(super) fn classify(line: &str, after_row: bool) -> Line<'_> {
    let text = without_marker(line);
    // R numbers the columns of a matrix as `[,1] [,2]`.
    if text.trim_start().starts_with("[,1]") {
        return Line::Rule;
    }
    if let Some((cells, size)) = reshaped(text) {
        return Line::Cells(cells, Some(size));
    }
    if let Some(list) = list_in(text) {
        return Line::List(list);
    }
    let text = without_note(text);
    let whole = cells_of(text);
    if whole.len() == 0 {
        return if text.contains(OPENERS) { Line::Words(text) } else { Line::Blank };
    }
    if whole.text().len() > 2 && whole.text().chars().all(|c| "-=+*~: ".contains(c)) {
        return Line::Rule;
    }
    if ends_in_size(&whole) && streak(text) < DATA_STREAK {
        return Line::Words("");
    }
    let labelled = text.rsplit_once([':', '=']).filter(|(label, _)| streak(label) < DATA_STREAK);
    if let Some((label, value)) = labelled {
        let size = label.rsplit(':').next().filter(|size| size.contains(['x', 'X']));
        let size = size.and_then(|size| size.parse().ok());
        let is_row = words(value).count() > 1 && words(value).all(is_plain);
        if is_row
            || (is_surely_data(text) && is_surely_data(value))
            || (size.is_some() && streak(value) > 0)
        {
            return Line::Cells(value, size);
        }
    }
    if let Some(count) = drop_count(text) {
        return Line::Cells(count, None);
    }
    if let Some((_, value)) = labelled.filter(|&(name, value)| is_setting(name, value)) {
        return Line::Words(value);
    }
    // In a table's row, a word before numbers is a bad cell and not a title.
    let is_table = whole.len() > 1 && text.contains(SEPARATORS) && !text.contains(", ");
    if is_surely_data(text) || is_hex(&whole) || !is_prose(&whole, !after_row && !is_table) {
        return Line::Cells(text, None);
    }
    Line::Words(labelled.map_or(text, |(_, value)| value))
}

/// Whether what passed for a title is shaped like the row below it, and so belongs to the board.
pub(super) fn is_row_above(title: &Row, below: &Row) -> bool {
    if let (Some(above), Some(below)) = (title.cells().next_back(), below.single()) {
        let is_run = |run: &str| run.len() >= 3 && is_digits_but_one(run) && !is_square_size(run);
        return above.len() == below.len() && is_run(above) && is_run(below) && !is_year(above);
    }
    let last = title.cells().rev().take_while(|cell| is_plain(cell)).count();
    // The names of columns differ, and the cells of a row need not.
    let is_repeated = title.len() > 2 && HashSet::<&str>::from_iter(title.cells()).len() == 1;
    (last > 1 && last == below.len())
        || (is_repeated && title.len() == below.len())
        || (title.len() > 2 && is_bad_row(title, below.len()))
}

/// Whether a title is names such as `a b c` or `V1 V2 V3`, which only a table's columns have.
pub(super) fn is_column_names(title: &Row) -> bool {
    let is_name = |cell: &str| {
        cell.starts_with(char::is_alphabetic)
            && (cell.len() == 1 || cell.ends_with(char::is_numeric))
    };
    title.len() > 2 && title.cells().all(is_name)
}

/// Whether these words are a row of `width` cells, of which one is wrong.
pub(super) fn is_bad_row(words: &Row, width: usize) -> bool {
    let plain = words.cells().filter(|cell| is_plain(cell)).count();
    words.len() == width && plain > 0 && plain + 1 == width
}

/// A row with nothing between its cells, and perhaps one typo.
fn is_digits_but_one(run: &str) -> bool {
    is_data(run) || run.chars().filter(char::is_ascii_digit).count() + 1 == run.len()
}

/// Drops a list's marker: `1.`, `2)`, `(3)`, `[4]`, `[5,]`, `•` or `>`.
fn without_marker(line: &str) -> &str {
    let text = line.trim_start_matches([' ', '>', '•']);
    let Some((marker, rest)) = text.split_once([' ', '\t']) else { return text };
    let digits = match marker.strip_prefix(OPENERS) {
        Some(inner) => inner.strip_suffix(CLOSERS).filter(|_| !rest.contains(OPENERS)),
        None => marker.strip_suffix(['.', ')']),
    };
    let is_marker =
        digits.is_some_and(|digits| digits.trim_end_matches(',').parse::<u32>().is_ok());
    // NumPy prints a row as `1. 2. 3.`
    let has_more = |next: &str| number(next).is_none() || !next.contains('.');
    if is_marker && words(rest).next().is_some_and(has_more) { rest } else { text }
}

/// Drops a closing remark in round brackets, such as `(6 moves)`, from a line of data.
fn without_note(text: &str) -> &str {
    match text.trim_end().strip_suffix(')').and_then(|text| text.rsplit_once('(')) {
        Some((data, note)) if is_surely_data(data) && !is_surely_data(note) => data,
        _ => text,
    }
}

/// The line from the bracket that opens its data, past any `puzzle = np.array` before that.
fn list_in(text: &str) -> Option<&str> {
    if text.trim_start().starts_with(OPENERS) {
        let is_heading = !text.contains(',')
            && !text.contains("null")
            && text.chars().filter(|c| c.is_alphabetic()).count() > 1;
        if !is_heading {
            return Some(text);
        }
    }
    let (mut depth, mut start) = (0usize, 0);
    let brackets = text.match_indices(|c| OPENERS.contains(&c) || CLOSERS.contains(&c));
    for (at, bracket) in brackets {
        if bracket.starts_with(OPENERS) {
            start = if depth == 0 { at } else { start };
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
            let is_value = || text[..start].trim_end().ends_with([':', '=', '-', '*']);
            if depth == 0 && streak(&text[start..at]) >= if is_value() { 2 } else { DATA_STREAK } {
                return (streak(&text[..start]) < DATA_STREAK).then_some(&text[start..]);
            }
        }
    }
    let goes_on = depth > 0 && words(&text[start..]).all(is_data);
    (goes_on && streak(&text[..start]) < DATA_STREAK).then_some(&text[start..])
}

/// The cells and shape of NumPy's `array([...]).reshape(height, width)`.
fn reshaped(text: &str) -> Option<(&str, Size)> {
    let (array, shape) = text.split_once(".reshape")?;
    let cells = array.split_once('[')?.1.split_once(']')?.0;
    let sides: Vec<usize> = words(shape).map(|side| side.parse().ok()).collect::<Option<_>>()?;
    let &[height, width] = &sides[..] else { return None };
    (!cells.contains('[')).then_some((cells, Size::new(width, height)))
}

/// As in `n = 3`.
fn is_setting(name: &str, value: &str) -> bool {
    name.trim().parse().is_ok_and(char::is_alphabetic) && value.trim().parse::<u8>().is_ok()
}

/// The number of `Drops: 3` or `3 drops`.
fn drop_count(text: &str) -> Option<&str> {
    let parts = text.split([' ', '\t', ':', '=', ',', ';']).filter(|part| !part.is_empty());
    let is_name = |word: &str| ["drop", "drops"].iter().any(|name| word.eq_ignore_ascii_case(name));
    match parts.take(3).collect::<Vec<_>>()[..] {
        [name, count] | [count, name] if is_name(name) && number(count).is_some() => Some(count),
        _ => None,
    }
}

fn cells_of(text: &str) -> Row {
    Row::split(0, &text.replace('/', " "))
}

/// What stands between separators and brackets. A `/` does not split, so a date is one word.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let splits =
        |c| c == ' ' || [&SEPARATORS[..], &OPENERS, &CLOSERS].iter().any(|set| set.contains(&c));
    text.split(splits).filter(|word| !word.is_empty() && *word != "/")
}

fn is_data(cell: &str) -> bool {
    let unsigned = cell.strip_prefix('-').unwrap_or(cell);
    unsigned.chars().all(|c| c.is_ascii_digit() || "._xX?".contains(c))
        || number(unsigned).is_some()
        || ["*", "null", "None"].contains(&cell)
}

fn is_year(cell: &str) -> bool {
    number(cell).is_some_and(|number| YEARS.contains(&number))
}

/// A number that is no year, or a mark for a gap or a faded cell.
fn is_plain(cell: &str) -> bool {
    is_data(cell) && !is_size(cell) && !is_year(cell)
}

/// The most numbers that stand together, with only gaps between them.
fn streak(text: &str) -> usize {
    let (mut longest, mut length) = (0, 0);
    for word in words(text) {
        length = if word.split('/').all(is_plain) {
            length + usize::from(word.contains(|c: char| c.is_ascii_digit() || c == '?'))
        } else {
            0
        };
        longest = longest.max(length);
    }
    longest
}

pub(super) fn is_surely_data(text: &str) -> bool {
    let numbers = || text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    streak(text) >= DATA_STREAK
        || (numbers().count() >= NUMBERS_IN_BOARD && !numbers().any(is_year) && !text.contains(':'))
        || spelled_boards(text).next().is_some()
}

/// The words that are whole boards. A seed only looks like one.
pub(super) fn spelled_boards(text: &str) -> impl Iterator<Item = &str> {
    let words =
        || words(text).flat_map(|word| word.split([':', '='])).filter(|word| !word.is_empty());
    let pairs = std::iter::once("").chain(words()).zip(words());
    let named = pairs.filter(|(before, _)| !before.trim_matches('-').eq_ignore_ascii_case("seed"));
    let unprefixed = named
        .map(|(_, word)| word.strip_prefix("0x").filter(|hex| hex.len() == 16).unwrap_or(word));
    unprefixed.filter(|word| is_spelled_board(word))
}

/// A 3×3 or 4×4 board with a character for each tile, as in `413726x58`. One may be wrong, missing
/// or extra.
pub(super) fn is_spelled_board(word: &str) -> bool {
    let characters = || word.chars().filter(|&c| c != '/').take(18);
    [9, 16].into_iter().any(|cells: usize| {
        let is_tile = |c: &char| c.is_digit(cells as u32) || "_xX".contains(*c);
        let tiles: HashSet<char> = characters().filter(is_tile).collect();
        characters().count().abs_diff(cells) <= 1 && tiles.len() + 1 >= cells
    })
}

/// Tiles from 10 written as `A` to `F`. A spreadsheet's column names are not, nor is `Face`.
fn is_hex(row: &Row) -> bool {
    let tiles = || row.cells().flat_map(str::chars);
    row.cells().all(|cell| [1, 4, 16].contains(&cell.len()))
        && tiles().count() >= 4
        && !(tiles().any(|c| matches!(c, 'a'..='f')) && tiles().any(|c| matches!(c, 'A'..='F')))
        && tiles().all(|c| c.is_ascii_hexdigit() || "_.xX".contains(c))
        && !tiles().zip("abcdef".chars()).all(|(c, name)| c.eq_ignore_ascii_case(&name))
}

fn is_size(cell: &str) -> bool {
    cell.len() <= MAX_SIZE_CHARS && cell.contains(['x', 'X']) && cell.parse::<Size>().is_ok()
}

/// As in `Puzzle 4 x 4` and `Size: 4 x 3`.
fn ends_in_size(row: &Row) -> bool {
    match row.cells().rev().take(3).collect::<Vec<_>>()[..] {
        [height, "x" | "X", width] if number(width).is_some() => {
            width == height || row.text().to_lowercase().contains("size")
        }
        _ => false,
    }
}

/// No row has a tile twice, so `3x3` is never one.
fn is_square_size(cell: &str) -> bool {
    is_size(cell) && cell.parse().is_ok_and(|size: Size| size.width == size.height)
}

/// Whether this reads as words, and not as numbers with a typo among them. The test is looser
/// where a title may stand.
fn is_prose(row: &Row, may_be_title: bool) -> bool {
    // An invalid byte is most likely a letter in a legacy encoding.
    let is_letter = |c: &char| c.is_alphabetic() || *c == char::REPLACEMENT_CHARACTER;
    let is_word = |cell: &str| {
        let letters = || cell.chars().filter(is_letter);
        !is_data(cell) && (letters().count() > 1 || letters().any(|c| !c.is_ascii()))
    };
    let numbers = row.cells().filter(|cell| is_data(cell)).count();
    match row.single() {
        Some(cell) if is_size(cell) => may_be_title || is_square_size(cell),
        Some(cell) if cell.len() > 2 && is_digits_but_one(cell) => {
            may_be_title
                && cell.len() == 3
                && cell.starts_with(char::is_alphabetic)
                && !is_data(cell)
        }
        _ if may_be_title && row.cells().next().is_some_and(is_word) => {
            numbers <= MAX_NUMBERS_IN_TITLE
        }
        _ => numbers == 0 || (row.cells().any(is_word) && 2 * numbers <= row.len()),
    }
}
