//! A Pico or Pico 2 with a 240×240 ST7789 panel, drawn in strips with no framebuffer.
//!
//! `examples/picture` is the smallest program on it, and `main.rs` shows the demo scenes.
#![no_std]

mod board;
mod chip;
mod panel;
mod pins;

use {defmt_rtt as _, panic_probe as _};

pub use board::Board;
pub use chip::hal::entry;
pub use panel::{Panel, STRIP_PIXELS};
pub use pins::Input;
