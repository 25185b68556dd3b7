use proptest::prelude::*;

use super::*;
use crate::blur::board::DEFAULT_SIZE;
use crate::text::damage::{Counted, Damage, Waiting, accounts_for};

/// Each board in the contest's format, or its error.
fn read(input: &str, size: Option<&str>, drops: Option<u32>) -> Vec<String> {
    Boards::new(
        input.as_bytes(),
        ReadOptions { size: size.map(|size| size.parse().unwrap()), drops },
    )
    .map(|board| board.map_or_else(|error| error.to_string(), |board| board.to_string()))
    .collect()
}

const SMALL: &str = "1\n0 1 0\n1 1 1\n0 1 0";

/// A 10×10 board on which no two rows are alike.
fn contest() -> String {
    let densities = (0..100).map(|cell| (cell * cell / 7) % 10).collect();
    Board::new(DEFAULT_SIZE, 12, densities).unwrap().to_string()
}

#[test]
fn every_way_to_type_a_board_reads_the_same() {
    for text in [
        SMALL,
        "\u{feff}1\r\n0,1,0\r\n1,1,1\r\n0,1,0\r\n",
        "1;;\n0;1;0\n1;1;1\n0;1;0\n;;\n",
        "Cloth one\n\n1 # drop\n\n.\t1\t.\n\n1\t1\t1\n\n.\t1\t.\n-1\n",
        "1\n010\n111\n010",
        "1\nink: 0 1 0\n1 1 1\n0 1 0",
        "1\nink: 010\n111\n010",
        "1\nink 0 1 0\n1 1 1\n0 1 0",
        "Sheet,,\n,,\n,1,\n,0,1,0\n,1,1,1\n,0,1,0",
        "1\nSheet,,\n,,\n0,1,0\n1,1,1\n0,1,0",
        "drops = 1\ncloth = array([[0, 1, 0],\n  [1, 1, 1],\n  [0, 1, 0]])",
        "1 drop\n| 0 | 1 | 0 |\n|---|---|---|\n| 1 | 1 | 1 |\n| 0 | 1 | 0 |",
        "1\n,0,1,2\n0,0,1,0\n1,1,1,1\n2,0,1,0",
        "3 3\n1\n0 1 0\n1 1 1\n0 1 0",
        "1\n3 3\n0 1 0\n1 1 1\n0 1 0",
        "1\n1\n0 1 0\n1 1 1\n0 1 0",
        r#"{"levels":[{"width":3,"height":3,"drops":1,"densities":[[0,1,0],[1,1,1],[0,1,0]]}]}"#,
        "１\n．１．\n１１１\n．１．",
        "1\n[[0,1,0],[1,1,1],[0,1,0]]",
        "[1, [[0,1,0],[1,1,1],[0,1,0]]]",
        "\"1\"\n\"0\",\"1\",\"0\"\n\"1\",\"1\",\"1\"\n\"0\",\"1\",\"0\"",
    ] {
        assert_eq!(read(text, None, None), [SMALL], "{text:?}");
    }
    for text in ["0 1 0\n1 1 1\n0 1 0", "010\n111\n010", "[[0,1,0],[1,1,1],[0,1,0]]", SMALL] {
        assert_eq!(read(text, None, Some(1)), [SMALL], "{text:?}");
    }
    assert_eq!(read("111\n111\n111", None, Some(1)), ["1\n1 1 1\n1 1 1\n1 1 1"]);
    assert_eq!(read("1 0 1 0 1 1 1 0 1 0", Some("3"), None), [SMALL]);
    assert_eq!(read("0 1 0 1 1 1 0 1 0", Some("3"), Some(1)), [SMALL]);
}

#[test]
fn a_faded_cell_is_a_question_mark_or_null() {
    for text in
        ["1/? ? ?/1 ? 1/0 1 0", "1\n???\n1?1\n010", "1\n[[null,null,null],[1,null,1],[0,1,0]]"]
    {
        assert_eq!(read(text, None, None), ["1\n? ? ?\n1 ? 1\n0 1 0"], "{text:?}");
    }
}

