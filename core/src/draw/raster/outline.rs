//! Which pixels a shape covers: the edges of a convex outline.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Range;
use core::slice;

use super::plane::{FixedPlane, widening_times};
use crate::rect::Rect;
use crate::rolled::{opaque, unrolled};

/// A straight edge: a shape lies where `per_x · x + per_y · y + constant` is not negative.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub per_x: i32,
    pub per_y: i32,
    pub constant: i64,
}

impl Edge {
    /// The pixels where a function is positive, and by the top-left rule some where it is zero: of
    /// two shapes that share an edge, exactly one gets each pixel. The function's slopes are given
    /// in units of `2^shift`, and are under 2^31.
    #[inline(always)]
    pub fn top_left(function: FixedPlane, shift: u32) -> Self {
        let (per_x, per_y) = (function.per_x as i32, function.per_y as i32);
        let keeps_zero = per_x > 0 || (per_x == 0 && per_y > 0);
        Self {
            per_x,
            per_y,
            constant: (function.constant - i64::from(!keeps_zero)) >> shift,
        }
    }

    #[inline(never)]
    pub fn at(&self, x: i32, y: i32) -> i64 {
        self.constant + widening_times(self.per_x, x) + widening_times(self.per_y, y)
    }

    /// The function's greatest value in a rectangle, or its least.
    #[inline(never)]
    pub fn extreme(&self, area: &Rect, greatest: bool) -> i64 {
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
    /// The first `edge_count` are written. Clearing the rest would take a call to `memset`.
    edges: [MaybeUninit<Edge>; 4],
    edge_count: u8,
}

impl Outline {
    pub const NOTHING: Self = Self {
        bounds: Rect::EMPTY,
        edges: [MaybeUninit::uninit(); 4],
        edge_count: 0,
    };

    /// Writes [`NOTHING`](Self::NOTHING) with no call to `memcpy` or `memset`.
    #[inline(always)]
    pub fn init(room: &mut MaybeUninit<Self>) {
        let outline = room.as_mut_ptr();
        // SAFETY: the pointer is to room for an outline.
        unsafe {
            (&raw mut (*outline).bounds).write(Rect::EMPTY);
            (&raw mut (*outline).edge_count).write(opaque(0));
        }
    }

    #[inline(always)]
    pub const fn clear(&mut self) {
        (self.bounds, self.edge_count) = (Rect::EMPTY, 0);
    }

    #[inline(always)]
    pub fn set_edges(&mut self, edges: [Edge; 3]) {
        unrolled!(index in [0, 1, 2], { self.edges[index].write(edges[index]); });
        self.edge_count = 3;
    }

    /// Adds one of at most four edges.
    #[inline(always)]
    pub fn cut(&mut self, edge: Edge) {
        if let Some(room) = self.edges.get_mut(usize::from(self.edge_count)) {
            room.write(edge);
            self.edge_count += 1;
        }
    }

    #[inline(always)]
    pub fn edges(&self) -> &[Edge] {
        // SAFETY: only edges that have been written are counted.
        unsafe { slice::from_raw_parts(self.edges.as_ptr().cast(), self.edge_count.into()) }
    }

    /// Whether one of its edges leaves out the whole of a rectangle.
    pub fn excludes(&self, area: &Rect) -> bool {
        self.edges().iter().any(|edge| edge.extreme(area, true) < 0)
    }
}

/// The columns of one row that a shape covers.
pub(crate) struct Span {
    /// Every pixel that is covered at all, and perhaps a few that are not.
    pub covered: Range<i32>,
    /// Pixels that are covered wholly. It may be empty, and is then reversed or outside `covered`.
    pub solid: Range<i32>,
}
