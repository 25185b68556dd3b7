//! Stepping through a Blur board: by reasoning, or as the player went.

use std::time::Duration;

use ratatui::layout::Rect;

use super::share::SharePage;
use crate::blur::{Explanation, InkDrop, Step};
use crate::game::blur::start_explanation;
use crate::game::{BlurMove, BlurPosition, GameInfo, Job, Puzzle, Replay, Session, clock_text};
use crate::tui::context::{Context, Gesture, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::style::Tint;
use crate::tui::widgets::{BlurBoard, DrawContext, KeyHint, PROGRESS_INTERVAL, Panel, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    Reasoning,
    OwnMoves,
}

pub(super) struct BlurReviewPage {
    game: Session<BlurPosition>,
    explanation: Option<Explanation>,
    job: Option<Job<Explanation>>,
    view: View,
    replay: Replay,
}

impl Page for BlurReviewPage {
    fn scope(&self) -> Scope {
        Scope::BlurReview
    }

    fn game(&self) -> Option<&GameInfo> {
        Some(&self.game.info)
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match input {
            Input::Command(command) => return self.handle_command(command, context),
            Input::Pointer(Gesture::Wheel(by), _) => self.replay.step(by),
            _ => return Transition::Ignored,
        }
        Transition::Stay
    }

    fn sync(&mut self, _: Duration, context: &mut Context) -> Transition {
        match Job::take_outcome(&mut self.job) {
            Some(Ok(explanation)) => {
                self.explanation = Some(explanation);
                if self.view == View::Reasoning {
                    self.show(View::Reasoning);
                }
            }
            Some(Err(reason)) => context.error(reason),
            None => {}
        }
        Transition::Stay
    }

    fn next_tick(&self) -> Option<Duration> {
        self.job.as_ref().map(|_| PROGRESS_INTERVAL)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let (position, here) = (self.position(), self.replay.played());
        let (step, played) = match self.view {
            View::Reasoning => (self.steps().get(here), None),
            View::OwnMoves => (None, self.game.moves().get(here).copied()),
        };
        let mut board = BlurBoard::new(&position);
        if let Some(step) = step {
            board.explain(step, &[]);
        }
        if let Some((played, _)) = played {
            let (drop, _, tint) = describe(played);
            board.tint_drop(drop, tint);
        }
        let area = board.draw(frame, area);

        let mut panel = Panel::new(frame, area.width);
        let title = if self.view == View::OwnMoves { "Your moves" } else { "Walk-through" };
        panel.text(title, frame.theme.strong);
        panel.dim(&words::blur_summary(&self.game.info));
        if let Some(level) = self.explanation.as_ref().and_then(|explanation| explanation.level) {
            panel.dim(&format!("This board is {level}."));
        }
        context.write_notice(&mut panel);
        let count = format!("{} of {}", here + 1, self.replay.length());
        if let Some(step) = step {
            panel.heading(&format!("Step {count}: {}", step.technique.name()));
            panel.plain(&step.text);
        } else if let Some((played, time)) = played {
            let (InkDrop { x, y, size }, verb, _) = describe(played);
            panel.heading(&format!("Move {count}, at {}", clock_text(time, true)));
            panel.plain(&format!("You {verb} a {size} drop at ({x},{y})."));
        } else if let (Some(job), View::Reasoning) = (&self.job, self.view) {
            panel.progress("Reasoning", &job.status, true);
        } else {
            panel.heading("The end");
            let is_whole = position.drops_left() == 0;
            panel.plain(if is_whole { "Every drop is placed." } else { "It stops here." });
        }
        panel.draw(frame, area);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        let share = KeyHint::new(&[Command::Share], "share", 4);
        match self.view {
            View::OwnMoves => vec![
                KeyHint::STEP,
                KeyHint::new(&[Command::View], "reasoning", 2),
                KeyHint::new(&[Command::Confirm], "take over", 3),
                share,
                KeyHint::CLOSE,
            ],
            View::Reasoning => vec![
                KeyHint::STEP,
                KeyHint::new(&[Command::View], "your moves", 2),
                share,
                KeyHint::CLOSE,
                KeyHint::QUIT,
            ],
        }
    }
}

impl BlurReviewPage {
    /// A past game opens on the player's own moves, and the current one on the reasoning.
    pub fn new(game: Session<BlurPosition>, is_past: bool, context: &mut Context) -> Self {
        let job = Some(start_explanation(game.position().board().clone(), &mut context.jobs));
        let view = if is_past { View::OwnMoves } else { View::Reasoning };
        let mut page = Self { game, explanation: None, job, view, replay: Replay::steady(0, 1) };
        page.show(view);
        page
    }

    fn show(&mut self, view: View) {
        self.view = view;
        self.replay = match view {
            View::Reasoning => Replay::steady(self.steps().len(), 1),
            View::OwnMoves => Replay::recorded(self.game.moves().iter().map(|&(_, time)| time)),
        };
    }

    fn steps(&self) -> &[Step] {
        self.explanation.as_ref().map_or(&[], |explanation| &explanation.steps)
    }

    /// The cloth just before the step or move on screen.
    fn position(&self) -> BlurPosition {
        let played = self.replay.played();
        let moves: Vec<BlurMove> = match self.view {
            View::OwnMoves => self.game.moves()[..played].iter().map(|&(made, _)| made).collect(),
            View::Reasoning => {
                let drops = self.steps()[..played].iter().flat_map(|step| &step.places);
                drops.copied().map(BlurMove::Place).collect()
            }
        };
        let mut position = BlurPosition::new(self.game.position().board());
        for made in moves {
            position.play(made);
        }
        position
    }

    fn handle_command(&mut self, command: Command, context: &mut Context) -> Transition {
        match (command, self.view) {
            (Command::Review, _) => return Transition::Pop,
            (Command::Share, _) => {
                return Transition::Push(Box::new(SharePage::new(self.game.info.clone(), context)));
            }
            (Command::Confirm, View::OwnMoves) => {
                context.take_over(&self.game.save(), self.replay.played());
            }
            (Command::View | Command::Switch, View::OwnMoves) => self.show(View::Reasoning),
            (Command::View | Command::Switch, View::Reasoning) => self.show(View::OwnMoves),
            (Command::Left | Command::Up, _) => self.replay.step(-1),
            (Command::Right | Command::Down | Command::Place | Command::Confirm, _) => {
                self.replay.step(1);
            }
            (Command::First | Command::FarLeft, _) => self.replay.seek(0),
            (Command::Last | Command::FarRight, _) => self.replay.seek(self.replay.length()),
            _ => return Transition::Ignored,
        }
        Transition::Stay
    }
}

/// A move's drop, the verb for what was done with it, and how it is marked.
fn describe(played: BlurMove) -> (InkDrop, &'static str, Tint) {
    match played {
        BlurMove::Place(drop) => (drop, "placed", Tint::Answer),
        BlurMove::Lift(drop) => (drop, "lifted", Tint::Wrong),
        BlurMove::Pencil(drop) | BlurMove::Cross(drop) => {
            (drop, "changed the mark on", Tint::Footprint)
        }
    }
}
