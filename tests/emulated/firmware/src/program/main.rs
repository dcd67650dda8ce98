//! Test firmware for QEMU's Cortex-M and RISC-V machines. `cargo xtask qemu` builds and runs it.
//!
//! Through semihosting, it reads its orders from the host's file `input`, writes each picture to
//! the file `output` after its count of instructions and its length, and logs with defmt.
#![no_std]
#![no_main]
#![expect(unsafe_code, reason = "it sets up the processor")]

#[cfg_attr(target_arch = "arm", path = "arm.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv.rs")]
mod cpu;
mod divisions;
mod pictures;
mod stack;

use cpu::{Counter, set_traps};
use defmt::println;
use defmt_semihosting as _;
use divisions::count as count_divisions;
use pictures::{GUARD_BYTES, Orders};
use semihosting::fs::File;
use semihosting::io::{self, Read, Write};
use semihosting::process::exit;

fn run() -> io::Result<()> {
    let mut orders = Orders::default();
    File::open(c"input")?.read_exact(orders.as_flattened_mut())?;
    let mut output = File::create(c"output")?;
    pictures::run(orders, |bytes| {
        output.write_all(bytes).expect("the host takes the output");
    });
    Ok(())
}

fn start() -> ! {
    exit(i32::from(run().is_err()))
}

fn fault(address: u32) -> ! {
    println!("fault at {:#010x}", address);
    exit(1)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    println!("{}", defmt::Display2Format(info));
    exit(1)
}
