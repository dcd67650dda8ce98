//! The fused loops for Cortex-M cores with Helium, joined from the pieces of the
//! [samplers](crate::draw::sample::helium) and the [blenders](crate::draw::blend::helium). Each
//! gives the bits of its Rust twin.

use core::mem::MaybeUninit;

use crate::draw::blend::blenders::{RGB565, RGB565_BE};
use crate::draw::pixel::compose::FIELD_GAINS;
use crate::draw::pixel::types::{Ink, Pixel, Run, Texels};
use crate::draw::sample::Samplers;
use crate::rolled::keep_rolled;
use crate::sampler::Filter;

/// Stands in for a bilinear loop that the DSP extension lacks, by the sampler and the blender
/// themselves. It has the contract of a [`SampleLoop`](crate::draw::pixel::types::SampleLoop).
#[inline(always)]
pub(super) unsafe fn unfused<const TO_BIG: bool>(
    samplers: &Samplers,
    texels: &Texels,
    mut runs: *const Run,
    end: *const Run,
    mut out: *mut u8,
) {
    // It lies under the deepest frames of a draw.
    const ROOM: u32 = 2;
    let mut room = MaybeUninit::<[Pixel; ROOM as usize]>::uninit();
    let ink = Ink {
        gains: FIELD_GAINS,
        srgb: texels.srgb,
        thresholds: 0,
        is_big_endian: TO_BIG,
    };
    let blenders = if TO_BIG { &RGB565_BE } else { &RGB565 };
    let blend = ink.srgb.map_or(blenders.linear, |_| blenders.srgb);
    let sample = samplers.choose(Filter::Linear, ink.srgb.is_some());
    while runs != end {
        // SAFETY: the contract is the caller's, and each piece of a run fits the room.
        unsafe {
            let mut rest = runs.read();
            while rest.count > 0 {
                keep_rolled();
                let count = rest.count.min(ROOM);
                let piece = [Run { count, ..rest }];
                let piece = piece.as_ptr_range();
                sample(texels, piece.start, piece.end, room.as_mut_ptr().cast());
                blend(&ink, room.as_ptr().cast(), out, count);
                out = out.add(2 * count as usize);
                rest.skip(count);
            }
            runs = runs.add(1);
        }
    }
}

