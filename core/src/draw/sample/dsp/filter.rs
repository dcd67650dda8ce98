//! The pieces of a bilinear read, in the [frame](super::frame)'s registers.
//!
//! They test these constants: `size`, the bytes of a texel, which is 1 for indices and 2 for
//! RGB565; `red`, its byte; `from_big`; and `lookup`, whether a table gives each channel's light.

/// Puts the fractions of two places in `r3` and `r4`. The low half of `r8` must be 1.
#[rustfmt::skip]
macro_rules! fractions {
    ($first:literal, $second:literal, $bits:literal) => {
        concat!("
            uxtah r3, r8, ", $first, "
            ubfx r3, r3, #16 - ", $bits, ", #", $bits, " + 1
            uxtah r4, r8, ", $second, "
            ubfx r4, r4, #16 - ", $bits, ", #", $bits, " + 1
        ")
    };
}
pub(crate) use fractions;

/// From fractions to the weights of the upper pair of texels in `r3`, and of the lower in `r4`.
#[rustfmt::skip]
macro_rules! paired_weights {
    ($bits:literal $(, $scale:literal)?) => {
        concat!("
            rsb r3, r3, r3, lsl #16
            adds r3, #1 << ", $bits, "
            ", $("lsls r3, r3, #", $scale,)? "
            muls r4, r3, r4
            rsb r3, r4, r3, lsl #", $bits, "
        ")
    };
}
pub(crate) use paired_weights;

/// From fine fractions to the four weights in `r3` to `r6`, times 255 if `$scaled`.
#[rustfmt::skip]
macro_rules! weights {
    ($scaled:literal) => {
        concat!("
            .if ", $scaled, "
            rsb r5, r4, r4, lsl #8
            mul r6, r5, r3
            rsb r7, r5, #255 << 7
            rsb r5, r6, r5, lsl #7
            .else
            mul r6, r4, r3
            rsb r7, r4, #1 << 7
            rsb r5, r6, r4, lsl #7
            .endif
            mul r4, r7, r3
            rsb r3, r4, r7, lsl #7
        ")
    };
}
pub(crate) use weights;

/// Loads the upper and the lower pair of RGB565 texels. The top half of `r8` must be 2.
#[rustfmt::skip]
macro_rules! pairs {
    ($upper:literal, $lower:literal) => {
        concat!("
            smlatb ", $upper, ", r1, r7, r6
            smlatt ", $upper, ", r0, r8, ", $upper, "
            ldr ", $lower, ", [", $upper, ", r7]
            ldr ", $upper, ", [", $upper, "]
            .if {from_big}
            rev16 ", $upper, ", ", $upper, "
            rev16 ", $lower, ", ", $lower, "
            .endif
        ")
    };
}
pub(crate) use pairs;

/// Sums a channel of four texels into `$sum`, by the weights in `r3` to `r6`. It uses `r7`, and
/// `$sum` may be `r3`.
///
/// For RGB565, `r9` and `r11` are the pairs and `$table` has the field's lights. Otherwise `r9` to
/// `r12` point to the palette's entries, or `r9` and `r11` to the rows, and `r8` has the lights.
#[rustfmt::skip]
macro_rules! sum_channel {
    ($sum:literal, $byte:literal, $shift:literal, $bits:literal, $table:literal) => {
        concat!(
            sum_channel!(@ "r9", "r9", 0, $byte, $shift, $bits, $table), "mul ", $sum, ", r7, r3",
            sum_channel!(@ "r10", "r9", 1, $byte, $shift, $bits, $table), "mla ", $sum, ", r7, r4, ", $sum,
            sum_channel!(@ "r11", "r11", 0, $byte, $shift, $bits, $table), "mla ", $sum, ", r7, r5, ", $sum,
            sum_channel!(@ "r12", "r11", 1, $byte, $shift, $bits, $table), "mla ", $sum, ", r7, r6, ", $sum,
            "\n",
        )
    };
    (@ $entry:literal, $row:literal, $column:literal, $byte:literal, $shift:literal, $bits:literal, $table:literal) => {
        concat!("
            .if {size} == 2
            ubfx r7, ", $row, ", #16 * ", $column, " + ", $shift, ", #", $bits, "
            ldrh r7, [", $table, ", r7, lsl #1]
            .else
            .if {size} == 1
            ldrb r7, [", $entry, ", #", $byte, "]
            .else
            ldrb r7, [", $row, ", #{size} * ", $column, " + ", $byte, "]
            .endif
            .if {lookup}
            ldrh r7, [r8, r7, lsl #1]
            .endif
            .endif
        ")
    };
}
pub(crate) use sum_channel;

/// The coarse sums of a field, from the pairs in `r11` and `r12` by their weights in `r3` and `r4`.
/// `$mask` takes the field once the pairs are `$shifted`, `$start` is added, and `$spare` is lost.
#[rustfmt::skip]
macro_rules! sum_field {
    ($sum:literal, $mask:literal, $shifted:literal, $spare:literal $(, $start:literal)?) => {
        concat!("
            and ", $sum, ", ", $mask, ", r11", $shifted, "
            ", sum_field!(@ $($start)?), " ", $sum, ", ", $sum, ", r3", $(", ", $start,)? "
            and ", $spare, ", ", $mask, ", r12", $shifted, "
            smlad ", $sum, ", ", $spare, ", r4, ", $sum, "
        ")
    };
    (@) => { "smuad" };
    (@ $start:literal) => { "smlad" };
}
pub(crate) use sum_field;

/// Loads the four alphas of a plane at `$plane`, whose rows are `$stride` apart, into `r10`, and
/// sets the flags by them.
#[rustfmt::skip]
macro_rules! packed_alphas {
    ($plane:literal, $stride:literal) => {
        concat!("
            smlatb r9, r1, ", $stride, ", ", $plane, "
            add r9, r9, r0, lsr #16
            ldrh r12, [r9, ", $stride, "]
            ldrh r10, [r9]
            orrs r10, r10, r12, lsl #16
        ")
    };
}
pub(crate) use packed_alphas;

/// Weighs the paired weights, out of 2^14, by the alphas in `r10`, and puts the pixel's alpha in `lr`.
/// If that is full, it leaves the weights and goes to `$opaque`. It uses `r5` to `r8`.
#[rustfmt::skip]
macro_rules! weigh_pairs {
    ($opaque:literal) => {
        concat!("
            uxtb16 r5, r10
            uxtb16 r6, r10, ror #8
            smulbb r7, r3, r5
            smultb r8, r3, r6
            smulbt r5, r4, r5
            smultt r6, r4, r6
            add lr, r7, r8
            add lr, r5
            add lr, r6
            lsl lr, lr, #8
            cmp lr, #255 << 22
            beq ", $opaque, "
            .irp weight, r7, r8, r5, r6
            add \\weight, \\weight, \\weight, lsl #8
            .endr
            pkhtb r3, r8, r7, asr #16
            pkhtb r4, r6, r5, asr #16
        ")
    };
}
pub(crate) use weigh_pairs;

/// A coarse pixel's red, half its green and its blue in `r5`, `r6` and `r9`, from the pairs in `r11`
/// and `r12` and weights out of 2^14. It uses `r7`, `r8` and `r10`.
#[rustfmt::skip]
macro_rules! weighted_fields {
    () => {
        concat!("
            mov r7, #0x7c007c00
            mov r8, #0x7e007e00
            ",
            sum_field!("r5", "r7", ", lsr #1", "r10"),
            sum_field!("r6", "r8", ", lsl #4", "r10"),
            sum_field!("r9", "r7", ", lsl #10", "r10"),
        )
    };
}
pub(crate) use weighted_fields;

/// A mask's colour in `r3` and its alpha in `r9`, from the alphas in `r10`. It uses `r4`.
#[rustfmt::skip]
macro_rules! mask_alpha {
    () => {
        concat!(
            // The alphas pair up down a column.
            fractions!("r1", "r0", 7), paired_weights!(7), "
            uxtb16 r9, r10
            smuad r9, r9, r3
            uxtb16 r10, r10, ror #8
            smlad r9, r10, r4, r9
            rsb r3, r9, r9, lsl #8
            lsl r9, r9, #8
        ")
    };
}
pub(crate) use mask_alpha;

/// Finds a quad's texels, as `sum_channel!` takes them. With `$words`, `r9` to `r12` get the
/// texels themselves. For RGB565 it only points `r10` and `r12` to any alphas.
#[rustfmt::skip]
macro_rules! locate {
    ($words:literal) => {
        concat!("
            .if {size} == 2
            .if {alpha}
            ldrd r10, r12, [sp, #24]
            smlatb r10, r1, r12, r10
            add r10, r10, r0, lsr #16
            add r12, r10
            .endif
            .else
            smlatb r9, r1, r7, r6
            .if {size} == 4
            smlatt r9, r0, r8, r9
            .else
            add r9, r9, r0, lsr #16
            .endif
            .if {size} == 3
            smlatt r9, r0, r8, r9
            .endif
            add r11, r9, r7
            .if {size} == 1
            ldr lr, [sp, #24]
            ldrb r10, [r9, #1]
            ldrb r9, [r9]
            ldrb r12, [r11, #1]
            ldrb r11, [r11]
            .irp texel, r9, r10, r11, r12
            .if ", $words, "
            ldr \\texel, [lr, \\texel, lsl #2]
            .else
            add \\texel, lr, \\texel, lsl #2
            .endif
            .endr
            .elseif ", $words, "
            ldr r10, [r9, #2 * {size} - 4]
            ldr r9, [r9]
            ldr r12, [r11, #2 * {size} - 4]
            ldr r11, [r11]
            .endif
            .endif
        ")
    };
}
pub(crate) use locate;

/// Sorts the texels in `r9` to `r12` into pairs of halfwords.
#[rustfmt::skip]
macro_rules! pair_up {
    () => {
        "
            .if {size} == 3
            lsr r10, r10, #8
            lsr r12, r12, #8
            .endif
            pkhtb r5, r10, r9, asr #16  @ the last two bytes of the upper texels
            pkhtb r6, r12, r11, asr #16 @ and of the lower
            pkhbt r9, r9, r10, lsl #16  @ their first two
            pkhbt r11, r11, r12, lsl #16
        "
    };
}
pub(crate) use pair_up;

/// The `Linear` red, green and blue of those pairs in `r7`, `r8` and `r10`, by paired weights.
#[rustfmt::skip]
macro_rules! sum_pairs {
    () => {
        concat!("
            .if {red}
            ", sum_pairs!(@ "r7", "r5", "r6", "", "r8"), "
            ", sum_pairs!(@ "r10", "r9", "r11", "", "r8"), "
            .else
            ", sum_pairs!(@ "r7", "r9", "r11", "", "r8"), "
            ", sum_pairs!(@ "r10", "r5", "r6", "", "r8"), "
            .endif
            ", sum_pairs!(@ "r8", "r9", "r11", ", ror #8", "r11"), "
        ")
    };
    (@ $sum:literal, $upper:literal, $lower:literal, $turned:literal, $spare:literal) => {
        concat!("
            uxtb16 ", $sum, ", ", $upper, $turned, "
            smuad ", $sum, ", ", $sum, ", r3
            uxtb16 ", $spare, ", ", $lower, $turned, "
            smlad ", $sum, ", ", $spare, ", r4, ", $sum, "
            rsb ", $sum, ", ", $sum, ", ", $sum, ", lsl #8
        ")
    };
}
pub(crate) use sum_pairs;
