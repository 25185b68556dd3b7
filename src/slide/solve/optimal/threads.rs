//! The count of idle threads, which lets one search use the cores that others have finished with.

use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

/// Counts the threads that no search is using. A search has one thread, and borrows idle ones.
pub struct IdleThreads {
    /// Negative while a borrowed thread is needed by a search that has just started.
    count: AtomicIsize,
}

/// Counts a thread as busy until this is dropped.
pub struct BusyThread<'a>(&'a IdleThreads);

impl IdleThreads {
    pub fn new(threads: usize) -> Self {
        Self { count: AtomicIsize::new(threads.try_into().unwrap_or(isize::MAX)) }
    }

    /// Counts the caller's thread as busy, even if none is idle.
    pub fn start_work(&self) -> BusyThread<'_> {
        self.count.fetch_sub(1, Relaxed);
        BusyThread(self)
    }

    /// Whether more threads are working than there should be, so that borrowed ones must stop.
    pub fn is_overcommitted(&self) -> bool {
        self.count.load(Relaxed) < 0
    }

    /// Takes an idle thread, if there is one.
    pub fn borrow(&self) -> Option<BusyThread<'_>> {
        let taken =
            self.count.fetch_update(Relaxed, Relaxed, |count| (count > 0).then(|| count - 1));
        taken.ok().map(|_| BusyThread(self))
    }
}

impl Drop for BusyThread<'_> {
    fn drop(&mut self) {
        self.0.count.fetch_add(1, Relaxed);
    }
}
