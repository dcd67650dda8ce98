//! `Linear` bilinear filtering of a row, for texels of four bytes and the DSP extension. Each column
//! of texels is filtered down once, and then those across. Their Rust twin is the bilinear sampler.
//! Assembly relies on the order of every struct's fields.

use core::arch::naked_asm;

use crate::draw::blend::dsp::{add_fields, store_fields, weigh_pixel};
use crate::draw::pixel::types::{Pixel, Weighting, hot_loop};
use crate::dsp::allow_dsp;
use crate::format::id::FormatId;

/// One format's loops.
pub(crate) struct Columnwise {
    pub down: DownLoop,
    /// It stores pixels.
    pub across: AcrossLoop,
    /// It mixes them with those there, as [`mix`](crate::draw::pixel::passes::mix) does.
    pub mixing: AcrossLoop,
    /// They blend them as RGB565's blenders do: with the low byte first, and with the high.
    pub over_565: [AcrossLoop; 2],
}

pub(crate) const fn of(id: FormatId) -> Option<&'static Columnwise> {
    const BLUE_FIRST: Columnwise = Columnwise {
        down: BLUE_FIRST_DOWN,
        across: ACROSS,
        mixing: MIXING_ACROSS,
        over_565: OVER_ACROSS,
    };
    match id {
        FormatId::Rgba8 => Some(&Columnwise {
            down: RED_FIRST_DOWN,
            ..BLUE_FIRST
        }),
        FormatId::Bgra8 | FormatId::Bgrx8 => Some(&BLUE_FIRST),
        _ => None,
    }
}

/// Filters columns of two texels down, to pixels that are 128 times too small.
#[repr(C)]
pub(crate) struct Down {
    /// The upper row's in the low half.
    pub weights: u32,
    pub stride: usize,
    pub weighting: Weighting,
}

/// It takes the first column's upper texel, and the output with its end.
pub(crate) type DownLoop = unsafe extern "C" fn(&Down, *const u8, *mut Pixel, *mut Pixel);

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

/// Filters some of those columns across. It is the same for every row.
#[repr(C)]
pub(crate) struct Across {
    /// Where the first pixel reads, plus one as for [`fractions`](crate::draw::pixel::filter::fractions).
    pub place: i32,
    pub step: i32,
    /// How many bytes it writes: at least a pixel's.
    pub bytes: usize,
}

/// It takes the output, and where the column at place 0 is or would be. A loop that mixes also takes
/// what is kept of the pixels there and the weight of the new ones, and one that blends takes the gains
/// in halves, as a blender has them. A place that rounds up to the last column also loads the one
/// after it, and gives that no weight.
pub(crate) type AcrossLoop = unsafe extern "C" fn(&Across, *mut u8, *const Pixel, &[u32; 2]);

/// Sets `r0` to the place, `r1` to its step, `r2` to the output and `r3` to the columns. `r5` and `r6`
/// are the last argument's two words, and `r7` is the output's end.
macro_rules! enter {
    () => {
        "
        push {{r4-r11, lr}}
        ldrd r5, r6, [r3]
        mov r3, r2
        mov r2, r1
        ldm r0, {{r0, r1, r7}}
        add r7, r2
        "
    };
}

/// Filters the pixel at `r0` to `r4` to `r7`, and steps on.
macro_rules! pixel {
    () => {
        "
        lsr lr, r0, #16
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
        "
    };
}

macro_rules! across {
    ($name:literal, $mixes:literal) => {
        hot_loop!($name, #[unsafe(naked)] fn(_: &Across, _: *mut u8, _: *const Pixel, _: &[u32; 2]) {
            naked_asm!(enter!(), "
                    push {{r5-r7}}
                1:", pixel!(), "
                .if {mixes}
                    ldm r2, {{r8-r11}}
                    ldrd r12, lr, [sp]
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
                    ldr r4, [sp, #8]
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

const ACROSS: AcrossLoop = across!("columns_across", 0);
const MIXING_ACROSS: AcrossLoop = across!("columns_across_mixed", 1);

macro_rules! across_over {
    ($name:literal, $to_big:literal) => {
        hot_loop!($name, #[unsafe(naked)] fn(_: &Across, _: *mut u8, _: *const Pixel, _: &[u32; 2]) {
            naked_asm!(allow_dsp!(), enter!(), "
                    mov r8, #1 << 21
                    movw r9, #(16320 * 257) & 0xffff
                    movt r9, #(16320 * 257) >> 16
                    push {{r5-r9}}
                1:", pixel!(), "
                    ldm sp, {{r8, r9, r11, r12, lr}}
                ", weigh_pixel!(), "
                2:", store_fields!(), "
                3:  cmp r2, r11
                    bne 1b
                    add sp, #20
                    pop {{r4-r11, pc}}
                60: orr r10, r4, r5
                    orrs r10, r6
                    bne 20b
                    adds r2, #2
                    cmp r2, r11
                    bne 1b
                    b 3b
                5:", add_fields!("r7", "r10", "r8"), "
                    b 2b
                ",
                srgb = const 0,
                to_big = const $to_big,
            )
        })
    };
}

const OVER_ACROSS: [AcrossLoop; 2] = [
    across_over!("columns_across_over", 0),
    across_over!("columns_across_over_be", 1),
];
