//! From a footprint's size to taps and levels: the rule that reads and draws share.
//!
//! It works on logarithms, so each path may measure its ellipse in its own arithmetic.

use crate::sampler::{Filter, Lod, MipFilter, Sampler};

/// log2 of 1 to 16.
const LOG2: [Lod; 16] = {
    const BITS: [i32; 16] = [
        0, 16_777_216, 26_591_258, 33_554_432, 38_955_489, 43_368_474, 47_099_600, 50_331_648,
        53_182_516, 55_732_705, 58_039_632, 60_145_690, 62_083_076, 63_876_816, 65_546_747,
        67_108_864,
    ];
    let mut table = [Lod::ZERO; 16];
    let mut index = 0;
    while index < 16 {
        table[index] = Lod::from_bits(BITS[index]);
        index += 1;
    }
    table
};

/// log2 of a footprint's lengths in level-0 texels, bias included, each within ±127.
#[derive(Clone, Copy)]
pub(crate) struct EllipseLods {
    pub major: Lod,
    pub minor: Lod,
    /// The longer of the two screen derivatives.
    pub longer: Lod,
}

impl EllipseLods {
    /// How many taps to take, and at what level. A ratio of axes must pass a whole number by
    /// `noise` to gain a tap, so that rounding alone does not add one.
    pub fn taps_and_level(self, anisotropy: u32, noise: Lod) -> (u32, Lod) {
        let width = self.minor.max(Lod::ZERO);
        let ratio = self.major.saturating_sub(width).saturating_sub(noise);
        let allowed = LOG2.iter().take(anisotropy as usize - 1);
        match allowed.take_while(|&&count| count < ratio).count() {
            0 => (1, self.longer),
            more => {
                let most = LOG2[(anisotropy as usize - 1) % LOG2.len()];
                (more as u32 + 1, width.max(self.major - most))
            }
        }
    }
}

/// What a sampler reads at some level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct LevelChoice {
    pub filter: Filter,
    pub level: u32,
    /// The weight of the next level, from 0 up to 1. It is 0 on the last level.
    pub next_share: Lod,
}

impl Sampler {
    /// Applies the level range and the filters to `lod`, bias included, in a chain of `levels`.
    #[inline(always)]
    pub(crate) fn choose_level(&self, lod: Lod, levels: u32) -> LevelChoice {
        let [least, greatest] = self.lod_range();
        let lod = lod.max(least).min(greatest);
        if lod <= Lod::ZERO {
            return LevelChoice {
                filter: self.mag_filter(),
                level: 0,
                next_share: Lod::ZERO,
            };
        }
        let present = lod.min(Lod::from_bits((levels as i32 - 1) << Lod::FRAC_NBITS));
        let place = match self.mip_filter() {
            MipFilter::None => Lod::ZERO,
            MipFilter::Nearest => (present + (Lod::ONE >> 1_u32)).int(),
            MipFilter::Linear => present,
        };
        LevelChoice {
            filter: self.min_filter(),
            level: place.to_bits() as u32 >> Lod::FRAC_NBITS,
            next_share: place.frac(),
        }
    }

    /// For reads that take one level: the nearest to `level` plus the bias, and its filter.
    pub(crate) fn one_level(&self, level: u32, levels: u32) -> (u32, Filter) {
        let lod = Lod::saturating_from_num(level).saturating_add(self.lod_bias());
        let choice = self.choose_level(lod, levels);
        let is_next_nearer = choice.next_share >= Lod::ONE >> 1_u32;
        (choice.level + u32::from(is_next_nearer), choice.filter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_holds_logarithms() {
        for (count, lod) in (1..).zip(LOG2) {
            assert_eq!(lod, Lod::from_num(libm::log2(f64::from(count))));
        }
    }
}
