//! The history survives damage, upgrades and being joined to another.

use super::*;

#[test]
fn damage_in_the_history_costs_only_its_own_line() {
    let (_folder, home) = home();
    let (mut history, path) = (History::new(&home), home.data.join("history.jsonl"));
    record(&mut history, 1).unwrap();
    fs::write(&path, [&fs::read(&path).unwrap()[..], b"\xff\0\n{\"id\":2,\"at"].concat()).unwrap();
    let damaged = fs::read(&path).unwrap();
    record(&mut history, 3).unwrap();
    assert!(history.load().1.unwrap().0.contains("history.jsonl.damaged-1"));
    assert_eq!(fs::read(home.data.join("history.jsonl.damaged-1")).unwrap(), damaged);
    assert_eq!((ids(&home), history.load().1), (vec![1, 3], None));
    assert_eq!(history.find(&[3]), [played(3).1]);
}

#[test]
fn the_first_new_game_upgrades_the_history_and_loses_nothing() {
    let old = sample("history.jsonl").replace("\"hints\"", "\"note\":\"mine\",\"hints\"");
    let (_folder, home) = home_with("history.jsonl", &old);
    let path = home.data.join("history.jsonl");
    let mut history = History::new(&home);
    let games = history.load().0.games;
    let logs: Vec<_> = games.iter().map(|game| history.find(&[game.id])).collect();
    assert_eq!(fs::read_to_string(&path).unwrap(), old, "reading changes nothing");

    // All that a kill part-way through an upgrade leaves is its draft.
    fs::write(home.data.join(".history.jsonl.abc123.slideblur-tmp"), &old[..200]).unwrap();
    record(&mut history, 99).unwrap();
    assert_eq!(fs::read_dir(&home.data).unwrap().count(), 2, "the history and its lock");
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.starts_with("{\"format\":\"slideblur-history\",\"version\":4}\n{\"game\":"));
    assert!(text.contains("\"fingerprint\":\"10618019603402344363\""));
    assert_eq!(text.matches("\"note\":\"mine\"").count(), games.len());
    let (records, error) = History::new(&home).load();
    assert_eq!((&records.games[..games.len()], error), (&games[..], None));
    assert_eq!(Vec::from_iter(games.iter().map(|game| history.find(&[game.id]))), logs);
}

#[test]
fn joined_histories_of_either_version_count_each_game_once() {
    let (_folder, home) = home_with("history.jsonl", sample("history.jsonl"));
    let path = home.data.join("history.jsonl");
    record(&mut History::new(&home), 8).unwrap();
    let (old, new) = (sample("history.jsonl"), fs::read_to_string(&path).unwrap());
    for joined in [[&old, &new], [&new, &old], [&new, &new]] {
        fs::write(&path, joined.map(String::as_str).concat()).unwrap();
        assert_eq!(History::new(&home).load().1, None);
        record(&mut History::new(&home), 9).unwrap();
        assert_eq!(ids(&home), Vec::from_iter(1..=9));
    }
}

#[test]
fn a_win_that_only_an_old_save_holds_is_recorded_once() {
    let won = sample("save.jsonl").replace("\"log\":\"\"", "\"log\":\"0:U 900:L\"");
    let (_folder, home) = home_with("save-7.jsonl", won);
    for _ in 0..2 {
        let (mut worker, stored) = Store::open(&home);
        worker.run(StoreRequest::Save(stored.save));
    }
    assert_eq!(fs::read_to_string(home.data.join("history.jsonl")).unwrap().lines().count(), 2);
    assert_eq!(History::new(&home).load().0.games[0].time(), Some(900));
}

#[test]
fn the_history_needs_no_lock() {
    let (_folder, home) = home();
    fs::create_dir_all(home.data.join("history.lock")).unwrap();
    record(&mut History::new(&home), 1).unwrap();
    assert_eq!(ids(&home), [1]);
}
