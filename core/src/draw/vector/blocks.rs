//! Reading texels straight from DXT blocks, with no patch.
//!
//! A vector's pixels mostly read a *window* of no more blocks than it has lanes. Those are loaded
//! once, a block to a lane, and each texel then picks its own.

use fearless_simd::prelude::*;

use super::places::Places;
use crate::format::{FormatId, Storage};
use crate::rolled::each;
use crate::simd::blocks::{Endpoints, black, ramp_alpha};
use crate::simd::memory::{Table, in_memory, permuted, rows_of_pairs};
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

/// The values in the first lane and the last.
#[inline(always)]
fn ends<S: Simd>(values: &Words<S>) -> [u32; 2] {
    [in_memory(values)[0], in_memory(values)[lanes::<S>() - 1]]
}

/// The first block of a window and log2 of its width, from the columns and the rows at its ends.
#[inline(always)]
fn window<S: Simd>([x, y]: [[u32; 2]; 2]) -> ([u32; 2], u32) {
    let is_wide = x[0].abs_diff(x[1]) > y[0].abs_diff(y[1]);
    let columns_log = match lanes::<S>() {
        16 => 2,
        8 if is_wide => 2,
        _ => 1,
    };
    ([x[0].min(x[1]) / 4, y[0].min(y[1]) / 4], columns_log)
}

/// DXT1's texels round places that count from texel `first` and are on no seam, if a window holds
/// them all.
#[inline(always)]
pub(super) fn dxt1_quads<S: Simd>(
    simd: S,
    format: FormatId,
    storage: &Storage<'_>,
    first: [u32; 2],
    places: &Places<S>,
) -> Option<[Words<S>; 4]> {
    let (corner, columns_log) = window::<S>(each!(axis in [0, 1] => {
        let [start, end] = ends::<S>(&places[axis]);
        [(start >> 16) + first[axis], (end >> 16) + first[axis]]
    }));
    let [x, y] =
        each!(axis in [0, 1] => (places[axis] >> 16) + first[axis].wrapping_sub(4 * corner[axis]));
    let (width, height) = (4 << columns_log, (4 * lanes::<S>() as u32) >> columns_log);
    if !(x.simd_lt(width - 1) & y.simd_lt(height - 1)).all_true() {
        return None;
    }
    let blocks = storage
        .pixels
        .get(corner[1] as usize * storage.stride + 8 * corner[0] as usize..)?;
    let [endpoints, codes] = match columns_log {
        1 => rows_of_pairs::<S, 16>(simd, blocks, storage.stride)?,
        _ => rows_of_pairs::<S, 32>(simd, blocks, storage.stride)?,
    };
    let palette = Endpoints::new(simd, endpoints, true).palette(simd, black(format));
    // Each side's part of the lane of a texel's block, and of where its code is in that block.
    let columns = each!(side in [0, 1] => { let x = x + side as u32; (x >> 2, (x & 3) << 1) });
    let rows =
        each!(side in [0, 1] => { let y = y + side as u32; (y >> 2 << columns_log, (y & 3) << 3) });
    Some(each!(corner in [0, 1, 2, 3] => {
        let (column, row) = (columns[corner % 2], rows[corner / 2]);
        let lane = column.0 | row.0;
        let colors = each!(code in [0, 1, 2, 3] => permuted(simd, palette[code], lane));
        let code = (permuted(simd, codes, lane) >> (column.1 | row.1)).cast_signed();
        let (is_odd, is_high) = ((code << 31).simd_lt(0), (code << 30).simd_lt(0));
        is_high.select(is_odd.select(colors[3], colors[2]), is_odd.select(colors[1], colors[0]))
    }))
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

    let ([left, top], columns_log) = window::<S>([ends::<S>(&x[0]), ends::<S>(&y[0])]);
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
