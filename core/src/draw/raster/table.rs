//! Where the pixels of a row read, by a table of coordinates.
//!
//! Most points lie well inside the level, and become runs for a few instructions each. Every other
//! goes the general way, which gives a point inside the same place.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::Range;

use super::line::MAX_TRAVEL_LOG;
use super::sampling::Sampling;
use super::wrap::{Axis, Uv};
use crate::draw::pixel::types::{Place, Run, TEXEL};
use crate::rect::Rect;
use crate::rolled::{each, keep_rolled, kept};
use crate::sample::coordinate::Coordinate;

/// A u and a v, in 16.16 fixed point.
type Point = [i32; 2];
const POINT_BITS: u32 = 16;
const ONE: i32 = 1 << POINT_BITS;

/// Points for the pixels of an area, or for every few of them.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    /// Enough rows to reach the area's last, each long enough to reach its last column.
    pub points: &'a [Point],
    pub columns: usize,
    pub area: Rect,
    /// log2 of the pixels from a point to the next.
    pub spacing_log: u32,
    /// If the transform and the origin together do no more, whether they turn v into 1 − v.
    pub flips: Option<bool>,
}

/// Some runs that lie end to end.
pub(crate) struct Listed {
    pub runs: usize,
    pub pixels: u32,
    /// Whether a loop may be given them as they are, if it can read the level where it lies.
    pub are_inside: bool,
}

/// Takes a u or a v that reads inside the level to its place.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Scale {
    /// Such coordinates lie less than `count` past `least`.
    least: i32,
    count: u32,
    /// The place of `least`, and how it changes with a coordinate.
    start: i32,
    factor: i32,
}

impl Scale {
    #[inline(never)]
    fn new(axis: &Axis, flips: bool) -> Self {
        let (size, offset) = (axis.size() as i32, i32::from(axis.reach.offset));
        // The least coordinate from 0 on whose place is not before this one.
        let reaching = |place: i32| {
            let length = (place - offset + size - 1).max(0) as u32;
            length.checked_div(size as u32).unwrap_or(0) as i32
        };
        let (first, end) = (reaching(0), reaching(axis.limit));
        let (least, on_image, factor) = match flips {
            false => (first, first, size),
            true => (ONE - (end - 1), end - 1, -size),
        };
        Self {
            least,
            count: (end - first).max(0) as u32,
            start: on_image * size + offset,
            factor,
        }
    }
}

/// The place of one point and the way from there to another's, if both are inside.
#[inline(always)]
fn line(scales: &[Scale; 2], from: Point, to: Point) -> Option<[Place; 2]> {
    let [u, v] = each!(axis in [0, 1] => {
        let Scale { least, count, start, factor } = scales[axis];
        let (from, to) = (from[axis].wrapping_sub(least), to[axis].wrapping_sub(least));
        if from as u32 >= count || to as u32 >= count {
            core::hint::cold_path();
            return None;
        }
        [start + from * factor, (to - from) * factor]
    });
    Some([[u[0], v[0]], [u[1], v[1]]])
}

/// One row of a table's pixels, on one level.
pub(crate) struct TableRow<'t> {
    table: &'t Table<'t>,
    sampling: &'t Sampling<'t>,
    scales: [Scale; 2],
    /// The points at the row or above it, and those below.
    points: [&'t [Point]; 2],
    /// How many pixels it lies under the first.
    down: i32,
}

impl<'t> TableRow<'t> {
    /// It must be [moved](Self::go_to) to a row.
    #[inline(always)]
    pub fn new(table: &'t Table<'t>, sampling: &'t Sampling<'t>, axes: &[Axis; 2]) -> Self {
        Self {
            table,
            sampling,
            scales: each!(axis in [0, 1] => table.flips.map_or(Scale::default(), |flips| Scale::new(&axes[axis], flips && axis == 1))),
            points: [&[]; 2],
            down: 0,
        }
    }

    /// For a screen row of the table's area.
    #[inline(always)]
    pub fn go_to(&mut self, y: i32) {
        let table = self.table;
        let (row, down) = table.cell((y - table.area.y) as u32);
        let points = |row: usize| {
            let start = row * table.columns;
            let points = table.points.get(start..start + table.columns);
            points.unwrap_or_default()
        };
        self.points = [points(row), points(row + usize::from(down != 0))];
        self.down = down as i32;
    }

