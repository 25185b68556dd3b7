//! The worker's end of some slow work.

use std::sync::Arc;
use std::time::Duration;

use super::Progress;
use crate::game::Solvers;
use crate::{Budget, Monitor};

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
