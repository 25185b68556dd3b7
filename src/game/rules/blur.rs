//! A Blur board with the player's drops and pencil marks on it.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Milestone, Position};
use crate::Size;
use crate::blur::{Advice, Board, DropSize, InkDrop};
use crate::game::{AnyBoard, NewPuzzle};

/// A bookmark in a saved log.
const BOOKMARK: &str = "@";

#[derive(Clone, Debug)]
pub(crate) struct BlurPosition {
    board: Board,
    placed: Vec<InkDrop>,
    ink_left: Vec<Option<u32>>,
    pencilled: BTreeSet<InkDrop>,
    /// Each with the number of such drops that lay there when it was crossed out. The cross says
    /// that there is no further one, so it applies only while that many lie there.
    crossed: BTreeSet<(InkDrop, usize)>,
    lifts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BlurMove {
    Place(InkDrop),
    Lift(InkDrop),
    /// Sets or clears the mark "perhaps here".
    Pencil(InkDrop),
    /// Sets or clears the mark "not here".
    Cross(InkDrop),
    /// A cross that a hint leaves. It comes just before the hint's drop, and is undone with that.
    RuleOut(InkDrop),
    /// Changes nothing. Only the logs of version 2 have it.
    Bookmark,
}

impl BlurMove {
    /// The moves that do as a hint advises.
    pub fn following(advice: &Advice) -> Vec<Self> {
        match *advice {
            Advice::Place(ref drops) => drops.iter().copied().map(Self::Place).collect(),
            Advice::Lift(drop) => vec![Self::Lift(drop)],
            Advice::Uncross(drop) => vec![Self::Cross(drop)],
        }
    }
}

impl BlurPosition {
    pub fn new(board: &Board) -> Self {
        Self {
            board: board.clone(),
            placed: Vec::new(),
            ink_left: board.cells().collect(),
            pencilled: BTreeSet::new(),
            crossed: BTreeSet::new(),
            lifts: 0,
        }
    }

    /// How many drops have been taken off again, by lifting or by undo.
    pub fn lifts(&self) -> u32 {
        self.lifts
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The drops on the cloth, oldest first.
    pub fn placed(&self) -> &[InkDrop] {
        &self.placed
    }

    /// The ink that no placed drop explains. A faded cell has `None`.
    pub fn ink_left(&self) -> &[Option<u32>] {
        &self.ink_left
    }

    /// The pencilled drops that still fit, and are neither placed nor crossed out. Undo brings the
    /// others back.
    pub fn pencilled(&self) -> Vec<InkDrop> {
        let is_live = |&drop: &InkDrop| {
            self.fits(drop) && self.copies(drop) == 0 && !self.crossed.contains(&(drop, 0))
        };
        self.pencilled.iter().copied().filter(is_live).collect()
    }

    /// The crossed-out drops that still fit. Undo brings the others back.
    pub fn crossed(&self) -> Vec<InkDrop> {
        let is_live = |&&(drop, copies): &&_| self.fits(drop) && self.copies(drop) == copies;
        self.crossed.iter().filter(is_live).map(|&(drop, _)| drop).collect()
    }

    fn copies(&self, drop: InkDrop) -> usize {
        self.placed.iter().filter(|&&placed| placed == drop).count()
    }

    /// The sum of the ink left that can be read.
    pub fn total_ink(&self) -> u64 {
        self.ink_left.iter().flatten().copied().map(u64::from).sum()
    }

    pub fn drops_left(&self) -> usize {
        self.board.drops() as usize - self.placed.len()
    }

    /// The cells under a drop that have no ink left for it.
    pub fn in_the_way(&self, drop: InkDrop) -> impl Iterator<Item = usize> {
        drop.cells(self.board.size()).filter(|&cell| self.ink_left[cell] == Some(0))
    }

    pub fn fits(&self, drop: InkDrop) -> bool {
        drop.lies_on(self.board.size()) && self.in_the_way(drop).next().is_none()
    }
}

fn toggle<T: Ord>(marks: &mut BTreeSet<T>, mark: T) -> bool {
    marks.remove(&mark) || marks.insert(mark)
}

impl Position for BlurPosition {
    type Move = BlurMove;

    const PLAYBACK_SPEED: u32 = 2;

    fn start(puzzle: &NewPuzzle) -> Option<Self> {
        let AnyBoard::Blur(board) = &puzzle.board else { return None };
        Some(Self::new(board))
    }

