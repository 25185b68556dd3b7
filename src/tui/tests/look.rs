//! Themes, with the styles that text alone cannot show.

use insta::assert_snapshot;
use ratatui::style::{Color, Modifier};

use super::tour::tour;
use super::*;
use crate::tui::style::Rgb;

const THEMES: [&str; 3] = ["dark", "light", "contrast"];

/// Each row's runs of text with their styles.
fn styled(rig: &Rig) -> String {
    let rows = rig.buffer().content.chunks(rig.buffer().area.width.into());
    let runs = rows
        .enumerate()
        .flat_map(|(y, row)| row.chunk_by(|a, b| a.style() == b.style()).map(move |run| (y, run)));
    let lines = runs.filter_map(|(y, run)| {
        let text: String = run.iter().map(|cell| cell.symbol()).collect();
        let is_text = text.contains(|c: char| c.is_alphanumeric());
        is_text.then(|| {
            format!(
                "{y:>2} {} on {} {:?}: {}\n",
                run[0].fg,
                run[0].bg,
                run[0].modifier,
                text.trim()
            )
        })
    });
    lines.collect()
}

#[test]
fn each_theme_has_its_styles() {
    let looks = THEMES
        .map(|theme| ("theme", theme))
        .into_iter()
        .chain(["256", "16", "none"].map(|colors| ("colors", colors)));
    for (key, value) in looks {
        let mut rig = Rig::styled(PuzzleKind::Slide, NEAR, &format!("{key} = '{value}'"));
        let slide = styled(rig.press("h"));
        rig.event(Event::Paste(CLOTH.into()));
        assert_snapshot!(format!("{key}_{value}"), slide + "\n" + &styled(rig.press("hh")));
    }
}

#[test]
fn all_text_can_be_read_in_every_theme_and_depth() {
    for (theme, colors) in
        THEMES.into_iter().flat_map(|theme| ["24-bit", "256", "16"].map(|colors| (theme, colors)))
    {
        tour(&format!("theme = '{theme}'\ncolors = '{colors}'"), |rig| {
            for cell in rig.buffer().content.iter().filter(|cell| !" ▄".contains(cell.symbol())) {
                let contrast = Rgb::of(cell.fg).unwrap().contrast(Rgb::of(cell.bg).unwrap());
                // Lines need less contrast than text.
                let is_line = cell.symbol().starts_with(|symbol| ('─'..='╿').contains(&symbol));
                assert!(
                    contrast >= if is_line { 3.0 } else { 4.5 },
                    "{theme} {colors}: {contrast} for {cell:?} in\n{}",
                    rig.text()
                );
                let is_shown = match cell.bg {
                    Color::Rgb(..) => colors == "24-bit",
                    Color::Indexed(_) => colors == "256",
                    _ => colors == "16",
                };
                assert!(is_shown, "{colors}: {cell:?}");
            }
        });
    }
}

#[test]
fn no_colour_means_none_and_the_cursor_still_shows() {
    tour("colors = 'none'", |rig| {
        assert!(
            rig.buffer()
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
    });
    let rig = Rig::styled(PuzzleKind::Blur, CLOTH, "colors = 'none'");
    let cursor = rig.buffer().content.iter().find(|cell| cell.symbol() == "[").unwrap();
    assert!(cursor.modifier.contains(Modifier::REVERSED));
}

#[test]
fn ascii_mode_has_a_stand_in_for_everything() {
    let mut marks = Vec::new();
    tour("ascii = false", |rig| marks.push(rig.text().matches('?').count()));
    // A character with no stand-in would show as one more question mark.
    tour("ascii = true", |rig| {
        let text = rig.text();
        assert!(text.is_ascii() && text.matches('?').count() == marks.remove(0), "{text}");
    });
}

#[test]
fn the_terminals_answer_picks_the_light_theme() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    rig.send(Action::Background(Rgb([253, 246, 227])));
    assert!(Rgb::of(rig.buffer()[(0, 1)].bg).unwrap().luminance() > 0.8);
    rig.lacks("assisted").press("↑←").shows("Solved");
}

#[test]
fn tiles_glide_without_delaying_a_key_unless_that_is_off() {
    for (settings, glides) in [("animation = true", true), ("animation = false", false)] {
        let mut rig = Rig::styled(PuzzleKind::Slide, NEAR, settings);
        let at_once = rig.press("←").shows("Moves 1").text();
        assert_eq!(at_once != rig.wait(0.2).text(), glides);
    }
}

#[test]
fn a_photo_loads_the_right_way_up_and_a_bad_one_is_refused() {
    use image::{ImageEncoder, RgbImage};

    use crate::tui::Picture;
    let folder = TempDir::new().unwrap();
    let open = |bytes: &[u8]| {
        std::fs::write(folder.path().join("photo"), bytes).unwrap();
        Picture::open(&folder.path().join("photo")).map_err(|error| error.to_string())
    };
    // White on the left as stored, and marked to be turned a quarter clockwise.
    let stored = RgbImage::from_fn(900, 900, |x, _| image::Rgb([if x < 450 { 255 } else { 0 }; 3]));
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
    encoder
        .set_exif_metadata(
            b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".into(),
        )
        .unwrap();
    encoder.encode_image(&stored).unwrap();
    let picture = open(&jpeg).unwrap();
    let light =
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|at| picture.pixel(at, (2, 2)).luminance() > 0.5);
    assert_eq!(light, [true, true, false, false]);

    let frame = jpeg.windows(2).position(|marker| marker == b"\xff\xc0").unwrap();
    jpeg[frame + 5..frame + 9].fill(0xf0);
    assert!(open(&jpeg).unwrap_err().contains("61680x61680 pixels would take too much memory"));
    assert!(open(b"GIF89a").unwrap_err().contains("not a PNG or a JPEG"));
}
