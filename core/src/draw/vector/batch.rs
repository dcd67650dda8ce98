//! Takes a queue's pixels through the stages.

use fearless_simd::prelude::*;

use super::address::{Places, address};
use super::fetch::{Border, fetch};
use super::filter::filter;
use super::finish::finish;
use super::plain::{copy_through, is_plain, write_plainly};
use super::queue::{Run, Stretch};
use super::view::{Patch, View};
use crate::draw::brush::Brush;
use crate::draw::minify::per_tap;
use crate::draw::painter::Painter;
use crate::draw::source::{Source, Texels};
use crate::draw::walk::{Path, Reading, Walk};
use crate::format::Texel;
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
    let (brush, stretches, rows) = (reader.brush, &queue.stretches, &mut queue.rows);
    let (format, reading) = (brush.texture.format(), brush.reading(reads.filter));
    let (mut places, mut taps) = (room::<_, VECTORS>(), room::<_, VECTORS>());
    let (mut addresses, mut texels) = (room::<_, VECTORS>(), room::<_, VECTORS>());
    let (mut sums, mut padded) = (room::<_, VECTORS>(), [[0; 8]; 2]);
    let mut patch: Patch = room();
    let mut sums = Filling::new(&mut sums);
    let is_srgb = brush.srgb.is_some();
    let filter = if is_srgb {
        filter::<S, true>
    } else {
        filter::<S, false>
    };
    let finish = if is_srgb {
        finish::<S, true>
    } else {
        finish::<S, false>
    };
    let is_plain = reads.is_single() && is_plain(brush, reads.filter);
    let has_next = stretches.iter().any(|one| one.reads.next_share != 0);
    let most_taps = stretches
        .iter()
        .fold(1, |most, one| one.reads.taps.max(most));
    for slot in 0..1 + usize::from(has_next) {
        let border = &Border {
            color: Texel::from_le_bytes(brush.sampler.border()),
            beyond: reader.beyond,
            level: reads.level + slot as u32,
        };
        let source = reader.select(slot, border.level);
        let places = follow(simd, source, reading, &queue.runs, &mut places);
        let taps = match reads.is_single() {
            true => &[],
            false => spread_taps(simd, brush, source, slot, stretches, &mut taps),
        };
        for tap in 0..most_taps {
            if most_taps > 1 {
                move_to_tap(simd, tap, taps, places);
            }
            let view = &mut View::new(
                simd,
                format,
                source,
                reading,
                places,
                &mut patch,
                &mut padded,
            );
            if let (Some(step), Some(row), 0) = (queue.ahead, rows.first(), slot) {
                view.look_ahead::<S>(step, row.y as usize);
            }
            let addresses = address(simd, view, places, &mut addresses);
            if is_plain && copy_through(simd, brush, view, &addresses, rows, target) {
                return;
            }
            let quads = &mut fetch(simd, view, border, places, addresses, &mut texels);
            if is_plain {
                write_plainly(simd, brush, reads.filter, quads, rows, target, outline);
            }
            if !quads.texels.is_empty() {
                filter(
                    simd,
                    brush.weighing,
                    reads.filter,
                    quads,
                    tap,
                    taps,
                    &mut sums,
                );
            }
        }
    }
    if let sums @ [_, ..] = sums.filled() {
        finish(simd, brush, &reads, sums, rows, target, outline);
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
    source: &Source<'_>,
    reading: &Reading,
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
            let (path, mut left) = (
                Path::new(line, source, reading, columns.start),
                columns.len() as u32,
            );
            if line.follow.is_none() {
                places.lay(left, bits(&path.at), bits(&path.step));
                continue;
            }
            let mut walk = Walk::along(path);
            walk.bend(line, source, columns.start);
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
