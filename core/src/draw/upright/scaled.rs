//! Scales an area that is not turned. Every row then reads the same columns, so they are clamped
//! once.

use core::mem::{MaybeUninit, swap};
use core::slice;

use super::area::Area;
use super::view::View;
use crate::draw::pixel::filter::fractions;
use crate::draw::pixel::passes::{ALL_READS, mix};
use crate::draw::pixel::types::{Pixel, Run, TEXEL};
use crate::draw::raster::wrap::Course;
use crate::draw::separable::table::Formula;
use crate::draw::separable::types::{Column, Pass};
use crate::rolled::{each, keep_rolled};

/// Words of room on the stack: what the rest of the draw leaves of a microcontroller's 2 kB.
const ROOM: usize = 280;

/// Whether enough rows of pixels share rows of texels to repay filtering one axis at a time.
#[inline(always)]
pub(super) fn is_worth_separating(area: &Area<'_>, level: &View<'_>) -> bool {
    level.lattice.down[1].abs() < TEXEL * 7 / 4 && area.pixels.width >= 8 && area.pixels.height >= 3
}

/// Paints an area of at least two columns by a formula's loops, for these byte orders.
///
/// # Safety
/// The draw is plain and bilinear, from opaque RGB565 into RGB565, and the formula is its own. The
/// level [only scales](View::only_scales).
#[inline(never)]
pub(super) unsafe fn separably(
    area: &Area<'_>,
    level: &View<'_>,
    formula: &Formula,
    is_big_endian: [bool; 2],
) {
    let (across, down) = (
        formula.across[usize::from(is_big_endian[0])],
        formula.down[usize::from(is_big_endian[1])],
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
        // An odd column is paired with the one before it, which gets the same bytes again.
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
                down(&pass, upper, lower, out);
            }
            (held, out) = (row, out.wrapping_add(area.stride));
        }
        done = x + count as u32;
    }
}

/// Some columns of a row: those that are clamped before a level, those within it and those after.
struct Runs {
    runs: [Run; 3],
    count: usize,
}

impl Runs {
    #[inline(never)]
    fn cut(&mut self, level: &View<'_>, mut x: u32, end: u32) {
        self.count = 0;
        for run in &mut self.runs {
            keep_rolled();
            if x == end {
                return;
            }
            let mut course = Course {
                at: level.lattice.at[0] + level.lattice.across[0] * x as i32,
                step: level.lattice.across[0],
                is_reflected: false,
            };
            run.count = end - x;
            level.axes[0].cut(&mut course, &mut run.count);
            (run.at[0], run.step[0]) = (
                course.at + (i32::from(level.axes[0].window.first) << 16),
                course.step,
            );
            (x, self.count) = (x + run.count, self.count + 1);
        }
    }
}

/// Paints an area through its sampler and its blender, from one level or from two.
///
/// # Safety
/// The levels are those of the area's taps, which are one to a level, and
/// [only scale](View::only_scales).
#[inline(never)]
pub(super) unsafe fn by_sampler(area: &Area<'_>, first: &View<'_>, next: Option<&View<'_>>) {
    const PIXELS: usize = (ROOM - 32) / 8 * 2;
    let taps = &area.affine.taps;
    let sample = area.sampling.sinks[taps.filter as usize].run;
    let mut room = MaybeUninit::<[Pixel; PIXELS]>::uninit();
    let pixels = room.as_mut_ptr().cast::<Pixel>();
    let (spare, share) = (
        pixels.wrapping_add(PIXELS / 2),
        taps.next_share * (ALL_READS / 256),
    );
    let mut runs = each!(_slot in [0, 1] => Runs {
        runs: [Run { at: [0; 2], step: [0; 2], count: 0 }; 3],
        count: 0,
    });
    let mut x = 0;
    while x < area.pixels.width {
        let count = (area.pixels.width - x).min(PIXELS as u32 >> u32::from(next.is_some()));
        runs[0].cut(first, x, x + count);
        if let Some(next) = next {
            runs[1].cut(next, x, x + count);
        }
        for y in 0..area.pixels.height {
            // SAFETY: the caller's promises. The runs have been clamped and fit their part of the
            // room, and they fill it before it is read.
            unsafe {
                let read = |level: &View<'_>, Runs { runs, count }: &mut Runs, out: *mut Pixel| {
                    let place = level.place(1, y);
                    [runs[0].at[1], runs[1].at[1], runs[2].at[1]] = [place; 3];
                    sample(
                        &level.texels,
                        runs.as_ptr(),
                        runs.as_ptr().add(*count),
                        out.cast(),
                    );
                };
                read(first, &mut runs[0], pixels);
                let pixels = slice::from_raw_parts_mut(pixels, count as usize);
                if let Some(next) = next {
                    read(next, &mut runs[1], spare);
                    mix(
                        pixels,
                        slice::from_raw_parts(spare, count as usize),
                        [ALL_READS - share, share],
                    );
                }
                area.lay(pixels, x, y);
            }
        }
        x += count;
    }
}
