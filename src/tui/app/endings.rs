//! Games that have been won or given up, on their way into the records.

use std::time::Duration;

use super::App;
use crate::Budget;
use crate::game::{AnyBoard, Kind, Par, Puzzle, SavedGame, Session, Summary, Table, Tally};
use crate::tui::clerk::Chore;
use crate::tui::screens::{BlurScreen, SlideScreen};

/// For a game won before its par was known, which must have been a short one.
const PAR_NODES: u64 = 200_000;

#[derive(Debug)]
pub(in crate::tui) struct Win {
    pub game: Summary,
    pub since: Duration,
    /// The records that it beat.
    pub beaten: Vec<&'static str>,
}

impl Win {
    pub const FLOURISH: Duration = Duration::from_millis(900);
}

/// The games given up, then the one on show if it has just been won.
fn ended<P: Puzzle>(table: &mut Table<P>) -> Vec<(Tally, SavedGame)> {
    let stored = |game: &Session<P>| (game.tally.clone(), game.save());
    let mut games: Vec<_> = table.take_abandoned().iter().map(stored).collect();
    games.extend(table.game.take_finish().then(|| stored(&table.game)));
    games
}

impl App {
    pub(super) fn record_endings(&mut self, kind: Kind) {
        for (mut tally, saved) in on_table!(self, kind, |table| ended(table)) {
            if tally.finished {
                self.settle_par(&mut tally);
            }
            let game = Summary::new(&tally, self.wall);
            let mut beaten = self.records.add(game.clone());
            beaten.retain(|_| self.has_records);
            self.unread.iter_mut().for_each(|unread| unread.push(game.clone()));
            self.out.chore(Chore::Record(Box::new((game.clone(), saved))));
            // The save follows at once, or a kill in between would bring the game back to end again.
            self.saved = None;
            if tally.finished {
                self.wins[kind as usize] = Some(Win { game, since: self.out.now, beaten });
            }
        }
    }

    /// Stars and records go by par, so a won game must have the best one at hand.
    fn settle_par(&mut self, tally: &mut Tally) {
        let AnyBoard::Slide(start) = &tally.board else { return };
        let is_open = !tally.par.is_some_and(|par| par.proven);
        if is_open
            && !tally.assisted
            && start.is_small()
            && let Ok(found) = self.solver.solve(start, &Budget::nodes(PAR_NODES))
        {
            tally.offer_par(Par { length: found.moves.len() as u32, proven: found.is_optimal() });
        }
        tally.offer_par(Par { length: tally.moves, proven: false });
        self.slide.table.game.tally.par = tally.par;
    }

    /// The win of the game on show, while its board stands solved.
    pub fn win(&self) -> Option<&Win> {
        self.wins[self.screen as usize]
            .as_ref()
            .filter(|win| win.game.id == self.tally().id && self.is_solved())
    }

    pub fn is_solved(&self) -> bool {
        match self.screen {
            Kind::Slide => self.slide.table.game.position().is_solved(),
            Kind::Blur => self.blur.cloth().is_solved(),
        }
    }
}
