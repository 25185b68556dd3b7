//! Cards, challenges and replay links, from one player to another.

use insta::assert_snapshot;

use super::*;
use crate::game::Ending;

impl Rig {
    /// Opens the share page, and gives what would be printed at exit: the card and the challenge.
    pub(super) fn shared(&mut self) -> Vec<String> {
        self.press("i").app.state.messages.on_exit.clone()
    }
}

#[test]
fn the_dailys_card_gives_nothing_away_and_ends_with_its_command() {
    let mut rig = Rig::new();
    let card = rig.daily().finish_slide(40.0).shared().remove(0);
    assert_snapshot!("share_daily", rig.text());
    let lines: Vec<&str> = card.lines().collect();
    assert_eq!(
        lines[..2],
        ["slideblur Slide · daily 2026-03-14 · 4×4", "0:40.000 · 50 moves, par 50 · streak 1"]
    );
    assert!(lines[2].chars().all(|square| square == '🟩'), "{card}");
    assert_eq!(lines[3..], ["slideblur slide --daily 2026-03-14"]);
    assert_eq!(Rig::new().daily().shared(), ["slideblur slide --daily 2026-03-14"]);
}

#[test]
fn blurs_card_has_a_square_for_each_drop() {
    let mut rig = Rig::board(PuzzleKind::Blur, CLOTH);
    let card = rig.press("2 →1 u3 hhh").shows("Solved").shared().remove(0);
    assert!(card.contains("with help\n🟩🟡➖\nslideblur blur --board"), "{card}");
}

#[test]
fn a_challenge_on_the_daily_is_that_daily_and_a_race_that_can_be_sent_back() {
    let challenge = Rig::new().daily().finish_slide(40.0).shared().remove(1);
    let mut rig = Rig::new();
    rig.pasting(&challenge).shows("daily 2026-03-14").shows("0:40.000 to beat").lacks("retry");
    let way = SOLVERS.slide.solve(rig.slide_board(), &Budget::unlimited()).unwrap().moves;
    rig.slide(&Moves::from(way[..1].to_vec()).to_string()).wait(43.0).shows("3.0 s behind");
    assert_snapshot!("race", rig.text());
    let mut rig = rig.reopen(Opening::Resume);
    rig.press(" ").finish_slide(0.0).shows("The ghost wins by 3.000 s").shows("Streak: 1 day");
    assert_snapshot!("race_result", rig.wait(1.0).text());
    assert_eq!(rig.app.state.records.games[0].unranked(), None);
    Rig::new().menu("Open").press(&rig.shared()[1]).press("⏎").shows("0:43.000 to beat");
}

#[test]
fn a_blur_ghost_shows_its_drops_as_a_count() {
    let mut sender = Rig::board(PuzzleKind::Blur, CLOTH);
    let challenge = sender
        .wait(5.0)
        .press("2 ")
        .wait(5.0)
        .press("→3 ")
        .wait(5.0)
        .press("←←↑1 ")
        .shared()
        .remove(1);
    let mut rig = Rig::new();
    rig.pasting(&challenge)
        .past_rules()
        .wait(2.0)
        .press("2 ")
        .shows("3.0 s ahead")
        .wait(9.0)
        .shows("Ghost: drop 2");
    rig.shows("1.0 s behind").press("→3 ←←↑1 ").shows("You win by 4.000 s").lacks("New best");
}

#[test]
fn a_game_in_the_records_can_be_raced_even_if_it_was_given_up() {
    let mut rig =
        Rig::dealt(Recipe::plain(PuzzleKind::Slide, "3".parse().ok()), Source::Random { seed: 1 });
    let start = rig.tiles();
    assert_eq!(rig.finish_slide(9.0).press("ntr").shows("0:09.000 to beat").tiles(), start);
    rig.finish_slide(2.0).shows("You win by 7.000 s").shows("Best  0:09.000");
    rig.press("n←→↑↓n←→↑↓");
    assert_eq!(rig.app.state.records.games.last().unwrap().ending, Ending::Abandoned);
    rig.press("tr").shows("the ghost gave up");
}

