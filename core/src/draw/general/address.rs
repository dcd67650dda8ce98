//! The first stage: which texels each pixel reads, and how it weighs them.

use crate::draw::source::{Axis, Source, Texels};
use crate::draw::walk::{Path, Reading, Walk};
use crate::format::{Quad, Texel};

/// For each axis in turn: the fraction in 256ths, then a bit for each of the two texels that
/// lies beyond a border.
pub(crate) type Mix = [u8; 4];

#[inline(always)]
pub(crate) fn fractions(mix: &Mix) -> [u32; 2] {
    [mix[0].into(), mix[2].into()]
}

#[inline(always)]
pub(super) fn reaches_border(mix: &Mix) -> bool {
    mix[1] | mix[3] != 0
}

/// Fills the quads' indices and the mixes, and says whether any texel lies beyond a border.
#[inline(never)]
pub(super) fn address(
    source: &Source<'_>,
    walk: &mut Walk,
    mut quads: &mut [Quad],
    mut mixes: &mut [Mix],
) -> bool {
    let mut outside = 0;
    while !quads.is_empty() {
        let pixels = walk.straight(quads.len() as u32);
        let (Some(quads), Some(mixes)) = (
            quads.split_off_mut(..pixels as usize),
            mixes.split_off_mut(..pixels as usize),
        ) else {
            break;
        };
        outside |= address_axis(&source.axes[0], &mut walk.path, 0, quads, mixes);
        outside |= address_axis(&source.axes[1], &mut walk.path, 1, quads, mixes);
        walk.advance(pixels);
    }
    outside != 0
}

/// Sets one axis's half of each quad and mix.
#[inline(always)]
fn address_axis(
    axis: &Axis,
    path: &mut Path,
    index: usize,
    quads: &mut [Quad],
    mixes: &mut [Mix],
) -> u8 {
    if !path.stays_within(
        index,
        quads.len() as u32,
        axis.interior(Reading::FINE.margin),
    ) {
        return address_wrapped(axis, path, index, quads, mixes);
    }
    let (mut place, step) = (
        path.at[index] + Texels::from_bits((axis.first() << 16) as i32),
        path.step[index],
    );
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        let bits = place.to_bits() as u32;
        (quad[2 * index], quad[2 * index + 1]) = (bits >> 16, (bits >> 16) + 1);
        (mix[2 * index], mix[2 * index + 1]) = ((bits >> 8) as u8, 0);
        place += step;
    }
    0
}

#[inline(never)]
fn address_wrapped(
    axis: &Axis,
    path: &mut Path,
    index: usize,
    quads: &mut [Quad],
    mixes: &mut [Mix],
) -> u8 {
    let (start, at) = (&mut path.at[index % 2], index % 2 * 2);
    if axis.is_unsettled(*start) {
        *start = axis.settle(*start);
    }
    let (mut place, step, mut outside) = (*start, axis.shorten(path.step[index % 2]), 0);
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        if axis.is_unsettled(place) {
            place = axis.settle(place);
        }
        let pair = axis.pair(place);
        let fraction = if pair.is_flat() {
            0
        } else {
            (place.to_bits() >> 8) as u8
        };
        (quad[at], quad[at + 1]) = (axis.first() + pair.first, axis.first() + pair.second());
        (mix[at], mix[at + 1]) = (fraction, pair.outside());
        (place, outside) = (place + step, outside | pair.outside());
    }
    outside
}

/// The column and the row of a quad's first texel, at most one before the level's.
#[inline(always)]
pub(super) fn unwrapped(quad: &Quad, mix: Mix) -> [i32; 2] {
    let first = |at: usize| quad[at] as i32 - i32::from(mix[at + 1] & 1 != 0 && quad[at] == 0);
    [first(0), first(2)]
}

/// Replaces each texel beyond a border with its colour.
#[inline(always)]
pub(super) fn replace_outside(quad: &mut Quad, mix: Mix, border: Texel) {
    if reaches_border(&mix) {
        for (index, slot) in (0..).zip(quad) {
            if (mix[1] >> (index % 2) | mix[3] >> (index / 2)) & 1 != 0 {
                *slot = border;
            }
        }
    }
}
