//! Blur's screen.

mod actions;
mod panel;
mod scene;
mod tools;

use std::time::Duration;

use ratatui::layout::Rect;

use crate::blur::{self, Advice, DropSize, InkDrop};
use crate::coach::blur::{Coach, HintDetail};
use crate::game::{BlurGame, BlurMove, BlurPosition, Change, Event, Position};
use crate::jobs::Jobs;
use crate::text::counted;
use crate::tui::blur::reasoning::Reasoning;
use crate::tui::input::{Gesture, Input};
use crate::tui::keys::Command;
use crate::tui::page::{Answer, Handled, Intent};
use crate::tui::screen::{self, status};
use crate::tui::view::BlurView;
use crate::tui::widgets::{Cursor, DrawContext, KeyHint, Target, cycle};

/// How long a placed drop takes to spread.
const SPLASH: Duration = Duration::from_millis(200);
/// How long the drops take to fall again after a win, and the time between the frames of that.
/// Each frame repaints whole drops, so more would swamp a slow link.
const FINISH: Duration = Duration::from_millis(1500);
const FINISH_FRAME: Duration = Duration::from_millis(75);

/// The cells that the cursor moves for each step of a drag.
const DRAG_CELLS: usize = 3;

/// What the cloth shows. The view key goes through these in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ClothView {
    InkLeft,
    /// The ink left, and the drops that are crossed out.
    Crosses,
    /// The ink left, and the outline of each placed drop.
    Outlines,
    Original,
}

impl ClothView {
    fn next(self, position: &BlurPosition) -> Self {
        match self {
            Self::InkLeft if !position.is_solved() && !position.crossed().is_empty() => {
                Self::Crosses
            }
            Self::InkLeft | Self::Crosses => Self::Outlines,
            Self::Outlines => Self::Original,
            Self::Original => Self::InkLeft,
        }
    }

