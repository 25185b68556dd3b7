//! The colours of Blur's cloth.

use ratatui::style::Modifier;

use super::{Paint, Rgb, Theme};
use crate::store::Colors;

const INK: [Rgb; 4] =
    [Rgb::hex(0xbccde6), Rgb::hex(0x7697d6), Rgb::hex(0x3550a8), Rgb::hex(0x141a4d)];
const BASIC_INK: [u32; 4] = [0x00ffff, 0x00cdcd, 0x5c5cff, 0x0000ee];

/// What a Blur cell is picked out for. Each also has a mark, so none rests on colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tint {
    /// Under the drop about to be placed.
    Footprint,
    /// Where a hint's reasoning looks.
    Look,
    /// Under the drop that a hint gives.
    Answer,
    /// In a drop's way, or under a wrong one.
    Wrong,
}

impl Theme {
    /// Blur's cursor, which must show on any ink.
    pub fn cursor(&self) -> Paint {
        self.paint(
            Rgb::hex(if self.colors == Colors::Basic { 0 } else { 0x0b6b57 }),
            Rgb::WHITE,
            Modifier::BOLD,
        )
    }

    /// A cell with `ink` of the board's `most`, both of which may be in between while a drop spreads.
    /// `is_woven` alternates, as the threads of a cloth do.
    pub fn ink(
        &self,
        ink: f32,
        most: u32,
        was_inked: bool,
        is_woven: bool,
        tint: Option<Tint>,
    ) -> Paint {
        let depth = ((ink - 1.0) / (most.max(4) - 1) as f32).max(0.0).powf(0.8);
        let modifier = if ink > 0.0 { Modifier::BOLD } else { Modifier::empty() };
        if self.colors == Colors::Basic {
            let face = match tint {
                Some(tint) => Rgb::hex([0x00cd00, 0xffff00, 0xff00ff, 0xcd0000][tint as usize]),
                None if ink < 0.5 => self.cloth(),
                None => Rgb::hex(BASIC_INK[(depth * 3.0).round().min(3.0) as usize]),
            };
            return self.paint(face, Rgb::BLACK, modifier);
        }
        let weave = if is_woven && self.colors == Colors::Full { 0.025 } else { 0.0 };
        let cloth = self.cloth().mix(Rgb::hex(0x9cc4a8), if was_inked { 0.3 } else { 0.0 });
        let face = cloth.mix(Rgb::along(&INK, depth), ink).mix(Rgb::BLACK, weave);
        let face = match tint {
            Some(Tint::Footprint) => face.mix(Rgb::hex(0x2fbf9a), 0.5),
            Some(Tint::Look) => face.mix(Rgb::hex(0xffcf40), 0.8),
            Some(Tint::Answer) => face.mix(Rgb::hex(0xe07be0), 0.7),
            Some(Tint::Wrong) => face.mix(Rgb::hex(0xf0604a), 0.75),
            None => face,
        };
        self.paint(face, if ink > 0.0 { INK[3] } else { Rgb::hex(0x5f5b50) }, modifier)
    }
}
