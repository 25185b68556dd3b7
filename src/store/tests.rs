//! Each way that a file can go wrong, and the files of format version 1.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::save::SaveFile;
use super::*;
use crate::game::puzzles::blur::{Blur, BlurLevel};
use crate::game::puzzles::slide::{Slide, SlideLevel};
use crate::game::{
    AnyBoard, Game, GameRecord, GameStack, NewPuzzle, PackFile, PuzzleKind, SavedGame, Source,
};
use crate::slide::{self, Move};

fn played(id: u64) -> (GameRecord, SavedGame) {
    let board = AnyBoard::read(PuzzleKind::Slide, "1 2 3/4 0 6/7 5 8").unwrap();
    let mut game = Game::<Slide>::new(id, NewPuzzle::given(board, Source::Supplied)).unwrap();
    game.play(Move::Up);
    let at = "2026-06-01T00:00:00Z".parse().unwrap();
    (GameRecord::new(&game.info, at), game.save())
}

fn record(history: &mut History, id: u64) -> Result<(), StoreError> {
    let (summary, game) = played(id);
    history.add(HistoryLine::game(&summary, &game));
    history.flush()
}

fn ids(home: &Home) -> Vec<u64> {
    History::new(home).load().0.games.iter().map(|game| game.id).collect()
}

/// A home in a folder that does not exist yet.
fn home() -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path().join("not/made"));
    (folder, home)
}

fn home_with(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, Home) {
    let (folder, home) = home();
    fs::create_dir_all(&home.data).and_then(|()| fs::write(home.data.join(name), bytes)).unwrap();
    (folder, home)
}

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/v1").join(name))
        .unwrap()
}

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
    let (mut file, save::Contents { save, .. }, error) = SaveFile::open(&home);
    assert!(error.unwrap().0.contains("save.jsonl.damaged-2"));
    assert_eq!(save.games.len(), whole.lines().count() - 3);
    file.write(&save, &[]).unwrap();
    let kept = [1, 2].map(|number| {
        fs::read_to_string(home.data.join(format!("save.jsonl.damaged-{number}"))).unwrap()
    });
    assert_eq!(kept, ["an earlier one", cut]);
}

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
fn a_file_from_a_newer_version_is_left_untouched_wherever_its_header_is() {
    for name in ["save.jsonl", "history.jsonl", "settings.toml"] {
        let old = sample(name);
        let new =
            old.replace("\"version\":1", "\"version\":99").replace("version = 1", "version = 99");
        let after = if name.ends_with(".toml") { "broken =\n" } else { &old };
        for newer in [new.clone(), format!("\n\njunk\n{new}"), format!("{after}{new}")] {
            let (_folder, home) = home_with(name, &newer);
            let written = match name {
                "save.jsonl" => SaveFile::open(&home).0.write(&Save::default(), &[]),
                "history.jsonl" => record(&mut History::new(&home), 1),
                _ => SettingsFile::new(&home).edit(&SettingsEdit::Set(Setting::ALL[0], "dark")),
            };
            History::new(&home).load();
            let error = written.unwrap_err().0;
            assert!(error.contains("newer") || error.contains("fixed"), "{error}");
            assert_eq!(fs::read_to_string(home.data.join(name)).unwrap(), newer);
        }
    }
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
    assert!(text.starts_with("{\"format\":\"slideblur-history\",\"version\":3}\n{\"game\":"));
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
        let (mut worker, stored) = StoreWorker::open(&home);
        worker.run(StoreRequest::Save(stored.save));
    }
    assert_eq!(fs::read_to_string(home.data.join("history.jsonl")).unwrap().lines().count(), 2);
    assert_eq!(History::new(&home).load().0.games[0].time(), Some(900));
}

