//! Takes a queue's pixels through the stages.

use fearless_simd::prelude::*;

use super::address::Places;
use super::fetch::{Ahead, Level};
use super::filter::filter;
use super::finish::finish;
use super::plain::{is_plain, write_plainly};
use super::queue::{Run, Stretch};
use crate::draw::brush::Brush;
use crate::draw::minify::per_tap;
use crate::draw::painter::Painter;
use crate::draw::source::{Source, Texels};
use crate::draw::walk::{Path, Walk};
use crate::simd::memory::in_memory;
use crate::simd::room::{Filling, Room, room};
use crate::simd::{Words, counting, inlined, lanes, splat, vectorized};

/// The most vectors in a batch. A `u64` has a bit for each.
pub(super) const fn vectors(lanes: u32) -> usize {
    if lanes > 8 { 32 } else { 64 }
}

#[inline(never)]
pub(super) fn paint_batch<S: Simd, const VECTORS: usize>(simd: S, painter: &mut Painter<'_, '_>) {
    let Painter {
        reader,
        queue,
        target,
        outline,
        ..
    } = painter;
    let Some(&Stretch { reads, .. }) = queue.stretches.first() else {
        return;
    };
    let (brush, beyond) = (reader.brush, reader.beyond);
    let (mut places, mut taps) = (room::<_, VECTORS>(), room::<_, VECTORS>());
    let (mut addresses, mut texels) = (room::<_, VECTORS>(), room::<_, VECTORS>());
    let mut sums = room::<_, VECTORS>();
    let mut sums = Filling::new(&mut sums);
    let turn = queue.rows.first().map_or(0, |row| row.y as usize);
    let ahead = queue.ahead.map(|step| Ahead { step, turn });
    let has_next = queue
        .stretches
        .iter()
        .any(|stretch| stretch.reads.next_share != 0);
    for slot in 0..1 + usize::from(has_next) {
        let source = reader.select(slot, reads.level + slot as u32);
        let reading = brush.reading(reads.filter);
        let level = Level {
            brush,
            source,
            reading,
            beyond,
            ahead,
        };
        let places = follow(simd, &level, &queue.runs, &mut places);
        if reads.is_single() {
            let mut quads = level.fetch(simd, places, &mut addresses, &mut texels);
            if is_plain(brush, reads.filter) {
                write_plainly(
                    simd,
                    brush,
                    reads.filter,
                    &mut quads,
                    &mut queue.rows,
                    target,
                    outline,
                );
            }
            if !quads.texels.is_empty() {
                filter(simd, brush, reads.filter, &quads, None, &mut sums);
            }
            break;
        }
        let taps = spread_taps(simd, brush, source, slot, &queue.stretches, &mut taps);
        let most = queue
            .stretches
            .iter()
            .fold(1, |most, stretch| stretch.reads.taps.max(most));
        for tap in 0..most {
            if most > 1 {
                move_to_tap(simd, tap, taps, places);
            }
            let quads = level.fetch(simd, places, &mut addresses, &mut texels);
            filter(
                simd,
                brush,
                reads.filter,
                &quads,
                Some((tap, taps)),
                &mut sums,
            );
        }
    }
    if let sums @ [_, ..] = sums.filled() {
        finish(simd, brush, &reads, sums, &queue.rows, target, outline);
    }
}

/// Lays straight pieces of `N` values end to end across vectors.
struct Laying<'a, S: Simd, const N: usize> {
    simd: S,
    vectors: Filling<'a, [Words<S>; N]>,
    /// The vector being filled, and how many of its lanes are. The rest go straight on.
    last: [Words<S>; N],
    taken: u32,
}

impl<'a, S: Simd, const N: usize> Laying<'a, S, N> {
    #[inline(always)]
    fn new(simd: S, room: &'a mut Room<[Words<S>; N]>) -> Self {
        Self {
            simd,
            vectors: Filling::new(room),
            last: [splat(simd, 0); N],
            taken: 0,
        }
    }