#[test]
fn a_bad_code_or_link_leaves_the_game_as_it_was() {
    let mut sender = Rig::board(PuzzleKind::Slide, FIFTEEN);
    let shared = sender.finish_slide(4.0).press("i↓↓").app.state.messages.on_exit.clone();
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    let tiles = rig.press("↓").tiles();
    for text in &shared[1..] {
        rig.pasting(&text[..text.len() - 9]).shows("cut short").shows("Moves 1");
        rig.menu("Open").press(&text[..text.len() - 9]).press("⏎").shows("cut short").press("⎋⎋");
    }
    assert_eq!(rig.tiles(), tiles);
}

#[test]
fn a_pasted_link_is_reviewed_with_its_times_and_sets_no_record() {
    let mut sender = Rig::board(PuzzleKind::Slide, FIFTEEN);
    let link = sender.finish_slide(4.0).press("i↓↓").app.state.messages.on_exit.remove(2);
    let mut rig = Rig::new();
    rig.pasting(&link).shows("15 moves in 0:04.000").shows("Column 1").press("⎋").wait(1.0);
    assert!(rig.app.state.records.games.is_empty());
    rig.pasting(&format!("{NEAR}\nUL"))
        .shows("2 moves. ")
        .press("⎋")
        .pasting(&format!("{NEAR}\nUUU"))
        .shows("illegal");
}

#[test]
fn a_friends_replay_of_the_daily_is_help_and_cannot_be_shared_as_ones_own() {
    let link =
        Rig::new().daily().finish_slide(9.0).press("i↓↓").app.state.messages.on_exit.remove(2);
    let mut rig = Rig::new();
    assert!(rig.pasting(&link).shared()[0].starts_with("slideblur slide --board"));
    rig.press("⎋⎋").daily().finish_slide(5.0).shows("Solved").lacks("New best");
    assert!(rig.app.state.records.games[0].unranked().is_some());
}

#[test]
fn a_pack_has_a_card_with_its_stars() {
    let mut rig = Rig::new();
    let card = rig.journey().press("⏎").finish_slide(1.0).journey().shared().remove(0);
    assert!(
        card.starts_with("slideblur · The Slide journey\n1 of 42 levels · ★ 3 of 126\n🟩➖"),
        "{card}"
    );
}

#[test]
fn a_helped_retry_says_so_on_the_card_the_challenge_the_ghost_and_the_verdict() {
    const CAVEATS: &str = "with help · retry";
    let mut sender = Rig::new();
    let shared = sender.daily().press("ss⇲r").finish_slide(9.0).shared();
    assert!(shared[0].contains(CAVEATS), "{}", shared[0]);
    sender.shows(&format!("race you ({CAVEATS})"));
    let ghost = format!("Ghost: {CAVEATS}");
    Rig::new()
        .pasting(&shared[1])
        .shows(&ghost)
        .finish_slide(20.0)
        .shows("ghost wins")
        .shows(&ghost);
}

#[test]
fn an_old_dailys_card_has_the_streak_of_its_own_day() {
    let mut rig = Rig::new();
    for _ in 0..3 {
        rig.daily().finish_slide(9.0).wait(86_400.0);
    }
    rig.press("t↓⏎i").shows("daily 2026-03-15").shows("streak 2").press("⎋⎋⎋");
    rig.menu("Daily").press("↑⏎").finish_slide(9.0).press("i").lacks("streak");
}

#[test]
fn every_card_that_was_shared_is_printed_at_exit() {
    let mut rig = Rig::new();
    rig.daily().finish_slide(9.0).press("i⎋i⎋⇥").daily().press("ss⇲");
    let starts = Vec::from_iter(rig.shared().iter().map(|text| text[..14].to_owned()));
    assert_eq!(starts, ["slideblur Slid", "slideblur play", "slideblur Blur", "slideblur play"]);
}

