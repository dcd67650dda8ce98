//! Scales an area by the [columnwise](crate::draw::separable::columnwise) loops, a band at a time.

use core::mem::MaybeUninit;
use core::slice;

use super::area::Area;
use super::runs::Runs;
use super::view::View;
use crate::draw::pixel::filter::{FINE_BITS, fractions};
use crate::draw::pixel::passes::ALL_READS;
use crate::draw::pixel::types::{Pixel, TEXEL};
use crate::draw::separable::columnwise::{Across, AcrossLoop, Columnwise, Down, DownLoop};
use crate::rolled::keep_rolled;
use crate::sampler::Filter;

/// Room for pixels and columns: what the rest of the draw leaves of 2 kB.
const ROOM: u32 = 47;
/// A band takes so many more columns than the whole texels that it crosses.
const SPARE_COLUMNS: u32 = 4;

/// The format's loops, if they suit the draw and repay it.
#[inline(always)]
pub(super) fn loops(area: &Area<'_>, first: &View) -> Option<&'static Columnwise> {
    let (taps, sampling) = (&area.affine.taps, area.sampling);
    // Mixing as it goes is worth a longer step.
    let longest = if taps.is_single() {
        TEXEL * 5 / 4
    } else {
        2 * TEXEL
    };
    let suits = sampling.srgb.is_none()
        && taps.filter == Filter::Linear
        && first.lattice.across[0].abs() < longest;
    sampling.samplers.columnwise.filter(|_| suits)
}

/// What every row of a band does on one level.
struct Band<'b> {
    level: &'b View,
    down: Down,
    /// Its first column of texels on the level's first row, and the end of their filtered ones.
    texels: *const u8,
    end: *mut Pixel,
    /// Where the column at place 0 is, or would be.
    origin: *const Pixel,
    across: heapless::Vec<Across, 3>,
    filter: AcrossLoop,
}

impl<'b> Band<'b> {
    /// It must be [started](Self::start).
    #[inline(always)]
    fn new(level: &'b View, filter: AcrossLoop) -> Self {
        Self {
            level,
            down: Down {
                weights: 0,
                stride: level.texels.stride,
                weighting: level.texels.weighting,
            },
            texels: level.texels.texels,
            end: core::ptr::null_mut(),
            origin: core::ptr::null(),
            across: heapless::Vec::new(),
            filter,
        }
    }

    /// Goes to some columns of the area, for an output whose pixels take so many bytes.
    #[inline(never)]
    fn start(&mut self, [x, end]: [u32; 2], columns: *mut Pixel, pixel_bytes: usize) {
        let (mut runs, mut left, mut right) = (Runs::new(), i32::MAX, 0);
        runs.cut(self.level, x, end);
        self.across.clear();
        for run in runs.on_row(0) {
            keep_rolled();
            let ends = [run.at[0] >> 16, run.after(run.count as i32 - 1)[0] >> 16];
            (left, right) = (
                left.min(ends[0]).min(ends[1]),
                right.max(ends[0]).max(ends[1]),
            );
            _ = self.across.push(Across {
                place: run.at[0] + 1,
                step: run.step[0],
                bytes: run.count as usize * pixel_bytes,
            });
        }
        self.texels = self.level.texels.texels.wrapping_add(4 * left as usize);
        self.origin = columns.wrapping_sub(left as usize);
        self.end = columns.wrapping_add((right - left + 2) as usize);
    }

    /// # Safety
    /// It was started with these `columns`, which have room. So has the output.
    #[inline(always)]
    unsafe fn filter_row(
        &mut self,
        y: u32,
        down: DownLoop,
        columns: *mut Pixel,
        mut out: *mut u8,
        weights: &[u32; 2],
    ) {
        let place = self.level.place(1, y);
        self.down.weights = fractions([0, place], FINE_BITS)[1] * 0xffff + (1 << FINE_BITS);
        // SAFETY: the caller's promises. A clamped place has a row below it and a column beside it.
        unsafe {
            down(
                &self.down,
                self.texels.add((place >> 16) as usize * self.down.stride),
                columns,
                self.end,
            );
            for across in &self.across {
                keep_rolled();
                (self.filter)(across, out, self.origin, weights);
                out = out.add(across.bytes);
            }
        }
    }
}

/// # Safety
/// The views are the area's levels, and only scale. The loops are those that [`loops`] gave.
#[inline(never)]
pub(super) unsafe fn paint(area: &Area<'_>, first: &View, next: Option<&View>, loops: &Columnwise) {
    let (laying, share) = (
        &area.laying,
        area.affine.taps.next_share * (ALL_READS / 256),
    );
    let blends = next.is_none() && laying.is_565() && !laying.dithers && laying.factors.is_none();
    let [red, green, blue, alpha] = laying.ink.gains;
    let (filter, pixel_bytes, weights) = match blends {
        true => (
            loops.over_565[usize::from(laying.ink.is_big_endian)],
            2,
            [red | green << 16, blue.wrapping_sub(alpha << 16)],
        ),
        false => (loops.across, size_of::<Pixel>(), [ALL_READS - share, share]),
    };
    // Pixels share the room with their columns, unless they go straight to the target. A second
    // level is never the larger.
    let each_takes = first.lattice.across[0].unsigned_abs() + if blends { 1 } else { TEXEL as u32 };
    let most = ((ROOM - SPARE_COLUMNS) << 16)
        .checked_div(each_takes)
        .unwrap_or(1);
    let mut room = MaybeUninit::<[Pixel; ROOM as usize]>::uninit();
    let pixels = room.as_mut_ptr().cast::<Pixel>();
    let columns = pixels.wrapping_add(if blends { 0 } else { most as usize });
    let mut bands = [
        Band::new(first, filter),
        Band::new(next.unwrap_or(first), loops.mixing),
    ];
    let bands = &mut bands[..1 + usize::from(next.is_some())];
    let mut x = 0;
    while x < area.pixels.width {
        let count = (area.pixels.width - x).min(most);
        for band in &mut *bands {
            keep_rolled();
            band.start([x, x + count], columns, pixel_bytes);
        }
        for y in 0..area.pixels.height {
            let out = if blends {
                area.pixel(x, y)
            } else {
                pixels.cast()
            };
            // SAFETY: the caller's promises. The band fits the room, and the first level fills the
            // pixels before they are read.
            unsafe {
                for band in &mut *bands {
                    keep_rolled();
                    band.filter_row(y, loops.down, columns, out, &weights);
                }
                if !blends {
                    area.lay(slice::from_raw_parts_mut(pixels, count as usize), x, y);
                }
            }
        }
        x += count;
    }
}
