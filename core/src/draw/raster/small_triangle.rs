//! Triangles that are small enough for 32 bits, and have no perspective.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Range;
use core::slice;

use super::outline::Edge;
use super::plane::{FixedPlane, widening_times};
use super::wrap::{Axis, Uv};
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};
use crate::sampler::Filter;

/// Its corners are less than 2^this pixels apart along each axis.
pub(crate) const SIDE_LOG: u32 = 7;
/// Corners count in 2^-this of a pixel.
pub(crate) const CORNER_BITS: u32 = 8;

/// The first column of a row and the one after its last, from the left of the bounds.
pub(crate) type Columns = [u8; 2];
/// Room for those of every row.
pub(crate) type RowRoom = MaybeUninit<[Columns; 1 << SIDE_LOG]>;

/// A texture coordinate over a small triangle.
#[derive(Clone, Copy)]
pub(crate) struct Ramp {
    /// At the [middle](SmallTriangle::middle) pixel, in 2^-[`VALUE_BITS`](Self::VALUE_BITS).
    pub value: i32,
    /// For a pixel along each of the screen's axes, in 2^-[`SLOPE_BITS`](Self::SLOPE_BITS).
    pub slopes: [i32; 2],
}

impl Ramp {
    pub const VALUE_BITS: u32 = 24;
    pub const SLOPE_BITS: u32 = 27;

    /// Whether the middle pixel reads the image itself, and no copy of it or border.
    #[inline(always)]
    pub const fn is_within(&self) -> bool {
        self.value >> Self::VALUE_BITS == 0
    }

    /// [`Axis::place`] of the middle pixel on level 0.
    #[inline(always)]
    pub fn place(&self, axis: &Axis) -> i32 {
        if self.is_within() {
            let (value, size) = (self.value as u32, axis.size());
            let within = (value >> 8) * size + (((value & 0xff) * size + 0x80) >> 8);
            within as i32 + i32::from(axis.reach.offset)
        } else {
            axis.place(Uv::from_bits(
                i64::from(self.value) << (Uv::FRAC_NBITS - Self::VALUE_BITS),
            ))
        }
    }

    /// [`Axis::step`] of a slope on level 0, whose product with the size has been held to 31 bits.
    #[inline(always)]
    pub fn step(&self, along: usize, axis: &Axis) -> i32 {
        let shift = Self::SLOPE_BITS - 16;
        (self.slopes[along] * axis.size() as i32 + (1 << (shift - 1))) >> shift
    }

    /// How much it rises over a way of at most 2^15 along each axis.
    #[cfg_attr(thumb1, inline(never))]
    #[cfg_attr(not(thumb1), inline(always))]
    fn rise(&self, right: i32, down: i32) -> i64 {
        widening_times(self.slopes[0], right) + widening_times(self.slopes[1], down)
    }

    /// The same ramp from a pixel that is a way off, in corners' units of under 2^15 along each axis.
    #[inline(always)]
    pub fn moved(self, [right, down]: [i32; 2]) -> Self {
        const SHIFT: u32 = Ramp::SLOPE_BITS + CORNER_BITS - Ramp::VALUE_BITS;
        let rise = if cfg!(thumb1) {
            let [high, low] = each!(part in [0, 1] => {
                let [per_x, per_y] = each!(axis in [0, 1] => [self.slopes[axis] >> SHIFT, self.slopes[axis] & ((1 << SHIFT) - 1)][part]);
                per_x.wrapping_mul(right).wrapping_add(per_y.wrapping_mul(down))
            });
            high.wrapping_add(low >> SHIFT)
        } else {
            (self.rise(right, down) >> SHIFT) as i32
        };
        Self {
            value: self.value + rise,
            ..self
        }
    }

