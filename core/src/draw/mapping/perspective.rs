//! Mappings with perspective. Each line takes one reciprocal, and lines shorten towards the
//! horizon just enough to keep their error in bounds.

use core::ops::Range;

use super::{in_texels, longest_line_log};
use crate::draw::brush::Brush;
use crate::draw::minify::Minify;
use crate::draw::painter::Painter;
use crate::draw::plane::Plane;
use crate::draw::reads::{ENTRY_BITS, Jacobian, Reads, fixed_columns, largest_log2};
use crate::draw::walk::{Line, MAX_LINE_LOG, Uv};
use crate::real::Real;

/// How many pixels from the horizon, along its row, a line of `2^index` pixels must keep. With
/// h for half its length and D for that distance, it strays by `(¼ + h/D) · h³/D²` pixels, and
/// this holds that under 1/64.
const CLEARANCE: [i32; MAX_LINE_LOG as usize + 1] =
    [i32::MIN, 8, 16, 39, 105, 285, 790, 2200, 6100];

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
    /// u·w and v·w at x = 0.
    starts: [Real; 2],
    w_start: Real,
    /// The slopes of u and v times w², which do not change along it.
    slopes: [Real; 2],
}

/// A line with what its footprint needs.
struct Local {
    uv: [Real; 2],
    slope: [Real; 2],
    inverse_w: Real,
    /// How much w grows a pixel, over itself.
    growth: Real,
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

    fn row(&self, y: i32) -> Row {
        let y = center(y - self.origin[1]);
        let start = |plane: &Plane| plane.per_y * y + plane.constant;
        let ([u, v], w_start) = (&self.coordinates, start(&self.w));
        let starts = [start(u), start(v)];
        let slope = |plane: &Plane, start: Real| {
            let slope = plane.per_x * w_start;
            if self.w.per_x.is_zero() {
                slope
            } else {
                slope - start * self.w.per_x
            }
        };
        Row {
            starts,
            w_start,
            slopes: [slope(u, starts[0]), slope(v, starts[1])],
        }
    }

    /// `None` at or behind the horizon.
    #[inline(always)]
    fn local(&self, row: &Row, x: i32) -> Option<Local> {
        let x = center(x);
        let w = self.w.per_x * x + row.w_start;
        if !w.is_positive() {
            return None;
        }
        let inverse_w = w.recip();
        let square = inverse_w * inverse_w;
        let coordinate =
            |axis: usize| (self.coordinates[axis].per_x * x + row.starts[axis]) * inverse_w;
        Some(Local {
            uv: [coordinate(0), coordinate(1)],
            slope: [row.slopes[0] * square, row.slopes[1] * square],
            inverse_w,
            growth: self.w.per_x * inverse_w,
        })
    }

    #[inline(never)]
    pub fn paint(&self, painter: &mut Painter<'_, '_>, columns: Range<i32>) {
        let (brush, row) = (painter.brush, self.row(painter.y));
        let (mut x, mut end) = (columns.start - self.origin[0], columns.end - self.origin[0]);
        // The column that the horizon crosses, or one far to the left.
        let mut horizon = -(1 << 20);
        let approaches = self.w.per_x.is_negative();
        if self.w.per_x.is_zero() {
            if !row.w_start.is_positive() {
                return;
            }
        } else {
            horizon = (row.w_start * self.to_horizon)
                .saturating_bits(0)
                .clamp(-(1 << 20), 1 << 20);
            if approaches {
                end = end.min(horizon + 1)
            } else {
                x = x.max(horizon)
            }
        }
        let size_log = (u32::BITS
            - ((brush.texture.width() - 1) | (brush.texture.height() - 1)).leading_zeros())
            as i32;

        // A line is the longest aligned one that will do, so it is the same under any clip.
        let mut length_log = MAX_LINE_LOG;
        while x < end {
            let (first, length) = ((x >> length_log) << length_log, 1 << length_log);
            let clearance = if approaches {
                horizon - (first + length)
            } else {
                first - horizon
            };
            if clearance < CLEARANCE[length_log.min(MAX_LINE_LOG) as usize] {
                length_log -= 1;
                continue;
            }
            if let Some(local) = self.local(&row, first + length / 2) {
                // A quarter more than the slope at the pivot is allowed for by the walk's margins.
                if length_log > longest_line_log(largest_log2(&local.slope) + 1 + size_log) {
                    length_log -= 1;
                    continue;
                }
                let line = local.line(first + self.origin[0], length_log);
                let columns = x + self.origin[0]..end.min(first + length) + self.origin[0];
                match brush.minify {
                    Some(minify) => self.paint_minified(painter, minify, &local, &line, columns),
                    None => {
                        painter.paint(&line, &Reads::single(brush.sampler.mag_filter()), columns)
                    }
                }
            }
            x = first + length;
            length_log = (x | 1 << MAX_LINE_LOG).trailing_zeros();
        }
    }

