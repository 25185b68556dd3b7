//! Where the cloth goes: as large as fits, then with no gutters between rows, then scrolled.

use std::ops::Range;

use ratatui::layout::{Constraint, Position, Rect};

use super::Cloth;
use crate::Size;
use crate::tui::widgets::{DrawContext, saturating_u16};

/// The room for the rows' numbers.
pub(super) const RULER_WIDTH: u16 = 3;
/// The room between the cloth and the panel.
const GAP: u16 = 2;
/// The least width of the panel, the least that a cloth may leave it by growing, and the most.
const NARROW_PANEL: u16 = 28;
const USUAL_PANEL: u16 = 32;
const WIDE_PANEL: u16 = 52;
/// The least height of a panel under the cloth, and the least that a cloth may leave it by growing.
const SHORT_PANEL: u16 = 12;
const TALL_PANEL: u16 = 15;
/// The lines that the panel keeps above an inset.
const PANEL_HEIGHT: u16 = 20;
/// In a window narrower than this, the panel goes under the cloth.
const SIDE_PANEL_MIN_WIDTH: u16 = 56;
const TALLEST_CELL: u16 = 7;

/// The columns and rows from one cell to the next, any gutter included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClothPitch {
    pub width: u16,
    /// With 1, there are no gutters between rows.
    pub height: u16,
    gutters: Gutters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gutters {
    All,
    /// There is none above the first row or below the last.
    Inner,
    /// The cells are tiles of flat colour that touch, and outlines run just inside their edges.
    None,
}

impl ClothPitch {
    /// Square cells with room for a number of this many digits and a mark.
    fn square(height: u16, digits: u16) -> Self {
        Self { width: (2 * height).max(digits + 2), height, gutters: Gutters::All }
    }

    /// The tiles that a cloth may have, largest first. Only an odd height has a middle line.
    fn tiles(cloth: &Cloth) -> impl Iterator<Item = Self> {
        let digits = saturating_u16(cloth.most_ink.to_string().len());
        let sizes = [(14, 7), (10, 5), (9, 5), (8, 4), (6, 3), (5, 3)].into_iter();
        let suit = sizes.filter(move |&(width, _)| cloth.is_sparse && width >= digits + 4);
        suit.map(|(width, height)| Self { width, height, gutters: Gutters::None })
    }

    pub fn has_tiles(self) -> bool {
        self.gutters == Gutters::None
    }

    fn extent(self, cells: Size) -> (u16, u16) {
        let columns = saturating_u16(cells.width) * self.width;
        let rows = saturating_u16(cells.height) * self.height;
        match (self.height, self.gutters) {
            (_, Gutters::None) => (columns, rows),
            (1, _) => (columns + 1, rows),
            (_, Gutters::All) => (columns + 1, rows + 1),
            (_, Gutters::Inner) => (columns + 1, rows - 1),
        }
    }

    fn fits(self, cells: Size, (width, height): (u16, u16)) -> bool {
        let extent = self.extent(cells);
        extent.0 <= width && extent.1 <= height
    }
}

/// The part of a cloth that is on screen.
pub(super) struct ClothGrid {
    pub size: Size,
    pub pitch: ClothPitch,
    /// The cloth without its rulers.
    pub area: Rect,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl ClothGrid {
    /// The whole cloth with no rulers, as large as fits in the middle of `area`.
    pub fn filling(area: Rect, cloth: &Cloth) -> Option<Self> {
        let (size, digits) = (cloth.size, saturating_u16(cloth.most_ink.to_string().len()));
        let flat = [digits + 2, digits + 1].map(|width| ClothPitch {
            width,
            height: 1,
            gutters: Gutters::Inner,
        });
        let squares = (2..=TALLEST_CELL).rev().map(|height| ClothPitch::square(height, digits));
        let mut pitches = ClothPitch::tiles(cloth).chain(squares).chain(flat);
        let pitch = pitches.find(|pitch| pitch.fits(size, (area.width, area.height)))?;
        let (width, height) = pitch.extent(size);
        let area = area.centered(Constraint::Length(width), Constraint::Length(height));
        Some(Self { size, pitch, area, columns: 0..size.width, rows: 0..size.height })
    }

    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.clone().flat_map(move |y| self.columns.clone().map(move |x| (x, y)))
    }

