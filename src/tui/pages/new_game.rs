//! The form for a new puzzle. It shows everything that the board depends on.

use anyhow::{Context as _, ensure};

use ratatui::layout::Rect;

use super::settings;
use crate::game::puzzles::{Field, FieldValue};
use crate::game::{PuzzleKind, Recipe, Source};
use crate::jobs::Jobs;
use crate::store::Setting;
use crate::tui::host::BrowserRequest;
use crate::tui::input::Input;
use crate::tui::keys::{Command, KeyCode, Scope};
use crate::tui::page::{Answer, Handled, Page};
use crate::tui::state::Start;
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, TextField, cycle};

const MAX_DIGITS: usize = 6;
const SIZE_ROW: usize = 0;

enum FormRow {
    Size,
    /// With its place among the recipe's fields.
    Field(usize, Field),
    Seed,
    Setting(Setting),
    Start,
}

pub(crate) struct NewGamePage {
    /// Its size and its numbers are the text fields' only once the game starts.
    recipe: Recipe,
    setting: Option<Setting>,
    selected: usize,
    /// One for each row. A row that takes no typing has none.
    texts: Vec<Option<TextField>>,
}

impl NewGamePage {
    pub fn new(recipe: Recipe) -> Self {
        let recipe = recipe.for_form();
        let has_picture = recipe.kind() == PuzzleKind::Slide && recipe.mode_name().is_none();
        let setting = has_picture.then(|| Setting::named("picture"));
        let text = |row| match row {
            FormRow::Size => Some(TextField::size().with_value(recipe.size().to_string())),
            FormRow::Field(_, Field { value: FieldValue::Number { number, .. }, .. }) => {
                let digits = number.map(|number| number.to_string()).unwrap_or_default();
                Some(TextField::digits(MAX_DIGITS).with_value(digits))
            }
            FormRow::Seed => Some(TextField::digits(u64::MAX.to_string().len())),
            FormRow::Field(..) | FormRow::Setting(_) | FormRow::Start => None,
        };
        Self { recipe, setting, selected: 0, texts: rows(recipe, setting).map(text).collect() }
    }

    fn row(&self, index: usize) -> FormRow {
        rows(self.recipe, self.setting).nth(index).unwrap_or(FormRow::Start)
    }

    /// What a row's text field holds, unless it is empty.
    fn text(&self, index: usize) -> Option<&str> {
        Some(self.texts[index].as_ref()?.value()).filter(|text| !text.is_empty())
    }

    fn adjust(&mut self, by: isize, view: &PageView) -> Answer {
        match (self.row(self.selected), &mut self.texts[self.selected]) {
            (FormRow::Setting(setting), _) => return settings::change(setting, by, view),
            (FormRow::Size, Some(text)) => {
                let size = text.value().parse().unwrap_or(self.recipe.size());
                text.set(self.recipe.kind().resized(size, by).to_string());
            }
            (_, Some(text)) => {
                match text.value().parse::<u64>().unwrap_or(0).saturating_add_signed(by as i64) {
                    0 => text.set(""),
                    number => text.set(number.to_string()),
                }
            }
            (
                FormRow::Field(index, Field { value: FieldValue::Choice { names, chosen }, .. }),
                _,
            ) => {
                self.choose(index, cycle(chosen, by, names.len()) as u32);
            }
            _ => {}
        }
        Answer::USED
    }

    /// A choice may bring another size with it.
    fn choose(&mut self, field: usize, choice: u32) {
        let typed = self.text(SIZE_ROW).and_then(|text| text.parse().ok());
        let before = typed.map_or(self.recipe, |size| self.recipe.with_size(size));
        self.recipe = before.with_field(field, choice);
        if let Some(text) = &mut self.texts[SIZE_ROW]
            && self.recipe.size() != before.size()
        {
            text.set(self.recipe.size().to_string());
        }
    }

    fn start(&self) -> Handled {
        let (mut recipe, mut source) = (self.recipe, None);
        for (place, row) in rows(self.recipe, self.setting).enumerate() {
            match (row, self.text(place)) {
                (FormRow::Size, text) => {
                    let size = text.map(str::parse).transpose().ok();
                    let size = size.context("a size is a width and a height, as in 4x3")?;
                    recipe = recipe.with_size(size.unwrap_or(recipe.usual_size()));
                }
                (FormRow::Field(index, Field { value: FieldValue::Number { .. }, .. }), text) => {
                    recipe = recipe.with_field(index, text.map_or(Ok(0), str::parse)?);
                }
                (FormRow::Seed, Some(text)) => {
                    let seed = text.parse().ok().context("that seed is too large")?;
                    source = Some(Source::Chosen { seed });
                }
                _ => {}
            }
        }
        Ok(Answer::one(Start::Deal { recipe, source }))
    }

