//! The editor, from the keys to the file and back.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use insta::assert_snapshot;

use super::*;
use crate::rng::Rng;
use crate::store::PackDocument;
use crate::tui::keys::Scope;

impl Rig {
    fn editor() -> Self {
        Self::new().reopen(Opening::Editor(None))
    }

    /// The editor on a file with these contents.
    fn editing(contents: &str) -> (Self, PathBuf) {
        let rig = Self::new();
        let path = rig.home.path().join("mine.json");
        std::fs::write(&path, contents).unwrap();
        (rig.reopen(Opening::Editor(Some(open_to_edit(&path).unwrap()))), path)
    }

    fn with_control(&mut self, letter: char) -> &mut Self {
        self.send(Action::Key(KeyPress::new(KeyCode::Char(letter), KeyModifiers::CONTROL)));
        self
    }

    fn draft(&self) -> String {
        self.app.state.page_view().open_draft().draft().board().write()
    }
}

/// Each level's name and board, as the game reads them.
fn stored(path: &Path) -> Vec<String> {
    let levels = open_pack(path).unwrap().levels.into_iter();
    levels
        .map(|level| format!("{}: {}", level.name.unwrap_or_default(), level.board.write()))
        .collect()
}

#[test]
fn sliding_and_swapping_show_par_or_the_swap_that_mends_the_board() {
    let mut rig = Rig::editor();
    rig.shows("This is the goal").press("-→↓").shows("Solvable · par 2");
    assert_eq!(rig.draft(), "1 2 3/4 0 6/7 5 8");
    assert_snapshot!("editor_slide", rig.press("v← ↑").text());
    rig.press(" ").shows("Cannot be solved").menu("Play").shows("This board cannot be solved");
    assert_eq!(rig.draft(), "4 2 3/1 0 6/7 5 8");
    rig.press("⎋u").shows("par 2").press("y").shows("Cannot be solved");

    rig.pasting("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0").shows("swap 14 and");
    assert_snapshot!("editor_impossible", rig.text());
}

#[test]
fn fading_a_cell_can_give_a_second_solution_and_the_editor_shows_it() {
    let mut rig = Rig::editor();
    rig.press("⇥").menu("Size").press("5x4⏎ ").shows("One solution · easy");
    assert_eq!(rig.draft(), "1/0 0 1 0 0/0 1 1 1 0/0 0 1 0 0/0 0 0 0 0");
    rig.press("←↑4→→4↓↓4").shows("One solution").press("←←4").shows("More than one solution");
    assert_snapshot!(
        "editor_two_solutions",
        rig.shows("Yours has +c2").shows("Another has ■c2").text()
    );
    rig.press("u").shows("One solution").press("↑x").shows("A clean cloth");
    rig.press("3 ").shows("there would leave");
}

#[test]
fn a_draft_is_played_and_is_still_there_afterwards() {
    let mut rig = Rig::editor();
    rig.pasting(NEAR).menu("Play").shows("Ctrl-e returns").press("↑←").shows("Solved");
    assert_eq!(rig.with_control('e').shows("par 2").draft(), NEAR);
}

#[test]
fn boards_of_both_puzzles_go_into_a_new_pack_and_come_back() {
    const FADED: &str = "1/? 1 0/1 ? 1/0 1 0";
    let mut rig = Rig::editor();
    let path = rig.home.path().join("new.json");
    rig.pasting(NEAR)
        .with_control('s')
        .pasting(path.with_extension("").to_str().unwrap())
        .press("⏎");
    assert!(!path.exists());
    rig.press("quick pun⏎").shows("Added as level 1").menu("Add it").shows("level 1 already");
    rig.press("⎋").pasting(FADED).with_control('s').press("Worn⏎").shows("new · 2 levels");
    assert_eq!(stored(&path), [format!("quick pun: {NEAR}"), format!("Worn: {FADED}")]);

    let mut rig = rig.reopen(Opening::Editor(Some(open_to_edit(&path).unwrap())));
    assert_eq!(rig.press("↓⏎").shows("Level 2: Worn").draft(), FADED);
    rig.press("4")
        .shows("(changed)")
        .with_control('s')
        .shows("Saved over level 2")
        .lacks("(changed)");
    assert_eq!(stored(&path)[1], "Worn: 1/? 1 0/1 1 1/0 1 0");
    rig.reopen(Opening::Pack(open_pack(&path).unwrap())).shows("new 1: quick pun");
}

