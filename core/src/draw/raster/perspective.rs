//! Mappings with perspective. Each line takes one reciprocal, and lines shorten towards the
//! horizon so that w changes by no more than a quarter either side of their middle.

use core::ops::Range;

use super::footprints::Footprints;
use super::line::{Line, MAX_LENGTH_LOG, longest_log};
use super::plane::Plane;
use super::sampling::Sampling;
use super::taps::{Measure, Taps};
use super::wrap::Uv;
use crate::real::{Real, leading_zeros, trailing_zeros};
use crate::rolled::each;

/// Further from the origin than any pixel.
const FAR: i32 = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Perspective {
    /// u·w and v·w on the stored image.
    coordinates: [Plane; 2],
    w: Plane,
    /// `-1 / w.per_x`, or zero.
    to_horizon: Real,
    origin: [i32; 2],
    /// The texture's sides are at most 2^this.
    size_log: i32,
}

/// The centre of a pixel.
#[inline(never)]
fn center(index: i32) -> Real {
    Real::new(2 * index + 1, -1)
}

/// The planes along one row.
struct Row<'b> {
    sampling: &'b Sampling<'b>,
    /// u·w, v·w and w at x = 0.
    starts: [Real; 3],
    /// The column that the horizon crosses, from the origin, or one far to the left.
    horizon: i32,
}

#[derive(PartialEq)]
enum Placed {
    Ahead,
    /// Its middle is at or behind the horizon.
    Behind,
    /// It crosses too many texels to walk.
    TooLong,
}

/// What the middle of a line reads.
struct Middle {
    /// For u and for v, the coordinate and its slope.
    axes: [[Real; 2]; 2],
    inverse_w: Real,
}

impl Perspective {
    #[inline(always)]
    pub fn new(
        sampling: &Sampling<'_>,
        coordinates: &[Plane; 2],
        w: &Plane,
        origin: [i32; 2],
    ) -> Self {
        let size_log = (u32::BITS
            - ((sampling.texture.width() - 1) | (sampling.texture.height() - 1)).leading_zeros())
            as i32;
        Self {
            coordinates: *coordinates,
            w: *w,
            to_horizon: -w.per_x.recip(),
            origin,
            size_log,
        }
    }

    #[inline(always)]
    fn row<'b>(&self, sampling: &'b Sampling<'b>, y: i32) -> Row<'b> {
        let ([u, v], w, y) = (&self.coordinates, &self.w, center(y - self.origin[1]));
        let starts = [
            u.per_y.mul_add(y, u.constant),
            v.per_y.mul_add(y, v.constant),
            w.per_y.mul_add(y, w.constant),
        ];
        let horizon = if w.per_x.is_zero() {
            -FAR
        } else {
            (starts[2] * self.to_horizon)
                .saturating_bits(0)
                .clamp(-FAR, FAR)
        };
        Row {
            sampling,
            starts,
            horizon,
        }
    }

    /// Sets `line` to the pixels round column `x`, counted from the origin, and `footprints` to
    /// theirs if those matter. The line is the longest aligned one that the horizon allows, so it is
    /// the same under any clip, and no longer than it was.
    #[inline(never)]
    fn place_line(
        &self,
        row: &Row<'_>,
        x: i32,
        line: &mut Line,
        footprints: &mut Option<Footprints>,
    ) -> Placed {
        let (first, length) = loop {
            let (first, length) = (
                x >> line.length_log << line.length_log,
                1 << line.length_log,
            );
            let clearance = if self.w.per_x.is_negative() {
                row.horizon - (first + length)
            } else {
                first - row.horizon
            };
            if clearance > length + (length >> 1) || length == 1 {
                break (first, length);
            }
            line.length_log -= 1;
        };
        line.first = first + self.origin[0];
        let x = center(first + (length >> 1));
        let w = self.w.per_x.mul_add(x, row.starts[2]);
        if !w.is_positive() {
            return Placed::Behind;
        }
        let inverse_w = w.recip();
        let fixed = |value: Real| Uv::from_bits(value.wrapping_bits(Uv::FRAC_NBITS as i32));
        let axes = each!(axis in [0, 1] => {
            let per_x = self.coordinates[axis].per_x;
            let at = per_x.mul_add(x, row.starts[axis]) * inverse_w;
            let slope = (-self.w.per_x).mul_add(at, per_x) * inverse_w;
            line.at[axis] = fixed(at);
            // A lone pixel needs no slope, and may have one that is too steep to hold.
            line.slope[axis] = if length > 1 { fixed(slope) } else { Uv::ZERO };
            [at, slope]
        });
        let slope_log = axes[0][1].log2_floor().max(axes[1][1].log2_floor()) + 1 + self.size_log;
        if line.length_log > longest_log(slope_log) {
            return Placed::TooLong;
        }
        line.recession = 0;
        if length > 1 && !self.w.per_x.is_zero() {
            let growth = self.w.per_x * inverse_w;
            line.recession = growth
                .saturating_bits(15 + line.length_log as i32)
                .clamp(-1 << 14, 1 << 14);
        }
        if row.sampling.measure.is_some() {
            *footprints = Some(self.footprints(row.sampling, &Middle { axes, inverse_w }, line));
        }
        Placed::Ahead
    }

