//! Writing a level pack, a level at a time.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::pack::{FORMAT, VERSION};
use crate::blur::{self, InkDrop, Level};
use crate::game::{AnyBoard, PuzzleKind};
use crate::slide::{self, Solution};

#[derive(Serialize)]
struct ExportedLevel<T> {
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
    densities: Vec<&'a [Option<u32>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    solution: &'a [InkDrop],
}

pub(super) fn slide_entry(board: &slide::Board, solution: &Solution) -> Box<RawValue> {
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
    entry(&AnyBoard::Slide(board.clone()), level)
}

pub(super) fn blur_entry(
    board: &blur::Board,
    solution: &[InkDrop],
    level: Option<Level>,
) -> Box<RawValue> {
    let cells: Vec<Option<u32>> = board.cells().collect();
    let densities = cells.chunks(board.size().width).collect();
    let level = BlurLevel { drops: board.drops(), densities, level, solution };
    entry(&AnyBoard::Blur(board.clone()), level)
}

fn entry(board: &AnyBoard, rest: impl Serialize) -> Box<RawValue> {
    let (kind, size) = (board.kind(), board.size());
    let entry = ExportedLevel { id: id(board), kind, width: size.width, height: size.height, rest };
    to_raw_value(&entry).expect("an entry has only strings, numbers and lists")
}

pub(super) fn id(board: &AnyBoard) -> String {
    format!("{}-{:016x}", &board.kind().word()[..1], board.fingerprint())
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
        self.add(&slide_entry(board, solution))
    }

    pub fn add_blur(&mut self, generated: &blur::Generated) -> io::Result<()> {
        self.add(&blur_entry(&generated.board, &generated.solution, Some(generated.level)))
    }

    fn add(&mut self, entry: &RawValue) -> io::Result<()> {
        self.out.write_all(if self.is_empty { b"\n" } else { b",\n" })?;
        self.is_empty = false;
        self.out.write_all(entry.get().as_bytes())
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(b"\n]}\n")?;
        Ok(self.out)
    }
}
