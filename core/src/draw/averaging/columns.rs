//! Sums of texels down the side of a box. A column lies along the screen's y, however the texture is
//! turned.

use core::ops::Range;
use core::slice;

#[cfg(arm_dsp)]
use super::dsp::{SumDown, sum_down};
use crate::draw::pixel::passes::byte_factor;
use crate::draw::pixel::space::{Either, Linear, Space, Srgb};
use crate::draw::pixel::types::{Pixel, Weighting};
use crate::draw::plan::Plan;
use crate::draw::raster::boxes::{Boxes, Side, WEIGHT_LOG};
use crate::draw::sample::layout::{NEEDS_ALIGNMENT, in_order, load_halfword};
use crate::format::FormatId;
use crate::format::texel::split_bytes;
use crate::level::Level;
use crate::rolled::{each, keep_rolled, opaque, unrolled};
use crate::sampler::Filter;

/// Sums so many columns from one on. The caller promises that they and the side lie in the level, and
/// that the output has room for one more.
type Sum = unsafe fn(&Columns<'_>, &Side, u32, u32, *mut Pixel);

pub(super) struct Columns<'c> {
    pub sum: Sum,
    /// For the formula that [`in_pairs`] has.
    #[cfg(arm_dsp)]
    pub packed: Option<SumDown>,
    pub level: &'c Level<'c>,
    srgb: Either,
    pub weighting: Weighting,
    is_turned: bool,
    /// The bytes of a texel and the places of red, green and blue in it, if each has a byte.
    offsets: [u8; 4],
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
        let offsets = match id {
            FormatId::L8 => [1, 0, 0, 0],
            FormatId::Rgb8 => [3, 0, 1, 2],
            FormatId::Bgr8 => [3, 2, 1, 0],
            FormatId::Rgba8 => [4, 0, 1, 2],
            FormatId::Bgra8 | FormatId::Bgrx8 => [4, 2, 1, 0],
            _ => [0; 4],
        };
        let (is_opaque, is_srgb) = (
            sampling.weighting == Weighting::Opaque,
            sampling.srgb.is_some(),
        );
        let (sum, white): (Sum, [u32; 2]) = match (is_coarse, is_565) {
            (true, _) => (loading!(in_pairs), [31, 63]),
            (_, true) if !is_srgb => (loading!(of_fields), [255; 2]),
            (_, true) => (loading!(of_fields), [255 * 255; 2]),
            _ if offsets[0] == 0 => (decoded, [255 * 255; 2]),
            _ if is_opaque && is_srgb => (of_bytes::<Srgb>, [255 * 255; 2]),
            _ if is_opaque => (of_bytes::<Linear>, [255; 2]),
            _ if is_srgb => (of_words::<Srgb>, [255 * 255; 2]),
            _ => (of_words::<Linear>, [255 * 255; 2]),
        };
        Self {
            sum,
            #[cfg(arm_dsp)]
            packed: is_coarse.then_some(match id {
                FormatId::Rgb565Be => sum_down::<true>,
                _ => sum_down::<false>,
            }),
            level,
            srgb: sampling.srgb,
            weighting: sampling.weighting,
            is_turned: boxes.is_turned,
            offsets,
            shift: if is_coarse {
                0
            } else {
                (u32::from(across.total_log + down.total_log) + if white[1] > 255 { 16 } else { 8 })
                    .saturating_sub(31)
            },
            white,
        }
    }

    /// Sums `count` columns from the `first`, given the channels of a texel of so many bytes.
    ///
    /// # Safety
    /// The output has room.
    #[inline(always)]
    unsafe fn each<const N: usize>(
        &self,
        side: &Side,
        [first, count]: [u32; 2],
        bytes: usize,
        out: *mut Pixel,
        channels: impl Copy + Fn(*const u8) -> [u32; N],
    ) {
        let storage = &self.level.storage;
        let [across, down] = if self.is_turned {
            [storage.stride, bytes]
        } else {
            [bytes, storage.stride]
        };
        let mut top = storage
            .pixels
            .as_ptr()
            .wrapping_add(first as usize * across + side.first as usize * down);
        for index in 0..count as usize {
            let sums = down_side(side, top, down, channels);
            unrolled!(channel in [0, 1, 2, 3], {
                if let Some(sum) = sums.get(channel) {
                    // SAFETY: the caller's promise.
                    unsafe { (&raw mut (*out.add(index))[channel]).write(sum >> self.shift) };
                }
            });
            top = top.wrapping_add(across);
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

/// The weighted sum of some channels down a side, whose texels lie `down` bytes apart.
#[inline(always)]
fn down_side<const N: usize>(
    side: &Side,
    mut texel: *const u8,
    down: usize,
    channels: impl Fn(*const u8) -> [u32; N],
) -> [u32; N] {
    // The side is loaded anew for each column, since the loop has no registers to keep it in.
    let side = opaque(side);
    let (first, last) = (
        channels(texel),
        texel.wrapping_add(side.more as usize * down),
    );
    let mut sums = [0; N];
    add(&mut sums, first, side.weights[0]);
    if texel != last {
        add(&mut sums, channels(last), side.weights[2]);
        let weight = side.weights[1];
        texel = texel.wrapping_add(down);
        while texel != last {
            keep_rolled();
            add(&mut sums, channels(texel), weight);
            texel = texel.wrapping_add(down);
        }
    }
    sums
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [u32; N], values: [u32; N], weight: u32) {
    unrolled!(channel in [0, 1, 2, 3], {
        if let (Some(sum), Some(value)) = (sums.get_mut(channel), values.get(channel)) {
            *sum += value * weight;
        }
    });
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
    #[cfg(thumb1)]
    if side.more > 0 && !sums.is_empty() && !BY_BYTES {
        // SAFETY: the contract is the caller's.
        return unsafe { super::thumb1::sum_pairs::<BIG_ENDIAN>(side, top, stride, sums) };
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
    // SAFETY: the caller's promises.
    unsafe {
        columns.each(
            side,
            [first, count],
            2,
            out,
            #[inline(always)]
            |texel| {
                let value = in_order(load::<BY_BYTES>(texel), BIG_ENDIAN);
                each!(channel in [0, 1, 2] => columns.srgb.field_light(value, channel))
            },
        );
    }
}

/// From a format with a byte to each channel, whose alpha is not used.
unsafe fn of_bytes<S: Space>(
    columns: &Columns<'_>,
    side: &Side,
    first: u32,
    count: u32,
    out: *mut Pixel,
) {
    let [bytes, red, green, blue] =
        each!(index in [0, 1, 2, 3] => usize::from(columns.offsets[index]));
    // SAFETY: the caller's promises. The offsets lie within a texel, and the space is the tables'.
    unsafe {
        let space = S::with(columns.srgb);
        columns.each(side, [first, count], bytes, out, #[inline(always)] |texel| {
            each!(channel in [0, 1, 2] => space.light((*texel.add([red, green, blue][channel])).into()))
        });
    }
}

/// From four bytes, of which the last is alpha.
unsafe fn of_words<S: Space>(
    columns: &Columns<'_>,
    side: &Side,
    first: u32,
    count: u32,
    out: *mut Pixel,
) {
    let (red, weighting) = (usize::from(columns.offsets[1]), columns.weighting);
    // SAFETY: as above.
    unsafe {
        let space = S::with(columns.srgb);
        columns.each(side, [first, count], 4, out, #[inline(always)] |texel| {
            let [red, green, blue, alpha] = each!(channel in [0, 1, 2, 3] => u32::from(*texel.add([red, 1, 2 - red, 3][channel])));
            weighted(space, [red, green, blue], alpha, weighting)
        });
    }
}

/// A texel's lights out of 255², and its alpha out of 255 · 256.
#[inline(always)]
fn weighted(space: impl Space, color: [u32; 3], alpha: u32, weighting: Weighting) -> [u32; 4] {
    let by = if weighting == Weighting::ByAlpha {
        alpha
    } else {
        255
    };
    let [red, green, blue] = each!(channel in [0, 1, 2] => match space.tables() {
        Some(srgb) => (srgb.light(color[channel]) * byte_factor(by) + (1 << 15)) >> 16,
        None => color[channel] * by,
    });
    [red, green, blue, alpha << 8]
}

/// From any format, two columns and two rows at a time.
unsafe fn decoded(columns: &Columns<'_>, side: &Side, first: u32, count: u32, out: *mut Pixel) {
    const QUADS: usize = 3;
    let (srgb, weighting) = (columns.srgb, columns.weighting);
    // SAFETY: the caller's promise, and each is written before it is read.
    let sums = unsafe {
        for index in 0..count.next_multiple_of(2) as usize {
            keep_rolled();
            out.add(index).write([0; 4]);
        }
        slice::from_raw_parts_mut(out.cast::<[Pixel; 2]>(), count.div_ceil(2) as usize)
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
                    let texel = quad[corner];
                    add(
                        &mut pair[corner % 2],
                        weighted(srgb, split_bytes(texel), texel >> 24, weighting),
                        weights[corner / 2],
                    );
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
