//! How the footprint changes along a line in perspective.

use super::line::{Line, foreshortening};
use super::taps::{ENTRY_BITS, Jacobian, Taps, fixed_columns, largest_log2, log2};
use crate::real::{Real, leading_zeros, trailing_zeros};
use crate::rolled::each;
use crate::sampler::{Lod, Sampler};

/// Times w², the derivative along the row is constant and the one down it changes linearly.
pub(super) struct Footprints {
    /// At the line's middle, in units of `2^exponent` texels.
    columns: [[i32; 2]; 2],
    /// The second column's change over half a pixel.
    shear: [i32; 2],
    exponent: i32,
    /// A footprint shorter than 2^this, in the same units, is magnified.
    texel_log: i32,
    anisotropic: bool,
    /// If the line is [cut evenly](Self::cut_evenly), log2 of the length of its stretches, and the
    /// shift that narrows all its columns.
    pub even: Option<[u8; 2]>,
    /// A column at which a stretch starts, and before which all are done with.
    pub next: i32,
}

#[inline(always)]
fn dot(a: [i32; 2], b: [i32; 2]) -> i32 {
    a[0] * b[0] + a[1] * b[1]
}

impl Footprints {
    /// From the derivatives at the line's middle, and how much w grows a row there, over itself.
    #[inline(always)]
    pub fn new(
        columns: &[[Real; 2]; 2],
        growth_down: Real,
        line: &Line,
        sampler: &Sampler,
    ) -> Self {
        let mut shears = [[Real::ZERO; 2]; 2];
        if line.length_log > 0 {
            shears[0] = [columns[0][0] * growth_down, columns[0][1] * growth_down];
        }
        let sheared = largest_log2(&shears[0]) + line.length_log as i32 - 1;
        let exponent = largest_log2(columns.as_flattened()).max(sheared) - 26;
        let (columns, [shears, _]) = (
            fixed_columns(columns, exponent),
            fixed_columns(&shears, exponent + 1),
        );
        let shear = |axis: usize| {
            (((columns[1][axis] >> 13) * line.recession) >> (3 + line.length_log)) - shears[axis]
        };
        Self {
            columns,
            shear: [shear(0), shear(1)],
            exponent,
            texel_log: -exponent - (sampler.lod_bias().ceil().to_bits() >> 24),
            anisotropic: sampler.anisotropy() > 1,
            even: None,
            next: line.first,
        }
    }

    /// With one tap, finds one length for all the line's stretches if its level changes steadily.
    /// Each then costs only a logarithm.
    #[inline(never)]
    pub fn cut_evenly(&mut self, line: &Line, sampler: &Sampler, levels: u32) {
        if self.anisotropic {
            return;
        }
        // The second column's change over half the line.
        let sweep = each!(axis in [0, 1] => self.shear[axis] << line.length_log);
        let [[a, b], [c, d]] = self.columns;
        let bits = a.abs() | b.abs() | c.abs() | d.abs() | sweep[0].abs() | sweep[1].abs();
        let shift = (33 - ENTRY_BITS - leading_zeros(bits as u32 | 1) as i32).max(0);
        let narrow = |[u, v]: [i32; 2]| [u >> shift, v >> shift];
        let (across, down, sweep) = (narrow([a, b]), narrow([c, d]), narrow(sweep));
        let (turn, swept) = (dot(down, sweep).abs(), dot(sweep, sweep));
        let (across, down) = (dot(across, across), dot(down, down));
        // Bounds on the longer column's square, and on half of how fast that changes.
        let (least, most) = (across.max(down - 2 * turn), down + 2 * turn + swept);
        let drift = if most > across { turn + swept } else { 0 };
        if drift > least || least < 1 << 20 {
            return;
        }
        // The rate of the footprint's logarithm over half the line, in 2^-8 of `least`. w² changes
        // fastest at the nearer end.
        let recession = line.recession.abs();
        let scaling = (recession + ((recession * recession * 3) >> 17)) >> 7;
        let rate = (drift >> 8) + (least >> 16) * (scaling + 1);
        // A pixel's level then stays within 0.088 of its stretch's.
        let allowed = ((least >> 16) * 15) << line.length_log;
        let mut length_log = line.length_log;
        while (rate << length_log) - rate > allowed {
            length_log -= 1;
        }
        // The line is one stretch if it is all magnified, or all past the last level.
        if length_log < line.length_log {
            let reach = Lod::from_bits((scaling + 1) * (3 << (Lod::FRAC_NBITS - 9)));
            let mut ends = [Taps::single(sampler.mag_filter()); 2];
            let lod = |squared| self.lod(squared, shift, sampler);
            ends[0].choose_level(sampler, lod(least) - reach, levels);
            ends[1].choose_level(sampler, lod(most.max(across)) + reach, levels);
            if ends[0].kind() == ends[1].kind() && ends[0].next_share == ends[1].next_share {
                length_log = line.length_log;
            }
        }
        self.even = Some([length_log as u8, shift as u8]);
    }

