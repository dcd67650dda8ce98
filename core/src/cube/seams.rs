//! Texels on and just past a face, in integers.

use core::slice;

use super::{Cube, CubeEdges, CubeFace, CubeLayout};
use crate::format::{Quad, Texel};
use crate::level::Level;
use crate::mips::reduce::Reducer;
use crate::rolled::each;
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

    pub fn size(&self) -> u32 {
        self.level.width
    }

    /// Reads the texels from (`x`, `y`) of the stored image to one right and one down, or for a
    /// nearest filter the first. They may reach one past an edge. Past a corner there is no texel:
    /// its place in the quad is returned, and the other three are those whose mean it is.
    #[inline]
    pub fn quad(&self, x: i32, y: i32, filter: Filter, quad: &mut Quad) -> Option<usize> {
        let last = self.size() - 1;
        if (x as u32) < last && (y as u32) < last {
            let (x, y) = (x as u32, y as u32);
            *quad = [x, x + 1, y, y + 1];
            self.level.gather(slice::from_mut(quad), filter);
            return None;
        }
        self.quad_at_edge(x, y, filter, quad)
    }

    /// As [`quad`](Self::quad), with any missing texel filled in.
    #[inline]
    pub fn whole_quad(&self, x: i32, y: i32, filter: Filter) -> Quad {
        let mut quad = Quad::default();
        if let Some(corner) = self.quad(x, y, filter, &mut quad) {
            self.fill_corner(&mut quad, corner);
        }
        quad
    }

    #[cold]
    #[inline(never)]
    fn fill_corner(&self, quad: &mut Quad, corner: usize) {
        let others = each!(i in [0, 1, 2] => quad[(corner + 1 + i) % 4]);
        quad[corner % 4] =
            Reducer::to_bytes(self.cube.face(self.face)).of_weighted(&others, &[1; 3]);
    }

    #[inline(never)]
    fn quad_at_edge(&self, x: i32, y: i32, filter: Filter, quad: &mut Quad) -> Option<usize> {
        let last = self.size() - 1;
        let held = |index: i32| (index.max(0) as u32).min(last);
        let (columns, rows) = ([held(x), held(x + 1)], [held(y), held(y + 1)]);
        *quad = [columns[0], columns[1], rows[0], rows[1]];
        self.level.gather(slice::from_mut(quad), filter);
        if filter == Filter::Nearest || self.cube.edges == CubeEdges::Held {
            return None;
        }
        let (past_column, past_row) = (x as u32 >= last, y as u32 >= last);
        if past_column {
            match x {
                ..0 => [quad[0], quad[2]] = self.beyond(Side::Left, rows),
                _ => [quad[1], quad[3]] = self.beyond(Side::Right, rows),
            }
        }
        if past_row {
            match y {
                ..0 => [quad[0], quad[1]] = self.beyond(Side::Top, columns),
                _ => [quad[2], quad[3]] = self.beyond(Side::Bottom, columns),
            }
        }
        let corner = usize::from(x >= 0) + 2 * usize::from(y >= 0);
        (past_column && past_row).then_some(corner)
    }

    /// The neighbour's texels past a side of the stored image, at two places along it.
    #[inline(never)]
    fn beyond(&self, side: Side, along: [u32; 2]) -> [Texel; 2] {
        let mirrored = self.cube.layout == CubeLayout::SeenFromOutside;
        // Mirroring swaps left with right, and reverses the top and the bottom.
        let stored = |side| match side {
            Side::Left if mirrored => (Side::Right, false),
            Side::Right if mirrored => (Side::Left, false),
            _ => (side, mirrored),
        };
        let (side, from_reversed) = stored(side);
        let (face, side, reversed) = NEIGHBOURS[self.face as usize][side as usize];
        let (side, to_reversed) = stored(side);

        let (level, last) = (
            self.cube.face(face).level_or_last(self.index),
            self.size() - 1,
        );
        let [a, b] = match from_reversed ^ reversed ^ to_reversed {
            true => [last - along[0], last - along[1]],
            false => along,
        };
        let mut quads = match side {
            Side::Left => [[0, 0, a, 0], [0, 0, b, 0]],
            Side::Right => [[last, 0, a, 0], [last, 0, b, 0]],
            Side::Top => [[a, 0, 0, 0], [b, 0, 0, 0]],
            Side::Bottom => [[a, 0, last, 0], [b, 0, last, 0]],
        };
        level.gather(&mut quads, Filter::Nearest);
        [quads[0][0], quads[1][0]]
    }
}
