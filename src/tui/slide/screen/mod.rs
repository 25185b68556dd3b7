//! Slide's screen.

mod coaching;
mod panel;
mod recent_solves;
mod result;
mod session;

use std::time::Duration;

use ratatui::layout::Rect;

use recent_solves::RecentSolves;

use crate::Size;
use crate::coach::slide::{Coach, Way};
use crate::game::puzzles::slide::{Mode, SlideRecipe};
use crate::game::{Change, Event, Position, Recipe, SlideGame, SlideMove};
use crate::jobs::Jobs;
use crate::slide::{Board, Metric, Move};
use crate::store::{HintWay, Setting, SettingsEdit};
use crate::tui::input::{Gesture, Input};
use crate::tui::keys::Command;
use crate::tui::page::{Answer, Intent};
use crate::tui::screen::{self, status};
use crate::tui::slide::board::{Glide, SlideBoard, TileOptions};
use crate::tui::slide::thumbnail::find_lookalikes;
use crate::tui::state::Start;
use crate::tui::view::SlideView;
use crate::tui::widgets::{DrawContext, KeyHint, Target};

/// How long a new picture is shown whole, unless a key is pressed.
const PREVIEW: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(crate) struct SlideScreen {
    pub coach: Coach,
    pub recent_solves: RecentSolves,
    /// The game, the size of its board in play and the metric, as last seen.
    seen: Option<(u64, Size, Metric)>,
    glides: Vec<Glide>,
    /// The picture that the tiles were last cut from, by its path.
    picture: Option<String>,
    lookalikes: Vec<bool>,
    /// When the whole picture gives way to the tiles.
    preview_end: Option<Duration>,
}

impl SlideScreen {
    pub fn handle(&mut self, input: Input, view: &SlideView, jobs: &mut Jobs) -> Answer {
        let is_press = matches!(
            input,
            Input::Command(_)
                | Input::Pointer(Gesture::Click | Gesture::RightClick | Gesture::Swipe(_), _)
        );
        if is_press && self.preview_end.take().is_some_and(|end| view.clock.now < end) {
            return Answer::USED;
        }
        if let Some(answer) = screen::handle_shared(input, view) {
            return answer;
        }
        match input {
            Input::Command(command) => self.handle_command(command, view, jobs),
            Input::Pointer(Gesture::Click, Some(Target::Cell(cell))) => self.push(view.game, cell),
            Input::Pointer(Gesture::Hover, Some(Target::Cell(cell)))
                if view.appearance.settings.hover =>
            {
                self.push(view.game, cell)
            }
            Input::Pointer(Gesture::Swipe(way), Some(Target::Cell(cell)))
                if view.game.position().board().way_to_gap(cell) == Some(way) =>
            {
                self.push(view.game, cell)
            }
            Input::Pointer(Gesture::Swipe(way), _) => self.slide(view.game, way, 1),
            // A hint that was waiting for a proof may now be shown, and so played.
            Input::Time(_) => Answer::all(self.coach.play_pending(view.game, jobs)),
            _ => Answer::Ignored,
        }
    }

    /// Follows one change to its game.
    pub fn follow(&mut self, events: &[Event<SlideMove>], game: &SlideGame, now: Duration) {
        let moves: Vec<Move> =
            events.iter().filter_map(|event| event.played()?.direction()).collect();
        if !moves.is_empty() {
            let is_same_board = self.coach.is_on_board_of(game);
            self.glides = if is_same_board {
                glides(game.position().board(), &moves, now)
            } else {
                Vec::new()
            };
            self.coach.follow(&moves, game);
        }
    }

    /// Starts whatever the game on screen needs, which may be another since the last action.
    pub fn refresh(&mut self, view: &SlideView, jobs: &mut Jobs) -> Answer {
        let game = view.game;
        let changes = self.coach.refresh(game, view.appearance.metric(), jobs);
        let mut intents: Vec<Intent> = changes.into_iter().map(Intent::from).collect();
        self.recent_solves.refresh(game, view.records, jobs);
        let (size, metric, is_begun) =
            (game.position().board().size(), self.coach.metric(), game.info.begun);
        let seen = Some((game.info.id, size, metric));
        if self.seen != seen {
            (self.seen, self.picture, self.preview_end) = (seen, None, None);
            self.glides.clear();
            intents.push(Intent::BuildTables(size, metric));
        }
        let picture = TileOptions::new(view.appearance).picture;
        if self.picture.as_ref() != picture.map(|picture| &picture.path) {
            self.picture = picture.map(|picture| picture.path.clone());
            self.lookalikes =
                picture.map(|picture| find_lookalikes(picture, size)).unwrap_or_default();
            self.preview_end = (picture.is_some() && !is_begun).then_some(view.clock.now + PREVIEW);
        }
        Answer::Used(intents)
    }

    pub fn draw(&self, frame: &mut DrawContext, area: Rect, view: &SlideView) {
        let game = view.game;
        let options =
            TileOptions { lookalikes: &self.lookalikes, ..TileOptions::new(view.appearance) };
        let is_previewing = self.preview_end.is_some_and(|end| view.clock.now < end);
        let goal = Board::goal(game.position().board().size()).ok().filter(|_| is_previewing);
        let mut board = SlideBoard {
            is_blank: game.position().is_hidden() && game.info.begun,
            glides: &self.glides,
            flourish: status::flourish(frame, view),
            ..SlideBoard::new(goal.as_ref().unwrap_or(game.position().board()), options)
        };
        if game.playback().is_none() && goal.is_none() && !game.position().is_over() {
            board = coaching::mark(board, &self.coach, view);
        }
        let drawn = board.draw(frame, area);
        panel::draw(frame, &drawn, self, is_previewing, view);
    }

