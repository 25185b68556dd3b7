//! The one allocator setting that the memory limits rest on.

/// Has large blocks go back to the system when they are freed. Otherwise glibc keeps what a search
/// has finished with, on top of the tables built next. It affects the whole process, so the
/// program sets it and the library does not.
pub(super) fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const LARGE_BLOCK: libc::c_int = 256 << 10;
        // SAFETY: it sets one of the allocator's options, under the allocator's own lock.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK) };
    }
}
