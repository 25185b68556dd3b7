//! A player who does not reason, for measuring how well a board stands up to one.
//!
//! It takes the inked cell over which the fewest drops fit, tries the largest first, and undoes
//! when a cell has none.

use std::cmp::Reverse;

use crate::blur::Board;
use crate::blur::candidates::{Candidates, Need, Pile};
use crate::rng::Rng;

/// A game of more turns than this is not one that a person would guess through.
const MAX_TURNS: u32 = 500;

/// How to choose among cells, or among drops, that look equally good.
#[derive(Clone, Copy)]
enum Ties {
    First,
    Last,
    Random,
}

/// The game has run out of undos or of turns.
struct GaveUp;

pub(super) struct Guesser {
    candidates: Candidates,
    rng: Rng,
    cell_ties: Ties,
    drop_ties: Ties,
    undos_left: u32,
    turns_left: u32,
}

impl Guesser {
    pub fn new(board: &Board) -> Self {
        let candidates = Candidates::new(board);
        let (cell_ties, drop_ties) = (Ties::First, Ties::First);
        Self { candidates, rng: Rng::new(0), cell_ties, drop_ties, undos_left: 0, turns_left: 0 }
    }

    /// The undos that it has to spare when it wins, if it does. Each `game` breaks ties in its own
    /// way: the first four by a rule, and the rest at random.
    pub fn play(&mut self, game: u64, undos: u32) -> Option<u32> {
        (self.cell_ties, self.drop_ties) = match game {
            0 => (Ties::First, Ties::First),
            1 => (Ties::First, Ties::Last),
            2 => (Ties::Last, Ties::First),
            3 => (Ties::Last, Ties::Last),
            _ => (Ties::Random, Ties::Random),
        };
        self.rng = Rng::new(game);
        self.undos_left = undos;
        self.turns_left = MAX_TURNS;
        let start = self.candidates.checkpoint();
        let has_won = matches!(self.finish(), Ok(true));
        self.candidates.undo(start);
        has_won.then_some(self.undos_left)
    }

    /// Says whether the board can be finished from here.
    fn finish(&mut self) -> Result<bool, GaveUp> {
        self.turns_left = self.turns_left.checked_sub(1).ok_or(GaveUp)?;
        let Some(need) = self.tightest_need() else { return Ok(true) };
        let mut spots: Vec<_> = self.candidates.options(need).collect();
        spots.sort_by_key(|spot| spot.centre);
        match self.drop_ties {
            Ties::First => {}
            Ties::Last => spots.reverse(),
            Ties::Random => self.rng.shuffle(&mut spots),
        }
        spots.sort_by_key(|spot| Reverse(spot.size));
        for spot in spots {
            let start = self.candidates.checkpoint();
            if !self.candidates.place(Pile { spot, copies: 1 }) {
                continue;
            }
            if self.finish()? {
                return Ok(true);
            }
            self.undos_left = self.undos_left.checked_sub(1).ok_or(GaveUp)?;
            self.candidates.undo(start);
            self.candidates.rule_out(spot);
        }
        Ok(false)
    }

    fn tightest_need(&mut self) -> Option<Need> {
        let (mut tightest, mut equals) = (None::<Need>, 0);
        for need in self.candidates.cells().filter_map(|cell| self.candidates.own_need(cell)) {
            let fewest = tightest.map_or(u32::MAX, Need::option_count);
            if need.option_count() > fewest {
                continue;
            }
            equals = if need.option_count() < fewest { 1 } else { equals + 1 };
            let is_taken = match self.cell_ties {
                Ties::First => equals == 1,
                Ties::Last => true,
                Ties::Random => self.rng.below(equals) == 0,
            };
            if is_taken {
                tightest = Some(need);
            }
        }
        tightest
    }
}
