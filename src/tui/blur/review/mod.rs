//! Stepping through a Blur board: by reasoning, or as the player went.

mod own_moves;
mod walk_through;

use std::time::Duration;

use own_moves::OwnMoves;
use ratatui::layout::Rect;
use walk_through::WalkThrough;

use crate::game::puzzles::blur::Blur;
use crate::game::{Game, GameInfo, JobNews, Replay};
use crate::tui::context::{Context, Gesture, Handled, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::pages::SharePage;
use crate::tui::widgets::{DrawContext, KeyHint, PROGRESS_INTERVAL, Target};

/// Whose way through the board is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Story {
    WalkThrough,
    OwnMoves,
}

pub(super) struct BlurReviewPage {
    game: Game<Blur>,
    view: Story,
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        match input {
            Input::Command(Command::Fits) => self.walk_through.pick_next(),
            Input::Pointer(Gesture::Click | Gesture::Hover, Some(Target::Drop(drop))) => {
                self.walk_through.picked = Some(drop)
            }
            Input::Command(_) | Input::Select(_) | Input::Pointer(Gesture::Wheel(_), _) => {
                self.walk_through.picked = None;
                return Ok(self.step(input, context));
            }
            _ => return Ok(Transition::Ignored),
        }
        Ok(Transition::Stay)
    }

    fn receive(&mut self, news: &mut JobNews, _: &mut Context) -> Handled {
        self.walk_through.receive(news)?;
        self.own_moves.receive(news)?;
        Ok(Transition::Stay)
    }

    fn next_tick(&self) -> Option<Duration> {
        (self.walk_through.is_working() || self.own_moves.is_working()).then_some(PROGRESS_INTERVAL)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        match self.view {
            Story::WalkThrough => self.walk_through.draw(frame, area, context),
            Story::OwnMoves => self.own_moves.draw(frame, area, context),
        }
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        let mut hints = vec![KeyHint::STEP];
        match self.view {
            Story::OwnMoves => {
                let slips = KeyHint::new(&[Command::Up, Command::Down], "guess or wrong", 4);
                hints.extend(self.own_moves.has_slips().then_some(slips));
                hints.push(KeyHint::new(&[Command::View], "walk-through", 2));
                hints.push(KeyHint::new(&[Command::Confirm], "take over", 3));
            }
            Story::WalkThrough => {
                let each = KeyHint::new(&[Command::Fits], "show each drop", 3);
                hints.extend(self.walk_through.has_choice().then_some(each));
                hints.push(KeyHint::new(&[Command::View], "your moves", 2));
            }
        }
        hints.extend([KeyHint::new(&[Command::Share], "share", 5), KeyHint::CLOSE, KeyHint::QUIT]);
        hints
    }
}

impl BlurReviewPage {
    /// A game that has ended opens on the player's own moves, and one in play on the reasoning.
    pub fn new(game: Game<Blur>, is_past: bool, context: &mut Context) -> Self {
        Self {
            view: if is_past || game.info.finished { Story::OwnMoves } else { Story::WalkThrough },
            walk_through: WalkThrough::new(game.position().board(), &mut context.jobs),
            own_moves: OwnMoves::new(&game, &mut context.jobs),
            game,
        }
    }

    fn replay(&mut self) -> &mut Replay {
        match self.view {
            Story::WalkThrough => &mut self.walk_through.replay,
            Story::OwnMoves => &mut self.own_moves.replay,
        }
    }

    fn step(&mut self, input: Input, context: &mut Context) -> Transition {
        let Input::Command(command) = input else { return input.step_replay(self.replay()) };
        match (command, self.view) {
            (Command::Review, _) => return Transition::Pop,
            (Command::Share, _) => return SharePage::of_game(self.game.save(), context),
            (Command::Confirm, Story::OwnMoves) => {
                return context.take_over(&self.game.save(), self.own_moves.moves_kept());
            }
            (Command::View | Command::Switch, Story::OwnMoves) => self.view = Story::WalkThrough,
            (Command::View | Command::Switch, Story::WalkThrough) => self.view = Story::OwnMoves,
            (Command::Up, Story::OwnMoves) => self.own_moves.seek_earlier_slip(),
            (Command::Down, Story::OwnMoves) => self.own_moves.seek_later_slip(),
            // Reasoning is read at the player's pace, so it never plays by itself.
            (Command::Up, _) => self.replay().step(-1),
            (Command::Down | Command::Act | Command::Confirm, _) => self.replay().step(1),
            _ => return input.step_replay(self.replay()),
        }
        Transition::Stay
    }
}
