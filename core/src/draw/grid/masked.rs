//! Fused loops from the formats with a plane of alphas, RGB565A8 and A8, into RGB565. Most of an
//! icon is clear or opaque, which four alphas show at once.

use core::ops::Range;

use super::faded;
#[cfg(arm_dsp)]
use super::masked_dsp::linear_white_over;
#[cfg(any(arm_dsp, thumb1))]
use super::masked_thumb::in_fours;
#[cfg(thumb1)]
use super::masked_thumb1::linear_white_over;
use super::types::{Blit, Laying};
use crate::draw::pixel::compose::{linear_565, srgb_over_565};
use crate::draw::pixel::filter::{Fields, coarse_lone, nearest};
use crate::draw::pixel::passes::scaled;
use crate::draw::pixel::space::{Either, Linear, Space};
use crate::draw::pixel::types::{FULL_ALPHA, FULL_COLOR, Pixel, Weighting};
use crate::draw::sample::layout::{NEEDS_ALIGNMENT, in_order, load_halfword, store_halfword};
use crate::rolled::{each, keep_rolled, unrolled};

/// Lays a texel that is not clear, given its alpha and the address of any colour, over a pixel of
/// the target. The caller promises that both are there.
type Over = unsafe extern "C" fn(&Laying<'_>, u32, *const u8, *mut u8);

#[inline(always)]
unsafe fn lay(
    space: impl Space,
    laying: &Laying<'_>,
    is_big_endian: bool,
    mut pixel: Pixel,
    out: *mut u8,
) {
    // SAFETY: the caller promises that the target's pixel is there.
    unsafe {
        let under = in_order(load_halfword(out), is_big_endian);
        let value = match space.tables() {
            Some(srgb) => {
                if let Some(factors) = laying.factors {
                    pixel =
                        each!(channel in [0, 1, 2, 3] => scaled(pixel[channel], factors[channel]));
                }
                srgb_over_565(srgb, &pixel, || under)
            }
            None => linear_565::<false>(&laying.ink, &pixel, || under),
        };
        store_halfword(out, in_order(value, is_big_endian));
    }
}

#[cfg_attr(
    shared_sections,
    unsafe(link_section = ".text.texlet_draw_kernels.RGB565A8_blit")
)]
unsafe extern "C" fn coarse_over<const BIG_ENDIAN: bool>(
    laying: &Laying<'_>,
    alpha: u32,
    color: *const u8,
    out: *mut u8,
) {
    // SAFETY: the contract is the caller's.
    unsafe {
        lay(
            Linear,
            laying,
            BIG_ENDIAN,
            coarse_lone(load_halfword(color), alpha & 255),
            out,
        )
    };
}

#[cfg_attr(
    shared_sections,
    unsafe(link_section = ".text.texlet_draw_kernels.RGB565A8_blit")
)]
unsafe extern "C" fn fine_over(laying: &Laying<'_>, alpha: u32, color: *const u8, out: *mut u8) {
    let ink = &laying.ink;
    // SAFETY: the contract is the caller's.
    unsafe {
        let texel = Fields::<true> {
            value: load_halfword(color),
            alpha: alpha as u8,
        };
        lay(
            ink.srgb,
            laying,
            ink.is_big_endian,
            nearest(ink.srgb, texel, Weighting::ByAlpha),
            out,
        );
    }
}

#[inline(always)]
fn white(alpha: u32) -> Pixel {
    let color = (alpha & 255) * (FULL_COLOR / 255);
    [color, color, color, (alpha & 255) * (FULL_ALPHA / 255)]
}

#[cfg_attr(
    shared_sections,
    unsafe(link_section = ".text.texlet_draw_kernels.A8_blit")
)]
#[cfg(not(any(arm_dsp, thumb1)))]
unsafe extern "C" fn linear_white_over<const BIG_ENDIAN: bool>(
    laying: &Laying<'_>,
    alpha: u32,
    _: *const u8,
    out: *mut u8,
) {
    // SAFETY: the contract is the caller's.
    unsafe { lay(Linear, laying, BIG_ENDIAN, white(alpha), out) };
}

#[cfg_attr(
    shared_sections,
    unsafe(link_section = ".text.texlet_draw_kernels.A8_blit")
)]
unsafe extern "C" fn srgb_white_over(laying: &Laying<'_>, alpha: u32, _: *const u8, out: *mut u8) {
    // SAFETY: the contract is the caller's, and this is chosen only for ink that has the tables.
    unsafe {
        let srgb: Either = Some(laying.ink.srgb.unwrap_unchecked());
        lay(srgb, laying, laying.ink.is_big_endian, white(alpha), out);
    }
}

#[cfg(not(any(arm_dsp, thumb1)))]
macro_rules! linear_white_over {
    ($is_big_endian:literal) => {
        linear_white_over::<$is_big_endian>
    };
}

