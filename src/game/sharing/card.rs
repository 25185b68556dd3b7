//! A result in a few short lines that give nothing of the board away.

use crate::game::{GameInfo, Source, clock_text};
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
    fn square(self) -> char {
        match self {
            Self::Good => '🟩',
            Self::Fair => '🟨',
            Self::Poor => '🟥',
            Self::None => '⬜',
        }
    }
}

/// The command that deals a game's board. A day's is never named by its seed, as playing that would
/// turn the real one into a retry.
pub(crate) fn command_for(game: &GameInfo) -> String {
    match game.origin.source.day() {
        Some(day) => format!("slideblur {} --daily {day}", game.board.kind().word()),
        None => game.origin.recipe.command(&game.board, game.origin.source.seed()),
    }
}

/// The card of a game that was won. A day's ends with its command.
pub(crate) fn game_card(game: &GameInfo, grades: &[Grade], streak: usize) -> Vec<String> {
    let (source, recipe) = (&game.origin.source, game.origin.recipe);
    let title = match source {
        Source::Daily { .. } | Source::Pack { .. } => format!("{} · {recipe}", source.label()),
        _ => recipe.to_string(),
    };
    let par = game.marks.par.filter(|par| par.proven).map(|par| format!(", par {}", par.length));
    let notes = [
        Some(clock_text(game.clock, true)),
        Some(counted(game.moves + game.undone, "move") + &par.unwrap_or_default()),
        game.assisted.then(|| "with help".into()),
        game.origin.retry.then(|| "retry".into()),
        (source.is_daily() && streak > 0).then(|| format!("streak {streak}")),
    ];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    let mut lines = vec![format!("slideblur {} · {title}", recipe.kind()), notes.join(" · ")];
    lines.extend(squares(grades));
    lines.extend(source.is_daily().then(|| command_for(game)));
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

/// Where there are too many, a square stands for the worst of several.
fn squares(grades: &[Grade]) -> Vec<String> {
    let groups = grades.chunks(grades.len().div_ceil(MAX_SQUARES).max(1));
    let squares: Vec<char> =
        groups.flat_map(|group| group.iter().max()).map(|grade| grade.square()).collect();
    squares.chunks(SQUARES_A_ROW).map(String::from_iter).collect()
}
