//! A whole frame: the header, the screen, the pages over it and the footer.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::App;
use crate::game::PuzzleKind;
use crate::tui::keys::Command;
use crate::tui::pages::draw_cover;
use crate::tui::style::replace_non_ascii;
use crate::tui::widgets::{
    Button, DrawContext, HitMap, KeyHint, Status, draw_footer, draw_header, game_caption,
};

const MIN_WIDTH: u16 = 24;
const MIN_HEIGHT: u16 = 12;

impl App {
    /// It changes nothing but the record of where things went.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (state, area) = (&self.state, buffer.area);
        let (appearance, view) = (&state.appearance, state.page_view());
        let mut frame = DrawContext {
            buffer,
            theme: &appearance.theme,
            keymap: &appearance.keymap,
            now: state.clock.now,
            status: Status {
                notice: state.messages.notice.as_ref(),
                save_error: state.messages.save_error.as_ref(),
                loading: self.loading.job.status(),
            },
            is_animated: appearance.settings.animation,
            is_covered: !self.pages.is_empty(),
            scroll: self.screen_scroll,
            hits: HitMap::default(),
            offers: Vec::new(),
        };
        frame.clear(area, frame.theme.base);
        if area.width < MIN_WIDTH || area.height < MIN_HEIGHT {
            let message = format!("The window is too small. It needs {MIN_WIDTH}×{MIN_HEIGHT}.");
            Paragraph::new(message).wrap(Wrap { trim: true }).render(area, frame.buffer);
        } else {
            let caption =
                self.pages.caption(&view).unwrap_or_else(|| game_caption(state.games.info()));
            draw_header(&mut frame, Rect { height: 1, ..area }, state.games.shown(), &caption);

            let has_footer = !frame.theme.is_touch;
            let body =
                Rect { y: area.y + 1, height: area.height - 1 - u16::from(has_footer), ..area };
            if self.is_board_covered() && !self.pages.hides_board() {
                draw_cover(&mut frame, body, &view);
            } else if !self.pages.hides_board() {
                match state.games.shown() {
                    PuzzleKind::Slide => {
                        self.slide_screen.draw(&mut frame, body, &state.slide_view())
                    }
                    PuzzleKind::Blur => self.blur_screen.draw(&mut frame, body, &state.blur_view()),
                }
                self.screen_scroll = frame.scroll;
            }
            for open in self.pages.visible() {
                if open.page.is_pop_up() && !open.page.previews_board() {
                    frame.dim(body);
                }
                frame.is_covered = false;
                frame.scroll = open.scroll;
                open.page.draw(&mut frame, body, &view);
                open.scroll = frame.scroll;
            }
            let hints = self.key_hints();
            if has_footer {
                draw_footer(&mut frame, Rect { y: area.bottom() - 1, height: 1, ..area }, &hints);
            } else {
                self.buttons = self.buttons_for(&hints, std::mem::take(&mut frame.offers));
            }
        }
        if frame.theme.is_ascii {
            replace_non_ascii(frame.buffer);
        }
        self.hits = frame.hits;
        self.drawn_board = state.games.board_id();
    }

    fn buttons_for(&self, hints: &[KeyHint], offers: Vec<(Command, String)>) -> Vec<Button> {
        let mut buttons = Button::all(hints, offers);
        let size = self.blur_screen.size_command();
        for button in &mut buttons {
            button.is_chosen = button.command == size;
        }
        if self.pages.is_empty() && buttons.iter().all(|button| button.command != Command::Hint) {
            buttons.push(Button::disabled(Command::Hint));
        }
        buttons
    }

    /// The commands of whatever is on top, as far as the host has them.
    fn key_hints(&self) -> Vec<KeyHint> {
        let state = &self.state;
        let mut hints = match (self.pages.top(), state.games.shown()) {
            (Some(page), _) => page.key_hints(&state.page_view()),
            (None, _) if self.is_board_covered() && state.appearance.theme.is_touch => {
                vec![
                    KeyHint::new(&[Command::Act], "go on", 0),
                    KeyHint::new(&[Command::Menu], "menu", 0),
                ]
            }
            (None, PuzzleKind::Slide) => self.slide_screen.key_hints(&state.slide_view()),
            (None, PuzzleKind::Blur) => self.blur_screen.key_hints(&state.blur_view()),
        };
        hints.retain(|hint| hint.commands != [Command::Quit] || state.host.offers(Command::Quit));
        hints
    }
}
