//! A tour of every screen and page. It finds the pages by trying every key and every row, so a new
//! page joins it by itself.

use std::collections::VecDeque;

use strum::VariantArray;

use super::*;
use crate::tui::keys::{Command, Scope};

/// The keys that bring each puzzle's screen into each of its states.
const SCREEN_STATES: [&str; 10] = ["", "h", "hv", "←s", "←s⇲", "⇥", "⇥← ", "⇥h", "⇥hh", "⇥s⇲"];
/// How far down a page's list the tour tries Enter.
const MAX_ROWS: usize = 8;

/// A game in the records and a move made, so that every page has something to show.
fn start(settings: &str) -> Rig {
    // The tour starts afresh hundreds of times, so its boards are small and its searches short.
    let mut rig = Rig::styled(PuzzleKind::Slide, NEAR, settings);
    rig.runner.budget = |_| Budget::nodes(20_000);
    rig.saves = false;
    rig.draws = false;
    rig.send(Action::Paste(CLOTH.into()));
    rig.pasting("4 1 3/7 2 6/0 5 8").press("←→←n").pasting("1 5 2/4 8 3/0 7 6").press("←→←");
    rig
}

fn follow(settings: &str, route: &[KeyPress]) -> Rig {
    let mut rig = start(settings);
    for &key in route {
        rig.send(Action::Key(key));
    }
    rig
}

/// The keys that lead to each scope, found breadth first.
static ROUTES: LazyLock<Vec<Vec<KeyPress>>> = LazyLock::new(|| {
    let mut found = vec![Scope::Slide];
    let mut routes = Vec::new();
    let mut queue = VecDeque::from([Vec::new()]);
    while let Some(route) = queue.pop_front() {
        let mut rig = follow("", &route);
        let scope = rig.app.scope();
        let keymap = &rig.app.state.appearance.keymap;
        let commands = Command::ALL.iter().filter(|command| command.works_in(scope));
        let keys = commands.filter_map(|&command| Some(vec![keymap.keys(command).next()?.into()]));
        let rows = (1..MAX_ROWS)
            .map(|row| [vec![KeyCode::Down.into(); row], vec![KeyCode::Enter.into()]].concat());
        let tries: Vec<Vec<KeyPress>> = keys.chain(rows).collect();
        let mut has_menu = false;
        for keys in tries {
            if Scope::VARIANTS.iter().all(|scope| found.contains(scope)) {
                break;
            }
            let longer = [route.clone(), keys].concat();
            rig = follow("", &longer);
            // Each page's own menu leads somewhere else.
            let is_own_menu =
                rig.app.scope() == Scope::Submenu && scope != Scope::Submenu && !has_menu;
            has_menu |= is_own_menu;
            if is_own_menu || !found.contains(&rig.app.scope()) {
                found.push(rig.app.scope());
                queue.push_back(longer);
            }
        }
        routes.push(route);
    }
    let missed: Vec<_> = Scope::VARIANTS.iter().filter(|scope| !found.contains(scope)).collect();
    assert!(missed.is_empty(), "no keys lead to {missed:?}");
    routes
});

/// Calls `check` on each screen in each of its states, and on every page.
pub(super) fn tour(settings: &str, mut check: impl FnMut(&mut Rig)) {
    for keys in SCREEN_STATES {
        check(start(settings).press(keys).draw());
    }
    for route in ROUTES.iter() {
        check(follow(settings, route).draw());
    }
}
