//! Levels that are made on the fly, for a region of an atlas that does not lie on whole texels of
//! the stored ones. Each made texel is the mean of an area of a finer level, so a read is a weighted
//! sum of that level's texels.
#![allow(unsafe_code)]

use core::ops::Range;
use core::slice;

use super::sampling::Sink;
use super::source::Source;
use super::wrap::Axis;
use crate::draw::pixel::passes::{ALL_READS, add};
use crate::draw::pixel::types::{Pixel, Place, Run, TEXEL};
use crate::format::level_size;
use crate::real::{Real, mul_q29};
use crate::rolled::{each, keep_rolled, opaque, unrolled};
use crate::sampler::Filter;

/// A made level comes from a stored one at most so many before it.
pub(crate) const MOST_HALVINGS: u32 = 2;

/// The stored level that a region's `level` comes from, if it lies on whole texels up to
/// `last_aligned`.
pub(crate) fn stored_level(level: u32, last_aligned: u32) -> u32 {
    level
        .min(last_aligned)
        .max(level.saturating_sub(MOST_HALVINGS))
}

/// One axis of a made level, in *cells*: stored texels, or pairs of them if no made texel splits one.
struct Scale {
    /// log2 of the texels in a cell.
    cell_log: u32,
    size: i32,
    /// Made texels to a stored one, in 2^-29, and cells to a made texel, in 2^-16.
    ratio: i32,
    cells_per_texel: i32,
}

/// The cells that one read takes along an axis.
struct Kernel {
    cells: Range<i32>,
    /// Where the first cell starts, in 2^-16 of a made texel from the first that is read.
    start: i32,
    /// The next made texel's share, out of [`ALL_READS`].
    fraction: u32,
}

impl Scale {
    #[inline(never)]
    fn set(&mut self, axis: &Axis, halvings: u32) {
        let (count, size) = (
            i32::from(axis.window.count),
            level_size(axis.window.count.into(), halvings) as i32,
        );
        // A bilinear read half way between two texels is their mean.
        let cell_log = u32::from(axis.reach.margin == 1 && count == size << halvings);
        let ratio = Real::from_int(size) * Real::from_int(count).recip();
        let (ratio, inverse) = match count == size << halvings {
            true => (1 << (29 - halvings), TEXEL << halvings),
            false => (ratio.saturating_bits(29), ratio.recip().saturating_bits(16)),
        };
        *self = Self {
            cell_log,
            size,
            ratio,
            cells_per_texel: inverse >> cell_log,
        };
    }

    #[inline(never)]
    fn kernel(&self, axis: &Axis, place: i32, filter: Filter) -> Kernel {
        let stored = (place - i32::from(axis.reach.offset))
            .max(0)
            .min(i32::from(axis.window.count) << 16);
        let (mut made, last) = (mul_q29(stored - 1, self.ratio), (self.size - 1) << 16);
        made = if filter == Filter::Linear {
            made - TEXEL / 2
        } else {
            (made + (1 << 7)) & -TEXEL
        }
        .max(0)
        .min(last);
        let (texel, fraction) = (made >> 16, (made & 0xffff) as u32 >> 2);
        let cell_at = |texel: i32| (texel * self.cells_per_texel) >> 16;
        let cells = cell_at(texel)
            ..(cell_at(texel + 1 + i32::from(fraction != 0)) + 1)
                .min(i32::from(axis.window.count) >> self.cell_log);
        let is_exact = self.cells_per_texel & 0xffff == 0;
        Kernel {
            start: mul_q29(cells.start << self.cell_log << 16, self.ratio) - (texel << 16),
            cells: if is_exact {
                cells.start..cells.start + (self.cells_per_texel >> 16 << u32::from(fraction != 0))
            } else {
                cells
            },
            fraction,
        }
    }

    /// The weight of one of a kernel's cells. They sum to exactly [`ALL_READS`].
    #[inline(never)]
    fn weight(&self, kernel: &Kernel, cell: i32) -> u32 {
        let before = |cell: i32| {
            if cell == kernel.cells.start {
                return 0;
            } else if cell == kernel.cells.end {
                return ALL_READS;
            }
            let at =
                kernel.start + (cell - kernel.cells.start) * (self.ratio >> (13 - self.cell_log));
            let share = |at: i32| at.clamp(0, TEXEL) as u32;
            (share(at) * (ALL_READS - kernel.fraction) + share(at - TEXEL) * kernel.fraction) >> 16
        };
        before(cell + 1) - before(cell)
    }