    pub fn key_hints(&self, view: &SlideView) -> Vec<KeyHint> {
        screen::key_hints(&[KeyHint::new(Command::ARROWS, "move", 3)], view)
    }

    /// How soon it will look different with no input, the clock and playback apart.
    pub fn next_tick(&self, view: &SlideView) -> Option<Duration> {
        let coach = &self.coach;
        let glide_end = self.glides.first().map(|glide| glide.since + Glide::TIME);
        let awaited = coach.search(view.clock.now).filter(|&(_, is_awaited)| is_awaited);
        let changes = [coach.show_at(), self.preview_end].into_iter().flatten();
        let changes = changes.filter_map(|time| view.clock.time_until(time));
        screen::next_tick(glide_end, awaited.map(|(job, _)| job), view)
            .into_iter()
            .chain(changes)
            .min()
    }

    fn handle_command(&mut self, command: Command, view: &SlideView, jobs: &mut Jobs) -> Answer {
        let (game, coach) = (view.game, &mut self.coach);
        if let Some(direction) = command.tile_move(view.appearance.settings.arrows) {
            return self.slide(game, direction, if command.is_far() { usize::MAX } else { 1 });
        }
        match command {
            Command::View if coach.is_open() && coach.has_both_ways(game) => self.change_way(game),
            Command::View => Intent::ToggleView.into(),
            Command::Act | Command::Confirm if game.position().is_hidden() && game.info.begun => {
                Answer::one(Change::Play(vec![SlideMove::Reveal]))
            }
            // These keys also end a try and uncover a board, and a held key repeats.
            Command::Act | Command::Confirm if game.position().mode().starts_covered() => {
                Answer::USED
            }
            Command::Act | Command::Confirm if game.position().is_hidden() => Answer::USED,
            // Between random boards it is a quick way to start afresh. It must not cost a daily or a level.
            Command::Act if game.info.origin.is_dealt() => Answer::one(Start::Next),
            Command::Act | Command::Confirm if game.position().is_over() => {
                Answer::one(Start::Next)
            }
            Command::More => resize(1, game),
            Command::Less => resize(-1, game),
            _ if game.position().is_over() => Answer::USED,
            Command::Hint => Answer::all(coach.ask_hint(game, preferred_way(view), jobs)),
            Command::Solve => Answer::all(coach.ask_solve(game, jobs)),
            Command::Back => {
                coach.close();
                Answer::USED
            }
            _ => Answer::USED,
        }
    }

    fn change_way(&mut self, game: &SlideGame) -> Answer {
        let (way, name) = match self.coach.way() {
            Way::Rows => (Way::Shortest, "shortest"),
            Way::Shortest => (Way::Rows, "rows"),
        };
        self.coach.set_way(game, way);
        Answer::one(SettingsEdit::Set(Setting::named("hint"), name))
    }

    /// Slides up to this many tiles one way. They never go on into the next board of a run.
    fn slide(&mut self, game: &SlideGame, direction: Move, count: usize) -> Answer {
        let (mut board, mut moves) = (game.position().board().clone(), Vec::new());
        while moves.len() < count
            && self.coach.allows(&board, direction)
            && board.slide(direction).is_some()
        {
            moves.push(SlideMove::Tile(direction));
            if game.position().mode().is_run() && board.is_solved() {
                break;
            }
        }
        Answer::one(Change::Play(moves))
    }

    /// Slides every tile from this cell to the gap, if they share a row or a column.
    fn push(&mut self, game: &SlideGame, cell: usize) -> Answer {
        let board = game.position().board();
        match board.way_to_gap(cell) {
            Some(direction) => {
                self.slide(game, direction, board.size().distance(cell, board.gap()))
            }
            None => Answer::USED,
        }
    }
}

fn preferred_way(view: &SlideView) -> Way {
    let is_about_par = view.level().is_some_and(|(_, level)| level.is_about_par);
    if is_about_par || view.appearance.settings.hint == HintWay::Shortest {
        Way::Shortest
    } else {
        Way::Rows
    }
}

/// Deals a random board with each side this much longer.
fn resize(by: isize, game: &SlideGame) -> Answer {
    let (old, mode) = (game.info.origin.recipe, game.position().mode());
    let size = old.kind().resized(old.size(), by);
    if size == old.size() {
        return Answer::USED;
    }
    let mode = if mode.needs_whole_board() { mode } else { Mode::Standard };
    let recipe = Recipe::from(SlideRecipe::in_mode(mode, size)).again();
    Answer::one(Start::Deal { recipe, source: None })
}

/// The last run of tiles among the moves that led to `board` glides. Any before it do not.
fn glides(board: &Board, moves: &[Move], now: Duration) -> Vec<Glide> {
    let mut glides = Vec::new();
    let mut from = board.gap();
    for played in moves.iter().rev().take_while(|&played| Some(played) == moves.last()) {
        let (dx, dy) = played.step();
        let Some(to) = board.size().offset(from, dx, dy) else { break };
        glides.push(Glide { from, to, since: now });
        from = to;
    }
    glides
}
