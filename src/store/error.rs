//! Something wrong with what is stored, as a sentence for the user.

use std::fmt::Display;

use crate::text::printable;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(pub String);

impl StoreError {
    /// `name` says what it is about, as a file's name does.
    pub fn new(name: impl Display, cause: impl Display) -> Self {
        Self(printable(&format!("{name}: {cause}")).into_owned())
    }

    pub fn newer(name: impl Display) -> Self {
        Self::new(name, "a newer slideblur wrote this, so it is left as it is")
    }

    pub fn damaged(name: impl Display, copy: impl Display) -> Self {
        Self::new(name, format!("damaged; what could be read is kept, and the original is {copy}"))
    }
}
