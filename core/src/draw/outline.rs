//! Which pixels a shape covers: the edges of a convex outline, and the span of each row.

use core::ops::Range;

use super::coverage::{Band, Coverages, SLIVER, SOFT_BITS, SOLID};
use super::plane::{Grid, widening_times};
use crate::format::Quad;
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
    follow: Option<Follow>,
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
        self.follow = Some(follow);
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
struct Cursor {
    /// The edge's function at `x`, on the next row.
    value: i64,
    per_x: u32,
    per_y: i32,
    /// The first column inside, from the area's side and at most its width.
    x: u32,
    /// Which end of which span it limits.
    limit: u32,
}

/// A [`Cursor`] as it is kept between rows, in room that the general path could otherwise use.
type Words = [u32; 5];

impl Cursor {
    #[inline(always)]
    fn load(&[low, high, per_x, per_y, x_and_limit]: &Words) -> Self {
        Self {
            value: i64::from(high as i32) << 32 | i64::from(low),
            per_x,
            per_y: per_y as i32,
            x: x_and_limit & 0xffff,
            limit: x_and_limit >> 16,
        }
    }

    #[inline(always)]
    fn words(&self) -> Words {
        [
            self.value as u32,
            (self.value >> 32) as u32,
            self.per_x,
            self.per_y as u32,
            self.x | self.limit << 16,
        ]
    }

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
        (self.x, self.value) = (x, value);
    }

    /// The crossing on this row. The cursor is left on the next.
    #[inline(always)]
    fn next(&mut self, width: u32) -> u32 {
        let (mut x, mut value, per_x) = (self.x, self.value, i64::from(self.per_x));
        if value < 0 {
            while value < 0 && x < width {
                (x, value) = (x + 1, value + per_x);
            }
        } else {
            while value >= per_x && x > 0 {
                (x, value) = (x - 1, value - per_x);
            }
        }
        (self.x, self.value) = (x, value + i64::from(self.per_y));
        x
    }
}

/// Starts cursors in some room, and returns how many.
type Follow = fn(&mut Spans<'_>, &Outline, &Rect, &mut [Words]) -> usize;

/// The spans of an outline within an area, from the top down.
pub(crate) struct Spans<'r> {
    /// For only those edges, and inner limits of soft edges, that pass through the area.
    cursors: &'r mut [Words],
    width: u32,
    left: i32,
    /// By pointer, so that a fill leaves it out.
    narrow: Option<fn(&mut Spans<'_>)>,
    covered: Range<i32>,
    solid: Range<i32>,
}

impl<'r> Spans<'r> {
    /// The most quads of room that they take.
    pub const ROOM: usize = 8 * size_of::<Words>() / size_of::<Quad>();

    /// The area lies within a target. They take what they need from the start of `room`.
    #[inline(never)]
    pub fn new(outline: &Outline, area: &Rect, room: &mut &'r mut [Quad]) -> Self {
        let columns = area.x..area.x + area.width as i32;
        let mut spans = Self {
            cursors: &mut [],
            width: area.width,
            left: area.x,
            narrow: None,
            covered: columns.clone(),
            solid: columns,
        };
        if let Some(follow) = outline.follow {
            let count = follow(&mut spans, outline, area, words_in(room));
            let taken =
                room.split_off_mut(..(count * size_of::<Words>()).div_ceil(size_of::<Quad>()));
            spans.cursors = words_in(taken.unwrap_or_default())
                .get_mut(..count)
                .unwrap_or_default();
        }
        spans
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
        for words in self.cursors.iter_mut() {
            let mut cursor = Cursor::load(words);
            let margin = &mut margins[cursor.limit as usize % 4];
            *margin = cursor.next(self.width).max(*margin);
            *words = cursor.words();
        }
        let (left, right) = (self.left, self.left + self.width as i32);
        let span = |left_margin: u32, right_margin: u32| {
            left + left_margin as i32..right - right_margin as i32
        };
        self.covered = span(margins[0], margins[1]);
        self.solid = span(margins[0].max(margins[2]), margins[1].max(margins[3]));
    }
}

/// As many cursors as fit in under 256 quads, with no division.
#[inline(always)]
fn words_in(room: &mut [Quad]) -> &mut [Words] {
    let count = (room.len() * 205) >> 8;
    room.as_flattened_mut()
        .get_mut(..count * 5)
        .unwrap_or_default()
        .as_chunks_mut()
        .0
}

fn follow(spans: &mut Spans<'_>, outline: &Outline, area: &Rect, room: &mut [Words]) -> usize {
    spans.narrow = Some(|spans| spans.narrow());
    let mut count = 0;
    for edge in outline.edges.iter().take(outline.edge_count.into()) {
        let (least, is_right) = (edge.extreme(area, false), edge.per_x < 0);
        let side = if is_right {
            area.x + area.width as i32 - 1
        } else {
            area.x
        };
        for inner in 0..=u32::from(outline.is_soft) {
            let inset = i64::from(inner as i32 * SOLID);
            if least < inset
                && let Some(words) = room.get_mut(count)
            {
                let mut cursor = Cursor {
                    value: edge.at(side, area.y) - inset,
                    per_x: edge.per_x.unsigned_abs(),
                    per_y: edge.per_y,
                    x: 0,
                    limit: 2 * inner + u32::from(is_right),
                };
                cursor.seek(area.width);
                (*words, count) = (cursor.words(), count + 1);
            }
        }
    }
    count
}
