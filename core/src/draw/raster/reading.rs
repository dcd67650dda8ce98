//! What one call reads: a texture, and perhaps the faces round it.

use super::sampling::Sampling;
use super::wrap::Window;
use crate::format::Quad;
use crate::sampler::Filter;
use crate::texture::Texture;

pub(crate) struct Reading<'r> {
    pub sampling: &'r Sampling<'r>,
    /// The sampling's, or another face of the same cube.
    pub texture: &'r Texture<'r>,
    /// Takes the border colour's place.
    pub seams: Option<&'r dyn Seams>,
}

/// What lies past the edges of a cube's face. It is a trait so that only a skybox links it.
pub(crate) trait Seams {
    /// The 2×2 texels of a level from `first` on, which may be one outside the face. Past a corner
    /// there is no texel, and its place in the quad is returned.
    fn texels(
        &self,
        level: u32,
        first: &[i32; 2],
        filter: Filter,
        quad: &mut Quad,
    ) -> Option<usize>;

    /// Puts the mean of a quad's other texels in place of one.
    fn fill_corner(&self, quad: &mut Quad, corner: usize);
}

/// What a draw reads as one of its levels.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub windows: [Window; 2],
    pub stored_level: u8,
    /// How many times the windows are halved, for a [made level](super::made_levels).
    pub halvings: u8,
}

impl Region {
    pub const fn whole(level: u32) -> Self {
        Self {
            windows: [Window::ALL; 2],
            stored_level: level as u8,
            halvings: 0,
        }
    }
}
