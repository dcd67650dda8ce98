//! [`address`](super::super::address) for the DSP extension.

use core::arch::naked_asm;

use super::super::address::Mix;
use crate::draw::source::Source;
use crate::draw::walk::{Path, Reading};
use crate::dsp::allow_dsp;
use crate::format::Quad;
use crate::sampler::Wrap;

const _: () = assert!(
    Wrap::Repeat as u8 == 0 && Wrap::Mirror as u8 == 1 && Wrap::Clamp as u8 == 2,
    "the branch table lists the wrap modes in this order, then the border"
);

#[inline(always)]
pub(in super::super) fn address_settled(
    source: &Source<'_>,
    path: &Path,
    reading: &Reading,
    quads: &mut [Quad],
    mixes: &mut [Mix],
) -> bool {
    let ([across, down], count) = (&source.axes, quads.len().min(mixes.len()));
    // SAFETY: there are `count` quads and mixes.
    let reaches_border = count > 0
        && unsafe {
            fill(
                path,
                quads.as_mut_ptr(),
                mixes.as_mut_ptr(),
                count,
                across.interior(Reading::FINE.margin),
                down.interior(Reading::FINE.margin),
                across.wrap as u32 | (down.wrap as u32) << 8,
                reading.reflect(0),
            )
        };
    if across.first() | down.first() != 0 {
        for quad in quads {
            let (x, y) = (across.first(), down.first());
            *quad = [quad[0] + x, quad[1] + x, quad[2] + y, quad[3] + y];
        }
    }
    reaches_border
}

/// Mends one axis's indices and mix for a place outside the interior, and goes to `$next`; or moves
/// the place nearer, and starts the pixel again.
#[rustfmt::skip]
macro_rules! wrap_axis {
    ($axis:literal, $place:literal, $step:literal, $interior:literal, $first:literal, $second:literal, $next:literal) => {
        concat!("
            ldrb ", $second, ", [sp, #48 + ", $axis, "]
            tbb [pc, ", $second, "]
        4:  .byte (7f - 4b) / 2, (5f - 4b) / 2, (6f - 4b) / 2, (8f - 4b) / 2
        5:  ", wrap_axis!(@is_on_edge $place, $interior, $first), "     @ mirror
            beq 6f
            add ", $second, ", ", $interior, ", #1 << 16
            bic ", $second, ", ", $second, ", ", $place, ", asr #31
            ldr ", $first, ", [sp, #52]
            sub ", $place, ", ", $first, ", ", $place, "
            add ", $place, ", ", $place, ", ", $second, ", lsl #1
            rsb ", $step, ", ", $step, ", #0
            b 2b
        6:  bfc r0, #16 * ", $axis, ", #16                              @ clamp
        9:  bic ", $first, ", ", $interior, ", ", $place, ", asr #31
            lsrs ", $first, ", #16
            mov ", $second, ", ", $first, "
            b ", $next, "
        7:  ", wrap_axis!(@is_on_edge $place, $interior, $first), "     @ repeat
            bne 4f
            lsrs ", $first, ", ", $interior, ", #16
            bne ", $next, "                                             @ the second is already 0
            b 6b
        4:  add ", $second, ", ", $interior, ", #1 << 16
            cmp ", $place, ", #0
            ite lt
            addlt ", $place, ", ", $second, "
            subge ", $place, ", ", $second, "
            b 2b
        8:  str ", $second, ", [sp]                                     @ border
            ", wrap_axis!(@is_on_edge $place, $interior, $first), "
            beq 4f
            bfi r0, ", $second, ", #16 * ", $axis, ", #16               @ 3: both are outside
            b 9b
        4:  movs ", $second, ", #2
            add ", $second, ", ", $second, ", ", $place, ", asr #31
            orr r0, r0, ", $second, ", lsl #16 * ", $axis, "
            b 9b
        ")
    };
    (@is_on_edge $place:literal, $interior:literal, $spare:literal) => {
        concat!("
            orr ", $spare, ", ", $interior, ", ", $place, ", asr #31
            eor ", $spare, ", ", $place, "
            lsrs ", $spare, ", #16"
        )
    };
}

/// Writes one quad and mix or more, with indices that count from each window's first.
#[unsafe(naked)]
unsafe extern "C" fn fill(
    path: &Path,
    quads: *mut Quad,
    mixes: *mut Mix,
    count: usize,
    interior_across: u32,
    interior_down: u32,
    wraps: u32,
    reflection: i32,
) -> bool {
    naked_asm!(
        allow_dsp!(),
        "
        add r12, r1, r3, lsl #4
        movs r3, #0                     @ whether a border was reached
        push {{r3-r11, lr}}
        mov r3, r12
        ldrd r8, r9, [sp, #40]
        ldm r0, {{r10-r12, lr}}
    2:  lsr r4, r10, #16
        adds r5, r4, #1
        lsr r6, r11, #16
        adds r7, r6, #1
        pkhbt r0, r10, r11, lsl #16
        and r0, r0, #0xff00ff00
        cmp r10, r8
        bhs 20f
    30: cmp r11, r9
        bhs 21f
    31: stm r1!, {{r4-r7}}
        str r0, [r2], #4
        add r10, r12
        add r11, lr
        cmp r1, r3
        bne 2b
        ldr r0, [sp]
        and r0, r0, #1
        pop {{r3-r11, pc}}
    20:",
        wrap_axis!(0, "r10", "r12", "r8", "r4", "r5", "30b"),
        "21:",
        wrap_axis!(1, "r11", "lr", "r9", "r6", "r7", "31b"),
    )
}
