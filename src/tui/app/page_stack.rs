//! The pages that are open over the board.

use crate::game::JobNews;
use crate::tui::context::{Context, Handled, Page, Transition};
use crate::tui::keys::Command;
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
    pub fn caption(&self, context: &Context) -> Option<String> {
        let mut pages = self.0.iter().rev().map(|open| &open.page);
        pages.find_map(|page| page.caption(context).or_else(|| page.game().map(game_caption)))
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
        if let Some(twin) = self.0.iter().position(|open| open.page.scope() == page.scope()) {
            self.0.truncate(twin);
        }
        self.0.push(OpenPage { page, scroll: Scroll::default(), opener });
    }

    pub fn pop(&mut self) {
        self.0.pop();
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Offers a job's result to each page, and gives the top one's answer.
    pub fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> Handled {
        self.0.iter_mut().try_fold(Transition::Stay, |_, open| open.page.receive(news, context))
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
