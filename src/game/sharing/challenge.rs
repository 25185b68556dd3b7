//! A game as one word. It is a stored format, and `docs/formats.md` says how its bits are spelled.
//!
//! A *number* is in Exp-Golomb code of order 0. A *list* is its length (up to 1,000,000), five bits
//! for its width less one, and its items. The bits are:
//!
//! 1. Numbers for the puzzle (0 is Slide, 1 Blur), width and height.
//! 2. A list of flags: assisted, finished, daily, has a seed, retry. Then any seed, which gives a
//!    run its later boards.
//! 3. A list of the bytes of the recipe's other fields, as JSON.
//! 4. The board as a list: Slide's tiles, or Blur's drops and then each cell plus one, with 0 for
//!    faded.
//! 5. The moves as a list: 0 to 3 for `UDLR`, or 6 × cell + 2 × (size − 1), plus 1 for a lift.
//! 6. The milliseconds in a tick: 1, or 10 if moves average over 0.75 s. Each move's wait in ticks,
//!    as a list whose five bits give the Exp-Golomb order of its items. The milliseconds after the
//!    last move.

use std::io;
use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine as _};
use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::{Map, Value, json};

use super::numbers::{MAX_LENGTH, NumberReader, NumberWriter};
use super::{base62, wrapped};
use crate::game::game::milliseconds;
use crate::game::{
    AnyBoard, Assist, BlurGame, BlurPosition, Caveats, Game, NewPuzzle, Origin, Position,
    PuzzleKind, Recipe, SavedGame, SlideGame, SlideMove, SlidePosition, Solvers, Source,
};
use crate::{Size, blur, slide};

/// A code starts with these letters, its version and a hyphen.
const LETTERS: &str = "sb";
const VERSION: u32 = 2;
const COMMAND: &str = "slideblur play";
/// The recipe's fields that a code holds as numbers.
const SHAPE_FIELDS: [&str; 3] = ["puzzle", "width", "height"];
/// A word of this length is more likely a code that has lost its start than a name.
const SHORTEST_CODE: usize = 40;
/// Where a move takes longer than this on average, the moves' times are kept in coarser ticks, so
/// that the code stays short. The game's own time is always exact.
const SLOW_MOVE: Duration = Duration::from_millis(750);
const SLOW_TICK_MS: u64 = 10;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ChallengeError {
    #[error("this challenge is cut short or mistyped; copy the whole of it again")]
    Garbled,
    #[error("this challenge is version {0}, which needs a newer slideblur")]
    Newer(u32),
    #[error("this challenge is for a puzzle or a mode that this slideblur does not have")]
    UnknownMode,
    #[error("this challenge has more moves than the limit, {MAX_LENGTH}")]
    TooLong,
    #[error("this challenge's board cannot be played")]
    Unplayable,
    #[error("move {0} of this challenge is illegal")]
    IllegalMove(usize),
    #[error("this challenge is on the daily puzzle of {0}, a day that has not come")]
    Early(Date),
}

impl From<io::Error> for ChallengeError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::FileTooLarge { Self::TooLong } else { Self::Garbled }
    }
}

/// The code in a text, if it has a word that is meant as one.
pub(crate) fn find(text: &str) -> Option<String> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let starts_code = |&(at, _): &(usize, &str)| {
        !text[..at].ends_with(is_part) && version_of(&text[at..]).is_some()
    };
    if let Some((at, _)) = text.match_indices(LETTERS).find(starts_code) {
        let codes: Vec<String> = wrapped::candidates(&text[at..], is_part).collect();
        return codes.iter().find(|code| unseal(code).is_ok()).or(codes.last()).cloned();
    }
    let word = text.trim().trim_start_matches(COMMAND).trim_start();
    let is_code = word.chars().all(is_part)
        && word.len() >= SHORTEST_CODE
        && word.contains(char::is_uppercase);
    is_code.then(|| word.into())
}

fn version_of(code: &str) -> Option<(u32, &str)> {
    let (version, rest) = code
        .strip_prefix(LETTERS)
        .map(|rest| rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count()))?;
    Some((version.parse().ok()?, rest.strip_prefix('-')?))
}

/// The code of a game, unless its board is damaged. The history may know of more `caveats` than the
/// game's own log does.
pub(crate) fn encode(saved: &SavedGame, caveats: Caveats) -> Option<String> {
    let saved = saved.until_end()?;
    let mut out = NumberWriter::new();
    match saved.origin.recipe.kind() {
        PuzzleKind::Slide => write_game(&SlideGame::load(&saved)?.0, caveats, &mut out)?,
        PuzzleKind::Blur => write_game(&BlurGame::load(&saved)?.0, caveats, &mut out)?,
    }
    Some(seal(out.finish()))
}

