//! The three sizes of drop, as a key to the cloth.

use ratatui::text::{Line, Span};

use super::cloth::names::sign;
use crate::blur::DropSize;
use crate::tui::keys::Command;
use crate::tui::widgets::{Panel, Target};

/// The three shapes with their keys, drawn if `is_drawn` and else only named.
pub(crate) fn drop_shapes(panel: &mut Panel, chosen: Option<DropSize>, is_drawn: bool) {
    const COMMANDS: [Command; 3] = [Command::Small, Command::Medium, Command::Large];
    let Panel { theme, keymap, .. } = *panel;
    let pitch = panel.width.div_ceil(3).min(12);
    let style =
        |size| if chosen.is_none_or(|chosen| chosen == size) { theme.accent } else { theme.dim };
    // For each line of text, the rows of a drop that its upper and lower halves show.
    let rows: &[[isize; 2]] = if !is_drawn {
        &[]
    } else if theme.is_ascii {
        &[[-2; 2], [-1; 2], [0; 2], [1; 2], [2; 2]]
    } else {
        &[[-3, -2], [-1, 0], [1, 2]]
    };
    for row in rows {
        panel.lines.push(Line::from_iter(DropSize::ALL.map(|size| {
            let block = |dx| {
                [" ", "▀", "▄", "█"][row.iter().rev().fold(0, |bits, &dy| {
                    2 * bits + usize::from(size.offsets().contains(&(dx, dy)))
                })]
            };
            Span::styled(
                format!(
                    "  {:<1$}",
                    (-2..=2).map(block).collect::<String>(),
                    pitch.saturating_sub(2)
                ),
                style(size),
            )
        })));
    }
    // In a narrow panel the names would touch, so their signs go on a line below.
    let is_narrow = pitch <= "2 medium ■".chars().count();
    let mut write = |text: &dyn Fn(DropSize, Command) -> String| {
        let spans = DropSize::ALL.into_iter().zip(COMMANDS).flat_map(|(size, command)| {
            let text = text(size, command);
            let padding = " ".repeat(pitch.saturating_sub(text.chars().count()));
            let is_chosen = chosen == Some(size) && !text.starts_with(' ');
            [
                Span::styled(text, if is_chosen { theme.selected } else { theme.dim }),
                Span::raw(padding),
            ]
        });
        panel.lines.push(Line::from_iter(spans));
    };
    let name = |size, command| {
        theme.wording(format!("{} {size}", keymap.label(command)), format!("{size}"))
    };
    if is_narrow {
        write(&name);
        write(&|size, _| format!("    {}", sign(size)));
    } else {
        write(&|size, command| format!("{} {}", name(size, command), sign(size)));
    }
    let height = rows.len() + 1 + usize::from(is_narrow);
    for (place, command) in COMMANDS.into_iter().enumerate().filter(|_| chosen.is_some()) {
        panel.target(height, place * pitch, pitch, Target::Command(command));
    }
}

/// Which of the three inks of a finished cloth belongs to which size.
pub(crate) fn ink_key(panel: &mut Panel) {
    let theme = panel.theme;
    if !theme.has_color() {
        return;
    }
    let swatch = |size: DropSize| {
        let layers = DropSize::ALL.map(|other| f32::from(other == size));
        let ink = theme.color(theme.translucent(layers, 1.0));
        let style = theme.digits_on(ink).bg(ink);
        [Span::styled(format!(" {} {size} ", sign(size)), style), Span::raw(" ")]
    };
    panel.gap();
    panel.lines.push(DropSize::ALL.into_iter().flat_map(swatch).collect());
}
