//! A save is the start and a log, which loading plays through the rules.

use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::Size;
use crate::slide::Move;

#[test]
fn a_damaged_log_stops_at_its_first_illegal_move() {
    let saved = SavedGame { log: "5:D 10:D 5:L".into(), ..near_game(Source::Supplied).save() };
    let (game, is_whole) = SlideGame::load(&saved).unwrap();
    assert_eq!(
        (game.position().board().to_string(), is_whole),
        ("1 0 3/4 2 6/7 5 8".into(), false)
    );
}

#[test]
fn a_save_whose_recipe_has_no_playable_size_is_refused() {
    for side in [0, 1, 21] {
        let mut saved = near_game(Source::Supplied).save();
        saved.origin.recipe = saved.origin.recipe.with_size(Size::new(side, 3));
        assert!(SlideGame::load(&saved).is_none());
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn a_saved_game_loads_as_it_was(events in prop::collection::vec((0..7usize, 0..900u64), 0..80)) {
        let mut game = near_game(Source::Supplied);
        for (event, wait) in events {
            game.info.clock += Duration::from_millis(wait);
            match event {
                4 => _ = game.apply(Change::Undo),
                5 => _ = game.apply(Change::Redo),
                6 => game.assist(Assist::Hint),
                _ => _ = game.play(Move::ALL[event]),
            }
        }

        let (loaded, is_whole) = SlideGame::load(&game.save()).unwrap();
        prop_assert!(is_whole);
        prop_assert_eq!(format!("{loaded:?}"), format!("{game:?}"));
    }
}
