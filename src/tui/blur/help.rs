//! Blur's part of the help page.

use ratatui::text::Span;

use super::drop_shapes::drop_shapes;
use crate::tui::keys::{Command, KeyRow};
use crate::tui::widgets::Panel;

pub(in crate::tui) const KEYS: &[KeyRow] = &[
    (Command::ARROWS, "Move the cursor"),
    (&[Command::Small, Command::Medium, Command::Large], "The size of the drop"),
    (&[Command::Act, Command::Lift], "Place it, lift it"),
    (&[Command::Fits], "Next drop that fits here"),
    (&[Command::Pencil, Command::Cross], "Pencil it in, cross it out"),
    (&[Command::Check], "Check my drops"),
    (&[Command::View], "Crosses, outlines, all ink"),
];

pub(in crate::tui) const EDITOR_KEYS: &[KeyRow] = &[
    (&[Command::Small, Command::Medium, Command::Large], "The size of the drop"),
    (&[Command::Act, Command::Lift], "Drop it, lift it"),
    (&[Command::Fade], "Fade a cell, or restore it"),
];

pub(in crate::tui) fn write_rules(panel: &mut Panel) {
    panel.plain("Drops of ink fell on a cloth. Each added 1 to every cell that it covers. They come in three sizes:");
    drop_shapes(panel, None, true);
    panel.gap();
    panel.plain("Find where they fell. A drop that you place takes its ink away. Use every drop, and leave no ink:");
    panel.gap();
    for row in ["  · 1 ·           · · ·", "  1 1 1     →     · + ·", "  · 1 ·           · · ·"]
    {
        panel.lines.push(Span::styled(row, panel.theme.strong).into());
    }
    panel.gap();
    panel.plain("A drop lies wholly on the cloth. Drops may overlap, or share a spot. A blank or a ? may hide any number.");
}
