//! What the encoders are told.

use texlet::{AlphaMode, Rect};

use crate::asset::Shape;

/// What every face of one asset is encoded by.
pub(super) struct Job<'a> {
    pub shape: Shape,
    /// How many levels need no encoding.
    pub copied: u32,
    pub dither: bool,
    /// The parts of level 0 that are pictures of their own.
    pub cells: &'a [Rect],
    /// Counts texels as done.
    pub advance: &'a (dyn Fn(usize) + Sync),
}

impl Job<'_> {
    /// What alpha means to the encoder.
    pub fn alpha_mode(&self) -> AlphaMode {
        if self.shape.format.has_alpha() {
            self.shape.alpha_mode
        } else {
            AlphaMode::Ignored
        }
    }
}
