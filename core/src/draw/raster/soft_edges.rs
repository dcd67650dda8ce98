//! A sprite's soft edges: two bands that cross. Within one tile, 32 bits are enough for them.
//!
//! Coverage is exact for each pixel. Spans only say where it is worth working out, so they may err
//! towards more work, and no byte depends on the area that they were found for.

use super::outline::{Edge, Outline, Span};
use super::plane::FixedPlane;
use crate::draw::pixel::types::WHOLE;
use crate::real::{POINT, Real, mul_q29};
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled, unrolled};

/// A soft edge's function is how far it reaches into a pixel, in 2^-this of one.
pub(crate) const SOFT_BITS: i32 = 22;
/// How many of those bits coverage has no use for.
const SPARE_BITS: i32 = SOFT_BITS - 16;
/// A pixel that every edge reaches this far into is covered wholly.
pub(crate) const SOLID: i32 = (1 << SOFT_BITS) - (1 << SPARE_BITS);
/// How far an edge through a pixel's centre reaches. It lies a little way in, so that rounding gives no
/// pixel a sliver of coverage.
const REACH: i64 = (1 << (SOFT_BITS - 1)) - (1 << (SPARE_BITS - 1));
/// How far a [`Ruler`] may misplace an edge, in the same units.
const SLACK: i32 = 2048;

impl Outline {
    /// Adds one of two pairs of soft edges: a band `width` wide from where `distance` is zero.
    /// Both are in 2^-[`SOFT_BITS`] of a pixel, and `distance` does not fall along a row.
    #[inline(always)]
    pub fn cut_band(&mut self, distance: FixedPlane, width: i64) {
        let start = Edge::soft(distance);
        self.cut(start);
        self.cut(Edge {
            per_x: -start.per_x,
            per_y: -start.per_y,
            constant: width.max(0) - distance.constant + REACH,
        });
    }

    /// As [`Coverage::at`], for a few pixels, which would not repay making one.
    #[inline(always)]
    pub fn coverage(&self, x: i32, y: i32) -> u32 {
        let mut depths = [[1 << SOFT_BITS; 2]; 2];
        for (depths, [start, end]) in depths.iter_mut().zip(self.edges().as_chunks().0) {
            keep_rolled();
            let depth = start.at(x, y);
            *depths = [near(depth), near(start.constant + end.constant - depth)];
        }
        between_edges(depths)
    }
}

impl Edge {
    /// The soft edge where a distance, in 2^-[`SOFT_BITS`] of a pixel, is zero.
    #[inline(always)]
    pub fn soft(distance: FixedPlane) -> Self {
        Self {
            per_x: distance.per_x as i32,
            per_y: distance.per_y as i32,
            constant: distance.constant + REACH,
        }
    }
}

/// How far a pixel lies within a pair of soft edges.
#[derive(Clone, Copy)]
struct Band {
    /// Within the left one.
    depth: i32,
    per_x: i32,
    per_y: i32,
    /// The sum of the depths within both.
    width: i32,
}

/// How much both bands cover of the pixels round one.
pub(crate) struct Coverage {
    center: [i32; 2],
    bands: [Band; 2],
}

impl Coverage {
    /// Every pixel is covered.
    pub const WHOLE: Self = Self {
        center: [0; 2],
        bands: [Band {
            depth: 1 << 29,
            per_x: 0,
            per_y: 0,
            width: 1 << 30,
        }; 2],
    };

    /// Out of [`WHOLE`].
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> u32 {
        let (right, down) = (x - self.center[0], y - self.center[1]);
        between_edges(each!(index in [0, 1] => {
            let band = &self.bands[index];
            let depth = band.depth + band.per_x * right + band.per_y * down;
            [depth, band.width - depth]
        }))
    }
}

/// The coverage of a pixel that two pairs of opposite edges reach so far into.
#[inline(always)]
pub(super) fn between_edges(depths: [[i32; 2]; 2]) -> u32 {
    const MOST: i32 = u16::MAX as i32;
    let within = |depth: i32| (depth >> SPARE_BITS).clamp(0, MOST);
    // What one edge leaves out and what the other does never overlap.
    let [first, second] = each!(pair in [0, 1] => (within(depths[pair][0]) + within(depths[pair][1]) - MOST).max(0) as u32);
    if first & second == MOST as u32 {
        WHOLE
    } else {
        (first * second) >> 16
    }
}

/// An edge's function, held where a few pixels' steps cannot bring it back.
#[inline(always)]
pub(super) fn near(depth: i64) -> i32 {
    match (depth >> 30) as i32 {
        -1 | 0 => depth as i32,
        far => (far >> 31) ^ ((1 << 30) - 1),
    }
}

