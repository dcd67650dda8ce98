//! Which pixels a shape covers: the edges of a convex outline, and the span of each row.

use core::ops::Range;

use super::formula::WHOLE;
use super::plane::Grid;
use crate::rect::{Rect, overlap};

/// A straight edge. Its function never falls along a row, and the shape lies where that is not
/// negative if it is a left edge, and where it is negative if not.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    function: Grid,
    is_left: bool,
}

impl Edge {
    /// The pixels where `function` is positive, and by the top-left rule some where it is zero:
    /// of two shapes that share an edge, exactly one gets each pixel.
    pub fn top_left(function: Grid) -> Self {
        let is_left = function.per_x > 0 || (function.per_x == 0 && function.per_y >= 0);
        let function = if is_left { function } else { -function };
        Self { function, is_left }
    }

    /// Whether the shape's side of the edge holds none of a rectangle.
    pub fn excludes(&self, area: Rect) -> bool {
        !self.holds_corner(area, true, 0)
    }

    /// Whether the shape's side holds the corner of a rectangle that is most on that side, or
    /// least, once `offset` is added to the function.
    #[inline(never)]
    fn holds_corner(&self, area: Rect, most: bool, offset: i64) -> bool {
        let greatest = most == self.is_left;
        let x = if greatest {
            area.x + area.width as i32 - 1
        } else {
            area.x
        };
        let y = if greatest == (self.function.per_y > 0) {
            area.y + area.height as i32 - 1
        } else {
            area.y
        };
        (self.function.at(x, y) + offset >= 0) == self.is_left
    }
}

/// A pixel's width in the units of a soft edge.
const PIXEL: i64 = 1 << 32;
/// A soft edge lies this far in, so that rounding gives no pixel a sliver of coverage.
pub(crate) const SLIVER: i64 = 1 << 15;

#[derive(Clone, Copy)]
pub(crate) struct Outline {
    /// Holds every pixel that is covered at all, and lies within the screen.
    pub bounds: Rect,
    edges: [Edge; 4],
    edge_count: u8,
    /// For soft edges, the most coverage that each pair allows, out of `WHOLE`.
    softness: Option<[u32; 2]>,
}

impl Outline {
    pub const NOTHING: Self = Self::rectangle(Rect::EMPTY);

    pub const fn rectangle(bounds: Rect) -> Self {
        const NO_EDGE: Edge = Edge {
            function: Grid {
                per_x: 0,
                per_y: 0,
                constant: 0,
            },
            is_left: true,
        };
        Self {
            bounds,
            edges: [NO_EDGE; 4],
            edge_count: 0,
            softness: None,
        }
    }

    /// Adds one of at most four hard edges.
    pub fn cut(&mut self, edge: Edge) {
        self.edges[usize::from(self.edge_count) % 4] = edge;
        self.edge_count += 1;
    }

    /// Adds one of two pairs of soft edges: a band `width` wide about where `distance` is zero.
    /// Both are in 2^-32 of a pixel, and the distance must not fall along a row.
    pub fn cut_band(&mut self, distance: Grid, width: i64) {
        let reach = (width + PIXEL) / 2 - SLIVER;
        let most = self.softness.get_or_insert([0; 2]);
        most[usize::from(self.edge_count) / 2 % 2] = ((width + SLIVER).min(PIXEL) >> 16) as u32;
        self.cut(Edge {
            function: Grid {
                constant: distance.constant + reach,
                ..distance
            },
            is_left: true,
        });
        self.cut(Edge {
            function: Grid {
                constant: distance.constant - reach - 1,
                ..distance
            },
            is_left: false,
        });
    }

    pub fn edges(&self) -> &[Edge] {
        self.edges.get(..self.edge_count.into()).unwrap_or_default()
    }

    /// How much soft edges cover of each pixel from (`x`, `y`) on, as a `u32` out of `WHOLE`.
    #[inline(never)]
    pub fn cover(&self, x: i32, y: i32, coverages: &mut [[u8; 4]]) {
        let most = self.softness.unwrap_or([WHOLE; 2]);
        for (index, ([start, end], most)) in self.edges.as_chunks().0.iter().zip(most).enumerate() {
            let mut depth = start.function.at(x, y);
            let both_depths = start.function.constant - end.function.constant - 1;
            for coverage in coverages.iter_mut() {
                let within_a_pixel = |depth: i64| {
                    if depth >> 32 == 0 {
                        (depth as u32 >> 16) + 1
                    } else {
                        WHOLE
                    }
                };
                let band = within_a_pixel(depth)
                    .min(within_a_pixel(both_depths - depth))
                    .min(most);
                *coverage = if index == 0 {
                    band
                } else {
                    (u32::from_ne_bytes(*coverage) * (band >> 1)) >> 15
                }
                .to_ne_bytes();
                depth += start.function.per_x;
            }
        }
    }
}

