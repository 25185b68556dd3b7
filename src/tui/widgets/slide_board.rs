//! The tiles.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::canvas::Canvas;
use super::digits::Digits;
use super::grid::{BoardLayout, Grid, Pitch};
use super::route::Route;
use super::words::arrow;
use super::{DrawContext, columns};
use crate::Size;
use crate::slide::{Board, MAX_STRETCH, Move};
use crate::store::{Arrows, TileColors, TileSize};
use crate::tui::style::{Paint, Picture, Rgb, Theme, TileLook};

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
    /// A picture's tiles show their numbers, and a board too large for its place gets the panel's.
    pub is_flipped: bool,
}

impl TileOptions<'_> {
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

/// Each move with the tile that it slides.
fn with_tiles(board: &Board, moves: &[Move]) -> Vec<(u16, Move)> {
    let mut board = board.clone();
    moves.iter().map_while(|&direction| Some((board.slide(direction)?, direction))).collect()
}

/// One tile, ready to draw.
struct Tile {
    number: u16,
    is_blank: bool,
    cell: usize,
    look: TileLook,
    paint: Paint,
    /// What stands beside the number: the way that it is to move, or a sign.
    mark: Option<&'static str>,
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
        let narrowest = columns(size.width * ((size.cells() - 1).to_string().len() + 1));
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
        let digits = columns((size.cells() - 1).to_string().len());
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
        let planned = with_tiles(board, self.next.as_slice());
        let mistake = with_tiles(board, self.mistake.as_slice()).pop();
        let is_solved = board.is_solved();
        let tile = |cell: usize| {
            let number = board.tiles()[cell];
            let (x, y) = size.xy(board.home(number));
            let turn = planned.iter().position(|&(other, _)| other == number);
            let is_watched = self.aim.is_some_and(|(watched, _)| watched == number);
            let look = match self.flourish {
                Some(progress) => {
                    let crest = 1.8 * progress
                        - 0.4
                        - (x + y) as f32 / (size.width + size.height - 2) as f32;
                    TileLook::Shining((1.0 - crest.abs() / 0.4).max(0.0))
                }
                None if turn == Some(0) || (is_watched && planned.is_empty()) => TileLook::Hinted,
                None if board.is_home(cell)
                    && !is_solved
                    && self.options.dims_home
                    && !self.is_blank =>
                {
                    TileLook::Home
                }
                None => TileLook::Away,
            };
            let mark = match turn {
                _ if mistake.is_some_and(|(other, _)| other == number) => Some("×"),
                Some(turn) => Some(arrow(planned[turn].1)),
                None => is_watched.then_some("◆"),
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

    fn draw_solid(&self, frame: &mut DrawContext, grid: &Grid, tiles: &[Tile], route: &Route) {
        let (width, height) = (i32::from(grid.pitch.cell.0), 2 * i32::from(grid.pitch.cell.1));
        // Tiles start on whichever half of a row centres the number's row on their face.
        let shift = height / 2 % 2;
        let corner = |cell| (grid.offset(cell).0, 2 * grid.offset(cell).1 + shift);
        let first = corner(grid.size.cell(grid.columns.start, grid.rows.start));
        let whole = (width * grid.columns.len() as i32, height * grid.rows.len() as i32);
        let mut canvas = Canvas::new(grid.area);
        canvas.fill((first.0 - 1, first.1 - 1), (whole.0 + 1, whole.1 + 1), frame.theme.well());

        let picture = self.options.picture.filter(|_| !self.is_blank);
        let is_roomy = frame.buffer.area.width >= 100 && frame.buffer.area.height >= 30;
        let face = (width - 1, height - 2);
        let digits =
            Digits::fitting((grid.size.cells() - 1).to_string().len(), face).filter(|_| {
                is_roomy && self.options.large_digits && picture.is_none() && !self.is_blank
            });
        let mut labels = Vec::new();
        let mut large_numbers = Vec::new();
        for tile in tiles {
            let glide = self.glides.iter().find(|glide| glide.to == tile.cell);
            let behind = glide.and_then(|glide| {
                Some((corner(glide.from), 1.0 - frame.progress(glide.since, Glide::TIME)?))
            });
            let (x, y) = corner(tile.cell);
            let (x, y) = behind.map_or((x, y), |((from_x, from_y), left)| {
                let back = |to: i32, from: i32| {
                    to + ((from - to) as f32 * left * left * 0.8).round() as i32
                };
                (back(x, from_x), back(y, from_y))
            });
            match picture {
                Some(picture) => self.draw_picture_part(
                    frame,
                    &mut canvas,
                    picture,
                    tile.number,
                    (x, y),
                    (width, height),
                ),
                None => {
                    canvas.fill((x, y), face, tile.paint.face);
                    canvas.fill((x, y + face.1), (face.0, 1), tile.paint.lip);
                }
            }
            let number = match (digits, tile.paint.label.fg) {
                (Some(digits), Some(color)) => {
                    large_numbers.push((digits, tile.number, (x, y), color));
                    None
                }
                _ if picture.is_some()
                    && !self.options.is_flipped
                    && self.options.lookalikes.get(self.board.home(tile.number)) != Some(&true)
                    && tile.look != TileLook::Hinted
                    && tile.mark != Some("×") =>
                {
                    continue;
                }
                _ => Some(tile.number),
            };
            labels.push((tile, number, x, y));
        }
        if let Some(color) = frame.theme.accent.fg {
            let centre = |cell| (corner(cell).0 + face.0 / 2, corner(cell).1 + face.1 / 2);
            route.draw_line(&mut canvas, centre, color);
        }
        for (digits, number, corner, color) in large_numbers {
            digits.draw(&mut canvas, number, corner, face, color);
        }
        if let Some(picture) = picture.filter(|_| self.board.is_solved()) {
            self.draw_picture_part(
                frame,
                &mut canvas,
                picture,
                0,
                corner(self.board.gap()),
                (width, height),
            );
        }
        // Frames go round the lesson's tile and its goal, and round a hinted part of a picture.
        let hinted = tiles.iter().find(|tile| tile.look == TileLook::Hinted && picture.is_some());
        let watched = self.aim.map(|(tile, _)| self.board.cell_of(tile));
        let frames = [
            self.aim.map(|(_, target)| target).zip(frame.theme.accent.fg),
            watched.or(hinted.map(|tile| tile.cell)).zip(frame.theme.strong.fg),
        ];
        for (cell, color) in frames.into_iter().flatten() {
            let (x, y) = corner(cell);
            canvas.outline((x - 1, y - 1), (width + 1, height + 1), color);
        }
        canvas.show(frame.buffer);

        for (tile, number, x, y) in labels {
            let row = match number {
                Some(_) => (y + face.1 / 2) / 2,
                None => (y + 1) / 2,
            };
            let (Ok(x), Ok(row)) = (u16::try_from(x), u16::try_from(row)) else { continue };
            let place = Rect::new(grid.area.x + x, grid.area.y + row, face.0 as u16, 1)
                .intersection(grid.area);
            match number {
                Some(_) => label(frame, place, tile, tile.paint.label),
                None => {
                    _ = frame.centred(
                        place,
                        place.y,
                        &Line::styled(
                            [tile.mark.unwrap_or_default(); 3].join(" "),
                            tile.paint.label,
                        ),
                    )
                }
            }
        }
    }

    /// A tile's part of the picture, with its edge shaded until the picture is whole.
    fn draw_picture_part(
        &self,
        frame: &DrawContext,
        canvas: &mut Canvas,
        picture: &Picture,
        tile: u16,
        (x, y): (i32, i32),
        (width, height): (i32, i32),
    ) {
        let size = self.board.size();
        let (home, pitch) = (size.xy(self.board.home(tile)), (width as usize, height as usize));
        let is_whole = self.board.is_solved();
        for (dx, dy) in (0..pitch.1).flat_map(|dy| (0..pitch.0).map(move |dx| (dx, dy))) {
            let color = picture.pixel(
                (home.0 * pitch.0 + dx, home.1 * pitch.1 + dy),
                (size.width * pitch.0, size.height * pitch.1),
            );
            let is_edge = !is_whole && (dx + 1 == pitch.0 || dy + 1 == pitch.1);
            canvas.set(
                x + dx as i32,
                y + dy as i32,
                frame.theme.color(color.mix(Rgb::BLACK, if is_edge { 0.5 } else { 0.0 })),
            );
        }
    }
}

/// The number in the middle of `place`, and its mark beside it if there is room.
fn label(frame: &mut DrawContext, place: Rect, tile: &Tile, style: Style) {
    let number = if tile.is_blank { "·".into() } else { tile.number.to_string() };
    let spare = place.width.saturating_sub(columns(number.chars().count()));
    let mark = tile.mark.filter(|_| spare > 0);
    let left = (if place.width <= 4 { spare } else { spare.div_ceil(2) })
        .min(spare - u16::from(mark.is_some()));
    let gap = if spare - left >= 3 { " " } else { "" };
    let text = mark.map_or(number.clone(), |mark| format!("{number}{gap}{mark}"));
    frame.line(place.x + left, place.y, &Line::styled(text, style), place.width);
}

/// With no colour, weight alone tells the tiles apart.
fn plain_style(frame: &DrawContext, tile: &Tile) -> Style {
    match tile.look {
        TileLook::Hinted if !frame.theme.has_color() => tile.paint.label.reversed(),
        _ => tile.paint.label,
    }
}

/// For terminals with no colour or no block characters.
fn draw_boxed(frame: &mut DrawContext, grid: &Grid, tiles: &[Tile]) {
    for tile in tiles {
        let style = plain_style(frame, tile);
        let area = grid.rect(tile.cell);
        let area = Rect { width: area.width - 1, ..area }.intersection(frame.buffer.area);
        let border =
            if tile.look == TileLook::Home { BorderType::Rounded } else { BorderType::Thick };
        frame.clear(area, style);
        Block::bordered().border_type(border).render(area, frame.buffer);
        label(
            frame,
            Rect::new(area.x + 1, area.y + area.height / 2, area.width.saturating_sub(2), 1),
            tile,
            style,
        );
    }
}

/// One row to a tile, with a gutter if there is room for one.
fn draw_compact(frame: &mut DrawContext, grid: &Grid, tiles: &[Tile]) {
    for tile in tiles {
        let area = grid.rect(tile.cell);
        let area = Rect { width: area.width - grid.pitch.before.0, ..area };
        let style = plain_style(frame, tile);
        frame.clear(area, style);
        label(frame, area, tile, style);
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
