//! Scales an area that is not turned. Every row then reads the same columns, so they are clamped
//! once.

use core::mem::{MaybeUninit, swap};
use core::slice;

use super::area::Area;
#[cfg(all(arm_dsp, not(arm_helium)))]
use super::by_columns;
use super::runs::Runs;
use super::view::View;
use crate::draw::pixel::filter::fractions;
use crate::draw::pixel::passes::{ALL_READS, mix};
use crate::draw::pixel::types::{Pixel, TEXEL};
use crate::draw::sample::layout::{load_halfword, store_halfword};
use crate::draw::separable::table::Formula;
use crate::draw::separable::types::{Column, Pass};
use crate::rolled::{each, keep_rolled};

/// Words of room on the stack: what the rest of the draw leaves of a microcontroller's 2 kB.
const ROOM: usize = 260;

/// Whether enough rows of pixels share rows of texels to repay filtering one axis at a time.
#[inline(always)]
pub(super) fn is_worth_separating(area: &Area<'_>, level: &View) -> bool {
    level.lattice.down[1].abs() < TEXEL * 7 / 4 && area.pixels.width >= 8 && area.pixels.height >= 3
}

/// Paints an area of at least two columns by a formula's loops, for these byte orders.
///
/// # Safety
/// The draw is bilinear, from opaque RGB565 into undithered RGB565, and the formula is its own. The
/// level [only scales](View::only_scales).
#[inline(never)]
pub(super) unsafe fn separably(
    area: &Area<'_>,
    level: &View,
    formula: &Formula,
    is_big_endian: [bool; 2],
) {
    let downs = match area.laying.is_plain {
        true => &formula.down,
        false => &formula.down_over,
    };
    let (across, down) = (
        formula.across[usize::from(is_big_endian[0])],
        downs[usize::from(is_big_endian[1])],
    );
    let (bits, stride) = (formula.fraction_bits, level.texels.stride);
    // A pair of columns takes four words, and its sums on two rows.
    let most_pairs = if formula.pair_words == 3 {
        ROOM / 10
    } else {
        ROOM / 16
    };
    let mut room = MaybeUninit::<[u32; ROOM]>::uninit();
    let columns = room.as_mut_ptr().cast::<Column>();
    let mut upper = columns.wrapping_add(2 * most_pairs).cast::<u32>();
    let mut lower = upper.wrapping_add(most_pairs * formula.pair_words);
    let mut done = 0;
    while done < area.pixels.width {
        // An odd column is paired with the one before it, which must not be blended twice.
        let x = done.min(area.pixels.width - 2);
        let count = ((area.pixels.width - x) as usize / 2).min(most_pairs) * 2;
        for index in 0..count {
            keep_rolled();
            let place = level.place(0, x + index as u32);
            let [right, _] = fractions([place, 0], bits);
            let column = Column {
                offset: (place as u32 >> 16) * 2,
                weights: right * 0xffff + (1 << bits),
            };
            // SAFETY: the room has so many columns.
            unsafe { columns.add(index).write(column) };
        }
        let mut pass = Pass {
            weights: [0; 2],
            columns: count,
            srgb: level.texels.srgb,
            laying: &area.laying,
        };
        let (mut held, mut out) = (-2, area.pixel(x, 0));
        for y in 0..area.pixels.height {
            let place = level.place(1, y);
            let (row, [_, below]) = (place >> 16, fractions([0, place], bits));
            let texels = level.texels.texels.wrapping_add(row as usize * stride);
            pass.weights = [(1 << bits) - below, below];
            // SAFETY: the caller's promises. A clamped place has a row below it and a column beside it.
            unsafe {
                if row != held {
                    swap(&mut upper, &mut lower);
                    if row != held + 1 {
                        across(&pass, texels, columns, upper);
                    }
                    if row != held - 1 {
                        across(&pass, texels.add(stride), columns, lower);
                    }
                }
                if x == done {
                    down(&pass, upper, lower, out);
                } else {
                    let painted = load_halfword(out);
                    down(&pass, upper, lower, out);
                    store_halfword(out, painted);
                }
            }
            (held, out) = (row, out.wrapping_add(area.stride));
        }
        done = x + count as u32;
    }
}

/// Paints an area through its sampler and its blender, unless it has a second level that does not
/// [only scale](View::only_scales). It says whether it did.
///
/// # Safety
/// The view is of the area's first level, which only scales. Each level has one tap.
#[inline(never)]
pub(super) unsafe fn by_sampler(area: &Area<'_>, first: &View) -> bool {
    let mut later = MaybeUninit::uninit();
    let next = (!area.affine.taps.is_single()).then(|| &*later.write(View::new(area, 1)));
    let suits = next.is_none_or(|next| next.only_scales(area));
    if suits {
        // SAFETY: the caller's promises, and both levels only scale.
        unsafe {
            #[cfg(all(arm_dsp, not(arm_helium)))]
            if let Some(loops) = by_columns::loops(area, first) {
                by_columns::paint(area, first, next, loops);
                return true;
            }
            sample_rows(area, first, next);
        }
    }
    suits
}

/// It has a frame of its own, so that finding a level does not lie under its room.
#[inline(never)]
unsafe fn sample_rows(area: &Area<'_>, first: &View, next: Option<&View>) {
    // Thumb-1 and Xtensa have larger frames.
    const PIXELS: u32 = if cfg!(any(thumb1, target_arch = "xtensa")) {
        43
    } else {
        50
    };
    let (taps, sampling) = (&area.affine.taps, area.sampling);
    let sample = sampling.sinks[taps.filter as usize].run;
    let (most, share) = (
        PIXELS >> u32::from(next.is_some()),
        taps.next_share * (ALL_READS / 256),
    );
    let mut room = MaybeUninit::<[Pixel; PIXELS as usize]>::uninit();
    let pixels = room.as_mut_ptr().cast::<Pixel>();
    let (spare, shares) = (
        pixels.wrapping_add(most as usize),
        [ALL_READS - share, share],
    );
    let mut runs = each!(_slot in [0, 1] => Runs::new());
    let mut x = 0;
    while x < area.pixels.width {
        let count = (area.pixels.width - x).min(most);
        runs[0].cut(first, x, x + count);
        if let Some(next) = next {
            runs[1].cut(next, x, x + count);
        }
        for y in 0..area.pixels.height {
            // SAFETY: the caller's promises. The runs have been clamped and fit their part of the
            // room, and they fill it before it is read.
            unsafe {
                let mut read = |level: &View, slot: usize| {
                    let runs = runs[slot].on_row(level.place(1, y));
                    let (runs, out) = (runs.as_ptr_range(), [pixels, spare][slot]);
                    sample(&level.texels, runs.start, runs.end, out.cast());
                    if slot == 1 {
                        let sums = slice::from_raw_parts_mut(pixels, count as usize);
                        mix(sums, slice::from_raw_parts(spare, count as usize), shares);
                    }
                };
                read(first, 0);
                if let Some(next) = next {
                    read(next, 1);
                }
                area.lay(slice::from_raw_parts_mut(pixels, count as usize), x, y);
            }
        }
        x += count;
    }
}