#[test]
fn the_contests_numbers_may_break_anywhere() {
    let board = contest();
    let wrap = |text: &str, width| {
        let numbers: Vec<&str> = text.split_whitespace().collect();
        numbers.chunks(width).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n")
    };
    // Ten to a line are rows with no count above them.
    for width in (1..=101).filter(|&width| width != 10) {
        assert_eq!(read(&wrap(&board, width), None, None), [&*board], "{width} to a line");
    }
    let three = format!("{board} {board} {board} -1");
    assert_eq!(read(&wrap(&three, 101), None, None), [&*board; 3]);
    for width in [1, 7, 10, 40, 400] {
        let found = read(&wrap(&three, width), None, None);
        assert!(matches!(&found[..], [error] if error.starts_with("line ")), "{width}: {found:?}");
    }
    // Under a count of its own, even rows give the shape, so these widths do not divide 100.
    for width in [3, 7, 9, 11, 33, 50, 99, 100] {
        let text = format!("12\n{}\n", wrap(&board[3..], width));
        assert_eq!(read(&text.repeat(2), None, None), [&*board; 2], "{width} to a line");
    }
}

#[test]
fn a_batch_is_told_apart() {
    let board = contest();
    let digits = board.replace(' ', "");
    assert_eq!(
        read(&format!("{SMALL}\n{board}\n\n{digits}\n{digits}\n-1"), None, None),
        [SMALL, &board, &board, &board]
    );
    assert_eq!(read(&format!("{0}\n\n{0}", &board[3..]), None, Some(12)), [&*board; 2]);
    assert_eq!(read(&format!("{0}\n{0}", &SMALL[2..]), Some("3"), Some(1)), [SMALL; 2]);
    let line = board[3..].replace('\n', " ") + "\n";
    assert_eq!(read(&line.repeat(3), None, Some(12)), [&*board; 3]);
    let nine_by_eleven = Board::new(Size::new(9, 11), 5, vec![1; 99]).unwrap().to_string();
    assert_eq!(read(&nine_by_eleven, None, Some(5)), [nine_by_eleven]);
    let heavy = "100\n0 100 0\n100 100 100\n0 100 0";
    assert_eq!(read(&format!("1\n010\n111\n010\n{heavy}"), None, None), [SMALL, heavy]);
    assert_eq!(read(&format!("{heavy}\n{heavy}"), None, None), [heavy; 2]);
}

#[test]
fn a_board_on_one_line_is_answered_without_the_next() {
    let board = contest();
    let (flat, rows) = (board.replace('\n', " ") + "\n", board.replace('\n', "/") + "\n");
    for line in [&flat, &flat[3..], &rows, &rows[3..]] {
        let options = ReadOptions { size: None, drops: Some(12) };
        let found = Boards::new(line.as_bytes().chain(Waiting), options).next().unwrap();
        assert_eq!(found.unwrap().to_string(), board);
    }
}

