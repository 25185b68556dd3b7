//! A picture to cut into tiles.

mod dusk;

use dusk::dusk;

use super::color::Rgb;
use crate::jobs::Image;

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
    pub fn new(Image { path, width, pixels }: Image) -> Self {
        let ground = contrasting_ground(&pixels);
        let picture = Self::from_fn((width, pixels.len() / width), |x, y| {
            let (color, opacity) = color_and_opacity(&pixels[y * width + x]);
            ground.mix(color, opacity)
        });
        Self { path, ..picture }
    }

    /// Dusk over hills and a lake, with something to know each part by.
    pub fn built_in() -> Self {
        const PIXELS: usize = 240;
        Self::from_fn((PIXELS, PIXELS), |x, y| {
            dusk(x as f32 / PIXELS as f32, y as f32 / PIXELS as f32)
        })
    }

    fn from_fn((width, height): (usize, usize), pixel: impl Fn(usize, usize) -> Rgb) -> Self {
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
fn contrasting_ground(pixels: &[[u8; 4]]) -> Rgb {
    let vote = |(color, opacity): (Rgb, f32)| if color.is_light() { opacity } else { -opacity };
    let lightness: f32 = pixels.iter().map(color_and_opacity).map(vote).sum();
    if lightness > 0.0 { Rgb::BLACK } else { Rgb::WHITE }
}

fn color_and_opacity(&[red, green, blue, alpha]: &[u8; 4]) -> (Rgb, f32) {
    (Rgb([red, green, blue]), f32::from(alpha) / 255.0)
}
