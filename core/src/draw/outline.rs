//! Which pixels a shape covers: the edges of a convex outline, and the span of each row.

use core::ops::Range;

use super::formula::WHOLE;
use super::plane::Grid;
use crate::rect::Rect;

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
        let (columns, rows) = (area.columns(), area.rows());
        let x = if self.is_left {
            columns.end - 1
        } else {
            columns.start
        };
        let y = if self.is_left == (self.function.per_y > 0) {
            rows.end - 1
        } else {
            rows.start
        };
        (self.function.at(x, y) >= 0) != self.is_left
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

    /// How much soft edges cover of each pixel from (`x`, `y`) on, out of `WHOLE`.
    #[inline(always)]
    pub fn coverages(&self, x: i32, y: i32) -> impl Iterator<Item = u32> {
        let [first, first_end, second, second_end] = &self.edges;
        let most = self.softness.unwrap_or([WHOLE; 2]);
        let mut depths = [first.function.at(x, y), second.function.at(x, y)];
        let band = |depth: i64, start: &Edge, end: &Edge, most: u32| {
            let other_depth = start.function.constant - end.function.constant - 1 - depth;
            let within_a_pixel = |depth: i64| {
                if depth >> 32 == 0 {
                    (depth as u32 >> 16) + 1
                } else {
                    WHOLE
                }
            };
            within_a_pixel(depth)
                .min(within_a_pixel(other_depth))
                .min(most)
        };
        core::iter::repeat_with(move || {
            let (across, down) = (
                band(depths[0], first, first_end, most[0]),
                band(depths[1], second, second_end, most[1]),
            );
            depths = [
                depths[0] + first.function.per_x,
                depths[1] + second.function.per_x,
            ];
            (across * (down >> 1)) >> 15
        })
    }
}

/// Follows an edge down the rows. It takes no division, and a step for each column crossed.
#[derive(Clone, Copy, Default)]
struct Cursor {
    /// The first column where the edge's function is not negative, held within the area.
    x: i32,
    value: i64,
}

impl Cursor {
    #[inline(never)]
    fn new(function: &Grid, offset: i64, columns: &Range<i32>, y: i32) -> Self {
        let mut cursor = Self {
            x: columns.start,
            value: function.at(columns.start, y) + offset,
        };
        if cursor.value < 0 {
            // Bisect to the last negative column, from which `settle` steps on.
            let (mut stride, mut rise) = (1, function.per_x);
            while stride * 2 <= columns.end - columns.start {
                (stride, rise) = (stride * 2, rise * 2);
            }
            while stride > 0 {
                if cursor.x + stride <= columns.end && cursor.value + rise < 0 {
                    cursor = Self {
                        x: cursor.x + stride,
                        value: cursor.value + rise,
                    };
                }
                (stride, rise) = (stride / 2, rise >> 1);
            }
        }
        cursor
    }

    /// The crossing on this row. The cursor is left on the next.
    #[inline(always)]
    fn next(&mut self, function: &Grid, columns: &Range<i32>) -> i32 {
        let Self { mut x, mut value } = *self;
        if value < 0 {
            while value < 0 && x < columns.end {
                (x, value) = (x + 1, value + function.per_x);
            }
        } else {
            while value >= function.per_x && x > columns.start {
                (x, value) = (x - 1, value - function.per_x);
            }
        }
        *self = Self {
            x,
            value: value + function.per_y,
        };
        x
    }
}

/// The spans of an outline within an area, from the top down.
pub(crate) struct Spans {
    columns: Range<i32>,
    covered: [Cursor; 4],
    solid: [Cursor; 4],
}

impl Spans {
    #[inline(always)]
    pub fn new(outline: &Outline, area: Rect) -> Self {
        let mut spans = Self {
            columns: area.columns(),
            covered: Default::default(),
            solid: Default::default(),
        };
        for ((edge, covered), solid) in outline
            .edges()
            .iter()
            .zip(&mut spans.covered)
            .zip(&mut spans.solid)
        {
            *covered = Cursor::new(&edge.function, 0, &spans.columns, area.y);
            if outline.softness.is_some() {
                let inset = PIXEL - 2 * SLIVER;
                *solid = Cursor::new(
                    &edge.function,
                    if edge.is_left { -inset } else { inset },
                    &spans.columns,
                    area.y,
                );
            }
        }
        spans
    }

    /// The columns of the next row that are covered at all, and those that are covered wholly.
    #[inline(always)]
    pub fn next_row(&mut self, outline: &Outline) -> (Range<i32>, Range<i32>) {
        let covered = next_span(outline.edges(), &mut self.covered, &self.columns);
        let solid = match outline.softness {
            None => covered.clone(),
            Some([WHOLE, WHOLE]) => next_span(outline.edges(), &mut self.solid, &self.columns),
            Some(_) => covered.end..covered.end,
        };
        (covered, solid)
    }
}

#[inline(never)]
fn next_span(edges: &[Edge], cursors: &mut [Cursor; 4], columns: &Range<i32>) -> Range<i32> {
    let mut span = columns.clone();
    for (edge, cursor) in edges.iter().zip(cursors) {
        let crossing = cursor.next(&edge.function, columns);
        if edge.is_left {
            span.start = span.start.max(crossing);
        } else {
            span.end = span.end.min(crossing);
        }
    }
    span
}