#[test]
fn a_short_row_does_not_steal_the_next_count() {
    let board = contest();
    let mut lines: Vec<&str> = board.lines().collect();
    lines[3] = &lines[3][2..];
    let found = read(&format!("{}\n{board}", lines.join("\n")), None, None);
    assert_eq!(found, ["line 4: this row has 9 numbers, the rows above have 10", &board]);
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    let wide = "0 1 0 0\n1 1 1 0\n0 1 0 0\n";
    for (text, size, drops, error) in [
        ("1\n0 1 0\n1 l 1\n0 1 0", None, None, "line 3: \"l\" is not a density"),
        ("1\n0 1 0\n1 -2 1\n0 1 0", None, None, "line 3: \"-2\" is not a density"),
        ("1\n0,1,0\n1,,1\n0,1,0", None, None, "line 3: this row has an empty cell"),
        (&SMALL[2..], None, None, "line 1: the number of drops is missing"),
        ("010\n111\n010", None, None, "line 1: the number of drops is missing"),
        (SMALL, None, Some(2), "line 1: this board has 1 drop"),
        ("1\n,1,1,1\n1,1,1,\n1,1,1,", None, None, "line 2: this row has an empty cell"),
        ("1,,\n,1,\n1,1,1\n,1,", None, None, "line 2: this row has an empty cell"),
        (",1,0\n1,1,1\n0,1,0", None, Some(1), "line 1: this row has an empty cell"),
        ("1\n0,1,0\n1,#N/A,1\n0,1,0", None, None, "line 3: \"#N/A\" is not a density"),
        (
            "1\n0 1 0\n1 1 1\n0 1 0\nand so on\n0 0 0",
            None,
            None,
            "line 5: \"and\" is not a density",
        ),
        ("1\n1-1-1\n0 1 0\n1 1 1\n0 1 0", None, None, "line 2: \"1-1-1\" is not a density"),
        ("1\n= = =\n0 1 0\n1 1 1\n0 1 0", None, None, "line 2: \"=\" is not a density"),
        ("1\n||||\n|0|1|0|\n|1|1|1|\n|0|1|0|", None, None, "line 2: this row has an empty cell"),
        ("1\n[[,,],\n[0,1,0],[1,1,1],[0,1,0]]", None, None, "line 2: this row has an empty cell"),
        ("1\nSheet\n,,\n1,1,1\n1,1,1\n1,1,1", None, None, "line 3: this row has an empty cell"),
        ("1\n- - -\n0 1 0\n1 1 1\n0 1 0", None, None, "line 2: \"-\" is not a density"),
        ("1\n,,\n0,1,0\n1,1,1\n0,1,0", None, None, "line 2: this row has an empty cell"),
        ("1\n0,1,0\n1,1,1\n0,1,0\n,,\n0,0,0", None, None, "line 5: this row has an empty cell"),
        (",,\n0,1,0\n1,1,1\n0,1,0", None, Some(1), "line 1: this row has an empty cell"),
        ("1\n,1,1,1\n,1,1,1\n,1,1,1", None, None, "line 2: this row has an empty cell"),
        (
            "1\n|   |   |   |\n| 0 | 1 | 0 |\n| 1 | 1 | 1 |\n| 0 | 1 | 0 |",
            None,
            None,
            "line 2: this row has an empty cell",
        ),
        ("1110\n1110\n1110", None, None, "line 1: the number of drops is missing"),
        (
            &format!("0\n{}", ("0 ".repeat(129) + "\n").repeat(129)),
            None,
            None,
            "line 2: the board is larger than the limit, 128",
        ),
        (
            &contest().replacen('\n', "\n0 ", 1)[..contest().len()],
            None,
            None,
            "line 2: this row has 11",
        ),
        ("1\nx x x\n0 1 0\n1 1 1\n0 1 0", None, None, "line 2: \"x\" is not a density"),
        ("1\nNaN,NaN,NaN\n0,1,0\n1,1,1\n0,1,0", None, None, "line 2: \"NaN\" is not a density"),
        ("1\n010\n11\n010", None, None, "line 3: this row has 2 numbers"),
        ("1\n0100\n1110\n100", None, None, "line 4: this row has 3 numbers"),
        ("7", None, None, "line 1: no rows of densities follow"),
        (
            "100001\n0 1 0\n1 1 1\n0 1 0",
            None,
            None,
            "line 1: \"100001\" is not a number of drops from 0 to 100000",
        ),
        (
            "1\n0 1\n1 1",
            None,
            None,
            "line 2: the cloth is 2x2, and each side must be from 3 to 128",
        ),
        ("1 0 1 0 1 1 1 0 1 0", None, None, "line 1: this list has 10 numbers"),
        (wide, Some("3x4"), Some(1), "line 1: these rows are a 4x3 board"),
        (&format!("{wide}\n{wide}"), None, Some(1), "line 5: the empty line above may or may not"),
        (
            &format!("1\n{}", "0 0 0\n".repeat(500)),
            None,
            None,
            "line 2: the board is larger than the limit",
        ),
    ] {
        let found = read(text, size, drops);
        assert!(found.len() == 1 && found[0].starts_with(error), "{text:?}: {found:?}");
        assert!(!found[0].contains("--"), "only the command line names flags: {found:?}");
    }
}

