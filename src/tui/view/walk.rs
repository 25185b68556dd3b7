//! The walk-through of a Blur board.

use ratatui::layout::Rect;

use super::blur_board::Ink;
use super::blur_panel::{name, summary};
use super::panel::Panel;
use super::{Scene, status};
use crate::game::{Stroke, clock_text};
use crate::tui::pages::WalkPage;
use crate::tui::theme::Tint;

pub(super) fn draw(scene: &mut Scene, area: Rect, page: &WalkPage) {
    let cloth = page.cloth();
    let mut ink = Ink::new(&cloth);
    let step = page.steps().get(page.at).filter(|_| !page.is_replay);
    let stroke =
        page.game.line().get(page.at).filter(|_| page.is_replay).map(
            |&(stroke, time)| match stroke {
                Stroke::Place(drop) => (drop, "placed", Tint::Answer, time),
                Stroke::Lift(drop) => (drop, "lifted", Tint::Wrong, time),
                Stroke::Pencil(drop) | Stroke::Cross(drop) => {
                    (drop, "changed the mark on", Tint::Footprint, time)
                }
            },
        );
    step.into_iter().for_each(|step| ink.explain(step, &[]));
    if let Some((drop, _, tint, _)) = stroke {
        ink.tint_drop(drop, tint);
    }
    let area = ink.draw(scene, area);

    let mut panel = Panel::new(scene.theme, area.width);
    panel.text(if page.is_replay { "Your moves" } else { "Walk-through" }, scene.theme.strong);
    panel.dim(&summary(&page.game.tally));
    if let Some(level) = page.explanation.as_ref().and_then(|explanation| explanation.level) {
        panel.dim(&format!("This board is {level}."));
    }
    status::notice(scene, &mut panel);
    let count = format!("{} of {}", page.at + 1, page.length());
    match (step, stroke, &page.job) {
        (Some(step), ..) => {
            panel.heading(&format!("Step {count}: {}", step.technique.name()));
            panel.plain(&step.text);
        }
        (_, Some((drop, deed, _, time)), _) => {
            panel.heading(&format!("Move {count}, at {}", clock_text(time, true)));
            panel.plain(&format!("You {deed} a {}.", name(drop)));
        }
        (.., Some(job)) if !page.is_replay => status::progress(scene, &mut panel, "Reasoning", job),
        _ => {
            panel.heading("The end");
            panel.plain(if cloth.drops_left() == 0 {
                "Every drop is placed."
            } else {
                "It stops here."
            });
        }
    }
    panel.draw(scene, area);
}
