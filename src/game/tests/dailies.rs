//! The boards that the days deal.

use jiff::ToSpan as _;
use jiff::civil::{Date, date};

use super::*;

fn recipes(first: Date, days: usize) -> Vec<String> {
    let recipe = |day| Recipe::daily(PuzzleKind::Blur, day).to_string();
    first.series(1.day()).take(days).map(recipe).collect()
}

#[test]
fn a_day_that_a_release_dealt_keeps_its_recipe() {
    assert_eq!(recipes(date(2026, 12, 23), 7), ["10×10 medium"; 7]);
    assert_eq!(
        recipes(date(2026, 12, 30), 5),
        [
            "10×10 medium",
            "10×10 medium, faded",
            "10×10 hard",
            "10×10 expert",
            "10×10 expert, faded"
        ]
    );
}

#[test]
fn blurs_week_rises_from_monday_and_is_mostly_sparse() {
    let week = [
        "6×6 easy, sparse",
        "10×10 medium",
        "7×7 medium, sparse",
        "7×7 hard, sparse",
        "7×7 hard, sparse, 8 drops",
        "7×7 expert, sparse",
        "7×7 expert, sparse, 9 drops",
    ];
    assert_eq!(recipes(date(2027, 1, 4), 14), week.repeat(2));
}

fn assert_dailies_are_short(days: usize) {
    let solvers = Solvers::default();
    for day in date(2027, 1, 4).series(1.day()).take(days) {
        let recipe = Recipe::daily(PuzzleKind::Blur, day);
        let dealt = NewPuzzle::deal(recipe, Source::daily(day), &solvers).unwrap();
        assert!(matches!(dealt.board, AnyBoard::Blur(board) if board.drops() <= 13), "{day}");
    }
}

#[test]
fn no_daily_has_more_than_13_drops() {
    assert_dailies_are_short(28);
}

#[test]
#[ignore = "takes minutes"]
fn no_daily_of_ten_years_has_more_than_13_drops() {
    assert_dailies_are_short(3653);
}
