//! The menu: every way to play, with the player's progress in each.

use std::time::Duration;

use ratatui::layout::Rect;

use super::blur_lessons::BlurLessonsPage;
use super::calendar::CalendarPage;
use super::new_game::NewGamePage;
use super::open_file::{FileKind, OpenFilePage};
use super::records::RecordsPage;
use super::slide_lessons::SlideLessonsPage;
use crate::game::{Mode, PackFile, PuzzleKind, Recipe, Source, blur, slide};
use crate::slide::LESSONS;
use crate::store::Pack;
use crate::text::counted;
use crate::tui::context::{Context, Input, NextStep, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, move_past_headings, words};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Row {
    Heading(&'static str),
    NewPuzzle,
    Daily,
    Calendar,
    Journey,
    Lessons,
    Mode(Mode),
    Practice,
    Picture,
    /// The levels of the pack that was played last.
    Levels(PackFile),
    OpenPack,
    /// A page that also has a key of its own.
    Page(&'static str, Command),
}

pub(super) struct MenuPage {
    /// The puzzle that the rows are for.
    kind: PuzzleKind,
    rows: Vec<Row>,
    selected: usize,
}

impl Page for MenuPage {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let is_heading = |row: usize| matches!(self.rows[row], Row::Heading(_));
        match input {
            Input::Select(row) if row < self.rows.len() && !is_heading(row) => self.selected = row,
            Input::Command(Command::Confirm | Command::Place) => return self.choose(context),
            Input::Command(Command::Switch) => context.games.shown = self.kind.other(),
            Input::Command(command) => {
                match move_past_headings(self.selected, self.rows.len(), command, is_heading) {
                    Some(row) => self.selected = row,
                    None => return Transition::Ignored,
                }
            }
            _ => return Transition::Ignored,
        }
        Transition::Stay
    }

    fn sync(&mut self, _: Duration, context: &mut Context) -> Transition {
        if self.kind != context.games.shown {
            *self = Self::new(context);
        }
        Transition::Stay
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let menu = Menu {
            title: &format!("{} menu", context.games.shown),
            length: self.rows.len(),
            selected: self.selected,
            row: &|index| menu_row(&self.rows[index], context),
            note: &|panel| context.write_notice_or(note(&self.rows[self.selected]), panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        vec![
            KeyHint::CHOOSE,
            KeyHint::new(&[Command::Confirm], "open", 1),
            KeyHint::new(&[Command::Switch], context.games.shown.other().into(), 2),
            KeyHint::CLOSE,
            KeyHint::QUIT,
        ]
    }
}

impl MenuPage {
    /// It opens on the step that the board's panel suggests.
    pub fn new(context: &Context) -> Self {
        let mut rows = vec![Row::NewPuzzle, Row::Daily, Row::Calendar, Row::Journey, Row::Lessons];
        if context.games.shown == PuzzleKind::Slide {
            rows.extend([Row::Picture, Row::Heading("For speed")]);
            rows.extend(Mode::CHOICES[1..].iter().copied().map(Row::Mode));
            rows.push(Row::Practice);
        }
        rows.push(Row::Heading("More"));
        let playing = match &context.games.info().origin.source {
            Source::Pack { file, .. } => Some(file),
            _ => context.pack.as_ref().map(|pack| &pack.file),
        };
        rows.extend(
            playing.filter(|file| matches!(file, PackFile::Path(_))).cloned().map(Row::Levels),
        );
        rows.extend([
            Row::OpenPack,
            Row::Page("Level editor", Command::Edit),
            Row::Page("Records", Command::Records),
            Row::Page("Settings", Command::Settings),
        ]);
        let suggested = context.next_step().map(|step| match step {
            NextStep::Lessons => Row::Lessons,
            NextStep::Daily => Row::Daily,
            NextStep::Journey => Row::Journey,
        });
        let selected = rows.iter().position(|row| Some(row) == suggested.as_ref()).unwrap_or(0);
        Self { kind: context.games.shown, rows, selected }
    }

    fn choose(&self, context: &mut Context) -> Transition {
        let kind = context.games.shown;
        let page: Box<dyn Page> = match &self.rows[self.selected] {
            Row::NewPuzzle => Box::new(NewGamePage::new(None, context)),
            Row::Mode(mode) => Box::new(NewGamePage::new(Some(*mode), context)),
            Row::Calendar => Box::new(CalendarPage::new(context)),
            Row::Lessons if kind == PuzzleKind::Slide => Box::new(SlideLessonsPage::new(context)),
            Row::Lessons => Box::new(BlurLessonsPage::new(context)),
            Row::Practice => Box::new(RecordsPage::on_stages(context)),
            Row::Picture => Box::new(OpenFilePage::new(FileKind::Picture)),
            Row::OpenPack => Box::new(OpenFilePage::new(FileKind::Pack)),
            Row::Page(_, command) => {
                return super::open(*command, Scope::Menu, context)
                    .map_or(Transition::Stay, Transition::Push);
            }
            row => {
                match row {
                    Row::Daily => {
                        context.deal(Recipe::daily(kind), Some(Source::daily(context.today())))
                    }
                    Row::Journey => context.open_pack(PackFile::Journey(kind), None),
                    Row::Levels(file) => context.open_pack(file.clone(), None),
                    _ => {}
                }
                return Transition::Stay;
            }
        };
        Transition::Push(page)
    }
}

fn menu_row(row: &Row, context: &Context) -> MenuRow {
    let (kind, records) = (context.games.shown, &context.records);
    match row {
        Row::Heading(title) => MenuRow::heading(title),
        Row::NewPuzzle => MenuRow::action("New puzzle…", ""),
        Row::Daily => {
            let state = if records.has_solved_daily(kind, context.today()) {
                "✓ solved"
            } else {
                "to do"
            };
            let progress = match records.streak(kind, context.today()) {
                0 => state.into(),
                days => format!("{state}, streak {}", counted(days, "day")),
            };
            MenuRow::action("Daily puzzle", progress)
        }
        Row::Calendar => MenuRow::action("Past dailies…", ""),
        Row::Journey => {
            let (won, all) = Pack::journey(context.games.shown).stars(&context.records);
            MenuRow::action("Journey…", format!("★ {won} of {all}"))
        }
        Row::Lessons => {
            let next = match kind {
                PuzzleKind::Slide => slide::next_lesson(records).map(|index| LESSONS[index].title),
                PuzzleKind::Blur => blur::lessons::Progress::new(records)
                    .next
                    .map(|index| crate::blur::LESSONS[index].title),
            };
            MenuRow::action(
                "Lessons…",
                next.map_or("✓ all done".into(), |title| format!("next: {title}")),
            )
        }
        Row::Mode(mode) => MenuRow::action(words::capitalized(mode.word()) + "…", ""),
        Row::Practice => MenuRow::action("Practise one stage…", ""),
        Row::Picture => MenuRow::action("Picture puzzle…", ""),
        Row::Levels(_) => MenuRow::action("This pack's levels…", ""),
        Row::OpenPack => MenuRow::action("Open a pack…", ""),
        Row::Page(label, command) => {
            MenuRow::action(format!("{label}…"), context.appearance.keymap.label(*command))
        }
    }
}

fn note(row: &Row) -> &'static str {
    match row {
        Row::Heading(_) => "",
        Row::NewPuzzle => "Choose a size, and how hard it is.",
        Row::Daily => "One board a day, the same for everyone.",
        Row::Calendar => "Play a day that you missed.",
        Row::Journey => "Levels from easy to hard, with stars to win.",
        Row::Lessons => "Tiny boards that teach one idea each.",
        Row::Mode(mode) => mode.about(),
        Row::Practice => "See where you lose time, and work on it.",
        Row::Picture => "Put a picture on the tiles.",
        Row::Levels(_) | Row::OpenPack => "A pack is a file of levels that someone has made.",
        Row::Page(_, command) => command.about(),
    }
}
