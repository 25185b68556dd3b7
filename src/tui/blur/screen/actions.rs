//! The moves that the player's commands make, and why one cannot be made.

use crate::blur::InkDrop;
use crate::game::{BlurMove, BlurPosition, Position};
use crate::tui::widgets::Cursor;

type Moves = Result<Vec<BlurMove>, Refusal>;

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

pub(super) fn place(position: &BlurPosition, drop: InkDrop) -> Moves {
    if !drop.lies_on(position.board().size()) {
        Err(Refusal::OffTheCloth)
    } else if !position.fits(drop) {
        Err(Refusal::NoInk)
    } else if position.drops_left() == 0 {
        Err(Refusal::NoDropsLeft)
    } else {
        Ok(vec![BlurMove::Place(drop)])
    }
}

/// Removes what the cursor most likely means: a drop centred on it, then a note there, then any
/// drop that covers it.
pub(super) fn lift(position: &BlurPosition, cursor: Cursor, preview: InkDrop) -> Moves {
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
    Ok(vec![choices.into_iter().flatten().next().ok_or(Refusal::NothingToLift)?])
}

/// Sets or clears the note "perhaps here".
pub(super) fn toggle_pencil(position: &BlurPosition, drop: InkDrop) -> Moves {
    if !position.fits(drop) {
        return Err(Refusal::NeedsNoNote);
    }
    if position.placed().contains(&drop) {
        return Err(Refusal::Placed);
    }
    if !position.crossed().contains(&drop) {
        return Ok(vec![BlurMove::Pencil(drop)]);
    }
    // A hint's cross may have hidden a pencil mark, which comes back when the cross goes.
    let mut uncrossed = position.clone();
    uncrossed.play(BlurMove::Cross(drop));
    let pencil = (!uncrossed.pencilled().contains(&drop)).then_some(BlurMove::Pencil(drop));
    Ok([BlurMove::Cross(drop)].into_iter().chain(pencil).collect())
}

/// Sets or clears the note "not here".
pub(super) fn toggle_cross(position: &BlurPosition, drop: InkDrop) -> Moves {
    if !position.fits(drop) {
        return Err(Refusal::NeedsNoNote);
    }
    let pencil = position.pencilled().contains(&drop).then_some(BlurMove::Pencil(drop));
    Ok(pencil.into_iter().chain([BlurMove::Cross(drop)]).collect())
}
