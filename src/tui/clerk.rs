//! The game's dealings with its files. They run on a thread of their own, so a slow disk delays no key.

use crate::game::{PackFile, Records, SavedGame, Summary};
use crate::store::{Edit, History, Home, Pack, Save, SaveFile, Settings, SettingsFile, Trouble};

#[derive(Debug)]
pub(super) enum Chore {
    Save(Save),
    Record(Box<(Summary, SavedGame)>),
    ReadRecords,
    ReadGame(u64),
    ReadPack(PackFile, Option<usize>),
    Edit(Edit),
}

#[derive(Debug)]
pub(super) enum Reply {
    Saved(Result<(), Trouble>),
    /// `None` if they are as they were.
    Records(Option<Records>),
    Game(SavedGame),
    /// A pack, and the level after which to go on, unless the list is wanted.
    Pack(Pack, Option<usize>),
    Warning(Trouble),
    Refusal(Trouble),
}

/// What was found at the start.
pub(super) struct Stored {
    pub save: Save,
    pub settings: Settings,
    pub troubles: Vec<Trouble>,
    pub has_other_save: bool,
}

pub(super) struct Clerk {
    save: SaveFile,
    history: History,
    settings: SettingsFile,
}

impl Clerk {
    pub fn open(home: &Home) -> (Self, Stored) {
        let (file, save, trouble) = SaveFile::open(home);
        let clerk =
            Self { save: file, history: History::new(home), settings: SettingsFile::new(home) };
        let (settings, mut troubles) = clerk.settings.load();
        troubles.extend(trouble);
        let has_other_save = clerk.save.has_waiting_neighbour();
        (clerk, Stored { save, settings, troubles, has_other_save })
    }

    pub fn run(&mut self, chore: Chore) -> Vec<Reply> {
        match chore {
            Chore::Save(save) => {
                let recorded = self.history.flush();
                vec![Reply::Saved(self.save.write(&save).and(recorded))]
            }
            Chore::Record(game) => vec![Reply::Saved(self.history.add(&game.0, &game.1))],
            Chore::ReadRecords if !self.history.has_news() => vec![Reply::Records(None)],
            Chore::ReadRecords => {
                let (records, trouble) = self.history.load();
                [Reply::Records(Some(records))]
                    .into_iter()
                    .chain(trouble.map(Reply::Warning))
                    .collect()
            }
            Chore::ReadGame(id) => {
                vec![self.history.find(id).map_or_else(Reply::Refusal, Reply::Game)]
            }
            Chore::ReadPack(file, after) => {
                vec![Pack::load(&file).map_or_else(Reply::Refusal, |pack| Reply::Pack(pack, after))]
            }
            Chore::Edit(edit) => {
                self.settings.edit(&edit).err().map(Reply::Refusal).into_iter().collect()
            }
        }
    }
}
