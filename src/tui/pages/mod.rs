//! What can be open over the board, and what keys do there.

mod new_game;
mod records;
mod review;
mod settings;
mod share;
mod walk;

use std::time::Duration;

use crossterm::event::KeyEvent;

pub(super) use new_game::{Field, NewGame};
pub(super) use records::RecordsPage;
pub(super) use review::ReviewPage;
pub(super) use settings::{SettingsPage, SettingsRow};
pub(super) use share::Share;
pub(super) use walk::WalkPage;

use super::app::{App, Gesture};
use super::keys::{Command, Key};
use super::view::Target;
use crate::game::{Help, Job, Kind, Report, SavedGame, Session};

#[derive(Debug)]
pub(super) enum Page {
    Help,
    Pause,
    Share(Share),
    NewGame(NewGame),
    Settings(SettingsPage),
    /// The open pack's list, and the level chosen.
    Levels(usize),
    Records(RecordsPage),
    Review(Box<ReviewPage>),
    Walk(Box<WalkPage>),
}

impl Page {
    /// A pop-up leaves the board to be studied, so under one the clock runs on.
    pub fn hides_board(&self) -> bool {
        !matches!(self, Self::Share(_) | Self::NewGame(_) | Self::Settings(_) | Self::Levels(_))
    }

    pub fn job(&self) -> Option<&Job> {
        match self {
            Self::Review(page) => page.job.as_ref(),
            Self::Walk(page) => page.job.as_ref(),
            _ => None,
        }
    }

    pub fn due_in(&self) -> Option<Duration> {
        if let Self::Review(page) = self { page.due_in() } else { None }
    }

    pub fn pass_time(&mut self, elapsed: Duration) {
        if let Self::Review(page) = self {
            page.pass_time(elapsed);
        }
    }

    /// Goes to a place in its list or replay. A click may have been aimed at the page before.
    fn go_to(&mut self, place: usize, levels: usize) {
        match self {
            Self::NewGame(page) => page.select(place),
            Self::Settings(page) => page.selected = place.min(SettingsRow::COUNT - 1),
            Self::Levels(selected) => *selected = place.min(levels.saturating_sub(1)),
            Self::Records(page) => page.selected = place,
            Self::Review(page) => page.go_to(place),
            _ => {}
        }
    }
}

/// Opens the page that a command stands for, and says whether there is one.
pub(super) fn open(app: &mut App, command: Command) -> bool {
    app.page = Some(match (command, app.screen) {
        (Command::Help, _) => Page::Help,
        (Command::Pause, _) => Page::Pause,
        (Command::Share, _) => Page::Share(Share::new(app.tally().clone(), app)),
        (Command::Options, _) => Page::NewGame(NewGame::new(app)),
        (Command::Settings, _) => Page::Settings(SettingsPage::default()),
        (Command::Records, _) => {
            app.read_records();
            Page::Records(RecordsPage { recipe: app.tally().origin.recipe, selected: 0 })
        }
        (Command::Review, Kind::Slide) if app.slide.table.game.line().is_empty() => {
            app.out.say("There are no moves to review yet.");
            return true;
        }
        (Command::Review, Kind::Slide) => {
            app.slide.table.game.help(Help::Review);
            ReviewPage::open(app.slide.table.game.clone(), None, &mut app.out)
        }
        (Command::Review, Kind::Blur) => {
            app.blur.table.game.help(Help::Review);
            WalkPage::open(app.blur.table.game.clone(), None, &mut app.out)
        }
        _ => return false,
    });
    true
}

/// Shows a game from the history, unless the player has left the records meanwhile.
pub(super) fn replay(app: &mut App, saved: &SavedGame) {
    let Some(Page::Records(from)) = app.page else { return };
    let page = match saved.origin.recipe.puzzle {
        Kind::Slide => {
            Session::load(saved).map(|(game, _)| ReviewPage::open(game, Some(from), &mut app.out))
        }
        Kind::Blur => {
            Session::load(saved).map(|(game, _)| WalkPage::open(game, Some(from), &mut app.out))
        }
    };
    match page {
        Some(page) => app.page = Some(page),
        None => app.out.refuse("This game's board is damaged."),
    }
}

