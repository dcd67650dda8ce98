//! Firmware for QEMU's Cortex-M and RISC-V machines. `cargo xtask qemu` builds and runs it.
//!
//! Through semihosting, it reads its orders from the host's file `input`, writes each picture to
//! the file `output` after its length, and logs with defmt.
#![no_std]
#![no_main]
#![expect(unsafe_code, reason = "it sets up the processor")]

#[cfg_attr(target_arch = "arm", path = "arm.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv.rs")]
mod cpu;
mod divisions;
mod stack;

use core::fmt::Debug;

use defmt_semihosting as _;
use semihosting::fs::File;
use semihosting::io::{self, Read, Write};
use semihosting::process::exit;
use texlet::Error;
use texlet_qemu::{Cases, Memory, OUTPUT_BYTES, SOURCE_BYTES, Sink};

const GUARD_BYTES: usize = 4096;

/// Memory that faults when touched, so that even an assembly kernel cannot stray unseen.
#[repr(C, align(4096))]
struct Guard([u8; GUARD_BYTES]);

#[repr(C)]
struct Arena(Guard, [u8; SOURCE_BYTES], Guard, [u8; OUTPUT_BYTES], Guard);

struct Host {
    output: File,
    pictures: u32,
    /// The most stack that a call took, and the picture that it was for.
    deepest: (usize, u32),
    /// The most calls of a division helper for a hundred pixels, and the picture.
    most_divisions: (u32, u32),
}

impl Sink for Host {
    fn picture(&mut self, _: &impl Debug, bytes: Result<&[u8], Error>) {
        let bytes = bytes
            .inspect_err(|error| defmt::println!("refused: {}", error))
            .unwrap_or_default();
        for part in [&(bytes.len() as u32).to_le_bytes(), bytes] {
            self.output
                .write_all(part)
                .expect("the host takes the output");
        }
        self.pictures += 1;
    }

    fn call<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let (result, bytes) = stack::depth_of(call);
        self.deepest = self.deepest.max((bytes, self.pictures));
        result
    }

    fn paint_runs<T>(&mut self, pixels: u32, call: impl FnOnce() -> T) -> T {
        let (result, calls) = divisions::count(|| self.call(call));
        self.most_divisions = self
            .most_divisions
            .max((100 * calls / pixels, self.pictures));
        result
    }
}

fn run() -> io::Result<()> {
    const GUARD: Guard = Guard([0; GUARD_BYTES]);
    static mut ARENA: Arena = Arena(GUARD, [0; SOURCE_BYTES], GUARD, [0; OUTPUT_BYTES], GUARD);
    let arena = &raw mut ARENA;
    // SAFETY: the entry point calls this function once, and nothing else names the arena.
    let Arena(before, source, between, output, after) = unsafe { &mut *arena };
    let guards = [before, between, after].map(|guard| guard.0.as_ptr());
    cpu::set_traps(guards.map(|guard| guard as u32));

    let mut orders = [[0; 4]; 5];
    File::open(c"input")?.read_exact(orders.as_flattened_mut())?;
    let [seed, first, end, scenes, test_guard] = orders.map(u32::from_le_bytes);
    if test_guard != 0 {
        // SAFETY: the guard is part of the arena. The fault that follows ends the program.
        unsafe { guards[1].read_volatile() };
    }

    let mut host = Host {
        output: File::create(c"output")?,
        pictures: 0,
        deepest: (0, 0),
        most_divisions: (0, 0),
    };
    texlet_qemu::run(
        &Cases {
            seed,
            numbers: first..end,
            scenes: scenes != 0,
        },
        &mut Memory { source, output },
        &mut host,
    );
    let ((stack, deepest), (divisions, dividing)) = (host.deepest, host.most_divisions);
    defmt::println!("{} bytes of stack in picture {}", stack, deepest);
    defmt::println!("{} divisions in picture {}", divisions, dividing);
    defmt::println!("drew {} pictures", host.pictures);
    Ok(())
}

fn start() -> ! {
    exit(i32::from(run().is_err()))
}

fn fault(address: u32) -> ! {
    defmt::println!("fault at {:#010x}", address);
    exit(1)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    defmt::println!("{}", defmt::Display2Format(info));
    exit(1)
}
