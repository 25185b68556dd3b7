//! Requests on their way to the host, and responses on their way back.

use std::time::Duration;

use super::table::Work;
use super::{Job, JobStatus, Request, Response};
use crate::Monitor;

#[derive(Debug)]
pub(crate) struct JobRequest {
    pub request: Request,
    /// It is shared with the [`Job`], which cancels it when it is dropped.
    pub monitor: Monitor,
    /// It takes milliseconds, and keys typed ahead must see its result, so input waits for it.
    pub is_quick: bool,
}

#[derive(Debug)]
pub(crate) struct Reply {
    /// The request's monitor. If that has been cancelled, nobody wants the response.
    pub monitor: Monitor,
    pub response: Response,
}

/// The jobs that one update asks for.
#[derive(Debug, Default)]
pub(crate) struct Jobs {
    /// The time that they start at.
    pub now: Duration,
    pub requests: Vec<JobRequest>,
}

impl Jobs {
    pub fn start<W: Work>(&mut self, work: W) -> Job<W::Output> {
        self.start_as(false, work)
    }

    /// Starts a job that input waits for.
    pub fn start_quick<W: Work>(&mut self, work: W) -> Job<W::Output> {
        self.start_as(true, work)
    }

    pub fn start_as<W: Work>(&mut self, is_quick: bool, work: W) -> Job<W::Output> {
        let monitor = Monitor::default();
        self.requests.push(JobRequest {
            request: work.into_request(),
            monitor: monitor.clone(),
            is_quick,
        });
        Job::Running(JobStatus { monitor, started: self.now }, None)
    }
}