/// Follows an edge down the rows. It takes no division, and a step for each column crossed.
#[derive(Clone, Copy)]
struct Cursor {
    /// The edge's function at `x`, on the next row.
    value: i64,
    /// The first column where that function is not negative, held within the area.
    x: i32,
    edge: u8,
    /// Which end of which span it limits.
    limit: u8,
}

impl Cursor {
    /// Bisects to the last column where the function is negative, from which `next` steps on.
    #[inline(always)]
    fn seek(&mut self, per_x: i64, end: i32) {
        let (mut stride, mut rise) = (1, per_x);
        while self.x + stride * 2 <= end && self.value + rise < 0 {
            (stride, rise) = (stride * 2, rise * 2);
        }
        while stride > 1 {
            if self.x + stride <= end && self.value + rise < 0 {
                (self.x, self.value) = (self.x + stride, self.value + rise);
            }
            (stride, rise) = (stride / 2, rise >> 1);
        }
    }

    /// The crossing on this row. The cursor is left on the next.
    #[inline(always)]
    fn next(&mut self, function: &Grid, columns: &Range<i32>) -> i32 {
        let (mut x, mut value) = (self.x, self.value);
        if value < 0 {
            while value < 0 && x < columns.end {
                (x, value) = (x + 1, value + function.per_x);
            }
        } else {
            while value >= function.per_x && x > columns.start {
                (x, value) = (x - 1, value - function.per_x);
            }
        }
        (self.x, self.value) = (x, value + function.per_y);
        x
    }
}

/// The spans of an outline within an area, from the top down.
pub(crate) struct Spans<'a> {
    outline: &'a Outline,
    columns: Range<i32>,
    /// For only those edges, and inner limits of soft edges, that pass through the area.
    cursors: [Cursor; 8],
    cursor_count: usize,
}

impl<'a> Spans<'a> {
    /// It must be [started](Self::start), which is apart so that it is not copied.
    #[inline(always)]
    pub fn new(outline: &'a Outline) -> Self {
        let cursor = Cursor {
            value: 0,
            x: 0,
            edge: core::hint::black_box(0),
            limit: 0,
        };
        Self {
            outline,
            columns: 0..0,
            cursors: [cursor; 8],
            cursor_count: 0,
        }
    }

    #[inline(never)]
    pub fn start(&mut self, area: Rect) {
        self.columns = area.columns();
        for (index, edge) in (0..).zip(self.outline.edges()) {
            let inset = if edge.is_left {
                2 * SLIVER - PIXEL
            } else {
                PIXEL - 2 * SLIVER
            };
            for inner in (0..=u8::from(self.outline.softness.is_some())).rev() {
                let offset = if inner == 0 { 0 } else { inset };
                if edge.holds_corner(area, false, offset) {
                    break;
                }
                let cursor = &mut self.cursors[self.cursor_count % 8];
                let limit = 2 * inner + u8::from(!edge.is_left);
                *cursor = Cursor {
                    value: edge.function.at(area.x, area.y) + offset,
                    x: area.x,
                    edge: index,
                    limit,
                };
                cursor.seek(edge.function.per_x, self.columns.end);
                self.cursor_count += 1;
            }
        }
    }

    /// The columns of the next row that are covered at all, and those that are covered wholly.
    #[inline(always)]
    pub fn next_row(&mut self) -> (Range<i32>, Range<i32>) {
        let Range { start, end } = self.columns;
        // Ends are negated, so that every limit is the greatest of its cursors.
        let mut limits = [start, -end, start, -end];
        if self.cursor_count > 0 {
            self.narrow(&mut limits);
        }
        let is_thin =
            matches!(self.outline.softness, Some([across, down]) if across & down != WHOLE);
        let covered = limits[0]..-limits[1];
        let solid = overlap(
            covered.clone(),
            if is_thin { end } else { limits[2] }..-limits[3],
        );
        (covered, solid)
    }

    #[inline(never)]
    fn narrow(&mut self, limits: &mut [i32; 4]) {
        for cursor in self.cursors.iter_mut().take(self.cursor_count) {
            let crossing = cursor.next(
                &self.outline.edges[usize::from(cursor.edge) % 4].function,
                &self.columns,
            );
            let limit = &mut limits[usize::from(cursor.limit) % 4];
            *limit = (*limit).max(if cursor.limit % 2 == 0 {
                crossing
            } else {
                -crossing
            });
        }
    }
}
