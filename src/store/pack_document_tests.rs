//! Packs that are edited, saved and opened again.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Pack, PackDocument, SaveError};
use crate::game::{AnyBoard, Draft, PuzzleKind, Solvers};
use crate::rng::Rng;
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
    draft.judge(&Solvers::default(), &budget, &|_| {}).level.unwrap()
}

#[test]
fn random_edits_come_back_from_the_file() {
    let ((_folder, path), mut rng) = (file(""), Rng::new(1));
    let (mut document, mut stamp) = PackDocument::open(&path).unwrap();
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
                document.push(&solved(board.clone()), name).unwrap();
                expected.push((board, shown));
            }
            2 => {
                document.set_board(index, &solved(board.clone())).unwrap();
                expected[index].0 = board;
            }
            3 => {
                document.set_level_text(index, super::LevelText::Name, name).unwrap();
                expected[index].1 = shown;
            }
            4 => {
                let toward = if index == 0 { 1 } else { index - 1 };
                assert_eq!(document.move_level(index, toward).unwrap(), toward);
                expected.swap(index, toward);
            }
            _ => {
                document.remove(index);
                expected.remove(index);
            }
        }
        stamp = document.save(stamp).unwrap();
        let levels = Pack::open(&path).unwrap().levels;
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
    let (mut document, stamp) = PackDocument::open(&path).unwrap();
    let cloth = AnyBoard::read(PuzzleKind::Blur, "1/0 1 0/1 1 1/0 1 0").unwrap();
    document.set_board(1, &solved(cloth)).unwrap();
    document.set_level_text(2, super::LevelText::Name, "Bare").unwrap();
    document.rename("Mine");
    document.save(stamp).unwrap();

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
    let (mut document, _) = PackDocument::open(&path).unwrap();
    assert_eq!(document.move_level(0, 1).unwrap(), 0);
    assert_eq!(document.level(0).unwrap().chapter.as_deref(), Some("B"));
    assert_eq!(document.move_level(0, 1).unwrap(), 1);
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
        let error = PackDocument::open(&file(contents).1).unwrap_err().0;
        assert!(error.contains("mine.json") && error.contains(cause), "{error}");
    }
    let error = PackDocument::open(&file("").0.path().join("no/such.json")).unwrap_err().0;
    assert!(error.ends_with("its folder does not exist"), "{error}");
}

#[test]
fn a_file_that_has_changed_or_is_read_only_is_left_alone() {
    let (folder, path) = file(r#"["1 2/0 3"]"#);
    let (mut document, stamp) = PackDocument::open(&path).unwrap();
    document.remove(0);
    fs::write(&path, "theirs").unwrap();
    assert_eq!(document.save(stamp), Err(SaveError::Changed));
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");

    fs::write(&path, r#"["1 2/0 3"]"#).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(matches!(document.save(stamp), Err(SaveError::Failed(_))));
    assert_eq!(fs::read_to_string(&path).unwrap(), r#"["1 2/0 3"]"#);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
