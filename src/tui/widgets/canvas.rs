//! Square pixels: two to a terminal cell, one above the other.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

pub(crate) struct Canvas {
    area: Rect,
    pixels: Vec<Option<Color>>,
}

impl Canvas {
    pub fn new(area: Rect) -> Self {
        Self { area, pixels: vec![None; 2 * area.area() as usize] }
    }

    /// Pixels count from the area's corner. Those outside it are left out.
    pub fn set(&mut self, x: i32, y: i32, color: Color) {
        let (width, height) = (i32::from(self.area.width), 2 * i32::from(self.area.height));
        if (0..width).contains(&x) && (0..height).contains(&y) {
            self.pixels[(y * width + x) as usize] = Some(color);
        }
    }

    pub fn fill(&mut self, (x, y): (i32, i32), (width, height): (i32, i32), color: Color) {
        for row in y..y + height {
            for column in x..x + width {
                self.set(column, row, color);
            }
        }
    }

    /// What was never set keeps the background that it lies on.
    pub fn show(self, buffer: &mut Buffer) {
        let width = usize::from(self.area.width);
        for position in self.area.intersection(buffer.area).positions() {
            let upper = 2 * usize::from(position.y - self.area.y) * width
                + usize::from(position.x - self.area.x);
            let cell = &mut buffer[position];
            let [top, bottom] =
                [upper, upper + width].map(|pixel| self.pixels[pixel].unwrap_or(cell.bg));
            // The lower block is the one that most fonts draw without a seam.
            if top == bottom { cell.set_char(' ') } else { cell.set_char('▄').set_fg(bottom) }
                .set_bg(top);
        }
    }
}
