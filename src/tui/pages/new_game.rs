//! Choosing the next puzzle.

use std::str::FromStr;

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use crate::Size;
use crate::blur::Level;
use crate::game::{PackFile, PuzzleKind, Recipe, Source};
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, TextField, cycle, move_in_list};

const MAX_PATH_LENGTH: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    Size,
    Moves,
    Level,
    Drops,
    Seed,
    Start,
    Daily,
    Journey,
    Lesson,
    /// The levels of the pack being played.
    Levels,
    PackFile,
}

pub(super) struct NewGamePage {
    kind: PuzzleKind,
    rows: Vec<Row>,
    selected: usize,
    size: TextField,
    moves: TextField,
    level: Option<Level>,
    drops: TextField,
    seed: TextField,
    path: TextField,
    pack: Option<PackFile>,
}

impl Page for NewGamePage {
    fn scope(&self) -> Scope {
        Scope::NewGame
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let is_used = match input {
            Input::Key(key) if key.code == KeyCode::BackTab => {
                self.handle_command(Command::Up, context)
            }
            Input::Key(key) => self.field().is_some_and(|field| field.handle_key(key)),
            Input::Paste(text) => self.field().is_some_and(|field| field.insert(text.trim())),
            Input::Command(command) => self.handle_command(command, context),
            Input::Select(row) => {
                self.select(row);
                true
            }
            Input::Pointer(..) => false,
        };
        if is_used { Transition::Stay } else { Transition::Ignored }
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let menu = Menu {
            title: &format!("New {} puzzle", self.kind),
            length: self.rows.len(),
            selected: self.selected,
            row: &|index| self.menu_row(self.rows[index], context),
            note: &|panel| context.write_notice_or(&self.note(), panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::CHOOSE,
            KeyHint::new(&[Command::Left, Command::Right], "change", 2),
            KeyHint::new(&[Command::Confirm], "start", 1),
            KeyHint::CLOSE,
        ]
    }
}

impl NewGamePage {
    pub fn new(context: &Context) -> Self {
        let (kind, source) = (context.games.shown, &context.games.info().origin.source);
        let recipe = current_recipe(context);
        let is_path = |file: &PackFile| matches!(file, PackFile::Path(_));
        let pack = match source {
            Source::Pack { file, .. } if is_path(file) => Some(file.clone()),
            _ => context.pack.as_ref().map(|pack| pack.file.clone()).filter(is_path),
        };
        let mut rows = match kind {
            PuzzleKind::Slide => vec![Row::Size, Row::Moves],
            PuzzleKind::Blur => vec![Row::Size, Row::Level, Row::Drops],
        };
        rows.extend([Row::Seed, Row::Start, Row::Daily, Row::Journey, Row::Lesson]);
        rows.extend(pack.is_some().then_some(Row::Levels));
        rows.push(Row::PackFile);
        let count = |value: Option<u32>| {
            TextField::digits(6)
                .with_value(value.map(|value| value.to_string()).unwrap_or_default())
        };
        let size = TextField::new(|typed| typed.is_ascii_digit() || "xX".contains(typed), 5);
        Self {
            kind,
            rows,
            selected: 0,
            size: size.with_value(recipe.size().to_string()),
            moves: count(recipe.moves),
            level: recipe.level,
            drops: count(recipe.drops),
            seed: TextField::digits(u64::MAX.to_string().len()),
            path: TextField::new(|typed| !typed.is_control(), MAX_PATH_LENGTH),
            pack,
        }
    }

    /// The chosen row's field, if it has one.
    fn field(&mut self) -> Option<&mut TextField> {
        match self.rows[self.selected] {
            Row::Size => Some(&mut self.size),
            Row::Moves => Some(&mut self.moves),
            Row::Drops => Some(&mut self.drops),
            Row::Seed => Some(&mut self.seed),
            Row::PackFile => Some(&mut self.path),
            _ => None,
        }
    }

    fn select(&mut self, row: usize) {
        self.selected = row.min(self.rows.len() - 1);
        // A path is too long to type again.
        if self.rows[self.selected] != Row::PackFile
            && let Some(field) = self.field()
        {
            field.select_all();
        }
    }

    /// Says whether the command was one for this page.
    fn handle_command(&mut self, command: Command, context: &mut Context) -> bool {
        match command {
            Command::Left => self.adjust(-1),
            Command::Right => self.adjust(1),
            // The page stays open until a game begins, so that a mistake can be put right.
            Command::Confirm | Command::Place => {
                if let Err(reason) = self.choose(context) {
                    context.error(reason);
                }
            }
            _ => match move_in_list(self.selected, self.rows.len(), command) {
                Some(row) => self.select(row),
                None => return false,
            },
        }
        true
    }

    fn adjust(&mut self, by: isize) {
        match self.rows[self.selected] {
            Row::Size => {
                let size = self.size.value().parse().unwrap_or(Recipe::first(self.kind).size());
                let (min, max) = self.kind.sides().into_inner();
                let side = |side: usize| side.saturating_add_signed(by).clamp(min, max);
                self.size.set(Size::new(side(size.width), side(size.height)).to_string());
            }
            Row::Level => {
                let levels: Vec<_> = Level::ALL.map(Some).into_iter().chain([None]).collect();
                let index = levels.iter().position(|&level| level == self.level).unwrap_or(0);
                self.level = levels[cycle(index, by, levels.len())];
            }
            Row::Moves | Row::Drops | Row::Seed => {
                let Some(field) = self.field() else { return };
                match field.value().parse::<u64>().unwrap_or(0).saturating_add_signed(by as i64) {
                    0 => field.set(""),
                    number => field.set(number.to_string()),
                }
            }
            _ => {}
        }
    }

