//! The box of texels under each pixel of an upright sprite.

use super::plane::{FixedPlane, Plane};
use crate::real::Real;
use crate::rect::Rect;
use crate::rolled::each;

/// Up to a shrink of as many texels, the weights along a side of a box sum to at most 2^this.
pub(crate) const WEIGHT_LOG: u32 = 10;

/// The boxes along one of the screen's axes. Lengths are in 2^-`bits` of a texel.
#[derive(Clone, Copy)]
pub(crate) struct BoxAxis {
    /// Where a pixel's box starts, with 32 more bits of fraction: a function of x alone.
    start: FixedPlane,
    /// The length of a box that lies inside the window.
    pub length: i32,
    /// The window's first texel, and its length.
    pub first: u16,
    pub end: i32,
    pub bits: u8,
    /// A side's weights sum to at most 2^this.
    pub total_log: u8,
}

/// The texels along one side of a box, and their weights.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub first: u32,
    /// How many come after the first.
    pub more: u32,
    /// Of the first, of each one between, and of the last unless that is the first.
    pub weights: [u32; 3],
    pub total: u32,
}

impl Side {
    /// The weight of the texel so many after the first.
    #[inline(always)]
    pub const fn weight(&self, index: u32) -> u32 {
        if index == 0 {
            self.weights[0]
        } else if index < self.more {
            self.weights[1]
        } else {
            self.weights[2]
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Boxes {
    pub axes: [BoxAxis; 2],
    /// Whether the screen's x runs along the texture's y.
    pub is_turned: bool,
}

impl Boxes {
    /// The coordinates go from 0 to 1 over the region, and each changes along one axis of the screen.
    #[inline(always)]
    pub fn new(coordinates: &[Plane; 2], origin: [i32; 2], region: Rect, is_turned: bool) -> Self {
        let windows = [(region.x, region.width), (region.y, region.height)];
        let axes = each!(axis in [0, 1] => {
            let own = axis ^ usize::from(is_turned);
            let (plane, (first, count)) = (&coordinates[own], windows[own]);
            BoxAxis::new([[plane.per_x, plane.per_y][axis], plane.constant], origin[axis], first as u16, count)
        });
        Self { axes, is_turned }
    }
}

impl BoxAxis {
    #[inline(never)]
    fn new([mut slope, mut constant]: [Real; 2], origin: i32, first: u16, count: u32) -> Self {
        // A sprite that is too thin to see shows all of itself in each pixel.
        let is_sliver = slope.log2_floor() >= 9;
        let texels = Real::from_int(count as i32);
        let mut length = slope.abs() * texels;
        if is_sliver {
            (slope, constant, length) = (Real::ZERO, Real::HALF, texels);
        } else if length.log2_floor() < 0 {
            length = Real::ONE;
        }
        let longest_log = length.log2_floor().min(texels.log2_floor()) as u32 + 1;
        let bits = WEIGHT_LOG.saturating_sub(longest_log) as i32;
        let whole_length = (length.saturating_bits(bits + 1) + 1) >> 1;
        // A half is added, so that dropping the fraction rounds.
        let before = Real::new(whole_length - 1, -1 - bits);
        let start = Plane::new([slope * texels, Real::ZERO, constant * texels - before]);
        Self {
            start: start.on_grid([origin, 0], 32 + bits),
            length: whole_length,
            first,
            end: (count << bits) as i32,
            bits: bits as u8,
            total_log: (longest_log + bits as u32) as u8,
        }
    }

    /// Where a pixel's box starts, for [`side`](Self::side).
    #[inline(always)]
    pub fn start(&self, pixel: i32) -> i64 {
        self.start.at(pixel, 0)
    }

    /// From one pixel's start to the next one's.
    #[inline(always)]
    pub const fn step(&self) -> i64 {
        self.start.per_x
    }

    /// The part of a box that lies inside the window, or the nearest part that does.
    #[inline(always)]
    pub fn side(&self, start: i64) -> Side {
        let (mut low, bits) = ((start >> 32) as i32, u32::from(self.bits));
        let mut high = low.saturating_add(self.length);
        if low < 0 || high > self.end {
            (low, high) = (low.max(0).min(self.end - 1), high.min(self.end).max(1));
        }
        let (low, high) = (low as u32, high as u32);
        let (first, last) = (low >> bits, (high - 1) >> bits);
        Side {
            first: first + u32::from(self.first),
            more: last - first,
            weights: [
                ((first + 1) << bits).min(high) - low,
                1 << bits,
                high - (last << bits),
            ],
            total: high - low,
        }
    }
}
