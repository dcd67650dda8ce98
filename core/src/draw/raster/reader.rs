//! What reading a draw's texture needs from row to row: its levels, and room on the stack.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::patches::LEAST_BLOCKS;
use super::sampling::{Sampling, Sink};
use super::source::{Region, Seams, Source};
use super::walk::{Chords, Walk};
use crate::draw::pixel::types::Pixel;
use crate::draw::sample::patch::MOST_BLOCKS;
use crate::sampler::Filter;
use crate::texture::Texture;

/// The least room, in pixels: enough for two patches of the largest blocks, and a few pixels.
pub(crate) const LEAST_ROOM: usize = 40;

pub(crate) struct Reader<'r> {
    /// The level last read, and the one after it if that was read too.
    pub sources: [Source<'r>; 2],
    /// Where samplers write.
    pub pixels: *mut Pixel,
    /// How many pixels that has: an even number.
    pub capacity: u32,
    /// The sampling's, or another face of the same cube.
    texture: &'r Texture<'r>,
    room: PhantomData<&'r mut [Pixel]>,
}

impl<'r> Reader<'r> {
    /// A block format takes most of the room for a patch, or for two if it may read `two_levels`.
    #[inline(always)]
    pub fn new<const ROOM: usize>(
        sampling: &'r Sampling<'r>,
        texture: &'r Texture<'r>,
        seams: Option<&'r dyn Seams>,
        room: &'r mut MaybeUninit<[Pixel; ROOM]>,
        two_levels: bool,
    ) -> Self {
        const { assert!(ROOM >= LEAST_ROOM && ROOM.is_multiple_of(2)) };
        let mut reader = Self {
            sources: [Source::new(sampling, seams), Source::new(sampling, seams)],
            pixels: room.as_mut_ptr().cast(),
            capacity: ROOM as u32,
            texture,
            room: PhantomData,
        };
        if let Some(patching) = sampling.samplers.patching {
            reader.capacity = (ROOM as u32 / 10 * 2).min(64);
            let blocks = ((ROOM as u32 - reader.capacity) * size_of::<Pixel>() as u32)
                >> patching.block_bytes_log;
            let second = if two_levels {
                (blocks * 3 / 8).clamp(LEAST_BLOCKS, MOST_BLOCKS)
            } else {
                0
            };
            let room = reader
                .pixels
                .wrapping_add(reader.capacity as usize)
                .cast::<u32>();
            let [first, next] = &mut reader.sources;
            (next.patch.room, next.patch.capacity) = (room, second);
            first.patch.room =
                room.wrapping_byte_add((second << patching.block_bytes_log) as usize);
            first.patch.capacity = (blocks - second).min(MOST_BLOCKS);
        }
        reader
    }

    /// Makes one of the sources a region of a level.
    #[inline(always)]
    pub fn select_region(
        &mut self,
        slot: usize,
        region: &Region,
        filter: Filter,
    ) -> &mut Source<'r> {
        let source = &mut self.sources[slot % 2];
        source.select(self.texture, region, filter);
        source
    }

    /// Makes one of the sources a whole level, unless it is that already.
    #[inline(always)]
    pub fn select(&mut self, slot: usize, level: u32, filter: Filter) -> &mut Source<'r> {
        let source = &mut self.sources[slot % 2];
        if u32::from(source.index) != level || source.filter != filter {
            source.select(self.texture, &Region::whole(level), filter);
        }
        source
    }
}

/// Reads the next pixels of a walk, with the contract of [`Source::read`].
#[inline(never)]
pub(crate) unsafe fn read_walk(
    source: &mut Source<'_>,
    sink: &Sink,
    walk: &mut dyn Walk,
    mut pixels: u32,
    mut out: *mut u8,
) {
    while pixels > 0 {
        let mut chords = Chords::new();
        let taken = walk.chords(pixels, &mut chords);
        // SAFETY: the contract is the caller's.
        unsafe { source.read_all(sink, &chords, out) };
        (pixels, out) = (
            pixels - taken,
            out.wrapping_add(taken as usize * sink.pixel_bytes),
        );
    }
}
