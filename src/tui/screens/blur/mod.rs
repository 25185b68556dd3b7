//! Blur's screen.

mod actions;
mod panel;
mod picture;
mod tools;

use std::time::Duration;

use ratatui::layout::Rect;

use super::status;
use crate::blur::{self, Advice, DropSize, InkDrop};
use crate::game::blur::HintDetail;
use crate::game::{BlurMove, BlurPosition, Puzzle, Session};
use crate::tui::context::{Context, Gesture, Input, Screen};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Reasoning, Target, cycle};

/// How long a placed drop takes to spread.
const SPLASH: Duration = Duration::from_millis(200);
/// How long the drops take to fall again after a win, and the time between the frames of that.
/// Each frame repaints whole drops, so more would swamp a slow link.
const FINISH: Duration = Duration::from_millis(1500);
const FINISH_FRAME: Duration = Duration::from_millis(75);

/// What the cloth shows. The view key goes through these in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    InkLeft,
    /// The ink left, and the outline of each placed drop.
    Outlines,
    Original,
}

impl View {
    fn next(self) -> Self {
        match self {
            Self::InkLeft => Self::Outlines,
            Self::Outlines => Self::Original,
            Self::Original => Self::InkLeft,
        }
    }

    fn next_name(self, is_solved: bool) -> &'static str {
        match self.next() {
            Self::InkLeft if is_solved => "three inks",
            Self::InkLeft => "back to the ink left",
            Self::Outlines => "outlines",
            Self::Original => "the original ink",
        }
    }
}

#[derive(Debug)]
pub(crate) struct BlurScreen {
    game_id: Option<u64>,
    cursor: (usize, usize),
    /// The cursor has moved since the hint was asked for.
    has_moved: bool,
    /// The player has chosen a cell or a size since the last drop fell. Until then, a drop that
    /// does not fit is no mistake, and is not shown as one.
    is_aiming: bool,
    size: DropSize,
    view: View,
    /// One of the drops that fit over the cursor's cell, chosen in place of the one centred on it.
    picked: Option<InkDrop>,
    /// One of the drops that a hint names, which the player has asked to see.
    picked_in_hint: Option<InkDrop>,
    /// The drop that is spreading, and since when.
    splash: Option<(InkDrop, Duration)>,
}

impl Default for BlurScreen {
    fn default() -> Self {
        Self {
            game_id: None,
            cursor: (0, 0),
            has_moved: false,
            is_aiming: false,
            size: DropSize::Small,
            view: View::InkLeft,
            picked: None,
            picked_in_hint: None,
            splash: None,
        }
    }
}

impl Screen for BlurScreen {
    fn scope(&self) -> Scope {
        Scope::Blur
    }

    fn handle(&mut self, input: Input, context: &mut Context) {
        match input {
            Input::Command(command) => self.handle_command(command, context),
            Input::Pointer(Gesture::Click | Gesture::Hover, Some(Target::Drop(drop)))
                if self.reasoning(context).is_some() =>
            {
                self.picked_in_hint = Some(drop);
            }
            Input::Pointer(gesture, target) if context.games.current().playback().is_none() => {
                self.handle_pointer(gesture, target, context);
            }
            _ => {}
        }
    }

