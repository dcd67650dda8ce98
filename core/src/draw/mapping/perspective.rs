//! Mappings with perspective. Each line takes one reciprocal, and lines shorten towards the
//! horizon so that w changes by no more than a quarter either side of their middle.

use core::ops::Range;

use super::footprints::Footprints;
use super::{in_texels, longest_line_log};
use crate::draw::brush::Brush;
use crate::draw::minify::Minify;
use crate::draw::painter::Painter;
use crate::draw::plane::Plane;
use crate::draw::reads::Reads;
use crate::draw::walk::{Line, Uv};
use crate::real::Real;

/// log2 of the most pixels in a line, over which a 16-bit recession is precise enough.
const MAX_LINE_LOG: u32 = 8;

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
}

/// The centre of a pixel.
#[inline(never)]
fn center(index: i32) -> Real {
    Real::new(2 * index + 1, -1)
}

/// The planes along one row.
struct Row {
    /// u·w, v·w and w at x = 0.
    starts: [Real; 3],
    /// The slopes of u and v times w², which do not change along it.
    slopes: [Real; 2],
    /// The column that the horizon crosses, from the origin, or one far to the left.
    horizon: i32,
}

/// What the middle of a line reads.
struct Middle {
    uv: [Real; 2],
    slope: [Real; 2],
    inverse_w: Real,
}

impl Perspective {
    pub fn new(coordinates: &[Plane; 2], w: &Plane, origin: [i32; 2]) -> Self {
        Self {
            coordinates: *coordinates,
            w: *w,
            to_horizon: -w.per_x.recip(),
            origin,
        }
    }

    #[inline(never)]
    fn row(&self, y: i32) -> Row {
        let ([u, v], w, y) = (&self.coordinates, &self.w, center(y - self.origin[1]));
        let starts = [
            u.per_y.mul_add(y, u.constant),
            v.per_y.mul_add(y, v.constant),
            w.per_y.mul_add(y, w.constant),
        ];
        let mut row = Row {
            starts,
            slopes: [u.per_x * starts[2], v.per_x * starts[2]],
            horizon: -FAR,
        };
        if !w.per_x.is_zero() {
            row.slopes = [
                starts[0].mul_add(-w.per_x, row.slopes[0]),
                starts[1].mul_add(-w.per_x, row.slopes[1]),
            ];
            row.horizon = (starts[2] * self.to_horizon)
                .saturating_bits(0)
                .clamp(-FAR, FAR);
        }
        row
    }

    /// Finds the line that holds column `x`, counted from the origin: the longest aligned one
    /// that will do, so it is the same under any clip. None is longer than `line` was.
    /// At or behind the horizon it returns `None`, with `line` still saying how far that goes.
    #[inline(never)]
    fn find_line(&self, brush: &Brush<'_>, row: &Row, x: i32, line: &mut Line) -> Option<Middle> {
        let size_log = (u32::BITS
            - ((brush.texture.width() - 1) | (brush.texture.height() - 1)).leading_zeros())
            as i32;
        loop {
            let (first, length) = (
                x >> line.length_log << line.length_log,
                1 << line.length_log,
            );
            let clearance = if self.w.per_x.is_negative() {
                row.horizon - (first + length)
            } else {
                first - row.horizon
            };
            if clearance <= length + length / 2 && length > 1 {
                line.length_log -= 1;
                continue;
            }
            line.first = first + self.origin[0];
            let x = center(first + length / 2);
            let w = self.w.per_x.mul_add(x, row.starts[2]);
            if !w.is_positive() {
                return None;
            }
            let inverse_w = w.recip();
            let square = inverse_w * inverse_w;
            let slope = [row.slopes[0] * square, row.slopes[1] * square];
            let longest =
                longest_line_log(slope[0].log2_floor().max(slope[1].log2_floor()) + 1 + size_log);
            if line.length_log > longest {
                line.length_log -= 1;
                continue;
            }
            let [u, v] = &self.coordinates;
            let uv = [
                u.per_x.mul_add(x, row.starts[0]) * inverse_w,
                v.per_x.mul_add(x, row.starts[1]) * inverse_w,
            ];
            let fixed = |value: Real| Uv::from_bits(value.wrapping_bits(Uv::FRAC_NBITS as i32));
            (line.at, line.slope, line.recession) =
                ([fixed(uv[0]), fixed(uv[1])], [Uv::ZERO; 2], 0);
            if length > 1 {
                line.slope = [fixed(slope[0]), fixed(slope[1])];
                line.recession = (self.w.per_x * inverse_w)
                    .saturating_bits(15 + line.length_log as i32)
                    .clamp(-1 << 14, 1 << 14);
            }
            return Some(Middle {
                uv,
                slope,
                inverse_w,
            });
        }
    }

    #[inline(never)]
    pub fn paint(&self, painter: &mut Painter<'_, '_>, columns: Range<i32>) {
        let (brush, row, origin) = (painter.reader.brush, self.row(painter.y), self.origin[0]);
        let Range {
            start: mut x,
            mut end,
        } = columns;
        if self.w.per_x.is_negative() {
            end = end.min(origin + row.horizon + 1);
        } else {
            x = x.max(origin + row.horizon);
        }
        let mut line = Line {
            first: 0,
            length_log: MAX_LINE_LOG,
            at: [Uv::ZERO; 2],
            slope: [Uv::ZERO; 2],
            recession: 0,
        };
        while x < end {
            if let Some(middle) = &self.find_line(brush, &row, x - origin, &mut line) {
                let columns = x..end.min(line.end());
                match brush.minify {
                    Some(minify) => self.paint_minified(painter, minify, middle, &line, columns),
                    None => {
                        painter.paint(&line, &Reads::single(brush.sampler.mag_filter()), columns)
                    }
                }
            }
            x = line.end();
            line.length_log = ((x - origin) | 1 << MAX_LINE_LOG).trailing_zeros();
        }
    }

    /// Paints a line in stretches, each short enough to share a footprint.
    #[inline(never)]
    fn paint_minified(
        &self,
        painter: &mut Painter<'_, '_>,
        minify: &Minify,
        middle: &Middle,
        line: &Line,
        columns: Range<i32>,
    ) {
        let brush = painter.reader.brush;
        let footprints = self.footprints(brush, middle, line);
        let mut start = line.first;
        while start < columns.end {
            let end = start + footprints.stretch(line, start);
            if end > columns.start {
                let reads = (minify.measure)(
                    brush,
                    &footprints.between(line, start, end - 1),
                    brush.texture.levels(),
                );
                painter.paint(line, &reads, start.max(columns.start)..end.min(columns.end));
            }
            start = end;
        }
    }

    #[inline(never)]
    fn footprints(&self, brush: &Brush<'_>, middle: &Middle, line: &Line) -> Footprints {
        let [u, v] = &self.coordinates;
        let down =
            |plane: &Plane, at: Real| at.mul_add(-self.w.per_y, plane.per_y) * middle.inverse_w;
        let columns = [
            in_texels(brush, middle.slope),
            in_texels(brush, [down(u, middle.uv[0]), down(v, middle.uv[1])]),
        ];
        Footprints::new(
            &columns,
            self.w.per_y * middle.inverse_w,
            line,
            &brush.sampler,
        )
    }
}
