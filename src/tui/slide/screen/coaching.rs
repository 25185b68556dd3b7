//! What the coach says, and what it marks on the board.

use ratatui::text::Span;

use crate::game::Exercise;
use crate::game::coaches::slide::{Coach, Guidance, Plan, Way};
use crate::game::puzzles::slide::{Mode, Slide};
use crate::slide::{Advice, Area, Board, Move, Outlook};
use crate::text::{counted, listed};
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::slide::board::SlideBoard;
use crate::tui::widgets::Panel;

/// More moves than this are too many to keep in mind.
const MOVES_SHOWN: usize = 3;

pub(super) fn mark<'a>(view: SlideBoard<'a>, coach: &Coach, context: &Context) -> SlideBoard<'a> {
    let arrows: Vec<Move> =
        coach.steps(context.now()).flatten().copied().take(MOVES_SHOWN).collect();
    let finished = match coach.advice() {
        Some(advice) => Some(advice.finished.clone()),
        None if arrows.is_empty() => None,
        None => Some(Area::open_on(view.board).1.iter().flat_map(|line| line.tiles()).collect()),
    };
    let aim = coach.advice().map(|advice| (advice.tile, advice.target));
    SlideBoard { arrows, finished, aim, ..view }
}

/// Says whether there was anything to write. `has_signs` is as the board was drawn.
pub(super) fn write(panel: &mut Panel, coach: &Coach, has_signs: bool, context: &Context) -> bool {
    let before = panel.lines.len();
    let exercise = context.course().exercise_of(context.games.info());
    match exercise {
        Some(exercise) => write_lesson(panel, exercise, context),
        None if coach.is_open() => panel.heading(match coach.way() {
            Way::Rows => "Hint · row by row",
            Way::Shortest => "Hint · the shortest way",
        }),
        None => {}
    }
    if let Some(row) = coach.guarded_row() {
        panel.text(
            &format!("That would take row {row} apart, and it is finished."),
            panel.theme.warn,
        );
        panel.plain("Go round it, or press again to do it anyway.");
    } else if let Some(advice) = coach.advice() {
        write_advice(panel, advice, has_signs, context);
    } else if let Some(plan) = coach.plan(context.now()).filter(|_| coach.is_open()) {
        write_plan(panel, plan, coach, context);
    } else if exercise.is_some() && coach.has_strayed() {
        panel.text("That leads away. Read the idea again, or ask for a hint.", panel.theme.warn);
    }
    write_steps(panel, coach, context);
    match coach.search(context.now()) {
        Some((job, true)) => panel.progress("Searching", job, true),
        _ if exercise.is_some() || coach.is_open() => write_keys(panel, coach, context),
        _ => {}
    }
    panel.lines.len() > before
}

/// The lesson's idea, which stays on screen, and what this board asks for.
fn write_lesson(panel: &mut Panel, exercise: Exercise, context: &Context) {
    let (course, Exercise { lesson, board }) = (context.course(), exercise);
    let lesson = &course.lessons[lesson];
    panel.heading(&format!("{} · {} of {}", lesson.title, board + 1, lesson.boards.len()));
    panel.plain(lesson.idea);
    panel.gap();
    if course.is_test(exercise) {
        let task = match context.games.of::<Slide>().position().mode() {
            Mode::FirstTiles(tiles @ ..=4) => {
                format!("bring {} home", listed(&Vec::from_iter(1..=tiles)))
            }
            Mode::FirstTiles(tiles) => format!("bring 1 to {tiles} home"),
            _ => "solve the board".into(),
        };
        panel.text(&format!("On your own: {task}."), panel.theme.strong);
        panel.gap();
    }
}

fn write_advice(panel: &mut Panel, advice: &Advice, has_signs: bool, context: &Context) {
    panel.text(&advice.aim, panel.theme.strong);
    panel.plain(&advice.how);
    if has_signs {
        let board = board(context);
        let place = |cell| {
            let (x, y) = board.size().xy(cell);
            format!("row {}, column {}", y + 1, x + 1)
        };
        let (from, to) = (place(board.cell_of(advice.tile)), place(advice.target));
        panel.dim(&format!("{} ({from}) goes to ○ ({to}).", advice.tile));
    }
}

fn write_plan(panel: &mut Panel, plan: &Plan, coach: &Coach, context: &Context) {
    if plan.moves.is_empty() {
        return;
    }
    let moves = counted(plan.length(), "move");
    if plan.is_proven() {
        panel.text(&format!("{moves} to go, proven shortest."), panel.theme.strong);
    } else {
        panel.text(&format!("{moves} to go, the best found."), panel.theme.strong);
        panel.dim(&format!("It takes at least {}.", plan.lower_bound));
    }
    if coach.has_strayed() {
        panel.text("That move led away from the goal.", panel.theme.warn);
    }
    let outlook = Outlook::new(board(context), &plan.moves);
    panel.plain(&outlook.sentence(coach.metric().length(&plan.moves[..outlook.length])));
    if let Some(line) = outlook.breaks {
        panel.plain(&format!("This way takes {} apart, and puts it back.", line.name()));
    }
}

/// The next moves, each after the key that makes it.
fn write_steps(panel: &mut Panel, coach: &Coach, context: &Context) {
    let (mut board, theme) = (board(context).clone(), panel.theme);
    panel.gap();
    for (index, step) in coach.steps(context.now()).take(MOVES_SHOWN).enumerate() {
        let tiles: Vec<u16> = step.iter().filter_map(|&way| board.slide(way)).collect();
        let (verb, key_style, style) = if index == 0 {
            ("Slide", theme.selected, theme.strong)
        } else {
            ("then", theme.raised, theme.dim)
        };
        let key = Span::styled(format!(" {} ", key_for(step, context)), key_style);
        let words = Span::styled(format!(" {verb} {} {}", listed(&tiles), step[0]), style);
        panel.lines.push(vec![key, words].into());
    }
}

/// With arrows that move the gap, the key is not the way that the tile slides.
fn key_for(step: &[Move], context: &Context) -> String {
    let arrows = context.appearance.settings.arrows;
    let command = Command::ARROWS.iter().find(|&&arrow| arrow.tile_move(arrows) == Some(step[0]));
    command
        .map(|&command| context.key(command))
        .unwrap_or_default()
        .repeat(step.len().min(MOVES_SHOWN))
}

fn write_keys(panel: &mut Panel, coach: &Coach, context: &Context) {
    panel.gap();
    if coach.guidance() < Guidance::Moves {
        return panel.keys(&[(Command::Hint, "shows the moves")]);
    }
    if !coach.is_open() {
        return;
    }
    panel.keys(&[(Command::Hint, "plays it"), (Command::Back, "closes")]);
    if coach.has_both_ways(context.games.of::<Slide>()) {
        let other = match (coach.way(), coach.plan(context.now()).filter(|plan| plan.is_proven())) {
            (Way::Shortest, _) => "row by row".into(),
            (Way::Rows, Some(plan)) => {
                format!("the shortest way: {}", counted(plan.length(), "move"))
            }
            (Way::Rows, None) => "the shortest way".into(),
        };
        panel.keys(&[(Command::View, &other)]);
    }
}

fn board(context: &Context) -> &Board {
    context.games.of::<Slide>().position().board()
}
