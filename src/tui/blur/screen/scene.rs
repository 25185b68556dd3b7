//! The cloth of the game in play, with everything that is marked on it.

use super::{BlurScreen, ClothView, FINISH, SPLASH};
use crate::blur;
use crate::coach::blur::HintDetail;
use crate::game::BlurPosition;
use crate::game::Position;
use crate::tui::blur::cloth::{Cloth, Shading};
use crate::tui::screen::status;
use crate::tui::style::Pen;
use crate::tui::view::BlurView;
use crate::tui::widgets::DrawContext;

pub(super) fn cloth(screen: &BlurScreen, frame: &DrawContext, view: &BlurView) -> Cloth {
    let game = view.game;
    let (position, board) = (game.position(), game.position().board());
    let mut cloth = match screen.reasoning(view) {
        _ if position.is_solved() => return finished(screen, frame, view),
        Some((reasoning, HintDetail::Where)) => {
            let view = if reasoning.shows_crosses { screen.view } else { ClothView::InkLeft };
            let mut cloth = in_play(view, position);
            reasoning.mark_cells(&mut cloth);
            cloth
        }
        Some((reasoning, HintDetail::Why(_))) => {
            // The evidence against a wrong drop, and a solution, make no use of the notes.
            let uses_notes = reasoning.wrong.is_none() && game.playback().is_none();
            reasoning.cloth(board, if uses_notes { position.crossed() } else { Vec::new() })
        }
        None => in_play(screen.view, position),
    };
    if let Shading::Stain { lifting, .. } = &mut cloth.shading
        && screen.view != ClothView::Original
    {
        *lifting =
            screen.splash.and_then(|(drop, since)| Some((drop, frame.progress(since, SPLASH)?)));
    }
    // Until the cursor moves, a hint has the cloth to itself.
    if game.playback().is_none() && (screen.has_moved || screen.reasoning(view).is_none()) {
        cloth.cursor = Some(screen.cursor.xy());
        add_footprint(&mut cloth, screen, position);
    }
    cloth
}

fn in_play(view: ClothView, position: &BlurPosition) -> Cloth {
    let (board, placed) = (position.board(), position.placed());
    let mut cloth = Cloth::part_way(board, position.ink_left().to_vec(), placed);
    cloth.placed = placed.to_vec();
    cloth.pencilled = position.pencilled();
    match view {
        ClothView::InkLeft => {}
        ClothView::Crosses => cloth.crossed = position.crossed(),
        ClothView::Outlines => outline_placed(&mut cloth, position),
        ClothView::Original => cloth.ink = board.cells().collect(),
    }
    cloth
}

fn finished(screen: &BlurScreen, frame: &DrawContext, view: &BlurView) -> Cloth {
    let position = view.game.position();
    let (board, drops) = (position.board(), position.placed());
    let progress = status::current_win(view).and_then(|win| frame.progress(win.since, FINISH));
    let mut cloth = Cloth::finished(board, drops, progress.unwrap_or(1.0), frame.theme);
    match screen.view {
        ClothView::InkLeft | ClothView::Crosses => {}
        ClothView::Outlines => outline_placed(&mut cloth, position),
        ClothView::Original if board.is_sparse() => {
            cloth.shading = Shading::Inks { drops: drops.to_vec(), progress: 1.0 };
        }
        // Faded cells get their numbers back.
        ClothView::Original => {
            let ink = blur::paint(board.size(), drops).into_iter().map(Some);
            cloth = Cloth::part_way(board, ink.collect(), drops);
        }
    }
    cloth
}

fn outline_placed(cloth: &mut Cloth, position: &BlurPosition) {
    let piles = blur::piles(position.placed()).into_iter();
    cloth.outlines.extend(piles.map(|(drop, _)| (drop, Pen::Placed(drop.size))));
}

fn add_footprint(cloth: &mut Cloth, screen: &BlurScreen, position: &BlurPosition) {
    let drop = screen.preview();
    if position.fits(drop) {
        cloth.outline(drop, Pen::Footprint);
    } else if screen.is_aiming {
        cloth.outline(drop, Pen::Misfit);
        cloth.blocked = position.in_the_way(drop).map(|cell| cloth.size.xy(cell)).collect();
    }
    cloth.focus.push(screen.cursor.xy());
}
