//! The JavaScript package's WebAssembly module.

use std::sync::LazyLock;

use slideblur::slide::Solver;
use slideblur::{Monitor, packages};
use wasm_bindgen::prelude::wasm_bindgen;

/// It keeps the tables between calls.
static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

/// Runs one of the library's calls. Bad input throws its message, as a string.
#[wasm_bindgen]
pub fn call(name: &str, json: &str) -> Result<String, String> {
    packages::call(name, json, &SOLVER, &Monitor::default()).map_err(|error| error.0)
}
