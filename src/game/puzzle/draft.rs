//! A board that is being made in the editor. It need not be playable yet.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Solvers, Unplayable};
use crate::{Budget, Size};

pub(crate) trait PuzzleDraft:
    Clone + Debug + Eq + Serialize + DeserializeOwned + 'static
{
    type Board;
    /// What the solvers say of a draft.
    type Verdict: Debug + Send + Sync + 'static;

    /// Its size must be one that the game plays.
    fn blank(size: Size) -> Self;

    fn from_board(board: Self::Board, budget: &Budget) -> Result<Self, Unplayable>;

    fn size(&self) -> Size;

    /// The board that the player gets.
    fn board(&self) -> Self::Board;

    /// Whether it is well formed. One from a file may have been edited.
    fn is_sound(&self) -> bool {
        true
    }

    /// As much of it as makes sense at another size.
    fn resized(&self, size: Size) -> Self;

    /// `report` gets each verdict that a later one will improve on.
    fn judge(
        &self,
        solvers: &Solvers,
        budget: &Budget,
        report: &dyn Fn(Self::Verdict),
    ) -> Self::Verdict;

    /// What a pack holds of it, beside its puzzle and size, if it is fit for one.
    fn level_fields(&self, verdict: &Self::Verdict) -> Option<impl Serialize>;
}
