//! Blur on the terminal.

mod cloth;
mod drop_shapes;
mod editor;
mod reasoning;
mod review;
pub(super) mod screen;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::context::{Context, EditorTools, KeyRow, Page, PuzzleUi, Screen};
use super::keys::Command;
use super::widgets::{DrawContext, Panel};
use crate::Budget;
use crate::game::coaches::blur::grades;
use crate::game::puzzles::blur::Blur;
use crate::game::sharing::Grade;
use crate::game::{AnyBoard, Game, SavedGame};
use crate::tui::blur::cloth::Cloth;
use crate::tui::blur::drop_shapes::drop_shapes;

pub(super) struct BlurUi;

impl PuzzleUi for BlurUi {
    fn screen(&self) -> Box<dyn Screen> {
        Box::new(screen::BlurScreen::default())
    }

    fn review(
        &self,
        games: &[SavedGame],
        is_past: bool,
        context: &mut Context,
    ) -> Option<Box<dyn Page>> {
        Some(Box::new(review::BlurReviewPage::new(Game::load(games.first()?)?.0, is_past, context)))
    }

    fn reviews_unplayed_board(&self) -> bool {
        true
    }

    fn grades(&self, game: &SavedGame, _: &Budget) -> Vec<Grade> {
        Game::load(game).map(|(game, _)| grades(&game)).unwrap_or_default()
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
            panel.lines.push(Span::styled(row, panel.theme.strong).into());
        }
        panel.gap();
        panel.plain("A drop lies wholly on the cloth. Drops may overlap, or share a cell. A ? hides a number, which may be 0.");
    }

    fn keys(&self) -> &'static [KeyRow] {
        &[
            (Command::ARROWS, "Move the cursor"),
            (&[Command::Small, Command::Medium, Command::Large], "The size of the drop"),
            (&[Command::Act, Command::Lift], "Place it, lift it"),
            (&[Command::Fits], "Next drop that fits here"),
            (&[Command::Pencil, Command::Cross], "Pencil it in, cross it out"),
            (&[Command::Check], "Check my drops"),
            (&[Command::View], "Outlines, or the first ink"),
        ]
    }
}
