//! Where boards come from: an argument, a file or standard input.

use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use anyhow::anyhow;

use super::output::print_to_stderr;
pub(super) use crate::api::error_message;
use crate::terminal::files;
use crate::text::printable;
use crate::{ReadError, Size, blur, slide, text};

pub(super) struct Input {
    /// What errors call it.
    pub name: String,
    pub reader: Box<dyn Read + Send>,
    /// It is a pipe or a terminal, whose writer may wait for an answer before writing more.
    pub is_live: bool,
}

impl Input {
    /// A board, or the name of a file if it looks like one.
    pub fn argument(text: &str) -> anyhow::Result<Self> {
        let path = Path::new(text);
        let has_extension = path
            .extension()
            .and_then(|end| end.to_str())
            .is_some_and(|end| end.len() > 1 && end.chars().all(char::is_alphabetic));
        if text == "-" || path.is_file() || has_extension {
            return Self::file(Some(path));
        }
        let reader = Box::new(Cursor::new(text.to_owned()));
        Ok(Self { name: "the board".into(), reader, is_live: false })
    }

    /// No path, or `-`, is standard input.
    pub fn file(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                print_to_stderr(&format!("Type or paste the input, then press {end}."));
            }
            let is_live = !Path::new("/dev/stdin").is_file();
            return Ok(Self {
                name: "standard input".into(),
                reader: Box::new(io::stdin()),
                is_live,
            });
        };
        Ok(Self {
            name: printable(&path.to_string_lossy()).into_owned(),
            reader: Box::new(files::open(path)?),
            is_live: !path.is_file(),
        })
    }

    /// Reads with `read`, and names this input in its error.
    pub fn read<T>(
        self,
        read: impl FnOnce(Box<dyn Read + Send>) -> Result<T, ReadError>,
    ) -> anyhow::Result<T> {
        read(self.reader).map_err(|error| anyhow!(error_message(&error, &self.name)))
    }

    pub fn slide_board(self, size: Option<Size>) -> anyhow::Result<slide::Board> {
        self.read(|reader| slide::read_board(reader, size))
    }

    pub fn blur_board(self, size: Option<Size>, drops: Option<u32>) -> anyhow::Result<blur::Board> {
        self.read(|reader| text::only(blur::Boards::new(reader, blur::ReadOptions { size, drops })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_advise_on_flags() {
        let slide = |text, size| Input::argument(text).unwrap().slide_board(size).unwrap_err();
        let blur =
            |text, drops| Input::argument(text).unwrap().blur_board(None, drops).unwrap_err();
        for (error, ending) in [
            (slide("1 2 3 4 5 0", None), "split its rows with /, or give --size"),
            (slide("1 2 3/4 5 0", Some(Size::new(2, 3))), "a 3x2 board, and --size says 2x3"),
            (blur("0 1 0/1 1 1/0 1 0", None), "put it on a line above, or give --drops"),
            (blur("2/0 1 0/1 1 1/0 1 0", Some(1)), "has 2 drops, and --drops says 1"),
        ] {
            let message = error.to_string();
            assert!(message.starts_with("the board, line 1: "), "{message}");
            assert!(message.ends_with(ending), "{message}");
        }
    }
}
