//! Entry, faults and memory protection on Cortex-M.

use cortex_m::peripheral::MPU;
use cortex_m_rt::{ExceptionFrame, entry, exception};

use crate::GUARD_BYTES;

#[entry]
fn reset() -> ! {
    crate::start()
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    crate::fault(frame.pc())
}

/// Makes the guards fault, and unaligned accesses too where a real core of this kind would.
pub fn set_traps(guards: [u32; 3]) {
    const ENABLE: u32 = 1;
    const DEFAULT_MAP_ELSEWHERE: u32 = 1 << 2;
    // SAFETY: nothing else uses these registers, and the regions cover only the guards.
    unsafe {
        let mpu = &*MPU::PTR;
        // Armv8-M has no permission that stops privileged reads, but faults where regions overlap.
        for (region, address) in
            (0..).zip(
                guards
                    .into_iter()
                    .chain(guards)
                    .take(if cfg!(armv8m) { 6 } else { 3 }),
            )
        {
            mpu.rnr.write(region);
            mpu.rbar.write(address);
            #[cfg(armv8m)]
            mpu.rlar.write((address + GUARD_BYTES as u32 - 32) | ENABLE);
            #[cfg(not(armv8m))]
            mpu.rasr.write((GUARD_BYTES.ilog2() - 1) << 1 | ENABLE);
        }
        mpu.ctrl.write(ENABLE | DEFAULT_MAP_ELSEWHERE);
        // QEMU runs M0+ and M7 code on cores that forgive unaligned accesses unless told not to.
        if cfg!(any(armv6m, feature = "strict-align")) {
            const TRAP_UNALIGNED: u32 = 1 << 3;
            (*cortex_m::peripheral::SCB::PTR)
                .ccr
                .modify(|flags| flags | TRAP_UNALIGNED);
        }
    }
    cortex_m::asm::dsb();
    cortex_m::asm::isb();
}
