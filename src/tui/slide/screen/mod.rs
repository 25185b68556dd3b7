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
use crate::game::coaches::slide::{Coach, Way};
use crate::game::puzzles::slide::{Mode, Slide, SlideRecipe};
use crate::game::{Game, JobNews, Position, Recipe};
use crate::slide::{Board, Metric, Move};
use crate::store::{HintWay, Setting, SettingsEdit};
use crate::tui::context::{Context, Effect, Gesture, Handled, Input, Screen, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::screen::{self, status};
use crate::tui::slide::board::{Glide, SlideBoard, TileOptions};
use crate::tui::slide::thumbnail::find_lookalikes;
use crate::tui::widgets::{DrawContext, KeyHint, Target};

/// How long a new picture is shown whole, unless a key is pressed.
const PREVIEW: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(crate) struct SlideScreen {
    pub coach: Coach,
    recent_solves: RecentSolves,
    /// The game, the size of its board in play and the metric, as last seen.
    seen: Option<(u64, Size, Metric)>,
    glides: Vec<Glide>,
    /// The picture that the tiles were last cut from, by its path.
    picture: Option<String>,
    lookalikes: Vec<bool>,
    /// When the whole picture gives way to the tiles.
    preview_end: Option<Duration>,
}

impl Screen for SlideScreen {
    fn scope(&self) -> Scope {
        Scope::Slide
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        let is_press = matches!(
            input,
            Input::Command(_) | Input::Pointer(Gesture::Click | Gesture::RightClick, _)
        );
        if is_press && self.preview_end.take().is_some_and(|end| context.now() < end) {
            return Ok(Transition::Stay);
        }
        let transition = match input {
            _ if screen::handle_shared(input, context) => Transition::Stay,
            Input::Command(command) => self.handle_command(command, context),
            Input::Pointer(gesture, Some(Target::Cell(cell))) => {
                if gesture == Gesture::Click
                    || (gesture == Gesture::Hover && context.appearance.settings.hover)
                {
                    context.presence.note_input(context.now());
                    context.loading.cancel();
                    self.push(context.games.of_mut(), cell);
                }
                Transition::Stay
            }
            _ => Transition::Ignored,
        };
        self.run_coach(context);
        Ok(transition)
    }

    fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> anyhow::Result<()> {
        self.recent_solves.receive(news)?;
        if self.seen.is_some() {
            self.coach.receive(news, context.games.of_mut(), context.jobs.now)?;
            self.run_coach(context);
        }
        Ok(())
    }

    fn follow_game(&mut self, context: &mut Context) {
        self.run_coach(context);
        self.recent_solves.follow_game(context);
        let game = context.games.of::<Slide>();
        let (size, metric, is_begun) =
            (game.position().board().size(), self.coach.metric(), game.info.begun);
        let seen = Some((game.info.id, size, metric));
        if self.seen != seen {
            (self.seen, self.picture, self.preview_end) = (seen, None, None);
            self.glides.clear();
            context.run(Effect::Warm(size, metric));
        }
        let picture = TileOptions::new(&context.appearance).picture;
        if self.picture.as_ref() != picture.map(|picture| &picture.path) {
            self.picture = picture.map(|picture| picture.path.clone());
            self.lookalikes =
                picture.map(|picture| find_lookalikes(picture, size)).unwrap_or_default();
            self.preview_end = (picture.is_some() && !is_begun).then_some(context.now() + PREVIEW);
        }
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let game = context.games.of::<Slide>();
        let options =
            TileOptions { lookalikes: &self.lookalikes, ..TileOptions::new(&context.appearance) };
        let is_previewing = self.preview_end.is_some_and(|end| context.now() < end);
        let goal = Board::goal(game.position().board().size()).ok().filter(|_| is_previewing);
        let mut board = SlideBoard {
            is_blank: game.position().is_hidden() && game.info.begun,
            glides: &self.glides,
            flourish: status::flourish(frame, context),
            ..SlideBoard::new(goal.as_ref().unwrap_or(game.position().board()), options)
        };
        if game.playback().is_none() && goal.is_none() && !game.position().is_over() {
            board = coaching::mark(board, &self.coach, context);
        }
        let drawn = board.draw(frame, area);
        panel::draw(frame, &drawn, self, is_previewing, context);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        screen::key_hints(&[KeyHint::new(Command::ARROWS, "move", 3)], context)
    }

    fn next_tick(&self, context: &Context) -> Option<Duration> {
        let coach = &self.coach;
        let glide_end = self.glides.first().map(|glide| glide.since + Glide::TIME);
        let awaited = coach.search(context.now()).filter(|&(_, is_awaited)| is_awaited);
        let changes = [coach.show_at(), self.preview_end].into_iter().flatten();
        let changes = changes.filter_map(|time| screen::time_until(time, context));
        screen::next_tick(glide_end, awaited.map(|(job, _)| job), context)
            .into_iter()
            .chain(changes)
            .min()
    }
}

impl SlideScreen {
    fn run_coach(&mut self, context: &mut Context) {
        let game = context.games.of_mut::<Slide>();
        self.coach.follow(game, context.appearance.metric(), &mut context.jobs);
        let moves = self.coach.take_last_moves();
        if !moves.is_empty() {
            self.glides = glides(game.position().board(), &moves, context.jobs.now);
        }
    }

    fn handle_command(&mut self, command: Command, context: &mut Context) -> Transition {
        let way = preferred_way(context);
        let (game, coach) = (context.games.of_mut::<Slide>(), &mut self.coach);
        if let Some(direction) = command.tile_move(context.appearance.settings.arrows) {
            context.loading.cancel();
            self.slide(game, direction, if command.is_far() { usize::MAX } else { 1 });
            return Transition::Stay;
        }
        match command {
            Command::View if coach.is_open() && coach.has_both_ways(game) => {
                self.change_way(context)
            }
            Command::View => context.appearance.is_other_view ^= true,
            Command::Act | Command::Confirm if game.position().is_hidden() => drop(game.end_try()),
            Command::Act => return context.deal_next(),
            Command::Confirm if game.position().is_over() => return context.deal_next(),
            Command::More => return resize(1, context),
            Command::Less => return resize(-1, context),
            _ if game.position().is_over() => {}
            Command::Hint => coach.ask_hint(game, way),
            Command::Solve => coach.ask_solve(),
            Command::Back => coach.close(),
            _ => {}
        }
        Transition::Stay
    }

    fn change_way(&mut self, context: &mut Context) {
        let (way, name) = match self.coach.way() {
            Way::Rows => (Way::Shortest, "shortest"),
            Way::Shortest => (Way::Rows, "rows"),
        };
        self.coach.set_way(context.games.of(), way);
        context.edit_settings(SettingsEdit::Set(Setting::named("hint"), name));
    }

    /// Slides up to this many tiles one way. They never go on into the next board of a run.
    fn slide(&mut self, game: &mut Game<Slide>, direction: Move, count: usize) {
        let index = game.position().board_index();
        for _ in 0..count {
            if game.position().board_index() != index || !self.coach.play(game, direction) {
                break;
            }
        }
    }

    /// Slides every tile from this cell to the gap, if they share a row or a column.
    fn push(&mut self, game: &mut Game<Slide>, cell: usize) {
        let board = game.position().board();
        if let Some(direction) = board.way_to_gap(cell) {
            let count = board.size().distance(cell, board.gap());
            self.slide(game, direction, count);
        }
    }
}

fn preferred_way(context: &Context) -> Way {
    let is_about_par = context.level().is_some_and(|(_, level)| level.is_about_par);
    if is_about_par || context.appearance.settings.hint == HintWay::Shortest {
        Way::Shortest
    } else {
        Way::Rows
    }
}

/// Deals a random board with each side this much longer.
fn resize(by: isize, context: &mut Context) -> Transition {
    let game = context.games.of::<Slide>();
    let (old, mode) = (game.info.origin.recipe, game.position().mode());
    let size = old.kind().resized(old.size(), by);
    if size == old.size() {
        return Transition::Stay;
    }
    let mode = if mode.needs_whole_board() { mode } else { Mode::Standard };
    context.deal(Recipe::from(SlideRecipe::in_mode(mode, size)).again(), None)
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
