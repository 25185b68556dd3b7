//! Blur's cloth: a soft stain with a number on each cell, and drops as outlines in the gutters
//! between the cells. A sparse cloth starts plain, and is painted by the drops that are placed.

mod labels;
mod layout;
pub(crate) mod names;
mod outlines;
mod shading;
mod signs;

use layout::{ClothGrid, ClothLayout};
use ratatui::layout::Rect;
pub(crate) use shading::Shading;

use crate::Size;
use crate::blur::{self, Board, InkDrop};
use crate::tui::style::{Pen, Theme};
use crate::tui::widgets::{DrawContext, Target};

/// A cloth, and what is marked on it. Cells are given as column and row.
pub(crate) struct Cloth {
    pub size: Size,
    /// The number on each cell, in reading order. A faded cell has none.
    pub ink: Vec<Option<u32>>,
    /// Whether a cell with no number is plain cloth, and the colours come from the drops placed.
    pub is_sparse: bool,
    /// The largest number that a cell needs room for.
    pub most_ink: u32,
    pub shading: Shading,
    pub has_numbers: bool,
    /// Whether numbers are drawn large where there is room.
    pub large_digits: bool,
    /// Each of these drops has a sign at its centre.
    pub placed: Vec<InkDrop>,
    pub pencilled: Vec<InkDrop>,
    pub crossed: Vec<InkDrop>,
    /// Later ones lie on top.
    pub outlines: Vec<(InkDrop, Pen)>,
    /// Cells that are picked out, each by a character beside its number.
    pub marks: Vec<((usize, usize), char)>,
    /// Clean cells that are in a drop's way.
    pub blocked: Vec<(usize, usize)>,
    pub cursor: Option<(usize, usize)>,
    /// The cells to keep in sight, the last above all.
    pub focus: Vec<(usize, usize)>,
    /// A second cloth and its title, for a window with room to spare.
    pub inset: Option<(&'static str, Box<Cloth>)>,
}

impl Cloth {
    /// A stain with nothing marked on it.
    pub fn new(size: Size, ink: Vec<Option<u32>>) -> Self {
        Self {
            size,
            most_ink: ink.iter().flatten().copied().max().unwrap_or(0),
            ink,
            is_sparse: false,
            shading: Shading::Stain { drops: Vec::new(), lifting: None },
            has_numbers: true,
            large_digits: false,
            placed: Vec::new(),
            pencilled: Vec::new(),
            crossed: Vec::new(),
            outlines: Vec::new(),
            marks: Vec::new(),
            blocked: Vec::new(),
            cursor: None,
            focus: Vec::new(),
            inset: None,
        }
    }

    pub fn of(board: &Board) -> Self {
        Self { is_sparse: board.is_sparse(), ..Self::new(board.size(), board.cells().collect()) }
    }

    /// What is left of a board after some drops, with those drops as its inset unless they paint it.
    pub fn part_way(board: &Board, ink_left: Vec<Option<u32>>, drops: &[InkDrop]) -> Self {
        let so_far = Self {
            shading: Shading::Inks { drops: drops.to_vec(), progress: 1.0 },
            placed: drops.to_vec(),
            has_numbers: false,
            ..Self::new(board.size(), vec![Some(0); board.size().cells()])
        };
        Self {
            shading: Shading::Stain { drops: drops.to_vec(), lifting: None },
            inset: (!board.is_sparse()).then(|| ("The answer so far", Box::new(so_far))),
            ink: ink_left,
            ..Self::of(board)
        }
    }

    /// An answer falling again, as `progress` goes from 0 to 1. Each size has its own ink, but a
    /// sparse cloth stays as the player painted it.
    pub fn finished(board: &Board, drops: &[InkDrop], progress: f32, theme: &Theme) -> Self {
        let (size, stain) = (board.size(), Self::of(board));
        let placed = if progress < 1.0 { Vec::new() } else { drops.to_vec() };
        if board.is_sparse() {
            let fallen = progress * drops.len() as f32;
            let lifting = drops.get(fallen as usize).map(|&drop| (drop, fallen.fract()));
            let drops = drops.iter().copied().take(fallen as usize + 1).collect();
            return Self { shading: Shading::Stain { drops, lifting }, placed, ..stain };
        }
        // Without shades the inks make no picture, so the numbers stay.
        let has_numbers = !theme.has_shades();
        let ink =
            blur::paint(size, drops).into_iter().map(|ink| Some(if has_numbers { ink } else { 0 }));
        let cloth = Self::new(size, ink.collect());
        Self {
            most_ink: cloth.most_ink.max(stain.most_ink),
            shading: Shading::Inks { drops: drops.to_vec(), progress },
            has_numbers,
            placed,
            inset: Some(("The stain", Box::new(stain))),
            ..cloth
        }
    }

    /// Outlines a drop, and keeps it in sight.
    pub fn outline(&mut self, drop: InkDrop, pen: Pen) {
        self.outlines.push((drop, pen));
        self.focus.extend(drop.cells(self.size).map(|cell| self.size.xy(cell)));
    }

    /// Draws the cloth, and returns the place left for the panel.
    pub fn draw(&self, frame: &mut DrawContext, area: Rect) -> Rect {
        let ClothLayout { grid, panel, inset } = ClothLayout::new(frame, area, self);
        self.draw_on(frame, &grid);
        labels::draw_rulers(frame, &grid, self.cursor);
        for (x, y) in grid.cells() {
            frame.target(grid.cell_area(x, y), Target::Cell(self.size.cell(x, y)));
        }
        if let Some(((title, cloth), grid)) = self.inset.as_ref().zip(inset) {
            frame.text(grid.area.x, grid.area.y - 1, title, frame.theme.dim);
            cloth.draw_on(frame, &grid);
        }
        panel
    }

    /// Draws only the cloth, if all of it fits.
    pub fn draw_alone(&self, frame: &mut DrawContext, area: Rect) {
        if let Some(grid) = ClothGrid::filling(area, self) {
            self.draw_on(frame, &grid);
        }
    }

    fn draw_on(&self, frame: &mut DrawContext, grid: &ClothGrid) {
        let mut picture = shading::paint(frame.theme, grid, self);
        let has_large_digits = labels::draw_large_digits(frame, &mut picture, grid, self);
        picture.show(frame);
        outlines::draw(frame, &picture, grid, &self.outlines);
        labels::draw(frame, &picture, grid, self, has_large_digits);
    }
}
