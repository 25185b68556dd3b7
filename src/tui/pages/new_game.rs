//! The form for a new puzzle.

use std::str::FromStr;

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use crate::blur::Level;
use crate::game::{Mode, PuzzleKind, Recipe, Source};
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, TextField, cycle, move_in_list};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    Size,
    Mode,
    Boards,
    Moves,
    Level,
    Faded,
    Drops,
    Seed,
    Start,
}

pub(super) struct NewGamePage {
    kind: PuzzleKind,
    selected: Row,
    size: TextField,
    /// An index into [`Mode::CHOICES`].
    mode: usize,
    boards: TextField,
    moves: TextField,
    level: Option<Level>,
    faded: bool,
    drops: TextField,
    seed: TextField,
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
        let rows = self.rows();
        let title = match self.mode() {
            mode if self.kind == PuzzleKind::Blur || mode == Mode::Standard => {
                format!("New {} puzzle", self.kind)
            }
            mode => format!("New {}", mode.word()),
        };
        let menu = Menu {
            title: &title,
            length: rows.len(),
            selected: self.index(),
            row: &|index| self.menu_row(rows[index]),
            note: &|panel| context.write_notice_or(&self.note(), panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        KeyHint::that_apply([
            (true, KeyHint::CHOOSE),
            (
                self.selected != Row::Start,
                KeyHint::new(&[Command::Left, Command::Right], "change", 2),
            ),
            (true, KeyHint::new(&[Command::Confirm], "start", 1)),
            (true, KeyHint::CLOSE),
        ])
    }
}

impl NewGamePage {
    /// It starts from the game on screen if a seed made that, with this mode if one is given.
    pub fn new(mode: Option<Mode>, context: &Context) -> Self {
        let (kind, origin) = (context.games.shown, &context.games.info().origin);
        let recipe =
            if origin.source.seed().is_some() { origin.recipe } else { Recipe::first(kind) };
        let digits = |value: Option<u32>| {
            TextField::digits(6)
                .with_value(value.map(|value| value.to_string()).unwrap_or_default())
        };
        let mode = mode.unwrap_or(recipe.mode).word();
        let boards =
            if let Mode::Marathon { boards } = recipe.mode { boards } else { Mode::DEFAULT_BOARDS };
        Self {
            kind,
            selected: Row::Size,
            size: TextField::size().with_value(recipe.size().to_string()),
            mode: Mode::CHOICES.iter().position(|choice| choice.word() == mode).unwrap_or(0),
            boards: digits(Some(boards)),
            moves: digits(recipe.moves),
            level: recipe.level,
            faded: recipe.faded,
            drops: digits(recipe.drops),
            seed: TextField::digits(u64::MAX.to_string().len()),
        }
    }

    fn rows(&self) -> Vec<Row> {
        let middle: &[Row] = match (self.kind, self.mode()) {
            (PuzzleKind::Blur, _) => &[Row::Level, Row::Faded, Row::Drops],
            (_, Mode::Marathon { .. }) => &[Row::Mode, Row::Boards],
            (_, mode) if mode.needs_seed() => &[Row::Mode],
            _ => &[Row::Mode, Row::Moves],
        };
        [&[Row::Size], middle, &[Row::Seed, Row::Start]].concat()
    }

    fn index(&self) -> usize {
        self.rows().iter().position(|&row| row == self.selected).unwrap_or(0)
    }

    fn mode(&self) -> Mode {
        match Mode::CHOICES[self.mode] {
            Mode::Marathon { boards } => {
                Mode::Marathon { boards: count(&self.boards).unwrap_or(boards) }
            }
            mode => mode,
        }
    }

    /// The chosen row's field, if it has one.
    fn field(&mut self) -> Option<&mut TextField> {
        match self.selected {
            Row::Size => Some(&mut self.size),
            Row::Boards => Some(&mut self.boards),
            Row::Moves => Some(&mut self.moves),
            Row::Drops => Some(&mut self.drops),
            Row::Seed => Some(&mut self.seed),
            Row::Mode | Row::Level | Row::Faded | Row::Start => None,
        }
    }

