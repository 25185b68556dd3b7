//! Each puzzle's hints. A coach reads its game, follows the game's events, and returns the changes
//! that it wants made. The two have little in common, so they share no trait.

pub(crate) mod blur;
pub(crate) mod slide;