pub(super) fn command(app: &mut App, command: Command) {
    let Some(page) = app.page.take() else { return };
    let is_scroll = matches!((&page, command.arrow()), (Page::Help | Page::Share(_), Some(_)));
    if !is_scroll {
        app.scroll = 0;
    }
    let left_open = match (page, command) {
        (page, _) if is_scroll => {
            app.scroll_by(command.arrow().map_or(0, |((_, down), _)| down));
            Some(page)
        }
        (
            Page::Review(_) | Page::Walk(_),
            Command::New
            | Command::Restart
            | Command::Options
            | Command::Records
            | Command::Settings
            | Command::Help,
        ) => {
            return app.command(command);
        }
        (Page::Review(page), _) => page.command(command, app),
        (Page::Walk(page), _) => page.command(command, app),
        (Page::Help, Command::Switch) => {
            app.screen = app.screen.other();
            Some(Page::Help)
        }
        (Page::Pause, _)
        | (Page::Help, Command::Help | Command::Confirm | Command::Place)
        | (Page::Share(_), Command::Share | Command::Confirm | Command::Place)
        | (Page::Settings(_), Command::Settings)
        | (Page::Records(_), Command::Records)
        | (Page::NewGame(_) | Page::Levels(_), Command::Options)
        | (_, Command::Back) => {
            app.dealing = None;
            None
        }
        (_, Command::Help) => Some(Page::Help),
        (Page::NewGame(page), _) => return page.command(command, app),
        (Page::Settings(page), _) => Some(Page::Settings(page.command(command, app))),
        (Page::Records(page), _) => Some(Page::Records(page.command(command, app))),
        (Page::Levels(selected), Command::Confirm | Command::Place) => {
            app.pack
                .as_ref()
                .map(|pack| pack.deal(selected))
                .into_iter()
                .for_each(|deal| app.begin(deal));
            None
        }
        (Page::Levels(selected), _) => Some(Page::Levels(moved(
            selected,
            app.pack.as_ref().map_or(0, |pack| pack.levels.len()),
            command,
        ))),
        (page, _) => Some(page),
    };
    app.page = left_open;
}

/// The place in a list after a command that may move through it.
fn moved(selected: usize, length: usize, command: Command) -> usize {
    const PAGE: usize = 10;
    let last = length.saturating_sub(1);
    match command {
        Command::Up if selected == 0 => last,
        Command::Up => selected - 1,
        Command::Down | Command::Switch if selected >= last => 0,
        Command::Down | Command::Switch => selected + 1,
        Command::PageUp => selected.saturating_sub(PAGE),
        Command::PageDown => selected + PAGE,
        Command::First | Command::FarUp => 0,
        Command::Last | Command::FarDown => last,
        _ => selected,
    }
    .min(last)
}

/// Offers a key to a page before the key map sees it, and says whether it was taken.
pub(super) fn take_key(app: &mut App, event: KeyEvent) -> bool {
    let is_quit = app.keymap.command(Key::from(event)) == Some(Command::Quit);
    match &mut app.page {
        Some(Page::NewGame(page)) => page.take_key(event),
        Some(Page::Settings(page)) if page.is_listening => {
            let page = *page;
            app.page = Some(Page::Settings(page.bind(event, app)));
            true
        }
        Some(Page::Pause) if !is_quit => app.page.take().is_some(),
        _ => false,
    }
}

/// Offers pasted text to the field being typed in, and says whether it was taken.
pub(super) fn take_text(app: &mut App, text: &str) -> bool {
    if let Some(Page::NewGame(page)) = &mut app.page { page.take_text(text.trim()) } else { false }
}

pub(super) fn point(app: &mut App, gesture: Gesture, target: Option<Target>) {
    let Some(page) = &mut app.page else { return };
    let is_replay = matches!(page, Page::Review(_) | Page::Walk(_));
    match (gesture, target) {
        (Gesture::Click, Some(Target::Row(row, then))) => {
            page.go_to(row, app.pack.as_ref().map_or(0, |pack| pack.levels.len()));
            then.into_iter().for_each(|command| app.command(command));
        }
        (Gesture::Click, Some(Target::Outside)) | (Gesture::RightClick, _) => {
            app.command(Command::Back)
        }
        (Gesture::Wheel(by), _) if app.drawn.overflow > 0 => app.scroll_by(by),
        (Gesture::Wheel(by), _) if is_replay => {
            app.command(if by < 0 { Command::Left } else { Command::Right })
        }
        (Gesture::Wheel(by), _) if !matches!(page, Page::Pause) => {
            app.command(if by < 0 { Command::Up } else { Command::Down })
        }
        _ => {}
    }
}

pub(super) fn report(app: &mut App, id: u64, report: Report) {
    let Some(page) = app.page.as_mut().filter(|page| page.job().is_some_and(|job| job.id == id))
    else {
        return;
    };
    if let Report::Failed(reason) = &report {
        app.out.refuse(reason);
    }
    match (page, report) {
        (Page::Review(page), Report::Review(review)) => page.review = *review,
        (Page::Review(page), _) => page.job = None,
        (Page::Walk(page), Report::Explanation(explanation)) => {
            page.explanation = Some(explanation)
        }
        (Page::Walk(page), _) => page.job = None,
        _ => {}
    }
}
