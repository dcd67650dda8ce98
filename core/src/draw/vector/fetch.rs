//! The second stage: reading each pixel's texels.

use fearless_simd::prelude::*;

use super::address::{Address, Addresses, Pair, Places};
use super::texels::{Blocks, Layout, Packed};
use super::view::View;
use crate::draw::reader::Beyond;
use crate::format::{FormatId, Texel};
use crate::sampler::Filter;
use crate::simd::room::{Filling, Room};
use crate::simd::{Words, inlined, lanes, splat, vectorized};

/// Each pixel's texels as RGBA8, row by row. A nearest read has only the first.
pub(super) type Texels<S> = [Words<S>; 4];

/// What a batch reads.
pub(super) struct Quads<'a, S: Simd> {
    pub texels: &'a mut [Texels<S>],
    pub addresses: &'a mut [Address<S>],
}

/// What lies beyond a level's border.
pub(super) struct Border<'a> {
    pub color: Texel,
    /// Takes the colour's place, and is told this level.
    pub beyond: Option<Beyond<'a>>,
    pub level: u32,
}

#[inline(always)]
pub(super) fn fetch<'a, S: Simd>(
    simd: S,
    view: &View<'_>,
    border: &Border<'_>,
    places: &[Places<S>],
    addresses: Addresses<'a, S>,
    room: &'a mut Room<Texels<S>>,
) -> Quads<'a, S> {
    use FormatId::*;
    let fetch = match view.format {
        _ if view.has_words() => fetch_as::<S, Packed<true>>,
        Bc1 | Bc1a | Bc2 | Bc3 => fetch_as::<S, Blocks>,
        _ => fetch_as::<S, Packed<false>>,
    };
    fetch(simd, view, border, places, addresses, room)
}

fn fetch_as<'a, S: Simd, L: Layout>(
    simd: S,
    view: &View<'_>,
    border: &Border<'_>,
    places: &[Places<S>],
    Addresses { addresses, awkward }: Addresses<'a, S>,
    room: &'a mut Room<Texels<S>>,
) -> Quads<'a, S> {
    let (texels, awkward) = gather::<S, L>(simd, view, addresses, awkward, room);
    let mut quads = Quads { texels, addresses };
    if awkward != 0 {
        fetch_singly::<S, L>(simd, view, border, places, awkward, &mut quads);
    }
    quads
}

/// Reads the texels that lie side by side at each address, and adds to `awkward` where it cannot.
#[inline(never)]
fn gather<'a, S: Simd, L: Layout>(
    simd: S,
    view: &View<'_>,
    addresses: &[Address<S>],
    mut awkward: u64,
    room: &'a mut Room<Texels<S>>,
) -> (&'a mut [Texels<S>], u64) {
    vectorized!(simd, {
        let (view, layout, mut texels) = (*view, L::new(view.format), Filling::new(room));
        for (index, Address { offsets, .. }) in addresses.iter().enumerate() {
            view.prefetch::<S>(offsets);
            if awkward >> index & 1 == 0
                && let Some(quad) = layout.quad(simd, &view.planes, offsets, view.filter)
            {
                texels.push(quad);
            } else {
                texels.push([splat(simd, 0); 4]);
                awkward |= 1 << index;
            }
        }
        (texels.filled(), awkward)
    })
}

/// Reads each texel by itself, for each vector that has a bit in `awkward`.
#[inline(never)]
fn fetch_singly<S: Simd, L: Layout>(
    simd: S,
    view: &View<'_>,
    border: &Border<'_>,
    places: &[Places<S>],
    mut awkward: u64,
    quads: &mut Quads<'_, S>,
) {
    vectorized!(simd, {
        let (layout, color) = (L::new(view.format), splat(simd, border.color));
        let [across, down] = &view.sides;
        let corners = if view.filter == Filter::Linear { 4 } else { 1 };
        while let index = awkward.trailing_zeros() as usize
            && let Some(&[x, y]) = places.get(index)
            && let Some(texels) = quads.texels.get_mut(index)
            && let Some(address) = quads.addresses.get_mut(index)
        {
            let (x, y) = (across.pair(simd, x), down.pair(simd, y));
            *texels = [color; 4];
            if !(x.is_beyond() | y.is_beyond()).all_true() {
                for (corner, texel) in texels.iter_mut().enumerate().take(corners) {
                    let (column, row) = (corner % 2, corner / 2);
                    let inside = layout.texel(
                        simd,
                        &view.planes,
                        x.indices[column] + across.first,
                        y.indices[row] + down.first,
                    );
                    *texel = (x.is_border[column] | y.is_border[row]).select(color, inside);
                }
            }
            if let Some(beyond) = border.beyond {
                cross_seams(&x, &y, texels, |place| {
                    let mut quad = [0; 4];
                    beyond.whole_quad(border.level, place, view.filter, &mut quad, None);
                    quad
                });
            }
            address.fractions = [x.fraction, y.fraction];
            awkward &= awkward - 1;
        }
    });
}

/// Asks for the texels of each pixel that reaches a border.
#[inline(always)]
fn cross_seams<S: Simd>(
    x: &Pair<S>,
    y: &Pair<S>,
    texels: &mut Texels<S>,
    beyond: impl Fn([i32; 2]) -> [Texel; 4],
) {
    let unwrapped = inlined!(|pair: &Pair<S>| {
        let first = pair.indices[0];
        (pair.is_border[0] & first.simd_eq(0)).select(first - 1, first)
    });
    let (columns, rows) = (unwrapped(x), unwrapped(y));
    let mut left = (x.is_border[0] | x.is_border[1] | y.is_border[0] | y.is_border[1]).to_bitmask();
    while left != 0 {
        let lane = left.trailing_zeros() as usize % lanes::<S>();
        let place = [columns[lane] as i32, rows[lane] as i32];
        let quad = beyond(place);
        for (texels, texel) in texels.iter_mut().zip(quad) {
            texels[lane] = texel;
        }
        left &= left - 1;
    }
}