    fn choose(&self, context: &mut Context) -> Result<(), String> {
        match self.rows[self.selected] {
            Row::Daily => {
                context.deal(Recipe::daily(self.kind), Some(Source::daily(context.today())))
            }
            Row::Journey => context.open_pack(PackFile::Journey(self.kind), None),
            Row::Lesson if self.kind == PuzzleKind::Blur => context.deal_blur_lesson(),
            Row::Lesson => context
                .deal_slide_lesson(crate::game::slide::next_lesson(&context.records).unwrap_or(0)),
            Row::Levels => {
                if let Some(file) = &self.pack {
                    context.open_pack(file.clone(), None);
                }
            }
            Row::PackFile => {
                // Dropping a file on a terminal pastes its path in quotes.
                let path = self.path.value().trim().trim_matches(['\'', '"']);
                if path.is_empty() {
                    return Err("type or paste the path of a pack first".into());
                }
                context.open_pack(PackFile::Path(path.into()), None);
            }
            Row::Size | Row::Moves | Row::Level | Row::Drops | Row::Seed | Row::Start => {
                let count =
                    |field: &TextField| field.value().parse().ok().filter(|&count| count > 0);
                let recipe = Recipe {
                    moves: count(&self.moves),
                    level: self.level,
                    drops: count(&self.drops),
                    ..Recipe::plain(self.kind, self.size()?)
                };
                let seed = parse(&self.seed, "that seed is too large")?;
                context.deal(recipe, seed.map(|seed| Source::Chosen { seed }));
            }
        }
        Ok(())
    }

    fn size(&self) -> Result<Option<Size>, String> {
        parse(&self.size, "a size is a width and a height, as in 4x3")
    }

    fn menu_row(&self, row: Row, context: &Context) -> MenuRow {
        let text = |field: &TextField, if_empty: &str| match field.value() {
            "" => if_empty.to_owned(),
            value => value.to_owned(),
        };
        match row {
            Row::Size => MenuRow::adjustable("Size", text(&self.size, "usual")),
            Row::Moves => MenuRow::adjustable("Moves to solve", text(&self.moves, "any")),
            Row::Level => MenuRow::adjustable(
                "Level",
                self.level.map_or("any".into(), |level| level.to_string()),
            ),
            Row::Drops => MenuRow::adjustable("Drops", text(&self.drops, "to suit")),
            Row::Seed => MenuRow::adjustable("Seed", text(&self.seed, "random")),
            Row::Start => MenuRow::action("Start", ""),
            Row::Daily => {
                let (records, today) = (&context.records, context.today());
                let done = if records.has_solved_daily(self.kind, today) { "✓ " } else { "" };
                let streak = records.streak(self.kind, today);
                MenuRow::action("Daily puzzle", format!("{done}{today}, streak {streak}"))
            }
            Row::Journey => MenuRow::action("Journey", "30 levels"),
            Row::Lesson => MenuRow::action("Lesson", ""),
            Row::Levels => MenuRow::action("This pack's levels", ""),
            Row::PackFile => MenuRow::action("Open a pack", text(&self.path, "type its path")),
        }
    }

    fn note(&self) -> String {
        let (min, max) = self.kind.sides().into_inner();
        match self.rows[self.selected] {
            Row::Size => {
                return format!("Type any shape, as in 5x3. Each side is from {min} to {max}.");
            }
            Row::Moves => {
                "A board whose shortest solution is exactly this long. Any is a full scramble."
            }
            Row::Level => "Every level has one solution and needs no guess.",
            Row::Drops => "Type a number, or leave it to the level.",
            Row::Seed => "Type a number. A seed always gives the same board, so it sets no record.",
            Row::Start => "Starts the puzzle chosen above.",
            Row::Daily => "One board a day, the same for everyone.",
            Row::Journey => "From trivial to hard, with stars to win.",
            Row::Lesson if self.kind == PuzzleKind::Slide => {
                "Coaches the method that people use, on the board in play."
            }
            Row::Lesson => "A few tiny boards, one technique each.",
            Row::Levels | Row::PackFile => {
                "A pack is a JSON file of levels, as `slideblur slide new --json` prints."
            }
        }
        .to_owned()
    }
}

/// The recipe of the game on screen if a seed made it, and else a new player's.
fn current_recipe(context: &Context) -> Recipe {
    let origin = &context.games.info().origin;
    if origin.source.seed().is_some() { origin.recipe } else { Recipe::first(context.games.shown) }
}

/// What a field holds, unless it is empty.
fn parse<T: FromStr>(field: &TextField, error: &str) -> Result<Option<T>, String> {
    match field.value() {
        "" => Ok(None),
        text => text.parse().map(Some).map_err(|_| error.to_owned()),
    }
}
