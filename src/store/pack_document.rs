//! A pack that is being edited. Whatever the editor does not change is written back as it was read.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::pack::{FORMAT, VERSION, name_from_path, pack_file};
use super::pack_export::{blur_entry, id, slide_entry};
use super::{FileStamp, Pack, PackLevel, StoreError, disk};
use crate::game::editor::{LevelKey, SolvedBoard};
use crate::game::{AnyBoard, PackFile};
use crate::text;

/// Every field that describes a level's board or its solution.
const BOARD_FIELDS: [&str; 12] = [
    "kind",
    "width",
    "height",
    "board",
    "tiles",
    "par",
    "optimal",
    "solution",
    "steps",
    "drops",
    "densities",
    "level",
];

/// A JSON object with its fields in their order, and their values as they were written.
type Object = IndexMap<String, Box<RawValue>>;

/// A copy shares its levels with the original, so undo can keep many.
#[derive(Clone, Debug)]
pub(crate) struct PackDocument {
    path: PathBuf,
    name: String,
    /// It has a place for `levels`, which is filled when the pack is written.
    fields: Object,
    entries: Vec<Arc<DocumentLevel>>,
}

#[derive(Debug)]
struct DocumentLevel {
    key: LevelKey,
    json: Box<RawValue>,
    level: PackLevel,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum SaveError {
    /// Another program has changed the file, so it was left alone.
    Changed,
    Failed(StoreError),
}

impl PackDocument {
    /// A file that is missing or blank is a new pack. Any other must be a valid one.
    pub fn open(path: &Path) -> Result<(Self, FileStamp), StoreError> {
        let bytes = read(path).map_err(|error| StoreError::with(path, error))?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if bytes.is_none() && folder.is_some_and(|folder| !folder.is_dir()) {
            return Err(StoreError::with(path, "its folder does not exist"));
        }
        let document = Self::parse(path, bytes.as_deref().unwrap_or_default());
        Ok((
            document.map_err(|cause| StoreError::with(path, cause))?,
            FileStamp::of(bytes.as_deref()),
        ))
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let text = text::decode_all(bytes, Pack::MAX_BYTES).map_err(|error| error.to_string())?;
        if text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(bytes).is_err() {
            return Err("saving would lose some of its letters; store it as UTF-8 first".into());
        }
        let text = if text.trim().is_empty() { "[]" } else { &text };
        let (pack, json) = Pack::parse_with_json(text, pack_file(path))?;
        // A bare list of levels has no fields.
        let fields = serde_json::from_str(text).unwrap_or_else(|_| {
            let fields = [("format", raw(FORMAT)), ("version", raw(VERSION)), ("levels", raw(()))];
            fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
        });
        let entries = json.into_iter().zip(pack.levels);
        let entries = entries.map(|(json, level)| {
            Arc::new(DocumentLevel { key: new_key(), json: json.to_owned(), level })
        });
        let name = if pack.name.is_empty() { name_from_path(path) } else { pack.name };
        Ok(Self { path: path.to_owned(), name, fields, entries: entries.collect() })
    }

    /// Replaces the file, whole or not at all, if it is still as `stamp` says.
    pub fn save(&self, stamp: FileStamp) -> Result<FileStamp, SaveError> {
        let failed = |cause: io::Error| SaveError::Failed(StoreError::with(&self.path, cause));
        if FileStamp::of(read(&self.path).map_err(failed)?.as_deref()) != stamp {
            return Err(SaveError::Changed);
        }
        let text = self.to_json();
        if text.len() > Pack::MAX_BYTES || self.len() > Pack::MAX_LEVELS {
            return Err(failed(io::Error::other("the pack would be larger than the game opens")));
        }
        disk::replace(&self.path, |out| out.write_all(text.as_bytes())).map_err(failed)?;
        Ok(FileStamp::of(Some(text.as_bytes())))
    }

