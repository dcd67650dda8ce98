//! The first stage: which texels each pixel reads, and how it weighs them.

use crate::draw::walk::{Axis, Source, Texels, Walk, stays_within};
use crate::format::{Quad, Texel};
use crate::sampler::Filter;

/// For each axis in turn: the fraction in 256ths, then a bit for each of the two texels that
/// lies beyond a border.
pub(crate) type Mix = [u8; 4];

#[inline(always)]
pub(super) fn fractions(mix: &Mix) -> [u32; 2] {
    [mix[0].into(), mix[2].into()]
}

#[inline(always)]
pub(super) fn reaches_border(mix: &Mix) -> bool {
    mix[1] | mix[3] != 0
}

/// Fills the quads' indices and the mixes, and says whether any texel lies beyond a border.
#[inline(always)]
pub(super) fn address(
    source: &Source<'_>,
    walk: &mut Walk,
    mut quads: &mut [Quad],
    mut mixes: &mut [Mix],
) -> bool {
    let mut outside = 0;
    while !quads.is_empty() {
        let pixels = quads.len().min(walk.straight as usize);
        let (Some(quads), Some(mixes)) =
            (quads.split_off_mut(..pixels), mixes.split_off_mut(..pixels))
        else {
            break;
        };
        outside |= address_axis::<0>(&source.axes[0], &mut walk.at[0], walk.step[0], quads, mixes);
        outside |= address_axis::<2>(&source.axes[1], &mut walk.at[1], walk.step[1], quads, mixes);
        walk.advance(pixels as u32);
    }
    outside != 0
}

#[inline(always)]
fn address_axis<const AT: usize>(
    axis: &Axis,
    start: &mut Texels,
    step: Texels,
    quads: &mut [Quad],
    mixes: &mut [Mix],
) -> u8 {
    if !stays_within(
        *start,
        step,
        quads.len() as u32,
        axis.interior(Filter::Linear),
    ) {
        return address_wrapped(axis, start, step, AT, quads, mixes);
    }
    let mut place = start.to_bits() as u32 + (axis.first << 16);
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        (quad[AT], quad[AT + 1]) = (place >> 16, (place >> 16) + 1);
        (mix[AT], mix[AT + 1]) = ((place >> 8) as u8, 0);
        place = place.wrapping_add_signed(step.to_bits());
    }
    0
}

#[inline(never)]
fn address_wrapped(
    axis: &Axis,
    start: &mut Texels,
    step: Texels,
    at: usize,
    quads: &mut [Quad],
    mixes: &mut [Mix],
) -> u8 {
    *start = axis.settle(*start);
    let (at, mut place, mut any_outside) = (at & 2, *start, 0);
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        let ([first, second], outside) = axis.texel_pair(&mut place);
        (quad[at], quad[at + 1]) = (first, second);
        (mix[at], mix[at + 1]) = ((place.to_bits() >> 8) as u8, outside);
        any_outside |= outside;
        place += step;
    }
    any_outside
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
