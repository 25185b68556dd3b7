//! The tiles.

mod marks;
mod plain;
mod solid;
mod tile;

use std::time::Duration;

use plain::{draw_boxed, draw_compact};
use ratatui::layout::Rect;
use tile::Tile;

use crate::Size;
use crate::slide::{Board, Move};
use crate::store::{TileColors, TileSize};
use crate::tui::state::Appearance;
use crate::tui::style::{Paint, Picture, Theme, TileLook};
use crate::tui::widgets::figures::arrow;
use crate::tui::widgets::grid::{BoardLayout, Grid, Pitch};
use crate::tui::widgets::{DrawContext, saturating_u16};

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
    pub size: TileSize,
    pub dims_home: bool,
    pub large_digits: bool,
    pub picture: Option<&'a Picture>,
    /// For each cell of the goal, whether its tile needs its number to be told from another.
    pub lookalikes: &'a [bool],
    /// See [`Appearance::is_other_view`].
    pub is_other_view: bool,
}

impl<'a> TileOptions<'a> {
    pub fn new(appearance: &'a Appearance) -> Self {
        let settings = &appearance.settings;
        Self {
            colors: settings.tile_colors,
            lookalikes: &[],
            size: settings.tile_size,
            dims_home: settings.dim_home,
            large_digits: settings.large_digits,
            picture: appearance.picture().filter(|_| appearance.theme.has_pictures()),
            is_other_view: appearance.is_other_view,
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
    /// The tiles are so small that the aim has signs in place of an outline.
    pub has_signs: bool,
}

/// A board, and what is marked on it.
pub(crate) struct SlideBoard<'a> {
    pub board: &'a Board,
    pub options: TileOptions<'a>,
    /// All tiles look the same, for blindfold.
    pub is_blank: bool,
    /// The next moves. Each tile that they slide gets an arrow.
    pub arrows: Vec<Move>,
    /// With a hint on the board: the tiles that need no more work.
    pub finished: Vec<u16>,
    /// A move that was a mistake.
    pub mistake: Option<Move>,
    /// A tile to watch, and where it is to go.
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
            arrows: Vec::new(),
            finished: Vec::new(),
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
        let takes_all = narrowest > layout.room.width && self.options.is_other_view;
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
        let has_signs = grid.pitch.cell.1 < marks::MIN_HEIGHT;
        let tiles = self.tiles(frame, &grid, has_signs);
        match grid.pitch.cell.1 {
            1 => draw_compact(frame, &grid, &tiles),
            _ if frame.theme.has_pixels() => self.draw_solid(frame, &grid, &tiles),
            _ => draw_boxed(frame, &grid, &tiles),
        }
        self.draw_marks(frame, &grid, has_signs);
        grid.mark_edges(frame);
        let is_solid = grid.pitch.cell.1 > 1 && frame.theme.has_pixels();
        DrawnBoard { panel, has_picture: is_solid && self.options.picture.is_some(), has_signs }
    }

    fn draw_marks(&self, frame: &mut DrawContext, grid: &Grid, has_signs: bool) {
        match self.aim.filter(|&(_, target)| grid.shows(target)) {
            Some((_, target)) if has_signs => marks::draw_ring(frame, grid, target),
            Some((tile, target)) => {
                let is_named = tile != 0 && self.board.cell_of(tile) != target;
                let label = if is_named { format!("{tile} here") } else { String::new() };
                marks::draw_outline(frame, grid, target, &label);
            }
            None => {}
        }
        for (index, (tile, way)) in self.arrowed().into_iter().enumerate() {
            let (cell, theme) = (self.board.cell_of(tile), frame.theme);
            if grid.shows(cell) && !has_signs {
                let style = if index == 0 { theme.selected } else { theme.raised.bold() };
                marks::draw_arrow(frame, grid, cell, way, style);
            }
        }
    }

    /// The tile that each arrow is on.
    fn arrowed(&self) -> Vec<(u16, Move)> {
        let mut board = self.board.clone();
        self.arrows.iter().map_while(|&way| Some((board.slide(way)?, way))).collect()
    }

    fn tiles(&self, frame: &DrawContext, grid: &Grid, has_signs: bool) -> Vec<Tile> {
        let (board, arrowed) = (self.board, self.arrowed());
        let mistaken = self.mistake.and_then(|way| board.clone().slide(way));
        let watched = self.aim.map(|(tile, _)| tile);
        let lit = watched.or(arrowed.first().map(|&(tile, _)| tile));
        let dims_home = self.options.dims_home && !board.is_solved() && !self.is_blank;
        let tile = |cell: usize| {
            let number = board.tiles()[cell];
            let way = arrowed.iter().find(|&&(tile, _)| tile == number).map(|&(_, way)| way);
            let look = match self.flourish {
                Some(progress) => TileLook::Shining(self.light_on(number, progress)),
                _ if lit == Some(number) => TileLook::Hinted,
                _ if way.is_some() => TileLook::Away,
                _ if self.finished.contains(&number) => TileLook::Finished,
                _ if dims_home && board.is_home(cell) => TileLook::Dim,
                _ => TileLook::Away,
            };
            let sign = way.map(arrow).or((watched == Some(number)).then_some("◆"));
            let mark = match look {
                _ if mistaken == Some(number) => Some("×"),
                TileLook::Finished => Some("✓"),
                _ => sign.filter(|_| has_signs),
            };
            let home = if self.is_blank { 0 } else { board.home(number) };
            let paint = self.options.paint(frame.theme, board.size(), home, look);
            let is_named = way.is_some() || lit == Some(number) || mistaken == Some(number);
            Tile { number, is_blank: self.is_blank, is_named, cell, look, paint, mark }
        };
        grid.cells().filter(|&cell| cell != board.gap()).map(tile).collect()
    }

    /// How brightly the win's wave, which runs from the top left corner, lights a tile.
    fn light_on(&self, tile: u16, progress: f32) -> f32 {
        let size = self.board.size();
        let (x, y) = size.xy(self.board.home(tile));
        let crest = 1.8 * progress - 0.4 - (x + y) as f32 / (size.width + size.height - 2) as f32;
        (1.0 - crest.abs() / 0.4).max(0.0)
    }
}
