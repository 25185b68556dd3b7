mod batches;
mod goals;
mod sizes;
mod tables;

use proptest::prelude::*;

use super::*;
use crate::slide::scramble;
use crate::text::damage::{Counted, Damage, Waiting, accounts_for};

/// Each board in the usual notation, or its error.
fn read(input: impl AsRef<[u8]>, size: Option<&str>) -> Vec<String> {
    let size = size.map(|size| size.parse().unwrap());
    read_with(input.as_ref(), ReadOptions { size, ..ReadOptions::default() })
}

fn read_with(input: impl Read + Send, options: ReadOptions) -> Vec<String> {
    let written = |entry| match entry {
        Ok(Entry { board, goal: Some(goal), .. }) => format!("{board} to {goal}"),
        Ok(Entry { board, .. }) => board.to_string(),
        Err(error) => format!("{error}"),
    };
    Entries::new(input, options).map(written).collect()
}

const BOARD: &str = "1 2 3/4 5 6/7 0 8";

#[test]
fn every_way_to_type_a_board_reads_the_same() {
    for text in [
        BOARD,
        "1 2 3\n4 5 6\n7 0 8",
        "1 2 3\r\n4 5 6\r\n7 _ 8\r\n",
        "1 2 3\r4 5 6\r7 . 8\r",
        "\u{feff}1,2,3\n4,5,6\n7,,8\n",
        "1;2;3;\n4;5;6;\n7;;8;\n;;;\n",
        ",1,2,3\n,4,5,6\n,7,,8\n",
        "\t1\t2\t3\n\t4\t5\t6\n\t7\tx\t8",
        "\"1\",\"2\",\"3\"\n\"4\",\"5\",\"6\"\n\"7\",\"\",\"8\"",
        "１　２　３\n４　５　６\n７　０　８",
        "\n\n  1  2  3  \n\n 4 5 6\n\n\n7 -1 8\n\n",
        "1 2 3\n4 5 6\n\n7 0 8",
        "My 8-puzzle\n# from a book\n1 2 3 # top\n4 5 6\n7 9 8",
        "[[1,2,3],[4,5,6],[7,0,8]]",
        "[\n [\n  1,\n  2,\n  3\n ],\n [4, 5, 6],\n [7, null, 8]\n]",
        "[1, 2, 3, 4, 5, 6, 7, 0, 8]",
        "[\"1 2 3/4 5 6/7 0 8\"]",
        "[1,2,3],\n[4,5,6],\n[7,0,8]",
        "1 2 3 4 5 6 7 9 8",
        "1,2,3,4,5,6,7,,8",
        "1\n2\n3\n4\n5\n6\n7\n0\n8\n",
        "3x3:1,2,3,4,5,6,7,0,8",
        "3\n1 2 3\n4 5 6\n7 0 8",
        "123/456/7_8",
        "123456708",
        "1E+00 2e0 3.000e+00\n4 5 6\n7 0E+00 8",
        "1,2,3;4,5,6;7,0,8",
        "[1 2 3; 4 5 6; 7 0 8]",
        "1 2 3/4 5 6/\n7 0 8",
        "Exported 25/12/2026\n[easy]\n3x3\n1 2 3\n4 5 6\n7 0 8",
        "1.0,2.0,3.0\n4.0,5.0,6.0\n7.0,,8.0",
        "+-+-+-+\n|1|2|3|\n|4|5|6|\n|7|0|8|\n+-+-+-+",
    ] {
        assert_eq!(read(text, None), [BOARD], "{text:?}");
    }
}

