//! `blur.generate` and `blur.solve`.

use super::BadInput;
use super::arguments::{Arguments, THE_BOARD};
use crate::api::blur_report::{self, Question};
use crate::api::{BlurLevel, error_message, level, values};
use crate::blur::{self, Boards, Generated, Level, MAX_DROPS, ReadOptions, Variant};
use crate::{Monitor, text};

fn take_size_and_drops(arguments: &mut Arguments) -> Result<ReadOptions, BadInput> {
    Ok(ReadOptions {
        size: arguments.take("size", values::blur_size)?,
        drops: arguments.take("drops", |text| values::whole_number(text, 0, MAX_DROPS))?,
    })
}

pub(super) fn generate(mut arguments: Arguments) -> Result<String, BadInput> {
    let ReadOptions { size, drops } = take_size_and_drops(&mut arguments)?;
    let (asked, seed) = (arguments.take("level", str::parse::<Level>)?, arguments.take_seed()?);
    let (faded, tough) = (arguments.take_flag("faded")?, arguments.take_flag("tough")?);
    let sparse = arguments.take_flag("sparse")?;
    arguments.finish()?;
    if sparse && (faded || tough) {
        return Err(BadInput("sparse cannot be used with faded or tough".into()));
    }

    let variant = Variant::default().faded(faded).tough(tough).sparse(sparse);
    let size = size.unwrap_or_else(|| variant.usual_size(asked));
    let Generated { board, solution, level } = blur::generate(size, drops, asked, variant, seed)?;
    let fingerprint = level::fingerprint(&board.to_stored());
    let fields = BlurLevel::new(&board, solution, Some(level));
    Ok(level::to_json("blur", fingerprint, size, fields).to_string())
}

pub(super) fn solve(mut arguments: Arguments, monitor: &Monitor) -> Result<String, BadInput> {
    let options = take_size_and_drops(&mut arguments)?;
    let board = text::only(Boards::new(arguments.take_board().as_bytes(), options))
        .map_err(|error| BadInput(error_message(&error, THE_BOARD)))?;
    let question = Question {
        time: arguments.take("seconds", values::seconds)?,
        explain: arguments.take_flag("explain")?,
        count_solutions: arguments.take_flag("countSolutions")?,
        is_size_given: options.size.is_some(),
    };
    arguments.finish()?;
    Ok(serde_json::to_string(&blur_report::report(&board, question, monitor))?)
}
