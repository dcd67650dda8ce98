//! DXT blocks, one texel at a time.

use crate::format::{Format, rgb565};
use std::array::from_fn;

/// Texel `index`, counted row by row, of the block that `block` starts with.
pub(crate) fn texel(format: Format, block: &[u8], index: usize) -> [u8; 4] {
    let with_alpha = |alpha: u8| {
        let [r, g, b, _] = color(&block[8..], index, None);
        [r, g, b, alpha]
    };
    match format {
        Format::Bc1 => color(block, index, Some([0, 0, 0, 255])),
        Format::Bc1a => color(block, index, Some([0; 4])),
        Format::Bc2 => with_alpha(17 * field(&block[..8], 4, index) as u8),
        _ => with_alpha(blended_alpha(block, index)),
    }
}

/// Field `index` of a little-endian array of `bits`-bit fields.
fn field(bytes: &[u8], bits: usize, index: usize) -> u32 {
    let bit = |at: usize| u32::from(bytes[at / 8] >> (at % 8) & 1);
    (0..bits).map(|k| bit(index * bits + k) << k).sum()
}

/// `black` is what code 3 reads in three-colour order, for the formats that have that order.
fn color(block: &[u8], index: usize, black: Option<[u8; 4]>) -> [u8; 4] {
    let [c0, c1] = [0, 1].map(|end| field(block, 16, end) as u16);
    let blend = |of_first: u32, of_second: u32| {
        from_fn(|c| mix([rgb565(c0)[c], rgb565(c1)[c]], of_first, of_second))
    };
    match (field(&block[4..], 2, index), black.filter(|_| c0 <= c1)) {
        (0, _) => blend(1, 0),
        (1, _) => blend(0, 1),
        (2, None) => blend(2, 1),
        (2, Some(_)) => blend(1, 1),
        (_, None) => blend(1, 2),
        (_, Some(black)) => black,
    }
}

fn blended_alpha(block: &[u8], index: usize) -> u8 {
    let ends = [block[0], block[1]];
    match field(&block[2..], 3, index) {
        0 => ends[0],
        1 => ends[1],
        code if ends[0] > ends[1] => mix(ends, 8 - code, code - 1),
        6 => 0,
        7 => 255,
        code => mix(ends, 6 - code, code - 1),
    }
}

fn mix(ends: [u8; 2], of_first: u32, of_second: u32) -> u8 {
    let sum = u32::from(ends[0]) * of_first + u32::from(ends[1]) * of_second;
    (f64::from(sum) / f64::from(of_first + of_second)).round() as u8
}
