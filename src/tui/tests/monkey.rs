//! Input that no player would send, and windows that none would use.

use ratatui::layout::Position;

use super::tour::tour;
use super::*;
use crate::rng::Rng;
use crate::tui::context::Gesture;
use crate::{blur, slide};

#[test]
fn every_screen_fits_every_window() {
    let sides = |most: u16| (0..most).chain([most + 13]);
    for settings in ["picture = true", "colors = 'none'"] {
        tour(settings, |rig| {
            let sizes = sides(62).flat_map(|width| sides(26).map(move |height| (width, height)));
            for (width, height) in sizes.chain([(467, 145), (1000, 12), (24, 400)]) {
                let mut buffer = Buffer::empty(ratatui::layout::Rect::new(0, 0, width, height));
                rig.app.draw(&mut buffer);
                assert_eq!(
                    rig.app.hits.0.is_empty(),
                    width < 24 || height < 12,
                    "{width}x{height} of\n{}",
                    rig.text()
                );
            }
        });
    }
}

#[test]
fn a_hundred_thousand_random_inputs_leave_legal_positions() {
    let keys: Vec<char> =
        "←↑→↓←↑→↓←↑→↓⇐  ⏎⏎⇥⎋⎋⎋⌫⇲hhhsuuyrnoleti p,?dv123xfmc+-09".chars().collect();
    let (mut rig, mut rng) = (Rig::new(), Rng::new(7));
    rig.runner.budget = |_| Budget::nodes(500);
    rig.saves = false;
    rig.held = Some(Vec::new());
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
            rig.app.context.loading = None;
            for request in rig.held.replace(Vec::new()).unwrap() {
                rig.runner.run(request, &|| {});
            }
        }
        // The monkey rebinds keys too, and would soon be left with none that work.
        if turn % 500 == 0 {
            rig.app.context.appearance.settings.bindings.clear();
            rig.app.context.appearance.apply_settings();
        }
        check(&rig.app);
    }
    assert!(
        rig.app.context.records.games.iter().filter(|game| game.time().is_some()).count() > 20,
        "the monkey got nowhere"
    );
}

fn check(app: &App) {
    let (game, cloth) = (app.context.games.slide.session(), app.context.games.blur.position());
    let moves: Vec<Move> = game.moves().iter().map(|&(played, _)| played).collect();
    let AnyBoard::Slide(start) = &game.info.board else {
        panic!("Slide's stack holds a Blur board")
    };
    assert_eq!(start.after(&moves).as_ref(), Ok(game.position()));
    if let Some(plan) = app.context.games.slide.coach.plan() {
        let end = game.position().after(&Vec::from(plan.moves.clone()));
        assert!(
            end.as_ref().is_ok_and(slide::Board::is_solved) && plan.lower_bound <= plan.length()
        );
    }
    assert_eq!(blur::ink_left(cloth.board(), cloth.placed()), cloth.ink_left());
}
