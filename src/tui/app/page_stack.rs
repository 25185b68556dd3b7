//! The pages that are open over the board.

use crate::jobs::{Jobs, Response};
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Page};
use crate::tui::view::PageView;
use crate::tui::widgets::{Scroll, game_caption};

pub(super) struct OpenPage {
    pub page: Box<dyn Page>,
    pub scroll: Scroll,
    /// The command that opened it, which also closes it.
    opener: Option<Command>,
}

/// The last page is on top.
#[derive(Default)]
pub(super) struct PageStack(Vec<OpenPage>);

impl PageStack {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn top(&self) -> Option<&dyn Page> {
        self.0.last().map(|open| &*open.page)
    }

    /// What the header says: the words of the highest page that has any.
    pub fn caption(&self, view: &PageView) -> Option<String> {
        let mut pages = self.0.iter().rev().map(|open| &open.page);
        pages.find_map(|page| page.caption(view).or_else(|| page.game().map(game_caption)))
    }

    pub fn top_mut(&mut self) -> Option<&mut OpenPage> {
        self.0.last_mut()
    }

    pub fn is_top_opened_by(&self, command: Command) -> bool {
        self.0.last().is_some_and(|open| open.opener == Some(command))
    }

    /// A page of the same kind is closed first, with all above it, so the stack cannot grow for
    /// ever.
    pub fn push(&mut self, page: Box<dyn Page>, opener: Option<Command>) {
        self.close(page.scope());
        self.0.push(OpenPage { page, scroll: Scroll::default(), opener });
    }

    pub fn pop(&mut self) {
        self.0.pop();
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn contains(&self, scope: Scope) -> bool {
        self.0.iter().any(|open| open.page.scope() == scope)
    }

    /// Closes the page of this scope if it is open, and all above it.
    pub fn close(&mut self, scope: Scope) {
        if let Some(index) = self.0.iter().position(|open| open.page.scope() == scope) {
            self.0.truncate(index);
        }
    }

    /// Gives a response to the page of this scope. Only the top page's intents are carried out.
    pub fn deliver(&mut self, scope: Scope, response: Response, jobs: &mut Jobs) -> Handled {
        let is_top = self.top().is_some_and(|page| page.scope() == scope);
        let Some(open) = self.0.iter_mut().find(|open| open.page.scope() == scope) else {
            return Ok(Answer::Ignored);
        };
        open.page.receive(response, jobs).map(|answer| if is_top { answer } else { Answer::USED })
    }

    pub fn hides_board(&self) -> bool {
        self.0.iter().any(|open| !open.page.is_pop_up())
    }

    /// The pages to draw, lowest first: the highest that fills the window, and the top pop-up.
    pub fn visible(&mut self) -> impl Iterator<Item = &mut OpenPage> {
        let full = self.0.iter().rposition(|open| !open.page.is_pop_up());
        let top = self.0.len().checked_sub(1);
        let pages = self.0.iter_mut().enumerate();
        pages.filter(move |&(index, _)| [full, top].contains(&Some(index))).map(|(_, open)| open)
    }
}
