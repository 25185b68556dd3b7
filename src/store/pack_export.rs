//! Writing a level pack, a level at a time.

use std::io::{self, Write};

use serde::Serialize;

use super::pack::{FORMAT, VERSION};
use crate::blur::{self, InkDrop, Level};
use crate::game::{AnyBoard, PuzzleKind};
use crate::slide::{self, Solution};

#[derive(Serialize)]
struct Entry<T> {
    id: String,
    kind: PuzzleKind,
    width: usize,
    height: usize,
    #[serde(flatten)]
    rest: T,
}

#[derive(Serialize)]
struct SlideLevel<'a> {
    tiles: &'a [u16],
    par: usize,
    optimal: bool,
    solution: String,
    steps: Vec<SlideStep>,
}

#[derive(Serialize)]
struct SlideStep {
    index: usize,
    direction: String,
}

#[derive(Serialize)]
struct BlurLevel<'a> {
    drops: u32,
    densities: Vec<&'a [u32]>,
    level: Level,
    solution: &'a [InkDrop],
}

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

    pub fn add_slide(&mut self, board: &slide::Board, solution: &Solution) -> io::Result<()> {
        let mut position = board.clone();
        let steps = solution.moves.iter().map(|&direction| {
            position.slide(direction);
            SlideStep { index: position.gap(), direction: direction.to_string() }
        });
        let level = SlideLevel {
            tiles: board.tiles(),
            par: solution.moves.len(),
            optimal: solution.is_optimal(),
            solution: solution.moves.to_string(),
            steps: steps.collect(),
        };
        self.add(&AnyBoard::Slide(board.clone()), level)
    }

    pub fn add_blur(&mut self, generated: &blur::Generated) -> io::Result<()> {
        let level = BlurLevel {
            drops: generated.board.drops(),
            densities: generated.board.densities().chunks(generated.board.size().width).collect(),
            level: generated.level,
            solution: &generated.solution,
        };
        self.add(&AnyBoard::Blur(generated.board.clone()), level)
    }

    fn add(&mut self, board: &AnyBoard, rest: impl Serialize) -> io::Result<()> {
        let (kind, size) = (board.kind(), board.size());
        let id = format!("{}-{:016x}", &kind.word()[..1], board.fingerprint());
        self.out.write_all(if self.is_empty { b"\n" } else { b",\n" })?;
        self.is_empty = false;
        let entry = Entry { id, kind, width: size.width, height: size.height, rest };
        Ok(serde_json::to_writer(&mut self.out, &entry)?)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(b"\n]}\n")?;
        Ok(self.out)
    }
}
