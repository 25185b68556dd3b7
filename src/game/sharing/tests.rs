use std::time::Duration;

use serde_json::json;

use super::challenge::{self, ChallengeError};
use super::numbers::{NumberReader, NumberWriter};
use super::replay_link::{self, LinkError, Solve};
use crate::game::BlurMove;
use crate::game::SlideGame;
use crate::game::analysis::Timeline;
use crate::game::puzzles::blur::BlurRecipe;
use crate::game::puzzles::slide::{Mode, SlideRecipe};
use crate::game::{
    BlurPosition, Caveats, Game, NewPuzzle, Position, PuzzleKind, Recipe, SlideMove, SlidePosition,
    Solvers, Source,
};
use crate::rng::Rng;
use crate::slide::{Move, method_moves};
use crate::{Size, blur};

fn new_game<P: Position>(recipe: impl Into<Recipe>, source: Source) -> Game<P> {
    Game::new(1, NewPuzzle::deal(recipe.into(), source, &Solvers::default()).unwrap()).unwrap()
}

/// A game won by the lessons' method after some moves at random, with waits of up to `most_ms`.
fn slide_game(recipe: SlideRecipe, source: Source, most_ms: usize, rng: &mut Rng) -> SlideGame {
    let mut game = new_game::<SlidePosition>(recipe, source);
    let mut moves: Vec<Move> = (0..rng.below(20)).map(|_| Move::ALL[rng.below(4)]).collect();
    while !game.position().is_board_done() {
        for played in moves {
            game.play_at(
                played,
                game.info.clock + Duration::from_millis(rng.below(most_ms) as u64),
            );
        }
        let board = game.position().board();
        moves = method_moves(board, board.size().cells() - 1);
    }
    game.play(SlideMove::Reveal);
    game
}

fn fifteen(seed: u64) -> SlideGame {
    let recipe = SlideRecipe::in_mode(Mode::Standard, Size::new(4, 4));
    slide_game(recipe, Source::Random { seed }, 2000, &mut Rng::new(seed))
}

fn assert_round_trip<P: Position>(game: &Game<P>) {
    let code = challenge::encode(&game.save(), Caveats::default()).unwrap();
    assert!(code.strip_prefix("sb2-").unwrap().chars().all(|c| c.is_ascii_alphanumeric()));
    let (back, is_whole) = Game::<P>::load(&challenge::decode(&code).unwrap()).unwrap();
    assert!(is_whole && back.info.is_won());
    assert_eq!((back.moves().len(), back.info.clock), (game.moves().len(), game.info.clock));
    let is_slow = game.info.clock > Duration::from_millis(750) * game.info.moves;
    for (ours, theirs) in game.moves().iter().zip(back.moves()) {
        assert_eq!(ours.0, theirs.0);
        assert!((ours.1 - theirs.1).as_millis() < if is_slow { 10 } else { 1 });
    }
    assert_eq!(
        (&back.info.board, back.info.origin.recipe),
        (&game.info.board, game.info.origin.recipe)
    );
}

#[test]
fn numbers_of_any_size_come_back() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let number = [0, u64::MAX, rng.next_u64() >> rng.below(64)][rng.below(3)];
        let list: Vec<u32> =
            (0..rng.below(9)).map(|_| rng.next_u64() as u32 >> rng.below(32)).collect();
        let mut out = NumberWriter::new();
        out.number(number);
        out.list(&list);
        out.times(&list);
        let bytes = out.finish();
        let mut input = NumberReader::new(&bytes);
        assert_eq!(input.number::<u64>().unwrap(), number);
        assert_eq!([input.list().unwrap(), input.times().unwrap()], [list.clone(), list]);
    }
}

#[test]
fn bytes_of_any_length_come_back_from_letters_and_digits() {
    let mut rng = Rng::new(5);
    for length in 0..40 {
        let random = Vec::from_iter((0..length).map(|_| rng.next_u64() as u8));
        for bytes in [vec![0; length], vec![u8::MAX; length], random] {
            assert_eq!(super::base62::decode(&super::base62::encode(&bytes)), Some(bytes));
        }
    }
    assert_eq!(super::base62::encode(&[1, 0]), "048");
    assert_eq!(
        ["zz", "0", "zzzzzzzzzzz", "0-"].map(super::base62::decode),
        [None, None, None, None]
    );
}

#[test]
fn a_game_of_any_mode_comes_back_from_its_code_and_its_link() {
    let mut rng = Rng::new(2);
    for turn in 0..60 {
        let size = Size::new(2 + rng.below(4), 3 + rng.below(3));
        let recipe = SlideRecipe::in_mode(Mode::CHOICES[turn % Mode::CHOICES.len()], size);
        let game = slide_game(
            recipe,
            Source::Chosen { seed: rng.next_u64() },
            1 << rng.below(16),
            &mut rng,
        );
        assert_round_trip(&game);
        for solve in Timeline::all(&game).iter().map(Timeline::to_solve) {
            assert_eq!(replay_link::read(&solve.link()), Some(Ok(vec![solve])));
        }
    }
}

