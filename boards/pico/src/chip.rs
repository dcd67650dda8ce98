//! All that differs between the RP2040 and the RP2350.

#[cfg(rp2040)]
pub use rp2040::*;
#[cfg(rp2350)]
pub use rp2350::*;

#[cfg(rp2040)]
mod rp2040 {
    pub use rp2040_hal as hal;

    pub type Timer = hal::Timer;
    pub const NAME: &str = "RP2040";

    #[used]
    // SAFETY: memory.x places this section, and nothing else is in it.
    #[unsafe(link_section = ".boot2")]
    static BOOT_LOADER: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

    // A Cortex-M0+ cannot divide, but this chip has a divider. The HAL's use of it goes with its
    // boot ROM floats. No interrupt is enabled, so the divider's state need not be saved.
    core::arch::global_asm!(
        ".section .text.__aeabi_uidiv",
        ".global __aeabi_uidiv, __aeabi_uidivmod",
        ".thumb_func",
        "__aeabi_uidiv:",
        ".thumb_func",
        "__aeabi_uidivmod:",
        "    movs r2, #0xd0",
        "    lsls r2, #24",        // SIO
        "    str r0, [r2, #0x60]", // DIV_UDIVIDEND
        "    str r1, [r2, #0x64]", // DIV_UDIVISOR
        "1:  ldr r3, [r2, #0x78]", // DIV_CSR, whose lowest bit is READY
        "    lsrs r3, #1",
        "    bcc 1b",
        "    ldr r1, [r2, #0x74]", // DIV_REMAINDER
        "    ldr r0, [r2, #0x70]", // DIV_QUOTIENT
        "    bx lr",
    );

    macro_rules! timer {
        ($pac:ident, $clocks:ident) => {
            Timer::new($pac.TIMER, &mut $pac.RESETS, &$clocks)
        };
    }
    pub(crate) use timer;
}

#[cfg(rp2350)]
mod rp2350 {
    pub use rp235x_hal as hal;

    pub type Timer = hal::Timer<hal::timer::CopyableTimer0>;
    pub const NAME: &str = "RP2350";

    #[used]
    // SAFETY: memory.x places this section, and nothing else is in it.
    #[unsafe(link_section = ".start_block")]
    static IMAGE_DEFINITION: hal::block::ImageDef = hal::block::ImageDef::secure_exe();

    macro_rules! timer {
        ($pac:ident, $clocks:ident) => {
            Timer::new_timer0($pac.TIMER0, &mut $pac.RESETS, &$clocks)
        };
    }
    pub(crate) use timer;
}
