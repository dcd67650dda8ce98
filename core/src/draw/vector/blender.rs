//! The last stage: a plan's passes, coverage, and laying pixels on the target.

use core::ops::Range;
use core::slice;

use fearless_simd::prelude::*;

use super::compose::{dither_565, linear_over_565, over_bytes, srgb_over_565, straight};
use super::passes::{Pixels, premultiply, scaled, unpremultiply};
use super::stored::Codec;
use crate::draw::pixel::compose::thresholds;
use crate::draw::pixel::types::{FULL_ALPHA, WHOLE, Weighting};
use crate::draw::plan::Plan;
use crate::draw::raster::mask::Mask;
use crate::draw::raster::soft_edges::Coverage;
use crate::draw::target_format::TargetFormat;
use crate::rolled::{each, unrolled};
use crate::simd::texels::widen_565;
use crate::simd::{Words, counting, inlined, lanes, repeating, splat, vectorized};

/// What is left to paint of one row of the target.
pub(crate) struct Row<'r> {
    pub y: i32,
    pub columns: Range<i32>,
    /// Columns that need no coverage.
    pub solid: Range<i32>,
    pub coverage: &'r Coverage,
    pub mask: Option<&'r dyn Mask>,
    /// The first column's pixel, and the bytes from there to the next row's.
    pub out: *mut u8,
    pub stride: usize,
    /// Whether its pixels skip the plan's first pass.
    pub is_straight: bool,
}

impl Row<'_> {
    /// # Safety
    /// It has so many pixels of this format, which may be written and are not borrowed.
    #[inline(always)]
    pub(super) unsafe fn first_pixels<'o>(
        &self,
        count: usize,
        format: TargetFormat,
    ) -> &'o mut [u8] {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts_mut(self.out, count * format.pixel_bytes()) }
    }

    /// Drops its first pixels.
    #[inline(always)]
    pub(super) fn skip(&mut self, count: usize, format: TargetFormat) {
        self.out = self.out.wrapping_add(count * format.pixel_bytes());
        self.columns.start += count as i32;
    }

    /// Calls `visit` with the index and the coverage of each of its first pixels that is not solid.
    #[inline(always)]
    fn each_on_edge(&self, count: usize, mut visit: impl FnMut(usize, u32)) {
        let (start, end) = (self.columns.start, self.columns.start + count as i32);
        let before = start..self.solid.start.min(end).max(start);
        let after = self.solid.end.max(before.end)..end;
        for columns in [before, after] {
            for x in columns {
                let own = self.coverage.at(x, self.y);
                visit(
                    (x - start) as usize,
                    self.mask.map_or(own, |mask| mask.cover(x, self.y, own)),
                );
            }
        }
    }
}

/// Whether solid pixels are opaque, and the target has a byte for each channel.
#[inline(always)]
pub(super) fn hides_bytes(plan: &Plan<'_>) -> bool {
    plan.sampling.weighting == Weighting::Opaque
        && plan.opacity == WHOLE
        && plan.target.pixel_bytes() > 2
}

/// Lays pixels on `out`, which are the row's first.
#[inline(always)]
pub(super) fn blend<S: Simd>(
    simd: S,
    plan: &Plan<'_>,
    row: &Row<'_>,
    pixels: &mut [Pixels<S>],
    out: &mut [u8],
    count: usize,
) {
    if plan.has_passes() {
        run_passes(simd, plan, row.is_straight, pixels);
    }
    let is_solid =
        row.solid.start <= row.columns.start && row.columns.start + count as i32 <= row.solid.end;
    if !is_solid {
        cover(simd, plan, row, pixels, out, count);
    }
    let overwrites = plan.replaces || (is_solid && hides_bytes(plan));
    match plan.ink.srgb {
        Some(_) => lay::<S, true>(simd, plan, row, overwrites, pixels, out),
        None => lay::<S, false>(simd, plan, row, overwrites, pixels, out),
    }
}

