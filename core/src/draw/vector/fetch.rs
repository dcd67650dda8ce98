//! The second stage: reading each pixel's texels.

use fearless_simd::prelude::*;

use super::address::{Address, Pair, Places, Side, address};
use super::texels::{Blocks, Layout, Packed, Planes};
use crate::draw::brush::Brush;
use crate::draw::reader::Beyond;
use crate::draw::source::{self, Source};
use crate::draw::walk::Reading;
use crate::format::{FormatId, Storage};
use crate::sampler::Filter;
use crate::simd::blocks::decode_patch;
use crate::simd::memory::Table;
use crate::simd::room::{Filling, Room, room};
use crate::simd::{Words, inlined, lanes, splat, vectorized};

/// Each pixel's texels as RGBA8, row by row. A nearest read has only the first.
pub(super) type Texels<S> = [Words<S>; 4];

/// What a batch reads.
pub(super) struct Quads<'a, S: Simd> {
    pub texels: &'a mut [Texels<S>],
    pub addresses: &'a mut [Address<S>],
}

/// A level as one draw reads it.
pub(super) struct Level<'l> {
    pub brush: &'l Brush<'l>,
    pub source: &'l Source<'l>,
    pub reading: &'l Reading,
    pub beyond: Option<Beyond<'l>>,
    pub ahead: Option<Ahead>,
}

/// What to prefetch. A turned image crosses the rows of its texture, which no CPU foresees.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    /// From each place.
    pub step: [source::Texels; 2],
    /// Two lanes of a vector are enough if they take turns from batch to batch.
    pub turn: usize,
}

/// The level's own texels, or a decoded patch of them.
struct View<'v> {
    format: FormatId,
    storage: &'v Storage<'v>,
    sides: [Side; 2],
}

/// The most texels in a patch, and the most for each pixel at which it saves time.
const PATCH_TEXELS: usize = 4096;
const TEXELS_A_PIXEL: usize = 16;