/// It needs few vectors, and so has a smaller frame of its own. `r1` is the next run and `r3` the
/// output. `q0` and `q1` are the places, `r8` and `r9` their steps, and `q4` the stride in texels.
#[rustfmt::skip]
macro_rules! nearest {
    () => {
        concat!(check!(3), "
            vpush {{d8-d11}}
            lsrs r5, r5, #1
            vdup.16 q4, r5
            movs r0, #0
            vidup.u32 q5, r0, #1
            mov r5, #1 << 15
        1:  ldm r1!, {{r6-r9, lr}}
            vdup.32 q0, r6
            vmla.u32 q0, q5, r8
            vdup.32 q1, r7
            vmla.u32 q1, q5, r9
            lsl r8, r8, #2
            lsl r9, r9, #2
            add r0, r3, lr, lsl #1
            dlstp.32 lr, lr
        2:  vmullt.u16 q2, q1, q4
            vadd.i32 q1, q1, r9
            vqdmlah.s32 q2, q0, r5      @ adds the top half of u
            vldrh.u32 q3, [r4, q2, uxtw #1]
            vadd.i32 q0, q0, r8
            .if {from_big} != {to_big}
            vrev16.8 q3, q3
            .endif
            vstrh.32 q3, [r3], #8
            letp lr, 2b
            mov r3, r0
            cmp r1, r2
            bne 1b
            vpop {{d8-d11}}
            pop {{r4-r11, pc}}
        ")
    };
}
pub(super) use nearest;

/// Rounds the sums that `by_eight!` gives, and stores them.
macro_rules! store_sums {
    () => {
        "
        .irp sum, q3, q7, q0
        vrshr.u16 \\sum, \\sum, #10
        .endr
        vsli.16 q0, q7, #5
        vsli.16 q0, q3, #11
        .if {to_big}
        vrev16.8 q0, q0
        .endif
        vstrh.16 q0, [r6], #16
        "
    };
}
pub(super) use store_sums;

macro_rules! coarse {
    () => {
        by_eight!(store_sums!())
    };
}
pub(super) use coarse;

/// The mix is the earlier sum plus a share of the difference. Its low byte cannot change how it
/// rounds, so it fits a lane. The share is under 256, and `q6` is it times 256.
#[rustfmt::skip]
macro_rules! coarse_mixed {
    () => {
        by_eight!(pixel_offsets!(), "
            ldr r7, [sp, #48]
            ldrd r7, r12, [r7, #{earlier}]
            lsl r12, r12, #8
            vdup.16 q6, r12
            mvn r12, #63
            add r7, r7, r6, lsl #3
            .irp sum, q3, q7, q0
            vldrh.u16 q2, [r7, q1]
            adds r7, #2
            vshr.u16 q2, q2, #14
            vldrh.u16 q4, [r7, q1]
            .ifnc \\sum, q0
            adds r7, #2
            .endif
            vsli.16 q2, q4, #2
            vsub.i16 q4, \\sum, q2
            vmulh.u16 q4, q4, q6
            vpt.u16 hi, q2, \\sum       @ the difference is 2^16 too great
            vsubt.i16 q4, q4, q6
            vadd.i16 \\sum, q2, q4
            .endr
            ", store_sums!())
    };
}
pub(super) use coarse_mixed;

/// A whole loop, for runs of `$least` pixels or more. `$blend` takes the filter's pixels to the
/// stored channels. Both use `r0` to `r3`, so the blender's wait in the stack's first vector.
#[rustfmt::skip]
macro_rules! filter_and_blend {
    ($least:literal, $weighting:ident, $($blend:expr),*) => {
        concat!(check!($least), enter!(), prepare_filter!(), "
            .if {srgb}
            ldr r0, [r0, #16]
            ", prepare_srgb!(8), "
            .else
            movw r0, #{five_bit_gain}
            movw r1, #{six_bit_gain}
            mov r2, r0
            ldr r3, =-{alpha_gain}
            ldr r9, ={full_top_alpha} * {alpha_gain}
            .endif
            .if {size} == 1             @ indices are opaque, so their palette can have it back
            ldr r9, [sp, #48]
            ldr r9, [r9, #8]
            .endif
            stm sp, {{r0-r3}}
            ", start_run!(), filter!($weighting), "
            ldm sp, {{r0-r3}}
            ", $($blend,)* store_fields!(), "
        3:  letp lr, 2b
            ", next_run!(), "
            .if .Lnarrows && {coarse}
        4:  adds r6, #8
            b 3b
            .endif
            ",
        )
    };
}
pub(super) use filter_and_blend;

/// In `Srgb`, indices have no DSP sibling to take a lone pixel.
macro_rules! opaque {
    () => {
        filter_and_blend!("2 - ({size} & {srgb})", opaque, to_stored!("vmul"))
    };
}
pub(super) use opaque;

/// Colour that is weighted by alpha never outshines it.
macro_rules! words_over {
    () => {
        filter_and_blend!(1, by_alpha, through!(8), over!(0))
    };
}
pub(super) use words_over;

/// The filter leaves the translucent lanes in the predicate, and mostly there are none.
#[rustfmt::skip]
macro_rules! coarse_over {
    () => {
        filter_and_blend!(2, by_alpha, "
            vmrs r7, p0
            cbnz r7, 5f
            ", to_stored!("vmul"), "
            b 6f
        5:  ", through!(8), over!(0), "
        6:
        ")
    };
}
pub(super) use coarse_over;

/// A loop with this `$body` that writes RGB565. The rest is as for `vector_loop!`.
#[rustfmt::skip]
macro_rules! fused_loop {
    ($name:expr, $body:ident, $layout:tt, $filter:ident, $to_big:literal) => {{
        use $crate::draw::pixel::compose::{COARSE_GAINS, FIELD_GAINS, FULL_TOP_ALPHA};
        const GAINS: [u32; 4] = if vector_loop!(@ $filter).1 == 1 { COARSE_GAINS } else { FIELD_GAINS };
        #[allow(unused_imports, reason = "each loop takes only some")]
        use $crate::draw::{
            blend::helium::{over, prepare_srgb, store_fields, through, to_stored},
            fused::helium::{filter_and_blend, store_sums, $body},
            sample::helium::{coarse::*, filter::*, frame::*},
        };
        vector_loop!($name, [
            $body!(),
            "@ {to_size} {earlier} {byte} {five_bit_gain} {six_bit_gain} {alpha_gain} {full_top_alpha}",
            ],
            $layout, $filter, 1,
            to_size = const 2,
            to_big = const $to_big as u8,
            earlier = const core::mem::offset_of!(Texels, earlier),
            byte = const core::mem::offset_of!($crate::color::SrgbTables, byte),
            five_bit_gain = const GAINS[0],
            six_bit_gain = const GAINS[1],
            alpha_gain = const GAINS[3],
            full_top_alpha = const FULL_TOP_ALPHA,
        )
    }};
}
pub(super) use fused_loop;

/// As `twin!` of the Rust loops.
#[rustfmt::skip]
macro_rules! tuned {
    ($name:expr, words_over, $from_big:literal, $to_big:literal) => { tuned!(@ alone $name, BGRA8, words_over, 4, linear, $to_big) };
    ($name:expr, srgb_words_over, $from_big:literal, $to_big:literal) => { tuned!(@ alone $name, BGRA8, words_over, 4, srgb, $to_big) };
    ($name:expr, srgb_indices, $from_big:literal, $to_big:literal) => { tuned!(@ alone $name, BC1, opaque, 1, srgb, $to_big) };
    ($name:expr, indices, $from_big:literal, $to_big:literal) => { tuned!(@ $name, indices, opaque, [1, 2], linear, $from_big, $to_big) };
    ($name:expr, srgb, $from_big:literal, $to_big:literal) => { tuned!(@ $name, srgb, opaque, [2, 0], srgb, $from_big, $to_big) };
    ($name:expr, $twin:ident, $from_big:literal, $to_big:literal) => { tuned!(@ $name, $twin, $twin, [2, 0], coarse, $from_big, $to_big) };
    // These have no DSP sibling.
    (@ alone $name:expr, $samplers:ident, $body:ident, $size:literal, $filter:ident, $to_big:literal) => {{
        use $crate::draw::{fused::helium::unfused, sample::samplers::$samplers};
        unsafe extern "C" fn scalar(texels: &Texels, runs: *const Run, end: *const Run, out: *mut u8) {
            // SAFETY: the contract is the caller's, and the samplers are this row's format's.
            unsafe { unfused::<$to_big>(&$samplers, texels, runs, end, out) }
        }
        static SCALAR: SampleLoop = scalar;
        $crate::draw::fused::helium::fused_loop!($name, $body, [$size, 2, false], $filter, $to_big)
    }};
    (@ $name:expr, $twin:ident, $body:ident, [$size:literal, $red:literal], $filter:ident, $from_big:literal, $to_big:literal) => {{
        static SCALAR: SampleLoop = $crate::draw::fused::dsp::tuned!($name, $twin, $from_big, $to_big);
        $crate::draw::fused::helium::fused_loop!($name, $body, [$size, $red, $from_big], $filter, $to_big)
    }};
}
pub(super) use tuned;
