//! The coarse formula.

use crate::format::texel::{join_565, split_565};

/// The coarse bilinear sums of two rows, each a pair of RGB565 values with the left one in the
/// low half. They come out in the top halves, with ten bits of fraction.
///
/// A pair times a pair of weights in the other order has their dot product in its top half.
#[inline(always)]
fn coarse_sums(rows: [u32; 2], [x, y]: [u32; 2]) -> [u32; 3] {
    let across = x | (32 - x) << 16;
    let lower = across * y;
    let upper = (across << 5) - lower;
    let channel = |shift: u32, mask: u32| {
        let row =
            |row: u32, weights: u32| ((row >> shift) & (mask * 0x1_0001)).wrapping_mul(weights);
        row(rows[0], upper).wrapping_add(row(rows[1], lower))
    };
    [channel(11, 31), channel(5, 63), channel(0, 31)]
}

/// A coarse bilinear read, rounded to RGB565.
#[inline(always)]
pub(crate) fn coarse_read(rows: [u32; 2], fractions: [u32; 2]) -> u32 {
    let [red, green, blue] = coarse_sums(rows, fractions);
    let round = |sum: u32| (sum + (1 << 25)) >> 26;
    join_565([round(red), round(green), round(blue)])
}

/// Up to sixteen coarse reads added up, with six bits of fraction: red and blue, then green.
pub(crate) type Tally = [u32; 2];

#[inline(always)]
pub(crate) fn coarse_add(tally: Tally, rows: [u32; 2], fractions: [u32; 2]) -> Tally {
    let [red, green, blue] = coarse_sums(rows, fractions);
    [
        tally[0] + ((red >> 20) << 16 | blue >> 20),
        tally[1] + (green >> 20),
    ]
}

/// A coarse bilinear read, laid over an RGB565 value by `share` out of 256.
#[inline(always)]
pub(crate) fn coarse_fade(rows: [u32; 2], fractions: [u32; 2], under: u32, share: u32) -> u32 {
    let (sums, under, through) = (
        coarse_sums(rows, fractions),
        split_565(under),
        (256 - share) << 10,
    );
    let field = |channel: usize| {
        ((sums[channel] >> 16) * share + under[channel] * through + (1 << 17)) >> 18
    };
    join_565([field(0), field(1), field(2)])
}

/// A tally's mean, laid over an RGB565 value. `weight` is `share` times 2^7 over the count of reads.
#[inline(always)]
pub(crate) fn coarse_resolve(tally: Tally, weight: u32, under: u32, share: u32) -> u32 {
    let (under, through) = (split_565(under), (256 - share) << 13);
    let field = |sum: u32, under: u32| (sum * weight + under * through + (1 << 20)) >> 21;
    join_565([
        field(tally[0] >> 16, under[0]),
        field(tally[1], under[1]),
        field(tally[0] & 0xffff, under[2]),
    ])
}

/// The RGB565 value that three widened bytes came from.
#[inline(always)]
pub(crate) fn unwiden_565([red, green, blue, _]: [u8; 4]) -> u32 {
    join_565([
        u32::from(red >> 3),
        u32::from(green >> 2),
        u32::from(blue >> 3),
    ])
}
