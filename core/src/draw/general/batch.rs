//! The room in which the general path's stages meet.

use super::address::Mix;
use crate::draw::brush::Brush;
use crate::format::{Opened, Quad};

/// The quads of room that a draw takes, of which its spans may want some. A core with few registers
/// needs more of the 2 kB of stack for those.
pub(crate) const ROOM: usize = if cfg!(thumb1) { 24 } else { 32 };

/// Some pixels on their way through the stages. It is made empty and then [filled](Self::fill), so
/// that it is not copied.
#[derive(Default)]
pub(crate) struct Batch<'s> {
    /// How many; no more than there are quads.
    pub count: usize,
    /// Each pixel's indices, then its texels, then its colour.
    pub quads: &'s mut [Quad],
    /// At least as many.
    pub mixes: &'s mut [Mix],
    /// For a format of blocks. It outlasts a batch, so it keeps to the start of the room.
    pub opened: Option<&'s mut Opened>,
}

impl<'s> Batch<'s> {
    /// Takes room for as many pixels as fit, and returns a quad besides for each if `with_sums`.
    #[inline(never)]
    pub fn fill(
        &mut self,
        brush: &Brush<'_>,
        mut room: &'s mut [Quad],
        with_sums: bool,
    ) -> &'s mut [Quad] {
        if brush.texture.format().is_compressed() {
            let quads = room.split_off_mut(..size_of::<Opened>() / size_of::<Quad>());
            self.opened = quads
                .unwrap_or_default()
                .as_chunks_mut()
                .0
                .first_chunk_mut();
        }
        // Just under 4/9 and 4/5, with no division.
        let pixels = (room.len() * if with_sums { 113 } else { 204 }) >> 8;
        self.quads = room.split_off_mut(..pixels).unwrap_or_default();
        let sums = room
            .split_off_mut(..pixels * usize::from(with_sums))
            .unwrap_or_default();
        self.mixes = bytemuck::must_cast_slice_mut(room);
        sums
    }

    /// The quads of its pixels, and the mixes.
    #[inline(always)]
    pub fn pixels(&mut self) -> (&mut [Quad], &mut [Mix]) {
        (
            self.quads.get_mut(..self.count).unwrap_or_default(),
            self.mixes,
        )
    }
}
