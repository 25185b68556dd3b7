//! A picture to cut into tiles.

use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use jpeg_decoder::{CodingProcess, PixelFormat};

use super::color::Rgb;
use crate::store::{self, StoreError};

/// No terminal shows more pixels along a side.
const SIDE: u32 = 400;
/// Both keep the game under its 100 MB. A baseline JPEG is shrunk as it is read, so it may be larger.
const MAX_BYTES: u64 = 75_000_000;
const MAX_JPEG_PIXELS: u64 = 210_000_000;
/// The decoder keeps several whole rows beside the image. JPEG has the same limit.
const MAX_PNG_SIDE: u32 = 65_535;
/// A progressive JPEG is held whole while it is read, at six bytes a pixel.
const MAX_PROGRESSIVE_PIXELS: u64 = 13_500_000;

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
        let image = decode(BufReader::new(store::open(path)?));
        let image = image
            .map_err(|error| StoreError::with(path, format!("cannot use this picture: {error}")))?;
        let size = (image.width() as usize, image.height() as usize);
        let picture = Self::new(size, |x, y| {
            let [red, green, blue, alpha] =
                image::GenericImageView::get_pixel(&image, x as u32, y as u32).0;
            Rgb::WHITE.mix(Rgb([red, green, blue]), f32::from(alpha) / 255.0)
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

/// The image, small and the right way up.
fn decode(file: impl BufRead + Seek) -> anyhow::Result<DynamicImage> {
    let reader = ImageReader::new(file).with_guessed_format()?;
    let (mut image, orientation) = match reader.format() {
        Some(ImageFormat::Jpeg) => decode_jpeg(reader.into_inner())?,
        Some(ImageFormat::Png) => {
            let mut decoder = reader.into_decoder()?;
            let (width, height) = decoder.dimensions();
            let is_small = width.max(height) <= MAX_PNG_SIDE && decoder.total_bytes() <= MAX_BYTES;
            ensure!(is_small, too_large(width, height));
            let orientation = decoder.orientation().ok();
            (DynamicImage::from_decoder(decoder)?, orientation)
        }
        _ => bail!("it is not a PNG or a JPEG"),
    };
    ensure!(image.width() > 0 && image.height() > 0, "it is empty");
    if image.width().max(image.height()) > SIDE {
        image = image.thumbnail(SIDE, SIDE);
    }
    image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Ok(image)
}

fn decode_jpeg(file: impl BufRead) -> anyhow::Result<(DynamicImage, Option<Orientation>)> {
    let mut decoder = jpeg_decoder::Decoder::new(file);
    decoder.read_info()?;
    let info = decoder.info().ok_or_else(|| anyhow!("it is empty"))?;
    let most = if info.coding_process == CodingProcess::DctSequential {
        MAX_JPEG_PIXELS
    } else {
        MAX_PROGRESSIVE_PIXELS
    };
    ensure!(
        u64::from(info.width) * u64::from(info.height) <= most,
        too_large(info.width.into(), info.height.into())
    );
    let (width, height) = decoder.scale(SIDE as u16, SIDE as u16)?;
    let pixels = decoder.decode()?;
    let pixels = match info.pixel_format {
        PixelFormat::RGB24 => pixels,
        PixelFormat::L8 => pixels.iter().flat_map(|&grey| [grey; 3]).collect(),
        PixelFormat::CMYK32 => {
            let light =
                |ink: u8, black: u8| (u16::from(255 - ink) * u16::from(255 - black) / 255) as u8;
            pixels
                .chunks_exact(4)
                .flat_map(|inks| [0, 1, 2].map(|ink| light(inks[ink], inks[3])))
                .collect()
        }
        PixelFormat::L16 => bail!("it is a JPEG of more than 8 bits"),
    };
    let image = RgbImage::from_raw(width.into(), height.into(), pixels)
        .ok_or_else(|| anyhow!("it is cut short"))?;
    Ok((image.into(), decoder.exif_data().and_then(Orientation::from_exif_chunk)))
}

fn too_large(width: u32, height: u32) -> String {
    format!("{width}x{height} pixels would take too much memory; save a smaller copy")
}

fn dusk(x: f32, y: f32) -> Rgb {
    const SHORE: f32 = 0.7;
    let colors = |values: &[u32]| values.iter().map(|&value| Rgb::hex(value)).collect::<Vec<_>>();
    if y > SHORE {
        let ripple = 0.012 * (y * 110.0).sin();
        let hull = (0.87..0.91).contains(&y) && (x - 0.24).abs() < 0.13 - (y - 0.87);
        let sail = (0.72..0.86).contains(&y) && (0.0..(y - 0.72) * 0.75).contains(&(x - 0.2));
        return match (hull, sail) {
            (true, _) => Rgb::hex(0x8c2f39),
            (_, true) => Rgb::hex(0xfff6e5),
            _ => dusk(x + ripple, SHORE - (y - SHORE) * 1.5)
                .mix(Rgb::hex(0x0f6f8f), 0.35 + (y - SHORE)),
        };
    }
    let ridge = |height: f32, waves: f32, phase: f32| {
        height + 0.05 * (x * waves + phase).sin() + 0.02 * (x * waves * 2.7).cos()
    };
    let from = |cx: f32, cy: f32| (x - cx).hypot(y - cy);
    let sky = Rgb::along(
        &colors(&[0x1b1f5e, 0x6a3d9a, 0xe2587a, 0xffa552, 0xffe08a]),
        y / 0.6 + 0.22 * (x - 0.5),
    );
    let is_moon = from(0.17, 0.14) < 0.075 && from(0.21, 0.115) > 0.065;
    let is_star = [(0.4, 0.07), (0.6, 0.14), (0.88, 0.08)].iter().any(|&(x, y)| from(x, y) < 0.018);
    // Nearest first.
    let layers = [
        (y > ridge(0.56 + 0.2 * x, 9.0, 2.0), Rgb::hex(0x17504a)),
        (y > ridge(0.4 + 0.22 * x, 11.0, 0.0), Rgb::hex(0x4a3580).mix(Rgb::hex(0xb0568a), x)),
        (from(0.68, 0.4) < 0.14, Rgb::hex(0xfff3b8)),
        (is_moon || is_star, Rgb::hex(0xf2f0ff)),
    ];
    let glow = sky.mix(Rgb::hex(0xffe08a), 0.55 - 1.9 * from(0.68, 0.4));
    layers.into_iter().find_map(|(is_here, color)| is_here.then_some(color)).unwrap_or(glow)
}
