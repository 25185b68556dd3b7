//! Where boards come from: an argument, a file or standard input.

use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use anyhow::anyhow;

use super::output::complain;
use crate::{ReadError, Size, blur, slide, store, text};

pub(super) struct Input {
    /// What errors call it.
    pub name: String,
    pub reader: Box<dyn Read + Send>,
}

impl Input {
    /// A board, or what is plainly the name of a file.
    pub fn argument(text: &str) -> anyhow::Result<Self> {
        let path = Path::new(text);
        let has_extension = path
            .extension()
            .and_then(|end| end.to_str())
            .is_some_and(|end| end.len() > 1 && end.chars().all(char::is_alphabetic));
        if text == "-" || path.is_file() || has_extension {
            return Self::file(Some(path));
        }
        Ok(Self { name: "the board".into(), reader: Box::new(Cursor::new(text.to_owned())) })
    }

    /// No path, or `-`, is standard input.
    pub fn file(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                complain(&format!("Type or paste the input, then press {end}."));
            }
            return Ok(Self { name: "standard input".into(), reader: Box::new(io::stdin()) });
        };
        Ok(Self { name: store::name_of(path), reader: Box::new(store::open(path)?) })
    }

    /// Reads with `read`, and names this input in its error.
    pub fn read<T>(
        self,
        read: impl FnOnce(Box<dyn Read + Send>) -> Result<T, ReadError>,
    ) -> anyhow::Result<T> {
        read(self.reader).map_err(|error| anyhow!(error.in_source(&self.name)))
    }

    pub fn slide_board(self, size: Option<Size>) -> anyhow::Result<slide::Board> {
        self.read(|reader| text::only(slide::Boards::new(reader, size)))
    }

    pub fn blur_board(self, size: Option<Size>, drops: Option<u32>) -> anyhow::Result<blur::Board> {
        self.read(|reader| text::only(blur::Boards::new(reader, size, drops)))
    }
}
