//! Cube textures.

use crate::color::Mean;
use crate::footprint::Footprint;
use crate::sample::{Filter, Read, Sampler, Wrap};
use crate::texture::Texture;
use std::array::from_fn;

/// Which way round the faces are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CubeLayout {
    /// As a camera at the centre sees them.
    SeenFromInside,
    /// Mirrored left to right, as in DDS files.
    SeenFromOutside,
}

/// Six faces in the order +X −X +Y −Y +Z −Z.
#[derive(Clone, Debug)]
pub struct Cube {
    /// Square, and alike in all but their texels.
    pub faces: [Texture; 6],
    /// Which way round they are stored.
    pub layout: CubeLayout,
    /// Whether the filter crosses onto the neighbouring face.
    pub seamless: bool,
}

pub(crate) fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

/// The forward, right and up directions of a face, seen from inside.
pub fn face_axes(face: usize) -> [[f64; 3]; 3] {
    let mut forward = [0.0; 3];
    forward[face / 2] = [1.0, -1.0][face % 2];
    let up = match face {
        2 => [0.0, 0.0, -1.0],
        3 => [0.0, 0.0, 1.0],
        _ => [0.0, 1.0, 0.0],
    };
    [forward, cross(forward, up), up]
}

/// The face that `direction` meets, and the place on it from the left and top, seen from inside.
pub fn place_on_cube(direction: [f64; 3]) -> (usize, [f64; 2]) {
    let [x, y, z] = direction.map(f64::abs);
    let largest = x.max(y).max(z);
    if largest == 0.0 {
        return (0, [0.5; 2]);
    }
    let axis = if x == largest {
        0
    } else if y == largest {
        1
    } else {
        2
    };
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let [_, right, up] = face_axes(face);
    let place = [
        1.0 + dot(direction, right) / largest,
        1.0 - dot(direction, up) / largest,
    ];
    (face, place.map(|twice| twice / 2.0))
}

/// The direction of `place` on the plane of `face`, moved `inward` towards the cube's centre.
fn direction_of(face: usize, place: [f64; 2], inward: f64) -> [f64; 3] {
    let [forward, right, up] = face_axes(face);
    from_fn(|i| {
        forward[i] * (1.0 - inward)
            + right[i] * (2.0 * place[0] - 1.0)
            + up[i] * (1.0 - 2.0 * place[1])
    })
}

impl Cube {
    /// A read at `level`, plus the sampler's bias. Wrap modes and the origin play no part.
    pub fn sample_level(&self, sampler: &Sampler, direction: [f64; 3], level: f64) -> [f64; 4] {
        let (face, place) = place_on_cube(direction);
        let footprint = Footprint::point(level + sampler.bias);
        self.filter(
            face,
            &sampler.reads(place, footprint, self.faces[0].levels.len()),
        )
        .straight()
    }

    /// Averages reads on the plane of `face`. Those beyond its edge take the last texels in reach.
    pub(crate) fn filter(&self, face: usize, reads: &[Read]) -> Mean {
        let mut mean = self.faces[0].mean();
        for read in reads {
            let crosses = self.seamless && read.filter == Filter::Linear;
            let size = self.faces[0].levels[read.level].size;
            // Mirroring the coordinate, not the index, keeps `floor` on the stored image.
            for (index, share) in read.filter.texels(self.stored(read.uv), size) {
                let texels = self.texels(face, read.level, index, crosses);
                for &texel in &texels {
                    mean.add(texel, share * read.weight / texels.len() as f64);
                }
            }
        }
        mean
    }

    /// Converts between a place seen from inside and a place on the stored image, either way.
    fn stored(&self, [u, v]: [f64; 2]) -> [f64; 2] {
        match self.layout {
            CubeLayout::SeenFromInside => [u, v],
            CubeLayout::SeenFromOutside => [1.0 - u, v],
        }
    }

    /// The real texels whose mean stands at `index`: one, or three at a missing corner.
    fn texels(&self, face: usize, level: usize, index: [i64; 2], crosses: bool) -> Vec<[u8; 4]> {
        let side = self.faces[0].levels[level].size[0];
        let held = index.map(|i| {
            Wrap::Clamp
                .index(i, side)
                .expect("clamping always gives a texel")
        });
        let own = self.faces[face].levels[level].at(held[0], held[1]);
        // The neighbour's texel centre lies on the shared edge's plane, half a texel round the corner.
        let across = |axis: usize| {
            let mut place = held.map(|i| (i as f64 + 0.5) / side as f64);
            place[axis] = if index[axis] < 0 { 0.0 } else { 1.0 };
            let (face, place) =
                place_on_cube(direction_of(face, self.stored(place), 1.0 / side as f64));
            let [x, y] = self.stored(place).map(|part| (part * side as f64) as usize);
            self.faces[face].levels[level].at(x, y)
        };
        match [0, 1].map(|axis| crosses && index[axis] != held[axis] as i64) {
            [false, false] => vec![own],
            [true, false] => vec![across(0)],
            [false, true] => vec![across(1)],
            [true, true] => vec![own, across(0), across(1)],
        }
    }
}