    fn menu_row(&self, index: usize, view: &PageView) -> MenuRow {
        let text = |if_empty| self.text(index).unwrap_or(if_empty);
        match self.row(index) {
            FormRow::Size => MenuRow::adjustable("Size", text("usual")),
            FormRow::Field(_, Field { label, value, .. }) => match value {
                FieldValue::Choice { names, chosen } => MenuRow::adjustable(label, names[chosen]),
                FieldValue::Number { if_empty, .. } => MenuRow::adjustable(label, text(if_empty)),
            },
            FormRow::Seed => MenuRow::adjustable("Seed", text("random")),
            FormRow::Setting(setting) => settings::setting_row(setting, view),
            FormRow::Start => MenuRow::action("Start", ""),
        }
    }

    fn note(&self) -> String {
        let (min, max) = self.recipe.kind().sides().into_inner();
        match self.row(self.selected) {
            FormRow::Size => {
                format!("Type any shape, as in 5x3. Each side is from {min} to {max}.")
            }
            FormRow::Field(_, field) => field.about.into(),
            FormRow::Seed => {
                "Type a number. A seed always gives the same board, so it sets no record.".into()
            }
            FormRow::Setting(setting) => setting.about.into(),
            FormRow::Start => "Starts the puzzle chosen above.".into(),
        }
    }
}

fn rows(recipe: Recipe, setting: Option<Setting>) -> impl Iterator<Item = FormRow> {
    let fields = recipe.fields().into_iter().enumerate();
    let fields = fields.map(|(index, field)| FormRow::Field(index, field));
    let last = [Some(FormRow::Seed), setting.map(FormRow::Setting), Some(FormRow::Start)];
    [FormRow::Size].into_iter().chain(fields).chain(last.into_iter().flatten())
}

impl Page for NewGamePage {
    fn scope(&self) -> Scope {
        Scope::NewGame
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, view: &PageView, _: &mut Jobs) -> Handled {
        let input = match input {
            Input::Key(key) if key.code == KeyCode::BackTab => Input::Command(Command::Up),
            other => other,
        };
        let text = self.texts[self.selected].as_mut();
        match input {
            Input::Key(key) => {
                return Ok(Answer::used_if(text.is_some_and(|text| text.handle_key(key))));
            }
            Input::Paste(pasted) => {
                let is_taken = text.is_some_and(|text| text.insert(pasted.trim()));
                // By touch it was typed for this row, so it is no board to open.
                ensure!(
                    is_taken || !view.appearance.theme.is_touch,
                    "this row takes only a number"
                );
                return Ok(Answer::used_if(is_taken));
            }
            Input::Command(Command::Edit) => {
                if let Some(text) = text {
                    text.select_all();
                }
                return Ok(Answer::one(BrowserRequest::AskText(self.note())));
            }
            Input::Command(Command::Left) => return Ok(self.adjust(-1, view)),
            Input::Command(Command::Right) => return Ok(self.adjust(1, view)),
            _ if input.is_confirm() => return self.start(),
            _ if !input.select_in_list(&mut self.selected, self.texts.len()) => {
                return Ok(Answer::Ignored);
            }
            _ => self.texts[self.selected].iter_mut().for_each(TextField::select_all),
        }
        Ok(Answer::USED)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let mode = self.recipe.mode_name();
        let title = match mode.as_ref().and_then(|name| name.split(' ').next()) {
            Some(mode) => format!("New {mode}"),
            None => format!("New {} puzzle", self.recipe.kind()),
        };
        let menu = Menu {
            title: &title,
            length: self.texts.len(),
            selected: self.selected,
            row: &|index| self.menu_row(index, view),
            note: &|panel| panel.notice_or(&self.note()),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        let is_touch = view.appearance.theme.is_touch;
        let can_change = !matches!(self.row(self.selected), FormRow::Start);
        KeyHint::that_apply([
            (!is_touch, KeyHint::CHOOSE),
            (
                is_touch && self.texts[self.selected].is_some(),
                KeyHint::new(&[Command::Edit], "type it", 2),
            ),
            (can_change, KeyHint::new(&[Command::Left, Command::Right], "change", 2)),
            (true, KeyHint::new(&[Command::Confirm], "start", 1)),
            (true, KeyHint::CLOSE),
        ])
    }
}
