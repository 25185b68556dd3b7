//! Reading a picture's file, within a stated amount of memory.

use std::fs::File;
use std::io::{self, BufReader};

use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbaImage};

use super::disk;
use crate::jobs::Image;

/// No terminal shows more pixels along a side.
const KEPT_SIDE: u32 = 400;
/// For the file, and for its decoded pixels. A phone's 200-megapixel photo takes 600 MB.
const MAX_BYTES: u64 = 640_000_000;
/// A decoder keeps several whole rows beside the image. JPEG has the same limit.
const MAX_SIDE: u32 = 65_535;

#[derive(Debug, thiserror::Error)]
pub(super) enum DecodeError {
    #[error("it is not a PNG, JPEG, WebP, GIF or BMP")]
    UnknownFormat,
    #[error("it is past the limit of 640 MB, or of 65,535 pixels a side; save a smaller copy")]
    TooLarge,
    #[error("it is empty")]
    Empty,
    #[error(transparent)]
    Damaged(ImageError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<ImageError> for DecodeError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooLarge,
            other => Self::Damaged(other),
        }
    }
}

pub(crate) fn open_picture(path: &Path) -> anyhow::Result<Image> {
    let image = decode(disk::open(path)?)
        .map_err(|error| disk::error(path, format!("cannot use this picture: {error}")))?;
    Ok(Image {
        path: std::path::absolute(path)?.to_string_lossy().into(),
        width: image.width() as usize,
        pixels: image.pixels().map(|pixel| pixel.0).collect(),
    })
}

/// The image, small and the right way up.
fn decode(file: File) -> Result<RgbaImage, DecodeError> {
    // A JPEG's file is read whole before any limit is looked at.
    if file.metadata()?.len() > MAX_BYTES {
        return Err(DecodeError::TooLarge);
    }
    let mut reader = ImageReader::new(BufReader::new(file)).with_guessed_format()?;
    if !reader.format().is_some_and(|format| format.reading_enabled()) {
        return Err(DecodeError::UnknownFormat);
    }
    reader.limits(limits());
    let mut decoder = reader.into_decoder()?;
    limits().reserve(decoder.total_bytes())?;
    if decoder.total_bytes() == 0 {
        return Err(DecodeError::Empty);
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    if image.width().max(image.height()) > KEPT_SIDE {
        image = image.thumbnail(KEPT_SIDE, KEPT_SIDE);
    }
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    limits.max_alloc = Some(MAX_BYTES);
    limits
}
