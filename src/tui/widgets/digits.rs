//! Large digits, in pixels.

use ratatui::style::Color;

use super::canvas::Canvas;

/// The ten digits side by side, a space between them.
type Font = &'static [&'static str];

const SMALL: Font = &[
    "### .#. ### ### #.# ### ### ### ### ###",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
    "#.# .#. ### .## ### ### ### ..# ### ###",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#",
    "### ### ### ### ..# ### ### ..# ### ###",
];

const LARGE: Font = &[
    ".##. ..#. .##. ###. #..# #### .##. #### .##. .##.",
    "#..# .##. #..# ...# #..# #... #... ...# #..# #..#",
    "#..# ..#. ...# ...# #..# ###. ###. ...# #..# #..#",
    "#..# ..#. ..#. .##. #### ...# #..# ..#. .##. .###",
    "#..# ..#. .#.. ...# ...# ...# #..# ..#. #..# ...#",
    "#..# ..#. #... ...# ...# #..# #..# .#.. #..# ...#",
    ".##. .### #### ###. ...# .##. .##. .#.. .##. .##.",
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Digits {
    font: Font,
    scale: i32,
}

impl Digits {
    /// The largest that leave room round `count` of them on a face of this size.
    pub fn fitting(count: usize, (width, height): (i32, i32)) -> Option<Self> {
        let sizes = [(LARGE, 3), (LARGE, 2), (LARGE, 1), (SMALL, 1)]
            .map(|(font, scale)| Self { font, scale });
        sizes.into_iter().find(|digits| {
            let (wide, high) = digits.size(count);
            wide + 4 * digits.scale <= width && 5 * high <= 3 * height
        })
    }

    /// The columns from one digit to the next.
    fn pitch(self) -> usize {
        (self.font[0].len() + 1) / 10
    }

    fn size(self, count: usize) -> (i32, i32) {
        (((count * self.pitch()) as i32 - 1) * self.scale, self.font.len() as i32 * self.scale)
    }

    /// Draws a number in the middle of a face.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        number: u16,
        (x, y): (i32, i32),
        (width, height): (i32, i32),
        color: Color,
    ) {
        let text = number.to_string();
        let (wide, high) = self.size(text.len());
        let (left, top) = (x + (width - wide) / 2, y + (height - high + 1) / 2);
        for (place, digit) in text.bytes().enumerate() {
            for (row, pixels) in (0..).zip(self.font) {
                let pixels = pixels
                    .bytes()
                    .skip(usize::from(digit - b'0') * self.pitch())
                    .take(self.pitch());
                for (column, _) in pixels.enumerate().filter(|&(_, pixel)| pixel == b'#') {
                    let column = (place * self.pitch() + column) as i32;
                    canvas.fill(
                        (left + column * self.scale, top + row * self.scale),
                        (self.scale, self.scale),
                        color,
                    );
                }
            }
        }
    }
}

/// A clock such as `1:02.5` as three lines of block characters.
pub(crate) fn large_clock(text: &str) -> Vec<String> {
    let row = |y: usize| -> Vec<bool> {
        let pixels = text.chars().flat_map(|symbol| match symbol.to_digit(10) {
            Some(digit) => SMALL
                .get(y)
                .map_or("...", |row| &row[4 * digit as usize..][..3])
                .chars()
                .chain(['.']),
            None if [(':', 1), (':', 3), ('.', 4)].contains(&(symbol, y)) => {
                "#".chars().chain(['.'])
            }
            None => ".".chars().chain(['.']),
        });
        pixels.map(|pixel| pixel == '#').collect()
    };
    let block = |(upper, lower): (bool, bool)| {
        [[' ', '▄'], ['▀', '█']][usize::from(upper)][usize::from(lower)]
    };
    (0..SMALL.len())
        .step_by(2)
        .map(|y| row(y).into_iter().zip(row(y + 1)).map(block).collect())
        .collect()
}