    /// Lists the runs of the first few of some screen columns: at least one, if there is room.
    #[inline(always)]
    pub fn list(
        &self,
        axes: &[Axis; 2],
        columns: Range<i32>,
        room: &mut [MaybeUninit<Run>],
    ) -> Listed {
        let (first, count) = (columns.start - self.table.area.x, columns.len() as u32);
        let (runs, pixels) = match self.table.spacing_log {
            0 => self.list_pairs(first as usize, count, room),
            _ => self.list_cells(first as u32, count, room),
        };
        match (runs, self.table.spacing_log) {
            (0, 0) => self.list_singles(axes, first as usize, count, room),
            (0, _) => self.list_any_cell(axes, first as u32, count, room),
            _ => Listed {
                runs,
                pixels,
                are_inside: true,
            },
        }
    }

    /// Any two points lie on a line, and a run of two costs a loop no more to start than one.
    #[inline(never)]
    fn list_pairs(&self, first: usize, count: u32, room: &mut [MaybeUninit<Run>]) -> (usize, u32) {
        let points = self.points[0].get(first..).unwrap_or_default();
        let pairs = points.as_chunks().0;
        let most = (count as usize / 2).min(pairs.len()).min(room.len());
        let (mut slots, mut scales) =
            (room[..most].iter_mut(), (&raw const self.scales).cast_mut());
        for &[from, to] in &pairs[..most] {
            keep_rolled();
            // Loading them again for each pair is quicker than finding them on the stack.
            scales = kept(scales);
            // SAFETY: the scales are still this row's, and there are as many slots as pairs.
            unsafe {
                let Some([at, step]) = line(&*scales, from, to) else {
                    break;
                };
                slots
                    .next()
                    .unwrap_unchecked()
                    .write(Run { at, step, count: 2 });
            }
        }
        let runs = most - slots.len();
        (runs, 2 * runs as u32)
    }

    /// A run for each cell of a grid whose corners are all inside, and so all its pixels.
    #[inline(never)]
    fn list_cells(&self, first: u32, count: u32, room: &mut [MaybeUninit<Run>]) -> (usize, u32) {
        let ((cell, mut skipped), log) = (self.table.cell(first), self.table.spacing_log);
        let [upper, lower] =
            each!(row in [0, 1] => self.points[row].get(cell..).unwrap_or_default());
        // Rounding towards zero keeps each place between the two that it comes from.
        let step = |length: i32| (length + ((length >> 31) & ((1 << log) - 1))) >> log;
        let (mut runs, mut left, mut last) = (0, count, None);
        for (&above, &below) in upper.iter().zip(lower) {
            keep_rolled();
            let Some([above, down]) = line(&self.scales, above, below) else {
                break;
            };
            let end = each!(axis in [0, 1] => above[axis] + step(down[axis]) * self.down);
            let Some(at) = last.replace(end) else {
                continue;
            };
            let Some(slot) = room.get_mut(runs) else {
                break;
            };
            let mut run = Run {
                at,
                step: each!(axis in [0, 1] => step(end[axis] - at[axis])),
                count: ((1 << log) - skipped).min(left),
            };
            run.at = run.after(skipped as i32);
            slot.write(run);
            (runs, left, skipped) = (runs + 1, left - run.count, 0);
            if left == 0 {
                break;
            }
        }
        (runs, count - left)
    }

    /// Points one by one, while they are all inside or all not, and until pairs may do again.
    #[inline(never)]
    fn list_singles(
        &self,
        axes: &[Axis; 2],
        first: usize,
        count: u32,
        room: &mut [MaybeUninit<Run>],
    ) -> Listed {
        let points = self.points[0].get(first..).unwrap_or_default();
        let (mut pixels, mut are_inside) = (0, false);
        let (most, mut slots, mut last) = (room.len(), room.iter_mut(), None::<&mut Run>);
        for &[u, v] in points.iter().take(count as usize) {
            keep_rolled();
            let mut at = match self.table.flips {
                Some(flips) => [
                    axes[0].lone_place(u),
                    axes[1].lone_place(if flips { ONE.saturating_sub(v) } else { v }),
                ],
                None => self.transformed_place(axes, [u, v]),
            };
            // A run that does not move may lie on the limit itself.
            let holds = |axis: usize| at[axis] >= 0 && at[axis] <= axes[axis].limit;
            let is_inside = holds(0) && holds(1);
            if !is_inside && (axes[0].is_on_border(at[0]) || axes[1].is_on_border(at[1])) {
                // One place stands for them all, so that a stretch of border is one run.
                at = [-2 * TEXEL; 2];
            }
            match &mut last {
                Some(run) if run.at[0] == at[0] && run.at[1] == at[1] => run.count += 1,
                Some(_)
                    if is_inside != are_inside || line(&self.scales, [u, v], [u, v]).is_some() =>
                {
                    break;
                }
                _ => {
                    let Some(slot) = slots.next() else { break };
                    let (step, count) = ([0; 2], 1);
                    (last, are_inside) = (Some(slot.write(Run { at, step, count })), is_inside);
                }
            }
            pixels += 1;
        }
        Listed {
            runs: most - slots.len(),
            pixels,
            are_inside,
        }
    }

