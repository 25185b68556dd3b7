//! Averages and bests, and which games count for them.

use super::*;

/// 0 stands for a game given up.
fn average(seconds: impl IntoIterator<Item = u64>) -> Average {
    Average::of(&Vec::from_iter(seconds.into_iter().map(|s| (s > 0).then_some(1000 * s))))
}

#[test]
fn short_averages_drop_the_best_and_the_worst() {
    assert_eq!(average([10, 12, 50, 11, 16]), Average::Ms(13_000));
    assert_eq!(average([10, 12, 0, 11, 19]), Average::Ms(14_000), "a game given up is the worst");
    assert_eq!(average([10, 0, 0, 11, 19]), Average::Void);
    assert_eq!(average([7; 5]), Average::Ms(7_000));
    assert_eq!(average([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 99]), Average::Ms(6_500));
}

#[test]
fn long_averages_drop_a_twentieth_at_each_end_rounded_up() {
    let squares = |count: u64| (1..=count).rev().map(|root| root * root);
    // 4² + … + 47² is 35,706, over 44 games; 6² + … + 95² is 290,265, over 90.
    assert_eq!(average(squares(50)), Average::Ms(811_500));
    assert_eq!(average(squares(100)), Average::Ms(3_225_167));
    assert_eq!(average(squares(47).chain([0; 3])), Average::Ms(811_500));
    assert_eq!(average(squares(46).chain([0; 4])), Average::Void);
    assert_eq!(average(squares(95).chain([0; 5])), Average::Ms(3_225_167));
    assert_eq!(average(squares(94).chain([0; 6])), Average::Void);
}

#[test]
fn only_fair_games_set_records() {
    let fast = |id, source| record(id, Some(5), source);
    let retry = Origin { retry: true, ..fast(3, RANDOM).origin };
    let games = [
        record(1, Some(900), RANDOM),
        GameRecord { assisted: true, ..fast(2, RANDOM) },
        GameRecord { origin: retry, ..fast(3, RANDOM) },
        fast(4, Source::Chosen { seed: 2 }),
        fast(5, Source::Supplied),
        record(6, None, RANDOM),
        fast(7, RANDOM),
    ];
    let records = records(games.clone());
    let beaten = games.map(|game| records.find(game.key()).unwrap().1.join(" and "));
    assert_eq!(beaten, ["time and move count", "", "", "", "", "", "time"]);
    assert_eq!(stats(&records).times, [Some(900_000), None, Some(5000)]);
}

#[test]
fn a_board_that_was_played_by_its_seed_sets_no_record() {
    let by_seed = record(1, Some(900), Source::Chosen { seed: 1 });
    let records = records([by_seed, GameRecord { fingerprint: 1, ..record(2, Some(5), RANDOM) }]);
    assert_eq!(records.games[1].unranked(), Some("retry"));
}

#[test]
fn a_session_ends_after_four_hours_or_when_the_player_says() {
    let recipe = Recipe::first(PuzzleKind::Slide);
    let games = [1, 2, 20_000, 20_001, 20_003].map(|id| Entry::Game(record(id, Some(9), RANDOM)));
    let count =
        |entries: &[Entry], now| Records::new(entries.to_vec()).session(recipe, at(now)).count;
    assert_eq!([count(&games, 20_010), count(&games, 40_000)], [3, 0]);
    assert_eq!(count(&[&games[..], &[Entry::Session { at: at(20_002) }]].concat(), 20_010), 1);
}
