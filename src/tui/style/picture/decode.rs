//! Reading a PNG or a JPEG within the game's memory.

use std::io::{BufRead, Seek};

use anyhow::{anyhow, bail, ensure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use jpeg_decoder::{CodingProcess, PixelFormat};

/// No terminal shows more pixels along a side.
const SIDE: u32 = 400;
/// Both keep the game under its 100 MB. A baseline JPEG is shrunk as it is read, so it may be larger.
const MAX_BYTES: u64 = 75_000_000;
const MAX_JPEG_PIXELS: u64 = 210_000_000;
/// The decoder keeps several whole rows beside the image. JPEG has the same limit.
const MAX_PNG_SIDE: u32 = 65_535;
/// A progressive JPEG is held whole while it is read, at six bytes a pixel.
const MAX_PROGRESSIVE_PIXELS: u64 = 13_500_000;

/// The image, small and the right way up.
pub(super) fn decode(file: impl BufRead + Seek) -> anyhow::Result<DynamicImage> {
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
