//! The wording of a hint to lift a drop.

use super::phrases::unmet_need;
use crate::blur::candidates::{Candidates, Pile};
use crate::blur::{Board, InkDrop};

/// Why a drop must be lifted. It is one of `wrong_drops`, and `rest` is what the right drops leave
/// of the board.
pub(in crate::blur) fn lift_text(rest: &Board, drop: InkDrop, wrong_drops: usize) -> String {
    let InkDrop { x, y, size } = drop;
    format!("Lift the {size} drop at ({x},{y}). {}.", reason(rest, drop, wrong_drops))
}

fn reason(rest: &Board, drop: InkDrop, wrong_drops: usize) -> String {
    if !drop.lies_on(rest.size()) {
        return "It does not lie wholly on the cloth".to_owned();
    }
    if wrong_drops > 1 {
        // The other wrong drops hide ink, so the player could not check a closer reason.
        return format!(
            "No answer has all the drops placed: {wrong_drops} must go, starting with this one"
        );
    }
    if let Some(clean) = drop.cells(rest.size()).find(|&cell| rest.densities()[cell] == 0) {
        let (x, y) = rest.size().xy(clean);
        return format!("There is no ink left for it at ({x},{y})");
    }
    let mut candidates = Candidates::new(rest);
    let fits = candidates.place(Pile { spot: candidates.spot(drop), copies: 1 });
    if fits && let Some(unmet) = candidates.unmet_need(candidates.cells()) {
        return format!("With it there, {}", unmet_need(&candidates, unmet));
    }
    "It fits, but with it there the ink left cannot be explained".to_owned()
}
