//! How each drop of a Blur game went, for its card.

use crate::game::Assist;
use crate::game::sharing::Grade;
use crate::game::{BlurGame, BlurMove};

/// A grade for each drop on the cloth, by how often the player took back a drop on the way to it.
pub(crate) fn grades(game: &BlurGame) -> Vec<Grade> {
    let mut grades = Vec::new();
    let (mut lifts, mut help) = (0, None);
    for change in game.timeline() {
        help = change.help.or(help);
        match change.played {
            BlurMove::Place(drop) => {
                let own = [Grade::Good, Grade::Fair].get(std::mem::take(&mut lifts));
                grades.push((
                    drop,
                    if help.is_some() { Grade::None } else { own.copied().unwrap_or(Grade::Poor) },
                ));
                // The solver's help lasts to the end.
                help.take_if(|help| *help != Assist::Solve);
            }
            BlurMove::Lift(drop) => {
                lifts += 1;
                if let Some(index) = grades.iter().rposition(|&(placed, _)| placed == drop) {
                    grades.remove(index);
                }
            }
            _ => {}
        }
    }
    grades.into_iter().map(|(_, grade)| grade).collect()
}
