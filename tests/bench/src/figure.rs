//! The geometry of an everyday draw.

use texlet_reference::{Shape, Sprite};

/// A mesh has this many cells on a side, and two triangles to a cell.
const CELLS: usize = 16;

/// Where an everyday draw puts its picture.
#[derive(Clone, Copy)]
pub enum Figure {
    /// Its pivot is its centre.
    Sprite(Sprite),
    Quad([[f64; 2]; 4]),
    /// Triangles that tile what this sprite would cover.
    Mesh(Sprite),
    /// The same triangles, as one indexed mesh.
    Indexed(Sprite),
}

impl Figure {
    /// What the reference model draws. A mesh is held to one quad, so that a crack is a fault.
    pub fn shape(&self) -> Shape {
        match *self {
            Self::Sprite(sprite) => Shape::Sprite(sprite),
            Self::Quad(corners) => Shape::Quad(corners),
            Self::Mesh(sprite) | Self::Indexed(sprite) => Shape::Quad(outline(&sprite)),
        }
    }

    /// How many pixels of a frame have their centres within it.
    pub fn covered_pixels(&self, [width, height]: [usize; 2]) -> usize {
        let quad = Shape::Quad(match self {
            Self::Sprite(sprite) | Self::Mesh(sprite) | Self::Indexed(sprite) => outline(sprite),
            Self::Quad(corners) => *corners,
        });
        let centres =
            (0..width * height).map(|at| [at % width, at / width].map(|at| at as f64 + 0.5));
        centres.filter(|&centre| quad.holds(centre, 0.0)).count()
    }

    /// A mesh's triangles as the harness takes them: for each strip, those that reach into it.
    /// An indexed mesh has its vertices instead.
    pub fn triangles(&self, frame_rows: usize, strip_rows: usize) -> Vec<[f32; 6]> {
        let (Self::Mesh(sprite) | Self::Indexed(sprite)) = self else {
            return Vec::new();
        };
        let vertex = |grid: [usize; 2], strip: usize| {
            let [u, v] = grid.map(|at| at as f64 / CELLS as f64);
            let [x, y] = place(sprite, [u, v]);
            [x, y, 1.0, u, v, strip as f64].map(|part| part as f32)
        };
        if matches!(self, Self::Indexed(_)) {
            let row = |y| (0..=CELLS).map(move |x| vertex([x, y], 0));
            return (0..=CELLS).flat_map(row).collect();
        }
        let mut points = Vec::new();
        for (strip, top) in (0..frame_rows).step_by(strip_rows).enumerate() {
            let corner = |grid| vertex(grid, strip);
            for cell in 0..CELLS * CELLS {
                let [x, y] = [cell % CELLS, cell / CELLS];
                for tip in [[x, y], [x + 1, y + 1]] {
                    let corners = [tip, [x + 1, y], [x, y + 1]].map(corner);
                    let rows = corners.map(|corner| corner[1]);
                    if rows.iter().any(|&row| row > top as f32)
                        && rows.iter().any(|&row| row < (top + strip_rows) as f32)
                    {
                        points.extend(corners);
                    }
                }
            }
        }
        points
    }
}

fn outline(sprite: &Sprite) -> [[f64; 2]; 4] {
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|uv| place(sprite, uv))
}

/// Where a point of the picture, from 0 to 1 on each side, lands on the screen.
fn place(sprite: &Sprite, uv: [f64; 2]) -> [f64; 2] {
    let (sin, cos) = sprite.angle.sin_cos();
    let [x, y] = [0, 1].map(|i| (2.0 * uv[i] - 1.0) * sprite.pivot[i] * sprite.scale[i]);
    [
        sprite.position[0] + x * cos - y * sin,
        sprite.position[1] + x * sin + y * cos,
    ]
}
