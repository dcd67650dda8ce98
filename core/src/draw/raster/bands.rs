//! The order in which a turned draw is painted, for a texture that lies behind a cache.
//!
//! A row of pixels takes a line of the cache from each row of texels that it crosses, and the next
//! row of pixels needs the same lines. They are a fixed distance apart, so after some period they
//! fall in the same sets again and evict each other. Bands of columns cross few enough.

use crate::draw::pixel::types::Place;
use crate::format::Format;
use crate::rolled::{keep_rolled, opaque};

/// A two-way cache. One of the same size with more ways has no more conflicts.
struct Cache {
    way_bytes: u32,
    line_bytes: u32,
    /// How many ways one plane of texels may fill, in 2^-4: if it is read alone, and if not.
    fill: [u32; 2],
    /// Narrower bands cost more in rows than they save in its misses.
    least_columns: u32,
}

const CACHES: [Cache; 2] = [
    // The RP2040's and RP2350's, where code needs some room too.
    Cache {
        way_bytes: 8 << 10,
        line_bytes: 8,
        fill: [29, 29],
        least_columns: 16,
    },
    // The ESP32's.
    Cache {
        way_bytes: 16 << 10,
        line_bytes: 32,
        fill: [32, 16],
        least_columns: 2,
    },
];

/// No band is wider.
pub(crate) const MOST_COLUMNS: u32 = 256;
/// Fewer rows of pixels reuse too little.
const LEAST_ROWS: u32 = 4;
/// A filter reads a row of texels past each end of a row of pixels.
const MARGIN: u32 = 2;

/// How a row of pixels crosses a plane of texels.
pub(crate) struct Crossing {
    /// In 16.16 texels.
    step: Place,
    stride: u32,
    rows: u32,
}

impl Crossing {
    /// For an area of `size`, on a plane with so many `rows`. There is none where the rows that are
    /// crossed fit any of the caches.
    #[inline(always)]
    pub fn new(step: Place, stride: usize, rows: u32, size: [u32; 2]) -> Option<Self> {
        let crossed = ((step[1].unsigned_abs() >> 8) * size[0].min(MOST_COLUMNS)) >> 8;
        let (rows, stride) = (rows.min(crossed), stride as u32);
        (rows.wrapping_mul(stride) > 2 * CACHES[0].way_bytes && size[1] >= LEAST_ROWS)
            .then_some(Self { step, stride, rows })
    }

    /// How many columns to paint before the next. The cache `is_shared` if an alpha plane or
    /// another level is read too.
    #[inline(never)]
    pub fn band_width(&self, format: Format, is_shared: bool) -> u32 {
        // In 2^-12, the texels that a pixel moves along a row and the rows that it crosses.
        let length = |axis: usize| (self.step[axis].unsigned_abs() >> 4).clamp(1, 1 << 16);
        let (along, down) = (length(0), length(1));
        // In 2^-8 bytes: a texel, and from one row's texel to the next row's.
        let texel = format.row_bytes(256) as u32;
        let slant = along * texel / down;
        let pitch = match (self.step[0] ^ self.step[1]) < 0 {
            true => (self.stride << 8).wrapping_sub(slant),
            false => (self.stride << 8).wrapping_add(slant),
        };
        let mut bytes = self.rows.wrapping_mul(self.stride);
        bytes = bytes.saturating_add(if is_shared { bytes / 2 } else { 0 });
        let mut width = MOST_COLUMNS;
        for cache in opaque(&CACHES) {
            keep_rolled();
            if bytes <= 2 * cache.way_bytes {
                break;
            }
            let (fill, line) = (cache.fill[usize::from(is_shared)], cache.line_bytes << 8);
            // Rows can share a set if they are nearer than about a line and what is read of each.
            let reach = line + line / 16 + texel + 2 * slant.min(line / 2);
            // Three must meet to evict one, or two and a line of another plane. An alpha plane's
            // rows are half as far apart.
            let near = if fill > 16 { reach / 2 } else { reach * 2 };
            let period = period(pitch, cache.way_bytes << 8, near, self.rows);
            let rows = (period * fill / 16).saturating_sub(MARGIN);
            let columns = (rows << 12) / down;
            if rows + MARGIN < self.rows && columns >= cache.least_columns {
                width = width.min(columns);
            }
        }
        width
    }
}

/// The fewest steps of `pitch` that end within `near` of a whole number of ways, or else a count
/// that is over `most`. It is Euclid's algorithm, and a way is a power of two.
#[inline(always)]
fn period(pitch: u32, way: u32, near: u32, most: u32) -> u32 {
    // The nearest ends so far on each side, and how many steps reach them.
    let (mut newer, mut older) = ((pitch & (way - 1), 1), (way, 0));
    while newer.0 >= near && newer.1 <= most {
        keep_rolled();
        let times = older.0.checked_div(newer.0).unwrap_or(0);
        (newer, older) = (
            (older.0 - times * newer.0, older.1 + times * newer.1),
            newer,
        );
    }
    newer.1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_period_is_the_first_step_that_comes_near() {
        let (way, near) = (1 << 14, 18);
        for pitch in 0..way {
            let comes_near = |steps: &u32| (steps * pitch + near - 1) % way < 2 * near - 1;
            assert_eq!(Some(period(pitch, way, near, way)), (1..).find(comes_near));
        }
    }
}
