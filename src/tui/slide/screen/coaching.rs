//! The coach's words: the lesson, the hint and the distance.

use super::SlideScreen;
use crate::game::Source;
use crate::game::coaches::slide::{Coach, Plan, Tutor};
use crate::game::puzzles::slide::Slide;
use crate::slide::{Advice, Board, LESSONS, Move, Outlook};
use crate::store::Arrows;
use crate::text::{counted, listed};
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::widgets::Panel;

/// More keys than this are too many to keep in mind.
const KEYS_LISTED: usize = 8;

/// The moves to draw as the gap's route: the lesson's, or those that the hint speaks of.
pub(super) fn route(board: &Board, coach: &Coach) -> Vec<Move> {
    match (coach.advice(), hinted_plan(coach)) {
        (Some(advice), _) => advice.route.clone(),
        (None, Some(plan)) => plan[..Outlook::new(board, plan).length].to_vec(),
        (None, None) => Vec::new(),
    }
}

fn hinted_plan(coach: &Coach) -> Option<&[Move]> {
    coach.hinted().and(coach.plan()).map(|plan| &plan.moves[..])
}

/// Says whether there was anything to write.
pub(super) fn write(
    panel: &mut Panel,
    screen: &SlideScreen,
    is_board_cut: bool,
    context: &Context,
) -> bool {
    let (board, coach) = (context.games.of::<Slide>().position().board(), &screen.coach);
    let before = panel.lines.len();
    if let (Some(tutor), Some(advice)) = (coach.tutor(), coach.advice()) {
        write_lesson(panel, screen, tutor, advice, is_board_cut, context);
    } else if let Some(plan) = hinted_plan(coach) {
        write_hint(panel, screen, board, plan, context);
    }
    if coach.shows_distance() {
        write_distance(panel, coach, context);
    }
    match coach.search_status() {
        Some(job) if coach.is_waiting() => panel.progress("Searching", job, true),
        Some(_) if coach.hinted().is_some() => panel.dim("Looking for a shorter way…"),
        _ => {}
    }
    panel.lines.len() > before
}

/// How long a plan is, and how sure that is.
pub(super) fn plan_length(plan: &Plan) -> String {
    let moves = counted(plan.length(), "move");
    if plan.is_proven() {
        format!("{moves} to go, proven shortest.")
    } else {
        format!("{moves} to go, the best found. It takes at least {}.", plan.lower_bound)
    }
}

fn write_lesson(
    panel: &mut Panel,
    screen: &SlideScreen,
    tutor: &Tutor,
    advice: &Advice,
    is_board_cut: bool,
    context: &Context,
) {
    let (board, coach) = (context.games.of::<Slide>().position().board(), &screen.coach);
    let lesson = match context.games.info().origin.source {
        Source::Lesson { number } => (1..).zip(LESSONS).find(|&(other, _)| other == number),
        _ => None,
    };
    match lesson {
        Some((number, lesson)) => {
            panel.heading(&format!("{} ({number} of {})", lesson.title, LESSONS.len()))
        }
        None => panel.heading("Lesson"),
    }
    // On a lesson's tiny board most tiles start at home, so a count of them would puzzle.
    if lesson.is_none_or(|(_, lesson)| lesson.is_whole_board) {
        let (done, tiles) = (advice.finished.len(), board.size().cells() - 1);
        panel.progress_bar(done, tiles, &format!("{done} of {tiles} done"));
    }
    if let Some(row) = tutor.broken_row() {
        panel.gap();
        panel.text(
            &format!("You moved a tile out of row {row}, which was finished."),
            panel.theme.warn,
        );
        return panel.keys(&[(Command::Undo, "undo"), (Command::Back, "go on anyway")]);
    }
    let is_fresh = !context.games.info().begun;
    match lesson {
        Some((_, lesson)) if is_fresh && coach.hinted().is_none() => panel.plain(lesson.idea),
        _ => {
            panel.text(&advice.aim, panel.theme.strong);
            if coach.hinted().is_none() {
                panel.plain(&advice.how);
            }
        }
    }
    panel.gap();
    if coach.hinted().is_some() {
        panel.text(
            &(advice.explain_move(board) + &key_to_press(advice.route[0], context)),
            panel.theme.good,
        );
        panel.keys(&[(Command::Hint, "plays it")]);
        return;
    }
    let place = |cell| {
        let (x, y) = board.size().xy(cell);
        if is_board_cut { format!(" (row {}, column {})", y + 1, x + 1) } else { String::new() }
    };
    let (from, to) = (place(board.cell_of(advice.tile)), place(advice.target));
    panel.dim(&format!("Bring {} ◆{from} to the ○{to}. The line is the gap's path.", advice.tile));
    write_keys_to_press(panel, &advice.route, context);
    panel.keys(&[(Command::Hint, "why this move"), (Command::Lesson, "end lesson")]);
}

