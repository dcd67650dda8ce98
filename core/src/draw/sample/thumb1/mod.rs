//! Samplers for the Cortex-M0+ and M23, whose eight low registers are too few for the compiler.
//! Each gives the bits of its twin in [`portable`](super::portable).
//!
//! The macros give assembly text. They call each other by bare names, which `tuned!` imports.

pub(crate) mod alpha;
pub(crate) mod coarse;
pub(crate) mod fine;
pub(crate) mod frame;
pub(crate) mod mask;
pub(crate) mod quad;

/// As [`twin!`](super::portable::twin), in assembly where the layout has any.
macro_rules! tuned {
    ($name:expr, $filter:ident, [], $twin:expr) => {
        $crate::draw::sample::portable::twin!($name, $filter, [], $twin)
    };
    ($name:expr, $filter:ident, [mask], $twin:expr) => {
        $crate::draw::sample::thumb1::mask::MASK
    };
    ($name:expr, coarse, [fields $big:literal, $alpha:literal], $twin:expr) => {{
        use $crate::draw::sample::thumb1::{alpha::*, coarse::*, frame::*, quad::*};
        coarse_sampler!($name, $big, $alpha)
    }};
    ($name:expr, linear, $layout:tt, $twin:expr) => {
        tuned!(@ $name, 0, $layout)
    };
    ($name:expr, srgb, $layout:tt, $twin:expr) => {
        tuned!(@ $name, 1, $layout)
    };
    (@ $name:expr, $srgb:literal, [fields $big:literal, $alpha:literal]) => {
        tuned!(@ $name, $srgb, 2, 0, $big, $alpha)
    };
    (@ $name:expr, $srgb:literal, [bytes $bytes:literal, $red:literal, $alpha:literal]) => {
        tuned!(@ $name, $srgb, $bytes, $red, 0, $alpha)
    };
    (@ $name:expr, $($constant:literal),*) => {{
        use $crate::draw::sample::thumb1::{alpha::*, fine::*, frame::*, quad::*};
        fine_sampler!($name, $($constant),*)
    }};
}
pub(super) use tuned;
