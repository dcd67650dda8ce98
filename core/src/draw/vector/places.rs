//! The first stage: laying a walk's chords end to end across vectors.

use fearless_simd::prelude::*;

use crate::draw::raster::walk::Walk;
use crate::rolled::{each, unrolled};
use crate::simd::room::{Filling, Room};
use crate::simd::{Words, counting, lanes, splat, vectorized};

/// Each pixel's [`Place`](crate::draw::pixel::types::Place).
pub(super) type Places<S> = [Words<S>; 2];

/// Where the next pixels of a walk read. Lanes after the last go straight on.
#[inline(never)]
pub(super) fn follow<'a, S: Simd>(
    simd: S,
    walk: &mut impl Walk,
    mut pixels: u32,
    room: &'a mut Room<Places<S>>,
) -> &'a [Places<S>] {
    vectorized!(simd, {
        let (mut places, width) = (Filling::new(room), lanes::<S>() as u32);
        // The vector being filled, and how many of its lanes are.
        let (mut last, mut taken) = ([splat(simd, 0); 2], 0);
        while pixels > 0 {
            if walk.run().count == 0 {
                walk.turn();
            }
            let (chord, lane) = (walk.run(), counting(simd));
            let (count, step) = (chord.count.min(pixels), chord.step.map(i32::cast_unsigned));
            let mut next =
                each!(axis in [0, 1] => (lane - taken) * step[axis] + chord.at[axis] as u32);
            last = each!(axis in [0, 1] => lane.simd_lt(taken).select(last[axis], next[axis]));
            chord.skip(count);
            (pixels, taken) = (pixels - count, taken + count);
            while taken >= width {
                places.push(last);
                unrolled!(axis in [0, 1], { next[axis] += step[axis].wrapping_mul(width) });
                (last, taken) = (next, taken - width);
            }
        }
        if taken > 0 {
            places.push(last);
        }
        &*places.filled()
    })
}
