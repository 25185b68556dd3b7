//! A picture to cut into tiles.

mod built_in;
mod decode;
#[cfg(test)]
mod tests;

use std::path::Path;

use built_in::dusk;
use decode::decode;
use image::{Rgba, RgbaImage};

use super::color::Rgb;
use crate::store::{self, StoreError};

/// Sums from the top left corner, so that any patch's mean colour takes four look-ups.
#[derive(Debug)]
pub(crate) struct Picture {
    width: usize,
    height: usize,
    sums: Vec<[u32; 3]>,
    /// Where it can be read again from any folder. It is empty for the built-in one.
    pub path: String,
}

impl Picture {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let image = decode(store::open(path)?)
            .map_err(|error| StoreError::with(path, format!("cannot use this picture: {error}")))?;
        let ground = contrasting_ground(&image);
        let picture = Self::new((image.width() as usize, image.height() as usize), |x, y| {
            let (color, opacity) = color_and_opacity(image.get_pixel(x as u32, y as u32));
            ground.mix(color, opacity)
        });
        Ok(Self { path: std::path::absolute(path)?.to_string_lossy().into(), ..picture })
    }

    /// Dusk over hills and a lake, with something to know each part by.
    pub fn built_in() -> Self {
        const PIXELS: usize = 240;
        Self::new((PIXELS, PIXELS), |x, y| dusk(x as f32 / PIXELS as f32, y as f32 / PIXELS as f32))
    }

    fn new((width, height): (usize, usize), pixel: impl Fn(usize, usize) -> Rgb) -> Self {
        let mut sums: Vec<[u32; 3]> = vec![[0; 3]; (width + 1) * (height + 1)];
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (above, here, color) =
                (y * (width + 1) + x + 1, (y + 1) * (width + 1) + x + 1, pixel(x, y));
            sums[here] = std::array::from_fn(|c| {
                u32::from(color.0[c]) + sums[above][c] + sums[here - 1][c] - sums[above - 1][c]
            });
        }
        Self { width, height, sums, path: String::new() }
    }

    /// One pixel of the picture, cropped about its middle to fill `width` by `height`.
    pub fn pixel(&self, (x, y): (usize, usize), (width, height): (usize, usize)) -> Rgb {
        let scale = (self.width as f32 / width as f32).min(self.height as f32 / height as f32);
        let span = |at: usize, wanted: usize, own: usize| {
            let start = (own as f32 - wanted as f32 * scale) / 2.0 + at as f32 * scale;
            let first = (start as usize).min(own - 1);
            (first, ((start + scale) as usize).clamp(first + 1, own))
        };
        let ((left, right), (top, bottom)) =
            (span(x, width, self.width), span(y, height, self.height));
        let sum = |x: usize, y: usize, channel: usize| self.sums[y * (self.width + 1) + x][channel];
        let area = ((right - left) * (bottom - top)) as u32;
        Rgb([0, 1, 2].map(|c| {
            ((sum(right, bottom, c) + sum(left, top, c)
                - sum(left, bottom, c)
                - sum(right, top, c))
                / area) as u8
        }))
    }
}

/// What to show through the transparent parts: black behind light art, and white behind dark.
fn contrasting_ground(image: &RgbaImage) -> Rgb {
    let vote = |(color, opacity): (Rgb, f32)| if color.is_light() { opacity } else { -opacity };
    let lightness: f32 = image.pixels().map(color_and_opacity).map(vote).sum();
    if lightness > 0.0 { Rgb::BLACK } else { Rgb::WHITE }
}

fn color_and_opacity(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> (Rgb, f32) {
    (Rgb([red, green, blue]), f32::from(alpha) / 255.0)
}
