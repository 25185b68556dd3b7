//! Each puzzle's hints and reviews. They have little in common, so they share no trait.

pub(crate) mod blur;
pub(crate) mod slide;
