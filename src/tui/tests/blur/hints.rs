//! Whatever a hint names is in the frame, and every count in it can be made from the frame.

use super::*;
use crate::blur::{self, Link, Part};
use crate::coach::blur::HintDetail;
use crate::rng::Rng;

fn shown_link(rig: &Rig) -> Option<Link> {
    match rig.app.blur_screen.coach.hint(&rig.app.state.games.blur)? {
        (hint, HintDetail::Why(index)) => Some(hint.links[index].clone()),
        (_, HintDetail::Where) => None,
    }
}

fn name(drop: InkDrop) -> String {
    format!("{}{}{}", sign(drop), char::from(b'a' + drop.x as u8), drop.y + 1)
}

fn sign(drop: InkDrop) -> char {
    ['+', '■', '◆'][drop.size as usize]
}

/// The numbers on the cloth, as a player reads them.
fn read_ink(rig: &Rig) -> Vec<Option<u32>> {
    let size = rig.cloth().board().size();
    let read = |cell| {
        let (x, y) = size.xy(cell);
        let line = rig.cell_text(x, y).swap_remove(0);
        let digits: String = line.chars().filter(char::is_ascii_digit).collect();
        (!line.contains('?')).then(|| digits.parse().unwrap_or(0))
    };
    (0..size.cells()).map(read).collect()
}

/// Whether a line runs up the right of a drop's rightmost cell and under its lowest. Signs can
/// cover all of that edge but its corner.
fn is_outlined(rig: &Rig, drop: InkDrop) -> bool {
    let reach = if drop.size == DropSize::Large { 2 } else { 1 };
    let right = rig.cell_text(drop.x + reach, drop.y).swap_remove(0);
    let below = rig.cell_text(drop.x, drop.y + reach).swap_remove(1);
    right.ends_with(['│', '┃', '╎', '[', ']']) && below.contains(['─', '━', '╌', '╯', '┛'])
}

fn assert_checkable(rig: &mut Rig, Link { step, board }: &Link) {
    let (text, size) = (rig.text(), board.size());
    assert!(!text.contains("▼ more"), "{text}");
    let ink = read_ink(rig);
    assert!(board.cells().eq(ink.iter().copied()), "{text}");
    for ((x, y), letter) in step.text.cells().into_iter().zip('A'..) {
        let mark = format!("{letter} ({}{})", char::from(b'a' + x as u8), y + 1);
        assert!(
            rig.cell_text(x, y)[0].contains(letter) && text.contains(&mark),
            "{mark} in\n{text}"
        );
    }
    // A player who lists the drops over the first cell finds each one named, or no drop to name.
    let named = step.text.drops();
    let cells: Vec<_> = step.text.cells().into_iter().map(|(x, y)| size.cell(x, y)).collect();
    let covers = |drop: &InkDrop, cell| drop.cells(size).any(|covered| covered == cell);
    let compares = step.text.0.iter().any(|part| *part == Part::Words(" only ".into()));
    let weighed = match step.technique.id() {
        "two_tips" => [cells[0], cells[1]].map(|cell| blur::fitting(size, &ink, cell)).concat(),
        "spoken_for" | "ink_count" | "last_drops" | "wrong_drop" => Vec::new(),
        _ => {
            let mut drops = blur::fitting(size, &ink, cells[0]);
            drops.retain(|drop| !(compares && covers(drop, cells[1])));
            drops
        }
    };
    let is_accounted_for = |drop| named.contains(drop) || step.out_before.contains(drop);
    assert!(weighed.iter().all(is_accounted_for), "{weighed:?} in\n{text}");

    let mut not_outlined = named.clone();
    for &drop in &named {
        assert!(text.contains(&name(drop)), "{drop} in\n{text}");
        not_outlined.retain(|&drop| !is_outlined(rig, drop));
        rig.press("f");
    }
    not_outlined.retain(|&drop| !is_outlined(rig, drop));
    assert_eq!(not_outlined, [], "in\n{}", rig.text());
}

