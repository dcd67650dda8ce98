//! The twin of [`bilinear`](crate::draw::pixel::filter::bilinear) for A8, whose colour is white.

use super::frame::{each_place, enter, next_place, reload_place, sample_loop, step_place};
use super::quad::{find_quad, fraction};
use crate::draw::pixel::types::{FULL_COLOR, Run, SampleLoop, Texels};

/// Takes the place in `r0` and `r1`, which it keeps, to the upper alphas in `r3` and `r4` and the
/// lower in `r5` and `r2`.
#[rustfmt::skip]
macro_rules! load_alphas {
    () => {
        concat!(find_quad!(), "
            ldrb r3, [r5]
            ldrb r4, [r5, #1]
            ldrb r5, [r2]
            ldrb r2, [r2, #1]
        ")
    };
}

/// Takes those to their weighted sum in `r0`, and the pixel's alpha in `r3`.
#[rustfmt::skip]
macro_rules! filter_alphas {
    () => {
        concat!(fraction!("r0", "r0", 7), fraction!("r1", "r1", 7), "
            subs r4, r4, r3
            muls r4, r0, r4
            lsls r3, r3, #7
            adds r3, r3, r4
            subs r2, r2, r5
            muls r2, r0, r2
            lsls r5, r5, #7
            adds r5, r5, r2
            subs r5, r5, r3
            muls r5, r1, r5
            lsls r3, r3, #7
            adds r0, r3, r5
            lsls r3, r0, #8
        ")
    };
}

/// White has the same bits in both colour spaces, so one loop serves them.
#[rustfmt::skip]
pub(crate) const MASK: SampleLoop = sample_loop!(
    "A8_bilinear",
    [
        enter!(),
        "cmp r6, #0",
        "bne 50f",
        each_place!(4, 0, [
            "
        51: stm r7!, {{r2-r5}}          @ four alphas of zero
            ", next_place!(), "
        52: ldr r0, ={full_color}
            ldr r3, ={full_alpha}
            b 53f
            "
        ], [
            load_alphas!(), "
            adds r6, r3, r4
            adds r6, r6, r5
            adds r6, r6, r2
            beq 51b
            adds r6, #4
            lsrs r6, r6, #10
            bne 52b
            ", filter_alphas!(), "
            subs r0, r3, r0
        53: movs r1, r0
            movs r2, r0
            stm r7!, {{r0-r3}}
            "
        ]),
        // With any other weighting, the colour does not fade.
        "50:",
        each_place!(4, 0, [], [
            "
            ldr r3, ={full_alpha}
            ldr r6, [sp, #{weighting}]
            cmp r6, #1
            bne 54f
            ", load_alphas!(), filter_alphas!(), "
        54: ldr r0, ={full_color}
            movs r1, r0
            movs r2, r0
            stm r7!, {{r0-r3}}
            "
        ]),
    ],
    bytes = const 1,
    palette = const 0,
    full_color = const FULL_COLOR,
);
