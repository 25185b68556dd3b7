//! The page that opens files, boards and packs.

use super::*;

/// A game with two packs in its folder, and the start of their paths.
fn with_packs() -> (Rig, String) {
    let rig = Rig::new();
    for name in ["garden.json", "gallery.json"] {
        std::fs::write(rig.home.path().join(name), format!(r#"{{"levels": ["{NEAR}"]}}"#)).unwrap();
    }
    let start = rig.home.path().join("g").to_str().unwrap().to_owned();
    (rig, start)
}

#[test]
fn tab_completes_a_path_and_the_pack_is_then_among_the_recent_ones() {
    let (mut rig, start) = with_packs();
    rig.menu("Open").pasting(&start).press("⇥").shows("ga_").shows("gallery.json");
    rig.press("r⇥").shows("garden.json_").press("⏎").shows("0 of 1 finished").wait(1.0);
    rig.reopen(Opening::Resume).menu("Open").shows("recent").choose("garden").shows("0 of 1");
}

#[test]
fn a_name_gets_its_ending_and_a_new_one_starts_a_pack() {
    let (mut rig, start) = with_packs();
    rig.menu("Open").pasting(&start).press("allery⏎").shows("0 of 1 finished").press("⎋⎋⎋");
    rig.menu("Open").pasting(&start).press("ull.png⏎").shows("gull.png: there");
    rig.press("⌫⌫⌫⌫⏎").shows("Pack: gull · 0 levels");
    assert!(rig.app.state.editing.pack().unwrap().path().ends_with("gull.json"));
}

#[test]
fn a_board_can_be_typed_on_one_line_or_arrive_as_keys_row_by_row() {
    // The first row of the last would be a board on its own.
    let wide = "1 2 3 0/5 6 7 4";
    for (keys, board) in
        [("1 2 3/4 0 6/7 5 8⏎", NEAR), ("1⇥2⇥3⏎4⇥0⇥6⏎7⇥5⇥8⏎", NEAR), ("1 2 3 0⏎5 6 7 4⏎", wide)]
    {
        assert_eq!(
            Rig::new().menu("Open").press(keys).wait(0.1).shows("your board").tiles(),
            board
        );
    }
    let mut rig = Rig::new();
    rig.menu("Open").press("1 2 3⏎").wait(1.0).press("4 0 6⏎").wait(1.0).press("7 5 8⏎").wait(1.0);
    assert_eq!(rig.tiles(), NEAR);
    rig.menu("Open").press(&CLOTH.replace('/', "⏎")).press("⏎").wait(0.1).shows("Drops 3 left");
}

#[test]
fn only_packs_are_listed_from_a_folder() {
    let (rig, _) = with_packs();
    std::fs::write(rig.home.path().join("package.json"), r#"{"name": "other"}"#).unwrap();
    let packs = crate::terminal::files::browse::packs_in(rig.home.path());
    assert_eq!(packs, ["gallery.json", "garden.json"].map(|name| rig.home.path().join(name)));
}
