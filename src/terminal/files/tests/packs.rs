//! Reading and exporting packs.

use super::*;
use crate::game::puzzles::blur::BlurLevel;
use crate::game::puzzles::slide::SlideLevel;
use crate::slide;

#[test]
fn a_hand_written_pack_needs_only_the_boards() {
    let text = r#"{"levels": [{"tiles": [1,2,3,4,5,6,7,0,8], "par": 99}, "1 2/0 3", [[1,2,3],[4,0,5]],
        {"width": 2, "height": 3, "tiles": [1,2,3,4,0,5]}, {"drops": 1, "densities": [[0,1,0],[1,1,1],[0,1,0]]}]}"#;
    let pack = Pack::parse(text, PackFile::Path(String::new())).unwrap();
    let boards: Vec<String> = pack.levels.iter().map(|level| level.board.write()).collect();
    assert_eq!(
        boards,
        ["1 2 3/4 5 6/7 0 8", "1 2/0 3", "1 2 3/4 0 5", "1 2/3 4/0 5", "1/0 1 0/1 1 1/0 1 0"]
    );
}

#[test]
fn a_packs_error_names_the_level_and_the_fault() {
    for (level, fault) in [
        (
            r#"{"id": "a\u001b", "tiles": [2,1,3,0]}"#,
            "level 2 (\"a\u{fffd}\"): this board cannot be solved",
        ),
        (
            r#"{"tiles": [1,2,0,3], "solution": "D"}"#,
            "level 2: its solution is wrong: it does not reach the goal",
        ),
        (
            r#"{"tiles": [1,2,0,3], "solution": "U"}"#,
            "level 2: its solution is wrong: move 1 (U) is illegal",
        ),
        (r#"{"tiles": [1,2,2,0]}"#, "level 2: tile 2 appears twice"),
        (r#"{"width": 21, "height": 2}"#, "level 2: 21x2 cannot be played"),
        (r#"{"kind": "chess"}"#, "level 2: unknown variant"),
        (
            r#"{"drops": 2, "densities": [[0,1,0],[1,1,1],[0,1,0]]}"#,
            "level 2: this board has no solution",
        ),
        (
            r#"{"drops": 1, "densities": [[0,1,0],[1,1,1],[0,1,0]], "solution": [{"x":1,"y":1,"size":2}]}"#,
            "level 2: its solution is wrong",
        ),
        (
            &("[".repeat(100_000) + &"]".repeat(100_000)),
            "level 2: brackets are nested past the limit",
        ),
    ] {
        let error = Pack::parse(
            &format!(r#"{{"levels": ["1 2/0 3", {level}]}}"#),
            PackFile::Path(String::new()),
        )
        .unwrap_err();
        assert!(error.to_string().starts_with(fault), "{error}");
    }
}

#[test]
fn an_export_loads_again() {
    let board = slide::scramble(crate::Size::new(5, 3), 1).unwrap();
    let made =
        crate::blur::generate(crate::Size::new(8, 6), None, None, Default::default(), 1).unwrap();
    let mut writer = PackWriter::new(Vec::new(), "a \"name\"").unwrap();
    let solution = slide::Solver::new().solve(&board, &crate::Budget::nodes(0)).unwrap();
    let level = SlideLevel::new(&board, &solution);
    writer.add(&AnyBoard::from(board.clone()).to_level(level)).unwrap();
    let level = BlurLevel::new(&made.board, made.solution, Some(made.level));
    writer.add(&AnyBoard::from(made.board.clone()).to_level(level)).unwrap();
    let pack = Pack::parse(
        &String::from_utf8(writer.finish().unwrap()).unwrap(),
        PackFile::Path(String::new()),
    )
    .unwrap();
    assert_eq!(pack.name, "a \"name\"");
    assert_eq!(
        Vec::from_iter(pack.levels.into_iter().map(|level| level.board)),
        [AnyBoard::Slide(board), AnyBoard::Blur(made.board)]
    );
}
