//! The separable loops in Rust. Each has the contract of an [`Across`](super::types::Across) or a
//! [`Down`](super::types::Down).

use super::types::{Column, Pass};
use crate::draw::pixel::compose::{linear_565, srgb_565, srgb_over_565};
use crate::draw::pixel::passes::scaled;
use crate::draw::pixel::space::{Space, Srgb};
use crate::draw::pixel::types::FULL_ALPHA;
use crate::draw::sample::layout::{in_order, load_halfword, store_halfword};
use crate::format::texel::{join_565, split_565};
use crate::rolled::{each, keep_rolled, unrolled};

/// A column's sum for each channel, given the value of a channel of a texel.
#[inline(always)]
unsafe fn sums<const BIG_ENDIAN: bool>(
    row: *const u8,
    column: *const Column,
    value: impl Fn(u16, usize) -> u32,
) -> [u32; 3] {
    // SAFETY: the contract is the caller's.
    unsafe {
        let Column { offset, weights } = column.read();
        let [left, right] = each!(side in [0, 1] => {
            in_order(load_halfword(row.add(offset as usize + 2 * side)), BIG_ENDIAN)
        });
        each!(channel in [0, 1, 2] => {
            value(left, channel) * (weights & 0xffff) + value(right, channel) * (weights >> 16)
        })
    }
}

/// Two columns share a word for each channel, with the first in the low half.
pub(super) unsafe extern "C" fn coarse_across<const BIG_ENDIAN: bool>(
    pass: &Pass<'_>,
    row: *const u8,
    columns: *const Column,
    out: *mut u32,
) {
    for pair in 0..pass.columns / 2 {
        keep_rolled();
        // SAFETY: the contract is the caller's.
        unsafe {
            let [first, second] = each!(column in [0, 1] => {
                let field = |value: u16, channel: usize| split_565(value.into())[channel];
                sums::<BIG_ENDIAN>(row, columns.add(2 * pair + column), field)
            });
            let both = each!(channel in [0, 1, 2] => first[channel] | second[channel] << 16);
            out.cast::<[u32; 3]>().add(pair).write(both);
        }
    }
}

/// The sums of the next column, or of the next two if they share words.
#[inline(always)]
unsafe fn sums_down([above, below]: [u32; 2], upper: *const u32, lower: *const u32) -> [u32; 3] {
    // SAFETY: the contract is the caller's.
    unsafe {
        each!(channel in [0, 1, 2] => *upper.add(channel) * above + *lower.add(channel) * below)
    }
}

pub(super) unsafe extern "C" fn coarse_down<const BIG_ENDIAN: bool>(
    pass: &Pass<'_>,
    upper: *const u32,
    lower: *const u32,
    out: *mut u8,
) {
    for pair in 0..pass.columns / 2 {
        keep_rolled();
        // SAFETY: the contract is the caller's.
        unsafe {
            let sums = sums_down(pass.weights, upper.add(3 * pair), lower.add(3 * pair));
            let both = join_565(
                each!(channel in [0, 1, 2] => (sums[channel] + 0x200_0200) >> 10 & 0x3f_003f),
            );
            unrolled!(column in [0, 1], {
                let value = in_order((both >> (16 * column)) as u16, BIG_ENDIAN);
                store_halfword(out.add(4 * pair + 2 * column), value);
            });
        }
    }
}

pub(super) unsafe extern "C" fn coarse_down_over<const BIG_ENDIAN: bool>(
    pass: &Pass<'_>,
    mut upper: *const u32,
    mut lower: *const u32,
    mut out: *mut u8,
) {
    let (end, weights) = (out.wrapping_add(2 * pass.columns), pass.weights);
    let ink = &{ pass.laying.ink };
    while out != end {
        keep_rolled();
        // SAFETY: the contract is the caller's.
        unsafe {
            let sums = sums_down(weights, upper, lower);
            unrolled!(column in [0, 1], {
                let [red, green, blue] = each!(channel in [0, 1, 2] => (sums[channel] >> (16 * column) & 0xffff) << 14);
                let under = || in_order(load_halfword(out), BIG_ENDIAN);
                let value = linear_565::<false>(ink, &[red, green, blue, FULL_ALPHA], under);
                store_halfword(out, in_order(value, BIG_ENDIAN));
                out = out.add(2);
            });
            (upper, lower) = (upper.add(3), lower.add(3));
        }
    }
}

/// A column has a word for each channel.
pub(super) unsafe extern "C" fn srgb_across<const BIG_ENDIAN: bool>(
    pass: &Pass<'_>,
    row: *const u8,
    mut columns: *const Column,
    out: *mut u32,
) {
    let (end, mut out) = (columns.wrapping_add(pass.columns), out.cast::<[u32; 3]>());
    // SAFETY: the contract is the caller's, and a loop is chosen by its colour space.
    unsafe {
        let srgb = Srgb::with(pass.srgb);
        while columns != end {
            keep_rolled();
            out.write(sums::<BIG_ENDIAN>(
                row,
                columns,
                #[inline(always)]
                |value, channel| srgb.field_light(value, channel),
            ));
            (columns, out) = (columns.add(1), out.add(1));
        }
    }
}

/// Stores what `value` makes of each column's lights and the address of its pixel.
#[inline(always)]
unsafe fn lights_down<const BIG_ENDIAN: bool>(
    pass: &Pass<'_>,
    [mut upper, mut lower]: [*const u32; 2],
    mut out: *mut u8,
    value: impl Fn([u32; 3], *const u8) -> u16,
) {
    let (end, weights) = (out.wrapping_add(2 * pass.columns), pass.weights);
    while out != end {
        keep_rolled();
        // SAFETY: the contract is the caller's.
        unsafe {
            let value = value(sums_down(weights, upper, lower), out);
            store_halfword(out, in_order(value, BIG_ENDIAN));
            (upper, lower, out) = (upper.add(3), lower.add(3), out.add(2));
        }
    }
}

pub(super) unsafe extern "C" fn srgb_down<const BIG_ENDIAN: bool>(
    pass: &Pass<'_>,
    upper: *const u32,
    lower: *const u32,
    out: *mut u8,
) {
    // SAFETY: the contract is the caller's, and a loop is chosen by its colour space.
    unsafe {
        let srgb = Srgb::with(pass.srgb);
        lights_down::<BIG_ENDIAN>(
            pass,
            [upper, lower],
            out,
            #[inline(always)]
            |lights, _| srgb_565(srgb, lights),
        );
    }
}

pub(super) unsafe extern "C" fn srgb_down_over<const BIG_ENDIAN: bool>(
    pass: &Pass<'_>,
    upper: *const u32,
    lower: *const u32,
    out: *mut u8,
) {
    // SAFETY: the contract is the caller's, and a loop is chosen by its colour space.
    unsafe {
        let (srgb, &factors) = (
            Srgb::with(pass.srgb),
            pass.laying.factors.unwrap_unchecked(),
        );
        let alpha = scaled(FULL_ALPHA, factors[3]);
        lights_down::<BIG_ENDIAN>(
            pass,
            [upper, lower],
            out,
            #[inline(always)]
            |lights, out| {
                let [red, green, blue] =
                    each!(channel in [0, 1, 2] => scaled(lights[channel], factors[channel]));
                let under = || in_order(load_halfword(out), BIG_ENDIAN);
                srgb_over_565(srgb, &[red, green, blue, alpha], under)
            },
        );
    }
}
