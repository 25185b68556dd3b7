//! Slide's screen.

mod coaching;
mod panel;
mod result;
mod sitting;

use std::time::Duration;

use ratatui::layout::Rect;

use super::status;
use crate::Size;
use crate::game::slide::SlideGame;
use crate::game::{Mode, Puzzle, PuzzleKind, Recipe};
use crate::slide::{Board, Metric, Move};
use crate::tui::context::{Context, Effect, Gesture, Input, Screen};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{
    DrawContext, Glide, KeyHint, SlideBoard, Target, TileOptions, find_lookalikes,
};

/// How long a new picture is shown whole, unless a key is pressed.
const PREVIEW: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(super) struct SlideScreen {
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

    fn handle(&mut self, input: Input, context: &mut Context) {
        let is_press = !matches!(input, Input::Pointer(Gesture::Hover, _));
        if is_press && self.preview_end.take().is_some_and(|end| context.now() < end) {
            return;
        }
        match input {
            Input::Command(command) => handle_command(command, context),
            Input::Pointer(gesture, Some(Target::Cell(cell))) => {
                let hovers = gesture == Gesture::Hover && context.appearance.settings.hover;
                let is_playing_back = context.games.current().playback().is_some();
                if (gesture == Gesture::Click || hovers) && !is_playing_back {
                    context.presence.note_input(context.now());
                    context.loading = None;
                    context.games.slide.push(cell);
                }
            }
            _ => {}
        }
    }

    fn sync(&mut self, context: &mut Context) {
        if let Err(reason) =
            context.games.slide.sync(context.appearance.metric(), &mut context.jobs)
        {
            context.error(reason);
        }
        context.read_recent_solves(context.games.slide.session().info.origin.recipe);
        let game = &mut context.games.slide;
        if context.loading.is_none() {
            game.picture = context.appearance.chosen_picture().map(|picture| picture.path.clone());
        }
        let metric = game.coach.metric();
        let (id, size) = (game.session().info.id, game.board().size());
        if self.seen != Some((id, size, metric)) {
            *self = Self { seen: Some((id, size, metric)), ..Self::default() };
            context.effects.push(Effect::Warm(size, metric));
        }
        let picture = context.appearance.tile_options().picture;
        if self.picture.as_ref() != picture.map(|picture| &picture.path) {
            self.picture = picture.map(|picture| picture.path.clone());
            self.lookalikes =
                picture.map(|picture| find_lookalikes(picture, size)).unwrap_or_default();
            let is_new = picture.is_some() && !game.session().info.begun;
            self.preview_end = is_new.then_some(context.jobs.now + PREVIEW);
        }
        let moves = game.coach.take_last_moves();
        if !moves.is_empty() {
            self.glides = glides(game.board(), &moves, context.jobs.now);
        }
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let game = &context.games.slide;
        let options =
            TileOptions { lookalikes: &self.lookalikes, ..context.appearance.tile_options() };
        let is_previewing = self.preview_end.is_some_and(|end| context.now() < end);
        let goal = Board::goal(game.board().size()).ok().filter(|_| is_previewing);
        let is_coaching = game.session().playback().is_none() && goal.is_none();
        let route =
            if is_coaching { coaching::route(game.board(), &game.coach) } else { Vec::new() };
        let advice = game.coach.advice().filter(|_| is_coaching);
        let board = SlideBoard {
            is_blank: game.session().position().is_hidden() && game.session().info.begun,
            next: game.coach.hinted(),
            route: &route,
            aim: advice.map(|advice| (advice.tile, advice.target)),
            glides: &self.glides,
            flourish: status::flourish(frame, context),
            ..SlideBoard::new(goal.as_ref().unwrap_or(game.board()), options)
        };
        let drawn = board.draw(frame, area);
        panel::draw(frame, &drawn, is_previewing, context);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        super::key_hints(&[KeyHint::new(Command::ARROWS, "move", 3)], context)
    }

    fn next_tick(&self, context: &Context) -> Option<Duration> {
        let coach = &context.games.slide.coach;
        let glide_end = self.glides.first().map(|glide| glide.since + Glide::TIME);
        let changes = [coach.show_at(), self.preview_end].into_iter().flatten();
        let changes = changes.filter_map(|time| super::time_until(time, context));
        super::next_tick(glide_end, coach.search_status(), context).into_iter().chain(changes).min()
    }
}

fn handle_command(command: Command, context: &mut Context) {
    if super::handle_shared(command, context) {
        return;
    }
    if let Some(direction) = command.tile_move(context.appearance.settings.arrows) {
        context.loading = None;
        context.games.slide.slide(direction, command.is_far());
        return;
    }
    let SlideGame { stack, coach, .. } = &mut context.games.slide;
    let game = &mut stack.current;
    match command {
        Command::View => context.appearance.are_tiles_flipped ^= true,
        Command::Place | Command::Confirm if game.position().is_hidden() => {
            game.end_try();
        }
        Command::Place => context.deal_next(),
        Command::Faster => resize(1, context),
        Command::Slower => resize(-1, context),
        _ if game.position().is_over() => {}
        Command::Hint => coach.ask_hint(game),
        Command::Solve => coach.ask_solve(),
        Command::Distance => coach.toggle_distance(game),
        Command::Lesson => coach.set_teaching(!coach.is_teaching(), game),
        Command::KeepLines => coach.keep_lines(),
        Command::Back => coach.close(game),
        _ => {}
    }
}

/// Deals a random board with each side this much longer.
fn resize(by: isize, context: &mut Context) {
    let old = context.games.info().origin.recipe;
    let size = PuzzleKind::Slide.resized(old.size(), by);
    if size != old.size() {
        let mode = if old.mode.stage().is_some() { Mode::Standard } else { old.mode };
        context.deal(Recipe { mode, ..Recipe::plain(PuzzleKind::Slide, Some(size)) }, None);
    }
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
