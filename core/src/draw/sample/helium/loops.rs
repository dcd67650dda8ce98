//! Whole samplers, in the [frame](super::frame)'s and the [filter](super::filter)'s registers.

/// Stores the four pixels in `q0` to `q3`, and ends the loop and the run. It is label 3.
#[rustfmt::skip]
macro_rules! store_pixels {
    () => {
        concat!("
        3:  vidup.u32 q7, r6, #8
            vadd.i32 q7, q7, q7
            vstrw.32 q0, [q7]
            vstrw.32 q1, [q7, #4]
            vstrw.32 q2, [q7, #8]
            vstrw.32 q3, [q7, #12]
            letp lr, 2b
            ", next_run!(),
        )
    };
}
pub(crate) use store_pixels;

/// The loop for texels with no alpha.
#[rustfmt::skip]
macro_rules! opaque {
    () => {
        concat!(start_run!(), filter!(opaque), "
            mov r7, #255 << 22
            vdup.32 q3, r7
        ", store_pixels!())
    };
}
pub(crate) use opaque;

/// The loops for texels with alpha, chosen by the `Texels` at `r0`.
#[rustfmt::skip]
macro_rules! translucent {
    () => {
        concat!("
            ldr r7, [r0, #20]
            cmp r7, #0
            bne 5f
            ", start_run!(), filter!(by_alpha), "
            vshl.i32 q3, q3, #8
            ", store_pixels!(), "
            .if .Lnarrows
        4:  .irp channel, q0, q1, q2, q3
            vmov.i32 \\channel, #0
            .endr
            b 3b
            .endif
        5:
            .if !{coarse}
            cmp r7, #1
            bne 6f                      @ alpha is ignored
            ", start_run!(), filter!(independent), "
            vshl.i32 q3, q3, #8
            ", store_pixels!(), "
            .endif
        6:  ", opaque!(),
        )
    };
}
pub(crate) use translucent;

/// A sampler that takes four pixels at a time.
#[rustfmt::skip]
macro_rules! by_four {
    ($name:expr, $filter:ident, $layout:tt, $loops:ident) => {{
        #[allow(unused_imports, reason = "each form takes only some")]
        use $crate::draw::sample::helium::{filter::*, frame::*, loops::*};
        vector_loop!($name, [
            check!(2), enter!(), prepare_filter!(),
            "
            .if {size} == 2 && !{srgb} && !{coarse}
            ldr r8, ={widened}
            .endif
            ",
            $loops!(),
            ],
            $layout, $filter, 4,
            widened = sym $crate::color::WIDENED,
        )
    }};
}
pub(crate) use by_four;

/// A mask's colour is its alpha in both colour spaces, unless alpha does not weigh it.
#[rustfmt::skip]
macro_rules! mask {
    ($name:expr) => {{
        #[allow(unused_imports, reason = "each form takes only some")]
        use $crate::draw::sample::helium::{filter::*, frame::*, loops::*};
        vector_loop!($name, [
            check!(2),
            "
            ldr r7, [r0, #20]
            cmp r7, #0
            bne 7f
            mov r8, #255
            ",
            enter!(), prepare_filter!(), start_run!(), locate!(0),
            gather_alphas!("r4", "r5", "q7"), weigh_by_alpha!(),
            "
            vmul.i32 q0, q4, r8
            vmov q1, q0
            vmov q2, q0
            vshl.i32 q3, q4, #8
            ",
            store_pixels!(),
            ],
            [0, 0, 0], linear, 4,
        )
    }};
}
pub(crate) use mask;

/// As `twin!` of the Rust samplers.
#[rustfmt::skip]
macro_rules! tuned {
    ($name:expr, $filter:ident, [$($layout:tt)*], $twin:expr) => {{
        static SCALAR: SampleLoop = $crate::draw::sample::dsp::tuned!($name, $filter, [$($layout)*], $twin);
        tuned!(@ $name, $filter, $($layout)*)
    }};
    // No gather reads three bytes.
    (@ $name:expr, $filter:ident, $(bytes 3, $red:literal, 0)?) => { SCALAR };
    (@ $name:expr, $filter:ident, bytes $size:literal, $red:literal, 0) => {
        $crate::draw::sample::helium::loops::by_four!($name, $filter, [$size, $red, 0], opaque)
    };
    (@ $name:expr, $filter:ident, bytes $size:literal, $red:literal, 1) => {
        $crate::draw::sample::helium::loops::by_four!($name, $filter, [$size, $red, 0], translucent)
    };
    (@ $name:expr, coarse, fields $from_big:literal, 0) => {{
        use $crate::draw::sample::helium::{coarse::*, frame::*};
        vector_loop!($name, [by_eight!(store_coarse_pixels!())], [2, 0, $from_big], coarse, 4,)
    }};
    (@ $name:expr, $filter:ident, fields $from_big:literal, 0) => {
        $crate::draw::sample::helium::loops::by_four!($name, $filter, [2, 0, $from_big], opaque)
    };
    (@ $name:expr, $filter:ident, fields $from_big:literal, 1) => {
        $crate::draw::sample::helium::loops::by_four!($name, $filter, [2, 0, $from_big], translucent)
    };
    (@ $name:expr, $filter:ident, mask) => {
        $crate::draw::sample::helium::loops::mask!($name)
    };
}
pub(crate) use tuned;
