//! Which pixels a shape covers, and the coordinate at each.

use crate::cube::{cross, dot, face_axes, place_on_cube};
use std::array::from_fn;

/// An image, or part of one, placed on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// Where the pivot lands on screen.
    pub position: [f64; 2],
    /// In texels from the corner of the image or region.
    pub pivot: [f64; 2],
    /// Clockwise, in radians.
    pub angle: f64,
    /// Pixels per texel.
    pub scale: [f64; 2],
    /// Mirrors the picture within its rectangle.
    pub flip: [bool; 2],
    /// x, y, width and height in level-0 texels.
    pub region: Option<[usize; 4]>,
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In screen pixels.
    pub position: [f64; 2],
    /// The distance along the view; negative behind the camera.
    pub w: f64,
    /// The texture coordinate.
    pub uv: [f64; 2],
}

/// A camera at the centre of a cube. It looks along −z with y up.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// From view to world, row-major.
    pub rotation: [[f64; 3]; 3],
    /// In pixels.
    pub focal_length: f64,
    /// The screen position that it looks at.
    pub center: [f64; 2],
}

/// Where a texture goes on the screen.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Every pixel; the row-major matrix takes a pixel centre to (u, v).
    Affine([f64; 6]),
    /// Every pixel before the horizon; the row-major matrix takes a pixel centre to (u·w, v·w, w).
    Perspective([f64; 9]),
    /// A rectangle with smooth edges.
    Sprite(Sprite),
    /// The screen positions of uv (0,0), (1,0), (1,1) and (0,1), which must be convex.
    Quad([[f64; 2]; 4]),
    /// Either winding.
    Triangle([Vertex; 3]),
}

/// Depth from 0 at the near plane to 1 at the far one, for a point at distance `w`.
pub fn window_depth(w: f64, near: f64, far: f64) -> f64 {
    far * (w - near) / (w * (far - near))
}

/// Rows that take a screen point (x, y, 1) to (u·w, v·w, w).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection(pub [[f64; 3]; 3]);

impl Projection {
    pub fn w(&self, [x, y]: [f64; 2]) -> f64 {
        dot(self.0[2], [x, y, 1.0])
    }

    /// How large the coordinate at `point` would be if no term of its sums cancelled another.
    pub fn terms(&self, point: [f64; 2]) -> f64 {
        let [u, v, w] = self
            .0
            .map(|row| dot(row.map(f64::abs), [point[0].abs(), point[1].abs(), 1.0]));
        let uv = self.at(point)[0];
        (u.max(v) + w * uv[0].abs().max(uv[1].abs())) / self.w(point)
    }

    /// The coordinate at `point`, then its derivatives along x and y.
    pub fn at(&self, point: [f64; 2]) -> [[f64; 2]; 3] {
        let (rows, w) = (self.0, self.w(point));
        let uv = from_fn(|i| dot(rows[i], [point[0], point[1], 1.0]) / w);
        let along = |axis: usize| from_fn(|i| (rows[i][axis] - uv[i] * rows[2][axis]) / w);
        [uv, along(0), along(1)]
    }
}

impl View {
    /// The face that a screen point looks at, and the projection onto it.
    pub(crate) fn face_at(&self, [x, y]: [f64; 2]) -> (usize, Projection) {
        let world = |view: [f64; 3]| self.rotation.map(|row| dot(row, view));
        let corner = [-self.center[0], self.center[1], -self.focal_length];
        let columns = [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0], corner].map(world);
        let (face, _) = place_on_cube(from_fn(|i| {
            columns[0][i] * x + columns[1][i] * y + columns[2][i]
        }));
        let [forward, right, up] =
            face_axes(face).map(|axis| columns.map(|column| dot(column, axis)));
        let half_sum =
            |other: [f64; 3], sign: f64| from_fn(|i| (forward[i] + sign * other[i]) / 2.0);
        (
            face,
            Projection([half_sum(right, 1.0), half_sum(up, -1.0), forward]),
        )
    }
}

impl Sprite {
    /// The share of a pixel that the sprite covers, when the pixel's centre is at `uv` on it.
    pub(crate) fn coverage(&self, size: [f64; 2], uv: [f64; 2]) -> f64 {
        let overlap = |axis: usize| {
            let length = size[axis] * self.scale[axis].abs();
            let center = uv[axis] * length;
            ((center + 0.5).min(length) - (center - 0.5).max(0.0)).max(0.0)
        };
        overlap(0) * overlap(1)
    }

