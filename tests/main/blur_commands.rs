use serde_json::json;

use crate::run;

const PLUS: &str = "1\n0 1 0\n1 1 1\n0 1 0\n";

#[test]
fn solve_prints_the_contests_answer_and_nothing_else() {
    let found = run("blur solve", PLUS);
    assert_eq!((found.status, &*found.out, &*found.err), (0, "1 1 1\n", ""));
    assert_eq!(run("blur solve 1/0_1_0/1_1_1/0_1_0", "").out, "1 1 1\n");
    let found =
        run("blur solve", &format!("{PLUS}{}1\n1 1 1\n1 1 1\n1 1 1\n", PLUS.replacen('1', "2", 1)));
    assert_eq!(found.out, "1 1 1\n\nimpossible\n\n1 1 2\n");
    found.fails(1, "board 2: ");
    run("blur solve", "1\n0 1 0\n1 1\n0 1 0")
        .fails(2, "standard input, line 3: this row has 2 numbers");
    run("blur solve", "").fails(2, "no board");
}

#[test]
fn json_has_the_drops_the_count_and_the_steps() {
    let found = run("blur solve --json --count-solutions --explain", PLUS).object();
    let drops = json!([{"x": 1, "y": 1, "size": 1}]);
    assert_eq!(
        [&found["drops"], &found["solutions"], &found["complete"]],
        [&drops, &json!(1), &json!(true)]
    );
    let step = &found["steps"][0];
    assert_eq!(
        [&step["places"], &step["rules_out"], &found["level"]],
        [&drops, &json!([]), &json!("easy")]
    );
    assert!(
        step["technique"].is_string() && step["text"].is_string() && step["cells"][0]["x"].is_u64()
    );
}

#[test]
fn new_boards_have_one_solution_at_the_level_asked_for() {
    for level in ["easy", "medium", "hard", "expert"] {
        let boards = run(&format!("blur new --level {level} --seed 2 --count 3"), "").out;
        let answers = run("blur solve --json --count-solutions --explain", &boards).objects();
        assert_eq!(answers.len(), 3);
        for answer in answers {
            assert_eq!(
                [&answer["level"], &answer["solutions"], &answer["complete"]],
                [&json!(level), &json!(1), &json!(true)]
            );
        }
    }
    run("blur new --size 3 --level expert", "").fails(2, "ask for");
}

#[test]
fn check_judges_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().join("board.txt");
    std::fs::write(&board, run("blur new --seed 1", "").out).unwrap();
    let check = |answer: &str| {
        let mut command = crate::command("blur check");
        command.arg(&board).arg("-");
        crate::finish(command, answer)
    };
    let answer = run("blur solve --explain", &std::fs::read_to_string(&board).unwrap()).out;
    assert_eq!((check(&answer).status, &*check(&answer).out), (0, "right\n"));
    let wrong = check(&(answer + "4 4 1\n"));
    assert!(wrong.status == 1 && wrong.out.starts_with("wrong: "), "{wrong:?}");
    check("4 4 seven").fails(2, "line 1");
}

#[test]
fn faded_and_tough_boards_go_through_every_command() {
    let boards = run("blur new --faded --tough --level hard --seed 1 --count 2", "").out;
    assert!(boards.contains('?'));
    let answers = run("blur solve --json --count-solutions --explain", &boards).objects();
    assert_eq!(answers.len(), 2);
    for answer in answers {
        assert_eq!([&answer["level"], &answer["solutions"]], [&json!("hard"), &json!(1)]);
    }
    let pack = run("blur new --faded --seed 1 --json", "").out;
    let pack: serde_json::Value = serde_json::from_str(&pack).unwrap();
    let level = &pack["levels"][0];
    assert!(level["densities"].to_string().contains("null"));
    let board = json!({"drops": level["drops"], "densities": level["densities"]}).to_string();
    assert_eq!(run("blur solve --json --count-solutions", &board).object()["solutions"], 1);
}
