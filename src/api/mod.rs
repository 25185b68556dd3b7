//! What other programs see: the results, messages and option values that the command line shares
//! with the Python and JavaScript packages.

mod blur_level;
pub(crate) mod blur_report;
pub(crate) mod goal;
pub(crate) mod level;
#[cfg(feature = "packages")]
pub mod packages;
mod report;
mod slide_level;
pub(crate) mod slide_report;
pub(crate) mod values;

pub(crate) use blur_level::BlurLevel;
pub(crate) use report::{JsonLine, Status, error_message, stop_reason};
pub(crate) use slide_level::SlideLevel;
