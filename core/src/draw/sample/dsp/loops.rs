//! Whole samplers, in the [frame](super::frame)'s registers and with the [filter](super::filter)'s
//! constants, and `alpha` and `srgb` besides.

/// Loads each of a located quad's alphas into its register, and follows it with that `$then`.
#[rustfmt::skip]
macro_rules! each_alpha {
    ($a:literal $then_a:literal, $b:literal $then_b:literal, $c:literal $then_c:literal, $d:literal $then_d:literal) => {
        concat!(
            each_alpha!(@ $a, "r9", "r9", "r10", 0), $then_a,
            each_alpha!(@ $b, "r10", "r9", "r10", 1), $then_b,
            each_alpha!(@ $c, "r11", "r11", "r12", 0), $then_c,
            each_alpha!(@ $d, "r12", "r11", "r12", 1), $then_d,
            "\n",
        )
    };
    (@ $to:literal, $entry:literal, $row:literal, $plane:literal, $column:literal) => {
        concat!("
            .if {size} == 1
            ldrb ", $to, ", [", $entry, ", #3]
            .elseif {size} == 2
            ldrb ", $to, ", [", $plane, ", #", $column, "]
            .else
            ldrb ", $to, ", [", $row, ", #4 * ", $column, " + 3]
            .endif
        ")
    };
}
pub(crate) use each_alpha;

/// Sums and stores a located quad's colour by the weights in `r3` to `r6`, shifted down by two if
/// `$narrowed`. It moves the output past the pixel's alpha.
#[rustfmt::skip]
macro_rules! store_colors {
    ($narrowed:literal) => {
        concat!("
            .if {size} == 2
            .if {srgb}
            ldr r10, [sp, #32]
            .else
            ldr r10, ={widened}
            .endif
            add r12, r10, #64
            .elseif {lookup}
            ldr r8, [sp, #28]
            .endif
            ",
            sum_channel!("lr", "{red}", 11, 5, "r10"),
            "
            .if {lookup}
            .if ", $narrowed, "
            lsr lr, lr, #2
            .endif
            str lr, [r2], #16
            ",
            sum_channel!("lr", "1", 5, 6, "r12"),
            ".else",
            sum_channel!("r8", "1", 5, 6, "r12"),
            "
            strd lr, r8, [r2], #16
            .endif
            ",
            sum_channel!("r3", "2 - {red}", 0, 5, "r10"),
            "
            .if ", $narrowed, "
            lsr lr, lr, #2
            lsrs r3, r3, #2
            .endif
            .if {lookup}
            strd lr, r3, [r2, #-12]
            .else
            str r3, [r2, #-8]
            .endif
        ")
    };
}
pub(crate) use store_colors;

/// The loop for quads whose alpha does not weigh their colour. It is label 3, and leaves for label
/// 2 at one whose alpha does. This form takes `Linear` bytes two at a time.
#[rustfmt::skip]
macro_rules! unweighted_by_pairs {
    () => {
        concat!("3:", locate!(1), "
            ", pair_up!(), "
            .if {alpha}
            and r3, r5, r6
            orn r3, r3, #0xff00ff00
            adds r3, #1
            bne 5f
            .endif
        30: mov lr, #255 << 22
            ", fractions!("r0", "r1", 7), paired_weights!(7), "
        31:
            ", sum_pairs!(), "
            stm r2!, {{r7, r8, r10, lr}}
        32: ", next_pixel!("r8", "3b"), "
            .if {alpha}
            b 9f
        5:  ldr r3, [sp, #36]
            cmp r3, #1
            bhi 30b                     @ alpha is ignored
            bne 20f
            orr r3, r5, r6
            orr r4, r9, r11
            orrs r3, r4
            bne 50f
            strd r3, r4, [r2], #8
            strd r3, r4, [r2], #8
            b 32b
        50: ", fractions!("r0", "r1", 7), paired_weights!(7), "
            uxtb16 r7, r5, ror #8
            smuad lr, r7, r3
            uxtb16 r7, r6, ror #8
            smlad lr, r7, r4, lr
            lsl lr, lr, #8
            b 31b
        20: ldr r6, [sp, #12]
            b 2b
            .endif
        ")
    };
}
pub(crate) use unweighted_by_pairs;

/// The same, a channel of a texel at a time.
#[rustfmt::skip]
macro_rules! unweighted_by_table {
    () => {
        concat!("3:", locate!(0), "
            .if {alpha}
            ", each_alpha!("r3" "", "r4" "ands r3, r4", "r4" "ands r3, r4", "r4" "ands r3, r4"), "
            cmp r3, #255
            bne 5f
            .endif
        30:
            .if {size} == 2
            ", pairs!("r9", "r11"), "
            .endif
            ", fractions!("r0", "r1", 7), weights!("!{srgb}"), "
            mov r7, #255 << 22
        31: str r7, [r2, #12]
            ", store_colors!(0), "
        32: ", next_pixel!("r8", "3b"), "
            .if {alpha}
            b 9f
        5:  ldr r3, [sp, #36]
            cmp r3, #1
            bhi 30b                     @ alpha is ignored
            bne 21b
            .if {size} == 4
            ldr r3, [r9]
            ldr r4, [r9, #4]
            ldr r5, [r11]
            ldr r6, [r11, #4]
            orrs r3, r4
            orrs r5, r6
            orrs r3, r5
            bne 50f
            stm r2!, {{r3-r6}}
            b 32b
            .elseif {size} == 2
            ", pairs!("r9", "r11"), "
            .endif
        50: ", fractions!("r0", "r1", 7), weights!(0), "
            ", each_alpha!("r7" "muls r7, r3, r7", "lr" "mla r7, lr, r4, r7", "lr" "mla r7, lr, r5, r7", "lr" "mla r7, lr, r6, r7"), "
            lsls r7, r7, #8
            .if !{srgb}
            .irp weight, r3, r4, r5, r6
            rsb \\weight, \\weight, \\weight, lsl #8
            .endr
            .endif
            b 31b
            .endif
        ")
    };
}
pub(crate) use unweighted_by_table;

/// A fine bilinear sampler. Neighbouring quads are mostly alike, so clear, opaque and translucent
/// ones each have a loop that stays with its own kind and tests for nothing else.
#[rustfmt::skip]
macro_rules! fine {
    ($name:expr, $unweighted:ident, $size:literal, $red:literal, $alpha:literal, $from_big:literal, $srgb:literal) => {{
        #[allow(unused_imports, reason = "each form takes only some")]
        use $crate::draw::sample::dsp::{filter::*, frame::*, loops::*};
        sample_loop!($name, [
            enter!("({size} & 6) << 16 | 1"),
            "
            .if {srgb} && {size} != 2
            add r11, r11, #{byte_light}
            str r11, [sp, #28]
            .endif
            ",
            start_run!(4),
            "
            .if {alpha}
            ldr r3, [sp, #36]
            cmp r3, #0
            bne 3f
        2:  ", locate!(0), "
        21: ", each_alpha!("r3" "", "r4" "orr lr, r3, r4", "r5" "orr lr, r5", "r6" "orrs lr, r6"), "
            bne 22f
            stm r2!, {{r3-r6}}
        23: ", next_pixel!("r8", "2b"), "
            b 9f
        22: ands r3, r4
            ands r3, r5
            ands r3, r6
            ldr r6, [sp, #12]
            cmp r3, #255
            bne 41f
            b 3f

        4:  ", locate!(0), "
        41:
            .if {size} == 2
            ", pairs!("r9", "r11"), "
            .endif
            ", fractions!("r0", "r1", 7), weights!(0),
            each_alpha!("r7" "muls r3, r7, r3", "r7" "muls r4, r7, r4", "r7" "muls r5, r7, r5", "r7" "muls r6, r7, r6"), "
            adds r7, r3, r4
            adds r7, r5
            adds r7, r6
            lsls r7, r7, #8
            beq 42f
            cmp r7, #255 << 22
            beq 43f
            str r7, [r2, #12]
            .if {srgb}
            movw r7, #1028
            .irp weight, r3, r4, r5, r6
            smulwb \\weight, \\weight, r7
            .endr
            .endif
            ", store_colors!("{srgb}"), next_pixel!("r8", "4b"), "
            b 9f
        42: stm r2!, {{r3-r6}}
            b 23b
        43: ldrd r6, r7, [sp, #12]      @ it is opaque where it has any weight
            ", locate!("!{lookup}"), "
            .if !{lookup}
            ", pair_up!(), "
            .endif
            b 30f
            .endif
            ",
            $unweighted!(),
            next_run!(),
            "@ {red} {from_big} {widened} {byte_light}",
            ],
            size = const $size,
            red = const $red,
            alpha = const $alpha,
            from_big = const $from_big,
            srgb = const $srgb,
            lookup = const ($srgb == 1 || $size == 2) as u8,
            widened = sym $crate::color::WIDENED,
            byte_light = const core::mem::offset_of!($crate::color::SrgbTables, byte_light),
        )
    }};
}
pub(crate) use fine;

/// Stores the clear pixel that `r10` and `r12` make, and goes on. It is label 4.
macro_rules! clear_pixel {
    () => {
        "
    4:  strd r10, r12, [r2], #8
        strd r10, r12, [r2], #8
        add r0, r3
        add r1, r4
        cmp r2, r5
        bne 2b
        "
    };
}
pub(crate) use clear_pixel;

#[rustfmt::skip]
macro_rules! coarse {
    ($name:expr, $from_big:literal, $alpha:literal) => {{
        #[allow(unused_imports, reason = "each form takes only some")]
        use $crate::draw::sample::dsp::{filter::*, frame::*, loops::*};
        sample_loop!($name, [
            enter!("2 << 16 | 1"),
            start_run!(4),
            "
        2:
            .if {alpha}
            ldrd r9, r10, [sp, #24]
            ", packed_alphas!("r9", "r10"), "
            beq 6f
            .endif
        20: ", pairs!("r11", "r12"), fractions!("r0", "r1", 5), paired_weights!(5, 4), "
            mov lr, #255 << 22
            .if {alpha}
            cmn r10, #1
            bne 5f
            .endif
        3:  ", weighted_fields!(), "
            lsls r6, r6, #1
            stm r2!, {{r5, r6, r9, lr}}
            ", next_pixel!("r8", "2b"), "
            .if {alpha}
            b 9f
        5:  ldr r5, [sp, #36]
            cmp r5, #0
            bne 3b                      @ alpha is ignored
            ", weigh_pairs!("3b"), "
            b 3b
        6:  ldr r9, [sp, #36]
            cmp r9, #0
            bne 20b
            ", clear_pixel!(), "
            .endif
            ",
            next_run!(),
            ],
            from_big = const $from_big,
            alpha = const $alpha,
        )
    }};
}
pub(crate) use coarse;

/// A mask's colour is its alpha in both colour spaces, unless alpha does not weigh it.
#[rustfmt::skip]
macro_rules! mask {
    ($name:expr, $twin:expr) => {{
        #[allow(unused_imports, reason = "each form takes only some")]
        use $crate::draw::sample::dsp::{filter::*, frame::*, loops::*};
        unsafe extern "C" fn twin(texels: &Texels, runs: *const Run, end: *const Run, out: *mut u8) {
            // SAFETY: the contract is the caller's.
            unsafe { $twin(texels, runs, end, out) }
        }
        sample_loop!($name, [
            "
            ldr r12, [r0, #{weighting}]
            cmp r12, #0
            bne {twin}
            ",
            enter!("1"),
            start_run!(4),
            "2:", packed_alphas!("r6", "r7"), "
            beq 4f
            ", mask_alpha!(), "
            strd r3, r3, [r2], #8
            strd r3, r9, [r2], #8
            ", next_pixel!("r4", "2b"), "
            b 9f
            ", clear_pixel!(), next_run!(),
            ],
            weighting = const core::mem::offset_of!(Texels, weighting),
            twin = sym twin,
        )
    }};
}
pub(crate) use mask;

/// As `twin!` of the Rust samplers.
#[rustfmt::skip]
macro_rules! tuned {
    ($name:expr, linear, [bytes $size:literal, $red:literal, $alpha:literal], $twin:expr) => {
        $crate::draw::sample::dsp::loops::fine!($name, unweighted_by_pairs, $size, $red, $alpha, 0, 0)
    };
    ($name:expr, srgb, [bytes $size:literal, $red:literal, $alpha:literal], $twin:expr) => {
        $crate::draw::sample::dsp::loops::fine!($name, unweighted_by_table, $size, $red, $alpha, 0, 1)
    };
    ($name:expr, linear, [fields $from_big:literal, $alpha:literal], $twin:expr) => {
        $crate::draw::sample::dsp::loops::fine!($name, unweighted_by_table, 2, 0, $alpha, $from_big, 0)
    };
    ($name:expr, srgb, [fields $from_big:literal, $alpha:literal], $twin:expr) => {
        $crate::draw::sample::dsp::loops::fine!($name, unweighted_by_table, 2, 0, $alpha, $from_big, 1)
    };
    ($name:expr, coarse, [fields $from_big:literal, $alpha:literal], $twin:expr) => {
        $crate::draw::sample::dsp::loops::coarse!($name, $from_big, $alpha)
    };
    ($name:expr, $filter:ident, [mask], $twin:expr) => {
        $crate::draw::sample::dsp::loops::mask!($name, $twin)
    };
    ($name:expr, $filter:ident, [], $twin:expr) => {
        $crate::draw::sample::portable::in_rust!($name, $twin)
    };
}
pub(crate) use tuned;
