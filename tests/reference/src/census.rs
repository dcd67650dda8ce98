//! How much of what the checker was shown it let through unjudged.

use std::ops::AddAssign;

/// Counts of scenes and of the pixels that their shapes cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Every scene.
    pub scenes: u64,
    /// The scenes that cover some pixel, and of which no pixel was judged.
    pub exempt_scenes: u64,
    /// Every pixel that a shape covers, or may cover.
    pub pixels: u64,
    /// Those past a limit of the tolerance.
    pub past_limits: u64,
    /// Those left alone so near a hard edge or the horizon that they could fall on either side.
    pub on_edges: u64,
    /// Those so faint, where `Replace` drops their alpha, that any colour would pass.
    pub too_faint: u64,
}

impl Census {
    /// The pixels that were not judged.
    pub fn exempt_pixels(&self) -> u64 {
        self.past_limits + self.on_edges + self.too_faint
    }

    /// These pixels as one whole scene.
    pub(crate) fn into_scene(self) -> Self {
        Self {
            scenes: 1,
            exempt_scenes: (self.pixels > 0 && self.exempt_pixels() == self.pixels).into(),
            ..self
        }
    }
}

impl AddAssign for Census {
    fn add_assign(&mut self, other: Self) {
        self.scenes += other.scenes;
        self.exempt_scenes += other.exempt_scenes;
        self.pixels += other.pixels;
        self.past_limits += other.past_limits;
        self.on_edges += other.on_edges;
        self.too_faint += other.too_faint;
    }
}
