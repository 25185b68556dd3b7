//! Boards that resist guessing, against a guesser that shares no code with the generator's.

use std::collections::HashSet;

use super::*;

const TEN: Size = Size::new(10, 10);

fn tough(level: Level, seed: u64) -> Generated {
    generate(TEN, None, Some(level), Variant::default().tough(true), seed).unwrap()
}

/// Whether trying the largest drop over the cell with the fewest wins. Ties fall at random.
fn guess(ink: &mut [Option<u32>], drops_left: u32, undos_left: &mut i32, rng: &mut Rng) -> bool {
    let inked = (0..ink.len()).filter(|&cell| ink[cell] > Some(0));
    let mut choices: Vec<_> = inked.map(|cell| fitting(TEN, ink, cell)).collect();
    rng.shuffle(&mut choices);
    let Some(mut drops) = choices.into_iter().min_by_key(Vec::len) else { return drops_left == 0 };
    rng.shuffle(&mut drops);
    drops.sort_by_key(|drop| std::cmp::Reverse(drop.size));
    drops.into_iter().filter(|_| drops_left > 0).any(|drop| {
        let mut rest = ink.to_vec();
        for cell in drop.cells(TEN) {
            rest[cell] = rest[cell].map(|ink| ink - 1);
        }
        let wins = *undos_left >= 0 && guess(&mut rest, drops_left - 1, undos_left, rng);
        *undos_left -= i32::from(!wins);
        wins
    })
}

/// The share of its games that the guesser wins, in percent.
fn wins(boards: impl Iterator<Item = Generated>, undos: i32) -> usize {
    let mut rng = Rng::new(31);
    let mut results = Vec::new();
    for Generated { board, .. } in boards {
        for _ in 0..4 {
            results.push(guess(
                &mut board.cells().collect::<Vec<_>>(),
                board.drops(),
                &mut { undos },
                &mut rng,
            ));
        }
    }
    100 * results.iter().filter(|&&wins| wins).count() / results.len()
}

fn assert_resist_guessing(seeds: u64) {
    for (level, undos, most_wins) in [(Level::Hard, 5, 25), (Level::Expert, 20, 15)] {
        let boards: Vec<_> = (0..seeds).map(|seed| tough(level, seed)).collect();
        for made in &boards {
            assert_eq!(made.level, level);
            assert_sound(made);
        }
        assert!(HashSet::<u32>::from_iter(boards.iter().map(|made| made.board.drops())).len() > 1);
        let plain = wins(
            (0..seeds)
                .map(|seed| generate(TEN, None, Some(level), Default::default(), seed).unwrap()),
            undos,
        );
        let tough = wins(boards.into_iter(), undos);
        println!("{level}: the guesser wins {plain}% of plain boards and {tough}% of tough ones");
        assert!(tough <= most_wins && plain > tough);
    }
}

#[test]
fn tough_boards_resist_guessing() {
    assert_resist_guessing(4);
}

#[test]
#[ignore = "takes a minute"]
fn many_tough_boards_resist_guessing() {
    assert_resist_guessing(200);
}

#[test]
fn a_seed_gives_the_same_faded_or_tough_board_in_every_release() {
    let mut boards = String::new();
    for (is_faded, is_tough) in [(true, false), (false, true), (true, true)] {
        let variant = Variant::default().faded(is_faded).tough(is_tough);
        let mut requests = Level::ALL.map(|level| (TEN, None, Some(level))).to_vec();
        requests.push((Size::new(7, 12), Some(15), None));
        for (size, drops, level) in requests {
            let Generated { board, level, .. } = generate(size, drops, level, variant, 1).unwrap();
            boards += &format!("{level} {}\n", board.to_string().replace('\n', "/"));
        }
    }
    let pinned = include_str!("../../../tests/data/blur/variant-seeds.txt");
    assert!(boards.lines().eq(pinned.lines()), "the seeds now give\n{boards}");
}
