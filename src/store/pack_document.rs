//! A pack that is being edited. Whatever the editor does not change is written back as it was read.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::pack::{FORMAT, PackError, VERSION, name_or_default};
use super::pack_level::LevelError;
use super::{LevelText, Pack, PackLevel};
use crate::game::editor::LevelRef;
use crate::game::{PackFile, PuzzleKind};

/// The fields that describe the board of a level of either puzzle.
const BOARD_FIELDS: [&str; 4] = ["kind", "width", "height", "board"];
const SLIDE_FIELDS: &[&str] = &["tiles", "par", "optimal", "method_moves", "solution", "steps"];
const BLUR_FIELDS: &[&str] = &["drops", "densities", "level", "solution"];

/// A JSON object with its fields in their order, and their values as they were written.
type Object = IndexMap<String, Box<RawValue>>;

/// A copy shares its levels with the original.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PackDocument {
    path: String,
    name: String,
    /// It has a place for `levels`, which is filled when the pack is written.
    fields: Object,
    entries: Vec<Arc<DocumentLevel>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct DocumentLevel {
    json: Box<RawValue>,
    level: PackLevel,
}

/// One change. It holds at most one level, so undo can keep many however large the pack is.
#[derive(Clone, Debug)]
pub(crate) enum PackEdit {
    Insert(usize, Arc<DocumentLevel>),
    Remove(usize),
    Replace(usize, Arc<DocumentLevel>),
    Move {
        from: usize,
        to: usize,
    },
    /// An empty name takes the field away.
    Rename(String),
}

impl PackEdit {
    /// The index of the level that it is about, once it is made.
    pub fn level(&self) -> Option<usize> {
        match *self {
            Self::Insert(index, _) | Self::Remove(index) | Self::Replace(index, _) => Some(index),
            Self::Move { to, .. } => Some(to),
            Self::Rename(_) => None,
        }
    }
}

impl PackDocument {
    /// A blank text is a new pack. Any other must be a valid one.
    pub fn parse(text: &str, path: String) -> Result<Self, PackError> {
        let text = if text.trim().is_empty() { "[]" } else { text };
        let (pack, json) = Pack::parse_with_json(text, PackFile::Path(path.clone()))?;
        let fields = match serde_json::from_str::<IndexMap<String, &RawValue>>(text) {
            Ok(fields) => {
                let keep = |(name, value): (String, &RawValue)| {
                    let value = if name == "levels" { raw(()) } else { value.to_owned() };
                    (name, value)
                };
                fields.into_iter().map(keep).collect()
            }
            // A bare list of levels has no fields.
            Err(_) => {
                let fields =
                    [("format", raw(FORMAT)), ("version", raw(VERSION)), ("levels", raw(()))];
                fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
            }
        };
        let entries = json.into_iter().zip(pack.levels);
        let entries =
            entries.map(|(json, level)| Arc::new(DocumentLevel { json: json.to_owned(), level }));
        Ok(Self { path, name: pack.name, fields, entries: entries.collect() })
    }

    /// Each level starts a line, as in an exported pack.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        for (name, value) in &self.fields {
            text.extend([if text.is_empty() { "{" } else { "," }, raw(name).get(), ":"]);
            if name != "levels" {
                text += value.get();
                continue;
            }
            text += "[\n";
            for (index, entry) in self.entries.iter().enumerate() {
                text.extend([if index == 0 { "" } else { ",\n" }, entry.json.get()]);
            }
            text += "\n]";
        }
        text + "}\n"
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn file(&self) -> PackFile {
        PackFile::Path(self.path.clone())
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

    /// Makes a change, and returns the one that undoes it.
    pub fn apply(&mut self, edit: PackEdit) -> PackEdit {
        match edit {
            PackEdit::Insert(index, level) => {
                self.entries.insert(index, level);
                PackEdit::Remove(index)
            }
            PackEdit::Remove(index) => PackEdit::Insert(index, self.entries.remove(index)),
            PackEdit::Replace(index, level) => {
                PackEdit::Replace(index, std::mem::replace(&mut self.entries[index], level))
            }
            PackEdit::Move { from, to } => {
                let level = self.entries.remove(from);
                self.entries.insert(to, level);
                PackEdit::Move { from: to, to: from }
            }
            PackEdit::Rename(name) => {
                let old =
                    self.fields.get("name").and_then(|old| serde_json::from_str(old.get()).ok());
                self.name = name_or_default(&name, &self.file());
                set_text(&mut self.fields, "name", &name, "levels");
                PackEdit::Rename(old.unwrap_or_default())
            }
        }
    }

    /// The change that adds a level at the end.
    pub fn adding(&self, level: &RawValue, name: &str) -> Result<PackEdit, LevelError> {
        let mut fields = fields_of(level);
        set_text(&mut fields, "name", name, "kind");
        Ok(PackEdit::Insert(self.len(), DocumentLevel::new(&fields)?))
    }

    /// The change that gives a level a new board. It keeps its other fields, and an `id` that its
    /// author chose.
    pub fn setting_board(&self, index: usize, level: &RawValue) -> Result<PackEdit, LevelError> {
        let old = &self.entries[index].level.board;
        let old_id = raw(old.level_id());
        let own_fields = match old.kind() {
            PuzzleKind::Slide => SLIDE_FIELDS,
            PuzzleKind::Blur => BLUR_FIELDS,
        };
        let is_of_board = |name: &str| BOARD_FIELDS.contains(&name) || own_fields.contains(&name);
        self.editing_level(index, |fields| {
            let new = fields_of(level);
            fields.retain(|name, _| new.contains_key(name) || !is_of_board(name));
            let keeps_id = fields.get("id").is_some_and(|id| id.get() != old_id.get());
            fields.extend(new.into_iter().filter(|(name, _)| !(keeps_id && name == "id")));
        })
    }

    /// The change that sets a level's text. An empty text takes the field away.
    pub fn setting_text(
        &self,
        index: usize,
        field: LevelText,
        text: &str,
    ) -> Result<PackEdit, LevelError> {
        self.editing_level(index, |fields| set_text(fields, field.into(), text, "kind"))
    }

    /// The change that moves a level past its neighbour at `toward`. If the neighbour is in another
    /// chapter, the level joins that chapter and keeps its place.
    pub fn moving(&self, index: usize, toward: usize) -> Result<PackEdit, LevelError> {
        let chapter = &self.entries[toward].level.chapter;
        if *chapter == self.entries[index].level.chapter {
            return Ok(PackEdit::Move { from: index, to: toward });
        }
        self.setting_text(index, LevelText::Chapter, chapter.as_deref().unwrap_or_default())
    }

    fn editing_level(
        &self,
        index: usize,
        edit: impl FnOnce(&mut Object),
    ) -> Result<PackEdit, LevelError> {
        let entry = &self.entries[index];
        // A level may be just a board.
        let mut fields = serde_json::from_str(entry.json.get())
            .unwrap_or_else(|_| Object::from([("board".to_owned(), entry.json.clone())]));
        edit(&mut fields);
        Ok(PackEdit::Replace(index, DocumentLevel::new(&fields)?))
    }
}

impl DocumentLevel {
    /// The level is read back from its JSON, so nothing is saved that would not open. That takes no
    /// search: its board was in the pack already, or comes with a solution.
    fn new(fields: &Object) -> Result<Arc<Self>, LevelError> {
        let json = raw(fields);
        Ok(Arc::new(Self { level: PackLevel::read(&json, 0)?, json }))
    }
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
