//! Triangles and quads: hard edges by the top-left rule, and perspective from their corners.

use crate::draw::brush::Outside;
use crate::draw::mapping::apply_transform;
use crate::draw::outline::Edge;
use crate::draw::paint::Paint;
use crate::draw::plane::{Grid, Plane};
use crate::draw::prepared::Draw;
use crate::draw::reads::largest_log2;
use crate::draw::target::SCREEN;
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
use crate::texture::Texture;

/// A corner of a triangle.
///
/// ```
/// use texlet::{Draw, Format, Paint, Rect, TargetFormat, Texture, Vertex};
///
/// let texture = Texture::new(Format::L8, 1, 1, &[255])?;
/// let vertices = [
///     Vertex { position: [10.0, 10.0], w: 1.0, uv: [0.0, 0.0] },
///     Vertex { position: [50.0, 20.0], w: 2.0, uv: [1.0, 0.0] },
///     Vertex { position: [10.0, 60.0], w: 1.0, uv: [0.0, 1.0] },
/// ];
/// let draw = Draw::triangle(&texture, &Paint::new(TargetFormat::RGB565), &vertices)?;
/// assert_eq!(draw.bounds(), Rect::new(10, 10, 40, 50));
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vertex {
    /// On the screen in pixels, after the division by `w`.
    pub position: [f32; 2],
    /// Its distance along the view, which is clip-space w: negative behind the camera, and the
    /// same at each corner for no perspective.
    pub w: f32,
    /// Where it reads the texture.
    pub uv: [f32; 2],
}

/// Corners are snapped to 2^-this of a pixel, which makes their edges exact.
const SNAP_BITS: i32 = 8;
/// Snapped products fit in 64 bits for corners within 2^this pixels.
const NEAR_LOG: i32 = 21;

#[derive(Clone, Copy)]
struct Corner {
    exact: [Real; 2],
    /// Held within range if the corner is not near.
    snapped: [i32; 2],
    is_near: bool,
}

impl Corner {
    #[inline(never)]
    fn new(position: &[f32; 2]) -> Result<Self, Error> {
        let exact = Real::from_f32s(position)?;
        let snap = |value: Real| {
            (value
                .saturating_bits(SNAP_BITS + 1)
                .clamp(-(1 << 30), 1 << 30)
                + 1)
                >> 1
        };
        let is_near = exact[0].log2_floor().max(exact[1].log2_floor()) < NEAR_LOG;
        Ok(Self {
            exact,
            snapped: [snap(exact[0]), snap(exact[1])],
            is_near,
        })
    }

    /// Differs for any two corners, in no useful order.
    fn key(&self) -> [(i32, i32); 2] {
        [self.exact[0].parts(), self.exact[1].parts()]
    }

