//! The coarse read of opaque RGB565, eight pixels at a time, in the [frame](super::frame).
//!
//! Lanes have 16 bits, so a lane's place is two fractions and an offset in texels. That offset is
//! from a base that follows the run, 2^15 texels before the first lane.
//!
//! `r0` and `r1` are the first lane's place and `r2` and `r3` the steps. `r8`, `r9`, `r11` and `r12`
//! are constants. The stack's vectors are the lanes' numbers, their offsets and a sum.

/// Filters the texels in `q0` to `q3` by the fractions in `q5` and `q6`, into `$sum`. It uses
/// `$upper`. Each step negates, so that the one constant in `r9` serves here and to part the fields.
#[rustfmt::skip]
macro_rules! lerp_quad {
    ($sum:literal, $upper:literal) => {
        concat!(
            lerp_quad!(@ $upper, "q0", "q1", "q5"),
            lerp_quad!(@ $sum, "q2", "q3", "q5"),
            lerp_quad!(@ $sum, $upper, $sum, "q6"),
        )
    };
    (@ $result:literal, $from:literal, $to:literal, $fraction:literal) => {
        concat!("
            vsub.i16 ", $result, ", ", $from, ", ", $to, "
            vmul.i16 ", $result, ", ", $result, ", ", $fraction, "
            vmla.u16 ", $result, ", ", $from, ", r9
        ")
    };
}
pub(crate) use lerp_quad;

/// A whole loop. `$finish` takes the sums of red, green and blue in `q3`, `q7` and `q0`, and moves
/// `r6` past eight pixels. It may use `r7` and every vector.
///
/// No field is masked out. Whole texels are filtered, as they are and shifted down to green and to
/// red, and the higher fields' part is then taken from each sum, which is exact modulo 2^16.
#[rustfmt::skip]
macro_rules! by_eight {
    ($($finish:expr),*) => {
        concat!(check!(3), enter!(), "
            movs r0, #0
            vidup.u16 q0, r0, #1
            vstrh.16 q0, [sp]
            ldr r8, =2 << 16 | 1
            mvn r9, #31
            mvn r12, #63
            lsr r11, r5, #1
            add r4, r5                  @ as if both fractions carried in every lane
            adds r4, #2
            sub r4, r4, #1 << 16

        1:  ldm r10, {{r0-r3, lr}}
            eor r7, r3, r3, asr #31
            lsrs r7, r7, #13
            mla r7, r7, r11, r5
            cmp r7, #1 << 14            @ a row has fewer texels than that too
            bhs 6f
            ", note_end!(), "
            vldrh.u16 q0, [sp]
            vdup.16 q7, r2
            vmulh.u16 q7, q7, q0
            asrs r7, r2, #16
            vmla.u16 q7, q0, r7
            vdup.16 q1, r3
            vmulh.u16 q1, q1, q0
            asrs r7, r3, #16
            vmla.u16 q1, q0, r7
            vmla.u16 q7, q1, r11
            vmov.i16 q1, #1 << 15
            vadd.i16 q7, q7, q1
            vstrh.16 q7, [sp, #16]
            dlstp.16 lr, lr

        2:  vldrh.u16 q0, [sp]
            vmul.i16 q5, q0, r2
            vadd.i16 q5, q5, r0
            vmul.i16 q6, q0, r3
            vadd.i16 q6, q6, r1
            vldrh.u16 q7, [sp, #16]
            vpt.u16 cs, q5, r0          @ the lanes with no carry
            vsubt.i16 q7, q7, r8
            vpt.u16 cs, q6, r1
            vsubt.i16 q7, q7, r11
            smlatb r7, r1, r5, r4
            smlatt r7, r0, r8, r7
            vldrh.u16 q0, [r7, q7, uxtw #1]
            adds r7, #2
            vhadd.u16 q5, q5, r8
            vldrh.u16 q1, [r7, q7, uxtw #1]
            add r7, r5
            vshr.u16 q5, q5, #10
            vldrh.u16 q3, [r7, q7, uxtw #1]
            subs r7, #2
            vhadd.u16 q6, q6, r8
            vldrh.u16 q2, [r7, q7, uxtw #1]
            vshr.u16 q6, q6, #10
            add r0, r0, r2, lsl #3
            add r1, r1, r3, lsl #3
            .if {from_big}
            .irp texel, q0, q1, q2, q3
            vrev16.8 \\texel, \\texel
            .endr
            .endif
            ", lerp_quad!("q7", "q4"), "
            vstrh.16 q7, [sp, #32]
            .irp texel, q0, q1, q2, q3
            vshr.u16 \\texel, \\texel, #5
            .endr
            ", lerp_quad!("q7", "q4"), "
            .irp texel, q0, q1, q2, q3
            vshr.u16 \\texel, \\texel, #6
            .endr
            ", lerp_quad!("q3", "q4"), "
            vldrh.u16 q0, [sp, #32]
            vmla.u16 q0, q7, r9
            vmla.u16 q7, q3, r12
            ", $($finish,)* "
            letp lr, 2b
            ", next_run!(), "

        6:  ldrd r0, r2, [sp, #48]      @ the lanes would be too far apart
            mov r1, r10
            mov r3, r6
            add sp, #60
            vpop {{d8-d15}}
        ")
    };
}
pub(crate) use by_eight;

/// Puts the byte offsets of eight `Pixel`s in `q1`.
macro_rules! pixel_offsets {
    () => {
        "
        vldrh.u16 q1, [sp]
        vshl.i16 q1, q1, #4
        "
    };
}
pub(crate) use pixel_offsets;

/// Finishes `by_eight!` as a sampler. Words go by halves, since the tail's predicate may split a
/// lane of 32 bits.
#[rustfmt::skip]
macro_rules! store_coarse_pixels {
    () => {
        concat!(pixel_offsets!(), "
            .irp sum, q3, q7, q0
            vshl.i16 q2, \\sum, #14
            vstrh.16 q2, [r6, q1]
            adds r6, #2
            vshr.u16 q2, \\sum, #2
            vstrh.16 q2, [r6, q1]
            adds r6, #2
            .endr
            vmov.i16 q2, #0
            vstrh.16 q2, [r6, q1]
            adds r6, #2
            movw r7, #255 << 6
            vdup.16 q2, r7
            vstrh.16 q2, [r6, q1]
            adds r6, #8 * 16 - 14
        ")
    };
}
pub(crate) use store_coarse_pixels;
