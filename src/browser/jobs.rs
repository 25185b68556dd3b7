//! The jobs that the page's Workers have, by the numbers that the page knows them by.

use std::collections::BTreeMap;

use super::protocol::Task;
use crate::Monitor;
use crate::jobs::{FileRequest, JobRequest, OpenPack, OpenTyped, Reply, Request, Response};

#[derive(Default)]
pub(super) struct RunningJobs {
    jobs: BTreeMap<u32, RunningJob>,
    last_id: u32,
}

struct RunningJob {
    monitor: Monitor,
    failure: Option<fn(String) -> Response>,
}

impl RunningJobs {
    pub fn start(&mut self, JobRequest { request, monitor, is_quick }: JobRequest) -> Task {
        self.last_id += 1;
        self.jobs.insert(self.last_id, RunningJob { monitor, failure: request.failure() });
        Task::Job {
            id: self.last_id,
            is_quick,
            uses_tables: matches!(&request, Request::Solver(work) if work.uses_tables()),
            file: match &request {
                Request::File(FileRequest::OpenTyped(OpenTyped(typed))) => Some(typed.text.clone()),
                Request::File(FileRequest::OpenPack(OpenPack { path, .. })) => Some(path.clone()),
                _ => None,
            },
            request: serde_json::to_string(&request).expect("a request is plain data"),
        }
    }

    pub fn reply(&self, id: u32, response: Response) -> Option<Reply> {
        Some(Reply { monitor: self.jobs.get(&id)?.monitor.clone(), response })
    }

    /// Returns the job's failure, if its Worker stopped with an `error`.
    pub fn end(&mut self, id: u32, error: Option<String>) -> Option<Reply> {
        let RunningJob { monitor, failure } = self.jobs.remove(&id)?;
        let response = failure?(format!("the solver failed ({}); your game is as it was", error?));
        Some(Reply { monitor, response })
    }

    /// The tasks that stop the jobs which nobody wants any more.
    pub fn take_cancelled(&mut self) -> Vec<Task> {
        let mut tasks = Vec::new();
        self.jobs.retain(|&id, job| {
            tasks.extend(job.monitor.is_cancelled().then_some(Task::Cancel { id }));
            !job.monitor.is_cancelled()
        });
        tasks
    }
}
