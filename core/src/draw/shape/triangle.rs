//! Triangles: hard edges by the top-left rule, and perspective from their corners.

use super::corner::{Corner, area, bounds, winding};
use super::prepare::{Prepared, Room};
use super::small_triangle::shape_small_triangle;
use super::vertex::{SNAP_BITS, Vertex, check_finite};
use crate::draw::paint::Paint;
use crate::draw::plan::Outside;
use crate::draw::prepared::{Draw, Triangle};
use crate::draw::raster::plane::Plane;
use crate::draw::target::SCREEN;
use crate::error::Error;
use crate::real::Real;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled};
use crate::texture::Texture;

/// The planes of a shape up to this many pixels a side count from the corner of its bounds.
const SMALL_SIDE: u32 = 512;

/// The corners in one order, whichever they came in. Planes are measured from the first, which
/// must not be near the camera's plane: its huge 1/w would swamp the others'.
#[inline(never)]
fn farthest_first<'v>(vertices: &[&'v Vertex; 3]) -> [&'v Vertex; 3] {
    // The bits of floats without a sign are in order of size.
    let key = |&Vertex {
                   position: [x, y],
                   w,
                   ..
               }: &Vertex| (w.abs().to_bits(), x.to_bits(), y.to_bits());
    let mut sorted = *vertices;
    for step in 0..3 {
        keep_rolled();
        let index = step % 2;
        if key(sorted[index]) < key(sorted[index + 1]) {
            sorted.swap(index, index + 1);
        }
    }
    sorted
}

/// Whether what is seen of a triangle goes clockwise on the screen. The vertices are finite.
#[inline(never)]
pub(super) fn is_clockwise(vertices: &[&Vertex; 3]) -> bool {
    let [a, b, c] = &each!(index in [0, 1, 2] => {
        let mut position = [Real::ONE; 2];
        Real::convert(&vertices[index].position, &mut position);
        Corner::new(position)
    });
    // Each corner behind the camera lands on the opposite side of the screen.
    let is_turned_over = vertices.iter().fold(false, |is_turned, vertex| {
        is_turned != vertex.w.is_sign_negative()
    });
    (winding([a, b, c]) > 0) != is_turned_over
}

impl<'a> Draw<'a> {
    /// Draws a triangle of either winding, with perspective from its corners' `w`. A mesh of them
    /// has no gaps and blends no pixel twice. What lies behind the camera is left out, and the
    /// order of the corners changes no pixel.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::PipelineTooSmall`].
    #[inline(always)]
    pub fn triangle(
        texture: &Texture<'a>,
        paint: &Paint,
        vertices: &[Vertex; 3],
    ) -> Result<Self, Error> {
        Self::by_value(|room| Self::triangle_in(room, texture, paint, vertices))
    }

