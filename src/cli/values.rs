//! Reading the values of flags.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, Command};
use jiff::Timestamp;
use jiff::civil::Date;

use crate::blur::{self, Level, ParseLevelError};
use crate::game::Source;
use crate::game::puzzles::slide::Mode;
use crate::slide::{self, Metric};
use crate::{ParseSizeError, Size};

/// About thirty years. A longer `--time` is cut to this, so that a deadline cannot overflow.
const MAX_SECONDS: f64 = 1e9;

const LEVELS: [&str; 4] = ["easy", "medium", "hard", "expert"];
const GOALS: [&str; 4] = ["gap-last", "gap-first", "snail", "next"];

#[derive(Debug, thiserror::Error)]
pub(super) enum ValueError {
    #[error(transparent)]
    Size(#[from] ParseSizeError),
    #[error("each side must be from {} to {}", .0.start(), .0.end())]
    Sides(RangeInclusive<usize>),
    #[error("give a whole number from {least} to {most}")]
    Number { least: u32, most: u32 },
    #[error("give a number of seconds, as in 0.5")]
    Seconds,
    #[error("give a size with its unit, as in 100M or 8G")]
    Bytes,
    #[error(transparent)]
    Level(#[from] ParseLevelError),
    #[error("put the easier end first, as in {last}..{first}")]
    Backwards { first: String, last: String },
}

/// A parser that offers some values for completion, and takes others too.
#[derive(Clone)]
struct Suggesting<P> {
    values: &'static [&'static str],
    parser: P,
}

impl<P: TypedValueParser> TypedValueParser for Suggesting<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parser.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.values.iter().map(PossibleValue::new)))
    }
}

fn size_within(text: &str, sides: &RangeInclusive<usize>) -> Result<Size, ValueError> {
    let size = text.parse::<Size>()?;
    if !size.sides_within(sides) {
        return Err(ValueError::Sides(sides.clone()));
    }
    Ok(size)
}

pub(super) fn slide_size(text: &str) -> Result<Size, ValueError> {
    size_within(text, &slide::SIDES)
}

pub(super) fn blur_size(text: &str) -> Result<Size, ValueError> {
    size_within(text, &blur::SIDES)
}

pub(super) fn whole_number(text: &str, least: u32, most: u32) -> Result<u32, ValueError> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or(ValueError::Number { least, most })
}

pub(super) fn moves(text: &str) -> Result<u32, ValueError> {
    whole_number(text, 1, 1_000_000)
}

pub(super) fn allow_moves_range(arg: Arg) -> Arg {
    arg.value_parser(|text: &str| parse_range(text, moves)).help(
        "Boards whose shortest solution is exactly D moves; a range, as in 8..44, spreads them out",
    )
}

pub(super) fn allow_level_range(arg: Arg) -> Arg {
    let level = |name: &str| name.parse::<Level>().map_err(ValueError::from);
    let parser = move |text: &str| parse_range(text, level);
    arg.value_parser(Suggesting { values: &LEVELS, parser })
        .hide_possible_values(true)
        .help("easy, medium, hard or expert; a range, as in easy..hard, spreads the boards out")
}

pub(super) fn seconds(text: &str) -> Result<Duration, ValueError> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);

    let time = seconds.map(|seconds| Duration::from_secs_f64(seconds.abs().min(MAX_SECONDS)));
    time.ok_or(ValueError::Seconds)
}

/// Reads `100M`, `1.5G`, `8GB` or `8GiB`. Each unit is 1,024 of the one before.
pub(super) fn bytes(text: &str) -> Result<usize, ValueError> {
    let text = text.to_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(0));
    let power = match unit.trim_end_matches("IB").trim_end_matches('B') {
        "K" => 1,
        "M" => 2,
        "G" => 3,
        "T" => 4,
        _ => return Err(ValueError::Bytes),
    };
    let number = number.trim().parse::<f64>().ok().filter(|number| *number >= 0.0);
    number.map(|number| (number * 1024_f64.powi(power)) as usize).ok_or(ValueError::Bytes)
}

pub(super) fn goal() -> impl TypedValueParser<Value = String> {
    Suggesting { values: &GOALS, parser: StringValueParser::new() }
}

pub(super) fn metric() -> impl TypedValueParser<Value = Metric> {
    let names =
        [PossibleValue::new("single").alias("stm"), PossibleValue::new("multi").alias("mtm")];
    PossibleValuesParser::new(names).map(|name| match name.to_lowercase().as_str() {
        "multi" | "mtm" => Metric::Multi,
        _ => Metric::Single,
    })
}

pub(super) fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(LEVELS).try_map(|name| name.to_lowercase().parse::<Level>())
}

pub(super) fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    let find = |word: String| Mode::CHOICES.into_iter().find(|mode| mode.word() == word);
    PossibleValuesParser::new(Mode::CHOICES.map(Mode::word))
        .map(move |word| find(word).unwrap_or_default())
}

/// Reads `A..B`, which includes both ends, or one value.
pub(super) fn parse_range<T: Copy + Ord>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, ValueError>,
) -> Result<RangeInclusive<T>, ValueError> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let (first, last) = (first.trim(), last.trim());
    let range = parse(first)?..=parse(last)?;
    if range.is_empty() {
        return Err(ValueError::Backwards { first: first.into(), last: last.into() });
    }
    Ok(range)
}

/// A day that has begun somewhere.
pub(super) fn date(text: &str) -> Result<Date, String> {
    let day = Date::strptime("%Y-%m-%d", text.trim()).ok().filter(|day| day.year() >= 2000);
    match day.ok_or("a date is a year from 2000 on, a month and a day, as in 2026-12-30")? {
        day if day > Source::latest_day(Timestamp::now()) => {
            Err("that day has not come yet".into())
        }
        day => Ok(day),
    }
}
