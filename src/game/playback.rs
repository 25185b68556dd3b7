//! A solution being played on the board.

use std::time::Duration;

use super::{Kind, Puzzle, Session};

/// Moves a second.
const SPEEDS: [u32; 10] = [1, 2, 4, 8, 15, 30, 60, 150, 500, 2000];

#[derive(Clone, Debug)]
pub(crate) struct Playback<M> {
    moves: Vec<M>,
    played: usize,
    pub paused: bool,
    speed: usize,
    /// The time since the last move.
    waited: Duration,
}

impl<M> Playback<M> {
    /// How many moves are played, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.played, self.moves.len())
    }

    pub fn moves_a_second(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
        self.waited = Duration::ZERO;
    }

    /// The time until the next move, unless it is paused.
    pub fn due_in(&self) -> Option<Duration> {
        (!self.paused).then(|| self.interval().saturating_sub(self.waited))
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / self.moves_a_second()
    }
}

impl<P: Puzzle> Session<P> {
    /// Starts slow enough to follow, but so that no solution takes over half a minute.
    pub fn start_playback(&mut self, moves: Vec<P::Move>) {
        let slowest = if P::KIND == Kind::Slide { 3 } else { 1 };
        let is_brisk = |&speed: &usize| moves.len() <= 30 * SPEEDS[speed] as usize;
        let speed = (slowest..SPEEDS.len()).find(is_brisk).unwrap_or(SPEEDS.len() - 1);
        self.playback = (!moves.is_empty()).then_some(Playback {
            moves,
            played: 0,
            paused: false,
            speed,
            waited: Duration::ZERO,
        });
    }

    /// Plays the moves that fall due in this much more time.
    pub fn run_playback(&mut self, elapsed: Duration) {
        let Some(playback) = self.playback.as_mut().filter(|playback| !playback.paused) else {
            return;
        };
        playback.waited += elapsed;
        let due = (playback.waited.as_nanos() / playback.interval().as_nanos()) as u32;
        playback.waited -= playback.interval() * due;
        self.step_playback(due as usize);
    }

    /// Plays up to `count` more moves. The last one ends the playback.
    pub fn step_playback(&mut self, count: usize) {
        let Some(mut playback) = self.playback.take() else { return };
        for &next in playback.moves[playback.played..].iter().take(count) {
            self.play(next);
            playback.played += 1;
        }
        self.playback = (playback.played < playback.moves.len()).then_some(playback);
    }

    pub fn step_playback_back(&mut self) {
        if let Some(playback) = self.playback.as_mut().filter(|playback| playback.played > 0) {
            playback.played -= 1;
            self.undo();
        }
    }
}
