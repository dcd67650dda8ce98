//! Pixels that take several reads: two levels, several taps, or both.
#![allow(unsafe_code)]

use core::slice;

use super::made_levels;
use super::sampling::Sink;
use super::source::Source;
use super::taps::Taps;
use crate::color::table;
use crate::draw::pixel::passes::{add, mix};
use crate::draw::pixel::types::{Pixel, Run};
use crate::rolled::keep_rolled;

/// The steps of such a pixel, by pointer so that a pipeline without mip levels leaves them out. The
/// painter calls one after another, so no frame of theirs lies under a read's.
#[derive(Clone, Copy)]
pub(crate) struct Minifying {
    pub next_tap: fn(&Source<'_>, &Taps, u32, &mut [Run]),
    pub read_made: unsafe fn(&mut Source<'_>, &Sink, &[Run], *mut Pixel),
    pub add_read: unsafe fn(&Taps, u32, *mut Pixel, &[Pixel]),
}

impl Minifying {
    pub const STEPS: Self = Self {
        next_tap,
        read_made: made_levels::read,
        add_read,
    };
}

/// A tap's weight on a level that has `share` out of 256. The weights of all reads sum to exactly
/// [`ALL_READS`](crate::draw::pixel::passes::ALL_READS), so a flat image stays flat.
#[inline(always)]
pub(crate) fn weight(taps: &Taps, share: u32, tap: u32) -> u32 {
    /// 2^16 / taps, rounded up.
    static PER_TAP: [u32; 16] = table!(|index| (1_u32 << 16).div_ceil(index as u32 + 1));
    let per_tap = share * PER_TAP[(taps.count as usize - 1) % PER_TAP.len()];
    (((tap + 1) * per_tap) >> 10).min(share << 6) - ((tap * per_tap) >> 10)
}

/// Moves runs to a tap: from the footprint's middle to the first, or from the one before.
fn next_tap(source: &Source<'_>, taps: &Taps, tap: u32, runs: &mut [Run]) {
    let back = |axis: usize| -((source.tap_step[axis] * (taps.count as i32 - 1)) >> 1);
    let shift = if tap == 0 {
        [back(0), back(1)]
    } else {
        source.tap_step
    };
    for run in runs {
        keep_rolled();
        run.at = [run.at[0] + shift[0], run.at[1] + shift[1]];
    }
}

/// Gives a read its share of some pixels. Reads are numbered from the first level's first tap, which
/// is in `sums` to begin with.
///
/// # Safety
/// There are as many sums as reads, and they lie elsewhere.
unsafe fn add_read(taps: &Taps, number: u32, sums: *mut Pixel, reads: &[Pixel]) {
    // SAFETY: the caller's promise.
    let sums = unsafe { slice::from_raw_parts_mut(sums, reads.len()) };
    let first_share = 256 - taps.next_share;
    let own = match number.checked_sub(taps.count) {
        None => weight(taps, first_share, number),
        Some(tap) => weight(taps, taps.next_share, tap),
    };
    match number {
        1 => mix(sums, reads, [weight(taps, first_share, 0), own]),
        _ => add(sums, reads, own),
    }
}
