//! Slow work, done away from the screen.
//!
//! Whoever wants the work keeps a [`Job`] and polls it. The event loop takes the matching
//! [`JobRequest`] from the [`JobQueue`] and gives it to a [`JobRunner`].

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use crate::slide::Solver;
use crate::{Budget, Monitor};

/// A job sends any number of `Progress` events, and then one of the other two.
#[derive(Debug)]
pub(crate) enum JobEvent<T> {
    Progress(T),
    Done(T),
    Failed(String),
}

/// How far a job has got.
#[derive(Debug)]
pub(crate) struct JobStatus {
    pub monitor: Monitor,
    pub started: Duration,
}

/// Work that has been asked for. Dropping it cancels the work and discards its results.
#[derive(Debug)]
pub(crate) struct Job<T> {
    pub status: JobStatus,
    events: Receiver<JobEvent<T>>,
}

impl<T> Job<T> {
    /// The next event of the job in `slot`, if one is waiting. The last event empties the slot.
    pub fn poll(slot: &mut Option<Self>) -> Option<JobEvent<T>> {
        let event = slot.as_ref()?.next_event()?;
        if !matches!(event, JobEvent::Progress(_)) {
            *slot = None;
        }
        Some(event)
    }

    /// As [`Self::poll`], for a caller that wants only the end.
    pub fn take_outcome(slot: &mut Option<Self>) -> Option<Result<T, String>> {
        loop {
            match Self::poll(slot)? {
                JobEvent::Progress(_) => {}
                JobEvent::Done(result) => return Some(Ok(result)),
                JobEvent::Failed(reason) => return Some(Err(reason)),
            }
        }
    }

    /// The newest result that is waiting, final or not.
    pub fn take_latest(slot: &mut Option<Self>) -> Option<Result<T, String>> {
        Some(match std::iter::from_fn(|| Self::poll(slot)).last()? {
            JobEvent::Progress(result) | JobEvent::Done(result) => Ok(result),
            JobEvent::Failed(reason) => Err(reason),
        })
    }

    pub fn next_event(&self) -> Option<JobEvent<T>> {
        match self.events.try_recv() {
            Ok(event) => Some(event),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(JobEvent::Failed("the solver could not be started".into()))
            }
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.status.monitor.cancel();
    }
}

/// What a running job works with.
pub(crate) struct Task<'a, T> {
    pub solver: &'a Solver,
    budget: fn(Duration) -> Budget,
    monitor: &'a Monitor,
    send: &'a dyn Fn(JobEvent<T>),
}

impl<T> Task<'_, T> {
    /// A budget of this much time, which also ends when the job is cancelled.
    pub fn budget(&self, time: Duration) -> Budget {
        (self.budget)(time).with_monitor(self.monitor)
    }

    pub fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    /// Sends a result that a later one will replace.
    pub fn report(&self, so_far: T) {
        (self.send)(JobEvent::Progress(so_far));
    }
}

type Work = Box<dyn FnOnce(&JobRunner, &dyn Fn()) + Send>;

/// The worker's end of a [`Job`].
pub(crate) struct JobRequest {
    /// It takes milliseconds, and keys typed ahead must see its result, so input waits for it.
    pub is_quick: bool,
    work: Work,
}

/// The jobs that have been asked for and not yet started.
#[derive(Default)]
pub(crate) struct JobQueue {
    /// The time that new jobs are stamped with.
    pub now: Duration,
    requests: Vec<JobRequest>,
}

impl JobQueue {
    pub fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Task<T>) -> Result<T, String> + Send + 'static,
    ) -> Job<T> {
        let (sender, events) = mpsc::channel();
        let monitor = Monitor::default();
        let status = JobStatus { monitor: monitor.clone(), started: self.now };
        let work: Work = Box::new(move |runner, wake| {
            if monitor.is_cancelled() {
                return;
            }
            let send = |event| {
                if sender.send(event).is_ok() {
                    wake();
                }
            };
            let JobRunner { solver, budget } = runner;
            let task = Task { solver, budget: *budget, monitor: &monitor, send: &send };
            send(match panic::catch_unwind(AssertUnwindSafe(|| work(&task))) {
                Ok(Ok(result)) => JobEvent::Done(result),
                Ok(Err(reason)) => JobEvent::Failed(reason),
                Err(panic) => JobEvent::Failed(panic_message(&*panic)),
            });
        });
        self.requests.push(JobRequest { is_quick: false, work });
        Job { status, events }
    }

    /// Starts a job that input waits for. See [`JobRequest::is_quick`].
    pub fn start_quick<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Task<T>) -> Result<T, String> + Send + 'static,
    ) -> Job<T> {
        let job = self.start(work);
        if let Some(request) = self.requests.last_mut() {
            request.is_quick = true;
        }
        job
    }

    pub fn take_requests(&mut self) -> Vec<JobRequest> {
        std::mem::take(&mut self.requests)
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> String {
    let cause = panic.downcast_ref::<String>().map(String::as_str);
    let cause = cause.or(panic.downcast_ref().copied()).unwrap_or("no cause given");
    format!("the solver failed ({cause}); your game is as it was")
}

#[derive(Clone)]
pub(crate) struct JobRunner {
    /// It outlives the jobs, so that they share its tables.
    pub solver: Arc<Solver>,
    /// Tests pass a node budget so that results repeat.
    pub budget: fn(Duration) -> Budget,
}

impl JobRunner {
    /// Does the work on this thread, and calls `wake` after each event.
    pub fn run(&self, request: JobRequest, wake: &dyn Fn()) {
        (request.work)(self, wake);
    }
}
