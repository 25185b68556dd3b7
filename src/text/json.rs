//! Boards and answers inside JSON objects: packs, and what the commands print.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::error::{Cause, ReadError};

/// The fields that hold a board, best first.
const BOARD_FIELDS: [&str; 8] =
    ["tiles", "densities", "board", "grid", "start", "initial", "state", "puzzle"];
/// The fields that hold a list of boards or of drops.
const LIST_FIELDS: [&str; 4] = ["levels", "boards", "puzzles", "drops"];
const PUZZLES: [&str; 2] = ["slide", "blur"];
/// A pack, its levels, a level, and one to spare.
const MAX_DEPTH: usize = 4;

type Object<'a> = HashMap<String, &'a RawValue>;

/// The lines of one JSON value, gathered until its brackets close.
#[derive(Default)]
pub(super) struct Document {
    text: String,
    depth: isize,
    in_string: bool,
    is_escaped: bool,
}

/// Whether text starts an object or a list of them. `None` if it is too soon to say.
pub(super) fn starts_object(text: &str) -> Option<bool> {
    let rest = text.trim_start_matches(|c: char| c.is_whitespace() || "[{\u{feff}".contains(c));
    let opening = text[..text.len() - rest.len()].trim();
    if rest.is_empty() && !opening.is_empty() {
        return None;
    }
    let name = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    Some(opening.ends_with('{') && name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':')))
}

impl Document {
    pub const MAX_BYTES: usize = 64 << 20;

    /// Adds a line, and says whether the value is complete.
    pub fn push(&mut self, line: &str) -> Result<bool, Cause> {
        for c in line.chars() {
            match c {
                _ if self.is_escaped => self.is_escaped = false,
                '\\' => self.is_escaped = self.in_string,
                '"' => self.in_string = !self.in_string,
                '[' | '{' if !self.in_string => self.depth += 1,
                ']' | '}' if !self.in_string => self.depth -= 1,
                _ => {}
            }
        }
        self.text.extend([line.trim_start_matches('\u{feff}'), "\n"]);
        if self.text.len() > Self::MAX_BYTES {
            return Err(Cause::ListTooLong);
        }
        Ok(self.depth <= 0 || self.in_string)
    }

    /// Each board or drop as lines of plain text, with the line where it stands.
    pub fn items(
        &self,
        first_line: usize,
        puzzle: &str,
    ) -> Vec<(usize, Result<String, ReadError>)> {
        let text = self.text.trim_end().trim_end_matches(',');
        let mut found = Vec::new();
        match serde_json::from_str(text) {
            Ok(value) => collect(value, 0, puzzle, &mut found),
            Err(error) => {
                let line = first_line + error.line().saturating_sub(1);
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default().to_owned();
                return vec![(line, Err(ReadError::at(line, Cause::BadJson(cause))))];
            }
        }
        let (mut line, mut counted) = (first_line, 0);
        let place = |(value, item): (&RawValue, Result<String, Cause>)| {
            let offset = value.get().as_ptr().addr() - text.as_ptr().addr();
            line += text[std::mem::replace(&mut counted, offset)..offset].matches('\n').count();
            (line, item.map_err(|cause| ReadError::at(line, cause)))
        };
        found.into_iter().map(place).collect()
    }
}

fn collect<'a>(
    value: &'a RawValue,
    depth: usize,
    puzzle: &str,
    found: &mut Vec<(&'a RawValue, Result<String, Cause>)>,
) {
    let object = serde_json::from_str::<Object>(value.get()).ok();
    let list = match &object {
        _ if depth == MAX_DEPTH => None,
        None => Some(value).filter(|_| depth == 0),
        Some(object) if board_of(object).is_some() => None,
        Some(object) => LIST_FIELDS.iter().find_map(|&name| object.get(name).copied()),
    };
    if let Some(Ok(items)) = list.map(|list| serde_json::from_str::<Vec<&RawValue>>(list.get())) {
        for item in items {
            collect(item, depth + 1, puzzle, found);
        }
    } else {
        found.push((
            value,
            object.map_or_else(|| Ok(text_of(value)), |object| item_of(&object, puzzle)),
        ));
    }
}

fn board_of<'a>(object: &Object<'a>) -> Option<&'a RawValue> {
    let fields = BOARD_FIELDS.iter().filter_map(|&name| object.get(name).copied());
    fields
        .into_iter()
        .find(|value| value.get().starts_with(['[', '"']) && value.get().contains(char::is_numeric))
}

fn item_of(object: &Object, puzzle: &str) -> Result<String, Cause> {
    let field = |name: &str| object.get(name).map(|value| value.get());
    if let (Some(x), Some(y), Some(size)) = (field("x"), field("y"), field("size")) {
        return Ok(format!("{x} {y} {size}"));
    }
    let kind = object.get("kind").map(|kind| text_of(kind));
    if let Some(kind) = kind.filter(|kind| kind != puzzle && PUZZLES.contains(&&**kind)) {
        return Err(Cause::OtherPuzzle(kind));
    }
    let board = board_of(object).ok_or(Cause::NoBoardInObject)?;
    let side = |name| field(name).and_then(|side| side.parse::<usize>().ok());
    let mut rows = text_of(board);
    if let (Some(width @ 1..), Some(height)) = (side("width"), side("height"))
        && let Ok(cells) = serde_json::from_str::<Vec<Option<f64>>>(board.get())
    {
        if cells.len() != width.saturating_mul(height) {
            return Err(Cause::NotOfItsSize {
                found: cells.len(),
                size: crate::Size::new(width, height),
            });
        }
        rows = serde_json::to_string(&Vec::from_iter(cells.chunks(width))).unwrap_or_default();
    }
    let drops = field("drops").filter(|drops| !drops.starts_with('['));
    Ok(format!("{}\n{rows}", drops.unwrap_or_default()))
}

/// A string's contents, or an array as it is written.
fn text_of(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}
