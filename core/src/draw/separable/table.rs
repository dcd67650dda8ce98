//! Which separable loops there are.

#[cfg(all(arm_dsp, not(arm_helium)))]
use super::dsp::tuned;
use super::portable::{
    coarse_across, coarse_down, coarse_down_over, srgb_across, srgb_down, srgb_down_over,
};
#[cfg(thumb1)]
use super::thumb1::tuned;
use super::types::{Across, Down};
#[cfg(any(all(arm_dsp, not(arm_helium)), thumb1))]
use super::types::{Column, Pass};
use crate::draw::pixel::filter::{COARSE_BITS, FINE_BITS};

/// One formula's loops: for RGB565 with its low byte first, and with its high byte first.
pub(crate) struct Formula {
    pub across: [Across; 2],
    pub down: [Down; 2],
    /// For a draw with a tint or an opacity.
    pub down_over: [Down; 2],
    pub fraction_bits: u32,
    /// How many words the sums of two columns take.
    pub pair_words: usize,
}

/// The formulas for `Linear` and for `Srgb`.
pub(crate) type Formulas = [Formula; 2];

macro_rules! formulas {
    ($kind:ident) => {
        [
            Formula {
                across: [$kind!(coarse_across, false), $kind!(coarse_across, true)],
                down: [$kind!(coarse_down, false), $kind!(coarse_down, true)],
                down_over: [
                    $kind!(coarse_down_over, false),
                    $kind!(coarse_down_over, true),
                ],
                fraction_bits: COARSE_BITS,
                pair_words: 3,
            },
            Formula {
                across: [$kind!(srgb_across, false), $kind!(srgb_across, true)],
                down: [$kind!(srgb_down, false), $kind!(srgb_down, true)],
                down_over: [$kind!(srgb_down_over, false), $kind!(srgb_down_over, true)],
                fraction_bits: FINE_BITS,
                pair_words: 6,
            },
        ]
    };
}

macro_rules! twin {
    ($twin:ident, $is_big_endian:literal) => {
        $twin::<$is_big_endian>
    };
}

pub(crate) const PORTABLE: Option<&Formulas> = Some(&formulas!(twin));

#[cfg(any(all(arm_dsp, not(arm_helium)), thumb1))]
pub(crate) const TUNED: Option<&Formulas> = Some(&formulas!(tuned));
/// Helium's fused loops do better.
#[cfg(arm_helium)]
pub(crate) const TUNED: Option<&Formulas> = None;
#[cfg(not(any(arm_dsp, thumb1)))]
pub(crate) const TUNED: Option<&Formulas> = PORTABLE;
