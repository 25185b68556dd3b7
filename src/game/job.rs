//! Slow work, done away from the screen.
//!
//! Whoever wants the work keeps a [`Job`]. The event loop takes the matching [`JobRequest`] from
//! the [`JobQueue`] and gives it to a [`JobRunner`]. Each result comes back as [`JobNews`], which
//! is offered round until its job takes it.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use super::Solvers;
use crate::{Budget, Monitor};

/// Work that may have been asked for. Dropping or replacing it cancels the work.
#[derive(Debug, Default)]
pub(crate) enum Job<T> {
    #[default]
    NotAsked,
    /// With the best result so far, if the work reports any.
    Running(JobStatus, Option<T>),
    Done(T),
    Failed,
}

/// How far a running job has got.
#[derive(Debug)]
pub(crate) struct JobStatus {
    id: u64,
    pub monitor: Monitor,
    pub started: Duration,
}

/// A result for one job. It is empty once that job has taken it.
#[derive(Debug)]
pub(crate) struct JobNews {
    id: u64,
    is_final: bool,
    result: Option<anyhow::Result<Box<dyn Any + Send>>>,
}

#[derive(Debug, thiserror::Error)]
#[error("the solver failed ({0}); your game is as it was")]
struct Panicked(String);

impl<T: 'static> Job<T> {
    /// Takes the news if it is for this job, and says whether it was. The error is the job's own.
    pub fn receive(&mut self, news: &mut JobNews) -> anyhow::Result<bool> {
        let Self::Running(status, latest) = self else { return Ok(false) };
        let Some(result) = news.result.take_if(|_| news.id == status.id) else { return Ok(false) };
        match result.map(|value| *value.downcast().expect("a job's news is of its own type")) {
            Ok(value) if news.is_final => *self = Self::Done(value),
            Ok(value) => *latest = Some(value),
            Err(error) => {
                *self = Self::Failed;
                return Err(error);
            }
        }
        Ok(true)
    }

    /// As [`Self::receive`], for a result that is used up: the job is then as if never asked for.
    pub fn take(&mut self, news: &mut JobNews) -> anyhow::Result<Option<T>> {
        if self.receive(news)?
            && let Self::Done(_) = self
            && let Self::Done(result) = std::mem::take(self)
        {
            return Ok(Some(result));
        }
        Ok(None)
    }

    /// The newest result, final or not.
    pub fn result(&self) -> Option<&T> {
        match self {
            Self::Running(_, latest) => latest.as_ref(),
            Self::Done(result) => Some(result),
            Self::NotAsked | Self::Failed => None,
        }
    }

    pub fn status(&self) -> Option<&JobStatus> {
        if let Self::Running(status, _) = self { Some(status) } else { None }
    }

    pub fn is_running(&self) -> bool {
        self.status().is_some()
    }

    pub fn is_asked(&self) -> bool {
        !matches!(self, Self::NotAsked)
    }

    pub fn cancel(&mut self) {
        *self = Self::NotAsked;
    }
}

impl Drop for JobStatus {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

/// The worker's end of a [`Job`]: it turns results into news for that job.
#[derive(Debug)]
pub(crate) struct Reply<T> {
    id: u64,
    result: std::marker::PhantomData<fn(T)>,
}

impl<T: Send + 'static> Reply<T> {
    pub fn finish(self, result: anyhow::Result<T>) -> JobNews {
        self.news(result, true)
    }

    fn news(&self, result: anyhow::Result<T>, is_final: bool) -> JobNews {
        JobNews { id: self.id, is_final, result: Some(result.map(|value| Box::new(value) as _)) }
    }
}

/// What a running job works with.
pub(crate) struct Task<'a, T> {
    pub solvers: &'a Solvers,
    budget: fn(Duration) -> Budget,
    monitor: &'a Monitor,
    report: &'a dyn Fn(T),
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
        (self.report)(so_far);
    }
}

type Work = Box<dyn FnOnce(&JobRunner, &dyn Fn(JobNews)) + Send>;

pub(crate) struct JobRequest {
    id: u64,
    /// It takes milliseconds, and keys typed ahead must see its result, so input waits for it.
    pub is_quick: bool,
    work: Work,
}

impl JobRequest {
    /// What to tell the job if its work cannot be started.
    pub fn refusal(&self) -> JobNews {
        let error = anyhow::anyhow!("the solver could not be started");
        JobNews { id: self.id, is_final: true, result: Some(Err(error)) }
    }
}

/// The jobs that have been asked for and not yet started.
#[derive(Default)]
pub(crate) struct JobQueue {
    /// The time that new jobs are stamped with.
    pub now: Duration,
    last_id: u64,
    requests: Vec<JobRequest>,
}

impl JobQueue {
    /// A job whose work is done by whoever gets the reply.
    pub fn ask<T>(&mut self) -> (Job<T>, Reply<T>) {
        self.last_id += 1;
        let status = JobStatus { id: self.last_id, monitor: Monitor::default(), started: self.now };
        (Job::Running(status, None), Reply { id: self.last_id, result: Default::default() })
    }

    pub fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Task<T>) -> anyhow::Result<T> + Send + 'static,
    ) -> Job<T> {
        self.start_as(false, work)
    }

    /// Starts a job that input may wait for. See [`JobRequest::is_quick`].
    pub fn start_as<T: Send + 'static>(
        &mut self,
        is_quick: bool,
        work: impl FnOnce(&Task<T>) -> anyhow::Result<T> + Send + 'static,
    ) -> Job<T> {
        let (job, reply) = self.ask();
        let monitor = job.status().map(|status| status.monitor.clone()).unwrap_or_default();
        let id = reply.id;
        let work: Work = Box::new(move |JobRunner { solvers, budget }, send| {
            if monitor.is_cancelled() {
                return;
            }
            let report = |so_far| send(reply.news(Ok(so_far), false));
            let task = Task { solvers, budget: *budget, monitor: &monitor, report: &report };
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(&task)));
            send(reply.finish(result.unwrap_or_else(|panic| Err(Panicked::new(&*panic).into()))));
        });
        self.requests.push(JobRequest { id, is_quick, work });
        job
    }

    pub fn take_requests(&mut self) -> Vec<JobRequest> {
        std::mem::take(&mut self.requests)
    }
}

impl Panicked {
    fn new(panic: &(dyn Any + Send)) -> Self {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        Self(cause.or(panic.downcast_ref().copied()).unwrap_or("no cause given").into())
    }
}

#[derive(Clone)]
pub(crate) struct JobRunner {
    pub solvers: Arc<Solvers>,
    /// Tests pass a node budget so that results repeat.
    pub budget: fn(Duration) -> Budget,
}

impl JobRunner {
    /// Does the work on this thread, and gives each result to `send`.
    pub fn run(&self, request: JobRequest, send: &dyn Fn(JobNews)) {
        (request.work)(self, send);
    }
}
