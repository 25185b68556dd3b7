//! The colours of Blur's cloth.

use ratatui::style::{Color, Style};

use super::{Rgb, Theme};
use crate::blur::DropSize;
use crate::store::Colors;

/// The colour of each of these amounts of ink. It is the same on every board, so that the eye can
/// learn it.
const SCALE: [(f32, Rgb); 7] = [
    (1.0, Rgb::hex(0xc2d1e4)),
    (2.0, Rgb::hex(0x9bb6e0)),
    (3.0, Rgb::hex(0x7799d8)),
    (4.0, Rgb::hex(0x4565b8)),
    (6.0, Rgb::hex(0x324a9a)),
    (9.0, Rgb::hex(0x212f74)),
    (16.0, Rgb::hex(0x10153c)),
];
/// The scale for 256 colours. Red and green are always equal, so no blend strays to another hue.
const PALETTE_SCALE: [(f32, Rgb); 7] = [
    (1.0, Rgb::hex(0xd7d7ff)),
    (2.0, Rgb::hex(0xafafff)),
    (3.0, Rgb::hex(0x8787ff)),
    (4.0, Rgb::hex(0x5f5fd7)),
    (6.0, Rgb::hex(0x0000d7)),
    (9.0, Rgb::hex(0x000087)),
    (16.0, Rgb::hex(0x00005f)),
];
/// Ink of 1, 2, 3 and more, of the 16 colours alone.
const BASIC_SCALE: [Rgb; 4] =
    [Rgb::hex(0x00ffff), Rgb::hex(0x00cdcd), Rgb::hex(0x5c5cff), Rgb::hex(0x0000ee)];
/// What one drop of each size lets through of the light, when the inks are told apart.
const TRANSLUCENT_INKS: [Rgb; 3] = [Rgb::hex(0x7ccff5), Rgb::hex(0xffdf7a), Rgb::hex(0xf79ccd)];
/// The inks are thinned so that no cell is darker than this many drops would make it.
const MOST_LAYERS: f32 = 3.5;
/// The threads that show where the cloth is worn.
const WORN: Rgb = Rgb::hex(0xb9a683);
const DARK_DIGITS: Rgb = Rgb::hex(0x141a4d);
const FAINT_MARKS: Rgb = Rgb::hex(0x5f5b50);
const MARK: Rgb = Rgb::hex(0xffcf40);

/// The least contrast of text and of lines, by the Web Content Accessibility Guidelines.
const TEXT_CONTRAST: f32 = 4.5;
const LINE_CONTRAST: f32 = 3.0;
/// The luminance against which black and white have the same contrast.
const MIDDLE_LUMINANCE: f32 = 0.179;

/// What a drop is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pen {
    /// About to be placed, or pencilled in.
    Footprint,
    /// About to be placed, but it does not fit.
    Misfit,
    /// What a hint concludes.
    Answer,
    /// One of those that a hint weighs.
    Weighed,
    /// Tried in one's head.
    Supposed,
    /// Wrong, or ruled out.
    Wrong,
    Placed(DropSize),
    /// The sign of a drop that has painted the cloth.
    Painted,
}

impl Pen {
    /// Its colour on light ground, and on dark.
    fn colors(self) -> [Rgb; 2] {
        match self {
            Self::Footprint => [0x0a7a48, 0x7dffb8],
            Self::Misfit | Self::Wrong => [0xc8321e, 0xffb0a0],
            Self::Answer => [0xc0107c, 0xffa8e4],
            Self::Weighed | Self::Supposed => [0xa85400, 0xffd470],
            Self::Painted => [0x24449c, 0xc2d1e4],
            Self::Placed(DropSize::Small) => [0x00708f, 0x9ce8ff],
            Self::Placed(DropSize::Medium) => [0x8f6400, 0xffe08a],
            Self::Placed(DropSize::Large) => [0xa8286e, 0xffb4dc],
        }
        .map(Rgb::hex)
    }
}

impl Theme {
    /// Whether colours can run into each other.
    pub fn has_shades(&self) -> bool {
        matches!(self.colors, Colors::Full | Colors::Palette | Colors::Auto)
    }