#[test]
fn decoration_is_not_part_of_a_board() {
    for text in [
        "Scramble: 1 2 3/4 5 6/7 0 8",
        "Mine:1 2 3\n     4 5 6\n     7 0 8",
        "Mine 1 2 3\n4 5 6\n7 0 8",
        "Row 1: 1 2 3\nRow 2: 4 5 6\nRow 3: 7 x 8",
        "top: 123\n456\n708",
        "easy 1234567x8",
        "seed 7: 1234567x8",
        "12,123456708,1",
        "{1,2,3,4,5,6,7,0,8}, // 1 move",
        "| | A | B | C |\n|-|-|-|-|\n|1|1|2|3|\n|2|4|5|6|\n|3|7|0|8|",
        ",Puzzle 1\n,1,2,3\n,4,5,6\n,7,0,8",
        "state=\"123456708\"",
        "1. 1 2 3/4 5 6/7 0 8 (1 move)",
        "(1) 1 2 3\n    4 5 6\n    7 0 8",
        "- 1 2 3 4 5 6 7 0 8",
        "* 1 2 3/4 5 6/7 0 8",
        "1   1 2 3 4 5 6 7 0 8",
        "12 1 2 3 4 5 6 7 0 8",
        "a7\t1 2 3/4 5 6/7 0 8\t1",
        "id,board,length\n1,\"1 2 3/4 5 6/7 0 8\",1",
        "puzzle = [\n [1, 2, 3],\n [4, 5, 6],\n [7, None, 8],\n]",
        "b = np.array([[1, 2, 3],\n  [4, 5, 6],\n  [7, 0, 8]], dtype=int8)",
        "[[1. 2. 3.]\n [4. 5. 6.]\n [7. 0. 8.]]",
        "int a[3][3] = {\n{1,2,3}, // top\n{4,5,6},\n{7,0,8}};",
        "{\n {1,2,3},\n {4,5,6},\n {7,0,8}\n}",
        "board:\n  - [1, 2, 3]\n  - [4, 5, 6]\n  - [7, 0, 8]",
        "{'board': [[1,2,3],[4,5,6],[7,0,8]]}",
        "[\"123456708\"]",
        "┌───┬───┬───┐\n│ 1 │ 2 │ 3 │\n├───┼───┼───┤\n│ 4 │ 5 │ 6 │\n│ 7 │   │ 8 │\n└───┴───┴───┘",
        "```\n| 1 | 2 | 3 |\n|:-:|---|---|\n| 4 | 5 | 6 |\n| 7 |   | 8 |\n```",
        ",0,1,2\n0,1,2,3\n1,4,5,6\n2,7,0,8",
        "   0  1  2\n0  1  2  3\n1  4  5  6\n2  7  0  8",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,2,3\n\"2\",4,5,6\n\"3\",7,0,8",
        "  V1 V2 V3\n1  1  2  3\n2  4  5  6\n3  7  0  8",
        "Starting position, tiles row by row:\n1 2 3 4 5 6 7 0 8",
        "Case #1: 1 2 3 4 5 6 7 0 8 #1 move",
        "/* boards */\nFace\nn = 3\n1 2 3\n4 5 6\n7 0 8\n\n***",
        "2,1 2 3 4 5 6 7 0 8,",
        "3 3\n1 2 3\n4 5 6\n7 0 8",
        "1\n\n3\n\n1 2 3\n4 5 6\n7 0 8",
        "3\n1\n2\n3\n4\n5\n6\n7\n0\n8",
        "Size: 3 x 3\nSeed: 12345\n例 1\n1 2 3\n4 5 6\n7 0 8",
        "Board 1 of 3 (25 Dec 2026, 16:20)\n1 2 3\n4 5 6\n7 0 8",
        "https://example.org/fifteen.html#3x3:1,2,3,4,5,6,7,0,8",
        r#"{"status":"solved","board":"1 2 3/4 5 6/7 0 8","moves":"L"}"#,
        "[\n {\n  \"tiles\": [\n 1,2,3,4,5,6,7,0,8], \"name\": \"#1 [\"\n }\n]",
    ] {
        assert_eq!(read(text, None), [BOARD], "{text:?}");
    }
    let fifteen = "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15";
    for text in ["123456789abcd0ef", "1234/5678/9ABC/D_EF", "1 2 3 4\n5 6 7 8\n9 A B C\nD . E F"] {
        assert_eq!(read(text, None), [fifteen], "{text:?}");
    }
    let pack = r#"{"levels":[{"width":2,"height":3,"tiles":[1,2,3,4,0,5]},"1 2/0 3"]}"#;
    assert_eq!(read(pack, None), ["1 2/3 4/0 5", "1 2/0 3"]);
}

