//! The line that lets a friend play: a link if the game has a site, and else a command. Both are
//! read back, from anywhere in a text.

use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::{Map, Value, json};

use super::challenge;
use crate::Size;
use crate::game::puzzles::DealError;
use crate::game::puzzles::slide::Mode;
use crate::game::{
    AnyBoard, Caveats, NewPuzzle, Origin, PuzzleKind, Recipe, SavedGame, Solvers, Source,
};
use crate::text::quoted;

/// What follows a puzzle's name in the link to a day's puzzle.
const DAILY: &str = "-daily-";
const DATE_LENGTH: usize = "2027-01-04".len();

/// The line that opens a challenge.
pub(crate) fn to_challenge(code: &str, site: Option<&str>) -> String {
    site.map_or_else(|| format!("slideblur play {code}"), |site| format!("{site}#{code}"))
}

/// The line that deals a game's board. A day's is never named by its seed, as playing that would
/// turn the real one into a retry.
pub(crate) fn to_board(game: &SavedGame, site: Option<&str>) -> Option<String> {
    let Origin { recipe, source, .. } = &game.origin;
    let word = recipe.kind().word();
    Some(match (source.day(), site) {
        (Some(day), Some(site)) => format!("{site}#{word}{DAILY}{day}"),
        (Some(day), None) => format!("slideblur {word} --daily {day}"),
        (None, Some(_)) => {
            let unplayed = SavedGame { log: String::new(), ms: 0, ..game.clone() };
            to_challenge(&challenge::encode(&unplayed, Caveats::default())?, site)
        }
        (None, None) => {
            recipe.command(&AnyBoard::read_stored(recipe.kind(), &game.board)?, source.seed())
        }
    })
}

/// A board that a link or a command names.
#[derive(Debug, PartialEq)]
pub(crate) enum Invitation {
    Daily(PuzzleKind, Date),
    Seed(Recipe, u64),
    Board(Recipe, AnyBoard),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum InvitationError {
    #[error("{} is no date; the link or command may be cut short", quoted(.0))]
    Date(String),
    #[error("the daily puzzle of {0} has not come yet")]
    Early(Date),
    #[error("this command's {} cannot be read", quoted(.0))]
    Flag(String),
    #[error("this command names no board: it has no --daily, --seed or --board")]
    NoBoard,
    #[error("this command's board cannot be read: {0}")]
    Board(String),
}

impl Invitation {
    pub fn accept(self, now: Timestamp, solvers: &Solvers) -> Result<NewPuzzle, DealError> {
        match self {
            Self::Daily(_, day) if day > Source::latest_day(now) => {
                Err(InvitationError::Early(day).into())
            }
            Self::Daily(kind, day) => {
                NewPuzzle::deal(Recipe::daily(kind, day), Source::daily(day), solvers)
            }
            Self::Seed(recipe, seed) => NewPuzzle::deal(recipe, Source::Chosen { seed }, solvers),
            Self::Board(recipe, board) => {
                board.check_playable()?;
                Ok(NewPuzzle { board, origin: Origin::new(recipe, Source::Supplied) })
            }
        }
    }
}

/// The link or command in a text. `None` if it has neither.
pub(crate) fn find(text: &str) -> Option<Result<Invitation, InvitationError>> {
    PuzzleKind::ALL.iter().find_map(|&kind| {
        let word = kind.word();
        if let Some((_, rest)) = text.split_once(&format!("#{word}{DAILY}")) {
            return Some(read_date(rest).map(|day| Invitation::Daily(kind, day)));
        }
        let (_, rest) = text.split_once(&format!("slideblur {word} --"))?;
        Some(read_command(kind, &format!("--{rest}")))
    })
}

fn read_date(text: &str) -> Result<Date, InvitationError> {
    let date: String = text.chars().take(DATE_LENGTH).collect();
    let day = date.parse().ok().filter(|day: &Date| day.to_string() == date);
    day.ok_or(InvitationError::Date(date))
}

/// Each flag and its value, up to the first word that is neither.
fn flags(text: &str) -> Vec<(String, Option<String>)> {
    // A chat may put a command between backticks, or at the end of a sentence.
    let command = text.split('`').next().unwrap_or(text);
    let mut words = shlex::Shlex::new(command).peekable();
    let mut flags = Vec::new();
    while let Some(flag) = words.next_if(|word| word.starts_with("--")) {
        let value = words.next_if(|word| !word.starts_with("--"));
        let value = value.map(|value| value.trim_end_matches(['.', ',', ')', '!']).to_owned());
        flags.push((flag[2..].to_owned(), value));
    }
    flags
}

/// Most flags have the name of a field of the stored recipe, so that is how they are read.
fn read_command(kind: PuzzleKind, text: &str) -> Result<Invitation, InvitationError> {
    let (mut recipe, mut seed, mut board) = (Recipe::plain(kind, None), None, None);
    let flags = flags(text);
    let has_size = flags.iter().any(|(name, _)| name == "size");
    for (name, value) in flags {
        let unreadable = || InvitationError::Flag(format!("--{name}"));
        let text = value.as_deref().unwrap_or_default();
        match name.as_str() {
            "daily" => return Ok(Invitation::Daily(kind, read_date(text)?)),
            "seed" => seed = Some(text.parse().map_err(|_| unreadable())?),
            "size" => recipe = recipe.with_size(text.parse::<Size>().map_err(|_| unreadable())?),
            "board" => {
                board = Some(
                    AnyBoard::read(kind, text)
                        .map_err(|error| InvitationError::Board(error.to_string()))?,
                )
            }
            "mode" => {
                let mode = Mode::CHOICES.into_iter().find(|mode| mode.word() == text);
                recipe = mode
                    .and_then(|mode| with_field(recipe, "mode", json!(mode)))
                    .ok_or_else(unreadable)?;
            }
            "boards" => {
                let mode = text.parse().ok().map(|boards| Mode::Marathon { boards });
                recipe = mode
                    .and_then(|mode| with_field(recipe, "mode", json!(mode)))
                    .ok_or_else(unreadable)?;
            }
            _ => {
                let value = value.as_ref().map_or(json!(true), |text| {
                    text.parse::<u32>().map_or(json!(text), Value::from)
                });
                recipe = with_field(recipe, &name, value).ok_or_else(unreadable)?;
            }
        }
    }
    if let (Recipe::Blur(blur), false) = (recipe, has_size) {
        recipe = blur.at_usual_size().into();
    }
    match (board, seed) {
        (Some(_), _) if recipe.mode().is_run() => Err(InvitationError::Flag("--mode".into())),
        (Some(board), _) => Ok(Invitation::Board(recipe.with_size(board.size()), board)),
        (None, Some(seed)) => Ok(Invitation::Seed(recipe, seed)),
        (None, None) => Err(InvitationError::NoBoard),
    }
}

/// `None` unless the recipe has such a field, and takes the value.
fn with_field(recipe: Recipe, name: &str, value: Value) -> Option<Recipe> {
    let mut fields: Map<String, Value> = serde_json::from_value(json!(recipe)).ok()?;
    fields.insert(name.into(), value.clone());
    let changed: Recipe = serde_json::from_value(fields.into()).ok()?;
    let is_taken = json!(changed)[name] == value || value == json!(Mode::Standard);
    (is_taken && changed.kind() == recipe.kind()).then_some(changed)
}
