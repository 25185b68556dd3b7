//! Awkward inputs for the readers' tests, and a check that no damaged one loses a line.

use std::io::{self, Read};

use proptest::prelude::*;

/// Lines that could be data, whatever board they stand in.
const EXTRA_LINES: [&str; 10] =
    ["1", "3", "100", "3 3", "0 1 0", "1-1-1", "- - -", "six 7 8", "NaN NaN NaN", "O l O"];
const BAD_CELLS: [&str; 9] = ["", "1 1", "O", "oops", "n/a", "#N/A", "1.5", "-", "7:"];

/// One line added, removed or garbled. The numbers choose the kind, the line and the detail.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Damage(u8, usize, usize);

/// A writer that waits for an answer. To read from it would hang.
pub(crate) struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits for another line");
    }
}

/// A board as the test counts it.
pub(crate) struct Counted {
    /// With any number of drops.
    pub numbers: usize,
    pub sides: [usize; 2],
}

impl Damage {
    pub fn any() -> impl Strategy<Value = Self> {
        (0..5u8, 0..1000usize, 0..1000usize)
            .prop_map(|(kind, line, detail)| Self(kind, line, detail))
    }

    pub fn apply(self, text: &str) -> String {
        let Self(kind, line, detail) = self;
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        let (place, line) = (line % (lines.len() + 1), line % lines.len());
        match kind {
            0 => lines.insert(place, EXTRA_LINES[detail % EXTRA_LINES.len()].into()),
            1 => lines.insert(place, lines[detail % lines.len()].clone()),
            2 => drop(lines.remove(line)),
            3 => lines[line] = lines[line].replace(' ', "-"),
            _ => {
                let mut cells: Vec<&str> = lines[line].split(' ').collect();
                let cell = detail % cells.len();
                cells[cell] = BAD_CELLS[detail / 10 % BAD_CELLS.len()];
                lines[line] = cells.join(" ");
            }
        }
        lines.join("\n")
    }
}

/// Whether the boards use up every line that has a digit or several cells, other than headings that
/// are true. A word at the start of a line may be a label.
pub(crate) fn accounts_for(text: &str, boards: &[Counted]) -> bool {
    let cells = |line: &'_ str| {
        let cells = line.split([' ', '/']).filter(|cell| !cell.is_empty()).map(String::from);
        let is_label = |cell: &String| ["oops", "six", "7:"].contains(&&**cell);
        cells.skip_while(is_label).collect::<Vec<_>>()
    };
    let is_data = |line: &&str| line.contains(|c: char| c.is_ascii_digit() || c == ' ');
    let lines: Vec<_> = text.lines().filter(is_data).map(cells).collect();
    let is_count = |line: &Vec<String>| *line == [boards.len().to_string()];
    matches(&lines, boards) || (lines.first().is_some_and(is_count) && matches(&lines[1..], boards))
}

fn matches(lines: &[Vec<String>], boards: &[Counted]) -> bool {
    let Some((Counted { numbers, sides }, later)) = boards.split_first() else {
        return lines.iter().all(Vec::is_empty);
    };
    let [width, height] = sides.map(|side| side.to_string());
    let is_heading = |line: &[String]| match line {
        [side] => *side == width && width == height,
        [a, b] => [[a, b], [b, a]].contains(&[&width, &height]),
        _ => false,
    };
    // The board takes the first lines, of which one near the top may be a heading.
    (1..=lines.len()).any(|end| {
        let total: usize = lines[..end].iter().map(Vec::len).sum();
        let mut headings = lines[..end].iter().take(2).filter(|line| is_heading(line));
        (total == *numbers || headings.any(|line| total == numbers + line.len()))
            && matches(&lines[end..], later)
    })
}
