//! Reading the values of flags.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, Command};

use crate::Size;
use crate::blur::{self, Level};
use crate::game::Mode;
use crate::slide::{self, Metric};

/// About thirty years. A longer `--time` is cut to this, so that a deadline cannot overflow.
const MAX_SECONDS: f64 = 1e9;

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

fn size_within(text: &str, sides: &RangeInclusive<usize>) -> Result<Size, String> {
    let size = text.parse::<Size>().map_err(|error| error.to_string())?;
    if !size.sides_within(sides) {
        return Err(format!("each side must be from {} to {}", sides.start(), sides.end()));
    }
    Ok(size)
}

pub(super) fn slide_size(text: &str) -> Result<Size, String> {
    size_within(text, &slide::SIDES)
}

pub(super) fn blur_size(text: &str) -> Result<Size, String> {
    size_within(text, &blur::SIDES)
}

pub(super) fn whole_number(text: &str, least: u32, most: u32) -> Result<u32, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("give a whole number from {least} to {most}"))
}

pub(super) fn moves(text: &str) -> Result<u32, String> {
    whole_number(text, 1, 1_000_000)
}

pub(super) fn allow_moves_range(arg: Arg) -> Arg {
    arg.value_parser(|text: &str| parse_range(text, moves)).help(
        "Boards whose shortest solution is exactly D moves; a range, as in 8..44, spreads them out",
    )
}

pub(super) fn allow_level_range(arg: Arg) -> Arg {
    let level = |name: &str| name.parse::<Level>().map_err(|error| error.to_string());
    let parser = move |text: &str| parse_range(text, level);
    arg.value_parser(Suggesting { values: &LEVELS, parser })
        .hide_possible_values(true)
        .help("easy, medium, hard or expert; a range, as in easy..hard, spreads the boards out")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);

    let time = seconds.map(|seconds| Duration::from_secs_f64(seconds.abs().min(MAX_SECONDS)));
    time.ok_or("give a number of seconds, as in 0.5")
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
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<RangeInclusive<T>, String> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let (first, last) = (first.trim(), last.trim());
    let range = parse(first)?..=parse(last)?;
    if range.is_empty() {
        return Err(format!("put the easier end first, as in {last}..{first}"));
    }
    Ok(range)
}
