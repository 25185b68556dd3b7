//! The words beside the cloth.

use ratatui::layout::Rect;

use super::{BlurScreen, ClothView, tools};
use crate::blur::{self, Advice, LESSONS};
use crate::coach::blur::{Check, HintDetail};
use crate::game::{GameInfo, Position, Source};
use crate::text::counted;
use crate::tui::blur::drop_shapes::ink_key;
use crate::tui::blur::reasoning::Reasoning;
use crate::tui::keys::Command;
use crate::tui::screen::{playback, race, status};
use crate::tui::view::BlurView;
use crate::tui::widgets::{DrawContext, Panel};

/// The lines that the figures take above a hint, and a solution's progress below one.
const FIGURES_HEIGHT: usize = 3;
const PROGRESS_HEIGHT: usize = 4;

pub(super) fn draw(frame: &mut DrawContext, area: Rect, screen: &BlurScreen, view: &BlurView) {
    let (game, coach) = (view.game, &screen.coach);
    let position = game.position();
    let mut panel = Panel::new(frame, area.width);
    if let Some((reasoning, detail)) = screen.reasoning(view) {
        // The reasoning must fit, so whatever else there is makes way for it.
        let mut trial = Panel::new(frame, area.width);
        write_hint(&mut trial, reasoning, detail, screen, view);
        let mut spare = usize::from(area.height).saturating_sub(trial.lines.len());
        let replay = game.playback().filter(|_| spare >= PROGRESS_HEIGHT);
        spare -= replay.map_or(0, |_| PROGRESS_HEIGHT);
        if spare >= FIGURES_HEIGHT {
            // The count is one of the numbers that a reason may use, so it is that of the cloth shown.
            let shown =
                (detail != HintDetail::Where).then(|| &reasoning.links[reasoning.shown].board);
            write_figures(
                &mut panel,
                shown.filter(|board| board.is_sparse()).map(|board| board.drops() as usize),
                view,
            );
        }
        if let Some(replay) = replay {
            playback::write_progress(&mut panel, replay);
        }
        status::write_messages(&mut panel, frame, view);
        write_hint(&mut panel, reasoning, detail, screen, view);
        return panel.draw(frame, area);
    }
    if status::has_room_for_figures(frame, area, coach.check().is_some(), view) {
        write_figures(&mut panel, None, view);
    }
    status::write_messages(&mut panel, frame, view);
    if position.is_solved() {
        status::write_win(&mut panel, &summary(&game.info, position.lifts()), view);
        if view.ghost.is_none() {
            panel.keys(&[(Command::View, screen.view.next_name(position))]);
            if !position.board().is_sparse() || screen.view == ClothView::Original {
                ink_key(&mut panel);
            }
        }
    } else if let Some(job) = coach.search_status() {
        panel.progress("Reasoning", job, true);
    } else {
        if let Some(check) = coach.check() {
            write_check(&mut panel, check);
        }
        race::write_progress(&mut panel, true, view);
        tools::write(&mut panel, area.height.into(), screen, view);
    }
    panel.draw(frame, area);
}

/// `drops_left` takes the place of the game's own count.
fn write_figures(panel: &mut Panel, drops_left: Option<usize>, view: &BlurView) {
    let position = view.game.position();
    let drops = ("Drops", format!("{} left", drops_left.unwrap_or(position.drops_left())));
    let (clock, best) = (status::clock(view), status::best(view));
    // The ink of a faded board cannot be added up.
    let rows = if position.board().is_faded() {
        [[drops, ("", String::new())], [clock, best]]
    } else {
        [[drops, clock], [("Ink", format!("{} left", position.total_ink())), best]]
    };
    for row in rows {
        panel.figures(row);
    }
}

fn summary(game: &GameInfo, lifts: u32) -> String {
    let Source::Lesson { number } = game.origin.source else {
        if game.by_solver {
            return "The solver finished it.".into();
        }
        return format!("{}, {}", counted(game.hints, "hint"), counted(lifts, "lifted drop"));
    };
    // Lessons count from 1, so this one's number is the next one's index.
    let next = LESSONS.get(number).map(|next| format!("\nNext: {}", next.title));
    format!("Lesson {number} of {} done.{}", LESSONS.len(), next.unwrap_or_default())
}

/// Says so if the reasoning starts from a cloth without the player's wrong drops.
fn write_left_out(panel: &mut Panel, reasoning: Reasoning) {
    if reasoning.wrong.is_none() || !reasoning.links[0].step.supposed.is_empty() {
        return;
    }
    let drops = match reasoning.left_out.len() {
        _ if reasoning.step().supposed.first() == reasoning.wrong.as_ref() => {
            "with your wrong drop"
        }
        1 => "without your wrong drop",
        _ => "without your wrong drops",
    };
    let has_found =
        reasoning.links[..reasoning.shown].iter().any(|link| !link.step.places.is_empty());
    let found = if has_found { ", and with the drops that these steps found" } else { "" };
    panel.dim(&format!("The ink is shown {drops}{found}."));
}

fn write_hint(
    panel: &mut Panel,
    reasoning: Reasoning,
    detail: HintDetail,
    screen: &BlurScreen,
    view: &BlurView,
) {
    let game = view.game;
    if detail == HintDetail::Where {
        reasoning.write_where(panel);
    } else {
        reasoning.write(panel);
        write_left_out(panel, reasoning);
    }
    let Some((hint, _)) = screen.coach.hint(game).filter(|_| game.playback().is_none()) else {
        return;
    };
    let has_more = reasoning.shown + 1 < hint.links.len();
    let next = match (&hint.advice, detail) {
        (_, HintDetail::Where) => "show why",
        (Advice::Lift(_), HintDetail::Why(0)) if has_more => "show why",
        _ if has_more => "go on",
        (Advice::Lift(_), _) => "lift it",
        (Advice::Uncross(_), _) => "remove the cross",
        (Advice::Place(drops), _) if drops.len() == 1 => "place it",
        (Advice::Place(_), _) => "place them",
    };
    let mut keys = vec![(Command::Hint, next)];
    if detail != HintDetail::Where && reasoning.has_choice() {
        keys.push((Command::Fits, "show each drop"));
    }
    if detail != HintDetail::Where && reasoning.has_crosses() {
        keys.push((Command::Cross, reasoning.crosses_word()));
    }
    panel.gap();
    panel.keys(&keys);
}

fn write_check(panel: &mut Panel, check: Check) {
    panel.gap();
    if check.wrong_drops == 0 {
        return panel.text("Your drops are right so far.", panel.theme.good);
    }
    panel.text(&blur::count_wrong(check.wrong_drops), panel.theme.warn);
    panel.keys(&[(Command::Check, "undo until right"), (Command::Hint, "show why")]);
}
