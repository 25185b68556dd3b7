//! Tables as data frames and spreadsheets write them: no result for a header, one for each row.

use super::{BOARD, read};

const OTHER: &str = "1 2 3/4 0 6/7 5 8";

/// A table of `OTHER` and `BOARD`. In `row`, `#` stands for the row's number and `@` for its tiles.
fn table(header: &str, row: &str, between_tiles: &str) -> String {
    let row = |(number, board): (usize, &str)| {
        let tiles = board.replace('/', " ").replace(' ', between_tiles);
        row.replace('#', &number.to_string()).replace('@', &tiles) + "\n"
    };
    format!("{header}\n{}", [OTHER, BOARD].into_iter().enumerate().map(row).collect::<String>())
}

#[test]
fn tiles_may_have_a_column_each() {
    for (header, row, between) in [
        (",0,1,2,3,4,5,6,7,8", "#,@", ","),
        (",0,1,2,3,4,5,6,7,8", "5#7,@", ","),
        (",0,1,2,3,4,5,6,7,8\r\r", "easy #,@\r\r", ","),
        (",1,2,3,4,5,6,7,8,9", "#,@", ","),
        (",0.0,1.0,2.0,3.0,4.0,5.0,6.0,7.0,8.0", "#.0,@.0", ".0,"),
        ("\"\";\"0\";\"1\";\"2\";\"3\";\"4\";\"5\";\"6\";\"7\";\"8\"", "#;@", ";"),
        ("\t0\t1\t2\t3\t4\t5\t6\t7\t8", "#\t@", "\t"),
        ("   0  1  2  3  4  5  6  7  8", "#  @", "  "),
        ("|  |0|1|2|3|4|5|6|7|8|\n|-:|-|-|-|-|-|-|-|-|-|", "| # |@|", "|"),
        (",0,1,2,3,4,5,6,7,8,moves,note", "#,@,2,\"easy, short\"", ","),
        ("id,0,1,2,3,4,5,6,7,8", "10#,@", ","),
        ("0,1,2,3,4,5,6,7,8,label", "@,#", ","),
        ("t0,t1,t2,t3,t4,t5,t6,t7,t8", "@", ","),
        ("id,c1,c2,c3,c4,c5,c6,c7,c8,c9,h1,h2", "#,@,3,4", ","),
        ("r0c0,r0c1,r0c2,r1c0,r1c1,r1c2,r2c0,r2c1,r2c2,split", "@,train", ","),
        ("V1 V2 V3 V4 V5 V6 V7 V8 V9", "# @", " "),
    ] {
        let text = table(header, row, between);
        assert_eq!(read(&text, None), [OTHER, BOARD], "{text}");
        assert_eq!(read(text.repeat(2), None), [OTHER, BOARD].repeat(2), "{text}");
    }
    assert_eq!(read(",0,1,2,3,4,5,6,7,8\n0,1,2,3,4,5,6,7,0,8", None), [BOARD]);
    assert_eq!(read(",0,1,2,3,4,5\n0,1,2,3,4,0,5", Some("3x2")), ["1 2 3/4 0 5"]);
    let sorted = "t0,t1,t10,t11,t2,t3,t4,t5,t6,t7,t8,t9\n1,2,0,11,3,4,5,6,7,8,9,10";
    assert_eq!(read(sorted, Some("4x3")), ["1 2 3 4/5 6 7 8/9 10 0 11"]);
}

#[test]
fn a_board_may_fill_one_column() {
    for (header, row, between) in [
        ("id,board,split", "10#,\"[@]\",train", ", "),
        ("id,board,split", "10#,[@],train", ","),
        ("id,board,split", "10#,\"@\",train", ","),
        (",state,target,h,solution,made", "#,\"(@)\",2,2,\"['U', 'L']\",2026-01-02 03:04:05", ", "),
        ("a;b;c;d;e;f;g", "#;x y;@;1;2;3;4", ","),
        ("board,note", "@,\"two\nlines\"", " "),
        ("puzzle\tstate", "#\t@", ""),
        ("state,next_state", "@,123456780", " "),
        ("", "10#,\"[@]\",train", ", "),
        ("", "#,easy,1,2,@,2026-01-02T03:04:05.678+09:00,test", " "),
        ("    id      board  split", "#  101  [@]  train", ", "),
    ] {
        let text = table(header, row, between);
        assert_eq!(read(&text, None), [OTHER, BOARD], "{text}");
        assert_eq!(read(text.repeat(2), None), [OTHER, BOARD].repeat(2), "{text}");
    }
    for rows in ["[[1, 2, 3], [4, 0, 5]]", "[[1 2 3]\n [4 0 5]]", "1 2 3\n4 0 5"] {
        let text = format!("id,board,split\n1,\"{rows}\",a\n2,\"{rows}\",b");
        assert_eq!(read(&text, None), ["1 2 3/4 0 5"; 2], "{text}");
    }
}