#[test]
fn no_line_of_data_passes_for_a_title() {
    // Without its first line, each of these would be a good board of 3×2.
    for top in [
        "Mine: 6 7 8",
        "Mine 6 7 8",
        "my top row 6 7 8",
        "1) 6 7 8",
        "Row #1: 6 7 8",
        "first = [6, 7, 8]",
    ] {
        assert_eq!(read(format!("{top}\n1 2 3\n4 0 5"), None), ["6 7 8/1 2 3/4 0 5"], "{top}");
    }
    for top in ["six 7 8", "n/a,7,8", "Mine: 6 7 S", "6 7 8 is the top row", "Mine: 6 7", "7"] {
        let found = read(format!("{top}\n1 2 3\n4 0 5"), None);
        assert!(found.iter().any(|error| error.starts_with("line 1: ")), "{top}: {found:?}");
    }
    assert_eq!(read("7 1 2 3 4 5 6 7 0 8\n8 1 2 3 4 5 6 7 0 8", None), [BOARD; 2]);
    assert_eq!(read("7x8\n123\n456", None), ["7 0 8/1 2 3/4 5 6"]);
    assert_eq!(read("1234567x8\n1234567x8\n123456708", None), [BOARD; 3]);
    assert_eq!(read(format!("a = [[1,2],[3,0]]\n{BOARD}"), None), ["1 2/3 0", BOARD]);
    assert_eq!(read("2\n1 2 3\n4 5 6\n7 0 8\n1 2 3\n4 5 6\n7 0 8", None), [BOARD; 2]);
}

#[test]
fn a_shared_solve_is_a_board_and_then_perhaps_moves() {
    let read = |text: &str| match read_played(text) {
        Ok((board, moves)) => format!("{board} {:?}", moves.map(|moves| moves.to_string())),
        Err(error) => error.to_string(),
    };
    for text in [
        "1 2 3/4 5 6/7 0 8\nR2 L3",
        "slideblur Slide 3×3: 0:12.345, 5 moves\rBoard: 1 2 3/4 5 6/7 0 8\rMoves: R2L3\rTime: 0:12.345",
        "Scramble:\n1 2 3\n4 5 6\n7 0 8\nMoves: 5\nSolution:\nrr\nlll\n",
    ] {
        assert_eq!(read(text), format!("{BOARD} Some(\"R2L3\")"), "{text:?}");
    }
    assert_eq!(read(BOARD), format!("{BOARD} None"));
    assert!(read("1 2/0 3\nMoves: LX").starts_with("line 2: moves, character 2"));
}

#[test]
fn utf16_needs_its_mark() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let encoded = |text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        assert_eq!(read(encoded(&format!("\u{feff}{BOARD}\r\n")), None), [BOARD]);
        assert!(read(encoded(BOARD), None)[0].contains("save it as UTF-8"));
    }
}

#[test]
fn bytes_that_are_not_utf8_may_be_in_a_title_only() {
    for title in [&b"R\xe4tsel"[..], b"D\xeda 1", b"\xc4\xee\xf1\xea\xe0 1"] {
        assert_eq!(read([title, b"\n1 2 3/4 5 6/7 0 8"].concat(), None), [BOARD]);
    }
    for text in [&b"1\x81@2\n3\x81@0"[..], b"1\xa02\n3\xa00", b"1 2\n\xb7 3"] {
        assert!(
            matches!(&read(text, None)[..], [error] if error.contains("not UTF-8")),
            "{text:?}"
        );
    }
}

#[test]
fn the_result_does_not_depend_on_how_the_bytes_arrive() {
    struct ByteByByte<'a>(&'a [u8]);
    impl Read for ByteByByte<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.by_ref().take(1).read(buffer)
        }
    }
    let live = ReadOptions { is_live: true, ..ReadOptions::default() };
    for text in [
        "1 2 3 4 5 6 7 0 8\n10 11 12 13 14 15 16 17 9\n",
        ",0,1,2\r\n0,1,2,3\r\n1,4,5,6\r\n2,7,0,8\r\n",
        "1 2 3\n4 5 6\n7 0 8\n\nGoal:\n1 2 3\n8 0 4\n7 6 5\n",
    ] {
        let at_once = read_with(text.as_bytes(), live);
        assert_eq!(read_with(ByteByByte(text.as_bytes()), live), at_once, "{text:?}");
        assert_eq!(at_once[0], BOARD);
    }
}