    /// Each level starts a line, as in an exported pack.
    fn to_json(&self) -> String {
        let levels: Vec<&str> = self.entries.iter().map(|entry| entry.json.get()).collect();
        let levels = format!("[\n{}\n]", levels.join(",\n"));
        let fields = self.fields.iter().map(|(name, value)| {
            format!("{}:{}", raw(name), if name == "levels" { &levels } else { value.get() })
        });
        format!("{{{}}}\n", fields.collect::<Vec<_>>().join(","))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self) -> PackFile {
        pack_file(&self.path)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn levels(&self) -> impl Iterator<Item = &PackLevel> {
        self.entries.iter().map(|entry| &entry.level)
    }

    pub fn level(&self, index: usize) -> Option<&PackLevel> {
        Some(&self.entries.get(index)?.level)
    }

    pub fn key(&self, index: usize) -> LevelKey {
        self.entries[index].key
    }

    pub fn index_of(&self, key: LevelKey) -> Option<usize> {
        self.entries.iter().position(|entry| entry.key == key)
    }

    pub fn rename(&mut self, name: &str) {
        self.name = if name.is_empty() { name_from_path(&self.path) } else { name.to_owned() };
        set_text(&mut self.fields, "name", Some(name), "levels");
    }

    pub fn push(&mut self, board: &SolvedBoard, name: &str) -> Result<(), String> {
        let mut fields = board_fields(board);
        set_text(&mut fields, "name", Some(name), "kind");
        self.entries.push(DocumentLevel::new(new_key(), &fields)?);
        Ok(())
    }

    pub fn remove(&mut self, index: usize) {
        self.entries.remove(index);
    }

    /// Gives a level a new board. It keeps its other fields, and an `id` that its author chose.
    pub fn set_board(&mut self, index: usize, board: &SolvedBoard) -> Result<(), String> {
        let old_id = raw(id(&self.entries[index].level.board));
        self.edit_level(index, |fields| {
            let new = board_fields(board);
            fields
                .retain(|name, _| new.contains_key(name) || !BOARD_FIELDS.contains(&name.as_str()));
            let keeps_id = fields.get("id").is_some_and(|id| id.get() != old_id.get());
            fields.extend(new.into_iter().filter(|(name, _)| !(keeps_id && name == "id")));
        })
    }

    pub fn rename_level(&mut self, index: usize, name: &str) -> Result<(), String> {
        self.edit_level(index, |fields| set_text(fields, "name", Some(name), "kind"))
    }

    /// Moves a level past its neighbour at `toward`, and returns its new index. If the neighbour is
    /// in another chapter, the level joins that chapter and keeps its place.
    pub fn move_level(&mut self, index: usize, toward: usize) -> Result<usize, String> {
        let neighbour = self.entries[toward].clone();
        if neighbour.level.chapter == self.entries[index].level.chapter {
            self.entries.swap(index, toward);
            return Ok(toward);
        }
        let chapter = neighbour.level.chapter.as_deref();
        self.edit_level(index, |fields| set_text(fields, "chapter", chapter, "kind"))?;
        Ok(index)
    }

    fn edit_level(&mut self, index: usize, edit: impl FnOnce(&mut Object)) -> Result<(), String> {
        let entry = &mut self.entries[index];
        // A level may be just a board.
        let mut fields = serde_json::from_str(entry.json.get())
            .unwrap_or_else(|_| Object::from([("board".to_owned(), entry.json.clone())]));
        edit(&mut fields);
        *entry = DocumentLevel::new(entry.key, &fields)?;
        Ok(())
    }
}

impl DocumentLevel {
    /// The level is read back from its JSON, so nothing is saved that would not open.
    fn new(key: LevelKey, fields: &Object) -> Result<Arc<Self>, String> {
        let json = raw(fields);
        Ok(Arc::new(Self { key, level: PackLevel::read(&json, AnyBoard::CHECK_NODES)?, json }))
    }
}

/// A key that no level of any pack has had, so that a stale one finds nothing.
fn new_key() -> LevelKey {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    LevelKey(NEXT.fetch_add(1, Ordering::Relaxed))
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let Some(file) = disk::open_if_there(path)? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.take(Pack::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

fn raw(value: impl Serialize) -> Box<RawValue> {
    to_raw_value(&value).expect("strings, numbers and objects are always JSON")
}

fn board_fields(board: &SolvedBoard) -> Object {
    let entry = match board {
        SolvedBoard::Slide { board, solution } => slide_entry(board, solution),
        SolvedBoard::Blur { board, drops, level } => blur_entry(board, drops, *level),
    };
    serde_json::from_str(entry.get()).expect("an entry is an object")
}

/// Sets a field, or removes it if there is no text. A new one goes before the field `before`.
fn set_text(object: &mut Object, field: &str, text: Option<&str>, before: &str) {
    match text.filter(|text| !text.is_empty()) {
        Some(text) => {
            let place = object.get_index_of(field).or(object.get_index_of(before));
            object.shift_insert(place.unwrap_or(0), field.to_owned(), raw(text));
        }
        None => {
            object.shift_remove(field);
        }
    }
}
