//! Chooses CPU features at run time, so that a plain `cargo install` gives a fast binary.

/// Proof that this CPU has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let present = false;
        present.then_some(Self(()))
    }
}

/// Proof that this CPU also has AVX-512, with its instructions for networks and for counting bits.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

#[cfg(target_arch = "x86_64")]
impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| present).map(|_| Self(()))
    }
}

/// Runs `work` compiled for the best features that this CPU has. Only code inlined into the
/// closure gains, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
pub fn fastest<T>(work: impl FnOnce() -> T) -> T {
    with(Avx2::detect(), work)
}

/// As [`fastest`], for a caller that has already asked the CPU.
#[inline(always)]
#[allow(unsafe_code)]
pub fn with<T>(features: Option<Avx2>, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if features.is_some() {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,popcnt")]
        fn accelerated<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: an `Avx2` exists only where all of those features were detected.
        return unsafe { accelerated(work) };
    }
    let _ = features;
    work()
}

/// As [`fastest`], for a loop that gains from the widest vectors.
#[inline(always)]
#[allow(unsafe_code)]
pub fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if Avx512::detect().is_some() {
        #[target_feature(enable = "avx512f,avx512bw,avx512vpopcntdq,bmi1,bmi2,popcnt")]
        fn accelerated<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: an `Avx512` exists only where all of those features were detected.
        return unsafe { accelerated(work) };
    }
    fastest(work)
}
