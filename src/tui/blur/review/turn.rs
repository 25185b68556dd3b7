//! One drop that was placed or lifted in a game.

use std::time::Duration;

use ratatui::style::Style;

use crate::blur::{InkDrop, Verdict};
use crate::game::analysis::Judgement;
use crate::game::{Assist, BlurMove, PastMove};
use crate::tui::style::Theme;

/// A drop placed or lifted: by hand, by undo or by help.
pub(super) struct Turn {
    pub drop: InkDrop,
    pub is_lift: bool,
    pub is_undo: bool,
    pub time: Duration,
    /// The time since the turn before.
    pub thought: Duration,
    /// How many of the moves before it were never undone.
    pub moves_kept: usize,
    pub judgement: Judgement,
}

impl Turn {
    /// The turns of a game, not yet judged. `all_moves` of its moves stand at its end.
    pub fn all(timeline: &[PastMove<BlurMove>], all_moves: usize) -> Vec<Self> {
        let mut turns = Vec::new();
        let mut moves_kept = all_moves;
        for change in timeline.iter().rev() {
            moves_kept = moves_kept.min(change.moves_before);
            let (BlurMove::Place(drop) | BlurMove::Lift(drop)) = change.played else { continue };
            let (is_lift, time) = (change.played == BlurMove::Lift(drop), change.time);
            let (is_undo, judgement) = (change.is_undo, Judgement::default());
            turns.push(Self { drop, is_lift, is_undo, time, thought: time, moves_kept, judgement });
        }
        turns.reverse();
        for index in 1..turns.len() {
            turns[index].thought = turns[index].time.saturating_sub(turns[index - 1].time);
        }
        turns
    }

    pub fn played(&self) -> BlurMove {
        if self.is_lift { BlurMove::Lift(self.drop) } else { BlurMove::Place(self.drop) }
    }

    /// Who did what to the drop.
    pub fn deed(&self) -> &'static str {
        match (self.judgement.help, self.is_lift) {
            (None, true) if self.is_undo => "you undid",
            (None, false) if self.is_undo => "you undid the lifting of",
            (None, true) => "you lifted",
            (None, false) => "you placed",
            (Some(Assist::Hint), true) => "a hint took off",
            (Some(Assist::Hint), false) => "a hint gave",
            (Some(_), true) => "the solver lifted",
            (Some(_), false) => "the solver placed",
        }
    }

    pub fn is_slip(&self) -> bool {
        matches!(self.judgement.verdict, Some(Verdict::Guess | Verdict::Wrong))
    }

    pub fn kind(&self) -> TurnKind {
        match self.judgement.verdict {
            Some(Verdict::Forced(_)) => TurnKind::Forced,
            Some(Verdict::Guess) => TurnKind::Guessed,
            Some(Verdict::Wrong) => TurnKind::Wrong,
            None if self.judgement.help.is_some() => TurnKind::Given,
            None => TurnKind::Other,
        }
    }
}

/// What the review counts, and gives a colour in its chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnKind {
    Forced,
    Guessed,
    Wrong,
    /// By a hint or the solver.
    Given,
    /// A lift or an undo, or a drop that was not judged in time.
    Other,
}

impl TurnKind {
    pub const ALL: [Self; 5] = [Self::Forced, Self::Guessed, Self::Wrong, Self::Given, Self::Other];

    pub fn word(self) -> &'static str {
        match self {
            Self::Forced => "forced",
            Self::Guessed => "guessed",
            Self::Wrong => "wrong",
            Self::Given => "given",
            Self::Other => "other",
        }
    }

    /// What stands under its bar, so that a slip is not told by colour alone.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Guessed => "?",
            Self::Wrong => "×",
            Self::Forced | Self::Given | Self::Other => "",
        }
    }

    pub fn style(self, theme: &Theme) -> Style {
        match self {
            Self::Forced => theme.good,
            Self::Guessed => theme.accent,
            Self::Wrong => theme.warn,
            Self::Given => theme.strong,
            Self::Other => theme.dim,
        }
    }
}
