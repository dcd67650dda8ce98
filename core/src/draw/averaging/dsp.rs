//! Inner boxes from `Linear` RGB565 for the DSP extension, with the bits of the loops in Rust. The
//! sums of two columns stay in the halves of a word, where one instruction weighs both.

use core::arch::asm;

use crate::draw::pixel::types::Pixel;
use crate::dsp::allow_dsp;

/// The sums of two columns: red, green less [`GREEN_BIAS`], and blue.
pub(super) type Pair = [u32; 3];
/// A sum of green may not fit a signed half, so this is taken off it.
pub(super) const GREEN_BIAS: u32 = 0x8000;
/// A column is 2^this long, along a row.
pub(super) const COLUMN_LOG: u32 = 9;

/// Columns of two texels or more, in fours. Assembly relies on the order of the fields.
#[repr(C)]
pub(super) struct Down {
    pub out: *mut Pair,
    pub end: *mut Pair,
    /// In bytes, from the first row to the last.
    pub span: usize,
    pub weights: [u32; 3],
    pub top: *const u8,
    pub stride: usize,
}

/// The caller promises that the texels are there, and that the output has room for some fours.
pub(super) type SumDown = unsafe fn(&Down);

/// Multiplies the two pairs at `r2` by `r10`: into `r4` to `r9`, or onto them. Each pair's third sum is
/// of whole words, from which blue is found later.
#[rustfmt::skip]
macro_rules! weigh {
    ($operation:literal, $onto:literal) => {
        concat!(weigh!($operation, $onto, 0, "r4", "r5", "r6"), weigh!($operation, $onto, 4, "r7", "r8", "r9"))
    };
    ($operation:literal, $onto:literal, $offset:literal, $red:literal, $green:literal, $whole:literal) => {
        concat!("
            ldr r12, [r2, #", $offset, "]
            .if {big_endian}
            rev16 r12, r12
            .endif
            and lr, r0, r12, lsr #11
            ", $operation, " ", $red, ", lr, r10", $onto, $red, "
            and lr, r1, r12, lsr #5
            ", $operation, " ", $green, ", lr, r10", $onto, $green, "
            ", $operation, " ", $whole, ", r12, r10", $onto, $whole, "
        ")
    };
}

/// A [`SumDown`].
#[inline(never)]
pub(super) unsafe fn sum_down<const BIG_ENDIAN: bool>(down: &Down) {
    // SAFETY: the caller's promises. The registers that cannot be named are saved.
    unsafe {
        asm!(
            "push {{r4-r7}}
            ldm r0, {{r4-r11}}
            push {{r4-r9}}
            mov r2, r10
            mov r3, r11
            add r11, r2, r6
            mov r0, #0x1f001f
            mov r1, #0x3f003f
        2:  ldr r10, [sp, #12]",
            // A multiply has no addend, so that operand becomes a comment.
            weigh!("mul", " @ "),
            "add r2, r3
            cmp r2, r11
            beq 4f
            ldr r10, [sp, #16]
        3:",
            weigh!("mla", ", "),
            "add r2, r3
            cmp r2, r11
            bne 3b
        4:  ldr r10, [sp, #20]",
            weigh!("mla", ", "),
            "sub r6, r6, r4, lsl #11
            sub r6, r6, r5, lsl #5
            sub r9, r9, r7, lsl #11
            sub r9, r9, r8, lsl #5
            eor r5, r5, #{bias}
            eor r8, r8, #{bias}
            ldm sp, {{r10, r12, lr}}
            stm r10!, {{r4-r9}}
            str r10, [sp]
            add r11, #8
            sub r2, r11, lr
            cmp r10, r12
            bne 2b
            add sp, #24
            pop {{r4-r7}}",
            big_endian = const BIG_ENDIAN as u8,
            bias = const GREEN_BIAS * 0x1_0001,
            inout("r0") down => _,
            out("r1") _, out("r2") _, out("r3") _, out("r8") _, out("r9") _,
            out("r10") _, out("r11") _, out("r12") _, out("lr") _,
        );
    }
}

/// What is the same for each box of a row. Assembly relies on the order of the fields.
#[repr(C)]
pub(super) struct Across {
    /// What each channel's sum starts from.
    pub addends: [u32; 3],
    /// Takes a box's start to the unit of [`COLUMN_LOG`], which its length is in.
    pub shift: u32,
    pub length: u32,
    pub pairs: *const Pair,
    pub alpha: u32,
    /// A sum drops so many bits, and is then scaled: for red and blue, and for green.
    pub drop: u32,
    pub scales: [u32; 2],
    /// From one box's start to the next one's, low word first, and the bytes from pixel to pixel.
    pub step: [u32; 2],
    pub way: isize,
    pub end: *mut Pixel,
    /// No box from this start on is made.
    pub limit: u32,
}

/// Makes pixels from a box's `start` on, at least one, and gives the next one's start and place.
///
/// # Safety
/// The boxes lie within the pairs, after which there is room for another. The output is there.
#[inline(never)]
pub(super) unsafe fn sum_across(across: &Across, start: i64, out: *mut Pixel) -> (i64, *mut Pixel) {
    let (mut low, mut high, mut out) = (start as u32, (start >> 32) as u32, out);
    // SAFETY: the caller's promises. The registers that cannot be named are saved.
    unsafe {
        asm!(
            allow_dsp!(),
            "push {{r4-r7}}
        2:  ldm r3, {{r4-r9}}
            lsl r10, r1, r7
            add r11, r10, r8
            mov r7, #{whole}
            @ How much of each column of its pair lies before the box's start, and before its end.
            ubfx r8, r10, #0, #{log} + 1
            subs r12, r8, #1 << {log}
            it hs
            pkhbths r8, r7, r12, lsl #16
            ubfx lr, r11, #0, #{log} + 1
            subs r12, lr, #1 << {log}
            it hs
            pkhbths lr, r7, r12, lsl #16
            lsr r10, r10, #{log} + 1
            rsbs r7, r10, r11, lsr #{log} + 1
            add r10, r10, r10, lsl #1
            add r9, r9, r10, lsl #2
            beq 5f
            rsb r8, r8, #{whole}
        3:  ldm r9!, {{r10-r12}}
            smlad r4, r10, r8, r4
            smlad r5, r11, r8, r5
            smlad r6, r12, r8, r6
            mov r8, #{whole}
            subs r7, #1
            bne 3b
        4:  ldm r9, {{r10-r12}}
            smlad r4, r10, lr, r4
            smlad r5, r11, lr, r5
            smlad r6, r12, lr, r6
            add lr, r3, #24
            ldm lr, {{r7-r12, lr}}
            lsr r4, r4, r8
            lsr r5, r5, r8
            lsr r6, r6, r8
            mul r4, r4, r9
            mul r5, r5, r10
            mul r6, r6, r9
            stm r2, {{r4-r7}}
            add r2, lr
            adds r0, r11
            adc r1, r12
            ldrd r4, r5, [r3, #52]
            cmp r2, r4
            it ne
            cmpne r5, r1
            bhi 2b
            b 6f
        5:  sub lr, r8
            b 4b
        6:  pop {{r4-r7}}",
            log = const COLUMN_LOG,
            whole = const 0x1_0001 << COLUMN_LOG,
            inout("r0") low,
            inout("r1") high,
            inout("r2") out,
            in("r3") across,
            out("r8") _, out("r9") _, out("r10") _, out("r11") _, out("r12") _, out("lr") _,
        );
    }
    (i64::from(high) << 32 | i64::from(low), out)
}
