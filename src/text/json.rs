//! JSON objects: finding them in a text, and reading a level, there or in a pack.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::cell_or_prose::words;
use super::decode::{Lines, MEGABYTE};
use super::error::{ReadError, TextError};
use super::json_size::{Outline, stated_size};
use super::row::{Row, agreed_size, rectangle};
use crate::Size;

/// As large as a pack may be.
const MAX_DOCUMENT: usize = 64 * MEGABYTE;
/// Bounds the memory that a list of very short items takes.
const MAX_ITEMS: usize = 1_000_000;
/// More bytes than the brackets and indents that stand before an object's first name.
const MAX_OPENING: usize = 100;
/// Room for the largest board, with a cell on each line.
const MAX_BOARD: usize = MEGABYTE;
/// A message from serde can quote a whole value, so it is cut to this.
const MAX_MESSAGE_CHARS: usize = 200;

#[derive(Debug, thiserror::Error)]
enum JsonError {
    #[error("this is not valid JSON: {0}")]
    Syntax(String),
    #[error("{0}")]
    WrongType(String),
    #[error("this JSON has no \"board\", \"tiles\", \"densities\" or \"levels\"")]
    NoBoard,
    #[error("this level is for the other puzzle")]
    OtherPuzzle,
    #[error("brackets are nested past the limit, 2 deep")]
    NestedTooDeep,
}

/// The fields of a level that say what its board is.
#[derive(Default, Deserialize)]
#[serde(expecting = "a level")]
pub(crate) struct JsonLevel<'a> {
    kind: Option<String>,
    /// The whole object, in which a size may have many names.
    #[serde(skip)]
    object: Option<&'a RawValue>,
    pub drops: Option<u32>,
    #[serde(borrow)]
    tiles: Option<&'a RawValue>,
    #[serde(borrow)]
    densities: Option<&'a RawValue>,
    #[serde(borrow, alias = "grid", alias = "start", alias = "initial", alias = "initial_state")]
    board: Option<&'a RawValue>,
    #[serde(borrow, alias = "goal_state", alias = "target")]
    goal: Option<&'a RawValue>,
}

/// A board as a level gives it.
pub(crate) enum Content {
    /// A string, in the notation of any other input.
    Text(String),
    /// An array of rows, or one flat array as a single row.
    Rows(Vec<Row>),
}

impl<'a> JsonLevel<'a> {
    /// A level is an object, or just its board.
    pub fn parse(json: &'a RawValue) -> Result<Self, ReadError> {
        if json.get().starts_with('{') {
            return Ok(Self { object: Some(json), ..parse_json(json)? });
        }
        Ok(Self { board: Some(json), ..Self::default() })
    }

    pub fn has_blur_fields(&self) -> bool {
        self.densities.is_some() || self.drops.is_some()
    }

    /// The level's own size, which must agree with any that is `asked` for, or else that one.
    pub fn size(&self, asked: Option<Size>) -> Result<Option<Size>, ReadError> {
        let own = self.object.map(|object| stated_size(object, &|| self.outline())).transpose()?;
        agreed_size(own.flatten(), asked)
    }

    pub fn slide_board(&self) -> Result<Content, ReadError> {
        self.content(self.tiles, "blur")
    }

    pub fn blur_board(&self) -> Result<Content, ReadError> {
        self.content(self.densities, "slide")
    }

    pub fn goal(&self) -> Result<Option<Content>, ReadError> {
        self.goal.map(Content::parse).transpose()
    }

    /// Whether the board is one list, which does not show its shape.
    pub fn is_flat(&self) -> bool {
        let board = self.tiles.or(self.densities).or(self.board).map_or("", RawValue::get);
        !board.contains(['/', '\\']) && board.matches('[').count() < 2
    }

    fn outline(&self) -> Outline {
        match self.tiles.or(self.densities).or(self.board).map(Content::parse) {
            Some(Ok(Content::Rows(rows))) => Outline {
                cells: rows.iter().map(Row::len).sum(),
                size: rectangle(&rows).ok().filter(|_| rows.len() > 1),
            },
            Some(Ok(Content::Text(text))) => {
                let cells = words(&text.replace(['/', '\n'], " ")).count();
                // One word has a character for each cell.
                Outline { cells: if cells == 1 { text.len() } else { cells }, size: None }
            }
            _ => Outline::default(),
        }
    }

    fn content(&self, own: Option<&RawValue>, other_kind: &str) -> Result<Content, ReadError> {
        if self.kind.as_deref() == Some(other_kind) {
            return Err(ReadError::new(JsonError::OtherPuzzle));
        }
        Content::parse(own.or(self.board).ok_or_else(|| ReadError::new(JsonError::NoBoard))?)
    }
}

