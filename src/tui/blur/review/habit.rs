//! The one thing to practise after a game.

use std::time::Duration;

use super::turn::Turn;
use crate::blur::Technique;
use crate::game::clock_text;
use crate::text::counted;

/// What a game's drops cost while one technique was the easiest way on.
pub(super) struct Habit {
    pub technique: &'static Technique,
    /// Guesses and wrong drops.
    slips: usize,
    /// Drops that a hint or the solver gave.
    given: usize,
    drops: usize,
    time: Duration,
}

impl Habit {
    /// The one with the most slips, or else the most help, or else the most time for each drop.
    pub fn costliest(turns: &[Turn]) -> Option<Self> {
        let techniques = turns.iter().filter_map(|turn| turn.judgement.easiest);
        let habits = techniques.map(|technique| Self::new(technique, turns));
        habits.max_by_key(|habit| (habit.slips, habit.given, habit.time_for_each()))
    }

    fn new(technique: &'static Technique, turns: &[Turn]) -> Self {
        let turns = turns.iter().filter(|turn| turn.judgement.easiest == Some(technique));
        Self {
            technique,
            slips: turns.clone().filter(|turn| turn.is_slip()).count(),
            given: turns.clone().filter(|turn| turn.judgement.help.is_some()).count(),
            drops: turns.clone().count(),
            time: turns.map(|turn| turn.thought).sum(),
        }
    }

    fn time_for_each(&self) -> Duration {
        self.time / self.drops as u32
    }

    pub fn sentence(&self) -> String {
        let name = self.technique.name();
        if self.slips > 0 {
            let drops = counted(self.slips, "drop");
            format!("You missed \"{name}\", and so guessed or misplaced {drops}.")
        } else if self.given > 0 {
            format!("You were given {} that \"{name}\" finds.", counted(self.given, "drop"))
        } else {
            let time = clock_text(self.time_for_each(), false);
            format!("\"{name}\" took you longest: {time} a drop.")
        }
    }
}
