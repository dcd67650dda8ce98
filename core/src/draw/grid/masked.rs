//! Fused loops from the formats with a plane of alphas, RGB565A8 and A8, into RGB565. Most of an
//! icon is clear or opaque, which four alphas show at once.

use super::types::{Blit, Laying};
use crate::draw::pixel::compose::{linear_over_565, srgb_over_565};
use crate::draw::pixel::filter::{Fields, coarse_lone, nearest};
use crate::draw::pixel::passes::scaled;
use crate::draw::pixel::space::{Linear, Space, Srgb};
use crate::draw::pixel::types::{FULL_ALPHA, FULL_COLOR, Pixel, Weighting};
use crate::draw::sample::layout::{NEEDS_ALIGNMENT, in_order, load_halfword, store_halfword};
use crate::rolled::{each, keep_rolled, unrolled};

/// Lays a texel, given its alpha and the address of its colour, over a pixel of the target.
type Over = unsafe fn(&Laying, u32, *const u8, *mut u8);

#[inline(always)]
unsafe fn lay(space: impl Space, laying: &Laying, mut pixel: Pixel, out: *mut u8) {
    let is_big_endian = laying.ink.is_big_endian;
    // SAFETY: the caller promises that the target's pixel is there.
    unsafe {
        let under = in_order(load_halfword(out), is_big_endian);
        let value = match space.tables() {
            Some(srgb) => {
                if let Some(factors) = &laying.factors {
                    pixel =
                        each!(channel in [0, 1, 2, 3] => scaled(pixel[channel], factors[channel]));
                }
                srgb_over_565(srgb, &pixel, || under)
            }
            None => linear_over_565(&laying.ink, &pixel, || under),
        };
        store_halfword(out, in_order(value, is_big_endian));
    }
}

unsafe fn color_over<S: Space, const COARSE: bool>(
    laying: &Laying,
    alpha: u32,
    color: *const u8,
    out: *mut u8,
) {
    // SAFETY: the caller promises that both pixels are there, and that the ink is for this space.
    unsafe {
        let space = S::with(laying.ink.srgb);
        let texel = Fields::<true> {
            value: load_halfword(color),
            alpha: alpha as u8,
        };
        let pixel = match COARSE {
            true => coarse_lone(texel.value, alpha),
            false => nearest(space, texel, Weighting::ByAlpha),
        };
        lay(space, laying, pixel, out);
    }
}

unsafe fn white_over<S: Space>(laying: &Laying, alpha: u32, _: *const u8, out: *mut u8) {
    let (color, alpha) = (alpha * (FULL_COLOR / 255), alpha * (FULL_ALPHA / 255));
    // SAFETY: the caller promises that the pixel is there, and that the ink is for this space.
    unsafe {
        lay(
            S::with(laying.ink.srgb),
            laying,
            [color, color, color, alpha],
            out,
        )
    };
}

/// One row of a blit.
#[derive(Clone, Copy)]
struct Cursor {
    alphas: *const u8,
    /// Unused for a mask.
    colors: *const u8,
    out: *mut u8,
}

/// What becomes of each texel that is not clear.
struct Rule<'r> {
    laying: &'r Laying,
    over: Over,
    /// The alpha of a texel that hides the target: 255, or more if none does.
    opaque: u32,
    /// What such a texel of a mask stores.
    solid: u16,
    /// From a pixel's alpha to the next one's, and the same for colour.
    steps: [isize; 2],
}

