//! Choosing the next puzzle.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::{Page, moved};
use crate::Size;
use crate::blur::Level;
use crate::game::{Kind, PackFile, Recipe, Source};
use crate::tui::app::App;
use crate::tui::keys::Command;

const SIZE_FAULT: &str = "a size is a width and a height, as in 4x3";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Field {
    Size,
    Moves,
    Level,
    Drops,
    Seed,
    Start,
    Daily,
    Journey,
    Lesson,
    /// The pack being played.
    Levels,
    PackFile,
}

#[derive(Clone, Debug)]
pub(in crate::tui) struct NewGame {
    /// Each field, and what is typed in it.
    pub rows: Vec<(Field, String)>,
    pub selected: usize,
    /// The first key typed in a field replaces what was there.
    is_typing: bool,
    pack: Option<PackFile>,
}

impl NewGame {
    pub fn new(app: &App) -> Self {
        let origin = &app.tally().origin;
        let recipe =
            if origin.source.seed().is_some() { origin.recipe } else { Recipe::first(app.screen) };
        let text = |value: Option<u32>| value.map(|value| value.to_string()).unwrap_or_default();
        let mut rows = vec![(Field::Size, recipe.size().to_string())];
        match app.screen {
            Kind::Slide => rows.push((Field::Moves, text(recipe.moves))),
            Kind::Blur => rows.extend([
                (Field::Level, recipe.level.map(|level| level.to_string()).unwrap_or_default()),
                (Field::Drops, text(recipe.drops)),
            ]),
        }
        let pack = match &origin.source {
            Source::Pack { file: file @ PackFile::Path(_), .. } => Some(file.clone()),
            _ => app
                .pack
                .as_ref()
                .map(|pack| pack.file.clone())
                .filter(|file| matches!(file, PackFile::Path(_))),
        };
        let rest = [
            Field::Seed,
            Field::Start,
            Field::Daily,
            Field::Journey,
            Field::Lesson,
            Field::Levels,
            Field::PackFile,
        ];
        rows.extend(
            rest.into_iter()
                .filter(|&field| field != Field::Levels || pack.is_some())
                .map(|field| (field, String::new())),
        );
        Self { rows, selected: 0, is_typing: false, pack }
    }

    pub fn select(&mut self, row: usize) {
        (self.selected, self.is_typing) = (row.min(self.rows.len() - 1), false);
    }

    /// Types into the chosen field, if all of the text belongs there.
    pub fn take_text(&mut self, text: &str) -> bool {
        let (field, value) = &mut self.rows[self.selected];
        let (belongs, room): (fn(char) -> bool, usize) = match field {
            Field::Size => (|typed| typed.is_ascii_digit() || "xX".contains(typed), 5),
            Field::Moves | Field::Drops => (|typed| typed.is_ascii_digit(), 6),
            Field::Seed => (|typed| typed.is_ascii_digit(), 20),
            Field::PackFile => (|typed| !typed.is_control(), 4096),
            _ => return false,
        };
        if !text.chars().all(belongs) {
            return false;
        }
        if !std::mem::replace(&mut self.is_typing, true) && *field != Field::PackFile {
            value.clear();
        }
        value.extend(text.chars().take(room.saturating_sub(value.len())));
        true
    }

    pub fn take_key(&mut self, event: KeyEvent) -> bool {
        match event.code {
            KeyCode::Backspace | KeyCode::Delete if self.rows[self.selected].0 != Field::Level => {
                self.is_typing = true;
                self.rows[self.selected].1.pop();
                true
            }
            KeyCode::BackTab => {
                self.select(moved(self.selected, self.rows.len(), Command::Up));
                true
            }
            KeyCode::Char(typed) if !event.modifiers.contains(KeyModifiers::CONTROL) => {
                self.take_text(&typed.to_string())
            }
            _ => false,
        }
    }