#[test]
fn a_row_may_have_a_goal_and_a_size() {
    let expected = [OTHER, BOARD].map(|board| format!("{board} to 1 2 3/8 0 4/7 6 5"));
    for (header, row, between) in [
        ("id,start,goal", "#,@,123804765", ""),
        ("goal_state,board", "\"[1,2,3,8,0,4,7,6,5]\",\"[@]\"", ","),
        (
            "s0,s1,s2,s3,s4,s5,s6,s7,s8,goal0,goal1,goal2,goal3,goal4,goal5,goal6,goal7,goal8",
            "@,1,2,3,8,0,4,7,6,5",
            ",",
        ),
    ] {
        assert_eq!(read(table(header, row, between), None), expected, "{header}");
    }
    let sized = "rows,cols,tiles\n2,3,1 2 3 4 0 5\n3,2,1 2 3 4 0 5";
    assert_eq!(read(sized, None), ["1 2 3/4 0 5", "1 2/3 4/0 5"]);
}

#[test]
fn a_bad_row_is_one_error_wherever_it_stands() {
    let listed = ("id,board,split", "7,\"[1,2,3,4,5,6,7,0,8]\",test");
    let spread = (",0,1,2,3,4,5,6,7,8", "7,1,2,3,4,5,6,7,0,8");
    for ((header, good), bad) in [
        (listed, "7,,test"),
        (listed, "seven,unknown,test"),
        (listed, "7,\"[1,2,3,4,5,6,7,0]\",test"),
        (listed, "7,\"[1,2,3,4,5,6,7,7,8]\",test"),
        (spread, "7,,,,,,,,,"),
        (spread, "7,1,2,3,4,5,6,7,0"),
        (spread, "7,1,2,3,4,5,6,7,0,99"),
    ] {
        for place in 0..3 {
            let mut rows = [good; 3];
            rows[place] = bad;
            let mut found = read(format!("{header}\n{}", rows.join("\n")), None);
            let error = found.remove(place);
            assert!(error.starts_with(&format!("line {}: ", place + 2)), "{rows:?}: {error}");
            assert_eq!(found, [BOARD; 2], "{rows:?}");
        }
    }
    let found = read("before,after\n123456708,123456780", None);
    assert!(matches!(&found[..], [error] if error.contains("several columns")), "{found:?}");
}

#[test]
fn a_header_may_stand_over_one_grid() {
    assert_eq!(read("0,1,2\n1,2,3\n4,5,6\n7,0,8", None), [BOARD]);
    let board = crate::slide::scramble(crate::Size::new(9, 9), 1).unwrap().to_string();
    let rows = board.split('/').enumerate().map(|(index, row)| format!("{index} {row}\n"));
    let text = format!(" 0 1 2 3 4 5 6 7 8\n{}", rows.collect::<String>());
    assert_eq!(read(text.replace(' ', ","), None), [board]);
}

#[test]
fn a_board_that_counts_up_is_still_a_board() {
    let first = "0 1 2/3 4 5/6 7 8";
    for text in [
        "0,1,2,3,4,5,6,7,8\n1,2,3,4,5,6,7,0,8",
        ",0,1,2,3,4,5,6,7,8\n,1,2,3,4,5,6,7,0,8",
        ",1,2,3,4,5,6,7,8\n1,2,3,4,5,6,7,,8",
        "    0 1 2 3 4 5 6 7 8\n    1 2 3 4 5 6 7 0 8",
        "easy,0,1,2,3,4,5,6,7,8\nhard,1,2,3,4,5,6,7,0,8",
    ] {
        assert_eq!(read(text, None), [first, BOARD], "{text:?}");
    }
}

#[test]
fn a_named_column_of_numbers_shows_that_the_first_line_is_a_header() {
    let (header, row, board) = ("0,1,2,3,4,5,6,7,8", "1,2,3,4,0,6,7,5,8", "1 2 3/4 0 6/7 5 8");
    for text in ["board_id,H\nb7,R", "Puzzle ID,H\n0,R", "board,H\n0,R", "H,moves\nR,2"] {
        assert_eq!(read(text.replace('H', header).replace('R', row), None), [board], "{text}");
    }
    assert!(read(format!(",{header}\n"), None).iter().all(|result| !result.contains("3 4 5")));
}

#[test]
fn a_missing_board_or_a_name_with_a_hash_keeps_its_row() {
    let board = "1 2 3/4 0 6/7 5 8";
    for text in ["board\nB\n\"\"\nB", "B\n[]\nB", "name,board\nfirst,B\n#2,B\nthird,B"] {
        let results = read(text.replace('B', board), None);
        assert!(results.len() == 3 && results[2] == board, "{text}: {results:?}");
    }
}