#[test]
fn whatever_is_shared_opens_when_pasted() {
    use crate::game::puzzles::slide::Mode;
    let size = "3".parse().unwrap();
    let faded = BlurRecipe { faded: true, ..BlurRecipe::at_level(crate::blur::Level::Easy) };
    let recipes = Mode::CHOICES.map(|mode| Recipe::from(SlideRecipe::in_mode(mode, size)));
    for site in [None, Some("https://example.org/game/")] {
        let dealt = recipes.into_iter().chain([faded.into()]);
        let mut senders =
            Vec::from_iter(dealt.map(|recipe| Rig::dealt(recipe, Source::Random { seed: 5 })));
        senders.extend([Rig::board(PuzzleKind::Blur, CLOTH), Rig::board(PuzzleKind::Slide, NEAR)]);
        for keys in ["", "⇥"] {
            senders.push(Rig::new());
            senders.last_mut().unwrap().press(keys).daily();
        }
        for mut sender in senders {
            sender.app.state.host.site = site.map(String::from);
            while !sender.app.state.games.info().finished {
                let is_blind = sender.app.state.games.info().origin.recipe.mode().is_blind();
                sender.press(if is_blind { " sss⇲ " } else { "sss⇲" });
            }
            let game = sender.app.state.games.info().clone();
            for text in sender.shared() {
                assert_eq!(site.is_some(), text.lines().last().unwrap().starts_with("https://"));
                let mut rig = Rig::new();
                let opened = rig.pasting(&format!("Look!\n{text}")).app.state.games.info();
                assert_eq!(
                    (&opened.board, opened.origin.recipe.mode()),
                    (&game.board, game.origin.recipe.mode()),
                    "{text}"
                );
                assert_eq!(opened.origin.source.day(), game.origin.source.day());
            }
        }
    }
    let card = Rig::new().journey().shared().remove(0);
    Rig::new().pasting(&card).shows("0 of 42 finished");
    Rig::new().pasting("slideblur · Mine\n1 of 2 levels").shows("holds no board");
    Rig::new().pasting("https://example.org/#blur-daily-2026-03-16").shows("has not come");
    Rig::new().pasting("https://example.org/#blur-daily-2026-0").shows("is no date");
}

#[test]
fn all_of_a_marathons_links_are_reviewed() {
    let recipe = SlideRecipe::in_mode(
        crate::game::puzzles::slide::Mode::Marathon { boards: 3 },
        "3".parse().unwrap(),
    );
    let mut sender = Rig::dealt(recipe, Source::Random { seed: 1 });
    let links =
        sender.finish_slide(1.0).finish_slide(1.0).finish_slide(1.0).press("i↓↓").copied.clone();
    Rig::new().pasting(&links).shows("Board 1 of 3").press("⇥⇥").shows("Board 3 of 3");
    Rig::new().pasting(&links[..links.len() - 9]).shows("Link 3:");
}

#[test]
fn copied_is_said_only_when_it_is_true_and_a_link_that_is_too_long_says_so() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    rig.press("↑←i").shows("copied").lacks("too long").clipboard = CopyOutcome::Asked;
    rig.press("↓").lacks("copied").shows("printed then");

    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    let mut rng = crate::rng::Rng::new(1);
    (rig.draws, rig.saves) = (false, false);
    for key in "↓↑".repeat(1500).chars().chain("↑←".chars()) {
        rig.time += Duration::from_millis(rng.below(900) as u64);
        rig.press(&key.to_string());
    }
    rig.draw().press("i").shows("too long for SlidySim");
}

#[test]
fn help_before_a_restart_is_told_on_any_board() {
    let mut rig = Rig::board(PuzzleKind::Slide, NEAR);
    let shared = rig.press("s").wait(2.0).press("r").finish_slide(1.0).shared();
    assert!(shared[0].contains("with help · retry"), "{shared:?}");
    Rig::new().pasting(&shared[1]).shows("Ghost: with help · retry");
}
