//! Choosing SIMD instructions at run time.

/// Runs `work`, compiled for AVX2 if this processor has it. The results are the same either way.
///
/// Only code that is inlined into the closure gains, so mark it `#[inline(always)]`.
pub(crate) fn with_simd<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: AVX2, the one feature that it needs, has just been detected.
        return unsafe { with_avx2(work) };
    }
    work()
}
