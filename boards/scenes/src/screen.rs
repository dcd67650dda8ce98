//! The screen that every scene is for.

use texlet::{Rect, TargetFormat};

/// The screen's width and height.
pub const SIZE: u32 = 240;
/// The whole screen.
pub const SCREEN: Rect = Rect::new(0, 0, SIZE, SIZE);
/// The screen's format, which is what SPI panels take.
pub const FORMAT: TargetFormat = TargetFormat::RGB565_BE;
/// Bytes in a whole screen.
pub const SCREEN_BYTES: usize = 2 * (SIZE * SIZE) as usize;
/// Frames are numbered at this rate. A slower board skips some.
pub const FRAMES_PER_SECOND: u32 = 60;