    /// The level for the square of a column that has been narrowed by `shift`, where w is the middle's.
    #[inline(always)]
    fn lod(&self, squared: i32, shift: i32, sampler: &Sampler) -> Lod {
        // Far beyond any chain either way, and near enough that no sum overflows.
        let exponent = (self.exponent + shift).clamp(-48, 32);
        (log2(squared) >> 1_u32) + Lod::from_bits(exponent << Lod::FRAC_NBITS) + sampler.lod_bias()
    }

    /// The level half way between two screen columns of a line that is cut evenly.
    #[inline(always)]
    pub fn lod_between(
        &self,
        line: &Line,
        [first, last]: [i32; 2],
        shift: u8,
        sampler: &Sampler,
    ) -> Lod {
        let half_pixels = first + last - 2 * line.middle();
        let across = each!(axis in [0, 1] => self.columns[0][axis] >> shift);
        let down = each!(axis in [0, 1] => (self.columns[1][axis] + self.shear[axis] * half_pixels) >> shift);
        // 2·log2(1 + growth) in three terms, which is within 0.004.
        let growth = (line.recession * half_pixels) >> line.length_log;
        let slope = 47274 - ((growth * (23637 - ((growth * 15758) >> 16))) >> 16);
        let longer = dot(across, across).max(dot(down, down));
        self.lod(longer, shift.into(), sampler)
            - Lod::from_bits((growth * slope) >> (30 - Lod::FRAC_NBITS))
    }

    /// The derivatives half way between two screen columns.
    #[inline(never)]
    pub fn between(&self, line: &Line, first: i32, last: i32) -> Jacobian {
        let half_pixels = first + last - 2 * line.middle();
        let [[a, b], [c, d]] = self.columns;
        let (c, d) = (
            c + self.shear[0] * half_pixels,
            d + self.shear[1] * half_pixels,
        );
        // A bit is kept spare for foreshortening.
        let shift = (33
            - ENTRY_BITS
            - leading_zeros((a.abs() | b.abs() | c.abs() | d.abs() | 1) as u32) as i32)
            .max(0);
        let mut columns = [[a >> shift, b >> shift], [c >> shift, d >> shift]];
        if line.recession != 0 {
            let factor = ((1 << 16)
                + foreshortening((line.recession * half_pixels) >> line.length_log))
                >> 1;
            for entry in columns.as_flattened_mut() {
                *entry = (*entry * ((factor * factor) >> 15)) >> 15;
            }
        }
        Jacobian {
            columns,
            exponent: self.exponent + shift,
        }
    }

    /// How many pixels from column `x` on can share the footprint of their middle: its lengths
    /// stay within 7% of theirs, which is a tenth of a level.
    #[inline(never)]
    pub fn stretch(&self, line: &Line, x: i32) -> i32 {
        let Jacobian {
            columns: [across, down],
            exponent,
        } = self.between(line, x, x);
        let shift = exponent - self.exponent;
        let squared = |column| dot(column, column);
        let longer = squared(across).max(squared(down));
        let texel = 1 << (2 * (self.texel_log - shift)).clamp(0, 28);
        // How much a column's square may change; or, with taps, the square of how far it may move.
        let allowed = if self.anisotropic {
            // A thin footprint must also not swing by more than about half its width.
            let shorter = squared(across).min(squared(down)).max(texel);
            (shorter >> 2).min(longer.max(texel) >> 6).max(longer >> 7)
        } else {
            (longer >> 2).max(texel - longer)
        };
        let mut length_log = trailing_zeros(line.end() - x);
        while length_log > 0 {
            // Where w is a quarter less, the shear is nearly twice as much.
            let doublings = length_log + 1 + u32::from(line.recession != 0);
            let moved = |shear: i32| ((shear << doublings) >> shift).clamp(-1 << 13, 1 << 13);
            let moved = [moved(self.shear[0]), moved(self.shear[1])];
            // The share by which w² changes, in 2^-8, and likewise a little over.
            let scaling = (line.recession.abs() * 5) >> (8 + line.length_log - length_log);
            let change = if self.anisotropic {
                squared(moved) + (longer >> 15) * scaling * scaling
            } else {
                2 * dot(down, moved).abs() + squared(moved) + (longer >> 7) * scaling
            };
            let in_range = moved[0].abs().max(moved[1].abs()) < 1 << 13;
            if in_range && change <= allowed {
                break;
            }
            length_log -= 1;
        }
        1 << length_log
    }
}
