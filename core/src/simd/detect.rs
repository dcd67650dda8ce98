//! Which vector instructions this CPU has.
#![allow(unsafe_code)]

/// Proof that the CPU has an instruction set.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    #[cfg(target_arch = "x86_64")]
    Sse4(fearless_simd::Sse4_2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

impl Unit {
    /// How many words a vector has.
    pub const fn lanes(self) -> u32 {
        super::with_unit!(self, _simd, LANES => LANES)
    }

    /// The widest whose vectors have at most so many bits.
    #[cfg(target_arch = "aarch64")]
    pub fn up_to(bits: u16) -> Option<Self> {
        let neon = fearless_simd::Level::baseline().as_neon();
        neon.filter(|_| bits >= 128).map(Self::Neon)
    }

    /// The widest whose vectors have at most so many bits.
    #[cfg(target_arch = "x86_64")]
    pub fn up_to(bits: u16) -> Option<Self> {
        use fearless_simd::{Avx2, Avx512, Sse4_2};
        // SAFETY: `widest` has found every feature that each token up to its width stands for.
        unsafe {
            match x86::widest().min(bits) {
                512.. => Some(Self::Avx512(Avx512::assume_supported())),
                256.. => Some(Self::Avx2(Avx2::assume_supported())),
                128.. => Some(Self::Sse4(Sse4_2::assume_supported())),
                _ => None,
            }
        }
    }
}

/// `fearless_simd` asks the standard library, which the C archive does not link.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use core::arch::x86_64::{__cpuid_count, _xgetbv};
    use core::sync::atomic::{AtomicU16, Ordering};

    /// In bits. The answer is kept, since asking takes microseconds in a virtual machine.
    pub fn widest() -> u16 {
        static KNOWN: AtomicU16 = AtomicU16::new(0);
        let mut bits = KNOWN.load(Ordering::Relaxed);
        if bits == 0 {
            // A build can be held to narrower vectors, to time them through C.
            let most = option_env!("TEXLET_VECTOR_BITS").and_then(|bits| bits.parse().ok());
            bits = ask().min(most.unwrap_or(u16::MAX));
            KNOWN.store(bits, Ordering::Relaxed);
        }
        bits
    }

    #[cold]
    fn ask() -> u16 {
        let has = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 != 0);
        let basic = __cpuid_count(1, 0).ecx;
        // SSE3, SSSE3, CMPXCHG16B, SSE4.1, SSE4.2, POPCNT.
        if !has(basic, &[0, 9, 13, 19, 20, 23]) {
            return 64;
        }
        // FMA, MOVBE, XSAVE, OSXSAVE, AVX, F16C.
        if !has(basic, &[12, 22, 26, 27, 28, 29]) || __cpuid_count(0, 0).eax < 13 {
            return 128;
        }
        // SAFETY: OSXSAVE says that the instruction is there and allowed.
        let saved_state = unsafe { _xgetbv(0) } as u32;
        let extended = __cpuid_count(7, 0);
        // BMI1, AVX2, BMI2; LZCNT.
        let avx2 = has(saved_state, &[1, 2])
            && has(extended.ebx, &[3, 5, 8])
            && has(__cpuid_count(0x8000_0001, 0).ecx, &[5]);
        // PCLMULQDQ, AES, RDRAND; F, DQ, RDSEED, ADX, IFMA, CD, SHA, BW, VL;
        // VBMI, VBMI2, GFNI, VAES, VPCLMULQDQ, VNNI, BITALG, VPOPCNTDQ; XSAVEOPT, XSAVEC, XSAVES.
        let avx512 = has(saved_state, &[5, 6, 7])
            && has(basic, &[1, 25, 30])
            && has(extended.ebx, &[16, 17, 18, 19, 21, 28, 29, 30, 31])
            && has(extended.ecx, &[1, 6, 8, 9, 10, 11, 12, 14])
            && has(__cpuid_count(13, 1).eax, &[0, 1, 3]);
        match (avx2, avx512) {
            (true, true) => 512,
            (true, false) => 256,
            _ => 128,
        }
    }

    #[test]
    fn it_agrees_with_the_standard_library() {
        extern crate std;
        use std::is_x86_feature_detected as has;
        assert_eq!(ask() >= 128, has!("sse4.2"));
        assert_eq!(ask() >= 256, has!("avx2") && has!("bmi2"));
        assert_eq!(ask() >= 512, has!("avx512vbmi2") && has!("xsaves"));
    }
}
