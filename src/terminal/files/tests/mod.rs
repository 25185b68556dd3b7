//! What the tests of stored files share.

mod history;
mod pack_editing;
mod packs;
mod pictures;
mod released;
mod rewrites;
mod saves;
mod settings;

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::save_file::SaveFile;
use super::settings_file::SettingsFile;
use super::*;
use crate::game::{
    AnyBoard, GameRecord, Games, NewPuzzle, PackFile, PuzzleKind, SavedGame, SlideGame, Solvers,
    Source,
};
use crate::slide::Move;
use crate::store::*;

fn played(id: u64) -> (GameRecord, SavedGame) {
    let board = AnyBoard::read(PuzzleKind::Slide, "1 2 3/4 0 6/7 5 8").unwrap();
    let mut game = SlideGame::new(id, NewPuzzle::given(board, Source::Supplied)).unwrap();
    game.play(Move::Up);
    let at = "2026-06-01T00:00:00Z".parse().unwrap();
    (GameRecord::new(&game.info, &game.save(), at), game.save())
}

fn record(history: &mut History, id: u64) -> Result<(), StoreError> {
    let (summary, game) = played(id);
    history.add(HistoryLine::game(&summary, &game));
    history.flush()
}

fn games(save: &Save) -> Games {
    Games::load(&save.games, &save.replaced, save.screen, 1, &Solvers::default())
}

fn ids(home: &Home) -> Vec<u64> {
    History::new(home).load().0.games.iter().map(|game| game.id).collect()
}

/// A home in a folder that does not exist yet.
fn home() -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path().join("not/made"));
    (folder, home)
}

fn home_with(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, Home) {
    let (folder, home) = home();
    fs::create_dir_all(&home.data).and_then(|()| fs::write(home.data.join(name), bytes)).unwrap();
    (folder, home)
}

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/v1").join(name))
        .unwrap()
}
