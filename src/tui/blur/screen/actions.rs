//! What the player does to the game, and why it cannot be done.

use crate::blur::InkDrop;
use crate::game::Game;
use crate::game::coaches::blur::Coach;
use crate::game::puzzles::blur::{Blur, BlurMove};
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::widgets::Cursor;

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("that drop does not fit: it must lie wholly on the cloth")]
    OffTheCloth,
    #[error("that drop does not fit: the cells marked × have no ink left")]
    NoInk,
    #[error("no drops are left. Lift one first")]
    NoDropsLeft,
    #[error("no drop covers this cell")]
    NothingToLift,
    #[error("that drop does not fit, so it needs no note")]
    NeedsNoNote,
    #[error("that drop is placed already")]
    Placed,
}

pub(super) fn place(game: &mut Game<Blur>, drop: InkDrop) -> Result<(), Refusal> {
    if game.play(BlurMove::Place(drop)) {
        Ok(())
    } else if !drop.lies_on(game.position().board().size()) {
        Err(Refusal::OffTheCloth)
    } else if !game.position().fits(drop) {
        Err(Refusal::NoInk)
    } else {
        Err(Refusal::NoDropsLeft)
    }
}

/// Removes what the cursor most likely means: a drop centred on it, then a note there, then any
/// drop that covers it.
pub(super) fn lift(game: &mut Game<Blur>, cursor: Cursor, preview: InkDrop) -> Result<(), Refusal> {
    let position = game.position();
    let is_here = |drop: &InkDrop| *drop == preview || (drop.x, drop.y) == cursor.xy();
    let placed = position.placed().iter().copied();
    let covering = placed.filter(|drop| drop.cells(cursor.size).any(|cell| cell == cursor.cell()));
    let nearest = covering.max_by_key(|drop| (*drop == preview, is_here(drop)));
    let choices = [
        nearest.filter(is_here).map(BlurMove::Lift),
        position.pencilled().into_iter().find(is_here).map(BlurMove::Pencil),
        position.crossed().into_iter().find(is_here).map(BlurMove::Cross),
        nearest.map(BlurMove::Lift),
    ];
    game.play(choices.into_iter().flatten().next().ok_or(Refusal::NothingToLift)?);
    Ok(())
}

/// Sets or clears the note "perhaps here".
pub(super) fn toggle_pencil(game: &mut Game<Blur>, drop: InkDrop) -> Result<(), Refusal> {
    if !game.position().fits(drop) {
        return Err(Refusal::NeedsNoNote);
    }
    if game.position().placed().contains(&drop) {
        return Err(Refusal::Placed);
    }
    let was_pencilled = game.position().pencilled().contains(&drop);
    if game.position().crossed().contains(&drop) {
        game.play(BlurMove::Cross(drop));
    }
    // A hint's cross may have hidden a pencil mark, which is now back.
    if game.position().pencilled().contains(&drop) == was_pencilled {
        game.play(BlurMove::Pencil(drop));
    }
    Ok(())
}

/// Sets or clears the note "not here".
pub(super) fn toggle_cross(game: &mut Game<Blur>, drop: InkDrop) -> Result<(), Refusal> {
    if !game.position().fits(drop) {
        return Err(Refusal::NeedsNoNote);
    }
    if game.position().pencilled().contains(&drop) {
        game.play(BlurMove::Pencil(drop));
    }
    game.play(BlurMove::Cross(drop));
    Ok(())
}

/// Asks whether the drops so far are right or, if some are known not to be, undoes them.
pub(super) fn check(coach: &mut Coach, context: &mut Context) {
    let game = context.games.of_mut::<Blur>();
    match coach.check() {
        Some(check) if check.wrong_drops > 0 => {
            let undone = game.rewind_to(check.last_right);
            context.info(format!(
                "Went back {}. All your drops are now right.",
                counted(undone, "move")
            ));
        }
        _ if game.position().placed().is_empty() => context.info("No drop is placed yet."),
        _ => coach.ask_check(game.position(), &mut context.jobs),
    }
}