    /// As [`triangle`](Self::triangle), in place, for the C interface.
    #[doc(hidden)]
    #[inline(never)]
    pub fn triangle_in<'r>(
        room: Room<'r, 'a>,
        texture: &Texture<'a>,
        paint: &Paint,
        vertices: &[Vertex; 3],
    ) -> Prepared<'r, 'a> {
        check_finite(vertices)?;
        let draw = Self::prepare(room, texture, paint, Outside::Sampler)?;
        let vertices = each!(index in [0, 1, 2] => &vertices[index]);
        let (sampling, bounds) = (&draw.plan.sampling, &mut draw.outline.bounds);
        if shape_small_triangle(sampling, &vertices, &mut draw.triangle, bounds).is_ok() {
            draw.spell_out_small_triangle();
        } else {
            draw.shape_any_triangle(&vertices);
        }
        Ok(draw)
    }

    /// The vertices are finite. It replaces any shape that the draw had.
    #[inline(never)]
    pub(super) fn shape_any_triangle(&mut self, vertices: &[&Vertex; 3]) {
        let mut numbers = [[Real::ONE; 5]; 3];
        for (
            numbers,
            &Vertex {
                position: [x, y],
                w,
                uv: [u, v],
            },
        ) in numbers.iter_mut().zip(farthest_first(vertices))
        {
            keep_rolled();
            Real::convert(&[x, y, w, u, v], numbers);
        }
        let vertices = &numbers;
        self.outline.clear();
        self.triangle = Triangle::Any {
            inverse_w: Plane::level(Real::ZERO),
            origin: [0; 2],
        };
        let corners =
            each!(index in [0, 1, 2] => Corner::new([vertices[index][0], vertices[index][1]]));
        let [a, b, c] = &corners;
        let (winding, mut in_front) = (winding([a, b, c]), 0);
        for (index, [_, _, w, ..]) in vertices.iter().enumerate() {
            keep_rolled();
            if winding == 0 || w.is_zero() {
                return;
            }
            // A corner behind the camera puts the triangle on the far side of the edge opposite.
            self.cut(
                [b, c, a][index],
                [c, a, b][index],
                (winding > 0) == w.is_positive(),
            );
            in_front += u32::from(w.is_positive());
        }
        self.outline.bounds = match in_front {
            0 => return,
            3 => bounds(&corners, 0),
            _ => SCREEN,
        };
        let (inverse_w, origin) = self.map_corners(
            [a, b, c],
            each!(index in [0, 1, 2] => vertices[index].last_chunk().unwrap_or(&[Real::ONE; 3])),
        );
        self.triangle = Triangle::Any { inverse_w, origin };
    }

    #[inline(never)]
    pub(super) fn cut(&mut self, start: &Corner, end: &Corner, keeps_right: bool) {
        self.outline.cut(start.edge(end, keeps_right));
    }

    /// Maps pixels by three corners with the w, u and v of each, the farthest first, and returns 1/w
    /// with the origin that it counts from.
    #[inline(never)]
    pub(super) fn map_corners(
        &mut self,
        corners: [&Corner; 3],
        readings: [&[Real; 3]; 3],
    ) -> (Plane, [i32; 2]) {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.outline.bounds;
        // The corner of a large box may be where 1/w is huge, and sums from there would cancel.
        let origin = match width.max(height) > SMALL_SIDE {
            true => {
                each!(axis in [0, 1] => (corners[0].snapped[axis] >> SNAP_BITS).clamp(SCREEN.x, -SCREEN.x - 1))
            }
            false => [x, y],
        };
        let mut planes = planes_through(corners, readings, origin);
        let [inverse_w, coordinates @ ..] = &mut planes;
        self.plan.sampling.transform(coordinates, inverse_w);
        self.map_projective(coordinates, inverse_w, origin);
        (*inverse_w, origin)
    }
}

/// 1/w, u/w and v/w from the origin. It has a frame of its own, since the mapping needs the stack.
#[inline(never)]
fn planes_through(
    corners: [&Corner; 3],
    readings: [&[Real; 3]; 3],
    origin: [i32; 2],
) -> [Plane; 3] {
    let ([a, b, c], per_area) = (
        each!(index in [0, 1, 2] => &corners[index].exact),
        area(corners).recip(),
    );
    // How far a place is towards one corner, given the other: 0 at the first, and 1 there.
    let towards = |&[x, y]: &[Real; 2], scale: Real| {
        let (per_x, per_y) = ((y - a[1]) * scale, (a[0] - x) * scale);
        Plane::new([
            per_x,
            per_y,
            per_x * (Real::from_int(origin[0]) - a[0]) + per_y * (Real::from_int(origin[1]) - a[1]),
        ])
    };
    // Going by differences keeps a plane exactly level if they are equal.
    let (mut planes, mut at_first) = ([Plane::level(Real::ZERO); 3], [Real::ZERO; 3]);
    for (index, &[w, u, v]) in readings.into_iter().enumerate() {
        keep_rolled();
        let inverse_w = w.recip();
        let values = [inverse_w, u * inverse_w, v * inverse_w];
        let mut share = Plane::level(Real::ONE);
        if index > 0 {
            share = towards(
                if index == 1 { c } else { b },
                per_area.negated_if(index == 2),
            );
        }
        for ((plane, value), at_first) in planes.iter_mut().zip(values).zip(at_first) {
            keep_rolled();
            *plane = *plane + &(&share * (value - at_first));
        }
        if index == 0 {
            at_first = values;
        }
    }
    planes
}