#[inline(never)]
fn run_passes<S: Simd>(simd: S, plan: &Plan<'_>, is_straight: bool, pixels: &mut [Pixels<S>]) {
    vectorized!(simd, {
        // The first pass makes pixels straight if they replace others, and else premultiplied.
        let (converts, drops_alpha) = (
            plan.passes[0].is_some() && !is_straight,
            plan.passes[1].is_some(),
        );
        for pixels in pixels {
            if converts {
                *pixels = match plan.replaces || drops_alpha {
                    true => unpremultiply(simd, *pixels),
                    false => premultiply::<S>(*pixels),
                };
            }
            if drops_alpha {
                pixels[3] = splat(simd, FULL_ALPHA);
            }
            if let Some(factors) = &plan.factors {
                *pixels = each!(channel in [0, 1, 2, 3] => scaled::<S>(pixels[channel], splat(simd, factors[channel])));
            }
        }
    });
}

/// Scales the pixels on a soft edge, or mixes them with those that they replace.
#[inline(never)]
fn cover<S: Simd>(
    simd: S,
    plan: &Plan<'_>,
    row: &Row<'_>,
    pixels: &mut [Pixels<S>],
    out: &[u8],
    count: usize,
) {
    vectorized!(simd, {
        let replace = plan.blenders.replace.filter(|_| plan.replaces);
        row.each_on_edge(count, inlined!(|index: usize, coverage: u32| {
            let lane = index % lanes::<S>();
            let Some(pixels) = pixels.get_mut(index / lanes::<S>()).filter(|_| coverage != WHOLE) else {
                return;
            };
            let mut covered: [Words<S>; 4] = each!(channel in [0, 1, 2, 3] => scaled::<S>(pixels[channel], splat(simd, coverage)));
            if let (Some(replace), Some(&under)) = (replace, out.as_chunks().0.get(index)) {
                let mut pixel = each!(channel in [0, 1, 2, 3] => pixels[channel][lane]);
                (replace.cover)(&plan.ink, &mut pixel, under, replace.red, coverage);
                covered = each!(channel in [0, 1, 2, 3] => splat(simd, pixel[channel]));
            }
            // Whole vectors are stored, since loading one soon after a store to a lane stalls.
            let is_lane = counting(simd).simd_eq(lane as u32);
            unrolled!(channel in [0, 1, 2, 3], { pixels[channel] = is_lane.select(covered[channel], pixels[channel]) });
        }));
    });
}

#[inline(never)]
fn lay<S: Simd, const SRGB: bool>(
    simd: S,
    plan: &Plan<'_>,
    row: &Row<'_>,
    overwrites: bool,
    pixels: &[Pixels<S>],
    mut rest: &mut [u8],
) {
    vectorized!(simd, {
        let (codec, ink) = (Codec::new(simd, plan.target, row.stride), &{ plan.ink });
        if overwrites {
            for pixels in pixels {
                codec.store(
                    straight::<S, SRGB>(simd, ink, pixels),
                    codec.next(&mut rest),
                );
            }
            return;
        }
        let thresholds = thresholds(row.columns.start, row.y);
        let thresholds = repeating(
            simd,
            each!(lane in [0, 1, 2, 3] => thresholds >> (8 * lane) & 15),
        );
        for pixels in pixels {
            let out = codec.next(&mut rest);
            let is_clear = (pixels[0] | pixels[1] | pixels[2] | pixels[3]).simd_eq(0);
            if is_clear.all_true() {
                continue;
            }
            let under = codec.load(out);
            let laid = if codec.bytes == 2 && !plan.dithers {
                match SRGB {
                    true => srgb_over_565(simd, pixels, under),
                    false => linear_over_565(simd, ink, pixels, under),
                }
            } else {
                let rgba = if plan.dithers {
                    widen_565::<S>(under)
                } else {
                    under
                };
                let rgba = over_bytes::<S, SRGB>(simd, ink, pixels, rgba | codec.filled);
                if plan.dithers {
                    dither_565(simd, rgba, thresholds)
                } else {
                    rgba
                }
            };
            codec.store(is_clear.select(under, laid), out);
        }
    });
}
