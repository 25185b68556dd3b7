//! The tabs at the top and the keys at the bottom.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Scene, Target, columns};
use crate::game::Kind;
use crate::tui::keys::Command::{self, *};
use crate::tui::pages::{Page, SettingsRow};

pub(super) fn header(scene: &mut Scene, area: Rect) {
    let (app, theme) = (scene.app, scene.theme);
    scene.clear(area, theme.raised);
    let mut x = area.x;
    for kind in Kind::ALL {
        let tab = scene.text(
            x,
            area.y,
            &format!("  {kind}  "),
            if kind == app.screen { theme.selected } else { theme.dim },
        );
        scene.target(tab, Target::Screen(kind));
        x = tab.right();
    }
    let tally = match &app.page {
        Some(Page::Review(page)) => &page.game.tally,
        Some(Page::Walk(page)) => &page.game.tally,
        _ => app.tally(),
    };
    let flag = if tally.assisted {
        " · assisted"
    } else if tally.origin.retry {
        " · retry"
    } else {
        ""
    };
    let about = Line::styled(
        format!("{} · {}{flag} ", tally.origin.recipe, tally.origin.source.label()),
        theme.dim,
    );
    let left = area.right().saturating_sub(columns(about.width())).max(x + 1);
    let place = scene.line(left, area.y, &about, area.width);
    if app.page.is_none() {
        scene.target(place, Target::Command(Options));
    }
}

/// Some keys, what they do, and how soon they make way in a narrow window: 0 never does.
type Item = (&'static [Command], &'static str, u8);

fn items(scene: &Scene) -> Vec<Item> {
    let app = scene.app;
    let other = if app.screen == Kind::Slide { "Blur" } else { "Slide" };
    let is_paused = match app.screen {
        Kind::Slide => app.slide.table.game.playback.as_ref().map(|playback| playback.paused),
        Kind::Blur => app.blur.table.game.playback.as_ref().map(|playback| playback.paused),
    };
    let (close, quit): (Item, Item) = ((&[Back], "close", 0), (&[Quit], "quit", 1));
    let choose: Item = (&[Up, Down], "choose", 3);
    let step: Item = (&[Left, Right], "step", 2);
    match &app.page {
        Some(Page::Help) => vec![(&[Switch], other, 2), close, quit],
        Some(Page::Pause) => vec![(&[Pause], "go on", 0), quit],
        Some(Page::Share(_)) => vec![close, quit],
        Some(Page::NewGame(_)) => {
            vec![choose, (&[Left, Right], "change", 2), (&[Confirm], "start", 1), close]
        }
        Some(Page::Settings(page)) => match SettingsRow::at(page.selected) {
            SettingsRow::Setting(_) => vec![choose, (&[Left, Right], "change", 1), close, quit],
            SettingsRow::Keys(_) => {
                vec![choose, (&[Confirm], "rebind", 1), (&[Lift], "usual keys", 2), close]
            }
        },
        Some(Page::Levels(_)) => vec![choose, (&[Confirm], "play", 1), close, quit],
        Some(Page::Records(_)) => vec![
            (&[Left, Right], "puzzle", 2),
            choose,
            (&[Confirm], "replay and review", 1),
            close,
            quit,
        ],
        Some(Page::Review(_)) => {
            vec![
                step,
                (&[Up, Down], "mistakes", 2),
                (&[Place], "play", 3),
                (&[Confirm], "take over", 2),
                (&[Share], "share", 4),
                close,
            ]
        }
        Some(Page::Walk(page)) if page.is_replay => {
            vec![
                step,
                (&[View], "reasoning", 2),
                (&[Confirm], "take over", 3),
                (&[Share], "share", 4),
                close,
            ]
        }
        Some(Page::Walk(_)) => {
            vec![step, (&[View], "your moves", 2), (&[Share], "share", 4), close, quit]
        }
        None if is_paused.is_some() => vec![
            (&[Place], if is_paused == Some(true) { "go on" } else { "pause" }, 2),
            step,
            (&[Faster, Slower], "speed", 3),
            (&[Last], "skip", 3),
            (&[Back], "take over", 1),
            (&[Hint], "hint", 0),
            quit,
        ],
        None => {
            let own: &[Item] = match app.screen {
                Kind::Slide => &[(Command::ARROWS, "move", 3)],
                Kind::Blur => &[
                    (Command::ARROWS, "move", 3),
                    (&[Small, Medium, Large], "size", 8),
                    (&[Place], "place", 2),
                    (&[Lift], "lift", 3),
                ],
            };
            let shared: [Item; 11] = [
                (&[Hint], "hint", 0),
                (&[Solve], "solve", 2),
                (&[Undo], "undo", 4),
                (&[Restart], "restart", 9),
                (&[New], "new", 5),
                (&[Options], "options", 6),
                (&[Records], "records", 10),
                (&[Settings], "settings", 11),
                (&[Switch], other, 2),
                (&[Help], "help", 0),
                quit,
            ];
            [own, &shared].concat()
        }
    }
}

pub(super) fn footer(scene: &mut Scene, area: Rect) {
    let (keymap, theme) = (&scene.app.keymap, scene.theme);
    scene.clear(area, theme.raised);
    let mut items = items(scene);
    let width = |items: &[Item], gap: usize| {
        items
            .iter()
            .map(|(keys, word, _)| keymap.labels(keys).chars().count() + 1 + word.len() + gap)
            .sum::<usize>()
            + 1
            - gap
    };
    while width(&items, 2) > area.width.into()
        && let Some(least) =
            (0..items.len()).max_by_key(|&place| items[place].2).filter(|&place| items[place].2 > 0)
    {
        items.remove(least);
    }
    let gap = if width(&items, 3) <= area.width.into() { 3 } else { 2 };
    let mut x = area.x + 1;
    for (keys, word, _) in items {
        let labels = keymap.labels(keys);
        let line = Line::from(vec![
            Span::styled(labels.clone(), theme.accent),
            Span::styled(format!(" {word}"), theme.dim),
        ]);
        let place = scene.line(x, area.y, &line, area.width);
        scene.target(place, Target::Command(keys[keys.len() - 1]));
        // Where several keys share a word, each key is its own thing to click.
        let pitch = columns((labels.chars().count() + 1) / keys.len()).max(1);
        for (index, &command) in (0..).zip(keys) {
            scene.target(
                Rect::new(x + index * pitch, area.y, pitch, 1).intersection(place),
                Target::Command(command),
            );
        }
        x = place.right().max(x).saturating_add(gap);
    }
}
