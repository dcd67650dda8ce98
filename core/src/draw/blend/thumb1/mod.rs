//! Blenders for the Cortex-M0+ and M23. Each gives the bits of its twin in
//! [`portable`](super::portable).
//!
//! The macros give assembly text. They call each other by bare names, which `tuned!` imports.

pub(crate) mod bytes;
pub(crate) mod frame;
pub(crate) mod rgb565;

/// As [`twin!`](super::portable::twin), in assembly where the target has any.
macro_rules! tuned {
    ($name:expr, $space:ident, [], $twin:expr) => {
        $crate::draw::blend::portable::twin!($name, $space, [], $twin)
    };
    ($name:expr, $space:ident, [dithered], $twin:expr) => {
        tuned!($name, $space, [bytes 2, 0, 0], $twin)
    };
    ($name:expr, linear, [fields $big:literal], $twin:expr) => {
        tuned!(@ linear_565_blender!($name, $big))
    };
    ($name:expr, srgb, [fields $big:literal], $twin:expr) => {
        tuned!(@ srgb_565_blender!($name, $big))
    };
    ($name:expr, linear, [bytes $($target:literal),*], $twin:expr) => {
        tuned!(@ bytes_blender!($name, over_linear_bytes, 0, [$($target),*], $twin))
    };
    ($name:expr, srgb, [bytes $($target:literal),*], $twin:expr) => {
        tuned!(@ bytes_blender!($name, over_srgb_bytes, 1, [$($target),*], $twin))
    };
    (@ $blender:expr) => {{
        #[allow(unused_imports, reason = "no blender needs them all")]
        use $crate::draw::{
            blend::thumb1::{bytes::*, frame::*, rgb565::*},
            sample::thumb1::fine::field_light,
        };
        $blender
    }};
}
pub(super) use tuned;
