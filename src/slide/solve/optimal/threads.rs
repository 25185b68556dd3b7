//! The count of idle threads, which lets one search use the cores that others have finished with.

use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

/// The threads that searches share. A search has its own, and borrows those that are idle.
pub struct Crew {
    /// Below zero while a borrowed thread is wanted back.
    idle: AtomicIsize,
}

/// A thread at work, until this is dropped.
pub struct Busy<'a>(&'a Crew);

impl Crew {
    pub fn new(threads: usize) -> Self {
        Self { idle: AtomicIsize::new(threads.try_into().unwrap_or(isize::MAX)) }
    }

    pub fn start_work(&self) -> Busy<'_> {
        self.idle.fetch_sub(1, Relaxed);
        Busy(self)
    }

    /// Whether more threads are working than there should be, so that borrowed ones must stop.
    pub fn is_overcommitted(&self) -> bool {
        self.idle.load(Relaxed) < 0
    }

    /// Takes an idle thread, if there is one.
    pub fn borrow(&self) -> Option<Busy<'_>> {
        let taken = self.idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then(|| idle - 1));
        taken.ok().map(|_| Busy(self))
    }
}

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.idle.fetch_add(1, Relaxed);
    }
}
