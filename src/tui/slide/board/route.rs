//! The gap's route over a Slide board: a line from cell to cell, with the key for each step.

use ratatui::style::Color;

use crate::slide::{Board, Move};
use crate::store::Arrows;
use crate::tui::widgets::canvas::Canvas;
use crate::tui::widgets::grid::Grid;
use crate::tui::widgets::{DrawContext, figures};

/// One move: the gap goes `from` one cell `to` the next, as a tile slides the other way.
struct Step {
    from: usize,
    to: usize,
    slide: Move,
}

pub(super) struct Route(Vec<Step>);

impl Route {
    /// The steps that are in sight, up to the first that is not.
    pub fn new(board: &Board, moves: &[Move], grid: &Grid) -> Self {
        let mut board = board.clone();
        let steps = moves.iter().map_while(|&slide| {
            let from = board.gap();
            board.slide(slide)?;
            (grid.shows(from) && grid.shows(board.gap())).then(|| Step {
                from,
                to: board.gap(),
                slide,
            })
        });
        Self(steps.collect())
    }

    /// `centre` gives the middle pixel of a cell.
    pub fn draw_line(
        &self,
        canvas: &mut Canvas,
        centre: impl Fn(usize) -> (i32, i32),
        color: Color,
    ) {
        for step in &self.0 {
            let (left, top) = centre(step.from.min(step.to));
            let (right, bottom) = centre(step.from.max(step.to));
            canvas.fill((left, top), (right - left + 1, bottom - top + 1), color);
        }
    }

    /// Puts each step's key on the edge that it crosses. Where the route crosses an edge twice, the
    /// earlier step shows. Steps have no numbers, which would be taken for those of tiles.
    pub fn draw_labels(&self, frame: &mut DrawContext, grid: &Grid, arrows: Arrows) {
        for step in self.0.iter().rev() {
            let cell = grid.rect(step.from.min(step.to));
            let (x, y) = match step.slide {
                Move::Left | Move::Right => (cell.right() - 1, cell.y + (cell.height - 1) / 2),
                Move::Up | Move::Down => {
                    let is_edge_in_next_row = cell.height % 2 == 1 && frame.theme.has_pixels();
                    (
                        cell.x + (cell.width - 1) / 2,
                        cell.bottom() - 1 + u16::from(is_edge_in_next_row),
                    )
                }
            };
            let key = if arrows == Arrows::Gap { step.slide.opposite() } else { step.slide };
            frame.text(x, y, figures::arrow(key), frame.theme.selected);
        }
    }
}
