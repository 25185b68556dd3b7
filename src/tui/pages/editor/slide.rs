//! Changing a Slide board: by sliding, which keeps it solvable, or by swapping any two cells.

use ratatui::layout::Rect;

use super::Cursor;
use crate::game::editor::{Draft, swap_cells};
use crate::slide::Board;
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::widgets::{DrawContext, Panel, SlideBoard};

#[derive(Default)]
pub(super) struct SlideTools {
    is_swapping: bool,
    /// The first cell of a swap, and the board that it was picked on.
    picked: Option<(usize, Board)>,
}

impl SlideTools {
    /// Says whether the command was used.
    pub fn handle(
        &mut self,
        command: Command,
        board: &Board,
        cursor: Cursor,
        context: &mut Context,
    ) -> bool {
        match command {
            Command::Tool => *self = Self { is_swapping: !self.is_swapping, picked: None },
            Command::Place | Command::Confirm if self.is_swapping => {
                self.pick(board, cursor.cell(), context)
            }
            Command::Back if self.picked_on(board).is_some() => self.picked = None,
            Command::Mend => match board.check_solvable() {
                Ok(()) => context.info("This board can be solved as it is."),
                Err(reason) => {
                    let (a, b) = reason.swap;
                    change(swap_cells(board, board.cell_of(a), board.cell_of(b)), context);
                }
            },
            _ => {
                let direction = command.tile_move(context.appearance.settings.arrows);
                let Some(direction) = direction.filter(|_| !self.is_swapping) else { return false };
                let mut board = board.clone();
                while board.slide(direction).is_some() && command.is_far() {}
                change(board, context);
            }
        }
        true
    }

    /// Picks a cell to swap, or slides every tile from it to the gap.
    pub fn click(&mut self, board: &Board, cell: usize, context: &mut Context) {
        if self.is_swapping {
            return self.pick(board, cell, context);
        }
        if let Some(direction) = board.way_to_gap(cell) {
            let mut board = board.clone();
            while board.gap() != cell && board.slide(direction).is_some() {}
            change(board, context);
        }
    }

    /// The picked cell, unless the board has changed since.
    fn picked_on(&self, board: &Board) -> Option<usize> {
        self.picked.as_ref().filter(|(_, picked_on)| picked_on == board).map(|&(cell, _)| cell)
    }

    fn pick(&mut self, board: &Board, cell: usize, context: &mut Context) {
        match self.picked_on(board) {
            Some(first) => {
                self.picked = None;
                change(swap_cells(board, first, cell), context);
            }
            None => self.picked = Some((cell, board.clone())),
        }
    }

    /// Draws the board, and returns the place left for the panel.
    pub fn draw(
        &self,
        frame: &mut DrawContext,
        area: Rect,
        board: &Board,
        cursor: Cursor,
        context: &Context,
    ) -> Rect {
        let lit = board.tiles()[self.picked_on(board).unwrap_or(cursor.cell())];
        let view = SlideBoard {
            aim: self.is_swapping.then_some((lit, cursor.cell())),
            focus: self.is_swapping.then_some(cursor.cell()),
            ..SlideBoard::new(board, context.appearance.tile_options())
        };
        view.draw(frame, area).panel
    }

    pub fn write_tools(&self, panel: &mut Panel, board: &Board) {
        if !self.is_swapping {
            panel.plain(&format!("{} slide the tiles.", panel.keymap.labels(Command::ARROWS)));
            return panel.keys(&[(Command::Tool, "swap them instead")]);
        }
        match self.picked_on(board).map(|cell| board.tiles()[cell]) {
            None => {
                panel.plain("Move ○ to a tile to swap.");
                panel.keys(&[(Command::Place, "pick"), (Command::Tool, "slide instead")]);
            }
            Some(tile) => {
                let name = if tile == 0 { "the gap".into() } else { format!("tile {tile}") };
                panel.plain(&format!("Move ○ to where {name} is to go."));
                panel.keys(&[(Command::Place, "swap"), (Command::Back, "cancel")]);
            }
        }
    }
}

fn change(board: Board, context: &mut Context) {
    context.editor_mut().change(Draft::Slide(board));
}
