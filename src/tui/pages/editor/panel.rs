//! The words beside the editor's board.

use crate::blur::InkDrop;
use crate::game::editor::{Draft, Verdict};
use crate::game::{Par, PuzzleKind};
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::keys::Command;
use crate::tui::widgets::cloth::names;
use crate::tui::widgets::{Panel, words};

/// More drops than this are counted, not named.
const MAX_NAMED: usize = 6;

pub(super) fn write_verdict(panel: &mut Panel, context: &Context) {
    let (editor, theme) = (context.editor(), panel.theme);
    match (editor.verdict(), editor.draft().kind()) {
        (None, PuzzleKind::Slide) => panel.text("Solvable · par …", theme.good),
        (None, PuzzleKind::Blur) => panel.text("Counting solutions…", theme.dim),
        (Some(Verdict::Blank), PuzzleKind::Slide) => {
            panel.text("This is the goal", theme.strong);
            panel.dim("Mix the tiles, or paste a board.");
        }
        (Some(Verdict::Blank), PuzzleKind::Blur) => {
            panel.text("A clean cloth", theme.strong);
            panel.dim("Drop some ink, or paste a board.");
        }
        (Some(Verdict::Unsolvable { swap: (a, b) }), _) => {
            panel.text("Cannot be solved", theme.warn);
            panel.dim("Swap any two tiles to make it solvable.");
            panel.keys(&[(Command::Mend, &format!("swap {a} and {b}"))]);
        }
        (Some(Verdict::Par(solution)), _) => {
            panel.text(
                &format!("Solvable · par {}", words::par(Some(Par::from(solution)))),
                theme.good,
            );
            if !solution.is_optimal() {
                let doing = if editor.is_searching() { " Still looking…" } else { "" };
                panel.dim(&format!(
                    "It needs at least {}.{doing}",
                    counted(solution.lower_bound, "move")
                ));
            }
        }
        (Some(Verdict::OneSolution(Some(level))), _) => {
            panel.text(&format!("One solution · {level}"), theme.good)
        }
        (Some(Verdict::OneSolution(None)), _) => {
            panel.text("One solution · not graded", theme.warn);
            panel.dim("The named techniques do not finish it, so a player may have to guess.");
        }
        (Some(Verdict::SeveralSolutions { ours, theirs }), _) => {
            panel.text("More than one solution", theme.warn);
            panel.plain(&format!("Yours has {}.", name_drops(ours)));
            panel.plain(&format!("Another has {}, shown in pencil.", name_drops(theirs)));
        }
        (Some(Verdict::Undecided), _) => {
            panel.text("Could not check in time", theme.warn);
            panel.dim("The time ran out before a second solution was found or ruled out.");
        }
    }
    if let Draft::Blur(draft) = editor.draft()
        && draft.faded_count() > 0
    {
        panel.dim(&counted(draft.faded_count(), "faded cell"));
    }
}

fn name_drops(drops: &[InkDrop]) -> String {
    let named: Vec<String> = drops.iter().take(MAX_NAMED).map(|&drop| names::drop(drop)).collect();
    match drops.len().saturating_sub(MAX_NAMED) {
        0 => named.join(" "),
        more => format!("{} and {more} more", named.join(" ")),
    }
}

/// The open pack, and the keys that store the draft in it.
pub(super) fn write_pack(panel: &mut Panel, context: &Context) {
    let Some(pack) = context.editing.pack() else {
        panel.gap();
        return panel.keys(&[(Command::AddLevel, "add to a pack"), (Command::Menu, "packs")]);
    };
    panel.heading(&format!("Pack: {} · {}", pack.name(), counted(pack.len(), "level")));
    match context.edited_level().and_then(|index| Some((index, pack.level(index)?))) {
        Some((index, level)) => {
            let name = level.name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
            let state =
                if level.board == context.editor().draft().board() { "" } else { " (changed)" };
            panel.plain(&format!("Level {}{name}{state}", index + 1));
            panel.keys(&[
                (Command::SaveLevel, "save"),
                (Command::AddLevel, "add as new"),
                (Command::Menu, "levels"),
            ]);
        }
        None => panel.keys(&[(Command::AddLevel, "add this board"), (Command::Menu, "levels")]),
    }
}
