//! The words beside the cloth.

use ratatui::layout::Rect;

use super::{BlurScreen, tools};
use crate::blur::{self, Advice};
use crate::game::Puzzle;
use crate::game::blur::{Check, HintDetail};
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::screens::{playback, status};
use crate::tui::widgets::{DrawContext, Panel, Reasoning, words};

/// The lines that the figures take above a hint, and a solution's progress below one.
const FIGURES_HEIGHT: usize = 3;
const PROGRESS_HEIGHT: usize = 4;

pub(super) fn draw(frame: &mut DrawContext, area: Rect, screen: &BlurScreen, context: &Context) {
    let (game, coach) = (context.games.blur.session(), &context.games.blur.coach);
    let position = game.position();
    let mut panel = Panel::new(frame, area.width);
    if let Some((reasoning, detail)) = screen.reasoning(context) {
        // The reasoning must fit, so whatever else there is makes way for it.
        let mut trial = Panel::new(frame, area.width);
        write_hint(&mut trial, reasoning, detail, context);
        let mut spare = usize::from(area.height).saturating_sub(trial.lines.len());
        let replay = game.playback().filter(|_| spare >= PROGRESS_HEIGHT);
        spare -= replay.map_or(0, |_| PROGRESS_HEIGHT);
        if spare >= FIGURES_HEIGHT {
            write_figures(&mut panel, frame, &reasoning.links[reasoning.shown].board, context);
        }
        if let Some(replay) = replay {
            playback::write_progress(&mut panel, replay);
        }
        status::write_messages(&mut panel, frame, context);
        write_hint(&mut panel, reasoning, detail, context);
        return panel.draw(frame, area);
    }
    if status::has_room_for_figures(area, coach.check().is_some(), context) {
        write_figures(&mut panel, frame, &position.board_left(), context);
    }
    status::write_messages(&mut panel, frame, context);
    if position.is_solved() {
        status::write_win(&mut panel, &words::blur_summary(&game.info), "review", context);
        panel.keys(&[(Command::View, screen.view.next_name(true))]);
    } else if let Some(job) = coach.search_status() {
        panel.progress("Reasoning", job, true);
    } else {
        if let Some(check) = coach.check() {
            write_check(&mut panel, check);
        }
        tools::write(&mut panel, area.height.into(), screen, context);
    }
    panel.draw(frame, area);
}

/// `left` is the board as the cloth shows it.
fn write_figures(panel: &mut Panel, frame: &DrawContext, left: &blur::Board, context: &Context) {
    let ink: u64 = left.densities().iter().copied().map(u64::from).sum();
    let ink = format!("{ink} {}", if left.is_faded() { "seen" } else { "left" });
    panel.figures([("Drops", format!("{} left", left.drops())), status::clock(frame, context)]);
    panel.figures([("Ink", ink), status::best(context)]);
}

fn write_hint(panel: &mut Panel, reasoning: Reasoning, detail: HintDetail, context: &Context) {
    let game = &context.games.blur;
    if detail == HintDetail::Where {
        reasoning.write_where(panel);
    } else {
        reasoning.write(panel);
    }
    let Some((hint, _)) =
        game.coach.hint(game.session()).filter(|_| game.session().playback().is_none())
    else {
        return;
    };
    let next = match (&hint.advice, detail) {
        (_, HintDetail::Where) => "shows why",
        (Advice::Lift(_), _) => "lifts it",
        (Advice::Uncross(_), _) => "rubs the cross out",
        _ if reasoning.shown + 1 < hint.links.len() => "goes on",
        (Advice::Place(drops), _) if drops.len() == 1 => "places it",
        (Advice::Place(_), _) => "places them",
    };
    let mut keys = vec![(Command::Hint, next)];
    if detail != HintDetail::Where && reasoning.has_choice() {
        keys.push((Command::Fits, "shows each drop"));
    }
    panel.gap();
    panel.keys(&keys);
}

fn write_check(panel: &mut Panel, check: Check) {
    panel.gap();
    if check.wrong_drops == 0 {
        return panel.text("All right so far.", panel.theme.good);
    }
    panel.text(&blur::count_wrong(check.wrong_drops), panel.theme.warn);
    let back = if check.wrong_drops == 1 {
        "goes back to before it"
    } else {
        "goes back to before the first"
    };
    panel.keys(&[(Command::Check, back), (Command::Hint, "shows why")]);
}
