//! Opening whatever the player types or pastes: a file, a board or a game.

use std::path::Path;

use anyhow::{Context as _, bail};
use image::ImageFormat;
use jiff::Timestamp;

use super::{Context, Loaded, MAX_PASTE_BYTES, PuzzleUi, Transition};
use crate::game::sharing::challenge;
use crate::game::{AnyBoard, NewPuzzle, PuzzleKind, Solvers, Source};
use crate::store::{self, Pack, PackDocument, browse};
use crate::text;
use crate::tui::style::Picture;

/// What a job needs to read a text.
#[derive(Clone, Copy)]
struct Reader<'a> {
    solvers: &'a Solvers,
    now: Timestamp,
    shown: PuzzleKind,
    ui: fn(PuzzleKind) -> &'static dyn PuzzleUi,
}

impl Context {
    fn load_with_reader(
        &mut self,
        is_quick: bool,
        read: impl FnOnce(Reader) -> anyhow::Result<Loaded> + Send + 'static,
    ) -> Transition {
        let (now, shown, ui) = (self.wall_clock(), self.games.shown, self.ui);
        self.load(is_quick, move |task| read(Reader { solvers: task.solvers, now, shown, ui }))
    }

    pub fn open_pasted(&mut self, text: String) -> Transition {
        self.load_with_reader(true, move |reader| {
            reader.read_text(&text).context("the paste cannot be opened")
        })
    }

    /// Opens the file with this name, or else the text itself. Any other name starts a pack.
    pub fn open_typed(&mut self, text: String) -> Transition {
        self.load_with_reader(false, move |reader| {
            let path = browse::file_or_pack(&text);
            if path.exists() {
                return reader.read_file(&path);
            }
            match reader.read_text(&text) {
                Err(_) if text.contains("://") && reader.read_game(&text).is_none() => {
                    bail!("this link is cut short, or is no replay link")
                }
                Err(_) if is_picture(Path::new(&text)) => read_picture(&text).map(Loaded::Picture),
                Err(_) if !is_numbers(&text) && reader.read_game(&text).is_none() => {
                    let (document, stamp) = PackDocument::open(&path)?;
                    Ok(Loaded::NewPack(document, stamp))
                }
                read => read,
            }
        })
    }
}

impl Reader<'_> {
    fn read_file(self, path: &Path) -> anyhow::Result<Loaded> {
        if is_picture(path) {
            return Ok(Loaded::Picture(Picture::open(path)?));
        }
        match Pack::open(path) {
            Err(_) if !browse::is_json(path) => {
                let text = text::decode_all(store::open(path)?, MAX_PASTE_BYTES);
                let loaded = text.map_err(Into::into).and_then(|text| self.read_text(&text));
                loaded.context(store::name_of(path))
            }
            pack => Ok(Loaded::Pack(pack?, None)),
        }
    }

    /// A board of any puzzle, or a game that was played on one.
    fn read_text(self, text: &str) -> anyhow::Result<Loaded> {
        self.read_game(text).unwrap_or_else(|| {
            let board = AnyBoard::read_any(self.shown, text)?;
            board.check_playable()?;
            Ok(Loaded::Puzzle(NewPuzzle::given(board, Source::Supplied)))
        })
    }

    /// `None` if the text makes no claim to be a game.
    fn read_game(self, text: &str) -> Option<anyhow::Result<Loaded>> {
        if let Some(code) = challenge::find(text) {
            let puzzle = challenge::accept(&code, self.now, self.solvers);
            return Some(puzzle.map(Loaded::Puzzle).map_err(Into::into));
        }
        let games = PuzzleKind::ALL.iter().find_map(|&kind| (self.ui)(kind).read_games(text))?;
        Some(games.map(Loaded::Review))
    }
}

fn is_picture(path: &Path) -> bool {
    ImageFormat::from_path(path).is_ok()
}

/// Whether a text has numbers and no words, as a board has.
pub(crate) fn is_numbers(text: &str) -> bool {
    let mut runs = text.split(|c: char| !c.is_alphabetic());
    text.contains(char::is_numeric) && runs.all(|letters| letters.len() <= 1)
}

/// An empty path is the built-in picture.
pub(crate) fn read_picture(path: &str) -> anyhow::Result<Picture> {
    Ok(if path.is_empty() {
        Picture::built_in()
    } else {
        Picture::open(&browse::expand_home(path))?
    })
}
