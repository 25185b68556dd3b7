//! The fields that a pack's level has in either puzzle.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::Size;

/// A number that stays with a board for good: FNV-1a of its text on one line.
pub(crate) fn fingerprint(board_text: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    board_text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// `kind` is the puzzle's name in lower case.
pub(crate) fn id(kind: &str, fingerprint: u64) -> String {
    format!("{}-{fingerprint:016x}", &kind[..1])
}

/// A whole level, given its puzzle's own fields.
pub(crate) fn to_json(
    kind: &str,
    fingerprint: u64,
    Size { width, height }: Size,
    fields: impl Serialize,
) -> Box<RawValue> {
    #[derive(Serialize)]
    struct Level<'a, Fields> {
        id: String,
        kind: &'a str,
        width: usize,
        height: usize,
        #[serde(flatten)]
        fields: Fields,
    }

    to_raw_value(&Level { id: id(kind, fingerprint), kind, width, height, fields })
        .expect("a level has only strings, numbers and lists")
}