    /// Paints a line in stretches, each short enough to share a footprint.
    #[inline(never)]
    fn paint_minified(
        &self,
        painter: &mut Painter<'_, '_>,
        minify: &Minify,
        local: &Local,
        line: &Line,
        columns: Range<i32>,
    ) {
        let brush = painter.brush;
        let footprints = Footprints::new(self, brush, local, line);
        let mut start = line.first;
        while start < columns.end {
            let end =
                start + footprints.stretch(start - line.first - line.pivot, line.end() - start);
            if end > columns.start {
                let jacobian = footprints.at(start + end - 1 - 2 * (line.first + line.pivot));
                let reads = (minify.measure)(brush, &jacobian, brush.texture.levels());
                painter.paint(line, &reads, start.max(columns.start)..end.min(columns.end));
            }
            start = end;
        }
    }
}

impl Local {
    #[inline(always)]
    fn line(&self, first: i32, length_log: u32) -> Line {
        let uv = |value: Real| Uv::from_bits(value.wrapping_bits(Uv::FRAC_NBITS as i32));
        let mut line = Line {
            first,
            length_log,
            pivot: (1 << length_log) / 2,
            at: [uv(self.uv[0]), uv(self.uv[1])],
            slope: [Uv::ZERO; 2],
            recession: 0,
        };
        if length_log > 0 {
            line.slope = [uv(self.slope[0]), uv(self.slope[1])];
            line.recession = self
                .growth
                .saturating_bits(14 + length_log as i32)
                .clamp(-4096, 4096);
        }
        line
    }
}

/// The derivatives along a line, which change nearly linearly over it.
struct Footprints {
    /// At the pivot, in units of `2^exponent` texels.
    columns: [[i32; 2]; 2],
    /// Their change over half a pixel.
    changes: [[i32; 2]; 2],
    exponent: i32,
    /// A footprint shorter than 2^this, in the same units, is magnified.
    texel_log: i32,
    anisotropic: bool,
}

impl Footprints {
    fn new(mapping: &Perspective, brush: &Brush<'_>, local: &Local, line: &Line) -> Self {
        let growth_down = mapping.w.per_y * local.inverse_w;
        let down = |axis: usize| {
            mapping.coordinates[axis].per_y * local.inverse_w - local.uv[axis] * growth_down
        };
        let (across, down) = (
            in_texels(brush, local.slope),
            in_texels(brush, [down(0), down(1)]),
        );
        let mut changes = [[Real::ZERO; 2]; 2];
        if line.length_log > 0 {
            changes[1] = [-(across[0] * growth_down), -(across[1] * growth_down)];
        }
        let sheared = largest_log2(&changes[1]) + line.length_log as i32 - 1;
        let exponent = largest_log2([across, down].as_flattened()).max(sheared) - 26;
        let (columns, mut changes) = (
            fixed_columns(&[across, down], exponent),
            fixed_columns(&changes, exponent + 1),
        );
        let receded = |entry: i32| ((entry >> 13) * line.recession) >> (2 + line.length_log);
        for axis in 0..2 {
            changes[0][axis] -= 2 * receded(columns[0][axis]);
            changes[1][axis] -= receded(columns[1][axis]);
        }
        // Below its least level a sampler reads that one; above level 0 that is never magnified.
        let texel_log = -exponent - brush.sampler.lod_bias().ceil().to_num::<i32>();
        Self {
            columns,
            changes,
            exponent,
            texel_log,
            anisotropic: brush.sampler.anisotropy() > 1,
        }
    }

    /// The derivatives so many half pixels past the pivot.
    #[inline(never)]
    fn at(&self, half_pixels: i32) -> Jacobian {
        let entry = |column: usize, axis: usize| {
            self.columns[column][axis] + self.changes[column][axis] * half_pixels
        };
        let [a, b, c, d] = [entry(0, 0), entry(0, 1), entry(1, 0), entry(1, 1)];
        let shift =
            (32 - ENTRY_BITS - (a.abs() | b.abs() | c.abs() | d.abs()).leading_zeros() as i32)
                .max(0);
        Jacobian {
            columns: [[a >> shift, b >> shift], [c >> shift, d >> shift]],
            exponent: self.exponent + shift,
        }
    }

    /// How many pixels from one `offset` past the pivot, of the `left` that remain, can share the
    /// footprint of their middle: its lengths stay within 7% of theirs.
    fn stretch(&self, offset: i32, left: i32) -> i32 {
        let Jacobian { columns, exponent } = self.at(2 * offset);
        let shift = exponent - self.exponent;
        let squared = |[u, v]: [i32; 2]| u * u + v * v;
        let longer = squared(columns[0]).max(squared(columns[1]));
        let texel = 1 << (2 * (self.texel_log - shift)).clamp(0, 30);
        // How much a column's square may change, or the square of how far it may move.
        let allowed = if self.anisotropic {
            longer.max(texel) >> 6
        } else {
            (longer >> 2).max(texel - longer)
        };
        let mut pixels = 1 << left.trailing_zeros().min(MAX_LINE_LOG);
        while pixels > 1 {
            let fits = |column: usize| {
                let moved = |axis: usize| {
                    ((self.changes[column][axis] * 2 * pixels) >> shift).clamp(-1 << 14, 1 << 14)
                };
                let moved = [moved(0), moved(1)];
                let along = if self.anisotropic {
                    0
                } else {
                    columns[column][0] * moved[0] + columns[column][1] * moved[1]
                };
                2 * along.abs() + squared(moved) <= allowed
            };
            if fits(0) && fits(1) {
                break;
            }
            pixels /= 2;
        }
        pixels
    }
}
