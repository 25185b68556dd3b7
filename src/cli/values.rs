//! Reading the values of flags, beyond those that the packages take too.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, Command};
use jiff::Timestamp;
use jiff::civil::Date;

use crate::api::values::{self, ValueError};
pub(super) use crate::api::values::{blur_size, moves, seconds, slide_size, whole_number};
use crate::blur::Level;
use crate::game::Source;
use crate::game::puzzles::slide::Mode;
use crate::slide::Metric;

const LEVELS: [&str; 4] = ["easy", "medium", "hard", "expert"];
const GOALS: [&str; 4] = ["gap-last", "gap-first", "snail", "next"];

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
    PossibleValuesParser::new(names).try_map(|name| values::metric(&name))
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
