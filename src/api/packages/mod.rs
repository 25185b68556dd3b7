//! The calls of the Python and JavaScript packages. It is no part of the stable API.
//!
//! Arguments and results are JSON, so that a package has nothing to do but convert values.

mod arguments;
mod blur_calls;
mod slide_calls;

use arguments::Arguments;

use crate::Monitor;
use crate::slide::Solver;

/// Input that cannot be used, with the command line's message.
#[derive(Debug)]
pub struct BadInput(pub String);

impl<E: std::error::Error> From<E> for BadInput {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Runs the call of this name, such as `slide.solve`, on a JSON object of arguments.
pub fn call(
    name: &str,
    arguments: &str,
    solver: &Solver,
    monitor: &Monitor,
) -> Result<String, BadInput> {
    let arguments = Arguments::parse(arguments)?;
    match name {
        "slide.scramble" => slide_calls::scramble(arguments, solver),
        "slide.solve" => slide_calls::solve(arguments, solver, monitor),
        "slide.hint" => slide_calls::hint(arguments),
        // A batch needs threads.
        "slide.distances" if crate::platform::HAS_THREADS => {
            slide_calls::distances(arguments, solver, monitor)
        }
        "blur.generate" => blur_calls::generate(arguments),
        "blur.solve" => blur_calls::solve(arguments, monitor),
        _ => Err(BadInput(format!("there is no call named {name}"))),
    }
}
