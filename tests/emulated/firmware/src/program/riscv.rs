//! Entry, faults, memory protection and counting instructions on RISC-V.

use riscv::register::{mepc, minstret, pmpaddr0, pmpaddr1, pmpaddr2, pmpcfg0};
use riscv_rt::{TrapFrame, entry};

use crate::GUARD_BYTES;

#[entry]
fn reset() -> ! {
    crate::start()
}

#[unsafe(export_name = "ExceptionHandler")]
extern "C" fn exception(_: &TrapFrame) -> ! {
    crate::fault(mepc::read() as u32)
}

/// Makes the guards fault.
pub fn set_traps(guards: [u32; 3]) {
    // A locked, naturally aligned region with no permissions binds machine mode too.
    const NO_ACCESS: u8 = 0x98;
    let [first, second, third] =
        guards.map(|address| (address as usize | (GUARD_BYTES / 2 - 1)) >> 2);
    // SAFETY: nothing else uses these registers, and the regions cover only the guards.
    unsafe {
        pmpaddr0::write(first);
        pmpaddr1::write(second);
        pmpaddr2::write(third);
        pmpcfg0::write(usize::from_le_bytes([NO_ACCESS, NO_ACCESS, NO_ACCESS, 0]));
    }
}

/// Counts the instructions that are retired.
#[derive(Clone, Copy)]
pub struct Counter;

impl Counter {
    pub fn new() -> Self {
        Self
    }

    #[inline(always)]
    pub fn start(self) -> u32 {
        minstret::read() as u32
    }

    #[inline(always)]
    pub fn since(self, start: u32) -> u32 {
        self.start().wrapping_sub(start)
    }
}
