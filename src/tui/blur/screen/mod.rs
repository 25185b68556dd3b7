//! Blur's screen.

mod actions;
mod panel;
mod scene;
mod tools;

use std::time::Duration;

use ratatui::layout::Rect;

use crate::blur::{self, Advice, DropSize, InkDrop};
use crate::game::coaches::blur::{Coach, HintDetail};
use crate::game::puzzles::blur::{Blur, BlurMove, BlurPosition};
use crate::game::{JobNews, Position};
use crate::tui::blur::reasoning::Reasoning;
use crate::tui::context::{Context, Gesture, Handled, Input, Screen, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::screen::{self, status};
use crate::tui::widgets::{Cursor, DrawContext, KeyHint, Target, cycle};

/// How long a placed drop takes to spread.
const SPLASH: Duration = Duration::from_millis(200);
/// How long the drops take to fall again after a win, and the time between the frames of that.
/// Each frame repaints whole drops, so more would swamp a slow link.
const FINISH: Duration = Duration::from_millis(1500);
const FINISH_FRAME: Duration = Duration::from_millis(75);

/// What the cloth shows. The view key goes through these in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ClothView {
    InkLeft,
    /// The ink left, and the outline of each placed drop.
    Outlines,
    Original,
}

impl ClothView {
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
    pub coach: Coach,
    cursor: Cursor,
    /// The cursor has moved since the hint was asked for.
    has_moved: bool,
    /// The player has chosen a cell or a size since the last drop fell. Until then, a drop that
    /// does not fit is no mistake, and is not shown as one.
    is_aiming: bool,
    size: DropSize,
    view: ClothView,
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
            coach: Coach::default(),
            cursor: Cursor::centred(blur::DEFAULT_SIZE),
            has_moved: false,
            is_aiming: false,
            size: DropSize::Small,
            view: ClothView::InkLeft,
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        match input {
            Input::Command(command) if self.handle_in_reasoning(command, context) => {}
            Input::Pointer(Gesture::Click | Gesture::Hover, Some(Target::Drop(drop)))
                if self.reasoning(context).is_some() =>
            {
                self.picked_in_hint = Some(drop);
            }
            _ if screen::handle_shared(input, context) => {}
            Input::Command(command) => self.handle_command(command, context)?,
            Input::Pointer(gesture, target) => self.handle_pointer(gesture, target, context)?,
            _ => return Ok(Transition::Ignored),
        }
        Ok(Transition::Stay)
    }

    fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> anyhow::Result<()> {
        self.coach.receive(news, context.games.of_mut(), &mut context.jobs)
    }

    fn follow_game(&mut self, context: &mut Context) {
        let game = context.games.of_mut::<Blur>();
        if self.game_id != Some(game.info.id) {
            let cursor = Cursor::centred(game.position().board().size());
            *self =
                Self { game_id: Some(game.info.id), cursor, size: self.size, ..Self::default() };
        }
        self.coach.follow(game);
        if let Some(last) = self.coach.take_last_move() {
            self.splash = match last {
                BlurMove::Place(drop) => Some((drop, context.jobs.now)),
                _ => None,
            };
            self.picked = None;
            self.is_aiming = false;
            if game.position().is_solved() {
                self.view = ClothView::InkLeft;
            }
        }
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let mut cloth = scene::cloth(self, frame, context);
        cloth.large_digits = context.appearance.settings.large_digits;
        let area = cloth.draw(frame, area);
        panel::draw(frame, area, self, context);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        const MOVE: KeyHint = KeyHint::new(Command::ARROWS, "move", 3);
        const SIZE: KeyHint =
            KeyHint::new(&[Command::Small, Command::Medium, Command::Large], "size", 8);
        const PLACE: KeyHint = KeyHint::new(&[Command::Act], "place", 2);
        let game = context.games.of::<Blur>();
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
            ],
            None => &[MOVE, SIZE, PLACE],
        };
        let mut hints = screen::key_hints(own, context);
        if game.playback().is_some() && reasons.is_some_and(|reasoning| reasoning.has_choice()) {
            hints.insert(2, KeyHint::new(&[Command::Fits], "each drop", 3));
        }
        hints
    }

    fn next_tick(&self, context: &Context) -> Option<Duration> {
        if let Some(win) = status::current_win(context) {
            let left = screen::time_until(win.since + FINISH, context);
            return left
                .filter(|_| context.appearance.settings.animation)
                .map(|left| left.min(FINISH_FRAME));
        }
        let splash_end = self.splash.map(|(_, since)| since + SPLASH);
        screen::next_tick(splash_end, self.coach.search_status(), context)
    }
}

