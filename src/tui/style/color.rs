//! Colour arithmetic, and the nearest that a terminal can show.

use ratatui::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub [u8; 3]);

/// The usual values of the 16 colours. Terminals differ, so these only guide the choice.
pub(super) const BASIC: [(Color, Rgb); 16] = [
    (Color::Black, Rgb::hex(0x000000)),
    (Color::Red, Rgb::hex(0xcd0000)),
    (Color::Green, Rgb::hex(0x00cd00)),
    (Color::Yellow, Rgb::hex(0xcdcd00)),
    (Color::Blue, Rgb::hex(0x0000ee)),
    (Color::Magenta, Rgb::hex(0xcd00cd)),
    (Color::Cyan, Rgb::hex(0x00cdcd)),
    (Color::Gray, Rgb::hex(0xe5e5e5)),
    (Color::DarkGray, Rgb::hex(0x7f7f7f)),
    (Color::LightRed, Rgb::hex(0xff0000)),
    (Color::LightGreen, Rgb::hex(0x00ff00)),
    (Color::LightYellow, Rgb::hex(0xffff00)),
    (Color::LightBlue, Rgb::hex(0x5c5cff)),
    (Color::LightMagenta, Rgb::hex(0xff00ff)),
    (Color::LightCyan, Rgb::hex(0x00ffff)),
    (Color::White, Rgb::hex(0xffffff)),
];

/// The steps of the 256-colour cube.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

impl Rgb {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour with a share of `other`, from 0 to 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let mix = |channel: usize| {
            f32::from(self.0[channel]) * (1.0 - share) + f32::from(other.0[channel]) * share
        };
        Self([0, 1, 2].map(|channel| mix(channel).round() as u8))
    }

    /// A point along evenly spaced colours, from 0 to 1.
    pub fn along(stops: &[Self], place: f32) -> Self {
        let place = place.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let index = (place as usize).min(stops.len() - 2);
        stops[index].mix(stops[index + 1], place - index as f32)
    }

    /// Relative luminance, as the Web Content Accessibility Guidelines define it.
    pub fn luminance(self) -> f32 {
        let [red, green, blue] = self.0.map(|channel| match f32::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// Whether dark text suits this background better than light text.
    pub fn is_light(self) -> bool {
        self.luminance() > 0.3
    }

    /// From 1 to 21. Text wants 4.5.
    pub fn contrast(self, other: Self) -> f32 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    fn distance(self, other: Self) -> u32 {
        let weighted = |(channel, weight): (usize, u32)| {
            weight * u32::from(self.0[channel].abs_diff(other.0[channel])).pow(2)
        };
        [(0, 3), (1, 4), (2, 2)].into_iter().map(weighted).sum()
    }

    /// It is worked out, as a search of all 256 for each cell takes longer than a whole frame.
    pub fn nearest_of_256(self) -> Color {
        let step = |value: u8| {
            (0..6).min_by_key(|&step| CUBE[usize::from(step)].abs_diff(value)).unwrap_or(0)
        };
        let [red, green, blue]: [u8; 3] = self.0.map(step);
        let grey = (self.0.iter().map(|&channel| u16::from(channel)).sum::<u16>() / 3)
            .saturating_sub(3)
            / 10;
        let choices =
            [16 + 36 * red + 6 * green + blue, 232 + grey.min(23) as u8].map(Color::Indexed);
        let distance = |&color: &Color| Self::of(color).map(|shown| shown.distance(self));
        choices.into_iter().min_by_key(distance).unwrap_or_default()
    }

    pub fn nearest_of_16(self) -> Color {
        BASIC
            .into_iter()
            .min_by_key(|(_, shown)| shown.distance(self))
            .map_or(Color::Reset, |(color, _)| color)
    }

    /// What a terminal's colour looks like, unless it is the terminal's own default.
    pub fn of(color: Color) -> Option<Self> {
        match color {
            Color::Rgb(red, green, blue) => Some(Self([red, green, blue])),
            Color::Indexed(grey @ 232..) => Some(Self([8 + 10 * (grey - 232); 3])),
            Color::Indexed(index @ 16..) => {
                Some(Self([36, 6, 1].map(|place| CUBE[usize::from((index - 16) / place % 6)])))
            }
            _ => BASIC.into_iter().find(|&(named, _)| named == color).map(|(_, shown)| shown),
        }
    }
}
