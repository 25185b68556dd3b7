//! Reading the values of options.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::blur::{self, ParseLevelError};
use crate::slide::{self, Metric};
use crate::{ParseSizeError, Size};

/// About thirty years. A longer `--time` is cut to this, so that a deadline cannot overflow.
const MAX_SECONDS: f64 = 1e9;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ValueError {
    #[error(transparent)]
    Size(#[from] ParseSizeError),
    #[error("each side must be from {} to {}", .0.start(), .0.end())]
    Sides(RangeInclusive<usize>),
    #[error("give a whole number from {least} to {most}")]
    Number { least: u32, most: u32 },
    #[error("give a number of seconds, as in 0.5")]
    Seconds,
    #[error("a metric is single or multi")]
    Metric,
    #[error("give a size with its unit, as in 100M or 8G")]
    Bytes,
    #[error(transparent)]
    Level(#[from] ParseLevelError),
    #[error("put the easier end first, as in {last}..{first}")]
    Backwards { first: String, last: String },
}

fn size_within(text: &str, sides: &RangeInclusive<usize>) -> Result<Size, ValueError> {
    let size = text.parse::<Size>()?;
    if !size.sides_within(sides) {
        return Err(ValueError::Sides(sides.clone()));
    }
    Ok(size)
}

pub(crate) fn slide_size(text: &str) -> Result<Size, ValueError> {
    size_within(text, &slide::SIDES)
}

pub(crate) fn blur_size(text: &str) -> Result<Size, ValueError> {
    size_within(text, &blur::SIDES)
}

pub(crate) fn whole_number(text: &str, least: u32, most: u32) -> Result<u32, ValueError> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or(ValueError::Number { least, most })
}

pub(crate) fn moves(text: &str) -> Result<u32, ValueError> {
    whole_number(text, 1, 1_000_000)
}

pub(crate) fn seconds(text: &str) -> Result<Duration, ValueError> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);

    let time = seconds.map(|seconds| Duration::from_secs_f64(seconds.abs().min(MAX_SECONDS)));
    time.ok_or(ValueError::Seconds)
}

pub(crate) fn metric(text: &str) -> Result<Metric, ValueError> {
    match &*text.to_lowercase() {
        "single" | "stm" => Ok(Metric::Single),
        "multi" | "mtm" => Ok(Metric::Multi),
        _ => Err(ValueError::Metric),
    }
}
