//! Texels on and just past a face, in integers.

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
            level: level_of(cube, face, index),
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
            self.fill_corner(&mut quad, corner);
        }
        quad
    }

    #[cold]
    #[inline(never)]
    fn fill_corner(&self, quad: &mut Quad, corner: usize) {
        let others = each!(i in [0, 1, 2] => quad[(corner + 1 + i) % 4]);
        quad[corner % 4] = Reducer::to_bytes(self.cube.face(self.face)).of_few(&others);
    }

    #[inline(never)]
    fn quad_at_edge(&self, x: i32, y: i32, filter: Filter) -> (Quad, Option<usize>) {
        let last = self.size() - 1;
        let held = |index: i32| (index.max(0) as u32).min(last);
        let (columns, rows) = ([held(x), held(x + 1)], [held(y), held(y + 1)]);
        if filter == Filter::Nearest || self.cube.edges == CubeEdges::Held {
            let indices = [columns[0], columns[1], rows[0], rows[1]];
            return (self.level.gather_one(indices, filter), None);
        }
        // The second texel is the first again, unless they lie side by side along an edge.
        let first = self.level.texel(columns[0], rows[0]);
        let second = self.level.texel(columns[1], rows[1]);
        let (past_column, past_row) = (x as u32 >= last, y as u32 >= last);
        let mut quad = [first, second, first, second];
        if past_column {
            quad = [first, first, second, second];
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
        (quad, (past_column && past_row).then_some(corner))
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

        let (level, last) = (level_of(self.cube, face, self.index), self.size() - 1);
        let [a, b] = match from_reversed ^ reversed ^ to_reversed {
            true => [last - along[0], last - along[1]],
            false => along,
        };
        let (a, b) = match side {
            Side::Left => ([0, a], [0, b]),
            Side::Right => ([last, a], [last, b]),
            Side::Top => ([a, 0], [b, 0]),
            Side::Bottom => ([a, last], [b, last]),
        };
        [level.texel(a[0], a[1]), level.texel(b[0], b[1])]
    }
}

#[inline(always)]
fn level_of<'a>(cube: &Cube<'a>, face: CubeFace, index: u32) -> Level<'a> {
    match index {
        0 => *cube.face(face).base(),
        _ => cube.face(face).level_or_last(index),
    }
}
