//! The review's second view: each move against the shortest solution of the whole board.

use super::chart::{Bar, Chart};
use super::{Moment, SlideReviewPage};
use crate::slide::Review;
use crate::text::counted;
use crate::tui::widgets::Panel;

pub(super) fn write(panel: &mut Panel, page: &SlideReviewPage, now: &Moment) {
    let review = &page.review;
    let length = review.moves.len();
    panel.text(&page.summary(), panel.theme.strong);
    match &review.par {
        Some(par) if par.is_optimal() => {
            panel
                .plain(&format!("The shortest solution has {}.", counted(par.moves.len(), "move")));
        }
        Some(par) => panel.plain(&format!(
            "The best solution found has {}. None has fewer than {}.",
            counted(par.moves.len(), "move"),
            par.lower_bound
        )),
        None => {}
    }
    let mistakes = counted(review.mistakes().count(), "move");
    if let Some(accuracy) = review.accuracy() {
        panel.plain(&format!(
            "{accuracy}% of your moves led toward the goal, and {mistakes} led away."
        ));
    } else if page.review_job.is_running() {
        let judged = review.distances.iter().flatten().count();
        panel.dim(&format!("Judging… {judged} of {} positions", length + 1));
    } else {
        panel.dim(&format!("Proven to lead away from the goal: {mistakes}."));
    }
    write_move(panel, review, now);
}

fn write_move(panel: &mut Panel, review: &Review, now: &Moment) {
    let distance = review.distances[now.index];
    let Some(played) = now.played else {
        panel.heading("The end");
        return panel.plain(if review.solved {
            "The board is solved."
        } else {
            "The game stopped here."
        });
    };
    panel.heading(&format!(
        "Move {} of {}: {}",
        now.index + 1,
        review.moves.len(),
        now.name(played)
    ));
    if let Some(distance) = distance {
        panel.plain(&format!("From here the goal is {} away.", counted(distance, "move")));
    }
    if let Some(better) = now.better {
        panel.text(
            &format!("× This move leads away; {} is better.", now.name(better)),
            panel.theme.warn,
        );
    } else if distance.is_some() && review.distances[now.index + 1].is_some() {
        panel.plain("This move is on a shortest way.");
    } else {
        panel.dim("This move could not be judged.");
    }
}

pub(super) fn chart(review: &Review) -> Chart {
    let bars = review.known_distances().into_iter().enumerate().map(|(position, height)| Bar {
        height,
        is_proven: review.distances[position].is_some(),
        is_fault: review.is_mistake(position),
    });
    let title = if review.is_exact() {
        "Distance to the goal"
    } else {
        "Distance to the goal (faint: at least)"
    };
    Chart {
        title,
        bars: bars.collect(),
        costs: review.mistakes().map(|position| (position, 2)).collect(),
    }
}