    /// The place that reads a cell.
    #[inline(always)]
    fn place(&self, cell: i32) -> i32 {
        (cell << self.cell_log << 16) + ((self.cell_log as i32) << 15)
    }
}

/// How many cells are read at once.
const CELLS: usize = 2;

/// The sum for one place, a few cells at a time. Its steps keep their own frames off the reads'.
struct Sum {
    scales: [Scale; 2],
    kernels: [Kernel; 2],
    /// The next cell.
    cell: [i32; 2],
    /// What is read next, and into where.
    run: Run,
    cells: [Pixel; CELLS],
    row: Pixel,
}

impl Sum {
    #[inline(never)]
    fn start(&mut self, source: &Source<'_>, place: Place) {
        unrolled!(axis in [0, 1], {
            self.kernels[axis] = self.scales[axis].kernel(&source.axes[axis], place[axis], source.filter);
            self.cell[axis] = self.kernels[axis].cells.start;
        });
        self.aim();
    }

    #[inline(never)]
    fn aim(&mut self) {
        self.run = Run {
            at: each!(axis in [0, 1] => self.scales[axis].place(self.cell[axis])),
            step: [TEXEL << self.scales[0].cell_log, 0],
            count: (self.kernels[0].cells.end - self.cell[0]).min(CELLS as i32) as u32,
        };
    }

    /// Adds the cells that have been read to `sum`, and says whether there are more.
    #[inline(never)]
    fn take_cells(&mut self, sum: &mut Pixel) -> bool {
        let ([across, down], row) = (&self.kernels, slice::from_mut(&mut self.row));
        for cell in self.cells.iter().take(self.run.count as usize) {
            keep_rolled();
            add(
                row,
                slice::from_ref(cell),
                self.scales[0].weight(across, self.cell[0]),
            );
            self.cell[0] += 1;
        }
        if self.cell[0] == across.cells.end {
            add(
                slice::from_mut(sum),
                row,
                self.scales[1].weight(down, self.cell[1]),
            );
            (self.row, self.cell) = (clear(), [across.cells.start, self.cell[1] + 1]);
        }
        self.aim();
        self.cell[1] < self.kernels[1].cells.end
    }
}

/// The zero is hidden so that no `memset` is called.
#[inline(always)]
fn clear() -> Pixel {
    [core::hint::black_box(0); 4]
}

/// Reads runs of places on a source's stored level as places on the level that is made from it.
///
/// # Safety
/// As for [`Source::read`], with a sampler as the sink.
pub(super) unsafe fn read(source: &mut Source<'_>, sink: &Sink, runs: &[Run], mut out: *mut Pixel) {
    const UNSET: Kernel = Kernel {
        cells: 0..1,
        start: 1,
        fraction: 0,
    };
    let Some(&run) = runs.first() else { return };
    let sum = &mut Sum {
        scales: [const {
            Scale {
                cell_log: 0,
                size: 1,
                ratio: 1,
                cells_per_texel: 1,
            }
        }; 2],
        kernels: [UNSET, UNSET],
        cell: [0; 2],
        run,
        cells: [clear(); CELLS],
        row: clear(),
    };
    unrolled!(axis in [0, 1], { sum.scales[axis].set(&source.axes[axis], source.halvings.into()) });
    for run in runs {
        for pixel in 0..run.count {
            keep_rolled();
            let (sum, source) = (opaque(&mut *sum), opaque(&mut *source));
            sum.start(source, run.after(pixel as i32));
            // SAFETY: the caller's promises, and there is room for the run's cells.
            unsafe {
                out.write(clear());
                loop {
                    source.read(sink, &sum.run, sum.cells.as_mut_ptr().cast());
                    if !sum.take_cells(&mut *out) {
                        break;
                    }
                }
                out = out.add(1);
            }
        }
    }
}
