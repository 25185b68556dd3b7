//! The tiles.

mod plain;
mod route;
mod solid;
mod tile;

use crate::tui::context::Appearance;
use std::time::Duration;

use plain::{draw_boxed, draw_compact};
use ratatui::layout::Rect;
use route::Route;
use tile::Tile;

use crate::Size;
use crate::slide::{Board, MAX_STRETCH, Move};
use crate::store::{Arrows, TileColors, TileSize};
use crate::tui::style::{Paint, Picture, Theme, TileLook};
use crate::tui::widgets::figures::arrow;
use crate::tui::widgets::grid::{BoardLayout, Grid, Pitch};
use crate::tui::widgets::{DrawContext, saturating_u16};

/// On lower tiles a route's labels would hide the numbers.
const MIN_ROUTE_HEIGHT: u16 = 3;

/// A tile on its way from one cell to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glide {
    pub from: usize,
    pub to: usize,
    pub since: Duration,
}

impl Glide {
    pub const TIME: Duration = Duration::from_millis(70);
}

/// How the player wants tiles drawn.
#[derive(Clone, Copy)]
pub(crate) struct TileOptions<'a> {
    pub colors: TileColors,
    pub arrows: Arrows,
    pub size: TileSize,
    pub dims_home: bool,
    pub large_digits: bool,
    pub picture: Option<&'a Picture>,
    /// For each cell of the goal, whether its tile needs its number to be told from another.
    pub lookalikes: &'a [bool],
    /// See [`Appearance::are_tiles_flipped`].
    pub is_flipped: bool,
}

impl<'a> TileOptions<'a> {
    pub fn new(appearance: &'a Appearance) -> Self {
        let settings = &appearance.settings;
        Self {
            colors: settings.tile_colors,
            arrows: settings.arrows,
            lookalikes: &[],
            size: settings.tile_size,
            dims_home: settings.dim_home,
            large_digits: settings.large_digits,
            picture: appearance.picture().filter(|_| appearance.theme.has_pictures()),
            is_flipped: appearance.are_tiles_flipped,
        }
    }

    /// The colours of the tile that belongs on `home`.
    pub fn paint(&self, theme: &Theme, size: Size, home: usize, look: TileLook) -> Paint {
        let (x, y) = size.xy(home);
        match self.colors {
            TileColors::Rows => theme.tile(y, size.height, look),
            TileColors::Fringe => {
                let fringes = (2 * size.width.min(size.height) - 2).max(2);
                theme.tile(2 * x.min(y) + usize::from(x < y), fringes, look)
            }
        }
    }
}

/// What is left after the board is drawn.
pub(crate) struct DrawnBoard {
    pub panel: Rect,
    pub has_picture: bool,
}

/// A board, and what is marked on it.
pub(crate) struct SlideBoard<'a> {
    pub board: &'a Board,
    pub options: TileOptions<'a>,
    /// All tiles look the same, for blindfold.
    pub is_blank: bool,
    /// The move to make.
    pub next: Option<Move>,
    /// The moves to draw as the gap's route.
    pub route: &'a [Move],
    /// A move that was a mistake.
    pub mistake: Option<Move>,
    /// The lesson's tile, and where it is to go.
    pub aim: Option<(u16, usize)>,
    /// The cell to keep in sight, if not the gap.
    pub focus: Option<usize>,
    pub glides: &'a [Glide],
    /// How far the win's wave of light has got.
    pub flourish: Option<f32>,
}

impl<'a> SlideBoard<'a> {
    pub fn new(board: &'a Board, options: TileOptions<'a>) -> Self {
        Self {
            board,
            options,
            is_blank: false,
            next: None,
            route: &[],
            mistake: None,
            aim: None,
            focus: None,
            glides: &[],
            flourish: None,
        }
    }

    /// Draws the board with room for a panel.
    pub fn draw(&self, frame: &mut DrawContext, area: Rect) -> DrawnBoard {
        let size = self.board.size();
        let narrowest = saturating_u16(size.width * ((size.cells() - 1).to_string().len() + 1));
        let layout = BoardLayout::new(area);
        let takes_all = narrowest > layout.room.width && self.options.is_flipped;
        self.draw_in(frame, if takes_all { BoardLayout::bare(area) } else { layout })
    }

    /// Draws the board in all of the area.
    pub fn draw_alone(&self, frame: &mut DrawContext, area: Rect) {
        self.draw_in(frame, BoardLayout::bare(area));
    }

