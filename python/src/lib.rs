//! The Python package's native module, which runs the library's calls outside the interpreter.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{process, thread};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use slideblur::slide::Solver;
use slideblur::{Monitor, packages};

/// How often a waiting call lets Python handle signals.
const SIGNAL_POLL: Duration = Duration::from_millis(20);

/// The solver that keeps the tables between calls. A forked process needs a new one, because the
/// threads that may have been building its parent's tables do not exist in it.
fn solver() -> &'static Solver {
    static SOLVER: Mutex<Option<(u32, &Solver)>> = Mutex::new(None);
    let mut solver = SOLVER.lock().expect("nothing panics while it is locked");
    solver.take_if(|(owner, _)| *owner != process::id());
    solver.get_or_insert_with(|| (process::id(), Box::leak(Box::default()))).1
}

/// Runs a call on a thread of its own, so that this one can wait for Ctrl-C too.
#[pyfunction]
fn call(python: Python, name: String, arguments: String) -> PyResult<String> {
    let (solver, monitor) = (solver(), Monitor::default());
    let (sender, mut receiver) = mpsc::channel();
    let work = {
        let monitor = monitor.clone();
        move || drop(sender.send(packages::call(&name, &arguments, solver, &monitor)))
    };
    thread::Builder::new().spawn(work)?;
    loop {
        // Only a mutable reference to a receiver may leave the interpreter's lock behind.
        let receiver = &mut receiver;
        match python.detach(move || receiver.recv_timeout(SIGNAL_POLL)) {
            Ok(result) => return result.map_err(|error| PyValueError::new_err(error.0)),
            Err(RecvTimeoutError::Timeout) => {
                python.check_signals().inspect_err(|_| monitor.cancel())?;
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the solver failed; please report this board"));
            }
        }
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::call;
}
