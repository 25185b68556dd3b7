//! What the panel offers while the player works alone, less whatever there is no room for.

use ratatui::style::Style;
use ratatui::text::Span;

use super::{BlurScreen, ClothView};
use crate::blur::{self, InkDrop, LESSONS};
use crate::game::BlurPosition;
use crate::game::Source;
use crate::tui::blur::cloth::names;
use crate::tui::blur::drop_shapes::drop_shapes;
use crate::tui::keys::Command;
use crate::tui::screen::status;
use crate::tui::view::BlurView;
use crate::tui::widgets::{Panel, Target};

/// The lines that the drawn shapes and the list of fits need.
const TOOLS_HEIGHT: usize = 11;
const SHAPES_HEIGHT: usize = 4;
/// A longer list of fits is shown only when it is asked for.
const MAX_LISTED_FITS: usize = 10;
const TAKE_BACK: [(Command, &str); 2] = [(Command::Undo, "undo"), (Command::Lift, "lift")];

pub(super) fn write(panel: &mut Panel, height: usize, screen: &BlurScreen, view: &BlurView) {
    let (info, position) = (&view.game.info, view.game.position());
    write_task(panel, view);
    let title = match screen.view {
        ClothView::InkLeft | ClothView::Crosses => None,
        ClothView::Outlines => Some("Your drops, outlined"),
        ClothView::Original => Some("All the ink that fell"),
    };
    let view_key = (Command::View, screen.view.next_name(position));
    if let Some(title) = title {
        panel.heading(title);
        panel.keys(&[view_key]);
    }
    panel.gap();
    let is_roomy = panel.lines.len() + TOOLS_HEIGHT <= height;
    // By touch the commands take no lines, and a newcomer needs the shapes more than the fits.
    let is_newcomer = !info.begun && (view.is_new_player() || info.origin.source.is_lesson());
    let shows_shapes = is_roomy
        || (panel.theme.is_touch && is_newcomer && panel.lines.len() + SHAPES_HEIGHT <= height);
    drop_shapes(panel, Some(screen.size), shows_shapes);
    if panel.theme.is_touch && is_newcomer && screen.is_aiming && position.fits(screen.preview()) {
        panel.text("Tap it again to place the drop.", panel.theme.strong);
    }
    // In a short panel, the offer of lessons comes first until the player turns to the cloth.
    if is_roomy || screen.is_aiming || view.next_steps().is_empty() {
        write_cursor(panel, screen, view);
    }

    let keys: &[(Command, &str)] = match info.origin.source {
        _ if !position.placed().is_empty() && title.is_none() => {
            &[(Command::Check, "check"), view_key]
        }
        _ if !position.crossed().is_empty() && title.is_none() => &[view_key],
        _ if info.begun || info.origin.source.is_lesson() => &[],
        _ => return status::write_next_steps(panel, height, view),
    };
    if panel.theme.is_touch || panel.lines.len() + 2 <= height {
        panel.gap();
        panel.keys(keys);
    }
}

/// What there is to do, where the player may not know.
fn write_task(panel: &mut Panel, view: &BlurView) {
    let (info, position) = (&view.game.info, view.game.position());
    let lesson = |number: usize| LESSONS.get(number.wrapping_sub(1));
    if position.drops_left() == 0 {
        panel.gap();
        panel.text(
            "You have used every drop, but some ink is left. Some of your drops are wrong.",
            panel.theme.warn,
        );
        panel.keys(&TAKE_BACK);
    } else if position.total_ink() == 0 && !position.board().is_faded() {
        panel.gap();
        panel.text("No ink is left, but you still have drops. Use smaller ones.", panel.theme.warn);
        panel.keys(&TAKE_BACK);
    } else if let Source::Lesson { number } = info.origin.source
        && let Some(lesson) = lesson(number)
    {
        panel.heading(&format!("{} ({number} of {})", lesson.title, LESSONS.len()));
        panel.plain(lesson.text);
    } else if let Source::Practice { number } = info.origin.source
        && let Some(lesson) = lesson(number)
    {
        panel.heading(&format!("Practice: {}", lesson.title));
        panel.plain(&format!(
            "The first drop needs \"{}\", and no drop needs a harder technique.",
            lesson.technique.name()
        ));
    } else if !info.begun && position.board().is_sparse() {
        // A level's own words take the place of the rule.
        if view.level_advice().is_none() {
            panel.gap();
            panel.plain("A number says how many drops cover its cell. A blank cell may have any.");
        }
    } else if !info.begun && view.is_new_player() {
        panel.gap();
        panel.plain(&match position.board().drops() {
            1 => "1 drop of ink fell here, and added 1 to its cells. Find where: place it so that no ink is left.".into(),
            drops => format!(
                "{drops} drops of ink fell here, and each added 1 to its cells. Find where: place them so that no ink is left."
            ),
        });
    }
    let shows_question_marks = position.board().is_faded() && !position.board().is_sparse();
    if !info.begun && shows_question_marks && !info.origin.source.is_lesson() {
        // A gap after the goal would leave a new player no room for the shapes.
        if !view.is_new_player() {
            panel.gap();
        }
        panel.dim("Each ? hides a number, which may be 0.");
    }
}

