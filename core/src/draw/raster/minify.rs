//! Pixels that take several reads: two levels, several taps, or both.
#![allow(unsafe_code)]

use core::slice;

use super::made_levels;
use super::reader::{Reader, read_walk};
use super::sampling::Sink;
use super::taps::Taps;
use super::walk::{Chords, Walk};
use crate::color::table;
use crate::draw::pixel::passes::{add, mix};
use crate::draw::pixel::types::{Pixel, Place};
use crate::rolled::keep_rolled;

/// [`read`], by pointer so that a pipeline without mip levels leaves it out.
pub(crate) type ReadTaps = unsafe fn(&mut Reader<'_>, &Taps, &mut [&mut dyn Walk; 2], u32);

/// A tap's weight on a level that has `share` out of 256. The weights of all reads sum to exactly
/// [`ALL_READS`](crate::draw::pixel::passes::ALL_READS), so a flat image stays flat.
#[inline(always)]
pub(crate) fn weight(taps: &Taps, share: u32, tap: u32) -> u32 {
    /// 2^16 / taps, rounded up.
    static PER_TAP: [u32; 16] = table!(|index| (1_u32 << 16).div_ceil(index as u32 + 1));
    let per_tap = share * PER_TAP[(taps.count as usize - 1) % PER_TAP.len()];
    (((tap + 1) * per_tap) >> 10).min(share << 6) - ((tap * per_tap) >> 10)
}

/// Leaves the mean of each pixel's reads in the first half of the reader's room.
///
/// # Safety
/// `count` is at most half the reader's capacity. Its sources are the taps' levels, with a walk for
/// each that keeps to the contract of [`Source::read`](super::source::Source::read).
pub(crate) unsafe fn read(
    reader: &mut Reader<'_>,
    taps: &Taps,
    walks: &mut [&mut dyn Walk; 2],
    count: u32,
) {
    let (sums, spare) = (
        reader.pixels,
        reader.pixels.wrapping_add(reader.capacity as usize / 2),
    );
    let shares = [256 - taps.next_share, taps.next_share];
    let first_weight = weight(taps, shares[0], 0);
    for (slot, (source, walk)) in reader.sources.iter_mut().zip(walks).enumerate() {
        keep_rolled();
        if shares[slot] == 0 {
            return;
        }
        let sampling = source.sampling;
        let (sink, mut step, mut done) = (&sampling.sinks[source.filter as usize], [0; 2], 0);
        if taps.count > 1 {
            step = taps.tap_step(&source.axes, sampling.texture.base());
        }
        while done < count {
            let mut chords = Chords::new();
            let (sums, pixels) = (
                sums.wrapping_add(done as usize),
                walk.chords(count - done, &mut chords),
            );
            let back = |axis: usize| -((step[axis] * (taps.count as i32 - 1)) >> 1);
            let mut shift = [back(0), back(1)];
            for tap in 0..taps.count {
                if taps.count > 1 {
                    move_by(&mut chords, core::mem::replace(&mut shift, step));
                }
                let number = slot as u32 * taps.count + tap;
                let out = if number == 0 { sums } else { spare };
                // SAFETY: the caller's promises. Both halves of the room have these pixels, which
                // are written before they are mixed.
                unsafe {
                    if source.halvings == 0 {
                        source.read_all(sink, &chords, out.cast());
                    } else {
                        made_levels::read(source, sink, &chords, out);
                    }
                    if number > 0 {
                        let sums = slice::from_raw_parts_mut(sums, pixels as usize);
                        let (reads, weight) = (
                            slice::from_raw_parts(spare, pixels as usize),
                            weight(taps, shares[slot], tap),
                        );
                        match number {
                            1 => mix(sums, reads, [first_weight, weight]),
                            _ => add(sums, reads, weight),
                        }
                    }
                }
            }
            done += pixels;
        }
    }
}

#[inline(always)]
fn move_by(chords: &mut Chords, shift: Place) {
    for chord in chords {
        keep_rolled();
        chord.at = [chord.at[0] + shift[0], chord.at[1] + shift[1]];
    }
}

/// Reads one tap on each of two levels, and has a fused loop mix and write them.
///
/// # Safety
/// As for [`read`], but with the reader's whole capacity. `fused` is a loop that mixes, and `out`
/// has room for its pixels.
#[inline(always)]
pub(crate) unsafe fn read_fused(
    reader: &mut Reader<'_>,
    taps: &Taps,
    walks: &mut [&mut dyn Walk; 2],
    count: u32,
    fused: &Sink,
    out: *mut u8,
) {
    let [first, next] = &mut reader.sources;
    let earlier: *const Pixel = reader.pixels.wrapping_byte_sub(out.addr().wrapping_mul(8));
    (next.texels.earlier, next.texels.share) = (earlier, taps.next_share);
    // SAFETY: the caller's promises.
    unsafe {
        read_walk(
            first,
            &first.sampling.sinks[taps.filter as usize],
            walks[0],
            count,
            reader.pixels.cast(),
        );
        read_walk(next, fused, walks[1], count, out);
    }
}
