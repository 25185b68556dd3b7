//! A cell that the arrows move.

use crate::Size;
use crate::tui::keys::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub x: usize,
    pub y: usize,
    /// The board that it is on.
    pub size: Size,
}

impl Cursor {
    pub fn centred(size: Size) -> Self {
        Self { x: (size.width - 1) / 2, y: (size.height - 1) / 2, size }
    }

    pub fn cell(self) -> usize {
        self.size.cell(self.x, self.y)
    }

    pub fn xy(self) -> (usize, usize) {
        (self.x, self.y)
    }

    /// `None` if there is no such cell, as when a click was aimed at a larger board.
    pub fn on(self, cell: usize) -> Option<Self> {
        let (x, y) = self.size.xy(cell);
        (cell < self.size.cells()).then_some(Self { x, y, ..self })
    }

    /// Where an arrow takes it, if the command is one.
    pub fn after(self, command: Command) -> Option<Self> {
        let (dx, dy) = command.step()?;
        let reach = if command.is_far() { self.size.cells() as isize } else { 1 };
        let x = self.x.saturating_add_signed(dx * reach).min(self.size.width - 1);
        let y = self.y.saturating_add_signed(dy * reach).min(self.size.height - 1);
        Some(Self { x, y, ..self })
    }
}
