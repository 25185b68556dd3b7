use super::*;

const TEN: Size = Size::new(10, 10);

#[test]
fn each_level_has_one_solution_and_hints_that_never_search() {
    let mut rng = Rng::new(6);
    for (level, seed) in Level::ALL.into_iter().flat_map(|level| (0..25).map(move |n| (level, n))) {
        let made = generate(TEN, None, Some(level), Default::default(), seed).unwrap();
        assert_eq!(made.level, level);
        assert_sound(&made);
        assert_hints_never_search(&made, &mut rng);
    }
}

#[test]
fn any_size_takes_any_number_of_drops() {
    for (width, height) in [(3, 3), (4, 4), (3, 24), (5, 5), (24, 6), (10, 10), (24, 24)] {
        for drops in [None, Some(1), Some(7), Some(60), Some(2000)] {
            let made =
                generate(Size::new(width, height), drops, None, Default::default(), 7).unwrap();
            assert!(drops.is_none_or(|drops| drops == made.board.drops()));
            assert_sound(&made);
        }
    }
}

#[test]
fn a_refusal_says_what_is_possible() {
    let refusal = |size, drops, level| {
        generate(size, drops, level, Default::default(), 1).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(TEN, Some(1), Some(Level::Expert)),
        "found no expert 10x10 board with 1 drop; ask for easy, or for about 30 drops"
    );
    assert_eq!(
        refusal(Size::new(3, 3), None, Some(Level::Hard)),
        "found no hard 3x3 board; ask for easy, or for a larger cloth"
    );
    assert_eq!(refusal(TEN, Some(0), None), "a new board has from 1 to 100000 drops, not 0");
    assert_eq!(
        refusal(Size::new(25, 3), None, None),
        "the cloth is 25x3, and each side of a new board must be from 3 to 24"
    );
}

#[test]
fn levels_are_written_in_lower_case() {
    for level in Level::ALL {
        assert_eq!(level.to_string().parse(), Ok(level));
        assert_eq!(serde_json::to_string(&level).unwrap(), format!("\"{level}\""));
    }
    assert!("tricky".parse::<Level>().is_err());
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    let made = |size, drops, level, seed| {
        let Generated { board, level, .. } =
            generate(size, drops, level, Default::default(), seed).unwrap();
        format!("{level} {}\n", board.to_string().replace('\n', "/"))
    };
    let mut boards = String::new();
    for (level, seed) in
        Level::ALL.into_iter().flat_map(|level| [0, 1, u64::MAX].map(|n| (level, n)))
    {
        boards += &made(TEN, None, Some(level), seed);
    }
    boards += &made(TEN, None, None, 2);
    boards += &made(TEN, Some(12), Some(Level::Easy), 3);
    boards += &made(Size::new(6, 7), None, Some(Level::Expert), 4);
    boards += &made(Size::new(14, 9), Some(300), None, 5);
    let pinned = include_str!("../../../tests/data/blur/seeds.txt");
    assert!(boards.lines().eq(pinned.lines()), "the seeds now give\n{boards}");
}
