//! Stepping through a Blur board: by reasoning, or as the player went.

mod habit;
mod own_moves;
mod turn;
mod walk_through;

use std::time::Duration;

use own_moves::OwnMoves;
use ratatui::layout::Rect;
use walk_through::WalkThrough;

use crate::game::{BlurGame, GameInfo, Games, Replay};
use crate::jobs::{Jobs, Response};
use crate::tui::input::{Gesture, Input};
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Page};
use crate::tui::screen::review;
use crate::tui::state::Start;
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, PROGRESS_INTERVAL, Target};

/// Whose way through the board is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Story {
    WalkThrough,
    OwnMoves,
}

pub(in crate::tui) struct BlurReviewPage {
    game: BlurGame,
    story: Story,
    walk_through: WalkThrough,
    own_moves: OwnMoves,
}

impl Page for BlurReviewPage {
    fn scope(&self) -> Scope {
        Scope::BlurReview
    }

    fn game(&self) -> Option<&GameInfo> {
        Some(&self.game.info)
    }

    fn handle(&mut self, input: Input, view: &PageView, _: &mut Jobs) -> Handled {
        match input {
            Input::Command(Command::Learn) => {
                let practice = |lesson| Answer::one(Start::Practice(lesson));
                return Ok(self.own_moves.lesson().map_or(Answer::Ignored, practice));
            }
            Input::Command(Command::Fits) => self.walk_through.pick_next(),
            Input::Command(Command::Cross) => self.walk_through.shows_crosses ^= true,
            Input::Pointer(Gesture::Click | Gesture::Hover, Some(Target::Drop(drop))) => {
                self.walk_through.picked = Some(drop)
            }
            Input::Command(_) | Input::Select(_) | Input::Pointer(Gesture::Wheel(_), _) => {
                self.walk_through.picked = None;
                return Ok(self.step(input, view.games));
            }
            _ => return Ok(Answer::Ignored),
        }
        Ok(Answer::USED)
    }

    fn receive(&mut self, response: Response, _: &mut Jobs) -> Handled {
        match response {
            Response::ExplainCloth(walk) => self.walk_through.receive(walk)?,
            Response::JudgeMoves(judgements) => self.own_moves.receive(judgements)?,
            _ => return Ok(Answer::Ignored),
        }
        Ok(Answer::USED)
    }

    fn next_tick(&self) -> Option<Duration> {
        (self.walk_through.is_working() || self.own_moves.is_working()).then_some(PROGRESS_INTERVAL)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        match self.story {
            Story::WalkThrough => self.walk_through.draw(frame, area, &view.appearance.settings),
            Story::OwnMoves => self.own_moves.draw(frame, area, &view.appearance.settings),
        }
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        let mut hints = vec![KeyHint::STEP];
        match self.story {
            Story::OwnMoves => {
                if self.own_moves.has_slips() {
                    hints.push(KeyHint::new(&[Command::Up], "previous slip", 7));
                    hints.push(KeyHint::new(&[Command::Down], "next slip", 4));
                }
                hints.push(KeyHint::new(&[Command::View], "walk through", 2));
                hints.push(KeyHint::new(&[Command::Confirm], "take over", 3));
            }
            Story::WalkThrough => {
                let each = KeyHint::new(&[Command::Fits], "show each drop", 3);
                hints.extend(self.walk_through.has_choice().then_some(each));
                hints.push(KeyHint::new(&[Command::View], "show my moves", 2));
            }
        }
        hints.extend(review::key_hints(&self.game, view.games));
        hints.push(KeyHint::QUIT);
        hints
    }
}

impl BlurReviewPage {
    /// A game that has ended opens on the player's own moves, and one in play on the reasoning.
    pub fn new(game: BlurGame, is_past: bool, jobs: &mut Jobs) -> Self {
        Self {
            story: if is_past || game.info.finished { Story::OwnMoves } else { Story::WalkThrough },
            walk_through: WalkThrough::new(game.position().board(), jobs),
            own_moves: OwnMoves::new(&game, jobs),
            game,
        }
    }

    fn replay(&mut self) -> &mut Replay {
        match self.story {
            Story::WalkThrough => &mut self.walk_through.replay,
            Story::OwnMoves => &mut self.own_moves.replay,
        }
    }

    fn step(&mut self, input: Input, games: &Games) -> Answer {
        let Input::Command(command) = input else {
            return Answer::used_if(input.step_replay(self.replay()));
        };
        if let Some(answer) = review::handle(command, &self.game, games) {
            return answer;
        }
        match (command, self.story) {
            (Command::Confirm, Story::OwnMoves) => {
                return Answer::one(Start::TakeOver {
                    game: self.game.save(),
                    played: self.own_moves.moves_kept(),
                });
            }
            (Command::View | Command::Switch, Story::OwnMoves) => self.story = Story::WalkThrough,
            (Command::View | Command::Switch, Story::WalkThrough) => self.story = Story::OwnMoves,
            (Command::Up, Story::OwnMoves) => self.own_moves.seek_earlier_slip(),
            (Command::Down, Story::OwnMoves) => self.own_moves.seek_later_slip(),
            // Reasoning is read at the player's pace, so it never plays by itself.
            (Command::Up, _) => self.replay().step(-1),
            (Command::Down | Command::Act | Command::Confirm, _) => self.replay().step(1),
            _ => return Answer::used_if(input.step_replay(self.replay())),
        }
        Answer::USED
    }
}
