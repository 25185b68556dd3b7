//! The tabs, and what the game on screen is.

use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{DrawContext, Target, figures, saturating_u16};
use crate::game::{GameInfo, PuzzleKind};
use crate::tui::keys::Command;

/// In a narrower window the tabs give some of their room to the caption.
const NARROW: u16 = 56;

pub(crate) fn draw_header(frame: &mut DrawContext, area: Rect, shown: PuzzleKind, caption: &str) {
    let theme = frame.theme;
    frame.clear(area, theme.raised);
    let padding = if area.width < NARROW { " " } else { "  " };
    let mut x = area.x;
    for &kind in PuzzleKind::ALL {
        let style = if kind == shown { theme.selected } else { theme.dim };
        let tab = frame.text(x, area.y, &format!("{padding}{kind}{padding}"), style);
        frame.target(tab, Target::Tab(kind));
        x = tab.right();
    }
    let caption = fitted(caption, area.right().saturating_sub(x + 2).into());
    let about = Line::styled(format!("{caption} "), theme.dim);
    let left = area.right().saturating_sub(saturating_u16(about.width())).max(x + 1);
    let place = frame.line(left, area.y, &about, area.width);
    if !frame.is_covered {
        frame.target(place, Target::Command(Command::Menu));
    }
}

/// A caption that is too wide loses its seed, and then its first parts. The last says most, as
/// `assisted` does.
fn fitted(caption: &str, width: usize) -> String {
    let mut parts: Vec<&str> = caption.split(" · ").collect();
    while parts.len() > 1 && parts.join(" · ").width() > width {
        parts.remove(parts.iter().position(|part| part.starts_with("seed ")).unwrap_or(0));
    }
    figures::shortened(&parts.join(" · "), width)
}

pub(crate) fn game_caption(game: &GameInfo) -> String {
    if game.origin.source.is_lesson() {
        return format!("{} · {}", game.board.summary(), game.origin.source.label());
    }
    let flag = if game.assisted {
        " · assisted"
    } else if game.origin.retry {
        " · retry"
    } else {
        ""
    };
    format!("{} · {}{flag}", game.origin.recipe, game.origin.source.label())
}
