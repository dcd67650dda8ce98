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
        let last = self.size() - 1;
        let (face, side, reversed) = self.cube.neighbour(self.face, side);
        let mut quads = each!(i in [0, 1] => {
            let [x, y] = side.place(if reversed { last - along[i] } else { along[i] }, last);
            [x, 0, y, 0]
        });
        let level = self.cube.face(face).level_or_last(self.index);
        level.gather(&mut quads, Filter::Nearest);
        [quads[0][0], quads[1][0]]
    }
}

impl Side {
    /// The column and the row of a texel along it.
    #[inline(always)]
    fn place(self, along: u32, last: u32) -> [u32; 2] {
        match self {
            Self::Left => [0, along],
            Self::Right => [last, along],
            Self::Top => [along, 0],
            Self::Bottom => [along, last],
        }
    }
}

impl Cube<'_> {
    /// As [`NEIGHBOURS`], for the stored images.
    // Optimised for speed, a call forgets that a face is under six, and leaves a bounds check.
    #[cfg_attr(target_os = "none", inline(never))]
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

    /// For faces of two bytes a texel, the four on level 0 from (`x`, `y`) on, if they lie two on
    /// each side of a seam. Each pair lies along the seam, with its first in the low half.
    #[inline(always)]
    pub(crate) fn pairs_across_seam(&self, face: CubeFace, [x, y]: [i32; 2]) -> Option<[u32; 2]> {
        let last = self.face(face).width() - 1;
        let (across, along, sides) = match (x as u32) < last {
            true => (y, x as u32, [Side::Top, Side::Bottom]),
            false => (x, y as u32, [Side::Left, Side::Right]),
        };
        let is_first = across == -1;
        if self.edges == CubeEdges::Held || along >= last || !(is_first || across == last as i32) {
            return None;
        }
        let side = if is_first { sides[0] } else { sides[1] };
        let own = self.pair(face, side, along);
        let (face, side, reversed) = self.neighbour(face, side);
        let other = self.pair(face, side, if reversed { last - 1 - along } else { along });
        let other = if reversed {
            other.rotate_left(16)
        } else {
            other
        };
        Some(if is_first { [other, own] } else { [own, other] })
    }

    /// Two texels of two bytes along a side of level 0, as loaded little-endian.
    #[inline(never)]
    fn pair(&self, face: CubeFace, side: Side, along: u32) -> u32 {
        let Level { width, storage, .. } = self.face(face).base();
        let [x, y] = side.place(along, width - 1);
        let first = y as usize * storage.stride + 2 * x as usize;
        let apart = match side {
            Side::Left | Side::Right => storage.stride,
            Side::Top | Side::Bottom => 2,
        };
        let texel = |start: usize| {
            let bytes = storage.pixels.get(start..).and_then(<[u8]>::first_chunk);
            bytes.map_or(0, |bytes| u32::from(u16::from_le_bytes(*bytes)))
        };
        texel(first) | texel(first + apart) << 16
    }
}
