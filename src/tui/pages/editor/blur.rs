//! Changing a Blur board: dropping ink, lifting it, and fading cells.

use ratatui::layout::Rect;

use super::Cursor;
use crate::blur::{DropSize, InkDrop};
use crate::game::editor::{BlurDraft, Draft, Verdict};
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::style::Pen;
use crate::tui::widgets::{Cloth, DrawContext, Panel, cycle, drop_shapes};

pub(super) struct BlurTools {
    size: DropSize,
}

impl Default for BlurTools {
    fn default() -> Self {
        Self { size: DropSize::Small }
    }
}

impl BlurTools {
    /// Says whether the command was used.
    pub fn handle(
        &mut self,
        command: Command,
        draft: &BlurDraft,
        cursor: Cursor,
        context: &mut Context,
    ) -> Result<bool, String> {
        let mut draft = draft.clone();
        match command {
            Command::Small => self.size = DropSize::Small,
            Command::Medium => self.size = DropSize::Medium,
            Command::Large => self.size = DropSize::Large,
            Command::Place | Command::Confirm => draft.add(self.drop_at(cursor))?,
            Command::Lift => draft.lift(self.drop_at(cursor))?,
            Command::Fade => draft.toggle_fade((cursor.x, cursor.y)),
            _ => return Ok(false),
        }
        context.editor_mut().change(Draft::Blur(draft));
        Ok(true)
    }

    pub fn cycle_size(&mut self, by: isize) {
        self.size = DropSize::ALL[cycle(self.size as usize, by, DropSize::ALL.len())];
    }

    fn drop_at(&self, cursor: Cursor) -> InkDrop {
        InkDrop { x: cursor.x, y: cursor.y, size: self.size }
    }

    /// Draws the cloth, and returns the place left for the panel.
    pub fn draw(
        &self,
        frame: &mut DrawContext,
        area: Rect,
        draft: &BlurDraft,
        cursor: Cursor,
        context: &Context,
    ) -> Rect {
        let mut cloth = Cloth { placed: draft.drops().to_vec(), ..Cloth::of(&draft.board()) };
        let drop = self.drop_at(cursor);
        cloth.outline(drop, if drop.lies_on(draft.size()) { Pen::Footprint } else { Pen::Misfit });
        if let Some(Verdict::SeveralSolutions { ours, theirs }) = context.editor().verdict() {
            cloth.outlines.extend(ours.iter().map(|&drop| (drop, Pen::Weighed)));
            cloth.outlines.extend(theirs.iter().map(|&drop| (drop, Pen::Answer)));
            cloth.pencilled.clone_from(theirs);
        }
        cloth.cursor = Some((cursor.x, cursor.y));
        cloth.focus.extend(cloth.cursor);
        cloth.draw(frame, area)
    }

    pub fn write_tools(&self, panel: &mut Panel) {
        drop_shapes(panel, Some(self.size), false);
        panel.keys(&[(Command::Place, "drop"), (Command::Lift, "lift"), (Command::Fade, "fade")]);
    }
}
