//! The first stage: laying a walk's chords end to end across vectors.

use fearless_simd::prelude::*;

use crate::draw::raster::walk::{Chords, Walk};
use crate::rolled::{each, unrolled};
use crate::simd::memory::in_memory;
use crate::simd::room::{Filling, Room};
use crate::simd::{Words, counting, lanes, splat, vectorized};

/// Each pixel's [`Place`](crate::draw::pixel::types::Place).
pub(super) type Places<S> = [Words<S>; 2];

/// Where the next pixels of a walk read. Lanes after the last go straight on.
#[inline(never)]
pub(super) fn follow<'a, S: Simd>(
    simd: S,
    walk: &mut dyn Walk,
    mut pixels: u32,
    room: &'a mut Room<Places<S>>,
) -> &'a [Places<S>] {
    vectorized!(simd, {
        let (mut places, width) = (Filling::new(room), lanes::<S>() as u32);
        // The vector being filled, and how many of its lanes are.
        let (mut last, mut taken) = ([splat(simd, 0); 2], 0);
        while pixels > 0 {
            let mut chords = Chords::new();
            pixels -= walk.chords(pixels, &mut chords);
            for chord in &chords {
                // Each word is loaded by itself: a load across two recent stores waits for both.
                let at = each!(axis in [0, 1] => *in_memory(&chord.at[axis]) as u32);
                let step = each!(axis in [0, 1] => *in_memory(&chord.step[axis]) as u32);
                let lane = counting(simd);
                let mut next = each!(axis in [0, 1] => (lane - taken) * step[axis] + at[axis]);
                last = each!(axis in [0, 1] => lane.simd_lt(taken).select(last[axis], next[axis]));
                taken += chord.count;
                while taken >= width {
                    places.push(last);
                    unrolled!(axis in [0, 1], { next[axis] += step[axis].wrapping_mul(width) });
                    (last, taken) = (next, taken - width);
                }
            }
        }
        if taken > 0 {
            places.push(last);
        }
        &*places.filled()
    })
}