    /// The edge that keeps what is right of the way from here to `end`, seen with y down. The
    /// other way round it keeps exactly the other pixels, so neighbours agree on it.
    #[inline(never)]
    fn edge_to(&self, end: &Self) -> Edge {
        if self.is_near && end.is_near {
            let ([x, y], half) = (self.snapped, 1 << (SNAP_BITS - 1));
            let (dx, dy) = (i64::from(end.snapped[0] - x), i64::from(end.snapped[1] - y));
            let constant = dx * i64::from(half - y) - dy * i64::from(half - x);
            return Edge::top_left(
                Grid {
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
}

/// Twice the area of a triangle; positive if its corners go clockwise on the screen.
#[inline(never)]
fn area([a, b, c]: [&Corner; 3]) -> Real {
    let side = |to: &Corner| [to.exact[0] - a.exact[0], to.exact[1] - a.exact[1]];
    let (first, second) = (side(b), side(c));
    first[0] * second[1] - first[1] * second[0]
}

/// The sign of [`area`], for the corners that edges are made from.
#[inline(never)]
fn winding(corners: [&Corner; 3]) -> i64 {
    if corners.iter().any(|corner| !corner.is_near) {
        let area = area(corners);
        return i64::from(area.is_positive()) - i64::from(area.is_negative());
    }
    let side =
        |to: usize, axis: usize| i64::from(corners[to].snapped[axis] - corners[0].snapped[axis]);
    (side(1, 0) * side(2, 1) - side(1, 1) * side(2, 0)).signum()
}

/// The pixels whose centres the corners' box holds, by the top-left rule.
#[inline(never)]
fn bounds(corners: &[Corner]) -> Rect {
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
        pixel(least)..pixel(most)
    };
    Rect::from_ranges(range(0), range(1)).intersection(SCREEN)
}

impl<'a> Draw<'a> {
    /// Draws a triangle of either winding, with perspective from its corners' `w`. A mesh of them
    /// has no gaps and blends no pixel twice. What lies behind the camera is left out.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::PipelineTooSmall`].
    #[inline(never)]
    pub fn triangle(
        texture: &Texture<'a>,
        paint: &Paint,
        vertices: &[Vertex; 3],
    ) -> Result<Self, Error> {
        let [a, b, c] = vertices;
        let corners = [
            Corner::new(&a.position)?,
            Corner::new(&b.position)?,
            Corner::new(&c.position)?,
        ];
        let w = Real::from_f32s(&[a.w, b.w, c.w])?;
        let uv = [
            Real::from_f32s(&a.uv)?,
            Real::from_f32s(&b.uv)?,
            Real::from_f32s(&c.uv)?,
        ];
        Self::prepare(texture, paint, Outside::Sampler, |draw| {
            draw.inverse_w = Some(Plane::level(Real::ZERO));
            let [a, b, c] = &corners;
            let winding = winding([a, b, c]);
            if winding == 0 || w.iter().any(|w| w.is_zero()) || w.iter().all(|w| w.is_negative()) {
                return;
            }
            // A corner behind the camera puts the triangle on the far side of the edge opposite.
            for (start, end, opposite) in [(a, b, w[2]), (b, c, w[0]), (c, a, w[1])] {
                draw.cut(start, end, (winding > 0) != opposite.is_negative());
            }
            draw.outline.bounds = if w.iter().all(|w| w.is_positive()) {
                bounds(&corners)
            } else {
                SCREEN
            };
            draw.inverse_w = Some(draw.map_corners([a, b, c], &w, &uv));
        })
    }

    /// Draws the image in perspective between four `corners`, which read (0, 0), (1, 0), (1, 1)
    /// and (0, 1). Edges are hard, as a triangle's are. Corners that are not convex are no view
    /// of a rectangle, and draw nothing.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::PipelineTooSmall`].
    #[inline(never)]
    pub fn quad(
        texture: &Texture<'a>,
        paint: &Paint,
        corners: [[f32; 2]; 4],
    ) -> Result<Self, Error> {
        let [a, b, c, d] = &corners;
        let corners = [
            Corner::new(a)?,
            Corner::new(b)?,
            Corner::new(c)?,
            Corner::new(d)?,
        ];
        Self::prepare(texture, paint, Outside::Sampler, |draw| {
            let [a, b, c, d] = &corners;
            let others = [[b, c, d], [c, d, a], [d, a, b], [a, b, c]];
            let windings: i64 = others.iter().map(|corners| winding(*corners)).sum();
            if windings.abs() != 4 {
                return;
            }
            for [start, end, _] in others {
                draw.cut(start, end, windings > 0);
            }
            draw.outline.bounds = bounds(&corners);
            // A corner's w goes as the area of the other three.
            let w = [
                area(others[0]).abs(),
                area(others[1]).abs(),
                area(others[3]).abs(),
            ];
            const UV: [[Real; 2]; 3] = [
                [Real::ZERO; 2],
                [Real::ONE, Real::ZERO],
                [Real::ZERO, Real::ONE],
            ];
            draw.map_corners([a, b, d], &w, &UV);
        })
    }

    #[inline(never)]
    fn cut(&mut self, start: &Corner, end: &Corner, keeps_right: bool) {
        self.outline.cut(if keeps_right {
            start.edge_to(end)
        } else {
            end.edge_to(start)
        });
    }

    /// Maps pixels by three corners, and returns 1/w.
    #[inline(never)]
    fn map_corners(&mut self, corners: [&Corner; 3], w: &[Real; 3], uv: &[[Real; 2]; 3]) -> Plane {
        let origin = self.origin();
        let [a, b, c] = [&corners[0].exact, &corners[1].exact, &corners[2].exact];
        let per_area = area(corners).recip();
        // How far a place is towards the second corner, and towards the third.
        let towards = |&[x, y]: &[Real; 2], scale: Real| [(y - a[1]) * scale, (a[0] - x) * scale];
        let (second, third) = (towards(c, per_area), towards(b, -per_area));
        let from_first = [
            Real::from_int(origin[0]) - a[0],
            Real::from_int(origin[1]) - a[1],
        ];
        let plane = |[at_a, at_b, at_c]: [Real; 3]| {
            let (to_second, to_third) = (at_b - at_a, at_c - at_a);
            let per_x = to_second * second[0] + to_third * third[0];
            let per_y = to_second * second[1] + to_third * third[1];
            Plane::new([
                per_x,
                per_y,
                at_a + per_x * from_first[0] + per_y * from_first[1],
            ])
        };
        let inverses = [w[0].recip(), w[1].recip(), w[2].recip()];
        let over_w =
            |[a, b, c]: [Real; 3]| plane([a * inverses[0], b * inverses[1], c * inverses[2]]);
        let (mut coordinates, inverse_w) = (
            [
                over_w([uv[0][0], uv[1][0], uv[2][0]]),
                over_w([uv[0][1], uv[1][1], uv[2][1]]),
            ],
            plane(inverses),
        );
        apply_transform(&self.brush, &mut coordinates, &inverse_w);
        self.map_projective(&coordinates, &inverse_w, origin);
        inverse_w
    }
}