#[test]
fn levels_are_moved_renamed_and_removed_and_undo_reaches_the_file() {
    let (mut rig, path) = Rig::editing(r#"["1 2/0 3", "1 0/3 2", "0 1/3 2"]"#);
    rig.press("⇓⇓⇓").menu("level's name").press("Last⏎").menu("pack's name").press("Tiny⏎");
    rig.menu("note").press("Turn them.⏎").menu("chapter").press("The end⏎");
    assert_snapshot!("editor_pack", rig.text());
    let last = open_pack(&path).unwrap().levels.pop().unwrap();
    assert_eq!(
        (last.note.unwrap(), last.chapter.unwrap()),
        ("Turn them.".into(), "The end".into())
    );
    assert_eq!(stored(&path), [": 1 0/3 2", ": 0 1/3 2", "Last: 1 2/0 3"]);
    rig.press("xxx").shows("no levels yet").press("x⏎⇓").shows("no levels yet").press("uu");
    assert_eq!(stored(&path), [": 1 0/3 2", ": 0 1/3 2"]);
    rig.press("y");
    assert_eq!(stored(&path), [": 1 0/3 2"]);
}

#[test]
fn saving_finds_its_level_after_the_list_has_changed() {
    let (mut rig, path) = Rig::editing(r#"["1 2/0 3", "1 0/3 2"]"#);
    rig.press("⏎↓").menu("levels").press("⇓⎋").shows("Level 2").with_control('s');
    assert_eq!(stored(&path), [": 1 0/3 2", ": 0 2/1 3"]);
    rig.menu("levels").press("x⎋").with_control('s').shows("Add to the pack");
}

#[test]
fn a_change_by_another_program_is_never_overwritten() {
    let (mut rig, path) = Rig::editing(r#"["1 2/0 3"]"#);
    std::fs::write(&path, r#"["1 0/3 2", "0 1/3 2"]"#).unwrap();
    rig.press("x").shows("Another program changed").shows("2 levels");
    assert_eq!(stored(&path).len(), 2);
    std::fs::write(&path, "[half").unwrap();
    rig.press("x").shows("Not saved").shows("2 levels");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "[half");
}

#[test]
fn random_keys_leave_the_file_as_the_list_shows_it() {
    let keys: Vec<char> = "←↑→↓←↑→↓   ⏎⏎⏎⇥⎋⌫uuynvx1234+-oo⇑⇓§§".chars().collect();
    let (mut rig, path) = Rig::editing(&format!(r#"["{NEAR}", {{"board": "{CLOTH}"}}]"#));
    rig.runner.budget = |_| Budget::nodes(500);
    rig.saves = false;
    let (mut rng, mut files) = (Rng::new(1), HashSet::new());
    for _ in 0..1000 {
        match keys[rng.below(keys.len())] {
            '§' => rig.with_control('s'),
            key => rig.press(&key.to_string()),
        };
        if matches!(rig.app.scope(), Scope::Slide | Scope::Blur) {
            rig.with_control('e');
        }
        files.insert(std::fs::read(&path).unwrap());
    }
    let boards = |pack: &PackDocument| {
        Vec::from_iter(pack.levels().map(|level| (level.fingerprint, level.name.clone())))
    };
    assert_eq!(
        boards(&open_to_edit(&path).unwrap().document),
        boards(rig.app.state.editing.pack().unwrap())
    );
    assert!(files.len() > 5, "the keys got nowhere");
}

/// The tour sees the editor only with a Slide board, and with no pack.
#[test]
fn full_lists_and_two_solutions_fit_every_window() {
    let (mut rig, _) = Rig::editing(&format!(
        r#"[{{"board": "{CLOTH}", "name": "日本語の名前", "chapter": "One"}}, "{NEAR}", "1/? 1 ?/1 1 1/? 1 ?"]"#
    ));
    for keys in ["", "↓", "↓⏎"] {
        rig.press(keys);
        for width in [24, 25, 39, 55, 56, 71, 72, 73, 130, 400] {
            for height in [12, 13, 19, 20, 25, 90] {
                let mut buffer = Buffer::empty(ratatui::layout::Rect::new(0, 0, width, height));
                rig.app.draw(&mut buffer);
                assert!(!rig.app.hits.0.is_empty(), "{width}x{height}");
            }
        }
    }
    rig.shows("More than one solution");
}

#[test]
fn the_editor_has_its_own_help_and_a_draft_that_cannot_be_solved_is_not_lost() {
    let mut rig = Rig::new().reopen(Opening::Editor(None));
    rig.lacks("u undo").press("?").shows("Making a Slide level").lacks("Restart");
    rig.press("⎋").send(Action::Paste("2 1 3/4 5 6/0 7 8".into()));
    rig.shows("u undo").wait(1.0);
    assert_eq!(rig.reopen(Opening::Editor(None)).draft(), "2 1 3/4 5 6/0 7 8");
}

#[test]
fn both_drafts_and_the_open_pack_are_there_after_a_kill() {
    let (mut rig, _) = Rig::editing(&format!(r#"["{NEAR}"]"#));
    let tiles = rig.press("⏎↓→").draft();
    let cloth = rig.press("⇥ →2 4").wait(1.0).draft();
    let mut rig = rig.reopen(Opening::Editor(None));
    assert_eq!(rig.shows("Pack: mine").draft(), cloth);
    assert_eq!(rig.press("⇥").shows("Level 1 (changed)").draft(), tiles);
}

#[test]
fn opening_another_level_or_pack_or_pasting_loses_no_change() {
    let (mut rig, path) = Rig::editing(r#"{"levels":["1 2 3/4 0 6/7 5 8","1 2 3/4 5 6/7 0 8"]}"#);
    let first = rig.press("⏎↓→").draft();
    let second = rig.menu("levels").press("↓⏎").shows("set aside").press("↓").draft();
    rig.pasting(FIFTEEN)
        .menu("levels")
        .menu("Open a pack")
        .pasting(path.with_file_name("other.json").to_str().unwrap());
    rig.press("⏎").wait(1.0);
    let mut rig = rig.reopen(Opening::Editor(Some(open_to_edit(&path).unwrap())));
    rig.shows("Level 1, changed").shows("Level 2, changed");
    rig.press("⏎").with_control('s').menu("levels").press("↓⏎").with_control('s');
    assert_eq!(stored(&path), [format!(": {first}"), format!(": {second}")]);
    assert_eq!(rig.menu("levels").press("⇲xu⇲⏎").draft(), FIFTEEN);
}

#[test]
fn saving_finds_its_level_after_another_program_has_changed_the_pack() {
    let (mut rig, path) = Rig::editing(r#"["1 2/0 3"]"#);
    rig.press("⏎↓");
    std::fs::write(&path, r#"["1 0/3 2", "1 2/0 3"]"#).unwrap();
    rig.with_control('s').shows("Another program").with_control('s').shows("Saved over level 2");
    assert_eq!(stored(&path), [": 1 0/3 2", ": 0 2/1 3"]);
}

#[test]
fn a_board_that_was_added_and_then_changed_is_added_again() {
    let (mut rig, path) = Rig::editing("");
    for name in ["One⏎", "Two⏎"] {
        rig.press("↓").with_control('s').press(name);
    }
    assert_eq!(stored(&path).len(), 2);
}

#[test]
fn the_chosen_level_stays_chosen_when_another_program_changes_the_pack() {
    let (mut rig, path) = Rig::editing(r#"["1 2/0 3", "1 0/3 2", "0 1/3 2", "0 2/1 3"]"#);
    rig.press("↓↓↓");
    std::fs::write(&path, r#"["1 2/0 3", "0 2/1 3", "1 0/3 2", "0 1/3 2"]"#).unwrap();
    rig.press("x").shows("it was read again").press("x");
    assert_eq!(stored(&path), [": 1 2/0 3", ": 1 0/3 2", ": 0 1/3 2"]);
    std::fs::write(&path, r#"["1 2/0 3"]"#).unwrap();
    rig.press("x").shows("has gone").lacks("once more");
}

#[test]
fn the_editor_warns_at_once_when_its_draft_cannot_be_saved() {
    let mut rig = Rig::editor();
    // A folder in the save's place stops every write, on any system.
    let save = rig.home.path().join("save.jsonl");
    std::fs::remove_file(&save).and_then(|()| std::fs::create_dir(&save)).unwrap();
    rig.press("↓").wait(1.0).shows("Warning").menu("levels").shows("Warning");
}