/// Plays by hints, now and then after a drop at random, and checks each link.
fn assert_hints_are_checkable(seeds: std::ops::Range<u64>) {
    let mut rng = Rng::new(1);
    for seed in seeds {
        for (level, faded) in
            Level::ALL.into_iter().flat_map(|level| [(level, false), (level, true)])
        {
            let mut rig = Rig::blur(level, faded, seed);
            while !rig.is_solved() {
                let placed = rig.cloth().placed().len();
                if let Some(link) = shown_link(rig.press("h")) {
                    // Only hints leave crosses here, and theirs are never wrong.
                    assert_ne!(link.step.technique.id(), "wrong_note", "{}", rig.text());
                    assert_checkable(&mut rig, &link);
                } else if rig.cloth().placed().len() > placed && rng.below(5) == 0 {
                    let fitting = blur::fitting(
                        crate::Size::new(10, 10),
                        rig.cloth().ink_left(),
                        22 + rng.below(56),
                    );
                    if let Some(&drop) = fitting.last() {
                        rig.aim(drop).press(" ");
                    }
                }
            }
        }
    }
}

#[test]
fn whatever_a_link_names_is_in_the_frame() {
    assert_hints_are_checkable(0..1);
}

#[test]
#[ignore = "takes minutes"]
fn whatever_a_link_names_is_in_the_frame_of_many_boards() {
    assert_hints_are_checkable(1..40);
}

#[test]
fn the_arrows_step_through_a_chain_and_through_a_solution() {
    let mut rig =
        Rig::board(PuzzleKind::Blur, "3/0 0 1 0 0/0 3 3 3 0/1 3 3 3 1/0 3 3 3 0/0 0 1 0 0");
    rig.press("hh")
        .shows("Spoken for  1 of")
        .press("→")
        .shows("  2 of")
        .press("←←")
        .shows("  1 of");
    rig.press("s ←←←←").shows("Spoken for  1 of");
    while !rig.is_solved() {
        let link = shown_link(&rig).unwrap();
        rig.shows(link.step.technique.name()).press("→");
    }
}

#[test]
fn a_supposed_drop_changes_no_figure_and_is_not_taken_off_before_the_words_say_so() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.menu("Learn").select("Dead end").press("⏎");
    let ink = read_ink(&rig);
    let drops = format!("Drops {} left", rig.cloth().drops_left());
    let total = format!("Ink   {} left", rig.cloth().total_ink());
    assert_eq!(read_ink(rig.press("h").shows("Hint: Dead end").shows(&drops).shows(&total)), ink);
    assert_ne!(read_ink(rig.press("h").shows("The cloth shows").shows(&drops).shows(&total)), ink);
}

#[test]
fn a_hint_keeps_the_count_of_the_placed_drops_and_the_signs_of_the_right_ones() {
    let mut rig = Rig::blur(Level::Expert, false, 1);
    let drop = rig.press("3 ").shows("u undo  x lift").cloth().placed()[0];
    rig.press("h").shows("Drops 29 left").shows("shown without").shows("h show why");
    assert!(!rig.cell_text(drop.x, drop.y).concat().contains(sign(drop)), "{}", rig.text());

    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    rig.press("2 ");
    for _ in 0..2 {
        assert!(rig.press("h").cell_text(2, 2).concat().contains('■'), "{}", rig.text());
    }
}

#[test]
fn the_evidence_against_a_drop_ends_in_its_verdict_and_the_shortest_is_chosen() {
    let mut rig = Rig::blur(Level::Expert, false, 1);
    let wrong = drop_named("◆e6");
    rig.aim(wrong).press(" h").shows("Wrong drop  1 of").press(&"→".repeat(60));
    rig.shows("So your").shows("◆e6").shows("wrong.").lacks("▼ more");
    assert!(is_outlined(&rig, wrong), "{}", rig.text());

    // The first of these is refuted at a glance.
    let mut rig = Rig::blur(Level::Expert, false, 1);
    rig.aim(drop_named("■c3")).press(" ").aim(wrong).press(" h");
    rig.shows("Two of your drops").shows("■c3").lacks("◆e6");
}

