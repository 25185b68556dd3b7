//! Input that no player would send, and windows that none would use.

use ratatui::layout::Position;

use super::*;
use crate::rng::Rng;
use crate::tui::app::Gesture;
use crate::{blur, slide};

#[test]
fn every_screen_fits_every_window() {
    let sides = |most: u16| (0..most).chain([most + 13]);
    for settings in ["picture = true", "colors = 'none'"] {
        let mut rig = Rig::styled(Kind::Slide, FIFTEEN, settings);
        for keys in
            ["h", "l", "l←s", "⇲", "e", "⎋t", "⎋o", "↑↑↑⏎", "⎋,", "⎋i", "⎋p", " ?", "⎋⇥", "hh", "e"]
        {
            rig.press(keys);
            let sizes = sides(62).flat_map(|width| sides(26).map(move |height| (width, height)));
            for (width, height) in sizes.chain([(467, 145), (1000, 12), (24, 400)]) {
                let mut buffer = Buffer::empty(ratatui::layout::Rect::new(0, 0, width, height));
                let drawn = view::draw(&rig.app, &mut buffer);
                assert_eq!(
                    drawn.targets.is_empty(),
                    width < 24 || height < 12,
                    "{keys} at {width}x{height}"
                );
            }
        }
    }
}

#[test]
fn a_hundred_thousand_random_inputs_leave_legal_positions() {
    let keys: Vec<char> =
        "←↑→↓←↑→↓←↑→↓⇐  ⏎⏎⇥⎋⎋⎋⌫⇲hhhsuuyrnoleti p,?dv123xfmc+-09".chars().collect();
    let (mut rig, mut rng) = (Rig::new(), Rng::new(7));
    (rig.workshop.budget, rig.saves, rig.held) = (|_| Budget::nodes(500), false, Some(Vec::new()));
    for turn in 0..100_000 {
        let area = rig.buffer().area;
        let place = Position::new(
            rng.below(usize::from(area.width) + 2) as u16,
            rng.below(usize::from(area.height) + 2) as u16,
        );
        rig.time += Duration::from_millis(rng.below(120) as u64);
        match rng.below(200) {
            0 => _ = rig.resize(rng.below(110) as u16, rng.below(36) as u16),
            1 => rig.event(Event::Paste(
                [NEAR, FIFTEEN, CLOTH, "1 2\n3", "\u{1b}"][rng.below(5)].into(),
            )),
            2 => rig.event([Event::FocusLost, Event::FocusGained][rng.below(2)].clone()),
            3..40 => {
                let gestures = [
                    Gesture::Click,
                    Gesture::Click,
                    Gesture::RightClick,
                    Gesture::Hover,
                    Gesture::Wheel(1),
                    Gesture::Wheel(-1),
                ];
                rig.send(Action::Pointer(gestures[rng.below(gestures.len())], place));
            }
            _ => _ = rig.press(&keys[rng.below(keys.len())].to_string()),
        }
        // Results come late, and a slow deal never.
        if rng.below(3) == 0 {
            for work in rig.held.replace(Vec::new()).unwrap() {
                if rig.app.dealing.as_ref().is_none_or(|job| job.id != work.id) {
                    rig.results(work).into_iter().for_each(|action| rig.send(action));
                }
            }
        }
        // The monkey rebinds keys too, and would soon be left with none that work.
        if turn % 500 == 0 {
            rig.app.settings.bindings.clear();
            rig.app.apply_settings();
        }
        check(&rig.app);
    }
    assert!(
        rig.app.records.games.iter().filter(|game| game.time().is_some()).count() > 20,
        "the monkey got nowhere"
    );
}

fn check(app: &App) {
    let (game, cloth) = (&app.slide.table.game, app.blur.cloth());
    let moves: Vec<Move> = game.line().iter().map(|&(played, _)| played).collect();
    let AnyBoard::Slide(start) = &game.tally.board else {
        panic!("Slide's table holds a Blur board")
    };
    assert_eq!(start.after(&moves).as_ref(), Ok(game.position()));
    if let Some(plan) = &app.slide.help.plan {
        let end = game.position().after(&Vec::from(plan.moves.clone()));
        assert!(
            end.as_ref().is_ok_and(slide::Board::is_solved) && plan.lower_bound <= plan.length()
        );
    }
    assert_eq!(blur::ink_left(cloth.board(), cloth.placed()), cloth.ink_left());
}