/// The key that slides a tile this way.
fn key_for(way: Move, context: &Context) -> String {
    let arrows = context.appearance.settings.arrows;
    let command = Command::ARROWS.iter().find(|&&arrow| arrow.tile_move(arrows) == Some(way));
    command.map(|&command| context.key(command)).unwrap_or_default()
}

/// With arrows that move the gap, the key is not the way that the tile slides.
fn key_to_press(way: Move, context: &Context) -> String {
    match context.appearance.settings.arrows {
        Arrows::Gap => format!(" Press {}", key_for(way, context)),
        Arrows::Tile => String::new(),
    }
}

fn write_keys_to_press(panel: &mut Panel, route: &[Move], context: &Context) {
    let keys: Vec<String> =
        route.iter().take(KEYS_LISTED).map(|&way| key_for(way, context)).collect();
    let more = if route.len() > KEYS_LISTED { " …" } else { "" };
    panel.text(&format!("Press {}{more}", keys.join(" ")), panel.theme.strong);
}

fn write_hint(
    panel: &mut Panel,
    screen: &SlideScreen,
    board: &Board,
    moves: &[Move],
    context: &Context,
) {
    let coach = &screen.coach;
    let (Some(plan), Some(&way)) = (coach.plan(), moves.first()) else { return };
    let mut after = board.clone();
    let tiles: Vec<u16> = plan.first_move().iter().filter_map(|&way| after.slide(way)).collect();
    let outlook = Outlook::new(board, moves);
    panel.heading("Hint");
    panel.text(
        &format!("Slide {} {way}.{}", listed(&tiles), key_to_press(way, context)),
        panel.theme.strong,
    );
    panel.plain(&outlook.sentence(coach.metric().length(&moves[..outlook.length])));
    if outlook.length > 1 {
        write_keys_to_press(panel, &moves[..outlook.length], context);
    }
    if !coach.shows_distance() {
        panel.dim(&plan_length(plan));
    }
    let mut keys = vec![(Command::Hint, "plays it")];
    if let Some(line) = outlook.breaks {
        let saving = match coach.tidy_plan().map(|tidy| tidy.length().saturating_sub(plan.length()))
        {
            Some(0) => " That saves nothing.".into(),
            Some(saved) => format!(" That saves {}.", counted(saved, "move")),
            None => String::new(),
        };
        panel.gap();
        panel.text(&format!("This way takes {} apart.{saving}", line.name()), panel.theme.warn);
        keys.extend(coach.tidy_plan().map(|_| (Command::KeepLines, "a way that keeps it")));
    }
    panel.gap();
    panel.keys(&keys);
}

fn write_distance(panel: &mut Panel, coach: &Coach, context: &Context) {
    panel.heading("Distance");
    match coach.ready_plan(context.now()) {
        Some(plan) => panel.plain(&plan_length(plan)),
        None => panel.dim("…"),
    }
    if coach.has_strayed() {
        panel.text("▲ That move led away from the goal.", panel.theme.warn);
    }
}
