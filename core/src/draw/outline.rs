//! Which pixels a shape covers: the edges of a convex outline, and the span of each row.

use core::ops::Range;

use super::coverage::{Band, Coverages, SLIVER, SOFT_BITS, SOLID};
use super::plane::{Grid, widening_times};
use crate::rect::Rect;

/// A straight edge: a shape lies where `per_x · x + per_y · y + constant` is not negative.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    per_x: i32,
    per_y: i32,
    constant: i64,
}

impl Edge {
    /// The pixels where a function is positive, and by the top-left rule some where it is zero: of
    /// two shapes that share an edge, exactly one gets each pixel. The function's slopes are given
    /// in units of `2^shift`, and are under 2^31.
    #[inline(always)]
    pub fn top_left(function: Grid, shift: u32) -> Self {
        let (per_x, per_y) = (function.per_x as i32, function.per_y as i32);
        let keeps_zero = per_x > 0 || (per_x == 0 && per_y > 0);
        Self {
            per_x,
            per_y,
            constant: (function.constant - i64::from(!keeps_zero)) >> shift,
        }
    }

    #[inline(never)]
    fn at(&self, x: i32, y: i32) -> i64 {
        self.constant + widening_times(self.per_x, x) + widening_times(self.per_y, y)
    }

    /// The function's greatest value in a rectangle, or its least.
    #[inline(never)]
    fn extreme(&self, area: &Rect, greatest: bool) -> i64 {
        let end = |slope: i32, first: i32, count: u32| {
            if (slope > 0) == greatest {
                first + count as i32 - 1
            } else {
                first
            }
        };
        self.at(
            end(self.per_x, area.x, area.width),
            end(self.per_y, area.y, area.height),
        )
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Outline {
    /// Holds every pixel that is covered at all, and lies within the screen.
    pub bounds: Rect,
    edges: [Edge; 4],
    edge_count: u8,
    pub is_soft: bool,
    /// By pointer, so that a fill leaves it out.
    follow: Option<fn(&mut Spans, &Self, &Rect)>,
}

impl Outline {
    pub const NOTHING: Self = Self {
        bounds: Rect::EMPTY,
        edges: [Edge {
            per_x: 0,
            per_y: 0,
            constant: 0,
        }; 4],
        edge_count: 0,
        is_soft: false,
        follow: None,
    };

    /// Adds one of at most four hard edges.
    #[inline(never)]
    pub fn cut(&mut self, edge: Edge) {
        self.follow = Some(Spans::follow);
        self.edges[usize::from(self.edge_count) % 4] = edge;
        self.edge_count += 1;
    }

    /// Whether one of its edges leaves out the whole of a rectangle.
    pub fn excludes(&self, area: &Rect) -> bool {
        self.edges.iter().any(|edge| edge.extreme(area, true) < 0)
    }

    /// Adds one of two pairs of soft edges: a band `width` wide from where `distance` is zero.
    /// Both are in 2^-[`SOFT_BITS`] of a pixel, and `distance` does not fall along a row.
    #[inline(always)]
    pub fn cut_band(&mut self, distance: Grid, width: i64) {
        let (per_x, per_y, reach) = (
            distance.per_x as i32,
            distance.per_y as i32,
            i64::from((1 << (SOFT_BITS - 1)) - SLIVER),
        );
        self.is_soft = true;
        self.cut(Edge {
            per_x,
            per_y,
            constant: distance.constant + reach,
        });
        self.cut(Edge {
            per_x: -per_x,
            per_y: -per_y,
            constant: width.max(0) - distance.constant + reach,
        });
    }

    /// How much soft edges cover of the pixels within 255 of (`x`, `y`).
    #[inline(always)]
    pub fn coverages(&self, x: i32, y: i32) -> Coverages {
        Coverages([self.band(0, x, y), self.band(1, x, y)])
    }

    #[inline(never)]
    fn band(&self, index: usize, x: i32, y: i32) -> Band {
        // Held where so few pixels cannot bring it back to the edge.
        let near = |depth: i64| match (depth >> 30) as i32 {
            -1 | 0 => depth as i32,
            far => (far >> 31) ^ ((1 << 30) - 1),
        };
        let [start, end] = &self.edges.as_chunks().0[index % 2];
        let depth = start.at(x, y);
        let (depth, rest) = (near(depth), near(start.constant + end.constant - depth));
        Band {
            depth,
            per_x: start.per_x,
            per_y: start.per_y,
            width: depth + rest,
        }
    }
}

/// Follows an edge down the rows. It takes no division, and a step for each column crossed. It
/// counts columns backwards for a right edge, so that the function always rises with them.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Cursor {
    /// The edge's function at `x`, on the next row.
    value: i64,
    per_x: u32,
    per_y: i32,
    /// The first column inside, from the area's side and at most its width.
    x: u16,
    /// Which end of which span it limits.
    limit: u8,
}

impl Cursor {
    /// Bisects to near the last column outside, from which `next` steps on.
    #[inline(always)]
    fn seek(&mut self, width: u32) {
        let (mut x, mut value) = (0, self.value);
        let mut stride = 1 << 13;
        while stride > 2 && value < 0 {
            if x + stride <= width {
                let further = value + widening_times(self.per_x as i32, stride as i32);
                if further < 0 {
                    (x, value) = (x + stride, further);
                }
            }
            stride /= 2;
        }
        (self.x, self.value) = (x as u16, value);
    }