/// What becomes of the texels of a row. Assembly relies on the order of the first four fields.
#[repr(C)]
struct Rule<'r> {
    laying: &'r Laying<'r>,
    over: Over,
    /// The bytes of the pixels that are taken in fours.
    fours_bytes: usize,
    /// What an opaque texel of a mask stores, in both halves.
    solid: u32,
    /// The alpha of a texel that hides the target: 255, or more if none does.
    opaque: u32,
    /// From a pixel's alpha to the next one's, and the same for colour.
    steps: [isize; 2],
}

/// Lays down fours of pixels, at least one, whose texels lie side by side.
/// It is given their alphas, aligned for words if need be, any colours, and the output.
type InFours = unsafe extern "C" fn(&Rule<'_>, *const u8, *const u8, *mut u8);

#[cfg(not(any(arm_dsp, thumb1)))]
macro_rules! in_fours {
    ($name:literal, $is_mask:literal, $swaps:literal) => {
        portable_fours::<$is_mask, $swaps>
    };
}

#[cfg(not(any(arm_dsp, thumb1)))]
unsafe extern "C" fn portable_fours<const MASK: bool, const SWAPS: bool>(
    rule: &Rule<'_>,
    alphas: *const u8,
    colors: *const u8,
    out: *mut u8,
) {
    for first in 0..rule.fours_bytes / 8 {
        keep_rolled();
        // SAFETY: the contract is the caller's.
        unsafe {
            let (alphas, colors, out) = (
                alphas.add(4 * first),
                colors.wrapping_add(8 * first),
                out.add(8 * first),
            );
            match alphas.cast::<[u8; 4]>().read() {
                [0, 0, 0, 0] => {}
                [255, 255, 255, 255] => {
                    unrolled!(at in [0, 2, 4, 6], {
                        store_halfword(out.add(at), rule.stored::<MASK>(colors.wrapping_add(at), SWAPS));
                    });
                }
                _ => rule.singly::<MASK>(alphas, colors, [out, out.add(8)]),
            }
        }
    }
}

/// The [`InFours`] for a draw in which no texel hides the target.
unsafe extern "C" fn faded_fours<const MASK: bool>(
    rule: &Rule<'_>,
    alphas: *const u8,
    colors: *const u8,
    out: *mut u8,
) {
    let (count, mut done) = (rule.fours_bytes / 2, 0);
    // SAFETY: the contract is the caller's.
    unsafe {
        let four = |at: usize| match NEEDS_ALIGNMENT {
            true => alphas.add(at).cast::<u32>().read(),
            false => alphas.add(at).cast::<u32>().read_unaligned(),
        };
        while done != count {
            let (first, kind) = (done, four(done));
            done += 4;
            if kind == 0 {
                continue;
            }
            let (colors, start) = (colors.wrapping_add(2 * first), out.add(2 * first));
            if !MASK && kind == u32::MAX && rule.laying.is_coarse {
                while done != count && four(done) == u32::MAX {
                    keep_rolled();
                    done += 4;
                }
                faded::run(
                    &rule.laying.ink,
                    colors,
                    2,
                    [start, out.add(2 * done)],
                    false,
                );
                continue;
            }
            unrolled!(at in [0, 1, 2, 3], {
                let alpha = alphas.add(first + at).read();
                if alpha != 0 {
                    (rule.over)(rule.laying, alpha.into(), colors.wrapping_add(2 * at), start.add(2 * at));
                }
            });
        }
    }
}

impl Rule<'_> {
    /// What an opaque texel stores. The caller promises that any colour is there.
    #[inline(always)]
    unsafe fn stored<const MASK: bool>(&self, color: *const u8, swaps: bool) -> u16 {
        match MASK {
            true => self.solid as u16,
            // SAFETY: the caller's promise.
            false => in_order(unsafe { load_halfword(color) }, swaps),
        }
    }

    /// Lays pixels down one at a time, up to `end`. The caller promises that they are there.
    #[inline(never)]
    unsafe fn singly<const MASK: bool>(
        &self,
        mut alphas: *const u8,
        mut colors: *const u8,
        [mut out, end]: [*mut u8; 2],
    ) {
        let ([alpha_step, color_step], swaps) = (self.steps, self.laying.ink.is_big_endian);
        while out != end {
            keep_rolled();
            // SAFETY: the caller's promise.
            unsafe {
                let alpha = u32::from(alphas.read());
                if alpha == self.opaque {
                    store_halfword(out, self.stored::<MASK>(colors, swaps));
                } else if !MASK && alpha == 255 && self.laying.is_coarse {
                    // Opaque texels mostly lie together, and are faded in one loop.
                    let (first, start) = (colors, out);
                    while out.add(2) != end && alphas.offset(alpha_step).read() == 255 {
                        keep_rolled();
                        (alphas, out) = (alphas.offset(alpha_step), out.add(2));
                        colors = colors.offset(color_step);
                    }
                    faded::run(
                        &self.laying.ink,
                        first,
                        color_step,
                        [start, out.add(2)],
                        false,
                    );
                } else if alpha != 0 {
                    (self.over)(self.laying, alpha, colors, out);
                }
            }
            (alphas, out) = (alphas.wrapping_offset(alpha_step), out.wrapping_add(2));
            if !MASK {
                colors = colors.wrapping_offset(color_step);
            }
        }
    }
}

