//! Sums of texels down the side of a box. A column lies along the screen's y, however the texture is
//! turned.

use core::ops::Range;
use core::slice;

use crate::draw::pixel::space::{Either, Space};
use crate::draw::pixel::types::{Pixel, Weighting};
use crate::draw::plan::Plan;
use crate::draw::raster::boxes::{Boxes, Side, WEIGHT_LOG};
use crate::draw::sample::layout::{NEEDS_ALIGNMENT, load_halfword};
use crate::format::FormatId;
use crate::level::Level;
use crate::rolled::{each, keep_rolled, opaque, unrolled};
use crate::sampler::Filter;

/// Sums so many columns from one on. The caller promises that they and the side lie in the level, and
/// that the output has room for one more.
type Sum = unsafe fn(&Columns<'_>, &Side, u32, u32, *mut Pixel);

pub(super) struct Columns<'c> {
    pub sum: Sum,
    level: &'c Level<'c>,
    srgb: Either,
    pub weighting: Weighting,
    is_turned: bool,
    /// The bits that each sum drops, so that a pixel's sum of them is under 2^31.
    pub shift: u32,
    /// What a white texel gives to a sum: in red and blue, and in green.
    pub white: [u32; 2],
}

impl<'c> Columns<'c> {
    /// The formula depends on the draw alone. Only its loads depend on the address.
    #[inline(always)]
    pub fn new(plan: &'c Plan<'c>, boxes: &Boxes) -> Self {
        let (sampling, [across, down]) = (&plan.sampling, &boxes.axes);
        let level = sampling.texture.base();
        let (id, storage) = (sampling.texture.format().id(), &level.storage);
        let is_565 = matches!(id, FormatId::Rgb565 | FormatId::Rgb565Be);
        let is_coarse = is_565
            && sampling.srgb.is_none()
            && plan.target.pixel_bytes() == 2
            && !(plan.dithers || boxes.is_turned)
            && u32::from(across.total_log.max(down.total_log)) <= WEIGHT_LOG
            && level.width > 1;
        let by_bytes =
            NEEDS_ALIGNMENT && (storage.pixels.as_ptr().addr() | storage.stride) % 2 == 1;
        macro_rules! loading {
            ($sum:ident) => {
                match (id == FormatId::Rgb565Be, by_bytes) {
                    (false, false) => $sum::<false, false>,
                    (true, false) => $sum::<true, false>,
                    (false, true) => $sum::<false, NEEDS_ALIGNMENT>,
                    (true, true) => $sum::<true, NEEDS_ALIGNMENT>,
                }
            };
        }
        let (sum, white): (Sum, [u32; 2]) = match (is_coarse, is_565) {
            (true, _) => (loading!(in_pairs), [31, 63]),
            (_, true) if sampling.srgb.is_none() => (loading!(of_fields), [255; 2]),
            (_, true) => (loading!(of_fields), [255 * 255; 2]),
            _ => (decoded, [255 * 255; 2]),
        };
        Self {
            sum,
            level,
            srgb: sampling.srgb,
            weighting: sampling.weighting,
            is_turned: boxes.is_turned,
            shift: if is_coarse {
                0
            } else {
                (u32::from(across.total_log + down.total_log) + if white[1] > 255 { 16 } else { 8 })
                    .saturating_sub(31)
            },
            white,
        }
    }
}

/// An RGB565 value as it is stored. The caller promises that it is there, and aligned unless it is
/// loaded `BY_BYTES`.
#[inline(always)]
unsafe fn load<const BY_BYTES: bool>(texel: *const u8) -> u16 {
    // SAFETY: the caller's promise.
    unsafe {
        match BY_BYTES {
            true => u16::from_le(texel.cast::<u16>().read_unaligned()),
            false => load_halfword(texel),
        }
    }
}