#[test]
fn an_empty_cell_can_be_the_gap_at_either_end() {
    assert_eq!(read(",1,2\n3,4,5\n6,7,8", None), ["0 1 2/3 4 5/6 7 8"]);
    assert_eq!(read(",2\n3,1\n\n2,\n1,3", None), ["0 2/3 1", "2 0/1 3"]);
    assert_eq!(read("1,2,3\n4,5,6\n7,8,", None), ["1 2 3/4 5 6/7 8 0"]);
    assert_eq!(read("1,2,3,4,5,6,7,8,", None), ["1 2 3/4 5 6/7 8 0"]);
    assert_eq!(read("1,2,3\n4,5,\n7,8,6", None), ["1 2 3/4 5 0/7 8 6"]);
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (text, size, error) in [
        ("1 2 3\n4 5\n7 0 8", None, "line 2: this row has 2 numbers, the rows above have 3"),
        ("1 2\n4 5 6\n7 0 8", None, "line 1: this row has 2 numbers, the rows below have 3"),
        ("1 2 3 4\n5 6 7 4\n9 10 11 0", None, "line 2: tile 4 appears twice and tile 8 is missing"),
        ("1 2 3\n4 5 0\n7 8 8", None, "line 3: tile 8 appears twice and tile 6 is missing"),
        ("1 2 3\n4 S 6\n7 0 8", None, "line 2: \"S\" is not a tile"),
        ("1 2 3\n4 5 6\n7 8 blank", None, "line 3: \"blank\" is not a tile"),
        ("1,2,3\n4,5,6\n#N/A,7,8", None, "line 3: \"#N/A\" is not a tile"),
        ("NaN,2,3\n4,5,6\n7,0,8", None, "line 1: \"NaN\" is not a tile"),
        ("1 2.5 3/4 5 6/7 0 8", None, "line 1: \"2.5\" is not a tile"),
        ("1 2 3/4 55 6/7 0 8", None, "line 1: there is no tile 55 on a 3x3 board"),
        ("1 2 3 4 5 0", None, "line 1: a list of 6 numbers is not a square board"),
        ("1 2 3/4 5 0", Some("2x3"), "line 1: these rows are a 3x2 board"),
        ("1 2 3\n4 0 5\n6 7", None, "line 3: this row has 2 numbers, the rows above have 3"),
        ("1 2 3\n4 0 5\n6 7 3", None, "line 3: tile 3 appears twice"),
        ("1 2 3\n4 5 6\n4 5 6\n7 0 8", None, "line 3: tile 4 appears twice"),
        ("1 2 3\n4 0 5\nand then\n6 7 8", None, "line 3: \"and\" is not a tile"),
        (
            "4 1 3\n7 2 6\n  5 8",
            None,
            "line 3: this row is one number short and the gap is missing",
        ),
        ("3\n4 1 3 9\n7 2 6\n0 5 8", None, "line 2: this row has 4 numbers"),
        ("4 3\n1 2 3\n4 0 5", None, "line 1: this line says that the board is 4x3"),
        (
            "5 1 2 3 4 5 6 7 0 8",
            None,
            "line 1: a list of 10 numbers is not a square board; remove any extra",
        ),
        (
            "1 2 3 4 5 6 7 0 8 1",
            None,
            "line 1: a list of 10 numbers is not a square board; remove any extra",
        ),
        ("1 2 3 4 5 6 7 8 0 9", None, "line 1: a list of 10 numbers is not a square board"),
        (
            r#"{"kind":"blur","densities":[[0,1],[1,1]]}"#,
            None,
            "line 1: this level is for the other",
        ),
        ("2 2\nfirst:\n1\n0\n2\n3\nlast:\n3\n0\n1\n2", None, "line 3: these numbers seem"),
        (
            "0: 4\n1: 0\n2: 1\n3: 2\n4: 3\n5: 7\n6: 5\n7: 6\n8: 8",
            None,
            "line 1: these numbers seem",
        ),
        (
            "1,0,0\n2,0,1\n3,0,2\n4,1,0\n5,2,1\n6,1,2\n7,2,0\n8,2,2",
            None,
            "line 1: these numbers seem",
        ),
        ("#DIV/0!,2,3\n4,5,6\n7,0,8", None, "line 1: \"#DIV/0!\" is not a tile"),
        (
            "Cell of each tile: 4 0 1 2 3 7 5 6 8\n8 0 1 2 3 4 5 6 7",
            None,
            "line 1: these numbers seem",
        ),
        ("R2 D L U", None, "line 1: these are moves, not a board"),
        ("{\"a\": 1,\n}", None, "line 2: this is not valid JSON"),
        ("[[1,2],[3,0]", None, "line 1: this bracket is never closed"),
        ("[[[[[[1", None, "line 1: this bracket is never closed"),
        ("hello \u{1b}[31m", None, "line 1: expected numbers, and found \"hello \u{fffd}[31m\""),
        ("PK\u{3}\u{4}\0\0", None, "line 1: this is not plain text"),
    ] {
        let found = read(text, size);
        assert!(found.last().unwrap().starts_with(error), "{text:?}: {found:?}");
        assert!(found.len() == 1 || text.starts_with('['), "{text:?}: {found:?}");
    }
}