    /// The crossing on this row. The cursor is left on the next.
    #[inline(always)]
    fn next(&mut self, width: u32) -> u32 {
        let (mut x, mut value, per_x) = (u32::from(self.x), self.value, i64::from(self.per_x));
        if value < 0 {
            while value < 0 && x < width {
                (x, value) = (x + 1, value + per_x);
            }
        } else {
            while value >= per_x && x > 0 {
                (x, value) = (x - 1, value - per_x);
            }
        }
        (self.x, self.value) = (x as u16, value + i64::from(self.per_y));
        x
    }
}

/// The spans of an outline within an area, from the top down.
pub(crate) struct Spans {
    /// For only those edges, and inner limits of soft edges, that pass through the area.
    cursors: [Cursor; 8],
    cursor_count: u8,
    width: u16,
    left: i32,
    /// By pointer, so that a fill leaves it out.
    narrow: Option<fn(&mut Self)>,
    covered: Range<i32>,
    solid: Range<i32>,
}

impl Spans {
    /// It must be [started](Self::start), which is a step of its own so that it is not copied.
    pub const IDLE: Self = Self {
        cursors: [Cursor {
            value: 0,
            per_x: 0,
            per_y: 0,
            x: 0,
            limit: 0,
        }; 8],
        cursor_count: 0,
        width: 0,
        left: 0,
        narrow: None,
        covered: 0..0,
        solid: 0..0,
    };

    /// The area lies within a target.
    #[inline(always)]
    pub fn start(&mut self, outline: &Outline, area: &Rect) {
        let columns = area.x..area.x + area.width as i32;
        (self.covered, self.solid) = (columns.clone(), columns);
        if let Some(follow) = outline.follow {
            follow(self, outline, area);
        }
    }

    fn follow(&mut self, outline: &Outline, area: &Rect) {
        (self.left, self.width) = (area.x, area.width as u16);
        self.narrow = Some(Self::narrow);
        for edge in outline.edges.iter().take(outline.edge_count.into()) {
            let (least, is_right) = (edge.extreme(area, false), edge.per_x < 0);
            for inner in 0..=u8::from(outline.is_soft) {
                let inset = i64::from(i32::from(inner) * SOLID);
                if least < inset {
                    let side = if is_right {
                        area.x + area.width as i32 - 1
                    } else {
                        area.x
                    };
                    let cursor = &mut self.cursors[usize::from(self.cursor_count) % 8];
                    let (per_x, limit) =
                        (edge.per_x.unsigned_abs(), 2 * inner + u8::from(is_right));
                    *cursor = Cursor {
                        value: edge.at(side, area.y) - inset,
                        per_x,
                        per_y: edge.per_y,
                        x: 0,
                        limit,
                    };
                    cursor.seek(area.width);
                    self.cursor_count += 1;
                }
            }
        }
    }

    /// The columns of the next row that are covered at all, and those that are covered wholly.
    #[inline(always)]
    pub fn next_row(&mut self) -> (Range<i32>, Range<i32>) {
        if let Some(narrow) = self.narrow {
            narrow(self);
        }
        (self.covered.clone(), self.solid.clone())
    }

    fn narrow(&mut self) {
        let mut margins = [0; 4];
        for cursor in self
            .cursors
            .get_mut(..self.cursor_count.into())
            .unwrap_or_default()
        {
            let margin = &mut margins[usize::from(cursor.limit) % 4];
            *margin = cursor.next(self.width.into()).max(*margin);
        }
        let (left, right) = (self.left, self.left + i32::from(self.width));
        let span = |left_margin: u32, right_margin: u32| {
            left + left_margin as i32..right - right_margin as i32
        };
        self.covered = span(margins[0], margins[1]);
        self.solid = span(margins[0].max(margins[2]), margins[1].max(margins[3]));
    }
}
