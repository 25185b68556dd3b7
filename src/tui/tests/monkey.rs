//! Input that no player would send, and windows that none would use.

use ratatui::layout::Position;

use super::tour::tour;
use super::*;
use crate::blur;
use crate::rng::Rng;
use crate::tui::Gesture;
use crate::tui::keys::Command;

#[test]
fn every_screen_fits_every_window() {
    // Each screen gets another sixth of the sizes round the limits of the layouts.
    let sides = |most: u16| (0..most).chain([most + 13]);
    let sizes = || sides(68).flat_map(|width| sides(26).map(move |height| (width, height)));
    let mut rng = Rng::new(1);
    for settings in ["picture = true", "colors = 'none'"] {
        tour(settings, |rig| {
            let sample = sizes().filter(|_| rng.below(6) == 0);
            for (width, height) in sample.chain([(24, 12), (467, 145), (1000, 12), (24, 400)]) {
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
fn random_input_on_every_page_leaves_legal_positions() {
    let mut rng = Rng::new(7);
    tour("", |rig| send_random_input(rig, 200, &mut rng));
}

#[test]
#[ignore = "takes a minute or two"]
fn long_random_input_on_every_page_leaves_legal_positions() {
    let (mut rng, mut solved) = (Rng::new(8), 0);
    tour("", |rig| {
        send_random_input(rig, 4000, &mut rng);
        solved += rig.app.state.records.games.iter().filter(|game| game.time().is_some()).count();
    });
    assert!(solved > 20, "the random player got nowhere");
}

fn send_random_input(rig: &mut Rig, turns: usize, rng: &mut Rng) {
    let common: Vec<char> = "←↑→↓←↑→↓←↑→↓  ⏎⏎⎋⌫hhhsu09".chars().collect();
    rig.runner.budget = |_| Budget::nodes(500);
    rig.held = Some(Vec::new());
    for turn in 0..turns {
        let area = rig.buffer().area;
        let place = Position::new(
            rng.below(usize::from(area.width) + 2) as u16,
            rng.below(usize::from(area.height) + 2) as u16,
        );
        rig.time += Duration::from_millis(rng.below(120) as u64);
        match rng.below(200) {
            0 => _ = rig.resize(rng.below(110) as u16, rng.below(36) as u16),
            1 => rig.send(Action::Paste(
                [NEAR, FIFTEEN, CLOTH, "1 2\n3", "\u{1b}"][rng.below(5)].into(),
            )),
            2 => rig.send(Action::Focus(rng.below(2) == 1)),
            3..40 => {
                let gestures = [
                    Gesture::Click,
                    Gesture::Click,
                    Gesture::RightClick,
                    Gesture::Hover,
                    Gesture::Wheel(1),
                    Gesture::Wheel(-1),
                    Gesture::Swipe(Move::ALL[rng.below(4)]),
                    Gesture::Drag(Move::ALL[rng.below(4)]),
                ];
                rig.send(Action::Pointer(gestures[rng.below(gestures.len())], place));
            }
            40 => _ = rig.on_phone(),
            41..120 => {
                let command = Command::ALL[rng.below(Command::ALL.len())];
                let key = rig.app.state.appearance.keymap.keys(command).next();
                rig.send(key.map_or(Action::Tick, |key| Action::Key(key.into())));
            }
            _ => _ = rig.press(&common[rng.below(common.len())].to_string()),
        }
        // Results come late, and a slow deal never.
        if rng.below(3) == 0 {
            rig.app.loading.job.cancel();
            rig.release_jobs().held = Some(Vec::new());
        }
        // The monkey rebinds keys too, and would soon be left with none that work.
        if turn % 500 == 0 {
            rig.app.state.appearance.settings.bindings.clear();
            rig.app.state.appearance.apply_settings();
        }
        check(&rig.app);
    }
}

fn check(app: &App) {
    let (game, cloth) = (&app.state.games.slide, app.state.games.blur.position());
    let run = game.position();
    let last = crate::game::analysis::Timeline::all(game).pop().unwrap();
    assert_eq!(last.start.after(&last.moves).as_ref(), Ok(run.board()));
    if let Some(plan) = app.slide_screen.coach.plan(Duration::MAX) {
        let end = run.board().after(&plan.moves).unwrap();
        assert!(run.mode().is_done(&end));
        assert!(plan.lower_bound <= plan.length());
    }
    let painted = blur::paint(cloth.board().size(), cloth.placed());
    let left = cloth.board().cells().zip(painted).map(|(ink, used)| Some(ink? - used));
    assert!(left.eq(cloth.ink_left().iter().copied()));
}