    /// Where the gutters left of and above a cell meet. The cell may be out of sight. With no
    /// gutters between rows, it is on the row above. Of a tile, it is the first place.
    pub fn corner(&self, x: isize, y: isize) -> (i32, i32) {
        let along =
            |at: isize, first: usize, pitch: u16| (at - first as isize) as i32 * i32::from(pitch);
        let top = i32::from(self.area.y) - i32::from(self.pitch.gutters == Gutters::Inner);
        (
            i32::from(self.area.x) + along(x, self.columns.start, self.pitch.width),
            top + along(y, self.rows.start, self.pitch.height),
        )
    }

    /// A cell on screen, without its gutters or the sides of its tile.
    pub fn inside(&self, x: usize, y: usize) -> Rect {
        let (left, top) = self.corner(x as isize, y as isize);
        if self.pitch.has_tiles() {
            return Rect::new(left as u16 + 1, top as u16, self.pitch.width - 2, self.pitch.height);
        }
        Rect::new(
            (left + 1) as u16,
            (top + 1) as u16,
            self.pitch.width - 1,
            (self.pitch.height - 1).max(1),
        )
    }

    /// A cell on screen, with the gutters right of it and below.
    pub fn cell_area(&self, x: usize, y: usize) -> Rect {
        let inside = self.inside(x, y);
        let left = inside.x - u16::from(self.pitch.has_tiles());
        Rect::new(left, inside.y, self.pitch.width, self.pitch.height).intersection(self.area)
    }

    /// Where a cell's number goes.
    pub fn middle(&self, x: usize, y: usize) -> Position {
        let inside = self.inside(x, y);
        Position::new(inside.x + inside.width / 2, inside.y + (inside.height - 1) / 2)
    }

    /// A place as a position, if it is on the cloth.
    pub fn clip(&self, (x, y): (i32, i32)) -> Option<Position> {
        Some(Position::new(x.try_into().ok()?, y.try_into().ok()?))
            .filter(|&position| self.area.contains(position))
    }
}

pub(super) struct ClothLayout {
    pub grid: ClothGrid,
    pub panel: Rect,
    /// It has a free line above it, for its title.
    pub inset: Option<ClothGrid>,
}

