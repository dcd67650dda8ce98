//! Cameras and boxes.
//!
//! Only IEEE arithmetic and `libm` are used, since they round alike on every CPU.

use core::array::from_fn;
use core::ops::Mul;

use texlet::{Vertex, View};

pub type Vector = [f32; 3];

pub fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn add(a: Vector, b: Vector) -> Vector {
    from_fn(|i| a[i] + b[i])
}

pub fn subtract(a: Vector, b: Vector) -> Vector {
    from_fn(|i| a[i] - b[i])
}

pub fn scale(a: Vector, factor: f32) -> Vector {
    a.map(|value| value * factor)
}

/// Where a rotation takes the x, y and z axes.
#[derive(Clone, Copy)]
pub struct Rotation(pub [Vector; 3]);

impl Rotation {
    /// Nods up about x.
    pub fn pitch(radians: f32) -> Self {
        let (sine, cosine) = libm::sincosf(radians);
        Self([[1.0, 0.0, 0.0], [0.0, cosine, sine], [0.0, -sine, cosine]])
    }

    /// Turns left about y.
    pub fn yaw(radians: f32) -> Self {
        let (sine, cosine) = libm::sincosf(radians);
        Self([[cosine, 0.0, -sine], [0.0, 1.0, 0.0], [sine, 0.0, cosine]])
    }

    /// Leans left about z.
    pub fn roll(radians: f32) -> Self {
        let (sine, cosine) = libm::sincosf(radians);
        Self([[cosine, sine, 0.0], [-sine, cosine, 0.0], [0.0, 0.0, 1.0]])
    }

    pub fn apply(&self, vector: Vector) -> Vector {
        self.rows().map(|row| dot(row, vector))
    }

    fn rows(&self) -> [Vector; 3] {
        from_fn(|row| self.0.map(|axis| axis[row]))
    }
}

impl Mul for Rotation {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        Self(first.0.map(|axis| self.apply(axis)))
    }
}

/// Looks along its own −z, with y up.
#[derive(Clone, Copy)]
pub struct Camera {
    pub position: Vector,
    pub rotation: Rotation,
    /// In pixels.
    pub focal_length: f32,
    pub center: [f32; 2],
}

impl Camera {
    /// One that looks at the origin from `distance` away.
    pub fn orbiting(
        rotation: Rotation,
        distance: f32,
        focal_length: f32,
        center: [f32; 2],
    ) -> Self {
        Self {
            position: scale(rotation.0[2], distance),
            rotation,
            focal_length,
            center,
        }
    }

    pub fn view(&self) -> View {
        View {
            rotation: self.rotation.rows(),
            focal_length: self.focal_length,
            center: self.center,
        }
    }

    /// A point in the camera's own axes.
    pub fn locate(&self, point: Vector) -> Vector {
        self.align(subtract(point, self.position))
    }

    /// Where a point in the camera's own axes shows. It must lie in front.
    pub fn project(&self, [x, y, z]: Vector) -> [f32; 2] {
        let zoom = self.focal_length / -z;
        [self.center[0] + x * zoom, self.center[1] - y * zoom]
    }

    /// The corners of a rectangle given in the camera's own axes, from (0,0) clockwise.
    pub fn project_rectangle(&self, corner: Vector, right: Vector, down: Vector) -> [Vertex; 4] {
        let vertex = |point: Vector, uv| Vertex {
            position: self.project(point),
            w: -point[2],
            uv,
        };
        [
            vertex(corner, [0.0, 0.0]),
            vertex(add(corner, right), [1.0, 0.0]),
            vertex(add(add(corner, right), down), [1.0, 1.0]),
            vertex(add(corner, down), [0.0, 1.0]),
        ]
    }

    /// A direction in the camera's own axes.
    pub fn align(&self, direction: Vector) -> Vector {
        self.rotation.0.map(|axis| dot(axis, direction))
    }

    /// The sides of a box that face the camera.
    pub fn sides(&self, block: &Block) -> impl Iterator<Item = Side> {
        let center = self.locate(block.center);
        let axes: [Vector; 3] =
            from_fn(|i| scale(self.align(block.rotation.0[i]), block.half_size[i]));
        let signed = |axes: &[Vector; 3], (axis, negative): Axis| {
            axes[axis].map(|x| if negative { -x } else { x })
        };
        SIDES
            .into_iter()
            .enumerate()
            .filter_map(move |(index, [out, right, down])| {
                let [outward, right, down] = [out, right, down].map(|axis| signed(&axes, axis));
                let middle = add(center, outward);
                (dot(middle, outward) < 0.0).then(|| Side {
                    index,
                    corner: subtract(subtract(middle, right), down),
                    right: add(right, right),
                    down: add(down, down),
                })
            })
    }
}

/// An axis, and whether it is reversed.
type Axis = (usize, bool);

/// Outward, right and down for the sides +X −X +Y −Y +Z −Z, seen from outside.
const SIDES: [[Axis; 3]; 6] = [
    [(0, false), (2, true), (1, true)],
    [(0, true), (2, false), (1, true)],
    [(1, false), (0, false), (2, false)],
    [(1, true), (0, false), (2, true)],
    [(2, false), (0, false), (1, true)],
    [(2, true), (0, true), (1, true)],
];

/// A box.
pub struct Block {
    pub center: Vector,
    pub rotation: Rotation,
    pub half_size: Vector,
}

/// A side of a box, in a camera's own axes.
#[derive(Clone, Copy)]
pub struct Side {
    /// 0 to 5 for +X −X +Y −Y +Z −Z.
    pub index: usize,
    pub corner: Vector,
    pub right: Vector,
    pub down: Vector,
}

impl Side {
    pub fn vertices(&self, camera: &Camera) -> [Vertex; 4] {
        camera.project_rectangle(self.corner, self.right, self.down)
    }

    pub fn quad(&self, camera: &Camera) -> [[f32; 2]; 4] {
        self.vertices(camera).map(|vertex| vertex.position)
    }

    /// A part of it, in fractions of its width and height.
    pub fn part(&self, [x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self {
            corner: add(add(self.corner, scale(self.right, x)), scale(self.down, y)),
            right: scale(self.right, width),
            down: scale(self.down, height),
            ..*self
        }
    }
}
