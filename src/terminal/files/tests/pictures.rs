//! Pictures of each format. The samples' colours are as Pillow reads them.

use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, RgbImage, Rgba, RgbaImage};
use tempfile::TempDir;

use crate::tui::{Picture, Rgb};

fn read(path: &Path) -> anyhow::Result<Picture> {
    super::open_picture(path).map(Picture::new)
}

fn sample(name: &str) -> Picture {
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pictures").join(name)).unwrap()
}

fn open(bytes: &[u8]) -> anyhow::Result<Picture> {
    let folder = TempDir::new()?;
    std::fs::write(folder.path().join("photo"), bytes)?;
    read(&folder.path().join("photo"))
}

fn refusal(bytes: &[u8]) -> String {
    open(bytes).unwrap_err().to_string()
}

/// Whether each quarter is light, row by row.
fn light_quarters(picture: &Picture) -> [bool; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|at| picture.pixel(at, (2, 2)).is_light())
}

/// White on the left as stored, and marked to be turned a quarter clockwise.
fn turned_jpeg() -> Vec<u8> {
    let stored = RgbImage::from_fn(900, 900, |x, _| image::Rgb([if x < 450 { 255 } else { 0 }; 3]));
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    encoder.set_exif_metadata(exif.into()).unwrap();
    encoder.encode_image(&stored).unwrap();
    jpeg
}

#[test]
fn a_red_house_stands_on_grass_under_a_blue_sky() {
    for name in ["adobe-rgb.jpg", "house.webp", "progressive-16mp.jpg"] {
        let picture = sample(name);
        for (at, color) in
            [((1, 1), [90, 160, 240]), ((3, 6), [200, 30, 30]), ((5, 9), [40, 160, 50])]
        {
            let Rgb(seen) = picture.pixel(at, (10, 10));
            let is_near = seen.iter().zip(color).all(|(seen, right)| seen.abs_diff(right) <= 5);
            assert!(is_near, "{name} has {seen:?} at {at:?}");
        }
    }
}

#[test]
fn art_on_a_transparent_ground_can_be_seen_whether_light_or_dark() {
    let ring = sample("white-on-clear.png");
    assert_eq!(ring.pixel((0, 0), (20, 20)), Rgb::BLACK);
    assert_eq!(ring.pixel((2, 10), (20, 20)), Rgb::WHITE);

    let folder = TempDir::new().unwrap();
    let black_corner =
        RgbaImage::from_fn(8, 8, |x, y| Rgba([0, 0, 0, if x.max(y) < 4 { 255 } else { 0 }]));
    for name in ["art.png", "art.gif", "art.bmp", "art.webp"] {
        let path = folder.path().join(name);
        black_corner.save(&path).unwrap();
        assert_eq!(light_quarters(&read(&path).unwrap()), [false, true, true, true], "{name}");
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_says_and_kept_small() {
    let picture = open(&turned_jpeg()).unwrap();
    assert_eq!(light_quarters(&picture), [true, true, false, false]);
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("photo");
    std::fs::write(&path, turned_jpeg()).unwrap();
    let image = super::open_picture(&path).unwrap();
    assert_eq!((image.width, image.pixels.len()), (400, 400 * 400));
}

#[test]
fn a_picture_past_the_limit_or_of_another_format_is_refused() {
    let mut jpeg = turned_jpeg();
    let frame = jpeg.windows(2).position(|marker| marker == b"\xff\xc0").unwrap();
    // It now claims to be 61,680 pixels a side.
    jpeg[frame + 5..frame + 9].fill(0xf0);
    assert!(refusal(&jpeg).contains("past the limit of 640 MB"));
    for other in [&b"II*\0 a TIFF"[..], b"\0\0\0\x18ftypheic", b""] {
        assert!(refusal(other).contains("not a PNG, JPEG, WebP, GIF or BMP"));
    }
    assert!(refusal(b"GIF89a").contains("photo: cannot use this picture"));
}
