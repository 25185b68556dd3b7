//! Changing a Blur board: dropping ink, lifting it, and fading cells.

use ratatui::layout::Rect;

use crate::blur::{DropSize, InkDrop};
use crate::game::puzzles::blur::{BlurDraft, BlurVerdict};
use crate::text::counted;
use crate::tui::blur::cloth::{Cloth, Shading, names};
use crate::tui::blur::drop_shapes::drop_shapes;
use crate::tui::input::Gesture;
use crate::tui::keys::Command;
use crate::tui::style::Pen;
use crate::tui::widgets::{Cursor, DrawContext, Panel, cycle};

/// More drops than this are counted, not named.
const MAX_NAMED: usize = 6;

pub(in crate::tui) struct BlurTools {
    size: DropSize,
}

impl Default for BlurTools {
    fn default() -> Self {
        Self { size: DropSize::Small }
    }
}

impl BlurTools {
    fn drop_at(&self, cursor: Cursor) -> InkDrop {
        InkDrop { x: cursor.x, y: cursor.y, size: self.size }
    }

    /// The draft after a command, which may be as it was. `None` if it has no use for the command.
    pub fn command(
        &mut self,
        command: Command,
        cursor: Cursor,
        draft: &BlurDraft,
    ) -> anyhow::Result<Option<BlurDraft>> {
        let mut draft = draft.clone();
        match command {
            Command::Small => self.size = DropSize::Small,
            Command::Medium => self.size = DropSize::Medium,
            Command::Large => self.size = DropSize::Large,
            Command::Act | Command::Confirm => draft.add(self.drop_at(cursor))?,
            Command::Lift => draft.lift(self.drop_at(cursor))?,
            Command::Fade => draft.toggle_fade(cursor.xy()),
            _ => return Ok(None),
        }
        Ok(Some(draft))
    }

    /// As [`Self::command`], for the mouse on the cursor's cell.
    pub fn point(
        &mut self,
        gesture: Gesture,
        cursor: Cursor,
        draft: &BlurDraft,
    ) -> anyhow::Result<Option<BlurDraft>> {
        match gesture {
            Gesture::Click => return self.command(Command::Act, cursor, draft),
            Gesture::RightClick => return self.command(Command::Lift, cursor, draft),
            Gesture::Wheel(by) => {
                self.size = DropSize::ALL[cycle(self.size as usize, -by, DropSize::ALL.len())]
            }
            Gesture::Hover | Gesture::Aim | Gesture::Swipe(_) | Gesture::Drag(_) => {}
        }
        Ok(None)
    }

    /// Draws the board, and returns the place left for the panel.
    pub fn draw(
        &self,
        frame: &mut DrawContext,
        area: Rect,
        cursor: Cursor,
        draft: &BlurDraft,
        verdict: Option<&BlurVerdict>,
    ) -> Rect {
        let placed = draft.drops().to_vec();
        let shading = Shading::Stain { drops: placed.clone(), lifting: None };
        let mut cloth = Cloth { placed, shading, ..Cloth::of(&draft.board()) };
        let drop = self.drop_at(cursor);
        cloth.outline(drop, if drop.lies_on(draft.size()) { Pen::Footprint } else { Pen::Misfit });
        if let Some(BlurVerdict::SeveralSolutions { ours, theirs }) = verdict {
            cloth.outlines.extend(ours.iter().map(|&drop| (drop, Pen::Weighed)));
            cloth.outlines.extend(theirs.iter().map(|&drop| (drop, Pen::Answer)));
            cloth.pencilled.clone_from(theirs);
        }
        cloth.cursor = Some(cursor.xy());
        cloth.focus.extend(cloth.cursor);
        cloth.draw(frame, area)
    }

    pub fn write_verdict(panel: &mut Panel, draft: &BlurDraft, verdict: Option<&BlurVerdict>) {
        let (theme, is_sparse) = (panel.theme, draft.board().is_sparse());
        match verdict {
            None => panel.text("Counting solutions…", theme.dim),
            Some(BlurVerdict::NoDrops) => {
                panel.text("A clean cloth", theme.strong);
                panel.dim("Drop some ink, or paste a board.");
            }
            Some(BlurVerdict::OneSolution(Some(level))) => {
                panel.text(&format!("One solution · {level}"), theme.good)
            }
            Some(BlurVerdict::OneSolution(None)) => {
                panel.text("One solution · not graded", theme.warn);
                let reasons =
                    if is_sparse { "Three numbers at a time" } else { "The named techniques" };
                panel.dim(&format!("{reasons} do not finish it, so a player may have to guess."));
            }
            Some(BlurVerdict::SeveralSolutions { ours, theirs }) => {
                panel.text("More than one solution", theme.warn);
                panel.plain(&format!("Yours has {}.", name_drops(ours)));
                panel.plain(&format!("Another has {}, shown in pencil.", name_drops(theirs)));
            }
            Some(BlurVerdict::Undecided) => {
                panel.text("Could not check in time", theme.warn);
                panel.dim("The time ran out before a second solution was found or ruled out.");
            }
        }
        let faded = draft.faded_count();
        if is_sparse {
            panel.dim(&format!("Sparse: {}", counted(draft.size().cells() - faded, "number")));
        } else if faded > 0 {
            panel.dim(&counted(faded, "faded cell"));
        }
    }

    pub fn write_tools(&self, panel: &mut Panel) {
        drop_shapes(panel, Some(self.size), false);
        panel.keys(&[(Command::Act, "drop"), (Command::Lift, "lift"), (Command::Fade, "fade")]);
    }
}

fn name_drops(drops: &[InkDrop]) -> String {
    let named: Vec<String> = drops.iter().take(MAX_NAMED).map(|&drop| names::drop(drop)).collect();
    match drops.len().saturating_sub(MAX_NAMED) {
        0 => named.join(" "),
        more => format!("{} and {more} more", named.join(" ")),
    }
}