    #[inline(always)]
    fn footprints(&self, sampling: &Sampling<'_>, middle: &Middle, line: &Line) -> Footprints {
        let ([u, v], [[at_u, slope_u], [at_v, slope_v]]) = (&self.coordinates, middle.axes);
        let down =
            |plane: &Plane, at: Real| at.mul_add(-self.w.per_y, plane.per_y) * middle.inverse_w;
        let columns = [
            sampling.in_texels([slope_u, slope_v]),
            sampling.in_texels([down(u, at_u), down(v, at_v)]),
        ];
        Footprints::new(
            &columns,
            self.w.per_y * middle.inverse_w,
            line,
            &sampling.sampler,
        )
    }
}

/// Cuts a row into stretches that each lie on one line and share their taps.
pub(crate) struct Stretches<'s> {
    perspective: &'s Perspective,
    row: Row<'s>,
    /// The line and the taps of the last stretch.
    pub line: Line,
    pub taps: Taps,
    footprints: Option<Footprints>,
    /// The columns that are left.
    x: i32,
    end: i32,
}

impl<'s> Stretches<'s> {
    /// It must be [started](Self::start).
    #[inline(always)]
    pub fn new(perspective: &'s Perspective, sampling: &'s Sampling<'s>) -> Self {
        // It is only room to fill, and is not zero so that no `memset` is called.
        let line = Line {
            first: 0,
            length_log: 0,
            at: [Uv::ONE, Uv::ONE],
            slope: [Uv::ONE, Uv::ONE],
            recession: 0,
        };
        Self {
            perspective,
            row: Row {
                sampling,
                starts: [Real::ONE; 3],
                horizon: 0,
            },
            line,
            taps: Taps::single(sampling.sampler.mag_filter()),
            footprints: None,
            x: 0,
            end: 0,
        }
    }

    #[inline(never)]
    pub fn start(&mut self, y: i32, columns: Range<i32>) {
        self.row = self.perspective.row(self.row.sampling, y);
        let horizon = self.perspective.origin[0] + self.row.horizon;
        (self.x, self.end) = match self.perspective.w.per_x.is_negative() {
            true => (columns.start, columns.end.min(horizon + 1)),
            false => (columns.start.max(horizon), columns.end),
        };
        // No line has ended yet.
        (self.line.first, self.line.length_log) = (i32::MIN, 0);
    }

    /// Goes on to the next line that can be drawn, and says whether there is one.
    #[inline(never)]
    pub fn next_line(&mut self) -> bool {
        let (perspective, line) = (self.perspective, &mut self.line);
        let origin = perspective.origin[0];
        while self.x < self.end {
            line.length_log = match line.first {
                i32::MIN => MAX_LENGTH_LOG,
                _ => trailing_zeros((self.x - origin) | 1 << MAX_LENGTH_LOG),
            };
            loop {
                match perspective.place_line(&self.row, self.x - origin, line, &mut self.footprints)
                {
                    Placed::Ahead => {
                        if let Some(footprints) = &mut self.footprints {
                            let sampling = self.row.sampling;
                            footprints.cut_evenly(
                                line,
                                &sampling.sampler,
                                sampling.texture.levels(),
                            );
                        }
                        return true;
                    }
                    Placed::TooLong => line.length_log -= 1,
                    Placed::Behind => break,
                }
            }
            self.x = line.end();
        }
        false
    }

    /// The next columns of the line that share a footprint; none once it has ended.
    #[inline(always)]
    pub fn next_stretch(&mut self) -> Range<i32> {
        let (x, mut end) = (self.x, self.end.min(self.line.end()));
        if let Some(measure) = self.row.sampling.measure.filter(|_| x < end) {
            end = end.min(self.measure(measure));
        }
        self.x = end;
        x..end
    }

    /// Sets the taps of the stretch that holds the next column, and returns its end.
    #[inline(never)]
    fn measure(&mut self, measure: Measure) -> i32 {
        let (line, sampling) = (&self.line, self.row.sampling);
        let Some(footprints) = &mut self.footprints else {
            return i32::MAX;
        };
        if let Some([length_log, shift]) = footprints.even {
            let start = line.first + ((self.x - line.first) >> length_log << length_log);
            let (end, sampler) = (start + (1 << length_log), &sampling.sampler);
            let lod = footprints.lod_between(line, [start, end - 1], shift, sampler);
            self.taps
                .choose_level(sampler, lod, sampling.texture.levels());
            return end;
        }
        loop {
            let start = footprints.next;
            let end = start + footprints.stretch(line, start);
            if end > self.x {
                let jacobian = footprints.between(line, start, end - 1);
                (self.taps, footprints.next) = (
                    measure(&sampling.sampler, &jacobian, sampling.texture.levels()),
                    end,
                );
                return end;
            }
            // Stretches halve their way down from the line, so one starts where the two part.
            let (passed, wanted) = (start - line.first, self.x - line.first);
            let parting = 31 - leading_zeros((passed ^ wanted) as u32);
            footprints.next = line.first + (wanted >> parting << parting);
        }
    }
}