/// `solid` is what an opaque texel of a mask stores.
#[inline(always)]
unsafe fn paint<const MASK: bool>(blit: &Blit<'_>, over: Over, in_fours: InFours, solid: u16) {
    let (texels, laying) = (&blit.texels, blit.laying);
    let colors = blit.walk(texels.texels, texels.stride, 2);
    let alphas = match MASK {
        true => blit.walk(texels.texels, texels.stride, 1),
        false => blit.walk(texels.extra, texels.extra_stride, 1),
    };
    let hides = if MASK { laying.hides } else { laying.is_plain };
    let mut rule = Rule {
        laying,
        over,
        fours_bytes: 0,
        solid: u32::from(solid) * 0x1_0001,
        opaque: if hides { 255 } else { 256 },
        steps: [alphas.across, colors.across],
    };
    let width = blit.size[0] as usize;
    let has_fours = blit.across[0] == 1 && width >= 8;
    let in_fours = if hides { in_fours } else { faded_fours::<MASK> };
    // The pixels of a row that are taken in fours.
    let fours = |alphas: *const u8| {
        let head = if NEEDS_ALIGNMENT {
            alphas.addr().wrapping_neg() % 4
        } else {
            0
        };
        head..head + (width - head) / 4 * 4
    };
    if has_fours {
        let mut color = colors.first;
        blit.each_row(
            &alphas,
            #[inline(always)]
            |alphas, out| {
                let Range { start, end } = fours(alphas);
                rule.fours_bytes = 2 * (end - start);
                // SAFETY: the blit's promises, and those pixels are in the row.
                unsafe {
                    in_fours(
                        &rule,
                        alphas.add(start),
                        color.wrapping_add(2 * start),
                        out.add(2 * start),
                    )
                };
                color = color.wrapping_offset(colors.down);
            },
        );
        let skew = if NEEDS_ALIGNMENT {
            alphas.first.addr() | alphas.down as usize
        } else {
            0
        };
        if (skew | width).is_multiple_of(4) {
            return;
        }
    }
    let mut color = colors.first;
    blit.each_row(
        &alphas,
        #[inline(always)]
        |alphas, out| {
            let Range { start, end } = if has_fours { fours(alphas) } else { 0..0 };
            // SAFETY: the blit's promises, and these are the rest of the row.
            unsafe {
                if start != 0 {
                    rule.singly::<MASK>(alphas, color, [out, out.add(2 * start)]);
                }
                let ends = [out.add(2 * end), out.add(2 * width)];
                rule.singly::<MASK>(alphas.add(end), color.wrapping_add(2 * end), ends);
            }
            color = color.wrapping_offset(colors.down);
        },
    );
}

fn suits(blit: &Blit<'_>) -> bool {
    blit.laying.is_565() && blit.texels.weighting == Weighting::ByAlpha
}

/// RGB565A8's [`FusedBlit`](super::types::FusedBlit).
pub(crate) unsafe fn rgb565a8(blit: &Blit<'_>) -> bool {
    if !suits(blit) {
        return false;
    }
    let (coarse, in_fours): (Over, InFours) = match blit.laying.ink.is_big_endian {
        true => (coarse_over::<true>, in_fours!("fours_swapped", false, true)),
        false => (coarse_over::<false>, in_fours!("fours", false, false)),
    };
    #[cfg(arm_dsp)]
    let coarse: Over = match (blit.laying.is_plain, blit.laying.ink.is_big_endian) {
        (true, true) => super::masked_dsp::plain_coarse_over!(true),
        (true, false) => super::masked_dsp::plain_coarse_over!(false),
        (false, _) => coarse,
    };
    let over = if blit.laying.is_coarse {
        coarse
    } else {
        fine_over
    };
    // SAFETY: the blit's promises, and the loops are for the ink.
    unsafe { paint::<false>(blit, over, in_fours, 0) };
    true
}

/// A8's [`FusedBlit`](super::types::FusedBlit).
pub(crate) unsafe fn a8(blit: &Blit<'_>) -> bool {
    if !suits(blit) {
        return false;
    }
    let (ink, mut solid) = (&blit.laying.ink, 0_u16);
    let over: Over = match ink.srgb {
        Some(_) => srgb_white_over,
        None if ink.is_big_endian => linear_white_over!(true),
        None => linear_white_over!(false),
    };
    // SAFETY: the blit's promises, and the loops are for the ink.
    unsafe {
        over(blit.laying, 255, core::ptr::null(), (&raw mut solid).cast());
        paint::<true>(
            blit,
            over,
            in_fours!("mask_fours", true, false),
            u16::from_le(solid),
        );
    }
    true
}
