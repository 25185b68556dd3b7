//! Slide on the terminal.

mod board;
mod editor;
mod review;
pub(super) mod screen;
mod stages;
pub(super) mod thumbnail;

use ratatui::layout::Rect;

use super::context::{
    Context, EditorTools, MenuEntry, Page, PuzzleUi, RecordsTab, Screen, Transition,
};
use super::keys::Scope;
use super::pages::{FileKind, NewGamePage, OpenFilePage, RecordsPage};
use super::widgets::{DrawContext, Panel, figures};
use crate::game::coaches::slide::Timeline;
use crate::game::puzzles::slide::{Mode, Slide, SlideRecipe};
use crate::game::{AnyBoard, Game, NewPuzzle, SavedGame, Source, clock_text};
use crate::slide::{self, Moves};
use crate::store::Arrows;
use crate::tui::slide::board::SlideBoard;
use crate::tui::slide::board::TileOptions;
use crate::tui::slide::thumbnail::goal_lines;

pub(super) struct SlideUi;

impl PuzzleUi for SlideUi {
    fn scope(&self) -> Scope {
        Scope::Slide
    }

    fn screen(&self) -> Box<dyn Screen> {
        Box::new(screen::SlideScreen::default())
    }

    fn review(&self, game: &SavedGame, _: bool, context: &mut Context) -> Option<Box<dyn Page>> {
        Some(Box::new(review::SlideReviewPage::new(Game::load(game)?.0, context)))
    }

    fn reviews_unplayed_board(&self) -> bool {
        false
    }

    fn editor_tools(&self) -> Box<dyn EditorTools> {
        Box::new(editor::SlideTools::default())
    }

    fn draw_board(&self, frame: &mut DrawContext, area: Rect, board: &AnyBoard, context: &Context) {
        if let Some(board) = board.of::<Slide>() {
            SlideBoard::new(board, TileOptions::new(&context.appearance)).draw_alone(frame, area);
        }
    }

    fn write_rules(&self, panel: &mut Panel, context: &Context) {
        let effect = match context.appearance.settings.arrows {
            Arrows::Tile => "slides a tile that way, into the gap",
            Arrows::Gap => "moves the gap",
        };
        panel.plain(&format!(
            "An arrow {effect}. You can also click a tile. Make the board look like this:"
        ));
        panel.gap();
        let size = context.games.of::<Slide>().position().board().size();
        let goal = goal_lines(panel, size, &TileOptions::new(&context.appearance));
        panel.lines.extend(goal);
    }

    fn terms(&self) -> [&'static str; 2] {
        [
            "Par is the fewest moves that solve the board. ≤ means the fewest found.",
            "Stars are for levels: one for finishing, two with no help and within the moves that the level states, three for par.",
        ]
    }

    fn menu_entries(&self) -> Vec<MenuEntry> {
        let recipe = |mode, context: &Context| {
            SlideRecipe::in_mode(mode, context.games.of::<Slide>().info.board.size()).into()
        };
        let mut entries = vec![
            MenuEntry::new("Picture puzzle…", "Put a picture on the tiles.", |_| {
                Ok(Transition::push(OpenFilePage::new(FileKind::Picture)))
            }),
            MenuEntry::heading("For speed"),
        ];
        entries.extend(Mode::CHOICES[1..].iter().map(|&mode| {
            MenuEntry::new(figures::capitalized(mode.word()) + "…", mode.about(), move |context| {
                Ok(Transition::push(NewGamePage::new(recipe(mode, context))))
            })
        }));
        entries.push(MenuEntry::new(
            "Practise one stage…",
            "See where you lose time, and work on it.",
            move |context| {
                Ok(Transition::push(RecordsPage::on_own_tab(
                    recipe(Mode::Standard, context),
                    context,
                )))
            },
        ));
        entries
    }

    fn records_tab(&self) -> Option<Box<dyn RecordsTab>> {
        Some(Box::new(stages::StageTable::default()))
    }

    /// Pasting these lines into the game opens their review.
    fn solve_lines(&self, game: &SavedGame) -> Vec<String> {
        // The moves of a blindfold try would give its board away.
        let game = Game::<Slide>::load(game).filter(|(game, _)| !game.position().is_hidden());
        let boards = game.iter().flat_map(|(game, _)| Timeline::all(game));
        boards
            .filter(|board| !board.moves.is_empty())
            .flat_map(|board| {
                [
                    format!("Board: {}", board.start),
                    format!("Moves: {}", Moves::from(board.moves.clone())),
                    format!("Time: {}", clock_text(board.time_at(board.moves.len()), true)),
                ]
            })
            .collect()
    }

    fn read_game(&self, text: &str) -> Option<anyhow::Result<SavedGame>> {
        let (start, Some(moves)) = slide::read_played(text).ok()? else { return None };
        let replay = || {
            let board = AnyBoard::from(start.clone());
            board.check_playable()?;
            start.after(&moves)?;
            let game = Game::<Slide>::new(0, NewPuzzle::given(board, Source::Supplied));
            let mut game = game.expect("the board is playable");
            for &played in moves.iter() {
                game.play(played);
            }
            Ok(game.save())
        };
        Some(replay())
    }
}
