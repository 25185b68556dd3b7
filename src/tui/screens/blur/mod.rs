//! Blur's screen.

mod panel;

use std::time::Duration;

use ratatui::layout::Rect;

use super::status;
use crate::blur::{self, DropSize, Hint, InkDrop};
use crate::game::blur::HintDetail;
use crate::game::{BlurMove, BlurPosition, Puzzle};
use crate::tui::context::{Context, Gesture, Input, Screen};
use crate::tui::keys::{Command, Scope};
use crate::tui::style::Tint;
use crate::tui::widgets::{BlurBoard, DrawContext, KeyHint, Target, cycle};

/// How long a placed drop takes to spread.
const SPLASH: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub(crate) struct BlurScreen {
    game_id: Option<u64>,
    cursor: (usize, usize),
    /// The cursor has moved since the hint was asked for.
    has_moved: bool,
    size: DropSize,
    shows_original: bool,
    /// One of the drops that fit over the cursor's cell, chosen in place of the one centred on it.
    picked: Option<InkDrop>,
    /// The drop last refused, whose cells in the way are marked.
    refused: Option<InkDrop>,
    /// The drop that is spreading, and since when.
    splash: Option<(InkDrop, Duration)>,
}

impl Default for BlurScreen {
    fn default() -> Self {
        Self {
            game_id: None,
            cursor: (0, 0),
            has_moved: false,
            size: DropSize::Small,
            shows_original: false,
            picked: None,
            refused: None,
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
            self.clear_choice();
        }
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let area = self.board(frame, context).draw(frame, area);
        panel::draw(frame, area, self, context);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let own = [
            KeyHint::new(Command::ARROWS, "move", 3),
            KeyHint::new(&[Command::Small, Command::Medium, Command::Large], "size", 8),
            KeyHint::new(&[Command::Place], "place", 2),
            KeyHint::new(&[Command::Lift], "lift", 3),
        ];
        super::key_hints(&own, context)
    }

    fn next_tick(&self, context: &Context) -> Option<Duration> {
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

    fn clear_choice(&mut self) {
        self.picked = None;
        self.refused = None;
    }

    fn move_cursor(&mut self, cursor: (usize, usize)) {
        if self.cursor != cursor {
            self.cursor = cursor;
            self.has_moved = true;
            self.clear_choice();
        }
    }

    fn choose_size(&mut self, size: DropSize) {
        self.size = size;
        self.clear_choice();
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
                self.picked = self.fitting(position).contains(&drop).then_some(drop);
                self.refused = None;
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
        if command == Command::Lesson {
            return context.deal_blur_lesson();
        }
        if super::handle_shared(command, context) {
            return;
        }
        self.refused = None;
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
            Command::View => self.shows_original ^= true,
            Command::Back => {
                game.coach.close();
                self.picked = None;
            }
            _ if game.position().is_solved() => {}
            Command::Place | Command::Confirm => self.place(context),
            Command::Lift => self.lift(context),
            Command::Fits => self.pick_next(game.position()),
            Command::Pencil | Command::Cross => self.toggle_note(command, context),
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

    fn pick_next(&mut self, position: &BlurPosition) {
        let fitting = self.fitting(position);
        let current = fitting.iter().position(|&drop| Some(drop) == self.picked);
        let next = current.map_or(0, |index| cycle(index, 1, fitting.len()));
        self.picked = fitting.get(next).copied();
    }

    fn place(&mut self, context: &mut Context) {
        let drop = self.preview();
        context.loading = None;
        if context.games.blur.play(BlurMove::Place(drop)) {
            return;
        }
        let position = context.games.blur.position();
        context.error(if !drop.lies_on(position.board().size()) {
            "That drop does not fit: it must lie wholly on the cloth."
        } else if !position.fits(drop) {
            "That drop does not fit: the cells marked × have no ink left."
        } else {
            "No drops are left. Lift one first."
        });
        self.refused = Some(drop);
    }

    /// Removes what the cursor most likely means: a drop centred on it, then a note there, then any
    /// drop that covers it.
    fn lift(&self, context: &mut Context) {
        let (position, preview) = (context.games.blur.position(), self.preview());
        let size = position.board().size();
        let here = size.cell(self.cursor.0, self.cursor.1);
        let is_here = |drop: &InkDrop| *drop == preview || (drop.x, drop.y) == self.cursor;
        let placed = position.placed().iter().copied();
        let covering = placed.filter(|drop| drop.cells(size).any(|cell| cell == here));
        let nearest = covering.max_by_key(|drop| (*drop == preview, is_here(drop)));
        let choices = [
            nearest.filter(is_here).map(BlurMove::Lift),
            position.pencilled().iter().copied().find(is_here).map(BlurMove::Pencil),
            position.crossed().iter().copied().find(is_here).map(BlurMove::Cross),
            nearest.map(BlurMove::Lift),
        ];
        match choices.into_iter().flatten().next() {
            Some(chosen) => {
                context.games.blur.play(chosen);
            }
            None => context.error("No drop covers this cell."),
        }
    }

    fn toggle_note(&self, command: Command, context: &mut Context) {
        let game = &mut context.games.blur;
        let is_done = if command == Command::Cross {
            game.toggle_cross(self.preview())
        } else {
            game.toggle_pencil(self.preview())
        };
        if !is_done {
            context.error("That drop does not lie wholly on the cloth.");
        }
    }

    /// The cloth with everything that is marked on it.
    fn board<'a>(&self, frame: &DrawContext, context: &'a Context) -> BlurBoard<'a> {
        let (game, hint) = (context.games.blur.session(), context.games.blur.coach.hint());
        let position = game.position();
        let mut board = BlurBoard::new(position);
        board.flourish = status::flourish(frame, context);
        board.splash =
            self.splash.and_then(|(drop, since)| Some((drop, frame.progress(since, SPLASH)?)));
        board.shows_original = self.shows_original != position.is_solved();
        if position.is_solved() {
            return board;
        }
        if game.playback().is_some() {
            if let Some(&(BlurMove::Place(drop), _)) = game.moves().last() {
                board.focus.push((drop.x, drop.y));
            }
            return board;
        }
        board.cursor = Some(self.cursor);
        match hint {
            Some((Hint::Place { step, support }, HintDetail::Where)) => {
                board.look(support.first().unwrap_or(step));
            }
            Some((Hint::Place { step, support }, HintDetail::Why)) => board.explain(step, support),
            Some((Hint::Lift { drop, .. }, _)) => board.tint_drop(*drop, Tint::Wrong),
            _ => board.tint_drop(self.preview(), Tint::Footprint),
        }
        // Once the cursor moves, it comes before a hint's cells.
        if hint.is_none() || self.has_moved {
            board.focus.push(self.cursor);
        }
        if let Some(drop) = self.refused {
            board.tint(position.in_the_way(drop), Tint::Wrong);
        }
        board
    }
}
