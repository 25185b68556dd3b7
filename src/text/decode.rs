//! Bytes to lines, whatever the encoding and the line ends.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;

/// Room for a JSON array of 100,000 boards on one line.
pub(super) const MAX_LINE: usize = 8 << 20;

type Source<'a> = Box<dyn Read + Send + 'a>;

/// Drops a byte-order mark, and turns UTF-16 into UTF-8.
fn transcode<'a>(input: impl Read + Send + 'a) -> io::Result<Source<'a>> {
    let mut input = BufReader::new(input);
    // UTF-16 without its mark shows itself by the zero half of its first character.
    let mark: &[u8] = match input.fill_buf()? {
        [1..=255, 0, ..] => b"\xff\xfe",
        [0, 1..=255, ..] => b"\xfe\xff",
        [128..=255, ..] => b"",
        _ => return Ok(Box::new(input)),
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(decoder.utf8_passthru(true).strip_bom(true).build(mark.chain(input))))
}

/// What is not UTF-8 was most likely saved in a Western code page.
fn to_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect())
}

/// A whole file as text, or an error if it holds more than `limit` bytes.
pub(crate) fn decode_all(input: impl Read + Send, limit: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    transcode(input)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::other(format!("it is larger than the limit, {} MB", limit >> 20)));
    }
    Ok(to_text(bytes))
}

pub(super) struct Lines<'a> {
    /// Nothing is read before the first line is asked for, as reading may block.
    unopened: Option<Source<'a>>,
    input: BufReader<Source<'a>>,
    /// The line last read, from 1.
    pub number: usize,
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        Self {
            unopened: Some(Box::new(input)),
            input: BufReader::with_capacity(0, Box::new(io::empty())),
            number: 0,
            after_return: false,
        }
    }

    /// Whether more text has arrived already.
    pub fn has_more(&self) -> bool {
        !self.input.buffer().trim_ascii().is_empty()
    }

    pub fn next(&mut self) -> Result<Option<String>, ReadError> {
        if let Some(input) = self.unopened.take() {
            self.input = BufReader::new(transcode(input).map_err(ReadError::whole)?);
        }
        self.number += 1;
        let mut line = Vec::new();
        loop {
            let bytes = match self.input.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then(|| to_text(line))),
                Ok(bytes) => bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(ReadError::at(self.number, error)),
            };
            if std::mem::take(&mut self.after_return) && bytes[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let (length, ending) = (end.unwrap_or(bytes.len()), end.map(|end| bytes[end]));
            line.extend_from_slice(&bytes[..length]);
            self.input.consume(length + usize::from(end.is_some()));
            if line.len() > MAX_LINE {
                let cause = format!("the line is longer than the limit, {} MB", MAX_LINE >> 20);
                return Err(ReadError::at(self.number, cause));
            }
            match ending {
                Some(0) => {
                    let cause = "this is not plain text; save a spreadsheet as CSV";
                    return Err(ReadError::at(self.number, cause));
                }
                Some(ending) => {
                    self.after_return = ending == b'\r';
                    return Ok(Some(to_text(line)));
                }
                None => {}
            }
        }
    }
}
