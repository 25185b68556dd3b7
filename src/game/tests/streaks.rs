//! Which days count, and for how long.

use jiff::civil::{Date, date};

use super::*;
use crate::slide::Move;

fn solved_on(days: &[Date]) -> Records {
    records((1..).zip(days).map(|(id, &day)| record(id, Some(1), Source::daily(day))))
}

#[test]
fn a_streak_survives_until_a_day_is_missed() {
    let records = solved_on(&[date(2026, 2, 26), date(2026, 2, 28), date(2026, 3, 1)]);
    let streaks = [1, 2, 3].map(|day| records.streak(PuzzleKind::Slide, date(2026, 3, day)));
    assert_eq!(streaks, [2, 2, 0]);
    assert_eq!(records.streak(PuzzleKind::Blur, date(2026, 3, 1)), 0);
}

#[test]
fn travelling_west_keeps_a_streak() {
    let records = solved_on(&[date(2026, 3, 9), date(2026, 3, 10)]);
    let streaks = [8, 9, 10].map(|day| records.streak(PuzzleKind::Slide, date(2026, 3, day)));
    assert_eq!(streaks, [2, 2, 2]);
}

#[test]
fn a_daily_counts_only_if_its_first_move_falls_on_its_day() {
    let (day, next_day) = (date(2026, 3, 1), date(2026, 3, 2));
    for (first_move, streak) in [(day, 1), (next_day, 0)] {
        let saved = near_game(Source::daily(day)).save();
        let mut games = Games::load(&[saved], &[], PuzzleKind::Slide, 1, &Solvers::default());
        for (today, chosen) in
            [(day, None), (first_move, Some(Move::Up)), (next_day, Some(Move::Left))]
        {
            games.note_date(at(0), today);
            assert!(chosen.is_none_or(|chosen| games.slide.play(chosen)));
        }
        let records = records([GameRecord::new(games.info(), &games.saved(), at(1))]);
        assert!(records.has_solved_daily(PuzzleKind::Slide, day));
        assert_eq!(records.streak(PuzzleKind::Slide, next_day), streak);
    }
}

#[test]
fn a_daily_that_the_solver_finished_counts_for_nothing() {
    let day = date(2026, 3, 1);
    let records =
        records([GameRecord { by_solver: true, ..record(1, Some(1), Source::daily(day)) }]);
    assert!(!records.has_solved_daily(PuzzleKind::Slide, day));
}
