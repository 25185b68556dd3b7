//! The rules and the keys.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};

use super::panel::Panel;
use super::{Scene, blur_panel};
use crate::game::Kind;
use crate::store::Arrows;
use crate::tui::keys::Command::{self, *};

const COLUMN: u16 = 38;

pub(super) fn draw(scene: &mut Scene, area: Rect) {
    let is_wide = area.width >= 2 * COLUMN + 4;
    let area = area.inner(Margin::new(1, u16::from(area.height > 24)));
    let area =
        area.centered_horizontally(Constraint::Length(if is_wide { 2 * COLUMN + 2 } else { 60 }));
    let mut panel = Panel::new(scene.theme, if is_wide { COLUMN - 1 } else { area.width });
    panel.lines.push(Line::default());
    for kind in [scene.app.screen, scene.app.screen.other()] {
        rules(scene, &mut panel, kind);
    }
    let keys = keys(scene);
    if is_wide {
        panel.lines.resize(panel.lines.len().max(keys.len() + 1), Line::default());
        for (line, keys) in panel.lines.iter_mut().skip(1).zip(keys) {
            let padding =
                Span::raw(" ".repeat(usize::from(COLUMN + 2).saturating_sub(line.width())));
            line.spans.extend(std::iter::once(padding).chain(keys.spans));
        }
    } else {
        panel.gap();
        panel.lines.extend(keys);
    }
    panel.draw(scene, area);
}

fn rules(scene: &Scene, panel: &mut Panel, kind: Kind) {
    panel.heading(&kind.to_string());
    if kind == Kind::Slide {
        let arrow = if scene.app.settings.arrows == Arrows::Tile {
            "slides a tile that way into the gap"
        } else {
            "moves the gap"
        };
        panel.plain(&format!("Put the tiles in reading order, with the gap last. An arrow {arrow}. Par is the shortest solution."));
    } else {
        panel.plain(
            "Drops of ink fell on a cloth. Each adds 1 to the cells that it covers. Place that many drops so that no ink is left. A drop lies wholly on the cloth, and several may share a spot.",
        );
        blur_panel::shapes(scene, panel, None, true);
    }
    if kind == Kind::Blur {
        panel.dim("(x,y) is column, row. ○ □ ◇ are pencilled in, / is crossed out.");
    }
    if kind != scene.app.screen {
        panel.gap();
        panel.dim("Click, or paste a board to open it.");
    }
}

fn keys(scene: &Scene) -> Vec<Line<'static>> {
    let own: &[(&[Command], &str)] = match scene.app.screen {
        Kind::Slide => &[
            (
                Command::ARROWS,
                if scene.app.settings.arrows == Arrows::Tile {
                    "Slide a tile"
                } else {
                    "Move the gap"
                },
            ),
            (&[FarLeft, FarUp, FarDown, FarRight], "Slide to the edge"),
            (&[Distance], "Live distance to the goal"),
            (&[View], "Picture numbers; wide view"),
        ],
        Kind::Blur => &[
            (Command::ARROWS, "Move the cursor"),
            (&[Small, Medium, Large], "Choose a size"),
            (&[Place, Lift], "Place, lift a drop"),
            (&[Fits, Pencil, Cross], "Next fit, pencil, cross"),
            (&[View], "Flip to the original ink"),
        ],
    };
    let shared: &[(&[Command], &str)] = &[
        (&[Hint], Hint.about()),
        (&[Solve], Solve.about()),
        (&[Place, Left, Right], "  pause, step"),
        (&[Faster, Slower, Last], "  speed, skip"),
        (&[Undo, Redo], "Undo, redo"),
        (&[Restart, New], "Restart, new puzzle"),
        (&[Options], Options.about()),
        (&[Lesson, Review], "Lesson, review"),
        (&[Records, Share], "Records, share"),
        (&[Pause, Settings], "Pause, settings"),
        (&[Switch], Switch.about()),
        (&[Help], Help.about()),
        (&[Back], Back.about()),
        (&[Quit], Quit.about()),
    ];
    let rows = own.iter().chain(shared).map(|(commands, about)| {
        Line::from(vec![
            Span::styled(format!("{:<11} ", scene.app.keymap.labels(commands)), scene.theme.accent),
            Span::raw(*about),
        ])
    });
    std::iter::once(Line::from(Span::styled("Keys", scene.theme.accent))).chain(rows).collect()
}