    fn next_name(self, position: &BlurPosition) -> &'static str {
        let (is_solved, is_sparse) = (position.is_solved(), position.board().is_sparse());
        match self.next(position) {
            Self::InkLeft if is_solved && is_sparse => "show one ink",
            Self::InkLeft if is_solved => "show three inks",
            Self::InkLeft => "show the ink left",
            Self::Crosses => "show crosses",
            Self::Outlines => "show outlines",
            Self::Original if is_solved && is_sparse => "show three inks",
            Self::Original => "show all the ink",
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

impl BlurScreen {
    pub fn handle(&mut self, input: Input, view: &BlurView, jobs: &mut Jobs) -> Handled {
        if let Some(answer) =
            self.handle_in_reasoning(input, view).or_else(|| screen::handle_shared(input, view))
        {
            return Ok(answer);
        }
        match input {
            Input::Command(command) => self.handle_command(command, view, jobs),
            Input::Pointer(gesture, target) => self.handle_pointer(gesture, target, view, jobs),
            _ => Ok(Answer::Ignored),
        }
    }

    /// Follows one change to its game.
    pub fn follow(&mut self, events: &[Event<BlurMove>], game: &BlurGame, jobs: &mut Jobs) {
        self.coach.follow(events, game, jobs);
        let is_shown =
            |played: &BlurMove| !matches!(played, BlurMove::Pencil(_) | BlurMove::Bookmark);
        let Some(last) = events.iter().filter_map(Event::played).rfind(is_shown) else { return };
        self.splash = match last {
            BlurMove::Place(drop) => Some((drop, jobs.now)),
            _ => None,
        };
        self.picked = None;
        self.is_aiming = false;
        if game.position().is_solved() {
            self.view = ClothView::InkLeft;
        }
    }

    /// Starts afresh if another game has come on screen.
    pub fn refresh(&mut self, game: &BlurGame) {
        if self.game_id != Some(game.info.id) {
            let cursor = Cursor::centred(game.position().board().size());
            *self =
                Self { game_id: Some(game.info.id), cursor, size: self.size, ..Self::default() };
        }
    }

    pub fn draw(&self, frame: &mut DrawContext, area: Rect, view: &BlurView) {
        let mut cloth = scene::cloth(self, frame, view);
        cloth.large_digits = view.appearance.settings.large_digits;
        let area = cloth.draw(frame, area);
        panel::draw(frame, area, self, view);
    }

    pub fn key_hints(&self, view: &BlurView) -> Vec<KeyHint> {
        const MOVE: KeyHint = KeyHint::new(Command::ARROWS, "move", 3);
        const SIZE: KeyHint =
            KeyHint::new(&[Command::Small, Command::Medium, Command::Large], "size", 8);
        const PLACE: KeyHint = KeyHint::new(&[Command::Act], "place", 2);
        let (game, position) = (view.game, view.game.position());
        let reasons = self.reasons(view);
        let has_links = reasons.is_some_and(|reasoning| reasoning.links.len() > 1);
        let is_playing = reasons.is_none() || self.has_moved;
        let has_drops = is_playing && !position.placed().is_empty();
        let has_views = has_drops || (is_playing && !position.crossed().is_empty());
        let own = KeyHint::that_apply([
            (has_links, KeyHint::STEP),
            (self.reasoning(view).is_some(), KeyHint::CLOSE),
            (is_playing && !has_links, MOVE),
            (is_playing, SIZE),
            (is_playing, PLACE),
            (has_drops, KeyHint::new(&[Command::Undo], "undo", 1)),
            (
                has_drops || (is_playing && view.appearance.theme.is_touch),
                KeyHint::new(&[Command::Lift], "lift", 1),
            ),
            (has_drops, KeyHint::new(&[Command::Check], "check", 12)),
            (has_views, KeyHint::new(&[Command::View], self.view.next_name(position), 13)),
        ]);
        let mut hints = screen::key_hints(&own, view);
        if game.playback().is_some() && reasons.is_some_and(|reasoning| reasoning.has_choice()) {
            hints.insert(2, KeyHint::new(&[Command::Fits], "show each drop", 3));
        }
        hints
    }

    /// How soon it will look different with no input, the clock and playback apart.
    pub fn next_tick(&self, view: &BlurView) -> Option<Duration> {
        if let Some(win) = status::current_win(view) {
            let left = view.clock.time_until(win.since + FINISH);
            return left
                .filter(|_| view.appearance.settings.animation)
                .map(|left| left.min(FINISH_FRAME));
        }
        let splash_end = self.splash.map(|(_, since)| since + SPLASH);
        screen::next_tick(splash_end, self.coach.search_status(), view)
    }

    /// The command that chooses the size of drop that is chosen now.
    pub fn size_command(&self) -> Command {
        [Command::Small, Command::Medium, Command::Large][self.size as usize]
    }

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
    fn reasoning<'a>(&'a self, view: &'a BlurView) -> Option<(Reasoning<'a>, HintDetail)> {
        let game = view.game;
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
            shows_crosses: self.view == ClothView::Crosses,
        };
        Some((reasoning, detail))
    }

    /// The same, once its reasons are on screen.
    fn reasons<'a>(&'a self, view: &'a BlurView) -> Option<Reasoning<'a>> {
        let (reasoning, detail) = self.reasoning(view)?;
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
        view: &BlurView,
        jobs: &mut Jobs,
    ) -> Handled {
        // A finger cannot hover, so its first tap only shows the drop.
        let is_aimed_at = |cell| self.is_aiming && self.cursor.cell() == cell;
        let gesture = match (gesture, target) {
            (Gesture::Swipe(_), _) => return Ok(Answer::USED),
            // The cloth scrolls to keep the cursor in sight, so the cursor goes against the finger.
            (Gesture::Drag(way), _) => {
                let against = Some(way.opposite().step());
                for &arrow in Command::ARROWS.iter().filter(|arrow| arrow.step() == against) {
                    for _ in 0..DRAG_CELLS {
                        self.move_cursor(self.cursor.after(arrow).unwrap_or(self.cursor));
                    }
                }
                return Ok(Answer::USED);
            }
            (Gesture::Click, Some(Target::Cell(cell)))
                if view.appearance.theme.is_touch && !is_aimed_at(cell) =>
            {
                (self.is_aiming, self.has_moved) = (true, true);
                Gesture::Hover
            }
            _ => gesture,
        };
        if let Some(Target::Cell(cell)) = target {
            self.move_cursor(self.cursor.on(cell).unwrap_or(self.cursor));
        }
        match (gesture, target) {
            (Gesture::Click, Some(Target::Cell(_))) => {
                return self.handle_command(Command::Act, view, jobs);
            }
            (Gesture::RightClick, Some(Target::Cell(_))) => {
                return self.handle_command(Command::Lift, view, jobs);
            }
            (Gesture::Click, Some(Target::Drop(drop))) => {
                let fitting = self.fitting(view.game.position());
                self.pick(fitting.contains(&drop).then_some(drop));
            }
            (Gesture::Wheel(by), _) => {
                self.choose_size(DropSize::ALL[cycle(self.size as usize, -by, DropSize::ALL.len())])
            }
            _ => {}
        }
        Ok(Answer::USED)
    }