pub(super) fn seal(mut bytes: Vec<u8>) -> String {
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    format!("{LETTERS}{VERSION}-{}", base62::encode(&bytes))
}

fn write_game<P: Position>(game: &Game<P>, caveats: Caveats, out: &mut NumberWriter) -> Option<()> {
    let (info, size) = (&game.info, game.info.board.size());
    let Origin { recipe, source, .. } = &info.origin;
    let mut options: Map<String, Value> = serde_json::from_value(json!(recipe)).ok()?;
    options.retain(|name, _| !SHAPE_FIELDS.contains(&name.as_str()));
    let options = if options.is_empty() { String::new() } else { json!(options).to_string() };
    let seed = source.seed().filter(|_| source.is_daily() || recipe.mode_name().is_some());
    let flags = [caveats.assisted, info.finished, source.is_daily(), seed.is_some(), caveats.retry];
    for number in [recipe.kind() as usize, size.width, size.height] {
        out.number(number as u64);
    }
    out.list(&flags.map(u32::from));
    if let Some(seed) = seed {
        out.number(seed);
    }
    out.list(&Vec::from_iter(options.bytes().map(u32::from)));
    out.list(&board_numbers(&info.board));
    let numbered = |&(played, time): &_| Some((P::move_number(played, size)?, time));
    let (moves, times): (Vec<u32>, Vec<Duration>) =
        game.moves().iter().filter_map(numbered).unzip();
    let tick = if info.clock > SLOW_MOVE * moves.len() as u32 { SLOW_TICK_MS } else { 1 };
    let mut ticks = 0;
    let mut wait =
        |time| milliseconds(time) / tick - std::mem::replace(&mut ticks, milliseconds(time) / tick);
    let waits: Vec<u32> =
        times.into_iter().map(|time| wait(time).try_into().ok()).collect::<Option<_>>()?;
    out.list(&moves);
    out.number(tick);
    out.times(&waits);
    out.number(milliseconds(info.clock) - ticks * tick);
    Some(())
}

/// Slide's tiles. For Blur, the drops and then each cell's ink plus one, with 0 for a faded cell.
fn board_numbers(board: &AnyBoard) -> Vec<u32> {
    match board {
        AnyBoard::Slide(board) => board.tiles().iter().copied().map(u32::from).collect(),
        AnyBoard::Blur(board) => {
            let cells = board.cells().map(|ink| ink.map_or(0, |ink| ink + 1));
            [board.drops()].into_iter().chain(cells).collect()
        }
    }
}

fn read_board(kind: PuzzleKind, size: Size, numbers: &[u32]) -> Option<AnyBoard> {
    Some(match kind {
        PuzzleKind::Slide => {
            let tiles = numbers.iter().map(|&tile| u16::try_from(tile).ok());
            slide::Board::new(size, tiles.collect::<Option<_>>()?).ok()?.into()
        }
        PuzzleKind::Blur => {
            let (&drops, cells) = numbers.split_first()?;
            blur::Board::from_cells(
                size,
                drops,
                cells.iter().map(|ink| ink.checked_sub(1)).collect(),
            )
            .ok()?
            .into()
        }
    })
}

/// A code's bytes, if its version and checksum are right.
fn unseal(code: &str) -> Result<Vec<u8>, ChallengeError> {
    let bytes = match version_of(code) {
        Some((1, data)) => BASE64.decode(data).unwrap_or_default(),
        Some((VERSION, data)) => base62::decode(data).unwrap_or_default(),
        Some((version @ VERSION.., _)) => return Err(ChallengeError::Newer(version)),
        _ => return Err(ChallengeError::Garbled),
    };
    match bytes.split_last_chunk() {
        Some((bytes, &sum)) if crc32fast::hash(bytes).to_be_bytes() == sum => Ok(bytes.into()),
        _ => Err(ChallengeError::Garbled),
    }
}

/// The game that a code holds, played through the rules.
pub(crate) fn decode(code: &str) -> Result<SavedGame, ChallengeError> {
    let bytes = unseal(code)?;
    let mut input = NumberReader::new(&bytes);
    let kind = *PuzzleKind::ALL.get(input.number::<usize>()?).ok_or(ChallengeError::UnknownMode)?;
    Ok(match kind {
        PuzzleKind::Slide => {
            let (mut game, is_finished) = read_game::<SlidePosition>(kind, &mut input)?;
            // This move has no number, and is legal only in a blindfold game.
            if is_finished {
                game.play(SlideMove::Reveal);
            }
            game.save()
        }
        PuzzleKind::Blur => read_game::<BlurPosition>(kind, &mut input)?.0.save(),
    })
}