#[test]
fn a_blur_game_comes_back_with_its_lifts() {
    for seed in 0..8 {
        let recipe =
            BlurRecipe { faded: seed % 2 == 1, ..BlurRecipe::at_level(blur::Level::Medium) };
        let mut game = new_game::<BlurPosition>(recipe, Source::Random { seed });
        let drops = recipe.generate(seed).unwrap().solution;
        let detour = [BlurMove::Place(drops[0]), BlurMove::Lift(drops[0])];
        for (second, played) in
            (1..).zip(detour.into_iter().chain(drops.into_iter().map(BlurMove::Place)))
        {
            assert!(game.play_at(played, Duration::from_secs(second)));
        }
        assert_round_trip(&game);
    }
}

#[test]
fn a_daily_of_150_moves_fits_in_400_characters() {
    let (day, mut rng) = (jiff::civil::date(2026, 12, 29), Rng::new(3));
    for mean_ms in [150, 700, 1500, 4000] {
        let mut game =
            new_game::<SlidePosition>(Recipe::daily(PuzzleKind::Slide, day), Source::daily(day));
        while game.info.moves < 150 {
            // Most moves are quick, and one in five follows a pause.
            let most = if rng.below(5) == 0 { 6 * mean_ms } else { mean_ms };
            game.play_at(
                Move::ALL[rng.below(4)],
                game.info.clock + Duration::from_millis(rng.below(most) as u64),
            );
        }
        let length = challenge::encode(&game.save(), Caveats::default()).unwrap().len();
        assert!(length <= 400, "{length} with waits near {mean_ms} ms");
    }
}

#[test]
fn a_code_that_is_cut_or_has_any_letter_changed_is_refused() {
    let code = challenge::encode(&fifteen(1).save(), Caveats::default()).unwrap();
    for at in 3..code.len() {
        let other = if code[at..].starts_with('A') { "B" } else { "A" };
        for damaged in [code[..at].to_owned(), format!("{}{other}{}", &code[..at], &code[at + 1..])]
        {
            assert_eq!(challenge::decode(&damaged), Err(ChallengeError::Garbled), "{damaged}");
        }
    }
    assert_eq!(challenge::decode(&code.replacen("sb2", "sb3", 1)), Err(ChallengeError::Newer(3)));
    assert_eq!(
        challenge::decode(&challenge::find(&code[5..]).unwrap()),
        Err(ChallengeError::Garbled)
    );
}

#[test]
fn a_code_is_found_in_a_chat_and_across_wrapped_lines() {
    let code = challenge::encode(&fifteen(1).save(), Caveats::default()).unwrap();
    let line = super::invitation::to_challenge(&code, None);
    let wrapped = format!("{}\r\n{}\nCan you beat that?", &line[..80], &line[80..]);
    for text in [
        code.clone(),
        format!("Try `{line}` now"),
        format!("({code})."),
        format!("{code}\nthanks"),
        format!("{}\n{}", &code[..9], &code[9..]),
        wrapped,
        format!("{} {} {}", &code[..30], &code[30..60], &code[60..]),
        format!("> {}\n> {}", &code[..30], &code[30..]),
        format!("https://example.org/games/#{code}"),
    ] {
        assert_eq!(challenge::find(&text).as_ref(), Some(&code));
    }
    assert_eq!(
        ["levels.json", "1 2 3/4 0 6/7 5 8", "sbx-1"].map(challenge::find),
        [None, None, None]
    );
}

/// A 2×2 code, written field by field as the manual gives them.
fn handmade(options: &str, moves: &[u32]) -> String {
    let mut out = NumberWriter::new();
    for number in [0, 2, 2] {
        out.number(number);
    }
    out.list(&[0, 1, 0, 0]);
    out.list(&Vec::from_iter(options.bytes().map(u32::from)));
    out.list(&[1, 2, 0, 3]);
    out.list(moves);
    out.number(1);
    out.times(&vec![5; moves.len()]);
    out.number(0);
    challenge::seal(out.finish())
}

#[test]
fn a_sound_code_that_makes_no_sense_names_the_cause() {
    let left = Move::Left as u32;
    assert_eq!(challenge::decode(&handmade("", &[left])).unwrap().log, "5:L");
    for options in [r#"{"mode":"juggling"}"#, r#"{"wraps":true}"#] {
        assert_eq!(
            challenge::decode(&handmade(options, &[left])),
            Err(ChallengeError::UnknownMode)
        );
    }
    assert_eq!(
        challenge::decode(&handmade("", &[Move::Up as u32])),
        Err(ChallengeError::IllegalMove(1))
    );
    assert_eq!(challenge::decode(&handmade("", &vec![0; 1_000_001])), Err(ChallengeError::TooLong));
}

#[test]
fn a_code_with_bits_changed_behind_its_checksum_never_panics() {
    let code = challenge::encode(&fifteen(2).save(), Caveats::default()).unwrap();
    let (bytes, mut rng) = (super::base62::decode(&code[4..]).unwrap(), Rng::new(4));
    for _ in 0..2000 {
        let mut bytes = bytes.clone();
        bytes[rng.below(24)] ^= 1 << rng.below(8);
        super::decode_unchecked(&bytes);
    }
}