#[test]
fn endless_input_is_refused() {
    let error =
        Entries::new(std::io::repeat(b'7'), ReadOptions::default()).next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "line 1: the line is longer than the limit, 8 MB");
    let tall: String = (0..500).map(|row| format!("{} {}\n", 2 * row, 2 * row + 1)).collect();
    assert_eq!(read(tall, None), ["line 1: the board is larger than the limit, 100 cells a side"]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn damage_never_loses_a_line(
        sides in prop::collection::vec(2..5usize, 1..4),
        seed: u64,
        layout in 0..6,
        damage in Damage::any(),
    ) {
        let board = |(number, &side): (u64, &usize)| {
            let board = scramble(Size::new(side, side), seed ^ number).unwrap().to_string();
            let grid = board.replace('/', "\n");
            match layout {
                0 => board + "\n",
                1 => board.replace('/', " ") + "\n\n",
                2 => grid + "\n",
                3 => grid + "\n\n",
                4 => format!("{side}\n{grid}\n"),
                _ => format!("Board\n{grid}\n\n"),
            }
        };
        let text = damage.apply(&(0..).zip(&sides).map(board).collect::<String>());
        let counted = |entry: Entry| {
            let Size { width, height } = entry.board.size();
            Counted { numbers: width * height, sides: [width, height] }
        };
        let found: Vec<_> = Entries::new(text.as_bytes(), ReadOptions::default()).collect();
        // A repeated top row of `0 1 2` is taken for a header, and a note says so.
        prop_assume!(found.iter().flatten().all(|entry| entry.doubt != Some(Doubt::ReadAsHeader)));
        let found = found.into_iter();
        if let Ok(found) = found.map(|entry| entry.map(counted)).collect::<Result<Vec<_>, _>>() {
            prop_assert!(accounts_for(&text, &found), "{text:?}");
        }
    }

    #[test]
    fn batches_round_trip(width in 2..7usize, height in 2..7usize, seed: u64, layout in 0..4) {
        let boards = [0, 1, 2].map(|n| scramble(Size::new(width, height), seed ^ n).unwrap().to_string());
        let text = match layout {
            0 => boards.join("\n"),
            1 => boards.join("\n").replace('/', "\n"),
            2 => boards.join("\r\n\r\n").replace('/', "\r\n").replace(' ', ","),
            _ => boards.join("\n").replace('/', " "),
        };
        let size = format!("{width}x{height}");
        prop_assert_eq!(read(text, (layout == 3).then_some(&size)), boards);
    }
}
