//! The size that a JSON object states, under any of the names that programs give it.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::cell_or_prose::number;
use super::error::ReadError;
use super::format::quoted;
use super::stated_size::{Dimension, INITIALS};
use crate::Size;

#[derive(Debug, thiserror::Error)]
enum SizeError {
    #[error("give both \"width\" and \"height\", or neither")]
    OneSide,
    #[error("{0} is not a size that can be used; give \"width\" and \"height\"")]
    Unclear(String),
    #[error("this level states two sizes, {0} and {1}")]
    TwoSizes(Size, Size),
}

/// What can be seen of a board before it is read, which shows what a loose size means.
#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    pub cells: usize,
    /// It is known if the board is an array of rows.
    pub size: Option<Size>,
}

pub(super) fn stated_size(
    object: &RawValue,
    outline: &dyn Fn() -> Outline,
) -> Result<Option<Size>, ReadError> {
    stated_at(object, outline, 0)
}

/// `depth` is the number of objects round this one.
fn stated_at(
    object: &RawValue,
    outline: &dyn Fn() -> Outline,
    depth: usize,
) -> Result<Option<Size>, ReadError> {
    let fields: BTreeMap<String, &RawValue> =
        serde_json::from_str(object.get()).unwrap_or_default();
    let has_initials = INITIALS.iter().all(|&initial| fields.contains_key(initial));
    let (mut width, mut height, mut sizes) = (None, None, Vec::new());
    // A value with no digit, such as "large" or null, states no size.
    for (name, json) in fields.iter().filter(|(_, json)| json.get().contains(char::is_numeric)) {
        let dimension = match &**name {
            "w" if has_initials => Dimension::Width,
            "h" if has_initials => Dimension::Height,
            _ => match Dimension::of(name) {
                Some(dimension) => dimension,
                // An object such as "meta" may state the board's size, or that of a picture.
                None => {
                    let inner = (json.get().starts_with('{') && depth == 0)
                        .then(|| stated_at(json, outline, depth + 1).ok());
                    sizes.extend(
                        inner.flatten().flatten().filter(|size| size.cells() == outline().cells),
                    );
                    continue;
                }
            },
        };
        let unclear = || ReadError::new(SizeError::Unclear(quoted(name)));
        let value = match serde_json::from_str(json.get()).map_err(|_| unclear())? {
            // R writes each single value as a list of one.
            Value::Array(mut list) if list.len() == 1 && !list[0].is_array() => list.remove(0),
            value => value,
        };
        match (dimension, &value) {
            (Dimension::Size, Value::Object(_)) => {
                sizes.push(stated_size(json, outline)?.ok_or_else(unclear)?);
            }
            (Dimension::Size, _) => sizes.extend(size_in(&value, outline()).ok_or_else(unclear)?),
            // These are the rows themselves, or the names of columns.
            (_, Value::Array(_)) => {}
            (_, _) => {
                let side = if dimension == Dimension::Width { &mut width } else { &mut height };
                let stated = whole_number(&value).ok_or_else(unclear)?;
                if side.replace(stated).is_some_and(|earlier| earlier != stated) {
                    return Err(unclear());
                }
            }
        }
    }
    match (width, height) {
        (Some(width), Some(height)) => sizes.push(Size::new(width, height)),
        (None, None) => {}
        _ => return Err(ReadError::new(SizeError::OneSide)),
    }
    match sizes.windows(2).find(|pair| pair[0] != pair[1]) {
        Some(pair) => Err(ReadError::new(SizeError::TwoSizes(pair[0], pair[1]))),
        None => Ok(sizes.pop()),
    }
}

/// `None` if the value is unclear, and `Some(None)` if it only counts the cells or the tiles.
fn size_in(value: &Value, outline: Outline) -> Option<Option<Size>> {
    if let Some(side) = whole_number(value) {
        let is_count = side == outline.cells || side + 1 == outline.cells;
        return Some((!is_count).then_some(Size::new(side, side)));
    }
    let stated = match value {
        Value::String(text) => text.parse().ok()?,
        Value::Array(sides) if sides.len() == 2 => {
            Size::new(whole_number(&sides[0])?, whole_number(&sides[1])?)
        }
        _ => return None,
    };
    // Rows show which side was put first. For a flat list, only `8x2` has a settled order.
    match outline.size {
        Some(rows) => Some(Some(if rows == stated.transposed() { rows } else { stated })),
        None => (value.is_string() || stated.width == stated.height).then_some(Some(stated)),
    }
}

fn whole_number(value: &Value) -> Option<usize> {
    number(value.to_string().trim_matches('"')).map(|side| side.min(u32::MAX - 1) as usize)
}
