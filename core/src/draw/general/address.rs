//! The first stage: which texels each pixel reads, and how it weighs them.

use crate::draw::walk::{Axis, Source, Texels, Walk};
use crate::format::{Quad, Texel};
use crate::sampler::Filter;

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
        for (index, axis) in source.axes.iter().enumerate() {
            let step = walk.path.step[index % 2];
            if walk.path.at[index % 2].to_bits() as u32 >= axis.interior(Filter::Nearest)
                && axis.repeats()
            {
                walk.path.at[index % 2] = axis.settle(walk.path.at[index % 2]);
            }
            if walk
                .path
                .stays_within(index % 2, pixels, axis.interior(Filter::Linear))
            {
                let mut place =
                    walk.path.at[index % 2] + Texels::from_bits((axis.first << 16) as i32);
                fill(index, quads, mixes, || {
                    let bits = place.to_bits() as u32;
                    place += step;
                    ([bits >> 16, (bits >> 16) + 1], [(bits >> 8) as u8, 0])
                });
            } else {
                outside |=
                    address_wrapped(axis, walk.path.at[index % 2], step, index, quads, mixes);
            }
        }
        walk.advance(pixels);
    }
    outside != 0
}

#[inline(always)]
fn address_wrapped(
    axis: &Axis,
    start: Texels,
    step: Texels,
    index: usize,
    quads: &mut [Quad],
    mixes: &mut [Mix],
) -> u8 {
    let (mut place, step, mut any_outside) = (start, axis.shorten(step), 0);
    fill(index, quads, mixes, || {
        let (texels, outside) = axis.texel_pair(&mut place);
        let fraction = (place.to_bits() >> 8) as u8;
        (place, any_outside) = (place + step, any_outside | outside);
        (texels, [fraction, outside])
    });
    any_outside
}

/// Sets one axis's half of each quad and mix.
#[inline(always)]
fn fill(
    axis: usize,
    quads: &mut [Quad],
    mixes: &mut [Mix],
    mut next: impl FnMut() -> ([u32; 2], [u8; 2]),
) {
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        let at = axis % 2 * 2;
        ([quad[at], quad[at + 1]], [mix[at], mix[at + 1]]) = next();
    }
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
