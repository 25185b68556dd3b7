//! Signs, marks and labels stay readable where room or characters are short.

use super::*;

fn twelve_by_twelve() -> Rig {
    let size = Some(crate::Size::new(12, 12));
    let recipe = BlurRecipe { level: Some(Level::Hard), ..BlurRecipe::plain(size) };
    Rig::dealt(recipe, Source::Chosen { seed: 2 })
}

#[test]
fn the_panel_lists_the_signs_that_a_cell_has_no_room_for() {
    let mut rig = twelve_by_twelve();
    rig.aim(drop_named("■j7")).press(" 1  ").shows("Placed on j7: 2 small, 1 medium");
    rig.aim(drop_named("■k8")).press("c1m");
    rig.shows("Crossed out on k8: medium").shows("Pencilled on k8: small");
    assert!(rig.cell_text(9, 6)[0].contains("3≡"), "{}", rig.text());
}

#[test]
fn a_mark_with_no_room_for_a_gap_follows_its_number() {
    twelve_by_twelve().press("hh").shows("1A").lacks("A1");
}

#[test]
fn a_cross_on_a_placed_drop_is_about_another_and_goes_when_that_is_lifted() {
    let mut rig = Rig::board(PuzzleKind::Blur, PILE);
    rig.press("→ c").shows("Crossed out on d3: another").shows("×another +d3").lacks("×+");
    assert_eq!(rig.press("x").cloth().crossed(), []);
}

#[test]
fn ascii_has_no_corner_that_looks_like_a_drop_and_no_sign_that_joins_a_name() {
    let mut rig = Rig::styled(PuzzleKind::Blur, CLOTH, "ascii = true");
    rig.press("2m").shows("#c3?").shows("/--").shows("--/").lacks("+-").lacks("-+");
}

#[test]
fn the_names_of_the_sizes_never_touch() {
    let mut rig = Rig::blur(Level::Easy, false, 1);
    for width in 70..=84 {
        rig.resize(width, 24).shows(" 2 medium").shows(" 3 large").shows("◆");
    }
}

#[test]
fn the_goal_suits_one_drop_and_a_faded_board() {
    Rig::board(PuzzleKind::Blur, "1/0 1 0/1 1 1/0 1 0").shows("1 drop of ink").lacks("each");
    Rig::blur(Level::Medium, true, 1).lacks("Ink").shows("Each ? hides a number");
}
