//! What the coach says, and what it marks on the board.

use ratatui::text::Span;

use crate::coach::slide::{Coach, Guidance, Plan, Way};
use crate::game::Exercise;
use crate::game::puzzles::slide::Mode;
use crate::slide::{Advice, Area, Board, Move, Outlook};
use crate::text::{counted, listed};
use crate::tui::keys::Command;
use crate::tui::slide::board::SlideBoard;
use crate::tui::view::SlideView;
use crate::tui::widgets::{Panel, figures};

/// More moves than this are too many to keep in mind.
const MOVES_SHOWN: usize = 3;

pub(super) fn mark<'a>(drawn: SlideBoard<'a>, coach: &Coach, view: &SlideView) -> SlideBoard<'a> {
    let arrows: Vec<Move> =
        coach.steps(view.clock.now).flatten().copied().take(MOVES_SHOWN).collect();
    let finished = match coach.advice() {
        Some(advice) => advice.finished.clone(),
        None if arrows.is_empty() => Vec::new(),
        None => Area::open_on(drawn.board).1.iter().flat_map(|line| line.tiles()).collect(),
    };
    let aim = coach.advice().map(|advice| (advice.tile, advice.target));
    SlideBoard { arrows, finished, aim, ..drawn }
}

/// Says whether there was anything to write. `has_signs` is as the board was drawn.
pub(super) fn write(panel: &mut Panel, coach: &Coach, has_signs: bool, view: &SlideView) -> bool {
    let before = panel.lines.len();
    let exercise = view.course().exercise_of(&view.game.info);
    match exercise {
        Some(exercise) => write_lesson(panel, exercise, view),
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
        panel.plain("Go round it, or try again to do it anyway.");
    } else if let Some(advice) = coach.advice() {
        write_advice(panel, advice, has_signs, view);
    } else if let Some(plan) = coach.plan(view.clock.now).filter(|_| coach.is_open()) {
        write_plan(panel, plan, coach, view);
    } else if exercise.is_some() && coach.has_strayed() {
        panel.text("That leads away. Read the idea again, or ask for a hint.", panel.theme.warn);
    }
    write_steps(panel, coach, view);
    match coach.search(view.clock.now) {
        Some((job, true)) => panel.progress("Searching", job, true),
        _ if exercise.is_some() || coach.is_open() => write_keys(panel, coach, view),
        _ => {}
    }
    panel.lines.len() > before
}

/// The lesson's idea, which stays on screen, and what this board asks for.
fn write_lesson(panel: &mut Panel, exercise: Exercise, view: &SlideView) {
    let (course, Exercise { lesson, board }) = (view.course(), exercise);
    let lesson = &course.lessons[lesson];
    panel.heading(&format!("{} · {} of {}", lesson.title, board + 1, lesson.boards.len()));
    panel.plain(lesson.idea);
    panel.gap();
    if course.is_test(exercise) {
        let task = match view.game.position().mode() {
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

fn write_advice(panel: &mut Panel, advice: &Advice, has_signs: bool, view: &SlideView) {
    panel.text(&advice.aim, panel.theme.strong);
    panel.plain(&advice.how);
    if has_signs {
        let board = board(view);
        let place = |cell| {
            let (x, y) = board.size().xy(cell);
            format!("row {}, column {}", y + 1, x + 1)
        };
        let (from, to) = (place(board.cell_of(advice.tile)), place(advice.target));
        panel.dim(&format!("{} ({from}) goes to ○ ({to}).", advice.tile));
    }
}

fn write_plan(panel: &mut Panel, plan: &Plan, coach: &Coach, view: &SlideView) {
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
    let outlook = Outlook::new(board(view), &plan.moves);
    panel.plain(&outlook.sentence(coach.metric().length(&plan.moves[..outlook.length])));
    if let Some(line) = outlook.breaks {
        panel.plain(&format!("This way takes {} apart, and puts it back.", line.name()));
    }
}

/// The next moves, each after the key that makes it.
fn write_steps(panel: &mut Panel, coach: &Coach, view: &SlideView) {
    let (mut board, theme) = (board(view).clone(), panel.theme);
    for (index, step) in coach.steps(view.clock.now).take(MOVES_SHOWN).enumerate() {
        if index == 0 {
            panel.gap();
        }
        let tiles: Vec<u16> = step.iter().filter_map(|&way| board.slide(way)).collect();
        let (verb, key_style, style) = if index == 0 {
            ("Slide", theme.selected, theme.strong)
        } else {
            ("then", theme.raised, theme.dim)
        };
        let key = Span::styled(format!(" {} ", key_for(step, view)), key_style);
        let words = Span::styled(format!(" {verb} {} {}", listed(&tiles), step[0]), style);
        panel.lines.push(vec![key, words].into());
    }
}

/// With arrows that move the gap, the key is not the way that the tile slides.
fn key_for(step: &[Move], view: &SlideView) -> String {
    let appearance = view.appearance;
    let command = Command::ARROWS
        .iter()
        .find(|&&arrow| arrow.tile_move(appearance.settings.arrows) == Some(step[0]));
    let key = command.map(|&command| appearance.keymap.label(command)).unwrap_or_default();
    appearance.theme.wording(&*key, figures::arrow(step[0])).repeat(step.len().min(MOVES_SHOWN))
}

fn write_keys(panel: &mut Panel, coach: &Coach, view: &SlideView) {
    panel.gap();
    if coach.guidance() < Guidance::Moves {
        return panel.keys(&[(Command::Hint, "show the moves")]);
    }
    if !coach.is_open() {
        return;
    }
    panel.keys(&[(Command::Hint, "play it"), (Command::Back, "close")]);
    if coach.has_both_ways(view.game) {
        let other = match (coach.way(), coach.plan(view.clock.now).filter(|plan| plan.is_proven()))
        {
            (Way::Shortest, _) => "row by row".into(),
            (Way::Rows, Some(plan)) => {
                format!("the shortest way: {}", counted(plan.length(), "move"))
            }
            (Way::Rows, None) => "the shortest way".into(),
        };
        panel.keys(&[(Command::View, &other)]);
    }
}

fn board<'a>(view: &SlideView<'a>) -> &'a Board {
    view.game.position().board()
}