    /// Cloth with this much ink, which is a fraction while a drop is being lifted off it.
    pub fn stain(&self, ink: f32) -> Rgb {
        if !self.has_shades() {
            let index = (ink.round() as usize).min(BASIC_SCALE.len()).checked_sub(1);
            return index.map_or(self.clean(), |index| BASIC_SCALE[index]);
        }
        let mut lighter = (0.0, self.clean());
        for darker in if self.colors == Colors::Palette { PALETTE_SCALE } else { SCALE } {
            if ink <= darker.0 {
                return lighter.1.mix(darker.1, (ink - lighter.0) / (darker.0 - lighter.0));
            }
            lighter = darker;
        }
        lighter.1
    }

    /// Cloth whose ink has all been explained. A trace keeps the stain's shape in sight.
    pub fn washed(&self) -> Rgb {
        self.clean().mix(WORN, if self.colors == Colors::Full { 0.14 } else { 0.0 })
    }

    /// The darker squares of a sparse cloth's check. Without shades it has none.
    pub fn checked(&self) -> Rgb {
        match self.colors {
            Colors::Palette => Rgb::hex(0xeeeeee),
            _ => self.clean().mix(WORN, if self.has_shades() { 0.09 } else { 0.0 }),
        }
    }

    /// A faded cell. It has one look whatever its ink.
    pub fn worn(&self) -> Rgb {
        match self.colors {
            Colors::Basic => Rgb::hex(0x7f7f7f),
            Colors::Palette => Rgb::hex(0xc6c6c6),
            _ => self.clean().mix(WORN, 0.62),
        }
    }

    /// Cloth under so many drops of each size, where the darkest cell has `most` in all.
    pub fn translucent(&self, drops: [f32; 3], most: f32) -> Rgb {
        let strength = (MOST_LAYERS / most).min(1.0);
        Rgb([0, 1, 2].map(|channel| {
            let through = |(ink, drops): (Rgb, f32)| {
                (f32::from(ink.0[channel]) / 255.0).powf(drops * strength)
            };
            let light: f32 = TRANSLUCENT_INKS.into_iter().zip(drops).map(through).product();
            (f32::from(self.clean().0[channel]) * light).round() as u8
        }))
    }

    /// The letter that marks a cell, both on the cloth and in a hint's words.
    pub fn mark(&self) -> Style {
        self.badge(if self.has_shades() { MARK } else { Rgb::hex(0xffff00) })
    }

    pub fn cursor(&self) -> Style {
        self.badge(if self.has_shades() { Pen::Footprint.colors()[0] } else { Rgb::hex(0x00cd00) })
    }

    pub fn digits_on(&self, ground: Color) -> Style {
        bold(self.legible([DARK_DIGITS, Rgb::WHITE], ground, TEXT_CONTRAST))
    }

    pub fn faint_on(&self, ground: Color) -> Style {
        self.legible([FAINT_MARKS, Rgb::WHITE], ground, TEXT_CONTRAST)
    }

    pub fn sign_on(&self, ground: Color, pen: Pen) -> Style {
        self.legible(pen.colors(), ground, TEXT_CONTRAST)
    }

    pub fn line_on(&self, ground: Color, pen: Pen) -> Style {
        self.legible(pen.colors(), ground, LINE_CONTRAST)
    }

    /// The 256 colours have no cream.
    fn clean(&self) -> Rgb {
        if self.colors == Colors::Palette { Rgb::WHITE } else { self.cloth() }
    }

    fn badge(&self, face: Rgb) -> Style {
        if !self.has_color() {
            return Style::new().bold().reversed();
        }
        let face = self.color(face);
        self.digits_on(face).bg(face)
    }

    /// The one of two colours that suits the ground, moved toward black or white until it shows.
    fn legible(&self, [dark, light]: [Rgb; 2], ground: Color, contrast: f32) -> Style {
        let Some(ground) = Rgb::of(ground).filter(|_| self.has_color()) else {
            return Style::new();
        };
        let (color, plain) = if ground.luminance() > MIDDLE_LUMINANCE {
            (dark, Rgb::BLACK)
        } else {
            (light, Rgb::WHITE)
        };
        let shows =
            |&color: &Color| Rgb::of(color).is_some_and(|color| color.contrast(ground) >= contrast);
        let mut shades =
            [0.0, 0.2, 0.4, 0.6, 0.8].into_iter().map(|share| self.color(color.mix(plain, share)));
        Style::new().fg(shades.find(shows).unwrap_or_else(|| self.color(plain)))
    }
}

/// Many terminals show bold black as grey.
fn bold(style: Style) -> Style {
    if style.fg == Some(Color::Black) { style } else { style.bold() }
}
