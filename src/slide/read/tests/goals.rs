//! Which board is whose goal.

use super::*;

#[test]
fn a_goal_belongs_to_the_board_before_it() {
    let expected = [format!("{BOARD} to 1 2 3/8 0 4/7 6 5")];
    let live = ReadOptions { is_live: true, ..ReadOptions::default() };
    for text in [
        "Start:\n1 2 3\n4 5 6\n7 0 8\nGoal:\n1 2 3\n8 0 4\n7 6 5",
        "Initial state\n3\n1 2 3\n4 5 6\n7 0 8\n\nGOAL STATE\n3\n1 2 3\n8 0 4\n7 6 5",
        "Mine\n1 2 3\n4 5 6\n7 0 8\n\nTarget\n1 2 3\n8 0 4\n7 6 5",
        "1 2 3\n4 5 6\n7 0 8\nGoal\n1 2 3\n8 0 4\n7 6 5",
        "1 2 3\n4 5 6\n7 0 8\nGoal: 1 2 3\n8 0 4\n7 6 5",
        "start = [[1,2,3],[4,5,6],[7,0,8]]\ngoal = np.array([[1,2,3],[8,0,4],[7,6,5]])",
        "int start[3][3] = {{1,2,3},{4,5,6},{7,0,8}};\nint goal[3][3] = {{1,2,3},{8,0,4},{7,6,5}};",
        "# Start\n1 2 3\n4 5 6\n7 0 8\n# Goal\n1 2 3\n8 0 4\n7 6 5",
        "1\nEnter the start (0 is the gap):\n123456708\nEnter the goal matrix:\n123804765",
        "self.start = (1,2,3,4,5,6,7,0,8)\nself.goal = (1,2,3,8,0,4,7,6,5)",
        "start,1,2,3,4,5,6,7,0,8\ngoal,1,2,3,8,0,4,7,6,5",
        r#"{"board": "123456708", "target": "123804765"}"#,
        "initial_state = 123456708\nfinalState = 123804765",
        "{'start': [1,2,3,4,5,6,7,0,8], 'goal': [1,2,3,8,0,4,7,6,5]}",
        r#"{"start": [[1,2,3],[4,5,6],[7,0,8]], "goal": "1 2 3/8 0 4/7 6 5"}"#,
    ] {
        assert_eq!(read(text, None), expected, "{text:?}");
        assert_eq!(read_with(text.as_bytes(), live), expected, "{text:?}");
    }
    let unannounced = format!("{BOARD}\nGoal: 1 2 3/8 0 4/7 6 5");
    assert_eq!(read(&unannounced, None), expected);
    assert!(read_with(unannounced.as_bytes(), live)[1].contains("labelled Start:"));
    assert_eq!(read(format!("First: {BOARD}\nFinal: {BOARD}"), None), [BOARD; 2]);
    assert_eq!(read(format!("{BOARD}\nNear the goal: {BOARD}"), None), [BOARD; 2]);
    assert_eq!(read(format!("{BOARD}\n# target 20\n{BOARD}"), None), [BOARD; 2]);
    assert_eq!(read(format!("Goal: {BOARD}"), None), [BOARD]);
    for side in ["", "3\n"] {
        let found = read(format!("{side}Goal: {BOARD}\nStart: {BOARD}"), None);
        assert!(matches!(&found[..], [error] if error.contains("no board")), "{found:?}");
    }

    let pairs = ReadOptions { goal_follows: true, ..live };
    let found = read_with(format!("{BOARD}\n123804765\n{BOARD}").as_bytes(), pairs);
    assert_eq!(found, [&expected[0], "line 3: no goal follows this board"]);
}

#[test]
fn a_refused_line_never_pairs_a_board_with_the_wrong_goal() {
    let options = ReadOptions { goal_follows: true, ..ReadOptions::default() };
    let (goal, pair) = ("1 2 3/8 0 4/7 6 5", format!("{BOARD} to 1 2 3/8 0 4/7 6 5"));
    for stray in ["1.5", "7", "1 2 3", "4 5 6/7", "1 2 3 4 5 6 7 8 9 10 11 12"] {
        for place in 0..=4 {
            let mut lines = vec![BOARD, goal, BOARD, goal];
            lines.insert(place, stray);
            let found = read_with(lines.join("\n").as_bytes(), options);
            let errors = found.iter().filter(|entry| entry.starts_with("line ")).count();
            let pairs = found.iter().filter(|&entry| *entry == pair).count();
            assert!(errors == 1 && pairs + 1 == found.len(), "{lines:?}: {found:?}");
        }
    }
    // A mistyped board still shows where its pair ends.
    for place in 0..2 {
        let mut lines = [BOARD, goal, BOARD, goal];
        lines[place] = "1 2 3/4 5 5/7 0 8";
        assert_eq!(read_with(lines.join("\n").as_bytes(), options)[1..], [&*pair]);
    }
    let found = read(format!("Start: {BOARD}\n1.5\nGoal: {goal}"), None);
    assert!(found.iter().all(|entry| entry.starts_with("line ")), "{found:?}");
}
