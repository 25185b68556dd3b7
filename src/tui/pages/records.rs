//! The records of one recipe at a time, and its games.

use super::moved;
use crate::game::{Recipe, Records, Summary};
use crate::tui::app::App;
use crate::tui::clerk::Chore;
use crate::tui::keys::Command;

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct RecordsPage {
    pub recipe: Recipe,
    /// Counted from the latest game.
    pub selected: usize,
}

impl RecordsPage {
    pub fn count(self, records: &Records) -> usize {
        records.standings.get(&self.recipe).map_or(0, |standing| standing.games.len())
    }

    pub fn game(self, records: &Records, row: usize) -> Option<&Summary> {
        records
            .standings
            .get(&self.recipe)?
            .games
            .iter()
            .rev()
            .nth(row)
            .map(|&place| &records.games[place])
    }

    pub fn command(self, command: Command, app: &mut App) -> Self {
        let mut recipes = app.records.standings.keys().copied();
        let other = match command {
            Command::Left => {
                recipes.clone().rfind(|&other| other < self.recipe).or(recipes.next_back())
            }
            Command::Right | Command::Switch => {
                recipes.clone().find(|&other| other > self.recipe).or(recipes.next())
            }
            Command::Confirm | Command::Place | Command::Review => {
                let id = self.game(&app.records, self.selected).map(|game| game.id);
                id.into_iter().for_each(|id| app.out.chore(Chore::ReadGame(id)));
                None
            }
            _ => {
                return Self {
                    selected: moved(self.selected, self.count(&app.records), command),
                    ..self
                };
            }
        };
        other.map_or(self, |recipe| Self { recipe, selected: 0 })
    }
}
