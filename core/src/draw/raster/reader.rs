//! What reading a draw's texture needs from row to row: its levels, and room on the stack.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use super::patches::{LEAST_BLOCKS, Patch};
use super::reading::{Reading, Region};
use super::source::Source;
use crate::draw::pixel::types::Pixel;
use crate::draw::sample::patch::MOST_BLOCKS;
use crate::sampler::Filter;

/// The pixels of room that a second source takes: an even number.
const SOURCE_PIXELS: usize = size_of::<Source<'_>>().div_ceil(2 * size_of::<Pixel>()) * 2;
/// The least room, in pixels: enough for that and a few pixels.
pub(crate) const LEAST_ROOM: usize = SOURCE_PIXELS + 4;

/// Stack that a draw may use as it likes: an even number of pixels, aligned for pointers, and at least [`LEAST_ROOM`].
pub(crate) type Room = [MaybeUninit<Pixel>];

#[repr(C)]
pub(crate) struct Reader<'r> {
    /// Where samplers write.
    pub pixels: *mut Pixel,
    /// How many pixels that has: an even number.
    pub capacity: u32,
    /// How many blocks the rest of the room holds, and how many of those only the second level has.
    blocks: [u16; 2],
    /// The level and the filter of each source, once it has been selected.
    selected: [u16; 2],
    reading: &'r Reading<'r>,
    /// The level after the first, if that may be read too. It lies in the room.
    second: *mut MaybeUninit<Source<'r>>,
    /// The level last read.
    first: MaybeUninit<Source<'r>>,
}

impl<'r> Reader<'r> {
    /// A block format takes most of the room for patches. If each level cannot have one, none
    /// does.
    #[inline(always)]
    pub fn new(reading: &'r Reading<'r>, room: &'r mut Room, levels: usize) -> Self {
        let (taken, start) = ((levels - 1) * SOURCE_PIXELS, room.as_mut_ptr());
        let (mut capacity, mut blocks) = ((room.len() - taken) as u32, [0; 2]);
        if let Some(patching) = reading.sampling.samplers.patching {
            // Each bufferful has a cost of its own, so a lone level leaves eight pixels if it can.
            let least = if levels == 1 && capacity >= 24 { 10 } else { 6 };
            let kept = ((capacity * (2 + levels as u32 * 2) / 16).clamp(least, 66) - 2) & !1;
            let count = ((capacity - kept) * size_of::<Pixel>() as u32) >> patching.block_bytes_log;
            let second = if levels > 1 {
                (count * 3 / 8).max(LEAST_BLOCKS)
            } else {
                0
            };
            if count >= levels as u32 * LEAST_BLOCKS {
                (capacity, blocks) = (kept, [count as u16, second as u16]);
            }
        }
        Self {
            pixels: start.wrapping_add(taken).cast(),
            capacity,
            blocks,
            selected: [u16::MAX; 2],
            reading,
            second: start.cast(),
            first: MaybeUninit::uninit(),
        }
    }

    /// Makes one of the sources a region of a level.
    #[inline(never)]
    pub fn select_region(
        &mut self,
        slot: usize,
        region: &Region,
        filter: Filter,
    ) -> &mut Source<'r> {
        let [all, second] = [u32::from(self.blocks[0]), u32::from(self.blocks[1])];
        let (before, capacity) = if slot == 0 {
            (second, all - second)
        } else {
            (0, second)
        };
        let block_bytes_log = self
            .reading
            .sampling
            .samplers
            .patching
            .map_or(0, |patching| patching.block_bytes_log);
        let room = self
            .pixels
            .wrapping_add(self.capacity as usize)
            .cast::<u32>();
        let patch = Patch {
            room: room.wrapping_byte_add((before << block_bytes_log) as usize),
            capacity: capacity.min(MOST_BLOCKS) as u16,
            down: [0; 2],
            rows: 0,
        };
        self.selected[slot % 2] = key(region.stored_level.into(), filter);
        let reading = self.reading;
        Source::init(self.slot(slot), reading, region, filter, patch);
        // SAFETY: it has just been written.
        unsafe { self.source(slot) }
    }

    /// Gives most of the room to copies of the first source's level, if it is small and repeats.
    ///
    /// # Safety
    /// That source has been selected, and stays so.
    #[inline(never)]
    pub unsafe fn repeat_small_level(&mut self) {
        let kept = (self.capacity * 5 / 16) & !1;
        let (room, bytes) = (
            self.pixels.wrapping_add(kept as usize),
            (self.capacity - kept) * size_of::<Pixel>() as u32,
        );
        // SAFETY: the caller's promise, and no pixel is written past those that are kept.
        if unsafe { self.source(0).repeat_in(room.cast(), bytes) } {
            self.capacity = kept;
        }
    }

    /// Makes one of the sources a whole level, and says whether it was not that already.
    #[inline(always)]
    pub fn select(&mut self, slot: usize, level: u32, filter: Filter) -> bool {
        let is_new = self.selected[slot % 2] != key(level, filter);
        if is_new {
            self.select_region(slot, &Region::whole(level), filter);
        }
        is_new
    }

    /// # Safety
    /// It has been selected.
    #[inline(always)]
    pub unsafe fn source(&mut self, slot: usize) -> &mut Source<'r> {
        // SAFETY: the caller's promise.
        unsafe { self.slot(slot).assume_init_mut() }
    }

    #[inline(always)]
    fn slot(&mut self, slot: usize) -> &mut MaybeUninit<Source<'r>> {
        match slot {
            0 => &mut self.first,
            // SAFETY: only a reader that was made for two levels is asked for a second. That part
            // of the room has no other use, and a room is aligned for it.
            _ => unsafe { &mut *self.second },
        }
    }
}

#[inline(always)]
fn key(level: u32, filter: Filter) -> u16 {
    (2 * level + filter as u32) as u16
}
