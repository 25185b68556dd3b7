//! The entry point for `fuzz/`, which cannot reach the private readers. It is no part of the
//! stable API.

use crate::game::{AnyBoard, BlurGame, PackFile, Records, SavedGame, SlideGame, sharing};
use crate::store::{Pack, settings_text};
use crate::text::printable;
use crate::{ReadError, Size, blur, slide};

/// The first byte chooses the reader and its options, and the rest is its input.
pub fn read(bytes: &[u8]) {
    let Some((&choice, input)) = bytes.split_first() else { return };
    let text = String::from_utf8_lossy(input);
    // The low three bits choose the reader, the rest the size, and the top bit the drops or goals.
    let sizes = [None, Some(Size::new(3, 3)), Some(Size::new(4, 3))];
    let size = sizes[usize::from(choice >> 3) % sizes.len()];
    let drops = (choice & 0x80 != 0).then_some(1);
    match choice & 0b111 {
        0 | 1 => {
            let options = slide::ReadOptions {
                size,
                goal_follows: drops.is_some(),
                is_live: choice & 1 == 1,
            };
            for entry in slide::Entries::new(input, options) {
                assert_round_trip(entry.map(|entry| AnyBoard::Slide(entry.board)));
            }
        }
        2 | 3 => {
            for board in blur::Boards::new(input, blur::ReadOptions { size, drops }) {
                assert_round_trip(board.map(AnyBoard::Blur));
            }
        }
        4 => {
            let _ = blur::read_answers(input);
            let _ = slide::read_played(&text);
            if let Ok(moves) = text.parse::<slide::Moves>() {
                assert_eq!(moves.to_string().parse(), Ok(moves));
            }
        }
        5 => {
            let _ = Pack::parse(&text, PackFile::Path(String::new()));
        }
        6 if drops.is_some() => sharing::decode_unchecked(input),
        6 => {
            let _ = settings_text::read(&text);
        }
        _ => {
            if let Ok(game) = serde_json::from_str::<SavedGame>(&text) {
                let _ = SlideGame::load(&game);
                let _ = BlurGame::load(&game);
            }
            if let Ok(entry) = serde_json::from_str(&text) {
                Records::default().apply(entry);
            }
        }
    }
}

/// A board that was read reads back the same, and an error is safe to print.
fn assert_round_trip(board: Result<AnyBoard, ReadError>) {
    match board {
        Ok(board) => {
            let (kind, text) = (board.kind(), board.write());
            assert_eq!(AnyBoard::read_stored(kind, &text).as_ref(), Some(&board));
            assert_eq!(AnyBoard::read(kind, &text), Ok(board));
        }
        Err(error) => {
            let message = error.to_string();
            assert_eq!(printable(&message), message);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rng::Rng;

    /// What the readers give meaning to, so that random strings of these reach deep into them.
    const PIECES: &str = "0~1~2~3~4~5~6~7~8~9~10~100~-1~ ~ ~ ~\n~\n~\n~\r~,~,~;~\t~|~/~[~]~(~)~{~}~\
        :~=~.~x~?~#~//~-~\"~é~\u{fffd}~A~null~drops~array~Board 1~3x3~1. ~1 2 3~4 5 6~7 0 8~0 1 0~\
        ,0,1,2\n~413726x58~1 2 3 4 5 6 7 0 8~{\"board\":~{\"levels\":[~\"width\":3~x,y,size\n~R2~\
        Start:~Goal:~,,~1\n2\n3\n0\n";

    fn read_random_inputs(count: u64) {
        let pieces: Vec<&str> = PIECES.split('~').collect();
        let mut rng = Rng::new(1);
        let mut below = |limit: usize| rng.next_u64() as usize % limit;
        for _ in 0..count {
            let text: String = (0..below(40)).map(|_| pieces[below(pieces.len())]).collect();
            let input = [&[below(256) as u8], text.as_bytes()].concat();
            let outcome = std::panic::catch_unwind(|| super::read(&input));
            assert!(outcome.is_ok(), "reader {}: {text:?}", input[0]);
        }
    }

    #[test]
    fn random_input_never_panics() {
        read_random_inputs(5_000);
    }

    #[test]
    #[ignore = "takes about a minute"]
    fn much_random_input_never_panics() {
        read_random_inputs(1_000_000);
    }
}
