//! `settings.toml`, read with its mistakes named and written with the user's comments kept.

use std::fmt::Write as _;

use toml_edit::{Array, Document, DocumentMut, Item, Table, Value};

use super::{Binding, Setting, Settings, StoreError};
use crate::text::{printable, quoted};

pub(crate) const NAME: &str = "settings.toml";
const VERSION: i64 = 1;
pub(crate) const MAX_BYTES: usize = 1 << 20;
/// Each mistake means reading the file again. This is enough for every line of a real one.
const MAX_PARSED_BYTES: usize = 4 * MAX_BYTES;

/// One change. The rest of the file stays as the user left it.
#[derive(Clone, Debug)]
pub(crate) enum SettingsEdit {
    Set(Setting, &'static str),
    /// No keys gives the command back those of the preset.
    Bind(&'static str, Option<Vec<String>>),
}

/// A mistake on a line of the file.
pub(crate) fn mistake(line: usize, cause: &str) -> StoreError {
    StoreError(format!("{NAME}, line {line}: {}", printable(cause)))
}

/// The settings, with the default in place of each mistake.
pub(crate) fn read(text: &str) -> (Settings, Vec<StoreError>) {
    let mut settings = Settings::default();
    let (text, mut mistakes) = without_broken_lines(text);
    let Ok(document) = parse(&text) else { return (settings, mistakes) };
    if is_newer(&document) {
        return (settings, vec![StoreError::newer(NAME)]);
    }
    let line_of = |table: &dyn toml_edit::TableLike, key: &str| {
        line_at(&text, table.key(key).and_then(|key| key.span()).map_or(0, |span| span.start))
    };
    for (key, item) in document.iter() {
        let mut add_mistake = |line, cause: String| mistakes.push(mistake(line, &cause));
        let line = line_of(document.as_table(), key);
        match (key, item.as_table_like(), Setting::ALL.iter().find(|setting| setting.key == key)) {
            ("version", ..) => {}
            ("keys", Some(table), _) => {
                for (command, item) in table.iter() {
                    let line = line_of(table, command);
                    match key_names(item) {
                        Some(keys) => {
                            settings.bindings.push(Binding { command: command.into(), keys, line })
                        }
                        None => add_mistake(line, "give a key in quotes, or a list of them".into()),
                    }
                }
            }
            (_, _, Some(setting)) => {
                if !name_of(item).is_some_and(|name| (setting.set)(&mut settings, &name)) {
                    add_mistake(
                        line,
                        format!("{key} must be one of {}", setting.choices.join(", ")),
                    );
                }
            }
            _ => add_mistake(line, format!("there is no setting {}", quoted(key))),
        }
    }
    (settings, mistakes)
}

/// The text after one change. `text` is `None` if there are no settings yet.
pub(crate) fn edited(text: Option<String>, edit: &SettingsEdit) -> Result<String, StoreError> {
    let text = text.unwrap_or_else(template);
    let not_saved =
        |error: StoreError| StoreError(format!("not saved until this is fixed: {error}"));
    let document = parse(&text).map_err(|(line, cause)| not_saved(mistake(line, &cause)))?;
    if is_newer(&document) {
        return Err(StoreError::newer(NAME));
    }
    let mut document: DocumentMut = document.into_mut();
    match edit {
        SettingsEdit::Set(setting, name) => {
            put(document.as_table_mut(), setting.key, value_of(setting, name))
        }
        SettingsEdit::Bind(command, keys) => {
            let table = document.entry("keys").or_insert_with(|| Table::new().into());
            let table = table.as_table_like_mut();
            let table =
                table.ok_or_else(|| not_saved(StoreError::new(NAME, "keys must be a table")))?;
            match keys {
                Some(keys) => put(table, command, Array::from_iter(keys).into()),
                None => drop(table.remove(command)),
            }
        }
    }
    let mut written = document.to_string();
    if text.contains("\r\n") {
        written = written.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok(written)
}

fn parse(text: &str) -> Result<Document<String>, (usize, String)> {
    Document::parse(text.to_owned()).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        (line, error.message().trim().replace('\n', ": "))
    })
}

/// The text with each line that is not TOML left empty, and what was wrong with those.
fn without_broken_lines(text: &str) -> (String, Vec<StoreError>) {
    let (mut lines, mut mistakes) = (Vec::from_iter(text.lines()), Vec::new());
    let mut parses = 0..MAX_PARSED_BYTES / text.len().max(1);
    while let Err((noticed_at, cause)) = parse(&lines.join("\n")) {
        // A bracket that is left open is noticed only on a later line.
        let mut good = noticed_at.min(lines.len()) - 1;
        while parses.next().is_some() && parse(&lines[..good].join("\n")).is_err() {
            good -= 1;
        }
        if parses.next().is_none() {
            let cause = "there are too many mistakes, so the rest of the file is ignored";
            mistakes.push(mistake(good + 1, cause));
            lines.truncate(good);
            break;
        }
        mistakes.push(mistake(good + 1, &cause));
        lines[good] = "";
    }
    (lines.join("\n"), mistakes)
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn is_newer(document: &Table) -> bool {
    document.get("version").and_then(Item::as_integer).is_some_and(|version| version > VERSION)
}

fn name_of(item: &Item) -> Option<String> {
    match item.as_value()? {
        Value::String(text) => Some(text.value().trim().to_lowercase()),
        Value::Boolean(switch) => Some(switch.value().to_string()),
        Value::Integer(number) => Some(number.value().to_string()),
        _ => None,
    }
}

fn key_names(item: &Item) -> Option<Vec<String>> {
    match item.as_array() {
        Some(list) => list.iter().map(|key| key.as_str().map(String::from)).collect(),
        None => Some(vec![item.as_str()?.into()]),
    }
}

fn value_of(setting: &Setting, name: &str) -> Value {
    if setting.is_switch() { (name == "true").into() } else { name.into() }
}

/// Sets a value and keeps the comments round it.
fn put(table: &mut dyn toml_edit::TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, value.into())),
    }
}

/// The file that the first change starts from.
fn template() -> String {
    let mut text =
        format!("# Settings for slideblur. The game keeps your comments.\nversion = {VERSION}\n");
    for setting in Setting::ALL {
        let choices = if setting.is_switch() {
            String::new()
        } else {
            format!("\n# {}", setting.choices.join(" | "))
        };
        let value = value_of(setting, (setting.get)(&Settings::default()));
        let _ = write!(text, "\n# {}{choices}\n{} = {value}\n", setting.about, setting.key);
    }
    text + "\n# A command's keys, as in: hint = [\"h\", \"f1\"]\n[keys]\n"
}
