//! Kernels for Cortex-M cores with Helium. Each gives the bits of its twin in
//! [`portable`](super::portable), and has the contract of [`Paint`](super::Paint).
//!
//! Vector loads fault unless their lanes are aligned, so each kernel leaves to [`dsp`] what its
//! loop cannot take. The loops are tail-predicated: lanes past the last pixel touch no memory.

use core::arch::naked_asm;

pub(super) use super::dsp::tally;
use super::portable::{Linked, Quads};
use super::{Feed, dsp};
use crate::color::ColorSpace;
use crate::draw::formula::{FULL_ALPHA, Linear};
use crate::draw::walk::Path;
use crate::format::FormatId;

/// Whether texels of `texel_bytes`, and the target's pixels, lie at multiples of their sizes.
#[inline(always)]
fn is_aligned(feed: &Feed, texel_bytes: usize, out: *mut u8) -> bool {
    ((feed.texels.addr() | feed.stride) % texel_bytes) | (out.addr() % 2) == 0
}

/// Saves registers, then loads `r0` u, `r1` v, `r2` and `r3` their steps, `r4` texels, `r5` stride,
/// `r6` out, `lr` pixels and `r8` share. No Rust target tells the assembler of Helium.
macro_rules! enter {
    () => {
        "
        .cpu cortex-m55
        push {{r4-r11, lr}}
        mov r6, r2
        mov lr, r3
        ldm r1, {{r4, r5, r8}}
        ldm r0, {{r0-r3}}
        "
    };
}

/// Puts four pixels' u in `q0` and v in `q1`, and makes the steps four pixels long.
macro_rules! four_places {
    () => {
        "
        mov r12, #0
        vidup.u32 q2, r12, #1
        vdup.32 q0, r0
        vdup.32 q1, r1
        vmla.u32 q0, q2, r2
        vmla.u32 q1, q2, r3
        lsls r2, r2, #2
        lsls r3, r3, #2
        "
    };
}

/// Stores four pixels from their fields, of which green is in `q1`.
#[rustfmt::skip]
macro_rules! store {
    ($red:literal, $blue:literal) => {
        concat!("
            vsli.32 ", $blue, ", q1, #5
            vsli.32 ", $blue, ", ", $red, ", #11
            .if {to_big}
            vrev16.8 ", $blue, ", ", $blue, "
            .endif
            vstrh.32 ", $blue, ", [r6], #8
        ")
    };
}

/// Ends a fine kernel's loop, and then the kernel, which has 80 bytes of stack with u and v first.
macro_rules! leave_fine {
    () => {
        "
        vldrw.u32 q0, [sp]
        vldrw.u32 q1, [sp, #16]
        letp lr, 2b
        add sp, #80
        vpop {{d8-d15}}
        pop {{r4-r11, pc}}
        .ltorg
        "
    };
}

mod srgb;

pub(super) unsafe extern "C" fn nearest<const SWAP: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    // SAFETY: the contract is the caller's, and the vector loop gets only aligned memory.
    unsafe {
        if is_aligned(feed, 2, out) {
            nearest_by_four::<SWAP>(path, feed, out, pixels);
        } else {
            dsp::nearest::<SWAP>(path, feed, out, pixels);
        }
    }
}

#[unsafe(naked)]
unsafe extern "C" fn nearest_by_four<const SWAP: bool>(_: &Path, _: &Feed, _: *mut u8, _: usize) {
    naked_asm!(
        enter!(),
        four_places!(),
        "
        vpush {{d8-d9}}
        lsrs r5, r5, #1
        vdup.16 q4, r5
        mov r5, #1 << 15
        dlstp.32 lr, lr
    2:  vmullt.u16 q2, q1, q4
        vqdmlah.s32 q2, q0, r5          @ adds the top half of u
        vldrh.u32 q3, [r4, q2, uxtw #1]
        vadd.i32 q0, q0, r2
        vadd.i32 q1, q1, r3
        .if {swap}
        vrev16.8 q3, q3
        .endif
        vstrh.32 q3, [r6], #8
        letp lr, 2b
        vpop {{d8-d9}}
        pop {{r4-r11, pc}}
        ",
        swap = const SWAP as u8,
    )
}

/// Whether [`coarse_by_eight`] can take a path, and would repay its set-up.
#[inline(always)]
fn suits_eight_lanes(path: &Path, feed: &Feed, out: *mut u8, pixels: usize) -> bool {
    // At most so many texels lie between the first of eight pixels and the last.
    let reach = |axis: usize| (path.step[axis].to_bits().unsigned_abs() as usize >> 13) + 1;
    pixels > 4 && is_aligned(feed, 2, out) && reach(1) * (feed.stride / 2) + reach(0) < 1 << 15
}

pub(super) unsafe extern "C" fn coarse<const FROM_BIG: bool, const TO_BIG: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    // SAFETY: the contract is the caller's, and the vector loop gets only what suits it.
    unsafe {
        if suits_eight_lanes(path, feed, out, pixels) {
            coarse_by_eight::<FROM_BIG, TO_BIG, false>(path, feed, out, pixels);
        } else {
            dsp::coarse::<FROM_BIG, TO_BIG>(path, feed, out, pixels);
        }
    }
}

pub(super) unsafe extern "C" fn fade<const FROM_BIG: bool, const TO_BIG: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    // SAFETY: the contract is the caller's, and the vector loop gets only what suits it.
    unsafe {
        if suits_eight_lanes(path, feed, out, pixels) {
            coarse_by_eight::<FROM_BIG, TO_BIG, true>(path, feed, out, pixels);
        } else {
            dsp::fade::<FROM_BIG, TO_BIG>(path, feed, out, pixels);
        }
    }
}