    #[inline(always)]
    fn lay(&mut self, count: u32, first: [u32; N], step: [u32; N]) {
        let (width, lane) = (lanes::<S>() as u32, counting(self.simd));
        let (is_earlier, mut next) = (lane.simd_lt(self.taken), self.last);
        for at in 0..N {
            next[at] = (lane - self.taken) * step[at] + first[at];
            self.last[at] = is_earlier.select(self.last[at], next[at]);
        }
        self.taken += count;
        while self.taken >= width {
            self.vectors.push(self.last);
            for at in 0..N {
                next[at] += step[at].wrapping_mul(width);
            }
            (self.last, self.taken) = (next, self.taken - width);
        }
    }

    #[inline(always)]
    fn end_row(&mut self) {
        if core::mem::take(&mut self.taken) > 0 {
            self.vectors.push(self.last);
        }
    }

    #[inline(always)]
    fn laid(mut self) -> &'a mut [[Words<S>; N]] {
        self.end_row();
        self.vectors.filled()
    }
}

/// Each is loaded by itself, as it was just stored: a load across two stores must wait for both.
#[inline(always)]
fn bits([across, down]: &[Texels; 2]) -> [u32; 2] {
    [
        in_memory(across).to_bits() as u32,
        in_memory(down).to_bits() as u32,
    ]
}

/// Where each pixel reads a level.
#[inline(never)]
fn follow<'a, S: Simd>(
    simd: S,
    level: &Level<'_>,
    runs: &[Run],
    room: &'a mut Room<Places<S>>,
) -> &'a mut [Places<S>] {
    vectorized!(simd, {
        let mut places = Laying::new(simd, room);
        for Run {
            line,
            columns,
            starts_row,
        } in runs
        {
            if *starts_row {
                places.end_row();
            }
            let mut walk = Walk::along(Path::new(line, level.source, level.reading, columns.start));
            walk.bend(line, level.source, columns.start);
            let mut left = columns.len() as u32;
            while left > 0 {
                let count = walk.straight(left);
                places.lay(count, bits(&walk.path.at), bits(&walk.path.step));
                walk.advance(count);
                left -= count;
            }
        }
        places.laid()
    })
}

/// Each pixel's step from tap to tap on both axes, how many taps it takes, and the weight of one
/// out of 2^24.
pub(super) type Taps<S> = [Words<S>; 4];

#[inline(never)]
fn spread_taps<'a, S: Simd>(
    simd: S,
    brush: &Brush<'_>,
    source: &Source<'_>,
    slot: usize,
    stretches: &[Stretch],
    room: &'a mut Room<Taps<S>>,
) -> &'a [Taps<S>] {
    vectorized!(simd, {
        let mut taps = Laying::new(simd, room);
        for Stretch {
            reads,
            pixels,
            starts_row,
        } in stretches
        {
            if *starts_row {
                taps.end_row();
            }
            let [across, down] = match reads.taps {
                1 => [0; 2],
                _ => bits(&reads.tap_step(&source.axes, brush.texture.base())),
            };
            let share = if slot == 0 {
                256 - reads.next_share
            } else {
                reads.next_share
            };
            taps.lay(
                *pixels,
                [across, down, reads.taps, share * per_tap(reads)],
                [0; 4],
            );
        }
        &*taps.laid()
    })
}

/// Moves places from the tap before, or from the middle to the first.
#[inline(never)]
fn move_to_tap<S: Simd>(simd: S, tap: u32, taps: &[Taps<S>], places: &mut [Places<S>]) {
    vectorized!(simd, {
        for (&[across, down, count, _], [x, y]) in taps.iter().zip(places) {
            let half = inlined!(
                |step: Words<S>| ((step * (count - 1)).cast_signed() >> 1).cast_unsigned()
            );
            (*x, *y) = match tap {
                0 => (*x - half(across), *y - half(down)),
                _ => (*x + across, *y + down),
            };
        }
    })
}
