//! What a page has in place of the terminal's files: pickers, a box to paste into, and downloads.

use super::menu::{MenuEntry, MenuPage};
use crate::game::PackFile;
use crate::text::printable;
use crate::tui::host::BrowserRequest;
use crate::tui::page::{Answer, Intent};
use crate::tui::state::Start;
use crate::tui::view::PageView;

/// Its entry in the game's menu.
pub(super) fn entry() -> MenuEntry {
    let about = "Packs of levels, a friend's challenge, and your history.";
    MenuEntry::new("Open or export", about, |_, _| Ok(MenuPage::submenu("Open or export", entries)))
}

fn entries(view: &PageView) -> Vec<MenuEntry> {
    let asking = |label, about, request: fn() -> BrowserRequest| {
        MenuEntry::new(label, about, move |_, _| Ok(Answer::one(request())))
    };
    let mut entries = vec![
        asking("Open a pack", "A file of levels, or of one board.", || BrowserRequest::PickFile),
        asking("Paste something", "A challenge, a card, a board or a replay link.", || {
            BrowserRequest::AskText("Paste a challenge, a card, a board or a replay link.".into())
        }),
        MenuEntry::new(
            "Export my history",
            "A file of all your games, to keep or to take to another device.",
            |_, _| {
                let notice = Intent::Tell("Your history is in your downloads.".into());
                Ok(Answer::all([BrowserRequest::ExportHistory.into(), notice]))
            },
        ),
        asking(
            "Import a history",
            "Adds the games from another device or a terminal to your records.",
            || BrowserRequest::PickFile,
        ),
    ];
    entries.extend(view.packs.recent.iter().map(|name| {
        let file = PackFile::Path(name.clone());
        let open = move |_: &PageView, _: &mut _| Ok(Answer::one(Start::Pack(file.clone())));
        MenuEntry::new(printable(name), "A pack that you have opened before.", open)
            .with_value("recent")
    }));
    entries
}
