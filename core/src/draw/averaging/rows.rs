//! From sums of columns to pixels, row by row.

use core::mem::MaybeUninit;
use core::ops::Range;

use super::columns::Columns;
use crate::draw::painter::{Job, Painter};
use crate::draw::pixel::types::{FULL_ALPHA, FULL_COLOR, Pixel, Weighting};
use crate::draw::raster::boxes::{Boxes, Side};
use crate::draw::raster::reader::Room;
use crate::draw::raster::soft_edges::{Coverage, SoftSpans};
use crate::draw::render::{Mapping, each_row};
use crate::draw::room::{Left, with_room};
use crate::real::{Real, mul_q29};
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled, unrolled};

/// How many columns are summed at a time.
const COLUMNS: u32 = 24;
/// Soft spans are found for at most so many pixels each way.
const TILE: usize = 256;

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
        boxes,
        total: 0,
        scales: [0; 3],
        lift: 0,
        sums: MaybeUninit::uninit(),
    };
    let painter = &mut Painter::new(job, room, 1);
    let (spans, coverage) = (&mut SoftSpans::new(), &mut { Coverage::WHOLE });
    for y in area.rows().step_by(TILE) {
        for x in area.columns().step_by(TILE) {
            let tile = Rect::new(x, y, TILE as u32, TILE as u32).intersection(area);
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
}

struct Averager<'a> {
    columns: Columns<'a>,
    boxes: &'a Boxes,
    /// The weight of the last box. Its sums, once they are moved up `lift` bits, are multiplied by
    /// `scales`: for red and blue, for green and for alpha.
    total: u32,
    scales: [i32; 3],
    lift: u32,
    /// A loop that sums pairs may write one more.
    sums: MaybeUninit<[Pixel; COLUMNS as usize + 1]>,
}

impl Averager<'_> {
    /// Only a box on the sprite's edge has another weight than its neighbours.
    #[inline(never)]
    fn set_total(&mut self, total: u32) {
        let (white, shift) = (self.columns.white, self.columns.shift);
        let weight = Real::from_int(total as i32).scaled(-(shift as i32));
        // A full sum is lifted to just under 2^30, and the scales are a quarter of the true ones, so
        // that both suit the multiply.
        let lift = 29 - (weight * Real::from_int(white[1] as i32)).log2_floor();
        let scale = |full: u32, texel: u32| {
            (Real::from_int(full as i32) * (weight * Real::from_int(texel as i32)).recip())
                .saturating_bits(27 - lift)
        };
        (self.total, self.lift) = (total, lift as u32);
        self.scales = [
            scale(FULL_COLOR, white[0]),
            scale(FULL_COLOR, white[1]),
            scale(FULL_ALPHA, 255 << 8),
        ];
    }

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
        let axis = &self.boxes.axes[0];
        // Pixels are made in the order of their texels.
        let (first, last, way) = match axis.step() < 0 {
            true => (pixels.end - 1, pixels.start, -1),
            false => (pixels.start, pixels.end - 1, 1),
        };
        let (mut start, step) = (axis.start(first), axis.step().wrapping_abs());
        let wanted = axis.side(axis.start(last));
        let (mut out, sums) = (
            out.wrapping_add((first - pixels.start) as usize),
            self.sums.as_mut_ptr().cast::<Pixel>(),
        );
        let mut held = 0..0;
        for _ in pixels {
            let side = &axis.side(start);
            let (mut pixel, mut done) = ([0; 4], 0);
            loop {
                let (next, rest) = (side.first + done, side.more - done);
                if next < held.start || next + rest >= held.end {
                    let count =
                        ((wanted.first + wanted.more).max(next + rest) + 1 - next).min(COLUMNS);
                    held = next..next + count;
                    // SAFETY: sides lie in the level, and the room holds one more than that.
                    unsafe { (self.columns.sum)(&self.columns, down, next, count, sums) };
                }
                let mut column = sums.wrapping_add((next - held.start) as usize);
                let mut add = |column: *mut Pixel, weight: u32| {
                    unrolled!(channel in [0, 1, 2, 3], {
                        if channel < CHANNELS {
                            // SAFETY: the column is one of those that are held.
                            pixel[channel] += unsafe { (*column)[channel] } * weight;
                        }
                    });
                };
                let more = rest.min(COLUMNS - 1);
                add(column, side.weight(done));
                if more > 0 {
                    let last = column.wrapping_add(more as usize);
                    loop {
                        keep_rolled();
                        column = column.wrapping_add(1);
                        if column == last {
                            break;
                        }
                        add(column, side.weights[1]);
                    }
                    add(last, side.weights[if more == rest { 2 } else { 1 }]);
                }
                if more == rest {
                    break;
                }
                done += COLUMNS;
            }
            if side.total * down.total != self.total {
                self.set_total(side.total * down.total);
            }
            let mean = |channel: usize, scale: usize| {
                (mul_q29((pixel[channel] << self.lift) as i32, self.scales[scale]) as u32) << 2
            };
            let [red, green, blue] = each!(channel in [0, 1, 2] => mean(channel, channel % 2));
            // Rounding must not let the target show through texels that are all opaque.
            let alpha = if CHANNELS == 4 {
                mean(3, 2)
            } else {
                FULL_ALPHA
            };
            let alpha = if alpha > FULL_ALPHA - (1 << 18) {
                FULL_ALPHA
            } else {
                alpha
            };
            // SAFETY: the caller's promise.
            unsafe { out.write([red, green, blue, alpha]) };
            (start, out) = (start.wrapping_add(step), out.wrapping_offset(way));
        }
    }
}
