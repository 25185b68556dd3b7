//! SlidySim's replay links, which `docs/formats.md` describes. Both forms are read, and the short
//! one is written.

use std::io::{Read, Write};
use std::time::Duration;

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine as _, alphabet};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::wrapped;
use crate::Size;
use crate::game::game::milliseconds;
use crate::game::puzzles::slide::Mode;
use crate::slide::{Board, IllegalMove, Moves};
use crate::text::quoted;

const ADDRESS: &str = "slidysim.github.io/replay?r=";
/// SlidySim has several addresses. In each, the data follows these two with no space between.
const HOST: &str = "slidysim.";
const QUERY: &str = "?r=";
/// SlidySim's host refuses a longer address.
pub(crate) const MAX_LINK_LENGTH: usize = 8000;
const MAX_SOLVES: usize = Mode::MAX_BOARDS as usize;
const MAX_BYTES: usize = 1 << 20;
const MAX_MOVES: usize = 200_000;
/// The most cells of all the boards of a link.
const MAX_CELLS: usize = 1_000_000;
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The moves that were made on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solve {
    pub start: Board,
    pub moves: Moves,
    /// From the first move to each, if they are known.
    pub times: Option<Vec<Duration>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LinkError {
    #[error("this replay link is cut short or mistyped; copy the whole of it again")]
    Garbled,
    #[error("this replay link is larger than the limit: 1 MB unpacked, and {MAX_MOVES} moves")]
    TooLarge,
    #[error("there are more solves here than a marathon can have, {MAX_SOLVES}")]
    TooManySolves,
    #[error("link {0}: {1}")]
    InLink(usize, Box<LinkError>),
    #[error("this replay link is of the mode {}, which slideblur does not have", quoted(.0))]
    UnknownMode(String),
    #[error("this replay link's {0} cannot be read: {1}")]
    Unreadable(&'static str, String),
    #[error("in this replay link, {0}")]
    IllegalMove(#[from] IllegalMove),
    #[error("this replay link has an illegal move: its moves solve no {0} board")]
    SolvesNothing(Size),
    #[error("this replay link's times do not fit its moves")]
    WrongTimes,
}

/// What a leaderboard's link says of its solves.
#[derive(Deserialize)]
struct Entry {
    width: usize,
    height: usize,
    #[serde(rename = "gameMode")]
    mode: String,
}

impl Solve {
    /// `times` may count from any moment.
    pub fn new(
        start: Board,
        moves: Moves,
        times: Option<Vec<Duration>>,
    ) -> Result<Self, LinkError> {
        start.after(&moves)?;
        if times.as_ref().is_some_and(|times| times.len() != moves.len() || !times.is_sorted()) {
            return Err(LinkError::WrongTimes);
        }
        let times = times.map(|times| times.iter().map(|&time| time - times[0]).collect());
        Ok(Self { start, moves, times })
    }

    /// The short form.
    pub fn link(&self) -> String {
        let times = self
            .times
            .as_ref()
            .map(|times| Vec::from_iter(times.iter().copied().map(milliseconds)));
        let total = times.iter().flatten().last().copied().unwrap_or(0);
        let rate =
            (1_000_000 * self.moves.len() as u64 + total / 2).checked_div(total).unwrap_or(0);
        let times = times.map_or(json!(-1), |times| json!(times));
        let array = json!([self.moves.to_string(), rate, self.start.to_string(), times]);
        link_to(&array.to_string())
    }
}

pub(super) fn link_to(array: &str) -> String {
    format!("https://{ADDRESS}{}", utf8_percent_encode(&pack(array), NON_ALPHANUMERIC))
}

pub(super) fn pack(text: &str) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    let bytes = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
    BASE64.encode(bytes.expect("a vector takes any bytes"))
}

fn unpack(data: &str) -> Result<String, LinkError> {
    let bytes = BASE64.decode(data).map_err(|_| LinkError::Garbled)?;
    let mut text = Vec::new();
    match ZlibDecoder::new(&bytes[..]).take(MAX_BYTES as u64 + 1).read_to_end(&mut text) {
        Ok(..=MAX_BYTES) => String::from_utf8(text).map_err(|_| LinkError::Garbled),
        Ok(_) => Err(LinkError::TooLarge),
        Err(_) => Err(LinkError::Garbled),
    }
}

/// The solves of all the links in a text, as a marathon has one for each board. `None` if it has
/// no link.
pub(crate) fn read(text: &str) -> Option<Result<Vec<Solve>, LinkError>> {
    let after_hosts = text.split(HOST).skip(1).filter_map(|link| link.split_once(QUERY));
    let links = after_hosts.filter(|(path, _)| !path.contains(char::is_whitespace));
    let links: Vec<&str> = links.map(|(_, data)| data).collect();
    match links[..] {
        [] => None,
        [link] => Some(read_link(link)),
        _ => Some(read_links(&links)),
    }
}

fn read_links(links: &[&str]) -> Result<Vec<Solve>, LinkError> {
    let (mut solves, mut moves) = (Vec::new(), 0);
    for (number, link) in (1..).zip(links) {
        let found = read_link(link).map_err(|cause| LinkError::InLink(number, cause.into()))?;
        moves += found.iter().map(|solve| solve.moves.len()).sum::<usize>();
        solves.extend(found);
        if solves.len() > MAX_SOLVES {
            return Err(LinkError::TooManySolves);
        } else if moves > MAX_MOVES {
            return Err(LinkError::TooLarge);
        }
    }
    Ok(solves)
}

/// `text` starts with a link's data.
fn read_link(text: &str) -> Result<Vec<Solve>, LinkError> {
    let candidates = wrapped::candidates(text, |c| c.is_ascii_alphanumeric() || "%+/=".contains(c));
    let mut results =
        candidates.map(|data| read_data(&percent_decode_str(&data).decode_utf8_lossy()));
    results.find(|result| *result != Err(LinkError::Garbled)).unwrap_or(Err(LinkError::Garbled))
}

fn read_data(data: &str) -> Result<Vec<Solve>, LinkError> {
    let array: Vec<Value> = serde_json::from_str(&unpack(data)?).map_err(|_| LinkError::Garbled)?;
    match &array[..] {
        [Value::String(moves), _, Value::String(board), rest @ ..] => {
            let start = board.parse().map_err(unreadable("board"))?;
            let times = rest.first().filter(|times| times.is_array());
            let times =
                times.map(Vec::<f64>::deserialize).transpose().map_err(unreadable("times"))?;
            Ok(vec![Solve::new(
                start,
                read_moves(moves, MAX_MOVES)?,
                times.map(durations).transpose()?,
            )?])
        }
        [entry @ Value::Object(_), Value::String(solves), ..] => read_solves(
            &Entry::deserialize(entry).map_err(unreadable("size and mode"))?,
            &unpack(solves)?,
        ),
        _ => Err(LinkError::Garbled),
    }
}

/// `text` is `MOVES;SECONDS;COUNT;RATE;MEMORISING;[MILLISECONDS,...]`.
fn read_solves(entry: &Entry, text: &str) -> Result<Vec<Solve>, LinkError> {
    let fields: Vec<&str> = text.split(';').collect();
    if fields[0].split(',').count() > MAX_SOLVES {
        return Err(LinkError::TooManySolves);
    }
    let mut lists = fields.iter().skip(5).map(|list| list.trim_matches(['[', ']', ' ', '\n']));
    let (mut solves, mut moves_left, mut cells) = (Vec::new(), MAX_MOVES, 0);
    for (moves, size) in fields[0].split(',').zip(entry.sizes()?.into_iter().cycle()) {
        let moves = read_moves(moves, moves_left)?;
        let goal = Board::goal(size).map_err(unreadable("size"))?;
        (moves_left, cells) = (moves_left - moves.len(), cells + size.cells());
        if cells > MAX_CELLS {
            return Err(LinkError::TooLarge);
        }
        let start = goal.after(&moves.undoing()).map_err(|_| LinkError::SolvesNothing(size))?;
        let times = lists.next().filter(|&list| !["", "-1"].contains(&list)).map(|list| {
            let times = list.split(',').map(|time| time.trim().parse::<f64>());
            durations(times.collect::<Result<_, _>>().map_err(unreadable("times"))?)
        });
        solves.push(Solve::new(start, moves, times.transpose()?)?);
    }
    Ok(solves)
}

impl Entry {
    /// The sizes of one round of its mode.
    fn sizes(&self) -> Result<Vec<Size>, LinkError> {
        let size = Size::new(self.width, self.height);
        Board::goal(size).map_err(unreadable("size"))?;
        match self.mode.as_str() {
            "Standard" | "BLD" => Ok(vec![size]),
            mode if mode.starts_with("Marathon") => Ok(vec![size]),
            "2-N relay" => Ok(Mode::relay_sizes(size).collect()),
            mode => Err(LinkError::UnknownMode(mode.into())),
        }
    }
}

fn read_moves(text: &str, most: usize) -> Result<Moves, LinkError> {
    let moves: Moves = text.parse().map_err(unreadable("moves"))?;
    if moves.len() > most { Err(LinkError::TooLarge) } else { Ok(moves) }
}

fn durations(milliseconds: Vec<f64>) -> Result<Vec<Duration>, LinkError> {
    let is_sound = milliseconds.iter().all(|time| (0.0..=u32::MAX.into()).contains(time));
    let times = milliseconds.iter().map(|time| Duration::from_millis(time.round() as u64));
    is_sound.then(|| times.collect()).ok_or(LinkError::WrongTimes)
}

fn unreadable<E: ToString>(part: &'static str) -> impl Fn(E) -> LinkError {
    move |cause| LinkError::Unreadable(part, cause.to_string())
}
