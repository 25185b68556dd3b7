//! The files that each release stored open whole.

use super::*;

#[test]
fn the_files_of_version_1_open_whole() {
    let (_folder, home) = home_with("save.jsonl", sample("save.jsonl"));
    for name in ["history.jsonl", "settings.toml"] {
        fs::write(home.data.join(name), sample(name)).unwrap();
    }

    let (_, SaveContents { save, .. }, error) = SaveFile::open(&home);
    let (slide, blur) = (games(&save).slide, games(&save).blur);
    assert_eq!((save.screen, save.games.len(), error), (PuzzleKind::Blur, 3, None));
    assert_eq!(slide.position().board().to_string(), "1 2 3/4 0 6/7 5 8");
    let cloth = blur.position();
    assert_eq!((cloth.placed().len(), cloth.pencilled().len(), cloth.crossed().len()), (1, 1, 1));
    assert_eq!((blur.info.clock.as_millis(), blur.info.hints, cloth.lifts()), (9000, 1, 1));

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
    let (_folder, home) =
        home_with("save.jsonl", include_str!("../../../../tests/data/v2/save.jsonl"));
    let text = include_str!("../../../../tests/data/v2/history.jsonl");
    fs::write(home.data.join("history.jsonl"), text).unwrap();

    let (_, SaveContents { save, .. }, error) = SaveFile::open(&home);
    let slide = games(&save).slide;
    let blur = games(&save).blur;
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
    let (_folder, home) =
        home_with("save.jsonl", include_str!("../../../../tests/data/v3/save.jsonl"));
    let text = include_str!("../../../../tests/data/v3/history.jsonl");
    fs::write(home.data.join("history.jsonl"), text).unwrap();

    let (_, SaveContents { save, .. }, error) = SaveFile::open(&home);
    let race = games(&save).slide.info;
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

    let codes = include_str!("../../../../tests/data/v3/challenges.txt").split_whitespace();
    for (code, record) in codes.zip(&records.games) {
        let game = crate::game::sharing::challenge::decode(code).unwrap().replay().unwrap().info;
        assert!(game.is_won());
        assert_eq!(
            (game.board.fingerprint(), game.clock.as_millis()),
            (record.fingerprint, record.ms.into())
        );
    }
}

#[test]
fn the_files_of_version_4_open_whole() {
    let (_folder, home) =
        home_with("save.jsonl", include_str!("../../../../tests/data/v4/save.jsonl"));
    let text = include_str!("../../../../tests/data/v4/history.jsonl");
    fs::write(home.data.join("history.jsonl"), text).unwrap();
    let (_, SaveContents { save, .. }, error) = SaveFile::open(&home);
    let games = games(&save);
    let left: Vec<_> = games
        .set_aside()
        .map(|game| (game.origin.source.label(), games.replaced().contains(&game.id)))
        .collect();
    assert_eq!(left, [("your board".into(), true), ("daily 2026-12-30".into(), false)]);
    assert_eq!((games.blur.info.origin.recipe.difficulty(), error), ("easy, sparse".into(), None));

    let (records, error) = History::new(&home).load();
    assert_eq!((records.games.len(), error), (3, None));
    let codes = include_str!("../../../../tests/data/v4/challenges.txt").split_whitespace();
    let caveats = [None, Some("retry"), Some("with help")];
    for ((code, record), caveats) in codes.zip(&records.games).zip(caveats) {
        let game = crate::game::sharing::challenge::decode(code).unwrap().replay().unwrap().info;
        assert_eq!(
            (
                game.is_won(),
                game.board.fingerprint(),
                game.clock.as_millis(),
                game.caveats().text()
            ),
            (true, record.fingerprint, record.ms.into(), caveats)
        );
    }
}
