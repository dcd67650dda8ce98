//! The room in which the general path's stages meet.

use super::address::Mix;
use crate::draw::brush::Brush;
use crate::format::{Opened, Quad};

/// The quads of room that a draw takes, and what one that keeps to the coarse formula does.
pub(crate) const ROOM: usize = 32;
pub(crate) const COARSE_ROOM: usize = 20;

/// Some pixels on their way through the stages.
pub(crate) struct Batch<'s> {
    /// Each pixel's indices, then its texels, then its colour.
    pub quads: &'s mut [Quad],
    /// At least as many.
    pub mixes: &'s mut [Mix],
    /// For a format of blocks. It outlasts a batch, so it keeps to the start of the room.
    pub opened: Option<&'s mut Opened>,
}

impl<'s> Batch<'s> {
    /// As many pixels as fit, and for each a quad besides if `with_sums`.
    #[inline(never)]
    pub fn in_room(
        brush: &Brush<'_>,
        mut room: &'s mut [Quad],
        with_sums: bool,
    ) -> (Self, &'s mut [Quad]) {
        let mut opened = None;
        if brush.texture.format().is_compressed() {
            let quads = room.split_off_mut(..size_of::<Opened>() / size_of::<Quad>());
            opened = quads
                .unwrap_or_default()
                .as_chunks_mut()
                .0
                .first_chunk_mut();
        }
        // Just under 4/9 and 4/5, with no division.
        let pixels = (room.len() * if with_sums { 113 } else { 204 }) >> 8;
        let quads = room.split_off_mut(..pixels).unwrap_or_default();
        let sums = room
            .split_off_mut(..pixels * usize::from(with_sums))
            .unwrap_or_default();
        let mixes = bytemuck::must_cast_slice_mut(room);
        (
            Self {
                quads,
                mixes,
                opened,
            },
            sums,
        )
    }

    /// Its first `count` pixels.
    #[inline(always)]
    pub fn first(&mut self, count: usize) -> Batch<'_> {
        let count = count.min(self.quads.len());
        Batch {
            quads: &mut self.quads[..count],
            mixes: self.mixes,
            opened: self.opened.as_deref_mut(),
        }
    }
}
