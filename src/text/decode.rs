//! Bytes to lines, whatever the line ends.
//!
//! A byte-order mark chooses the encoding. Without one the bytes are UTF-8, and any that are not
//! valid become U+FFFD.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Cause, ReadError};

/// Room for a JSON array of 100,000 boards on one line.
pub(super) const MAX_LINE: usize = 8 * MEGABYTE;
const MEGABYTE: usize = 1 << 20;

fn decode(input: impl Read + Send) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(input)
}

/// NULs are dropped, so ASCII that was saved as UTF-16 reads even with no byte-order mark.
fn to_text(mut bytes: Vec<u8>) -> String {
    bytes.retain(|&byte| byte != 0);
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// A whole file as text, or an error if it holds more than `limit` bytes.
pub(crate) fn decode_all(input: impl Read + Send, limit: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    decode(input).take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let megabytes = limit / MEGABYTE;
        return Err(io::Error::other(format!("it is larger than the limit, {megabytes} MB")));
    }
    Ok(to_text(bytes))
}

/// The lines of an input, ended by LF, CR or CR LF.
pub(super) struct Lines<'a> {
    input: BufReader<Box<dyn Read + Send + 'a>>,
    /// The line last read, from 1.
    pub number: usize,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        Self { input: BufReader::new(Box::new(decode(input))), number: 0, after_return: false }
    }

    /// Whether more text has arrived already.
    pub fn has_more(&self) -> bool {
        self.input.buffer().iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace())
    }

    pub fn next(&mut self) -> Result<Option<String>, ReadError> {
        self.number += 1;
        loop {
            let (bytes, ending) =
                self.read_to_line_end().map_err(|cause| ReadError::at(self.number, cause))?;
            let line = to_text(bytes);
            let after_return = std::mem::replace(&mut self.after_return, ending == Some(b'\r'));
            match ending {
                Some(b'\n') if after_return && line.is_empty() => {}
                None if line.is_empty() => return Ok(None),
                _ => return Ok(Some(line)),
            }
        }
    }

    /// The bytes before the next CR or LF, and that byte unless the input ended first.
    fn read_to_line_end(&mut self) -> Result<(Vec<u8>, Option<u8>), Cause> {
        let mut line = Vec::new();
        loop {
            let bytes = match self.input.fill_buf() {
                Ok([]) => return Ok((line, None)),
                Ok(bytes) => bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(Cause::Io(error.to_string())),
            };
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let ending = end.map(|end| bytes[end]);
            let part = &bytes[..end.unwrap_or(bytes.len())];
            // Binary files, such as spreadsheets, have runs of NULs. One error is enough for them.
            if part.windows(2).any(|pair| pair == [0, 0]) {
                return Err(Cause::NotText);
            }
            line.extend_from_slice(part);
            let used = part.len() + usize::from(ending.is_some());
            self.input.consume(used);
            if line.len() > MAX_LINE {
                return Err(Cause::LineTooLong { megabytes: MAX_LINE / MEGABYTE });
            }
            if ending.is_some() {
                return Ok((line, ending));
            }
        }
    }
}
