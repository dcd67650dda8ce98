//! The [`Columnwise`] samplers, for texels of four bytes and the DSP extension. Their Rust twin is
//! the bilinear sampler.

use core::arch::naked_asm;

use super::types::Columnwise;
use crate::draw::pixel::filter::{FINE_BITS, fractions};
use crate::draw::pixel::types::{Pixel, Run, Texels, Weighting, hot_loop};
use crate::dsp::allow_dsp;
use crate::format::id::FormatId;

pub(crate) const fn of(id: FormatId) -> Option<Columnwise> {
    match id {
        FormatId::Rgba8 => Some(sample::<true>),
        FormatId::Bgra8 | FormatId::Bgrx8 => Some(sample::<false>),
        _ => None,
    }
}

/// Filters columns of two texels down, to pixels that are 128 times too small.
#[repr(C)]
struct Down {
    /// The upper row's in the low half.
    weights: u32,
    stride: usize,
    weighting: Weighting,
}

/// It takes the first column's upper texel, and the output with its end.
type DownLoop = unsafe extern "C" fn(&Down, *const u8, *mut Pixel, *mut Pixel);

macro_rules! down {
    ($name:literal, $red:literal, $blue:literal) => {
        hot_loop!($name, #[unsafe(naked)] fn(_: &Down, _: *const u8, _: *mut Pixel, _: *mut Pixel) {
            naked_asm!(concat!(allow_dsp!(), "
                    push {{r4-r9, lr}}
                    ldm r0, {{r0, r12, lr}}
                    cmp lr, #{opaque}
                    bhs 2f
                    cmp lr, #{by_alpha}
                    bne 3f
                    mov lr, #0x01000100
                1:", columns!(), "
                    smulbb r8, r7, r0
                    smultt r7, r7, r0
                    pkhbt r8, r8, r7, lsl #16
                    smuad r7, r8, lr
                    ", colors!($red, $blue), "
                    bne 1b
                    pop {{r4-r9, pc}}

                2:  mov lr, #0x00ff00ff
                    b 4f
                3:  mov lr, #0
                4:  rsb r8, r0, r0, lsl #8
                5:", columns!(), "
                    orr r7, lr
                    smuad r7, r7, r0
                    lsls r7, #8
                    ", colors!($red, $blue), "
                    bne 5b
                    pop {{r4-r9, pc}}
                "),
                by_alpha = const Weighting::ByAlpha as u32,
                opaque = const Weighting::Opaque as u32,
            )
        })
    };
}

/// Loads a column, with a channel of both texels in each register: byte 0 in `r9`, green in `r5`,
/// byte 2 in `r6` and alpha in `r7`.
macro_rules! columns {
    () => {
        "
        ldr r7, [r1, r12]
        ldr r4, [r1], #4
        pkhbt r5, r4, r7, lsl #16
        pkhtb r7, r7, r4, asr #16
        uxtb16 r9, r5
        uxtb16 r5, r5, ror #8
        uxtb16 r6, r7
        uxtb16 r7, r7, ror #8
        "
    };
}

/// Weights the colours by `r8`, stores the pixel and compares the output with its end.
#[rustfmt::skip]
macro_rules! colors {
    ($red:literal, $blue:literal) => {
        concat!("
        smuad r4, ", $red, ", r8
        smuad r5, r5, r8
        smuad r6, ", $blue, ", r8
        stm r2!, {{r4-r7}}
        cmp r2, r3
        ")
    };
}

const RED_FIRST_DOWN: DownLoop = down!("rgba_down", "r9", "r6");
const BLUE_FIRST_DOWN: DownLoop = down!("bgra_down", "r6", "r9");

/// Filters some of those columns across.
#[repr(C)]
struct Across {
    /// Where the first pixel reads, plus one as for [`fractions`].
    place: i32,
    step: i32,
    out: *mut Pixel,
    /// Where the column at place 0 is, or would be.
    columns: *const Pixel,
    end: *mut Pixel,
    /// For the loop that mixes: what is kept of the pixels there, and the weight of the new ones.
    shares: [u32; 2],
}

macro_rules! across {
    ($name:literal, $mixes:literal) => {
        hot_loop!($name, #[unsafe(naked)] fn(_: &Across) {
            naked_asm!("
                    push {{r4-r11, lr}}
                    ldm r0, {{r0-r6}}
                    push {{r4-r6}}
                1:  lsr lr, r0, #16
                    add lr, r3, lr, lsl #4
                    ldm lr, {{r4-r11}}
                    ubfx r12, r0, #9, #7
                    rsb lr, r12, #128
                    add r0, r1
                    mul r4, r4, lr
                    mla r4, r8, r12, r4
                    mul r5, r5, lr
                    mla r5, r9, r12, r5
                    mul r6, r6, lr
                    mla r6, r10, r12, r6
                    mul r7, r7, lr
                    mla r7, r11, r12, r7
                .if {mixes}
                    ldm r2, {{r8-r11}}
                    ldrd r12, lr, [sp, #4]
                .irp channel, r4, r5, r6, r7, r8, r9, r10, r11
                    lsr \\channel, \\channel, #14
                .endr
                    mul r4, r4, lr
                    mla r4, r8, r12, r4
                    mul r5, r5, lr
                    mla r5, r9, r12, r5
                    mul r6, r6, lr
                    mla r6, r10, r12, r6
                    mul r7, r7, lr
                    mla r7, r11, r12, r7
                .endif
                    stm r2!, {{r4-r7}}
                    ldr r4, [sp]
                    cmp r2, r4
                    bne 1b
                    add sp, #12
                    pop {{r4-r11, pc}}
                ",
                mixes = const $mixes,
            )
        })
    };
}

const ACROSS: unsafe extern "C" fn(&Across) = across!("columns_across", 0);
const MIXING_ACROSS: unsafe extern "C" fn(&Across) = across!("columns_across_mixed", 1);

unsafe fn sample<const RED_FIRST: bool>(
    texels: &Texels,
    runs: &[Run],
    [out, columns]: [*mut Pixel; 2],
    shares: Option<&[u32; 2]>,
) {
    let (Some(first), Some(last)) = (runs.first(), runs.last()) else {
        return;
    };
    let ends = [
        first.at[0] >> 16,
        last.after(last.count as i32 - 1)[0] >> 16,
    ];
    let (left, right) = (ends[0].min(ends[1]) as usize, ends[0].max(ends[1]) as usize);
    let [_, below] = fractions(first.at, FINE_BITS);
    let down = Down {
        weights: below * 0xffff + (1 << FINE_BITS),
        stride: texels.stride,
        weighting: texels.weighting,
    };
    let mut across = Across {
        place: 0,
        step: 0,
        out,
        columns: columns.wrapping_sub(left),
        end: out,
        shares: shares.copied().unwrap_or_default(),
    };
    // SAFETY: the contract is the caller's. A place that rounds up to the last column also loads the
    // spare one after it, and gives that no weight.
    unsafe {
        let from = texels
            .texels
            .add((first.at[1] >> 16) as usize * texels.stride + 4 * left);
        let filter = if RED_FIRST {
            RED_FIRST_DOWN
        } else {
            BLUE_FIRST_DOWN
        };
        filter(&down, from, columns, columns.add(right - left + 2));
        let filter = if shares.is_some() {
            MIXING_ACROSS
        } else {
            ACROSS
        };
        for run in runs {
            crate::rolled::keep_rolled();
            (across.place, across.step) = (run.at[0] + 1, run.step[0]);
            (across.out, across.end) = (across.end, across.end.add(run.count as usize));
            filter(&across);
        }
    }
}
