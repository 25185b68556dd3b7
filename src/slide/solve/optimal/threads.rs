//! The count of idle threads, which lets one search use the cores that others have finished with, and
//! the sharing of a table's build.

use std::sync::Mutex;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

/// Counts the threads that no search is using. A search has one thread, and borrows idle ones.
pub struct IdleThreads {
    /// Negative if a search has started while its thread was borrowed.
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

/// Calls `work` with each chunk, on this many threads. `None` if told to stop.
pub fn share_work<T>(
    chunks: impl Iterator<Item = T> + Send,
    threads: usize,
    stop: &(impl Fn() -> bool + Sync + ?Sized),
    work: impl Fn(T) + Sync,
) -> Option<()> {
    let chunks = Mutex::new(chunks);
    let next_chunk = || chunks.lock().ok()?.next().filter(|_| !stop());
    let work_on_chunks = || {
        while let Some(chunk) = next_chunk() {
            work(chunk);
        }
    };
    thread::scope(|scope| {
        // If a thread cannot be started, the others take its chunks.
        for _ in 1..threads {
            drop(thread::Builder::new().spawn_scoped(scope, work_on_chunks));
        }
        work_on_chunks();
    });
    (!stop()).then_some(())
}
