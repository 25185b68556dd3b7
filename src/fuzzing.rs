//! The way in for `fuzz/`, as most readers are private. It is built only by `cargo fuzz`.

use crate::game::{Cloth, PackFile, Records, SavedGame, Session, Summary};
use crate::store::{Pack, SettingsFile};
use crate::text::printable;
use crate::{ReadError, Size, blur, slide};

/// The first byte chooses the reader and its options, and the rest is its input.
pub fn read(bytes: &[u8]) {
    let Some((&choice, input)) = bytes.split_first() else { return };
    let text = String::from_utf8_lossy(input);
    let size = [None, Some(Size::new(3, 3)), Some(Size::new(4, 3))][usize::from(choice / 8 % 3)];
    let drops = (choice >= 128).then_some(1);
    match choice % 8 {
        0 | 1 => slide::Boards::new(input, size).for_each(round_trips),
        2 | 3 => blur::Boards::new(input, size, drops).for_each(round_trips),
        4 => {
            let _ = blur::read_answer(input);
            if let Ok(moves) = text.parse::<slide::Moves>() {
                assert_eq!(moves.to_string().parse(), Ok(moves));
            }
        }
        5 => _ = Pack::parse(&text, PackFile::Path(String::new())),
        6 => _ = SettingsFile::parse(text.into()),
        _ => {
            if let Ok(game) = serde_json::from_str::<SavedGame>(&text) {
                let _ = (Session::<slide::Board>::load(&game), Session::<Cloth>::load(&game));
            }
            if let Ok(game) = serde_json::from_str::<Summary>(&text) {
                Records::default().add(game);
            }
        }
    }
}

/// A board that was read reads back the same, and an error is safe to print.
fn round_trips<B>(board: Result<B, ReadError>)
where
    B: std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = ReadError> + PartialEq,
{
    match board {
        Ok(board) => assert_eq!(board.to_string().parse(), Ok(board)),
        Err(error) => assert_eq!(printable(error.cause()), error.cause()),
    }
}