/// The weighted sum of three channels down a side, whose texels lie `down` bytes apart.
#[inline(always)]
fn down_side(
    side: &Side,
    mut texel: *const u8,
    down: usize,
    channels: impl Fn(*const u8) -> [u32; 3],
) -> [u32; 3] {
    // The side is loaded anew for each column, since the loop has no registers to keep it in.
    let side = opaque(side);
    let (first, last) = (
        channels(texel),
        texel.wrapping_add(side.more as usize * down),
    );
    let mut sums = each!(channel in [0, 1, 2] => first[channel] * side.weights[0]);
    if texel == last {
        return sums;
    }
    let values = channels(last);
    unrolled!(channel in [0, 1, 2], { sums[channel] += values[channel] * side.weights[2] });
    let weight = side.weights[1];
    texel = texel.wrapping_add(down);
    while texel != last {
        keep_rolled();
        let values = channels(texel);
        unrolled!(channel in [0, 1, 2], { sums[channel] += values[channel] * weight });
        texel = texel.wrapping_add(down);
    }
    sums
}

/// From `Linear` RGB565 to the same. Two columns share each word, and no field is widened.
unsafe fn in_pairs<const BIG_ENDIAN: bool, const BY_BYTES: bool>(
    columns: &Columns<'_>,
    side: &Side,
    first: u32,
    count: u32,
    out: *mut Pixel,
) {
    let storage = &columns.level.storage;
    let top = storage
        .pixels
        .as_ptr()
        .wrapping_add(side.first as usize * storage.stride + 2 * first as usize);
    // The level's last column has no neighbour after it, so it is paired with the one before.
    let is_cut = count % 2 == 1 && first + count == columns.level.width;
    let whole = count as usize - usize::from(is_cut);
    // SAFETY: the caller's promises, and the level has two columns.
    unsafe {
        if is_cut {
            let last = out.add(whole);
            sum_pairs::<BIG_ENDIAN, BY_BYTES>(
                side,
                top.add(2 * whole).sub(2),
                storage.stride,
                last..last.add(1),
            );
            unrolled!(channel in [0, 1, 2], { (*last)[channel] = (*last.add(1))[channel] });
        }
        sum_pairs::<BIG_ENDIAN, BY_BYTES>(side, top, storage.stride, out..out.add(whole));
    }
}

/// The caller promises that every pair is there, and has room.
#[inline(never)]
unsafe fn sum_pairs<const BIG_ENDIAN: bool, const BY_BYTES: bool>(
    side: &Side,
    mut top: *const u8,
    stride: usize,
    sums: Range<*mut Pixel>,
) {
    #[cfg(arm_dsp)]
    if side.more > 0 && !sums.is_empty() {
        // SAFETY: the contract is the caller's.
        return unsafe { super::dsp::sum_pairs::<BIG_ENDIAN>(side, top, stride, sums) };
    }
    let mut out = sums.start;
    while out < sums.end {
        let both = down_side(
            side,
            top,
            stride,
            #[inline(always)]
            |pair| {
                // SAFETY: the caller's promise.
                let both = unsafe {
                    match NEEDS_ALIGNMENT {
                        true => {
                            u32::from(load::<BY_BYTES>(pair))
                                | u32::from(load::<BY_BYTES>(pair.add(2))) << 16
                        }
                        false => u32::from_le(pair.cast::<u32>().read_unaligned()),
                    }
                };
                let both = if BIG_ENDIAN {
                    both.swap_bytes().rotate_left(16)
                } else {
                    both
                };
                [
                    both >> 11 & 0x1f_001f,
                    both >> 5 & 0x3f_003f,
                    both & 0x1f_001f,
                ]
            },
        );
        // SAFETY: the caller's promise.
        unsafe {
            unrolled!(channel in [0, 1, 2], {
                (&raw mut (*out)[channel]).write(both[channel] & 0xffff);
                (&raw mut (*out.add(1))[channel]).write(both[channel] >> 16);
            });
        }
        (top, out) = (top.wrapping_add(4), out.wrapping_add(2));
    }
}

