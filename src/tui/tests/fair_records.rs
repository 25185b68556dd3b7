//! No way of playing wins a record that was not earned.

use super::*;
use crate::game::Average;

#[test]
fn a_board_is_never_in_view_while_its_clock_is_stopped() {
    let stops: [fn(Rig) -> Rig; 3] = [
        |mut rig| {
            rig.send(Action::Focus(false));
            rig
        },
        |mut rig| {
            rig.send(Action::Suspend);
            rig
        },
        |rig| rig.reopen(Opening::Resume),
    ];
    for (keys, stop) in ["⇥", "←→↑↓"].into_iter().flat_map(|keys| stops.map(|stop| (keys, stop)))
    {
        let mut rig = Rig::new();
        let moves = rig.press(keys).wait(2.5).app.state.games.info().moves;
        let mut rig = stop(rig);
        let text = rig.wait(10.0).shows("Paused at 0:02").text();
        let body: Vec<&str> =
            text.lines().skip(1).take(22).filter(|line| !line.is_empty()).collect();
        assert_eq!(body.len(), 2, "{text}");
        rig.press("↑").shows("Time  0:02");
        assert_eq!(rig.app.state.games.info().moves, moves, "the key only uncovers the board");
    }
}

#[test]
fn a_race_and_a_game_that_could_be_sent_are_covered_too() {
    let mut sender = Rig::board(PuzzleKind::Blur, CLOTH);
    sender.send(Action::Focus(false));
    sender.lacks("Drops").shows("Press any key").send(Action::Focus(true));
    let challenge = sender.press("2 →3 ←←↑1 ").shared().remove(1);
    let mut rig = Rig::new();
    rig.pasting(&challenge).past_rules().wait(2.0).shows("Drops").send(Action::Focus(false));
    rig.wait(60.0).lacks("Drops").shows("Paused at 0:02");
}

#[test]
fn the_list_of_levels_does_not_show_a_board_in_progress() {
    let mut rig = Rig::new();
    rig.journey().press("→").lacks("In progress").press("⏎←→↑↓").journey().shows("In progress");
}

#[test]
fn looking_at_a_retry_costs_the_game_that_comes_back() {
    let mut rig = Rig::new();
    rig.press("⇥hhhhhhhh").wait(1.0).press("r").wait(30.0).press("u").shows("Time  0:31");
}

#[test]
fn the_solver_finishing_a_game_under_way_voids_an_average_as_giving_up_does() {
    let mut rig =
        Rig::dealt(Recipe::plain(PuzzleKind::Slide, "3".parse().ok()), Source::Random { seed: 1 });
    for _ in 0..5 {
        rig.finish_slide(9.0).press("n");
    }
    let average = |rig: &Rig| rig.app.state.records.stats.values().next().unwrap().average(5);
    assert_eq!(average(rig.press("←→↑↓s⇲n")), Some(Average::Ms(9000)));
    assert_eq!(average(rig.press("←→↑↓s⇲n")), Some(Average::Void));
}

#[test]
fn help_on_the_daily_counts_from_every_window() {
    for is_opened_first in [false, true] {
        let mut first = Rig::new();
        let mut second = Rig::open(first.home.clone(), Opening::Resume, "");
        if is_opened_first {
            first.daily();
        }
        // The two would otherwise draw the same ids.
        second.press("n").daily().press("ss").wait(1.0);
        drop(second);
        let mut rig = first.reopen(Opening::Resume);
        rig.daily().wait(5.0).finish_slide(9.0).shows("Solved").lacks("New best").shows("assisted");
        let rig = rig.reopen(Opening::Resume);
        assert_eq!(rig.app.state.records.games.last().unwrap().unranked(), Some("assisted"));
    }
}

#[test]
fn the_form_deals_the_board_that_the_command_line_does() {
    let mut rig = Rig::new();
    rig.press("⇥o").choose("New puzzle").press("↓→→").shows("hard").press("↓←←").shows("plain");
    rig.select("Seed").press("7⏎").shows("10×10 hard · seed 7");
    let made = crate::blur::generate(
        crate::Size::new(10, 10),
        None,
        "hard".parse().ok(),
        Default::default(),
        7,
    );
    assert_eq!(rig.app.state.games.info().board, made.unwrap().board.into());
}
