//! The buffers that a case is laid out in, and the bytes that fill them.

use core::array::from_fn;

use texlet::{Error, Texture};
use texlet_conformance::{Content, Dice, Picture, Placement};

/// The size of the buffer that textures are made in.
pub const SOURCE_BYTES: usize = 512 * 1024;
/// The size of the buffer that pictures are drawn in.
pub const OUTPUT_BYTES: usize = 320 * 1024;

/// The buffers that a program works in. Firmware makes the memory on both sides of each fault.
pub struct Memory<'a> {
    /// For textures.
    pub source: &'a mut [u8],
    /// For pictures.
    pub output: &'a mut [u8],
}

/// What is still free of a buffer.
pub(crate) struct Free<'a>(pub &'a mut [u8]);

impl<'a> Free<'a> {
    /// Cuts `length` bytes off one end. The first cut from each end is the one beside a guard.
    pub fn take(&mut self, length: usize, placement: Placement) -> &'a mut [u8] {
        let taken = match placement {
            Placement::AtEnd => self.0.split_off_mut(self.0.len().saturating_sub(length)..),
            Placement::FromStart(gap) => self
                .0
                .split_off_mut(..gap)
                .and(self.0.split_off_mut(..length)),
        };
        let taken = taken.filter(|taken| taken.len() == length);
        taken.expect("every case fits the memory")
    }
}

/// A whole number of texels of any format, and of no common row.
const STOCK_BYTES: usize = 48 * 337;

/// Bytes of each kind, made once. Making each case's anew would take an emulated core longer than
/// drawing it does.
pub(crate) struct Stock([[u8; STOCK_BYTES]; Content::ALL.len()]);

impl Stock {
    pub fn new(seed: u8) -> Self {
        Self(from_fn(|kind| {
            let mut bytes = [0; STOCK_BYTES];
            Content::ALL[kind].fill(seed, &mut bytes);
            bytes
        }))
    }

    /// Copies bytes of a kind, from a place that `seed` picks.
    pub fn fill(&self, content: Content, seed: u8, bytes: &mut [u8]) {
        let stock = &self.0[content as usize];
        let first = &stock[48 * usize::from(seed)..];
        let (head, rest) = bytes.split_at_mut(first.len().min(bytes.len()));
        head.copy_from_slice(&first[..head.len()]);
        for part in rest.chunks_mut(STOCK_BYTES) {
            part.copy_from_slice(&stock[..part.len()]);
        }
    }

    /// Lays out a texture in `free`: as one payload, or with each part in a place of its own.
    pub fn texture<'a>(
        &self,
        picture: &Picture,
        dice: &mut Dice,
        free: &mut Free<'a>,
    ) -> Result<Texture<'a>, Error> {
        let (lengths, mut seed) = (picture.part_lengths()?, picture.seed);
        let mut filled = |length, placement| -> &'a [u8] {
            let bytes = free.take(length, placement);
            self.fill(picture.content, seed, bytes);
            seed = seed.wrapping_add(101);
            bytes
        };
        if picture.padding == 0 && !dice.one_in(4) {
            return picture.view_payload(filled(lengths.iter().sum(), picture.placement));
        }
        picture.view_parts(lengths.map(|length| filled(length, Placement::roll(dice))))
    }
}
