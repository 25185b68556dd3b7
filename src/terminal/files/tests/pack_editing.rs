//! Packs that are edited, saved and opened again.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{LevelText, PackEdit, open_pack, open_to_edit};
use crate::game::{AnyBoard, Draft, PuzzleKind, Solvers};
use crate::jobs::{EditedPack, PackWritten};
use crate::rng::Rng;
use crate::terminal::files::pack_file::write;
use crate::{Budget, Size, blur, slide};

fn file(contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.json");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn solved(board: AnyBoard) -> Box<serde_json::value::RawValue> {
    let budget = Budget::nodes(1000);
    let draft = Draft::from_board(board, &budget).unwrap();
    draft.to_level(&draft.judge(&Solvers::default(), &budget, &|_| {})).unwrap()
}

#[test]
fn random_edits_come_back_from_the_file() {
    let ((_folder, path), mut rng) = (file(""), Rng::new(1));
    let EditedPack { mut document, mut stamp } = open_to_edit(&path).unwrap();
    let mut expected: Vec<(AnyBoard, Option<String>)> = Vec::new();
    for turn in 0..60 {
        let board = match turn % 2 {
            0 => AnyBoard::Slide(slide::scramble(Size::new(3, 2), turn).unwrap()),
            _ => AnyBoard::Blur(
                blur::generate(Size::new(6, 5), Some(3), None, Default::default(), turn)
                    .unwrap()
                    .board,
            ),
        };
        let name = ["", "\"a\" \\ b", "Ünï 語"][rng.below(3)];
        let shown = Some(name.to_owned()).filter(|name| !name.is_empty());
        let index = rng.below(expected.len().max(1));
        match if expected.len() < 2 { 0 } else { rng.below(6) } {
            0 | 1 => {
                document.apply(document.adding(&solved(board.clone()), name).unwrap());
                expected.push((board, shown));
            }
            2 => {
                document.apply(document.setting_board(index, &solved(board.clone())).unwrap());
                expected[index].0 = board;
            }
            3 => {
                document.apply(document.setting_text(index, LevelText::Name, name).unwrap());
                expected[index].1 = shown;
            }
            4 => {
                let toward = if index == 0 { 1 } else { index - 1 };
                let edit = document.moving(index, toward).unwrap();
                assert_eq!(edit.level(), Some(toward));
                document.apply(edit);
                expected.swap(index, toward);
            }
            _ => {
                document.apply(PackEdit::Remove(index));
                expected.remove(index);
            }
        }
        let written = write(&EditedPack { document: document.clone(), stamp });
        let Ok(PackWritten::Saved(new_stamp)) = written else { panic!("{written:?}") };
        stamp = new_stamp;
        let levels = open_pack(&path).unwrap().levels;
        assert_eq!(
            Vec::from_iter(levels.into_iter().map(|level| (level.board, level.name))),
            expected
        );
    }
}

#[test]
fn what_the_editor_does_not_know_is_kept() {
    let untouched =
        r#"{ "tiles": [1,2,0,3],  "score": 1.50, "big": 123456789012345678901234567890 }"#;
    let (_folder, path) = file(format!(
        r#"{{"author": {{"b": 1e3, "a": null}}, "levels": [{untouched},
        {{"id": "mine", "tags": ["x"], "board": "1 0/3 2", "par": 1}}, [[1,2,3],[4,0,5]]], "licence": "CC0"}}"#
    ));
    let EditedPack { mut document, stamp } = open_to_edit(&path).unwrap();
    let cloth = AnyBoard::read(PuzzleKind::Blur, "1/0 1 0/1 1 1/0 1 0").unwrap();
    document.apply(document.setting_board(1, &solved(cloth)).unwrap());
    document.apply(document.setting_text(2, LevelText::Name, "Bare").unwrap());
    document.apply(PackEdit::Rename("Mine".into()));
    write(&EditedPack { document, stamp }).unwrap();

    let text = fs::read_to_string(&path).unwrap();
    assert!(
        text.starts_with(r#"{"author":{"b": 1e3, "a": null},"name":"Mine","levels":["#),
        "{text}"
    );
    assert!(text.contains(untouched) && text.ends_with("],\"licence\":\"CC0\"}\n"), "{text}");
    let levels = serde_json::from_str::<Value>(&text).unwrap()["levels"].take();
    let replaced = json!({"id": "mine", "tags": ["x"], "kind": "blur", "width": 3, "height": 3, "drops": 1,
        "densities": [[0,1,0],[1,1,1],[0,1,0]], "level": "easy", "solution": [{"x": 1, "y": 1, "size": 1}]});
    assert_eq!(levels[1], replaced);
    assert_eq!(levels[2], json!({"name": "Bare", "board": [[1,2,3],[4,0,5]]}));
}

#[test]
fn a_level_joins_the_next_chapter_before_it_passes_a_level_there() {
    let (_folder, path) =
        file(r#"[{"board": "1 2/0 3", "chapter": "A"}, {"board": "1 0/3 2", "chapter": "B"}]"#);
    let EditedPack { mut document, .. } = open_to_edit(&path).unwrap();
    let edit = document.moving(0, 1).unwrap();
    assert_eq!(edit.level(), Some(0));
    document.apply(edit);
    assert_eq!(document.level(0).unwrap().chapter.as_deref(), Some("B"));
    let edit = document.moving(0, 1).unwrap();
    assert_eq!(edit.level(), Some(1));
    document.apply(edit);
}

#[test]
fn a_file_that_cannot_be_read_whole_is_not_opened() {
    for (contents, cause) in [
        (&b"{\"levels\": [\"1 2/0 3\""[..], "this is not a level pack"),
        (b"{\"dependencies\": {}}", "this pack has no \"levels\""),
        (b"{\"version\": 2, \"levels\": []}", "needs a newer slideblur"),
        (b"[\"2 1/3 0\"]", "level 1: this board cannot be solved"),
        (b"{\"name\": \"caf\xe9\", \"levels\": []}", "store it as UTF-8 first"),
    ] {
        let error = open_to_edit(&file(contents).1).unwrap_err().0;
        assert!(error.contains("mine.json") && error.contains(cause), "{error}");
    }
    let error = open_to_edit(&file("").0.path().join("no/such.json")).unwrap_err().0;
    assert!(error.ends_with("its folder does not exist"), "{error}");
}

#[test]
fn a_file_that_has_changed_or_is_read_only_is_left_alone() {
    let (folder, path) = file(r#"["1 2/0 3"]"#);
    let EditedPack { mut document, stamp } = open_to_edit(&path).unwrap();
    document.apply(PackEdit::Remove(0));
    fs::write(&path, "theirs").unwrap();
    let pack = EditedPack { document, stamp };
    assert!(write(&pack).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");

    fs::write(&path, r#"["1 2/0 3"]"#).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(write(&pack).unwrap_err().0.contains("read-only"));
    assert_eq!(fs::read_to_string(&path).unwrap(), r#"["1 2/0 3"]"#);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