#[test]
fn an_unfinished_game_in_any_save_is_named_and_can_be_opened() {
    let (_folder, mut home) = home_with("save-5.jsonl", sample("save.jsonl"));
    assert_eq!(StoreWorker::open(&home).1.waiting_saves, [5]);
    home.save_number = Some(5);
    // A child process that another test is starting holds a copy of the lock for a moment.
    let mut opened = std::iter::repeat_with(|| StoreWorker::open(&home).1).take(1000);
    assert!(opened.any(|stored| stored.save.games.len() == 3 && stored.waiting_saves.is_empty()));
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

#[test]
fn the_history_needs_no_lock() {
    let (_folder, home) = home();
    fs::create_dir_all(home.data.join("history.lock")).unwrap();
    record(&mut History::new(&home), 1).unwrap();
    assert_eq!(ids(&home), [1]);
}

#[test]
#[cfg(unix)]
fn a_rewrite_keeps_the_link_and_the_mode_and_respects_read_only() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (_folder, home) = home_with("other", "");
    let (link, file) = (home.data.join("link"), home.data.join("file"));
    let write = |text: &str| disk::replace(&link, |out| out.write_all(text.as_bytes()));
    symlink("file", &link).unwrap();
    write("first").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o660)).unwrap();
    write("second").unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o660);
    fs::set_permissions(&file, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(write("third").is_err() && link.is_symlink());
    assert_eq!(fs::read_to_string(file).unwrap(), "second");
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_no_litter() {
    let (_folder, home) = home_with("file", "old");
    let full = disk::replace(&home.data.join("file"), |out| {
        out.write_all(&[0; 100_000]).and(Err(std::io::ErrorKind::StorageFull.into()))
    });
    assert!(full.is_err());
    assert_eq!(fs::read_to_string(home.data.join("file")).unwrap(), "old");
    assert_eq!(fs::read_dir(&home.data).unwrap().count(), 1);
}

#[test]
fn the_files_of_version_1_open_whole() {
    let (_folder, home) = home_with("save.jsonl", sample("save.jsonl"));
    for name in ["history.jsonl", "settings.toml"] {
        fs::write(home.data.join(name), sample(name)).unwrap();
    }

    let (_, save::Contents { save, .. }, error) = SaveFile::open(&home);
    let (slide, blur) = (
        GameStack::<Slide>::load(&save.games).unwrap(),
        GameStack::<Blur>::load(&save.games).unwrap(),
    );
    assert_eq!((save.screen, save.games.len(), error), (PuzzleKind::Blur, 3, None));
    assert_eq!(slide.current.position().board().to_string(), "1 2 3/4 0 6/7 5 8");
    let cloth = blur.current.position();
    assert_eq!((cloth.placed().len(), cloth.pencilled().len(), cloth.crossed().len()), (1, 1, 1));
    assert_eq!(
        (blur.current.info.clock.as_millis(), blur.current.info.hints, blur.current.info.lifts),
        (9000, 1, 1)
    );

    let mut history = History::new(&home);
    let (records, error) = history.load();
    let sources: Vec<&str> =
        records.games.iter().map(|game| (&game.origin.source).into()).collect();
    assert_eq!(
        (&sources[..], error),
        (&["random", "chosen", "daily", "pack", "pack", "lesson", "supplied"][..], None)
    );
    assert_eq!(records.stats.values().find_map(|stats| stats.bests.single), Some(1500));
    assert!(records.games.iter().all(|game| history.find(&[game.id]).len() == 1));

    let (settings, mistakes) = SettingsFile::new(&home).load();
    assert!(mistakes.is_empty() && settings.bindings.len() == 2);
    assert!(
        Setting::ALL[..11]
            .iter()
            .all(|setting| (setting.get)(&settings) != (setting.get)(&Settings::default()))
    );

    let pack = Pack::parse(&sample("pack.json"), PackFile::Path(String::new())).unwrap();
    let fingerprints: Vec<u64> = pack.levels.iter().map(|level| level.fingerprint).collect();
    assert_eq!(fingerprints, [records.games[3].fingerprint, records.games[4].fingerprint]);
}

#[test]
fn the_files_of_version_2_open_whole() {
    let (_folder, home) = home_with("save.jsonl", include_str!("../../tests/data/v2/save.jsonl"));
    let text = include_str!("../../tests/data/v2/history.jsonl");
    fs::write(home.data.join("history.jsonl"), text).unwrap();

    let (_, save::Contents { save, .. }, error) = SaveFile::open(&home);
    let slide = GameStack::<Slide>::load(&save.games).unwrap().current;
    let blur = GameStack::<Blur>::load(&save.games).unwrap().current;
    assert_eq!((save.screen, error), (PuzzleKind::Slide, None));
    assert_eq!((slide.position().mode().word(), slide.info.moves), ("relay", 18));
    assert_eq!(blur.info.origin.recipe.difficulty(), "hard, faded, tough");
    assert_eq!(blur.info.clock.as_millis(), 7213);

    let (records, error) = History::new(&home).load();
    let games = records.stats.keys().flat_map(|&recipe| records.games_of(recipe));
    let mut games: Vec<_> = games.map(|game| (game.id, game.by_solver)).collect();
    games.sort_unstable();
    // The first game was deleted and restored; the second stays deleted.
    assert_eq!(
        (&games[..], error),
        (&[(936420577733376, false), (1624729453160252, true)][..], None)
    );
}

#[test]
fn the_files_of_version_3_open_whole() {
    let (_folder, home) = home_with("save.jsonl", include_str!("../../tests/data/v3/save.jsonl"));
    let text = include_str!("../../tests/data/v3/history.jsonl");
    fs::write(home.data.join("history.jsonl"), text).unwrap();

    let (_, save::Contents { save, .. }, error) = SaveFile::open(&home);
    let race = GameStack::<Slide>::load(&save.games).unwrap().current.info;
    assert_eq!((race.moves, race.origin.rival.is_some(), error), (1, true, None));
    let drafts: Vec<String> =
        save.drafts.iter().map(|draft| draft.board.board().summary()).collect();
    assert_eq!(drafts, ["10×10, 1 drop", "3×3"]);
    assert_eq!(save.edited_pack, Some(PackFile::Path(save.recent_packs[0].clone())));

    let (records, error) = History::new(&home).load();
    let recipes: Vec<String> =
        records.games.iter().map(|game| game.origin.recipe.to_string()).collect();
    assert_eq!(recipes[..3], ["3×3 blindfold", "10×10 medium", "4×4 first 1 tile"]);
    assert_eq!(error, None);

    let codes = include_str!("../../tests/data/v3/challenges.txt").split_whitespace();
    for (code, record) in codes.zip(&records.games) {
        let (game, _) = crate::game::sharing::challenge::decode(code).unwrap().replay().unwrap();
        assert!(game.is_won());
        assert_eq!(
            (game.board.fingerprint(), game.clock.as_millis()),
            (record.fingerprint, record.ms.into())
        );
    }
}

#[test]
fn settings_keep_comments_and_line_ends() {
    let (_folder, home) = home_with(
        "settings.toml",
        "# mine\r\ntheme = 'dark' # at night\r\n\r\n[keys] # hands\r\nhint = 'j'\r\n",
    );
    let file = SettingsFile::new(&home);
    let edits = [
        SettingsEdit::Set(Setting::ALL[0], "light"),
        SettingsEdit::Set(Setting::ALL[2], "true"),
        SettingsEdit::Bind("undo", Some(vec!["z".into()])),
    ];
    for edit in &edits {
        file.edit(edit).unwrap();
    }
    assert_eq!(
        fs::read_to_string(home.data.join("settings.toml")).unwrap(),
        "# mine\r\ntheme = \"light\" # at night\r\nascii = true\r\n\r\n[keys] # hands\r\nhint = 'j'\r\nundo = [\"z\"]\r\n"
    );
}

#[test]
fn each_mistake_in_the_settings_costs_only_its_own_line() {
    let text = "\u{feff}theme = 'pink'\nascii = true\nmouse = \nhover = true\ncolour = 16\n";
    let (_folder, home) = home_with(
        "settings.toml",
        text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    );
    let file = SettingsFile::new(&home);
    let (settings, mistakes) = file.load();
    assert_eq!(settings, Settings { ascii: true, hover: true, ..Settings::default() });
    let lines: Vec<&str> =
        mistakes.iter().map(|mistake| &mistake.0["settings.toml, ".len()..][..6]).collect();
    assert_eq!(lines, ["line 3", "line 1", "line 5"]);
    assert!(
        file.edit(&SettingsEdit::Set(Setting::ALL[0], "dark")).is_err(),
        "a broken file is not written over"
    );
}

#[test]
fn any_number_of_broken_lines_leaves_the_other_settings() {
    let broken = ["a b", "mouse = [", "= 1", "theme = 'dark", "[keys", "ascii = false", "x = {"];
    let text = format!("ascii = true\n{}\nhover = true\nlast = [", broken.repeat(3).join("\n"));
    let (settings, mistakes) = SettingsFile::parse(text);
    assert_eq!(settings, Settings { ascii: true, hover: true, ..Settings::default() });
    assert_eq!(mistakes.len(), 3 * broken.len() + 1);
}

#[test]
fn the_first_change_writes_a_file_that_explains_itself() {
    let (_folder, home) = home();
    SettingsFile::new(&home).edit(&SettingsEdit::Set(Setting::ALL[0], "light")).unwrap();
    assert_eq!(
        SettingsFile::new(&home).load(),
        (Settings { theme: ThemeName::Light, ..Settings::default() }, vec![])
    );
    let manual = include_str!("../../docs/formats.md").replace('\r', "");
    assert!(
        manual.contains(&settings_file::template()),
        "docs/formats.md should hold:\n{}",
        settings_file::template()
    );
}

#[test]
fn a_hand_written_pack_needs_only_the_boards() {
    let text = r#"{"levels": [{"tiles": [1,2,3,4,5,6,7,0,8], "par": 99}, "1 2/0 3", [[1,2,3],[4,0,5]],
        {"width": 2, "height": 3, "tiles": [1,2,3,4,0,5]}, {"drops": 1, "densities": [[0,1,0],[1,1,1],[0,1,0]]}]}"#;
    let pack = Pack::parse(text, PackFile::Path(String::new())).unwrap();
    let boards: Vec<String> = pack.levels.iter().map(|level| level.board.write()).collect();
    assert_eq!(
        boards,
        ["1 2 3/4 5 6/7 0 8", "1 2/0 3", "1 2 3/4 0 5", "1 2/3 4/0 5", "1/0 1 0/1 1 1/0 1 0"]
    );
}

