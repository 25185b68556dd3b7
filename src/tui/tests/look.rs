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
        rig.send(Action::Paste(CLOTH.into()));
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
    // The taller shapes of plain characters may leave no room for the invitation.
    let count = |text: &str| text.replace("New here?", "").matches('?').count();
    let mut marks = Vec::new();
    tour("ascii = false", |rig| marks.push(count(&rig.text())));
    // A character with no stand-in would show as one more question mark.
    tour("ascii = true", |rig| {
        let text = rig.text();
        assert!(text.is_ascii() && count(&text) == marks.remove(0), "{text}");
    });
}

#[test]
fn tiles_glide_without_delaying_a_key_unless_that_is_off() {
    for (settings, glides) in [("animation = true", true), ("animation = false", false)] {
        let mut rig = Rig::styled(PuzzleKind::Slide, NEAR, settings);
        let at_once = rig.press("←").shows("Moves 1").text();
        assert_eq!(at_once != rig.wait(0.2).text(), glides);
    }
}
