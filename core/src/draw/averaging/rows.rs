//! From sums of columns to pixels, row by row.

use core::mem::MaybeUninit;
use core::ops::Range;

use super::columns::Columns;
#[cfg(arm_dsp)]
use super::dsp;
use crate::draw::painter::{Job, Painter};
use crate::draw::pixel::types::{FULL_ALPHA, FULL_COLOR, Pixel, Weighting};
use crate::draw::raster::boxes::{BoxAxis, Boxes, Side};
use crate::draw::raster::reader::Room;
use crate::draw::raster::soft_edges::{Coverage, SoftSpans, next_tile};
use crate::draw::render::{Mapping, each_row};
use crate::draw::room::{Left, with_room};
use crate::real::leading_zeros;
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled, unrolled};

/// How many columns are summed at a time. Thumb-1 and Xtensa have larger frames, which leave less of 2 kB.
const COLUMNS: u32 = if cfg!(any(thumb1, target_arch = "xtensa")) {
    20
} else {
    30
};

pub(crate) fn render(mapping: &Mapping, job: &mut Job<'_>) {
    if let Mapping::Boxes(boxes) = mapping {
        with_room(Left::Least, job, |job, room| in_tiles(boxes, job, room));
    }
}

#[inline(always)]
fn in_tiles(boxes: &Boxes, job: &mut Job<'_>, room: &mut Room) {
    let (outline, area) = (job.outline, job.area);
    let averager = &mut Averager {
        columns: Columns::new(job.plan, boxes),
        axis: &boxes.axes[0],
        inner: Divisor {
            drop: 0,
            scales: [1; 3],
        },
        down: 0,
        sums: MaybeUninit::uninit(),
    };
    let painter = &mut Painter::new(job, room, 1);
    let (spans, coverage) = (&mut SoftSpans::new(), &mut { Coverage::WHOLE });
    let mut tile = Rect::EMPTY;
    while next_tile(&mut tile, &area) {
        spans.start(outline, &tile, coverage);
        painter.coverage = coverage;
        each_row(painter, spans, &tile, |painter, columns| {
            let down = &boxes.axes[1].side(boxes.axes[1].start(painter.y));
            let mut x = columns.start;
            while x < columns.end {
                let end = columns.end.min(x + painter.reader.capacity as i32);
                // SAFETY: the reader has room for so many pixels, and they lie in the area.
                unsafe {
                    match averager.columns.weighting {
                        Weighting::Opaque => {
                            averager.read::<3>(down, x..end, painter.reader.pixels)
                        }
                        _ => averager.read::<4>(down, x..end, painter.reader.pixels),
                    }
                    painter.blend(x, end);
                }
                x = end;
            }
        });
    }
}

struct Averager<'a> {
    columns: Columns<'a>,
    axis: &'a BoxAxis,
    /// For a box that lies inside the window along the row, if its other side has the weight `down`.
    inner: Divisor,
    down: u32,
    /// A loop that sums pairs may write one more.
    sums: MaybeUninit<[Pixel; COLUMNS as usize + 1]>,
}

/// Takes a pixel's sums to their means.
#[derive(Clone, Copy)]
struct Divisor {
    /// The bits that a sum drops, which leave it 16.
    drop: u32,
    /// What it is then multiplied by: for red and blue, for green and for alpha.
    scales: [u32; 3],
}

impl Divisor {
    /// For a box whose sides have these weights.
    #[inline(never)]
    fn new(columns: &Columns<'_>, across: u32, down: u32) -> Self {
        let full = |white: u32| ((white * down) >> columns.shift) * across;
        let drop = 16_u32.saturating_sub(leading_zeros(full(columns.white[1]) | 1));
        let scale = |mean: u32, white: u32| {
            mean.checked_div((full(white) + (1 << drop >> 1)) >> drop)
                .unwrap_or(0)
        };
        let [red, green] = columns.white;
        let first = scale(FULL_COLOR, red);
        Self {
            drop,
            scales: [
                first,
                if green == red {
                    first
                } else {
                    scale(FULL_COLOR, green)
                },
                if columns.weighting == Weighting::Opaque {
                    0
                } else {
                    scale(FULL_ALPHA, 255 << 8)
                },
            ],
        }
    }

    #[inline(always)]
    fn mean<const CHANNELS: usize>(&self, sums: &Pixel) -> Pixel {
        let mean = |channel: usize, scale: usize| {
            ((sums[channel] + (1 << self.drop >> 1)) >> self.drop) * self.scales[scale]
        };
        let [red, green, blue] = each!(channel in [0, 1, 2] => mean(channel, channel % 2));
        // Rounding must not let the target show through texels that are all opaque.
        let alpha = if CHANNELS == 4 {
            mean(3, 2)
        } else {
            FULL_ALPHA
        };
        [
            red,
            green,
            blue,
            if alpha > FULL_ALPHA - (1 << 18) {
                FULL_ALPHA
            } else {
                alpha
            },
        ]
    }
}

