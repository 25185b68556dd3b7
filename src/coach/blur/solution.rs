//! The reasons for a solution that is playing on the board.

use crate::blur::{Advice, Hint};
use crate::game::{BlurMove, Replay};

#[derive(Debug)]
pub(super) struct Solution {
    /// Each hint, and how many moves come before its first.
    hints: Vec<(usize, Hint)>,
    /// The moves played when the player last stepped, and the link stepped to.
    stepped: Option<(usize, usize)>,
}

impl Solution {
    /// It comes with the moves to play.
    pub fn new(hints: Vec<Hint>) -> (Self, Vec<BlurMove>) {
        let mut all_moves = Vec::new();
        let place = |hint: Hint| {
            let start = all_moves.len();
            all_moves.extend(BlurMove::following(&hint.advice));
            (start, hint)
        };
        let hints = hints.into_iter().map(place).collect();
        (Self { hints, stepped: None }, all_moves)
    }

    /// The hint behind the next move, and the link to show. Unless the player has stepped to
    /// another, that is the one that states the move.
    pub fn shown(&self, replay: &Replay) -> (&Hint, usize) {
        let (_, hint) = &self.hints[self.index(replay)];
        let link = match (self.stepped, &hint.advice) {
            (Some((played, link)), _) if played == replay.played() => link,
            (_, Advice::Place(_)) => hint.links.len() - 1,
            _ => 0,
        };
        (hint, link)
    }

    /// Goes one link forward or back, and past the end of a hint makes or undoes its moves.
    pub fn step(&mut self, replay: &mut Replay, by: isize) {
        let (index, (hint, link)) = (self.index(replay), self.shown(replay));
        let (played, link) = match link.checked_add_signed(by) {
            Some(link) if link < hint.links.len() => (replay.played(), link),
            Some(_) => (self.hints.get(index + 1).map_or(replay.length(), |&(start, _)| start), 0),
            None if index == 0 => (0, 0),
            None => {
                let (start, earlier) = &self.hints[index - 1];
                (*start, earlier.links.len() - 1)
            }
        };
        replay.seek(played);
        self.stepped = Some((played, link));
    }

    fn index(&self, replay: &Replay) -> usize {
        self.hints.partition_point(|&(start, _)| start <= replay.played()) - 1
    }
}
