//! The boards that seeds and dates give. They are fixed for good: never update the sample.

use crate::run;

#[test]
fn seeds_give_the_boards_that_they_always_gave() {
    let sample = include_str!("../data/v1/seeds.txt").replace('\r', "");
    let cases: Vec<_> =
        sample.split("$ slideblur ").skip(1).filter_map(|case| case.split_once('\n')).collect();
    assert!(cases.len() > 10);
    for (words, boards) in cases {
        assert_eq!(run(words, "").out, boards, "{words}");
    }
}