    fn sync(&mut self, context: &mut Context) {
        if let Err(reason) = context.games.blur.sync(&mut context.jobs) {
            context.error(reason);
        }
        let game = &mut context.games.blur;
        let game_id = Some(game.session().info.id);
        if self.game_id != game_id {
            let size = game.position().board().size();
            let cursor = ((size.width - 1) / 2, (size.height - 1) / 2);
            *self = Self { game_id, cursor, size: self.size, ..Self::default() };
        }
        if let Some(last) = game.coach.take_last_move() {
            self.splash = match last {
                BlurMove::Place(drop) => Some((drop, context.now())),
                _ => None,
            };
            self.picked = None;
            self.is_aiming = false;
            if context.games.blur.position().is_solved() {
                self.view = View::InkLeft;
            }
        }
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let mut cloth = picture::cloth(self, frame, context);
        cloth.large_digits = context.appearance.settings.large_digits;
        let area = cloth.draw(frame, area);
        panel::draw(frame, area, self, context);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        const MOVE: KeyHint = KeyHint::new(Command::ARROWS, "move", 3);
        const SIZE: KeyHint =
            KeyHint::new(&[Command::Small, Command::Medium, Command::Large], "size", 8);
        const PLACE: KeyHint = KeyHint::new(&[Command::Place], "place", 2);
        const BOOKMARK: KeyHint = KeyHint::new(&[Command::Bookmark], "bookmark", 9);
        let game = &context.games.blur;
        let reasons = self.reasons(context);
        let own: &[KeyHint] = match reasons {
            Some(reasoning) if reasoning.links.len() > 1 => &[KeyHint::STEP, KeyHint::CLOSE],
            Some(_) => &[KeyHint::CLOSE],
            None if !game.position().placed().is_empty() => &[
                MOVE,
                SIZE,
                PLACE,
                KeyHint::new(&[Command::Undo], "undo", 1),
                KeyHint::new(&[Command::Lift], "lift", 1),
                BOOKMARK,
            ],
            None => &[MOVE, SIZE, PLACE, BOOKMARK],
        };
        let mut hints = super::key_hints(own, context);
        if game.session().playback().is_some()
            && reasons.is_some_and(|reasoning| reasoning.has_choice())
        {
            hints.insert(2, KeyHint::new(&[Command::Fits], "each drop", 3));
        }
        hints
    }

    fn next_tick(&self, context: &Context) -> Option<Duration> {
        if let Some(win) = status::current_win(context) {
            let left = super::time_until(win.since + FINISH, context);
            return left
                .filter(|_| context.appearance.settings.animation)
                .map(|left| left.min(FINISH_FRAME));
        }
        let splash_end = self.splash.map(|(_, since)| since + SPLASH);
        super::next_tick(splash_end, context.games.blur.coach.search_status(), context)
    }
}

impl BlurScreen {
    /// The drop that would be placed.
    fn preview(&self) -> InkDrop {
        self.picked.unwrap_or(InkDrop { x: self.cursor.0, y: self.cursor.1, size: self.size })
    }

    /// The drops that cover the cursor's cell and still fit.
    fn fitting(&self, position: &BlurPosition) -> Vec<InkDrop> {
        let size = position.board().size();
        blur::fitting(size, position.ink_left(), size.cell(self.cursor.0, self.cursor.1))
    }

