//! Saves survive damage and several windows at once.

use super::*;

#[test]
fn games_running_at_once_lose_no_records_and_no_saves() {
    let (_folder, home) = home();
    std::thread::scope(|scope| {
        for player in 0..4 {
            let mut history = History::new(&home);
            scope.spawn(move || {
                for game in 0..25 {
                    record(&mut history, 25 * player + game).unwrap();
                }
            });
        }
    });
    let mut found = ids(&home);
    found.sort_unstable();
    assert_eq!(found, Vec::from_iter(0..100));

    let saves = [1, 2].map(|id| Save {
        screen: PuzzleKind::Slide,
        games: vec![played(id).1],
        ..Save::default()
    });
    let mut files = [(); 2].map(|()| SaveFile::open(&home).0);
    for (file, save) in files.iter_mut().zip(&saves) {
        file.write(save, &[]).unwrap();
    }
    drop(files);
    // A child process that another test is starting holds a copy of the locks for a moment.
    let reopened = std::iter::repeat_with(|| {
        [(); 2].map(|()| SaveFile::open(&home)).map(|(_, found, _)| found.save)
    });
    assert!(reopened.take(1000).any(|found| found == saves));
}

#[test]
fn a_damaged_save_is_set_aside_and_what_is_readable_is_kept() {
    let whole = sample("save.jsonl");
    let cut = &whole[..whole.len() - 40];
    let (_folder, home) = home_with("save.jsonl", cut);
    fs::write(home.data.join("save.jsonl.damaged-1"), "an earlier one").unwrap();
    let (mut file, SaveContents { save, .. }, error) = SaveFile::open(&home);
    assert!(error.unwrap().0.contains("save.jsonl.damaged-2"));
    assert_eq!(save.games.len(), whole.lines().count() - 3);
    file.write(&save, &[]).unwrap();
    let kept = [1, 2].map(|number| {
        fs::read_to_string(home.data.join(format!("save.jsonl.damaged-{number}"))).unwrap()
    });
    assert_eq!(kept, ["an earlier one", cut]);
}

#[test]
fn an_unfinished_game_in_any_save_is_named_and_can_be_opened() {
    let (_folder, mut home) = home_with("save-5.jsonl", sample("save.jsonl"));
    assert_eq!(Store::open(&home).1.left_games.len(), 2);
    home.save_number = Some(5);
    // A child process that another test is starting holds a copy of the lock for a moment.
    let mut opened = std::iter::repeat_with(|| Store::open(&home).1).take(1000);
    assert!(opened.any(|stored| stored.save.games.len() == 3 && stored.left_games.is_empty()));
}

#[test]
fn with_no_locks_two_windows_keep_both_games() {
    let (_folder, home) = home();
    for name in ["save.lock", "save-2.lock", "save-3.lock"] {
        fs::create_dir_all(home.data.join(name)).unwrap();
    }
    let mut windows = [(); 3].map(|()| SaveFile::open(&home).0);
    for (id, window) in [1, 2, 3, 11, 12, 13].into_iter().zip([0, 1, 2, 0, 1, 2]) {
        let save = Save { games: vec![played(id).1], ..Save::default() };
        windows[window].write(&save, &[]).unwrap();
    }
    let kept = [1, 2, 3].map(|number| {
        let home = Home { save_number: Some(number), ..home.clone() };
        SaveFile::open(&home).1.save.games[0].id
    });
    assert_eq!(kept, [11, 12, 13]);
}

#[test]
fn a_save_of_any_length_is_read_back() {
    let (_folder, home) = home();
    let log = "1000:U 1000:D ".repeat(1_250_000);
    assert!(log.len() > 16 << 20);
    let save = Save { games: vec![SavedGame { log, ..played(1).1 }], ..Save::default() };
    let mut file = SaveFile::open(&home).0;
    file.write(&save, &[]).unwrap();
    let (contents, state) = file.read();
    assert!(contents.save == save && state.unwrap() == journal::State::Sound);
}
