//! Bytes to lines. A byte-order mark chooses the encoding, and without one it is UTF-8.

use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{ReadError, TextError};

pub(super) const MEGABYTE: usize = 1 << 20;
/// Room for a JSON array of 100,000 boards on one line.
const MAX_LINE: usize = 8 * MEGABYTE;

fn decode(input: impl Read + Send) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(input)
}

/// A whole file as text, or an error if it holds more than `limit` bytes.
pub(crate) fn decode_all(input: impl Read + Send, limit: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    decode(input).take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let megabytes = limit / MEGABYTE;
        return Err(io::Error::other(format!("it is larger than the limit, {megabytes} MB")));
    }
    Ok(into_text(bytes))
}

/// Valid text is not copied, as a pack can be large.
fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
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

    pub fn next(&mut self) -> Result<Option<String>, ReadError> {
        self.number += 1;
        let mut line = Vec::new();
        for byte in self.input.by_ref().bytes() {
            let byte = byte.map_err(|error| ReadError::at(self.number, error))?;
            let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
            match byte {
                b'\n' if after_return => {}
                b'\n' | b'\r' => return Ok(Some(into_text(line))),
                0 => return Err(ReadError::at(self.number, TextError::NotText)),
                _ if line.len() == MAX_LINE => {
                    return Err(ReadError::at(
                        self.number,
                        TextError::LineTooLong(MAX_LINE / MEGABYTE),
                    ));
                }
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then(|| into_text(line)))
    }
}