#[test]
fn only_the_days_own_board_counts_as_its_daily() {
    let (day, solvers) = (jiff::civil::date(2026, 12, 29), Solvers::default());
    let accept = |game: &SlideGame, now: &str| {
        challenge::accept(
            &challenge::encode(&game.save(), Caveats::default()).unwrap(),
            now.parse().unwrap(),
            &solvers,
        )
    };
    let daily =
        new_game::<SlidePosition>(Recipe::daily(PuzzleKind::Slide, day), Source::daily(day));
    assert_eq!(accept(&daily, "2026-12-28T10:00Z").unwrap().origin.source, Source::daily(day));
    assert_eq!(accept(&daily, "2026-12-28T09:59Z").unwrap_err(), ChallengeError::Early(day));
    let mut forged = fifteen(1);
    forged.info.origin.source = Source::daily(day);
    assert_eq!(accept(&forged, "2027-01-01T00:00Z").unwrap_err(), ChallengeError::Unplayable);
}

#[test]
fn the_sample_links_give_their_boards_moves_and_times() {
    let rows = include_str!("../../../tests/data/replay_links.tsv").lines();
    for row in rows.filter(|row| !row.starts_with('#')) {
        let [_, board, moves, ms, link] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let solves = replay_link::read(link).unwrap().unwrap();
        let [Solve { start, moves: played, times }] = &solves[..] else { panic!("{row}") };
        assert_eq!((start.to_string(), played.len()), (board.into(), moves.parse().unwrap()));
        assert!(start.is_solved_by(played));
        assert_eq!(
            times.as_ref().map(|times| times[played.len() - 1].as_millis()),
            ms.parse().ok()
        );
    }
}

fn read_leaderboard(mode: &str, solves: &str) -> Result<Vec<Solve>, LinkError> {
    let entry = json!({"width": 3, "height": 3, "gameMode": mode, "avglen": 2});
    let array = json!([entry, replay_link::pack(solves), "other"]);
    replay_link::read(&replay_link::link_to(&array.to_string())).unwrap()
}

#[test]
fn a_link_of_several_solves_gives_each() {
    let starts =
        |solves: Vec<Solve>| Vec::from_iter(solves.iter().map(|solve| solve.start.to_string()));
    for lists in ["[0,150];[0]", "[[0,150];[0]]", "[0,150;900]"] {
        let solves =
            read_leaderboard("Standard", &format!("UL,L;0.15,0;2,1;13,0;-1,-1;{lists}")).unwrap();
        assert_eq!(solves[0].times, Some(vec![Duration::ZERO, Duration::from_millis(150)]));
        assert_eq!(starts(solves), ["1 2 3/4 0 6/7 5 8", "1 2 3/4 5 6/7 0 8"]);
    }
    assert_eq!(starts(read_leaderboard("2-N relay", "L,L;1;2;2;-1").unwrap())[1], "1 2/0 3");
}

#[test]
fn a_link_that_cannot_be_used_names_the_cause() {
    let read = |array: serde_json::Value| {
        replay_link::read(&replay_link::link_to(&array.to_string())).unwrap().unwrap_err()
    };
    assert!(matches!(read(json!(["UU", 1, "1 2/0 3", -1])), LinkError::IllegalMove(_)));
    assert_eq!(read(json!(["L", 1, "1 2/0 3", [0, 5]])), LinkError::WrongTimes);
    assert_eq!(read(json!(["L".repeat(2 << 20), 1, "1 2/0 3", -1])), LinkError::TooLarge);
    assert_eq!(read(json!(["L999999", 1, "1 2/0 3", -1])), LinkError::TooLarge);
    assert_eq!(
        read_leaderboard("Standard", "R;1;1;1;-1;[0]"),
        Err(LinkError::SolvesNothing(Size::new(3, 3)))
    );
    let unknown = read_leaderboard("Width\u{1b}relay", "L").unwrap_err().to_string();
    assert!(unknown.contains("does not have") && !unknown.contains('\u{1b}'), "{unknown}");
    let link = Timeline::all(&fifteen(1))[0].to_solve().link();
    assert!(
        replay_link::read(&format!("{}\n{}\nthanks", &link[..80], &link[80..])).unwrap().is_ok()
    );
    assert_eq!(replay_link::read(&link[..link.len() - 20]), Some(Err(LinkError::Garbled)));
}

#[test]
fn each_of_slidysims_addresses_opens_and_too_many_solves_are_refused() {
    let link = Timeline::all(&fifteen(1))[0].to_solve().link();
    for address in ["slidysim.github.io/lb", "slidysim.online/replay"] {
        let other = link.replace("slidysim.github.io/replay", address);
        assert_eq!(
            replay_link::read(&other).unwrap().unwrap(),
            replay_link::read(&link).unwrap().unwrap()
        );
    }
    let marathon = |boards| read_leaderboard("Marathon 10", &vec!["L"; boards].join(","));
    assert_eq!(marathon(1000).unwrap().len(), 1000);
    assert_eq!(
        [marathon(1001), marathon(100_000)],
        [(); 2].map(|()| Err(LinkError::TooManySolves))
    );
}
