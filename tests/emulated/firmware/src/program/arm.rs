//! Entry, faults, memory protection and counting instructions on Cortex-M.

use cortex_m::peripheral::{MPU, SYST};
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

/// Counts instructions by SysTick, which QEMU advances with them.
#[derive(Clone, Copy)]
pub struct Counter {
    /// The instructions in a tick, in 2^-8.
    tick: u32,
}

impl Counter {
    const MOST_TICKS: u32 = 0xff_ffff;

    /// SysTick's rate differs by machine, so it is measured on a loop of known length.
    pub fn new() -> Self {
        const RUNS_ON_CORE_CLOCK: u32 = 0b101;
        const ROUNDS: u32 = 1 << 20;
        let unit = Self { tick: 1 << 8 };
        // SAFETY: nothing else uses SysTick, and the loop changes only its own register.
        unsafe {
            let timer = &*SYST::PTR;
            timer.rvr.write(Self::MOST_TICKS);
            timer.cvr.write(0);
            timer.csr.write(RUNS_ON_CORE_CLOCK);
            let start = unit.start();
            core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) ROUNDS => _);
            Self {
                tick: ((2 * ROUNDS) << 8) / unit.since(start),
            }
        }
    }

    #[inline(always)]
    pub fn start(self) -> u32 {
        SYST::get_current()
    }

    #[inline(always)]
    pub fn since(self, start: u32) -> u32 {
        let ticks = start.wrapping_sub(SYST::get_current()) & Self::MOST_TICKS;
        (ticks >> 8) * self.tick + (((ticks & 255) * self.tick) >> 8)
    }
}
