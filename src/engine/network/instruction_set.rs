//! Chooses the code that does the network's arithmetic on this CPU.

use super::inputs::Evaluable;
use super::{Head, InputDelta, Sums, portable};
#[cfg(target_arch = "x86_64")]
use crate::cpu::{Avx2, Avx512};

#[derive(Clone, Copy, Debug)]
pub enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    Portable,
}

impl InstructionSet {
    /// Those that this CPU has, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Self::Neon),
            Some(Self::Portable),
        ]
        .into_iter()
        .flatten()
    }

    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    /// Brings the sums up to date, and runs the later layers.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn output<B: Evaluable>(
        self,
        base: &[Sums],
        head: &Head,
        sums: &mut Sums,
        change: &InputDelta,
    ) -> i32 {
        match self {
            // SAFETY: an `Avx512` exists only where its features were detected.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => unsafe { super::avx512::output::<B>(base, head, sums, change) },
            // SAFETY: an `Avx2` exists only where its features were detected.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => unsafe { super::avx2::output::<B>(base, head, sums, change) },
            // SAFETY: the whole program is compiled for NEON.
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => unsafe { super::neon::output::<B>(base, head, sums, change) },
            Self::Portable => portable::output::<B>(base, head, sums, change),
        }
    }
}