    fn play(&mut self, chosen: BlurMove) -> bool {
        let size = self.board.size();
        match chosen {
            BlurMove::Place(drop) if self.drops_left() > 0 && self.fits(drop) => {
                for cell in drop.cells(size) {
                    self.ink_left[cell] = self.ink_left[cell].map(|ink| ink - 1);
                }
                self.placed.push(drop);
                true
            }
            BlurMove::Place(_) => false,
            BlurMove::Lift(drop) => {
                let Some(index) = self.placed.iter().rposition(|&other| other == drop) else {
                    return false;
                };
                self.placed.remove(index);
                self.lifts += 1;
                for cell in drop.cells(size) {
                    self.ink_left[cell] = self.ink_left[cell].map(|ink| ink + 1);
                }
                true
            }
            BlurMove::Pencil(drop) => drop.lies_on(size) && toggle(&mut self.pencilled, drop),
            BlurMove::Cross(drop) | BlurMove::RuleOut(drop) => {
                let cross = (drop, self.copies(drop));
                drop.lies_on(size) && toggle(&mut self.crossed, cross)
            }
            BlurMove::Bookmark => true,
        }
    }

    fn take_back(&mut self, played: BlurMove) -> Option<BlurMove> {
        let back = match played {
            BlurMove::Place(drop) => BlurMove::Lift(drop),
            BlurMove::Lift(drop) => BlurMove::Place(drop),
            mark => mark,
        };
        self.play(back).then_some(back)
    }

    fn is_counted(played: BlurMove) -> bool {
        matches!(played, BlurMove::Place(_) | BlurMove::Lift(_))
    }

    fn is_lead_in(played: BlurMove) -> bool {
        matches!(played, BlurMove::RuleOut(_) | BlurMove::Bookmark)
    }

    fn is_solved(&self) -> bool {
        self.drops_left() == 0 && self.total_ink() == 0
    }

    fn write_move(played: BlurMove) -> String {
        let (sign, drop) = match played {
            BlurMove::Place(drop) => ('+', drop),
            BlurMove::Lift(drop) => ('-', drop),
            BlurMove::Pencil(drop) => ('?', drop),
            BlurMove::Cross(drop) => ('!', drop),
            BlurMove::RuleOut(drop) => ('~', drop),
            BlurMove::Bookmark => return BOOKMARK.into(),
        };
        format!("{sign}{},{},{}", drop.x, drop.y, drop.size.number())
    }

    fn read_move(text: &str) -> Option<BlurMove> {
        if text == BOOKMARK {
            return Some(BlurMove::Bookmark);
        }
        let (sign, numbers) = text.split_at_checked(1)?;
        let numbers: Vec<u8> =
            numbers.split(',').map(|number| number.parse::<u8>().ok()).collect::<Option<_>>()?;
        let [x, y, size] = numbers[..] else { return None };
        let drop = InkDrop { x: x.into(), y: y.into(), size: DropSize::from_number(size)? };
        match sign {
            "+" => Some(BlurMove::Place(drop)),
            "-" => Some(BlurMove::Lift(drop)),
            "?" => Some(BlurMove::Pencil(drop)),
            "!" => Some(BlurMove::Cross(drop)),
            "~" => Some(BlurMove::RuleOut(drop)),
            _ => None,
        }
    }

    fn move_number(played: BlurMove, size: Size) -> Option<u32> {
        let (BlurMove::Place(drop) | BlurMove::Lift(drop)) = played else { return None };
        let spot = size.cell(drop.x, drop.y) * DropSize::ALL.len() + drop.size as usize;
        Some(2 * spot as u32 + u32::from(played == BlurMove::Lift(drop)))
    }

    fn numbered_move(number: u32, size: Size) -> Option<BlurMove> {
        let spot = number as usize / 2;
        let cell = Some(spot / DropSize::ALL.len()).filter(|&cell| cell < size.cells())?;
        let (x, y) = size.xy(cell);
        let drop = InkDrop { x, y, size: DropSize::ALL[spot % DropSize::ALL.len()] };
        Some(if number.is_multiple_of(2) { BlurMove::Place(drop) } else { BlurMove::Lift(drop) })
    }

    /// Each count of drops is reached when the player last got to it.
    fn nearness(&self) -> f32 {
        self.placed().len() as f32 / self.board.drops().max(1) as f32
    }

    fn milestones(&self, moves: &[(BlurMove, Duration)]) -> Vec<Milestone> {
        let mut times = Vec::new();
        for &(played, time) in moves {
            match played {
                BlurMove::Place(_) => times.push(time),
                BlurMove::Lift(_) => drop(times.pop()),
                _ => {}
            }
        }
        let share = |count: u32| count as f32 / self.board.drops() as f32;
        let milestone =
            |(count, time)| Milestone { name: format!("drop {count}"), share: share(count), time };
        (1..).zip(times).map(milestone).collect()
    }
}
