//! What reading a draw's texture needs from row to row.

use super::brush::Brush;
use super::formula::{COARSE_BITS, FINE_BITS};
use super::walk::{Reading, Source};
use crate::format::Quad;
use crate::sampler::Filter;

/// The texels from a place on, for a place on a level that reaches beyond its edge.
pub(crate) type Beyond<'r> = &'r dyn Fn(u32, [i32; 2], Filter) -> Quad;

pub(crate) struct Reader<'r> {
    pub brush: &'r Brush<'r>,
    /// Room for the general path: at least `SCRATCH_QUADS`.
    pub scratch: &'r mut [Quad],
    /// Takes the border colour's place.
    pub beyond: Option<Beyond<'r>>,
    /// The level last read, and the one after it if that was read too.
    pub sources: [Source<'r>; 2],
}

impl<'r> Reader<'r> {
    #[inline(always)]
    pub fn new(brush: &'r Brush<'r>, scratch: &'r mut [Quad]) -> Self {
        Self {
            brush,
            scratch,
            beyond: None,
            sources: [brush.source(0, 0), brush.source(0, 1)],
        }
    }

    /// Makes `sources[slot]` level `index`.
    #[inline(always)]
    pub fn select(&mut self, slot: usize, index: u32) -> &Source<'r> {
        #[inline(never)]
        fn replace<'r>(source: &mut Source<'r>, brush: &Brush<'r>, index: u32, slot: usize) {
            *source = brush.source(index, slot);
        }
        let source = &mut self.sources[slot % 2];
        if source.index != index {
            replace(source, self.brush, index, slot);
        }
        source
    }

    #[inline(always)]
    pub fn reading(&self, filter: Filter) -> Reading {
        Reading {
            filter,
            fraction_bits: if self.brush.coarse {
                COARSE_BITS
            } else {
                FINE_BITS
            },
        }
    }
}
