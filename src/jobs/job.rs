//! The two ends of some slow work: the asker's [`Job`], and the worker's [`Task`].

use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use serde::{Deserialize, Serialize};

use crate::game::Solvers;
use crate::{Budget, Monitor};

/// Work that may have been asked for. Dropping or replacing it cancels the work, and nothing more
/// is then heard of it.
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
    pub monitor: Monitor,
    pub started: Duration,
}

/// What one response says of a job.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Progress<T> {
    /// A result that a later one will replace.
    SoFar(T),
    Done(T),
    /// With the cause, for the player.
    Failed(String),
}

impl<T, E: Into<anyhow::Error>> From<Result<T, E>> for Progress<T> {
    fn from(result: Result<T, E>) -> Self {
        result.map_or_else(|error| Self::Failed(format!("{:#}", error.into())), Self::Done)
    }
}

impl<T> Progress<T> {
    /// For work that has only one result.
    pub fn into_result(self) -> anyhow::Result<T> {
        match self {
            Self::SoFar(result) | Self::Done(result) => Ok(result),
            Self::Failed(cause) => bail!(cause),
        }
    }
}

impl<T> Job<T> {
    /// Keeps the result, for [`Self::result`] to give.
    pub fn update(&mut self, progress: Progress<T>) -> anyhow::Result<()> {
        match (progress, &mut *self) {
            (Progress::SoFar(result), Self::Running(_, latest)) => *latest = Some(result),
            (Progress::SoFar(_), _) => {}
            (Progress::Done(result), _) => *self = Self::Done(result),
            (Progress::Failed(cause), _) => {
                *self = Self::Failed;
                bail!(cause);
            }
        }
        Ok(())
    }

    /// Gives the result of work that has only one. The job is then as if never asked for.
    pub fn finish(&mut self, progress: Progress<T>) -> anyhow::Result<T> {
        *self = Self::NotAsked;
        progress.into_result()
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

/// What lasts from one job to the next.
#[derive(Clone)]
pub(crate) struct Runner {
    pub solvers: Arc<Solvers>,
    /// Tests pass a node budget so that results repeat.
    pub budget: fn(Duration) -> Budget,
}

impl Runner {
    pub(super) fn run<T>(
        &self,
        monitor: &Monitor,
        work: impl FnOnce(&Task<T>) -> anyhow::Result<T>,
        send: &dyn Fn(Progress<T>),
    ) {
        if !monitor.is_cancelled() {
            send(work(&Task { solvers: &self.solvers, budget: self.budget, monitor, send }).into());
        }
    }
}

/// What a running job works with.
pub(super) struct Task<'a, T> {
    pub solvers: &'a Solvers,
    budget: fn(Duration) -> Budget,
    monitor: &'a Monitor,
    send: &'a dyn Fn(Progress<T>),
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
        (self.send)(Progress::SoFar(so_far));
    }
}