impl Content {
    fn parse(json: &RawValue) -> Result<Self, ReadError> {
        if json.get().len() > MAX_BOARD {
            return Err(ReadError::new(TextError::ListTooLong));
        }
        if json.get().starts_with('"') {
            return parse_json(json).map(Self::Text);
        }
        let rows: Vec<Vec<&RawValue>> =
            parse_json(json).or_else(|_| parse_json(json).map(|flat| vec![flat]))?;
        if rows.iter().flatten().any(|cell| cell.get().starts_with('[')) {
            return Err(ReadError::new(JsonError::NestedTooDeep));
        }
        let row = |cells: &Vec<&RawValue>| Row {
            slots: cells.iter().map(|cell| cell.get().trim_matches('"').to_owned()).collect(),
            ..Row::default()
        };
        match &rows[..] {
            [] => Err(ReadError::no_board()),
            rows => Ok(Self::Rows(rows.iter().map(row).collect())),
        }
    }
}

/// Reads a part of a document. An error has no position, which would count from the part's start.
pub(crate) fn parse_json<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Result<T, ReadError> {
    serde_json::from_str(json.get())
        .map_err(|error| ReadError::new(JsonError::WrongType(message(&error))))
}

fn message(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    cause.chars().take(MAX_MESSAGE_CHARS).collect()
}

/// Says whether `text` starts an object or a list of them, and if so adds `lines` to it until its
/// brackets close. It may add a few to find out.
pub(super) fn read_document(text: &mut String, lines: &mut Lines) -> Result<bool, ReadError> {
    let is_opening = |c: char| c.is_whitespace() || "[{".contains(c);
    while text.len() < MAX_OPENING
        && text.chars().all(is_opening)
        && !text.trim().is_empty()
        && let Some(line) = lines.next()?
    {
        text.extend(["\n", &line]);
    }
    let (opening, rest) = text.split_at(text.len() - text.trim_start_matches(is_opening).len());
    let after_name = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    if !opening.trim().ends_with('{')
        || !after_name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
    {
        return Ok(false);
    }
    let (mut depth, mut in_string, mut is_escaped, mut seen) = (0, false, false, 0);
    loop {
        for byte in text[seen..].bytes() {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = in_string,
                b'"' => in_string = !in_string,
                b'[' | b'{' if !in_string => depth += 1,
                b']' | b'}' if !in_string => depth -= 1,
                _ => {}
            }
        }
        seen = text.len();
        if seen > MAX_DOCUMENT {
            return Err(ReadError::at(lines.number, TextError::ListTooLong));
        }
        match if depth > 0 && !in_string { lines.next()? } else { None } {
            Some(line) => text.extend(["\n", &line]),
            None => return Ok(true),
        }
    }
}

/// Any size that a pack gives all its levels. Then the items of a list or of a pack's `levels`, or
/// else the one value, each with its line.
pub(super) fn items(
    text: &str,
    first_line: usize,
) -> Result<(Option<Size>, impl Iterator<Item = (&RawValue, usize)>), ReadError> {
    #[derive(Deserialize)]
    struct Pack<'a> {
        #[serde(borrow, alias = "boards", alias = "puzzles")]
        levels: &'a RawValue,
    }
    let whole: &RawValue =
        serde_json::from_str(text.trim_end().trim_end_matches(',')).map_err(|error| {
            let line = first_line + error.line().saturating_sub(1);
            ReadError::at(line, JsonError::Syntax(message(&error)))
        })?;
    let is_object = whole.get().starts_with('{');
    let pack = parse_json::<Pack>(whole).ok().filter(|_| is_object);
    let size = pack.as_ref().map(|_| stated_size(whole, &Outline::default)).transpose();
    let size = size.map_err(|fault| fault.on_line(Some(first_line)))?.flatten();
    let list = pack.map_or(whole, |pack| pack.levels);
    let count = parse_json::<Vec<serde::de::IgnoredAny>>(list).map_or(1, |items| items.len());
    if count > MAX_ITEMS {
        return Err(ReadError::at(first_line, TextError::ListTooLong));
    }
    let (mut line, mut counted) = (first_line, 0);
    let items: Vec<&RawValue> = parse_json(list).unwrap_or_else(|_| vec![whole]);
    let items = items.into_iter().map(move |item| {
        let offset = item.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, offset)..offset].matches('\n').count();
        (item, line)
    });
    Ok((size, items))
}
