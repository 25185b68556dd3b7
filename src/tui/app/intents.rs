//! Carrying out what a screen or a page has asked for.

use anyhow::ensure;

use super::App;
use crate::game::{Assist, BlurMove, Change, Entry, PuzzleKind, SavedGame, SlideMove};
use crate::store::StoreRequest;
use crate::tui::action::Effect;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::pages::{self, SharePage};

impl App {
    /// Says whether the input was used. An error is shown, and ends the intents.
    pub(super) fn carry_out(&mut self, handled: Handled) -> bool {
        let outcome = match handled {
            Ok(Answer::Ignored) => return false,
            Ok(Answer::Used(intents)) => {
                intents.into_iter().try_for_each(|intent| self.run(intent))
            }
            Err(error) => Err(error),
        };
        if let Err(error) = outcome {
            self.state.messages.error(error);
        }
        true
    }

    fn run(&mut self, intent: Intent) -> anyhow::Result<()> {
        let state = &mut self.state;
        match intent {
            Intent::Slide(change) => self.change_slide(change),
            Intent::Blur(change) => self.change_blur(change),
            Intent::Start(start) => self.start(start),
            Intent::Show(kind) => state.games.show(kind),

            Intent::Open(page) => self.push_page(page, None),
            Intent::Close => self.pages.pop(),
            Intent::Command(command) => self.handle_command(command),
            Intent::Review(games) => self.review(&games, true)?,
            Intent::Share(game) => {
                let page = SharePage::of_game(game, &state.page_view(), &mut self.jobs);
                self.push_page(Box::new(page), None);
            }

            Intent::Tell(text) => state.messages.info(text),
            Intent::Copy(text) => {
                state.messages.copied = None;
                self.effects.push(Effect::Copy(text));
            }
            Intent::Browser(request) => self.effects.push(Effect::Browser(request)),
            Intent::PrintAtExit(text) if state.messages.on_exit.contains(&text) => {}
            Intent::PrintAtExit(text) => state.messages.on_exit.push(text),

            Intent::Editor(intent) => self.edit(intent),
            Intent::Settings(edit) => {
                state.appearance.edit(&edit);
                self.store(StoreRequest::EditSettings(edit));
            }
            Intent::ToggleView => state.appearance.is_other_view ^= true,
            Intent::BuildTables(size, metric) => {
                self.effects.push(Effect::BuildTables(size, metric))
            }

            Intent::DeleteRecord(id) => self.add_to_history(|at| Entry::Deleted { id, at }),
            Intent::RestoreRecord(id) => self.add_to_history(|at| Entry::Restored { id, at }),
            Intent::NewSession => self.add_to_history(|at| Entry::Session { at }),
        }
        Ok(())
    }

    pub(super) fn change_slide(&mut self, change: Change<SlideMove>) {
        self.note_change(&change);
        let game = &mut self.state.games.slide;
        let events = game.apply(change);
        self.slide_screen.follow(&events, game, self.jobs.now);
        self.record(PuzzleKind::Slide, &events);
    }

    pub(super) fn change_blur(&mut self, change: Change<BlurMove>) {
        self.note_change(&change);
        let game = &mut self.state.games.blur;
        let events = game.apply(change);
        self.blur_screen.follow(&events, game, &mut self.jobs);
        self.record(PuzzleKind::Blur, &events);
    }

    /// Whoever plays on is still there, and no longer wants the board that is being made.
    fn note_change<M>(&mut self, change: &Change<M>) {
        if matches!(change, Change::Play(_)) {
            self.state.presence.note_move(self.jobs.now);
            self.loading.job.cancel();
        }
    }

    /// Opens the page that a command stands for, and says whether there is one.
    pub(super) fn open_page(&mut self, command: Command) -> bool {
        let outcome = match command {
            _ if !self.state.host.offers(command) => return false,
            Command::Review => self.review_current(),
            Command::Share => self.share_current(),
            _ => {
                let page = pages::open(command, self.scope(), &self.state.page_view());
                let Some(page) = page else { return false };
                self.push_page(page, Some(command));
                Ok(())
            }
        };
        self.carry_out(outcome.map(|()| Answer::USED))
    }

    pub(super) fn push_page(&mut self, page: Box<dyn Page>, opener: Option<Command>) {
        // Another window may have added to the history.
        if page.scope() == Scope::Records {
            self.read_records();
        }
        self.pages.push(page, opener);
    }

    fn review_current(&mut self) -> anyhow::Result<()> {
        let games = &self.state.games;
        let was_assisted = games.info().assisted;
        match games.shown() {
            PuzzleKind::Slide if games.info().moves == 0 => {
                self.state.messages.info("There are no moves to review yet.");
                return Ok(());
            }
            PuzzleKind::Slide => self.change_slide(Change::Assist(Assist::Review)),
            PuzzleKind::Blur => self.change_blur(Change::Assist(Assist::Review)),
        }
        if self.state.games.info().assisted && !was_assisted {
            self.state
                .messages
                .info("A review before the end is help, so this game sets no record.");
        }
        self.review(&[self.state.games.saved()], false)
    }

    pub(super) fn review(&mut self, games: &[SavedGame], is_past: bool) -> anyhow::Result<()> {
        let page = pages::review(games, is_past, &mut self.jobs)?;
        self.push_page(page, None);
        Ok(())
    }

    fn share_current(&mut self) -> anyhow::Result<()> {
        let game = self.state.games.info();
        let is_hidden = game.origin.recipe.mode().is_blind() && !game.finished;
        ensure!(!is_hidden, "a blindfold board can be shared once the try is over");
        self.run(Intent::Share(self.state.games.saved()))
    }
}
