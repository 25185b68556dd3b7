//! The built-in picture: a boat on a lake at dusk.

use crate::tui::style::Rgb;

/// The colour at a place, with each coordinate from 0 to 1.
pub(super) fn dusk(x: f32, y: f32) -> Rgb {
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
    // `hypot` would make the binary need glibc 2.35.
    let from = |cx: f32, cy: f32| ((x - cx).powi(2) + (y - cy).powi(2)).sqrt();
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