    fn select(&mut self, index: usize) {
        self.selected = self.rows().get(index).copied().unwrap_or(Row::Start);
        if let Some(field) = self.field() {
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
                if let Err(reason) = self.start(context) {
                    context.error(reason);
                }
            }
            _ => match move_in_list(self.index(), self.rows().len(), command) {
                Some(row) => self.select(row),
                None => return false,
            },
        }
        true
    }

    fn adjust(&mut self, by: isize) {
        match self.selected {
            Row::Size => {
                let size = self.size.value().parse().unwrap_or(Recipe::first(self.kind).size());
                self.size.set(self.kind.resized(size, by).to_string());
            }
            Row::Mode => self.mode = cycle(self.mode, by, Mode::CHOICES.len()),
            Row::Level => {
                let levels: Vec<_> = Level::ALL.map(Some).into_iter().chain([None]).collect();
                let index = levels.iter().position(|&level| level == self.level).unwrap_or(0);
                self.level = levels[cycle(index, by, levels.len())];
            }
            Row::Faded => self.faded ^= true,
            Row::Boards | Row::Moves | Row::Drops | Row::Seed | Row::Start => {
                let Some(field) = self.field() else { return };
                match field.value().parse::<u64>().unwrap_or(0).saturating_add_signed(by as i64) {
                    0 => field.set(""),
                    number => field.set(number.to_string()),
                }
            }
        }
    }

    fn start(&self, context: &mut Context) -> Result<(), String> {
        let size = parse(&self.size, "a size is a width and a height, as in 4x3")?;
        let recipe = Recipe {
            mode: self.mode(),
            moves: count(&self.moves).filter(|_| self.rows().contains(&Row::Moves)),
            level: self.level,
            faded: self.faded,
            tough: self.level >= Some(Level::Hard),
            drops: count(&self.drops),
            ..Recipe::plain(self.kind, size)
        };
        let seed = parse(&self.seed, "that seed is too large")?;
        context.deal(recipe, seed.map(|seed| Source::Chosen { seed }));
        Ok(())
    }

    fn menu_row(&self, row: Row) -> MenuRow {
        let text = |field: &TextField, if_empty: &str| match field.value() {
            "" => if_empty.to_owned(),
            value => value.to_owned(),
        };
        match row {
            Row::Size => MenuRow::adjustable("Size", text(&self.size, "usual")),
            Row::Mode => MenuRow::adjustable("Mode", self.mode().word()),
            Row::Boards => MenuRow::adjustable("Boards", text(&self.boards, "usual")),
            Row::Moves => MenuRow::adjustable("Moves to solve", text(&self.moves, "any")),
            Row::Level => MenuRow::adjustable(
                "Level",
                self.level.map_or("any".into(), |level| level.to_string()),
            ),
            Row::Faded => MenuRow::adjustable("Faded", if self.faded { "yes" } else { "no" }),
            Row::Drops => MenuRow::adjustable("Drops", text(&self.drops, "usual")),
            Row::Seed => MenuRow::adjustable("Seed", text(&self.seed, "random")),
            Row::Start => MenuRow::action("Start", ""),
        }
    }

    fn note(&self) -> String {
        let (min, max) = self.kind.sides().into_inner();
        match self.selected {
            Row::Size => {
                return format!("Type any shape, as in 5x3. Each side is from {min} to {max}.");
            }
            Row::Mode => self.mode().about(),
            Row::Boards => "How many boards to solve in a row.",
            Row::Moves => "Type a number for a board whose shortest solution is exactly that long.",
            Row::Level => {
                "Every level has one solution and needs no guess. Guessing seldom solves hard and expert."
            }
            Row::Faded => {
                "Some numbers cannot be read, so you work out the ink as well as the drops."
            }
            Row::Drops => "Type a number, or let the level decide.",
            Row::Seed => "Type a number. A seed always gives the same board, so it sets no record.",
            Row::Start => "Starts the puzzle chosen above.",
        }
        .to_owned()
    }
}

/// The number in a field, unless that is empty or 0.
fn count(field: &TextField) -> Option<u32> {
    field.value().parse().ok().filter(|&count| count > 0)
}

/// What a field holds, unless it is empty.
fn parse<T: FromStr>(field: &TextField, error: &str) -> Result<Option<T>, String> {
    match field.value() {
        "" => Ok(None),
        text => text.parse().map(Some).map_err(|_| error.to_owned()),
    }
}
