//! What counts as help, and what help costs.

use jiff::civil::date;

use super::*;
use crate::game::BlurGame;
use crate::slide::Move;

fn seen(id: u64, fingerprint: u64, second: i64, helped: bool) -> Entry {
    Entry::Seen(BoardSeen { id, fingerprint, at: at(second), helped })
}

#[test]
fn undo_clears_neither_help_nor_the_finish() {
    let mut game = near_game(Source::Supplied);
    game.assist(Assist::Hint);
    assert!(game.play(Move::Up) && game.play(Move::Left));
    assert!(!game.play(Move::Right), "a solved board takes no more moves");
    assert_eq!([(); 3].map(|()| game.apply(Change::Undo).len()), [1, 1, 0]);
    assert!(game.info.assisted && game.info.finished && !game.info.is_timed());
    assert_eq!(game.info.moves, 0);
}

#[test]
fn help_is_late_once_the_clock_has_started_and_is_none_at_the_goal() {
    let after = |moves: &[Move]| {
        let mut game = near_game(RANDOM);
        assert!(moves.iter().all(|&chosen| game.play(chosen)));
        game.assist(Assist::Review);
        (game.info.assisted, game.info.late_help)
    };
    assert_eq!(after(&[]), (true, false));
    assert_eq!(after(&[Move::Up]), (true, true));
    assert_eq!(after(&[Move::Up, Move::Left]), (false, false));

    let cloth = AnyBoard::read(PuzzleKind::Blur, "1/0 1 0/1 1 1/0 1 0").unwrap();
    let mut game = BlurGame::new(1, NewPuzzle::given(cloth, RANDOM)).unwrap();
    game.assist(Assist::Hint);
    assert!(game.info.late_help, "Blur's clock starts at first sight");
}

#[test]
fn late_help_counts_as_the_worst_however_the_game_ends() {
    let fair = (1..=5).map(|id| record(id, Some(10 * id), RANDOM));
    for seconds in [Some(1), None] {
        let helped =
            |id, late_help| GameRecord { assisted: true, late_help, ..record(id, seconds, RANDOM) };
        let early = records(fair.clone().chain([helped(6, false), helped(7, false)]));
        assert_eq!(stats(&early).average(5), Some(Average::Ms(30_000)));
        let once = records(fair.clone().chain([helped(6, true)]));
        assert_eq!(stats(&once).average(5), Some(Average::Ms(40_000)));
        let twice = records(fair.clone().chain([helped(6, true), helped(7, true)]));
        assert_eq!(stats(&twice).average(5), Some(Average::Void));
        assert_eq!(stats(&twice).bests.single, Some(10_000));
    }
}

#[test]
fn a_game_tells_once_of_its_start_its_help_and_its_end() {
    let mut game = near_game(Source::daily(date(2026, 3, 1)));
    let play = |direction| Change::Play(vec![SlideMove::Tile(direction)]);
    let moved = |direction| Event::Moved(SlideMove::Tile(direction));
    assert_eq!(game.apply(play(Move::Up)), [moved(Move::Up), Event::Begun]);
    assert_eq!(
        [(); 2].map(|()| game.apply(Change::Assist(Assist::Hint))),
        [vec![Event::Helped], vec![]]
    );
    assert_eq!(game.apply(play(Move::Left)), [moved(Move::Left), Event::Finished]);
    assert_eq!(game.apply(Change::Undo), [moved(Move::Right)]);
    assert_eq!(game.apply(Change::Redo), [moved(Move::Left)]);
}

#[test]
fn help_in_another_game_counts_against_a_daily_and_against_a_board_in_play() {
    let judged = |source: Source, sighting: Entry| {
        let mut game = record(100, Some(5), source);
        game.origin.dealt = Some(at(50));
        let game = Records::new(vec![Entry::Game(game), sighting]).games.remove(0);
        (game.unranked(), game.is_in_averages())
    };
    let daily = Source::daily(date(2026, 3, 1));
    assert_eq!(judged(daily.clone(), seen(1, 100, 10, true)), (Some("assisted"), false));
    assert_eq!(judged(daily.clone(), seen(1, 100, 10, false)), (Some("retry"), false));
    assert_eq!(judged(daily.clone(), seen(100, 100, 60, false)), (None, true), "its own start");
    assert_eq!(judged(daily, seen(1, 100, 101, true)), (None, true), "help after its end");
    assert_eq!(judged(RANDOM, seen(1, 100, 60, true)), (Some("assisted"), true));
    assert_eq!(judged(RANDOM, seen(1, 100, 10, true)), (None, true), "the same board by chance");
    assert_eq!(judged(RANDOM, seen(1, 99, 60, true)), (None, true), "another board");
}