    fn handle_command(&mut self, command: Command, view: &BlurView, jobs: &mut Jobs) -> Handled {
        let (game, position) = (view.game, view.game.position());
        let play = |moves| Ok(Answer::one(Change::Play(moves)));
        self.move_cursor(self.cursor.after(command).unwrap_or(self.cursor));
        match command {
            Command::Small => self.choose_size(DropSize::Small),
            Command::Medium => self.choose_size(DropSize::Medium),
            Command::Large => self.choose_size(DropSize::Large),
            Command::View => self.view = self.view.next(game.position()),
            Command::Back => {
                self.coach.close();
                self.picked = None;
            }
            _ if position.is_solved() => {}
            Command::Act | Command::Confirm => {
                self.is_aiming = true;
                return play(actions::place(position, self.preview())?);
            }
            Command::Lift => return play(actions::lift(position, self.cursor, self.preview())?),
            Command::Pencil => return play(actions::toggle_pencil(position, self.preview())?),
            Command::Cross => {
                let cross = actions::toggle_cross(position, self.preview())?;
                self.view = ClothView::Crosses;
                return play(cross);
            }
            Command::Fits if view.appearance.settings.fits => self.pick_next(position),
            Command::Check => return Ok(self.check(game, jobs)),
            Command::Hint => {
                self.has_moved = false;
                return Ok(Answer::all(self.coach.ask_hint(game, jobs)));
            }
            Command::Solve => self.coach.ask_solve(position, jobs),
            _ => {}
        }
        Ok(Answer::USED)
    }

    /// Asks whether the drops so far are right or, if some are known not to be, undoes them.
    fn check(&mut self, game: &BlurGame, jobs: &mut Jobs) -> Answer {
        match self.coach.check() {
            Some(check) if check.wrong_drops > 0 => {
                let undone = counted(game.moves_back_to(check.last_right).unwrap_or(0), "move");
                let notice = format!("Went back {undone}. All your drops are now right.");
                Answer::Used(vec![
                    Intent::Blur(Change::RewindTo(check.last_right)),
                    Intent::Tell(notice),
                ])
            }
            _ if game.position().placed().is_empty() => Answer::tell("No drop is placed yet."),
            _ => {
                self.coach.ask_check(game.position(), jobs);
                Answer::USED
            }
        }
    }

    /// Steps through the reasoning on screen, or its drops. `None` if the input does neither.
    fn handle_in_reasoning(&mut self, input: Input, view: &BlurView) -> Option<Answer> {
        if let Input::Pointer(Gesture::Click | Gesture::Hover, Some(Target::Drop(drop))) = input {
            self.reasoning(view)?;
            self.picked_in_hint = Some(drop);
            return Some(Answer::USED);
        }
        let Input::Command(command) = input else { return None };
        let reasoning = self.reasons(view)?;
        let (has_crosses, shows_crosses) = (reasoning.has_crosses(), reasoning.shows_crosses);
        self.picked_in_hint = reasoning.next_drop().filter(|_| command == Command::Fits);
        match command {
            Command::Cross if has_crosses => {
                self.view = if shows_crosses { ClothView::InkLeft } else { ClothView::Crosses };
                Some(Answer::USED)
            }
            Command::Cross => Some(Answer::tell("This step rules no drop out.")),
            Command::Left => self.coach.step(view.game, -1).map(Answer::all),
            Command::Right => self.coach.step(view.game, 1).map(Answer::all),
            Command::Fits => Some(Answer::USED),
            _ => None,
        }
    }

    fn pick_next(&mut self, position: &BlurPosition) {
        let fitting = self.fitting(position);
        let current = fitting.iter().position(|&drop| Some(drop) == self.picked);
        let next = current.map_or(0, |index| cycle(index, 1, fitting.len()));
        self.pick(fitting.get(next).copied());
    }
}