/// Steps to the next of the tiles that cut an area into parts that are small enough for soft edges,
/// and says whether there is one. An empty tile comes before the first.
#[inline(never)]
pub(crate) fn next_tile(tile: &mut Rect, area: &Rect) -> bool {
    const SIDE: u32 = 256;
    let [x, y] = match tile.columns().end {
        _ if tile.is_empty() => [area.x, area.y],
        right if right < area.columns().end => [right, tile.y],
        _ => [area.x, tile.rows().end],
    };
    *tile = Rect::new(x, y, SIDE, SIDE).intersection(*area);
    !tile.is_empty()
}

/// Follows a band down the rows and measures how many columns there are to its edges, with no
/// division.
#[derive(Clone, Copy)]
struct Ruler {
    /// In `2^-shift` of a column: how far the next row's middle is within the left edge, its change
    /// a row, its sum with the depth within the right edge, and how much further in it is solid.
    depth: i32,
    per_y: i32,
    width: i32,
    rim: i32,
    shift: u32,
}

impl Ruler {
    /// For a band that holds every pixel.
    const OPEN: Self = Self {
        depth: 1 << 29,
        per_y: 0,
        width: 1 << 30,
        rim: 0,
        shift: 0,
    };
}

/// The spans of a sprite within an area of at most 256×256, from the top down.
pub(crate) struct SoftSpans {
    rulers: [Ruler; 2],
    middle: i32,
    /// How many columns the area has left of the middle, and right of it.
    reach: [i32; 2],
    /// Whether no edge comes near the area.
    is_solid: bool,
}

impl SoftSpans {
    /// It must be [started](Self::start), which is a step of its own so that it is not copied.
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            rulers: [Ruler::OPEN; 2],
            middle: 0,
            reach: [0; 2],
            is_solid: true,
        }
    }

    /// Sets `coverage` for the same area.
    #[inline(never)]
    pub fn start(&mut self, outline: &Outline, area: &Rect, coverage: &mut Coverage) {
        #[inline(never)]
        fn in_columns(depth: i32, factor: i32) -> i32 {
            mul_q29(depth >> 2, factor)
        }
        let (left, up) = (area.width as i32 / 2, area.height as i32 / 2);
        (self.middle, self.reach) = (area.x + left, [left, area.width as i32 - 1 - left]);
        coverage.center = [self.middle, area.y + up];
        self.is_solid = true;
        let bands = outline
            .edges()
            .as_chunks()
            .0
            .iter()
            .zip(&mut coverage.bands);
        for (([start, end], band), ruler) in bands.zip(&mut self.rulers) {
            keep_rolled();
            let depth = start.at(self.middle, area.y + up);
            let (depth, rest) = (near(depth), near(start.constant + end.constant - depth));
            *band = Band {
                depth,
                per_x: start.per_x,
                per_y: start.per_y,
                width: depth + rest,
            };
            let furthest = start.per_x * left + start.per_y.abs() * up;
            if depth.min(rest) - furthest >= 1 << SOFT_BITS {
                *ruler = Ruler::OPEN;
                continue;
            }
            self.is_solid = false;
            // A band that runs along the rows leans by too little to pass the slack.
            let (factor, exponent) = Real::from_int(start.per_x.max(2)).recip().parts();
            let per_y = in_columns(start.per_y, factor);
            *ruler = Ruler {
                depth: in_columns(depth + SLACK, factor) - per_y * up,
                per_y,
                width: in_columns(band.width.saturating_add(2 * SLACK), factor),
                rim: in_columns((1 << SOFT_BITS) + 2 * SLACK, factor),
                shift: (-POINT - 2 - exponent) as u32,
            };
        }
    }

    #[inline(always)]
    pub fn next_row(&mut self) -> Span {
        if !self.is_solid {
            return self.measure_row();
        }
        let all = self.middle - self.reach[0]..self.middle + self.reach[1] + 1;
        Span {
            covered: all.clone(),
            solid: all,
        }
    }

    #[inline(never)]
    fn measure_row(&mut self) -> Span {
        let (mut covered, mut solid) = (self.reach, self.reach);
        unrolled!(index in [0, 1], {
            let ruler = &mut self.rulers[index];
            let depths = [ruler.depth, ruler.width - ruler.depth];
            ruler.depth += ruler.per_y;
            unrolled!(side in [0, 1], {
                covered[side] = covered[side].min(depths[side] >> ruler.shift);
                solid[side] = solid[side].min((depths[side] - ruler.rim) >> ruler.shift);
            });
        });
        let columns = |[left, right]: [i32; 2]| self.middle - left..self.middle + right + 1;
        Span {
            covered: columns(covered),
            solid: columns(solid),
        }
    }
}