    /// Exactly the same function over the whole screen, with more fraction bits.
    #[inline(always)]
    pub fn on_grid(&self, middle: [i32; 2], fraction_bits: u32) -> FixedPlane {
        let widened = |slope: i64| slope << (fraction_bits - Self::SLOPE_BITS);
        FixedPlane {
            per_x: widened(self.slopes[0].into()),
            per_y: widened(self.slopes[1].into()),
            constant: (i64::from(self.value) << (fraction_bits - Self::VALUE_BITS))
                - widened(self.rise(middle[0], middle[1])),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SmallTriangle {
    /// From the top down, counted from the centre of the first pixel of the bounds.
    pub corners: [[i16; 2]; 3],
    /// Whether the second corner is right of the edge between the others.
    pub bends_right: bool,
    /// The filter, if every pixel is known to take one read of level 0.
    pub only_read: Option<Filter>,
    /// u and v on the stored image.
    pub ramps: [Ramp; 2],
}

/// The first pixel whose centre is at or past a corner's x or y.
#[inline(always)]
pub(crate) const fn pixel_from(corner: i32) -> i32 {
    (corner + (1 << CORNER_BITS) - 1) >> CORNER_BITS
}

impl SmallTriangle {
    /// A pixel that touches the triangle, or nearly.
    #[inline(always)]
    pub const fn middle(bounds: &Rect) -> [i32; 2] {
        [
            bounds.x + (bounds.width / 2) as i32,
            bounds.y + (bounds.height / 2) as i32,
        ]
    }

    #[inline(always)]
    fn corner(&self, index: usize) -> [i32; 2] {
        [self.corners[index][0].into(), self.corners[index][1].into()]
    }

    /// Its edges, for an outline.
    #[inline(always)]
    pub fn edges(&self, bounds: &Rect) -> [Edge; 3] {
        let mut clockwise = each!(index in [0, 1, 2] => self.corner(index));
        if !self.bends_right {
            clockwise = [clockwise[0], clockwise[2], clockwise[1]];
        }
        each!(index in [0, 1, 2] => Self::edge(clockwise[index], clockwise[(index + 1) % 3], bounds))
    }

    /// The edge that keeps what is right of the way from one corner to another, seen with y down.
    #[inline(always)]
    fn edge([x, y]: [i32; 2], [end_x, end_y]: [i32; 2], bounds: &Rect) -> Edge {
        let (per_x, per_y) = (y - end_y, end_x - x);
        let function = FixedPlane {
            per_x: per_x.into(),
            per_y: per_y.into(),
            constant: (-per_x * x - per_y * y).into(),
        };
        let mut edge = Edge::top_left(function, CORNER_BITS);
        // Each factor is within 2^15.
        edge.constant -= i64::from(per_x * bounds.x + per_y * bounds.y);
        edge
    }

    /// The columns of some rows of the bounds: exactly those that its [edges](Self::edges) keep.
    ///
    /// # Safety
    /// The rows count from the top of the bounds, lie within them and are at least one.
    #[inline(never)]
    pub unsafe fn columns<'r>(&self, rows: Range<i32>, room: &'r mut RowRoom) -> &'r [Columns] {
        let (top, bend, bottom) = (self.corner(0), self.corner(1), self.corner(2));
        let (first, side) = (
            room.as_mut_ptr().cast::<u8>(),
            usize::from(self.bends_right),
        );
        let split = pixel_from(bend[1]).max(rows.start).min(rows.end);
        // SAFETY: the room has as many rows as any bounds, and both sides of each are written.
        unsafe {
            core::hint::assert_unchecked(rows.start < rows.end);
            follow(top, bottom, rows.clone(), first.add(1 - side));
            follow(top, bend, rows.start..split, first.add(side));
            let below = first.add(2 * (split - rows.start) as usize);
            follow(bend, bottom, split..rows.end, below.add(side));
            slice::from_raw_parts(first.cast(), (rows.end - rows.start) as usize)
        }
    }
}

/// Writes to every second byte the first column at or right of an edge, on some rows that it
/// crosses. It takes no division, and a step for each column that it passes.
#[inline(always)]
unsafe fn follow([x, y]: [i32; 2], end: [i32; 2], rows: Range<i32>, mut out: *mut u8) {
    if rows.start >= rows.end {
        return;
    }
    let (across, down, mut column) = (end[0] - x, end[1] - y, pixel_from(x));
    let to_center = |pixel: i32, corner: i32| (pixel << CORNER_BITS) - corner;
    let past = (to_center(column, x) * down - to_center(rows.start, y) * across) >> CORNER_BITS;
    // The column is the right one until this falls below zero.
    let (mut slack, direction, per_row) = match across < 0 {
        true => (down - 1 - past, -1, -across),
        false => (past, 1, across),
    };
    let last = out.wrapping_add(2 * (rows.end - rows.start) as usize);
    loop {
        keep_rolled();
        while slack < 0 {
            keep_rolled();
            (slack, column) = (slack + down, column + direction);
        }
        // SAFETY: the caller has room for these rows.
        unsafe { out.write(column as u8) };
        (slack, out) = (slack - per_row, out.wrapping_add(2));
        if out == last {
            return;
        }
    }
}