/// From any other opaque RGB565.
unsafe fn of_fields<const BIG_ENDIAN: bool, const BY_BYTES: bool>(
    columns: &Columns<'_>,
    side: &Side,
    first: u32,
    count: u32,
    out: *mut Pixel,
) {
    let (storage, srgb) = (&columns.level.storage, columns.srgb);
    let [across, down] = if columns.is_turned {
        [storage.stride, 2]
    } else {
        [2, storage.stride]
    };
    let mut top = storage
        .pixels
        .as_ptr()
        .wrapping_add(first as usize * across + side.first as usize * down);
    for index in 0..count as usize {
        let sums = down_side(
            side,
            top,
            down,
            #[inline(always)]
            |texel| {
                // SAFETY: the caller's promise.
                let value = unsafe { load::<BY_BYTES>(texel) };
                let value = if BIG_ENDIAN {
                    value.swap_bytes()
                } else {
                    value
                };
                each!(channel in [0, 1, 2] => srgb.field_light(value, channel))
            },
        );
        // SAFETY: the caller's promise.
        unsafe {
            unrolled!(channel in [0, 1, 2], { (&raw mut (*out.add(index))[channel]).write(sums[channel] >> columns.shift) });
        }
        top = top.wrapping_add(across);
    }
}

/// From any format, two columns and two rows at a time. Alpha is out of 255 · 256.
unsafe fn decoded(columns: &Columns<'_>, side: &Side, first: u32, count: u32, out: *mut Pixel) {
    const QUADS: usize = 3;
    let (srgb, weighting) = (columns.srgb, columns.weighting);
    let scale = if srgb.is_some() { 1 } else { 255 };
    // SAFETY: the caller's promise, and each is written before it is read.
    let sums = unsafe {
        for index in 0..count.next_multiple_of(2) as usize {
            keep_rolled();
            out.add(index).write([0; 4]);
        }
        slice::from_raw_parts_mut(out.cast::<[Pixel; 2]>(), count.div_ceil(2) as usize)
    };
    let add = |sum: &mut Pixel, texel: u32, weight: u32| {
        let alpha = if weighting == Weighting::Opaque {
            255
        } else {
            texel >> 24
        };
        let by = if weighting == Weighting::ByAlpha {
            alpha
        } else {
            255
        };
        sum[3] += (alpha << 8) * weight;
        if by == 255 {
            unrolled!(channel in [0, 1, 2], { sum[channel] += srgb.light(texel >> (8 * channel) & 255) * (scale * weight) });
        } else if by != 0 {
            unrolled!(channel in [0, 1, 2], {
                sum[channel] += ((srgb.light(texel >> (8 * channel) & 255) * (scale * by * 257) + (1 << 15)) >> 16) * weight;
            });
        }
    };
    let (mut x, last) = (first, first + count - 1);
    for pairs in sums.chunks_mut(QUADS) {
        let mut row = 0;
        while row <= side.more {
            let (upper, lower) = (side.first + row, side.first + side.more.min(row + 1));
            let weights = [
                side.weight(row),
                if lower > upper {
                    side.weight(row + 1)
                } else {
                    0
                },
            ];
            let mut quads = [[1; 4]; QUADS];
            let quads = quads.get_mut(..pairs.len()).unwrap_or_default();
            for (quad, left) in quads.iter_mut().zip((x..).step_by(2)) {
                let right = last.min(left + 1);
                *quad = if columns.is_turned {
                    [upper, lower, left, right]
                } else {
                    [left, right, upper, lower]
                };
            }
            columns.level.gather(quads, Filter::Linear);
            for (pair, quad) in pairs.iter_mut().zip(quads) {
                if columns.is_turned {
                    quad.swap(1, 2);
                }
                for corner in 0..4 {
                    keep_rolled();
                    add(&mut pair[corner % 2], quad[corner], weights[corner / 2]);
                }
            }
            row += 2;
        }
        for channel in pairs.as_flattened_mut().as_flattened_mut() {
            keep_rolled();
            *channel >>= columns.shift;
        }
        x += 2 * QUADS as u32;
    }
}