#[test]
fn a_table_gives_a_board_for_each_row_or_one_grid() {
    let row = "7,1,\"[[0, 1, 0], [1, 1, 1], [0, 1, 0]]\",easy\n";
    assert_eq!(read(&format!("id,drops,densities,level\n{row}{row}"), None, None), [SMALL; 2]);
    let board = contest();
    let rows = board.lines().skip(1).enumerate().map(|(index, row)| format!("{index} {row}\n"));
    let grid = format!("12\n 0 1 2 3 4 5 6 7 8 9\n{}", rows.collect::<String>()).replace(' ', ",");
    assert_eq!(read(&grid.repeat(2), None, None), [&*board; 2]);
}

#[test]
fn a_stated_size_is_used_or_refused() {
    let level = r#"{"size":"3x3","drops":1,"densities":[0,1,0,1,1,1,0,1,0]}"#;
    assert_eq!(read(level, None, None), [SMALL]);
    assert_eq!(read(&format!("width 3, height 3\n{SMALL}"), None, None), [SMALL]);
    let list = contest().replace('\n', " ");
    for text in [format!("width 20\nheight 5\n{list}\n{list}"), format!("rows: 4\n{SMALL}")] {
        let found = read(&text, None, None);
        assert!(found.iter().all(|error| error.starts_with("line 1: ")), "{found:?}");
    }
}

#[test]
fn answers_are_triples() {
    let read = |text: &str| {
        let answers = read_answers(text.as_bytes()).and_then(|all| match_answers(all, &[Some(2)]));
        answers.map(|mut answers| answers.remove(0).unwrap()).map_err(|error| error.to_string())
    };
    let drops = read("x,y,size\r\n3,4,1\r\n5 6 3\r\n").unwrap();
    assert_eq!(drops.iter().map(ToString::to_string).collect::<Vec<_>>(), ["3 4 1", "5 6 3"]);
    for text in [
        "y,x,size\n4,3,1\n6,5,3",
        "id,Size,note,X,Y\n7,1,,3,4\n8,3,sure,5,6",
        ",x,y,size\n0,3,4,1\n1,5,6,3",
        "   x  y  size\n0  3  4     1\n1  5  6     3",
        "\"x\",\"y\",\"size\"\n\"1\",3,4,1\n\"2\",5,6,3",
        "y,x,type\n4,3,1\n6,5,3",
        "x y z\n3 4 1\n5 6 3",
        "Drops as x y size\n1. 3 4 1\n2. 5 6 3",
        r#"{"status":"solved","drops":[{"x":3,"y":4,"size":1},{"size":3,"y":6,"x":5}]}"#,
    ] {
        assert_eq!(read(text).as_ref(), Ok(&drops), "{text:?}");
    }
    assert_eq!(read("3 4 1\n3 4 4"), Err("line 2: a size is 1, 2 or 3, not 4".into()));
    assert!(read("3 4").unwrap_err().starts_with("line 1: this line has 2 numbers"));
}

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn damage_never_loses_a_line(
        sizes in prop::collection::vec((3..6usize, 3..6usize), 1..4),
        densities in prop::collection::vec(0..4u32, 25),
        between in prop::sample::select(&["\n", "\n\n", "\n\nCloth\n"][..]),
        damage in Damage::any(),
    ) {
        let board = |&(width, height)| {
            let size = Size::new(width, height);
            Board::new(size, 3, densities[..size.cells()].to_vec()).unwrap().to_string()
        };
        let boards: Vec<String> = sizes.iter().map(board).collect();
        prop_assert_eq!(&read(&boards.join(between), None, None), &boards);

        let text = damage.apply(&boards.join(between));
        let counted = |board: Board| {
            let Size { width, height } = board.size();
            Counted { numbers: width * height + 1, sides: [width, height] }
        };
        let found = Boards::new(text.as_bytes(), ReadOptions::default());
        if let Ok(found) = found.map(|board| board.map(counted)).collect::<Result<Vec<_>, _>>() {
            prop_assert!(accounts_for(&text, &found), "{text:?}");
        }
    }
}
