//! Texels on and just past a face, in integers.

use super::{Cube, CubeEdges, CubeFace};
use crate::format::{Quad, Texel};
use crate::level::Level;
use crate::mips::reduce::Reducer;
use crate::rolled::keep_rolled;
use crate::sampler::Filter;

/// One level of one face, with the means to reach its neighbours.
pub(crate) struct CubeLevel<'a> {
    cube: &'a Cube<'a>,
    pub face: CubeFace,
    index: u32,
    pub level: Level<'a>,
}

impl<'a> CubeLevel<'a> {
    /// `index` must be under the cube's count of levels.
    #[inline]
    pub fn new(cube: &'a Cube<'a>, face: CubeFace, index: u32) -> Self {
        Self {
            cube,
            face,
            index,
            level: cube.face(face).level_or_last(index),
        }
    }

    pub fn size(&self) -> u32 {
        self.level.width
    }

    /// The texels from (`x`, `y`) of the stored image to one right and one down, or for a nearest
    /// filter only the first. They may reach one past an edge. Past a corner there is no texel:
    /// its place in the quad is returned too, and the other three are those whose mean it is.
    #[inline]
    pub fn quad(&self, x: i32, y: i32, filter: Filter) -> (Quad, Option<usize>) {
        let last = self.size() - 1;
        if (x as u32) < last && (y as u32) < last {
            let (x, y) = (x as u32, y as u32);
            return (self.level.gather_one([x, x + 1, y, y + 1], filter), None);
        }
        self.quad_at_edge(x, y, filter)
    }

    /// As [`quad`](Self::quad), with any missing texel filled in.
    #[inline]
    pub fn whole_quad(&self, x: i32, y: i32, filter: Filter) -> Quad {
        let (mut quad, missing) = self.quad(x, y, filter);
        if let Some(corner) = missing {
            let weights: [u32; 4] = core::array::from_fn(|index| (index != corner).into());
            quad[corner % 4] =
                Reducer::to_bytes(self.cube.face(self.face)).of_weighted(&quad, &weights);
        }
        quad
    }

    #[inline(never)]
    fn quad_at_edge(&self, x: i32, y: i32, filter: Filter) -> (Quad, Option<usize>) {
        let held = |index: i32| (index.max(0) as u32).min(self.size() - 1);
        let mut quad = self
            .level
            .gather_one([x, x + 1, y, y + 1].map(held), filter);
        let mut missing = None;
        if filter == Filter::Linear && self.cube.edges == CubeEdges::Seamless {
            for (corner, texel) in quad.iter_mut().enumerate() {
                keep_rolled();
                let place = [x + corner as i32 % 2, y + corner as i32 / 2];
                match place.map(|index| index as u32 >= self.size()) {
                    [false, false] => {}
                    [true, true] => missing = Some(corner),
                    _ => *texel = self.neighbour(place),
                }
            }
        }
        (quad, missing)
    }

    /// The texel that lies one past a single edge.
    #[inline(never)]
    fn neighbour(&self, place: [i32; 2]) -> Texel {
        // In half texels from the cube's centre, a face's texels lie within ±last. One step
        // further is the plane of the next face, whose edge texels lie `last` forward.
        let (layout, last) = (self.cube.layout, self.size() as i32 - 1);
        let [right, down] = place.map(|index| 2 * index - last);
        let direction = self.face.unproject(layout, [right, down, last]);
        let face = CubeFace::facing(direction);
        let [right, down, _] = face.project(layout, direction);
        let level = self.cube.face(face).level_or_last(self.index);
        level.texel((right + last) as u32 / 2, (down + last) as u32 / 2)
    }
}