/// Lanes have 16 bits, so a place is two fractions and an offset in texels from a base that follows
/// the path, 2^15 texels before the first lane.
///
/// No field is masked out. Whole texels are summed, as they are and shifted down to green and to
/// red, and the higher fields' part is then taken from each sum, which is exact modulo 2^16.
#[unsafe(naked)]
unsafe extern "C" fn coarse_by_eight<const FROM_BIG: bool, const TO_BIG: bool, const FADE: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    /// Eight pixels' fractions along one axis, and their texels from the first pixel's.
    #[rustfmt::skip]
    macro_rules! eight_places {
        ($fractions:literal, $texels:literal, $at:literal, $step:literal) => {
            concat!("
                uxth r7, ", $at, "
                vdup.32 q3, r7
                vmla.u32 q3, q2, ", $step, "
                vadd.i32 ", $texels, ", q3, ", $step, "
                vmov ", $fractions, ", q3
                vmovnt.i32 ", $fractions, ", ", $texels, "
                vsri.32 ", $texels, ", q3, #16
            ")
        };
    }
    #[rustfmt::skip]
    macro_rules! gather {
        ($base:literal) => {
            concat!("
                vldrh.u16 q3, [", $base, ", q7, uxtw #1]
                .if {from_big}
                vrev16.8 q3, q3
                .endif
            ")
        };
    }
    #[rustfmt::skip]
    macro_rules! sum_texel {
        ($base:literal, $add:literal, $weight:literal) => {
            concat!(gather!($base), "
                vmul.i16 q4, q3, ", $weight, "
                ", $add, " q0, q0, q4
                vshr.u16 q3, q3, #5
                vmul.i16 q4, q3, ", $weight, "
                ", $add, " q1, q1, q4
                vshr.u16 q3, q3, #6
                vmul.i16 q4, q3, ", $weight, "
                ", $add, " q2, q2, q4
            ")
        };
    }
    naked_asm!(
        enter!(),
        "
        vpush {{d8-d15}}
        sub sp, #48                     @ both fractions, and a weight
        mov r12, #0
        vidup.u32 q2, r12, #2
        ",
        eight_places!("q0", "q7", "r0", "r2"),
        eight_places!("q1", "q6", "r1", "r3"),
        "
        smlatb r4, r1, r5, r4
        lsrs r0, r0, #16
        add r4, r4, r0, lsl #1
        sub r4, r4, #1 << 16
        lsls r0, r2, #3                 @ the steps of the fractions
        lsls r1, r3, #3
        asrs r2, r2, #13
        adds r2, #1
        asrs r3, r3, #13
        adds r3, #1
        muls r3, r5, r3
        add r2, r3, r2, lsl #1          @ the step of the base, if both fractions carry
        lsrs r5, r5, #1
        vmla.u16 q7, q6, r5
        vmov.i16 q6, #0x8000
        vadd.i16 q7, q7, q6
        movs r3, #1
        mov r9, #1024
        mvn r10, #31
        mvn r11, #63
        .if {fade}
        rsb r12, r8, #256
        lsl r8, r8, #6
        .endif
        dlstp.16 lr, lr
    2:  vshr.u16 q5, q0, #11
        vstrh.16 q0, [sp]
        vshr.u16 q6, q1, #11
        vstrh.16 q1, [sp, #16]
        vmul.i16 q4, q5, q6             @ the lower right weight
        vshl.i16 q5, q5, #5
        vshl.i16 q6, q6, #5
        vsub.i16 q6, q6, q4             @ the lower left
        vadd.i16 q3, q5, q6
        vsub.i16 q3, q3, r9             @ minus the upper left
        vstrh.16 q3, [sp, #32]
        vsub.i16 q5, q5, q4             @ the upper right
        add r7, r4, r5, lsl #1
        adds r7, #2
        ",
        gather!("r7"),
        "
        vmul.i16 q0, q3, q4
        vshr.u16 q3, q3, #5
        vmul.i16 q1, q3, q4
        vshr.u16 q3, q3, #6
        vmul.i16 q2, q3, q4
        subs r7, #2
        ",
        sum_texel!("r7", "vadd.i16", "q6"),
        "adds r7, r4, #2",
        sum_texel!("r7", "vadd.i16", "q5"),
        "vldrh.u16 q5, [sp, #32]",
        sum_texel!("r4", "vsub.i16", "q5"),
        "
        vmla.u16 q0, q1, r10            @ blue
        vmla.u16 q1, q2, r11            @ green
        .if {fade}
        vldrh.u16 q3, [r6]
        .if {to_big}
        vrev16.8 q3, q3
        .endif
        vdup.16 q4, r8
        .irp sum, q0, q1, q2
        vmulh.u16 \\sum, \\sum, q4
        .endr
        vshr.u16 q4, q3, #11
        vmla.u16 q2, q4, r12
        vshr.u16 q5, q3, #5
        vmla.u16 q3, q5, r10
        vmla.u16 q0, q3, r12
        vmla.u16 q5, q4, r11
        vmla.u16 q1, q5, r12
        .endif
        .irp sum, q0, q1, q2
        vrshr.u16 \\sum, \\sum, #10 - 2 * {fade}
        .endr
        vsli.16 q0, q1, #5
        vsli.16 q0, q2, #11
        .if {to_big}
        vrev16.8 q0, q0
        .endif
        vstrh.16 q0, [r6], #16

        vldrh.u16 q0, [sp]
        vadd.i16 q0, q0, r0
        vpt.u16 cs, q0, r0              @ lanes with no carry
        vsubt.i16 q7, q7, r3
        vldrh.u16 q1, [sp, #16]
        vadd.i16 q1, q1, r1
        vpt.u16 cs, q1, r1
        vsubt.i16 q7, q7, r5
        vmov.u16 r7, q7[0]
        sub r7, r7, #1 << 15
        vsub.i16 q7, q7, r7
        add r4, r4, r7, lsl #1
        add r4, r2
        letp lr, 2b
        add sp, #48
        vpop {{d8-d15}}
        pop {{r4-r11, pc}}
        ",
        from_big = const FROM_BIG as u8,
        to_big = const TO_BIG as u8,
        fade = const FADE as u8,
    )
}

pub(super) unsafe extern "C" fn fine<Q: Quads, S: Linked, const OVER: bool, const TO_BIG: bool>(
    path: &Path,
    feed: &Feed,
    out: *mut u8,
    pixels: usize,
) {
    let suits = pixels > 1 && is_aligned(feed, Q::TEXEL_BYTES.into(), out);
    // SAFETY: the contract is the caller's, and a vector loop gets only aligned texels of its kind.
    unsafe {
        match const { (Q::TEXEL_BYTES, S::NAME, OVER) } {
            (4, ColorSpace::Linear, _) if suits => {
                fine_by_four::<Q, OVER, TO_BIG>(path, feed, out, pixels)
            }
            (4, ColorSpace::Srgb, _) if suits => {
                srgb::words::<Q, OVER, TO_BIG>(path, feed, out, pixels)
            }
            (2, ColorSpace::Srgb, false) if suits => {
                srgb::halfwords::<Q, TO_BIG>(path, feed, out, pixels)
            }
            _ => dsp::fine::<Q, S, OVER, TO_BIG>(path, feed, out, pixels),
        }
    }
}

/// Channels are summed unmasked, as in [`coarse_by_eight`], into `q0` to `q2`; and alpha into `q6`.
#[unsafe(naked)]
unsafe extern "C" fn fine_by_four<Q: Quads, const OVER: bool, const TO_BIG: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    /// Loads a texel's colour into `q3`, and multiplies its weight by its alpha.
    #[rustfmt::skip]
    macro_rules! gather {
        ($base:literal, $weight:literal) => {
            concat!("
                vldrw.u32 q3, [", $base, ", q7, uxtw #2]
                .if {over}
                vshr.u32 q4, q3, #24
                vmul.i32 ", $weight, ", ", $weight, ", q4
                .endif
                vbic.i32 q3, #0xff000000
            ")
        };
    }
    #[rustfmt::skip]
    macro_rules! sum_texel {
        ($base:literal, $add:literal) => {
            concat!(gather!($base, "q5"), "
                .if {over}
                ", $add, " q6, q6, q5
                .endif
                vmul.i32 q4, q3, q5
                ", $add, " q0, q0, q4
                .irp sum, q1, q2
                vshr.u32 q3, q3, #8
                vmul.i32 q4, q3, q5
                ", $add, " \\sum, \\sum, q4
                .endr
            ")
        };
    }
    /// Lays the sums over the target, rounds them and stores them.
    #[rustfmt::skip]
    macro_rules! finish {
        ($red:literal, $blue:literal) => {
            concat!("
                .if {over}
                vldrh.u32 q3, [r6]
                .if {to_big}
                vrev16.8 q3, q3
                .endif
                vsub.i32 q6, q6, r9     @ minus what shows through
                vshl.i16 q4, q3, #11
                vqdmulh.s32 q4, q4, r10
                vmul.i32 q4, q4, q6
                vsub.i32 ", $blue, ", ", $blue, ", q4
                vshl.i16 q4, q3, #5
                vsri.16 q4, q4, #6
                vshr.u32 q4, q4, #8
                vmul.i32 q4, q4, q6
                vsub.i32 q1, q1, q4
                vsri.16 q3, q3, #5
                vshr.u32 q3, q3, #8
                vmul.i32 q3, q3, q6
                vsub.i32 ", $red, ", ", $red, ", q3
                .endif
                .irp sum, q0, q1, q2
                .if {over} == 0
                vmul.i32 \\sum, \\sum, r9
                .endif
                vshr.u32 \\sum, \\sum, #16
                .endr
                vqrdmulh.s32 q0, q0, r11
                vqrdmulh.s32 q1, q1, r12
                vqrdmulh.s32 q2, q2, r11
                ",
                store!($red, $blue),
            )
        };
    }
    naked_asm!(
        enter!(),
        four_places!(),
        "
        vpush {{d8-d15}}
        sub sp, #80                     @ u, v and two weights
        lsrs r7, r5, #2
        adds r0, r4, r5
        adds r1, r0, #4
        adds r5, r4, #4
        mvn r8, #255
        mov r9, #{alpha}
        mov r10, #33 << 18              @ widens five bits
        ldr r11, ={to_5_bits} << 7
        ldr r12, ={to_6_bits} << 7
        dlstp.32 lr, lr
    2:  vshr.u32 q7, q0, #16
        vshr.u32 q2, q1, #16
        vmla.u32 q7, q2, r7
        vmovlt.u8 q2, q0                @ the fractions, in the low halves
        vadd.i32 q0, q0, r2
        vstrw.32 q0, [sp]
        vmovlt.u8 q3, q1
        vadd.i32 q1, q1, r3
        vstrw.32 q1, [sp, #16]
        vadd.i16 q0, q2, r8
        vadd.i16 q1, q3, r8
        vmullb.s16 q4, q2, q1           @ minus the upper right weight
        vstrw.32 q4, [sp, #32]
        vmullb.s16 q4, q0, q3           @ minus the lower left
        vstrw.32 q4, [sp, #48]
        vmullb.s16 q5, q0, q1           @ the upper left
        vmullb.s16 q6, q2, q3           @ the lower right
        ",
        gather!("r1", "q6"),
        "
        vmul.i32 q0, q3, q6
        .irp sum, q1, q2
        vshr.u32 q3, q3, #8
        vmul.i32 \\sum, q3, q6
        .endr
        ",
        sum_texel!("r4", "vadd.i32"),
        "vldrw.u32 q5, [sp, #32]",
        sum_texel!("r5", "vsub.i32"),
        "vldrw.u32 q5, [sp, #48]",
        sum_texel!("r0", "vsub.i32"),
        "
        vmla.u32 q0, q1, r8
        vmla.u32 q1, q2, r8
        .if {blue_first}
        ",
        finish!("q2", "q0"),
        ".else",
        finish!("q0", "q2"),
        ".endif",
        leave_fine!(),
        blue_first = const matches!(Q::ID, FormatId::Bgra8) as u8,
        over = const OVER as u8,
        to_big = const TO_BIG as u8,
        alpha = const if OVER { FULL_ALPHA } else { 255 },
        to_5_bits = const Linear::TO_5_BITS,
        to_6_bits = const Linear::TO_6_BITS,
    )
}
