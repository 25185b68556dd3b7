//! A result in a few short lines that give nothing of the board away.

use crate::game::{Caveats, GameInfo, PuzzleKind, Source, clock_text};
use crate::text::{counted, printable};

const SQUARES_A_ROW: usize = 10;
/// More squares than this would flood a chat.
const MAX_SQUARES: usize = 60;

/// How one stage, drop or level went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Good,
    Fair,
    Poor,
    /// It was done with help, or not done, or cannot be judged.
    None,
}

impl Grade {
    /// Each has its own shape, so that none is told from another by colour alone.
    fn sign(self) -> char {
        match self {
            Self::Good => '🟩',
            Self::Fair => '🟡',
            Self::Poor => '🔻',
            Self::None => '➖',
        }
    }
}

/// What each sign on a card means: for a game of this puzzle, or with `None` for a pack.
pub(crate) fn legend(kind: Option<PuzzleKind>) -> [String; 4] {
    let meanings = match kind {
        Some(PuzzleKind::Slide) => ["near par", "within twice par", "longer", "not judged"],
        Some(PuzzleKind::Blur) => ["first try", "after one lift", "after more", "given"],
        None => ["three stars", "two", "one", "to do"],
    };
    let grades = [Grade::Good, Grade::Fair, Grade::Poor, Grade::None];
    std::array::from_fn(|index| format!("{} {}", grades[index].sign(), meanings[index]))
}

/// The card of a game that was won. `streak` is as it stood on the day of a daily.
pub(crate) fn game_card(
    game: &GameInfo,
    caveats: Caveats,
    grades: &[Grade],
    streak: usize,
) -> Vec<String> {
    let (source, recipe) = (&game.origin.source, game.origin.recipe);
    let title = match source {
        Source::Daily { .. } | Source::Pack { .. } => format!("{} · {recipe}", source.label()),
        _ => recipe.to_string(),
    };
    let par = game.marks.par.filter(|par| par.proven).map(|par| format!(", par {}", par.length));
    let undone = (game.undone > 0).then(|| format!(", {} undone", game.undone));
    let notes = [
        Some(clock_text(game.clock, recipe.kind().shows_thousandths())),
        Some(counted(game.moves, "move") + &undone.unwrap_or_default() + &par.unwrap_or_default()),
        caveats.text().map(String::from),
        (source.is_daily() && streak > 0).then(|| format!("streak {streak}")),
    ];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    let mut lines = vec![format!("slideblur {} · {title}", recipe.kind()), notes.join(" · ")];
    lines.extend(squares(grades));

    lines
}

/// The card of a pack, given the stars won on each level.
pub(crate) fn pack_card(name: &str, stars: &[u8]) -> Vec<String> {
    let finished = stars.iter().filter(|&&stars| stars > 0).count();
    let won: usize = stars.iter().copied().map(usize::from).sum();
    let levels = counted(stars.len(), "level");
    let mut lines = vec![
        format!("slideblur · {}", printable(name)),
        format!("{finished} of {levels} · ★ {won} of {}", 3 * stars.len()),
    ];
    let grade =
        |&stars: &u8| [Grade::None, Grade::Poor, Grade::Fair, Grade::Good][usize::from(stars)];
    lines.extend(squares(&Vec::from_iter(stars.iter().map(grade))));
    lines
}

/// The journey that a card in this text is of.
pub(crate) fn journey_of_card(text: &str) -> Option<PuzzleKind> {
    PuzzleKind::ALL
        .iter()
        .copied()
        .find(|kind| text.contains(&format!("slideblur · The {kind} journey")))
}

/// Where there are too many, a square stands for the worst of several.
fn squares(grades: &[Grade]) -> Vec<String> {
    let groups = grades.chunks(grades.len().div_ceil(MAX_SQUARES).max(1));
    let squares: Vec<char> =
        groups.flat_map(|group| group.iter().max()).map(|grade| grade.sign()).collect();
    squares.chunks(SQUARES_A_ROW).map(String::from_iter).collect()
}
