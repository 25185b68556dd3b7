//! Writing a level pack, a level at a time.

use std::io::{self, Write};

use serde_json::value::RawValue;

use super::pack::{FORMAT, VERSION};

pub(crate) struct PackWriter<W> {
    out: W,
    is_empty: bool,
}

impl<W: Write> PackWriter<W> {
    pub fn new(mut out: W, name: &str) -> io::Result<Self> {
        let name = serde_json::to_string(name)?;
        write!(out, r#"{{"format":"{FORMAT}","version":{VERSION},"name":{name},"levels":["#)?;
        Ok(Self { out, is_empty: true })
    }

    pub fn add(&mut self, level: &RawValue) -> io::Result<()> {
        self.out.write_all(if self.is_empty { b"\n" } else { b",\n" })?;
        self.is_empty = false;
        self.out.write_all(level.get().as_bytes())
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(b"\n]}\n")?;
        Ok(self.out)
    }
}
