//! A size that the input states is used or refused.

use super::{BOARD, read};

const LIST: &str = "1,2,3,4,5,6,7,0,9,10,11,12,13,14,15,8";
const WIDE: &str = "1 2 3 4 5 6 7 0/9 10 11 12 13 14 15 8";

#[test]
fn a_size_with_no_doubt_about_its_order_is_used() {
    for text in [
        r#"{"tiles":[@],"size":"8x2"}"#,
        r#"{"tiles":[@],"rows":2,"cols":8}"#,
        r#"{"board":"@","numRows":2,"n_columns":"8"}"#,
        r#"{"tiles":[@],"w":8,"h":2}"#,
        r#"{"tiles":[@],"size":{"width":8,"height":2}}"#,
        r#"{"size":"8x2","boards":[{"tiles":[@]}]}"#,
        r#"{"rows":2,"cols":8,"levels":[[@]]}"#,
        "width 8\nheight 2\n@",
        "Rows: 2, Columns: 8\n\n@",
        "2 rows, 8 columns\n@",
        "8 wide, 2 high\n@",
        "Board size 8 by 2\n@",
        "ROWS = 2\nCOLS = 8\ntiles = [@]",
        "# width=8 height=2\n@",
        "size,tiles\n8x2,\"@\"",
        "w,h,tiles\n8,2,\"@\"",
        "W=8 H=2\n@",
        "nrow = 2\nncol = 8\n@",
        r#"{"tiles":[@],"nrow":[2],"ncol":[8]}"#,
        r#"{"tiles":[@],"meta":{"width":8,"height":2},"image":{"width":64,"height":48}}"#,
    ] {
        let text = text.replace('@', LIST);
        assert_eq!(read(&text, None), [WIDE], "{text}");
    }
    assert_eq!(
        read(format!("width 8\nheight 2\n{LIST}\n{LIST}\n{BOARD}"), None),
        [WIDE, WIDE, BOARD]
    );
    let rows = r#"{"shape":[2,3],"tiles":[[1,2,3],[4,0,5]]}"#;
    assert_eq!(read(rows, None), ["1 2 3/4 0 5"]);
}

#[test]
fn any_other_is_refused_for_every_board_below_it() {
    for text in [
        r#"{"tiles":[@],"shape":[2,8]}"#,
        r#"{"tiles":[@],"cols":8}"#,
        r#"{"tiles":[@],"size":8}"#,
        r#"{"tiles":[@],"size":"8 by 2"}"#,
        r#"{"tiles":[@],"size":"8x2","width":4,"height":4}"#,
        "width 8\n@\n@",
        "size 5\n@",
        "My 2x8 puzzles\n@\n\n@",
        "@ # 8x2",
        "7,8x2,\"@\"",
        "width 8, height 2\n1 2 3 4\n5 6 7 0\n9 10 11 12\n13 14 15 8",
    ] {
        let found = read(text.replace('@', LIST), None);
        assert!(found.iter().all(|error| error.starts_with("line 1: ")), "{text}: {found:?}");
    }
    assert_eq!(read(format!("My 2x8 puzzles\n{LIST}"), Some("8x2")), [WIDE]);
}

#[test]
fn other_numbers_are_not_sizes() {
    for text in [
        r#"{"tiles":[1,2,3,4,5,6,7,0,8],"size":9,"h":1,"tile_size":64,"row":2}"#,
        r#"{"board":"123456708","size":8}"#,
        r#"{"tiles":[1,2,3,4,5,6,7,0,8],"size":3,"width":null,"rows":"all"}"#,
        "Easier than 4x4, with 2 rows solved\n1 2 3 4 5 6 7 0 8",
        "# size 100\n1 2 3 4 5 6 7 0 8",
    ] {
        assert_eq!(read(text, None), [BOARD], "{text}");
    }
}

#[test]
fn sides_in_no_settled_order_give_one_refusal_and_no_square() {
    for text in ["8 by 2\n@", "8*2\n@", "@ (8x2)"] {
        let results = read(text.replace('@', LIST), None);
        assert!(
            results.len() == 1 && results[0].contains("not as this line says"),
            "{text}: {results:?}"
        );
    }
}