    /// The page stays open until a game begins, so that a refusal can be mended.
    pub fn command(mut self, command: Command, app: &mut App) {
        match command {
            Command::Left => self.adjust(-1, app.screen),
            Command::Right => self.adjust(1, app.screen),
            Command::Confirm | Command::Place => {}
            _ => self.select(moved(self.selected, self.rows.len(), command)),
        }
        app.page = Some(Page::NewGame(self.clone()));
        if matches!(command, Command::Confirm | Command::Place)
            && let Err(reason) = self.choose(app)
        {
            app.out.refuse(reason);
        }
    }

    fn adjust(&mut self, by: isize, kind: Kind) {
        self.is_typing = false;
        let (field, value) = &mut self.rows[self.selected];
        *value = match field {
            Field::Size => {
                let size = value.parse().unwrap_or(Recipe::first(kind).size());
                let side = |side: usize| {
                    side.saturating_add_signed(by).clamp(*kind.sides().start(), *kind.sides().end())
                };
                Size::new(side(size.width), side(size.height)).to_string()
            }
            Field::Level => {
                let levels: Vec<String> =
                    Level::ALL.iter().map(Level::to_string).chain([String::new()]).collect();
                let place = levels.iter().position(|level| level == value).unwrap_or(0);
                levels[(place as isize + by).rem_euclid(levels.len() as isize) as usize].clone()
            }
            Field::Moves | Field::Drops | Field::Seed => {
                match value.parse::<u64>().unwrap_or(0).saturating_add_signed(by as i64) {
                    0 => String::new(),
                    number => number.to_string(),
                }
            }
            _ => return,
        };
    }

    fn choose(&self, app: &mut App) -> Result<(), String> {
        let kind = app.screen;
        match &self.rows[self.selected] {
            (Field::Daily, _) => {
                let (recipe, source) = Recipe::daily(kind, app.today());
                app.deal(recipe, Some(source));
            }
            (Field::Journey, _) => app.open_pack(PackFile::Journey(kind), None),
            (Field::Lesson, _) if kind == Kind::Blur => app.deal_lesson(),
            (Field::Lesson, _) => {
                let size = self.value(Field::Size, SIZE_FAULT)?;
                if app.is_solved() || self.rows[0].1 != Self::new(app).rows[0].1 {
                    size.map_or(Ok(()), |size| kind.check_playable(size))?;
                    app.deal(Recipe::plain(kind, size), None);
                    app.slide.settle(&mut app.out);
                }
                app.page = None;
                app.slide.teach(true);
            }
            (Field::Levels, _) => {
                self.pack.iter().for_each(|file| app.open_pack(file.clone(), None))
            }
            (Field::PackFile, path) if path.trim().is_empty() => {
                return Err("type or paste the path of a pack first".into());
            }
            // Dropping a file on a terminal pastes its path in quotes.
            (Field::PackFile, path) => {
                app.open_pack(PackFile::Path(path.trim().trim_matches(['\'', '"']).into()), None)
            }
            _ => {
                let size = self.value(Field::Size, SIZE_FAULT)?;
                let recipe = Recipe {
                    moves: self.value(Field::Moves, "")?.filter(|&moves| moves > 0),
                    level: self.value(Field::Level, "")?,
                    drops: self.value(Field::Drops, "")?.filter(|&drops| drops > 0),
                    ..Recipe::plain(kind, size)
                };
                let seed = self.value(Field::Seed, "that seed is too large")?;
                app.deal(recipe, seed.map(|seed| Source::Chosen { seed }));
            }
        }
        Ok(())
    }

    /// What a field holds, unless it is empty.
    fn value<T: std::str::FromStr>(&self, field: Field, fault: &str) -> Result<Option<T>, String> {
        let row = self.rows.iter().find(|(other, text)| *other == field && !text.is_empty());
        row.map(|(_, text)| text.parse().map_err(|_| fault.to_owned())).transpose()
    }
}
