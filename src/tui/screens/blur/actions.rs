//! What the player does to the game, and what is said when it cannot be done.

use crate::blur::InkDrop;
use crate::game::BlurMove;
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::keys::Command;

pub(super) fn place(drop: InkDrop, context: &mut Context) {
    context.loading = None;
    if context.games.blur.play(BlurMove::Place(drop)) {
        return;
    }
    let position = context.games.blur.position();
    context.error(if !drop.lies_on(position.board().size()) {
        "That drop does not fit: it must lie wholly on the cloth."
    } else if !position.fits(drop) {
        "That drop does not fit: the cells marked × have no ink left."
    } else {
        "No drops are left. Lift one first."
    });
}

/// Removes what the cursor most likely means: a drop centred on it, then a note there, then any
/// drop that covers it.
pub(super) fn lift(cursor: (usize, usize), preview: InkDrop, context: &mut Context) {
    let position = context.games.blur.position();
    let size = position.board().size();
    let here = size.cell(cursor.0, cursor.1);
    let is_here = |drop: &InkDrop| *drop == preview || (drop.x, drop.y) == cursor;
    let placed = position.placed().iter().copied();
    let covering = placed.filter(|drop| drop.cells(size).any(|cell| cell == here));
    let nearest = covering.max_by_key(|drop| (*drop == preview, is_here(drop)));
    let choices = [
        nearest.filter(is_here).map(BlurMove::Lift),
        position.pencilled().into_iter().find(is_here).map(BlurMove::Pencil),
        position.crossed().into_iter().find(is_here).map(BlurMove::Cross),
        nearest.map(BlurMove::Lift),
    ];
    match choices.into_iter().flatten().next() {
        Some(chosen) => {
            context.games.blur.play(chosen);
        }
        None => context.error("No drop covers this cell."),
    }
}

pub(super) fn toggle_note(drop: InkDrop, command: Command, context: &mut Context) {
    let game = &mut context.games.blur;
    if !game.position().fits(drop) {
        context.error("That drop does not fit, so it needs no note.");
    } else if command == Command::Cross {
        game.toggle_cross(drop);
    } else if game.position().placed().contains(&drop) {
        context.error("That drop is placed already.");
    } else {
        game.toggle_pencil(drop);
    }
}

/// Asks whether the drops so far are right or, if some are known not to be, undoes them.
pub(super) fn check(context: &mut Context) {
    let game = &mut context.games.blur;
    match game.coach.check() {
        Some(check) if check.wrong_drops > 0 => {
            let undone = game.moves_since(check.last_right);
            game.stack.current.rewind_to(check.last_right);
            context.info(format!(
                "Went back {}. All your drops are now right.",
                counted(undone, "move")
            ));
        }
        _ if game.position().placed().is_empty() => context.info("No drop is placed yet."),
        _ => game.coach.ask_check(game.stack.current.position(), &mut context.jobs),
    }
}

pub(super) fn return_to_bookmark(context: &mut Context) {
    if context.games.blur.return_to_bookmark().is_some() {
        return;
    }
    if context.games.blur.is_at_bookmark() {
        context.info("You are at the bookmark.");
    } else {
        let key = context.appearance.keymap.label(Command::Bookmark);
        context.info(format!("There is no bookmark to go back to; {key} sets one."));
    }
}
