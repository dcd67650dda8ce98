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
