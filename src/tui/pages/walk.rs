//! Stepping through a Blur board: by reasoning, or as the player went.

use super::{Page, RecordsPage, Share};
use crate::blur::{Explanation, Step};
use crate::game::{Cloth, Job, Puzzle, Session, Stroke, Task};
use crate::tui::app::{App, Outbox};
use crate::tui::keys::Command;

#[derive(Debug)]
pub(in crate::tui) struct WalkPage {
    pub game: Session<Cloth>,
    pub explanation: Option<Explanation>,
    pub job: Option<Job>,
    /// The player's own moves are on show, not the reasoning.
    pub is_replay: bool,
    /// How many steps or moves have been taken.
    pub at: usize,
    from: Option<RecordsPage>,
}

impl WalkPage {
    pub fn open(game: Session<Cloth>, from: Option<RecordsPage>, out: &mut Outbox) -> Page {
        let job = Some(out.start(Task::Explain(game.position().board().clone())));
        Page::Walk(Box::new(Self {
            game,
            explanation: None,
            job,
            is_replay: from.is_some(),
            at: 0,
            from,
        }))
    }

    pub fn steps(&self) -> &[Step] {
        self.explanation.as_ref().map_or(&[], |explanation| &explanation.steps)
    }

    pub fn length(&self) -> usize {
        if self.is_replay { self.game.line().len() } else { self.steps().len() }
    }

    /// The cloth just before the step or move on show.
    pub fn cloth(&self) -> Cloth {
        let mut cloth = Cloth::new(self.game.position().board());
        if self.is_replay {
            self.game.line()[..self.at].iter().for_each(|&(stroke, _)| _ = cloth.play(stroke));
        } else {
            let drops = self.steps()[..self.at].iter().flat_map(|step| &step.places);
            drops.for_each(|&placed| _ = cloth.play(Stroke::Place(placed)));
        }
        cloth
    }

    pub fn command(mut self: Box<Self>, command: Command, app: &mut App) -> Option<Page> {
        match command {
            Command::Back | Command::Review => return self.from.map(Page::Records),
            Command::Share => return Some(Page::Share(Share::new(self.game.tally, app))),
            Command::Confirm if self.is_replay => {
                app.take_over(self.game, self.at, |app| &mut app.blur.table);
                return None;
            }
            Command::View | Command::Switch => (self.is_replay, self.at) = (!self.is_replay, 0),
            Command::Left | Command::Up => self.at = self.at.saturating_sub(1),
            Command::Right | Command::Down | Command::Place | Command::Confirm => {
                self.at = (self.at + 1).min(self.length())
            }
            Command::First | Command::FarLeft => self.at = 0,
            Command::Last | Command::FarRight => self.at = self.length(),
            _ => {}
        }
        Some(Page::Walk(self))
    }
}
