//! Each shape as planes over the screen. The core keeps its own in fixed point, for spans.

use std::array::from_fn;

use texlet::{Rect, Vertex, View};

use super::parallelogram::Parallelogram;
use super::table::Table;

/// A function of a screen point, by its factors for x, y and 1.
pub(super) type Plane = [f64; 3];

/// Corners are snapped to so many steps in a pixel.
const SNAP: f64 = (1 << Vertex::SUBPIXEL_BITS) as f64;

#[derive(Clone, Debug, Default)]
pub(super) struct Geometry {
    /// u·w, v·w and w, or a direction. For a triangle the last is 1 over the distance.
    pub projection: [Plane; 3],
    pub edges: Vec<Edge>,
    /// How many pixels a point is within each, in order round the shape.
    pub smooth_edges: Vec<Plane>,
    pub kind: ShapeKind,
    /// With one, the projection gives a place in its grid.
    pub table: Option<Table>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum ShapeKind {
    #[default]
    Plain,
    Sky,
    /// A sprite with the area filter.
    Area,
    Triangle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edges {
    Hard,
    Smooth,
}

impl Geometry {
    pub fn fill(matrix: [f32; 9]) -> Self {
        Self {
            projection: bytemuck::cast(matrix.map(f64::from)),
            ..Self::default()
        }
    }

    pub fn sprite(placed: &Parallelogram, edges: Edges) -> Result<Self, texlet::Error> {
        let [u, v] = placed.coordinates();
        Self::within(placed.corners(), edges, [u, v, [0.0, 0.0, 1.0]])
    }

    /// A projection that is drawn between the corners of a convex quad.
    fn within(
        corners: [[f64; 2]; 4],
        edges: Edges,
        projection: [Plane; 3],
    ) -> Result<Self, texlet::Error> {
        let mut geometry = Self {
            projection,
            ..Self::default()
        };
        let outline @ [a, b, c, d] = match edges {
            Edges::Hard => snapped(corners)?,
            Edges::Smooth => corners,
        };
        let is_clockwise = area([a, b, c]) + area([c, d, a]) > 0.0;
        for (index, &start) in outline.iter().enumerate() {
            let end = outline[(index + 1) % 4];
            if edges == Edges::Hard {
                geometry.edges.push(Edge::new(start, end, is_clockwise));
            } else {
                let plane @ [per_x, per_y, _] = side(start, end);
                let length = per_x.hypot(per_y) * if is_clockwise { 1.0 } else { -1.0 };
                geometry.smooth_edges.push(plane.map(|part| part / length));
            }
        }
        Ok(geometry)
    }

    pub fn triangle(vertices: &[Vertex; 3]) -> Result<Self, texlet::Error> {
        let corners = vertices.map(|vertex| vertex.position.map(f64::from));
        let [a, b, c] = snapped(corners)?;
        // A corner behind the camera puts the triangle on the far side of the edge opposite.
        let edge = |(start, end, opposite): (_, _, usize)| {
            Edge::new(
                start,
                end,
                (area([a, b, c]) > 0.0) == (vertices[opposite].w > 0.0),
            )
        };
        let values = vertices.map(|Vertex { uv: [u, v], w, .. }| {
            [u, v, 1.0].map(|part| f64::from(part) / f64::from(w))
        });
        Ok(Self {
            projection: interpolating(corners, values),
            edges: [(a, b, 2), (b, c, 0), (c, a, 1)].map(edge).into(),
            kind: ShapeKind::Triangle,
            ..Self::default()
        })
    }

    pub fn quad(corners: [[f32; 2]; 4], edges: Edges) -> Result<Self, texlet::Error> {
        let corners @ [a, b, c, d] = corners.map(|corner| corner.map(f64::from));
        // A corner's w goes as the area of the other three.
        let [first, second, fourth] =
            [[b, c, d], [c, d, a], [a, b, c]].map(|others| area(others).abs().recip());
        let values = [
            [0.0, 0.0, first],
            [second, 0.0, second],
            [0.0, fourth, fourth],
        ];
        Self::within(corners, edges, interpolating([a, b, d], values))
    }

    pub fn sky(view: &View) -> Self {
        let [x, y] = view.center.map(f64::from);
        let plane = |row: [f32; 3]| {
            let [right, up, back] = row.map(f64::from);
            [
                right,
                -up,
                up * y - right * x - back * f64::from(view.focal_length),
            ]
        };
        Self {
            projection: view.rotation.map(plane),
            kind: ShapeKind::Sky,
            ..Self::default()
        }
    }
}

/// The same function, of a point that is measured from (`x`, `y`).
pub(super) fn moved([per_x, per_y, constant]: Plane, x: i32, y: i32) -> Plane {
    [
        per_x,
        per_y,
        constant + per_x * f64::from(x) + per_y * f64::from(y),
    ]
}

/// Only the fractions go through `f32`, which is too coarse for a sprite's far corners.
fn snapped<const N: usize>(mut corners: [[f64; 2]; N]) -> Result<[[f64; 2]; N], texlet::Error> {
    for corner in &mut corners {
        let fractions = Vertex::snap(corner.map(|part| part.fract() as f32))?;
        *corner = from_fn(|axis| corner[axis].trunc() + f64::from(fractions[axis]));
    }
    Ok(corners)
}

/// Twice the area of a triangle; positive if its corners go clockwise on the screen.
fn area([a, b, c]: [[f64; 2]; 3]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// The [`area`] that a point makes with `start` and `end`.
fn side([x0, y0]: [f64; 2], [x1, y1]: [f64; 2]) -> Plane {
    [y0 - y1, x1 - x0, x0 * y1 - x1 * y0]
}

/// The three planes that take the given values at three corners.
fn interpolating(corners @ [a, b, c]: [[f64; 2]; 3], values: [[f64; 3]; 3]) -> [Plane; 3] {
    let shares = [side(b, c), side(c, a), side(a, b)];
    from_fn(|plane| {
        from_fn(|part| {
            (0..3)
                .map(|at| values[at][plane] * shares[at][part])
                .sum::<f64>()
                / area(corners)
        })
    })
}

/// A hard edge. The shader tests it in integers, so a mesh has no gap on any GPU.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// Rises to the right, or downwards if level, so it is the same for the shapes on both sides.
    plane: Plane,
    /// Whether the shape lies where that is not negative, which makes this a top or a left edge.
    is_top_left: bool,
}

impl Edge {
    fn new(start: [f64; 2], end: [f64; 2], keeps_right: bool) -> Self {
        let plane = side(start, end);
        let rises = (plane[0], plane[1]) > (0.0, 0.0);
        Self {
            plane: if rises { plane } else { side(end, start) },
            is_top_left: rises == keeps_right,
        }
    }

    /// Factors for a pixel (x, y, 1) of a cell, which give no less than 0 inside the shape. They
    /// are exact for edges of up to 2048 pixels, and no sum overflows in a cell of up to 512.
    pub fn in_cell(&self, cell: Rect) -> [i32; 4] {
        const MOST: f64 = (1 << 19) as f64;
        let [per_x, per_y, constant] = moved(self.plane, cell.x, cell.y);
        let scale = SNAP.min(MOST / per_x.abs().max(per_y.abs()));
        let at_first = ((constant + (per_x + per_y) / 2.0) * scale).floor();
        let constant = at_first.clamp(-2047.0 * MOST, 2047.0 * MOST) as i32;
        let [per_x, per_y] = [per_x, per_y].map(|part| (part * scale).round() as i32);
        if self.is_top_left {
            [per_x, per_y, constant, 0]
        } else {
            [-per_x, -per_y, -constant - 1, 0]
        }
    }
}
