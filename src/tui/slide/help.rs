//! Slide's part of the help page.

use super::board::TileOptions;
use super::thumbnail::goal_lines;
use crate::Size;
use crate::store::Arrows;
use crate::tui::keys::{Command, KeyRow};
use crate::tui::state::Appearance;
use crate::tui::widgets::Panel;

pub(in crate::tui) const KEYS: &[KeyRow] = &[
    (Command::ARROWS, "Slide a tile"),
    (Command::FAR_ARROWS, "Slide a whole line"),
    (&[Command::Act], "The next board"),
    (&[Command::More, Command::Less], "A larger or smaller board"),
    (&[Command::View], "In a hint, the other way; on a picture, the numbers"),
];

pub(in crate::tui) const EDITOR_KEYS: &[KeyRow] =
    &[(&[Command::View], "Slide tiles, or swap them"), (&[Command::Act], "Choose a cell to swap")];

/// `size` is that of the goal to show.
pub(in crate::tui) fn write_rules(panel: &mut Panel, size: Size, appearance: &Appearance) {
    let click = appearance.theme.wording(" You can also click a tile.", "");
    panel.plain(&format!("{}.{click} Make the board look like this:", how_to_slide(appearance)));
    panel.gap();
    let goal = goal_lines(panel, size, &TileOptions::new(appearance));
    panel.lines.extend(goal);
    panel.gap();
    panel.plain("Par is the fewest moves that solve the board. ≤ means the fewest found.");
    panel.gap();
    panel.plain("A game with help, such as a hint, is assisted and sets no record.");
    if !appearance.theme.is_touch {
        panel.gap();
        panel.plain("To play a board of your own, paste it.");
    }
}

pub(super) fn how_to_slide(appearance: &Appearance) -> &'static str {
    match appearance.settings.arrows {
        _ if appearance.theme.is_touch => "Tap a tile or swipe to slide it",
        Arrows::Tile => "An arrow slides a tile that way",
        Arrows::Gap => "An arrow moves the gap",
    }
}
