use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static BASELINE_FORCED: AtomicBool = AtomicBool::new(false);

/// The vector instructions that a step runs on. All give the same result, bit for bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// No vector instructions.
    Scalar,
    /// Four lanes: the baseline on x86.
    Sse2,
    /// Eight lanes, on x86-64 processors that have AVX2 and the rest of x86-64-v3.
    Avx2,
    /// Four lanes, on 64-bit ARM.
    Neon,
    /// Four lanes, on WebAssembly built with the target feature `simd128`.
    Simd128,
}

impl Simd {
    /// What the next step will use.
    pub fn current() -> Self {
        if b2xUsesAvx2() {
            Self::Avx2
        } else if cfg!(any(target_arch = "x86_64", target_arch = "x86")) {
            Self::Sse2
        } else if cfg!(target_arch = "aarch64") {
            Self::Neon
        } else if cfg!(all(target_arch = "wasm32", target_os = "unknown", target_feature = "simd128")) {
            Self::Simd128
        } else {
            Self::Scalar
        }
    }

    /// Holds every world in the process to the target's baseline, or releases them. For tests and benchmarks.
    pub fn force_baseline(forced: bool) {
        BASELINE_FORCED.store(forced, Relaxed);
    }
}

/// Asks for all of x86-64-v3, because with `/arch:AVX2` a compiler may emit any of it, and a virtual machine may hide
/// a part.
#[unsafe(no_mangle)]
extern "C" fn b2xHasAvx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("f16c")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("movbe")
        && is_x86_feature_detected!("popcnt");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

#[unsafe(no_mangle)]
extern "C" fn b2xUsesAvx2() -> bool {
    b2xHasAvx2() && !BASELINE_FORCED.load(Relaxed)
}
