//! A result in the forms that can be passed on: a card, a challenge and replay links.

use std::time::Duration;

use anyhow::Context as _;
use serde::{Deserialize, Serialize};

use super::job::Task;
use crate::game::analysis::{Timeline, grades};
use crate::game::sharing::replay_link::MAX_LINK_LENGTH;
use crate::game::sharing::{challenge, game_card, invitation};
use crate::game::{Caveats, SavedGame, SlideGame};

/// The player waits this long for the pars that a card's signs go by.
const GRADING_TIME: Duration = Duration::from_secs(1);
const UNREADABLE: &str = "the moves of this game cannot be read";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct MakeShare {
    pub game: SavedGame,
    pub caveats: Caveats,
    /// As it stood on the day of a daily.
    pub streak: usize,
    /// The address of the game's page, if it has one.
    pub site: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ShareSection {
    pub title: String,
    pub lines: Vec<String>,
    pub warning: Option<String>,
}

impl ShareSection {
    pub fn new(title: impl Into<String>, lines: Vec<String>) -> Self {
        Self { title: title.into(), lines, warning: None }
    }
}

impl MakeShare {
    pub(super) fn run(self, task: &Task<Vec<ShareSection>>) -> anyhow::Result<Vec<ShareSection>> {
        let Self { game, caveats, streak, site } = self;
        let info = game.replay().context(UNREADABLE)?.info;
        let board_line = invitation::to_board(&game, site.as_deref()).context(UNREADABLE)?;
        if !info.is_won() || info.id == SavedGame::IMPORTED {
            return Ok(vec![ShareSection::new("To play the same board", vec![board_line])]);
        }
        let grades = grades(&game, &task.budget(GRADING_TIME)).context(UNREADABLE)?;
        let card = [game_card(&info, caveats, &grades, streak), vec![board_line]].concat();
        let mut sections = vec![ShareSection::new("Your card, which gives nothing away", card)];
        sections.extend(challenge::encode(&game, caveats).map(|code| {
            let title = match caveats.text() {
                Some(caveats) => format!("A challenge to race you ({caveats})"),
                None => "A challenge, for a friend to race you".into(),
            };
            ShareSection::new(title, vec![invitation::to_challenge(&code, site.as_deref())])
        }));
        sections.extend(SlideGame::load(&game).map(|(game, _)| replay_links(&game)));
        Ok(sections)
    }
}

fn replay_links(game: &SlideGame) -> ShareSection {
    let links: Vec<String> =
        Timeline::all(game).iter().map(|board| board.to_solve().link()).collect();
    let warning = links.iter().any(|link| link.len() > MAX_LINK_LENGTH).then(|| {
        "This is too long for SlidySim to open. It still opens if it is pasted into slideblur."
            .into()
    });
    ShareSection { warning, ..ShareSection::new("A replay, to watch in a browser", links) }
}
