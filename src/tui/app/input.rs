//! Sending keys, clicks and pastes to the top page, or else to the screen.

use ratatui::layout::Position;

use super::App;
use crate::game::PuzzleKind;
use crate::tui::action::Effect;
use crate::tui::input::{Gesture, Input};
use crate::tui::keys::{Command, Key, KeyPress, Keymap};
use crate::tui::state::Start;
use crate::tui::widgets::{Scroll, Target};

/// The lines that PgUp and PgDn scroll.
const PAGE_LINES: isize = 6;
/// The lines that a finger crosses between one report and the next.
const SWIPE_LINES: isize = 2;

impl App {
    pub(super) fn handle_key(&mut self, event: KeyPress, was_covered: bool) {
        match Key::from(event) {
            Key::QUIT => self.effects.push(Effect::Quit),
            Key::SUSPEND => self.effects.push(Effect::Suspend),
            Key::REDRAW => self.effects.push(Effect::Redraw),
            key => {
                if self.offer(Input::Key(event)) {
                    return;
                }
                let fixed = Keymap::fixed_command(key).filter(|_| !self.pages.is_empty());
                let bound = self.state.appearance.keymap.command(key, self.scope());
                if let Some(command) = fixed.or(bound) {
                    self.handle_press(command, was_covered);
                }
            }
        }
    }

    /// A key or a button that uncovers the board must not also make a move that the player could
    /// not see.
    pub(super) fn handle_press(&mut self, command: Command, was_covered: bool) {
        if !was_covered || command.needs_no_board() {
            // A held `n` must not start the clock of each board that it deals.
            self.state.presence.awaits_key |= was_covered && command == Command::New;
            self.handle_command(command);
        }
    }

    pub(super) fn handle_paste(&mut self, text: String) {
        if !self.offer(Input::Paste(&text)) {
            self.start(Start::Pasted(text));
        }
    }

    pub(super) fn handle_command(&mut self, command: Command) {
        let can_scroll = self.scroll().overflow > 0;
        match command {
            Command::Quit => self.effects.push(Effect::Quit),
            Command::PageUp if can_scroll => self.scroll().by(-PAGE_LINES),
            Command::PageDown if can_scroll => self.scroll().by(PAGE_LINES),
            _ if self.pages.is_empty() => self.screen_command(command),
            _ => self.page_command(command),
        }
    }

    fn page_command(&mut self, command: Command) {
        if self.offer(Input::Command(command)) {
            self.scroll().line = 0;
        } else if command == Command::Back || self.pages.is_top_opened_by(command) {
            self.loading.job.cancel();
            self.pages.pop();
        } else if let Some((_, down)) = command.step() {
            self.scroll().by(down);
        } else if self.confirm_assist(command) {
            self.open_page(command);
        }
    }

    fn screen_command(&mut self, command: Command) {
        if !self.confirm_assist(command) {
            return;
        }
        if command.step().is_none() {
            self.screen_scroll.line = 0;
        }
        if command == Command::Back {
            self.state.messages.warnings.clear();
        }
        // Whoever plays on no longer wants the board that is being made.
        if command != Command::New && command.step().is_none() {
            self.loading.job.cancel();
        }
        match command {
            Command::Switch => self.state.games.show(self.state.games.shown().next()),
            Command::New => self.start(Start::Next),
            Command::Restart => self.start(Start::Restart),
            _ if self.open_page(command) => {}
            _ => _ = self.offer(Input::Command(command)),
        }
    }

    /// Says whether a command may go ahead. Help that would spoil a game takes two presses.
    fn confirm_assist(&mut self, command: Command) -> bool {
        let request = Some((command, self.state.games.info().moves));
        let is_confirmed = self.unconfirmed_assist.take() == request;
        if is_confirmed || !command.is_assist() || !self.state.games.info().would_help_spoil() {
            return true;
        }
        self.unconfirmed_assist = request;
        let (verb, key) = (self.state.appearance.theme.wording("Press", "Tap"), self.key(command));
        self.state.messages.error(format!(
            "With help, this game sets no record. {verb} {key} again if you want it"
        ));
        false
    }

    pub(super) fn handle_pointer(&mut self, gesture: Gesture, position: Position) {
        let (area, target) = self.hits.at(position).unzip();
        // A board that scrolls under a still pointer must not go on moving.
        let is_still = std::mem::replace(&mut self.hovered, area) == area;
        if gesture == Gesture::Aim || (gesture == Gesture::Hover && is_still) {
            return;
        }
        let is_on_board = self.pages.is_empty() && matches!(target, Some(Target::Cell(_)));
        // Keys in the same burst may have changed the board since it was drawn.
        if is_on_board && self.drawn_board != self.state.games.board_id() {
            return;
        }
        match (gesture, target) {
            (Gesture::Click, Some(Target::Command(command))) => self.handle_command(command),
            (Gesture::Click, Some(Target::Tab(kind))) => {
                self.state.games.show(kind);
                self.pages.clear();
            }
            (Gesture::Wheel(by), _) if self.scroll().overflow > 0 && !is_on_board => {
                self.scroll().by(by);
            }
            (Gesture::Swipe(way) | Gesture::Drag(way), _)
                if self.scroll().overflow > 0 && !is_on_board && way.step().0 == 0 =>
            {
                self.scroll().by(-SWIPE_LINES * way.step().1);
            }
            (Gesture::Drag(_), _) if self.pages.is_empty() && !self.screen_scroll.is_board_cut => {}
            _ if self.pages.is_empty() => _ = self.offer(Input::Pointer(gesture, target)),
            _ => self.point_at_page(gesture, target),
        }
    }

    fn point_at_page(&mut self, gesture: Gesture, target: Option<Target>) {
        if self.offer(Input::Pointer(gesture, target)) {
            return;
        }
        match (gesture, target) {
            (Gesture::Click, Some(Target::Row(row, then))) => {
                self.offer(Input::Select(row));
                if let Some(command) = then {
                    self.handle_command(command);
                }
            }
            (Gesture::Click, Some(Target::OutsidePopUp)) | (Gesture::RightClick, _) => {
                self.handle_command(Command::Back);
            }
            (Gesture::Wheel(..0), _) => self.handle_command(Command::Up),
            (Gesture::Wheel(_), _) => self.handle_command(Command::Down),
            // A list follows the finger, and does not come round again at its end.
            (Gesture::Swipe(way) | Gesture::Drag(way), _) if way.step().0 == 0 => {
                if let Some(row) = self.scroll().row_beyond(-way.step().1) {
                    self.offer(Input::Select(row));
                }
            }
            _ => {}
        }
    }

    /// Gives input to the top page, or else to the screen, and says whether that used it.
    pub(super) fn offer(&mut self, input: Input) -> bool {
        let (state, jobs) = (&self.state, &mut self.jobs);
        let handled = match (self.pages.top_mut(), state.games.shown()) {
            (Some(open), _) => open.page.handle(input, &state.page_view(), jobs),
            (None, PuzzleKind::Slide) => {
                Ok(self.slide_screen.handle(input, &state.slide_view(), jobs))
            }
            (None, PuzzleKind::Blur) => self.blur_screen.handle(input, &state.blur_view(), jobs),
        };
        self.carry_out(handled)
    }

    /// The scroll of whatever is on top.
    fn scroll(&mut self) -> &mut Scroll {
        self.pages.top_mut().map_or(&mut self.screen_scroll, |open| &mut open.scroll)
    }
}
