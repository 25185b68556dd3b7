//! Changing a Slide board: by sliding, which keeps it solvable, or by swapping any two cells.

use ratatui::layout::Rect;

use crate::game::Par;
use crate::game::puzzles::slide::{SlideDraft, SlideVerdict};
use crate::slide::Board;
use crate::store::Arrows;
use crate::text::counted;
use crate::tui::input::Gesture;
use crate::tui::keys::Command;
use crate::tui::slide::board::SlideBoard;
use crate::tui::slide::board::TileOptions;
use crate::tui::state::Appearance;
use crate::tui::widgets::{Cursor, DrawContext, Panel, figures};

#[derive(Default)]
pub(in crate::tui) struct SlideTools {
    is_swapping: bool,
    /// The first cell of a swap, and the board that it was picked on.
    picked: Option<(usize, Board)>,
}

impl SlideTools {
    /// The picked cell, unless the board has changed since.
    fn picked_on(&self, board: &Board) -> Option<usize> {
        self.picked.as_ref().filter(|(_, picked_on)| picked_on == board).map(|&(cell, _)| cell)
    }

    fn pick(&mut self, draft: SlideDraft, cell: usize) -> SlideDraft {
        let first = self.picked_on(&draft.0);
        self.picked = first.is_none().then(|| (cell, draft.0.clone()));
        draft.swapped(first.unwrap_or(cell), cell)
    }

    /// The draft after a command, which may be as it was. `None` if it has no use for the command.
    pub fn command(
        &mut self,
        command: Command,
        cursor: Cursor,
        draft: &SlideDraft,
        arrows: Arrows,
    ) -> Option<SlideDraft> {
        let mut draft = draft.clone();
        match (command, command.tile_move(arrows)) {
            (Command::View, _) => *self = Self { is_swapping: !self.is_swapping, picked: None },
            (Command::Act | Command::Confirm, _) if self.is_swapping => {
                draft = self.pick(draft, cursor.cell())
            }
            (Command::Back, _) if self.picked_on(&draft.0).is_some() => self.picked = None,
            (_, Some(direction)) if !self.is_swapping => {
                while draft.0.slide(direction).is_some() && command.is_far() {}
            }
            _ => return None,
        }
        Some(draft)
    }

    /// A click picks a cell to swap, or slides every tile from it to the gap.
    pub fn point(
        &mut self,
        gesture: Gesture,
        cursor: Cursor,
        draft: &SlideDraft,
    ) -> Option<SlideDraft> {
        let (mut draft, cell) = (draft.clone(), cursor.cell());
        if gesture != Gesture::Click {
            return None;
        }
        if self.is_swapping {
            draft = self.pick(draft, cell);
        } else if let Some(direction) = draft.0.way_to_gap(cell) {
            while draft.0.gap() != cell && draft.0.slide(direction).is_some() {}
        }
        Some(draft)
    }

    /// Draws the board, and returns the place left for the panel.
    pub fn draw(
        &self,
        frame: &mut DrawContext,
        area: Rect,
        cursor: Cursor,
        SlideDraft(board): &SlideDraft,
        appearance: &Appearance,
    ) -> Rect {
        let lit = board.tiles()[self.picked_on(board).unwrap_or(cursor.cell())];
        let view = SlideBoard {
            aim: self.is_swapping.then_some((lit, cursor.cell())),
            focus: self.is_swapping.then_some(cursor.cell()),
            ..SlideBoard::new(board, TileOptions::new(appearance))
        };
        view.draw(frame, area).panel
    }

    pub fn write_verdict(panel: &mut Panel, verdict: Option<&SlideVerdict>, is_searching: bool) {
        let theme = panel.theme;
        match verdict {
            None => panel.text("Solvable · par …", theme.good),
            Some(SlideVerdict::Goal) => {
                panel.text("This is the goal", theme.strong);
                panel.dim("Mix the tiles, or paste a board.");
            }
            Some(SlideVerdict::Unsolvable { swap: (a, b) }) => {
                panel.text("Cannot be solved", theme.warn);
                panel.dim(&format!("To make it solvable, swap {a} and {b}, or any two tiles."));
            }
            Some(SlideVerdict::Solvable(solution)) => {
                let par = figures::par(Some(Par::from(solution)));
                panel.text(&format!("Solvable · par {par}"), theme.good);
                if !solution.is_optimal() {
                    let doing = if is_searching { " Still looking…" } else { "" };
                    let least = counted(solution.lower_bound, "move");
                    panel.dim(&format!("It needs at least {least}.{doing}"));
                }
            }
        }
    }

    pub fn write_tools(&self, panel: &mut Panel, SlideDraft(board): &SlideDraft) {
        if !self.is_swapping {
            panel.plain(&format!("{} slide the tiles.", panel.keymap.labels(Command::ARROWS)));
            return panel.keys(&[(Command::View, "swap them instead")]);
        }
        match self.picked_on(board).map(|cell| board.tiles()[cell]) {
            None => {
                panel.plain("Move the mark to a tile to swap.");
                panel.keys(&[(Command::Act, "pick"), (Command::View, "slide instead")]);
            }
            Some(tile) => {
                let name = if tile == 0 { "the gap".into() } else { format!("tile {tile}") };
                panel.plain(&format!("Move the mark to where {name} is to go."));
                panel.keys(&[(Command::Act, "swap"), (Command::Back, "cancel")]);
            }
        }
    }
}
