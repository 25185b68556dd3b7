use proptest::prelude::*;

use super::*;
use crate::slide::scramble;

/// Each board in the usual notation, or its error.
fn read(input: impl AsRef<[u8]>, size: Option<&str>) -> Vec<String> {
    Boards::new(input.as_ref(), size.map(|size| size.parse().unwrap()))
        .map(|board| board.map_or_else(|error| error.to_string(), |board| board.to_string()))
        .collect()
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
        "Exported 25/12/2026\n2026-12-25\n[easy]\n3x3\n1 2 3\n4 5 6\n7 0 8",
        "1.0,2.0,3.0\n4.0,5.0,6.0\n7.0,,8.0",
        "+-+-+-+\n|1|2|3|\n|4|5|6|\n|7|0|8|\n+-+-+-+",
    ] {
        assert_eq!(read(text, None), [BOARD], "{text:?}");
    }
}

#[test]
fn utf16_reads_with_or_without_its_mark() {
    for text in [format!("\u{feff}{BOARD}\r\n"), BOARD.to_owned()] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let input: Vec<u8> = text.encode_utf16().flat_map(bytes).collect();
            assert_eq!(read(input, None), [BOARD]);
        }
    }
}

#[test]
fn utf16_with_no_mark_keeps_its_line_numbers() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let input: Vec<u8> = "1 2 3\r\n4 5 6\r\n7 0\r\n".encode_utf16().flat_map(bytes).collect();
        let error = Boards::new(&input[..], None).next().unwrap().unwrap_err();
        assert_eq!(error.line(), Some(3));
    }
}

#[test]
fn titles_and_separators_in_legacy_encodings_are_passed_over() {
    for title in [&b"R\xe4tsel"[..], b"D\xeda 1", b"\xc4\xee\xf1\xea\xe0 1"] {
        assert_eq!(read([title, b"\n1\xa02\xa0\xa0\xa03/4 5 6/7 0 8"].concat(), None), [BOARD]);
    }
    assert!(read(b"1 2 3/4 \xe4 6/7 0 8", None)[0].contains("is not a tile"));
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
fn a_batch_is_told_apart() {
    let tall = "1 2 3/4 5 0/7 8 6";
    assert_eq!(read("1 2 3\n4 5 0\n7 8 6\n1 2 3\n4 5 6\n7 0 8", None), [tall, BOARD]);
    assert_eq!(
        read("1 2 3\n4 5 0\n\n7 8 6\n1 2 3\n4 5 0", None),
        ["1 2 3/4 5 0", "7 8 6/1 2 3/4 5 0"]
    );
    assert_eq!(read("1 2 3 0\n1 2 0 3\n\n1 2 3 4 5 6 7 0 8", None), ["1 2/3 0", "1 2/0 3", BOARD]);
    assert_eq!(read("1 2 3 0\n5 6 7 4", None), ["1 2 3 0/5 6 7 4"]);
    assert_eq!(read("[[1,2,3,4,5,6,7,0,8],[1,2,3,4,5,0,7,8,6]]", None), [BOARD, tall]);
    assert_eq!(read("[[[1,2],[3,0]],[[1,2],[0,3]]]", None), ["1 2/3 0", "1 2/0 3"]);
    assert_eq!(read(format!("Board 1\n{BOARD}\nBoard 2\n{tall}"), None), [BOARD, tall]);
    assert_eq!(read("1 2 3 4 0 5\n1 2 3\n4 5 0", Some("3x2")), ["1 2 3/4 0 5", "1 2 3/4 5 0"]);
    let wide = "1 2 3 4 5 6 7 8 0\n10 11 12 13 14 15 16 17 9";
    assert_eq!(read(wide, None), [wide.replace('\n', "/")]);
}

#[test]
fn a_bad_board_keeps_its_place_in_a_batch() {
    for bad in ["garbage", "1 2 3/4 5", "1 2 3 4 5 6 7 8 8", "1 2 3", "1 2 a/4 5 6/7 0 8"] {
        for good in [BOARD, "1 2 3 4 5 6 7 0 8"] {
            let found = read(format!("{good}\n{bad}\n{good}"), None);
            assert_eq!([&found[0], &found[2]], [BOARD, BOARD], "{found:?}");
            assert!(found.len() == 3 && found[1].starts_with("line 2: "), "{found:?}");
        }
    }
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
        ("1,2,3\n4,5,6\n#N/A,7,8", None, "line 3: \"?\" is not a tile"),
        ("NaN,2,3\n4,5,6\n7,0,8", None, "line 1: \"NaN\" is not a tile"),
        ("1 2.5 3/4 5 6/7 0 8", None, "line 1: \"2.5\" is not a tile"),
        ("1 2 3/4 55 6/7 0 8", None, "line 1: there is no tile 55 on a 3x3 board"),
        ("1 2 3 4 5 0", None, "line 1: a list of 6 numbers is not a square board"),
        ("1 2 3/4 5 0", Some("2x3"), "line 1: these rows are a 3x2 board"),
        ("[[1,2],[3,0]", None, "line 1: this bracket is never closed"),
        ("[[[[[[1", None, "line 1: brackets are nested past the limit"),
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
    let error = Boards::new(std::io::repeat(b'7'), None).next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "line 1: the line is longer than the limit, 8 MB");
    let tall: String = (0..500).map(|row| format!("{} {}\n", 2 * row, 2 * row + 1)).collect();
    assert_eq!(read(tall, None), ["line 1: the board has more rows than the limit, 100"]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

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
