//! Passes of the coarse formula, by kernel where there is one and from gathered texels where not.

use super::formula::{COARSE_BITS, FINE_BITS, Tally, coarse_add, coarse_fade, unwiden_565};
use super::general::address::fractions;
use super::general::filter::texels;
use super::general::{BATCH, batch};
use super::reader::Reader;
use super::walk::Walk;
use crate::format::FormatId;
use crate::sampler::Filter;

/// What a pass does with each read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Lays it over the target's pixel by so much out of 256.
    Lay(u32),
    /// Adds it to a [`Tally`].
    Tally,
}

impl Pass {
    pub const WRITE: Self = Self::Lay(256);
}

impl Reader<'_> {
    /// Takes one read for each of the pixels, or tallies, in `out`.
    #[inline(never)]
    pub fn coarse_pass(&mut self, slot: usize, walk: &mut Walk, pass: Pass, mut out: &mut [u8]) {
        let (kernels, reading) = (&self.brush.kernels, self.reading(Filter::Linear));
        let (kernel, share, item_log) = match pass {
            Pass::WRITE => (kernels.bilinear, 256, 1),
            Pass::Lay(share) => (kernels.fade, share, 1),
            Pass::Tally => (kernels.tally, 0, size_of::<Tally>().ilog2()),
        };
        while !out.is_empty() {
            let (source, mut pixels) = (&self.sources[slot % 2], BATCH as u32);
            if let Some(kernel) = kernel {
                out = kernel.run(source, reading, walk, share, out);
                if out.is_empty() {
                    break;
                }
                pixels = walk.pixels_for_general_path(source, reading, pixels);
            }
            let Some(some) = out.split_off_mut(..out.len().min((pixels as usize) << item_log))
            else {
                break;
            };
            self.gather(slot, walk, reading, some.len() >> item_log);
            self.coarse_batch(pass, some);
        }
    }

    /// Applies a pass to the texels in the scratch.
    #[inline(never)]
    fn coarse_batch(&mut self, pass: Pass, mut out: &mut [u8]) {
        let target = self.brush.target.id();
        let (quads, mixes) = batch(self.scratch, BATCH);
        for (quad, mix) in quads.iter_mut().zip(mixes) {
            let Some(item) = out.split_off_mut(
                ..if pass == Pass::Tally {
                    size_of::<Tally>()
                } else {
                    2
                },
            ) else {
                break;
            };
            let (texels, [x, y]) = (texels(quad), fractions(mix));
            let row = |left: usize| unwiden_565(texels[left]) | unwiden_565(texels[left + 1]) << 16;
            let (rows, fractions) = (
                [row(0), row(2)],
                [
                    x >> (FINE_BITS - COARSE_BITS),
                    y >> (FINE_BITS - COARSE_BITS),
                ],
            );
            if let (Pass::Lay(share), Ok(pixel)) = (pass, <&mut [u8; 2]>::try_from(&mut *item)) {
                // A whole share gives the bits of `coarse_read`.
                update_565(target, pixel, |under| {
                    coarse_fade(rows, fractions, under, share)
                });
            } else if let Ok(tally) = <&mut [u8; size_of::<Tally>()]>::try_from(item) {
                *tally =
                    bytemuck::must_cast(coarse_add(bytemuck::must_cast(*tally), rows, fractions));
            }
        }
    }
}

/// Replaces a pixel of either RGB565 format with a function of it.
#[inline(always)]
pub(crate) fn update_565(format: FormatId, pixel: &mut [u8; 2], function: impl FnOnce(u32) -> u32) {
    let in_order = |value: u16| {
        if format == FormatId::Rgb565Be {
            value.swap_bytes()
        } else {
            value
        }
    };
    *pixel = in_order(function(in_order(u16::from_le_bytes(*pixel)).into()) as u16).to_le_bytes();
}