    fn projection(&self, size: [f64; 2]) -> Projection {
        let (sin, cos) = self.angle.sin_cos();
        let row = |axis: usize, [x, y]: [f64; 2]| {
            let shift =
                -x * self.position[0] - y * self.position[1] + self.pivot[axis] * self.scale[axis];
            let [x, y, shift] = [x, y, shift].map(|part| part / (self.scale[axis] * size[axis]));
            if self.flip[axis] {
                [-x, -y, 1.0 - shift]
            } else {
                [x, y, shift]
            }
        };
        Projection([row(0, [cos, sin]), row(1, [-sin, cos]), [0.0, 0.0, 1.0]])
    }
}

fn through(vertices: [Vertex; 3]) -> Projection {
    let points = vertices.map(|v| [v.position[0], v.position[1], 1.0]);
    let area = dot(points[0], cross(points[1], points[2]));
    let plane = |value: fn(&Vertex) -> f64| -> [f64; 3] {
        let term = |k: usize| {
            cross(points[(k + 1) % 3], points[(k + 2) % 3])
                .map(|c| c * value(&vertices[k]) / vertices[k].w)
        };
        from_fn(|i| (0..3).map(|k| term(k)[i]).sum::<f64>() / area)
    };
    Projection([plane(|v| v.uv[0]), plane(|v| v.uv[1]), plane(|_| 1.0)])
}

/// Twice the area of a triangle, positive when it runs clockwise on screen.
fn twice_area(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

impl Shape {
    /// `size` is that of a sprite's image or region. A degenerate shape has no projection.
    pub(crate) fn projection(&self, size: [f64; 2]) -> Option<Projection> {
        let projection = match *self {
            Self::Affine([a, b, c, d, e, f]) => Projection([[a, b, c], [d, e, f], [0.0, 0.0, 1.0]]),
            Self::Perspective(m) => Projection(from_fn(|row| from_fn(|i| m[3 * row + i]))),
            Self::Sprite(sprite) => sprite.projection(size),
            Self::Triangle(vertices) => through(vertices),
            Self::Quad(p) => {
                // The corners of a parallelogram in space: w·(x, y, 1) sums alike over both diagonals,
                // which makes each w the area of the triangle of the other three corners.
                let area = |k: usize| twice_area(p[(k + 1) % 4], p[(k + 2) % 4], p[(k + 3) % 4]);
                let corner = |k: usize, uv| Vertex {
                    position: p[k],
                    w: area(k) / area(0),
                    uv,
                };
                through([
                    corner(0, [0.0, 0.0]),
                    corner(1, [1.0, 0.0]),
                    corner(2, [1.0, 1.0]),
                ])
            }
        };
        projection
            .0
            .as_flattened()
            .iter()
            .all(|part| part.is_finite())
            .then_some(projection)
    }

    /// The corners of a shape with hard edges.
    pub(crate) fn outline(&self) -> Vec<[f64; 2]> {
        match self {
            Self::Quad(corners) => corners.to_vec(),
            Self::Triangle(vertices) => vertices.iter().map(|v| v.position).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether `point` is within the hard edges by the top-left rule, once they move out by `grow` pixels.
    pub fn holds(&self, point: [f64; 2], grow: f64) -> bool {
        let corners = self.outline();
        (0..corners.len()).all(|k| {
            let [mut a, mut b] = [k, (k + 1) % corners.len()].map(|k| corners[k]);
            // A corner behind the camera puts the triangle on the far side of the edge opposite.
            let is_behind =
                matches!(self, Self::Triangle(vertices) if vertices[(k + 2) % 3].w < 0.0);
            if (twice_area(corners[0], corners[1], corners[2]) < 0.0) != is_behind {
                (a, b) = (b, a);
            }
            let depth = twice_area(a, b, point) + grow * (b[0] - a[0]).hypot(b[1] - a[1]);
            let top_or_left = b[1] < a[1] || (b[1] == a[1] && b[0] > a[0]);
            depth > 0.0 || (depth == 0.0 && top_or_left)
        })
    }

    /// The distance along the view, at a screen point, of a triangle that is not degenerate.
    pub fn distance(&self, point: [f64; 2]) -> Option<f64> {
        Some(1.0 / self.projection([1.0; 2])?.w(point))
    }
}
