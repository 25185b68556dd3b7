//! What the next few moves of a plan achieve, read off the plan itself.

use super::stages::{Area, Line, home_since};
use super::{Board, Move};
use crate::text::{counted, listed};

/// The longest stretch that is described.
const MAX_STRETCH: usize = 9;
/// The length of a stretch in which no tile gets home to stay.
const PLAIN_STRETCH: usize = 5;
const MAX_NAMED: usize = 4;

/// The first moves of a plan, and what they do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outlook {
    pub length: usize,
    pub gain: Gain,
    /// The first finished line that the whole plan takes apart.
    pub breaks: Option<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Gain {
    Solves,
    /// These tiles get home, and the plan does not move them again.
    Home(Vec<u16>),
    /// These tiles end nearer their homes than they are now.
    Nearer(Vec<u16>),
    /// No tile gains yet.
    Room,
}

impl Outlook {
    /// `plan` must be legal, and not empty.
    pub fn new(board: &Board, plan: &[Move]) -> Self {
        let home_since = home_since(board, plan);
        let is_moved = |line: &Line| line.cells().any(|cell| home_since[cell] != Some(0));
        let breaks = Area::open_on(board).1.into_iter().find(is_moved);
        let mut arrivals: Vec<(u16, usize)> = (0..home_since.len() - 1)
            .filter(|&cell| !board.is_home(cell))
            .filter_map(|cell| Some((cell as u16 + 1, home_since[cell]?)))
            .filter(|&(_, played)| played <= MAX_STRETCH)
            .collect();
        arrivals.sort_by_key(|&(_, played)| played);
        arrivals.truncate(MAX_NAMED);
        arrivals.sort_unstable();
        let is_solved_after = |moves| board.after(moves).is_ok_and(|end| end.is_solved());
        let (length, gain) = match arrivals.iter().map(|&(_, played)| played).max() {
            _ if plan.len() <= MAX_STRETCH && is_solved_after(plan) => (plan.len(), Gain::Solves),
            Some(length) => (length, Gain::Home(arrivals.iter().map(|&(tile, _)| tile).collect())),
            None => {
                let length = plan.len().min(PLAIN_STRETCH);
                (length, nearer(board, &plan[..length]))
            }
        };
        Self { length, gain, breaks }
    }

    /// `moves` is the length of the stretch as the player counts it.
    pub fn sentence(&self, moves: u32) -> String {
        let (subject, ending) = match moves {
            1 => ("This move".into(), "s"),
            length => (format!("The next {}", counted(length, "move")), ""),
        };
        match &self.gain {
            Gain::Solves => format!("{subject} solve{ending} the board."),
            Gain::Home(tiles) => format!("{subject} bring{ending} {} home.", listed(tiles)),
            Gain::Nearer(tiles) => format!("{subject} take{ending} {} nearer home.", listed(tiles)),
            Gain::Room => format!("{subject} make{ending} room for the moves after."),
        }
    }
}

fn nearer(board: &Board, moves: &[Move]) -> Gain {
    let end = board.after(moves).expect("the plan is legal");
    let tiles = (1..board.size().cells() as u16)
        .filter(|&tile| end.distance_home(tile) < board.distance_home(tile));
    let tiles: Vec<u16> = tiles.take(MAX_NAMED).collect();
    if tiles.is_empty() { Gain::Room } else { Gain::Nearer(tiles) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slide::{Solver, scramble};
    use crate::{Budget, Size};

    #[test]
    fn every_claim_holds_when_the_plan_is_replayed() {
        let solver = Solver::new();
        for (seed, side) in (0..12).zip([3, 4, 5].into_iter().cycle()) {
            let mut board = scramble(Size::new(side, side), seed).unwrap();
            let plan = solver.solve(&board, &Budget::nodes(5000)).unwrap().moves;
            for played in 0..plan.len() {
                check(&board, &plan[played..]);
                board.slide(plan[played]);
            }
        }
    }

    fn check(board: &Board, plan: &[Move]) {
        let outlook = Outlook::new(board, plan);
        let end = board.after(&plan[..outlook.length]).unwrap();
        let distance =
            |board: &Board, tile| board.size().distance(board.cell_of(tile), board.home(tile));
        let mut replay = board.clone();
        let moved: Vec<u16> =
            plan.iter().map(|&direction| replay.slide(direction).unwrap()).collect();
        match &outlook.gain {
            Gain::Solves => assert!(end.is_solved()),
            Gain::Home(tiles) => assert!(tiles.iter().all(|&tile| {
                distance(board, tile) > 0
                    && distance(&end, tile) == 0
                    && !moved[outlook.length..].contains(&tile)
            })),
            Gain::Nearer(tiles) => {
                assert!(tiles.iter().all(|&tile| distance(&end, tile) < distance(board, tile)));
            }
            Gain::Room => {}
        }
        let is_broken = |line: &Line| line.tiles().iter().any(|tile| moved.contains(tile));
        assert_eq!(outlook.breaks, Area::open_on(board).1.into_iter().find(is_broken));
    }
}
