//! What outlasts screens and pages, and the views of it that they get.

use crate::game::sharing::Ghost;
use crate::game::{Game, Games, Position};
use crate::store::Save;
use crate::tui::host::Host;
use crate::tui::state::{Appearance, Clock, Editing, Messages, Packs, Presence, RecordsCache};
use crate::tui::view::{BlurView, GameView, PageView, SlideView};

pub(in crate::tui) struct State {
    pub games: Games,
    /// The rival of the game on screen.
    pub ghost: Option<Ghost>,
    pub records: RecordsCache,
    pub packs: Packs,
    pub editing: Editing,
    pub appearance: Appearance,
    pub messages: Messages,
    pub presence: Presence,
    pub clock: Clock,
    pub host: Host,
}

impl State {
    pub fn slide_view(&self) -> SlideView<'_> {
        self.game_view(&self.games.slide)
    }

    pub fn blur_view(&self) -> BlurView<'_> {
        self.game_view(&self.games.blur)
    }

    fn game_view<'a, P: Position>(&'a self, game: &'a Game<P>) -> GameView<'a, P> {
        GameView {
            game,
            ghost: self.ghost.as_ref(),
            games: &self.games,
            records: &self.records,
            packs: &self.packs,
            appearance: &self.appearance,
            warnings: &self.messages.warnings,
            clock: &self.clock,
        }
    }

    pub fn page_view(&self) -> PageView<'_> {
        let Self { games, records, packs, editing, appearance, clock, host, .. } = self;
        PageView {
            games,
            records,
            packs,
            editing,
            appearance,
            copied: self.messages.copied,
            clock,
            host,
        }
    }

    pub fn save(&self) -> Save {
        Save {
            screen: self.games.shown(),
            games: self.games.save(),
            replaced: self.games.replaced(),
            picture: self.appearance.picture_path.clone(),
            drafts: self.editing.editor.save(),
            edited_pack: self.editing.file.clone(),
            recent_packs: self.packs.recent.clone(),
        }
    }
}
