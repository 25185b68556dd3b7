//! Tiles drawn in pixels, with their colours or their parts of a picture.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::tile::{Tile, label};
use super::{Glide, SlideBoard};
use crate::tui::style::{Picture, Rgb, TileLook};
use crate::tui::widgets::DrawContext;
use crate::tui::widgets::canvas::Canvas;
use crate::tui::widgets::digits::Digits;
use crate::tui::widgets::grid::Grid;

struct PicturePart<'a> {
    picture: &'a Picture,
    tile: u16,
    /// How much it is darkened, from 0 to 1.
    shade: f32,
}

impl SlideBoard<'_> {
    pub(super) fn draw_solid(&self, frame: &mut DrawContext, grid: &Grid, tiles: &[Tile]) {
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
                Some(picture) => {
                    let is_finished = tile.look == TileLook::Finished;
                    let part = PicturePart {
                        picture,
                        tile: tile.number,
                        shade: if is_finished { 0.6 } else { 0.0 },
                    };
                    self.draw_picture_part(frame, &mut canvas, part, (x, y), (width, height));
                }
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
                    && !self.options.is_other_view
                    && self.options.lookalikes.get(self.board.home(tile.number)) != Some(&true)
                    && !tile.is_named =>
                {
                    continue;
                }
                _ => Some(tile.number),
            };
            labels.push((tile, number, x, y));
        }
        for (digits, number, corner, color) in large_numbers {
            digits.draw(&mut canvas, number, corner, face, color);
        }
        if let Some(picture) = picture.filter(|_| self.board.is_solved()) {
            self.draw_picture_part(
                frame,
                &mut canvas,
                PicturePart { picture, tile: 0, shade: 0.0 },
                corner(self.board.gap()),
                (width, height),
            );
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
                        &Line::styled(tile.mark.unwrap_or_default(), tile.paint.label),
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
        PicturePart { picture, tile, shade }: PicturePart,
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
                frame.theme.color(
                    color.mix(Rgb::BLACK, shade).mix(Rgb::BLACK, if is_edge { 0.5 } else { 0.0 }),
                ),
            );
        }
    }
}
