//! Memory for tables: how much may be used, and how to hide its latency.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// A fixed amount of memory, lent out in parts.
pub struct MemoryPool {
    pub capacity: usize,
    free: Arc<AtomicUsize>,
}

/// A reservation of some of a pool's bytes, until it is dropped.
pub struct Lease {
    bytes: usize,
    free: Arc<AtomicUsize>,
}

/// What a build of tables may use.
#[derive(Clone, Copy)]
pub struct BuildLimits<'a> {
    /// Given the most memory that the tables will need, and how much of that is in tables that exist,
    /// it reserves the rest.
    pub lease: &'a dyn Fn(usize, usize) -> Option<Lease>,
    pub threads: usize,
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

impl MemoryPool {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, free: Arc::new(capacity.into()) }
    }

    pub fn lease(&self, bytes: usize) -> Option<Lease> {
        self.free.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes)).ok()?;
        Some(Lease { bytes, free: Arc::clone(&self.free) })
    }
}

impl Lease {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Moves some of the bytes to a lease of their own.
    pub fn split_off(&mut self, bytes: usize) -> Self {
        self.bytes -= bytes;
        Self { bytes, free: Arc::clone(&self.free) }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.free.fetch_add(self.bytes, Relaxed);
    }
}

/// Starts loading a value into the cache, on processors that have an instruction for it.
#[inline]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the instruction is part of SSE, which every x86-64 processor has.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit ARM processor has the instruction, and it changes no memory or register.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) std::ptr::from_ref(_value),
            options(nostack, readonly, preserves_flags),
        );
    }
}