#[test]
fn a_packs_error_names_the_level_and_the_fault() {
    for (level, fault) in [
        (
            r#"{"id": "a\u001b", "tiles": [2,1,3,0]}"#,
            "level 2 (\"a\u{fffd}\"): this board cannot be solved",
        ),
        (
            r#"{"tiles": [1,2,0,3], "solution": "D"}"#,
            "level 2: its solution is wrong: it does not reach the goal",
        ),
        (
            r#"{"tiles": [1,2,0,3], "solution": "U"}"#,
            "level 2: its solution is wrong: move 1 (U) is illegal",
        ),
        (r#"{"tiles": [1,2,2,0]}"#, "level 2: tile 2 appears twice"),
        (r#"{"width": 21, "height": 2}"#, "level 2: 21x2 cannot be played"),
        (r#"{"kind": "chess"}"#, "level 2: unknown variant"),
        (
            r#"{"drops": 2, "densities": [[0,1,0],[1,1,1],[0,1,0]]}"#,
            "level 2: this board has no solution",
        ),
        (
            r#"{"drops": 1, "densities": [[0,1,0],[1,1,1],[0,1,0]], "solution": [{"x":1,"y":1,"size":2}]}"#,
            "level 2: its solution is wrong",
        ),
        (
            &("[".repeat(100_000) + &"]".repeat(100_000)),
            "level 2: brackets are nested past the limit",
        ),
    ] {
        let error = Pack::parse(
            &format!(r#"{{"levels": ["1 2/0 3", {level}]}}"#),
            PackFile::Path(String::new()),
        )
        .unwrap_err();
        assert!(error.to_string().starts_with(fault), "{error}");
    }
}

#[test]
fn an_export_loads_again() {
    let board = slide::scramble(crate::Size::new(5, 3), 1).unwrap();
    let made =
        crate::blur::generate(crate::Size::new(8, 6), None, None, Default::default(), 1).unwrap();
    let mut writer = PackWriter::new(Vec::new(), "a \"name\"").unwrap();
    let solution = slide::Solver::new().solve(&board, &crate::Budget::nodes(0)).unwrap();
    let level = SlideLevel::new(&board, &solution);
    writer.add(&AnyBoard::from(board.clone()).to_level(level)).unwrap();
    let level = BlurLevel::new(&made.board, made.solution, Some(made.level));
    writer.add(&AnyBoard::from(made.board.clone()).to_level(level)).unwrap();
    let pack = Pack::parse(
        &String::from_utf8(writer.finish().unwrap()).unwrap(),
        PackFile::Path(String::new()),
    )
    .unwrap();
    assert_eq!(pack.name, "a \"name\"");
    assert_eq!(
        Vec::from_iter(pack.levels.into_iter().map(|level| level.board)),
        [AnyBoard::Slide(board), AnyBoard::Blur(made.board)]
    );
}