impl Level<'_> {
    #[inline(never)]
    pub fn fetch<'a, S: Simd>(
        &self,
        simd: S,
        places: &[Places<S>],
        addresses: &'a mut Room<Address<S>>,
        texels: &'a mut Room<Texels<S>>,
    ) -> Quads<'a, S> {
        let (format, [across, down]) = (self.brush.texture.format(), &self.source.axes);
        let view = View {
            format: format.id(),
            storage: &self.source.storage,
            sides: [
                Side::new(across, self.reading),
                Side::new(down, self.reading),
            ],
        };
        if format.is_compressed() {
            self.fetch_blocks(simd, view, places, addresses, texels)
        } else {
            self.fetch_from(simd, &view, places, addresses, texels)
        }
    }

    /// Decodes every block that the places lie among, if there are few enough.
    #[inline(never)]
    fn fetch_blocks<'a, S: Simd>(
        &self,
        simd: S,
        view: View<'_>,
        places: &[Places<S>],
        addresses: &'a mut Room<Address<S>>,
        texels: &'a mut Room<Texels<S>>,
    ) -> Quads<'a, S> {
        let mut sides = view.sides;
        let [columns, rows] = vectorized!(simd, {
            [
                sides[0].extent(simd, places, 0),
                sides[1].extent(simd, places, 1),
            ]
        })
        .map(|[least, most]| least as usize / 4..most as usize / 4 + 1);
        let mut patch = room::<_, { PATCH_TEXELS / 4 }>();
        let stride = (4 * columns.len()).next_multiple_of(lanes::<S>());
        if stride * 4 * rows.len() > PATCH_TEXELS.min(TEXELS_A_PIXEL * lanes::<S>() * places.len())
        {
            return self.fetch_from(simd, &view, places, addresses, texels);
        }
        sides[0].first = sides[0].first.wrapping_sub(4 * columns.start as u32);
        sides[1].first = sides[1].first.wrapping_sub(4 * rows.start as u32);
        let storage = &Storage {
            pixels: decode_patch(simd, view.format, view.storage, columns, rows, &mut patch),
            stride: 4 * stride,
            ..*view.storage
        };
        let format = FormatId::Rgba8;
        self.fetch_from(
            simd,
            &View {
                format,
                storage,
                sides,
            },
            places,
            addresses,
            texels,
        )
    }

    #[inline(always)]
    fn fetch_from<'a, S: Simd>(
        &self,
        simd: S,
        view: &View<'_>,
        places: &[Places<S>],
        addresses: &'a mut Room<Address<S>>,
        texels: &'a mut Room<Texels<S>>,
    ) -> Quads<'a, S> {
        use FormatId::*;
        match view.format {
            Rgba8 | Bgra8 | Bgrx8 => {
                self.fetch_as::<S, Packed<true>>(simd, view, places, addresses, texels)
            }
            Bc1 | Bc1a | Bc2 | Bc3 => {
                self.fetch_as::<S, Blocks>(simd, view, places, addresses, texels)
            }
            _ => self.fetch_as::<S, Packed<false>>(simd, view, places, addresses, texels),
        }
    }

    #[inline(never)]
    fn fetch_as<'a, S: Simd, L: Layout>(
        &self,
        simd: S,
        view: &View<'_>,
        places: &[Places<S>],
        addresses: &'a mut Room<Address<S>>,
        texels: &'a mut Room<Texels<S>>,
    ) -> Quads<'a, S> {
        let (layout, mut spare) = (L::new(view.format), ([0; 8], [0; 8]));
        let planes = Planes {
            pixels: Table::padded(view.storage.pixels, &mut spare.0),
            stride: view.storage.stride as u32,
            extra: Table::padded(view.storage.extra, &mut spare.1),
            extra_stride: view.storage.extra_stride as u32,
        };
        let steps = [layout.texel_bytes(), planes.stride];
        let (addresses, mut awkward) = address(simd, &view.sides, steps, places, addresses);
        let (stored, filter) = (&(layout, planes), self.reading.filter);
        let ahead = self
            .ahead
            .filter(|_| !self.brush.texture.format().is_compressed())
            .map(|Ahead { step, turn }| {
                let bytes =
                    |axis: usize| step[axis].to_num::<i32>().wrapping_mul(steps[axis] as i32);
                (
                    bytes(0).wrapping_add(bytes(1)) as u32,
                    turn.wrapping_mul(3) % (lanes::<S>() / 2),
                )
            });
        let texels = gather(simd, stored, filter, ahead, addresses, &mut awkward, texels);
        let mut quads = Quads { texels, addresses };
        if awkward != 0 {
            self.fetch_singly(simd, stored, &view.sides, places, awkward, &mut quads);
        }
        quads
    }

    /// Reads each texel by itself, for each vector that has a bit in `awkward`.
    #[inline(never)]
    fn fetch_singly<S: Simd>(
        &self,
        simd: S,
        (layout, planes): &(impl Layout, Planes<'_>),
        [across, down]: &[Side; 2],
        places: &[Places<S>],
        mut awkward: u64,
        quads: &mut Quads<'_, S>,
    ) {
        vectorized!(simd, {
            let border = splat(simd, u32::from_le_bytes(self.brush.sampler.border()));
            let corners = if self.reading.filter == Filter::Linear {
                4
            } else {
                1
            };
            while let index = awkward.trailing_zeros() as usize
                && let (Some(&[x, y]), Some(texels), Some(address)) = (
                    places.get(index),
                    quads.texels.get_mut(index),
                    quads.addresses.get_mut(index),
                )
            {
                let (x, y) = (across.pair(simd, x), down.pair(simd, y));
                for (corner, texel) in texels.iter_mut().enumerate().take(corners) {
                    let (column, row) = (corner % 2, corner / 2);
                    let is_border = x.is_border[column] | y.is_border[row];
                    *texel = border;
                    if !is_border.all_true() {
                        let inside = layout.texel(simd, planes, x.indices[column], y.indices[row]);
                        *texel = is_border.select(border, inside);
                    }
                }
                if let Some(beyond) = self.beyond {
                    self.cross_seams(beyond, &x, &y, texels);
                }
                address.fractions = [x.fraction, y.fraction];
                awkward &= awkward - 1;
            }
        });
    }

    /// Asks for the texels of each pixel that reaches a border.
    #[inline(always)]
    fn cross_seams<S: Simd>(
        &self,
        beyond: Beyond<'_>,
        x: &Pair<S>,
        y: &Pair<S>,
        texels: &mut Texels<S>,
    ) {
        let unwrapped = inlined!(|pair: &Pair<S>| {
            let first = pair.indices[0];
            (pair.is_border[0] & first.simd_eq(0)).select(first - 1, first)
        });
        let (columns, rows) = (unwrapped(x), unwrapped(y));
        let mut left =
            (x.is_border[0] | x.is_border[1] | y.is_border[0] | y.is_border[1]).to_bitmask();
        while left != 0 {
            let lane = left.trailing_zeros() as usize % lanes::<S>();
            let place = [columns[lane] as i32, rows[lane] as i32];
            let quad = beyond(self.source.index.into(), place, self.reading.filter);
            for (texels, texel) in texels.iter_mut().zip(quad) {
                texels[lane] = texel;
            }
            left &= left - 1;
        }
    }
}

/// Reads the texels that lie side by side at each address, and adds to `awkward` where it cannot.
#[inline(never)]
fn gather<'a, S: Simd>(
    simd: S,
    (layout, planes): &(impl Layout, Planes<'_>),
    filter: Filter,
    ahead: Option<(u32, usize)>,
    addresses: &[Address<S>],
    awkward: &mut u64,
    room: &'a mut Room<Texels<S>>,
) -> &'a mut [Texels<S>] {
    vectorized!(simd, {
        let (layout, planes, mut missed) = (*layout, *planes, *awkward);
        let mut texels = Filling::new(room);
        for (index, address) in addresses.iter().enumerate() {
            if let Some((bytes, lane)) = ahead {
                for lane in [lane, lane + lanes::<S>() / 2] {
                    planes
                        .pixels
                        .prefetch(address.offsets[lane % lanes::<S>()].wrapping_add(bytes));
                }
            }
            if missed >> index & 1 == 0
                && let Some(quad) = layout.quad(simd, &planes, &address.offsets, filter)
            {
                texels.push(quad);
            } else {
                texels.push([splat(simd, 0); 4]);
                missed |= 1 << index;
            }
        }
        *awkward = missed;
        texels.filled()
    })
}