impl BlurScreen {
    /// The drop that would be placed.
    fn preview(&self) -> InkDrop {
        self.picked.unwrap_or(InkDrop { x: self.cursor.x, y: self.cursor.y, size: self.size })
    }

    /// The drops that cover the cursor's cell and still fit.
    fn fitting(&self, position: &BlurPosition) -> Vec<InkDrop> {
        let size = position.board().size();
        blur::fitting(size, position.ink_left(), self.cursor.cell())
    }

    /// The link of a hint that is on screen, and how much of it is.
    fn reasoning<'a>(&'a self, context: &'a Context) -> Option<(Reasoning<'a>, HintDetail)> {
        let game = context.games.of::<Blur>();
        let (hint, detail) = self.coach.hint(game)?;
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
    fn reasons<'a>(&'a self, context: &'a Context) -> Option<Reasoning<'a>> {
        let (reasoning, detail) = self.reasoning(context)?;
        (detail != HintDetail::Where).then_some(reasoning)
    }

    /// The size follows, so that the panel and the footprint agree.
    fn pick(&mut self, drop: Option<InkDrop>) {
        self.picked = drop;
        self.size = drop.map_or(self.size, |drop| drop.size);
    }

    fn move_cursor(&mut self, cursor: Cursor) {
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

    fn handle_pointer(
        &mut self,
        gesture: Gesture,
        target: Option<Target>,
        context: &mut Context,
    ) -> anyhow::Result<()> {
        if let Some(Target::Cell(cell)) = target {
            self.move_cursor(self.cursor.on(cell).unwrap_or(self.cursor));
        }
        match (gesture, target) {
            (Gesture::Click, Some(Target::Cell(_))) => {
                self.handle_command(Command::Act, context)?
            }
            (Gesture::RightClick, Some(Target::Cell(_))) => {
                self.handle_command(Command::Lift, context)?
            }
            (Gesture::Click, Some(Target::Drop(drop))) => {
                let fitting = self.fitting(context.games.of::<Blur>().position());
                self.pick(fitting.contains(&drop).then_some(drop));
            }
            (Gesture::Wheel(by), _) => {
                self.choose_size(DropSize::ALL[cycle(self.size as usize, -by, DropSize::ALL.len())])
            }
            _ => {}
        }
        Ok(())
    }

    fn handle_command(&mut self, command: Command, context: &mut Context) -> anyhow::Result<()> {
        let game = context.games.of_mut::<Blur>();
        self.move_cursor(self.cursor.after(command).unwrap_or(self.cursor));
        match command {
            Command::Small => self.choose_size(DropSize::Small),
            Command::Medium => self.choose_size(DropSize::Medium),
            Command::Large => self.choose_size(DropSize::Large),
            Command::View => self.view = self.view.next(),
            Command::Back => {
                self.coach.close();
                self.picked = None;
            }
            _ if game.position().is_solved() => {}
            Command::Act | Command::Confirm => {
                self.is_aiming = true;
                context.loading.cancel();
                actions::place(game, self.preview())?;
            }
            Command::Lift => actions::lift(game, self.cursor, self.preview())?,
            Command::Fits if context.appearance.settings.fits => self.pick_next(game.position()),
            Command::Check => actions::check(&mut self.coach, context),
            Command::Pencil => actions::toggle_pencil(game, self.preview())?,
            Command::Cross => actions::toggle_cross(game, self.preview())?,
            Command::Hint => {
                self.coach.ask_hint(game, &mut context.jobs);
                self.has_moved = false;
            }
            Command::Solve => self.coach.ask_solve(game.position(), &mut context.jobs),
            _ => {}
        }
        Ok(())
    }

    /// Steps through the reasoning on screen or its drops, and says whether the command did.
    fn handle_in_reasoning(&mut self, command: Command, context: &mut Context) -> bool {
        let Some(reasoning) = self.reasons(context) else { return false };
        self.picked_in_hint = reasoning.next_drop().filter(|_| command == Command::Fits);
        match command {
            Command::Left => self.coach.step(context.games.of_mut(), -1),
            Command::Right => self.coach.step(context.games.of_mut(), 1),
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
