//! Running a job on the calling thread.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use super::files::{self, Store};
use crate::Monitor;
use crate::jobs::{PastGames, ReadGames, Reply, Request, Response, Runner};

/// Does the work, and gives each reply to `send`. A panic becomes the job's failure.
///
/// [`Request::History`] is not done here, as it needs the store: see [`read_games`].
pub(crate) fn run(request: Request, monitor: &Monitor, runner: &Runner, send: &dyn Fn(Reply)) {
    let send = |response| send(Reply { monitor: monitor.clone(), response });
    let failure = request.failure();
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| match request {
        Request::Solver(request) => request.run(runner, monitor, &send),
        Request::File(request) => send(files::serve(request, &runner.solvers)),
        Request::History(_) => unreachable!("the store serves it"),
    }));
    if let (Err(panic), Some(failure)) = (outcome, failure) {
        send(failure(format!("the solver failed ({}); your game is as it was", cause_of(&*panic))));
    }
}

pub(crate) fn read_games(
    ReadGames { ids, asker }: ReadGames,
    monitor: Monitor,
    store: &Store,
) -> Reply {
    Reply {
        monitor,
        response: Response::ReadGames(PastGames { games: store.read_games(&ids), asker }),
    }
}

fn cause_of(panic: &(dyn Any + Send)) -> &str {
    let cause = panic.downcast_ref::<String>().map(String::as_str);
    cause.or(panic.downcast_ref().copied()).unwrap_or("no cause given")
}
