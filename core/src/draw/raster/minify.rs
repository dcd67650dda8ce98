//! Pixels that take several reads: two levels, several taps, or both.
#![allow(unsafe_code)]

use core::ops::Range;
use core::slice;

use super::made_levels;
use super::reader::Reader;
use super::taps::Taps;
use crate::color::table;
use crate::draw::pixel::passes::{add, mix};
use crate::draw::pixel::types::{Pixel, Place, Run};
use crate::rolled::keep_rolled;

/// [`read`], by pointer so that a pipeline without mip levels leaves it out.
pub(crate) type ReadTaps = unsafe fn(&mut Reader<'_>, &Taps, usize, &mut [Run], Range<u32>);

/// A tap's weight on a level that has `share` out of 256. The weights of all reads sum to exactly
/// [`ALL_READS`](crate::draw::pixel::passes::ALL_READS), so a flat image stays flat.
#[inline(always)]
pub(crate) fn weight(taps: &Taps, share: u32, tap: u32) -> u32 {
    /// 2^16 / taps, rounded up.
    static PER_TAP: [u32; 16] = table!(|index| (1_u32 << 16).div_ceil(index as u32 + 1));
    let per_tap = share * PER_TAP[(taps.count as usize - 1) % PER_TAP.len()];
    (((tap + 1) * per_tap) >> 10).min(share << 6) - ((tap * per_tap) >> 10)
}

/// Takes every tap on one level for some of the reader's `pixels`, and gives them their share of
/// each. The first level must come first.
///
/// # Safety
/// The pixels lie in the first half of the reader's, and are those of the runs. The source in
/// `slot` is the level, and the runs keep to the contract of its
/// [`read`](super::source::Source::read).
pub(crate) unsafe fn read(
    reader: &mut Reader<'_>,
    taps: &Taps,
    slot: usize,
    runs: &mut [Run],
    pixels: Range<u32>,
) {
    let (sums, count) = (
        reader.pixels.wrapping_add(pixels.start as usize),
        pixels.len(),
    );
    let spare: *mut Pixel = reader.pixels.wrapping_add(reader.capacity as usize / 2);
    let first_share = 256 - taps.next_share;
    // SAFETY: the caller's promises. Both halves of the room have these pixels, which are written
    // before they are mixed.
    unsafe {
        let source = reader.source(slot);
        let back = |axis: usize| -((source.tap_step[axis] * (taps.count as i32 - 1)) >> 1);
        let mut shift = [back(0), back(1)];
        for tap in 0..taps.count {
            if taps.count > 1 {
                move_by(runs, core::mem::replace(&mut shift, source.tap_step));
            }
            let number = slot as u32 * taps.count + tap;
            let out = if number == 0 { sums } else { spare };
            let sink = &source.reading.sampling.sinks[source.filter as usize];
            if source.halvings == 0 {
                source.read_all(sink, runs, out.cast());
            } else {
                made_levels::read(source, sink, runs, out);
            }
            if number > 0 {
                let (sums, reads) = (
                    slice::from_raw_parts_mut(sums, count),
                    slice::from_raw_parts(spare, count),
                );
                let own = weight(
                    taps,
                    if slot == 0 {
                        first_share
                    } else {
                        taps.next_share
                    },
                    tap,
                );
                match number {
                    1 => mix(sums, reads, [weight(taps, first_share, 0), own]),
                    _ => add(sums, reads, own),
                }
            }
        }
    }
}

#[inline(always)]
fn move_by(runs: &mut [Run], shift: Place) {
    for run in runs {
        keep_rolled();
        run.at = [run.at[0] + shift[0], run.at[1] + shift[1]];
    }
}
