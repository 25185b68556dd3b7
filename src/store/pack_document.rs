//! A pack that is being edited. Whatever the editor does not change is written back as it was read.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::pack::{FORMAT, VERSION, name_from_path, pack_file};
use super::pack_level::LevelError;
use super::{FileStamp, LevelText, Pack, PackLevel, StoreError, disk};
use crate::game::editor::LevelRef;
use crate::game::puzzle::PuzzleBoard;
use crate::game::{AnyBoard, PackFile, Puzzle, with_puzzle};
use crate::text;

/// The fields that describe the board of a level of any puzzle.
const BOARD_FIELDS: [&str; 4] = ["kind", "width", "height", "board"];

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
        let document = Self::parse(path, bytes.as_deref().unwrap_or_default())?;
        Ok((document, FileStamp::of(bytes.as_deref())))
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self, StoreError> {
        let text = text::decode_all(bytes, Pack::MAX_BYTES)
            .map_err(|error| StoreError::with(path, error))?;
        if text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(bytes).is_err() {
            return Err(StoreError::with(
                path,
                "saving would lose some of its letters; store it as UTF-8 first",
            ));
        }
        let text = if text.trim().is_empty() { "[]" } else { &text };
        let (pack, json) = Pack::parse_with_json(text, pack_file(path))
            .map_err(|error| StoreError::with(path, error))?;
        // A bare list of levels has no fields.
        let fields = serde_json::from_str(text).unwrap_or_else(|_| {
            let fields = [("format", raw(FORMAT)), ("version", raw(VERSION)), ("levels", raw(()))];
            fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
        });
        let entries = json.into_iter().zip(pack.levels);
        let entries =
            entries.map(|(json, level)| Arc::new(DocumentLevel { json: json.to_owned(), level }));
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

    pub fn level_ref(&self, index: usize) -> LevelRef {
        LevelRef { file: self.file(), fingerprint: self.entries[index].level.fingerprint, index }
    }

    /// The index that a level has now.
    pub fn find(&self, wanted: &LevelRef) -> Option<usize> {
        let same =
            self.levels().enumerate().filter(|(_, level)| level.fingerprint == wanted.fingerprint);
        let nearest = same.map(|(index, _)| index).min_by_key(|index| index.abs_diff(wanted.index));
        nearest.filter(|_| wanted.file == self.file())
    }

    pub fn rename(&mut self, name: &str) {
        self.name = if name.is_empty() { name_from_path(&self.path) } else { name.to_owned() };
        set_text(&mut self.fields, "name", name, "levels");
    }

    pub fn push(&mut self, level: &RawValue, name: &str) -> Result<(), LevelError> {
        let mut fields = fields_of(level);
        set_text(&mut fields, "name", name, "kind");
        self.entries.push(DocumentLevel::new(&fields)?);
        Ok(())
    }

    pub fn remove(&mut self, index: usize) {
        self.entries.remove(index);
    }

    /// Gives a level a new board. It keeps its other fields, and an `id` that its author chose.
    pub fn set_board(&mut self, index: usize, level: &RawValue) -> Result<(), LevelError> {
        let old = &self.entries[index].level.board;
        let old_id = raw(old.level_id());
        let own_fields = with_puzzle!(old.kind(), P => <P as Puzzle>::Board::LEVEL_FIELDS);
        let is_of_board = |name: &str| BOARD_FIELDS.contains(&name) || own_fields.contains(&name);
        self.edit_level(index, |fields| {
            let new = fields_of(level);
            fields.retain(|name, _| new.contains_key(name) || !is_of_board(name));
            let keeps_id = fields.get("id").is_some_and(|id| id.get() != old_id.get());
            fields.extend(new.into_iter().filter(|(name, _)| !(keeps_id && name == "id")));
        })
    }

    /// An empty text takes the field away.
    pub fn set_level_text(
        &mut self,
        index: usize,
        field: LevelText,
        text: &str,
    ) -> Result<(), LevelError> {
        self.edit_level(index, |fields| set_text(fields, field.into(), text, "kind"))
    }

    /// Moves a level past its neighbour at `toward`, and returns its new index. If the neighbour is
    /// in another chapter, the level joins that chapter and keeps its place.
    pub fn move_level(&mut self, index: usize, toward: usize) -> Result<usize, LevelError> {
        let neighbour = self.entries[toward].clone();
        if neighbour.level.chapter == self.entries[index].level.chapter {
            self.entries.swap(index, toward);
            return Ok(toward);
        }
        let chapter = neighbour.level.chapter.as_deref().unwrap_or_default();
        self.set_level_text(index, LevelText::Chapter, chapter)?;
        Ok(index)
    }

    fn edit_level(
        &mut self,
        index: usize,
        edit: impl FnOnce(&mut Object),
    ) -> Result<(), LevelError> {
        let entry = &mut self.entries[index];
        // A level may be just a board.
        let mut fields = serde_json::from_str(entry.json.get())
            .unwrap_or_else(|_| Object::from([("board".to_owned(), entry.json.clone())]));
        edit(&mut fields);
        *entry = DocumentLevel::new(&fields)?;
        Ok(())
    }
}

impl DocumentLevel {
    /// The level is read back from its JSON, so nothing is saved that would not open.
    fn new(fields: &Object) -> Result<Arc<Self>, LevelError> {
        let json = raw(fields);
        Ok(Arc::new(Self { level: PackLevel::read(&json, AnyBoard::CHECK_NODES)?, json }))
    }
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

fn fields_of(level: &RawValue) -> Object {
    serde_json::from_str(level.get()).expect("a level that the editor makes is an object")
}

/// Sets a field, or removes it if the text is empty. A new one goes before the field `before`.
fn set_text(object: &mut Object, field: &str, text: &str, before: &str) {
    if text.is_empty() {
        object.shift_remove(field);
    } else {
        let place = object.get_index_of(field).or(object.get_index_of(before));
        object.shift_insert(place.unwrap_or(0), field.to_owned(), raw(text));
    }
}
