//! The corners of shapes with hard edges, and the edges between them.

use super::vertex::{SNAP_BITS, Vertex};
use crate::draw::raster::outline::Edge;
use crate::draw::raster::plane::{FixedPlane, Plane};
use crate::draw::raster::taps::largest_log2;
use crate::draw::target::SCREEN;
use crate::error::Error;
use crate::real::{POINT, Real};
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};

impl Vertex {
    /// The corner that edges are made from, for a `position` on the screen.
    ///
    /// ```
    /// assert_eq!(texlet::Vertex::snap([1.001, -0.003])?, [1.0, -1.0 / 256.0]);
    /// # Ok::<(), texlet::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn snap(position: [f32; 2]) -> Result<[f32; 2], Error> {
        let corner = Corner::new(Real::from_f32s(&position)?);
        if !corner.is_near {
            return Ok(position);
        }
        let [x, y] = corner
            .snapped
            .map(|part| Real::new(part, -SNAP_BITS).to_f32());
        Ok([x?, y?])
    }
}

/// Snapped products fit in 64 bits for corners within 2^this pixels.
const NEAR_LOG: i32 = 21;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub exact: [Real; 2],
    /// Held within range if the corner is not near.
    pub snapped: [i32; 2],
    is_near: bool,
}

impl Corner {
    #[inline(never)]
    pub fn new(exact: [Real; 2]) -> Self {
        let mut corner = Self {
            exact,
            snapped: [0; 2],
            is_near: true,
        };
        for (snapped, value) in corner.snapped.iter_mut().zip(exact) {
            keep_rolled();
            *snapped = (value
                .saturating_bits(SNAP_BITS + 1)
                .clamp(-(1 << 30), 1 << 30)
                + 1)
                >> 1;
            corner.is_near &= value.log2_floor() < NEAR_LOG;
        }
        corner
    }

    /// Differs for any two corners, in no useful order.
    fn key(&self) -> [(i32, i32); 2] {
        [self.exact[0].parts(), self.exact[1].parts()]
    }

    /// The direction from a near corner to another, which is exact if that is near too.
    #[inline(always)]
    fn way_to(&self, end: &Self) -> [i32; 2] {
        #[inline(never)]
        fn to_far(start: &Corner, end: &Corner) -> [i32; 2] {
            let way = each!(axis in [0, 1] => end.exact[axis] - start.exact[axis]);
            let bits = POINT - largest_log2(&way);
            each!(axis in [0, 1] => way[axis].saturating_bits(bits))
        }
        match end.is_near {
            true => each!(axis in [0, 1] => end.snapped[axis] - self.snapped[axis]),
            false => to_far(self, end),
        }
    }

    /// The edge that keeps what is right of the way from here to `end`, seen with y down. The
    /// other way round it keeps exactly the other pixels, so neighbours agree on it.
    #[inline(never)]
    fn edge_to(&self, end: &Self) -> Edge {
        if self.is_near || end.is_near {
            // The edge passes exactly through a near corner, even if the other is far.
            let ([x, y], [dx, dy]) = if self.is_near {
                (self.snapped, self.way_to(end))
            } else {
                (end.snapped, end.way_to(self).map(|part| -part))
            };
            let (dx, dy, half) = (i64::from(dx), i64::from(dy), 1 << (SNAP_BITS - 1));
            let constant = dx * i64::from(half - y) - dy * i64::from(half - x);
            return Edge::top_left(
                FixedPlane {
                    per_x: -dy,
                    per_y: dx,
                    constant,
                },
                SNAP_BITS as u32,
            );
        }
        // Rounding depends on the order of the corners, so they are put in one.
        let forward = self.key() < end.key();
        let ([x0, y0], [x1, y1]) = if forward {
            (self.exact, end.exact)
        } else {
            (end.exact, self.exact)
        };
        let plane = Plane::new([y0 - y1, x1 - x0, x0 * y1 - x1 * y0]);
        let largest = largest_log2(&[plane.per_x, plane.per_y, plane.constant.scaled(-28)]);
        let function = plane.on_grid([0; 2], 29 - largest);
        Edge::top_left(function.negated_if(!forward), 0)
    }

    /// The edge from here to `end` that keeps one side.
    #[inline(always)]
    pub fn edge(&self, end: &Self, keeps_right: bool) -> Edge {
        if keeps_right {
            self.edge_to(end)
        } else {
            end.edge_to(self)
        }
    }
}

/// Twice the area of a triangle; positive if its corners go clockwise on the screen.
#[inline(never)]
pub(super) fn area([mut a, mut b, mut c]: [&Corner; 3]) -> Real {
    // Two sides from a far corner are nearly parallel, and their product would cancel.
    for _ in 0..2 {
        keep_rolled();
        if largest_log2(&a.exact) > largest_log2(&b.exact).min(largest_log2(&c.exact)) {
            (a, b, c) = (b, c, a);
        }
    }
    let side = |to: &Corner| [to.exact[0] - a.exact[0], to.exact[1] - a.exact[1]];
    let (first, second) = (side(b), side(c));
    first[0] * second[1] - first[1] * second[0]
}

/// The sign of [`area`], for the corners that edges are made from.
#[inline(never)]
pub(super) fn winding(corners: [&Corner; 3]) -> i32 {
    if corners.iter().any(|corner| !corner.is_near) {
        let area = area(corners);
        return area.parts().0.signum();
    }
    let side =
        |to: usize, axis: usize| i64::from(corners[to].snapped[axis] - corners[0].snapped[axis]);
    (side(1, 0) * side(2, 1) - side(1, 1) * side(2, 0)).signum() as i32
}

/// The pixels whose centres the corners' box holds, by the top-left rule, once it has grown by a margin.
#[inline(never)]
pub(super) fn bounds(corners: &[Corner], margin: i32) -> Rect {
    let range = |axis: usize| {
        let (least, most) = corners
            .iter()
            .fold((i32::MAX, i32::MIN), |(least, most), corner| {
                (
                    least.min(corner.snapped[axis]),
                    most.max(corner.snapped[axis]),
                )
            });
        let pixel = |snapped: i32| (snapped + (1 << (SNAP_BITS - 1)) - 1) >> SNAP_BITS;
        pixel(least) - margin..pixel(most) + margin
    };
    Rect::from_ranges(range(0), range(1)).intersection(SCREEN)
}