impl Rule<'_> {
    #[inline(always)]
    unsafe fn hide<const MASK: bool, const SWAPS: bool>(&self, at: Cursor, pixel: usize) {
        // SAFETY: the caller promises that the pixel is there, and that any before it are side by side.
        unsafe {
            let value = match MASK {
                true => self.solid,
                false => in_order(load_halfword(at.colors.add(2 * pixel)), SWAPS),
            };
            store_halfword(at.out.add(2 * pixel), value);
        }
    }

    /// Lays pixels down one at a time, up to `end`.
    #[inline(never)]
    unsafe fn singly<const MASK: bool>(
        &self,
        mut alphas: *const u8,
        mut colors: *const u8,
        [mut out, end]: [*mut u8; 2],
    ) {
        let [alpha_step, color_step] = self.steps;
        while out != end {
            keep_rolled();
            // SAFETY: the caller promises that the pixels are there.
            unsafe {
                let alpha = u32::from(alphas.read());
                if alpha == self.opaque {
                    let swaps = self.laying.ink.is_big_endian;
                    let value = if MASK {
                        self.solid
                    } else {
                        in_order(load_halfword(colors), swaps)
                    };
                    store_halfword(out, value);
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

    /// Lays down fours of pixels whose texels lie side by side, up to `end`.
    #[inline(never)]
    unsafe fn in_fours<const MASK: bool, const SWAPS: bool>(
        &self,
        alphas: *const u8,
        colors: *const u8,
        [out, end]: [*mut u8; 2],
    ) {
        let mut at = Cursor {
            alphas,
            colors,
            out,
        };
        // SAFETY: the caller promises that the pixels are there, with alphas aligned if need be.
        unsafe {
            while at.out != end {
                keep_rolled();
                let mut four = u32::from_le(match NEEDS_ALIGNMENT {
                    true => at.alphas.cast::<u32>().read(),
                    false => at.alphas.cast::<u32>().read_unaligned(),
                });
                if four == u32::MAX {
                    if MASK || NEEDS_ALIGNMENT {
                        unrolled!(pixel in [0, 1, 2, 3], { self.hide::<MASK, SWAPS>(at, pixel) });
                    } else {
                        unrolled!(pair in [0, 1], {
                            let two = at.colors.cast::<u32>().add(pair).read_unaligned();
                            let two = if SWAPS { two.swap_bytes().rotate_right(16) } else { two };
                            at.out.cast::<u32>().add(pair).write_unaligned(two);
                        });
                    }
                } else if four != 0 {
                    unrolled!(pixel in [0, 1, 2, 3], {
                        match four & 255 {
                            0 => {}
                            255 => self.hide::<MASK, SWAPS>(at, pixel),
                            alpha => (self.over)(self.laying, alpha, at.colors.wrapping_add(2 * pixel), at.out.add(2 * pixel)),
                        }
                        four >>= 8;
                    });
                    _ = four;
                }
                (at.alphas, at.out) = (at.alphas.add(4), at.out.add(8));
                if !MASK {
                    at.colors = at.colors.add(8);
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn blit<const MASK: bool>(mut self, blit: &Blit<'_>) {
        let texels = &blit.texels;
        let colors = blit.walk(texels.texels, texels.stride, 2);
        let alphas = match MASK {
            true => blit.walk(texels.texels, texels.stride, 1),
            false => blit.walk(texels.extra, texels.extra_stride, 1),
        };
        self.steps = [alphas.across, colors.across];
        let (width, mut color) = (blit.size[0] as usize, colors.first);
        let has_fours = blit.across[0] == 1 && self.opaque == 255 && width >= 8;
        let in_fours = match !MASK && self.laying.ink.is_big_endian {
            true => Self::in_fours::<MASK, true>,
            false => Self::in_fours::<MASK, false>,
        };
        blit.each_row(
            &alphas,
            #[inline(always)]
            |alphas, out| {
                let mut done = 0;
                // SAFETY: the blit's promises. The three parts make up the row.
                unsafe {
                    if has_fours {
                        let head = if NEEDS_ALIGNMENT {
                            alphas.addr().wrapping_neg() % 4
                        } else {
                            0
                        };
                        if head != 0 {
                            self.singly::<MASK>(alphas, color, [out, out.add(2 * head)]);
                        }
                        done = head + (width - head) / 4 * 4;
                        let ends = [out.add(2 * head), out.add(2 * done)];
                        in_fours(&self, alphas.add(head), color.wrapping_add(2 * head), ends);
                    }
                    if done != width {
                        let ends = [out.add(2 * done), out.add(2 * width)];
                        self.singly::<MASK>(alphas.add(done), color.wrapping_add(2 * done), ends);
                    }
                }
                color = color.wrapping_offset(colors.down);
            },
        );
    }
}

fn suits(blit: &Blit<'_>) -> bool {
    blit.laying.is_565() && blit.texels.weighting == Weighting::ByAlpha
}

/// RGB565A8's [`FusedBlit`](super::types::FusedBlit).
pub(crate) unsafe fn rgb565a8(blit: &Blit<'_>) -> bool {
    let laying = blit.laying;
    if !suits(blit) {
        return false;
    }
    let rule = Rule {
        laying,
        over: match laying.ink.srgb {
            Some(_) => color_over::<Srgb, false>,
            None if laying.is_coarse => color_over::<Linear, true>,
            None => color_over::<Linear, false>,
        },
        opaque: if laying.is_plain { 255 } else { 256 },
        solid: 0,
        steps: [0; 2],
    };
    // SAFETY: the blit's promises, and `over` is for the ink.
    unsafe { rule.blit::<false>(blit) };
    true
}

/// A8's [`FusedBlit`](super::types::FusedBlit).
pub(crate) unsafe fn a8(blit: &Blit<'_>) -> bool {
    let laying = blit.laying;
    if !suits(blit) {
        return false;
    }
    let over: Over = match laying.ink.srgb {
        Some(_) => white_over::<Srgb>,
        None => white_over::<Linear>,
    };
    // SAFETY: the blit's promises, and `over` is for the ink.
    unsafe {
        let mut solid = 0_u16;
        over(laying, 255, core::ptr::null(), (&raw mut solid).cast());
        let rule = Rule {
            laying,
            over,
            opaque: if laying.hides { 255 } else { 256 },
            solid: u16::from_le(solid),
            steps: [0; 2],
        };
        rule.blit::<true>(blit);
    }
    true
}
