//! The keys at the bottom of the window.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{DrawContext, Target, saturating_u16};
use crate::tui::keys::Command;

/// Some commands and a word for what they do here. Their keys come from the key map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyHint {
    pub commands: &'static [Command],
    pub(super) word: &'static str,
    /// In a narrow window the highest ranks are left out first. Rank 0 always stays.
    pub(super) rank: u8,
}

impl KeyHint {
    pub const CLOSE: Self = Self::new(&[Command::Back], "close", 0);
    pub const QUIT: Self = Self::new(&[Command::Quit], "quit", 1);
    pub const CHOOSE: Self = Self::new(&[Command::Up, Command::Down], "choose", 3);
    pub const STEP: Self = Self::new(&[Command::Left, Command::Right], "step", 2);

    pub const fn new(commands: &'static [Command], word: &'static str, rank: u8) -> Self {
        Self { commands, word, rank }
    }

    /// The hints that are paired with `true`, so that a footer offers only what works.
    pub fn that_apply(hints: impl IntoIterator<Item = (bool, Self)>) -> Vec<Self> {
        hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint)).collect()
    }
}

pub(crate) fn draw_footer(frame: &mut DrawContext, area: Rect, hints: &[KeyHint]) {
    const TIGHT_GAP: u16 = 2;
    const WIDE_GAP: u16 = 3;
    let theme = frame.theme;
    frame.clear(area, theme.raised);
    let line = |hint: &KeyHint| {
        let keys = Span::styled(frame.keymap.labels(hint.commands), theme.accent);
        Line::from(vec![keys, Span::styled(format!(" {}", hint.word), theme.dim)])
    };
    let mut items: Vec<(&KeyHint, Line)> = hints.iter().map(|hint| (hint, line(hint))).collect();
    let fits = |items: &[(&KeyHint, Line)], gap: u16| {
        let text: usize = items.iter().map(|(_, line)| line.width()).sum();
        text + usize::from(gap) * items.len().saturating_sub(1) < area.width.into()
    };
    while !fits(&items, TIGHT_GAP)
        && let Some(least) = (0..items.len()).max_by_key(|&index| items[index].0.rank)
        && items[least].0.rank > 0
    {
        items.remove(least);
    }
    let gap = if fits(&items, WIDE_GAP) { WIDE_GAP } else { TIGHT_GAP };
    let mut x = area.x + 1;
    for (hint, line) in items {
        let place = frame.line(x, area.y, &line, area.width);
        frame.target(place, Target::Command(hint.commands[hint.commands.len() - 1]));
        // Where several keys share a word, each key is its own thing to click.
        let pitch = saturating_u16((line.spans[0].width() + 1) / hint.commands.len()).max(1);
        for (index, &command) in (0..).zip(hint.commands) {
            let key = Rect::new(x + index * pitch, area.y, pitch, 1);
            frame.target(key.intersection(place), Target::Command(command));
        }
        x = place.right().max(x).saturating_add(gap);
    }
}
