//! texlet's seven demo scenes. Any frame can be drawn into any strip, with no heap, and gives the
//! same bytes on every CPU.
//!
//! ```
//! use texlet_scenes::{Cpu, Memory, Scene, Settings, Stage};
//!
//! # fn send(_: texlet::Rect, _: &[u8]) {}
//! let mut memory = Memory::new();
//! let mut stage = Stage::new(&mut memory);
//! let mut strip = [0; 2 * 240 * 20];
//! for number in 0..3 {
//!     let frame = stage.frame(&Settings::new(Scene::Watch), number, &mut Cpu)?;
//!     let prepared = frame.prepare()?;
//!     for area in frame.strips(240 * 20) {
//!         send(area, prepared.render(area, &mut strip)?);
//!     }
//! }
//! # Ok::<(), texlet::Error>(())
//! ```
#![no_std]
#![deny(missing_docs)]

mod command;
mod cpu;
mod frame;
mod geometry;
mod label;
mod pictures;
mod scenes;
mod screen;
mod settings;
mod stage;

pub use command::{Command, Depth, Renderer, Shape, Surface};
pub use cpu::Cpu;
pub use frame::{Frame, Prepared};
pub use screen::{FORMAT, FRAMES_PER_SECOND, SCREEN, SCREEN_BYTES, SIZE};
pub use settings::{Filtering, Scene, Settings, UnknownScene};
pub use stage::{Memory, Stage, render};
