//! The race against a ghost, beside either board. It shows progress and time, and never a move.

use std::time::Duration;

use ratatui::text::Line;

use crate::game::sharing::{Ghost, Lead};
use crate::game::{Caveats, Milestone, Position, clock_text};
use crate::text::counted;
use crate::tui::keys::Command;
use crate::tui::view::GameView;
use crate::tui::widgets::{Panel, figures};

/// The most milestones that a result lists.
const MAX_ROWS: usize = 5;
const CELL_WIDTH: usize = 14;
const BAR_STEPS: f32 = 100.0;

/// The time to beat and, `with_bars`, how far each has got and who leads.
pub(crate) fn write_progress(panel: &mut Panel, with_bars: bool, view: &GameView<impl Position>) {
    let Some(ghost) = view.ghost else { return };
    let (clock, ours) = (view.game.info.clock, view.game.milestones());
    panel.heading(&if ghost.info.is_won() {
        format!(
            "Race: {} to beat",
            clock_text(ghost.info.clock, ghost.info.board.kind().shows_thousandths())
        )
    } else {
        "Race: the ghost gave up".into()
    });
    write_caveats(panel, "Ghost", ghost.info.caveats());
    if !with_bars {
        return;
    }
    let our_progress = ghost.progress_at(view.game.position().nearness());
    for (name, progress, last) in
        [("You", our_progress, ours.last()), ("Ghost", ghost.progress(clock), ghost.reached(clock))]
    {
        let label = last.map_or(name.into(), |last| format!("{name}: {} ✓", last.name));
        panel.progress_bar(
            (progress * BAR_STEPS) as usize,
            BAR_STEPS as usize,
            &format!("{label:<16}"),
        );
    }
    if let Some(lead) = ghost.lead(ours.last(), clock) {
        write_lead(panel, lead, false);
    }
}

/// The two solves side by side. Says whether there is a race.
pub(crate) fn write_result(panel: &mut Panel, view: &GameView<impl Position>) -> bool {
    let Some(ghost @ Ghost { info: theirs, milestones, .. }) = view.ghost else { return false };
    let game = &view.game.info;

    panel.gap();
    if theirs.is_won() && game.assisted {
        panel.dim("With help, it is no fair race.");
    } else if theirs.is_won() {
        write_lead(panel, Lead::between(game.clock, theirs.clock), true);
    }
    write_caveats(panel, "You", view.records.caveats(game));
    write_caveats(panel, "Ghost", ghost.info.caveats());
    let titles = ["You", "Ghost"].map(String::from);
    let (left, right) = (column(&view.game.milestones()), column(milestones));
    let half = (panel.width / 2).min(18);
    let row = |[left, right]: [String; 2]| format!("{:<half$}{right}", left + " ");
    panel.lines.push(Line::styled(row(titles), panel.theme.dim));
    for index in 0..left.len().max(right.len()) {
        let cells = [&left, &right].map(|cells| cells.get(index).cloned().unwrap_or_default());
        panel.lines.push(row(cells).into());
    }
    let total = |clock| time_cell("In all", clock);
    panel.lines.push(Line::styled(row([game.clock, theirs.clock].map(total)), panel.theme.strong));
    panel.lines.push(row([game.moves, theirs.moves].map(|moves| counted(moves, "move"))).into());
    panel.gap();
    panel.keys(&[(Command::Share, "send yours back"), (Command::Restart, "race again")]);
    true
}

fn write_caveats(panel: &mut Panel, name: &str, caveats: Caveats) {
    if let Some(text) = caveats.text() {
        panel.text(&format!("{name}: {text}"), panel.theme.warn);
    }
}

/// How long each part took, as after any win. Where there are many, a row adds up several.
fn column(milestones: &[Milestone]) -> Vec<String> {
    let mut began = Duration::ZERO;
    let cell = |group: &[Milestone]| {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let name = match first.name.rsplit_once(' ').zip(last.name.rsplit_once(' ')) {
            _ if group.len() == 1 => figures::capitalized(&last.name),
            Some(((word, from), (same, to))) if word == same => {
                format!("{}s {from}-{to}", figures::capitalized(word))
            }
            _ => format!("To {}", last.name),
        };
        time_cell(&name, last.time.saturating_sub(std::mem::replace(&mut began, last.time)))
    };
    milestones.chunks(milestones.len().div_ceil(MAX_ROWS).max(1)).map(cell).collect()
}

fn time_cell(name: &str, time: Duration) -> String {
    let width = CELL_WIDTH.saturating_sub(name.len() + 1);
    format!("{name} {:>width$.1}", time.as_secs_f64())
}

fn write_lead(panel: &mut Panel, lead: Lead, is_over: bool) {
    let (text, style) = match (lead, is_over) {
        (Lead::Ahead(Duration::ZERO), _) => ("Level with the ghost.".into(), panel.theme.strong),
        (Lead::Ahead(by), false) => (format!("{} ahead", figures::seconds(by)), panel.theme.good),
        (Lead::Behind(by), false) => (format!("{} behind", figures::seconds(by)), panel.theme.warn),
        (Lead::Ahead(by), true) => {
            (format!("You win by {:.3} s!", by.as_secs_f64()), panel.theme.good)
        }
        (Lead::Behind(by), true) => {
            (format!("The ghost wins by {:.3} s.", by.as_secs_f64()), panel.theme.warn)
        }
    };
    panel.text(&text, style);
}