/// The game, and whether the code says that it was finished.
fn read_game<P: Position>(
    kind: PuzzleKind,
    input: &mut NumberReader,
) -> Result<(Game<P>, bool), ChallengeError> {
    let size = Size::new(input.number()?, input.number()?);
    let flags: Vec<bool> = input.list()?.into_iter().map(|flag| flag > 0).collect();
    // Version 1 has no flag for a retry.
    let [is_assisted, is_finished, is_daily, has_seed, ref is_retry @ ..] = flags[..] else {
        return Err(ChallengeError::Garbled);
    };
    let seed = has_seed.then(|| input.number()).transpose()?;
    let recipe = read_recipe(kind, size, &input.list()?).ok_or(ChallengeError::UnknownMode)?;
    let source = if is_daily { seed.and_then(daily_of) } else { Some(Source::Challenge { seed }) };
    let origin = Origin::new(recipe, source.ok_or(ChallengeError::Garbled)?);
    let origin = Origin { retry: is_retry == [true], ..origin };
    let numbers = input.list()?;
    let board = recipe.is_playable().then(|| read_board(kind, size, &numbers)).flatten();
    let board = board.filter(|board| board.check_playable_within(0).is_ok());
    let game =
        board.and_then(|board| Game::<P>::new(SavedGame::IMPORTED, NewPuzzle { board, origin }));
    let mut game = game.ok_or(ChallengeError::Unplayable)?;
    if is_assisted {
        game.assist(Assist::Review);
    }
    let (moves, tick, waits) = (input.list()?, input.number::<u8>()?, input.times()?);
    if waits.len() != moves.len() {
        return Err(ChallengeError::Garbled);
    }
    for (count, (number, wait)) in (1..).zip(moves.into_iter().zip(waits)) {
        let wait = wait.checked_mul(tick.into()).ok_or(ChallengeError::Garbled)?;
        let time = game.info.clock + Duration::from_millis(wait.into());
        if !P::numbered_move(number, size).is_some_and(|played| game.play_at(played, time)) {
            return Err(ChallengeError::IllegalMove(count));
        }
    }
    game.info.clock += Duration::from_millis(input.number::<u32>()?.into());
    Ok((game, is_finished))
}

/// `None` if it has a field or a value that is not known here.
fn read_recipe(kind: PuzzleKind, size: Size, options: &[u32]) -> Option<Recipe> {
    let text: String = options.iter().copied().map(char::from_u32).collect::<Option<_>>()?;
    let mut fields: Map<String, Value> =
        if text.is_empty() { Map::new() } else { serde_json::from_str(&text).ok()? };
    let shape = [json!(kind), json!(size.width), json!(size.height)];
    fields.extend(SHAPE_FIELDS.map(String::from).into_iter().zip(shape));
    let recipe: Recipe = serde_json::from_value(json!(fields)).ok()?;
    (json!(recipe) == json!(fields)).then_some(recipe)
}

fn daily_of(seed: u64) -> Option<Source> {
    Date::strptime("%Y%m%d", format!("{seed:08}")).ok().map(Source::daily)
}

/// The board of a code, to be raced if the code has moves.
/// It is a day's puzzle only if that day deals this very board.
pub(crate) fn accept(
    code: &str,
    now: Timestamp,
    solvers: &Solvers,
) -> Result<NewPuzzle, ChallengeError> {
    let game = decode(code)?.replay().ok_or(ChallengeError::Unplayable)?.info;
    let mut puzzle =
        NewPuzzle { board: game.board, origin: Origin { retry: false, ..game.origin } };
    if let Some(day) = puzzle.origin.source.day() {
        if day > Source::latest_day(now) {
            return Err(ChallengeError::Early(day));
        }
        let daily =
            NewPuzzle::deal(Recipe::daily(puzzle.board.kind(), day), Source::daily(day), solvers);
        puzzle = daily
            .ok()
            .filter(|daily| daily.board == puzzle.board)
            .ok_or(ChallengeError::Unplayable)?;
    }
    puzzle.board.check_playable().map_err(|_| ChallengeError::Unplayable)?;
    puzzle.origin.rival = game.begun.then(|| code.into());
    Ok(puzzle)
}
