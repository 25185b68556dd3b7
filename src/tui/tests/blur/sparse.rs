//! Boards with few numbers.

use super::*;
use crate::blur;

fn recipe(level: Level) -> BlurRecipe {
    BlurRecipe { sparse: true, ..BlurRecipe::at_level(level) }.at_usual_size()
}

fn sparse(level: Level, seed: u64) -> Rig {
    Rig::dealt(recipe(level), Source::Chosen { seed })
}

#[test]
fn sparse_from_fresh_to_solved() {
    let mut rig = sparse(Level::Expert, 1);
    assert_snapshot!("fresh", rig.text());
    assert_snapshot!("hint", rig.press(&"h".repeat(11)).text());
    assert_snapshot!("hint_narrow", rig.resize(44, 36).text());
    assert_snapshot!("solved_narrow", rig.finish_by_hints().wait(2.0).text());
}

#[test]
fn a_blank_cell_is_plain_cloth_until_a_drop_paints_it() {
    let mut rig = sparse(Level::Hard, 1);
    let board = rig.cloth().board().clone();
    let size = board.size();
    let color = |rig: &Rig, cell| {
        let (x, y) = size.xy(cell);
        rig.buffer()[rig.cell_area(x, y).as_position()].bg
    };
    let clean = [0, 1].map(|cell| color(&rig, cell));
    while !rig.is_solved() {
        let painted = blur::paint(size, rig.cloth().placed());
        for (cell, drops) in painted.into_iter().enumerate() {
            let (x, y) = size.xy(cell);
            let text = rig.cell_text(x, y).concat();
            assert!(!text.contains('?'), "{}", rig.text());
            assert_eq!(text.contains(|c: char| c.is_ascii_digit()), board.density(cell).is_some());
            assert_eq!(clean.contains(&color(&rig, cell)), drops == 0, "{}", rig.text());
        }
        rig.press("hhh").wait(1.0);
    }
}

#[test]
fn every_hint_lesson_and_review_fits_a_small_window() {
    let lessons = LESSONS.iter().map(|lesson| lesson.title);
    let lessons = lessons.map(|title| {
        let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
        rig.menu("Learn").choose(title);
        rig
    });
    for mut rig in Level::ALL.map(|level| sparse(level, 2)).into_iter().chain(lessons) {
        rig.saves = false;
        let fits = |rig: &mut Rig| {
            rig.resize(80, 24).lacks("▼ more").resize(44, 36).lacks("▼ more");
        };
        while !rig.is_solved() {
            fits(&mut rig);
            rig.press("h");
        }
        fits(&mut rig);
        fits(rig.press("e"));
        fits(rig.press("v"));
    }
}

#[test]
fn in_the_form_hard_and_expert_start_as_sparse_on_their_own_cloth() {
    let mut rig = Rig::new();
    rig.press("⇥o").choose("New puzzle").press("↓→").shows("plain").shows("10x10");
    rig.press("→").shows("sparse").shows("7x7").press("←").shows("plain").shows("10x10");
    rig.press("→→").select("Seed").press("7⏎").shows("7×7 expert, sparse · seed 7");
    assert_eq!(rig.cloth().board(), &recipe(Level::Expert).generate(7).unwrap().board);
}

#[test]
fn the_form_keeps_a_size_and_a_style_that_were_chosen_and_offers_no_tough_board() {
    let tough = BlurRecipe { tough: true, ..BlurRecipe::at_level(Level::Easy) };
    let mut rig = Rig::dealt(tough, Source::Chosen { seed: 1 });
    rig.menu("New puzzle").press("8↓↓→↑→→⏎").shows("8×8 hard, faded ·");
}

#[test]
fn a_sparse_game_is_saved_recorded_and_raced() {
    let mut rig = Rig::dealt(recipe(Level::Medium), Source::Random { seed: 3 });
    let blur::Generated { board, solution, .. } = recipe(Level::Medium).generate(3).unwrap();
    rig.place(solution[0]).wait(12.5);
    let mut rig = rig.reopen(Opening::Resume);
    assert_eq!(rig.press("⎋").shows("7×7 medium, sparse").cloth().placed(), &solution[..1]);
    for &drop in &solution[1..] {
        rig.place(drop);
    }
    let shared = rig.shows("Solved").lacks("0:12.").lacks(".000").shared();
    assert!(shared[0].starts_with("slideblur Blur · 7×7 medium, sparse\n"), "{}", shared[0]);
    assert!(shared[0].ends_with("--size 7x7 --level medium --sparse --seed 3"), "{}", shared[0]);
    for text in &shared {
        assert_eq!(Rig::new().pasting(text).shows("medium, sparse").cloth().board(), &board);
    }
    rig.press("⎋t").shows("7×7 medium, sparse").press("r").shows("to beat");
    assert_eq!(rig.cloth().board(), &board);
}

#[test]
fn the_editor_draws_and_grades_a_mostly_faded_board_as_sparse() {
    let mut rig = sparse(Level::Hard, 1);
    let board = rig.cloth().board().to_string();
    rig.menu("Editor").pasting(&board).shows("One solution · hard").shows("Sparse: ").lacks(" ? ?");
    assert_snapshot!("editor", rig.text());
}

#[test]
fn a_wrong_drop_is_refuted_on_the_cloth_and_the_count_that_are_shown() {
    let mut rig = sparse(Level::Expert, 701);
    rig.resize(120, 40).press("→↑ h").lacks("comes from").press("h").lacks("comes from");
    let is_last_step = (0..10).any(|_| rig.press("h").text().contains("lift it"));
    assert!(is_last_step, "{}", rig.text());
    rig.shows("Drops 3 left").says("only 3 drops are left").says("shown with your wrong drop");
    rig.press("c").shows("rules no drop out").shows("lift it");
}
