//! The loops of the [`address`](super::address) stage.

use super::address::Mix;
use crate::draw::source::{Axis, Source};
use crate::draw::walk::{Path, Reading};
use crate::format::Quad;
use crate::rolled::each;
use crate::sampler::Wrap;

const FRACTION: u32 = 0xff00;

/// Fills the quads and mixes from a path that starts and steps within a few periods.
#[inline(always)]
pub(super) fn address_settled(
    source: &Source<'_>,
    path: &Path,
    reading: &Reading,
    quads: &mut [Quad],
    mixes: &mut [Mix],
) -> bool {
    let within = |index: usize| {
        let interior = source.axes[index].interior(Reading::FINE.margin);
        path.stays_within(index, quads.len() as u32, interior)
    };
    if within(0) && within(1) {
        address_interior(source, path, quads, mixes);
        return false;
    }
    let outside = each!(index in [0, 1] => {
        address_axis(&source.axes[index], path, index, reading, quads, mixes)
    });
    outside[0] | outside[1]
}

#[inline(never)]
fn address_interior(source: &Source<'_>, path: &Path, quads: &mut [Quad], mixes: &mut [Mix]) {
    let [mut u, mut v] = each!(index in [0, 1] => {
        path.at[index].to_bits() as u32 + (source.axes[index].first() << 16)
    });
    let step = each!(index in [0, 1] => path.step[index].to_bits());
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        *quad = [u >> 16, (u >> 16) + 1, v >> 16, (v >> 16) + 1];
        *mix = [(u & FRACTION) as u16, (v & FRACTION) as u16];
        (u, v) = (
            u.wrapping_add_signed(step[0]),
            v.wrapping_add_signed(step[1]),
        );
    }
}

/// Sets one axis's half of each quad and mix, and says whether any texel lies beyond a border.
#[inline(never)]
fn address_axis(
    axis: &Axis,
    path: &Path,
    index: usize,
    reading: &Reading,
    quads: &mut [Quad],
    mixes: &mut [Mix],
) -> bool {
    let index = index % 2;
    let (mut place, mut step) = (path.at[index].to_bits(), path.step[index].to_bits());
    let (first, interior) = (axis.first(), axis.interior(Reading::FINE.margin));
    let (last, mut any_outside) = (first + (interior >> 16), false);
    let mut slots = quads
        .iter_mut()
        .zip(mixes)
        .map(|(quad, mix)| (&mut quad.as_chunks_mut::<2>().0[index], &mut mix[index]));
    loop {
        while (place as u32) < interior {
            let Some((pair, mix)) = slots.next() else {
                return any_outside;
            };
            let texel = first + (place as u32 >> 16);
            (*pair, *mix) = ([texel, texel + 1], (place as u32 & FRACTION) as u16);
            place += step;
        }

        // The places in `cell`, from its first, all read one pair of texels, which is flat unless
        // it has a fraction.
        let before = place < 0;
        let nearest = if before { first } else { last };
        let mut cell = (if before { -1 << 16 } else { interior as i32 }, 1 << 16);
        let (mut texels, mut fraction, mut outside) = ([nearest; 2], 0, 0);
        let on_edge = (place.wrapping_sub(cell.0) as u32) < cell.1;
        match axis.wrap {
            Wrap::Repeat if on_edge => {
                (texels, fraction) = ([last, first], if last == first { 0 } else { FRACTION });
            }
            Wrap::Repeat => {
                place += if before { 1 } else { -1 } * (axis.size() << 16) as i32;
                continue;
            }
            Wrap::Mirror if on_edge => {}
            Wrap::Mirror => {
                let mirror = if before { 0 } else { axis.size() << 16 } as i32;
                (place, step) = (reading.reflect(place - mirror) + mirror, -step);
                continue;
            }
            Wrap::Border if on_edge => (fraction, outside) = (FRACTION, if before { 1 } else { 2 }),
            Wrap::Border => {
                let start = if before {
                    i32::MAX - 0xffff
                } else {
                    cell.0 + (1 << 16)
                };
                (cell, outside) = ((start, 1 << 31), 3);
            }
            Wrap::Clamp => cell = (if before { i32::MIN } else { cell.0 }, 1 << 31),
        }
        any_outside |= outside != 0;
        while (place.wrapping_sub(cell.0) as u32) < cell.1 {
            let Some((pair, mix)) = slots.next() else {
                return any_outside;
            };
            (*pair, *mix) = (texels, (place as u32 & fraction | outside) as u16);
            place += step;
        }
    }
}
