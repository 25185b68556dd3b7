//! Stepping through a Blur board: by reasoning, or as the player went.

mod own_moves;
mod walk_through;

use std::time::Duration;

use own_moves::OwnMoves;
use ratatui::layout::Rect;
use walk_through::WalkThrough;

use super::share::SharePage;
use crate::game::{BlurPosition, GameInfo, Replay, Session};
use crate::tui::context::{Context, Gesture, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, PROGRESS_INTERVAL, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    WalkThrough,
    OwnMoves,
}

pub(super) struct BlurReviewPage {
    game: Session<BlurPosition>,
    view: View,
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let picked = self.walk_through.picked.take();
        match input {
            Input::Command(Command::Fits) => self.walk_through.pick_after(picked),
            Input::Command(command) => return self.handle_command(command, context),
            Input::Pointer(Gesture::Wheel(by), _) => self.replay().step(by),
            Input::Pointer(Gesture::Click | Gesture::Hover, Some(Target::Drop(drop))) => {
                self.walk_through.picked = Some(drop)
            }
            Input::Select(played) => self.replay().seek(played),
            _ => {
                self.walk_through.picked = picked;
                return Transition::Ignored;
            }
        }
        Transition::Stay
    }

    fn sync(&mut self, _: Duration, context: &mut Context) -> Transition {
        if let Err(reason) = self.walk_through.sync().and(self.own_moves.sync()) {
            context.error(reason);
        }
        Transition::Stay
    }

    fn next_tick(&self) -> Option<Duration> {
        (self.walk_through.is_working() || self.own_moves.is_working()).then_some(PROGRESS_INTERVAL)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        match self.view {
            View::WalkThrough => self.walk_through.draw(frame, area, context),
            View::OwnMoves => self.own_moves.draw(frame, area, context),
        }
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        let mut hints = vec![KeyHint::STEP];
        match self.view {
            View::OwnMoves => {
                let slips = KeyHint::new(&[Command::Up, Command::Down], "guess or wrong", 4);
                hints.extend(self.own_moves.has_slips().then_some(slips));
                hints.push(KeyHint::new(&[Command::View], "walk-through", 2));
                hints.push(KeyHint::new(&[Command::Confirm], "take over", 3));
            }
            View::WalkThrough => {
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
    pub fn new(game: Session<BlurPosition>, is_past: bool, context: &mut Context) -> Self {
        Self {
            view: if is_past || game.info.finished { View::OwnMoves } else { View::WalkThrough },
            walk_through: WalkThrough::new(game.position().board(), &mut context.jobs),
            own_moves: OwnMoves::new(&game, &mut context.jobs),
            game,
        }
    }

    fn replay(&mut self) -> &mut Replay {
        match self.view {
            View::WalkThrough => &mut self.walk_through.replay,
            View::OwnMoves => &mut self.own_moves.replay,
        }
    }

    fn handle_command(&mut self, command: Command, context: &mut Context) -> Transition {
        match (command, self.view) {
            (Command::Review, _) => return Transition::Pop,
            (Command::Share, _) => {
                return Transition::Push(Box::new(SharePage::new(self.game.info.clone(), context)));
            }
            (Command::Confirm, View::OwnMoves) => {
                context.take_over(&self.game.save(), self.own_moves.moves_kept())
            }
            (Command::View | Command::Switch, View::OwnMoves) => self.view = View::WalkThrough,
            (Command::View | Command::Switch, View::WalkThrough) => self.view = View::OwnMoves,
            (Command::Up, View::OwnMoves) => self.own_moves.seek_earlier_slip(),
            (Command::Down, View::OwnMoves) => self.own_moves.seek_later_slip(),
            (Command::Left | Command::Up, _) => self.replay().step(-1),
            (Command::Right | Command::Down | Command::Place | Command::Confirm, _) => {
                self.replay().step(1)
            }
            (Command::First | Command::FarLeft, _) => self.replay().seek(0),
            (Command::Last | Command::FarRight, _) => self.replay().seek(usize::MAX),
            _ => return Transition::Ignored,
        }
        Transition::Stay
    }
}