    fn draw_in(&self, frame: &mut DrawContext, layout: BoardLayout) -> DrawnBoard {
        let size = self.board.size();
        let digits = saturating_u16((size.cells() - 1).to_string().len());
        let pitch = |width: u16, height: u16, before, after| Pitch {
            cell: (width.max(digits + 2), height),
            before,
            after,
        };
        let mut pitches: Vec<Pitch> = if frame.theme.has_pixels() {
            (2..=24)
                .rev()
                .map(|height| pitch(2 * height, height, (1, 1 - height % 2), (0, height % 2)))
                .collect()
        } else {
            (1..=5)
                .rev()
                .map(|half| pitch(4 * half + 2 + digits % 2 + 1, 2 * half + 1, (0, 0), (0, 0)))
                .collect()
        };
        let tallest = match self.options.size {
            TileSize::Auto => u16::MAX,
            TileSize::Large => 7,
            TileSize::Medium => 5,
            TileSize::Small => 3,
        };
        pitches.retain(|pitch| pitch.cell.1 <= tallest);
        pitches.push(pitch(0, 1, (1, 1), (1, 1)));
        pitches.push(Pitch { cell: (digits + 1, 1), before: (0, 1), after: (0, 1) });
        let (grid, panel) = Grid::new(
            frame,
            layout,
            size,
            &[size.xy(self.focus.unwrap_or(self.board.gap()))],
            &pitches,
        );
        let tiles = self.tiles(frame, &grid);
        let steps = if grid.pitch.cell.1 >= MIN_ROUTE_HEIGHT { MAX_STRETCH } else { 0 };
        let route = Route::new(self.board, &self.route[..self.route.len().min(steps)], &grid);
        match grid.pitch.cell.1 {
            1 => draw_compact(frame, &grid, &tiles),
            _ if frame.theme.has_pixels() => self.draw_solid(frame, &grid, &tiles, &route),
            _ => draw_boxed(frame, &grid, &tiles),
        }
        if let Some((_, target)) = self.aim.filter(|&(_, target)| grid.shows(target)) {
            mark_target(frame, &grid, target);
        }
        route.draw_labels(frame, &grid, self.options.arrows);
        grid.mark_edges(frame);
        let is_solid = grid.pitch.cell.1 > 1 && frame.theme.has_pixels();
        DrawnBoard { panel, has_picture: is_solid && self.options.picture.is_some() }
    }

    fn tiles(&self, frame: &DrawContext, grid: &Grid) -> Vec<Tile> {
        let (board, size) = (self.board, self.board.size());
        let tile_of = |direction: Option<Move>| board.clone().slide(direction?);
        let (hinted, mistaken) = (tile_of(self.next), tile_of(self.mistake));
        let is_solved = board.is_solved();
        let tile = |cell: usize| {
            let number = board.tiles()[cell];
            let (x, y) = size.xy(board.home(number));
            let is_hinted = hinted == Some(number);
            let is_watched = self.aim.is_some_and(|(watched, _)| watched == number);
            let look = match self.flourish {
                Some(progress) => {
                    let crest = 1.8 * progress
                        - 0.4
                        - (x + y) as f32 / (size.width + size.height - 2) as f32;
                    TileLook::Shining((1.0 - crest.abs() / 0.4).max(0.0))
                }
                None if is_hinted || (is_watched && hinted.is_none()) => TileLook::Hinted,
                None if board.is_home(cell)
                    && !is_solved
                    && self.options.dims_home
                    && !self.is_blank =>
                {
                    TileLook::Home
                }
                None => TileLook::Away,
            };
            let mark = if mistaken == Some(number) {
                Some("×")
            } else if is_hinted {
                self.next.map(arrow)
            } else {
                is_watched.then_some("◆")
            };
            Tile {
                number,
                is_blank: self.is_blank,
                cell,
                look,
                paint: self.options.paint(
                    frame.theme,
                    size,
                    if self.is_blank { 0 } else { board.home(number) },
                    look,
                ),
                mark,
            }
        };
        grid.cells().filter(|&cell| cell != board.gap()).map(tile).collect()
    }
}

/// A ring in the corner of the cell where the lesson's tile is to go.
fn mark_target(frame: &mut DrawContext, grid: &Grid, target: usize) {
    let area = grid.rect(target);
    let (x, y) = match area.height {
        1 | 2 => (area.x, area.y),
        height => (area.x + 1, area.y + u16::from(height % 2 == 1 && frame.theme.has_pixels())),
    };
    // On a small tile the ring would hide a digit, so the digit takes the ring's style.
    let is_free = frame.buffer.cell((x, y)).is_none_or(|cell| cell.symbol().parse::<u8>().is_err());
    frame.buffer.set_style(
        Rect::new(x, y, if is_free { 1 } else { area.width - 1 }, 1),
        frame.theme.selected,
    );
    frame.text(x, y, if is_free { "○" } else { "" }, frame.theme.selected);
}
