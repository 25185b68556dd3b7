//! A fixed amount of memory, lent out in parts.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub struct Pool {
    pub capacity: usize,
    free: Arc<AtomicUsize>,
}

/// The right to some bytes, until it is dropped.
pub struct Lease {
    bytes: usize,
    free: Arc<AtomicUsize>,
}

impl Pool {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, free: Arc::new(capacity.into()) }
    }

    pub fn lease(&self, bytes: usize) -> Option<Lease> {
        self.free.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes)).ok()?;
        Some(Lease { bytes, free: Arc::clone(&self.free) })
    }
}

impl Lease {
    pub fn shrink_to(&mut self, bytes: usize) {
        self.free.fetch_add(self.bytes - bytes, Relaxed);
        self.bytes = bytes;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