    /// One cell of a grid, wherever it reads.
    #[inline(never)]
    fn list_any_cell(
        &self,
        axes: &[Axis; 2],
        first: u32,
        count: u32,
        room: &mut [MaybeUninit<Run>],
    ) -> Listed {
        let run = self.any_cell(axes, first, count);
        Listed {
            runs: room.first_mut().map_or(0, |slot| {
                slot.write(run);
                1
            }),
            pixels: run.count,
            are_inside: false,
        }
    }

    /// The run from some pixel of a grid's cell, with at most `count` pixels.
    #[inline(always)]
    fn any_cell(&self, axes: &[Axis; 2], first: u32, count: u32) -> Run {
        let ((cell, skipped), log) = (self.table.cell(first), self.table.spacing_log);
        let ends = each!(end in [0, 1] => self.between_rows(cell + end));
        let lengths = each!(axis in [0, 1] => ends[1][axis].wrapping_sub(ends[0][axis]));
        let is_short = |axis: usize| {
            let whole = lengths[axis].to_bits().unsigned_abs() >> (Uv::FRAC_NBITS - 8);
            whole < 1 << 20
                && whole as u32 * (axes[axis].size() >> 4 | 1) < 1 << (MAX_TRAVEL_LOG + 3)
        };
        let steps = each!(axis in [0, 1] => lengths[axis] >> log);
        if !(is_short(0) && is_short(1)) {
            let uv = each!(axis in [0, 1] => ends[0][axis].wrapping_add(steps[axis].wrapping_mul_int(skipped.into())));
            return Run {
                at: each!(axis in [0, 1] => axes[axis].place(uv[axis])),
                step: [0; 2],
                count: 1,
            };
        }
        let mut run = Run {
            at: each!(axis in [0, 1] => axes[axis].place(ends[0][axis])),
            step: each!(axis in [0, 1] => axes[axis].step(steps[axis])),
            count: ((1 << log) - skipped).min(count),
        };
        run.at = run.after(skipped as i32);
        run
    }

    /// The coordinate at this row in a column of the grid. The last serves for the one after it.
    #[inline(never)]
    fn between_rows(&self, column: usize) -> [Uv; 2] {
        let column = column.min(self.table.columns - 1);
        let [above, below] = each!(row in [0, 1] => self.uv(self.points[row].get(column).copied().unwrap_or_default()));
        each!(axis in [0, 1] => {
            let step = below[axis].wrapping_sub(above[axis]) >> self.table.spacing_log;
            above[axis].wrapping_add(step.wrapping_mul_int(self.down.into()))
        })
    }

    /// A point on the stored image.
    #[inline(always)]
    fn uv(&self, point: Point) -> [Uv; 2] {
        let Some(flips) = self.table.flips else {
            return self.transformed(point);
        };
        let [u, v] = each!(axis in [0, 1] => Uv::from_bits(i64::from(point[axis]) << (Uv::FRAC_NBITS - POINT_BITS)));
        [u, if flips { Uv::ONE - v } else { v }]
    }

    #[inline(never)]
    fn transformed_place(&self, axes: &[Axis; 2], point: Point) -> Place {
        let uv = self.transformed(point);
        each!(axis in [0, 1] => axes[axis].place(uv[axis]))
    }

    #[inline(never)]
    fn transformed(&self, point: Point) -> [Uv; 2] {
        let Sampling {
            texture, sampler, ..
        } = self.sampling;
        let stored = texture.fixed_as_stored(sampler, point);
        each!(axis in [0, 1] => Uv::from_bits(stored[axis].to_bits() >> (Coordinate::FRAC_NBITS - Uv::FRAC_NBITS)))
    }
}

impl Table<'_> {
    /// The cell that holds a pixel so far from the first, and how far into it that lies.
    #[inline(always)]
    fn cell(&self, pixels: u32) -> (usize, u32) {
        let cell = pixels >> self.spacing_log;
        (cell as usize, pixels - (cell << self.spacing_log))
    }
}