/// Pixels that are yet to be made, in the order of their texels.
struct Rest {
    /// Of the next one's box.
    start: i64,
    out: *mut Pixel,
    end: *mut Pixel,
    /// From one's place to the next one's: 1 or −1.
    way: isize,
}

/// Evaluates a body for each of the channels that are summed.
macro_rules! each_channel {
    ($channel:ident, $body:expr) => {
        unrolled!($channel in [0, 1, 2, 3], { if $channel < CHANNELS { $body } })
    };
}

impl Averager<'_> {
    /// Writes the pixels of some columns, with so many channels summed.
    ///
    /// # Safety
    /// The output has room, and `down` is one of the boxes' own sides.
    #[inline(never)]
    unsafe fn read<const CHANNELS: usize>(
        &mut self,
        down: &Side,
        pixels: Range<i32>,
        out: *mut Pixel,
    ) {
        let (axis, count) = (self.axis, (pixels.end - pixels.start) as usize);
        if down.total != self.down {
            (self.down, self.inner) = (
                down.total,
                Divisor::new(&self.columns, axis.length.min(axis.end) as u32, down.total),
            );
        }
        let ends = [axis.start(pixels.start), axis.start(pixels.end - 1)];
        let (rest, last) = &mut match axis.step() < 0 {
            true => (
                Rest {
                    start: ends[1],
                    out: out.wrapping_add(count - 1),
                    end: out.wrapping_sub(1),
                    way: -1,
                },
                axis.side(ends[0]),
            ),
            false => (
                Rest {
                    start: ends[0],
                    out,
                    end: out.wrapping_add(count),
                    way: 1,
                },
                axis.side(ends[1]),
            ),
        };
        while rest.out != rest.end {
            let side = &axis.side(rest.start);
            let end = (last.first + last.more).max(side.first + side.more) + 1;
            let is_odd = side.total != axis.length as u32
                || side.more >= COLUMNS
                || (rest.start >> 32) as u32 >= axis.end as u32;
            #[allow(unused_mut, reason = "only some cores change it")]
            let mut count = (end - side.first).min(COLUMNS);
            #[cfg(arm_dsp)]
            if let Some(sum_down) = self.columns.packed.filter(|_| down.more > 0) {
                // SAFETY: the caller's promises, and the columns are those of sides.
                if !is_odd && unsafe { self.packed_boxes(sum_down, rest, down, side, end) } {
                    continue;
                }
                count = count.min(side.more + 1);
            }
            // SAFETY: the caller's promises. Sides lie in the level, and the room holds one more
            // than that count.
            unsafe {
                let sums = self.sums.as_mut_ptr().cast::<Pixel>();
                (self.columns.sum)(&self.columns, down, side.first, count, sums);
                if is_odd {
                    rest.out.write(self.odd_box::<CHANNELS>(side, down));
                    (rest.start, rest.out) = (
                        rest.start.wrapping_add(axis.step().wrapping_abs()),
                        rest.out.wrapping_offset(rest.way),
                    );
                    if side.more >= COLUMNS {
                        continue;
                    }
                }
                unrolled!(channel in [0, 1, 2, 3], { (&raw mut (*sums.add(count as usize))[channel]).write(0) });
                self.inner_boxes::<CHANNELS>(rest, side.first - u32::from(axis.first), count);
            }
        }
    }

    /// Makes pixels as long as their boxes lie within `count` columns from one of the window's.
    ///
    /// # Safety
    /// Those have been summed, and one more is written. The rest's output is there.
    #[inline(never)]
    unsafe fn inner_boxes<const CHANNELS: usize>(&self, rest: &mut Rest, first: u32, count: u32) {
        let (axis, bits) = (self.axis, u32::from(self.axis.bits));
        let Some(latest) = (count << bits).checked_sub(axis.length as u32) else {
            return;
        };
        let (sums, before) = (
            self.sums.as_ptr().cast::<Pixel>(),
            i64::from(first << bits) << 32,
        );
        let (mut start, step, mut out) = (
            rest.start.wrapping_sub(before),
            axis.step().wrapping_abs(),
            rest.out,
        );
        while out != rest.end && (start >> 32) as u32 <= latest {
            let low = (start >> 32) as u32;
            let high = low + axis.length as u32;
            // SAFETY: the caller's promises. A box is at least a column long.
            unsafe {
                let (near, far) = (
                    sums.add((low >> bits) as usize),
                    sums.add((high >> bits) as usize),
                );
                let (mut pixel, mut column) = ([0_u32; 4], near);
                loop {
                    keep_rolled();
                    each_channel!(channel, pixel[channel] += (*column)[channel]);
                    column = column.add(1);
                    if column == far {
                        break;
                    }
                }
                // The whole columns have a part too much at one end, and a part too little at the other.
                let (less, more) = (low & ((1 << bits) - 1), high & ((1 << bits) - 1));
                each_channel!(
                    channel,
                    pixel[channel] =
                        (pixel[channel] << bits) - (*near)[channel] * less + (*far)[channel] * more
                );
                out.write(self.inner.mean::<CHANNELS>(&pixel));
            }
            (start, out) = (start.wrapping_add(step), out.wrapping_offset(rest.way));
        }
        (rest.start, rest.out) = (start.wrapping_add(before), out);
    }

    /// Sums columns up to `end` and makes their inner boxes, from the next one, whose side is `first`.
    /// It says whether the level is wide enough for that.
    ///
    /// # Safety
    /// The sides and the columns lie in the level, and `down` has two texels or more. The rest's
    /// output is there.
    #[cfg(arm_dsp)]
    #[inline(never)]
    unsafe fn packed_boxes(
        &mut self,
        sum_down: dsp::SumDown,
        rest: &mut Rest,
        down: &Side,
        first: &Side,
        end: u32,
    ) -> bool {
        const MOST: u32 =
            (COLUMNS * size_of::<Pixel>() as u32 / size_of::<[dsp::Pair; 2]>() as u32) * 4;
        let (axis, level, pairs) = (
            self.axis,
            self.columns.level,
            self.sums.as_mut_ptr().cast::<dsp::Pair>(),
        );
        let (end, bits) = (end.min(first.first + MOST), u32::from(axis.bits));
        let count = (end - first.first).next_multiple_of(4);
        // Columns that only fill the last four may lie before the boxes' or after them.
        let Some(left) = level
            .width
            .checked_sub(count)
            .map(|left| left.min(first.first))
        else {
            return false;
        };
        let (storage, shift) = (&level.storage, dsp::COLUMN_LOG - bits);
        let (length, step) = ((axis.length as u32) << shift, axis.step().wrapping_abs());
        let before = i64::from((left as i32 - i32::from(axis.first)) << bits) << 32;
        let half = (1 << self.inner.drop >> 1) << shift;
        // SAFETY: the caller's promises. The room holds the most columns and a pair more, and the
        // first box lies within them.
        unsafe {
            sum_down(&dsp::Down {
                out: pairs,
                end: pairs.add(count as usize / 2),
                span: down.more as usize * storage.stride,
                weights: down.weights,
                top: storage
                    .pixels
                    .as_ptr()
                    .add(down.first as usize * storage.stride + 2 * left as usize),
                stride: storage.stride,
            });
            let across = &dsp::Across {
                addends: [half, half + dsp::GREEN_BIAS * length, half],
                shift,
                length,
                pairs,
                alpha: FULL_ALPHA,
                drop: self.inner.drop + shift,
                scales: [self.inner.scales[0], self.inner.scales[1]],
                step: [step as u32, (step >> 32) as u32],
                way: rest.way * size_of::<Pixel>() as isize,
                end: rest.end,
                limit: ((end - left) << bits) - axis.length as u32 + 1,
            };
            let (start, out) = dsp::sum_across(across, rest.start.wrapping_sub(before), rest.out);
            (rest.start, rest.out) = (start.wrapping_add(before), out);
        }
        true
    }

    /// A pixel whose box is cut by the window's edge, or has more columns than the room.
    ///
    /// # Safety
    /// Both sides lie in the level, and the box's first columns have been summed.
    #[inline(never)]
    unsafe fn odd_box<const CHANNELS: usize>(&mut self, side: &Side, down: &Side) -> Pixel {
        let (sums, mut pixel, mut held) = (self.sums.as_mut_ptr().cast::<Pixel>(), [0; 4], 0);
        for index in 0..side.more + 1 {
            keep_rolled();
            // SAFETY: the caller's promises, and the column is one of those that are held.
            unsafe {
                if index == held + COLUMNS {
                    held = index;
                    (self.columns.sum)(
                        &self.columns,
                        down,
                        side.first + index,
                        COLUMNS.min(side.more + 1 - index),
                        sums,
                    );
                }
                each_channel!(
                    channel,
                    pixel[channel] +=
                        (*sums.add((index - held) as usize))[channel] * side.weight(index)
                );
            }
        }
        Divisor::new(&self.columns, side.total, down.total).mean::<CHANNELS>(&pixel)
    }
}
