//! Slide on the terminal.

mod board;
mod editor;
mod review;
pub(super) mod screen;
mod stages;
pub(super) mod thumbnail;

use ratatui::layout::Rect;

use super::context::{
    Context, EditorTools, KeyRow, MenuEntry, Page, PuzzleUi, RecordsTab, Screen, Transition,
};
use super::keys::Command;
use super::pages::{NewGamePage, RecordsPage};
use super::widgets::{DrawContext, Panel, figures};
use crate::Budget;
use crate::game::coaches::slide::{Timeline, grades};
use crate::game::puzzles::slide::{Mode, Slide, SlideRecipe};
use crate::game::sharing::Grade;
use crate::game::sharing::replay_link::{self, Solve};
use crate::game::{AnyBoard, Game, NewPuzzle, SavedGame, Source};
use crate::slide;
use crate::store::Arrows;
use crate::tui::slide::board::SlideBoard;
use crate::tui::slide::board::TileOptions;
use crate::tui::slide::thumbnail::goal_lines;

pub(super) struct SlideUi;

impl PuzzleUi for SlideUi {
    fn screen(&self) -> Box<dyn Screen> {
        Box::new(screen::SlideScreen::default())
    }

    fn review(&self, games: &[SavedGame], _: bool, context: &mut Context) -> Option<Box<dyn Page>> {
        let games = games.iter().map(|game| Some(Game::load(game)?.0)).collect::<Option<_>>()?;
        Some(Box::new(review::SlideReviewPage::new(games, context)))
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
        panel.gap();
        panel.plain("Par is the fewest moves that solve the board. ≤ means the fewest found.");
        panel.gap();
        panel.plain("A game with help, such as a hint, is assisted and sets no record.");
        panel.gap();
        panel.plain("To play a board of your own, paste it.");
    }

    fn keys(&self) -> &'static [KeyRow] {
        &[
            (Command::ARROWS, "Slide a tile"),
            (Command::FAR_ARROWS, "Slide a whole line"),
            (&[Command::Act], "The next board"),
            (&[Command::More, Command::Less], "A larger or smaller board"),
            (&[Command::View], "In a hint, the other way; on a picture, the numbers"),
        ]
    }

    fn speed_entries(&self) -> Vec<MenuEntry> {
        let recipe = |mode, context: &Context| {
            SlideRecipe::in_mode(mode, context.games.of::<Slide>().info.board.size()).into()
        };
        let modes = Mode::CHOICES[1..].iter().map(|&mode| {
            MenuEntry::new(figures::capitalized(mode.word()), mode.about(), move |context| {
                Ok(Transition::push(NewGamePage::new(recipe(mode, context), context)))
            })
        });
        let about = "See where you lose time, and work on it.";
        let practice = MenuEntry::new("Practise one stage", about, move |context| {
            Ok(Transition::push(RecordsPage::on_own_tab(recipe(Mode::Standard, context), context)))
        });
        modes.chain([practice]).collect()
    }

    fn has_pictures(&self) -> bool {
        true
    }

    fn records_tab(&self) -> Option<Box<dyn RecordsTab>> {
        Some(Box::new(stages::StageTable::default()))
    }

    fn grades(&self, game: &SavedGame, budget: &Budget) -> Vec<Grade> {
        Game::load(game).map(|(game, _)| grades(&game, budget)).unwrap_or_default()
    }

    fn replay_links(&self, game: &SavedGame) -> Vec<String> {
        let boards = Game::load(game).map(|(game, _)| Timeline::all(&game)).unwrap_or_default();
        boards.iter().map(|board| board.to_solve().link()).collect()
    }

    fn read_games(&self, text: &str) -> Option<anyhow::Result<Vec<SavedGame>>> {
        let solves = replay_link::read(text).map(|solves| Ok(solves?)).or_else(|| {
            let (start, moves) = slide::read_played(text).ok()?;
            moves.map(|moves| anyhow::Ok(vec![Solve { start, moves, times: None }]))
        })?;
        Some(solves.and_then(|solves| solves.iter().map(game_of).collect()))
    }
}

/// A solve from elsewhere, which sets no record.
fn game_of(Solve { start, moves, times }: &Solve) -> anyhow::Result<SavedGame> {
    let board = AnyBoard::from(start.clone());
    board.check_playable()?;
    start.after(moves)?;
    let game = Game::<Slide>::new(SavedGame::IMPORTED, NewPuzzle::given(board, Source::Supplied));
    let mut game = game.expect("the board is playable");
    for (index, &played) in moves.iter().enumerate() {
        game.play_at(played, times.as_ref().map(|times| times[index]).unwrap_or_default());
    }
    Ok(game.save())
}