impl ClothLayout {
    pub fn new(frame: &mut DrawContext, area: Rect, cloth: &Cloth) -> Self {
        let size = cloth.size;
        let is_beside = area.width >= SIDE_PANEL_MIN_WIDTH;
        let room = |panel_width: u16, panel_height: u16| {
            if is_beside {
                (area.width.saturating_sub(RULER_WIDTH + GAP + panel_width), area.height - 1)
            } else {
                (area.width - RULER_WIDTH, area.height - 1 - panel_height)
            }
        };
        let short_panel = SHORT_PANEL.min(area.height * 2 / 5);
        let most_room = room(NARROW_PANEL, short_panel);
        let usual_room = room(USUAL_PANEL, TALL_PANEL.min(area.height * 4 / 9));
        let digits = saturating_u16(cloth.most_ink.to_string().len());
        let usual = ClothPitch::square(2, digits);
        let narrowest = ClothPitch { width: digits.max(2) + 1, height: 1, gutters: Gutters::Inner };
        let smaller = [
            usual,
            ClothPitch { gutters: Gutters::Inner, ..usual },
            ClothPitch { width: usual.width, ..narrowest },
        ];
        let squares = (3..=TALLEST_CELL).rev().map(|height| ClothPitch::square(height, digits));
        let mut smaller = ClothPitch::tiles(cloth).last().into_iter().chain(smaller);
        let pitch = ClothPitch::tiles(cloth)
            .chain(squares)
            .find(|pitch| pitch.fits(size, usual_room))
            .or_else(|| smaller.find(|pitch| pitch.fits(size, most_room)))
            .unwrap_or(narrowest);

        let (across, down) = if pitch.fits(size, most_room) {
            (size.width, size.height)
        } else {
            // A scrolled cloth leaves the panel its usual width, and a line for the arrow below.
            let (width, height) = room(USUAL_PANEL.min(area.width / 2), short_panel);
            (usize::from(width.saturating_sub(1) / pitch.width), usize::from(height - 1))
        };
        let (left, top) = frame.scroll.corner;
        let columns = scroll(left, across, size.width, cloth.focus.iter().map(|&(x, _)| x));
        let rows = scroll(top, down, size.height, cloth.focus.iter().map(|&(_, y)| y));
        frame.scroll.corner = (columns.start, rows.start);
        let (width, height) = pitch.extent(Size::new(columns.len(), rows.len()));
        let grid = |corner: Position| ClothGrid {
            size,
            pitch,
            area: Rect::new(corner.x + RULER_WIDTH, corner.y + 1, width, height),
            columns: columns.clone(),
            rows: rows.clone(),
        };
        let (width, height) = (RULER_WIDTH + width, 1 + height);
        if !is_beside {
            let grid = grid(area.centered_horizontally(Constraint::Length(width)).as_position());
            // The line below is for an arrow, or for keeping the words clear of tiles.
            let gap = u16::from(rows.len() < size.height || pitch.has_tiles());
            let top = (grid.area.bottom() + gap).min(area.bottom());
            return Self {
                grid,
                panel: Rect::new(area.x + 1, top, area.width - 2, area.bottom() - top),
                inset: None,
            };
        }

        let spare = area.width.saturating_sub(width + GAP);
        let gap = GAP + spare.saturating_sub(USUAL_PANEL).min(12) / 4;
        let side =
            (area.width.saturating_sub(width + gap), area.height.saturating_sub(PANEL_HEIGHT + 1));
        let inset = [3, 2].map(|height| ClothPitch::square(height, 1)).into_iter().find(|inset| {
            cloth.inset.is_some() && inset.height < pitch.height && inset.fits(size, side)
        });
        let inset_extent = inset.map_or((0, 0), |inset| inset.extent(size));
        // A panel that has its usual width keeps clear of the window's edge.
        let wanted = WIDE_PANEL.min(area.width * 2 / 5).min(side.0.saturating_sub(1));
        let panel_width = side.0.min(wanted.max(USUAL_PANEL));
        let whole = area.centered(
            Constraint::Length(width + gap + panel_width.max(inset_extent.0) + 1),
            Constraint::Length(height.max(PANEL_HEIGHT + 1 + inset_extent.1)),
        );
        let grid = grid(whole.centered_vertically(Constraint::Length(height)).as_position());
        let left = grid.area.right() + gap;
        let inset = inset.map(|pitch| ClothGrid {
            size,
            pitch,
            area: Rect::new(left, whole.bottom() - inset_extent.1, inset_extent.0, inset_extent.1),
            columns: 0..size.width,
            rows: 0..size.height,
        });
        let bottom = inset.as_ref().map_or(area.bottom(), |inset| inset.area.y - 1);
        Self { grid, panel: Rect::new(left, whole.y + 1, panel_width, bottom - whole.y - 1), inset }
    }
}

/// `shown` of `all` places, moved from `first` no further than brings each of `focus` into sight.
fn scroll(
    first: usize,
    shown: usize,
    all: usize,
    focus: impl Iterator<Item = usize>,
) -> Range<usize> {
    let shown = shown.clamp(1, all);
    let first = focus
        .fold(first, |first, at| first.clamp((at + 1).saturating_sub(shown), at))
        .min(all - shown);
    first..first + shown
}
