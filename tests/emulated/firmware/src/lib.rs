//! What the test firmware draws. The host runs the same code, and the bytes must agree.
#![no_std]

mod claims;
mod demos;
mod load;
mod memory;
mod sink;
mod sweep;

use core::ops::Range;

use texlet_conformance::Dice;

pub use load::{Kind, Load};
use memory::{Free, Stock};
pub use memory::{Memory, OUTPUT_BYTES, SOURCE_BYTES};
pub use sink::Sink;
use sweep::Case;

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

/// Turns an image, then draws the scenes and runs the sweep.
pub fn run(cases: &Cases, memory: &mut Memory, sink: &mut impl Sink) {
    sink.picture(&"the turned image", demos::draw_turned_image(memory));
    if cases.scenes {
        demos::draw_scenes(memory, sink);
    }
    let stock = &Stock::new(cases.seed as u8);
    for number in cases.numbers.clone() {
        let bytes = Dice::seeded_bytes(u64::from(cases.seed) << 32 | u64::from(number));
        let case = Case {
            number,
            dice: &mut Dice::new(&bytes),
            stock,
            source: Free(memory.source),
            output: Free(memory.output),
            sink,
        };
        case.run();
    }
}