#[test]
fn hints_rule_no_drop_out_twice_and_never_cross_a_placed_one() {
    let mut rig = Rig::blur(Level::Expert, false, 1);
    let (mut ruled_out, mut further) = (Vec::new(), 0);
    while !rig.is_solved() {
        let Some(Link { step, .. }) = shown_link(rig.press("h")) else { continue };
        for &drop in &step.rules_out {
            assert!(!ruled_out.contains(&drop), "{drop} in\n{}", rig.text());
            ruled_out.push(drop);
            if rig.cloth().placed().contains(&drop) && step.technique.id() == "spoken_for" {
                further += 1;
                rig.shows("further");
                let signs = rig.cell_text(drop.x, drop.y).concat();
                assert!(!signs.contains(&format!("×{}", sign(drop))), "{}", rig.text());
            }
        }
    }
    assert!(further > 0);
}

#[test]
fn the_crosses_of_a_hint_are_saved_undone_and_redone_with_its_drop() {
    let mut rig = Rig::blur(Level::Expert, false, 1);
    rig.saves = true;
    let crossed = rig.press("hhhhhhh").wait(1.0).cloth().crossed();
    assert!(crossed.len() > 1);
    let mut rig = rig.reopen(Opening::Resume);
    assert_eq!(rig.press("⎋").cloth().crossed(), crossed);
    assert_eq!(rig.press("u").shows("Drops 29 left").cloth().crossed(), []);
    assert_eq!(rig.press("y").shows("Drops 28 left").cloth().crossed(), crossed);
}

#[test]
fn the_drops_that_a_link_rules_out_are_crossed_only_when_asked_and_clear_of_the_numbers() {
    let mut rig = Rig::blur(Level::Expert, false, 1);
    let ruled_out = shown_link(rig.press("hhhhh")).unwrap().step.rules_out;
    assert_eq!(ruled_out.len(), 10);
    rig.lacks("×+").lacks("×■").lacks("rules out").press("c").shows("This rules out:");
    for drop in &ruled_out {
        let lines = rig.cell_text(drop.x, drop.y);
        assert!(!lines[0].contains('×') && lines[1].contains('×'), "{}", rig.text());
    }
    rig.resize(200, 55);
    for &drop in &ruled_out {
        assert!(rig.cell_text(drop.x, drop.y).concat().contains(sign(drop)), "{}", rig.text());
    }
}

#[test]
fn a_hint_on_a_crowded_board_names_few_drops_until_more_are_asked_for() {
    let mut rig = Rig::blur(Level::Expert, false, 13);
    rig.shows("drops fit over e5").lacks("■e5").press("f").shows("■e5");
    let mut has_asked = false;
    while !rig.is_solved() {
        let Some(Link { step, .. }) = shown_link(rig.press("h")) else { continue };
        assert!(step.text.drops().len() <= 4, "{}", rig.text());
        rig.lacks("Ruled out before").lacks("This rules out");
        if !step.out_before.is_empty() {
            rig.press("c").shows("Ruled out before").press("c");
            has_asked = true;
        }
    }
    assert!(has_asked);
}

#[test]
fn no_sign_falls_between_rows() {
    let recipe = BlurRecipe { tough: true, ..BlurRecipe::at_level(Level::Expert) };
    let mut rig = Rig::dealt(recipe, Source::Chosen { seed: 5 });
    rig.saves = false;
    for _ in 0..80 {
        rig.press("h");
        for (x, y) in (0..10).flat_map(|x| (0..10).map(move |y| (x, y))) {
            let lines = rig.cell_text(x, y);
            let gutters: String =
                lines[0].chars().skip(3).chain(lines[1..].concat().chars()).collect();
            assert!(!gutters.contains(['+', '■', '◆', '×']), "{}", rig.text());
        }
    }
}

#[test]
fn the_hint_key_goes_through_all_the_evidence_before_it_lifts_a_drop() {
    let recipe = BlurRecipe { tough: true, ..BlurRecipe::at_level(Level::Hard) };
    let mut rig = Rig::dealt(recipe, Source::Chosen { seed: 7 });
    rig.aim(drop_named("■c3")).press("  ").aim(drop_named("+e3")).press(" h");
    assert_snapshot!("blur_wrong_drop", rig.text());
    while !rig.text().contains("h lift it") {
        assert_eq!(rig.press("h").cloth().placed().len(), 3);
    }
    assert_eq!(rig.press("h").cloth().placed().len(), 2);
}
