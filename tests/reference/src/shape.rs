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

/// An image, or part of one, that a matrix places.
#[derive(Clone, Copy, Debug)]
pub struct MatrixSprite {
    /// Row-major, from texels of the image or region to the screen.
    pub matrix: [f64; 6],
    /// As a [`Sprite`]'s.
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
    /// The same with hard edges.
    HardSprite(Sprite),
    /// An upright one with smooth edges, whose pixels average the texels under them.
    AreaSprite(Sprite),
    /// A parallelogram with smooth edges.
    MatrixSprite(MatrixSprite),
    /// The same with hard edges.
    HardMatrixSprite(MatrixSprite),
    /// A quad with smooth edges.
    SmoothQuad([[f64; 2]; 4]),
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

    /// The share of a pixel that a parallelogram covers, when the pixel's centre is at `uv` on it and
    /// its edges have moved out by `grow` pixels.
    pub fn coverage(&self, uv: [f64; 2], grow: f64) -> f64 {
        let overlap = |axis: usize| {
            let length = 1.0 / self.0[axis][0].hypot(self.0[axis][1]);
            between_edges([uv[axis], 1.0 - uv[axis]].map(|depth| depth * length + grow))
        };
        overlap(0) * overlap(1)
    }

    /// The coordinate at `point`, then its derivatives along x and y.
    pub fn at(&self, point: [f64; 2]) -> [[f64; 2]; 3] {
        let (rows, w) = (self.0, self.w(point));
        let uv = from_fn(|i| dot(rows[i], [point[0], point[1], 1.0]) / w);
        let along = |axis: usize| from_fn(|i| (rows[i][axis] - uv[i] * rows[2][axis]) / w);
        [uv, along(0), along(1)]
    }
}

/// The share of a one-pixel interval that lies between two edges, when its middle is so far within each.
fn between_edges(depths: [f64; 2]) -> f64 {
    let [first, second] = depths.map(|depth| (depth + 0.5).clamp(0.0, 1.0));
    (first + second - 1.0).max(0.0)
}

/// The share of the pixel at `point` that a smooth quad covers.
pub(crate) fn quad_coverage(corners: [[f64; 2]; 4], point: [f64; 2]) -> f64 {
    let winding = twice_area(corners[0], corners[1], corners[2]).signum();
    let depth = |k: usize| {
        let (a, b) = (corners[k], corners[(k + 1) % 4]);
        winding * twice_area(a, b, point) / (b[0] - a[0]).hypot(b[1] - a[1])
    };
    between_edges([0, 2].map(depth)) * between_edges([1, 3].map(depth))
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
    /// The matrix that places an image as the sprite does, flips aside.
    fn matrix(&self) -> [f64; 6] {
        let (sin, cos) = self.angle.sin_cos();
        // A quarter turn is exact.
        let [sin, cos] = [sin, cos].map(|part| if part.abs() < 1e-15 { 0.0 } else { part });
        let ([x, y], [across, down]) = (self.pivot, self.scale);
        let row = |[a, b]: [f64; 2], at: f64| [a, b, at - a * x - b * y];
        let rows = [
            row([cos * across, -sin * down], self.position[0]),
            row([sin * across, cos * down], self.position[1]),
        ];
        from_fn(|i| rows[i / 3][i % 3])
    }
}

/// Undoes a sprite's matrix.
fn inverse([a, b, c, d, e, f]: [f64; 6], size: [f64; 2], flip: [bool; 2]) -> Projection {
    let row = |axis: usize, [x, y]: [f64; 2]| {
        let [x, y, shift] =
            [x, y, -x * c - y * f].map(|part| part / ((a * e - b * d) * size[axis]));
        if flip[axis] {
            [-x, -y, 1.0 - shift]
        } else {
            [x, y, shift]
        }
    };
    Projection([row(0, [e, -b]), row(1, [-d, a]), [0.0, 0.0, 1.0]])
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
            Self::Sprite(sprite) | Self::HardSprite(sprite) | Self::AreaSprite(sprite) => {
                inverse(sprite.matrix(), size, sprite.flip)
            }
            Self::MatrixSprite(sprite) | Self::HardMatrixSprite(sprite) => {
                inverse(sprite.matrix, size, [false; 2])
            }
            Self::Triangle(vertices) => through(vertices),
            Self::Quad(p) | Self::SmoothQuad(p) => {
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

    /// For any kind of sprite, its region.
    pub(crate) fn sprite_region(&self) -> Option<Option<[usize; 4]>> {
        match self {
            Self::Sprite(sprite) | Self::HardSprite(sprite) | Self::AreaSprite(sprite) => {
                Some(sprite.region)
            }
            Self::MatrixSprite(sprite) | Self::HardMatrixSprite(sprite) => Some(sprite.region),
            _ => None,
        }
    }

    /// Whether its edges fade.
    pub(crate) fn is_smooth(&self) -> bool {
        matches!(
            self,
            Self::Sprite(_) | Self::AreaSprite(_) | Self::MatrixSprite(_) | Self::SmoothQuad(_)
        )
    }

    /// Its corners, given the size of a sprite's image or region.
    pub(crate) fn corners(&self, [width, height]: [f64; 2]) -> Vec<[f64; 2]> {
        let placed = |m: [f64; 6]| {
            [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
                .map(|[x, y]| [0, 3].map(|row| m[row] * x + m[row + 1] * y + m[row + 2]))
                .to_vec()
        };
        match self {
            Self::Sprite(sprite) | Self::HardSprite(sprite) | Self::AreaSprite(sprite) => {
                placed(sprite.matrix())
            }
            Self::MatrixSprite(sprite) | Self::HardMatrixSprite(sprite) => placed(sprite.matrix),
            Self::Quad(corners) | Self::SmoothQuad(corners) => corners.to_vec(),
            // Edges then run on past their corners, and so does the effect of rounding those.
            Self::Triangle(vertices) if vertices.iter().any(|v| v.w < 0.0) => {
                let rounded = |part: f64| (part * 256.0 + 0.5).floor() / 256.0;
                vertices.iter().map(|v| v.position.map(rounded)).collect()
            }
            Self::Triangle(vertices) => vertices.iter().map(|v| v.position).collect(),
            Self::Affine(_) | Self::Perspective(_) => Vec::new(),
        }
    }

    /// Whether `point` is within a quad or a triangle by the top-left rule, once its edges move out by
    /// `grow` pixels.
    pub fn holds(&self, point: [f64; 2], grow: f64) -> bool {
        self.holds_within(&self.corners([1.0; 2]), point, grow)
    }

    /// The same for any shape with these corners. A smooth one reaches a pixel past their box.
    pub(crate) fn holds_within(&self, corners: &[[f64; 2]], point: [f64; 2], grow: f64) -> bool {
        if self.is_smooth() {
            let reaches = |axis: usize, way: f64| {
                corners
                    .iter()
                    .any(|corner| way * (point[axis] - corner[axis]) < 1.0 + grow)
            };
            return (0..2).all(|axis| reaches(axis, 1.0) && reaches(axis, -1.0));
        }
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
