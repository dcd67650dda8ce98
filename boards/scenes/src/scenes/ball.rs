//! The mesh of a mirror ball, worked out while compiling.
//!
//! Seen from far along +z, a ball shows the direction d where its normal is halfway between d and
//! +z. So each face of a cube around the ball covers a fixed patch of it, and reflecting takes
//! only textured triangles. The face behind the ball becomes its rim.

use texlet::Vertex;

use crate::geometry::Vector;

pub const CENTER: [f32; 2] = [120.0, 112.0];
const RADIUS: f32 = 66.0;

/// Right, up and back for a camera that sees the faces +X −X +Y −Y +Z −Z from inside.
pub const FACES: [[Vector; 3]; 6] = [
    [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0]],
    [[0.0, 0.0, -1.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]],
    [[-1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, -1.0, 0.0]],
    [[-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]],
    [[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, -1.0]],
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
];
const BEHIND: usize = 5;

/// Cells along a face's edge.
const CELLS: usize = 6;
/// The face behind is cut into square rings, as its centre spreads over the whole outline.
const RINGS: [f32; 2] = [1.0, 0.1];

static GRIDS: [[[Vertex; 3]; 2 * CELLS * CELLS]; 5] = [grid(0), grid(1), grid(2), grid(3), grid(4)];
static RIM: [[Vertex; 3]; 2 * 4 * CELLS] = rim();

/// The triangles that show a face.
pub fn patch(face: usize) -> &'static [[Vertex; 3]] {
    GRIDS.get(face).map_or(&RIM, |grid| grid)
}

const fn grid<const N: usize>(face: usize) -> [[Vertex; 3]; N] {
    let mut triangles = [[vertex(face, [0.0; 2]); 3]; N];
    let mut cell = 0;
    while cell < N / 2 {
        let (x, y) = (cell % CELLS, cell / CELLS);
        let ([left, right], [top, bottom]) = ([line(x), line(x + 1)], [line(y), line(y + 1)]);
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        [triangles[2 * cell], triangles[2 * cell + 1]] = split(face, corners);
        cell += 1;
    }
    triangles
}

const fn rim<const N: usize>() -> [[Vertex; 3]; N] {
    /// A point of a square ring, counted clockwise from its top-left corner.
    const fn around(step: usize, ring: f32) -> [f32; 2] {
        let along = line(step % CELLS) * ring;
        [
            [along, -ring],
            [ring, along],
            [-along, ring],
            [-ring, -along],
        ][step / CELLS % 4]
    }
    let mut triangles = [[vertex(0, [0.0; 2]); 3]; N];
    let [outer, inner] = RINGS;
    let mut cell = 0;
    while cell < N / 2 {
        let corners = [
            around(cell, outer),
            around(cell + 1, outer),
            around(cell + 1, inner),
            around(cell, inner),
        ];
        [triangles[2 * cell], triangles[2 * cell + 1]] = split(BEHIND, corners);
        cell += 1;
    }
    triangles
}

/// Where a line of the grid crosses a face, in −1..1. They crowd the middle, so that cells span
/// about equal angles.
const fn line(index: usize) -> f32 {
    let even = (2.0 * index as f32 - CELLS as f32) / CELLS as f32;
    even * (0.75 + 0.25 * even * even)
}

const fn split(face: usize, [a, b, c, d]: [[f32; 2]; 4]) -> [[Vertex; 3]; 2] {
    let [a, b, c, d] = [
        vertex(face, a),
        vertex(face, b),
        vertex(face, c),
        vertex(face, d),
    ];
    [[a, b, c], [a, c, d]]
}

/// Where the ball shows a point of a face, given in −1..1 with y down.
const fn vertex(face: usize, [s, t]: [f32; 2]) -> Vertex {
    let [right, up, back] = FACES[face];
    let [x, y, z] = unit([
        right[0] * s - up[0] * t - back[0],
        right[1] * s - up[1] * t - back[1],
        right[2] * s - up[2] * t - back[2],
    ]);
    let normal = unit([x, y, z + 1.0]);
    Vertex {
        position: [
            CENTER[0] + RADIUS * normal[0],
            CENTER[1] - RADIUS * normal[1],
        ],
        w: 1.0,
        uv: [(1.0 + s) / 2.0, (1.0 + t) / 2.0],
    }
}

/// By Newton's method, since `sqrt` cannot run while compiling.
const fn unit([x, y, z]: Vector) -> Vector {
    let square = x * x + y * y + z * z;
    let (mut length, mut steps) = (1.0, 0);
    while steps < 10 {
        (length, steps) = ((length + square / length) / 2.0, steps + 1);
    }
    [x / length, y / length, z / length]
}
