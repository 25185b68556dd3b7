//! Stepping through a Slide game beside what the solver makes of it.

use std::time::Duration;

use super::{Page, RecordsPage, Share};
use crate::game::{AnyBoard, Job, Session, Task};
use crate::slide::{Board, Move, Review};
use crate::tui::app::{App, Outbox};
use crate::tui::keys::Command;

/// A replay keeps the player's own pace, within these limits on one move.
const QUICKEST: Duration = Duration::from_millis(60);
const SLOWEST: Duration = Duration::from_millis(700);

#[derive(Debug)]
pub(in crate::tui) struct ReviewPage {
    pub game: Session<Board>,
    pub review: Review,
    pub job: Option<Job>,
    /// The position on show, as the number of moves played, and its board.
    pub at: usize,
    pub board: Board,
    /// While it plays by itself: the time since the last move.
    pub playing: Option<Duration>,
    /// Where closing it leads, if not to the game.
    from: Option<RecordsPage>,
}

impl ReviewPage {
    pub fn open(game: Session<Board>, from: Option<RecordsPage>, out: &mut Outbox) -> Page {
        let AnyBoard::Slide(start) = game.tally.board.clone() else {
            unreachable!("a Slide game has a Slide board")
        };
        let moves: Vec<Move> = game.line().iter().map(|&(played, _)| played).collect();
        let review = Review::new(&start, &moves).expect("a session holds only legal moves");
        let job = Some(out.start(Task::Review(Box::new(review.clone()))));
        Page::Review(Box::new(Self { game, review, job, at: 0, board: start, playing: None, from }))
    }

    /// The clock when this many moves had been played.
    pub fn time_at(&self, played: usize) -> Duration {
        played.checked_sub(1).map_or(Duration::ZERO, |last| self.game.line()[last].1)
    }

    pub fn go_to(&mut self, position: usize) {
        self.at = position.min(self.review.moves.len());
        (self.board, self.playing) = (self.review.position(self.at), None);
    }

    pub fn due_in(&self) -> Option<Duration> {
        let waited = self.playing?;
        Some(
            self.time_at(self.at + 1)
                .saturating_sub(self.time_at(self.at))
                .clamp(QUICKEST, SLOWEST)
                .saturating_sub(waited),
        )
    }

    pub fn pass_time(&mut self, elapsed: Duration) {
        self.playing.iter_mut().for_each(|waited| *waited += elapsed);
        if self.due_in() == Some(Duration::ZERO) {
            self.go_to(self.at + 1);
            self.play();
        }
    }

    fn play(&mut self) {
        self.playing = (self.at < self.review.moves.len()).then_some(Duration::ZERO);
    }

    pub fn command(mut self: Box<Self>, command: Command, app: &mut App) -> Option<Page> {
        let (at, end) = (self.at, self.review.moves.len());
        let before = self.review.mistakes().rfind(|&mistake| mistake < at);
        let after = self.review.mistakes().find(|&mistake| mistake > at);
        match command {
            Command::Back | Command::Review => return self.from.map(Page::Records),
            Command::Share => return Some(Page::Share(Share::new(self.game.tally, app))),
            Command::Confirm => {
                app.take_over(self.game, at, |app| &mut app.slide.table);
                return None;
            }
            Command::Left => self.go_to(at.saturating_sub(1)),
            Command::Right => self.go_to(at + 1),
            Command::Up => self.go_to(before.unwrap_or(at)),
            Command::Down => self.go_to(after.unwrap_or(at)),
            Command::PageUp => self.go_to(at.saturating_sub(10)),
            Command::PageDown => self.go_to(at + 10),
            Command::First | Command::FarLeft => self.go_to(0),
            Command::Last | Command::FarRight => self.go_to(end),
            Command::Place if self.playing.is_some() => self.playing = None,
            Command::Place => {
                self.go_to(if at == end { 0 } else { at });
                self.play();
            }
            _ => {}
        }
        Some(Page::Review(self))
    }
}
