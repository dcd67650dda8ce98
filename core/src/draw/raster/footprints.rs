//! How the footprint changes along a line in perspective.

use super::line::{Line, foreshortening};
use super::taps::{ENTRY_BITS, Jacobian, fixed_columns, largest_log2};
use crate::real::{Real, leading_zeros, trailing_zeros};
use crate::sampler::Sampler;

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
    /// A column at which a stretch starts, and before which all are done with.
    pub next: i32,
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
            next: line.first,
        }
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
        let squared = |[u, v]: [i32; 2]| u * u + v * v;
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
                2 * (down[0] * moved[0] + down[1] * moved[1]).abs()
                    + squared(moved)
                    + (longer >> 7) * scaling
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
