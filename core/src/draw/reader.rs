//! What reading a draw's texture needs from row to row.

use super::brush::Brush;
use super::source::Source;
use crate::cube::seams::Seams;
use crate::format::Quad;
use crate::texture::Texture;

/// Reads for a place on a level that reaches beyond its edge.
pub(crate) type Beyond<'r> = &'r dyn Seams;

pub(crate) struct Reader<'r> {
    pub brush: &'r Brush<'r>,
    /// The brush's, or another face of the same cube.
    pub texture: &'r Texture<'r>,
    /// Room for the general path.
    pub scratch: &'r mut [Quad],
    /// Taken from it for tallies, if the general path reads for them.
    pub tallies: &'r mut [Quad],
    /// The bytes of the level whose blocks are open in it.
    pub opened: *const u8,
    /// Takes the border colour's place.
    pub beyond: Option<Beyond<'r>>,
    /// The level last read, and the one after it if that was read too.
    pub sources: [Source<'r>; 2],
}

impl<'r> Reader<'r> {
    /// Makes `sources[slot]` level `index`.
    #[inline(always)]
    pub fn select(&mut self, slot: usize, index: u32) -> &Source<'r> {
        let source = &mut self.sources[slot % 2];
        if u32::from(source.index) != index {
            self.brush.select_from(self.texture, source, index, slot);
        }
        source
    }
}

/// Zeroed room on the stack. The zero is hidden so that no `memset` is called: in a small C
/// library that takes four instructions a byte.
#[inline(always)]
pub(crate) fn room<const QUADS: usize>() -> [Quad; QUADS] {
    [[core::hint::black_box(0); 4]; QUADS]
}
