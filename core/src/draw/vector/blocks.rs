//! Reading texels straight from DXT blocks, with no patch.

use fearless_simd::prelude::*;

use crate::format::FormatId;
use crate::rolled::each;
use crate::simd::blocks::{Endpoints, black, ramp_alpha};
use crate::simd::memory::{Table, in_memory, permuted};
use crate::simd::{Words, counting, inlined, lanes, splat};

/// Each lane's block: its two words of alpha, its endpoints and its codes.
type Blocks<S> = [Words<S>; 4];

/// The texel at an index of each block, row by row.
#[inline(always)]
fn texels<S: Simd>(simd: S, format: FormatId, blocks: Blocks<S>, index: Words<S>) -> Words<S> {
    let [first, second, endpoints, codes] = blocks;
    let codes = codes >> (index << 1) & 3;
    if matches!(format, FormatId::Bc1 | FormatId::Bc1a) {
        return Endpoints::new(simd, endpoints, true).texel(simd, codes, black(format));
    }
    let color = Endpoints::new(simd, endpoints, false).color(simd, codes);
    let (is_upper, index) = (index.simd_lt(8), index & 7);
    if format == FormatId::Bc2 {
        let code = is_upper.select(first, second) >> (index << 2) << 28;
        return color | code | code >> 4;
    }
    let codes = is_upper.select(first >> 16 | second << 16, second >> 8);
    color | ramp_alpha(simd, first, codes >> (index + (index << 1)) & 7) << 24
}

/// The first so many corners of the quads in two columns and two rows.
#[inline(always)]
pub(super) fn block_quads<S: Simd>(
    simd: S,
    format: FormatId,
    table: Table<'_>,
    stride: u32,
    [x, y]: [[Words<S>; 2]; 2],
    corners: usize,
) -> [Words<S>; 4] {
    let is_dxt1 = matches!(format, FormatId::Bc1 | FormatId::Bc1a);
    let gather = inlined!(|columns: Words<S>, rows: Words<S>| -> Blocks<S> {
        let offsets = rows * stride + (columns << if is_dxt1 { 3 } else { 4 });
        let [first, second] = table.pairs(simd, offsets);
        let [endpoints, codes] = match is_dxt1 {
            true => [first, second],
            false => table.pairs(simd, offsets + 8),
        };
        [first, second, endpoints, codes]
    });
    let index = inlined!(|corner: usize| (y[corner / 2 % 2] & 3) << 2 | (x[corner % 2] & 3));

    // Neighbouring pixels mostly read a small window of blocks, which one gather can load.
    let ends = inlined!(|indices: &Words<S>| {
        let (first, last) = (in_memory(indices)[0], in_memory(indices)[lanes::<S>() - 1]);
        (first.min(last) / 4, first.abs_diff(last))
    });
    let ((left, width), (top, height)) = (ends(&x[0]), ends(&y[0]));
    let columns_log = (lanes::<S>().ilog2() + u32::from(width > height)) / 2;
    let columns = each!(side in [0, 1] => (x[side] >> 2) - left);
    let rows = each!(side in [0, 1] => (y[side] >> 2) - top);
    let fits = (columns[0] | columns[1]).simd_lt(1 << columns_log)
        & (rows[0] | rows[1]).simd_lt(lanes::<S>() as u32 >> columns_log);
    if corners == 4 && fits.all_true() {
        let lane = counting(simd);
        let window = gather(
            (lane & ((1 << columns_log) - 1)) + left,
            (lane >> columns_log) + top,
        );
        let slot = inlined!(|corner: usize| rows[corner / 2] << columns_log | columns[corner % 2]);
        if is_dxt1 {
            let endpoints = Endpoints::new(simd, window[2], true);
            let palette = each!(code in [0, 1, 2, 3] => endpoints.texel(simd, splat(simd, code as u32), black(format)));
            return each!(corner in [0, 1, 2, 3] => {
                let colors = each!(code in [0, 1, 2, 3] => permuted(simd, palette[code], slot(corner)));
                let codes = permuted(simd, window[3], slot(corner)) >> (index(corner) << 1);
                let (is_even, is_low) = ((codes & 1).simd_eq(0), (codes & 2).simd_eq(0));
                is_low.select(is_even.select(colors[0], colors[1]), is_even.select(colors[2], colors[3]))
            });
        }
        return each!(corner in [0, 1, 2, 3] => {
            let blocks = each!(word in [0, 1, 2, 3] => permuted(simd, window[word], slot(corner)));
            texels(simd, format, blocks, index(corner))
        });
    }
    let mut quads = [splat(simd, 0); 4];
    for (corner, quad) in quads.iter_mut().enumerate().take(corners) {
        let blocks = gather(x[corner % 2] >> 2, y[corner / 2] >> 2);
        *quad = texels(simd, format, blocks, index(corner));
    }
    quads
}
