//! Games of several boards, and blindfold tries.

use std::time::Duration;

use super::*;
use crate::game::analysis::Timeline;
use crate::game::puzzles::slide::{Mode, SlideRecipe};
use crate::slide::Line;
use crate::{Budget, Size};

fn deal(mode: Mode) -> SlideGame {
    let recipe = SlideRecipe::in_mode(mode, Size::new(3, 3)).into();
    Game::new(1, NewPuzzle::deal(recipe, RANDOM, &Solvers::default()).unwrap()).unwrap()
}

/// Solves the board in play, at a move a second.
fn solve_board(game: &mut SlideGame) {
    let way = Solvers::default().slide.solve(game.position().board(), &Budget::unlimited());
    for &chosen in way.unwrap().moves.iter() {
        game.info.clock += Duration::from_secs(game.info.is_timed().into());
        assert!(game.play(chosen));
    }
}

#[test]
fn a_run_ends_with_its_last_board_and_undo_stays_on_the_one_in_play() {
    for (mode, sides) in [(Mode::Marathon { boards: 3 }, &[3, 3, 3][..]), (Mode::Relay, &[3, 2])] {
        let mut game = deal(mode);
        for &side in sides {
            assert_eq!(game.position().board().size(), Size::new(side, side));
            assert!(!game.info.finished && !game.can_undo());
            solve_board(&mut game);
        }
        assert!(game.info.is_won());
        let times = Timeline::all(&game).into_iter().map(|board| board.time_at(board.moves.len()));
        assert_eq!(times.sum::<Duration>(), game.info.clock);
    }
}

#[test]
fn a_blindfold_clock_counts_memorising_as_a_split_of_its_own() {
    let mut game = deal(Mode::Blindfold);
    assert!(game.info.is_timed() && !game.info.is_in_progress());
    game.info.clock = Duration::from_secs(20);
    assert!(game.info.is_in_progress(), "looking and leaving is giving up");
    solve_board(&mut game);
    assert!(!game.info.finished && game.play(SlideMove::Reveal) && game.info.is_won());
    let stages: Duration = Timeline::all(&game)[0].splits().iter().map(|split| split.time).sum();
    assert_eq!(game.info.study_time, Duration::from_secs(21));
    assert_eq!(game.info.study_time + stages, game.info.clock);
}

#[test]
fn a_blindfold_game_of_an_earlier_release_has_records_of_its_own() {
    let old: Recipe =
        serde_json::from_str(r#"{"puzzle":"slide","width":3,"height":3,"mode":"blindfold"}"#)
            .unwrap();
    let new = deal(Mode::Blindfold).info.origin.recipe;
    assert!(old != new && old.again() == new && old.clock_start() == ClockStart::FirstMove);
}

#[test]
fn a_stored_stage_that_is_not_of_its_board_is_refused() {
    let line = Line::by_rows(Size::new(5, 5)).last().unwrap();
    assert!(Mode::Practice(line).boards(Size::new(3, 3), 1).is_err());
}
