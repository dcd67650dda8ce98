//! The order in which a steep draw is painted when its texture lies behind a flash cache.
//!
//! The RP2040 and RP2350 read flash through two ways of 8 kB. Rows of texels that are a large power
//! of two apart fall in the same few sets, so a row of pixels that runs down many of them evicts
//! each line before the next row of pixels can use it. Bands of columns cross few enough.

use core::ops::Range;

use super::source::Source;
use crate::draw::pixel::types::Place;
use crate::real::trailing_zeros;

/// Where those chips map cached flash.
const CACHED_FLASH: Range<usize> = 0x1000_0000..0x1100_0000;
const WAY_BYTES_LOG: u32 = 13;
const LINE_BYTES: u32 = 8;
/// How many ways a band may fill, in 2^-8. Code needs the rest.
const FILL: u32 = 432;
/// Narrower bands, or lower ones, cost more in rows than they save.
const LEAST_COLUMNS: u32 = 16;
const LEAST_ROWS: u32 = 4;

/// How many columns of so many rows to paint before the next, given the step along a row.
#[inline(never)]
pub(crate) fn band_width(source: &Source<'_>, step: Place, rows: u32) -> u32 {
    if !CACHED_FLASH.contains(&source.texels.texels.addr()) || rows < LEAST_ROWS {
        return u32::MAX;
    }
    // In 2^-8, the bytes along a row of texels that a pixel moves, and the rows that it crosses.
    let length = |axis: usize| (step[axis].unsigned_abs() >> 8).min(1 << 12);
    let (along, down) = (
        source.reading.texture.format().row_bytes(length(0)) as u32,
        length(1),
    );
    // Rows fall in the same sets every 2^this, unless the pixels have moved on a line by then.
    let period_log = WAY_BYTES_LOG.saturating_sub(trailing_zeros(source.texels.stride as i32));
    let width = (FILL << period_log).checked_div(down).unwrap_or(0);
    if along << period_log < LINE_BYTES * down && width >= LEAST_COLUMNS {
        width
    } else {
        u32::MAX
    }
}
