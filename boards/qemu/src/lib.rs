//! What the QEMU firmware draws. The host runs the same code, and the bytes must agree.
#![no_std]

mod rotate;
mod scenes;
mod sweep;

use core::fmt::Debug;
use core::ops::Range;

use texlet::Error;

/// The size of the buffer that textures are made in.
pub const SOURCE_BYTES: usize = 512 * 1024;
/// The size of the buffer that pictures are drawn in.
pub const OUTPUT_BYTES: usize = 320 * 1024;

/// The buffers that a program works in. Firmware makes the memory on both sides of each fault.
pub struct Memory<'a> {
    /// For textures.
    pub source: &'a mut [u8],
    /// For pictures.
    pub output: &'a mut [u8],
}

/// Where finished pictures go.
pub trait Sink {
    /// Takes one picture, or the error that stopped it, and a description of how it was drawn.
    fn picture(&mut self, description: &impl Debug, bytes: Result<&[u8], Error>);

    /// Makes a call into texlet. Firmware notes how much stack it takes.
    fn call<T>(&mut self, call: impl FnOnce() -> T) -> T {
        call()
    }

    /// Makes a call that paints up to `pixels` in long runs. Setting up a run may divide, but a
    /// pixel loop may not, so firmware also counts its divisions.
    fn paint_runs<T>(&mut self, _pixels: u32, call: impl FnOnce() -> T) -> T {
        self.call(call)
    }
}

/// What to draw.
#[derive(Clone, Debug)]
pub struct Cases {
    /// Picks the sweep's series of random cases.
    pub seed: u32,
    /// Each case depends only on the seed and its own number.
    pub numbers: Range<u32>,
    /// Whether the demo scenes are drawn too.
    pub scenes: bool,
}

/// Rotates an image, then draws the scenes and runs the sweep.
pub fn run(cases: &Cases, memory: &mut Memory, sink: &mut impl Sink) {
    sink.picture(&"the rotated image", rotate::draw(memory));
    if cases.scenes {
        scenes::draw(memory, sink);
    }
    for number in cases.numbers.clone() {
        sweep::run_case(cases.seed, number, memory, sink);
    }
}
