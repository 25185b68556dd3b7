//! What differs in WebAssembly, which has no threads and cannot map memory.
//!
//! It has no `std::time::Instant` either, so the solvers use `web_time`'s, which elsewhere is the
//! same type.

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::*;
#[cfg(target_family = "wasm")]
pub(crate) use wasm::*;

/// About how many nodes one thread searches in a second.
pub(crate) const NODES_PER_SECOND: f64 = 30e6 / SEARCH_SLOWDOWN as f64;

#[cfg(not(target_family = "wasm"))]
mod native {
    pub const HAS_THREADS: bool = true;

    /// How many times slower a search is than in native code.
    pub const SEARCH_SLOWDOWN: u64 = 1;

    /// It is mapped directly, so that it returns to the system as soon as it is dropped.
    pub type TableMemory = memmap2::MmapMut;

    /// Zeroed memory, or `None` if the system refuses it.
    pub fn zeros(bytes: usize) -> Option<TableMemory> {
        // Look-ups are scattered, so huge pages save many TLB misses. The system may ignore the
        // advice.
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = if bytes > HUGE_PAGE / 4 { bytes.next_multiple_of(HUGE_PAGE) } else { bytes };
        let memory = TableMemory::map_anon(bytes).ok()?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Some(memory)
    }

    /// A system may grant many small requests that together exceed its memory, so this asks for the
    /// whole once. Untouched memory costs nothing.
    pub fn has_memory_for(bytes: usize) -> bool {
        zeros(bytes.max(1)).is_some()
    }
}

#[cfg(target_family = "wasm")]
mod wasm {
    pub const HAS_THREADS: bool = false;

    /// How many times slower a search is than in native code: it has no prefetching, and narrower
    /// vectors.
    pub const SEARCH_SLOWDOWN: u64 = 2;

    pub type TableMemory = Box<[u8]>;

    /// Zeroed memory, or `None` if the host refuses it.
    pub fn zeros(bytes: usize) -> Option<TableMemory> {
        let mut memory = Vec::new();
        memory.try_reserve_exact(bytes).ok()?;
        memory.resize(bytes, 0);
        Some(memory.into())
    }

    /// A module's memory never shrinks, so to ask in advance would keep all of it for good.
    pub fn has_memory_for(_bytes: usize) -> bool {
        true
    }
}