/// What lies on the cursor's cell, and what could.
fn write_cursor(panel: &mut Panel, screen: &BlurScreen, view: &BlurView) {
    let (position, cell) = (view.game.position(), names::cell(screen.cursor.xy()));
    panel.gap();
    write_signs(panel, screen.cursor.xy(), position);
    let mut keys = Vec::new();
    // Nearly every drop fits over a blank cell, and nothing follows from that.
    let board = position.board();
    let is_blank = board.is_sparse() && board.density(screen.cursor.cell()).is_none();
    if view.appearance.settings.fits && (!is_blank || screen.picked.is_some()) {
        let fitting = screen.fitting(position);
        if fitting.len() > MAX_LISTED_FITS && screen.picked.is_none() {
            panel.dim(&format!("{} drops fit over {cell}", fitting.len()));
            keys.push((Command::Fits, "list them"));
        } else if !fitting.is_empty() {
            panel.dim(&format!("Fits over {cell}"));
            write_fits(panel, fitting, screen.preview(), position);
            keys.push((Command::Fits, "next fit"));
        } else if screen.is_aiming {
            panel.dim(&format!("No drop fits over {cell}"));
        }
    }
    if position.fits(screen.preview()) {
        keys.extend([(Command::Pencil, "pencil"), (Command::Cross, "cross out")]);
    }
    panel.keys(&keys);
}

/// What the signs on a cell stand for. The cloth may have no room for them all.
fn write_signs(panel: &mut Panel, cell: (usize, usize), position: &BlurPosition) {
    let placed = position.placed();
    let pile = |(drop, copies): (InkDrop, u32)| format!("{copies} {}", drop.size);
    let note = |(drop, _): (InkDrop, u32)| {
        format!("{}{}", if placed.contains(&drop) { "another " } else { "" }, drop.size)
    };
    let mut write = |label: &str, drops: &[InkDrop], name: &dyn Fn((InkDrop, u32)) -> String| {
        let here = blur::piles(drops).into_iter().filter(|(drop, _)| (drop.x, drop.y) == cell);
        let here: Vec<_> = here.map(name).collect();
        if !here.is_empty() {
            panel.plain(&format!("{label} on {}: {}", names::cell(cell), here.join(", ")));
        }
    };
    write("Placed", placed, &pile);
    write("Pencilled", &position.pencilled(), &note);
    write("Crossed out", &position.crossed(), &note);
}

fn write_fits(panel: &mut Panel, fitting: Vec<InkDrop>, chosen: InkDrop, position: &BlurPosition) {
    let (theme, pencilled, crossed) = (panel.theme, position.pencilled(), position.crossed());
    panel.flow(fitting.into_iter().map(|drop| {
        let (name, style) = if pencilled.contains(&drop) {
            (names::pencilled(drop, theme.is_ascii), theme.good)
        } else if crossed.contains(&drop) && position.placed().contains(&drop) {
            (format!("×another {}", names::drop(drop)), theme.dim)
        } else if crossed.contains(&drop) {
            (format!("×{}", names::drop(drop)), theme.dim)
        } else {
            (names::drop(drop), Style::new())
        };
        let style = if drop == chosen { theme.selected } else { style };
        (vec![Span::styled(name, style)], Some(Target::Drop(drop)))
    }));
}
