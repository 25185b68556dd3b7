//! Blur on the terminal.

mod cloth;
mod drop_shapes;
mod editor;
mod reasoning;
mod review;
pub(super) mod screen;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::context::{Context, EditorTools, Page, PuzzleUi, Screen};
use super::keys::Scope;
use super::widgets::{DrawContext, Panel};
use crate::game::puzzles::blur::Blur;
use crate::game::{AnyBoard, Game, SavedGame};
use crate::tui::blur::cloth::Cloth;
use crate::tui::blur::drop_shapes::drop_shapes;

pub(super) struct BlurUi;

impl PuzzleUi for BlurUi {
    fn scope(&self) -> Scope {
        Scope::Blur
    }

    fn screen(&self) -> Box<dyn Screen> {
        Box::new(screen::BlurScreen::default())
    }

    fn review(
        &self,
        game: &SavedGame,
        is_past: bool,
        context: &mut Context,
    ) -> Option<Box<dyn Page>> {
        Some(Box::new(review::BlurReviewPage::new(Game::load(game)?.0, is_past, context)))
    }

    fn reviews_unplayed_board(&self) -> bool {
        true
    }

    fn editor_tools(&self) -> Box<dyn EditorTools> {
        Box::new(editor::BlurTools::default())
    }

    fn draw_board(&self, frame: &mut DrawContext, area: Rect, board: &AnyBoard, _: &Context) {
        if let Some(board) = board.of::<Blur>() {
            Cloth::of(board).draw_alone(frame, area);
        }
    }

    fn write_rules(&self, panel: &mut Panel, _: &Context) {
        panel.plain("Drops of ink fell on a cloth. Each added 1 to every cell that it covers. They come in three sizes:");
        drop_shapes(panel, None, true);
        panel.gap();
        panel.plain("Find where they fell. A drop that you place takes its ink away. Use every drop, and leave no ink:");
        panel.gap();
        for row in ["  · 1 ·           · · ·", "  1 1 1     →     · + ·", "  · 1 ·           · · ·"]
        {
            panel.lines.push(Line::styled(row, panel.theme.strong));
        }
        panel.gap();
        panel.plain("A drop lies wholly on the cloth. Drops may overlap, or share a cell.");
    }

    fn terms(&self) -> [&'static str; 2] {
        [
            "A ? is a faded cell. It hides a number, which may be 0.",
            "Stars are for levels: one for finishing, two with no help, three if you lift no drop.",
        ]
    }
}
