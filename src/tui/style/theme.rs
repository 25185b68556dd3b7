//! The colours of the game, for each theme and each kind of terminal.

use ratatui::style::{Color, Modifier, Style};

use super::{Rgb, TerminalCaps};
use crate::store::{Colors, Settings, ThemeName};

/// A theme's own colours. The rest are mixed from these.
#[derive(Debug)]
struct Palette {
    back: Rgb,
    text: Rgb,
    dim: Rgb,
    accent: Rgb,
    good: Rgb,
    warn: Rgb,
    /// Bars and pop-ups.
    raised: Rgb,
    /// What the tiles lie in.
    well: Rgb,
    hinted: Rgb,
    cloth: Rgb,
    /// How much of its hue a tile at home keeps.
    home_hue: f32,
}

const fn palette(colors: [u32; 10], home_hue: f32) -> Palette {
    let [back, text, dim, accent, good, warn, raised, well, hinted, cloth] = colors;
    Palette {
        back: Rgb::hex(back),
        text: Rgb::hex(text),
        dim: Rgb::hex(dim),
        accent: Rgb::hex(accent),
        good: Rgb::hex(good),
        warn: Rgb::hex(warn),
        raised: Rgb::hex(raised),
        well: Rgb::hex(well),
        hinted: Rgb::hex(hinted),
        cloth: Rgb::hex(cloth),
        home_hue,
    }
}

#[rustfmt::skip]
const PALETTES: [Palette; 5] = [
    //       back      text      dim       accent    good      warn      raised    well      hinted    cloth
    palette([0x181b25, 0xe6e8ef, 0x9aa1b5, 0x82b8ff, 0x8fdc97, 0xffb36b, 0x252a38, 0x0e1017, 0xffffff, 0xeee7d7], 0.30),
    palette([0xfaf8f3, 0x23263a, 0x5a5f72, 0x1a56b8, 0x17662f, 0xa03c00, 0xece8de, 0xdad5c8, 0x23263a, 0xf0e8d5], 0.28),
    palette([0x000000, 0xffffff, 0xd8d8d8, 0x66ffff, 0x66ff66, 0xffff00, 0x1c1c1c, 0x000000, 0xffffff, 0xffffff], 0.42),
    // Dark and light again, of the 16 colours alone.
    palette([0x000000, 0xffffff, 0xe5e5e5, 0x00ffff, 0x00ff00, 0xffff00, 0x000000, 0x000000, 0xffffff, 0xffffff], 0.0),
    palette([0xffffff, 0x000000, 0x000000, 0x0000ee, 0x0000ee, 0xcd0000, 0xe5e5e5, 0xffffff, 0x000000, 0xe5e5e5], 0.0),
];

const HUES: [u32; 8] =
    [0xf47f7a, 0xf7a95b, 0xf0d264, 0x97d37f, 0x58cfc0, 0x6db3f7, 0xab98f7, 0xef94d0];
const BASIC_HUES: [u32; 6] = [0xcd0000, 0xcdcd00, 0x00cd00, 0x00cdcd, 0x0000ee, 0xcd00cd];

/// How to fill a tile or a cell, and how to write on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint {
    pub face: Color,
    /// The tile's lower edge.
    pub lip: Color,
    pub label: Style,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TileLook {
    Away,
    /// At home.
    Dim,
    /// Beside a hint, a tile that needs no more work.
    Finished,
    Hinted,
    /// Lit by the flourish, from 0 to 1.
    Shining(f32),
}

#[derive(Debug)]
pub(crate) struct Theme {
    pub(super) colors: Colors,
    palette: &'static Palette,
    pub is_ascii: bool,
    /// See [`TerminalCaps::is_touch`].
    pub is_touch: bool,
    pub base: Style,
    pub raised: Style,
    pub dim: Style,
    pub strong: Style,
    pub accent: Style,
    pub good: Style,
    pub warn: Style,
    pub selected: Style,
}

impl Theme {
    pub fn new(settings: &Settings, terminal: TerminalCaps) -> Self {
        let colors = match settings.colors {
            Colors::Auto => terminal.colors,
            chosen => chosen,
        };
        let is_light = settings.theme == ThemeName::Light
            || (settings.theme == ThemeName::Auto && terminal.is_light);
        let palette = match settings.theme {
            _ if colors == Colors::Basic => &PALETTES[3 + usize::from(is_light)],
            ThemeName::Contrast => &PALETTES[2],
            _ => &PALETTES[usize::from(is_light)],
        };
        // With no colour, none is ever set: crossterm would wipe bold and reverse along with it.
        let style = |fore: Rgb, back: Option<Rgb>| match colors {
            Colors::None => Style::new(),
            _ => Style {
                bg: back.map(|back| shown(colors, back)),
                ..Style::new().fg(shown(colors, fore))
            },
        };
        let selected = style(palette.back, Some(palette.accent)).bold();
        Self {
            colors,
            palette,
            is_ascii: settings.ascii || terminal.needs_ascii,
            is_touch: terminal.is_touch,
            base: style(palette.text, Some(palette.back)),
            raised: style(palette.text, Some(palette.raised)),
            dim: style(palette.dim, None),
            strong: style(palette.text, None).bold(),
            accent: style(palette.accent, None).bold(),
            good: style(palette.good, None).bold(),
            warn: style(palette.warn, None).bold(),
            selected: if colors == Colors::None { selected.reversed() } else { selected },
        }
    }

