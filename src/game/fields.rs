//! How some fields of saves and records are stored.

use std::fmt;

use serde::{Deserializer, Serializer, de};

/// For fields that are left out of a file when they have their default.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// JavaScript and jq round a number this long, so it is written as a string.
pub(super) fn write_fingerprint<S: Serializer>(number: &u64, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(number)
}

/// Takes the string, or the number that version 1 wrote.
pub(super) fn read_fingerprint<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
    struct Visitor;

    impl de::Visitor<'_> for Visitor {
        type Value = u64;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a fingerprint")
        }

        fn visit_u64<E>(self, number: u64) -> Result<u64, E> {
            Ok(number)
        }

        fn visit_str<E: de::Error>(self, digits: &str) -> Result<u64, E> {
            digits.parse().map_err(E::custom)
        }
    }

    input.deserialize_any(Visitor)
}