    /// The link of a hint that is on screen, and how much of it is.
    fn reasoning<'a>(&self, context: &'a Context) -> Option<(Reasoning<'a>, HintDetail)> {
        let game = &context.games.blur;
        let (hint, detail) = game.coach.hint(game.session())?;
        let shown = if let HintDetail::Why(link) = detail { link } else { 0 };
        let wrong = if let Advice::Lift(drop) = hint.advice { Some(drop) } else { None };
        let reasoning = Reasoning {
            links: &hint.links,
            shown,
            placed: game.position().placed(),
            left_out: &hint.left_out,
            wrong,
            picked: self.picked_in_hint,
        };
        Some((reasoning, detail))
    }

    /// The same, once its reasons are on screen.
    fn reasons<'a>(&self, context: &'a Context) -> Option<Reasoning<'a>> {
        let (reasoning, detail) = self.reasoning(context)?;
        (detail != HintDetail::Where).then_some(reasoning)
    }

    /// The size follows, so that the panel and the footprint agree.
    fn pick(&mut self, drop: Option<InkDrop>) {
        self.picked = drop;
        self.size = drop.map_or(self.size, |drop| drop.size);
    }

    fn move_cursor(&mut self, cursor: (usize, usize)) {
        if self.cursor != cursor {
            self.cursor = cursor;
            self.has_moved = true;
            self.is_aiming = true;
            self.picked = None;
        }
    }

    fn choose_size(&mut self, size: DropSize) {
        self.size = size;
        self.is_aiming = true;
        self.picked = None;
    }

    fn handle_pointer(&mut self, gesture: Gesture, target: Option<Target>, context: &mut Context) {
        let position = context.games.blur.position();
        if let Some(Target::Cell(cell)) = target {
            self.move_cursor(position.board().size().xy(cell));
        }
        match (gesture, target) {
            (Gesture::Click, Some(Target::Cell(_))) => self.handle_command(Command::Place, context),
            (Gesture::RightClick, Some(Target::Cell(_))) => {
                self.handle_command(Command::Lift, context);
            }
            (Gesture::Click, Some(Target::Drop(drop))) => {
                self.pick(self.fitting(position).contains(&drop).then_some(drop));
            }
            (Gesture::Wheel(by), _) => {
                self.choose_size(
                    DropSize::ALL[cycle(self.size as usize, -by, DropSize::ALL.len())],
                );
            }
            _ => {}
        }
    }

    fn handle_command(&mut self, command: Command, context: &mut Context) {
        if self.handle_in_reasoning(command, context) {
            return;
        }
        if super::handle_shared(command, context) {
            match command {
                Command::Undo => context.games.blur.pass_hint_crosses(Session::undo),
                Command::Redo => context.games.blur.pass_hint_crosses(Session::redo),
                _ => {}
            }
            return;
        }
        let game = &mut context.games.blur;
        if let Some((dx, dy)) = command.step() {
            let size = game.position().board().size();
            let reach = if command.is_far() { size.cells() as isize } else { 1 };
            let x = self.cursor.0.saturating_add_signed(dx * reach).min(size.width - 1);
            let y = self.cursor.1.saturating_add_signed(dy * reach).min(size.height - 1);
            return self.move_cursor((x, y));
        }
        match command {
            Command::Small => self.choose_size(DropSize::Small),
            Command::Medium => self.choose_size(DropSize::Medium),
            Command::Large => self.choose_size(DropSize::Large),
            Command::View => self.view = self.view.next(),
            Command::Back => {
                game.coach.close();
                self.picked = None;
            }
            _ if game.position().is_solved() => {}
            Command::Place | Command::Confirm => {
                self.is_aiming = true;
                actions::place(self.preview(), context);
            }
            Command::Lift => actions::lift(self.cursor, self.preview(), context),
            Command::Fits if context.appearance.settings.fits => self.pick_next(game.position()),
            Command::Check => actions::check(context),
            Command::Bookmark => game.toggle_bookmark(),
            Command::Return => actions::return_to_bookmark(context),
            Command::Pencil | Command::Cross => {
                actions::toggle_note(self.preview(), command, context)
            }
            Command::Hint => {
                game.coach.ask_hint();
                self.has_moved = false;
            }
            Command::Solve => {
                game.coach.ask_solve(game.stack.current.position(), &mut context.jobs)
            }
            _ => {}
        }
    }

    /// Steps through the reasoning on screen or its drops, and says whether the command did.
    fn handle_in_reasoning(&mut self, command: Command, context: &mut Context) -> bool {
        let Some(reasoning) = self.reasons(context) else { return false };
        self.picked_in_hint = reasoning.next_drop().filter(|_| command == Command::Fits);
        let game = &mut context.games.blur;
        match command {
            Command::Left => game.coach.step(&mut game.stack.current, -1),
            Command::Right => game.coach.step(&mut game.stack.current, 1),
            _ => command == Command::Fits,
        }
    }

    fn pick_next(&mut self, position: &BlurPosition) {
        let fitting = self.fitting(position);
        let current = fitting.iter().position(|&drop| Some(drop) == self.picked);
        let next = current.map_or(0, |index| cycle(index, 1, fitting.len()));
        self.pick(fitting.get(next).copied());
    }
}
