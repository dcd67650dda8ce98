//! The first stage: which texels each pixel reads, and how it weighs them. Every index that it
//! gives lies within its axis's window.

#[cfg(arm_dsp)]
use super::dsp::address::address_settled;
#[cfg(not(arm_dsp))]
use super::indices::address_settled;
use crate::draw::source::{Source, Texels};
use crate::draw::walk::{Path, Reading, Walk};
use crate::format::{Quad, Texel};
use crate::rolled::each;

/// For each axis in turn: the fraction in 256ths in the high byte, and in the low one a bit for
/// each of the two texels that lies beyond a border.
pub(crate) type Mix = [u16; 2];

#[inline(always)]
pub(crate) fn fractions(mix: &Mix) -> [u32; 2] {
    [(mix[0] >> 8).into(), (mix[1] >> 8).into()]
}

#[inline(always)]
pub(super) fn reaches_border(mix: &Mix) -> bool {
    (mix[0] | mix[1]) & 3 != 0
}

/// Fills the quads' indices and the mixes, for pixels that are straight, and
/// says whether any texel may lie beyond a border.
#[cfg_attr(arm_dsp, inline(never))]
#[cfg_attr(not(arm_dsp), inline(always))]
pub(super) fn address(
    source: &Source<'_>,
    walk: &mut Walk,
    reading: &Reading,
    quads: &mut [Quad],
    mixes: &mut [Mix],
) -> bool {
    // Wrapping takes off one period at a time, so long steps and far places are dealt with first.
    let ([across, down], path) = (&source.axes, &mut walk.path);
    let is_long = |step: Texels| step.to_bits().wrapping_add(4 << 16) as u32 >= 8 << 16;
    if is_long(path.step[0])
        || is_long(path.step[1])
        || across.is_unsettled(path.at[0])
        || down.is_unsettled(path.at[1])
    {
        settle(source, path);
    }
    let reaches_border = address_settled(source, path, reading, quads, mixes);
    walk.advance(quads.len() as u32);
    reaches_border
}

/// The same for any pixels.
#[cfg_attr(arm_dsp, inline(never))]
#[cfg_attr(not(arm_dsp), inline(always))]
pub(super) fn address_chords(
    source: &Source<'_>,
    walk: &mut Walk,
    reading: &Reading,
    mut quads: &mut [Quad],
    mut mixes: &mut [Mix],
) -> bool {
    let mut reaches_border = false;
    while !quads.is_empty() {
        let chord = ..walk.straight(quads.len() as u32) as usize;
        let (Some(quads), Some(mixes)) = (quads.split_off_mut(chord), mixes.split_off_mut(chord))
        else {
            break;
        };
        reaches_border |= address(source, walk, reading, quads, mixes);
    }
    reaches_border
}

#[inline(never)]
fn settle(source: &Source<'_>, path: &mut Path) {
    source.settle(&mut path.at);
    for (axis, step) in source.axes.iter().zip(&mut path.step) {
        *step = axis.shorten(*step);
    }
}

/// The column and the row of a quad's first texel, at most one before the level's.
#[inline(always)]
pub(super) fn unwrapped(quad: &Quad, mix: Mix) -> [i32; 2] {
    each!(axis in [0, 1] => {
        quad[2 * axis] as i32 - i32::from(mix[axis] & 1 != 0 && quad[2 * axis] == 0)
    })
}

/// Replaces each texel beyond a border with its colour.
#[inline(always)]
pub(super) fn replace_outside(quad: &mut Quad, mix: Mix, border: Texel) {
    if reaches_border(&mix) {
        *quad = each!(texel in [0, 1, 2, 3] => {
            let outside = (mix[0] >> (texel % 2) | mix[1] >> (texel / 2)) & 1 != 0;
            if outside { border } else { quad[texel] }
        });
    }
}