    pub fn has_color(&self) -> bool {
        self.colors != Colors::None
    }

    /// Whether a cell can be painted as two pixels, one above the other.
    pub fn has_pixels(&self) -> bool {
        self.has_color() && !self.is_ascii
    }

    pub fn has_pictures(&self) -> bool {
        self.has_pixels() && self.colors != Colors::Basic
    }

    pub fn color(&self, color: Rgb) -> Color {
        shown(self.colors, color)
    }

    /// Blur's cloth where it is clean.
    pub(super) fn cloth(&self) -> Rgb {
        self.palette.cloth
    }

    /// A colour as it looks behind a pop-up.
    pub fn fade(&self, color: Color) -> Color {
        const FADE: f32 = 0.8;
        Rgb::of(color).map_or(color, |color| self.color(color.mix(self.palette.back, FADE)))
    }

    pub fn well(&self) -> Color {
        self.color(self.palette.well)
    }

    /// Whichever wording suits the way that the player plays.
    pub fn wording<T>(&self, with_keys: T, by_touch: T) -> T {
        if self.is_touch { by_touch } else { with_keys }
    }

    /// A tile of one of `groups` rows or fringes.
    pub fn tile(&self, group: usize, groups: usize, look: TileLook) -> Paint {
        let hues: &[u32] = if self.colors == Colors::Basic { &BASIC_HUES } else { &HUES };
        let hue = if groups > HUES.len() && self.colors != Colors::Basic {
            Rgb::along(&HUES.map(Rgb::hex), group as f32 / (groups - 1) as f32)
        } else {
            Rgb::hex(hues[group * hues.len() / groups.min(hues.len()) % hues.len()])
        };
        let is_dark = self.palette.back.luminance() < 0.5;
        match look {
            TileLook::Dim if self.colors == Colors::Basic => {
                let face = Rgb::hex(if is_dark { 0x7f7f7f } else { 0xe5e5e5 });
                self.paint(face, Rgb::BLACK, Modifier::empty())
            }
            TileLook::Dim => {
                let ground = if is_dark { self.palette.back } else { Rgb::WHITE };
                let label =
                    if is_dark { hue.mix(Rgb::WHITE, 0.35) } else { hue.mix(Rgb::BLACK, 0.6) };
                self.paint(ground.mix(hue, self.palette.home_hue), label, Modifier::empty())
            }
            TileLook::Finished => {
                self.paint(self.palette.raised, self.palette.good, Modifier::empty())
            }
            TileLook::Away => self.paint(hue, hue.mix(Rgb::BLACK, 0.85), Modifier::BOLD),
            TileLook::Shining(light) => self.paint(
                hue.mix(Rgb::WHITE, 0.8 * light),
                hue.mix(Rgb::BLACK, 0.85),
                Modifier::BOLD,
            ),
            TileLook::Hinted => self.paint(self.palette.hinted, self.palette.back, Modifier::BOLD),
        }
    }

    /// Writes in `label` if that can be read on `face`, and else in black or white.
    pub fn paint(&self, face: Rgb, label: Rgb, modifier: Modifier) -> Paint {
        let lip = if self.colors == Colors::Basic { face } else { face.mix(Rgb::BLACK, 0.22) };
        let (face, lip) = (self.color(face), self.color(lip));
        let Some(seen) = Rgb::of(face) else {
            return Paint { face, lip, label: Style::new().add_modifier(modifier) };
        };
        let is_legible =
            |&color: &Color| Rgb::of(color).is_some_and(|color| color.contrast(seen) >= 4.5);
        let plain = if Rgb::WHITE.contrast(seen) >= 4.5 { Rgb::WHITE } else { Rgb::BLACK };
        let label = Some(self.color(label)).filter(is_legible).unwrap_or_else(|| self.color(plain));
        // Many terminals show bold black as grey.
        let modifier = if label == Color::Black { modifier - Modifier::BOLD } else { modifier };
        Paint { face, lip, label: Style::new().fg(label).bg(face).add_modifier(modifier) }
    }
}

fn shown(colors: Colors, color: Rgb) -> Color {
    match colors {
        Colors::Full | Colors::Auto => Color::Rgb(color.0[0], color.0[1], color.0[2]),
        Colors::Palette => color.nearest_of_256(),
        Colors::Basic => color.nearest_of_16(),
        Colors::None => Color::Reset,
    }
}
