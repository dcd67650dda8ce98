//! Texels on and just past a face, in integers.

use core::slice;

use super::{Cube, CubeEdges, CubeFace, CubeLayout};
use crate::draw::raster::reading::Seams;
use crate::format::{Quad, level_size};
use crate::level::Level;
use crate::mips::reduce::Reducer;
use crate::rolled::{each, keep_rolled};
use crate::sampler::Filter;

/// An edge of a face's image.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

/// Past each side of each face, seen from inside: the next face, its side that touches, and
/// whether the two count their texels in opposite directions.
#[rustfmt::skip]
static NEIGHBOURS: [[(CubeFace, Side, bool); 4]; 6] = {
    use {CubeFace::*, Side::*};
    [
        [(NegativeZ, Right, false), (PositiveZ, Left, false), (PositiveY, Left, false), (NegativeY, Left, true)],
        [(PositiveZ, Right, false), (NegativeZ, Left, false), (PositiveY, Right, true), (NegativeY, Right, false)],
        [(PositiveX, Top, false), (NegativeX, Top, true), (NegativeZ, Top, true), (PositiveZ, Top, false)],
        [(PositiveX, Bottom, true), (NegativeX, Bottom, false), (PositiveZ, Bottom, false), (NegativeZ, Bottom, true)],
        [(PositiveX, Right, false), (NegativeX, Left, false), (PositiveY, Bottom, false), (NegativeY, Top, false)],
        [(NegativeX, Right, false), (PositiveX, Left, false), (PositiveY, Top, true), (NegativeY, Bottom, true)],
    ]
};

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

    #[inline(always)]
    pub fn turn_to(&mut self, face: CubeFace) {
        (self.face, self.level) = (face, self.cube.face(face).level_or_last(self.index));
    }

    pub fn size(&self) -> u32 {
        self.level.width
    }

    /// Reads the texels from (`x`, `y`) of the stored image to one right and one down, or for a
    /// nearest filter the first. They may reach one past an edge. Past a corner there is no texel:
    /// its place in the quad is returned, and the other three are those whose mean it is.
    #[inline(never)]
    pub fn quad(&self, x: i32, y: i32, filter: Filter, quad: &mut Quad) -> Option<usize> {
        let last = self.size() - 1;
        if (x as u32) < last && (y as u32) < last {
            let (x, y) = (x as u32, y as u32);
            *quad = [x, x + 1, y, y + 1];
            self.level.gather(slice::from_mut(quad), filter);
            return None;
        }
        FaceOf(self.cube, self.face).texels(self.index, &[x, y], filter, quad)
    }

    /// As [`quad`](Self::quad), with any missing texel filled in.
    #[inline]
    pub fn whole_quad(&self, x: i32, y: i32, filter: Filter) -> Quad {
        let mut quad = Quad::default();
        if let Some(corner) = self.quad(x, y, filter, &mut quad) {
            FaceOf(self.cube, self.face).fill_corner(&mut quad, corner);
        }
        quad
    }
}

/// The texels of one face, and those just past its edges.
#[derive(Clone, Copy)]
pub(crate) struct FaceOf<'a>(pub &'a Cube<'a>, pub CubeFace);

impl FaceOf<'_> {
    /// Where a quad's texels are, if it has any such: for `part` 0 the nearest on this face, for 1 a
    /// column past it, and for 2 a row past it. It sets their columns and rows, and returns their
    /// face and, in two bits each, the places in the quad of the first and the last.
    #[inline(never)]
    fn locate(
        &self,
        index: u32,
        [x, y]: [i32; 2],
        part: u32,
        texels: &mut Quad,
    ) -> Option<(CubeFace, u8)> {
        let Self(cube, own) = *self;
        let last = level_size(cube.face(own).width(), index) - 1;
        let held =
            |first: i32| each!(next in [0, 1] => ((first + next as i32).max(0) as u32).min(last));
        let (columns, rows) = (held(x), held(y));
        *texels = [columns[0], columns[1], rows[0], rows[1]];
        let (side, [a, b], slots) = match part {
            0 => return Some((own, 0)),
            1 if x < 0 => (Side::Left, rows, 2 << 2),
            1 if x as u32 >= last => (Side::Right, rows, 1 | 3 << 2),
            2 if y < 0 => (Side::Top, columns, 1 << 2),
            2 if y as u32 >= last => (Side::Bottom, columns, 2 | 3 << 2),
            _ => return None,
        };
        let (face, side, reversed) = cube.neighbour(own, side);
        *texels = side.places(
            if reversed {
                [last - a, last - b]
            } else {
                [a, b]
            },
            last,
        );
        Some((face, slots))
    }
}

impl Seams for FaceOf<'_> {
    /// As [`CubeLevel::quad`] on level `index`, but slower away from the edges.
    #[inline(never)]
    fn texels(
        &self,
        index: u32,
        first: &[i32; 2],
        filter: Filter,
        quad: &mut Quad,
    ) -> Option<usize> {
        let mut outside = 0;
        for part in 0..3 {
            keep_rolled();
            let mut texels = [part; 4];
            let Some((face, slots)) = self.locate(index, *first, part, &mut texels) else {
                continue;
            };
            let level = self.0.face(face).level_or_last(index);
            level.gather_inline(slice::from_mut(&mut texels), filter);
            if part > 0 {
                (
                    quad[usize::from(slots) % 4],
                    quad[usize::from(slots) / 4 % 4],
                ) = (texels[0], texels[3]);
                outside += 1;
                continue;
            }
            *quad = texels;
            if filter == Filter::Nearest || self.0.edges == CubeEdges::Held {
                break;
            }
        }
        (outside == 2).then_some(usize::from(first[0] >= 0) + 2 * usize::from(first[1] >= 0))
    }

    #[cold]
    #[inline(never)]
    fn fill_corner(&self, quad: &mut Quad, corner: usize) {
        let others = each!(i in [0, 1, 2] => quad[(corner + 1 + i) % 4]);
        quad[corner % 4] =
            Reducer::to_bytes(self.0.face(self.1)).of_weighted_inline(&others, &[1; 3]);
    }
}

impl Side {
    /// The columns, and then the rows, of two texels along it.
    #[inline(always)]
    fn places(self, [a, b]: [u32; 2], last: u32) -> Quad {
        match self {
            Self::Left => [0, 0, a, b],
            Self::Right => [last, last, a, b],
            Self::Top => [a, b, 0, 0],
            Self::Bottom => [a, b, last, last],
        }
    }
}

impl Cube<'_> {
    /// As [`NEIGHBOURS`], for the stored images.
    #[inline(never)]
    fn neighbour(&self, face: CubeFace, side: Side) -> (CubeFace, Side, bool) {
        let mirrored = self.layout == CubeLayout::SeenFromOutside;
        // Mirroring swaps left with right, and reverses the top and the bottom.
        let stored = |side| match side {
            Side::Left if mirrored => (Side::Right, false),
            Side::Right if mirrored => (Side::Left, false),
            _ => (side, mirrored),
        };
        let (side, from_reversed) = stored(side);
        let (face, side, reversed) = NEIGHBOURS[face as usize][side as usize];
        let (side, to_reversed) = stored(side);
        (face, side, from_reversed ^ reversed ^ to_reversed)
    }
}
